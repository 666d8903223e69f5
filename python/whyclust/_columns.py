"""The columns that are given beside the texts, under the names that a run knows them by."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import pandas as pd
from narwhals.stable.v2.typing import IntoDataFrame

from . import _inputs

Column: TypeAlias = Iterable[object]
Columns: TypeAlias = Column | Mapping[str, Column] | IntoDataFrame
Outcome: TypeAlias = Column | tuple[Column, object]
Scale: TypeAlias = tuple[float, float] | str
Table: TypeAlias = list[tuple[str, list[str]]]


class _Part(NamedTuple):
    """The part that an argument's columns play in a run."""

    role: str
    default_name: str
    takes_several: bool = False


_PARTS = {
    "dates": _Part("date", "date"),
    "groups": _Part("groups", "group", takes_several=True),
    "ratings": _Part("rating", "rating"),
    "weights": _Part("weight", "weight"),
    "outcome": _Part("outcome", "outcome"),
    "ignore": _Part("ignore", "ignored", takes_several=True),
    "coded": _Part("coded", "code"),
    "ids": _Part("id", "id"),
    "update_by": _Part("id", "id"),
}


def _codes(value: Any) -> object:
    is_several = pd.api.types.is_list_like(value)
    return "; ".join(_inputs.cell(code, "coded") for code in value) if is_several else value


def _named(argument: str, given: Any) -> Table:
    """The columns of one argument, each with its name."""
    part = _PARTS[argument]
    given = _inputs.single(given)
    several = list(given.items()) if isinstance(given, Mapping) else _inputs.columns_of(given)
    if part.takes_several and several is not None:
        return [(str(name), _inputs.cells(column, f"{argument}[{name!r}]")) for name, column in several]
    # A rating's own name can say that it is a question on recommending, and findings quote those of the others.
    name = getattr(given, "name", None) if argument in ("ratings", "weights", "outcome") else None
    if not (isinstance(name, str) and name):
        name = part.default_name
    if argument == "coded":
        given = [_codes(value) for value in _inputs.values(given, argument)]
    return [(name, _inputs.cells(given, argument))]


def _split_outcome(given: Any) -> tuple[Column, list[str]]:
    """The column of an outcome, and the values that mean yes if they come with it."""
    if not (isinstance(given, tuple) and len(given) == 2 and pd.api.types.is_list_like(given[0])):
        return given, []
    column, values = given
    listed = _inputs.listed(values, "outcome")
    if not listed:
        raise ValueError("outcome must have at least one value that means yes")
    return column, listed


def _names_in(run: Mapping[str, Any] | None, role: str) -> list[str]:
    """The names of a run's columns that have a role."""
    names = run.get(role) if run else None
    return [names] if names and isinstance(names, str) else list(names or [])


def _include(columns: Table, name: str, cells: list[str]) -> str:
    """Adds a column unless it is there already, and returns its name: one that no different column has."""
    taken = {other.lower() for other, _ in columns}
    while (name, cells) not in columns:
        if name.lower() in taken:
            name += "_"
        else:
            columns.append((name, cells))
    return name


def table(
    X: Column, given: Mapping[str, Any], run: Mapping[str, Any] | None = None
) -> tuple[Table, dict[str, Any]]:
    """The texts and the other columns, and the parts that those play. With a run's parts, they take its names."""
    if X is None:
        raise TypeError("X must be a list or a column, not None")
    columns = [(run["text"] if run else "text", _inputs.cells(X, "X"))]
    parts: dict[str, Any] = {}
    for argument, value in given.items():
        if value is None:
            continue
        part = _PARTS[argument]
        if argument == "outcome":
            column, parts["outcome_values"] = _split_outcome(value)
            named = _named(argument, column)
        else:
            named = _named(argument, value)
        known = _names_in(run, part.role)
        takes_known_name = len(known) == len(named) == 1
        for given_name, cells in named:
            name = _include(columns, known[0] if takes_known_name else given_name, cells)
            if part.takes_several:
                parts.setdefault(part.role, []).append(name)
            else:
                parts[part.role] = name
    return columns, parts


def spelling(parts: Mapping[str, Any], scale: Scale | None, date_format: str | None) -> dict[str, Any]:
    """How the ratings and the dates among these parts are written, as the engine takes that."""
    if scale is not None and "rating" not in parts:
        raise TypeError("scale describes ratings; give those too")
    if date_format is not None and "date" not in parts:
        raise TypeError("date_format describes dates; give those too")
    if not isinstance(scale, str | None):
        ends = _inputs.cells(scale, "scale")
        if len(ends) != 2:
            raise ValueError("scale must be the worst and the best rating, such as (1, 5)")
        scale = "..".join(ends)
    return {"scale": scale, "date_format": date_format}


def wave(
    X: Column,
    given: Mapping[str, Any],
    run: Mapping[str, Any],
    *,
    scale: Scale | None,
    date_format: str | None,
    blank: str | Iterable[str],
) -> tuple[Table, dict[str, Any]]:
    """A wave's columns under the run's names, and what the user says of them."""
    is_id_stated = given["update_by"] is not None
    if is_id_stated and given["ids"] is not None:
        raise TypeError("give the ids as either ids or update_by, not both")
    columns, parts = table(X, given, run)
    choices = {
        **spelling(parts, scale, date_format),
        "names_text": True,
        "weight": parts.get("weight"),
        "outcome": parts.get("outcome"),
        "outcome_values": parts.get("outcome_values", []),
        "id": parts["id"] if is_id_stated else None,
        "blank": _inputs.cells([blank] if isinstance(blank, str) else blank, "blank"),
    }
    return columns, choices
