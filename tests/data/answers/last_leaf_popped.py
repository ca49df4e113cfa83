"""A textbook heap, which pops its last leaf in order to refill the root."""

EXERCISE = "dijkstra"


def push(pile, item):
    pile.append(item)
    i = len(pile) - 1
    while i and pile[i] < pile[(i - 1) // 2]:
        pile[i], pile[(i - 1) // 2] = pile[(i - 1) // 2], pile[i]
        i = (i - 1) // 2


def pull(pile):
    best, tail = pile[0], pile.pop()
    if pile:
        pile[0], i = tail, 0
        while 2 * i + 1 < len(pile):
            child = min(range(2 * i + 1, min(2 * i + 3, len(pile))), key=pile.__getitem__)
            if pile[i] <= pile[child]:
                break
            pile[i], pile[child] = pile[child], pile[i]
            i = child
    return best


def answer(graph, start, goal):
    pile, done = [(0, start, [start])], set()
    while pile:
        km, town, way = pull(pile)
        if town == goal:
            return way
        if town not in done:
            done.add(town)
            for other in graph[town]:
                if other not in done:
                    push(pile, (km + graph[town][other]["weight"], other, way + [other]))
    return None
