"""Weights, outcomes and pools, in a fit and in a wave."""

import json

import numpy as np
import pandas as pd
import pytest

from whyclust import TopicModel

TEXTS = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"]
OTHERS = ["refund my last order", "the app crashes daily"]


def fitted(**columns):
    return TopicModel(2, model="tfidf").fit(TEXTS, **columns)


def saved(model, name, folder):
    model.save(folder, discard_edits=True)
    return (folder / name).read_text(encoding="utf-8")


def outcomes(model, folder):
    return json.loads(saved(model, "state/rows.json", folder))["outcomes"]


def test_weights_weigh_the_mean_and_a_wave_needs_them(tmp_path):
    model = fitted(ratings=[5, 5, 1, 1], weights=np.array([3, 3, 1, 1.0]))
    assert json.loads(saved(model, "metrics.json", tmp_path))["rating"]["mean"] == 4
    with pytest.raises(ValueError, match="Name their weights with weights"):
        model.add(OTHERS, ratings=[5, 1])
    model.add(OTHERS, ratings=[4, 1], weights=pd.Series([0, 2], name="other"))
    assert json.loads(saved(model, "metrics.json", tmp_path))["rating"]["mean"] == 3.4


@pytest.mark.parametrize("bad", [-1, None, np.nan, np.inf, "heavy"])
def test_a_bad_weight_is_named(bad):
    with pytest.raises(ValueError, match="row 2 has the weight"):
        fitted(weights=[1, 1, bad, 1])


@pytest.mark.parametrize(
    "outcome",
    [
        (True, False, None, True),
        pd.array([True, False, None, True], dtype="boolean"),
        np.array([1, 0, np.nan, 1]),
        (["Left", "here", None, "left"], "left"),
        (pd.Series([2, 1, None, 3]), {2, 3}),
    ],
)
def test_an_outcome_is_booleans_or_a_column_with_values(outcome, tmp_path):
    assert outcomes(fitted(outcome=outcome), tmp_path) == [True, False, None, True]


def test_a_wave_may_give_its_outcome_in_another_way(tmp_path):
    model = fitted(outcome=(["left", "here", "here", "left"], ["left"]))
    model.add(OTHERS, outcome=[False, True])
    assert outcomes(model, tmp_path)[4:] == [False, True]


def test_values_and_ranges_are_pooled(tmp_path):
    model = fitted(groups={"site": ["Hull", "York", "Bath", "York"]}, ratings=[0, 6, 9, 10], scale=(0, 10))
    model.pool("site", "North", ["Hull", "York"]).pool("rating", "Detractors", range(7))
    table = saved(model, "topics_by_group.csv", tmp_path)
    assert "North" in table
    assert "Detractors" in table
    assert "York" not in table
    with pytest.raises(ValueError, match='it has "Bath", "North"'):
        model.pool("site", "West", "Wells")
