"""Right and wrong ways to run a search, and the one loop that carries any of them out.

The checker uses these to name a learner's mistake, the practice questions to name the belief
behind a wrong answer, and lesson 08 to run its faulty searches.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from ...nodes import Node

Lengths = Mapping[Node, Mapping[Node, float]]  # from each node, the length of each road


class Way(NamedTuple):
    """A way from the start to a node: one entry of an open list."""

    node: Node
    g: float
    h: float
    parent: "Way | None" = None
    length: float = 0  # of the last road
    arrival: int = 0  # higher for a way that was found later

    @property
    def f(self) -> float:
        return self.g + self.h

    def back(self) -> Iterator["Way"]:
        """This way, its parent, and so on to the start."""
        way: Way | None = self
        while way:
            yield way
            way = way.parent

    @property
    def route(self) -> list[Node]:
        return [way.node for way in self.back()][::-1]


class Turn(NamedTuple):
    """One step of a search."""

    node: Node
    waiting: dict[Node, Way]  # the open list just before the node was taken
    added: list[Way]  # what its expansion put on the open list


class Method(NamedTuple):
    """The rules of a search. With no arguments it is A*, or Dijkstra if every H is 0."""

    priority: Callable[[Way], Any] = lambda way: way.f  # The lowest is taken.
    keeps: Literal["lower g", "lower priority", "first", "latest"] = "lower g"  # of two ways
    stops: Literal["seen", "taken", "never"] = "taken"  # at the goal
    closed: Literal["skip", "relabel", "reopen"] = "skip"  # a closed node with a better way
    counts_roads: bool = False  # G grows by 1 along each road, whatever its length

    def follow(
        self,
        roads: Lengths,
        start: Node,
        goal: Node,
        h: Mapping[Node, float],
        order: Iterable[Node] | None = None,
    ) -> Iterator[Turn]:
        """Expand nodes in the given order, or else in this method's own, with ties going by name.

        A closed node in `order` is skipped. A node that was never reached makes the last turn.
        """
        best = {start: Way(start, 0, h.get(start, 0))}
        waiting, arrival = dict(best), 0
        for node in self.choices(waiting, goal) if order is None else order:
            if not waiting or (node in best and node not in waiting):
                continue
            turn = Turn(node, dict(waiting), [])
            here = waiting.pop(node, None)
            if here is None:
                yield turn
                return
            for neighbour, length in roads[node].items():
                arrival += 1
                g = here.g + (1 if self.counts_roads else length)
                way = Way(neighbour, g, h.get(neighbour, 0), here, length, arrival)
                is_closed = neighbour in best and neighbour not in waiting
                if is_closed and self.closed == "skip":
                    continue
                if neighbour not in best or self.prefers(way, best[neighbour]):
                    best[neighbour] = way
                    if not is_closed or self.closed == "reopen":
                        waiting[neighbour] = way
                        turn.added.append(way)
            yield turn

    def choices(self, waiting: dict[Node, Way], goal: Node) -> Iterator[Node]:
        """The node to take next, each time that `follow` has updated `waiting`."""
        while waiting:
            node = min(waiting, key=lambda node: (self.priority(waiting[node]), node))
            if self.stops == "seen" and goal in waiting:
                node = goal
            yield node
            if node == goal and self.stops != "never":
                return

    def prefers(self, new: Way, old: Way) -> bool:
        if self.keeps == "lower priority":
            return self.priority(new) < self.priority(old)
        return new.g < old.g if self.keeps == "lower g" else self.keeps == "latest"

    def passed_over(self, turn: Turn) -> Way | None:
        """The entry that should have gone before the one taken, if there is one."""
        first = min(turn.waiting.values(), key=self.priority)
        taken = turn.waiting.get(turn.node)
        if taken is None or clearly_below(self.priority(first), self.priority(taken)):
            return first
        return None

    def route(
        self, roads: Lengths, start: Node, goal: Node, h: Mapping[Node, float]
    ) -> list[Node] | None:
        turns = self.follow(roads, start, goal, h)
        return next((turn.waiting[goal].route for turn in turns if turn.node == goal), None)


def clearly_below(low: Any, high: Any) -> bool:
    """Lower, and by more than a rounding error or a nudge that only settles ties."""
    return low < high and not (
        isinstance(low, int | float) and math.isclose(low, high, rel_tol=1e-6)
    )


class Mistake(NamedTuple):
    """A wrong method, as the fields in which it differs from the right one."""

    name: str  # as `report.mistake` has it
    changes: dict[str, Any]
    habit: str  # completes "... match this mistake: ..."
    question: str  # leads a programmer to the fix; empty if only hand traces are named so
    advice: str = ""  # for someone who is tracing by hand
    spoils_g: bool = False  # Code that stores the right Gs cannot have this mistake.

    def applied_to(self, right: Method) -> Method:
        return right._replace(**self.changes)


def ordered_by(priority: Callable[[Way], Any], keeps: str = "lower g") -> dict[str, Any]:
    return {"priority": priority, "keeps": keeps}


WHICH_NUMBER = "What number is your open list ordered by, and what should it be?"
WHAT_IS_G = "G is the length of the whole route from the start. Is that in your priority?"
WHICH_END = "Where does a new entry join your open list, and which entry leaves it next?"
WHICH_WAY = "What should you compare before you decide whether a neighbour's entry changes?"

MISTAKES = {
    "stops early": Mistake(
        "stops-early",
        {"stops": "seen"},
        "stopping as soon as the goal is seen",
        "When can you be sure that no cheaper route is still on the open list?",
        "The search ends only when the goal is taken.",
    ),
    "never stops": Mistake(
        "never-stops",
        {"stops": "never"},
        "continuing until the open list is empty",
        "At what moment is the answer certain, and what does your loop do then?",
    ),
    "keeps the first": Mistake(
        "no-update",
        {"keeps": "first"},
        "keeping the first route found to each node",
        WHICH_WAY,
        "A cheaper route must replace it.",
    ),
    "keeps the latest": Mistake(
        "no-update", {"keeps": "latest"}, "keeping the latest route found to each node", WHICH_WAY
    ),
    "G alone": Mistake(
        "heuristic-unused",
        ordered_by(lambda way: way.g),
        "using G alone, as Dijkstra does",
        WHICH_NUMBER,
    ),
    "H alone": Mistake(
        "greedy",
        ordered_by(lambda way: way.h),
        "using H alone, as greedy search does",
        WHICH_NUMBER,
    ),
    "G + H": Mistake("other", ordered_by(lambda way: way.f), "using G + H, as A* does", ""),
    "H in G": Mistake(
        "heuristic-in-g",
        ordered_by(lambda way: way.g + sum(step.h for step in way.back()), "lower priority"),
        "adding each road to the parent's F",
        "G should be real distance and nothing else. What do you add the next road to?",
        "Add it to the parent's G: G holds no estimate.",
    ),
    "H of the parent": Mistake(
        "heuristic-wrong-node",
        ordered_by(lambda way: way.g + (way.parent or way).h),
        "adding the parent's H to each node's G",
        "When a neighbour joins the open list, whose H belongs in its F?",
    ),
    "last road alone": Mistake(
        "other",
        ordered_by(lambda way: way.length + way.h, "lower priority"),
        "using the last road alone as G",
        WHAT_IS_G,
        "G is the length of the whole route from the start.",
        spoils_g=True,
    ),
    "last road left out": Mistake(
        "other",
        ordered_by(lambda way: way.f - way.length),
        "not counting the last road",
        WHAT_IS_G,
        spoils_g=True,
    ),
    "counts roads": Mistake(
        "weights-ignored",
        {"counts_roads": True},
        "counting roads and ignoring their lengths",
        "By how much should G grow along a road, and where does the graph keep that number?",
        spoils_g=True,
    ),
    "adds lengths": Mistake(
        "other",
        {"counts_roads": False},
        "choosing by the lengths of the roads",
        "BFS counts steps. In a queue, what is the only thing that decides which entry is next?",
    ),
    "oldest first": Mistake(
        "other", ordered_by(lambda way: way.arrival), "taking the oldest entry first", WHICH_END
    ),
    "newest first": Mistake(
        "other", ordered_by(lambda way: -way.arrival), "taking the newest entry first", WHICH_END
    ),
    "highest first": Mistake(
        "other", ordered_by(lambda way: -way.f), "taking the highest priority first", WHICH_END
    ),
    "by name": Mistake(
        "other",
        ordered_by(lambda way: way.node),
        "taking the nodes in the order of their names",
        "Entries are compared by what comes first in them. What comes first in yours?",
    ),
}
