"""The questions of `predict`, each with its replies, so that a browser can mark them alone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ...numbers import addition, decimals, number, settled
from ...record import Entry, Expansion, Offer, Step
from ..playback import Playback
from ..scene.layers import Scene
from ..why_not import why_not_open, why_tempting

MOST_STEPS_ASKED = 100  # The rest of a longer search is shown, with no questions.
PLACEHOLDER = "{}"  # stands in a reply for the answer that was given
ARRIVAL_RULES = {"queue": "has waited longest", "stack": "joined last"}


class Reply(NamedTuple):
    answer: float  # a node's number in the scene, or a figure
    margin: float  # how far from that still counts as the same answer
    right: bool
    text: str


@dataclass(frozen=True)
class QuizQuestion:
    step: int  # the step that is shown while it is asked
    typed: bool  # whether the answer is a figure, and not a node
    prompt: str
    replies: list[Reply]  # the first that matches is given
    otherwise: str  # the reply to any other answer, with PLACEHOLDER standing for it


class QuestionWriter:
    """Writes the questions on one search, with the figures that its stepper shows."""

    def __init__(self, playback: Playback, scene: Scene) -> None:
        self.search, self.scene = playback.search, scene
        self.narrator = playback.narrator(scene)
        self.name, strategy = self.narrator.name, self.search.strategy
        self.order = strategy.container if strategy.ordered_by == "arrival" else strategy.ordered_by

    def number_of(self, entry: Entry) -> int:
        """The entry's node in the scene, which is what a click gives."""
        return entry.arrival if self.scene.kind == "tree" else self.scene.index[entry.node]

    def questions(self, numbers: bool) -> Iterator[QuizQuestion]:
        for expansion in islice(self.search.expansions(), MOST_STEPS_ASKED):
            yield self.which_next(expansion)
            for offer in expansion.offers if numbers else ():
                if offer.fate != "closed":
                    yield from self.figure_questions(expansion, offer)

    def which_next(self, expansion: Expansion) -> QuizQuestion:
        search, before = self.search, Step(self.search, expansion.step - 1)
        open_list, taken = before.entries, search.taken[: before.index]
        replies = [
            Reply(self.number_of(entry), 0, *self.judge(before, entry, open_list))
            for entry in open_list
        ]
        expanded = [entry.node for entry in taken]
        for entry in taken:
            closed = why_not_open(entry.node, expanded, self.name)
            replies.append(Reply(self.number_of(entry), 0, False, f"{closed} Choose an open node."))
        otherwise = why_not_open(PLACEHOLDER, expanded)
        if self.scene.kind == "tree":
            otherwise = f"{PLACEHOLDER} is not on the open list by that route. Choose an open node."
        prompt = "Which is next?"
        if not taken:
            prompt = "Which node is taken first? Click it in the picture or in the table."
        return QuizQuestion(before.index, False, prompt, replies, otherwise)

    def judge(self, before: Step, picked: Entry, open_list: list[Entry]) -> tuple[bool, str]:
        """Could an open entry be the next, and why or why not?"""
        narrator, node = self.narrator, self.name(picked.node)
        winner, *others = open_list
        if picked is winner:
            if not others or others[0].priority != winner.priority:
                return True, f"Yes, {node}."
            rival, reason = self.name(others[0].node), narrator.tie_break(winner, others[0])
            return True, f"Yes, {node}. {rival} ties with it, but {node} goes first: {reason}."
        if picked.priority == winner.priority:
            first, reason = self.name(winner.node), narrator.tie_break(winner, picked)
            return True, (
                f"Yes: {node} ties with {first} on {self.order}, so it could be next. "
                f"Our rule for ties takes {first}, because {reason}."
            )
        if rule := ARRIVAL_RULES.get(self.order):
            return False, (
                f"Not {node}. From a {self.order}, the search takes the entry that {rule}."
            )
        hint = why_tempting(before, picked, open_list, self.name) or f"Not {node}."
        return False, f"{hint} Its {self.order} is {narrator.figure(picked)}; is there a lower one?"

    def figure_questions(self, expansion: Expansion, offer: Offer) -> Iterator[QuizQuestion]:
        """Ask for a neighbour's G, and its F, as they stand once this step is over."""
        entry, after, narrator = expansion.entry, offer.new or offer.old, self.narrator
        assert after
        here, there = self.name(entry.node), self.name(offer.node)
        road, g = settled(offer.g - entry.g), narrator.figure(after, "G")
        way = addition(settled(entry.g), road)
        given = "" if self.scene.beside else f" That move costs {number(road)}."
        prompt = f"Expand {here}, which leads to {there}.{given} What is the G of {there} now?"
        rule = f"Add the cost of the move to the G of {here}"
        if offer.old is None:
            right, wrong_figures = f"Yes: {way}.", []
        elif offer.new:
            right = f"Yes: {way}, which is lower than its old G."
            wrong_figures = [
                (
                    offer.old.g,
                    f"That is the G that {there} had. Is the route through {here} cheaper?",
                )
            ]
        else:
            right = f"Yes: it keeps {g}, because {way} is not lower."
            wrong_figures = [
                (offer.g, f"That is its G through {here}. What G did {there} have already?")
            ]
        if offer.old:
            rule += f", and keep the lower of that and the G that {there} had"
        wrong_figures.append(
            (road, f"That is only the last move. G counts from the start. {rule}.")
        )
        if after.h:
            wrong_figures.append((after.g + after.h, "That is G + H. G is only the cost so far."))
        yield typed_question(
            expansion, prompt, after.g, g, right, wrong_figures, f"Not {{}}. {rule}."
        )

        if narrator.letter == "F" and math.isfinite(after.h):
            h, f = narrator.figure(after, "H"), narrator.figure(after, "F")
            prompt = f"The H of {there} is {h}. What is its F?"
            wrong_figures = [
                (after.g + entry.h, f"That adds the H of {here}. Use the H of {there}."),
                (
                    road + settled(after.h),
                    "That adds H to only the last move. Add it to all of G.",
                ),
            ]
            right, rule = f"Yes: {g} + {h} = {f}.", f"Not {{}}. F is G + H, and its G is {g}."
            yield typed_question(
                expansion, prompt, after.g + after.h, f, right, wrong_figures, rule
            )


def typed_question(
    expansion: Expansion,
    prompt: str,
    value: float,
    printed: str,
    praise: str,
    wrong_figures: list[tuple[float, str]],
    otherwise: str,
) -> QuizQuestion:
    """Ask for a number. One worked out from rounded figures may be wrong in its last place."""
    margin = abs(float(value)) * 1e-9
    if settled(value) != float(printed):
        margin = 1.5 * 10 ** -min(len(printed.partition(".")[2]), decimals(value))
    replies = [Reply(float(value), margin, True, praise)]
    for figure, text in wrong_figures:
        if math.isfinite(figure):
            replies.append(Reply(float(figure), margin, False, text))
    return QuizQuestion(expansion.step - 1, True, prompt, replies, otherwise)
