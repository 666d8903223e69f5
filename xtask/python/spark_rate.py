"""Prints how many texts a second one core assigns on Spark and in one process, with and without `fast`.

Usage: python xtask/python/spark_rate.py TEXTS.jsonl, with whyclust[spark] installed.
"""

import os
import sys
import time

import pandas as pd
from pyspark.sql import DataFrame, SparkSession

import whyclust

EXECUTORS = 2
# The student gets the texts so many times, so that starting a job is not most of its time.
ROUNDS = 10

os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
builder = SparkSession.builder.master(f"local-cluster[{EXECUTORS},1,1024]")
spark = builder.config("spark.ui.enabled", "false").getOrCreate()
texts = pd.read_json(sys.argv[1], lines=True)["text"].tolist()


def frame_of(rows: list[str]) -> DataFrame:
    return (
        spark.createDataFrame([(text,) for text in rows], "text string")
        .repartition(EXECUTORS)
        .localCheckpoint()
    )


def on_spark(model: whyclust.TopicModel, frame: DataFrame) -> float:
    start = time.perf_counter()
    whyclust.spark.predict(model, frame, "text").write.format("noop").mode("append").save()
    return time.perf_counter() - start


def in_one_process(model: whyclust.TopicModel, rows: list[str]) -> float:
    model.set_params(threads=EXECUTORS).predict(rows[:10])
    start = time.perf_counter()
    model.predict(rows)
    return time.perf_counter() - start


# A batch embeds equal texts once, so each round's get a number.
many = [f"{text} {number}" for number in range(ROUNDS) for text in texts]
for name, fast, rows in [("Transformer", False, texts), ("Student", True, many)]:
    frame = frame_of(rows)
    model = whyclust.spark.fit(frame_of(texts), "text", sample=4000, unit="text", fast=fast)
    print(f"{name}, {len(rows)} texts")
    print(f"  Shipping the model and starting the workers: {on_spark(model, frame_of(rows[:200])):.1f} s")
    print(f"  Spark: {len(rows) / on_spark(model, frame) / EXECUTORS:.0f} texts a second on each core")
    print(f"  One process: {len(rows) / in_one_process(model, rows) / EXECUTORS:.0f}")
spark.stop()
