"""Every kind of question, on seeds and on a lecturer's graph, against oracle.py."""

import hashlib
import re
from itertools import pairwise
from random import Random

import networkx as nx
import pytest

from astar_lib import load_map, make_grid
from astar_lib.__main__ import KINDS
from astar_lib.teaching import question, question_on
from astar_lib.teaching.practice.base import TITLES
from tests.teaching import oracle

TRACES = ["astar", "dijkstra", "greedy", "bfs", "dfs"]
NEW_KINDS = ["bfs", "dfs", "admissible", "consistent", "range"]
# A tie between A and B, a node called G, and an H at B that is too high.
TEXTBOOK = {"S": {"B": 1, "A": 1}, "A": {"G": 5}, "B": {"C": 1}, "C": {"G": 1}}
TEXTBOOK_H = {"S": 3, "A": 3, "B": 3, "C": 1, "G": 0}


def assert_trace_is_judged_truly(q, right, roads):
    for done in range(1, len(right)):
        reached = {other for node in right[:done] for other in roads[node]}
        assert q.check(right[:done]).first_wrong_step == done + 1
        for node in set(roads) - {right[done]}:
            report = q.check([*right[:done], node, *right[done + 1 :]])
            assert not report and report.first_wrong_step == done + 1
            first_line = report.message.splitlines()[0]
            if node in right[:done]:
                assert f"step {right.index(node) + 1}," in first_line
            elif node not in reached:
                assert re.search("not been reached", first_line)
            elif q.algorithm in ("bfs", "dfs"):
                held, first = re.search(r"holds (.*), and (.*) is next", first_line).groups()
                assert set(held.split(", ")) == reached - set(right[:done])
                assert first == right[done] == held.split(", ")[0]
            else:
                assert right[done] in first_line
    assert q.check([*right, q.start]).first_wrong_step == len(right) + 1


def assert_distance_is_true(message, node, q, roads):
    truth = oracle.distances(roads)[node][q.goal]
    if truth == oracle.INFINITY:
        assert "no route" in message
        return
    length, route = re.search(r"true distance is ([\d.]+) \((.*?)\)", message).groups()
    route = route.split(", ")
    assert (route[0], route[-1]) == (node, q.goal)
    assert float(length) == pytest.approx(truth) == sum(roads[a][b] for a, b in pairwise(route))


def assert_is_judged_truly(q):
    """The right answer passes, and each that differs from it in one place gets a true reason."""
    roads, h = oracle.read_map(q.map_in_words)
    right = oracle.answer(q.algorithm, q.map_in_words, q.start, q.goal)
    assert q.check(right).passed
    if q.algorithm in TRACES:
        assert_trace_is_judged_truly(q, right, roads)
    elif q.algorithm == "admissible":
        for node in roads:
            report = q.check(right ^ {node})
            verdict = "too high" if node in right else "not too high"
            assert (
                not report and f"H is {verdict} at {node}. Its H is {h[node]:g}," in report.message
            )
            assert_distance_is_true(report.message, node, q, roads)
    elif q.algorithm == "consistent":
        for road in q.graph.edges:
            same = {road} if q.graph.is_directed() else {road, road[::-1]}
            report = q.check(right - same if right & same else right | {road})
            verdict = "breaks" if right & same else "does not break"
            assert not report and re.match(f"{road[0]}.{road[1]} {verdict}", report.message)
            a, b = re.search(r"From (.*?) \(.*?\) to (.*?) \(", report.message).groups()
            change = f"drops by {h[a] - h[b]:g}" if h[a] > h[b] else "does not drop"
            assert f"H {change}. The road has length {roads[a][b]:g}." in report.message
            assert (a, b) in same and ((a, b) in right) == bool(right & same)
    else:
        assert right[0] in q.choices[:-1]
        for wrong in (right[0] - 1, right[0] + 1):
            report = q.check(wrong)
            assert not report and ("too high" in report.message) == (wrong > right[0])
            assert_distance_is_true(report.message, "A", q, roads)
    for wrong, belief in q.misconceptions.items():
        assert belief.habit in q.check(wrong).message


