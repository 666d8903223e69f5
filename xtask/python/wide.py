"""The job of `cargo xtask bench wide` in Python or the workbench: `python wide.py FRONT PROGRAM FOLDER`.

The last line of output is JSON, with the seconds of each step as `stages`. A step of the
workbench lasts from the page's request until the whole answer has come.
"""

import csv
import json
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

stages: dict[str, float] = {}


@contextmanager
def step(name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    stages[name] = time.perf_counter() - start


def python(_program: str, folder: Path) -> None:
    import pandas as pd

    import whyclust

    def columns(rows: pd.DataFrame) -> dict[str, Any]:
        return {"ratings": rows["rating"], "dates": rows["date"], "groups": rows["region"]}

    rows = pd.read_csv(folder / "rows.csv")
    wave = pd.read_csv(folder / "wave.csv")
    with step("fit"):
        model = whyclust.TopicModel(unit="clause").fit(rows["text"], **columns(rows))
    model.save(folder / "run")
    del model
    with step("open"):
        model = whyclust.TopicModel.load(folder / "run")
        model.topics()
    steps: dict[str, Callable[[], object]] = {
        "explain a row": lambda: model.explain(row=5),
        "explain a text": lambda: model.explain("loud"),
        "rename": lambda: model.rename(0, "Mine"),
        "theme": lambda: model.set_theme(0, "Ours"),
        "move": lambda: model.move(5, 3),
        "tone": lambda: model.set_tone(6, "negative"),
        "pool": lambda: model.pool("group", "Coast", ["East", "West"]),
        "merge": lambda: model.merge(1, 2),
        "undo": model.undo,
        "split": lambda: model.split(1),
        "drop": lambda: model.drop(2),
        "add a code": lambda: model.add_topic("Alarms", words=["alarm", "timer"]),
        "export": lambda: model.export(folder / "topics.csv"),
        "apply": lambda: model.apply(folder / "frame.csv"),
        "close": model.close,
        "uncoded": model.uncoded_subjects,
        "accept": lambda: model.accept(0),
        "ask": lambda: model.ask(100),
        "ask at random": lambda: model.ask(200, random=True),
        "learn": lambda: model.learn({row: rows["code"][row] for row in model.ask(waiting=True)["row"]}),
        "report": lambda: model.report().save(folder / "report.html"),
        "slides": lambda: model.save_slides(folder / "slides.pptx"),
        "predict": lambda: model.predict(wave["text"]),
        "add a wave": lambda: model.add(wave["text"], **columns(wave)),
        "forget": lambda: model.forget(7),
    }
    for name, work in steps.items():
        with step(name):
            work()


class Tab:
    """A workbench, and what a tab of it remembers of the open run."""

    def __init__(self, program: str, folder: Path, *path: str) -> None:
        command = [program, "open", *path, "--no-browser"]
        self.server = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        assert self.server.stdout
        self.address = self.server.stdout.readline().strip()
        self.folder = folder
        self.run: dict[str, Any] = {}

    def request(self, path: str, body: bytes | None = None) -> bytes:
        with build_opener(ProxyHandler({})).open(self.address + path, body) as answer:
            return bytes(answer.read())

    def basis(self) -> dict[str, Any]:
        return {"run": self.run.get("folder"), "revision": self.run.get("revision")}

    def call(self, call: object) -> None:
        answer = self.request("call", json.dumps({**self.basis(), "call": call}).encode())
        result = json.loads(answer)["result"]
        if isinstance(result, dict) and result.get("run"):
            self.run = result["run"]

    def upload(self, name: str) -> int:
        answer = self.request(f"upload?name={name}", (self.folder / name).read_bytes())
        return int(json.loads(answer)["result"])

    def download(self, name: str) -> None:
        self.request(f"download/{name}?{urlencode(self.basis())}")

    def close(self) -> None:
        self.server.send_signal(signal.SIGINT)
        self.server.wait()


def workbench(program: str, folder: Path) -> None:
    with open(folder / "rows.csv", encoding="utf-8", newline="") as file:
        codes = [row["code"] for row in csv.DictReader(file)]
    choices = {"text": ["text"], "unit": "clause", "rating": "rating", "date": "date", "groups": ["region"]}
    tab = Tab(program, folder)
    try:
        with step("fit"):
            tab.call({"fit": {"file": tab.upload("rows.csv"), "choices": choices}})
        tab.close()
        with step("open"):
            tab = Tab(program, folder, tab.run["folder"])
            tab.call("state")
        work_in(tab, codes)
    finally:
        tab.close()


def work_in(tab: Tab, codes: list[str]) -> None:
    def edit(request: object) -> None:
        tab.call({"edit": {"request": request}})

    def answers() -> list[object]:
        return [[row, [codes[row]]] for row in tab.run["check"]["waiting"]]

    alarms = {"name": "Alarms", "words": ["alarm", "timer"], "like": [], "rows": []}
    coast = {"column": "region", "name": "Coast", "values": ["East", "West"]}
    steps: dict[str, Callable[[], object]] = {
        "explain a row": lambda: tab.call({"texts": {"rows": [5]}}),
        "explain a text": lambda: tab.call({"explain": {"text": "loud"}}),
        "search by meaning": lambda: tab.call({"find": {"meaning": "too quiet"}}),
        "rename": lambda: edit({"rename": {"topic": 0, "name": "Mine"}}),
        "theme": lambda: edit({"theme": {"topics": [0], "theme": "Ours"}}),
        "move": lambda: edit({"move": {"row": 5, "topic": 3}}),
        "tone": lambda: edit({"tone": {"row": 6, "tone": "negative"}}),
        "pool": lambda: edit({"pool": coast}),
        "merge": lambda: edit({"merge": {"topics": [1, 2]}}),
        "undo": lambda: tab.call("undo"),
        "split": lambda: edit({"split": {"topic": 1, "k": 2}}),
        "drop": lambda: edit({"drop": {"topics": [2]}}),
        "add a code": lambda: edit({"add": alarms}),
        "export": lambda: tab.download("frame.csv"),
        "apply": lambda: tab.call({"edit": {"frame": tab.upload("frame.csv")}}),
        "close": lambda: edit("close"),
        "uncoded": lambda: tab.call("uncoded"),
        "accept": lambda: edit({"accept": {"subject": 0}}),
        "ask": lambda: tab.call({"ask": {"count": 100, "seen": []}}),
        "ask at random": lambda: edit({"draw": {"count": 200}}),
        "learn": lambda: edit({"learn": {"rows": answers()}}),
        "report": lambda: tab.download("report.html"),
        "slides": lambda: tab.download("slides.pptx"),
        "workbook": lambda: tab.download("topics.xlsx"),
        "add a wave": lambda: tab.call({"add": {"file": tab.upload("wave.csv"), "choices": {}}}),
        "forget": lambda: tab.call({"forget": {"rows": [7]}}),
    }
    for name, work in steps.items():
        with step(name):
            work()


if __name__ == "__main__":
    front, program, folder = sys.argv[1:]
    {"python": python, "workbench": workbench}[front](program, Path(folder))
    print(json.dumps({"stages": stages}))
