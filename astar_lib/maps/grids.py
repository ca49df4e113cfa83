"""Open ground as a graph: a grid in which whole cells are blocked or muddy."""

import math
from collections.abc import Collection, Iterator, Sequence

import networkx as nx

from ..heuristics import Cell
from .mazes import require_size

GROUND, WALL, MUD = ".", "#", "~"
MUD_COST = 5


def moves(cells: Collection[Cell], diagonal: bool) -> Iterator[tuple[Cell, Cell, float]]:
    """Each pair of neighbouring cells once, with their distance. No diagonal cuts a corner."""
    for cell in cells:
        row, col = cell
        if (row, col + 1) in cells:
            yield cell, (row, col + 1), 1
        if (row + 1, col) in cells:
            yield cell, (row + 1, col), 1
            for side in (col - 1, col + 1) if diagonal else ():
                if (row, side) in cells and (row + 1, side) in cells:
                    yield cell, (row + 1, side), math.sqrt(2)


def make_grid(picture: str | Sequence[str], diagonal: bool = False) -> nx.DiGraph:
    """Make a grid from rows of "." (ground), "#" (wall) and "~" (mud), counted from (1, 1).

    A step costs its distance, or five times that when it ends in mud.

    >>> make_grid([".~", "#."])[1, 1][1, 2]["weight"]
    5
    """
    text = picture.splitlines() if isinstance(picture, str) else picture
    lines = ["".join(line.split()) for line in text if line.strip()]
    require_size(len(lines), max(map(len, lines), default=0))
    grid: nx.DiGraph = nx.DiGraph(rows=len(lines), cols=len(lines[0]), first=1)
    cost = {}
    for row, line in enumerate(lines, 1):
        if len(line) != len(lines[0]):
            raise ValueError(f"Row {row} has {len(line)} cells, but row 1 has {len(lines[0])}.")
        for col, mark in enumerate(line, 1):
            if mark not in (GROUND, WALL, MUD):
                raise ValueError(f"Cell {row, col} is {mark!r}. Use '.', '#' (wall) or '~' (mud).")
            if mark != WALL:
                grid.add_node((row, col), mud=mark == MUD)
                cost[row, col] = MUD_COST if mark == MUD else 1
    grid.add_edges_from(
        (tail, head, {"weight": distance * cost[head]})
        for a, b, distance in moves(cost, diagonal)
        for tail, head in ((a, b), (b, a))
    )
    return grid
