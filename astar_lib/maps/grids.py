"""Turn a picture in text into a grid: a graph of cells, some of them walls or mud."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from numbers import Integral
from textwrap import dedent

import networkx as nx

from ..nodes import Cell
from ..readers.table import number_readings

MAX_CELLS = 250_000
GROUND, WALL, MUD = ".", "#", "~"
MUD_COST = 5
DIAGONAL = math.sqrt(2)

WALLS = (WALL, "%", "1")
END_LETTERS = {"start": ("S", "A", "P"), "goal": ("G", "B", "E", "F")}
FLOORS = (GROUND, " ", "0", MUD, *END_LETTERS["start"], *END_LETTERS["goal"])
TOUCHING = re.compile(r"\S\S")
SEPARATOR = re.compile(r"\s*[,;]\s*|\t| +")

COSTS_ADVICE = """\
This looks like a grid of costs, and a maze has only walls ('#'), floor ('.') and mud ('~').
To search it, put the numbers in a list of rows, such as costs = [[1, 9], [2, 8]], and then:
    import networkx as nx
    grid = nx.grid_2d_graph(len(costs), len(costs[0])).to_directed()
    for cell, (row, col) in grid.edges:
        grid[cell][row, col]["weight"] = costs[row][col]
Its cells count from (0, 0)."""

GridPicture = str | Sequence[Sequence[object]]


def require_size(rows: int, cols: int) -> None:
    if not (isinstance(rows, Integral) and isinstance(cols, Integral) and rows > 0 and cols > 0):
        raise ValueError(f"Rows and columns must be whole numbers from 1, not {rows!r} x {cols!r}.")
    if rows * cols > MAX_CELLS:
        raise ValueError(f"A {rows} x {cols} maze is over the limit of {MAX_CELLS:,} cells.")


def neighbour_pairs(floor: Iterable[Cell], diagonal: bool) -> Iterator[tuple[Cell, Cell, float]]:
    """Each pair of neighbouring cells once, with their distance. No diagonal cuts a corner."""
    cells = {cell: cell for cell in floor}  # Sharing one tuple for each cell saves memory.
    for cell in cells:
        row, col = cell
        if (row, col + 1) in cells:
            yield cell, cells[row, col + 1], 1
        if (row + 1, col) in cells:
            yield cell, cells[row + 1, col], 1
            for side in (col - 1, col + 1):
                if diagonal and (row, side) in cells and (row + 1, side) in cells:
                    yield cell, cells[row + 1, side], DIAGONAL


def make_grid(picture: GridPicture, diagonal: bool = False) -> nx.DiGraph:
    """Make a grid from rows of "." (ground), "#" (wall) and "~" (mud), counted from (1, 1).

    Ground may also be a space or 0, and a wall "%" or 1. The cells marked S and G are kept in
    `grid.graph["start"]` and `grid.graph["goal"]`. A step costs its distance, or five times that
    when it ends in mud. In a Pac-Man layout, P is the start and a single dot is the goal.

    >>> make_grid([".~", "#."])[1, 1][1, 2]["weight"]
    5
    """
    if isinstance(picture, str) and picture.endswith((".txt", ".csv", ".map", ".lay")):
        raise ValueError(f"To read a file, use load_grid({picture!r}).")
    rows = translate_pacman(marks_in(picture))
    floor = floor_cells(rows)
    grid: nx.DiGraph = nx.DiGraph(rows=len(rows), cols=len(rows[0]), first=1)
    for end, letters in END_LETTERS.items():
        cells = [cell for cell, mark in floor.items() if mark.upper() in letters]
        if len(cells) > 1:
            raise ValueError(
                f"Cells {cells[0]} and {cells[1]} are both marked as the {end} "
                f"({'/'.join(letters)}). Keep one, and write the others as floor or wall."
            )
        if cells:
            grid.graph[end] = cells[0]
    grid.add_nodes_from((cell, {"mud": mark == MUD}) for cell, mark in floor.items())
    grid.add_weighted_edges_from(weighted_steps(grid, floor, diagonal))
    return grid


def weighted_steps(
    grid: nx.DiGraph, cells: Iterable[Cell], diagonal: bool
) -> Iterator[tuple[Cell, Cell, float]]:
    """Each step between some of a grid's cells, with its cost."""
    factor = {cell: MUD_COST if grid.nodes[cell]["mud"] else 1 for cell in cells}
    for a, b, distance in neighbour_pairs(factor, diagonal):
        yield a, b, distance * factor[b]
        yield b, a, distance * factor[a]


def set_ground(grid: nx.DiGraph, cell: Cell, mark: str, diagonal: bool) -> None:
    """Change one cell, and leave every cell's steps as `make_grid` would, in the same order."""
    if mark == WALL:
        grid.remove_nodes_from([cell])
    else:
        grid.add_node(cell, mud=mark == MUD)
    near = cells_around(grid, cell, 1)
    grid.remove_edges_from(list(grid.out_edges(near)))
    wider = weighted_steps(grid, cells_around(grid, cell, 2), diagonal)
    grid.add_weighted_edges_from((a, b, cost) for a, b, cost in wider if a in near)


