"""The scene of a maze or a grid: its walls, mud and numbering, and a search in its cells."""

import math
from dataclasses import replace

import networkx as nx
import numpy as np

from .labels import text_width
from .layers import Grid, Layer, Scene, Word, circle, end_markers, rectangle

MARGIN = 26  # for the numbers of the rows and columns
# Two shapes, in cells.
ARROW = np.array([(0.47, 0), (0.35, 0.09), (0.35, -0.09)])
RIPPLE = np.array([(-0.3, 0.34), (-0.1, 0.22), (0.1, 0.34), (0.3, 0.22)])


def grid_scene(
    graph: nx.Graph, rows: range, cols: range, size: tuple[int, int], figure: str
) -> Scene:
    """Make a grid's scene. The font is sized so that `figure`, the longest, fits in a cell."""
    room = min(np.subtract(size, MARGIN + 6) / (len(cols), len(rows)))
    unit = min(84, math.floor(room)) if room > 6 else math.ceil(room)
    xs, ys = ({n: MARGIN + (i + 0.5) * unit for i, n in enumerate(s)} for s in (cols, rows))
    width, height = (MARGIN + len(side) * unit + 6 for side in (cols, rows))
    at = [(xs[col], ys[row]) for row, col in graph]
    names = [f"({row}, {col})" for row, col in graph]
    scene = Scene("cells", width, height, list(graph), names, at, unit * 0.71)
    scene.grid, scene.inside = Grid(MARGIN, unit, len(rows), len(cols)), (0, 0)

    blocked = [(xs[col], ys[row]) for row in rows for col in cols if (row, col) not in scene.index]
    mud = [scene.point(cell) for cell, ground in graph.nodes.items() if ground.get("mud")]
    ripples = (np.reshape(mud, (-1, 1, 2)) + RIPPLE * unit).round(2).tolist()
    labels = [
        Word(scene.point(cell), str(label), (0.45 * unit, -0.37 * unit))
        for cell, label in nx.get_node_attributes(graph, "label").items()
    ]
    font = min(0.74 * unit / (text_width(figure, 1) or 1), unit / 2.6, 17)
    readable = 9 / font if figure else 1e9  # the magnification from which figures are shown
    no_figures, figures = (0, readable), (readable, 1e9)
    outlined = Layer("stamps", [], "ink", shape=rectangle(unit * 0.4, unit * 0.4))
    outlined = replace(outlined, scales=from_cell_size(8, unit))
    route = Layer("lines", "route", "route", size=unit * 0.3, alpha=0.3, scales=figures)
    arrow = (ARROW * unit).tolist()
    in_cells = [
        Layer("cells", "closed", fill="closed", key="closed"),
        Layer("cells", "open", fill="open"),
        Layer("cells", "current", fill="current"),
        replace(outlined, items="open", fill="open", size=min(0.8, unit / 20), key="open"),
        replace(
            outlined, items="current", fill="current", size=min(2.4, unit / 8), key="just taken"
        ),
        Layer("cells", mud, fill="mud", alpha=0.35, key="mud"),
        Layer("lines", ripples, "mud", size=min(1, unit / 16), scales=outlined.scales),
        route,
        Layer("stamps", "arrows", fill="parent", shape=arrow, scales=from_cell_size(16, unit)),
        Layer("cells", blocked, fill="wall"),
        *wall_layers(graph, rows, cols, unit),
        Layer("words", "wrong", "paper", "fault", font, scales=figures),
        Layer("words", "figures", "ink", size=font, scales=figures),
        Layer(
            "words",
            labels,
            "ink",
            "paper",
            unit / 6,
            align="right",
            scales=from_cell_size(30, unit),
        ),
        *(replace(end, scales=figures) for end in end_markers(unit * 0.15, (-unit * 0.29,) * 2)),
    ]
    scene.layers = [replace(layer, grows=True) for layer in in_cells]
    bold_route = replace(route, size=max(2, unit * 0.3), alpha=0.75, scales=no_figures, key="route")
    scene.layers.insert(in_cells.index(route), bold_route)
    scene.layers.append(Layer("words", numbering(xs, ys, unit), "faint", size=10))
    ends = end_markers(min(15, max(8, unit * 0.36)))
    if unit < 8:  # A cell's colour alone would not show where the search is.
        ends.insert(0, Layer("stamps", "current", "ink", "current", 2, circle(6)))
    scene.layers += [replace(marker, scales=no_figures) for marker in ends]
    return scene


