"""The columns that are given beside the texts, under the names that a run knows them by."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import pandas as pd

from . import _inputs

Column: TypeAlias = Iterable[object]
Columns: TypeAlias = Column | Mapping[str, Column] | pd.DataFrame
Table: TypeAlias = list[tuple[str, list[str]]]

# Each argument with its part in a run, and the name of a column that has none.
_PARTS = {
    "dates": ("date", "date"),
    "groups": ("groups", "group"),
    "ratings": ("rating", "rating"),
    "ignore": ("ignore", "ignored"),
    "coded": ("coded", "code"),
    "ids": ("id", "id"),
}
_SEVERAL = ("groups", "ignore")


def _codes(value: Any) -> object:
    is_several = pd.api.types.is_list_like(value)
    return "; ".join(_inputs.cell(code, "coded") for code in value) if is_several else value


def _named(argument: str, given: Any) -> Table:
    is_table = isinstance(given, Mapping) or (isinstance(given, pd.DataFrame) and given.shape[1] > 1)
    if argument in _SEVERAL and is_table:
        return [(str(name), _inputs.cells(column, f"{argument}[{name!r}]")) for name, column in given.items()]
    # A rating's own name can say that it is a question on recommending.
    own = getattr(given, "name", None) if argument == "ratings" else None
    if argument == "coded":
        given = [_codes(value) for value in _inputs.values(given, argument)]
    return [(own if own and isinstance(own, str) else _PARTS[argument][1], _inputs.cells(given, argument))]


def table(
    X: Column, given: Mapping[str, Any], run: Mapping[str, Any] | None = None
) -> tuple[Table, dict[str, Any]]:
    """The texts and the other columns, and the parts that those play. With a run's parts, they take its names."""
    if X is None:
        raise TypeError("X must be a list or a column, not None")
    columns, parts = [(run["text"] if run else "text", _inputs.cells(X, "X"))], dict[str, Any]()
    for argument, value in given.items():
        part, named = _PARTS[argument][0], [] if value is None else _named(argument, value)
        known = (run or {}).get(part) or []
        known = [known] if isinstance(known, str) else known
        if len(known) == len(named) == 1:
            named = [(known[0], named[0][1])]
        for name, cells in named:
            while (name, cells) not in columns and name.lower() in (own.lower() for own, _ in columns):
                name += "_"
            columns += [] if (name, cells) in columns else [(name, cells)]
            parts[part] = [*parts.get(part, []), name] if argument in _SEVERAL else name
    parts.pop("id", None)
    return columns, parts
