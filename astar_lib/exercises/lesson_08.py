"""Lesson 08: the bug clinic."""

from ..checker.analyse.methods import MISTAKES, Method
from .judges import judge_counterexample, require_map
from .kit import ASTAR_TASK, Case, Exercise, Report, SearchExercise, wrong

NOTEBOOK = "08_bug_clinic"

repair_1 = SearchExercise(
    "Patient 1",
    ASTAR_TASK,
    marks=2,
    hints=[
        "Where is the test for the goal: where a node is taken, or where it is first seen?",
        "Move the test to just after the `heappop`. The special case at the top is then not "
        "needed.",
    ],
    solution="""
def repaired_1(graph, start, goal, heuristic):
    g, parents, open_list = {start: 0}, {start: None}, [(0, start)]
    while open_list:
        _, node = heappop(open_list)
        if node == goal:  # Test a node when it is taken, not when it is seen.
            return route_to(goal, parents)
        for neighbour, road in graph[node].items():
            new_g = g[node] + road["weight"]
            if new_g < g.get(neighbour, inf):
                g[neighbour], parents[neighbour] = new_g, node
                heappush(open_list, (new_g + heuristic(neighbour, goal), neighbour))
    return None
""",
)

repair_2 = SearchExercise(
    "Patient 2",
    ASTAR_TASK,
    marks=2,
    hints=[
        "What is the first item of an entry when it is pushed? How does the code use that item "
        "after the entry is popped?",
        "`cost` is an F, so each step adds another H to the total. Store G in the entry as well "
        "as F.",
    ],
    solution="""
def repaired_2(graph, start, goal, heuristic):
    open_list, closed = [(0, 0, [start])], set()  # An entry stores G as well as F.
    while open_list:
        _, g, route = heappop(open_list)
        node = route[-1]
        if node == goal:
            return route
        if node not in closed:
            closed.add(node)
            for neighbour, road in graph[node].items():
                new_g = g + road["weight"]
                f = new_g + heuristic(neighbour, goal)
                heappush(open_list, (f, new_g, route + [neighbour]))
    return None
""",
)

repair_3 = SearchExercise(
    "Patient 3",
    ASTAR_TASK,
    marks=2,
    hints=[
        "Follow a node that is reached twice, the second time more cheaply. What changes, and "
        "what does not?",
        "`setdefault` sets a key only if it is missing, so a node keeps its first parent forever.",
    ],
    solution="""
def repaired_3(graph, start, goal, heuristic):
    g, parents, open_nodes = {start: 0}, {start: None}, {start}
    while open_nodes:
        node = min(open_nodes, key=lambda n: g[n] + heuristic(n, goal))
        open_nodes.remove(node)
        if node == goal:
            return route_to(goal, parents)
        for neighbour, road in graph[node].items():
            if g[node] + road["weight"] < g.get(neighbour, inf):
                g[neighbour] = g[node] + road["weight"]
                parents[neighbour] = node  # A new G comes with a new parent.
                open_nodes.add(neighbour)
    return None
""",
)

repair_4 = SearchExercise(
    "Patient 4",
    ASTAR_TASK,
    marks=2,
    hints=[
        "A node on the open list gets a lower G. What F does its entry in the heap still have?",
        "Push a new entry at every improvement, whether or not the node is waiting already.",
    ],
    solution="""
def repaired_4(graph, start, goal, heuristic):
    g, parents, open_list = {start: 0}, {start: None}, [(0, start)]
    while open_list:
        _, node = heappop(open_list)
        if node == goal:
            return route_to(goal, parents)
        for neighbour, road in graph[node].items():
            new_g = g[node] + road["weight"]
            if new_g < g.get(neighbour, inf):
                g[neighbour], parents[neighbour] = new_g, node
                # Always push: an older entry has the older, higher F.
                heappush(open_list, (new_g + heuristic(neighbour, goal), neighbour))
    return None
""",
)


def judge_graph_against(answer: object, name: str, mistake: str, question: str) -> Report:
    """Pass if a search with this mistake, and H = 0, misses the shortest route from S to T."""
    graph = require_map(answer, "S", "T")
    if not all(isinstance(node, str) for node in graph):
        return wrong("Give every node a name in quotes, so that the heap can compare them.")
    lengths = {a: {b: road["weight"] for b, road in graph[a].items()} for a in graph}
    route = MISTAKES[mistake].applied_to(Method()).route(lengths, "S", "T", {})
    return judge_counterexample(Case(graph, "S", "T"), name, route, question)


def judge_hasty(graph: object) -> Report:
    question = (
        "It returns the first route to T that it sees. How can that route be the more expensive "
        "one?"
    )
    return judge_graph_against(graph, "hasty", "stops early", question)


break_hasty = Exercise(
    "Make the hasty search fail",
    judge_hasty,
    in_kernel=True,
    hints=[
        "Three nodes are enough. Let it see T at its very first step.",
        "Join S to T by one long road, and also by two short ones through A.",
    ],
    solution="""
against_hasty = nx.Graph()
against_hasty.add_weighted_edges_from([("S", "T", 10), ("S", "A", 2), ("A", "T", 2)])
""",
)


def judge_stubborn(graph: object) -> Report:
    question = "It keeps the first route that it finds to a node. When is a later route cheaper?"
    report = judge_graph_against(graph, "stubborn", "keeps the first", question)
    if report and judge_hasty(graph):
        report.status, report.mistake = "wrong", "other"
        report.message = (
            "Stubborn fails here, but hasty fails too, so this graph does not separate the two "
            "faults. Can you make the second, cheaper route lead to a node that is not T?"
        )
    return report


break_stubborn = Exercise(
    "Make only the stubborn search fail",
    judge_stubborn,
    in_kernel=True,
    marks=2,
    hints=[
        "Hasty can fail only if more than one road leads to T. Give T a single road.",
        "Take your graph for hasty, rename T as B, and add one road from B to a new T.",
    ],
    solution="""
against_stubborn = nx.Graph()
against_stubborn.add_weighted_edges_from(
    [("S", "B", 10), ("S", "A", 2), ("A", "B", 2), ("B", "T", 1)]
)
""",
)
