"""Lesson 11's judges: right answers in many styles, and the report on each usual slip."""

import math
import pickle
from collections import deque
from fractions import Fraction

import networkx as nx
import pytest

from astar_lib import exercises
from tests.support.course import edited


def solution(name, *edits, defines=None):
    """The model answer to an exercise, after each (old, new) replacement."""
    names = {"nx": nx}
    exec(edited(getattr(exercises, name).source, edits), names)
    return names[defines or name]


def roads(text):
    graph = nx.Graph()
    graph.add_weighted_edges_from((road[0], road[1], int(road[2:])) for road in text.split())
    return graph


def with_a_stack(graph, start, goal):
    for limit in range(1, graph.number_of_edges() + 2):
        stack = [(start,)]
        while stack:
            route = stack.pop()
            if route[-1] == goal:
                return route
            if len(route) <= limit:
                stack += [(*route, b) for _, b in graph.edges(route[-1]) if b not in route]


def with_no_check_for_loops(graph, start, goal):
    def search(node, depth):
        if depth == 0:
            return [node] if node == goal else None
        for neighbour in graph.neighbors(node):
            if rest := search(neighbour, depth - 1):
                return [node, *rest]

    return next(filter(None, (search(start, depth) for depth in range(len(graph.nodes)))), None)


def with_a_generator(graph, start, goal):
    def routes(route, left):
        yield route
        for neighbour, _ in sorted(graph.adj[route[-1]].items()):
            if left and neighbour not in route:
                yield from routes([*route, neighbour], left - 1)

    if nx.has_path(graph, start, goal):
        return next(r for n in range(len(graph)) for r in routes([start], n) if r[-1] == goal)


def with_a_set(graph, start, goal, forgets=True):
    def search(node, left, seen):
        if node == goal:
            return [node]
        seen.add(node)
        for neighbour in graph[node] if left else ():
            if neighbour not in seen and (rest := search(neighbour, left - 1, seen)):
                return [node, *rest]
        if forgets:
            seen.remove(node)

    return next(filter(None, (search(start, n, set()) for n in range(len(graph)))), None)


def with_a_table_of_depths(graph, start, goal):
    for limit in range(len(graph)):
        stack, depths = [[start]], {start: 0}
        while stack:
            route = stack.pop()
            if route[-1] == goal:
                return route
            for node in graph[route[-1]]:
                if len(route) <= limit and len(route) < depths.get(node, math.inf):
                    depths[node] = len(route)
                    stack.append([*route, node])


def breadth_first(graph, start, goal, limit=math.inf):
    queue = deque([[start]])
    while queue:
        route = queue.popleft()
        if route[-1] == goal:
            return route
        if len(route) <= limit:
            queue += [[*route, node] for node in graph[route[-1]] if node not in route]


def repeated_bfs(graph, start, goal):
    rounds = (breadth_first(graph, start, goal, limit) for limit in range(len(graph)))
    return next(filter(None, rounds), None)


def best_of_all_routes(graph, start, goal):
    def routes(route):
        if route[-1] == goal:
            return [route]
        return [r for node in graph[route[-1]] if node not in route for r in routes([*route, node])]

    return min(routes([start]), key=len, default=None)


def never_listing_neighbours(graph, start, goal):
    routes = {start: [start]}
    for node in (queue := [start]):
        for other in graph:
            if other not in routes and graph.has_edge(node, other):
                routes[other] = [*routes[node], other]
                queue.append(other)
        if goal in routes:
            return routes[goal]


def remembering(graph, start, goal, found={}):  # noqa: B006
    return found.setdefault((start, goal), with_a_set(graph, start, goal))


def deepening(*edits):
    return solution("iterative_deepening", *edits)


def table(**rows):
    return solution("guarantees") | rows


def loosely_written(row):
    return ["Yes" if row[0] else "no", row[1], f"O({row[2].replace('^', '**')})", " ".join(row[3])]


SIZE_LIMIT = "not cut_short:", "limit == len(graph):"

