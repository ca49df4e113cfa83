"""An exercise: a title, a judge, hints and a solution."""

import math
import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from textwrap import dedent
from typing import Any

from . import progress
from .explain.report import Report, not_attempted
from .judging import Judge, apply_judge, runs_with_answer


@dataclass(repr=False)
class Note:
    """Markdown for a notebook to show."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


class Exercise:
    """`judge` turns an answer into a report. `marks` is what a pass is worth to `mark`.

    If it is `hidden`, `mark` gives the student the mark, and nothing else from the report.

    A judge is copied to the limited process, and is given the answer itself. With `in_kernel` it
    stays here, and is given a function as an `Answer`, which limits each call separately.
    """

    def __init__(
        self,
        title: str,
        judge: Judge,
        hints: Sequence[str] = (),
        solution: str | None = None,
        marks: float = 1,
        hidden: bool = False,
        in_kernel: bool = False,
    ) -> None:
        if not 0 <= marks < math.inf:
            raise ValueError(f"marks must be a number that is not negative, not {marks!r}.")
        self.title, self.judge, self.hints, self.marks = title, judge, list(hints), marks
        self.hidden, self.in_kernel = hidden, in_kernel
        self.source = solution and dedent(solution).strip("\n") + "\n"
        # Where one of the course's own exercises is defined. A pass is remembered under its name.
        self.module = self.name = ""
        self.hints_given = 0

    def check(self, answer: object) -> Report:
        """Try an answer. Whatever is wrong with it comes back in the report, never as an error."""
        report = self.assess(answer)
        if report and self.name:
            progress.remember(self.name)
        return report

    def assess(self, answer: object, judge: Judge | None = None) -> Report:
        """Check an answer without keeping a record of it."""
        judge = judge or self.judge
        report = apply_judge(judge if self.in_kernel else runs_with_answer(judge), answer)
        if report or report.status == "not checked":
            return replace(report, title=self.title)
        return replace(report, title=self.title, hints=self.hints, footer=self.next_steps(report))

    def next_steps(self, report: Report) -> str:
        if self.name and self.source:
            return f"If the hints are not enough, run `exercises.{self.name}.solution()`."
        return ""

    def hint(self) -> Note:
        """One more hint at each call."""
        self.hints_given = min(self.hints_given + 1, len(self.hints))
        shown = enumerate(self.hints[: self.hints_given], 1)
        lines = [f"**Hint {index}.** {hint}".replace("A*", "A\\*") for index, hint in shown]
        if self.hints_given < len(self.hints):
            return Note("\n\n".join([*lines, "*Run this cell again for another.*"]))
        last = self.next_steps(not_attempted()) or "*There are no more hints.*"
        return Note("\n\n".join([*lines, last]))

    def solution(self) -> Note:
        if self.source is None:
            return Note("This exercise has no solution to show.")
        return Note(f"```python\n{self.source}```")

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A lecturer's judge may use one of the course's exercises, which need not be copied."""
        if self.module:
            return pkgutil.resolve_name, (f"{self.module}:{self.name}",)
        return super().__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return f"<Exercise {self.title!r}: use .check(answer), .hint() or .solution()>"
