"""Load the grid maps of the Moving AI benchmarks."""

import re

import networkx as nx

from .files import FileName, fault, find, read_text
from .grids import moves

MAX_GRID_CELLS = 2_000_000
PASSABLE, BLOCKED = ".GS", "@OTW"


def load_grid(path: FileName, diagonal: bool = True) -> nx.Graph:
    """Load a Moving AI .map file. Nodes are (row, col) from 0, and no diagonal cuts a corner."""
    file = find(path)
    lines = [(n, line.strip()) for n, line in enumerate(read_text(file).splitlines(), 1)]
    lines = [(n, line) for n, line in lines if line]
    top = [line.lower() for _, line in lines[:20]]
    header = top[: top.index("map")] if "map" in top else []
    size = dict(re.findall(r"^(height|width)\s+(\d{1,9})$", "\n".join(header), re.MULTILINE))
    if len(size) < 2:
        raise fault(file, 1, "a Moving AI map starts with lines for type, height, width and map.")
    rows, cols = int(size["height"]), int(size["width"])
    (map_line, _), *body = lines[len(header) :]
    if not 0 < rows * cols <= MAX_GRID_CELLS:
        cause = f"{rows} x {cols} is outside the limit of 1 to {MAX_GRID_CELLS:,} cells."
        raise fault(file, map_line, cause)
    if len(body) != rows:
        raise fault(file, map_line, f"the height is {rows}, but {len(body)} rows follow.")
    grid: nx.Graph = nx.Graph(rows=rows, cols=cols, first=0)
    for row, (n, line) in enumerate(body):
        if len(line) != cols:
            raise fault(file, n, f"the width is {cols}, but this row has {len(line)} cells.")
        if odd := line.strip(PASSABLE + BLOCKED):
            raise fault(file, n, f"{odd[0]!r} is not ground ({PASSABLE}) or a wall ({BLOCKED}).")
        grid.add_nodes_from((row, col) for col, mark in enumerate(line) if mark in PASSABLE)
    grid.add_weighted_edges_from(moves(dict.fromkeys(grid), diagonal))
    return grid
