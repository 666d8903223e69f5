"""The engine's results as data frames."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_DOCUMENTS = {
    "text": object,
    "topic": "Int64",
    "topic_name": object,
    "confidence": "Float64",
    "outlier": bool,
    "deciding_words": list,
    "runner_up": "Int64",
    "margin": "Float64",
    "unreadable": bool,
    "topics": list,
    "topic_names": list,
    "tone": "Float64",
    "tones": list,
}
_MENTIONS = ["row", "mention", "text", "topic", "topic_name", "tone", "tone_class", "confidence"]
_TONES = ("positive", "negative", "neutral")
_COSTS = ("cost", "cost_low", "cost_high", "gain", "per_complaint")
_RATINGS = {"mean": "mean_rating", **{name: name for name in _COSTS}}
_OUTCOMES = {field: "outcome_share" if field == "mean" else f"outcome_{field}" for field in _RATINGS}
_CHECKED = {
    "share": "checked_share",
    "low": "checked_low",
    "high": "checked_high",
    "rows": "checked_rows",
    "precision": "precision",
    "recall": "recall",
    "weak": "weak",
}
_BASES = {"base": "Unweighted base", "weighted_base": "Weighted base", "effective_base": "Effective base"}


def labels(topics: list[int | None]) -> NDArray[np.int64]:
    return np.array([-1 if topic is None else topic for topic in topics], dtype=np.int64)


def documents(columns: dict[str, list[Any]], index: "pd.Index[Any] | None") -> pd.DataFrame:
    # The lists must not be those that the model keeps.
    copied = dict(columns)
    for name, kind in _DOCUMENTS.items():
        if kind is list:
            copied[name] = [list(values) for values in columns[name]]
    frame = some_columns(copied, _DOCUMENTS)
    if any(columns["model_labelled"]):
        frame["model_labelled"] = columns["model_labelled"]
    return frame if index is None else frame.set_axis(index)


def some_columns(columns: dict[str, list[Any]], names: Iterable[str]) -> pd.DataFrame:
    """Some columns of `documents`, which share their lists with `columns`."""
    kinds: dict[str, Any] = {name: object if _DOCUMENTS[name] is list else _DOCUMENTS[name] for name in names}
    return pd.DataFrame({name: pd.Series(columns[name], dtype=kind) for name, kind in kinds.items()})


def mentions(columns: dict[str, list[Any]], index: "pd.Index[Any] | None") -> pd.DataFrame:
    frame = pd.DataFrame(columns["mentions"], columns=[*_MENTIONS, "deciding_words", "start", "end"])
    frame = frame.astype({"row": "int64", "topic": "Int64", "tone": "Float64", "confidence": "Float64"})
    rows = frame["row"].to_numpy()
    return frame.set_axis(rows if index is None else index[rows])


def topics(known: list[dict[str, Any]], described: list[dict[str, Any]] | None) -> pd.DataFrame:
    frame = pd.DataFrame(known, columns=["topic", "name", "size", "stability"])
    if described is not None:
        for kind in ("words", "keywords"):
            frame[kind] = [[scored["word"] for scored in topic[kind]] for topic in described]
        frame["examples"] = [topic["examples"] for topic in described]
    for name in ("mentioned", "general", "story", "theme", "description"):
        frame[name] = [topic[name] for topic in known]
    if described:
        frame["quote"] = pd.Series([topic.get("quote") for topic in described], dtype=object)
        if "tone" in described[0]:
            for tone in _TONES:
                frame[tone] = [topic["tone"][tone] for topic in described]
        if "share" in described[0]:
            frame["share"] = [topic["share"] for topic in described]
        _add_fields(frame, described, "checked", _CHECKED)
        _add_fields(frame, described, "tone_shares", {tone: f"{tone}_share" for tone in _TONES})
        _add_fields(frame, described, "rating", _RATINGS)
        _add_fields(frame, described, "outcome", _OUTCOMES)
    return frame.astype({"stability": "Float64"})


def _add_fields(
    frame: pd.DataFrame, described: list[dict[str, Any]], part: str, names: dict[str, str]
) -> None:
    """Adds a column for each field of one part of the topics' entries, if any has that part."""
    if any(part in topic for topic in described):
        for field, name in names.items():
            kind: Any = {"rows": "Int64", "weak": object}.get(field, "Float64")
            frame[name] = pd.Series([topic.get(part, {}).get(field) for topic in described], dtype=kind)


