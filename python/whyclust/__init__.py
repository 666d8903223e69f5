"""Group texts into topics, and see word by word why each text is in its topic."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native

__all__ = ["Check", "Explanation", "Moves", "NotFittedError", "Report", "TopicModel", "Word"]
__version__: str = _native.VERSION

_native.bundle_runtime(Path(__file__).with_name("runtime"))

if TYPE_CHECKING:
    from . import spark as spark
    from ._display import Check, Explanation, Report, Word
    from ._estimator import NotFittedError
    from ._model import TopicModel
    from ._moves import Moves
else:
    # The `whyclust` command starts through this file, and should not wait for pandas.
    _HOMES = {"TopicModel": "._model", "NotFittedError": "._estimator", "Moves": "._moves"}

    def __getattr__(name: str) -> object:
        if name == "spark":
            return import_module(".spark", __name__)
        if name in __all__:
            return getattr(import_module(_HOMES.get(name, "._display"), __name__), name)
        raise AttributeError(f"module 'whyclust' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
