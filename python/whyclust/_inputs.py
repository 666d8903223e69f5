"""Columns of any usual kind to the plain cells and vectors that the engine takes."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

_SURROGATE = re.compile("[\ud800-\udfff]")


def cell(value: object, where: str) -> str:
    """A value as a file would hold it. A missing one is empty."""
    if isinstance(value, str):
        return str(value) if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, bytes | bytearray):
        raise TypeError(f"{where} holds bytes; decode them to str")
    if value is None or value is np.ma.masked:
        return ""
    if not pd.api.types.is_scalar(value):
        raise TypeError(f"{where} holds a {type(value).__name__}; give one value for each row")
    scalar: Any = value
    if pd.isna(scalar):
        return ""
    # pandas turns a column of whole numbers with gaps into floats.
    return str(int(scalar)) if isinstance(value, float | np.floating) and value.is_integer() else str(value)


def columns_of(given: object) -> list[tuple[str, Any]] | None:
    """The names and columns of a pandas, Polars or Arrow frame, or `None` for anything else."""
    # narwhals refuses a frame that has a name twice.
    if isinstance(given, pd.DataFrame):
        return [(str(name), column) for name, column in given.items()]
    native: Any = given
    frame = nw.from_native(native, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        raise TypeError("a lazy frame has no rows yet; collect it first")
    if not isinstance(frame, nw.DataFrame):
        return None
    return [(column.name, column.to_native()) for column in frame.iter_columns()]


def single(given: Any) -> Any:
    """The column of a frame that has only one. Anything else stays as it is."""
    columns = columns_of(given)
    return columns[0][1] if columns is not None and len(columns) == 1 else given


def values(column: Iterable[object], name: str) -> list[object]:
    """The values of a list, an array, or a pandas, Polars or Arrow column, each with its own type."""
    given = single(column)
    shape: Any = getattr(given, "shape", ())
    if len(shape) == 2 and shape[1] == 1:
        given = np.asanyarray(given).reshape(-1)
    elif len(shape) > 1:
        raise ValueError(f"{name} has the shape {shape}; give one column, such as frame['text']")
    if isinstance(given, str | bytes | Mapping | set | frozenset) or not hasattr(given, "__iter__"):
        raise TypeError(f"{name} must be a list or a column, not a {type(given).__name__}")
    return list(given.to_pylist() if hasattr(given, "to_pylist") else given)


def cells(column: Iterable[object], name: str) -> list[str]:
    return [cell(value, name) for value in values(column, name)]


def listed(given: Any, name: str) -> list[str]:
    """One value or several, as cells. Those of a set are put in order."""
    if isinstance(given, set | frozenset):
        return sorted(cells(list(given), name))
    return cells(given if pd.api.types.is_list_like(given) else [given], name)


def pooled(given: object) -> list[str]:
    """The values of a pool. A range stays one, since the rows need not have each of its numbers."""
    if isinstance(given, range) and given.step == 1 and len(given) > 1:
        return [f"{given[0]}..{given[-1]}"]
    return listed(given, "values")


def index_of(column: object) -> "pd.Index[Any] | None":
    return column.index if isinstance(column, pd.Series | pd.DataFrame) else None


def packed(vectors: ArrayLike | None) -> tuple[bytes, int, int] | None:
    if vectors is None:
        return None
    rows = np.asarray(vectors, dtype="<f4")
    if rows.ndim != 2 or rows.shape[1] == 0:
        raise ValueError(f"vectors has the shape {rows.shape}; give one row of numbers for each text")
    return rows.tobytes(), rows.shape[0], rows.shape[1]
