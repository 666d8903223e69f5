"""The topic model."""

import copy
import json
import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _columns, _frames, _inputs, _jobs, _native
from ._columns import Column, Columns, Outcome, Scale
from ._display import Explanation, Report
from ._editing import Editable, Topic, count, named
from ._estimator import NotFittedError
from ._workspace import Workspace


class TopicModel(Editable):
    """Groups texts into topics, with the engine and the results of `whyclust fit`.

    Parameters
    ----------
    k : The number of topics. By default it is chosen from the texts.
    method : How to cluster.
    model : A hub name, a folder, "tf", "tfidf" or "glove:FILE". By default it follows the language.
    seed : The seed of every random step.
    unit : What gets a topic: each "clause", each "text", or by default what suits the texts.
    tone : Whether to tell praise from complaint in whole texts too. Clauses and ratings always do.
    question : What the texts answer. One like "What could we do better?" sets the tone. By default, the column's name.
    ignore_words : Words that must not make topics, such as the names of the product under review.
    fast : Whether a quick student stands in for the transformer; by default, from 10,000 whole texts
        if it finds the same topics.
    mask : Replace names, addresses, and phone, card and account numbers by marks such as [NAME].
    precision : The transformer's arithmetic; "int8" where the model allows.
    sample : The most distinct texts to learn from. The others get their topic from the rule.
        By default it is 200,000 texts, or 40,000 clauses.
    stop_words : More words to leave out of the topics' descriptions.
    known_topics : Topics to keep while the rest are found: each name with words that describe it,
        or with `{"words": [...], "must": [...]}`; or a file that `export` wrote.
    closed : Use `known_topics` and the codes of `coded`, and no others. What fits none is "Not coded".
    options : Other settings of `whyclust fit`, such as `{"min_cluster_size": 20, "bm25": True}`.
    threads : Threads to use; all cores by default. Results do not depend on it.
    progress : Whether to show a progress bar; by default, in a terminal or a notebook.
    """

    _index: "pd.Index[Any] | None" = None

    def __copy__(self) -> "TopicModel":
        # Two models must not edit one folder.
        return copy.deepcopy(self)

    def fit(
        self,
        X: Iterable[object],
        y: object = None,
        *,
        vectors: ArrayLike | None = None,
        dates: Column | None = None,
        groups: Columns | None = None,
        ratings: Column | None = None,
        weights: Column | None = None,
        outcome: Outcome | None = None,
        ignore: Columns | None = None,
        coded: Column | None = None,
        ids: Column | None = None,
        period: Literal["day", "week", "month", "quarter", "year"] | None = None,
        scale: Scale | None = None,
        date_format: str | None = None,
    ) -> "TopicModel":
        """Finds the topics of a list or column of texts, which may have missing values. `y` is ignored.

        The other columns have a value for each text. `vectors` stand in for an embedder. Topics are counted by
        `dates` and `groups`, and `ratings` give their costs. What is in `ignore`, such as a brand, does not decide
        topics. `coded` has a code, a list of codes or "none" for some rows. `ids` let `add` know rows that it has seen.
        `groups` and `ignore` take several columns as a frame or a dict. `scale` is the worst and the best rating,
        as `(5, 1)` or `"5..1"` where 1 is best. `date_format` is "dmy", "mdy", "ymd" or a pattern such as "%d.%m.%Y".
        `weights` weigh every share, mean and test. `outcome` is a column of booleans, such as who has churned, or a
        column with the values that mean yes, as in `(frame["status"], ["churned", "lapsed"])`.
        """
        given = {
            "dates": dates,
            "groups": groups,
            "ratings": ratings,
            "weights": weights,
            "outcome": outcome,
            "ignore": ignore,
            "coded": coded,
            "ids": ids,
        }
        columns, parts = _columns.table(X, given)
        packed = _inputs.packed(vectors)
        settings = self._settings()
        roles = json.dumps({**parts, **_columns.spelling(parts, scale, date_format), "period": period})
        frame = Path(self.known_topics) if isinstance(self.known_topics, str | os.PathLike) else None
        header = _inputs.cell(str(getattr(_inputs.single(X), "name", "")), "the name of X")
        space = self._workspace if self._workspace and self._workspace.has_rows() else Workspace()
        if _native.has_edits(space.path):
            warnings.warn("this fit replaces topics that you have edited", stacklevel=2)

        def work(watch: _native.Watch) -> None:
            space.close()
            command = f"whyclust.{self!r}.fit(texts)"
            space.opened = _native.Run.fit(
                space.path, (columns, packed), (settings, roles, frame, header), command, watch
            )
            space.drop_caches()
            self._workspace = space
            self._index = _inputs.index_of(X)

        # The folder is our own, so what becomes of its files is no news.
        _jobs.run(work, self.threads, self.progress, quiet="files")
        return self

    def _wave(
        self,
        watch: _native.Watch,
        X: Iterable[object],
        vectors: ArrayLike | None,
        given: dict[str, Any],
        *,
        scale: Scale | None,
        date_format: str | None,
        blank: str | Iterable[str],
    ) -> "tuple[_native._Rows, str]":
        """A wave's rows under the names of the run's columns, and the choices for it as JSON."""
        roles = json.loads(self._fitted().open(watch).roles(watch))
        columns, choices = _columns.wave(X, given, roles, scale=scale, date_format=date_format, blank=blank)
        return (columns, _inputs.packed(vectors)), json.dumps(choices)

    def add(
        self,
        X: Iterable[object],
        *,
        vectors: ArrayLike | None = None,
        dates: Column | None = None,
        groups: Columns | None = None,
        ratings: Column | None = None,
        weights: Column | None = None,
        outcome: Outcome | None = None,
        ids: Column | None = None,
        update_by: Column | None = None,
        scale: Scale | None = None,
        date_format: str | None = None,
        blank: str | Iterable[str] = (),
        name: str = "new texts",
    ) -> "TopicModel":
        """Adds a wave of rows under the same topics. `changes()` and `new_subjects()` say what is new.

        Rows that the model has already are left out, or updated if their `ids` are known and the texts or dates bear
        that out. Ids that are given as `update_by` are believed in any case. `scale` and `date_format` describe
        these rows, whose ratings are mapped to the model's scale. `blank` names columns of the model that they lack.
        A weighted model needs `weights`. Once rows have been added, results are indexed by position.
        """
        space = self._fitted()
        given = {
            "dates": dates,
            "groups": groups,
            "ratings": ratings,
            "weights": weights,
            "outcome": outcome,
            "ids": ids,
            "update_by": update_by,
        }

        def work(watch: _native.Watch) -> None:
            rows, choices = self._wave(
                watch, X, vectors, given, scale=scale, date_format=date_format, blank=blank
            )
            space.close()
            space.opened, summary = _native.Run.add(space.run(), rows, choices, name, watch)
            space.drop_caches()
            if json.loads(summary)["new"]:
                self._index = None

        _jobs.run(work, self.threads, self.progress, quiet="files")
        return self

    def plan_wave(
        self,
        X: Iterable[object],
        *,
        vectors: ArrayLike | None = None,
        dates: Column | None = None,
        groups: Columns | None = None,
        ratings: Column | None = None,
        weights: Column | None = None,
        outcome: Outcome | None = None,
        ids: Column | None = None,
        update_by: Column | None = None,
        scale: Scale | None = None,
        date_format: str | None = None,
        blank: str | Iterable[str] = (),
    ) -> dict[str, Any]:
        """What `add` would do with these rows. Nothing is changed.

        It has the counts `new`, `updated` and `left_out`, and `columns`, `new_columns`, `scale`, `dates` and
        `dates_before`. It reads no text, so `add` may yet refuse ratings that run against the tone.
        """
        space = self._fitted()
        given = {
            "dates": dates,
            "groups": groups,
            "ratings": ratings,
            "weights": weights,
            "outcome": outcome,
            "ids": ids,
            "update_by": update_by,
        }

        def work(watch: _native.Watch) -> str:
            rows, choices = self._wave(
                watch, X, vectors, given, scale=scale, date_format=date_format, blank=blank
            )
            return _native.Run.plan_wave(space.run(), rows, choices, watch)

        summary: dict[str, Any] = json.loads(self._run(work))
        return summary

    def fit_predict(self, X: Iterable[object], y: object = None, **columns: Any) -> NDArray[np.int64]:
        """Fits, and returns `labels_`."""
        return self.fit(X, y, **columns).labels_

    @property
    def labels_(self) -> NDArray[np.int64]:
        """The main topic of each fitted row: -1 for one that has no text, is not coded, or is noise."""
        if not self._fitted().has_rows():
            raise NotFittedError("this model was loaded from a model file, which has no rows")
        return _frames.labels(self._fitted().documents()["topic"])

    def _predict(
        self, X: Iterable[object], vectors: ArrayLike | None, mentions: bool = False
    ) -> dict[str, list[Any]]:
        texts = _inputs.cells(X, "X")
        packed = _inputs.packed(vectors)
        columns = self._run(lambda watch: self._fitted().predictor().predict(texts, packed, mentions, watch))
        if unreadable := sum(columns["unreadable"]):
            _jobs.log.warning(
                "The model cannot read the language or the words of %d of the texts.", unreadable
            )
        return columns

    def predict(self, X: Iterable[object], *, vectors: ArrayLike | None = None) -> NDArray[np.int64]:
        """The main topic of each new text: -1 for one that has no text, or is not coded."""
        return _frames.labels(self._predict(X, vectors)["topic"])

    def documents(
        self, X: Iterable[object] | None = None, *, vectors: ArrayLike | None = None
    ) -> pd.DataFrame:
        """A row for each fitted text, or for each of the new texts `X`, under their pandas index."""
        if X is None:
            return _frames.documents(self._fitted().documents(), self._index)
        return _frames.documents(self._predict(X, vectors), _inputs.index_of(X))

    def mentions(
        self, X: Iterable[object] | None = None, *, vectors: ArrayLike | None = None
    ) -> pd.DataFrame:
        """A row for each mention in the fitted texts, or in the new texts `X`, under its text's index."""
        if X is None:
            space = self._fitted()
            return _frames.mentions(space.predictor().documents(space.run(), True), self._index)
        return _frames.mentions(self._predict(X, vectors, mentions=True), _inputs.index_of(X))

    def findings(self) -> pd.DataFrame:
        """What stands out, the most important first: each sentence with its figures and a quote."""
        space = self._fitted()
        if (space.run() / "findings.json").exists():
            written = space.read("findings.json")
        else:
            # A pickle of format 1 has no such file.
            written = json.loads(self._run(lambda watch: space.open(watch).findings(watch)))
        return _frames.findings(written["findings"])

    def statements(self) -> pd.DataFrame:
        """What people say again and again, the largest first: each clause with its topic, tone, count and `rows`.

        After a wave it has the shares `before` that and `after` too.
        """
        space = self._fitted()
        listed = json.loads(self._run(lambda watch: space.open(watch).statements(watch)))
        has_wave = (space.run() / "changes.json").exists()
        return _frames.statements(listed, self._changes().get("statements", []) if has_wave else [])

    def _changes(self) -> Any:
        if not (self._fitted().run() / "changes.json").exists():
            raise ValueError("no wave has brought new rows; call add first")
        return self._fitted().read("changes.json")

    def changes(self) -> pd.DataFrame:
        """Each topic's share of the texts before the last wave and in it, and its share of complaints."""
        return _frames.changes(self._changes()["topics"])

    def new_subjects(self) -> pd.DataFrame:
        """The groups of texts that were new in a wave, the last wave's first, until `accept` makes one a topic."""
        return _frames.subjects(self._changes()["new"])

    def not_coded(self) -> dict[str, Any] | None:
        """The `rows` and `respondents` that have a text and no code, their `share`, and all `clauses` with none.

        After a check it also has `checked`, and after a wave the shares `before` that and `after`. It is None if the
        frame is open and leaves no row out.
        """
        space = self._fitted()
        has_wave = (space.run() / "changes.json").exists()
        counts: dict[str, Any] | None = space.read("topics.json").get("not_coded")
        if counts is None:
            return None
        del counts["name"]
        return {**counts, **self._changes().get("not_coded", {})} if has_wave else counts

    def uncoded_subjects(self) -> pd.DataFrame:
        """What the clauses with no code are about. The index is the number by which `accept` makes a code of one."""
        subjects = self._run(lambda watch: self._fitted().open(watch).uncoded_subjects(watch))
        return _frames.uncoded_subjects(json.loads(subjects))

    def topics(self) -> pd.DataFrame:
        """A row for each topic: its name, counts, share, words, theme and, where known, its check, tones and costs."""
        space = self._fitted()
        described = space.read("topics.json")["topics"] if space.has_rows() else None
        return _frames.topics(json.loads(space.predictor().topics()), described)

    def crosstab(self, *, letters: bool = False) -> pd.DataFrame:
        """Themes and topics against Total and every group: the bases, weighted shares, and the mean rating.

        With `letters`, each cell has instead the letters of the columns in which its figure is significantly lower.
        `attrs["notes"]` has the footnotes.
        """
        table = self._run(lambda watch: self._fitted().open(watch).crosstab(watch))
        return _frames.crosstab(json.loads(table), letters)

    def explain(
        self, text: str | None = None, *, row: int | None = None, versus: Topic | None = None
    ) -> Explanation:
        """Why a new text, or the fitted row at a position, is in its topic and not the runner-up or `versus`."""
        space = self._fitted()
        rival = None if versus is None else str(named(versus))
        if (text is None) == (row is None) or not isinstance(text, str | None):
            raise TypeError("give either a text, or row= with the position of a fitted row")

        def work(watch: _native.Watch) -> tuple[str, str]:
            if row is None:
                return space.predictor().explain(_inputs.cell(text, "text"), rival, watch)
            return space.predictor().explain_row(space.run(), count(row, "row"), rival, watch)

        return Explanation._parse(*self._run(work))

    def report(self, *, texts: bool = True) -> Report:
        """The interactive report. With `texts=False` it leaves out the texts, for wider sharing."""
        return Report(self._run(lambda watch: self._fitted().open(watch).page(texts, watch)))

    def save_slides(self, path: str | os.PathLike[str], *, texts: bool = True) -> None:
        """Writes the findings as about ten slides, to a name that ends in `.pptx`. It replaces only another deck."""
        if Path(path).suffix.lower() != ".pptx":
            raise ValueError(f"{path} is no name for slides; end it in .pptx")
        self._run(lambda watch: self._fitted().open(watch).save_slides(Path(path), texts, watch))

    def save(self, path: str | os.PathLike[str], *, discard_edits: bool = False) -> None:
        """Writes a run folder, or to a name that ends in `.whyclust` the model alone, which holds no texts.

        A run that has edits which this model lacks is replaced only with `discard_edits`.
        """
        if Path(path).suffix == ".whyclust":
            self._fitted().predictor().save(Path(path))
        else:
            self._run(lambda watch: _native.copy(self._fitted().run(), Path(path), discard_edits, watch))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "TopicModel":
        """Reads a run folder or a model file. Edits leave it as it is until `save`."""
        model = cls()
        space = Workspace()
        if Path(path).is_file():
            _native.Predictor(Path(path), None).save(space.model)
        else:
            model._run(lambda watch: _native.copy(Path(path), space.path, False, watch))
            model._adopt(space.path)
        model._workspace = space
        return model.set_params(method=space.predictor().method)
