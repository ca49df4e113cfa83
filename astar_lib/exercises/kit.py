"""What judges are written with: the course's, and your own. docs/reference.md describes it."""

# ruff: noqa: F401

import sys

from ..checker.analyse.trial import ASTAR_TASK, BFS_TASK, DIJKSTRA_TASK, MAZE_TASK, Task
from ..checker.answer import (
    Answer,
    Example,
    Slips,
    named_slip,
    require_function,
    require_no_memory,
    try_examples,
)
from ..checker.cases import Case, Estimates, make_case
from ..checker.exercise import Exercise
from ..checker.explain.report import Report, Verdict, not_attempted, passed, wrong
from ..checker.judging import runs_with_answer
from ..checker.run import runner
from ..checker.run.road_log import logged
from ..checker.run.values import Frozen, Value, show
from ..checker.search_exercise import SearchExercise

runner.PRELOAD.append("astar_lib.exercises")
if "ipykernel" in sys.modules:  # In a notebook, a check is sure to follow.
    runner.start_ahead()
