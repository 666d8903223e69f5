"""A real Spark Connect server on 127.0.0.1, which has no cache and may download nothing."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pyspark
import pytest

from conftest import REVIEWS

pytestmark = pytest.mark.shared

# A Connect session changes PySpark for its whole process, so the client has one of its own.
CLIENT = """
import sys

import pandas as pd
import whyclust.spark
from pyspark.sql import SparkSession, functions as F

texts = [*pd.read_csv(sys.argv[2])["review"][:80], None]
alone = whyclust.TopicModel(unit="clause").fit(texts)
expected = alone.documents().astype(object)
# A second session must get the model too.
for named in [str, F.col]:
    spark = SparkSession.builder.remote(sys.argv[1]).create()
    column = named("text")
    frame = spark.createDataFrame(list(enumerate(texts)), "id int, text string").coalesce(1)
    model = whyclust.spark.fit(frame, column, unit="clause")
    answered = whyclust.spark.predict(model, frame, column).orderBy("id").drop("id")
    wanted = expected[answered.columns].where(expected.notna(), None)
    assert [list(row) for row in answered.collect()] == wanted.values.tolist()
    print(type(answered).__module__, "tones" in answered.columns)
    spark.stop()
"""


@pytest.fixture
def server(tmp_path):
    settings = {
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": "0",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "1",
    }
    home = Path(pyspark.__file__).parent
    program = [
        home / "bin/spark-submit",
        "--class",
        "org.apache.spark.sql.connect.service.SparkConnectServer",
    ]
    flags = [flag for name, value in settings.items() for flag in ["--conf", f"{name}={value}"]]
    variables = {
        "SPARK_HOME": str(home),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_PYTHON": sys.executable,
        "WHYCLUST_CACHE": str(tmp_path / "empty"),
        "HF_HUB_OFFLINE": "1",
    }
    with subprocess.Popen(
        [*program, "--master", "local[1]", *flags],
        cwd=tmp_path,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            log = ""
            while not (started := re.search(r"Connect server started at: \S*127\.0\.0\.1\S*:(\d+)", log)):
                line = process.stdout.readline()
                log += line
                assert line and "Connect server started" not in log.removesuffix(line), log
            # The server stops if nobody reads its log.
            threading.Thread(target=process.stdout.read, daemon=True).start()
            yield f"sc://127.0.0.1:{started[1]}"
        finally:
            process.terminate()
            process.wait()
    assert not (tmp_path / "empty").exists()


def test_fit_and_predict_give_the_single_machine_answer(server):
    done = subprocess.run(
        [sys.executable, "-c", CLIENT, server, REVIEWS], capture_output=True, text=True, check=False
    )
    assert done.stdout == "pyspark.sql.connect.dataframe True\n" * 2, done.stderr
