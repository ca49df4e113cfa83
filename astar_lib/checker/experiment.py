"""Find a line of a failing search where one edit is enough, and confirm it with the whole check."""

import copy
import linecache
import operator
from collections.abc import Callable
from contextlib import closing, suppress
from types import ModuleType
from typing import Any

from . import cases
from .analyse import blame
from .analyse.trial import ASTAR_TASK, Trial
from .answer import Answer
from .examination import Examination
from .explain.crashes import is_in_lambda
from .explain.report import Verdict
from .run.packing import Unsendable, pack

MOST_CONFIRMATIONS = 3
BACKSTOP = 5  # seconds for the edits, in case one spends long inside a library


class WithGlobals:
    """Packs as the function alone, but with more of its notebook's functions and modules.

    Python drops the lines after a misplaced `return`, so the names in them would be left behind.
    """

    def __init__(self, function: Any, names: set[str]) -> None:
        notebook = getattr(function, "__globals__", {})
        # Its data stays behind: that may be large, and share a name with a local variable.
        wanted = [n for n in names if callable(v := notebook.get(n)) or isinstance(v, ModuleType)]
        self.both = function, eval(f"lambda: [{', '.join(wanted)}]", notebook)

    def __reduce__(self) -> tuple:
        return operator.getitem, (self.both, 0)


def blame_by_experiment(
    answer: Answer, passes: Callable[[str], bool | None], starter: str, trial: Trial, moment: int
) -> blame.Blame | None:
    """`moment` is where the trouble shows in this run. See `blame.suspects` for the rest."""
    if is_in_lambda(trial.outcome):
        return None
    task, packed = trial.task, answer.packed
    ranks, kinds = blame.suspects(trial, moment, passes, starter), blame.variables_by_kind(trial)
    with suppress(Unsendable):
        packed = pack(WithGlobals(answer.__wrapped__, {n for p in ranks for n in p.syntax.names}))
    ordinary, special, *_ = task.cases
    many = [*ordinary, *(case for each in special.values() for case in each)]
    many += cases.misleading_cases() if task is ASTAR_TASK else []
    answer.close()
    tried = 0
    for _ in range(MOST_CONFIRMATIONS):
        # Most edits fail on the first graph, so that should not be a large one.
        many.insert(0 if len(trial.case.graph) < blame.SMALL_GRAPH else 6, trial.case)
        arguments = packed, blame.QuickTest(task, many, set(packed.sources)), ranks, kinds, tried
        with closing(copy.copy(answer)) as other:  # What an edit does must not count against it.
            outcome = other.run([arguments], seconds=BACKSTOP, through=blame.first_passing_edit)
        if outcome.value is None:
            return None
        tried, found, source = outcome.value
        lines = source.text.splitlines(keepends=True)
        linecache.cache[blame.EDITED_FILE] = 0, None, lines, blame.EDITED_FILE
        with closing(copy.copy(answer)) as edited:
            sources = packed.sources | {blame.EDITED_FILE: lines}
            edited.packed = packed._replace(sources=sources, rewrite=source)
            try:
                finding = Examination(task, edited).conduct()
            except Verdict:
                continue
        if finding.report:
            return found
        trial = finding.trial or trial
    return None
