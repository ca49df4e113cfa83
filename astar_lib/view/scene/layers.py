"""A picture as data: layers of lines, shapes and words.

painter.py paints them with matplotlib, and static/paint.js in a browser. Neither chooses a shape,
size or colour. Positions are in pixels from the top left, at the scene's natural size.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from ...heuristics import Point
from ...nodes import Node

Outline = Sequence[Point]  # a shape's corners, around (0, 0)


class Word(NamedTuple):
    """Text at an offset from a point. Zooming in moves points apart, and leaves offsets alone."""

    at: Point
    text: str
    offset: Point = (0, 0)
    leader: Point | None = None  # the offset at which a dotted line from the point meets the text


@dataclass(frozen=True)
class Layer:
    """Items that are painted alike. `items` lists them, or names a part of each `Frame`.

    kind    an item is
    lines   a list of points, which is a polygon if there is a `fill`
    stamps  (x, y) for a copy of `shape`, or (x, y, x2, y2) to turn it towards (x2, y2)
    cells   the centre of a grid's cell, to fill
    words   a Word, on a box if there is a `fill`
    """

    kind: Literal["lines", "stamps", "cells", "words"]
    items: Sequence | str
    colour: str | None = None  # of lines, outlines or letters; a name in the palette
    fill: str | None = None
    size: float = 1  # a line's width, or the height of letters
    shape: Outline = ()
    dash: Sequence[float] = ()
    alpha: float = 1  # the opacity; for words, that of the box behind them
    font: Literal["plain", "bold", "italic", "mono"] = "plain"
    align: Literal["left", "center", "right"] = "center"
    grows: bool = False  # whether zooming in magnifies it, or only moves its items apart
    scales: tuple[float, float] = (0, 1e9)  # shown while low <= magnification < high
    since: int = 0  # the first frame that shows it
    key: str = ""  # its meaning, for the key under the picture

    def sample(self) -> "Layer":
        """One item of this layer for the key, 12 pixels wide and centred on (0, 0)."""
        if self.kind == "lines":
            return replace(self, items=[[(-7, 0), (7, 0)]], size=min(max(self.size, 1.5), 6))
        shape = np.array(self.shape or rectangle(1, 1), dtype=float)
        shape -= shape.mean(axis=0)
        small = (shape * 6 / abs(shape).max(axis=0)).round(2).tolist()
        return replace(self, kind="stamps", items=[(0, 0)], shape=small, size=min(self.size, 2))


class Grid(NamedTuple):
    margin: int
    unit: float  # the side of a cell
    rows: int
    cols: int


@dataclass(eq=False)
class Scene:
    """A map with no search on it yet. A node's number is its index in `nodes`.

    The kind "places" is a graph that is small enough to name its nodes, and "streets" a larger one.
    """

    kind: Literal["places", "streets", "cells", "tree"]
    width: int
    height: int
    nodes: list[Node]
    names: list[str]
    at: list[Point]
    reach: float  # how near to a node a click must be; 0 for no clicks, and text allowed on nodes
    layers: list[Layer] = field(default_factory=list)
    background: str = "paper"
    radius: float = 0  # of the room that a map's marker takes
    labels: dict[int, Word] = field(default_factory=dict)  # a map's names, where there is room
    figure_width: float = 0  # of the longest figure under a name; 0 if the map shows none
    beside: dict[int, Point] = field(default_factory=dict)  # the offset of each node's figure
    inside: Point | None = None  # or one offset for every node's figure
    grid: Grid | None = None
    bends: dict[int, dict[int, list[Point]]] = field(default_factory=dict)  # by tail, then head
    crowded: bool = False  # whether a larger size would suit its labels much better

    @cached_property
    def index(self) -> dict[Node, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    def point(self, node: Node) -> Point:
        return self.at[self.index[node]]

    def bend(self, tail: int, head: int) -> list[Point]:
        """The points that a road passes between its two nodes: none, if it is straight."""
        return self.bends.get(tail, {}).get(head, [])

    def road(self, tail: int, head: int) -> list[Point]:
        return [self.at[tail], *self.bend(tail, head), self.at[head]]


def radial(radii: Sequence[float], centre: Point = (0, 0)) -> Outline:
    """An outline whose corners lie at equal angles round the centre. The first is straight up."""
    turn = math.tau / len(radii)
    ends = [cmath.rect(radius, i * turn - math.pi / 2) for i, radius in enumerate(radii)]
    return [(round(centre[0] + end.real, 2), round(centre[1] + end.imag, 2)) for end in ends]


def circle(radius: float, centre: Point = (0, 0)) -> Outline:
    return radial([radius] * 32, centre)


def cross(radius: float) -> Outline:
    return radial([radius * 0.35, radius, radius] * 4)


def rectangle(across: float, down: float) -> Outline:
    """`across` and `down` are half its sides."""
    return [(-across, -down), (across, -down), (across, down), (-across, down)]


def end_markers(radius: float, centre: Point = (0, 0), rim: str | None = "paper") -> list[Layer]:
    """The start's triangle and the goal's star."""
    radii = {"start": [radius] * 3, "goal": [radius * 1.1, radius * 0.46] * 5}
    return [
        Layer("stamps", end, rim, "ink", shape=radial(radii[end], centre), key=end) for end in radii
    ]
