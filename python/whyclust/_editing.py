"""Correcting and teaching a fitted model."""

import json
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, overload

import pandas as pd
from narwhals.stable.v2.typing import IntoDataFrame

from . import _frames, _inputs, _jobs, _native
from ._display import Check
from ._estimator import Estimator, NotFittedError
from ._llm import KEY_VARIABLE, Llm, Requests
from ._moves import Moves
from ._workspace import Workspace

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")
Topic: TypeAlias = int | str
File: TypeAlias = str | os.PathLike[str]
Words: TypeAlias = str | Iterable[str]
Tone: TypeAlias = Literal["positive", "negative", "neutral"]
Codes: TypeAlias = Mapping[int, Topic | Iterable[Topic] | None] | IntoDataFrame | File

# How many texts are asked for by default: to teach, and to check.
_USUAL_LESSON = 100
_USUAL_SAMPLE = 200


def count(value: int, name: str) -> int:
    if operator.index(value) < 0:
        raise ValueError(f"there is no {name} {value}; they count from 0")
    return operator.index(value)


def named(topic: Topic) -> Topic:
    """A topic by its id or its name."""
    return _inputs.cell(topic, "topic") if isinstance(topic, str) else count(topic, "topic")


def _listed(values: str | Iterable[str], name: str) -> list[str]:
    return _inputs.cells([values] if isinstance(values, str) else values, name)


def _codes(codes: Any, no_code: str) -> list[Topic]:
    """One row's codes, without those that are missing or blank. An empty list says that it has none."""
    given = list(codes) if pd.api.types.is_list_like(codes) else [codes]
    topics = []
    for code in given or [no_code]:
        if pd.isna(code) or (isinstance(code, str) and not code.strip()):
            continue
        # pandas turns a column of ids with gaps into floats.
        is_whole = isinstance(code, float) and code.is_integer()
        topics.append(named(int(code) if is_whole else code))
    return topics


def _source(table: File | IntoDataFrame) -> Path | bytes:
    if isinstance(table, str | os.PathLike):
        return Path(table)
    columns = _inputs.columns_of(table)
    if columns is None:
        raise TypeError(f"give a file or a data frame, not a {type(table).__name__}")
    cells = {}
    for name, column in columns:
        cells[name] = _inputs.cells([_joined(value) for value in _inputs.values(column, name)], name)
    return pd.DataFrame(cells).to_csv(index=False).encode()


def _joined(value: Any) -> object:
    return "; ".join(map(str, value)) if pd.api.types.is_list_like(value) else value


