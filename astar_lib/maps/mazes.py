"""A maze as a NetworkX graph of (row, col) cells, and a generator of random ones."""

import random
from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, product
from numbers import Integral
from typing import Any

import networkx as nx

from ..heuristics import Cell, manhattan

MAX_CELLS = 250_000
MOVES = {"E": (0, 1), "W": (0, -1), "N": (-1, 0), "S": (1, 0)}

Passage = tuple[Cell, Cell]


def beside(cell: Cell, side: str) -> Cell:
    return cell[0] + MOVES[side][0], cell[1] + MOVES[side][1]


def require_size(rows: int, cols: int) -> None:
    if not (isinstance(rows, Integral) and isinstance(cols, Integral) and rows > 0 and cols > 0):
        raise ValueError(f"Rows and columns must be whole numbers from 1, not {rows!r} x {cols!r}.")
    if rows * cols > MAX_CELLS:
        raise ValueError(f"A {rows} x {cols} maze is over the limit of {MAX_CELLS:,} cells.")


class Maze(nx.Graph):
    """Cells count from (1, 1) at the top left. An edge is a gap in a wall, and costs 1.

    `add_edge` opens a wall and `remove_edge` closes one; `maze_map` always agrees.
    """

    @classmethod
    def from_passages(cls, rows: int, cols: int, passages: Iterable[Passage]) -> "Maze":
        require_size(rows, cols)
        maze = cls(rows=rows, cols=cols)
        maze.add_nodes_from(product(range(1, rows + 1), range(1, cols + 1)))
        # In sorted order every cell meets its neighbours as north, west, east, south.
        ordered = sorted((a, b) if a < b else (b, a) for a, b in passages)
        nx.Graph.add_edges_from(maze, ordered, weight=1)
        return maze

    @property
    def rows(self) -> int:
        return self.graph["rows"]

    @property
    def cols(self) -> int:
        return self.graph["cols"]

    @property
    def grid(self) -> list[Cell]:
        """Every cell, down each column in turn."""
        return [(row, col) for col in range(1, self.cols + 1) for row in range(1, self.rows + 1)]

    @property
    def maze_map(self) -> "MazeMap":
        """For each cell, its sides "E", "W", "N" and "S": 1 if open, 0 if walled."""
        return MazeMap(self)

    def add_edge(self, u_of_edge: Cell, v_of_edge: Cell, **attr: Any) -> None:
        a, b = u_of_edge, v_of_edge
        if a not in self or b not in self or manhattan(a, b) != 1:
            raise ValueError(f"{a} and {b} are not cells side by side in this maze.")
        super().add_edge(a, b, **{"weight": 1, **self.get_edge_data(a, b, {}), **attr})
        # Ties follow the order of neighbours, which must not depend on when a wall was opened.
        for neighbours in (self._adj[a], self._adj[b]):  # type: ignore[attr-defined]
            for cell in sorted(neighbours):
                neighbours[cell] = neighbours.pop(cell)

    def add_edges_from(self, ebunch_to_add: Iterable[Any], **attr: Any) -> None:
        for a, b, *own in ebunch_to_add:
            self.add_edge(a, b, **{**attr, **dict(*own)})

    def __repr__(self) -> str:
        return f"<Maze of {self.rows} x {self.cols} cells>"


class MazeMap(Mapping[Cell, dict[str, int]]):
    """pyamaze's view of the walls, read from the graph at each look-up."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def __getitem__(self, cell: Cell) -> dict[str, int]:
        if cell not in self.maze:
            raise KeyError(cell)
        return Sides(self.maze, cell)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.maze.grid)

    def __len__(self) -> int:
        return len(self.maze)

    def __repr__(self) -> str:
        return repr(dict(self))


class Sides(dict[str, int]):
    """One cell's sides. Setting one opens or closes that wall in the maze, from both sides."""

    def __init__(self, maze: Maze, cell: Cell) -> None:
        super().__init__({side: int(maze.has_edge(cell, beside(cell, side))) for side in MOVES})
        self.maze, self.cell = maze, cell

    def __setitem__(self, side: str, is_open: int) -> None:
        passage = self.cell, beside(self.cell, side)
        if is_open:
            self.maze.add_edge(*passage)
        else:
            self.maze.remove_edges_from([passage])
        super().__setitem__(side, int(bool(is_open)))

    def __reduce__(self) -> tuple[type, tuple[dict[str, int]]]:
        return dict, (dict(self),)  # A copy is a plain dict, cut loose from the maze.


