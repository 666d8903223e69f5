"""The settings of a topic model, by scikit-learn's conventions but without depending on it."""

import inspect
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _inputs, _native

if TYPE_CHECKING:
    from typing_extensions import Self

KnownWords: TypeAlias = Sequence[str] | Mapping[str, Sequence[str]]

# The settings that are arguments of their own, and the groups that the engine keeps some others in.
_ARGUMENTS = ("k", "method", "model", "seed", "unit", "tone", "mask", "closed", "fast", "precision", "sample")
_GROUPS = ("spectral", "density")


def _known_topic(name: str, given: KnownWords) -> dict[str, object]:
    """A known topic as the engine takes it, from its words, or from a dict of `words` and `must`."""
    place = f"known_topics[{name!r}]"
    lists = given if isinstance(given, Mapping) else {"words": given}
    if not set(lists) <= {"words", "must"}:
        raise ValueError(f'{place} may only have the keys "words" and "must"')
    words = _inputs.cells(lists.get("words", []), place)
    must = _inputs.cells(lists.get("must", []), place)
    return {"name": name, "words": words, "must": must}


def _plain(value: Any, name: str) -> object:
    """A setting as JSON takes it, from a path, a NumPy scalar or a number in a string too."""
    if name == "model":
        return os.fspath(value)
    if isinstance(value, str) and value.replace(".", "", 1).isdecimal():
        return json.loads(value)
    return value.item() if hasattr(value, "item") else value


def _flat_settings(run: Path | None) -> dict[str, Any]:
    """A run's settings, or the defaults, with those of the groups among the rest."""
    settings: dict[str, Any] = json.loads(_native.settings(run))
    for group in _GROUPS:
        settings.update(settings.pop(group))
    return settings


class NotFittedError(ValueError, AttributeError):
    """The model has not been fitted or loaded."""


class Estimator:
    def __init__(
        self,
        k: int | None = None,
        method: Literal["diffusion", "spectral", "kmeans", "density"] = "diffusion",
        model: str | os.PathLike[str] | None = None,
        seed: int = 0,
        *,
        unit: Literal["auto", "text", "clause"] = "auto",
        tone: bool = False,
        question: str | None = None,
        ignore_words: Sequence[str] | None = None,
        mask: bool = False,
        fast: bool | None = None,
        precision: Literal["int8", "f32"] | None = None,
        sample: int | None = None,
        stop_words: Sequence[str] | None = None,
        known_topics: Mapping[str, KnownWords] | str | os.PathLike[str] | None = None,
        closed: bool = False,
        options: Mapping[str, object] | None = None,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> None:
        self.k = k
        self.method = method
        self.model = model
        self.seed = seed
        self.unit = unit
        self.tone = tone
        self.question = question
        self.ignore_words = ignore_words
        self.mask = mask
        self.fast = fast
        self.precision = precision
        self.sample = sample
        self.stop_words = stop_words
        self.known_topics = known_topics
        self.closed = closed
        self.options = options
        self.threads = threads
        self.progress = progress

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The arguments that the model was made with."""
        return {name: getattr(self, name) for name in _DEFAULTS}

    def set_params(self, **params: Any) -> "Self":
        """Changes arguments for the next fit."""
        if unknown := params.keys() - _DEFAULTS.keys():
            raise ValueError(f"there is no parameter {min(unknown)!r}; use one of {', '.join(_DEFAULTS)}")
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        given = {name: repr(value) for name, value in self.get_params().items()}
        changed = [f"{name}={value}" for name, value in given.items() if value != repr(_DEFAULTS[name])]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> object:
        from sklearn.utils import InputTags, Tags, TargetTags

        texts = InputTags(one_d_array=True, two_d_array=False, string=True, allow_nan=True)
        return Tags(estimator_type="clusterer", target_tags=TargetTags(required=False), input_tags=texts)

    def _settings(self) -> str:
        """The settings of a fit, as JSON."""
        settings = json.loads(_native.settings(None))
        # Each setting's name, with the dict that holds it.
        homes = dict.fromkeys(settings, settings)
        for group in _GROUPS:
            homes.update(dict.fromkeys(settings[group], settings[group]))
        options = {name.replace("-", "_"): value for name, value in (self.options or {}).items()}
        allowed = homes.keys() - {*_GROUPS, "known", "extra_stop_words", "questions", "ignore_words"}
        if unknown := options.keys() - allowed:
            raise ValueError(f"there is no option {min(unknown)!r}")

        arguments = {name: getattr(self, name) for name in _ARGUMENTS}
        for name, value in [*arguments.items(), *options.items()]:
            # An option of False is a flag that was not given, but fast=False is a choice.
            is_unset = value is None or (value is False and name not in _ARGUMENTS)
            if not is_unset:
                homes[name][name] = _plain(value, name)
        settings["known"] = self._known_settings()
        settings["extra_stop_words"] = self._stop_word_settings()
        settings["questions"] = [] if self.question is None else [_inputs.cell(self.question, "question")]
        settings["ignore_words"] = (
            [] if self.ignore_words is None else _inputs.listed(self.ignore_words, "ignore_words")
        )
        return json.dumps(settings)

    def _known_settings(self) -> list[dict[str, object]]:
        """The known topics that are given as a dict. A table of them is read by the engine."""
        if isinstance(self.known_topics, str | os.PathLike | None):
            return []
        if not isinstance(self.known_topics, Mapping):
            raise TypeError("known_topics must be a dict from names to words, or the path of a table")
        return [_known_topic(name, given) for name, given in self.known_topics.items()]

    def _stop_word_settings(self) -> list[str]:
        stop_words = self.stop_words if self.stop_words is not None else []
        if isinstance(stop_words, set | frozenset):
            stop_words = sorted(stop_words)
        return _inputs.cells(stop_words, "stop_words")

    def _adopt(self, run: Path) -> None:
        """Takes the settings that a run records."""
        usual = _flat_settings(None)
        changed = {name: value for name, value in _flat_settings(run).items() if value != usual.get(name)}
        self.set_params(**{name: changed.pop(name) for name in _ARGUMENTS if name in changed})
        self.stop_words = changed.pop("extra_stop_words", None)
        self.ignore_words = changed.pop("ignore_words", None)
        # Only a run of the command can have several, and a fit from here has one column.
        questions = changed.pop("questions", [])
        self.question = questions[0] if len(questions) == 1 else None
        known = {topic.pop("name"): topic for topic in changed.pop("known", [])}
        self.known_topics = {
            name: lists if "must" in lists else lists["words"] for name, lists in known.items()
        } or None
        self.options = changed or None

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle holds only the arguments that its release had.
        vars(self).update({**_DEFAULTS, **state})


_DEFAULTS = {name: parameter.default for name, parameter in inspect.signature(Estimator).parameters.items()}
