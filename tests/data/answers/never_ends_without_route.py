"""It remembers no nodes, so it never ends on a small graph with no route."""

EXERCISE = "bfs"


def answer(graph, start, goal):
    trails = [(start,)]
    while trails:
        trail = trails.pop(0)
        if trail[-1] == goal:
            return list(trail)
        for other in graph[trail[-1]]:
            trails.append(trail + (other,))  # fault
    return None
