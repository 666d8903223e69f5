"""Adding and dropping topics, lessons, the frame as a table, and names from a language model."""

import json
import pickle
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import polars as pl
import pytest

from conftest import DEMO, assert_same_files, command
from whyclust import TopicModel

KEY = "sk-test-4f9c0d7e1b"


def test_edits_by_name_write_what_the_command_writes(hotel, theirs, tmp_path):
    names = hotel.topics()["name"]
    like = "the cot was ready for our baby"
    for edit in [
        ["add", "Children", "--words=children,baby", f"--like={like}", "--rows=1"],
        ["drop", names[2]],
        ["theme", "Children", "Families"],
        ["move", 0, "Children", "--mention=1"],
        ["tone", 0, "neutral", "--mention=1"],
    ]:
        command("edit", theirs, *edit)
    hotel.add_topic("Children", words=["children", "baby"], like=like, rows=[1]).drop(names[2])
    assert hotel.changed_rows_ > 0
    hotel.set_theme("Children", "Families").move(0, "Children", mention=1).set_tone(0, "neutral", mention=1)
    hotel.save(tmp_path / "ours")
    assert_same_files(tmp_path / "ours", theirs, "model.whyclust", "mentions.csv")
    themes = hotel.topics().set_index("name")["theme"]
    assert themes["Children"] == "Families" and names[2] not in themes
    assert hotel.mentions().iloc[1][["topic_name", "tone_class"]].tolist() == ["Children", "neutral"]
    assert hotel.explain(row=5, versus=names[3]).runner_up == 3
    assert "A code has no rival" in " ".join(repr(hotel.explain(row=5, versus="Children")).split())


def test_a_lesson_is_the_same_from_a_frame_a_dict_and_a_file(model, run, demo, tmp_path):
    asked = model.ask(40)
    file = tmp_path / "asked.csv"
    command("ask", run, "-n", 40, "-o", file)
    assert asked[["row", "text"]].values.tolist() == pd.read_csv(file)[["row", "text"]].values.tolist()
    assert model.agreement().empty

    asked["topic"] = demo["label"][asked["row"]].str.upper().add(" code").tolist()
    asked.loc[0, "topic"] = None
    asked.to_csv(file, index=False)
    theirs = tmp_path / "theirs"
    model.save(theirs)
    said = command("edit", theirs, "learn", file)
    for codes in [file, dict(zip(asked["row"], asked["topic"], strict=True)), asked[::-1]]:
        model.learn(codes).save(tmp_path / "ours")
        assert_same_files(tmp_path / "ours", theirs)
        assert f" {model.changed_rows_} rows changed" in said and model.agreement()["coded"].sum() == 39
        assert model.documents()["topic_name"][asked["row"][1:]].tolist() == asked["topic"][1:].tolist()
        model.undo()


def test_a_lesson_takes_several_codes_and_a_corrected_frame_of_documents(hotel):
    names = hotel.topics()["name"]
    assert hotel.learn({0: [1.0, "Mine"], 1: None}).documents()["topic_names"][0] == [names[1], "Mine"]
    documents = hotel.undo().documents()
    documents.loc[3, "topic_name"] = "Mine"
    assert hotel.learn(documents).documents()["topic_name"][3] == "Mine"
    assert set(hotel.agreement()["coded"]) == {1}


def test_coded_rows_start_the_topics_as_with_the_command(model, demo, tmp_path):
    codes = demo["label"].where(demo.index % 6 == 0)
    demo.assign(code=codes).to_csv(tmp_path / "coded.csv", index=False)
    model.save(tmp_path / "theirs")
    command("fit", tmp_path / "coded.csv", "--coded=code", "-k", codes.nunique(), "-o", tmp_path / "theirs")
    listed = [[] if pd.isna(code) else [code] for code in codes]
    for coded in [codes, codes.to_frame(), listed, pl.Series(listed)]:
        model.set_params(k=codes.nunique()).fit(demo["message"], coded=coded).save(tmp_path / "ours")
        assert_same_files(tmp_path / "ours", tmp_path / "theirs")
    assert set(model.topics()["name"]) == set(codes.dropna())


