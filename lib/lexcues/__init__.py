"""Models of how readers get from the cues in a written word to a decision."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexcues import (
        datasets,
        design,
        lexicality,
        ndl,
        plots,
        pseudowords,
        read,
        spelling,
        stats,
        syllables,
        write,
    )
    from lexcues.inflection import Inflector
    from lexcues.languages import Language
    from lexcues.memory import MemoryLearner
    from lexcues.naming import NamingStudy
    from lexcues.ndl.classifier import DiscriminativeLearner
    from lexcues.stress import BayesLearner, Cue, StressModel

__all__ = [
    "BayesLearner",
    "Cue",
    "DiscriminativeLearner",
    "Inflector",
    "Language",
    "MemoryLearner",
    "NamingStudy",
    "StressModel",
    "datasets",
    "design",
    "lexicality",
    "ndl",
    "plots",
    "pseudowords",
    "read",
    "spelling",
    "stats",
    "syllables",
    "write",
]

_HOMES = {
    "BayesLearner": "stress",
    "Cue": "stress",
    "DiscriminativeLearner": "ndl.classifier",
    "Inflector": "inflection",
    "Language": "languages",
    "MemoryLearner": "memory",
    "NamingStudy": "naming",
    "StressModel": "stress",
}


def __getattr__(name: str) -> Any:
    """Import each part on first use, so that a worker process starts without scikit-learn."""
    if name not in __all__:
        raise AttributeError(f"lexcues has no {name!r}.")
    module = import_module(f"lexcues.{_HOMES.get(name, name)}")
    return getattr(module, name) if name in _HOMES else module


def __dir__() -> list[str]:
    return __all__
