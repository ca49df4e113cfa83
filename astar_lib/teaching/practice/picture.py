"""A question's map as an exam paper has it: black on white, with each name inside its node.

The maps of `view.draw` are too fine for a phone or a photocopier. Every question fits one frame,
so its lettering is large and always the same size.
"""

from collections.abc import Mapping

import networkx as nx

from ...nodes import Node
from ...numbers import number
from ...view.scene.frames import Frames, Look
from ...view.scene.layers import Layer, Scene, Word, circle
from ...view.scene.map_scene import lay_out

WIDTH, HEIGHT = 432, 312  # pixels
BORDER = 0.6  # round the nodes' centres, in the units of their x and y
NODE_RADIUS = 27.5
GAP = 12  # left in a road on each side of its length


def exam_map(graph: nx.Graph, heuristic: Mapping[Node, float], *ends: Node) -> Frames:
    """An invented map, with H if `heuristic` has any. The `ends` get a heavier rim."""
    xs, ys = nx.get_node_attributes(graph, "x"), nx.get_node_attributes(graph, "y")
    right, top = max(xs.values()) + BORDER, max(ys.values()) + BORDER
    at = {
        node: (
            WIDTH * (xs[node] + BORDER) / (right + BORDER),
            HEIGHT * (top - ys[node]) / (2 * top),
        )
        for node in graph
    }
    roads = [(at[a], at[b]) for a, b in graph.edges]
    middles = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in roads]
    lengths = list(map(Word, middles, map(str, nx.get_edge_attributes(graph, "weight").values())))
    names = [Word(at[node], node, (0, -10 if heuristic else 0)) for node in graph]
    estimates = [
        Word(at[node], f"H {heuristic.get(node, '?')}", (0, 9)) for node in graph if heuristic
    ]
    disc = circle(NODE_RADIUS)
    layers = [
        Layer("lines", roads, "ink", size=1.5),
        Layer("stamps", middles, fill="paper", shape=circle(GAP)),
        Layer(
            "stamps", [at[node] for node in graph if node not in ends], "ink", "paper", 1.5, disc
        ),
        Layer("stamps", [at[node] for node in ends], "ink", "paper", 4, disc),
        Layer("words", lengths, "ink", size=18.5),
        Layer("words", names, "ink", size=18.5 if heuristic else 23, font="bold"),
        Layer("words", estimates, "ink", size=15.5),
    ]
    frames = Frames(
        Scene("places", WIDTH, HEIGHT, list(at), list(at), list(at.values()), 0, layers)
    )
    frames.add({})
    return frames


def own_map(graph: nx.Graph, heuristic: Mapping[Node, float], *ends: Node) -> Frames:
    """A lecturer's graph may have any shape and long names, so it is drawn as the lessons' are."""
    figures = {node: f"H {number(h)}" for node, h in heuristic.items()}
    scene = lay_out(graph, figure=max(figures.values(), key=len, default=""), grow=True)
    frames = Frames(scene, "", *ends)
    frames.add({node: Look(figure=figure) for node, figure in figures.items()})
    return frames
