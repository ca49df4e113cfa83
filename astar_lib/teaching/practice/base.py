"""What all kinds of question share, and all that the widget, page, sheets and quiz know of one.

A question is a row of blanks, each filled from the same choices: a node for each step, "yes" or
"no" for each road, or one number. A kind says how an answer fills them, and why a choice is wrong.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property, partial
from io import StringIO
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import networkx as nx
from markupsafe import Markup, escape

from ...checker.analyse.methods import Mistake
from ...checker.explain.report import Report
from ...nodes import Node
from ...numbers import number
from ...readers.files import FileName, write_files
from ...record import Search
from ...search import astar, bfs, dfs, dijkstra, greedy
from ...view.optional import has_matplotlib
from ...view.scene.frames import Frames
from ...view.table import TraceTable
from ...view.web_picture import web_picture
from .misconceptions import GOAL, START, Answer, told_apart
from .picture import exam_map, own_map
from .rendering import render
from .typed import Unreadable, text_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TITLES = {
    "dijkstra": "Dijkstra",
    "greedy": "Greedy",
    "astar": "A*",
    "bfs": "BFS",
    "dfs": "DFS",
    "admissible": "Admissible",
    "consistent": "Consistent",
    "range": "Range of H",
}
WITHOUT_H = {"dijkstra": dijkstra, "bfs": bfs, "dfs": dfs}
NOTHING = ""  # fills a blank that comes after an answer's end
PIXELS_PER_INCH = 111  # so that a map fits a phone without shrinking


@dataclass(frozen=True, eq=False, repr=False)
class Question(ABC):
    """Made by `question` or `question_on`. A notebook shows its task and map, not its answer."""

    seed: int | str | None  # None on a lecturer's own graph
    algorithm: str  # the kind: a key of TITLES
    graph: nx.Graph
    heuristic: dict[Node, float]
    start: Node = START
    goal: Node = GOAL

    form: ClassVar[str]  # of an answer: "order", "set" or "number"
    example: ClassVar[str]  # how to type an answer
    fewest_misconceptions: ClassVar[int]  # on an invented map that is worth asking about

    @property
    @abstractmethod
    def task(self) -> str:
        """What is asked, with every convention that the answer depends on."""

    @property
    @abstractmethod
    def answer(self) -> Answer:
        """The nodes in order, the nodes or roads to be found, or the one number."""

    @property
    @abstractmethod
    def working(self) -> TraceTable:
        """The model answer."""

    @property
    @abstractmethod
    def blanks(self) -> dict[str, int]:
        """Each blank's label, and its weight in a mark. A quiz fills in one of weight 0."""

    @property
    @abstractmethod
    def choices(self) -> list[Any]:
        """What a menu offers for each blank."""

    @abstractmethod
    def read(self, text: str) -> Answer:
        """The answer that was typed, or else raise Unreadable."""

    @abstractmethod
    def explain(self, blank: int, choice: Any) -> str:
        """Why a choice is wrong for a blank, counted from 0."""

    @abstractmethod
    def answers_by_belief(self) -> list[tuple[Answer | None, Mistake]]:
        """What each wrong belief leads to, or None where it leaves that open."""

    def fill(self, answer: Answer) -> list[Any]:
        """An answer's choice for each blank."""
        return [*answer, *[NOTHING] * (len(self.blanks) - len(answer))]

    @property
    def given_rows(self) -> list[list[str]]:
        """The rows of `working` as a sheet hands them out, with no hint of the answer."""
        return [row[:1] for row in self.working.rows]

    def written(self, answer: Answer) -> str:
        return ", ".join(map(str, answer))

    @property
    def praise(self) -> str:
        return f"That is right. {self.working.result}"

    @cached_property
    def misconceptions(self) -> dict[Answer, Mistake]:
        """The wrong answers that one misconception explains in full."""
        return told_apart(self.answers_by_belief(), self.answer)

    def check(self, answer: object) -> Report:
        """Judge an answer, which is text such as "s, b a -> T", a list or a number."""
        report = partial(Report, title=f"{TITLES[self.algorithm]} by hand")
        if self.form == "order" and isinstance(answer, set | frozenset | int):
            raise ValueError(f"A trace has its nodes in order. {self.example}")
        try:
            given = self.read(text_of(answer))
        except Unreadable as error:
            return report("wrong" if str(error) else "not attempted", str(error) or self.example)
        pairs = zip_longest(self.fill(given), self.fill(self.answer), fillvalue=NOTHING)
        for blank, (choice, right) in enumerate(pairs):
            if choice != right:
                message, mistake = self.explain(blank, choice), "other"
                if belief := self.misconceptions.get(given):
                    message, mistake = f"{message}\n{diagnosis_of(belief)}", belief.name
                return report("wrong", message, mistake=mistake, first_wrong_step=blank + 1)
        return report("passed", self.praise, mistake=None)

    def menus(self) -> list[dict[Any, str]]:
        """For each blank, every choice and why it is wrong. The right one has "" as its reason."""
        return [
            {c: "" if c == right else self.explain(blank, c) for c in self.choices}
            for blank, right in enumerate(self.fill(self.answer))
        ]

    @cached_property
    def search(self) -> Search:
        """The search to be traced or, in a question about H, what A* does with that H."""
        trip = self.graph, self.start, self.goal
        if self.algorithm in WITHOUT_H:
            return WITHOUT_H[self.algorithm](*trip, ties="name")
        h = dict.fromkeys(self.graph, 0) | self.heuristic
        if self.algorithm == "greedy":
            return greedy(*trip, h, ties="name")
        return astar(*trip, h, ties="name", reopen=False)

    @property
    def title(self) -> str:
        kind = TITLES[self.algorithm]
        return kind if self.seed is None else f"Question {self.seed}: {kind}"

    @property
    def shown_h(self) -> dict[Node, float]:
        return {} if self.algorithm in WITHOUT_H else self.heuristic

    def road_name(self, a: Node, b: Node) -> str:
        return f"{a}→{b}" if self.graph.is_directed() else f"{a}–{b}"

    @property
    def map_in_words(self) -> str:
        lengths = nx.get_edge_attributes(self.graph, "weight").items()
        roads = ", ".join(f"{self.road_name(*road)} {number(length)}" for road, length in lengths)
        estimates = ", ".join(f"{node} {number(h)}" for node, h in self.shown_h.items())
        return f"Roads: {roads}. H: {estimates}." if estimates else f"Roads: {roads}."

    def frames(self) -> Frames:
        draw = own_map if self.seed is None else exam_map
        frames = draw(self.graph, self.shown_h, self.start, self.goal)
        frames.title, frames.in_words = self.title, self.map_in_words
        return frames

    def figure(self, scale: float = 1) -> Figure:
        """The map alone, ready for `.savefig("map.pdf")`."""
        from matplotlib.figure import Figure

        from ...view.painter import Painter

        frames, inches = self.frames(), scale / PIXELS_PER_INCH
        width, height = frames.scene.width, frames.scene.height
        figure = Figure(figsize=(width * inches, height * inches))
        Painter(figure.add_axes((0, 0, 1, 1)), width, height).frame(frames, 0)
        return figure

    def save_sheet(self, path: FileName) -> None:
        """Write a page to print, NAME.html, and its model answer, NAME-answer.html."""
        sheet = Path(path).expanduser()
        if sheet.suffix != ".html":
            raise ValueError(f"A sheet is a web page, so its name must end in .html, not {path}.")
        answer = sheet.with_stem(f"{sheet.stem}-answer")
        pages = {to: render("sheet.html", q=self, is_answer=to is answer) for to in (sheet, answer)}
        write_files(pages)

    def __repr__(self) -> str:
        return f"{self.task}\n{self.map_in_words}"

    def _repr_html_(self) -> str:
        if not has_matplotlib():
            return f"<p>{escape(self.task)}</p>{web_picture([self.frames()], 0)}"
        from matplotlib import rc_context

        svg = StringIO()
        # With a fixed salt and no date, the same question gives the same file.
        with rc_context({"svg.fonttype": "none", "svg.hashsalt": "question"}):
            self.figure().savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
        source = b64encode(" ".join(svg.getvalue().split()).encode()).decode()
        html = Markup('<p>{}</p><img alt="{}" src="data:image/svg+xml;base64,{}">')
        return str(html.format(self.task, self.map_in_words, source))


def diagnosis_of(belief: Mistake) -> str:
    return f"Your whole answer matches this mistake: {belief.habit}. {belief.advice}".strip()