RIGHT = [
    ("fool_three", roads("SB2 BT2 AT6 SA2 ST9")),
    ("fool_three", nx.DiGraph(roads("SA9 AT9 SB1 BT2 ST4"))),
    ("endless", lambda x: (0,) if x == -3 else (-3, 0.9 * x)),
    (
        "endless",
        lambda x: (
            [x - 5, x / (x + 1), x + 1] if 0 < x <= 1 else [0, x * 2] * (x < 0) + [x + 1] * (x > 1)
        ),
    ),
    ("zeno", lambda x: {0: 2, x + 1: 1 / x**2}),
    ("zeno", lambda x: {0: 9, 2 * x: 1 / x**2, 2 * x + 1: 1 / x**2}),
    ("zeno", lambda x: {0: 100, x + 1: 0.9**x}),
    ("endless", lambda x: [0] if x == 2 else [2, x / 1000]),
    ("endless", lambda x: [0] if x == -3 else [-3, Fraction(x) / 2]),
    ("endless", lambda x: [0] if x == -3 else [-3, min(x, 0.5) ** 2]),  # Squares soon become 0.
    ("endless", lambda x: [0] if x == -3 else [-3, (x + 0.5) / 2]),  # Floats stop at 0.5.
    ("endless", lambda x: [0] if x == -3 else [-3, 1 / (2 - x) if x < 1 else 0.5]),  # It rises.
    ("zeno", lambda x: {0: 5, x / 100: x / 100}),
    ("zeno", lambda x: {0: 5, x + 1: 0.5**x}),
    ("zeno", lambda x: {0: 5, (x + 2) / 2: (2 - x) / 2}),
    ("zeno", lambda x: {0: 5, x * x + 1: 1 / (x + 1)}),
    ("zeno", lambda x: {0: 5, 2**x: Fraction(1, 2**x)}),
    ("zeno", lambda x: {0: 50, x + 1: 1 / x**1.1}),
    ("zeno", lambda x: {0: 10**5, x + 1: 0.9999**x}),
    # In these three, the endless route creeps up to the goal's very cost.
    ("zeno", lambda x: {0: x, x / 2: x / 2}),
    ("zeno", lambda x: {0: 2, x / 2: x}),
    ("zeno", lambda x: {0: x, x / 3: x - x / 3}),
    ("iterative_deepening", with_a_stack),
    ("iterative_deepening", with_a_generator),
    ("iterative_deepening", with_a_set),
    (
        "plan",
        lambda r, actions: (
            {v: k for k, v in actions(a).items()}[b] for a, b in zip(r, r[1:], strict=False)
        ),
    ),
    ("guarantees", {name: loosely_written(row) for name, row in table().items()}),
]

