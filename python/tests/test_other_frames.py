"""Polars and Arrow frames give what pandas gives."""

import datetime
import json

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from whyclust import TopicModel

COLUMNS = {
    "text": ["refund my order", "I want a refund", "the app crashes", "app crashes at start"],
    "site": ["North", "South", "North", None],
    "plan": ["free", "paid", "paid", "free"],
    "day": [datetime.date(2025, month, 1) for month in (1, 1, 2, 3)],
    "id": [2**60 + 1, 2**60 + 2, None, 2**60 + 3],
}
FRAMES = {
    "polars": lambda *names: pl.DataFrame({name: COLUMNS[name] for name in names}),
    "arrow": lambda *names: pa.table({name: COLUMNS[name] for name in names}),
    "pandas": lambda *names: pd.DataFrame({name: COLUMNS[name] for name in names}, dtype=object),
}


@pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
def test_a_frame_keeps_its_columns_dates_and_large_ids(frame, tmp_path):
    model = TopicModel(2, model="tfidf")
    model.fit(frame("text"), groups=frame("site", "plan"), dates=frame("day"), ids=frame("id")).save(tmp_path)
    table = pd.read_csv(tmp_path / "documents.csv", dtype=str, keep_default_na=False)
    assert list(table["date"]) == ["2025-01-01", "2025-01-01", "2025-02-01", "2025-03-01"]
    assert list(table["id"]) == [str(number or "") for number in COLUMNS["id"]]
    assert set(pd.read_csv(tmp_path / "topics_by_group.csv")["column"]) == {"site", "plan"}
    with pytest.raises(ValueError, match="give one column"):
        model.fit(frame("text", "site"))


def test_polars_columns_can_be_ignored_and_a_polars_table_teaches(demo, tmp_path):
    frame = pl.DataFrame({"a": ["x", "y"] * (len(demo) // 2), "b": ["z"] * len(demo)}).head(100)
    model = TopicModel(4).fit(demo["message"][:100], ignore=frame)
    model.learn(pl.DataFrame({"row": [0, 1], "topic": ["Mine", "Mine"]})).save(tmp_path)
    assert json.loads((tmp_path / "state/run.json").read_text())["outputs"]["ignore"] == ["a", "b"]
    assert list(model.documents()["topic_name"][:2]) == ["Mine", "Mine"]
    with pytest.raises(TypeError, match="collect it"):
        model.fit(frame.lazy())


def test_several_topics_are_dropped_or_given_a_theme_in_one_edit(model):
    assert list(model.set_theme([0, 1], "Ours").topics()["theme"][:2]) == ["Ours", "Ours"]
    assert len(model.drop(2, 3).topics()) == 6
    assert len(model.undo().topics()) == 8
