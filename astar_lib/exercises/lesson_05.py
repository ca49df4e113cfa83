"""Lesson 05: BFS, DFS and A*."""

import networkx as nx

from .. import heuristics, search
from ..nodes import is_cell
from . import lesson_01
from .judges import judge_counterexample, require_map
from .kit import BFS_TASK, Case, Exercise, Report, SearchExercise, show, wrong

NOTEBOOK = "05_bfs_dfs_and_astar"

bfs = SearchExercise(
    "Write BFS",
    BFS_TASK,
    marks=4,
    builds_on=[lesson_01.route],
    hints=[
        "Begin with `queue = deque([start])` and `parents = {start: None}`. You need no G and no "
        "heap.",
        "Take nodes with `queue.popleft()`. Add a neighbour, with `queue.append`, only if it is "
        "not in `parents` yet.",
        "When you take the goal, follow the parents back as in lesson 01. If the queue becomes "
        "empty, "
        "return `None`.",
    ],
    solution="""
def my_bfs(graph, start, goal):
    parents = {start: None}
    queue = deque([start])
    while queue:
        node = queue.popleft()
        if node == goal:
            route = [goal]
            while parents[route[-1]] is not None:
                route.append(parents[route[-1]])
            return route[::-1]
        for neighbour in graph[node]:
            if neighbour not in parents:
                parents[neighbour] = node
                queue.append(neighbour)
    return None
""",
)


def judge_greedy_trap(grid: object) -> Report:
    if not (isinstance(grid, nx.Graph) and grid and all(map(is_cell, grid))):
        return wrong(f"The answer should be a maze or a grid, but it is `{show(grid)}`.")
    corner = grid.graph.get("rows", max(grid)[0]), grid.graph.get("cols", max(grid)[1])
    if corner not in grid or (1, 1) not in grid:
        return wrong("The top left and bottom right cells must both be free.")
    case = Case(require_map(grid, corner, (1, 1)), corner, (1, 1), heuristics.manhattan)
    question = (
        "Can you give it a route that first gets near the goal, but then has to move away from it?"
    )
    return judge_counterexample(case, "greedy search", search.greedy(*case).path, question)


greedy_trap = Exercise(
    "Trap greedy search",
    judge_greedy_trap,
    in_kernel=True,
    marks=2,
    hints=[
        "You need two routes. When north and west look equally good, greedy search goes north "
        "first.",
        "Try an empty grid first: greedy search goes up the right side and along the top. Where "
        "would one wall make that route longer?",
        "Put a wall on the top row, next to the goal, and leave the other cells empty.",
    ],
    solution='''
trap = make_grid("""
    . # . . .
    . . . . .
    . . . . .
    . . . . .
    . . . . .
""")
''',
)
