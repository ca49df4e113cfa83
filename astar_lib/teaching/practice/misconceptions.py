"""The orders that students with one wrong belief each would give for a trace."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...checker.analyse.methods import MISTAKES, Lengths, Method, Mistake, Way
from ...nodes import Node, alphabetical

Answer = tuple[Any, ...]

START, GOAL = "S", "T"  # The goal is not called G, because F, G and H are the names of numbers.


class Trip(NamedTuple):
    roads: Lengths
    start: Node
    goal: Node
    h: Mapping[Node, float]


def belief(habit: str, advice: str = "", **changes: object) -> Mistake:
    """A mistake that is made only by hand, and so is not in the checker's table."""
    return Mistake(name="other", changes=changes, habit=habit, question="", advice=advice)


def depth_first(way: Way) -> list:
    """With neighbours in alphabetical order, DFS meets routes as a dictionary would list them."""
    return list(map(alphabetical, way.route))


def breadth_first(way: Way) -> tuple:
    return len(way.route), depth_first(way)


RIGHT_METHODS = {
    "astar": Method(),
    "dijkstra": Method(lambda way: way.g),
    "greedy": Method(lambda way: way.h),
    "bfs": Method(breadth_first, keeps="first"),
    "dfs": Method(depth_first, keeps="latest"),
}
WRITES_THE_ROUTE = belief(
    "writing down the route",
    "The question asks for every node taken, whether or not it is on the route.",
)


def beliefs(*keys: str) -> list[Mistake]:
    """The mistakes that go with any search, and then those named."""
    return [WRITES_THE_ROUTE, *(MISTAKES[key] for key in ("stops early", "never stops", *keys))]


BELIEFS = {
    "astar": beliefs("keeps the first", "G alone", "H alone", "H in G", "last road alone"),
    "dijkstra": beliefs("keeps the first", "last road alone"),
    "greedy": beliefs("keeps the first", "G alone", "G + H"),
    "bfs": [
        *beliefs("G alone", "by name"),
        belief("going deep first, as DFS does", priority=depth_first, keeps="latest"),
    ],
    "dfs": [
        *beliefs(),
        belief("using a queue, as BFS does", priority=breadth_first, keeps="first"),
        belief("never moving a node that is already on the stack", keeps="first"),
        belief(
            "trying the neighbours in reverse alphabetical order",
            "Put them on the stack backwards, so that the first neighbour is taken first.",
            priority=lambda way: -way.arrival,
        ),
    ],
}


def answer_by(
    belief: Mistake, right: Method, trip: Trip, ties_by_name: bool = False
) -> Answer | None:
    """The order that a student with this belief writes down, or None if a tie leaves it open."""
    method = belief.applied_to(right)
    if ties_by_name:
        priority = method.priority
        method = method._replace(priority=lambda way: (priority(way), alphabetical(way.node)))
    if belief is WRITES_THE_ROUTE:
        return tuple(method.route(*trip) or ())
    taken = []
    for node, waiting, _ in method.follow(*trip):
        priorities = list(map(method.priority, waiting.values()))
        is_forced = method.stops == "seen" and node == trip.goal
        if priorities.count(min(priorities)) > 1 and not is_forced:
            return None
        taken.append(node)
    return tuple(taken)


def told_apart(
    answers: Sequence[tuple[Answer | None, Mistake]], right: Answer
) -> dict[Answer, Mistake]:
    """Each wrong answer that exactly one belief leads to. To name one of two would be a guess."""
    given = [right, *(answer for answer, _ in answers)]
    return {a: belief for a, belief in answers if a is not None and given.count(a) == 1}
