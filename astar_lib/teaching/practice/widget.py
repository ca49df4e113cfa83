"""Lesson 10's widget: one question after another, with a running score."""

from itertools import takewhile
from random import randrange

import ipywidgets as widgets
import traitlets

from ...view.widgets.stepper import Extension, Stepper, View, asset
from .base import TITLES, Question
from .questions import question

SEEDS = 1_000_000


def prompt(q: Question) -> str:
    return f"{q.task} {q.example}" if q.form == "set" else q.task


class PracticeView(View):
    verdict = traitlets.Unicode().tag(sync=True)  # HTML
    score = traitlets.Unicode().tag(sync=True)


class Practice(Stepper):
    """`.question` is the one on show. `.first_tries` says, of each one tried, if it was right.

    It is a stepper with one frame, so the browser paints the map. static/practice.js adds the rest.
    """

    view_type = PracticeView
    view: PracticeView

    def __init__(self, seed: int | str, algorithm: str) -> None:
        self.seed, self.question = seed, question(seed, algorithm)
        self.first_tries: dict[tuple[object, str], bool] = {}
        super().__init__([self.question.frames()], 0, Extension(asset("answer.js", "practice.js")))
        self.view.message = prompt(self.question)
        self.add_class("astar-question")
        self.algorithm = widgets.ToggleButtons(
            options=[(title, name) for name, title in TITLES.items()],
            value=algorithm,
            style={"button_width": "auto"},
        )
        self.algorithm.observe(lambda change: self.ask(self.seed), "value")
        another = widgets.Button(description="New question")
        another.on_click(lambda button: self.ask(randrange(SEEDS)))
        self.add_menus([self.algorithm, another])
        self.show_score()

    def ask(self, seed: int | str) -> None:
        """Show a seed's question, of the kind that is chosen."""
        self.seed, self.question = seed, question(seed, self.algorithm.value)
        self.view.verdict = ""
        self.show([self.question.frames()], message=prompt(self.question))

    def on_message(self, view: View, content: dict[str, str], buffers: object) -> None:
        """A click comes with the text in the box, and the title of the question then on show."""
        if content["title"] != self.question.title:
            return  # A slow kernel has moved on to a question that the learner has not seen.
        if "answer" in content:
            self.check(content["answer"])
        else:
            self.reveal()

    def check(self, answer: str) -> None:
        report = self.question.check(answer)
        self.view.verdict = report._repr_html_()
        # An empty box or a mistyped letter is not a try.
        if report.passed or report.first_wrong_step:
            self.count(report.passed)

    def reveal(self) -> None:
        self.view.verdict = self.question.working._repr_html_()
        self.count(False)

    def count(self, right: bool) -> None:
        self.first_tries.setdefault((self.question.seed, self.question.algorithm), right)
        self.show_score()

    def show_score(self) -> None:
        tries = self.first_tries
        streak = [algorithm for _, algorithm in takewhile(tries.get, reversed(tries))]
        kinds = ", ".join(title for name, title in TITLES.items() if name in streak)
        score = f"Score: {sum(tries.values())} of {len(tries)} right at the first try."
        self.view.score = f"{score}\nIn a row: {len(streak)}" + (f" ({kinds})." if streak else ".")

    def __repr__(self) -> str:
        return "<Practice. Run the cell to use it.>"
