"""Invent a small map that is worth tracing by hand, the same for a seed on every machine.

Do not change which random numbers are drawn, or which maps are accepted: every student's question
would change.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import TypeVar

import networkx as nx

from ...checker.analyse.methods import MISTAKES, Lengths, Turn
from .misconceptions import (
    BELIEFS,
    GOAL,
    RIGHT_METHODS,
    START,
    WRITES_THE_ROUTE,
    Trip,
    answer_by,
    told_apart,
)

Item = TypeVar("Item")
Spots = dict[str, tuple[int, int]]  # each node's x and y
WholeLengths = dict[str, dict[str, int]]

NAMES = "ABCDEJ"
LONGEST_ROAD = 9
MOST_ROADS = 12
# The nodes stand in four columns. A shape says how many are in each, and HEIGHTS says where.
SHAPES = [
    (1, 2, 2, 1),
    (1, 2, 2, 1),
    (1, 2, 3, 1),
    (1, 3, 2, 1),
    (2, 2, 2, 1),
    (1, 2, 2, 2),
    (1, 3, 3, 1),
    (2, 3, 2, 1),
    (1, 2, 3, 2),
]
HEIGHTS = {1: [0], 2: [1, -1], 3: [2, 0, -2]}
SPACING = 2
ESTIMATES_TRIED = 100  # on one map, before another is made
# The classic mistakes. On every map, each must lead to a wrong answer of its own.
DIJKSTRA_CLASSICS = [MISTAKES["keeps the first"], MISTAKES["stops early"], WRITES_THE_ROUTE]
CLASSICS = {
    "dijkstra": DIJKSTRA_CLASSICS,
    "astar": [*DIJKSTRA_CLASSICS, MISTAKES["G alone"], MISTAKES["H alone"]],
}


class Dice:
    """Python keeps `random()` and this seeding stable, but not `choice` or `shuffle`."""

    def __init__(self, seed: str) -> None:
        source = Random()
        source.seed(seed, version=2)
        self.random = source.random

    def roll(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda item: self.random())


@lru_cache(maxsize=1)  # Lesson 10 asks for each of the three searches in turn.
def invent(seed: str) -> tuple[Spots, WholeLengths, dict[str, int]]:
    """A map for Dijkstra, greedy and A*. About 2,000 are rejected, so cheap tests come first."""
    dice = Dice(seed)
    while True:
        spots, roads = random_map(dice)
        if not is_instructive("dijkstra", roads, {}):
            continue
        graph = graph_of(spots, roads)
        if not nx.is_connected(graph):
            continue
        distances = dict(nx.all_pairs_dijkstra_path_length(graph))
        g = distances[START]
        for _ in range(ESTIMATES_TRIED):
            h = random_estimates(dice, distances)
            if (
                may_be_instructive(roads, astar_order(g, h), g)
                and misleads_greedy(roads, h, g[GOAL])
                and is_instructive("astar", roads, h)
            ):
                return spots, roads, {node: h[node] for node in graph}


def random_map(dice: Dice) -> tuple[Spots, WholeLengths]:
    """A map with more than one road at each end, which may not be connected."""
    while True:
        spots = place_nodes(dice)
        roads = lay_roads(dice, spots)
        if len(roads[START]) > 1 and len(roads[GOAL]) > 1:
            return spots, roads


def place_nodes(dice: Dice) -> Spots:
    shape = SHAPES[dice.roll(0, len(SHAPES) - 1)]
    spots = [(column * SPACING, y) for column, size in enumerate(shape) for y in HEIGHTS[size]]
    start = spots.pop(dice.roll(0, shape[0] - 1))
    goal = spots.pop(-dice.roll(1, shape[-1]))
    # If the letters ran from left to right, the alphabet would often be the answer.
    return {START: start, **dict(zip(NAMES, dice.shuffled(spots), strict=False)), GOAL: goal}


def lay_roads(dice: Dice, spots: Spots) -> WholeLengths:
    """Join nodes that stand near each other, by roads that do not cross."""
    near = [
        ((ax + bx, ay + by), (a, b))
        for (a, (ax, ay)), (b, (bx, by)) in combinations(spots.items(), 2)
        if abs(ax - bx) <= SPACING and abs(ay - by) <= SPACING
    ]
    # Only the two diagonals of a square can cross. They share a midpoint, so this keeps one.
    by_midpoint = dict(dice.shuffled(near))
    roads: WholeLengths = {node: {} for node in spots}
    for a, b in list(by_midpoint.values())[: dice.roll(len(spots) + 2, MOST_ROADS)]:
        roads[a][b] = roads[b][a] = dice.roll(1, LONGEST_ROAD)
    return roads


def graph_of(spots: Spots, roads: Lengths) -> nx.Graph:
    graph: nx.Graph = nx.Graph()
    for node, (x, y) in spots.items():
        graph.add_node(node, x=x, y=y)
    for node in spots:
        for neighbour, length in sorted(roads[node].items()):
            graph.add_edge(node, neighbour, weight=length)
    return graph


def random_estimates(dice: Dice, distances: WholeLengths) -> dict[str, int]:
    """A consistent H: no two estimates differ by more than the distance between their nodes."""
    h = {GOAL: 0}
    for node in dice.shuffled([node for node in distances if node != GOAL]):
        away = distances[node]
        lowest, highest = 1, away[GOAL]
        for other, estimate in h.items():
            if estimate - away[other] > lowest:
                lowest = estimate - away[other]
            if estimate + away[other] < highest:
                highest = estimate + away[other]
        h[node] = dice.roll(max(lowest, highest // 2), highest)
    return h


def astar_order(g: dict[str, int], h: dict[str, int]) -> list[str]:
    """With a consistent H and no ties, A* takes the nodes in the order of their true G plus H."""
    order = [node for _, _, node in sorted([(g[node] + h[node], g[node], node) for node in g])]
    return order[: order.index(GOAL) + 1]


def may_be_instructive(roads: Lengths, order: list[str], g: Mapping[str, float]) -> bool:
    """A quick test: does the goal have to wait, and is a node taken by a route found later?"""
    if roads[GOAL].keys().isdisjoint(order[:-2]):
        return False
    for node in order[1:]:
        first_parent = next(other for other in order if other in roads[node])
        if g[first_parent] + roads[node][first_parent] > g[node]:
            return True
    return False


def is_instructive(algorithm: str, roads: Lengths, h: dict[str, int]) -> bool:
    """Is the trace unambiguous, and does each classic mistake give a wrong answer of its own?"""
    turns = unambiguous_trace(algorithm, roads, h)
    g = {turn.node: turn.waiting[turn.node].g for turn in turns}
    if GOAL not in g or not may_be_instructive(roads, list(g), g):
        return False
    method, classics = RIGHT_METHODS[algorithm], CLASSICS[algorithm]
    trip = Trip(roads, START, GOAL, h)
    if any(answer_by(belief, method, trip) in (None, tuple(g)) for belief in classics):
        return False
    answers = [(answer_by(belief, method, trip), belief) for belief in BELIEFS[algorithm]]
    named = told_apart(answers, tuple(g)).values()
    return all(belief in named for belief in classics)


def misleads_greedy(roads: Lengths, h: dict[str, int], shortest: int) -> bool:
    turns = unambiguous_trace("greedy", roads, h)
    return bool(turns) and turns[-1].waiting[GOAL].g > shortest


def unambiguous_trace(algorithm: str, roads: Lengths, h: dict[str, int]) -> list[Turn]:
    """The search's steps, or none unless every textbook would write the same open lists.

    Books differ if two entries tie, or two routes to one node. They also differ on whether greedy
    search takes any notice of a cheaper route to an open node.
    """
    method, turns = RIGHT_METHODS[algorithm], []
    for turn in method.follow(roads, START, GOAL, h):
        node, waiting, _ = turn
        if len(set(map(method.priority, waiting.values()))) < len(waiting):
            return []
        for other in roads[node].keys() & waiting.keys() if node != GOAL else ():
            saving = waiting[other].g - (waiting[node].g + roads[node][other])
            if saving == 0 or (saving > 0 and algorithm == "greedy"):
                return []
        turns.append(turn)
    return turns
