"""What every question promises, checked by a search that shares no code with the library.

SEEDS=5000 in the environment tries that many questions.
"""

import hashlib
import math
import os
from functools import cache
from itertools import combinations, permutations

import networkx as nx
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from astar_lib.teaching import question
from astar_lib.teaching.practice import questions

ALGORITHMS = ["astar", "dijkstra", "greedy"]
SEEDS = range(int(os.environ.get("SEEDS", 15)))
invent_once = cache(questions.invent)


@pytest.fixture(autouse=True)
def maps_are_invented_once(monkeypatch):
    monkeypatch.setattr(questions, "invent", invent_once)


def priority_of(algorithm):
    return {"astar": lambda g, h: g + h, "dijkstra": lambda g, h: g, "greedy": lambda g, h: h}[
        algorithm
    ]


def trace(q, algorithm, update=True, reopen=False):
    """The order, the route, each open list by node, and the (old, new) G of each rival route."""
    priority = priority_of(algorithm)
    best, waiting = {q.start: (0, [q.start])}, {q.start}
    order, lists, rivals = [], [], []
    while q.goal not in order:
        lists.append({node: priority(best[node][0], q.heuristic[node]) for node in waiting})
        node = min(sorted(waiting), key=lists[-1].get)
        waiting.remove(node)
        order.append(node)
        g, route = best[node]
        for other, road in q.graph[node].items() if node != q.goal else ():
            new = g + road["weight"]
            if other in waiting:
                rivals.append((best[other][0], new))
            may_change = update and (reopen or other in waiting)
            if other not in best or (may_change and new < best[other][0]):
                best[other] = new, [*route, other]
                waiting.add(other)
    return order, best[q.goal][1], lists, rivals


def side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def assert_drawn_clearly(graph):
    at = {node: (place["x"], place["y"]) for node, place in graph.nodes(data=True)}
    assert all(math.dist(a, b) >= 2 for a, b in combinations(at.values(), 2))
    roads = [(at[a], at[b]) for a, b in graph.edges]
    for (a, b), (c, d) in combinations(roads, 2):
        assert not (side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0)
    for a, b in roads:
        along = [(a[0] + (b[0] - a[0]) * i / 10, a[1] + (b[1] - a[1]) * i / 10) for i in range(11)]
        assert all(math.dist(p, c) > 1 for p in along for c in set(at.values()) - {a, b})


def test_every_question_keeps_its_promises():
    maps = set()
    for seed in SEEDS:
        q = question(seed, "astar")
        graph, h = q.graph, q.heuristic
        maps.add(q.map_in_words)
        assert 6 <= len(graph) <= 8 and nx.is_connected(graph)
        assert all(type(w) is int and 1 <= w <= 9 for *_, w in graph.edges(data="weight"))
        truth = nx.single_source_dijkstra_path_length(graph, q.goal)
        assert all(type(h[node]) is int and 0 <= h[node] <= truth[node] for node in graph)
        assert all(abs(h[a] - h[b]) <= w for a, b, w in graph.edges(data="weight"))
        assert_drawn_clearly(graph)
        for algorithm in ALGORITHMS:
            asked = question(seed, algorithm)
            assert asked.map_in_words in q.map_in_words and asked.heuristic == h
            order, route, lists, rivals = trace(q, algorithm)
            assert (order, route) == (asked.search.expanded, asked.search.path)
            assert all(len(set(each.values())) == len(each) for each in lists)
            assert all(old != new for old, new in rivals)
            cost = nx.path_weight(graph, route, "weight")
            if algorithm == "greedy":
                assert cost > truth[q.start]
                assert all(old < new for old, new in rivals)
            else:
                assert cost == truth[q.start]
                assert any(new < old for old, new in rivals)
                assert q.goal in lists[-2]
                assert order != route
                assert trace(q, algorithm, reopen=True)[0] == order
    assert len(maps) == len(SEEDS)


