"""The stepper as a quiz: the learner says what each step will do before the search does it."""

import traitlets

from ...nodes import Node, is_hashable
from ...record import Search
from ..playback import Playback
from ..scene.frames import NOBODY
from .quiz import PLACEHOLDER, QuestionWriter
from .stepper import Extension, Stepper, View, asset, panels_of


class QuizView(View):
    asked = traitlets.Int().tag(sync=True)  # how many questions have been answered
    score = traitlets.Int().tag(sync=True)
    missed = traitlets.Bool().tag(sync=True)  # whether this question has had a wrong answer


class Quiz(Stepper):
    """static/predict.js marks answers given in the browser. `pick` and `answer` are for Python."""

    view_type = QuizView
    view: QuizView

    def __init__(self, search: Search, numbers: bool) -> None:
        (panel,) = panels_of([search], spoilers=False)
        if numbers and search.strategy.ordered_by == "arrival":
            raise ValueError(f"{search.name} does not use G or F, so remove numbers=True.")
        self.search, self.writer = search, QuestionWriter(Playback(search), panel.scene)
        self.questions = list(self.writer.questions(numbers))
        data = {"questions": self.questions}
        super().__init__([panel], 0, Extension(asset("answer.js", "predict.js"), data=data))
        self.restart()

    @property
    def score(self) -> int:
        """How many questions were answered rightly at the first try."""
        return self.view.score

    def restart(self) -> None:
        self.view.asked, self.view.score, self.view.missed = 0, 0, False
        self.view.message = self.questions[0].prompt
        self.go_to(0, limit=0)

    def pick(self, node: Node) -> None:
        """Say which node is taken next."""
        if not is_hashable(node):
            raise ValueError(f"{node!r} is not a node. Pick one, such as {self.search.start!r}.")
        joined, number = self.search.timeline.joined, NOBODY
        if self.writer.scene.kind != "tree":
            number = self.writer.scene.index.get(node, NOBODY)
        for entry in self.search.added:
            if entry.node == node and joined[entry.arrival] <= self.slider.max:
                number = self.writer.number_of(entry)
        self.respond(number, self.writer.name(node), typed=False)

    def answer(self, figure: float) -> None:
        """Give the G or the F that is asked for."""
        self.respond(figure, str(figure), typed=True)

    def respond(self, answer: float, name: str, typed: bool) -> None:
        view, questions = self.view, self.questions
        if view.asked == len(questions) or questions[view.asked].typed != typed:
            return
        question = questions[view.asked]
        reply = next((r for r in question.replies if abs(r.answer - answer) <= r.margin), None)
        if reply is None or not reply.right:
            text = reply.text if reply else question.otherwise.replace(PLACEHOLDER, name, 1)
            view.message, view.missed = f"{text} {question.prompt}" if typed else text, True
            return
        view.asked, view.score, view.missed = view.asked + 1, view.score + (not view.missed), False
        if view.asked < len(questions):
            following = questions[view.asked]
            view.message = f"{reply.text} {following.prompt}"
            self.go_to(following.step, limit=following.step)
        else:
            total = f"you had {view.score} of {len(questions)} right at the first try"
            view.message = f"{reply.text} Finished: {total}."
            self.go_to(question.step + 1, limit=self.last)

    def page_state(self) -> dict[str, object]:
        fresh = {"step": 0, "limit": 0, "asked": 0, "score": 0, "missed": False}
        return {**fresh, "message": self.questions[0].prompt}


def predict(search: Search, *, numbers: bool = False) -> Quiz:
    """Ask for each next node before showing it, and explain every wrong pick.

    With `numbers=True`, ask for each neighbour's G and F as well.
    """
    return Quiz(search, numbers)