def test_the_frame_goes_out_comes_back_and_starts_another_fit(hotel, theirs, reviews, tmp_path):
    file = tmp_path / "frame.csv"
    hotel.export(file)
    command("edit", theirs, "export", tmp_path / "theirs.csv")
    assert file.read_bytes() == (tmp_path / "theirs.csv").read_bytes()
    frame = pd.read_csv(file).drop(index=1)
    frame.loc[0, ["name", "theme"]] = ["=Mine", "My theme"]
    frame.to_csv(file, index=False)
    command("edit", theirs, "apply", file)
    hotel.apply(frame).save(tmp_path / "ours")
    assert_same_files(tmp_path / "ours", theirs)
    assert sorted(hotel.topics()["name"]) == sorted(frame["name"])
    other = TopicModel(known_topics=file, unit="clause").fit(reviews["review"][:100])
    assert set(frame["name"]) <= set(other.topics()["name"])


def test_a_loaded_model_keeps_the_words_that_its_known_topics_require(reviews, tmp_path):
    known = {"Staff": ["reception"], "Mornings": {"words": [], "must": ["breakfast"]}}
    texts = reviews["review"][:100]
    TopicModel(known_topics=known, closed=True).fit(texts).save(tmp_path / "run")
    loaded = TopicModel.load(tmp_path / "run")
    assert loaded.known_topics == known
    mornings = ["Mornings" in names for names in loaded.fit(texts).documents()["topic_names"]]
    assert mornings == list(texts.str.contains("breakfast", case=False))
    with pytest.raises(ValueError, match="only have the keys"):
        TopicModel(known_topics={"Staff": {"word": ["reception"]}}).fit(texts)


def test_a_bad_edit_or_column_says_why_and_loses_nothing(model, demo, tmp_path):
    before = model.topics()
    texts = demo["message"]
    mine = tmp_path / "mine.csv"
    for kind, message, call in [
        (ValueError, "no topic", lambda: model.drop("Nothing")),
        (ValueError, "Fit with tone", lambda: model.set_tone(0, "negative")),
        (ValueError, "expected one of `positive`", lambda: model.set_tone(0, "angry")),
        (ValueError, "subject", lambda: model.accept(0)),
        (ValueError, "code", lambda: model.learn({})),
        (ValueError, "fill in", lambda: model.learn(model.ask(5))),
        (ValueError, "no row 999", lambda: model.learn({999: 0})),
        (ValueError, "name", lambda: model.apply(pd.DataFrame({"label": ["a"], "size": [1]}))),
        (ValueError, "Give ratings another", lambda: model.fit(texts, ratings=demo["channel"])),
        (ValueError, "Give coded another", lambda: model.fit(texts, coded=[None] * len(texts))),
        (ValueError, "period", lambda: model.fit(texts, dates=demo["date"], period="decade")),
        (ValueError, "1 values for 2 texts", lambda: model.add(["a", "b"], ids=[1])),
        (TypeError, "not a dict", lambda: model.fit(texts, coded={0: "a"})),
        (FileExistsError, "left alone", lambda: model.export(mine)),
    ]:
        mine.write_bytes(DEMO.read_bytes())
        with pytest.raises(kind, match=message):
            call()
    pd.testing.assert_frame_equal(model.topics(), before)


def test_a_language_model_names_the_topics_and_moves_no_text(model, monkeypatch):
    seen = []

    class Server(BaseHTTPRequestHandler):
        def do_POST(self):
            seen.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            reply = {"choices": [{"message": {"content": f"Subject {len(seen)}\nWhat it covers."}}]}
            self.send_response(200 if self.headers["authorization"] == f"Bearer {KEY}" else 401)
            body = json.dumps(reply).encode()
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    names = model.topics()["name"].tolist()
    labels = model.labels_.tolist()
    with HTTPServer(("127.0.0.1", 0), Server) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        endpoint = f"http://127.0.0.1:{server.server_port}/v1"
        requests = model.name_requests(endpoint, "tiny")
        assert model.name(endpoint, "tiny", dry_run=True) == requests
        assert len(requests) > 4 and not seen
        monkeypatch.setenv("MY_KEY", KEY)
        assert model.name(endpoint, "tiny", key_from="MY_KEY").labels_.tolist() == labels and seen == requests
        with pytest.raises(OSError, match="refuses the key"):
            model.name(endpoint, "tiny", key_from="NO_SUCH_KEY")
        server.shutdown()
    assert model.topics().loc[0, ["name", "description"]].tolist() == ["Subject 1", "What it covers."]
    assert KEY.encode() not in pickle.dumps(model) and model.undo().topics()["name"].tolist() == names
