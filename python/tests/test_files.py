"""Edits, saving, loading and pickling."""

import copy
import gc
import json
import pickle
import shutil

import pandas as pd
import pytest

from conftest import DEMO, ROOT, command, labels, lines
from whyclust import TopicModel
from whyclust._workspace import Workspace


def test_edits_write_what_the_command_writes(model, run, tmp_path):
    theirs = shutil.copytree(run, tmp_path / "theirs")
    ours = tmp_path / "ours"
    before = model.labels_.tolist()
    for edit in ["rename 0 Late", "merge 1 4", "split 0 -k 3", "move 7 2", "merge 5 6", "undo"]:
        command("edit", theirs, *edit.split())
    model.rename(0, "Late").merge(1, 4).split(0, k=3).move(7, 2).merge(5, 6).undo().save(ours)
    for name in ["documents.jsonl", "documents.csv", "topics.json", "model.whyclust", "report.html"]:
        assert (ours / name).read_bytes() == (theirs / name).read_bytes()
    assert labels(lines(command("predict", ours, DEMO))) == model.labels_.tolist() != before
    assert TopicModel.load(run).labels_.tolist() == before


def test_a_merge_keeps_the_name_that_is_given_or_else_the_first_of_the_users(model):
    def merged_name(**options):
        name = model.merge(0, 1, 2, **options).topics().set_index("topic")["name"][0]
        model.undo()
        return name

    model.rename(1, "Mine").rename(2, "Mine too")
    assert merged_name() == "Mine"
    assert merged_name(name="Mine too") == "Mine too"
    assert merged_name(name="All three") == "All three"
    with pytest.raises(ValueError, match="has that name"):
        model.merge(0, 1, name="Mine too")


def test_saving_replaces_nothing_of_the_users(model, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(FileExistsError, match="not a whyclust run"):
        model.save(tmp_path)
    saved = tmp_path / "run"
    model.rename(0, "One").save(saved)
    model.rename(0, "Two").save(saved)
    command("edit", saved, "rename", 1, "From the terminal")
    with pytest.raises(FileExistsError, match="has edits"):
        model.rename(0, "Three").save(saved)
    assert TopicModel.load(saved).topics()["name"].tolist()[:2] == ["Two", "From the terminal"]
    model.undo().undo().undo().save(saved, discard_edits=True)
    assert "no edit to undo" in command("edit", saved, "undo", status=1)


def test_saving_keeps_changed_files_and_files_of_other_kinds(model, tmp_path, caplog):
    saved = tmp_path / "run"
    notes = "my notes"
    model.save(saved)
    (saved / "documents.csv").write_text(notes)
    TopicModel.load(saved).rename(0, "Mine").save(saved)
    assert (saved / "documents.kept-1.csv").read_text() == notes and "documents.kept-1.csv" in caplog.text
    assert "Mine" in (saved / "documents.csv").read_text()
    for name, save in [("notes.whyclust", model.save), ("notes.html", model.report().save)]:
        (tmp_path / name).write_text(notes)
        with pytest.raises(FileExistsError, match="left alone"):
            save(tmp_path / name)
        (tmp_path / name).write_text("")
        (tmp_path / name).chmod(0o600)
        save(tmp_path / name)
        save(tmp_path / name)
        assert (tmp_path / name).stat().st_mode & 0o777 == 0o600


def test_a_pickle_of_format_1_loads():
    run = ROOT / "fixtures/run-v1"
    files = [*run.glob("*.*"), *run.glob("state/*")]
    model = TopicModel()
    model._workspace = Workspace.__new__(Workspace)
    model._workspace.__setstate__({file.relative_to(run).as_posix(): file.read_bytes() for file in files})
    assert model.findings()["text"].str.contains("Saved name").any()
    assert model.topics()["name"][0] == "Saved name" != model.undo().topics()["name"][0]


def test_a_new_fit_says_that_it_replaces_edits(model, demo):
    with pytest.warns(UserWarning, match="edited"):
        model.rename(0, "Mine").fit(demo["message"])
    assert "Mine" not in model.topics()["name"].tolist()


def test_a_model_file_predicts_and_a_damaged_one_is_refused(model, demo, tmp_path):
    path = tmp_path / "topics.whyclust"
    model.save(path)
    alone = pickle.loads(pickle.dumps(TopicModel.load(path)))
    assert alone.predict(demo["message"][:40]).tolist() == model.labels_[:40].tolist()
    assert alone.topics()["name"].equals(model.topics()["name"])
    with pytest.raises(ValueError, match="has no rows"):
        alone.documents()
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ValueError, match="damaged"):
        TopicModel.load(path)


def test_copies_and_pickles_stand_alone(run):
    model = TopicModel.load(run).rename(0, "Mine")
    folder = model._workspace.path
    documents = model.documents()
    pickled = pickle.dumps(model)
    copied = copy.copy(model)
    del model
    gc.collect()
    assert not folder.exists()
    for other in [pickle.loads(pickled), copied]:
        pd.testing.assert_frame_equal(other.documents(), documents)
    assert "Mine" not in copied.undo().topics()["name"].tolist()


def test_load_restores_the_settings(demo, tmp_path):
    model = TopicModel(3, "spectral", "tf", 5, stop_words=["app"], options={"graph": "knn", "bm25": True})
    model.fit(demo["message"]).save(tmp_path)
    assert TopicModel.load(tmp_path).get_params() == model.get_params()


@pytest.mark.parametrize("sample", [None, 50, 200_000])
def test_a_sample_is_unset_unless_it_is_given(sample, reviews, tmp_path):
    assert TopicModel().sample is None
    model = TopicModel(3, model="tfidf", unit="clause", sample=sample)
    # 200,000 is the default for texts, but on clauses it must count as a choice.
    assert json.loads(model._settings())["sample"] == sample
    model.fit(reviews["review"][:60]).save(tmp_path)
    assert TopicModel.load(tmp_path).sample == sample


def test_a_run_of_format_1_loads():
    model = TopicModel.load(ROOT / "fixtures/run-v1")
    assert model.topics()["name"][0] == "Saved name"
    assert model.predict(model.documents()["text"]).tolist() == model.labels_.tolist()
