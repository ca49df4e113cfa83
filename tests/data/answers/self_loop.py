"""A road from the start to itself makes the start its own ancestor."""

EXERCISE = "dijkstra"


def answer(graph, start, goal):
    km, back = {start: 0}, {}
    for other, road in graph[start].items():
        km[other], back[other] = road["weight"], start  # fault
    done = {start}
    while goal not in done and len(done) < len(km):
        town = min(km.keys() - done, key=km.get)
        done.add(town)
        for other, road in graph[town].items():
            if km[town] + road["weight"] < km.get(other, float("inf")):
                km[other], back[other] = km[town] + road["weight"], town
    if goal not in done:
        return None
    way = [goal]
    while way[0] in back:
        way.insert(0, back[way[0]])
    return way