class Editable(Estimator):
    """An estimator with a run behind it. Every edit returns the model, and `undo` takes it back.

    With `dry_run=True` an edit changes nothing, and returns the `Moves` that it would make.
    """

    _workspace: Workspace | None = None

    def __sklearn_is_fitted__(self) -> bool:
        return self._workspace is not None and self._workspace.model.exists()

    def _fitted(self) -> Workspace:
        if self._workspace is None or not self.__sklearn_is_fitted__():
            raise NotFittedError("this TopicModel has no topics yet; call fit or load")
        return self._workspace

    def _run(self, work: Callable[[_native.Watch], T]) -> T:
        return _jobs.run(work, self.threads, self.progress)

    def _change(self, change: Callable[[_native.Run, _native.Watch], object]) -> "Self":
        space = self._fitted()

        def work(watch: _native.Watch) -> object:
            changed = change(space.open(watch), watch)
            space.drop_caches()
            return changed

        # The folder is our own, so what becomes of its files is no news.
        changed = _jobs.run(work, self.threads, self.progress, quiet="files")
        if isinstance(changed, int):
            self.changed_rows_ = changed
        return self

    def _no_code(self) -> str:
        """The word that says that a row has no code. It is no topic's name."""
        return self._run(lambda watch: self._fitted().open(watch).no_code(watch))

    def _preview(self, preview: Callable[[_native.Run, _native.Watch], object]) -> Moves:
        return Moves._parse(str(self._run(lambda watch: preview(self._fitted().open(watch), watch))))

    def _do(self, edit: Callable[[_native.Run, _native.Watch], object], dry_run: bool) -> "Self | Moves":
        return self._preview(edit) if dry_run else self._change(edit)

    def _edit(self, kind: str, dry_run: bool, **fields: object) -> "Self | Moves":
        request = json.dumps({kind: fields} if fields else kind)
        return self._do(lambda run, watch: run.edit(request, dry_run, watch), dry_run)

    @overload
    def rename(self, topic: Topic, name: str, *, dry_run: Literal[False] = False) -> "Self": ...
    @overload
    def rename(self, topic: Topic, name: str, *, dry_run: Literal[True]) -> Moves: ...
    def rename(self, topic: Topic, name: str, *, dry_run: bool = False) -> "Self | Moves":
        """Gives a topic your own name. Here and in every edit, a topic is its id or its name."""
        return self._edit("rename", dry_run, topic=named(topic), name=_inputs.cell(name, "name"))

    @overload
    def merge(self, *topics: Topic, name: str | None = None, dry_run: Literal[False] = False) -> "Self": ...
    @overload
    def merge(self, *topics: Topic, name: str | None = None, dry_run: Literal[True]) -> Moves: ...
    def merge(self, *topics: Topic, name: str | None = None, dry_run: bool = False) -> "Self | Moves":
        """Makes one topic of several. It keeps the first id.

        Without `name`, the first of them that you have named keeps its name, or else a new one is generated.
        """
        given_name = None if name is None else _inputs.cell(name, "name")
        return self._edit("merge", dry_run, topics=[named(topic) for topic in topics], name=given_name)

    @overload
    def split(self, topic: Topic, k: int = 2, *, dry_run: Literal[False] = False) -> "Self": ...
    @overload
    def split(self, topic: Topic, k: int = 2, *, dry_run: Literal[True]) -> Moves: ...
    def split(self, topic: Topic, k: int = 2, *, dry_run: bool = False) -> "Self | Moves":
        """Makes `k` topics of one. The largest keeps its id."""
        return self._edit("split", dry_run, topic=named(topic), k=max(operator.index(k), 0))

    @overload
    def move(
        self, row: int, topic: Topic | None, *, mention: int | None = None, dry_run: Literal[False] = False
    ) -> "Self": ...
    @overload
    def move(
        self, row: int, topic: Topic | None, *, mention: int | None = None, dry_run: Literal[True]
    ) -> Moves: ...
    def move(
        self, row: int, topic: Topic | None, *, mention: int | None = None, dry_run: bool = False
    ) -> "Self | Moves":
        """Puts the row at a position, or one mention of it, in a topic. Every copy of its text follows.

        With `None` it gets no code, and so it does with "none" unless a topic has that name.
        """
        which = None if mention is None else count(mention, "mention")
        return self._edit(
            "move",
            dry_run,
            row=count(row, "row"),
            mention=which,
            topic=self._no_code() if topic is None else named(topic),
        )

    @overload
    def set_tone(
        self, row: int, tone: Tone, *, mention: int | None = None, dry_run: Literal[False] = False
    ) -> "Self": ...
    @overload
    def set_tone(
        self, row: int, tone: Tone, *, mention: int | None = None, dry_run: Literal[True]
    ) -> Moves: ...
    def set_tone(
        self, row: int, tone: Tone, *, mention: int | None = None, dry_run: bool = False
    ) -> "Self | Moves":
        """Corrects the tone of the row at a position, or of one mention of it."""
        which = None if mention is None else count(mention, "mention")
        return self._edit("tone", dry_run, row=count(row, "row"), mention=which, tone=tone)

    @overload
    def set_theme(
        self, topic: Topic | Iterable[Topic], theme: str, *, dry_run: Literal[False] = False
    ) -> "Self": ...
    @overload
    def set_theme(self, topic: Topic | Iterable[Topic], theme: str, *, dry_run: Literal[True]) -> Moves: ...
    def set_theme(
        self, topic: Topic | Iterable[Topic], theme: str, *, dry_run: bool = False
    ) -> "Self | Moves":
        """Puts a topic, or a list of them, under a theme, old or new."""
        given: Any = topic if pd.api.types.is_list_like(topic) else [topic]
        return self._edit(
            "theme", dry_run, topics=[named(one) for one in given], theme=_inputs.cell(theme, "theme")
        )

    @overload
    def pool(self, column: str, name: str, values: object, *, dry_run: Literal[False] = False) -> "Self": ...
    @overload
    def pool(self, column: str, name: str, values: object, *, dry_run: Literal[True]) -> Moves: ...
    def pool(self, column: str, name: str, values: object, *, dry_run: bool = False) -> "Self | Moves":
        """Counts some values of a group, or some ratings, as one. A range of numbers is "0..6" or `range(7)`.

        Pooled ratings are a further group, and change no mean. Later waves are pooled too.
        """
        return self._edit(
            "pool", dry_run, column=column, name=_inputs.cell(name, "name"), values=_inputs.pooled(values)
        )

    @overload
    def add_topic(
        self,
        name: str,
        *,
        words: Words = (),
        like: Words = (),
        rows: Iterable[int] = (),
        must: Words = (),
        statement: int | None = None,
        dry_run: Literal[False] = False,
    ) -> "Self": ...
    @overload
    def add_topic(
        self,
        name: str,
        *,
        words: Words = (),
        like: Words = (),
        rows: Iterable[int] = (),
        must: Words = (),
        statement: int | None = None,
        dry_run: Literal[True],
    ) -> Moves: ...
    def add_topic(
        self,
        name: str,
        *,
        words: Words = (),
        like: Words = (),
        rows: Iterable[int] = (),
        must: Words = (),
        statement: int | None = None,
        dry_run: bool = False,
    ) -> "Self | Moves":
        """Makes a topic from words, example texts, rows or a statement. It takes the mentions that suit it.

        With `must`, it takes only those that have one of these words and, if nothing else is said, all of them.
        """
        seeds: dict[str, Any] = {
            "statement": None if statement is None else count(statement, "statement"),
            "words": _listed(words, "words"),
            "like": _listed(like, "like"),
            "must": _listed(must, "must"),
        }
        return self._edit(
            "add", dry_run, name=_inputs.cell(name, "name"), rows=[count(row, "row") for row in rows], **seeds
        )

    @overload
    def close(self, *, dry_run: Literal[False] = False) -> "Self": ...
    @overload
    def close(self, *, dry_run: Literal[True]) -> Moves: ...
    def close(self, *, dry_run: bool = False) -> "Self | Moves":
        """Makes the present topics the only codes. What fits none is "Not coded"."""
        return self._edit("close", dry_run)

    @overload
    def drop(self, topic: Topic, *others: Topic, dry_run: Literal[False] = False) -> "Self": ...
    @overload
    def drop(self, topic: Topic, *others: Topic, dry_run: Literal[True]) -> Moves: ...
    def drop(self, topic: Topic, *others: Topic, dry_run: bool = False) -> "Self | Moves":
        """Gives the mentions of some topics to their next topics, or to none."""
        return self._edit("drop", dry_run, topics=[named(one) for one in (topic, *others)])

    @overload
    def accept(
        self, subject: int | str, name: str | None = None, *, dry_run: Literal[False] = False
    ) -> "Self": ...
    @overload
    def accept(self, subject: int | str, name: str | None = None, *, dry_run: Literal[True]) -> Moves: ...
    def accept(self, subject: int | str, name: str | None = None, *, dry_run: bool = False) -> "Self | Moves":
        """Makes a topic of one of `new_subjects()` or `uncoded_subjects()`, given by its index or name."""
        return self._edit("accept", dry_run, subject=named(subject), name=name)

    @overload
    def ask(
        self,
        n: int | None = None,
        *,
        random: bool = False,
        waiting: bool = False,
        endpoint: str | None = None,
        llm: str | None = None,
        key_from: str = ...,
        timeout: int | None = None,
        parallel: int | None = None,
        dry_run: Literal[False] = False,
    ) -> pd.DataFrame: ...
    @overload
    def ask(
        self,
        n: int | None = None,
        *,
        random: bool = False,
        endpoint: str,
        llm: str,
        key_from: str = ...,
        timeout: int | None = None,
        parallel: int | None = None,
        dry_run: Literal[True],
    ) -> Requests: ...
    def ask(
        self,
        n: int | None = None,
        *,
        random: bool = False,
        waiting: bool = False,
        endpoint: str | None = None,
        llm: str | None = None,
        key_from: str = KEY_VARIABLE,
        timeout: int | None = None,
        parallel: int | None = None,
        dry_run: bool = False,
    ) -> pd.DataFrame | Requests:
        """Texts to code: `row`, `text`, and an empty `topic` to fill in for `learn`. By default, the 100 most useful.

        With `random`, 200 by default are drawn at random, and `undo` takes the draw back. Code them all, from the top,
        with "none" where no code fits; `check()` then has each code's share with an interval. `waiting` gives the
        drawn rows that are still to code, and draws nothing.

        With `endpoint` and `llm`, the texts are sent to that language model, `parallel` requests at a time, and it
        fills in `topic`. Its codes never count as a check. After an interruption, the same call sends only the rest.
        A dry run sends nothing, and returns the requests.
        """
        if endpoint is not None and llm is not None and not waiting:
            task = {"code": {"count": count(_USUAL_LESSON if n is None else n, "number"), "random": random}}
            return self._give_task(Llm(endpoint, llm, key_from, timeout), task, dry_run, parallel)
        if endpoint is not None or llm is not None or dry_run:
            raise TypeError("a language model needs both endpoint and llm, and cannot code the waiting rows")
        if waiting and n is not None:
            raise TypeError("waiting=True gives all rows that are still to code, so it takes no number")
        if waiting:
            asked = self._run(lambda watch: self._fitted().open(watch).waiting(watch))
        elif random:
            asked = self._draw(count(_USUAL_SAMPLE if n is None else n, "number"))
        else:
            wanted = count(_USUAL_LESSON if n is None else n, "number")
            asked = self._run(lambda watch: self._fitted().open(watch).ask(wanted, watch))
        return pd.DataFrame(asked, columns=["row", "text"]).assign(topic=None)

    def _draw(self, wanted: int) -> list[tuple[int, str]]:
        drawn: list[tuple[int, str]] = []
        if wanted:
            self._change(lambda run, watch: drawn.extend(run.draw(wanted, watch)))
        if len(drawn) < wanted:
            _jobs.log.warning("Only %d rows were left to draw, of the %d asked for.", len(drawn), wanted)
        return drawn

    def rows_for(self, points: float) -> int:
        """About how many more random rows would bring every interval within so many percentage points of its share."""
        if not 0 < points < 100:
            raise ValueError("give percentage points, such as 3 or 2.5")
        rows = self._run(lambda watch: self._fitted().open(watch).rows_for(points / 100, watch))
        if rows is None:
            raise ValueError("no share is checked yet; code the rows of ask(200, random=True) first")
        return rows

    def check(self) -> Check:
        """Each checked share with its interval, what they rest on, and which should not be quoted."""
        space = self._fitted()
        shares = _frames.checked_shares(space.read("topics.json"))
        return Check._parse(space.read("metrics.json").get("check"), shares)

    def _repr_html_(self) -> str:
        is_run = self._workspace is not None and self._workspace.has_rows()
        return f"<pre>{escape(repr(self))}</pre>{self.check()._repr_html_() if is_run else ''}"

    @overload
    def learn(self, codes: Codes | None = None, *, dry_run: Literal[False] = False) -> "Self": ...
    @overload
    def learn(self, codes: Codes | None = None, *, dry_run: Literal[True]) -> Moves: ...
    def learn(self, codes: Codes | None = None, *, dry_run: bool = False) -> "Self | Moves":
        """Learns from coded rows: a filled-in table of `ask`, a file, or a dict from positions to topics.

        A name that is new makes a topic. "none", or in a dict an empty list, says that a row has no code; a missing
        value says nothing. With no codes at all, it learns from what you have moved. `agreement()` and
        `changed_rows_` say what came of it.
        """
        if codes is None:
            return self._edit("learn", dry_run, rows=[])
        if isinstance(codes, Mapping):
            no_code = self._no_code()
            rows = [(count(row, "row"), _codes(topics, no_code)) for row, topics in codes.items()]
            return self._edit("learn", dry_run, rows=rows)
        source = _source(codes)
        return self._do(lambda run, watch: run.learn(source, dry_run, watch), dry_run)

    def agreement(self) -> pd.DataFrame:
        """For each coded topic: its coded texts, and their F1 when each is judged without having been taught."""
        topics = self._fitted().read("metrics.json").get("agreement", [])
        return pd.DataFrame(topics, columns=["topic", "coded", "agreement"])

    def export(self, path: File) -> None:
        """Writes the themes, names, descriptions, words and examples as a .csv or .xlsx to change."""
        self._run(lambda watch: self._fitted().open(watch).export(Path(path), watch))

    @overload
    def apply(self, frame: File | IntoDataFrame, *, dry_run: Literal[False] = False) -> "Self": ...
    @overload
    def apply(self, frame: File | IntoDataFrame, *, dry_run: Literal[True]) -> Moves: ...
    def apply(self, frame: File | IntoDataFrame, *, dry_run: bool = False) -> "Self | Moves":
        """Makes a changed table of `export` the model's topics."""
        source = _source(frame)
        return self._do(lambda run, watch: run.apply(source, dry_run, watch), dry_run)

    @overload
    def name(
        self,
        endpoint: str,
        llm: str,
        *,
        key_from: str = ...,
        timeout: int | None = None,
        dry_run: Literal[False] = False,
    ) -> "Self": ...
    @overload
    def name(
        self,
        endpoint: str,
        llm: str,
        *,
        key_from: str = ...,
        timeout: int | None = None,
        dry_run: Literal[True],
    ) -> Requests: ...
    def name(
        self,
        endpoint: str,
        llm: str,
        *,
        key_from: str = KEY_VARIABLE,
        timeout: int | None = None,
        dry_run: bool = False,
    ) -> "Self | Requests":
        """Has a language model name and describe the topics. A dry run sends nothing, and returns `name_requests`.

        `key_from` is the environment variable that holds the server's key, if it needs one. Each request is waited
        for `timeout` seconds, by default 180.
        """
        if dry_run:
            return self.name_requests(endpoint, llm)
        return self._change(
            lambda run, watch: run.name(Llm(endpoint, llm, key_from, timeout).packed(), watch)
        )

    def name_requests(self, endpoint: str, llm: str) -> Requests:
        """What `name` would send. Nothing is sent."""
        keyless = (endpoint, llm, None, None)
        return list(
            json.loads(self._run(lambda watch: self._fitted().open(watch).name_requests(keyless, watch)))
        )

    @overload
    def draft(
        self,
        endpoint: str,
        llm: str,
        *,
        question: str | None = None,
        key_from: str = ...,
        timeout: int | None = None,
        dry_run: Literal[False] = False,
    ) -> pd.DataFrame: ...
    @overload
    def draft(
        self,
        endpoint: str,
        llm: str,
        *,
        question: str | None = None,
        key_from: str = ...,
        timeout: int | None = None,
        dry_run: Literal[True],
    ) -> Requests: ...
    def draft(
        self,
        endpoint: str,
        llm: str,
        *,
        question: str | None = None,
        key_from: str = KEY_VARIABLE,
        timeout: int | None = None,
        dry_run: bool = False,
    ) -> pd.DataFrame | Requests:
        """Has a language model draft a code frame from the topics, to read and give to `apply`. Nothing changes yet.

        `question` is what you want to find out. The other arguments are those of `name`.
        """
        task = {"draft": {"question": question}}
        return self._give_task(Llm(endpoint, llm, key_from, timeout), task, dry_run)

    def _give_task(
        self, llm: Llm, task: dict[str, Any], dry_run: bool, parallel: int | None = None
    ) -> pd.DataFrame | Requests:
        if dry_run:
            return self._run(lambda watch: llm.requests(self._fitted().open(watch), task, watch))
        return self._run(lambda watch: llm.table(self._fitted().open(watch), task, parallel, watch))

    @overload
    def forget(self, *rows: int, dry_run: Literal[False] = False) -> "Self": ...
    @overload
    def forget(self, *rows: int, dry_run: Literal[True]) -> Moves: ...
    def forget(self, *rows: int, dry_run: bool = False) -> "Self | Moves":
        """Erases the rows at these positions for good: from the model, its history and its vectors.

        `undo` cannot take this back. Other rows keep their positions. `save` again to erase them from a saved copy.
        """
        space = self._fitted()
        positions = [count(row, "row") for row in rows]
        if dry_run:
            return self._preview(lambda run, watch: run.preview_forget(positions, watch))

        def work(watch: _native.Watch) -> None:
            space.close()
            space.opened = _native.Run.forget(space.run(), positions, watch)
            space.drop_caches()

        _jobs.run(work, self.threads, self.progress, quiet="files")
        return self

    @overload
    def undo(self, *, dry_run: Literal[False] = False) -> "Self": ...
    @overload
    def undo(self, *, dry_run: Literal[True]) -> Moves: ...
    def undo(self, *, dry_run: bool = False) -> "Self | Moves":
        """Takes back the last edit or wave."""
        return self._preview(_native.Run.preview_undo) if dry_run else self._change(_native.Run.undo)
