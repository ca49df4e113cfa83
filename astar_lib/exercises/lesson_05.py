"""Lesson 05: BFS, DFS and A*."""

import networkx as nx

from .. import heuristics, search
from ..checker.analyse.trial import BFS_TASK
from ..checker.cases import Case
from ..checker.exercise import Exercise
from ..checker.explain.report import Report, wrong
from ..checker.run.values import show
from ..checker.search_exercise import SearchExercise
from ..nodes import is_cell
from . import lesson_01
from .judges import judge_counterexample, require_map

NOTEBOOK = "05_bfs_dfs_and_astar"

bfs = SearchExercise(
    "Write BFS",
    BFS_TASK,
    marks=4,
    builds_on=[lesson_01.route],
    hints=[
        "Begin with `queue = deque([start])` and `parents = {start: None}`. You need no G and no "
        "heap.",
        "Take nodes with `queue.popleft()`. A neighbour joins, with `queue.append`, only if it is "
        "not in `parents` yet.",
        "On taking the goal, follow the parents back as in lesson 01. If the queue runs out, "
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
    case = Case(require_map(grid, corner, (1, 1)), corner, (1, 1), heuristics.manhattan)
    question = "Can you offer it a way that closes in on the goal at first, but then has to wind?"
    return judge_counterexample(case, "greedy search", search.greedy(*case).path, question)


greedy_trap = Exercise(
    "Trap greedy search",
    judge_greedy_trap,
    marks=2,
    hints=[
        "You need two routes. When north and west look equally good, greedy search goes north "
        "first.",
        "Try an empty grid first: it runs up the right side and along the top. Where would one "
        "wall hurt it most?",
        "Put a wall on the top row, just short of the goal, and leave the rest clear.",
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