def from_cell_size(pixels: int, unit: float) -> tuple[float, float]:
    """The `scales` of a layer that is shown once a cell is this many pixels wide."""
    return pixels / unit, 1e9


def wall_layers(graph: nx.Graph, rows: range, cols: range, unit: float) -> list[Layer]:
    """Faint lines between the cells, a wall wherever no edge joins two, and the frame."""
    east, south = np.zeros((2, len(rows), len(cols)), dtype=bool)
    around = dict(graph.adjacency())
    for cell, joined in around.items():
        row, col = cell
        for walled, beside in ((east, (row, col + 1)), (south, (row + 1, col))):
            if beside not in joined and beside in around and cell not in around[beside]:
                walled[row - rows.start, col - cols.start] = True
    corners = MARGIN + unit * np.vstack([wall_runs(south), wall_runs(east.T)[..., ::-1]])
    tails, heads = (zip(*end, strict=True) for end in corners.transpose(1, 2, 0).tolist())
    xs, ys = ([MARGIN + i * unit for i in range(len(side) + 1)] for side in (cols, rows))
    rules = [[(x, ys[0]), (x, ys[-1])] for x in xs] + [[(xs[0], y), (xs[-1], y)] for y in ys]
    frame = [(xs[i], ys[j]) for i, j in ((0, 0), (-1, 0), (-1, -1), (0, -1), (0, 0))]
    thickness = min(3.5, unit / 8)
    return [
        Layer(
            "lines",
            rules,
            "road",
            size=min(0.5, unit / 30),
            alpha=0.45,
            scales=from_cell_size(8, unit),
        ),
        Layer("lines", list(zip(tails, heads, strict=True)), "wall", size=thickness),
        Layer("lines", [frame], "wall", size=max(thickness, min(1.5, unit / 3))),
    ]


def wall_runs(walled: np.ndarray) -> np.ndarray:
    """Each unbroken wall under a row of cells, as two (column, row) corners.

    >>> wall_runs(np.array([[True, True, False, True]])).tolist()
    [[[0, 1], [2, 1]], [[3, 1], [4, 1]]]
    """
    rows, cols = np.nonzero(np.diff(walled, prepend=False, append=False))
    return np.column_stack([cols, rows + 1]).reshape(-1, 2, 2)


def numbering(xs: dict[int, float], ys: dict[int, float], unit: float) -> list[Word]:
    every = 1 if unit >= 15 else next(n for n in (5, 10, 25, 50, 100) if n * unit >= 30)
    across = [Word((x, MARGIN - 11), str(n)) for n, x in xs.items() if n % every == 0]
    down = [Word((MARGIN - 13, y), str(n)) for n, y in ys.items() if n % every == 0]
    return across + down


def agent_layers(scene: Scene, since: int) -> list[Layer]:
    """A little face at the end of the route. It keeps below the figures in a cell."""
    radius, drop = 9.0, 0.0
    if scene.grid:
        unit = scene.grid.unit
        figured = any(layer.items == "figures" and layer.scales[0] <= 1 for layer in scene.layers)
        radius, drop = (unit * 0.15, unit * 0.29) if figured else (max(5, unit * 0.3), 0)
    eyes = [circle(radius * 0.2, (side * radius * 0.36, drop - radius * 0.15)) for side in (-1, 1)]
    return [
        Layer("stamps", "agent", "paper", "route", 1.5, circle(radius, (0, drop)), since=since),
        *(Layer("stamps", "agent", fill="paper", shape=eye, since=since) for eye in eyes),
    ]


def footprint_layers(scene: Scene) -> list[Layer]:
    """A pair of footprints on each move that the agent has made. Only a grid has them."""
    if not scene.grid:
        return []
    unit = scene.grid.unit
    feet = [circle(0.05 * unit, (x * unit, y * unit)) for x, y in ((0.4, -0.07), (0.6, 0.07))]
    foot = Layer("stamps", "strides", fill="ink", grows=True, scales=from_cell_size(12, unit))
    return [replace(foot, shape=shape) for shape in feet]
