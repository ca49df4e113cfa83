"""An exercise: a check, hints and a solution. Also the list of what has passed in this kernel."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .child import plain
from .report import Report, Verdict
from .runner import Unsendable
from .slips import not_attempted
from .wording import EXERCISES

LATEST: dict[str, Report] = {}


@dataclass(repr=False)
class Note:
    """Markdown for a notebook to show."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


class Exercise:
    """`name` is its key in exercises.toml, and `judge` turns an answer into a report."""

    def __init__(self, name: str, judge: Callable[[Any], Report]) -> None:
        self.name, self.judge, self.words = name, judge, EXERCISES[name]
        self.hints_given = 0

    def check(self, answer: Any) -> Report:
        """Try an answer. Whatever is wrong with it comes back in the report, never as an error."""
        LATEST.pop(self.name, None)
        LATEST[self.name] = report = self.assess(answer)
        return report

    def assess(self, answer: Any) -> Report:
        try:
            report = not_attempted() if answer is ... else self.judge(plain(answer))
        except Verdict as verdict:
            report = verdict.report
        except Unsendable as error:
            report = Report(
                "crashed",
                f"The check runs a copy of your function, and could not copy something that it "
                f"uses ({error}). Create that thing inside the function.",
            )
        except (ArithmeticError, TypeError, ValueError) as error:
            report = Report("wrong", f"The check could not make sense of that answer: {error}.")
        report.title = self.words["title"]
        report.footer = "" if report else self.next_steps(report)
        return report

    def next_steps(self, report: Report) -> str:
        return f"For a hint, run exercises.{self.name}.hint() in a new cell."

    def hint(self) -> Note:
        """One more hint at each call."""
        hints = self.words["hints"]
        self.hints_given = min(self.hints_given + 1, len(hints))
        lines = [f"**Hint {i}.** {hint}" for i, hint in enumerate(hints[: self.hints_given], 1)]
        if self.hints_given < len(hints):
            return Note("\n\n".join([*lines, "*Run this cell again for another.*"]))
        return Note("\n\n".join([*lines, f"*Still stuck? Try* `exercises.{self.name}.solution()`"]))

    def solution(self) -> Note:
        return Note(f"```python\n{self.words['solution']}```")

    def __repr__(self) -> str:
        return f"<Exercise {self.name}: use .check(answer), .hint() or .solution()>"


def progress() -> Note:
    """The latest result of each exercise, for the lesson in hand and any other with a pass."""
    lessons = {EXERCISES[n]["lesson"] for n in [*filter(LATEST.get, LATEST), *list(LATEST)[-1:]]}
    names = [name for name, words in EXERCISES.items() if words["lesson"] in lessons]
    if not names:
        return Note("No exercise has been checked since this notebook's kernel started.")
    untried = "○ {title}: not attempted"
    lines = [LATEST[n].heading if n in LATEST else untried.format(**EXERCISES[n]) for n in names]
    count = sum(map(bool, LATEST.values()))
    return Note("  \n".join([f"**{count} of {len(names)} passed**", *lines]))
