"""The course's exercises, and what you need to write one of your own.

Each has `.check(answer)`, `.hint()` and `.solution()`.
"""

# ruff: noqa: F401

from . import given
from .kit import Exercise, Report, logged, passed, wrong
from .own_astar import your_astar

# isort: split
from .course import EXERCISES, progress  # Last, so that a lesson's file can import the names above.

if taken := sorted(EXERCISES.keys() & globals().keys()):
    raise ValueError(f"Rename the exercise `{taken[0]}`: astar_lib.exercises uses that name.")
globals().update(EXERCISES)  # `exercises.astar`, `exercises.manhattan` and so on
