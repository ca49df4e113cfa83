"""The kind of question that asks for a trace: the order in which a search takes its nodes."""

from functools import cached_property

from ...checker.analyse.methods import Mistake
from ...nodes import Node, alphabetical
from ...numbers import number, sums, together
from ...routes import format_route
from ...search import dijkstra
from ...strategies import cheaper
from ...view.narration import listing
from ...view.table import TraceTable, trace_table
from ...view.why_not import why_not_open, why_tempting
from .base import NOTHING, Question
from .misconceptions import BELIEFS, RIGHT_METHODS, Answer, Trip, answer_by
from .typed import nodes_in

IN_PROSE = {
    "dijkstra": "Dijkstra's algorithm",
    "greedy": "greedy search",
    "astar": "A*",
    "bfs": "breadth-first search",
    "dfs": "depth-first search",
}
NEIGHBOUR_RULES = {
    "bfs": "Neighbours join the queue in {} order, unless they are in it already.",
    "dfs": (
        "A node's neighbours go on top of the stack, with the first in {} order highest. A "
        "neighbour that is already on the stack is moved up in the same way."
    ),
}
# An invented map has no ties, so it needs no rule for them.
TIE_RULE = "In a tie, take the first node in {} order. Change a route only for a cheaper one."
STEP_WEIGHT = 5  # beside 1 for knowing that the search has stopped


class Trace(Question):
    form = "order"
    example = "Give the nodes in order, beginning with the start."
    fewest_misconceptions = 5

    @property
    def task(self) -> str:
        rule = NEIGHBOUR_RULES.get(self.algorithm, TIE_RULE if self.seed is None else "")
        order = "alphabetical" if isinstance(self.start, str) else "numerical"
        return (
            f"Trace {IN_PROSE[self.algorithm]} from {self.start} to {self.goal}. Give the nodes in "
            f"the order in which they are taken from the {self.search.strategy.container}, "
            f"{self.start} and {self.goal} included. Take no node twice, and stop when "
            f"{self.goal} is taken. {rule.format(order)}"
        ).strip()

    @cached_property
    def answer(self) -> Answer:
        return tuple(self.search.expanded)

    @cached_property
    def working(self) -> TraceTable:
        return trace_table(self.search)

    @property
    def given_rows(self) -> list[list[str]]:
        """Step 0 is filled in, to show the notation."""
        return [self.working.rows[0], *([] for _ in self.graph)]

    @property
    def blanks(self) -> dict[str, int]:
        steps, last = range(2, len(self.graph) + 1), len(self.answer)
        return {"Step 1": 0} | {f"Step {n}": STEP_WEIGHT if n <= last else 1 for n in steps}

    @property
    def choices(self) -> list[Node]:
        return [self.start, *sorted(set(self.graph) - {self.start, self.goal}), self.goal, NOTHING]

    @property
    def praise(self) -> str:
        route, cost = format_route(self.search.path or []), self.search.cost
        shortest = dijkstra(self.graph, self.start, self.goal).cost
        though = f", though the shortest has length {number(shortest)}"
        ending = though if cheaper(shortest, cost) else ""
        return f"Every step is right. The route is {route}, of length {number(cost)}{ending}."

    def read(self, text: str) -> Answer:
        return tuple(nodes_in("" if text == "NONE" else text, self.graph, self.goal))

    def answers_by_belief(self) -> list[tuple[Answer | None, Mistake]]:
        roads = {
            a: {b: near[b]["weight"] for b in sorted(near, key=alphabetical)}
            for a, near in self.graph.adjacency()
        }
        trip = Trip(roads, self.start, self.goal, self.shown_h)
        right = RIGHT_METHODS[self.algorithm]
        return [
            (answer_by(each, right, trip, ties_by_name=self.seed is None), each)
            for each in BELIEFS[self.algorithm]
        ]

    def explain(self, blank: int, choice: Node) -> str:
        step, taken, strategy = blank + 1, self.answer[:blank], self.search.strategy
        if self.goal in taken:
            return f"There is no step {step}. The search ends at step {len(taken)}, with the goal."
        waiting = self.search.steps[blank].entries
        if choice == NOTHING:
            names = listing(sorted(str(entry.node) for entry in waiting))
            return (
                f"Step {step} is missing. The search continues until the goal is taken, and the "
                f"{strategy.container} still holds {names}."
            )
        return f"Step {step} is not {choice}. {self.why_not(blank, choice)}".strip()

    def why_not(self, steps_done: int, node: Node) -> str:
        """Why a node is not the next to be taken."""
        search, before = self.search, self.search.steps[steps_done]
        waiting, order = before.entries, search.strategy.ordered_by
        best, picked = waiting[0], next((entry for entry in waiting if entry.node == node), None)
        if picked is None:
            return why_not_open(node, self.answer[:steps_done])
        if order == "arrival":
            names = ", ".join(str(entry.node) for entry in waiting)
            return f"The {search.strategy.container} holds {names}, and {best.node} is next."
        if picked.priority == best.priority:
            return (
                f"{node} and {best.node} have the same {order}, and the rule for ties chooses "
                f"{best.node}."
            )
        if order == "F":
            pairs = [(picked.g, picked.h), (best.g, best.h)]
            own, lowest = (f"{g} + {h} = {f}" for g, h, f in sums(pairs))
        else:
            own, lowest = together(*(e.h if order == "H" else e.g for e in (picked, best)))
        sentences = [
            f"{node} has {order} = {own}, "
            f"but {best.node} has {order} = {lowest}, the lowest on the open list."
        ]
        first_g = next(entry.g for entry in search.added if entry.node == best.node)
        if best.g < first_g:
            sentences.append(
                f"The route through {search.row(best).parent} lowered {best.node}'s G from "
                f"{number(first_g)} to {number(best.g)}."
            )
        sentences.append(why_tempting(before, picked, waiting, str))
        return " ".join(sentences)
