"""A maze as a NetworkX graph of (row, col) cells, and a generator of random ones."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise, product, starmap

import networkx as nx

from ..nodes import Cell, is_cell
from ..problem import edges_of
from .grids import neighbour_pairs, require_size

MOVES = {"E": (0, 1), "W": (0, -1), "N": (-1, 0), "S": (1, 0)}

Passage = tuple[Cell, Cell]


def beside(cell: Cell, side: str) -> Cell:
    return cell[0] + MOVES[side][0], cell[1] + MOVES[side][1]


def in_order(a: Cell, b: Cell) -> Passage:
    return (a, b) if a < b else (b, a)


def all_cells(rows: int, cols: int) -> Iterator[Cell]:
    return product(range(1, rows + 1), range(1, cols + 1))


class Maze(nx.Graph):
    """Cells count from (1, 1) at the top left. An edge is a gap in a wall, and costs 1.

    `add_edge` opens a wall and `remove_edge` closes one; `maze_map` always agrees.
    """

    @classmethod
    def from_passages(cls, rows: int, cols: int, passages: Iterable[Passage]) -> "Maze":
        maze = cls(rows=rows, cols=cols)
        maze.add_nodes_from(all_cells(rows, cols))
        # In sorted order every cell meets its neighbours as north, west, east, south.
        ordered = sorted(starmap(in_order, passages))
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

    def add_edge(self, u_of_edge: Cell, v_of_edge: Cell, **attr: object) -> None:
        a, b = u_of_edge, v_of_edge
        if (1, 1) in self and not (a in self and b in self and math.dist(a, b) == 1):
            raise ValueError(
                f"{a} and {b} are not cells side by side in this maze. "
                "nx.Graph(maze) makes a copy in which any two nodes can be joined."
            )
        self.add_edges_from([(a, b, attr)])

    def add_edges_from(self, ebunch_to_add: Iterable[tuple], **attr: object) -> None:
        """Accepts any nodes, because NetworkX's functions call it to build their results."""
        edges = list(ebunch_to_add)
        super().add_edges_from(edges, **attr)
        for node in {end for edge in edges for end in edge[:2]}:
            neighbours = self._adj[node]  # type: ignore[attr-defined]
            for edge in neighbours.values():
                edge.setdefault("weight", 1)
            # Ties follow the order of neighbours, which must not depend on when a wall was opened.
            if all(map(is_cell, neighbours)):
                for cell in sorted(neighbours):
                    neighbours[cell] = neighbours.pop(cell)

    def __repr__(self) -> str:
        if (1, 1) in self and "rows" in self.graph:
            return f"<Maze of {self.rows} x {self.cols} cells>"
        return f"<{self}>"


class MazeMap(Mapping[Cell, dict[str, int]]):
    """pyamaze's view of the walls, read from the graph at each look-up."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def __getitem__(self, cell: Cell) -> dict[str, int]:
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
        joined = edges_of(maze)[cell]
        super().__init__({side: int(beside(cell, side) in joined) for side in MOVES})
        self.maze, self.cell = maze, cell

    def __setitem__(self, side: str, is_open: int) -> None:
        passage = self.cell, beside(self.cell, side)
        if is_open:
            self.maze.add_edge(*passage)
        else:
            self.maze.remove_edges_from([passage])
        super().__setitem__(side, int(bool(is_open)))

    def __reduce__(self) -> tuple[type, tuple[dict[str, int]]]:
        return dict, (dict(self),)  # A copy is a plain dict, which changes no maze.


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
    passages = carve(rows, cols, pattern, chance)
    if loop_percent:
        add_loops(passages, rows, cols, max(1, round(rows * cols * loop_percent / 300)), chance)
    return Maze.from_passages(rows, cols, passages)


def carve(rows: int, cols: int, pattern: str | None, chance: random.Random) -> set[Passage]:
    """The recursive backtracker, with an explicit stack to avoid Python's recursion limit."""
    untouched = set(all_cells(rows, cols)) - {(1, 1)}
    passages, trail = set(), [(1, 1)]
    while trail:
        row, col = cell = trail[-1]
        around = (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)
        options = [other for other in around if other in untouched]
        if not options:
            trail.pop()
            continue
        if pattern and chance.random() < 0.7:
            favoured = around[1:3] if pattern.lower() == "h" else around[::3]
            options = [other for other in options if other in favoured] or options
        # random() is the one method whose sequence Python promises to keep between versions.
        onward = options[int(chance.random() * len(options))]
        untouched.remove(onward)
        passages.add(in_order(cell, onward))
        trail.append(onward)
    return passages


def add_loops(
    passages: set[Passage], rows: int, cols: int, count: int, chance: random.Random
) -> None:
    """Open `count` more walls, first those that leave no 2 x 2 room, so corridors survive."""

    def makes_room(a: Cell, b: Cell) -> bool:
        for side in "NS" if a[0] == b[0] else "WE":
            way_round = a, beside(a, side), beside(b, side), b
            if all(in_order(*step) in passages for step in pairwise(way_round)):
                return True
        return False

    pairs = neighbour_pairs(all_cells(rows, cols), diagonal=False)
    walls = [(a, b) for a, b, _ in pairs if (a, b) not in passages]
    walls.sort(key=lambda wall: chance.random())
    wanted = len(passages) + count
    for rooms_allowed in (False, True):
        for wall in walls:
            if len(passages) < wanted and (rooms_allowed or not makes_room(*wall)):
                passages.add(wall)
