"""Results that show themselves in a notebook."""

import copy
import json
import os
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd

from . import _jobs, _native

# Blue and orange stay apart under colour blindness, and translucent they suit light and dark pages.
_FOR = "40,120,230"
_AGAINST = "235,110,20"
# With this class, Jupyter does not read a text's dollar signs as mathematics.
_BOX = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:52em">'


@dataclass(frozen=True)
class Word:
    """A word, where `text[start:end]` has it, and what it adds to the margin and to its mention's tone."""

    text: str
    start: int
    end: int
    score: float
    ignored: bool = False
    tone: float | None = None


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why a text is in its topic. The words' scores and `rest` add up to `margin`.

    That is the lead over the runner-up or, for a code, which has none, over the code's line.
    """

    text: str | None
    topic: int | None
    runner_up: int | None
    margin: float | None
    confidence: float | None
    outlier: bool
    words: list[Word]
    rest: float
    _lines: str = field(compare=False)
    _view: dict[str, Any] = field(compare=False)

    @classmethod
    def _parse(cls, view: str, printed: str) -> "Explanation":
        parsed = json.loads(view)
        fields = ("text", "topic", "runner_up", "margin", "confidence", "outlier", "rest")
        words = [Word(**word) for word in parsed["document"]["words"]]
        given = {name: parsed["document"].get(name) for name in fields}
        return cls(**given, words=words, _lines=printed.rstrip(), _view=parsed)

    @property
    def topics(self) -> list[int]:
        """Every topic that the text mentions, the main one first."""
        return list(self._view["document"]["topics"])

    @property
    def tone(self) -> float | None:
        """From -1 to 1, where tones are known."""
        tone: float | None = self._view["document"].get("tone")
        return tone

    @property
    def mentions(self) -> list[dict[str, Any]]:
        """With clauses or tone: each mention, with its own words and their sums."""
        return copy.deepcopy(list(self._view["document"].get("mentions", [])))

    def to_dict(self) -> dict[str, object]:
        """Every field of a line of `documents.jsonl`."""
        return dict(self._view["document"])

    def __repr__(self) -> str:
        return self._lines

    def _repr_html_(self) -> str:
        sections = "".join(map(_section, self._view["sections"]))
        return f"{_BOX}<p><b>{escape(self._view['heading'])}</b></p>{sections}</div>"


def _section(section: dict[str, Any]) -> str:
    title = f"<p><b>{escape(section['title'])}</b></p>" if section["title"] else ""
    tone = ""
    if section["tone"]:
        verdict, parts = section["tone"]
        tone = f"<p>{escape(verdict)}</p><table>{_sum(parts)}</table>"
    return (
        f'{title}<p dir="auto" style="font-size:1.15em;line-height:1.8;white-space:pre-wrap">'
        f"{_shaded(section['text'], section['words'])}</p>"
        f"<p>{escape(section['caution'] or '')} {escape(section['verdict'])}</p>"
        f"<table>{_sum(section['parts'])}</table>{tone}"
    )


def _strongest(scored: list[dict[str, Any]]) -> float:
    return float(max((abs(item["score"]) for item in scored), default=0.0)) or 1.0


def _shaded(text: str, words: list[dict[str, Any]]) -> str:
    most = _strongest(words)
    markup = []
    written = 0
    for word in words:
        colour = f"rgba({_FOR if word['score'] > 0 else _AGAINST},{0.6 * abs(word['score']) / most:.2f})"
        mark = f'<span title="{word["score"]:+.2f}" style="background:{colour};border-radius:3px">'
        markup.append(escape(text[written : word["start"]]))
        markup.append(f"{mark}{escape(word['text'])}</span>")
        written = word["end"]
    markup.append(escape(text[written:]))
    return "".join(markup)


def _sum(parts: list[dict[str, Any]]) -> str:
    most = _strongest([part for part in parts if part["kind"] == "word"])

    def row(kind: str, label: str, score: float) -> str:
        size = f"height:0.8em;width:{12 * abs(score) / most:.1f}em"
        bar = f'<div style="{size};background:rgb({_FOR if score > 0 else _AGAINST})"></div>'
        tag = {"word": "span", "rest": "i", "total": "b"}[kind]
        name = f'<td style="text-align:left"><{tag}>{escape(label)}</{tag}></td>'
        return f"<tr>{name}<td>{score:+.2f}</td><td>{bar if kind == 'word' else ''}</td></tr>"

    return "".join(row(**part) for part in parts)


@dataclass(frozen=True, repr=False, eq=False)
class Check:
    """What a random sample shows of the shares.

    Attributes
    ----------
    rows : The coded rows that the shares rest on; 0 if none is checked.
    waiting : The drawn rows that are still to code.
    later : The rows that were added after the sample, and that it does not speak for.
    sentences : All that in words, with the codes that should not be quoted.
    shares : Each checked topic, theme and "Not coded", the largest first: `share`, the `low` and `high` end of its
        95% interval, `rows`, `precision`, `recall`, and whether its "share" or its "rule" is `weak`.
    """

    rows: int
    waiting: int
    later: int
    sentences: list[str]
    shares: pd.DataFrame

    @classmethod
    def _parse(cls, check: dict[str, Any] | None, shares: pd.DataFrame) -> "Check":
        if check is None:
            return cls(rows=0, waiting=0, later=0, sentences=[_native.UNCHECKED], shares=shares)
        return cls(**{name: check[name] for name in ("rows", "waiting", "later", "sentences")}, shares=shares)

    def _words(self) -> str:
        if self.waiting:
            advice = "ask(waiting=True) has the rows that are still to code."
        elif not self.rows:
            advice = "To check them, code the rows of ask(200, random=True)."
        else:
            advice = "ask(n, random=True) tops the check up."
        return " ".join([*self.sentences, advice])

    def __repr__(self) -> str:
        table = self.shares.to_string(index=False, na_rep="", float_format="{:.1%}".format)
        return self._words() if self.shares.empty else f"{table}\n\n{self._words()}"

    def _repr_html_(self) -> str:
        table = self.shares.to_html(index=False, na_rep="", float_format="{:.1%}".format)
        return f"{_BOX}{'' if self.shares.empty else table}<p>{escape(self._words())}</p></div>"


@dataclass(frozen=True, repr=False)
class Report:
    """The page that `whyclust fit` writes as `report.html`."""

    html: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page, which works offline. It replaces only another report."""
        _jobs.run(lambda watch: _native.save_page(self.html, Path(path), watch), threads=1, progress=False)

    def __repr__(self) -> str:
        return "<whyclust report: show it in a notebook, or call .save('report.html')>"

    def _repr_html_(self) -> str:
        frame = 'title="whyclust report" sandbox="allow-scripts" style="width:100%;height:760px;border:0"'
        return f'<iframe {frame} srcdoc="{escape(self.html)}"></iframe>'
