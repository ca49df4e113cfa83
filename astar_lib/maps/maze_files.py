"""Load and save mazes in pyamaze's CSV format."""

import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..nodes import Cell
from ..readers.files import FileName, bundled, collector_paused, find_file, write_files
from ..readers.table import read_csv
from .grids import MAX_CELLS, as_mark, require_size
from .headers import Schema, find_column, find_table
from .mazes import MOVES, Maze, all_cells, beside

MAZES = ("small_4x4", "small_5x5")
OPPOSITE = {"E": "W", "W": "E", "N": "S", "S": "N"}
CELL = re.compile(r"[(\[]? ?(\d{1,9}) ?[,;] ?(\d{1,9}) ?[)\]]?")
IS_OPEN = {"0": False, "false": False, "1": True, "true": True}

PYAMAZE: Schema = {
    "cell": ["cell"],
    "E": ["e(ast)?"],
    "W": ["w(est)?"],
    "N": ["n(orth)?"],
    "S": ["s(outh)?"],
}


@collector_paused()
def load_maze(name_or_path: FileName | Mapping[Cell, Mapping[str, int]]) -> Maze:
    """Load a built-in maze by name, a pyamaze CSV file, or a `maze_map`.

    >>> load_maze("small_5x5").maze_map[1, 1]
    {'E': 0, 'W': 0, 'N': 0, 'S': 1}
    """
    if isinstance(name_or_path, Mapping):
        if len(name_or_path) > MAX_CELLS:
            raise ValueError(f"The maze_map is over the limit of {MAX_CELLS:,} cells.")
        return maze_from_rows("The maze_map", map(maze_map_row, name_or_path.items()))
    name = str(name_or_path)
    file = read_csv(bundled(name) if name in MAZES else find_file(name_or_path, MAZES))
    if not re.search(r"(?i)cell|\(\d", file.text):
        raise ValueError(
            f"{file.path.name} is not pyamaze's table, whose header is cell,E,W,N,S. For a maze "
            f"drawn in # and spaces, or in 0 and 1, use load_grid({name!r})."
        )
    table, _ = find_table(file, [PYAMAZE], MAX_CELLS)
    if not table.header_line:
        raise table.error(0, f'add a header, such as "{file.delimiter.join(PYAMAZE)}".')
    columns = [table.columns[find_column(table, PYAMAZE, role)] for role in PYAMAZE]
    lines = [f", line {line}" for line in table.lines]
    return maze_from_rows(file.path.name, zip(lines, *columns, strict=True))


def maze_map_row(item: tuple[Cell, Mapping[str, int]]) -> tuple[str, ...]:
    cell, sides = item
    # str() of a tuple would spell out the type of NumPy's integers.
    name = f"({', '.join(map(str, cell))})" if isinstance(cell, tuple) else str(cell)
    given = sides if isinstance(sides, Mapping) else {}
    return "", name, *(str(given.get(side, "")) for side in MOVES)


def maze_from_rows(source: str, rows: Iterable[tuple[str, ...]]) -> Maze:
    """Each row has its line (for errors), a cell, and that cell's sides E, W, N and S.

    The cells must fill a rectangle, and neighbours must agree about the wall between them.
    """
    lines: dict[Cell, str] = {}
    passages = {}
    for line, name, *sides in rows:
        match = CELL.fullmatch(name)
        cell = (int(match[1]), int(match[2])) if match else (0, 0)
        if 0 in cell:
            raise ValueError(f"{source}{line}: {name!r} is not a (row, col) counted from (1, 1).")
        if cell in lines:
            raise ValueError(f"{source}{line}: cell {cell} is listed again (first{lines[cell]}).")
        lines[cell] = line
        for side, value in zip(MOVES, sides, strict=True):
            if is_open := IS_OPEN.get(as_mark(value).lower()):
                passages[cell, beside(cell, side)] = side
            elif is_open is None:
                raise ValueError(
                    f"{source}{line}: side {side} of cell {cell} must be 1 (open) or 0 (wall), "
                    f"not {value!r}."
                )
    if not lines:
        raise ValueError(f"{source} has no cells.")
    height, width = map(max, zip(*lines, strict=True))
    require_size(height, width)
    for cell in all_cells(height, width):
        if cell not in lines:
            raise ValueError(f"{source}: cell {cell} is missing from this {height} x {width} maze.")
    for (cell, other), side in passages.items():
        if (other, cell) not in passages:
            cause = "that is the outer wall"
            if other in lines:
                cause = f"cell {other}{lines[other]}, has a wall on side {OPPOSITE[side]}"
            raise ValueError(f"{source}{lines[cell]}: cell {cell} opens {side}, but {cause}.")
    return Maze.from_passages(height, width, ((a, b) for a, b in passages if a < b))


def save_maze(maze: Maze, path: FileName) -> None:
    """Write a CSV file that `load_maze` and pyamaze both read. It holds walls, and no weights."""
    has_its_cells = isinstance(maze, Maze) and set(maze) == set(maze.grid)
    if not has_its_cells or any(math.dist(a, b) != 1 for a, b in maze.edges):
        raise ValueError("Only a maze from random_maze or load_maze, or its copy, can be saved.")
    for a, b, weight in maze.edges(data="weight", default=1):
        if weight != 1:
            raise ValueError(
                f"The step from {a} to {b} costs {weight}, and pyamaze's format has no place for "
                'weights. To keep them, use networkx.write_graphml(maze, "maze.graphml"), and '
                "read that file with load_map."
            )
    # pyamaze takes the size from the last line, which in this order is the bottom right cell.
    lines = ["  cell  ,E,W,N,S\n"]
    for cell, sides in maze.maze_map.items():
        lines.append('"{}",{E},{W},{N},{S}\n'.format(cell, **sides))
    write_files({Path(path).expanduser().resolve(): "".join(lines).encode()})
