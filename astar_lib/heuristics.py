"""Estimates of the distance that remains, and the audit of one against the truth."""

import math
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import networkx as nx

from .nodes import Cell, Node, is_cell
from .problem import (
    Estimate,
    GraphLike,
    Heuristic,
    Weight,
    as_graph,
    estimate_reader,
    goal_reader,
    is_goal_test,
    require_node,
    road_reader,
    weight_in,
)
from .spaces import StateSpace

Point = tuple[float, float]

EARTH_RADIUS_KM = 6371.0
IN_DEGREES = re.compile(r"\b4326\b|crs84|longlat|^wgs ?84$", re.IGNORECASE)  # as a graph's "crs"


def rows_and_cols(cell: Cell, goal: Cell) -> tuple[int, int]:
    """How many rows, and how many columns, lie between two cells."""
    try:
        (row, col), (goal_row, goal_col) = cell, goal
        return abs(row - goal_row), abs(col - goal_col)
    except (TypeError, ValueError):
        other = "a goal test" if callable(goal) else repr(goal)
        raise ValueError(
            "manhattan, euclidean and octile measure between two (row, col) cells, not between "
            f"{cell!r} and {other}. On a map with coordinates, use straight_line(graph). "
            "Otherwise, write a function (node, goal) of your own."
        ) from None


def manhattan(cell: Cell, goal: Cell) -> float:
    """Rows plus columns: the distance on an empty grid with four moves."""
    rows, cols = rows_and_cols(cell, goal)
    return rows + cols


def euclidean(cell: Cell, goal: Cell) -> float:
    """The straight line between two cells."""
    rows, cols = rows_and_cols(cell, goal)
    return math.hypot(rows, cols)


def octile(cell: Cell, goal: Cell) -> float:
    """The distance on an empty grid with eight moves, where a diagonal costs √2."""
    rows, cols = rows_and_cols(cell, goal)
    return abs(rows - cols) + math.sqrt(2) * min(rows, cols)


def great_circle(a: Point, b: Point) -> float:
    """Kilometres over the Earth's surface between two (longitude, latitude) points."""
    across, up = math.radians(b[0] - a[0]), math.radians(b[1] - a[1])
    narrowing = math.cos(math.radians(a[1])) * math.cos(math.radians(b[1]))
    haversine = math.sin(up / 2) ** 2 + narrowing * math.sin(across / 2) ** 2
    return 2 * EARTH_RADIUS_KM * math.asin(min(1, math.sqrt(haversine)))


def coordinates(graph: nx.Graph, across: str, up: str) -> dict[Node, Point] | None:
    """Every node's place by two of its attributes, or None unless all nodes have both."""
    try:
        places = {n: (float(at[across]), float(at[up])) for n, at in graph.nodes(data=True)}
    except (KeyError, TypeError, ValueError):
        return None
    return places if all(math.isfinite(x + y) for x, y in places.values()) else None


class Places(NamedTuple):
    points: dict[Node, Point]  # (x, y) or, on Earth, (longitude, latitude)
    on_earth: bool


def locate(graph: nx.Graph) -> Places | None:
    """Where the nodes are, or None unless all have coordinates. OSMnx's x and y are degrees."""
    if points := coordinates(graph, "lon", "lat"):
        return Places(points, on_earth=True)
    if points := coordinates(graph, "x", "y"):
        return Places(points, on_earth=bool(IN_DEGREES.search(str(graph.graph.get("crs")))))
    return None


def require_places(graph: nx.Graph) -> Places:
    if places := locate(graph):
        return places
    if all(map(is_cell, graph)):
        return Places({cell: cell for cell in graph}, on_earth=False)
    bare = [node for node in graph if not locate(graph.subgraph([node]))]
    culprit = f"{bare[0]!r} does not have them" if bare else "this map has some of each"
    raise ValueError(
        "A straight line needs numbers for lat and lon, or for x and y, on every node, "
        f"and {culprit}. load_map(..., places=...) reads them."
    )


def all_roads(graph: nx.Graph, weight: Weight) -> dict[tuple[Node, Node], float]:
    """The length of every road, in each direction that it can be travelled."""
    roads_from = road_reader(graph, weight)
    return {(a, b): length for a in graph for b, length in roads_from(a)}


