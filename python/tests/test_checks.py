"""Checked shares and the crosstab. The "person" here codes by words."""

import json

import pandas as pd
import pytest

import whyclust
from conftest import CODES, command

WORDS = {"Breakfast": ["breakfast", "coffee"], "Noise": ["nois", "loud"], "Staff": ["staff", "reception"]}


def codes_of(text):
    return [name for name, words in WORDS.items() if any(word in text.lower() for word in words)]


def coded(asked):
    return asked.assign(topic=["; ".join(codes_of(text)) or "none" for text in asked["text"]])


@pytest.fixture(scope="module")
def weights(reviews):
    return reviews["review"].str.contains("breakfast").map({True: 3.0, False: 0.5}).rename("weight")


@pytest.fixture(scope="module")
def survey_run(reviews, weights, tmp_path_factory):
    model = whyclust.TopicModel(known_topics=CODES, closed=True).fit(
        reviews["review"],
        groups={"branch": reviews["branch"]},
        ratings=reviews["rating"],
        weights=weights,
        outcome=(reviews["rating"] < 3).rename("left"),
    )
    folder = tmp_path_factory.mktemp("survey") / "run"
    model.save(folder)
    return folder


@pytest.fixture
def survey(survey_run):
    return whyclust.TopicModel.load(survey_run)


def test_a_random_sample_checks_the_shares(survey, reviews, weights):
    assert "have not been checked" in repr(survey.check())
    assert "checked_share" not in survey.topics()
    with pytest.raises(ValueError, match="no share is checked"):
        survey.rows_for(3)

    asked = coded(survey.ask(120, random=True))
    survey.learn(asked[:80])
    assert survey.ask(waiting=True)["row"].tolist() == asked["row"][80:].tolist()
    check = survey.learn(asked.sort_values("row")).check()
    assert (check.rows, check.waiting) == (120, 0)
    assert "checked on 120 rows" in survey._repr_html_()
    assert set(check.shares["name"]) >= {*CODES, "Not coded"}

    for topic in survey.topics().itertuples():
        has_code = pd.Series([topic.name in codes_of(text) for text in reviews["review"]])
        assert topic.checked_low <= weights[has_code].sum() / weights.sum() <= topic.checked_high
        assert topic.checked_rows == 120
    assert survey.crosstab().loc[("code", "Noise"), ("Checked", "share")] == pytest.approx(
        survey.topics().set_index("name").loc["Noise", "checked_share"]
    )
    assert survey.rows_for(50) == 0 < survey.rows_for(1) <= 300


def test_the_command_draws_the_same_rows_and_undo_takes_them_back(survey, tmp_path):
    survey.save(tmp_path / "run")
    command("ask", tmp_path / "run", "--random", "-n", 40, "-o", tmp_path / "check.csv")
    assert survey.ask(40, random=True)["row"].tolist() == pd.read_csv(tmp_path / "check.csv")["row"].tolist()
    assert survey.undo().ask(waiting=True).empty


def test_shares_and_the_crosstab_are_weighted(survey, survey_run, reviews, weights):
    table = survey.crosstab()
    names = survey.documents()["topic_names"]
    in_branch = reviews["branch"] == "Airport"
    for topic in survey.topics().itertuples():
        mentions = pd.Series([topic.name in listed for listed in names])
        assert topic.share == pytest.approx(weights[mentions].sum() / weights.sum())
        left = weights[mentions & (reviews["rating"] < 3)].sum() / weights[mentions].sum()
        assert topic.outcome_share == pytest.approx(left)
        share = weights[mentions & in_branch].sum() / weights[in_branch].sum()
        assert table.loc[("code", topic.name), ("branch", "Airport")] == pytest.approx(share)
    metrics = json.loads((survey_run / "metrics.json").read_text())
    total = table["Total", "Total"]
    assert total["base", "Effective base"] == pytest.approx(metrics["weights"]["effective"])
    assert total["mean"].item() == pytest.approx(metrics["rating"]["mean"])

    letters = survey.crosstab(letters=True)["branch"]
    others = letters.loc["heading", "Letter"].drop("Airport")
    assert letters.loc[("code", "Noise"), "Airport"] == " ".join(others)
    assert "Weighted by weight" in " ".join(table.attrs["notes"])


def test_no_code_is_not_a_topic_that_is_named_none(survey):
    survey.rename("Noise", "None").move(0, None).learn({1: [], 2: "None"})
    assert survey.documents()["topic_names"][:3].tolist() == [[], [], ["None"]]
