"""Answers to every kind of question, from its roads and H in words. It imports no library.

Each is worked as a textbook gives it: recursion for DFS, a list for BFS, Floyd-Warshall for the
distances. A map is {node: {neighbour: length}}.
"""

import re

INFINITY = float("inf")


def read_map(words):
    """The roads and H that a student is given, as in "Roads: S–A 1, A→T 2. H: S 3, A 2, T 0."."""
    listed, _, estimates = words.removeprefix("Roads: ").removesuffix(".").partition(". H: ")
    roads = {}
    for a, way, b, length in re.findall(r"(\w[\w ]*)([–→])([\w ]+) ([\d.]+)", listed):
        roads.setdefault(a, {})[b] = float(length)
        roads.setdefault(b, {}).update({a: float(length)} if way == "–" else {})
    return roads, {n: float(h) for n, h in re.findall(r"(\w[\w ]*) ([\d.]+)", estimates)}


def distances(roads):
    far = {a: {b: 0 if a == b else roads[a].get(b, INFINITY) for b in roads} for a in roads}
    for via in roads:
        for a in roads:
            for b in roads:
                far[a][b] = min(far[a][b], far[a][via] + far[via][b])
    return far


def breadth_first(roads, start, goal):
    queue = [start]
    for done, node in enumerate(queue, 1):
        if node == goal:
            return queue[:done]
        queue += [other for other in sorted(roads[node]) if other not in queue]
    return queue


def depth_first(roads, start, goal, backwards=False):
    order = []

    def visit(node):
        order.append(node)
        for other in sorted(roads[node], reverse=backwards):
            if other not in order and goal not in order:
                visit(other)

    visit(start)
    return order


def best_first(roads, start, goal, priority):
    g, order = {start: 0}, []
    while goal not in order:
        node = min(sorted(set(g) - set(order)), key=lambda n: round(priority(n, g[n]), 6))
        order.append(node)
        for other, length in roads[node].items():
            if other not in order:
                g[other] = min(g.get(other, INFINITY), g[node] + length)
    return order


def answer(kind, words, start="S", goal="T"):
    """A list for a trace or a range, and a set of nodes or of (tail, head) for the others."""
    roads, h = read_map(words)
    priorities = {
        "astar": lambda node, g: g + h[node],
        "dijkstra": lambda node, g: g,
        "greedy": lambda node, g: h[node],
    }
    if kind in priorities:
        return best_first(roads, start, goal, priorities[kind])
    if kind in ("bfs", "dfs"):
        return (breadth_first if kind == "bfs" else depth_first)(roads, start, goal)
    if kind == "consistent":
        return {(a, b) for a in roads for b in roads[a] if h[a] > h[b] + roads[a][b] + 1e-9}
    far = distances(roads)
    too_high = {node for node in h if h[node] > far[node][goal] + 1e-9}
    if kind == "admissible":
        return too_high
    (missing,) = set(roads) - set(h)
    assert not too_high, "no value would make this heuristic admissible"
    return [far[missing][goal]]
