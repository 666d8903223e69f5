"""Waiting for the engine, with a progress bar and Ctrl-C."""

import logging
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from tqdm import tqdm

from ._native import Watch

T = TypeVar("T")
log = logging.getLogger("whyclust")
_STEPS = "{desc}: {percentage:3.0f}%|{bar}| {remaining} left"


class _Bar:
    """A progress bar that starts again with each stage."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._bar: Any = None
        self._stage: tuple[str, int | None] | None = None

    def show(self, stage: str, done: int, total: int | None, is_download: bool) -> None:
        if self._stage != (stage, total):
            self.close()
            self._stage = (stage, total)
            self._bar = tqdm(
                desc=stage,
                total=total,
                unit="B",
                unit_scale=True,
                bar_format=_bar_format(total, is_download),
                leave=False,
                file=self._stream,
            )
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _bar_format(total: int | None, is_download: bool) -> str | None:
    if is_download:
        # tqdm's own format shows bytes and speed.
        return None
    return _STEPS if total else "{desc}"


def run(work: Callable[[Watch], T], threads: int | None, progress: bool | None, quiet: str = "") -> T:
    """Does `work` on another thread, since only a main thread that is running Python hears signals.

    Its notes are logged, as warnings unless they are about speed or of the kind `quiet`.
    """
    watch = Watch(threads)
    # A notebook keeps a red box for standard error, even once the bar is gone.
    in_notebook = "ipykernel" in sys.modules
    stream = sys.stdout if in_notebook else sys.stderr
    if progress is None:
        progress = in_notebook or (stream is not None and stream.isatty())
    result: Future[T] = Future()

    def job() -> None:
        try:
            result.set_result(work(watch))
        except BaseException as error:  # noqa: BLE001
            result.set_exception(error)

    bar = _Bar(stream)
    threading.Thread(target=job, daemon=True).start()
    try:
        while not wait([result], timeout=0.1).done:
            if progress and (now := watch.progress()):
                bar.show(*now)
    except BaseException:
        watch.cancel()
        wait([result])
        raise
    finally:
        bar.close()
    for kind, note in watch.notes():
        log.log(logging.INFO if kind in ("speed", quiet) else logging.WARNING, "%s", note)
    return result.result()
