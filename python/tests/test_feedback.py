"""Mentions, tone, costs, findings and waves agree with the command."""

import json

import pandas as pd
import pytest

from conftest import REVIEWS, assert_same_files, command, lines
from whyclust import TopicModel

TEXT = "😀 The breakfast was delicious, but the wifi kept dropping. @hotel"


def read(run, name):
    return json.loads((run / name).read_text())


def test_a_fit_with_every_column_writes_what_the_command_writes(hotel, hotel_run, reviews, tmp_path):
    dates = pd.to_datetime(reviews["date"])
    ratings = reviews["rating"]
    hotel.fit(reviews["review"], dates=dates, groups={"branch": reviews["branch"]}, ratings=ratings)
    hotel.save(tmp_path)
    assert_same_files(tmp_path, hotel_run, "findings.json", "mentions.csv", "topics_over_time.csv")


def test_the_other_settings_are_the_commands_too(hotel, theirs, reviews, tmp_path):
    flags = (
        "--unit=text --tone -k 6 --ignore=branch --date=date --period=quarter --group=branch --group=rating"
    )
    command("fit", REVIEWS, *flags.split(), "-o", theirs)
    columns = {"dates": reviews["date"], "groups": reviews[["branch", "rating"]], "ignore": reviews["branch"]}
    hotel.set_params(k=6, unit="text", tone=True).fit(reviews["review"], period="quarter", **columns)
    hotel.save(tmp_path / "ours")
    assert_same_files(tmp_path / "ours", theirs, "topics_over_time.csv", "topics_by_group.csv")
    assert pd.read_csv(theirs / "topics_over_time.csv")["quarter"].nunique() == 4
    assert hotel.mentions()["text"].tolist() == reviews["review"].tolist()
    assert TopicModel.load(theirs).get_params() == hotel.get_params()


def test_an_ignored_column_stops_deciding_topics():
    faults = ["the battery drains", "the screen cracked", "delivery was late", "support never replied"]
    brands = ["Volkswagen Golf car", "Samsung Galaxy phone", "Nespresso coffee machine", "Ikea kitchen table"]
    rows = [
        (f"{when}, my {brand}: {fault}", brand, fault)
        for brand in brands
        for fault in faults
        for when in ["Today", "Again", "Sadly", "Well", "Now"]
    ]
    frame = pd.DataFrame(rows, columns=["text", "brand", "fault"])
    model = TopicModel(4, unit="text")
    assert frame.groupby(model.fit_predict(frame["text"]))["fault"].nunique().max() > 1
    labels = model.fit_predict(frame["text"], ignore=frame["brand"])
    assert frame.groupby(labels)["fault"].nunique().tolist() == [1] * 4
    assert model.predict(frame["text"]).tolist() == labels.tolist()


def test_mentions_and_documents_match_the_files_and_predict(hotel, hotel_run, reviews):
    mentions = hotel.mentions()
    documents = hotel.documents()
    table = pd.read_csv(hotel_run / "mentions.csv", keep_default_na=False).drop(columns="statement")
    joined = mentions.assign(deciding_words=mentions["deciding_words"].str.join(", "))
    pd.testing.assert_frame_equal(joined.reset_index(drop=True), table, check_dtype=False, atol=1e-4)
    assert len(mentions) > 2 * len(reviews) and {"positive", "negative"} <= set(mentions["tone_class"])
    written = lines((hotel_run / "documents.jsonl").read_text())
    assert documents["topics"].tolist() == [row["topics"] for row in written]
    assert documents["tone"].tolist() == [row["tone"] for row in written]
    assert len(documents.explode(["topics", "topic_names", "tones"])) == hotel.topics()["mentioned"].sum()

    some = reviews["review"][:30].set_axis(reviews["id"][:30])
    pd.testing.assert_frame_equal(hotel.documents(some), documents[:30].set_axis(some.index))
    assert hotel.mentions(some).index.tolist() == reviews["id"][mentions.loc[:29, "row"]].tolist()
    assert hotel.mentions([]).empty and hotel.mentions([None]).empty


def test_without_clauses_or_tone_a_text_is_one_mention(model):
    mentions = model.mentions()
    documents = model.documents().dropna(subset="topic")
    assert mentions["topic"].tolist() == documents["topic"].tolist() and mentions["tone"].isna().all()
    assert "cost" not in model.topics() and set(model.findings()["kind"]) == {"size"}