def straight_line(graph: GraphLike, weight: Weight = "weight") -> Estimate:
    """Make a heuristic from the graph's coordinates, in the unit of its lengths.

    It is the plain straight line, unless some road is shorter than the line between its ends.
    Then every estimate is scaled down to fit that road, which keeps the heuristic consistent.
    If that leaves little of the estimates, a warning names the road.
    """
    if not isinstance(graph, nx.Graph | Mapping | StateSpace):
        raise ValueError("straight_line makes a heuristic from a map: write straight_line(graph).")
    graph = as_graph(graph)
    points, on_earth = require_places(graph)
    distance = great_circle if on_earth else math.dist
    lengths = all_roads(graph, weight)
    lines = {(a, b): distance(points[a], points[b]) for a, b in lengths}
    ratios = {road: lengths[road] / line for road, line in lines.items() if line}
    usual = median(ratios.values() or [1])
    unit = 1000 if usual > 10 else 1  # Lengths in metres, on a map in kilometres.
    scale = min([unit, *ratios.values()])
    # Where lengths are times, a motorway may rightly be four times as quick as the usual street.
    if 5 * scale <= min(unit, usual):
        a, b = min(ratios, key=ratios.__getitem__)
        warnings.warn(
            f"The road from {a!r} to {b!r} has length {lengths[a, b]}, far shorter than the "
            "straight line between its ends. Every estimate is reduced so that none is too high, "
            "and so A* will save little or nothing over Dijkstra. Check that road's length, and "
            "the coordinates of its ends.",
            stacklevel=2,
        )

    def heuristic(node: Node, goal: Node) -> float:
        if goal not in points:
            raise ValueError(
                "A straight line needs a single goal, which must be a node on its map."
            )
        return scale * distance(points[node], points[goal])

    return heuristic


@dataclass(frozen=True, eq=False, repr=False)
class Audit:
    """A heuristic's estimates beside the true distances to one goal."""

    graph: nx.Graph
    goal: Node
    weight: Weight
    estimates: dict[Node, float]
    truth: dict[Node, float]
    overestimates: list[Node]
    inconsistent_edges: list[tuple[Node, Node]]

    @property
    def admissible(self) -> bool:
        """H is nowhere above the true distance."""
        return not self.overestimates

    @property
    def consistent(self) -> bool:
        """H never drops by more than the edge travelled, and is 0 at the goal."""
        return self.admissible and not self.inconsistent_edges

    def __repr__(self) -> str:
        def verdict(word: str, holds: bool, where: list) -> str:
            more = f" and {len(where) - 3} more" if len(where) > 3 else ""
            places = f" (at {', '.join(map(str, where[:3]))}{more})" if where else ""
            return word if holds else f"not {word}{places}"

        edges = [f"{a} → {b}" for a, b in self.inconsistent_edges]
        admissible = verdict("admissible", self.admissible, self.overestimates)
        return f"<Audit: {admissible}, {verdict('consistent', self.consistent, edges)}>"


def audit(graph: GraphLike, goal: Node, heuristic: Heuristic, weight: Weight = "weight") -> Audit:
    """Compare a heuristic with the true distance from every node to the nearest goal."""
    graph = as_graph(graph)
    if not is_goal_test(graph, goal):
        require_node(graph, goal, "goal")
    goals = list(filter(goal_reader(graph, goal), graph))
    if not goals:
        raise ValueError("No node on this map passes the goal test.")
    weight, estimate = weight_in(graph, weight), estimate_reader(graph, heuristic, goal)
    lengths = all_roads(graph, weight)
    if float in map(type, lengths.values()):  # NetworkX fails if only some sums are rounded.
        lengths = {road: float(length) for road, length in lengths.items()}
    backwards = graph.reverse(copy=False) if isinstance(graph, nx.DiGraph) else graph
    reached = nx.multi_source_dijkstra_path_length(
        backwards, goals, weight=lambda b, a, edge: lengths.get((a, b))
    )
    truth = {node: reached.get(node, math.inf) for node in graph}
    h = {node: estimate(node) for node in graph}
    noise = 1e-12 * float(max(value for value in truth.values() if value < math.inf))

    def above(value: float, limit: float) -> bool:
        return value > limit and not math.isclose(value, limit, rel_tol=1e-9, abs_tol=noise)

    overestimates = [node for node in graph if above(h[node], truth[node])]
    inconsistent = [(a, b) for (a, b), value in lengths.items() if above(h[a], value + h[b])]
    return Audit(graph, goal, weight, h, truth, overestimates, inconsistent)
