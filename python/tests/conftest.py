"""The tests run against the installed wheel, its command, and the real model."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import whyclust

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "fixtures/support.csv"
REVIEWS = ROOT / "fixtures/reviews.csv"
CODES = {"Breakfast": ["coffee", "food"], "Noise": ["noisy", "loud"], "Staff": ["reception"]}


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


def assert_same_files(ours, theirs, *names):
    for name in ["documents.jsonl", "topics.json", *names]:
        assert (ours / name).read_bytes() == (theirs / name).read_bytes(), name


def pytest_configure():
    """The user's own settings reach no test. The variables that say where models come from stay."""
    for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS", "RUST_LOG", "WHYCLUST_API_KEY"]:
        os.environ.pop(name, None)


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


@pytest.fixture(scope="session")
def reviews():
    return pd.read_csv(REVIEWS)


@pytest.fixture(scope="session")
def hotel_run(tmp_path_factory):
    """The reviews with their dates, branches and ratings, fitted by the command."""
    folder = tmp_path_factory.mktemp("hotel") / "run"
    command("fit", REVIEWS, "--date=date", "--group=branch", "--rating=rating", "-o", folder)
    return folder


@pytest.fixture
def hotel(hotel_run):
    return whyclust.TopicModel.load(hotel_run)


@pytest.fixture(scope="session")
def closed_run(reviews, tmp_path_factory):
    """The reviews under a closed frame, with a code that a word defines, and a lesson."""
    model = whyclust.TopicModel(known_topics=CODES, closed=True).fit(reviews["review"])
    model.add_topic("Mornings", must="breakfast").learn({0: ["Staff", "Noise"], 1: "Noise", 2: "none"})
    folder = tmp_path_factory.mktemp("closed") / "run"
    model.save(folder)
    return folder


@pytest.fixture
def closed(closed_run):
    return whyclust.TopicModel.load(closed_run)


@pytest.fixture
def theirs(hotel_run, tmp_path):
    """A copy of that run, for the command to change."""
    return shutil.copytree(hotel_run, tmp_path / "theirs")
