"""Take the answers from a notebook, by running only the statements that can affect them."""

import platform
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from ...checker.notebooks import Notebook, Statement, defined_by, statements_in
from ...checker.run.job import Outcome
from ...checker.run.packing import PackedFunction
from ...checker.run.statements import Namespace, copy_of, execute
from ...checker.run.tracing import Crash
from .scheme import SchemeItem

MOST_STOPS = 12
# Errors that the student's own machine may not have: it has other packages, files and a keyboard.
MACHINE_ERRORS = ImportError | OSError | EOFError

# Model answers use these, which a student may have done without or an older lesson may lack.
MODEL_IMPORTS = """
from collections import deque
from heapq import heappop, heappush
from queue import PriorityQueue
import astar_lib
straight_km = astar_lib.straight_line(astar_lib.load_map("london_nice"))
"""


class Trouble(NamedTuple):
    """Why a statement did not run as it was written."""

    statement: Statement
    mistake: str  # "syntax-error", "unknown-name", "cell-failed" or "cell-stopped"
    what: str
    may_work_elsewhere: bool  # on the student's machine, say


@dataclass
class Answers:
    """`copies` has each variable as `copy_of` gives it, at up to three moments.

    They are just before its own cell defines it, after that cell, and at the end.
    """

    troubles: list[Trouble]
    copies: dict[str, list[PackedFunction | str | None]]
    lent: set[str]  # the variables that were replaced by model answers

    def of(self, exercise: SchemeItem) -> list[PackedFunction]:
        """The different forms that an answer took, the last first."""
        copies = [one for one in self.copies[exercise.variable] if isinstance(one, PackedFunction)]
        return list({one.code: one for one in reversed(copies)}.values())


def take_answers(
    notebook: Notebook,
    exercises: list[SchemeItem],
    lent: list[SchemeItem],
    stopped: list[Trouble],
) -> Answers:
    """Run with the model answers to `lent`, and without the statements in `stopped`.

    A statement that passes a limit takes the variables with it, so the run starts again without it.
    """
    models = [part for one in lent for part in statements_in(one.exercise.source or "", 0)]
    wanted = {one.variable for one in exercises}.union(*(part.uses for part in models))
    statements = notebook.affecting(wanted)
    for _ in range(MOST_STOPS + 1):
        with closing(Namespace()) as namespace:
            left = [one for one in statements if not any(one is s.statement for s in stopped)]
            result = run_once(namespace, notebook, left, exercises, lent)
        if isinstance(result, Answers):
            result.troubles = sorted(result.troubles + stopped, key=lambda t: t.statement.cell)
            return result
        stopped = [*stopped, result]
    raise RuntimeError(f"more than {MOST_STOPS} of its statements had to be stopped")


def run_once(
    namespace: Namespace,
    notebook: Notebook,
    statements: list[Statement],
    exercises: list[SchemeItem],
    lent: list[SchemeItem],
) -> Answers | Trouble:
    """The answers, or else the trouble with the first statement that ends the process."""
    models = {one.variable: one.exercise.source for one in lent}
    answers = Answers([], {one.variable: [] for one in exercises}, set(models))
    homes = {one.variable: notebook.cell_for(one.variable, one.name) for one in exercises}

    def apply(action: object, *arguments: object) -> Outcome:
        return namespace.apply(with_models, models, action, *arguments)

    def take(variable: str) -> None:
        outcome = apply(copy_of, variable)
        if not namespace.process:
            raise RuntimeError(f"`{variable}` could not be copied within the limits")
        answers.copies[variable].append(outcome.crash.text if outcome.crash else outcome.value)

    for cell in notebook.cells:
        for statement in (one for one in statements if one.cell == cell.number):
            for variable in defined_by(statement.tree):
                if homes.get(variable) is cell:  # The answer may stand above an untouched starter.
                    take(variable)
            outcome = apply(execute, statement.tree, cell.file, cell.source)
            if not namespace.process:
                why = outcome.stuck or "made Python quit"
                what = f"The statement on line {statement.tree.lineno} {why}, so it was left out."
                return Trouble(statement, "cell-stopped", what, True)
            if outcome.crash:
                answers.troubles.append(trouble_from(statement, outcome.crash))
        for variable in (name for name, home in homes.items() if home is cell):
            take(variable)
    for variable in homes:
        take(variable)
    return answers


def with_models(variables: dict, models: dict[str, str], action: Any, *arguments: object) -> Any:
    """In the limited process: put the model answers in place of the student's, and then act."""
    for name, solution in models.items():
        scope = variables | model_imports()
        try:
            # Under the library's file name, no report will quote it as the student's code.
            exec(compile(solution, __file__, "exec"), scope)
            variables[name] = scope[name]
        except Exception:  # It needs something from a cell that is still to come.
            variables.pop(name, None)
    return action(variables, *arguments)


@cache
def model_imports() -> dict[str, object]:
    names: dict[str, object] = {}
    exec(MODEL_IMPORTS, {}, names)
    return names


def trouble_from(statement: Statement, crash: Crash) -> Trouble:
    error = crash.text.encode(errors="replace").decode().rstrip(".")
    if not statement.text:
        what = f"Python {platform.python_version()} could not read the cell. {error}."
        return Trouble(statement, "syntax-error", what, False)
    what = f"The statement on line {statement.tree.lineno} failed with {error}."
    mistake = "unknown-name" if crash.kind is NameError else "cell-failed"
    return Trouble(statement, mistake, what, issubclass(crash.kind, MACHINE_ERRORS))
