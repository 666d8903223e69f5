"""Scales, date formats and ids, in a fit and in a wave."""

import pandas as pd
import pytest

from conftest import assert_same_files
from whyclust import TopicModel

TEXTS = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"]
OTHERS = ["refund my last order", "the app crashes daily"]


def fitted(**columns):
    return TopicModel(2, model="tfidf").fit(TEXTS, **columns)


def counts(plan):
    return [plan["new"], plan["updated"], plan["left_out"]]


def saved(model, column, folder):
    model.save(folder, discard_edits=True)
    return pd.read_csv(folder / "documents.csv")[column].tolist()


@pytest.mark.parametrize("scale", [(5, 1), "5..1"])
def test_a_stated_scale_turns_the_ratings_round(scale, hotel, hotel_run, reviews):
    hotel.fit(reviews["review"], ratings=6 - reviews["rating"], scale=scale)
    expected = TopicModel.load(hotel_run).topics()["mean_rating"]
    assert hotel.topics()["mean_rating"].tolist() == expected.tolist()
    wave = hotel.plan_wave(["Lovely staff"], ratings=[1])
    assert wave["scale"]["wave"] == [5, 1] and wave["scale"]["mean"] == 5


def test_a_wave_on_another_scale_is_refused_until_that_is_stated(hotel, hotel_run, tmp_path):
    texts = ["The staff were lovely", "The room was filthy", "A fine breakfast"]
    with pytest.raises(ValueError, match="Give scale the worst and the best"):
        hotel.add(texts, ratings=[10, 1, 10])
    plan = hotel.plan_wave(texts, ratings=[10, 1, 10], scale=(1, 10))
    assert counts(plan) == [3, 0, 0] and plan["scale"]["mean"] == pytest.approx(11 / 3, abs=1e-3)
    assert {"run": "branch", "wave": None, "part": "group"} in plan["columns"]
    hotel.save(tmp_path)
    assert_same_files(tmp_path, hotel_run)
    assert len(hotel.add(texts, ratings=[10, 1, 10], scale=(1, 10)).labels_) == 423


def test_date_format_settles_the_order_of_day_and_month():
    dates = ["01/02/2025", "02/02/2025", "03/02/2025", "04/02/2025"]
    model = fitted(dates=dates, date_format="mdy")
    plan = model.plan_wave(OTHERS, dates=["05/06/2025", "06/06/2025"], date_format="dmy")
    assert plan["dates_before"] == ["2025-01-02", "2025-04-02"]
    assert plan["dates"] == ["2025-06-05", "2025-06-06"]
    with pytest.raises(ValueError, match="date_format"):
        fitted(dates=["soon"] * 4)


def test_ids_that_the_rows_bear_out_update_them_and_keep_the_index(tmp_path):
    texts = pd.Series(TEXTS, list("abcd"))
    model = TopicModel(2, model="tfidf").fit(texts, ids=[1, 2, 3, 4], groups=["open"] * 3 + ["done"])
    model.add(TEXTS[:2], ids=[1, 2], groups=["done", "open"])
    assert model.documents().index.equals(texts.index)
    assert saved(model, "group", tmp_path) == ["done", "open", "open", "done"]
    assert saved(model.undo(), "group", tmp_path) == ["open", "open", "open", "done"]


def test_ids_on_other_texts_are_believed_only_as_update_by(caplog):
    model = fitted(ids=[1, 2, 3, 4])
    assert counts(model.plan_wave(OTHERS, ids=[1, 2])) == [2, 0, 0]
    assert "give that column to update_by" in caplog.text
    assert model.add(OTHERS, update_by=[1, 2]).documents()["text"].tolist() == OTHERS + TEXTS[2:]


def test_blank_says_that_a_wave_lacks_a_column():
    model = fitted(groups={"shop": list("NNSS"), "plan": ["free", "paid"] * 2})
    texts = [f"refund order {number}" for number in range(40)]
    groups = {"shop": list("NS") * 20, "channel": ["mail", "phone"] * 20}
    with pytest.raises(ValueError, match='no column "plan".* blank'):
        model.plan_wave(texts, groups=groups)
    assert model.plan_wave(texts, groups=groups, blank="plan")["new_columns"] == ["channel"]


@pytest.mark.parametrize(
    ("error", "words", "columns"),
    [
        (TypeError, "scale describes ratings", {"scale": (1, 5)}),
        (TypeError, "date_format describes dates", {"date_format": "dmy"}),
        (ValueError, "the worst and the best", {"ratings": [1, 2], "scale": (1, 3, 5)}),
        (ValueError, 'scale: "1-5" is no scale', {"ratings": [1, 2], "scale": "1-5"}),
        (TypeError, "not both", {"ids": [1, 2], "update_by": [1, 2]}),
    ],
)
def test_arguments_that_cannot_hold_are_refused(error, words, columns):
    with pytest.raises(error, match=words):
        fitted().add(OTHERS, **columns)
