"""The graphs and mazes on which a search is tried. Their heuristics are consistent, unless said."""

import copy
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, permutations
from typing import Any, NamedTuple

import networkx as nx

from ..heuristics import manhattan
from ..maps.mazes import Maze, random_maze
from ..nodes import Node


class Case(NamedTuple):
    """`my_astar(*case)` runs it. The heuristic is None where the exercise takes none."""

    graph: nx.Graph
    start: Node
    goal: Node
    heuristic: Any = None


class Cases(NamedTuple):
    ordinary: list[Case]  # the plainest first
    special: dict[str, list[Case]]  # by the mistake of failing only there
    large: list[Case]  # for limits that a learner builds in; too long to follow line by line
    always_watched: slice  # of the ordinary cases after the first: those that every check watches


@dataclass(repr=False)
class Estimates:
    """A heuristic from a table. Asked about anything but the goal, it gives a likely distance."""

    table: dict[Node, float]
    goal: Node

    def __repr__(self) -> str:
        return "<a heuristic>"

    def __call__(self, *nodes: Node) -> float:
        if len(nodes) != 2:
            raise TypeError(
                f"the heuristic takes 2 arguments and was given {len(nodes)}. The first is the "
                "node to estimate from, and the second is the goal"
            )
        node, goal = nodes
        return 0 if node == self.goal else abs(self.table[node] - self.table[goal])

    def __getitem__(self, node: Node) -> float:
        raise TypeError("the heuristic is a function, so it takes round brackets and 2 arguments")


def make_case(roads: str, places: str, start: Node = "S", goal: Node = "T", **h: float) -> Case:
    """Make a case from roads such as "S-A 2, A>T 3" and a picture of where the nodes go.

    ">" is one-way. The picture's rows are split by "/", with "." for a gap. H is 0 unless given.
    """
    name = type(start)
    graph: nx.Graph = nx.DiGraph() if ">" in roads else nx.Graph()
    for y, row in enumerate(places.split("/")):
        spots = {name(mark): x for x, mark in enumerate(row) if mark != "."}
        graph.add_nodes_from((node, {"x": x, "y": -0.6 * y}) for node, x in spots.items())
    for road in filter(None, roads.split(", ")):
        a, way, b = name(road[0]), road[1], name(road[2])
        length = float(road[4:]) if "." in road else int(road[4:])
        graph.add_edge(a, b, weight=length)
        if way == "-":
            graph.add_edge(b, a, weight=length)
    return Case(graph, start, goal, Estimates({n: h.get(str(n), 0) for n in graph}, goal))


def with_town_names(case: Case) -> Case:
    """Python shares each one-letter string, which would hide `node is goal` and `deque(start)`."""
    towns = {"S": "Sens", "A": "Arles", "B": "Brest", "T": "Toulon"}
    table = {towns[node]: h for node, h in case.heuristic.table.items()}
    goal = "toulon".title()  # equal to the graph's node, but another object
    return Case(nx.relabel_nodes(case.graph, towns), "Sens", goal, Estimates(table, goal))


NODE_NAMES = "ABCDEJKLMNPQRU"  # not F, G or H, which are numbers
TRIANGLE, DIAMOND, SQUARE = ".A./S.T", ".A./S.T/.B.", "A.B/.../S.T"