def random_maze(
    rows: int,
    cols: int,
    *,
    loop_percent: float = 0,
    pattern: str | None = None,
    seed: int | None = None,
) -> Maze:
    """Make a maze. With no loops it is perfect: one route joins any two cells.

    `loop_percent=100` opens one more wall for every three cells. `pattern` "h" or "v" favours
    horizontal or vertical corridors. The same `seed` gives the same maze.
    """
    require_size(rows, cols)
    if not 0 <= loop_percent <= 100:
        raise ValueError(f"loop_percent must be from 0 to 100, not {loop_percent!r}.")
    if pattern not in (None, "h", "v", "H", "V"):
        raise ValueError(f'pattern must be "h", "v" or None, not {pattern!r}.')
    chance = random.Random(seed)
    width = cols + 2
    gaps = carve(rows, width, pattern and pattern.lower(), chance)
    if loop_percent:
        add_loops(gaps, rows, width, max(1, round(rows * cols * loop_percent / 300)), chance)
    cells = list(product(range(rows + 2), range(width)))
    passages = (
        (cells[wall // 2], cells[wall // 2 + (width if wall % 2 else 1)])
        for wall in compress(range(len(gaps)), gaps)
    )
    return Maze.from_passages(rows, cols, passages)


# For speed, the two functions below number the cells row by row, with a border all round. Cell n's
# east wall is number 2n and its south wall 2n + 1, and `gaps` holds 1 for each wall that is open.


def carve(rows: int, width: int, pattern: str | None, chance: random.Random) -> bytearray:
    """The recursive backtracker, on a stack of its own so that no maze is too deep for it."""
    untouched = bytearray([0] * width + [0, *[1] * (width - 2), 0] * rows + [0] * width)
    gaps, trail = bytearray(2 * len(untouched)), [width + 1]
    untouched[width + 1] = 0
    while trail:
        cell = trail[-1]
        options = [move for move in (-width, -1, 1, width) if untouched[cell + move]]
        if not options:
            trail.pop()
            continue
        if pattern and chance.random() < 0.7:
            options = [move for move in options if (abs(move) == 1) == (pattern == "h")] or options
        # random() is the one method whose sequence Python promises to keep between versions.
        move = options[int(chance.random() * len(options))]
        untouched[cell + move] = 0
        gaps[2 * min(cell, cell + move) + (abs(move) > 1)] = 1
        trail.append(cell + move)
    return gaps


def add_loops(gaps: bytearray, rows: int, width: int, count: int, chance: random.Random) -> None:
    """Open `count` more walls, first those that leave no 2 x 2 room, so corridors survive."""

    def makes_room(wall: int) -> bool:
        corners = wall // 2, wall // 2 - (1 if wall % 2 else width)  # top left of either room
        inner = ((2 * n, 2 * n + 1, 2 * n + 3, 2 * (n + width)) for n in corners)
        return any(sum(gaps[side] for side in sides) == 3 for sides in inner)

    walls = [
        2 * (row * width + col) + south
        for row, col, south in product(range(1, rows + 1), range(1, width - 1), (0, 1))
        if (row < rows if south else col < width - 2)
    ]
    walls = sorted((wall for wall in walls if not gaps[wall]), key=lambda wall: chance.random())
    for rooms_allowed in (False, True):
        for wall in walls:
            if count and not gaps[wall] and (rooms_allowed or not makes_room(wall)):
                gaps[wall], count = 1, count - 1
