"""Read GraphML as OSMnx or NetworkX saves it."""

import math
from pathlib import Path
from xml.etree.ElementTree import ParseError

import networkx as nx

from .headers import matching_columns
from .road_files import LENGTH_TITLES, MAX_DEGREES, unit_in

MAX_GRAPHML_MEGABYTES = 250
OSM_CREDIT = "© OpenStreetMap contributors (ODbL)"
# OSMnx writes every value as text. These are the ones that it reads back as numbers.
OSMNX_NUMBERS = ("length", "travel_time", "speed_kph", "grade", "grade_abs", "bearing")


def number_or_nan(value: str | float) -> float:
    """NaN fails every range check, so a value that is no number is refused by those."""
    try:
        return value if type(value) is int else float(value)
    except ValueError:
        return math.nan


def read_graphml(path: Path) -> nx.Graph:
    try:
        graph = nx.read_graphml(path)
    except (ParseError, nx.NetworkXError, ValueError, LookupError) as error:
        raise ValueError(f"{path.name} cannot be read as GraphML: {error}") from None
    read_lengths(path, graph)
    read_coordinates(path, graph)
    if "osmnx" in str(graph.graph.get("created_with")).lower():
        graph.graph.update(credit=OSM_CREDIT, unit="m")
    return graph


def read_lengths(path: Path, graph: nx.Graph) -> None:
    default = graph.graph.pop("edge_default", {})
    keys = sorted(set(default).union(*(road for *_, road in graph.edges(data=True))))
    # A plain "length" is preferred to any other distance.
    found = [keys[i] for i in matching_columns(keys, ["weight", "length", *LENGTH_TITLES])]
    if len(found) > 1:
        raise ValueError(f"{path.name}: {found} could each be the length. Call one 'weight'.")
    for a, b, road in graph.edges(data=True):
        road.update(default | road)
        for key in OSMNX_NUMBERS:
            if math.isfinite(value := number_or_nan(road.get(key, math.nan))):
                road[key] = value
        for key in found:
            if not 0 <= (value := number_or_nan(road.get(key, math.nan))) < math.inf:
                has = f"{key} {road[key]!r}" if key in road else f"no {key}"
                cause = f"the road from {a} to {b} has {has}. It needs a number, 0 or more."
                raise ValueError(f"{path.name}: {cause}")
            road[key] = road["weight"] = value
    if found and (unit := unit_in(found[0])):
        graph.graph["unit"] = unit


def read_coordinates(path: Path, graph: nx.Graph) -> None:
    default = graph.graph.pop("node_default", {})
    crs = str(graph.graph.get("crs")).lower()
    renamed = {"latitude": "lat", "longitude": "lon"}
    if crs.endswith(("epsg:4326", "crs84")) or "longlat" in crs:
        renamed |= {"y": "lat", "x": "lon"}
    for node, at in graph.nodes(data=True):
        at.update(default | at)
        at.update({new: at.pop(old) for old, new in renamed.items() if old in at})
        for axis in at.keys() & {"lat", "lon", "x", "y"}:
            value = float(number_or_nan(at[axis]))
            if not math.isfinite(value) or abs(value) > MAX_DEGREES.get(axis, math.inf):
                raise ValueError(f"{path.name}: {at[axis]!r} cannot be the {axis} of node {node}.")
            at[axis] = value
