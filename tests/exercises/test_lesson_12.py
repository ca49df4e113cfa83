"""Lesson 12's judges: right answers in many styles, and the report on each usual slip."""

from functools import partial
from heapq import heappop, heappush
from math import inf

import networkx as nx
import numpy as np
import pytest

from astar_lib import exercises, load_map
from astar_lib.exercises import speedups
from astar_lib.exercises.puzzles import slides
from tests.support.course import edited

STREETS = load_map("helsinki")
STOP = "open_lists[0][0][0] + open_lists[1][0][0] < best"
TURN = "side = 1 - side"


def solution(name, *edits):
    """The model answer to an exercise, after each (old, new) replacement."""
    names = {"heappop": heappop, "heappush": heappush, "inf": inf, "slides": slides}
    exec(edited(getattr(exercises, name).source, edits), names)
    return names[name]


both_ends = partial(solution, "bidirectional")


def until_closed_twice(graph, start, goal, looks_at_every_join=True):
    """The other usual rule: stop when a node is closed on both sides, then find the best join."""
    sides = [([(0, [end])], {}, {end: (0, [end])}) for end in (start, goal)]
    while sides[0][0] and sides[1][0]:
        open_list, closed, best = min(sides, key=lambda side: side[0][0][0])
        g, route = heappop(open_list)
        closed[route[-1]] = g
        if all(route[-1] in side[1] for side in sides):
            break
        for _, after, length in graph.edges(route[-1], data="weight"):
            if g + length < best.get(after, [inf])[0]:
                best[after] = g + length, [*route, after]
                heappush(open_list, best[after])
    ahead, behind = sides[0][2], sides[1][2]
    joins = [node for node in ahead if node in behind]
    if not looks_at_every_join and route[-1] in joins:
        joins = [route[-1]]
    if joins:
        join = min(joins, key=lambda node: ahead[node][0] + behind[node][0])
        return ahead[join][1] + behind[join][1][-2::-1]


def one_way(graph, start, goal):
    open_list, closed = [(0, [start])], set()
    while open_list:
        g, route = heappop(open_list)
        if route[-1] == goal:
            return route
        if route[-1] not in closed:
            closed.add(route[-1])
            for after, road in graph[route[-1]].items():
                heappush(open_list, (g + road["weight"], [*route, after]))


def backwards(graph, start, goal):
    route = one_way(graph, goal, start)
    return route and route[::-1]


def bound(combine, each=lambda a, b: abs(a - b)):
    return lambda node, goal, tables: combine([each(t[node], t[goal]) for t in tables])


def priced(cost):
    return lambda pattern: {after: cost(after[pattern.index(0)]) for after in slides(pattern)}


def nodes_at(*spots):
    return [speedups.node_at(STREETS, *spot) for spot in spots]


RIGHT = [
    ("bidirectional", until_closed_twice),
    ("bidirectional", both_ends((TURN, "side = int(len(open_lists[1]) < len(open_lists[0]))"))),
    ("bidirectional", both_ends((TURN, "side = int(open_lists[1][:1] < open_lists[0][:1])"))),
    (
        "bidirectional",
        both_ends(("[0][0] < best", "[0][0] <= best"), ("return route", "return tuple(route)")),
    ),
    ("landmark_bound", bound(np.max)),
    ("landmark_bound", bound(max, lambda a, b: float(max(a, b) - min(a, b)))),
    ("landmarks", tuple(nodes_at((0, 0), (0, 0.7), (1, 0), (1, 1)))),
    ("pattern_moves", priced(lambda tile: tile != "?")),
    ("pattern_moves", priced(lambda tile: 1.0 * isinstance(tile, int))),
]

