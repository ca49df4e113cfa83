"""The outcome of marking one student, as plain data that JSON can hold."""

import re
from dataclasses import dataclass, field, replace

from ...checker.exercise import Exercise
from ...checker.explain.report import Report


@dataclass
class Result:
    """One exercise's mark and feedback."""

    status: str  # as in a Report, or "hidden" where the student gets only the mark
    mark: float | None  # None if it was not checked
    out_of: float
    mistake: str | None = None  # the checker's name for it, or "other"
    message: str = ""
    html: str = ""  # the whole report, with the student's text escaped
    note: str = ""  # how the answer came to be judged, if that needs saying
    code: str = ""  # the exercise's own cell
    problem: str = ""  # for the lecturer to look at
    fingerprint: str = ""  # of a longer answer, by which to find identical ones

    @classmethod
    def of(cls, report: Report, exercise: Exercise, note: str = "", code: str = "") -> "Result":
        mark = report.earned * exercise.marks
        is_unknown = report.status == "not checked" and exercise.marks
        html = replace(report, title=exercise.title)._repr_html_()
        details = report.mistake, report.message, html, note, code
        return cls(report.status, None if is_unknown else mark, exercise.marks, *details)

    @property
    def is_wrong(self) -> bool:
        return self.status in ("wrong", "crashed")

    @property
    def outcome(self) -> str:
        """Its column on the class page."""
        if self.is_wrong:
            return "part marks" if self.mark else "wrong or crashed"
        return self.status

    @property
    def group(self) -> str:
        """Equal for students who made the same mistake, whatever their names and numbers."""
        if self.mistake and self.mistake != "other":
            return self.mistake
        return re.sub(r"`[^`]*`|'[^']*'|-?\d[\d.,]*", "…", self.message)


@dataclass
class Marked:
    """One student's results."""

    results: list[Result]  # one for each exercise
    file: str = ""  # the notebook that was marked, if any was
    problems: list[str] = field(default_factory=list)  # for the lecturer to look at
    troubles: list[tuple[str, str]] = field(default_factory=list)  # what went wrong, and the cell
    in_doubt: bool = False  # It may be too low through no fault of theirs.

    @property
    def total(self) -> float | None:
        marks = [result.mark for result in self.results]
        return None if None in marks else round(sum(filter(None, marks)), 6)


def figure(mark: float | None) -> str:
    """A mark as it is printed."""
    return "not checked" if mark is None else f"{round(mark, 2):g}"