def checked_shares(listed: dict[str, Any]) -> pd.DataFrame:
    """The checked lines of `topics.json`."""
    kinds = {
        "topic": listed["topics"],
        "theme": listed.get("themes", []),
        "not_coded": [listed.get("not_coded", {})],
    }
    lines = []
    for kind, entries in kinds.items():
        checked = [
            {"kind": kind, "name": entry["name"], **entry["checked"]}
            for entry in entries
            if "checked" in entry
        ]
        lines += sorted(checked, key=lambda line: -line["share"])
    return pd.DataFrame(lines, columns=["kind", "name", *_CHECKED])


def crosstab(table: dict[str, Any], letters: bool) -> pd.DataFrame:
    """The figures under their bases, or the letters under those of the columns."""
    if letters:
        on_top = {"letter": "Letter", "small_base": "Small base"}
    else:
        on_top = _BASES if table["is_weighted"] else {"base": _BASES["base"]}
    headings = table["headings"]
    index = [("heading" if letters else "base", name) for name in on_top.values()]
    lines = [[heading[field] for heading in headings] for field in on_top]
    for line in table["lines"]:
        index.append((line["kind"], line["name"]))
        lines.append([figure["letters" if letters else "value"] for figure in line["figures"]])
    columns = [(heading["group"], heading["value"]) for heading in headings]
    frame = pd.DataFrame(
        lines,
        index=pd.MultiIndex.from_tuples(index, names=["kind", "name"]),
        columns=pd.MultiIndex.from_tuples(columns, names=["group", "value"]),
        dtype=object if letters else float,
    )
    checked = [line["checked"] or {} for line in table["lines"]]
    if any(checked) and not letters:
        for place, field in enumerate(["share", "low", "high"], start=1):
            shares = [np.nan] * len(on_top) + [line.get(field, np.nan) for line in checked]
            frame.insert(place, ("Checked", field), shares, allow_duplicates=True)
    frame.attrs["notes"] = table["notes"]
    return frame


def _parts(finding: dict[str, Any]) -> dict[int, float] | None:
    return {part["topic"]: part["points"] for part in finding["parts"]} if "parts" in finding else None


def findings(records: list[dict[str, Any]]) -> pd.DataFrame:
    frame = pd.DataFrame(records, columns=["kind", "topic", "text", "count", "base", "column", "bins", "p"])
    quotes = [finding["quote"] or {} for finding in records]
    return frame.assign(
        topic=pd.Series([finding["topic"] for finding in records], dtype="Int64"),
        statement=pd.Series([finding.get("statement") for finding in records], dtype="Int64"),
        figure=pd.Series([finding.get("figure") for finding in records], dtype=object),
        days=pd.Series([finding.get("days") for finding in records], dtype=object),
        change=pd.Series([finding.get("change") for finding in records], dtype="Float64"),
        parts=pd.Series([_parts(finding) for finding in records], dtype=object),
        quote=pd.Series([quote.get("text") for quote in quotes], dtype=object),
        row=pd.Series([quote.get("row") for quote in quotes], dtype="Int64"),
    )


def statements(listed: dict[str, Any], changes: list[dict[str, Any]]) -> pd.DataFrame:
    frame = pd.DataFrame(listed["statements"], columns=["id", "topic", "text", "tone", "texts", "share"])
    frame["rows"] = pd.Series([listed["rows"][str(statement)] for statement in frame["id"]], dtype=object)
    if changes:
        frame = frame.merge(
            pd.DataFrame(changes, columns=["id", "before", "after", "significant"]), how="left"
        )
    return frame.rename(columns={"id": "statement"})


def changes(records: list[dict[str, Any]]) -> pd.DataFrame:
    frame = pd.DataFrame(records, columns=["id", "name", "before", "after", "significant"])
    if any("tone" in topic for topic in records):
        for field, kind in [("before", "Float64"), ("after", "Float64"), ("significant", "boolean")]:
            values = [topic.get("tone", {}).get(field) for topic in records]
            frame[f"complaints_{field}"] = pd.Series(values, dtype=kind)
    return frame.rename(columns={"id": "topic"})


def subjects(records: list[dict[str, Any]]) -> pd.DataFrame:
    rows = []
    for subject in records:
        quotes = [quote["text"] for quote in subject["quotes"]]
        rows.append((subject["name"], subject["rows"], quotes))
    return pd.DataFrame(rows, columns=["name", "rows", "quotes"])


def uncoded_subjects(records: list[dict[str, Any]]) -> pd.DataFrame:
    frame = subjects(records).assign(share=[subject["share"] for subject in records])
    return frame.set_axis(pd.Index([subject["number"] for subject in records], dtype="int64", name="number"))
