"""Bring the learner's A* from lesson 03 into lesson 09."""

from collections.abc import Callable
from contextlib import closing
from heapq import heappop, heappush
from pathlib import Path
from typing import Any

from ..checker.notebooks import Notebook
from ..checker.run.packing import MODEL_ANSWER
from ..checker.run.statements import Namespace, copy_of, execute
from ..spaces import StateSpace
from . import lesson_03
from .judges import listed
from .kit import Answer, Report, passed, wrong
from .puzzles import SOLVED, no_estimate, slides

LESSON_03 = "03_rewrite_dijkstra_as_astar.ipynb"
TWELVE_MOVES = (4, 2, 5, 7, 0, 3, 1, 6, 8)


def your_astar(notebook: str | Path = LESSON_03) -> Callable[..., Any]:
    """`my_astar` as it was saved in lesson 03, or the model answer if that cannot be used.

    It prints which of the two it returns, and why.
    """
    found = fetch(Path(notebook))
    if callable(found):
        print(f"This is your my_astar, as saved in {notebook}.")
        return found
    print(f"This is lesson 03's model answer, and not your own A*.\n{found}")
    model: dict[str, Any] = {"heappop": heappop, "heappush": heappush}
    source = (lesson_03.astar.source or "").replace("my_astar", "model_astar")
    exec(compile(source, MODEL_ANSWER, "exec"), model)  # A check then knows that it is ready-made.
    return model["model_astar"]


def fetch(notebook: Path) -> Callable[..., Any] | str:
    """The function, once it has been seen to work in another process. If not, the reason."""
    if not notebook.is_file():
        return f'There is no {notebook}. If yours has another name, write your_astar("that name").'
    try:
        function, errors = saved_function(Notebook(notebook), "my_astar")
    except ValueError as error:
        return f"{notebook} {error}."
    again = "save that notebook, and run this cell again."
    passes = callable(function) and lesson_03.astar.assess(function)
    if errors and not passes:
        return f"Reading my_astar from {notebook} failed with {errors[-1]}"
    if not callable(function):
        return f"{notebook} has no cell that defines my_astar. Write it in stage 4, {again}"
    if not passes:
        return f"The saved my_astar does not pass lesson 03's stage 4 yet. Finish it, {again}"
    report = lesson_03.astar.assess(function, judge_on_a_puzzle)
    if report:
        return function
    lines = [f"{name}: {text}" for name, text in report.details.items()]
    return "\n".join([report.message, *lines, f"Change it in lesson 03, {again}"])


def saved_function(notebook: Notebook, name: str) -> tuple[object, list[str]]:
    """Run only the statements that define it. Returns it, or None, and any errors on the way."""
    errors = []
    with closing(Namespace()) as namespace:
        for statement in notebook.defining([name]):
            cell = notebook.cells[statement.cell - 1]
            outcome = namespace.apply(execute, statement.tree, cell.file, cell.source)
            if outcome.stuck:
                return None, [f"a statement that {outcome.stuck}."]
            if outcome.crash:
                errors.append(outcome.crash.text)
        copy = namespace.apply(copy_of, name).value
    if isinstance(copy, str):
        return None, [f"a failure to copy {copy}."]
    return copy and copy.open(), errors


def judge_on_a_puzzle(answer: Answer) -> Report:
    trip = StateSpace(slides), TWELVE_MOVES, SOLVED, no_estimate
    route = listed(answer(*trip, where="on an 8-puzzle", seconds=5)) or []
    if len(route) != 13 or (route[0], route[-1]) != (TWELVE_MOVES, SOLVED):
        return wrong("Your function did not return the 13 boards that solve a 12-move puzzle.")
    return passed("It solves an 8-puzzle.")
