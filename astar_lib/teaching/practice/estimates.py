"""The kinds of question about H: is it admissible, is it consistent, and how high may it be?"""

import math
import re
from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar

from ...checker.analyse.methods import Mistake
from ...nodes import Node
from ...numbers import number, settled
from ...search import bfs, dijkstra
from ...view.table import TraceTable
from .base import Question
from .misconceptions import Answer, belief
from .typed import Unreadable, nodes_in

HIGHEST_CHOICE = 20
STRICT_BOUND = r"<[^=]|\[.*\)"  # as in "H < 7" or "[0, 7)", which leave 7 out
JUST_UNDER = 1e-6  # less than any difference between two numbers that a map shows


def distance(q: Question, node: Node) -> float:
    return settled(dijkstra(q.graph, node, q.goal).cost)


def by_neighbours(q: Question, node: Node) -> float:
    ways = (road["weight"] + q.heuristic[other] for other, road in q.graph[node].items())
    return min(ways, default=math.inf)


# Each wrong belief, with what it takes to be the highest H that a node may have.
WRONG_LIMITS: list[tuple[Mistake, Callable[[Question, Node], float]]] = [
    (
        belief("thinking that H must be below the true distance", "It may also be equal to it."),
        lambda q, node: max(0, distance(q, node) - JUST_UNDER),
    ),
    (
        belief("measuring from the start", "H estimates the distance to the goal."),
        lambda q, node: dijkstra(q.graph, q.start, node).cost,
    ),
    (
        belief(
            "measuring a route with the fewest roads", "A route with more roads can be shorter."
        ),
        lambda q, node: bfs(q.graph, node, q.goal, ties="name").cost,
    ),
    (
        belief("adding one road to a neighbour's H", "That tests whether H is consistent."),
        by_neighbours,
    ),
]


def shortest_route(q: Question, node: Node) -> str:
    search = dijkstra(q.graph, node, q.goal)
    if not search.path:
        return "it has no route to the goal"
    route = ", ".join(map(str, search.path))
    return f"its true distance is {number(search.cost)} ({route})"


class Selection(Question):
    """Which of the nodes, or of the roads, have some fault? Each has a blank, for yes or no."""

    form = "set"
    heading: ClassVar[str]
    verdicts: ClassVar[dict[bool, str]]

    @property
    @abstractmethod
    def items(self) -> dict[Any, str]:
        """The nodes or the roads, with their names."""

    @abstractmethod
    def reason(self, item: Any) -> str:
        """The figures that decide whether an item has the fault."""

    @property
    def choices(self) -> list[str]:
        return ["yes", "no"]

    def written(self, answer: Answer) -> str:
        return ", ".join(self.items[item] for item in answer) or "none"

    def fill(self, answer: Answer) -> list[str]:
        return ["yes" if item in answer else "no" for item in self.items]

    @property
    def blanks(self) -> dict[str, int]:
        """The two groups weigh the same, so "no" everywhere earns only half of the mark."""
        right = self.fill(self.answer)
        weights = [max(1, len(right) - right.count(choice)) for choice in right]
        return dict(zip(self.items.values(), weights, strict=True))

    @cached_property
    def working(self) -> TraceTable:
        rows = [
            [name, "yes" if item in self.answer else "no", self.reason(item)]
            for item, name in self.items.items()
        ]
        headers = [self.heading, "Yes/no", "Working"]
        return TraceTable(headers, rows, f"Answer: {self.written(self.answer)}.")

    def explain(self, blank: int, choice: str) -> str:
        item, name = list(self.items.items())[blank]
        return f"{self.verdicts[item in self.answer].format(name)} {self.reason(item)}"

    def nodes_named(self, text: str) -> list[Node]:
        return [] if re.fullmatch(r"\W*NONE\W*", text) else nodes_in(text, self.graph, self.goal)


class Admissible(Selection):
    example = 'Give the nodes in any order, or write "none".'
    fewest_misconceptions = 3
    heading = "Node"
    verdicts: ClassVar = {True: "H is too high at {}.", False: "H is not too high at {}."}

    @property
    def task(self) -> str:
        return (
            f"The start is {self.start} and the goal is {self.goal}. At which nodes is H too high "
            "to be admissible? There may be none, one or several."
        )

    @cached_property
    def items(self) -> dict[Node, str]:
        return {node: str(node) for node in self.graph}

    def above(self, limit: Callable[[Question, Node], float]) -> Answer:
        return tuple(n for n in self.graph if self.heuristic[n] > settled(limit(self, n)))

    @cached_property
    def answer(self) -> Answer:
        return self.above(distance)

    def reason(self, item: Node) -> str:
        return f"Its H is {number(self.heuristic[item])}, and {shortest_route(self, item)}."

    def read(self, text: str) -> Answer:
        named = self.nodes_named(text)
        return tuple(node for node in self.graph if node in named)

    def answers_by_belief(self) -> list[tuple[Answer | None, Mistake]]:
        return [(self.above(limit), wrong) for wrong, limit in WRONG_LIMITS]


