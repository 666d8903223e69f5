"""The installed wheel as a guest in a process: its runtime, signals, threads and forks."""

import ctypes
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import whyclust
from conftest import REVIEWS, ROOT

LONG = "[f'text number {n} ' + 'about a late parcel ' * 40 for n in range(50_000)]"


def test_the_wheel_carries_the_pinned_runtime_and_its_licence(model):
    folder = Path(whyclust.__file__).with_name("runtime")
    assert ROOT / "python" not in folder.parents
    assert "Microsoft" in (folder / "onnxruntime-LICENSE").read_text()
    model.predict(["a refund"])
    assert str(folder / "libonnxruntime.so") in Path("/proc/self/maps").read_text()
    library = ctypes.CDLL(folder / "libonnxruntime.so")
    library.OrtGetApiBase.restype = ctypes.POINTER(ctypes.CFUNCTYPE(ctypes.c_char_p))
    assert library.OrtGetApiBase()[1]().decode() == whyclust._native.RUNTIME_VERSION


@pytest.mark.parametrize("call", ["fit", "predict"])
def test_progress_shows_and_ctrl_c_stops_a_job_and_keeps_the_model(run, call):
    script = f"""
import whyclust
model = whyclust.TopicModel.load({str(run)!r})
before = model.labels_.tolist(), model.predict(["a refund"]).tolist()
try:
    model.set_params(progress=True, threads=1, fast=False).{call}({LONG})
except KeyboardInterrupt:
    print(before == (model.labels_.tolist(), model.predict(["a refund"]).tolist()))
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        try:
            shown = b""
            while not re.search(rb"(embedding|predicting): +\d+%", shown):
                more = child.stderr.read1()
                shown += more
                assert more, shown
            child.send_signal(signal.SIGINT)
            # The whole job would take half an hour.
            assert child.communicate(timeout=120)[0] == b"True\n"
        finally:
            child.kill()


def test_other_threads_run_while_the_engine_works(run, demo):
    watch = whyclust._native.Watch(1)
    predictor = whyclust._native.Predictor(run / "model.whyclust", None)

    def cancel():
        while watch.progress() is None:
            pass
        watch.cancel()

    threading.Thread(target=cancel, daemon=True).start()
    with pytest.raises(ValueError, match="cancelled"):
        predictor.predict(demo["message"].dropna().tolist(), None, False, watch)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_predicts(model, demo):
    expected = model.predict(demo["message"][:50]).tolist()
    if (child := os.fork()) == 0:
        signal.alarm(120)
        try:
            os._exit(model.predict(demo["message"][:50]).tolist() != expected)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


def test_the_notebook_examples_in_the_docs_run(tmp_path, monkeypatch):
    page = (ROOT / "docs/python.md").read_text().split("## Spark")[0]
    examples = "".join(re.findall("```python\n(.*?)```", page, re.DOTALL))
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(examples.replace("fixtures/reviews.csv", str(REVIEWS)), names)  # noqa: S102
    assert "Children" in names["model"].topics()["name"].tolist() and len(names["model"].changes()) > 5


@pytest.mark.shared
def test_the_report_works_in_a_notebooks_frame(model, tmp_path):
    (tmp_path / "notebook.html").write_text(f'<meta charset="utf-8">{model.report()._repr_html_()}')
    subprocess.run(["node", ROOT / "tests/browser/framed.js", tmp_path / "notebook.html"], check=True)
