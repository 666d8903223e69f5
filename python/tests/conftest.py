"""The tests run against the installed wheel, its command, and the real model."""

import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import whyclust

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "fixtures/support.csv"


def command(*arguments, status=0):
    done = subprocess.run(
        [Path(sys.executable).with_name("whyclust"), *map(str, arguments)],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def labels(documents):
    return [-1 if document["topic"] is None else document["topic"] for document in documents]


@pytest.fixture(scope="session")
def demo():
    return pd.read_csv(DEMO)


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """The demo corpus, fitted by the command."""
    folder = tmp_path_factory.mktemp("fitted") / "run"
    command("fit", DEMO, "-k", 8, "-o", folder)
    return folder


@pytest.fixture
def model(run):
    return whyclust.TopicModel.load(run)
