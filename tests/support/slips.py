"""Slips in the lessons' own answers. The table's, as (old text, new text), are model-written."""

import ast

from astar_lib.exercises.course import EXERCISES
from tests.support.course import edited

IMPORTS = """from collections import deque
from heapq import heappop, heappush
from queue import PriorityQueue
"""
F, H = "new_g + heuristic(neighbour, goal)", "heuristic(neighbour, goal)"
F_SCORE = "f_score(new_g, neighbour, goal, heuristic)"
TEST = "neighbour not in g or new_g < g[neighbour]"
ROUTE = "rebuild_route(parents, goal)"


def source_of(*names):
    return IMPORTS + "".join(EXERCISES[name].source for name in names)


RIGHT = {
    "dijkstra": source_of("route", "dijkstra"),
    "astar": edited(source_of("f_score", "astar"), [(F, F_SCORE)]),
    "maze_astar": source_of("neighbours", "manhattan", "forward_route", "maze_astar"),
    "bfs": source_of("bfs"),
}
SLIPS = {
    "dijkstra": [
        ("g[node] + length", "length"),
        ("g[node] + length", "g[node] + 1"),
        ("g[node] + length", "g[node]"),
        ("g[node] + length", "g[neighbour] + length"),
        ("g[node] + length", "g[start] + length"),
        ("g[node] + length", "g + length"),
        ("g[node] + length", "node + length"),
        ("g[node] + length", "g[node] * length"),
        ("g[node] + length", "g[node] - length"),
        (TEST, "new_g < g[neighbour]"),
        (TEST, "neighbour not in g"),
        (TEST, "neighbour not in closed"),
        (TEST, "neighbour not in g and new_g < g[neighbour]"),
        (TEST, "neighbour in g and new_g < g[neighbour]"),
        (TEST, "neighbour not in g or new_g < g[node]"),
        (TEST, "neighbour not in g or length < g[neighbour]"),
        (TEST, "neighbour not in g or new_g > g[neighbour]"),
        (TEST, "neighbour not in open_list or new_g < g[neighbour]"),
        (TEST, "new_g < g.get(neighbour, 0)"),
        (TEST, "not g.get(neighbour) or new_g < g[neighbour]"),
        ("g[neighbour] = new_g", "g[neighbour] = length"),
        ("g[neighbour] = new_g", "g[node] = new_g"),
        ("g[neighbour] = new_g", "g[neighbour] == new_g"),
        ("g[neighbour] = new_g", "g[neighbour] += new_g"),
        ("g[neighbour] = new_g", "g = new_g"),
        ("g[neighbour] = new_g", "g = {neighbour: new_g}"),
        ("parents[neighbour] = node", "parents[node] = neighbour"),
        ("parents[neighbour] = node", "parents[neighbour] = start"),
        ("parents[neighbour] = node", "parents[neighbour] = neighbour"),
        ("parents[neighbour] = node", "parents[neighbour] = new_g"),
        ("parents[neighbour] = node", "parents[neighbour] = [node]"),
        ("parents[neighbour] = node", "parents = {neighbour: node}"),
        ("(new_g, neighbour))", "(length, neighbour))"),
        ("(new_g, neighbour))", "(g[node], neighbour))"),
        ("(new_g, neighbour))", "(new_g, node))"),
        ("(new_g, neighbour))", "(neighbour, new_g))"),
        ("(new_g, neighbour))", "neighbour)"),
        ("(new_g, neighbour))", "new_g, neighbour)"),
        ("(new_g, neighbour))", "(-new_g, neighbour))"),
        ("heappush(open_list, (new_g, neighbour))", "open_list.append((new_g, neighbour))"),
        ("heappush(open_list, (new_g, neighbour))", "open_list = [(new_g, neighbour)]"),
        ("_, node = heappop", "node = heappop"),
        ("_, node = heappop", "node, _ = heappop"),
        ("return " + ROUTE, "return rebuild_route(g, goal)"),
        ("return " + ROUTE, "return rebuild_route(parents, start)"),
        ("return " + ROUTE, "return rebuild_route(goal, parents)"),
        ("return " + ROUTE, "return rebuild_route(parents, goal)[::-1]"),
        ("return " + ROUTE, ROUTE),
        ("return route[::-1]", "return route"),
        ("return route[::-1]", "return route.reverse()"),
        ("route[-1]] is not None", "route[-1]]"),
    ],
    "astar": [
        (F_SCORE, f"new_g + {F_SCORE}"),
        (F_SCORE, f"{F_SCORE} + {H}"),
        ("f_score(new_g,", "f_score(g,"),
        ("f_score(new_g,", "f_score(g[node],"),
        ("f_score(new_g,", "f_score(0,"),
        ("f_score(new_g,", f"f_score({F},"),
        ("f_score(new_g,", 'f_score(graph[node][neighbour]["weight"],'),
        ("new_g, neighbour, goal", "new_g, node, goal"),
        ("new_g, neighbour, goal", "new_g, start, goal"),
        ("new_g, neighbour, goal", "new_g, goal, neighbour"),
        ("new_g, neighbour, goal", "new_g, neighbour, start"),
        ("new_g, neighbour, goal", "new_g, neighbour, node"),
        ("new_g, neighbour, goal", "new_g, neighbour, 'Nice'"),
        ("new_g, neighbour, goal", "neighbour, new_g, goal"),
        ("new_g, neighbour, goal", "new_g, city, goal"),
        (F_SCORE, "f_score(new_g, neighbour, goal)"),
        (F_SCORE, "f_score(new_g, neighbour, heuristic, goal)"),
        (F_SCORE, f"f_score(new_g, neighbour, goal, {H})"),
        (F_SCORE, "f_score"),
        (F_SCORE, H),
        (F_SCORE, "new_g"),
        ("(f, neighbour)", "(new_g, neighbour)"),
        ("(f, neighbour)", "(f_score, neighbour)"),
        ("(f, neighbour)", "(f, new_g, neighbour)"),
        ("(f, neighbour)", "(f + new_g, neighbour)"),
        ("g[neighbour] = new_g", f"g[neighbour] = {F_SCORE}"),
        ('["weight"]', f'["weight"] + {H}'),
        ("or new_g <", f"or {F_SCORE} <"),
        ("_, node = heappop(open_list)", "_, node = open_list.pop(0)"),
        ("closed.add(node)", "closed.add(goal)"),
        ("if node in closed", "if node not in closed"),
        ("if node == goal", "if goal in g"),
        ("route = [goal]", "route = [start]"),
        ("return g + heuristic(city, goal)", "return g"),
        ("return g + heuristic(city, goal)", "return g + heuristic(goal, city)"),
        ("return g + heuristic(city, goal)", "return g * heuristic(city, goal)"),
    ],
    "maze_astar": [
        ("my_manhattan(neighbour, goal)", "my_manhattan(cell, goal)"),
        ("my_manhattan(neighbour, goal)", "my_manhattan(neighbour, start)"),
        ("my_manhattan(neighbour, goal)", "my_manhattan(neighbour, cell)"),
        ("my_manhattan(neighbour, goal)", "my_manhattan(maze, neighbour)"),
        ("in neighbours(maze, cell)", "in neighbours(maze, start)"),
        ("in neighbours(maze, cell)", "in neighbours(cell, maze)"),
        ("in neighbours(maze, cell)", "in maze.maze_map[cell]"),
        ("in neighbours(maze, cell)", "in maze.grid"),
        (
            "return forward_route(parents, start, goal)",
            "return forward_route(parents, goal, start)",
        ),
        ("return forward_route(parents, start, goal)", "return forward_route(g, start, goal)"),
        ("return forward_route(parents, start, goal)", "return parents"),
        ("(g[neighbour] + h, h,", "(h, g[neighbour] + h,"),
        ("(g[neighbour] + h, h,", "(g[neighbour], h,"),
        ("(g[neighbour] + h, h,", "(g[neighbour] + h,"),
        ("h, h, neighbour))", "h, h, cell))"),
        (
            "open_list.put((g[neighbour] + h, h, neighbour))",
            "open_list.put(g[neighbour] + h, h, neighbour)",
        ),
        ("g[neighbour] = g[cell] + 1", "g[neighbour] = g[cell]"),
        ("g[neighbour] = g[cell] + 1", "g[neighbour] += 1"),
        ("g[cell] + 1 < g[neighbour]", "g[cell] + 1 > g[neighbour]"),
        ("parents[neighbour] = cell", "parents[cell] = neighbour"),
        ('float("inf") for', "0 for"),
        ('float("inf") for', "100 for"),
        ("g[start] = 0", "g[goal] = 0"),
        ("while not open_list.empty()", "while open_list"),
        ("while not open_list.empty()", "while open_list.empty()"),
        ("while not open_list.empty()", "while not open_list.empty"),
        ("_, _, cell = open_list.get()", "cell = open_list.get()"),
        ("open_list.put((h, h, start))", "open_list.put((h, h, goal))"),
        ("open_list.put((h, h, start))", "open_list.put((h, start))"),
        ("if cell == goal", "if cell == start"),
        ("(maze.rows, maze.cols), (1, 1)", "(maze.cols, maze.rows), (1, 1)"),
    ],
    "bfs": [
        ("queue.popleft()", "queue.pop()"),
        ("queue.append(neighbour)", "queue.appendleft(neighbour)"),
        ("queue.append(neighbour)", "queue.append(node)"),
        ("queue.append(neighbour)", "queue.append([neighbour])"),
        ("if neighbour not in parents", "if neighbour not in queue"),
        ("if neighbour not in parents", "if neighbour in parents"),
        ("if neighbour not in parents", "if node not in parents"),
        ("parents = {start: None}", "parents = {}"),
        ("parents = {start: None}", "parents = {start: start}"),
        ("deque([start])", "deque()"),
        ("deque([start])", "deque([goal])"),
        ("in graph[node]", "in graph[start]"),
        ("in graph[node]", "in graph"),
        ("in graph[node]", "in graph[node].items()"),
        ("route = [goal]", "route = []"),
        ("route.append(parents[route[-1]])", "route.append(parents[goal])"),
        ("return None", "return []"),
    ],
}


def slips():
    """(exercise, the changed line's number, source) for each."""
    for name, edits in SLIPS.items():
        right = RIGHT[name]
        for old, new in edits:
            before, found, after = right.rpartition(old)
            assert found, old
            yield name, before.count("\n") + 1, before + new + after


def compiles(source):
    try:
        ast.parse(source)
    except SyntaxError:
        return False
    return True


def each_line(change):
    """(exercise, number, source) for each way in which `change` can rewrite a line of a search."""
    for name, right in RIGHT.items():
        lines = right.splitlines(keepends=True)
        first = max(number for number, line in enumerate(lines, 1) if line.startswith("def "))
        for number, line in enumerate(lines[first:], first + 1):
            for new in change(line) if line.strip() else ():
                source = "".join([*lines[: number - 1], new, *lines[number:]])
                if compiles(source) and ast.dump(ast.parse(source)) != ast.dump(ast.parse(right)):
                    yield name, number, source


def indentation_slips():
    return each_line(lambda line: [" " * depth + line.lstrip() for depth in range(4, 24, 4)])


def missing_lines():
    return each_line(lambda line: ["\n"])
