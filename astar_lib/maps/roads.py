"""Load a road map: a built-in one, a CSV of roads, or GraphML."""

import math
import re
from ast import literal_eval
from collections.abc import Callable, Collection
from pathlib import Path

import networkx as nx

from ..nodes import Node
from ..readers.files import FileName, bundled, collector_paused, find_file
from ..readers.table import Table
from .graphml import MAX_GRAPHML_MEGABYTES, OSM_CREDIT, read_graphml
from .road_files import RoadRow, read_places, read_roads

# Any map in data/ that has a file of places.
MAPS = sorted(
    file.name.removesuffix("_places.csv") for file in bundled("").parent.glob("*_places.csv")
)
INTEGER = "(0|-?[1-9][0-9]{0,30})"


@collector_paused()
def load_map(
    name_or_path: FileName,
    places: FileName | None = None,
    directed: bool | None = None,
    *,
    encoding: str | None = None,
) -> nx.Graph:
    """Load a built-in map by name, a CSV of roads, or a GraphML file. Lengths are in "weight".

    `places` is a CSV of coordinates or estimates. A row of roads is two-way, unless a "oneway"
    column or `directed=True` says otherwise. `encoding` is for a CSV that is not in Unicode.

    >>> load_map("london_nice")["London"]["Paris"]
    {'weight': 461}
    """
    places_path = None if places is None else find_file(places)
    if isinstance(name_or_path, str) and name_or_path in MAPS:
        if directed:
            raise ValueError(f"The roads of {name_or_path} are two-way: remove directed=True.")
        return built_in_map(name_or_path, places_path, encoding)
    if not str(name_or_path).lower().endswith((".graphml", ".xml")):
        return map_from_csv(find_file(name_or_path, MAPS), places_path, directed, encoding)
    graph = read_graphml(find_file(name_or_path, MAPS, MAX_GRAPHML_MEGABYTES))
    if places_path:
        graph.add_nodes_from(read_places(places_path, graph, encoding).items())
    to_node = node_parser(graph)
    return graph if to_node is str else nx.relabel_nodes(graph, to_node)


def built_in_map(name: str, places_path: Path | None, encoding: str | None) -> nx.Graph:
    graph = map_from_csv(bundled(name), places_path or bundled(f"{name}_places"), False, encoding)

    def pop_column(title: str) -> dict[Node, str | float]:
        return {node: at.pop(title) for node, at in graph.nodes(data=True) if title in at}

    if estimates := pop_column("km_to_nice") or pop_column("km_to_bucharest"):
        graph.graph["estimates"] = estimates
    if name == "helsinki":
        landmarks = [(landmark, node) for node, landmark in pop_column("landmark").items()]
        graph.graph.update(credit=OSM_CREDIT, landmarks=dict(sorted(landmarks)))
    return graph


def map_from_csv(
    path: Path, places_path: Path | None, directed: bool | None, encoding: str | None
) -> nx.Graph:
    table, roads, unit = read_roads(path, encoding)
    if directed is None:
        require_clear_directions(table, roads)
    names = dict.fromkeys(name for road in roads for name in (road.start, road.end))
    places = read_places(places_path, names, encoding) if places_path else {}
    to_node = node_parser([*names, *places])
    graph = graph_of_roads(*with_ways_back(table, roads, bool(directed)), to_node)
    graph.add_nodes_from((to_node(name), fields) for name, fields in places.items())
    if {"u", "v", "osmid", "length"} <= set(table.header):  # OSMnx's table of edges
        graph.graph.update(credit=OSM_CREDIT, unit="m")
    if unit:
        graph.graph["unit"] = unit
    return graph


def node_parser(names: Collection[str]) -> Callable[[str], Node]:
    """Names become integers or cells only if all can do so unchanged, which "007" cannot."""
    if all(re.fullmatch(INTEGER, name) for name in names):
        return int
    if all(re.fullmatch(rf"\({INTEGER}, {INTEGER}\)", name) for name in names):
        return literal_eval
    return str


def require_clear_directions(table: Table, roads: list[RoadRow]) -> None:
    """If most roads have a row each way, one that has not is either one-way or a mistake."""
    pairs = {road[:2] for road in roads if road.start != road.end}
    single = {(a, b) for a, b in pairs if (b, a) not in pairs}
    if (len(pairs) - len(single)) / 2 > len(single):
        for row, road in enumerate(roads):
            if road.one_way is None and road[:2] in single:
                raise table.error(
                    row,
                    f"most roads have a row for each direction, but {road.start} to {road.end} "
                    "has no way back. Pass directed=True if each row is one-way, or "
                    "directed=False if every road is two-way.",
                )


def shortest_roads(roads: Collection[RoadRow], pair: Callable = tuple) -> dict[Node, RoadRow]:
    """The shortest road between each two ends. With `pair=frozenset`, direction is ignored.

    Of equally short roads, the last one counts.
    """
    return {pair(road[:2]): road for road in sorted(roads, key=lambda road: -road.length)}


def with_ways_back(
    table: Table, roads: list[RoadRow], directed: bool
) -> tuple[list[RoadRow], bool]:
    """The roads, and whether the graph is directed. If it is, two-way roads get a row each way."""
    two_way = {
        row: road
        for row, road in enumerate(roads)
        if not (directed if road.one_way is None else road.one_way)
    }
    directed = directed or len(two_way) < len(roads)
    shortest, ways_back = shortest_roads(two_way.values()), []
    for row, (start, end, length, one_way, fields) in two_way.items():
        there, back = shortest[start, end], shortest.get((end, start))
        if back is None:
            ways_back.append(RoadRow(end, start, length, one_way, fields))
        elif not math.isclose(there.length, back.length):
            advice = "pass directed=True" if one_way is None else "mark both as one-way"
            raise table.error(
                row,
                f"{start} to {end} is {there.length}, but the way back is {back.length}. "
                f"If each of these rows is one-way, {advice}. If not, remove the longer.",
            )
        elif there.fields != back.fields:
            directed = True  # Uphill may be no longer than downhill, but it is slower.
    return roads + ways_back if directed else roads, directed


def graph_of_roads(
    roads: list[RoadRow], directed: bool, to_node: Callable[[str], Node]
) -> nx.Graph:
    """Keep the shortest road between two places, or all roads if a longer one has its uses."""
    pair = tuple if directed else frozenset
    shortest = shortest_roads(roads[::-1], pair)
    kept = [shortest[pair(road[:2])] for road in roads]
    graph: nx.Graph = nx.DiGraph() if directed else nx.Graph()
    # The longer road may be the quicker one, and weight="minutes" has to find it.
    if len(shortest) < len(roads) and any(map(is_better_somehow, roads, kept)):
        graph, kept = nx.MultiDiGraph() if directed else nx.MultiGraph(), roads
    graph.add_edges_from(
        (to_node(road.start), to_node(road.end), best.fields | {"weight": best.length})
        for road, best in zip(roads, kept, strict=True)
    )
    return graph


def is_better_somehow(road: RoadRow, rival: RoadRow) -> bool:
    """Has the road a lower number than its rival, in any of the other columns?"""
    for title, value in road.fields.items():
        other = rival.fields.get(title, "")
        if not isinstance(value, str) and (isinstance(other, str) or value < other):
            return True
    return False
