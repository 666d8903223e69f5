"""Prints how many texts a second one core assigns on Spark, and in one Python process.

Usage: python xtask/python/spark_rate.py TEXTS.jsonl, with whyclust[spark] installed.
"""

import os
import sys
import time

import pandas as pd
from pyspark.sql import SparkSession

import whyclust

EXECUTORS = 2

os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
builder = SparkSession.builder.master(f"local-cluster[{EXECUTORS},1,1024]")
spark = builder.config("spark.ui.enabled", "false").getOrCreate()
texts = pd.read_json(sys.argv[1], lines=True)["text"].tolist()
frame = spark.createDataFrame([(text,) for text in texts], "text string")
frame = frame.repartition(EXECUTORS).localCheckpoint()
model = whyclust.spark.fit(frame, "text", sample=2000)


def on_spark(share: float) -> float:
    start = time.perf_counter()
    whyclust.spark.predict(model, frame.sample(share), "text").write.format("noop").mode("append").save()
    return time.perf_counter() - start


print(f"Shipping the model and starting the workers: {on_spark(0.01):.1f} s")
print(f"Spark: {len(texts) / on_spark(1.0) / EXECUTORS:.0f} texts a second on each core")
spark.stop()
start = time.perf_counter()
model.set_params(threads=EXECUTORS).predict(texts)
print(f"One process: {len(texts) / (time.perf_counter() - start) / EXECUTORS:.0f}")
