"""The private run folder behind a fitted model."""

import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from . import _jobs, _native

T = TypeVar("T")


def scratch_folder(owner: object) -> Path:
    """A folder that only this user can read, and that goes when `owner` does."""

    def remove(folder: str, maker: int) -> None:
        # A forked child shares the folder with its parent.
        if os.getpid() == maker:
            shutil.rmtree(folder, ignore_errors=True)

    folder = tempfile.mkdtemp(prefix="whyclust-")
    weakref.finalize(owner, remove, folder, os.getpid())
    return Path(folder)


class Workspace:
    """A run, or a model file alone, with what has been read from it."""

    def __init__(self) -> None:
        self.path = scratch_folder(self) / "run"
        self.path.mkdir()
        self.model = self.path / "model.whyclust"
        self._documents: dict[str, list[Any]] | None = None
        self._loaded: tuple[int | None, _native.Watch, _native.Predictor] | None = None

    def has_rows(self) -> bool:
        return (self.path / "documents.jsonl").exists()

    def has_edits(self) -> bool:
        return (self.path / "state/before-edit-0.whyclust").exists()

    def run(self) -> Path:
        if not self.has_rows():
            raise ValueError(
                "this model was loaded from a model file, which has no rows; load its run folder"
            )
        return self.path

    def read(self, name: str) -> Any:
        return json.loads((self.run() / name).read_bytes())

    def documents(self) -> dict[str, list[Any]]:
        if self._documents is None:
            self._documents = _native.documents(self.run())
        return self._documents

    def change(self, work: Callable[[_native.Watch], T], threads: int | None, progress: bool | None) -> T:
        watch = _native.Watch(threads)
        try:
            return _jobs.run(lambda: work(watch), watch, progress)
        finally:
            self._documents = self._loaded = None

    def ask(self, work: Callable[[_native.Predictor], T], threads: int | None, progress: bool | None) -> T:
        """Lends the predictor, which is kept for the next call unless this one is cancelled."""
        loaded, self._loaded = self._loaded, None
        if loaded is None or loaded[0] != threads:
            watch = _native.Watch(threads)
            loaded = threads, watch, _native.Predictor(self.model, None, watch)
        _, watch, predictor = loaded
        result = _jobs.run(lambda: work(predictor), watch, progress)
        self._loaded = loaded
        return result

    def __getstate__(self) -> dict[str, bytes]:
        """The run's files, without the vector store, which can be made again."""
        files = [*self.path.glob("*"), *self.path.glob("state/*")]
        return {file.relative_to(self.path).as_posix(): file.read_bytes() for file in files if file.is_file()}

    def __setstate__(self, files: dict[str, bytes]) -> None:
        Workspace.__init__(self)
        for name, contents in files.items():
            (self.path / name).parent.mkdir(exist_ok=True)
            (self.path / name).write_bytes(contents)
