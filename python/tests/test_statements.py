"""Statements, the question, and words to ignore."""

import json

import pandas as pd

import whyclust
from conftest import ROOT


def test_statements_are_those_of_the_run_and_become_topics(hotel, hotel_run):
    statements = hotel.statements()
    saved = json.loads((hotel_run / "statements.json").read_text())["statements"]
    assert list(statements["statement"]) == [entry["id"] for entry in saved]
    assert list(statements["rows"].map(len)) == [entry["texts"] for entry in saved]

    first = statements.iloc[0]
    hotel.add_topic("Mine", statement=first["statement"])
    assert all("Mine" in names for names in hotel.documents()["topic_names"].iloc[first["rows"]])


def test_a_columns_name_is_its_question():
    cons = pd.read_csv(ROOT / "fixtures/cases/pros_cons_bare_nouns.csv")["Cons"].dropna()
    tones = whyclust.TopicModel().fit(cons).documents()["tone"]
    assert (tones < -0.25).mean() > 0.9
    asked = whyclust.TopicModel(question="What could we do better?").fit(list(cons))
    assert list(asked.documents()["tone"]) == list(tones)
    unasked = whyclust.TopicModel(question="", tone=True).fit(cons)
    assert (unasked.documents()["tone"] < -0.25).mean() < 0.7


def test_an_ignored_word_scores_nothing(demo):
    model = whyclust.TopicModel(8, ignore_words=["refund"]).fit(demo["message"])
    words = model.explain("Where are my refunds").to_dict()["words"]
    assert [word["score"] == 0 for word in words] == [False, False, False, True]
