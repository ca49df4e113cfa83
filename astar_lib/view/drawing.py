"""Pictures of a graph, one step of a search, its tree, an audit.

They are ordinary matplotlib figures, except on the site, where the browser paints them.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import networkx as nx
from IPython.display import display

from ..heuristics import Audit, euclidean, manhattan
from ..nodes import Cell, Node
from ..numbers import together
from ..problem import GraphLike, Heuristic, as_graph, require_node
from ..record import Search
from ..spaces import StateSpace
from .audit_picture import audit_panels
from .evidence import route_panels
from .optional import has_matplotlib
from .playback import Playback, estimates_shown, require_search, resolve_step, shared_scene
from .scene.frames import Frames, description
from .scene.labels import text_width
from .scene.layers import Layer, circle, radial
from .scene.map_scene import FULL_SIZE
from .scene.tree_scene import tree_frames
from .web_picture import web_picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LARGEST_TREE = 1500, 1500


def draw(
    thing: GraphLike | Search | Audit,
    step: int | None = None,
    ax: Axes | None = None,
    *,
    heuristic: Heuristic | None = None,
    start: Node = None,
    goal: Node = None,
) -> None:
    """Draw a graph, a search (at its last step, unless told another) or an audit.

    A graph can have its `start` and `goal` marked. Give it a `heuristic` to see H by each
    node; one that is a function needs the goal.
    """
    if isinstance(thing, Audit):
        show_panels(audit_panels(thing), 0, ax)
    elif isinstance(thing, Search) and isinstance(thing.graph, StateSpace):
        draw_tree(thing, step, ax)
    elif isinstance(thing, Search):
        playback = Playback(thing)
        frames = playback.frames(shared_scene([playback], grow=True))
        show_panels([frames], resolve_step(frames.last, step), ax)
    else:
        graph = as_graph(thing)
        start, goal = start_or_goal(graph, "start", start), start_or_goal(graph, "goal", goal)
        if goal is None and callable(heuristic):
            raise ValueError("To show this heuristic, give its goal: draw(..., goal=...).")
        estimates = {} if heuristic is None else estimates_shown(graph, heuristic, goal)
        show_panels(route_panels(graph, FULL_SIZE, start, goal, estimates), 0, ax)


def draw_tree(search: Search, step: int | None = None, ax: Axes | None = None) -> None:
    """Draw the search tree, with F = G + H at each node. Of a big one, draw the current part."""
    require_search(search)
    step = resolve_step(len(search.taken), step)
    show_panels([tree_frames(Playback(search), LARGEST_TREE, [step])], step, ax)


def draw_distances(maze: nx.Graph, cell: Cell, goal: Cell) -> None:
    """The Manhattan and the Euclidean distance from one cell, drawn over the maze."""
    require_node(maze, cell, "cell")
    require_node(maze, goal, "goal")
    lengths = together(manhattan(cell, goal), euclidean(cell, goal))
    titles = f"Manhattan: {lengths[0]}", f"Euclidean: {lengths[1]}"
    panels = route_panels(maze, (300, 300), None, goal, {}, [(title, (), ()) for title in titles])
    here, there = map(panels[0].scene.point, (cell, goal))
    for panel, corners in zip(panels, ([(here[0], there[1])], []), strict=True):
        panel.extras = [
            Layer("lines", [[here, *corners, there]], "estimate", size=4, dash=(8, 4)),
            Layer("stamps", [here], fill="estimate", shape=circle(8)),
        ]
    show_panels(panels)


def draw_closed(
    graph: GraphLike,
    closed: Mapping[str, Collection[Node]],
    start: Node = None,
    goal: Node = None,
    route: Sequence[Node] = (),
    marked: Iterable[Node] = (),
) -> None:
    """Draw a map for each named set of expanded nodes, with the `marked` nodes as landmarks."""
    graph, marked = as_graph(graph), list(marked)
    for node in set(marked).union(*closed.values()):
        require_node(graph, node, "node")
    routes = [
        (f"{name}: {len(nodes):,} expanded" if nodes else name, route, nodes)
        for name, nodes in closed.items()
    ]
    size = min(FULL_SIZE[0], 840 // max(1, len(routes))), FULL_SIZE[1]
    start, goal = start_or_goal(graph, "start", start), start_or_goal(graph, "goal", goal)
    panels = route_panels(graph, size, start, goal, {}, routes)
    for panel in panels:
        points, diamond = list(map(panel.scene.point, marked)), radial([9] * 4)
        panel.extras.append(
            Layer("stamps", points, "paper", "estimate", 1, diamond, key="landmark")
        )
    show_panels(panels)


def start_or_goal(graph: nx.Graph, role: str, node: Node) -> Node:
    """The start or the goal that was asked for, or else the one that came with the map."""
    if node is None:
        return graph.graph.get(role)
    require_node(graph, node, role)
    return node


def show_panels(panels: Sequence[Frames], step: int = 0, ax: Axes | None = None) -> None:
    """Paint panels in a row with their key, on `ax` if that is given."""
    if ax is None and not has_matplotlib():
        display({"text/html": web_picture(panels, step), "text/plain": "<Picture>"}, raw=True)
        return
    import matplotlib.pyplot as plt

    from .painter import Painter, describe, paint_panels, title_of

    scene = panels[0].scene
    key = list({sample.key: sample for panel in panels for sample in panel.key()}.values())
    width, needed = scene.width * len(panels), sum(text_width(s.key, 12) + 36 for s in key)
    rows = math.ceil(needed / max(width, 400))
    if ax is None:
        margin = max(0, min(needed, 440) - width), 22 * rows
        painter = paint_panels(plt.figure(), panels, step, len(panels), margin)
        describe(plt.gcf(), description(panels, step))
    else:
        ax.set_axis_off()
        share = 1 / len(panels)
        for i, panel in reversed(list(enumerate(panels))):  # The key goes under the first.
            part = ax if share == 1 else ax.inset_axes((i * share, 0, share, 1))
            painter = Painter(part, panel.scene.width, panel.scene.height)
            painter.frame(panel, step)
            painter.title(title_of(panel, step))
    if key:
        painter.key(key, math.ceil(len(key) / rows))
