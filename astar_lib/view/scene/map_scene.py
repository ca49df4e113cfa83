"""The scene of a graph: the land, roads, markers and labels of a map."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files

import networkx as nx
import numpy as np

from ...heuristics import Point, all_roads
from ...nodes import Node
from ...numbers import together
from ...problem import Weight, has_lengths, weight_in
from .grid_scene import grid_scene
from .labels import LINE_HEIGHT, NAME_SIZE, SMALL_SIZE, as_point, text_width
from .layers import Layer, Scene, Word, circle, end_markers, rectangle
from .layout import grid_of, positions_of
from .map_plan import BEND, DrawnRoad, MapPlan, curve, plan_map

FULL_SIZE = 640, 440  # fits beside the open list in JupyterLab, on a screen of 1366 by 650
MOST_LABELLED = 40  # nodes; a larger map shows its lengths and figures only on zooming or hovering
MOST_NAMED = 100  # nodes; a larger map is drawn as streets, and hides its names in the same way
PADDING = 8
# The factors by which a crowded map may grow. A notebook would shrink one that was any wider.
GROWTH = [(1, 1), (1.3, 1.3), (1.6, 1.85)]
ARROWHEAD = [(11, 0), (21, 4), (21, -4)]


def lay_out(
    graph: nx.Graph,
    size: tuple[int, int] = FULL_SIZE,
    weight: Weight = "weight",
    figure: str = "",
    grow: bool = False,
) -> Scene:
    """Make a graph's scene, with room by each node for a figure as long as `figure`.

    Labels that do not fit in `size` appear on zooming in. A picture that cannot be zoomed may
    `grow` to make room for them.
    """
    if not graph:
        raise ValueError("This graph has no nodes, so there is nothing to draw.")
    if sides := grid_of(graph):
        return grid_scene(graph, *sides, size, figure)
    factors = GROWTH if grow else GROWTH[:1]
    if MOST_LABELLED < len(graph) <= MOST_NAMED:  # So many names always need the largest size.
        factors = factors[-1:]
    for factor in factors:
        scene = map_scene(graph, np.multiply(size, factor), weight, figure)
        if not scene.crowded:
            break
    return scene


def map_scene(graph: nx.Graph, size: np.ndarray, weight: Weight, figure: str) -> Scene:
    names, roads = names_of(graph), roads_of(graph, weight)
    positions, projection = positions_of(graph)
    extent, streets = np.maximum(np.ptp(positions, axis=0), 1e-9), len(graph) > MOST_NAMED
    labelled = len(graph) <= MOST_LABELLED and len(roads) <= 3 * MOST_LABELLED
    figure = figure if labelled else ""
    if streets:
        scale = min(size * (1, 1.2) / extent)
        plan = MapPlan(positions * scale, roads, {}, [], crowded=False)
    else:
        typical = np.median([math.dist(*positions[list(road[:2])]) for road in roads] or [0])
        # The second limit keeps a graph of three nodes from filling the page.
        scale = min(*(size - (120, 66)) / extent, max(150, size[0] / 4) / (typical + 1e-12))
        at, halves = map(as_point, positions * scale), (name_size(n, figure) for n in names)
        plan = plan_map(tuple(at), tuple(halves), tuple(roads), labelled, *size)

    everything = np.vstack([plan.points - 18, plan.points + 18, *plan.covered])
    corner = everything.min(axis=0) - PADDING
    width, height = np.ceil(np.ptp(everything, axis=0) + 2 * PADDING).astype(int).tolist()
    points = [(x, y) for x, y in (plan.points - corner).round(2).tolist()]
    scene = Scene("streets" if streets else "places", width, height, list(graph), names, points, 18)
    scene.crowded = plan.crowded
    if projection:
        add_land(scene, [land * projection * scale - corner for land in countries()])
    add_roads(scene, plan.roads)
    placed = {i: word._replace(at=as_point(word.at - corner)) for i, word in plan.labels.items()}
    add_markers(scene, label_layers(scene, placed, plan.roads, figure))
    if credit := graph.graph.get("credit"):
        word = Word((width, height), str(credit), (-4, -9))
        scene.layers.append(Layer("words", [word], "faint", "paper", 10, align="right"))
    return scene


def names_of(graph: nx.Graph) -> list[str]:
    landmarks = graph.graph.get("landmarks")
    known: dict[Node, str] = {}
    if isinstance(landmarks, Mapping):
        known = {node: name for name, node in landmarks.items()}
    return [" ".join(str(known.get(node, node)).splitlines()) for node in graph]


def wrap_name(name: str) -> list[str]:
    """A long name takes two lines, which keeps it near its marker. Hovering shows one in full.

    >>> wrap_name("Newcastle upon Tyne"), wrap_name("St Ives")
    (['Newcastle', 'upon Tyne'], ['St Ives'])
    """
    name = name if len(name) <= 30 else name[:28] + "…"
    splits = [[name[:i], name[i + 1 :]] for i, letter in enumerate(name) if letter == " "]
    if len(name) <= 11 or not splits:
        return [name]
    return min(splits, key=lambda lines: max(map(len, lines)))


def name_size(name: str, figure: str) -> Point:
    """Half the width and half the height of a name, with a figure under it."""
    widths = [text_width(line, NAME_SIZE, bold=True) for line in wrap_name(name)]
    height = 1.2 * NAME_SIZE * len(widths) + (LINE_HEIGHT - 1 if figure else 0)
    return round(max(*widths, text_width(figure, SMALL_SIZE)) / 2 + 1), round(height / 2, 1)


def roads_of(graph: nx.Graph, weight: Weight) -> list[DrawnRoad]:
    """Each road to draw. One that is the same both ways is drawn once."""
    weight = weight_in(graph, weight)
    measured = has_lengths(graph, weight) if isinstance(weight, str) else weight is not None
    lengths = all_roads(graph, weight if measured else None)
    distinct = list(set(lengths.values())) if measured else []
    texts = dict(zip(distinct, together(*distinct), strict=True))
    number = {node: i for i, node in enumerate(graph)}
    roads = []
    for (a, b), length in lengths.items():
        back = lengths.get((b, a))
        if number[a] < number[b] or back != length:
            bend = 0 if back in (None, length) else BEND
            text = texts.get(length, "")
            roads.append(DrawnRoad(number[a], number[b], text, back != length, bend))
    return roads


@cache
def countries() -> list[np.ndarray]:
    features = json.loads(files("astar_lib.data").joinpath("europe.geojson").read_bytes())
    return [np.array(p[0]) for f in features["features"] for p in f["geometry"]["coordinates"]]


def add_land(scene: Scene, outlines: list[np.ndarray]) -> None:
    """Add the coastline, unless the map is outside Europe or too small for so coarse a line."""
    low, high = np.vstack(outlines).min(axis=0), np.vstack(outlines).max(axis=0)
    if high[1] - low[1] < 60 * scene.height and ((low < scene.at) & (scene.at < high)).all():
        scene.background = "sea"
        shapes = [outline.round(1).tolist() for outline in outlines]
        scene.layers.append(Layer("lines", shapes, "border", "land", 0.7))


def add_roads(scene: Scene, roads: Sequence[DrawnRoad]) -> None:
    points, arrowheads, streets = np.array(scene.at), [], scene.kind == "streets"
    for road in [] if streets else roads:
        way = curve(road, points, 25).round(1).tolist()
        if road.one_way:
            arrowheads.append(way[-1] + way[-4])
        if road.bend:
            scene.bends.setdefault(road.tail, {})[road.head] = way[1:-1]
            # The way back shares this bend, unless it has one of its own.
            scene.bends.setdefault(road.head, {}).setdefault(road.tail, way[-2:0:-1])
    lines = [scene.road(road.tail, road.head) for road in roads]
    scene.layers += [
        Layer("lines", lines, "road", size=0.6 if streets else 1.6),
        Layer("stamps", arrowheads, fill="faint", shape=ARROWHEAD),
    ]


def add_markers(scene: Scene, labels: list[Layer]) -> None:
    """The markers and routes of a search. Each state has a shape as well as a colour."""
    count, streets = len(scene.nodes), scene.kind == "streets"
    radius = 8.5 if count <= MOST_LABELLED else 5.5
    if streets:
        radius = min(4, max(2.4, 100 / math.sqrt(count)))
    scene.radius, rim, square = radius + 1.4, radius / 7, rectangle(radius, radius)
    links = Layer("lines", "links", "parent", size=0.9 if streets else 2, key="way to parent")
    route = Layer("lines", "route", "route", size=8, alpha=0.6, key="route")
    unreached = Layer("stamps", "unreached", "ink", "paper", rim, circle(radius * 0.85))
    closed = Layer("stamps", "closed", "ink", "closed", rim, circle(radius), key="closed")
    waiting = Layer("stamps", "open", "ink", "open", rim, square, key="open")
    large = circle(max(radius * 1.25, 6))
    current = Layer("stamps", "current", "ink", "current", 2.2, large, key="just taken")
    if streets:
        closed = replace(closed, colour=None, shape=square)
        unreached = replace(unreached, shape=circle(2), scales=(count / 700 + 2, 1e9))
        route = replace(route, size=3.5, alpha=0.9)
        scene.layers += [closed, links, unreached, waiting, route, current, *labels]
    else:  # Leader lines start at the middle of a marker, so the labels go under the markers.
        scene.layers += [links, route, *labels, unreached, closed, waiting, current]
    scene.layers += end_markers(9) if streets else end_markers(6.3, rim=None)


def label_layers(
    scene: Scene, placed: dict[int, Word], roads: Sequence[DrawnRoad], figure: str
) -> list[Layer]:
    """The layers of names, figures and lengths. A browser looks for room for those not `placed`.

    The most important come first, because it leaves out the later of two that overlap.
    """
    lengths, more_lengths = [], []
    scene.figure_width = text_width(figure, SMALL_SIZE)
    for node, name in enumerate(scene.names):
        if word := placed.get(node):
            x, y = word.offset
            if figure:  # The two share the place.
                scene.beside[node] = x, y + name_size(name, figure)[1] - LINE_HEIGHT / 2
                y -= (LINE_HEIGHT - 1) / 2
            text = "\n".join(wrap_name(name))
            scene.labels[node] = Word(scene.at[node], text, (x, y), word.leader)
    for label, road in enumerate((road for road in roads if road.length), len(scene.names)):
        if label in placed:
            lengths.append(placed[label]._replace(text=road.length))
        else:
            more_lengths.append(Word(middle_of(road, scene), road.length))
    zoomed_in = max(1.5, math.sqrt(len(scene.nodes)) / 9), 1e9
    return [
        Layer("words", "names", "ink", "paper", NAME_SIZE, font="bold", alpha=0.65),
        Layer("words", "wrong", "paper", "fault", SMALL_SIZE),
        Layer("words", "figures", "ink", "paper", SMALL_SIZE, font="italic", alpha=0.65),
        Layer("words", lengths, "faint", "paper", SMALL_SIZE),
        Layer("words", more_lengths, "faint", "paper", SMALL_SIZE, scales=zoomed_in),
    ]


def middle_of(road: DrawnRoad, scene: Scene) -> Point:
    line = scene.road(road.tail, road.head)
    (x, y), (x2, y2) = line[len(line) // 2 - 1 :][:2]
    share = 0.65 if road.bend else 0.5  # On streets, both directions lie on one line.
    return round(x + (x2 - x) * share, 2), round(y + (y2 - y) * share, 2)