@cache
def graphs() -> Cases:
    built = [
        make_case("S-A 2, A-B 3, B-T 4, A-D 7", "SABT/.D..", S=9, A=7, B=4, D=8),
        make_case("S-A 3, A-T 4, S-B 1", ".A./S.T/B..", S=6, A=4, B=7),  # B is near, but no use.
        make_case("S-T 10, S-A 2, A-T 2", TRIANGLE, S=3, A=1),  # T is seen the dear way first.
        make_case("S-A 1, A-B 1, B-T 1, S-T 5", SQUARE),  # More roads, but shorter.
        make_case("S-B 5, S-A 1, A-B 1, B-T 2", ".A../S.BT"),  # B improves,
        make_case("S-B 5, S-A 1, A-B 1, B-T 1, S-C 2, C-T 3", "A.B./.S.T/..C."),  # and it matters.
        make_case("S-A 1, S-T 6, S-B 9, A-B 1, B-T 1", SQUARE),  # B must overtake T in the queue.
        make_case("S-B 8, S-T 7, S-A 2, A-B 2, B-T 2", SQUARE),
        # Two ways to B differ by less than its H, so a G must not be compared with an F.
        make_case("S-B 2, S-A 1, A-B 2, B-T 5", ".A../S.BT", S=5, A=4, B=5),
        make_case("S-B 4, S-A 1, A-B 2, B-T 5", ".A../S.BT", S=5, A=4, B=5),
        make_case("S-A 9, A-T 1, S-B 1, B-T 2", DIAMOND, S=3, A=1, B=2),  # A only looks good.
        make_case("S-T 6, S-A 1, A-T 4", TRIANGLE, S=5, A=4),  # H is exact: any more is too much.
        make_case("S-T 502, S-A 1, A-T 500", TRIANGLE, S=501, A=500),
        make_case("S-A 2, A-B 2, B-T 2, S-T 7", SQUARE, S=6, A=4, B=2),  # H must not pile up.
        make_case("S-A 2, A-B 2, B-T 2, S-T 11", SQUARE, S=6, A=4, B=2),
        make_case("S-A 8, A-T 4, S-B 10, B-T 1", DIAMOND, S=11, A=3, B=1),
        make_case("S-A 3, A-B 3, B-T 3, S-T 5", SQUARE),  # Short roads, but a long way.
        make_case("S-A 2, A-B 2, B-C 2, C-T 3, S-D 2", "SABCT/D....", S=4, A=3, B=3, C=3, D=4),
        make_case("S-T 500, S-A 1", "AST", S=500, A=501),  # H is only just enough to rule A out.
        make_case("S-A 1, S-B 1, A-T 1, B-T 1", DIAMOND, S=2, A=1, B=1),  # ties
        make_case("S-A 1, S-B 2, A-C 2, B-C 1, C-T 1, S-C 3", ".A../S.CT/.B.."),
        make_case("S-A 0, A-B 0, B-S 0, B-T 2, S-T 3", SQUARE),
        make_case("S-A 0.9, A-B 0.9, B-T 0.9, S-T 1.2", SQUARE),
        make_case("S-T 0.004, S-A 0.001, A-T 0.002, S-B 0.002", DIAMOND, S=0.002, A=0.002, B=0.002),
        make_case("S-A 461, A-T 937, S-B 1045, B-T 803", DIAMOND, S=1029, A=686, B=637),
        make_case(f"S-A {10**12}, A-T {10**12}, S-T {3 * 10**12}", TRIANGLE),
        make_case("T>S 1, S>A 2, A>T 2, S>D 1", ".A./S.T/D..", S=4, A=2, D=3),
        make_case("0-1 1, 1-2 1, 0-2 5", ".1./0.2", 0, 2),  # A node called 0 counts as false.
        make_case("1-0 1, 0-2 1, 1-2 5", ".0./1.2", 1, 2),
        make_case("2-1 1, 1-0 1, 2-0 5", ".1./2.0", 2, 0),
        make_case("1-2 1, 2-3 1, 3-4 1, 4-0 1, 0-5 1", "123405", 1, 5),
        make_case("5-0 1, 0-4 1, 4-3 1, 3-2 1, 2-1 1", "504321", 5, 1),
        make_case(  # Taking an entry out of the middle spoils only a fuller heap.
            "S-D 11, S-B 7, S-A 11, S-C 4, S-E 6, S-J 2, S-T 9, B-T 1, E-J 3",
            ".D.B./A.S.T/C...E/..J..",
        ),
        # Searches from both ends meet first at A, which is not on the best route.
        make_case("S-A 4, A-T 4, S-B 2, B-C 3, C-T 2", "..A../S...T/.B.C."),
        # A depth-first search meets B the long way first, whichever end of its list it starts at.
        make_case("S-A 1, S-B 1, S-D 1, A-B 1, D-B 1, B-C 1, C-T 1", ".A.../S.BCT/.D..."),
        make_case("S-S 5, S-A 1, A-T 1", "SAT", S=2, A=1),
        with_town_names(make_case("S-A 2, A-T 3, S-B 4", ".A./S.T/B..", S=4, A=3, B=7)),
    ]
    chance = random.Random(1)
    mixed = [random_case(chance, size) for size in [6] * 8 + [9] * 6 + [14] * 2]
    special = {
        "start-is-goal": [make_case("S-A 1", "SA", goal="S", A=1), make_case("", "S", goal="S")],
        "no-route": [
            make_case("S-A 1, B-T 1", "SA.BT"),
            make_case("S>A 1, A>B 1, B>S 1, T>B 1", ".A./S.BT"),
            make_case("A-T 1", "S.AT"),
        ],
    }
    return Cases(built + mixed, special, [long_roads(12), long_roads(105)], slice(0, 26))


def misleading_cases() -> list[Case]:
    """H is too high at A, and puts its F just to one side of the direct road's length.

    Only a search that goes by G + H returns the same routes as A*, whatever its style.
    """
    trip = "S>T 500.5, S>A 200, A>T 1"
    return [make_case(trip, TRIANGLE, A=300.6), make_case(trip, TRIANGLE, A=300.4)]


def random_graph(chance: random.Random, size: int, roads: int, one_way: bool) -> nx.Graph:
    """Most roads are short and a few are long, so that better ways keep turning up."""
    names = ["S", *NODE_NAMES[: size - 2], "T"]
    graph: nx.Graph = nx.DiGraph() if one_way else nx.Graph()
    graph.add_nodes_from(names)
    for a, b in sorted(permutations(names, 2), key=lambda pair: chance.random())[:roads]:
        graph.add_edge(a, b, weight=1 + int(60 * chance.random() ** 2))
    return graph


def trips_to(graph: nx.Graph, goal: Node, share: float) -> dict[Node, Case]:
    """A case from each node that has a route to the goal. H is a share of the true distance."""
    left = dict(nx.shortest_path_length(graph, target=goal, weight="weight"))
    table: dict[Node, float] = {
        node: int(share * left.get(node, max(left.values()))) for node in graph
    }
    estimates = Estimates(table, goal)
    return {start: Case(graph, start, goal, estimates) for start in left if start != goal}


