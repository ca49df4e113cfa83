"""Load a grid from a file: a maze drawn in text, or a map of the Moving AI benchmarks."""

import re
from pathlib import Path

import networkx as nx

from ..readers.files import FileName, find_file, line_error, read_text
from .grids import make_grid, neighbour_pairs
from .headers import DIMACS, DIMACS_ADVICE
from .maze_files import CELL

MAX_GRID_CELLS = 2_000_000
PASSABLE, BLOCKED = ".GS", "@OTW"
HEADER_LINE = re.compile(r"^\s*(type|height|width)[ \t]+(\w{1,9})\s*$", re.MULTILINE)


def load_grid(
    path: FileName, diagonal: bool | None = None, *, encoding: str | None = None
) -> nx.Graph:
    """Load a text maze, as `make_grid` reads one, or a Moving AI map, which counts from (0, 0).

    Unless `diagonal` says otherwise, a map of "type octile" has eight moves and the rest four.
    """
    file = find_file(path)
    text = read_text(file, encoding)
    top = text[:1000].lower()
    if header := dict(HEADER_LINE.findall(top)):
        return read_moving_ai(file, text, header, diagonal)
    if "cell" in top and CELL.search(top):
        raise ValueError(f"{file.name} lists each cell's walls. Use load_maze({str(path)!r}).")
    if DIMACS.search(top):
        raise ValueError(f"{file.name} is not a grid. {DIMACS_ADVICE}")
    try:
        return make_grid(text, bool(diagonal))
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None


def read_moving_ai(
    path: Path, text: str, header: dict[str, str], diagonal: bool | None
) -> nx.Graph:
    lines = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    top = [line.lower() for _, line in lines[:20]]
    kind = header.get("type", "octile")
    sized = header.get("height", "").isdecimal() and header.get("width", "").isdecimal()
    if "map" not in top or not sized or kind not in ("octile", "tile"):
        cause = "a Moving AI map starts with lines for type (octile or tile), height, width and map"
        raise line_error(path, 1, f"{cause}.")
    rows, cols = int(header["height"]), int(header["width"])
    (map_line, _), *body = lines[top.index("map") :]
    if not 0 < rows * cols <= MAX_GRID_CELLS:
        cause = f"{rows} x {cols} is outside the limit of 1 to {MAX_GRID_CELLS:,} cells."
        raise line_error(path, map_line, cause)
    if len(body) != rows:
        raise line_error(path, map_line, f"the height is {rows}, but {len(body)} rows follow.")
    grid: nx.Graph = nx.Graph(rows=rows, cols=cols, first=0)
    for row, (n, line) in enumerate(body):
        if len(line) != cols:
            raise line_error(path, n, f"the width is {cols}, but this row has {len(line)} cells.")
        if odd := line.strip(PASSABLE + BLOCKED):
            raise line_error(
                path, n, f"{odd[0]!r} is not ground ({PASSABLE}) or a wall ({BLOCKED})."
            )
        grid.add_nodes_from((row, col) for col, mark in enumerate(line) if mark in PASSABLE)
    if diagonal is None:
        diagonal = kind == "octile"
    grid.add_weighted_edges_from(neighbour_pairs(grid, diagonal))
    return grid