WRONG = [
    (
        "bidirectional",
        both_ends((STOP, "join is None")),
        "when the two sides first meet?",
    ),
    (
        "bidirectional",
        partial(until_closed_twice, looks_at_every_join=False),
        "not the shortest",
    ),
    ("bidirectional", one_way, "one disc, around the start"),
    ("bidirectional", backwards, "one disc, around the goal"),
    ("bidirectional", both_ends((TURN, "pass")), "one disc, around the start"),
    ("bidirectional", both_ends((STOP, "True")), "reads the roads of every one"),
    (
        "bidirectional",
        both_ends((STOP, "min(each[0][0] for each in open_lists) < best")),
        "Could it stop sooner?",
    ),
    (
        "bidirectional",
        both_ends(("if whole < best", "if whole < inf")),
        "keep the cheapest of all the whole routes",
    ),
    (
        "bidirectional",
        both_ends(("new_g < g[side].get(neighbour, inf)", "neighbour not in g[side]")),
        "not the shortest",
    ),
    (
        "bidirectional",
        both_ends(("route = [join]", "route = [join, join]")),
        "no road from B to B",
    ),
    (
        "bidirectional",
        both_ends(("(0, start) if start == goal else ", "")),
        "the answer is `['S']`",
    ),
    (
        "bidirectional",
        both_ends(("if join is None", "if not join")),
        "a node called 0",
    ),
    (
        "bidirectional",
        both_ends(("return route", "return best, route")),
        "together with something else",
    ),
    (
        "bidirectional",
        both_ends(("all(open_lists) and ", "")),
        "the goal cannot be reached",
    ),
    ("bidirectional", both_ends(("route[-1]] is not None", "route[-1]]")), "a node called 0"),
    ("bidirectional", both_ends(("route[0]] is not None", "route[0]]")), "a node called 0"),
    ("bidirectional", lambda *trip: nx.bidirectional_dijkstra(*trip)[1], "a ready-made search"),
    ("landmark_bound", bound(max, lambda a, b: a - b), "What if the goal is further"),
    ("landmark_bound", bound(max, lambda a, b: max(0, b - a)), "What if the node is further"),
    ("landmark_bound", bound(min), "you take the lowest"),
    ("landmark_bound", bound(sum), "You add the landmarks' bounds"),
    ("landmark_bound", bound(lambda bounds: bounds[0]), "only the first table"),
    ("landmark_bound", bound(min, lambda a, b: a + b), "an overestimate"),
    ("landmark_bound", bound(list), "H must be a number"),
    ("landmarks", nodes_at((0.3, 0.3), (0.3, 0.6), (0.7, 0.3), (0.7, 0.6)), "beyond the goal?"),
    ("landmarks", nodes_at((0, 0), (1, 1)) * 2, "4 different ones, and have 2"),
    ("landmarks", list(STREETS)[:5], "has 5 landmarks"),
    ("landmarks", [(0, 0), (0, 1)], "`(0, 0)` is not a node"),
    ("pattern_moves", slides, "not a dict"),
    ("pattern_moves", priced(lambda tile: 1), "slides a painted tile, and your cost for it is `1`"),
    ("pattern_moves", priced(lambda tile: 0.5), "`0.5`.\nThere may be many other databases"),
    (
        "pattern_moves",
        priced(lambda tile: int(tile == "?")),
        "slides tile 3, and your cost for it is `0`",
    ),
    ("pattern_moves", priced(lambda tile: int(tile in (1, 2, 3, 4))), "slides tile 6"),
    (
        "pattern_moves",
        lambda p: {a: 1 for a in slides(p) if a[p.index(0)] != "?"},
        "This move is missing",
    ),
]


@pytest.mark.parametrize("name, answer", RIGHT)
def test_a_right_answer_passes_in_any_style(name, answer):
    report = getattr(exercises, name).check(answer)
    assert report.passed, report


@pytest.mark.parametrize("name, answer, words", WRONG)
def test_a_slip_gets_a_true_report(name, answer, words):
    report = getattr(exercises, name).check(answer)
    assert not report and words in str(report), report


def test_stopping_at_the_first_meeting_is_shown_on_a_graph():
    report = exercises.bidirectional.check(both_ends((STOP, "join is None")))
    graph, start, goal, _ = report.counterexample
    assert both_ends((STOP, "join is None"))(graph, start, goal) == report.routes[0][1]
    assert nx.shortest_path(graph, start, goal, "weight") == report.routes[1][1]


def test_a_point_off_the_map_is_refused():
    with pytest.raises(ValueError, match="from 0 to 1"):
        speedups.node_at(STREETS, 60.17, 24.94)
