"""What a check has to say, as text and as a notebook shows it."""

import contextlib
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from markupsafe import Markup, escape

from ...nodes import Node
from ...numbers import number
from ..cases import Case

if TYPE_CHECKING:
    from jinja2 import Template

Status = Literal["not attempted", "passed", "wrong", "crashed", "not checked"]
Panel = tuple[str, Sequence[Node], Sequence[Node]]  # to draw: a caption, a route, closed nodes

SIGNS = {"passed": "✔", "wrong": "✘", "crashed": "✘"}
COLOURS = {"passed": "#00805e", "wrong": "#c84a00", "crashed": "#c84a00"}
MOST_DRAWN, MOST_LISTED = 400, 30  # nodes in a picture; roads in the text


@dataclass(repr=False)
class Report:
    status: Status
    message: str  # a paragraph to a line, with code between backticks
    mistake: str | None = "other"
    first_wrong_step: int | None = None
    share: float = 0  # of the exercise's marks, for an answer that did not pass
    counterexample: Case | None = None
    routes: Sequence[Panel] = ()
    weight: str | None = "weight"
    details: dict[str, str] = field(default_factory=dict)  # shown as typed, each under its name
    title: str = ""
    hints: Sequence[str] = ()
    footer: str = ""
    doubt: str = ""  # why the machine, and not the answer, may be to blame for a failure
    left_out: bool = False  # It passed, but was not run on all the graphs. See `Examination.large`.
    was_stopped: bool = False  # It has the status "crashed", although it raised no error.

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def earned(self) -> float:
        """The share of the exercise's marks, from 0 to 1."""
        return 1 if self.passed else self.share

    def __bool__(self) -> bool:
        return self.passed

    @property
    def heading(self) -> str:
        verdict = "did not finish" if self.was_stopped else self.status
        return f"{SIGNS.get(self.status, '○')} {self.title}: {verdict}"

    def __repr__(self) -> str:
        lines = [self.heading, self.message]
        lines += [
            name + (":\n" if "\n" in text else ": ") + text for name, text in self.details.items()
        ]
        graph = self.counterexample.graph if self.counterexample else None
        if graph is not None and "rows" not in graph.graph and len(graph.edges) <= MOST_LISTED:
            way = "→" if graph.is_directed() else "–"
            edges = graph.edges(data="weight", default=1)
            roads = ", ".join(f"{a}{way}{b} {number(length)}" for a, b, length in edges)
            lines.append(f"The graph: {roads or 'no roads'}")
        return "\n".join(filter(None, [*lines, self.footer]))

    def _repr_html_(self) -> str:
        return report_template().render(report=self, colour=COLOURS.get(self.status, "#9aa0a8"))

    def picture(self) -> str:
        """The HTML of the counterexample's picture, if it has one."""
        if self.counterexample is None or len(self.counterexample.graph) > MOST_DRAWN:
            return ""
        # matplotlib can write to stderr about its cache, and nbgrader gives such a cell no marks.
        with contextlib.redirect_stderr(io.StringIO()):
            from ...view.evidence import routes_picture

            return routes_picture(*self.counterexample, self.routes, self.weight)


@cache
def report_template() -> "Template":
    from jinja2 import Template  # A check that is never shown need not wait for this.

    source = (Path(__file__).parents[2] / "view/static/report.html").read_text("utf-8")
    template = Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template.globals.update(paragraph=paragraph)
    return template


def paragraph(text: str) -> Markup:
    """The text, escaped, with what is between backticks as code."""
    marked = re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text)))
    return Markup(f"<p style='margin:6px 0'>{marked}</p>")


def passed(message: str) -> Report:
    return Report("passed", message, None)


def wrong(message: str, share: Any = 0, **details: str) -> Report:
    """`share` is the part of the exercise's marks that the answer still earns, from 0 to 1."""
    if not 0 <= share <= 1:
        raise ValueError(f"share must be from 0 to 1, not {share!r}.")
    return Report("wrong", message, share=share, details=details)


def not_attempted(
    advice: str = "Write your answer in the exercise's cell and run it. Then run this again.",
) -> Report:
    return Report("not attempted", advice)


class Verdict(BaseException):
    """Ends a check early with its report. A judge's `except Exception` lets it through."""

    def __init__(self, report: Report) -> None:
        self.report = report
