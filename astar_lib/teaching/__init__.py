"""For lecturers, and for practice: questions, printed sheets, a quiz and marking.

The questions and the widget are loaded on first use, because every process of `mark` imports this.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .practice.questions import Question, question, question_on
    from .practice.widget import Practice

__all__ = ["Question", "practice", "question", "question_on"]

import_module(".practice", __name__)  # A later import would replace the function with the folder.


def practice(seed: int | str = 1, algorithm: str = "astar") -> "Practice":
    """Ask the question for `seed`, and then a new one at each press of a button."""
    from .practice.widget import Practice

    return Practice(seed, algorithm)


def __getattr__(name: str) -> Any:
    if name in __all__:
        return getattr(import_module(".practice.questions", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
