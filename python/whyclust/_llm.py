"""Naming a language model, and giving it a task."""

import json
import operator
import os
from dataclasses import dataclass
from typing import Any, TypeAlias

import pandas as pd

from . import _jobs, _native

KEY_VARIABLE = "WHYCLUST_API_KEY"
Requests: TypeAlias = list[dict[str, Any]]
_MOST_AT_ONCE = 64


@dataclass(frozen=True)
class Llm:
    """A model on a server. `key_from` is the environment variable that holds the key, if it needs one."""

    endpoint: str
    name: str
    key_from: str = KEY_VARIABLE
    timeout: int | None = None

    def packed(self) -> tuple[str, str, str | None, int | None]:
        if self.timeout is not None and operator.index(self.timeout) < 1:
            raise ValueError("timeout must be a whole number of seconds, at least 1")
        return self.endpoint, self.name, os.environ.get(self.key_from) or None, self.timeout

    def requests(self, run: _native.Run, task: dict[str, Any], watch: _native.Watch) -> Requests:
        """What a task would send. How much that is goes to the log."""
        notice, requests = run.task_requests(self.packed(), json.dumps(task), watch)
        _jobs.log.warning("Would send %s", notice)
        return list(json.loads(requests))

    def table(
        self, run: _native.Run, task: dict[str, Any], parallel: int | None, watch: _native.Watch
    ) -> pd.DataFrame:
        """The table that a task comes to."""
        if parallel is not None and not 1 <= operator.index(parallel) <= _MOST_AT_ONCE:
            raise ValueError(f"parallel must be from 1 to {_MOST_AT_ONCE}")
        header, *lines = run.task_table(self.packed(), json.dumps(task), parallel, watch)
        frame = pd.DataFrame(lines, columns=header, dtype=object)
        for name in frame.columns.intersection(["row", "texts", "mentioned"]):
            frame[name] = pd.to_numeric(frame[name]).astype("Int64")
        return frame
