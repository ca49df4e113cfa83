"""Lesson 01: Dijkstra's algorithm."""

from .judges import route_advice, same_route
from .kit import DIJKSTRA_TASK, Example, Exercise, Report, SearchExercise, Slips, try_examples

NOTEBOOK = "01_dijkstra"


def judge_route(function: object) -> Report:
    parents = {"S": None, "A": "S", "B": "S", "C": "A", "G": "C"}
    examples: list[Example] = [
        ((parents, "G"), ["S", "A", "C", "G"]),
        ((parents, "B"), ["S", "B"]),
        ((parents, "S"), ["S"]),
        (({"Ely": "Diss", "Diss": None}, "Ely"), ["Diss", "Ely"]),
        (({0: None, 2: 0, 1: 2}, 1), [0, 2, 1]),
    ]
    slips: Slips = {
        lambda route, *_: (
            route[1:] if route[0] == 0 else route
        ): "The start is missing only when the start is called 0. In an `if` or a `while`, "
        "Python treats 0 as false."
    }
    return try_examples(function, ["parents", "goal"], examples, route_advice, same_route, slips)


route = Exercise(
    "Rebuild the route",
    judge_route,
    in_kernel=True,
    marks=2,
    hints=[
        "Begin with a list that holds only the goal. `parents[goal]` is the node before it.",
        "Keep adding the parent of the last node in your list, until that parent is `None`.",
        "Your list now goes from the goal to the start. `route[::-1]` is the list in reverse "
        "order.",
    ],
    solution="""
def rebuild_route(parents, goal):
    route = [goal]
    while parents[route[-1]] is not None:
        route.append(parents[route[-1]])
    return route[::-1]
""",
)

dijkstra = SearchExercise(
    "Complete Dijkstra",
    DIJKSTRA_TASK,
    marks=4,
    builds_on=[route],
    starter="""
def my_dijkstra(graph, start, goal):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            return rebuild_route(parents, goal)
        closed.add(node)
        for neighbour in graph[node]:
            length = graph[node][neighbour]["weight"]
    return None
""",
    hints=[
        "The route to `neighbour` through `node` has two parts: the route to `node`, and one more "
        "road. Their lengths are `g[node]` and `length`.",
        "Keep that route in two cases: `neighbour` is not in `g` yet, or the new G is lower than "
        "`g[neighbour]`.",
        "In those cases do three things: set `g[neighbour]`, set `parents[neighbour]`, and push "
        "`(new_g, neighbour)` with `heappush`.",
    ],
    solution="""
def my_dijkstra(graph, start, goal):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()

    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue  # An old entry: a cheaper one for this node came out earlier.
        if node == goal:
            return rebuild_route(parents, goal)
        closed.add(node)

        for neighbour in graph[node]:
            length = graph[node][neighbour]["weight"]
            new_g = g[node] + length
            if neighbour not in g or new_g < g[neighbour]:
                g[neighbour] = new_g
                parents[neighbour] = node
                heappush(open_list, (new_g, neighbour))

    return None
""",
)
