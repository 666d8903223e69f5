"""Results that show themselves in a notebook."""

import json
import os
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

# Blue and orange stay apart under colour blindness, and translucent they suit light and dark pages.
_FOR, _AGAINST = "40,120,230", "235,110,20"
_LISTED = 10
# With this class, Jupyter does not read a text's dollar signs as mathematics.
_BOX = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:52em">'


@dataclass(frozen=True)
class Word:
    """A word, where `text[start:end]` has it, and what it adds to the margin."""

    text: str
    start: int
    end: int
    score: float


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why a text is in its topic and not the runner-up. The words' scores and `rest` add up to `margin`."""

    text: str | None
    topic: int | None
    runner_up: int | None
    margin: float | None
    confidence: float | None
    outlier: bool
    words: list[Word]
    rest: float
    _lines: str = field(compare=False)
    _names: dict[int, str] = field(compare=False)
    _record: dict[str, object] = field(compare=False)

    @classmethod
    def _parse(cls, line: str, printed: str, names: dict[int, str]) -> "Explanation":
        record = json.loads(line)
        fields = ("text", "topic", "runner_up", "margin", "confidence", "outlier", "rest")
        words = [Word(**word) for word in record["words"]]
        given = {name: record.get(name) for name in fields}
        return cls(**given, words=words, _lines=printed.rstrip(), _names=names, _record=record)

    def to_dict(self) -> dict[str, object]:
        """Every field of a line of `documents.jsonl`."""
        return dict(self._record)

    def __repr__(self) -> str:
        return self._lines

    def _title(self, topic: object) -> str:
        name = self._names[topic] if isinstance(topic, int) else ""
        return f"topic {topic} (<bdi>{escape(name)}</bdi>)"

    def _repr_html_(self) -> str:
        if self.text is None or self.margin is None or not self.words:
            return f'{_BOX}<pre style="white-space:pre-wrap">{escape(self._lines)}</pre></div>'
        own = self._title(self._record.get("rule_topic") if self.topic is None else self.topic)
        heading = f"No topic. The nearest is {own}" if self.topic is None else f"In {own}"
        doubts = {
            "moved": "You moved it there.",
            "outlier": "It is an outlier: it fits no topic well.",
            "unreadable": "The model cannot read its language or words, so the topic is a guess.",
        }
        return (
            f"{_BOX}<p><b>{heading}</b></p>"
            f'<p dir="auto" style="font-size:1.15em;line-height:1.8;white-space:pre-wrap">'
            f"{_shaded(self.text, self.words)}</p>"
            f"<p>Blue words speak for it, and orange ones for {self._title(self.runner_up)}. "
            f"Confidence {self.confidence:.2f}. "
            f"{' '.join(doubt for flag, doubt in doubts.items() if self._record.get(flag))}</p>"
            f"<table>{_sum(self.words, self.rest, self.margin)}</table></div>"
        )


def _strongest(words: list[Word]) -> float:
    return max(abs(word.score) for word in words) or 1.0


def _shaded(text: str, words: list[Word]) -> str:
    pieces, at, most = [], 0, _strongest(words)
    for word in words:
        colour = f"rgba({_FOR if word.score > 0 else _AGAINST},{0.6 * abs(word.score) / most:.2f})"
        mark = f'<span title="{word.score:+.2f}" style="background:{colour};border-radius:3px">'
        pieces.append(f"{escape(text[at : word.start])}{mark}{escape(word.text)}</span>")
        at = word.end
    return "".join(pieces) + escape(text[at:])


def _sum(words: list[Word], rest: float, margin: float) -> str:
    def row(label: str, score: float, bar: str = "") -> str:
        return f'<tr><td style="text-align:left">{label}</td><td>{score:+.2f}</td><td>{bar}</td></tr>'

    def bar(score: float) -> str:
        size = f"height:0.8em;width:{12 * abs(score) / _strongest(words):.1f}em"
        return f'<div style="{size};background:rgb({_FOR if score > 0 else _AGAINST})"></div>'

    ranked = sorted(words, key=lambda word: -abs(word.score))
    listed, others = sorted(ranked[:_LISTED], key=lambda word: -word.score), ranked[_LISTED:]
    rows = [row(escape(word.text), word.score, bar(word.score)) for word in listed]
    if others:
        rows.append(row(f"<i>other words ({len(others)})</i>", sum(word.score for word in others)))
    return "".join(rows) + row("<i>punctuation and marks</i>", rest) + row("<b>margin</b>", margin)


@dataclass(frozen=True, repr=False)
class Report:
    """The page that `whyclust fit` writes as `report.html`."""

    html: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page, which works offline."""
        Path(path).write_bytes(self.html.encode())

    def __repr__(self) -> str:
        return "<whyclust report: show it in a notebook, or call .save('report.html')>"

    def _repr_html_(self) -> str:
        frame = 'title="whyclust report" sandbox="allow-scripts" style="width:100%;height:760px;border:0"'
        return f'<iframe {frame} srcdoc="{escape(self.html)}"></iframe>'