class Consistent(Selection):
    example = 'Give the two ends of each road, as in "S-A, B-T", or write "none".'
    fewest_misconceptions = 1
    heading = "Road"
    verdicts: ClassVar = {True: "{} breaks consistency.", False: "{} does not break consistency."}

    @property
    def task(self) -> str:
        return (
            f"The goal is {self.goal}. Which roads break the rule for a consistent H, in any "
            "direction that they can be travelled? There may be none, one or several."
        )

    @cached_property
    def items(self) -> dict[tuple[Node, Node], str]:
        return {road: self.road_name(*road) for road in self.graph.edges}

    def downhill(self, road: tuple[Node, Node]) -> tuple[Node, Node]:
        """A road in the direction in which H drops, if it can be travelled that way."""
        a, b = road
        rises = self.heuristic[b] > self.heuristic[a]
        return (b, a) if rises and not self.graph.is_directed() else road

    def excess(self, road: tuple[Node, Node]) -> float:
        """By how much H drops more than the road's length."""
        a, b = self.downhill(road)
        return round(self.heuristic[a] - self.heuristic[b] - self.graph[a][b]["weight"], 6)

    def drops_towards_goal(self, road: tuple[Node, Node]) -> bool:
        a, b = self.downhill(road)
        return distance(self, a) >= distance(self, b)

    @cached_property
    def answer(self) -> Answer:
        return tuple(road for road in self.items if self.excess(road) > 0)

    def reason(self, item: tuple[Node, Node]) -> str:
        a, b = self.downhill(item)
        here, there = self.heuristic[a], self.heuristic[b]
        change = f"drops by {number(here - there)}" if here > there else "does not drop"
        return (
            f"From {a} ({number(here)}) to {b} ({number(there)}), H {change}. "
            f"The road has length {number(self.graph[a][b]['weight'])}."
        )

    def read(self, text: str) -> Answer:
        nodes = self.nodes_named(text)
        pairs = list(zip(nodes[::2], nodes[1::2], strict=False))
        if len(nodes) % 2 or not all(self.graph.has_edge(*pair) for pair in pairs):
            raise Unreadable(f"At least one of these is not a road on this map. {self.example}")
        named = self.graph.edge_subgraph(pairs)
        return tuple(road for road in self.items if named.has_edge(*road))

    def answers_by_belief(self) -> list[tuple[Answer | None, Mistake]]:
        too_strict = tuple(road for road in self.items if self.excess(road) >= 0)
        towards_goal = tuple(filter(self.drops_towards_goal, self.answer))
        equal = belief("counting a drop that equals the road's length", "Such a drop is allowed.")
        one_way = belief("testing each road only towards the goal")
        return [(too_strict, equal), (towards_goal, one_way)]


class Range(Question):
    """How high may the H of node A be? A is at a random place on an invented map."""

    form = "number"
    example = "Give one number: the highest value that H may have."
    fewest_misconceptions = 4

    @property
    def task(self) -> str:
        return (
            "The start is S and the goal is T. H is missing at A. For the heuristic to be "
            "admissible, what is the highest value that this H may have?"
        )

    @cached_property
    def answer(self) -> Answer:
        return (distance(self, "A"),)

    @property
    def working(self) -> TraceTable:
        row = ["A", f"H must not overestimate, and {shortest_route(self, 'A')}."]
        return TraceTable(["Node", "Working"], [row], f"Answer: from 0 to {self.answer[0]}.")

    @property
    def blanks(self) -> dict[str, int]:
        return {"From 0 to": 1}

    @property
    def choices(self) -> list[int]:
        return list(range(1, HIGHEST_CHOICE + 1))

    def read(self, text: str) -> Answer:
        """One number, or a range such as "0 to 7", "0-7" or "0 <= H <= 7"."""
        numbers = [float(each) for each in re.findall(r"(?<!\d)-?\d+\.?\d*", text)]
        if not numbers or numbers[:-1] not in ([], [0]) or re.search(STRICT_BOUND, text):
            raise Unreadable(text.strip() and self.example)
        return (numbers[-1],)

    def explain(self, blank: int, choice: float) -> str:
        verdict = "is too high" if choice > self.answer[0] else "is not the highest admissible H"
        return f"{number(choice)} {verdict} for A: {shortest_route(self, 'A')}."

    def answers_by_belief(self) -> list[tuple[Answer | None, Mistake]]:
        return [((int(limit(self, "A")),), wrong) for wrong, limit in WRONG_LIMITS]
