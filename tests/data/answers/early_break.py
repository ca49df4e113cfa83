"""A `break` on the line of its `if` ends the loop after a node is taken."""

from heapq import heappop, heappush

EXERCISE = "astar"


def answer(graph, start, goal, heuristic):
    km, way, waiting, town = {start: 0}, {start: [start]}, [], start
    while town != goal:
        for other, road in graph[town].items():
            if km[town] + road["weight"] < km.get(other, float("inf")):
                km[other], way[other] = km[town] + road["weight"], way[town] + [other]
                heappush(waiting, (km[other] + heuristic(other, goal), other))
        if not waiting:
            return None
        town = heappop(waiting)[1]
        if len(waiting) < 1: break  # noqa: E701  # fmt: skip  # fault
    return way[goal] if town == goal else None
