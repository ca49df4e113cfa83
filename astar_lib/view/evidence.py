"""Maps with given routes and closed nodes on them, as in the picture of a check's report."""

from base64 import b64encode
from collections.abc import Collection, Sequence
from html import escape
from itertools import pairwise, takewhile

import networkx as nx

from ..nodes import Node
from ..problem import GraphLike, Heuristic, Weight, as_graph
from .optional import has_matplotlib
from .playback import estimates_shown
from .scene.frames import Frames, Look, description
from .scene.layers import Layer, Scene, cross
from .scene.layout import grid_of
from .scene.map_scene import lay_out
from .still import still
from .web_picture import web_picture

RoutePanel = tuple[str, Sequence[Node], Collection[Node]]  # a caption, a route, closed nodes


def routes_picture(
    graph: GraphLike,
    start: Node,
    goal: Node,
    heuristic: Heuristic | None,
    routes: Sequence[RoutePanel],
    weight: Weight,
) -> str:
    """The HTML of a picture with a panel for each route."""
    graph = as_graph(graph)
    estimates = estimates_shown(graph, heuristic, goal) if heuristic and not grid_of(graph) else {}
    panels = route_panels(graph, (400, 290), start, goal, estimates, routes, weight)
    if not has_matplotlib():
        return web_picture(panels, 0)
    alt, png = escape(description(panels, 0)), b64encode(still(panels, 0)).decode()
    return f'<img alt="{alt}" src="data:image/png;base64,{png}">'


def route_panels(
    graph: nx.Graph,
    size: tuple[int, int],
    start: Node,
    goal: Node,
    estimates: dict[Node, str],
    routes: Sequence[RoutePanel] = (),
    weight: Weight = "weight",
) -> list[Frames]:
    """One frame for each route, or for the bare map. A route ends at its first impossible step."""
    if estimates and not grid_of(graph):
        estimates = {node: f"H {h}" for node, h in estimates.items()}
    scene = lay_out(graph, size, weight, max(estimates.values(), key=len, default=""), grow=True)
    panels = []
    for caption, route, closed in routes or [("", [], [])]:
        nodes = list(takewhile(graph.has_node, route))
        possible_moves = len(list(takewhile(lambda move: graph.has_edge(*move), pairwise(nodes))))
        looks = {node: Look(figure=figure) for node, figure in estimates.items()}
        looks |= {node: Look("closed", figure=estimates.get(node, "")) for node in closed}
        panel = Frames(scene, caption, start, goal)
        panel.add(looks, nodes[: possible_moves + 1])
        if possible_moves + 1 < len(nodes):
            panel.extras = fault_layers(
                scene, nodes[possible_moves], nodes[possible_moves + 1], since=0
            )
        panels.append(panel)
    return panels


def fault_layers(scene: Scene, here: Node, there: Node, since: int) -> list[Layer]:
    """An impossible step, crossed out."""
    a, b = scene.point(here), scene.point(there)
    middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    meaning = "impossible step"
    return [
        Layer("lines", [[a, b]], "fault", size=3, dash=(3, 6), since=since),
        Layer("stamps", [middle], "paper", "fault", 1.5, cross(12), since=since, key=meaning),
    ]
