"""Maps and tables that both a lesson and its checks use."""

import networkx as nx

from ..maps.grids import make_grid
from ..maps.roads import load_map
from ..nodes import Cell, Node
from .kit import make_case

MISLEADING = {"S": 0, "A": 8, "B": 1, "T": 0}  # the heuristic of lesson 06's second exercise
MARSH_TARGET = 60  # A* must cross the marsh in fewer expansions than this.

# Metres a second by bicycle, chosen for the lesson. Where riding is not allowed, one pushes.
SPEEDS = {"cycleway": 6, "footway": 1.5, "pedestrian": 1.5, "steps": 0.5, "other": 4.5}


def follow_parents(parents: dict[Node, Node], goal: Node) -> list[Node]:
    """The route to a node, for lesson 01 to use before the learner has written their own."""
    route = [goal]
    while parents[route[-1]] is not None:
        route.append(parents[route[-1]])
    return route[::-1]


def four_heuristics() -> tuple[nx.Graph, dict[str, dict[str, int]]]:
    """A small graph with goal T, and four tables of estimates for it."""
    graph = make_case("S-A 2, S-B 4, A-B 1, A-T 7, B-T 3", ".A./S.T/.B.").graph
    rows = {"h1": (5, 3, 2), "h2": (6, 5, 3), "h3": (6, 1, 3), "h4": (0, 1, 0)}
    return graph, {name: dict(zip("SABT", (*row, 0), strict=True)) for name, row in rows.items()}


def marsh() -> tuple[nx.DiGraph, Cell, Cell]:
    """A field with mud right across it in columns 13 to 16, a start and a goal."""
    rows = ["............~~~~....."] * 13
    rows[4:9] = [".......#....~~~~....."] * 5
    return make_grid(rows), (7, 3), (7, 20)


def cycling_map() -> nx.Graph:
    """Helsinki, with the time that each street takes by bicycle in "seconds"."""
    streets = load_map("helsinki")
    for *_, street in streets.edges(data=True):
        street["seconds"] = street["weight"] / SPEEDS.get(street["highway"], SPEEDS["other"])
    return streets
