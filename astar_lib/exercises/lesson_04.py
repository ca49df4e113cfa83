"""Lesson 04: mazes."""

import math
from collections.abc import Mapping

from .. import heuristics
from ..maps.maze_files import load_maze
from ..maps.mazes import beside, random_maze
from ..nodes import is_cell
from .judges import listed, near, route_advice, same_route
from .kit import MAZE_TASK, Example, Exercise, Report, SearchExercise, Slips, try_examples

NOTEBOOK = "04_mazes"

COMPASS = {"N": "north", "S": "south", "E": "east", "W": "west"}


def judge_neighbours(function: object) -> Report:
    mazes = [load_maze("small_5x5"), random_maze(2, 4, loop_percent=50, seed=1)]
    examples = [((maze, cell), list(maze[cell])) for maze in mazes for cell in maze.grid]

    def same(got: object, cells: list) -> bool:
        return sorted(map(repr, listed(got) or [])) == sorted(map(repr, cells))

    def question(got: object, cells: list, arguments: tuple) -> str:
        maze, cell = arguments
        sides, mine = f"`maze_map[{cell}]` is `{maze.maze_map[cell]}`.", listed(got)
        if isinstance(got, Mapping) or mine is None or not all(map(is_cell, mine)):
            return (
                f"{sides} Return a list of the cells next to its open sides, as (row, col) tuples."
            )
        for side, name in COMPASS.items():
            there = beside(cell, side)
            if there in cells and there not in mine:
                return (
                    f"{sides} Its {name} side is open, but the cell on that side, {there}, is "
                    "missing."
                )
        return f"{sides} Does every side with a 1, and no other, add one cell to your list?"

    return try_examples(function, ["maze", "cell"], examples, question, same)


neighbours = Exercise(
    "A cell's neighbours",
    judge_neighbours,
    in_kernel=True,
    marks=2,
    hints=[
        "`row, col = cell` splits the cell into two numbers, and `maze.maze_map[cell]` says which "
        "sides are open.",
        "North is `(row - 1, col)` and east is `(row, col + 1)`. Find the other two, and keep "
        "those whose side is 1.",
    ],
    solution="""
def neighbours(maze, cell):
    row, col = cell
    beyond = {"N": (row - 1, col), "W": (row, col - 1), "E": (row, col + 1), "S": (row + 1, col)}
    return [beyond[side] for side in beyond if maze.maze_map[cell][side]]
""",
)


def judge_manhattan(function: object) -> Report:
    pairs = [((4, 5), (1, 1)), ((1, 1), (3, 4)), ((2, 7), (6, 3)), ((3, 3), (3, 3))]
    pairs += [((2, 7), (2, 9)), ((9, 2), (6, 3))]

    slips: Slips = {
        lambda _, cell, goal: math.dist(cell, goal): "On every example it returns the straight "
        "line. How many steps are needed, if none can be diagonal?",
        lambda _, cell, goal: sum(cell) - 2: "On every example it returns the distance to (1, 1). "
        "Do you use the goal that is passed in?",
    }
    advice = "How many rows apart are the cells, and how many columns? Neither can be negative."
    examples = [(pair, heuristics.manhattan(*pair)) for pair in pairs]
    return try_examples(function, ["cell", "goal"], examples, lambda *_: advice, near, slips)


manhattan = Exercise(
    "Manhattan distance",
    judge_manhattan,
    in_kernel=True,
    hints=[
        "`cell[0]` and `goal[0]` are rows; `cell[1]` and `goal[1]` are columns.",
        "Add the two differences. Use `abs` on each, so that it is never negative.",
    ],
    solution="""
def my_manhattan(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
""",
)


def judge_forward_route(function: object) -> Report:
    parents = {(1, 2): (2, 2), (2, 1): (2, 2), (1, 1): (2, 1), (1, 3): (1, 2)}
    examples: list[Example] = [
        ((parents, (2, 2), (1, 1)), [(2, 2), (2, 1), (1, 1)]),
        ((parents, (2, 2), (1, 3)), [(2, 2), (1, 2), (1, 3)]),
        (({(4, 5): (5, 5)}, (5, 5), (4, 5)), [(5, 5), (4, 5)]),
        (({(2, 2): (1, 2), (1, 2): (1, 1)}, (1, 1), (2, 2)), [(1, 1), (1, 2), (2, 2)]),
        (({}, (3, 3), (3, 3)), [(3, 3)]),
    ]
    return try_examples(function, ["parents", "start", "goal"], examples, route_advice, same_route)


forward_route = Exercise(
    "From parents to a route",
    judge_forward_route,
    in_kernel=True,
    marks=2,
    hints=[
        "Begin with `[goal]` and keep adding the parent of the last cell.",
        "The start has no entry in `parents`, so stop when the last cell is the start. Then "
        "reverse the list.",
    ],
    solution="""
def forward_route(parents, start, goal):
    route = [goal]
    while route[-1] != start:
        route.append(parents[route[-1]])
    return route[::-1]
""",
)

maze_astar = SearchExercise(
    "A* in a maze",
    MAZE_TASK,
    marks=5,
    builds_on=[neighbours, manhattan, forward_route],
    hints=[
        "Follow the lesson's plan line by line. "
        '`g = {cell: float("inf") for cell in maze.grid}` starts every cell at infinity.',
        "Loop with `while not open_list.empty():`. `while open_list:` does not stop when a "
        "`PriorityQueue` is empty, and `get()` would then wait forever.",
        "`_, _, cell = open_list.get()` takes a cell. For each neighbour with `g[cell] + 1 < "
        "g[neighbour]`, set its G and its parent, and put `(g[neighbour] + h, h, neighbour)`.",
    ],
    solution="""
def maze_astar(maze):
    start, goal = (maze.rows, maze.cols), (1, 1)
    g = {cell: float("inf") for cell in maze.grid}
    g[start] = 0
    parents = {}
    open_list = PriorityQueue()
    h = my_manhattan(start, goal)
    open_list.put((h, h, start))

    while not open_list.empty():
        _, _, cell = open_list.get()
        if cell == goal:
            return forward_route(parents, start, goal)
        for neighbour in neighbours(maze, cell):
            if g[cell] + 1 < g[neighbour]:
                g[neighbour] = g[cell] + 1
                parents[neighbour] = cell
                h = my_manhattan(neighbour, goal)
                open_list.put((g[neighbour] + h, h, neighbour))

    return None
""",
)