def test_each_mention_and_its_tone_add_up(hotel, hotel_run):
    why = hotel.explain(TEXT)
    assert why.to_dict() == json.loads(command("explain", hotel_run, TEXT, "--json"))
    assert str(why) == command("explain", hotel_run, TEXT).rstrip()
    praise, complaint = why.mentions
    assert praise["tone"] > 0 > complaint["tone"] and set(why.topics) == {praise["topic"], complaint["topic"]}
    for mention in why.mentions:
        scores = sum(word.get("score", 0) for word in mention["words"])
        tones = sum(word.get("tone", 0) for word in mention["words"])
        assert scores + mention["rest"] == pytest.approx(mention["margin"], abs=1e-3)
        assert tones + mention["tone_rest"] + mention["tone_context"] == pytest.approx(
            mention["tone"], abs=1e-3
        )
    assert [(word.text, word.score) for word in why.words if word.ignored] == [("@hotel", 0)]
    assert why._repr_html_().count("<table>") == 4
    assert hotel.mentions([TEXT])["text"].tolist() == [
        TEXT[mention["start"] : mention["end"]] for mention in why.mentions
    ]


def test_topics_and_findings_match_the_files(hotel, hotel_run, reviews):
    described = read(hotel_run, "topics.json")["topics"]
    for record, topic in zip(hotel.topics().to_dict("records"), described, strict=True):
        expected = {**topic, **topic["tone"], **topic["rating"], "mean_rating": topic["rating"]["mean"]}
        for name in ["mentioned", "general", "quote", "negative", "mean_rating", "cost", "cost_low", "gain"]:
            assert record[name] == expected[name]
    findings = hotel.findings()
    written = read(hotel_run, "findings.json")["findings"]
    assert findings["text"].tolist() == [finding["text"] for finding in written]
    assert set(findings["kind"]) == {"size", "rating", "trend", "group"}
    assert all(finding.quote in reviews["review"][finding.row] for finding in findings.itertuples())


def test_a_wave_is_the_commands_and_its_new_subject_becomes_a_topic(hotel, theirs, reviews, demo, tmp_path):
    strays = demo.loc[demo["label"] == "login and password", "message"].dropna().drop_duplicates().tolist()
    new = pd.DataFrame(
        {"id": range(len(strays)), "date": "2026-01-05", "branch": "Airport", "rating": 2, "review": strays}
    )
    wave = pd.concat([reviews[-20:], new])
    before = hotel.labels_.tolist()
    with pytest.raises(ValueError, match="no wave"):
        hotel.changes()
    wave.to_csv(tmp_path / "wave.csv", index=False)
    command("add", theirs, tmp_path / "wave.csv")
    columns = {"dates": wave["date"], "groups": wave["branch"], "ratings": wave["rating"], "ids": wave["id"]}
    for _ in range(2):
        hotel.add(wave["review"], name="wave.csv", **columns).save(tmp_path / "ours")
        assert_same_files(tmp_path / "ours", theirs, "changes.json", "findings.json", "documents.csv")
    assert len(hotel.labels_) == len(before) + len(new) and hotel.labels_[: len(before)].tolist() == before
    written = read(theirs, "changes.json")["topics"]
    assert hotel.changes()[["topic", "after"]].values.tolist() == [
        [topic["id"], topic["after"]] for topic in written
    ]

    rows = hotel.new_subjects()["rows"][0]
    assert len(rows) >= 8 and min(rows) >= len(before)
    assert all("Sign-in" in names for names in hotel.accept(0, "Sign-in").documents()["topic_names"][rows])
    assert hotel.undo().undo().labels_.tolist() == before


def test_ids_tell_a_row_that_was_seen_from_an_equal_answer():
    texts = pd.Series(
        ["refund my order", "I want a refund", "the app crashes", "app crashes at start"], list("abcd")
    )
    model = TopicModel(2, model="tfidf").fit(texts, ids=[1, 2, 3, 4])
    assert model.add(texts[:2], ids=[1, 2]).documents().index.equals(texts.index)
    assert model.add(texts[:2], ids=[1, 5]).documents()["text"].to_dict() == dict(
        enumerate([*texts, texts["b"]])
    )


def test_fast_is_the_commands_and_predicts_as_it_fitted(model, demo, tmp_path):
    command("fit", REVIEWS.with_name("support.csv"), "-k", 8, "--fast", "-o", tmp_path / "theirs")
    slow = model.documents()["margin"]
    model.set_params(fast=True).fit(demo["message"]).save(tmp_path / "ours")
    assert_same_files(tmp_path / "ours", tmp_path / "theirs")
    assert not model.documents()["margin"].equals(slow) and TopicModel.load(tmp_path / "theirs").fast
    pd.testing.assert_frame_equal(model.documents(demo["message"]), model.documents())