def test_nothing_in_a_picture_overlaps():
    for seed in SEEDS[:300]:
        q = question(seed)
        figure = q.figure()
        FigureCanvasAgg(figure).draw()
        (ax,) = figure.axes
        lengths = [str(length) for *_, length in q.graph.edges(data="weight")]
        estimates = [f"H {h}" for h in q.heuristic.values()]
        assert sorted(t.get_text() for t in ax.texts) == sorted([*q.graph, *lengths, *estimates])
        boxes = [text.get_window_extent() for text in ax.texts]
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
        assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_a_seed_gives_the_same_question_everywhere():
    assert question(1).map_in_words == (
        "Roads: S–B 1, S–C 8, A–B 6, A–C 3, A–D 6, A–T 2, B–C 5, B–D 3, D–T 9. "
        "H: S 7, A 2, B 6, C 4, D 4, T 0."
    )
    seeds = [0, -3, 10**30, "", "Ada Lovelace", "山田", "Zoë"]
    text = "".join(
        f"{q.map_in_words}{list(q.graph.nodes(data=True))}" for q in map(question, seeds)
    )
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "ee5611db5b636b11"
    assert repr(question("1")) == repr(question(1))
    assert repr(question("Zoe\N{COMBINING DIAERESIS}")) == repr(question("Zoë"))


@pytest.mark.parametrize("arguments", [(1.5,), (None,), (1, "ida")])
def test_a_bad_seed_or_algorithm_is_refused(arguments):
    with pytest.raises(ValueError, match=f"not {arguments[-1]!r}"):
        question(*arguments)


def test_each_classic_mistake_is_named():
    for seed in SEEDS:
        for algorithm in ["astar", "dijkstra"]:
            q = question(seed, algorithm)
            order, route, lists, _ = trace(q, algorithm)
            assert "writing down the route" in q.check(route).message
            seen = next(step for step, each in enumerate(lists) if q.goal in each)
            answers = {
                "stops-early": [*order[:seen], q.goal],
                "no-update": trace(q, algorithm, update=False)[0],
            }
            if algorithm == "astar":
                answers["heuristic-unused"] = trace(q, "dijkstra")[0]
                answers["greedy"] = trace(q, "greedy")[0]
            for mistake, answer in answers.items():
                assert q.check(answer).mistake == mistake
                # One more slip, and the misconception no longer explains the whole answer.
                spoilt = q.check([*answer, q.start])
                assert spoilt.mistake == "other" and "whole answer" not in spoilt.message


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_first_wrong_step_is_found_and_its_reason_is_true(algorithm):
    for seed in SEEDS:
        q = question(seed, algorithm)
        order, _, lists, _ = trace(q, algorithm)
        right = q.check(order)
        assert right.passed and right.mistake is None and right.first_wrong_step is None
        assert q.check([*order, q.start]).first_wrong_step == len(order) + 1
        for done in range(1, len(order)):
            short = q.check(order[:done])
            assert short.first_wrong_step == done + 1 and "missing" in short.message
            for node in set(q.graph) - {order[done]}:
                report = q.check([*order[:done], node, *order[done + 1 :]])
                assert report.status == "wrong" and report.first_wrong_step == done + 1
                if node in order[:done]:
                    assert f"expanded at step {order.index(node) + 1}," in report.message
                elif node not in lists[done]:
                    assert "not on the open list" in report.message
                else:
                    assert f"= {lists[done][node]}, but {order[done]} has" in report.message
                    assert f"= {lists[done][order[done]]}, the lowest" in report.message


def test_only_the_right_order_passes():
    q = next(q for q in map(question, SEEDS) if len(q.graph) == 6)
    answers = (order for size in range(1, 7) for order in permutations(q.graph, size))
    assert [list(order) for order in answers if q.check(order)] == [q.search.expanded]


def test_an_answer_is_read_as_people_type_it():
    q = question(1)
    order = q.search.expanded
    typed = [
        *(mark.join(order) for mark in ["", " ", ", ", "->", " → ", ";", "\n", "-", " then "]),
        " ".join(order).lower() + ".",
        ", ".join(f"{node} (g=3, h = 4, F=7)" for node in order),
        str(order),
        " ".join(f"{step}. {node}({step + 7})" for step, node in enumerate(order, 1)),
        "".join(chr(ord(node) + 0xFEE0) for node in order),  # as a Japanese keyboard has them
        " ".join(order).replace(q.goal, "g"),
        "".join(order).replace(q.goal, "G"),
        tuple(node.lower() for node in order),
        iter(order),
    ]
    assert [answer for answer in typed if not q.check(answer)] == []


def test_what_is_not_an_order_is_not_judged_as_one():
    q = question(1)
    assert {q.check(blank).status for blank in ["", " ? ", [], ..., [...], None]} == {
        "not attempted"
    }
    stray = q.check("S X T")
    assert not stray and stray.first_wrong_step is None and "X is not on this map" in stray.message
    for unordered in [set(q.search.expanded), 7]:
        with pytest.raises(ValueError, match="in order"):
            q.check(unordered)