def random_case(chance: random.Random, size: int) -> Case:
    while True:
        graph = random_graph(chance, size, 2 * size, one_way=chance.random() < 0.4)
        case = trips_to(graph, "T", share=0.3 + chance.random() / 2).get("S")
        if case and len(graph["S"]) > 1 and "T" not in graph["S"]:
            return case


@cache
def many_trips(seed: int = 0) -> list[Case]:
    """Hundreds of trips on crowded graphs, for faults that show only once in a long while."""
    # A key that is lowered inside a heap spoils about one random trip in 1,000, but always this.
    falling_keys = make_case(
        "B-C 2, B-L 15, B-S 2, C-J 7, C-S 29, D-S 27, E-S 19, J-L 3, J-S 28, L-S 18, L-T 13, "
        "S-T 28",
        "....C//...D.E/B...S...J/.....T//....L",
    )
    chance = random.Random(seed)
    crowded = [random_graph(chance, 16, roads=40, one_way=False) for _ in range(8)]
    trips = [trips_to(graph, goal, share=0.5) for graph in crowded for goal in "AEMT"]
    return [falling_keys, *(case for to_one_goal in trips for case in to_one_goal.values())]


def shrunk(case: Case, fails_on: Callable[[Case], bool]) -> Case:
    """Take away nodes, and then roads, for as long as the search still fails."""
    for part in [*case.graph, *case.graph.edges, *case.graph]:
        graph = copy.deepcopy(case.graph)  # Unlike graph.copy(), it keeps the neighbours' order.
        if part in case.graph and part not in (case.start, case.goal):
            graph.remove_node(part)
        elif isinstance(part, tuple) and graph.has_edge(*part):
            graph.remove_edge(*part)
        else:
            continue
        if fails_on(case._replace(graph=graph)):
            case = case._replace(graph=graph)
    return case


def diamonds() -> Case:
    """A row of 40 diamonds has only 121 nodes, but 2 ** 40 equally good routes."""
    graph: nx.Graph = nx.DiGraph()
    for k in range(40):
        graph.add_node(f"N{k}", x=2 * k, y=0)
        for side, y in ("A", 1), ("B", -1):
            graph.add_node(f"{side}{k}", x=2 * k + 1, y=y)
            nx.add_path(graph, [f"N{k}", f"{side}{k}", f"N{k + 1}"], weight=1)
    graph.add_node("N40", x=80, y=0)
    return Case(graph, "N0", "N40")


def long_roads(count: int) -> Case:
    """Roads of 100 stops that fan out from the start. The goal ends the last to be explored."""
    graph: nx.Graph = nx.Graph()
    graph.add_node("S", x=0, y=0)
    for spoke in range(count):
        stops = [f"N{spoke * 100 + stop}" for stop in range(1, 101)]
        angle = math.tau * spoke / count
        for reach, stop in enumerate(stops, 1):
            graph.add_node(stop, x=reach * math.cos(angle), y=reach * math.sin(angle))
        graph.add_edge("S", stops[0], weight=1 + 100 * spoke)
        graph.add_edges_from(pairwise(stops), weight=1)
    goal = f"N{count * 100}"
    return Case(graph, "S", goal, Estimates(dict.fromkeys(graph, 0), goal))


def maze_case(maze: Maze) -> Case:
    return Case(maze, (maze.rows, maze.cols), (1, 1), manhattan)


# (rows, cols, loop_percent, seed). In each after the first four, some common fault shows.
SMALL_MAZES = [
    *[(3, 4, 0, 1), (1, 5, 0, 1), (5, 1, 0, 1), (2, 2, 100, 1), (3, 4, 60, 118), (3, 4, 100, 77)],
    *[(3, 4, 60, 22), (3, 4, 30, 24), (4, 4, 60, 19), (4, 4, 30, 42), (4, 5, 30, 30)],
    *[(4, 5, 100, 86), (5, 5, 30, 132), (5, 5, 60, 34), (6, 6, 30, 192), (6, 6, 30, 39)],
]


@cache
def mazes() -> Cases:
    small = [random_maze(r, c, loop_percent=loops, seed=seed) for r, c, loops, seed in SMALL_MAZES]
    walled_in = random_maze(3, 3, loop_percent=50, seed=1)
    walled_in.remove_edges_from(list(walled_in.edges((1, 1))))
    special = {"start-is-goal": [maze_case(random_maze(1, 1))], "no-route": [maze_case(walled_in)]}
    large = [random_maze(15, 20, loop_percent=30, seed=1), winding(35)]
    return Cases(
        list(map(maze_case, small)), special, list(map(maze_case, large)), slice(1, None, 4)
    )


def winding(side: int) -> Maze:
    """One corridor that passes through every cell."""
    cells = []
    for row in range(1, side + 1):
        across = [(row, col) for col in range(1, side + 1)]
        cells += across if row % 2 else across[::-1]
    return Maze.from_passages(side, side, pairwise(cells))