def wrong_answers(q):
    """What some of the beliefs lead to, by a few words of each one's description."""
    roads, h = oracle.read_map(q.map_in_words)
    far, everything = oracle.distances(roads), (roads, "S", None)
    if q.algorithm == "bfs":
        return {
            "as DFS does": oracle.depth_first(roads, "S", "T"),
            "G alone": oracle.best_first(roads, "S", "T", lambda node, g: g),
            "their names": oracle.best_first(roads, "S", "T", lambda node, g: ord(node)),
            "is empty": oracle.breadth_first(*everything),
        }
    if q.algorithm == "dfs":
        return {
            "as BFS does": oracle.breadth_first(roads, "S", "T"),
            "reverse": oracle.depth_first(roads, "S", "T", backwards=True),
            "is empty": oracle.depth_first(*everything),
        }
    if q.algorithm == "consistent":
        drops = {(a, b): h[a] - h[b] - roads[a][b] for a in roads for b in roads[a]}
        return {
            "equals": [road for road, over in drops.items() if over >= 0],
            "towards": [(a, b) for a, b in drops if drops[a, b] > 0 <= far[a]["T"] - far[b]["T"]],
        }
    limits = {
        "must be below": lambda node: max(0, far[node]["T"] - 1),
        "from the start": lambda node: far["S"][node],
        "neighbour's H": lambda node: min(roads[node][n] + h[n] for n in roads[node]),
    }
    if q.algorithm == "range":
        return {words: limit("A") for words, limit in limits.items()}
    return {words: [n for n in h if h[n] > limit(n)] for words, limit in limits.items()}


def assert_seeds_agree_with_the_oracle(seeds):
    for seed in seeds:
        for kind in KINDS:
            q = question(seed, kind)
            assert_is_judged_truly(q)
            named = " ".join(belief.habit for belief in q.misconceptions.values())
            for words, wrong in wrong_answers(q).items() if kind in NEW_KINDS else ():
                assert words not in named or words in q.check(wrong).message


def test_every_kind_agrees_with_the_oracle():
    assert sorted(KINDS) == sorted(TITLES)
    assert_seeds_agree_with_the_oracle(range(10))


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 2000, 250))
def test_every_kind_agrees_with_the_oracle_on_2000_seeds(first):
    assert_seeds_agree_with_the_oracle(range(first, first + 250))


def test_a_seed_keeps_its_question_of_each_new_kind():
    made = [question(seed, kind) for kind in NEW_KINDS for seed in [*range(20), "Zoë"]]
    text = "".join(f"{q.map_in_words}{list(q.graph.nodes(data=True))}" for q in made)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "1464752ae4a67751"


@pytest.mark.parametrize("kind", ["admissible", "consistent"])
def test_none_can_be_the_answer_and_an_empty_box_is_not_that(kind):
    q = next(q for q in (question(seed, kind) for seed in range(200)) if not q.answer)
    assert all(q.check(none) for none in [[], (), set(), "none", " None. ", ["none"]])
    assert {q.check(blank).status for blank in ["", " ", ..., [...], None]} == {"not attempted"}


def test_nodes_roads_and_numbers_are_read_as_people_type_them():
    q = question(0, "admissible")
    assert all(q.check(typed) for typed in ["c,s", "S and C", "SC", {"S", "C"}, "S (H=14), C, S"])
    q = question(0, "consistent")
    typed = ["S-J, A-J, B-D, B-E", "js ja db eb", "B→E; B–D; (A, J) and S to J", "SJ SJ AJ BD BE"]
    assert all(map(q.check, [*typed, ["S-J", "AJ", ("D", "B"), ["B", "E"]]]))
    for unclear in ["S-J, A", "S-T", "S-X"]:
        assert not q.check(unclear) and q.check(unclear).first_wrong_step is None
    q = question(0, "range")
    typed = [10, 10.0, "10.", (0, 10), "0-10", "0 to 10", "[0, 10]", "0 <= H <= 10", "0 ≤ h ≤ 10"]
    assert all(map(q.check, typed))
    wrong = [-10, 10.5, "1 to 10", "0 < H < 10", "[0, 10)", "ten", "9 or 10", [], "10,5"]
    assert {q.check(each).status for each in wrong} == {"wrong"}


