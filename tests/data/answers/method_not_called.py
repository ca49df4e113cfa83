"""It crashes after a loop whose variable holds lists of mixed parts."""

EXERCISE = "dijkstra"


def answer(graph, start, goal):
    links = [[other, other, graph[start][other]["weight"]] for other in graph[start]]
    waiting = []
    for link in links:
        waiting.append((link[2], [start, link[1]]))
    while waiting.count > 0:  # fault
        waiting.sort()
        km, way = waiting.pop(0)
        if way[-1] == goal:
            return way
        waiting += [
            (km + road["weight"], way + [n]) for n, road in graph[way[-1]].items() if n not in way
        ]
    return None