WRONG = [
    ("fool_three", roads("SA2 AT2 SB3"), "fools 0 of the 3. BFS returns S → A → T (4)"),
    ("fool_three", roads("ST9 SA2 AT2"), "fools 2 of the 3. DFS returns S → A → T (4)"),
    ("fool_three", roads("ST9 SA2 AT6 SB1 BT1"), "at S it is 3, but the true cost to T is 2"),
    ("fool_three", roads("ST9 SB1 BT2"), "(3), which is a cheapest route.\nIt tries neighbours in"),
    ("fool_three", roads("SC9 CT9"), "your map has 'C'"),
    ("endless", lambda x: [x / 2], "BFS came to the limits of a float, and did not reach 0"),
    ("endless", lambda x: [x + 1], "BFS made 5,000 expansions"),
    ("endless", lambda x: [2], "BFS had no more states to take"),
    ("endless", lambda x: [x + 1, x - 1], "DFS reaches 0 at step 2, by 1 → 0"),
    ("endless", lambda x: [x - 1, x + 1], "Greedy search reaches 0 at step 2"),
    ("endless", lambda x: [0] if x == 2 or x < 1 / 999.5 else [2, x / (x + 1)], "at step 1,001"),
    ("endless", lambda x: [0] if x == 2 else [2, 1e-200] * (x == 1), "DFS reaches 0 at step 4"),
    ("endless", lambda x: [0, x * x + 1], "Greedy search reaches 0 at step 2"),
    ("endless", lambda x: [0] if x == 2 else [2, 10**400 + x], "Greedy search reaches 0"),
    ("endless", lambda x: [0] if x < 0 else [-(10**6), x + 1], "may still reach the goal later"),
    ("endless", lambda x: [Fraction(1, 3)], "It took 1, Fraction(1, 3)."),
    ("endless", lambda x: x / 2, "returned `0.5`, not a list of numbers"),
    ("endless", lambda x: ["a"], "is `'a'`, not a number"),
    ("zeno", lambda x: [0, x / 2], "not a dict"),
    ("zeno", lambda x: {0: 5, x + 1: 0}, "from 1 to 2 costs `0`"),
    ("zeno", lambda x: {0: 5, x + 1: 1}, "reaches 0 at step 6"),
    ("zeno", lambda x: {0: 0.999, x / 2: x / 2}, "at step 11, by 1 → 0. That costs 0.999."),
    ("zeno", lambda x: {0: 1, x / 2: x}, "That costs 1."),
    ("zeno", lambda x: {0: 10**6, x + 1: 1}, "cost 1 after half of those steps, and 1 after"),
    ("zeno", lambda x: {0: 100, x + 1: 1 / x}, "may still reach the goal later"),
    ("zeno", lambda x: {0: 1000, x + 1: x**-0.5}, "may still reach the goal later"),
    ("zeno", lambda x: {0: 5, x + 1: 1e-6}, "may still reach the goal later"),
    ("zeno", lambda x: {0: 8, x + 1: 1 / x}, "reaches 0 at step 1,675"),
    (
        "zeno",
        lambda x: {0: 50, **{20 * x + i: 1 for i in range(20)}},
        "may still reach the goal later",
    ),
    ("iterative_deepening", breadth_first, "level by level, as BFS does"),
    ("iterative_deepening", with_a_table_of_depths, "skips nodes that are not on its current"),
    ("iterative_deepening", with_no_check_for_loops, "goes round the loop"),
    ("iterative_deepening", deepening(("in route:", "in route[-2:]:"), SIZE_LIMIT), "the loop"),
    ("iterative_deepening", deepening(("not cut_short:", "limit == 9:")), "a trip of 14 edges"),
    ("iterative_deepening", repeated_bfs, "level by level, as BFS does"),
    ("iterative_deepening", best_of_all_routes, "goes to depth 9, although the goal is at depth 7"),
    (
        "iterative_deepening",
        lambda g, *trip: breadth_first({n: list(g[n]) for n in g}, *trip),
        "reads the whole graph at once",
    ),
    ("iterative_deepening", lambda *trip: nx.shortest_path(*trip), "a ready-made search"),
    (
        "iterative_deepening",
        lambda *trip: with_a_set(*trip, forgets=False),
        "not the shortest",
    ),
    ("iterative_deepening", never_listing_neighbours, "cannot see how your function searches"),
    ("iterative_deepening", remembering, "right here on its first call"),
    ("iterative_deepening", deepening(("limit += 1", "limit += 2")), "rise by exactly 1"),
    (
        "iterative_deepening",
        deepening(("not cut_short:", "limit == 50:")),
        "graph of 1,201 nodes it returned `None`",
    ),
    ("iterative_deepening", deepening(("return route", "return route[::-1]")), "in reverse order"),
    (
        "iterative_deepening",
        deepening(("return route", "return route[1:]")),
        "the start is missing",
    ),
    ("iterative_deepening", deepening(("if found:", "if False:")), "although there is a route"),
    pytest.param(
        "iterative_deepening",
        deepening((" or not cut_short", "")),
        "the goal cannot be reached",
        marks=pytest.mark.slow,
    ),
    ("plan", lambda route, actions: route[1:], "a list of the actions' names"),
    ("plan", solution("plan", ("break", "pass")), "which makes 3, not 4"),
    ("plan", solution("plan", ("break", "pass")), "{'add 1': 2, 'double': 2}"),
    (
        "plan",
        solution("plan", ("return names", "return names[::-1]")),
        "From 3, 'add 1' leads to 4, and not to 6",
    ),
    (
        "plan",
        solution("plan", ("append(name)", "append(name.upper())")),
        "no action called 'DOUBLE'",
    ),
    ("guarantees", table(BFS=(True, True, "b^d", "b^d")), "BFS, under optimal: not `True`"),
    ("guarantees", table(DFS=(False, False, "b^m", "b^m")), "23 of the 24 entries"),
    ("guarantees", table(DFS=(False, False, "big", "bm")), "under time, write one of"),
    ("guarantees", table(DFS=(True, True, "bd", "bd")), "20 of the 24 entries are right. Begin"),
    ("guarantees", table(DFS=(False, False)), "four entries"),
    ("guarantees", table(greedy=(False, ..., ..., ...)), "Still to fill in: greedy."),
]


@pytest.mark.parametrize("name, answer", RIGHT)
def test_a_right_answer_passes_in_any_style(name, answer):
    report = getattr(exercises, name).check(answer)
    assert report.passed, report


@pytest.mark.parametrize("name, answer, words", WRONG)
def test_a_slip_gets_a_true_report(name, answer, words):
    report = getattr(exercises, name).check(answer)
    assert not report and words in str(report), report


def test_a_pass_for_an_endless_space_says_only_what_was_seen():
    arrives_at_last = exercises.zeno.check(lambda x: {0: 9000, x + 1: 0.9999**x}).message
    assert "not reached 0 after 5,000 steps" in arrives_at_last and "No test" in arrives_at_last


def test_a_wrong_entry_costs_little_and_the_best_guess_earns_nothing():
    nearly = table(BFS=(True, True, "b^d", "b^d"))
    guess = dict.fromkeys(table(), (True, False, "b^k", "b^k"))
    assert [exercises.guarantees.check(rows).share for rows in (nearly, guess)] == [11 / 12, 0]


def test_a_logged_graph_notes_each_listing_of_neighbours_and_nothing_else():
    original = roads("SA1 AT2")
    graph, asked = pickle.loads(pickle.dumps(exercises.logged(original)))
    assert graph["S"]["A"]["weight"] == 1 and graph.has_edge("A", "T") and len(graph.edges) == 2
    assert asked == []
    listings = graph["S"], graph.neighbors("T"), graph.edges("A"), graph["S"].items()
    assert [sum(1 for _ in listing) for listing in listings] == [1, 1, 2, 1]
    assert sorted(asked) == ["A", "S", "S", "T"] and nx.utils.graphs_equal(graph, original)