def random_graph(seed):
    """With ties, one-way roads, dead ends, decimals, and an H that may be too high."""
    random = Random(seed)
    graph = nx.gnp_random_graph(7, 0.4, seed, directed=seed % 2 == 1)
    nx.add_path(graph, [0, 3, 6])
    graph.remove_nodes_from(list(nx.isolates(graph)))
    graph = nx.relabel_nodes(graph, dict(enumerate(["S", "A", "AB", "B", "New Town", "F", "G"])))
    for road in graph.edges.values():
        road["weight"] = random.choice([0.1, 0.2, 0.3, 1, 1, 2])
    return graph, {node: random.choice([0, 0.3, 1, 2]) for node in graph}


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "range"])
def test_a_question_on_any_graph_agrees_with_the_oracle(kind):
    for seed in range(60):
        graph, h = random_graph(seed)
        assert_is_judged_truly(question_on(graph, "S", "G", h, kind))


def test_the_tie_rule_is_stated_and_explained():
    q = question_on(TEXTBOOK, "S", "G", TEXTBOOK_H)
    assert "In a tie, take the first node in alphabetical order." in q.task
    assert q.check("S A B C G") and q.check("sabcg")
    assert "B and A have the same F, and the rule for ties chooses A." in q.check("S B C G").message
    assert "whole answer" not in q.check("S B A G").message
    assert "writing down the route" in q.check("S B C G").message


def test_the_textbooks_own_example():
    romania = load_map("romania")
    q = question_on(romania, "Arad", "Bucharest", romania.graph["estimates"])
    assert q.check("arad, Sibiu -> Rimnicu  Vilcea (413), Fagaras then Pitesti; Bucharest")
    assert "SIBU is not on this map" in q.check("Arad Sibu").message


def test_nodes_may_be_numbers_and_roads_need_no_lengths():
    q = question_on({0: [10, 9], 9: [1], 10: [1]}, 0, 1, algorithm="bfs")
    assert "numerical order" in q.task and q.check([0, 9, 10, 1]) and q.check("0, 9, 10, 1")
    assert not q.check("0 10 9 1") and "7 is not on this map" in q.check("0 9 7 10 1").message


def test_the_answer_follows_the_numbers_that_are_printed():
    roads = {"S": {"A": 1.00004, "B": 1.00001}, "A": {"T": 1}, "B": {"T": 1}}
    q = question_on(roads, "S", "T", algorithm="dijkstra")
    assert "S→A 1, S→B 1," in q.map_in_words and q.check("S A B T")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((TEXTBOOK, "S", "G"), "needs a heuristic"),
        ((TEXTBOOK, "S", "G", {"S": 1}), "no entry for 'A'"),
        ((TEXTBOOK, "G", "S", TEXTBOOK_H), "no route from G to S"),
        ((TEXTBOOK, "S", "T", TEXTBOOK_H), "goal 'T' is not on this map"),
        ((TEXTBOOK, "S", "G", TEXTBOOK_H, "range"), "needs a seed"),
        (({"a": ["A"]}, "a", "A", None, "bfs"), "capital letters"),
        (({"a": [1]}, "a", 1, None, "bfs"), "all be text"),
        ((make_grid(["..", ".."]), (1, 1), (2, 2), None, "bfs"), "all be text"),
        ((nx.Graph([(0, 1, {"cost": 5})]), 0, 1, None, "dijkstra"), "has no 'weight'"),
        ((nx.path_graph(31), 0, 30, None, "bfs"), "at most 30 nodes"),
    ],
)
def test_a_graph_that_cannot_be_set_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        question_on(*arguments)


def test_a_sheet_on_ones_own_graph_has_its_answer_in_another_file(tmp_path):
    graph = {"<b>S": {"B": 1, "A": 1}, "A": {"$T$": 5}, "B": {"$T$": 2}}
    q = question_on(graph, "<b>S", "$T$", algorithm="dijkstra")
    q.save_sheet(tmp_path / "q1.html")
    sheet, answer = ((tmp_path / n).read_text("utf-8") for n in ["q1.html", "q1-answer.html"])
    for text in ["Cost: 3.", "<td>B (1), $T$ (6)</td>", "Model answer"]:
        assert text in answer and text not in sheet
    assert (
        "alphabetical order" in sheet and "one way only" in sheet and "<b>S" not in sheet + answer
    )
    with pytest.raises(ValueError, match=r"must end in \.html"):
        q.save_sheet(tmp_path / "q1.pdf")