def cells_around(grid: nx.DiGraph, centre: Cell, reach: int) -> list[Cell]:
    rows, cols = (range(middle - reach, middle + reach + 1) for middle in centre)
    return [(row, col) for row in rows for col in cols if (row, col) in grid]


def floor_cells(rows: list[list[str]]) -> dict[Cell, str]:
    """The mark on each cell that is not a wall."""
    used = set(chain(*rows))
    # A 2 and a 3 among 0s and 1s are more likely a start and a goal.
    if all(map(number_readings, used)) and sum(mark not in ("0", "1") for mark in chain(*rows)) > 2:
        raise ValueError(COSTS_ADVICE)
    # A picture has one kind of wall: among "#" walls, a 1 means something else.
    wall = next((mark for mark in WALLS if mark in used), WALL)
    floor = {}
    for row, marks in enumerate(rows, 1):
        for col, mark in enumerate(marks, 1):
            if mark.upper() in FLOORS:
                floor[row, col] = mark
            elif mark != wall:
                raise ValueError(
                    f"Cell {row, col} is {mark[:20]!r}. Use {wall!r} for a wall, '.' for floor, "
                    "'~' for mud, 'S' for the start and 'G' for the goal. Remove any line that is "
                    "not a row of the maze."
                )
        if len(marks) != len(rows[0]):
            raise ValueError(
                f"Rows 1 and {row} differ in length: {len(rows[0])} and {len(marks)} cells. Make "
                "them equally long, and remove any line that is not a row of the maze."
            )
    if not floor:
        raise ValueError("Every cell is a wall. Write '.' for each floor cell.")
    return floor


def translate_pacman(rows: list[list[str]]) -> list[list[str]]:
    """In a Pac-Man layout a dot is food, G is a ghost and o is a capsule. All stand on floor."""
    marks = list(chain(*rows))
    dots = marks.count(".")
    if not ("%" in marks and "P" in marks and (dots == 1 or (dots and " " in marks))):
        return rows
    meaning = {".": "G" if dots == 1 else GROUND, "G": GROUND, "o": GROUND}
    return [[meaning.get(mark, mark) for mark in row] for row in rows]


def marks_in(picture: GridPicture) -> list[list[str]]:
    """The mark in each cell of a text, a list of strings, a list of lists or an array."""
    rows = picture.tolist() if hasattr(picture, "tolist") else picture
    if isinstance(rows, str):
        rows = split_text(rows)
    elif not isinstance(rows, Sequence) or not all(isinstance(row, Sequence) for row in rows):
        raise ValueError('A picture is a text, or a list of rows such as ["..#", "#.."].')
    elif all(isinstance(row, str) for row in rows):
        rows = split_text("\n".join(str(row).rstrip("\r\n") for row in rows))
    if not any(rows):
        raise ValueError("The picture is empty.")
    require_size(len(rows), max(map(len, rows)))
    return [[as_mark(cell) for cell in row] for row in rows]


def as_mark(cell: object) -> str:
    """True, 1 and "1.0" are all "1"."""
    if isinstance(cell, str) and len(cell) == 1 and cell.isascii():
        return cell
    try:
        return f"{float(cell):g}"  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return str(cell)


def split_text(text: str) -> Sequence[Sequence[str]]:
    """The rows of a drawing such as "#.#", or of a table such as "1, 0, 1"."""
    if not re.search(r"[\d,;]|\S\t+\S", text):
        return rows_of_drawing(text)
    lines = [line.strip(" \t,;[]") for line in re.sub("['\"]", "", text).splitlines()]
    lines = [line for line in lines if line]
    if lines:
        require_size(len(lines), len(split_line(lines[-1])))  # before the slow part
    return [split_line(line) for line in lines]


def split_line(line: str) -> Sequence[str]:
    return SEPARATOR.split(line) if SEPARATOR.search(line) else line


def rows_of_drawing(text: str) -> list[str]:
    """Keep the spaces that are floor, and drop those that indent a picture or spread it out."""
    lines = text.strip("\r\n").splitlines()
    drawn = [line.rstrip() for line in dedent("\n".join(lines)).splitlines() if line.strip()]
    dotted = "." in text or "~" in text
    spread_out = not TOUCHING.search(text)
    has_gaps = any(" " in line.strip() for line in drawn)
    if not drawn or (dotted and (spread_out or not has_gaps)):
        return ["".join(line.split()) for line in drawn]
    has_open_row = len(drawn) < len(lines) and len(set(map(len, lines))) == 1
    if is_framed(drawn) and not has_open_row:
        return [line.ljust(len(drawn[0])) for line in drawn]
    is_indented = text.startswith("\n") and all(line[:1].isspace() for line in lines)
    if is_indented or (spread_out and re.search(r"\S \S \S", text)):
        raise ValueError("It is not clear which spaces are floor. Write '.' for each floor cell.")
    return lines


def is_framed(lines: list[str]) -> bool:
    """Do the top and bottom rows reach all four corners, and so show where the maze ends?"""
    top, bottom = lines[0], lines[-1]
    full_width = len(top) == len(bottom) == max(map(len, lines)) > 2
    return full_width and " " not in (top[0], bottom[0]) and bool(TOUCHING.search(top))
