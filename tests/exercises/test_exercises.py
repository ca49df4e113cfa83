"""The smaller exercises: what each says to a natural wrong answer."""

import html
import os
import re
import subprocess
import sys
from itertools import pairwise

import nbformat
import networkx as nx
import numpy as np
import pytest

from astar_lib import dijkstra, exercises, load_map, make_grid, manhattan, straight_line
from astar_lib.exercises import Exercise, given, passed, wrong
from astar_lib.exercises.course import EXERCISES, LESSONS
from tests.exercises.solutions import answer_to
from tests.support.course import ROOT, exercise_in

F = {"Brussels": 1193, "Paris": 1147, "Lyon": 1225, "Cologne": 1386}
TABLE = load_map("london_nice").graph["estimates"]
BY_ROAD = dict(nx.shortest_path_length(load_map("london_nice"), "Nice", weight="weight"))
KINDS = {"h1": "consistent", "h2": "inadmissible", "h3": "admissible", "h4": "Consistent "}
NEVER_REOPENS = (
    "neighbour in graph[node]:",
    "neighbour in [n for n in graph[node] if n not in closed]:",
)
METRES = straight_line(load_map("helsinki"))
MARSH, _, BEYOND = given.marsh()
TO_THE_GOAL = dict(nx.shortest_path_length(MARSH, target=BEYOND, weight="weight"))


def roads(text):
    graph = nx.Graph()
    graph.add_weighted_edges_from((road[0], road[1], int(road[2:])) for road in text.split())
    return graph


def backwards(parents, goal):
    return [] if goal is None else [goal, *backwards(parents, parents[goal])]


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("warm_up", "1429 km", "is text"),
        ("route", backwards, "in reverse order"),
        ("f_values", {**F, "Lyon": 465 + 299, "Cologne": 211 + 805}, "not only the last road"),
        ("f_values", {city: f - TABLE[city] for city, f in F.items()}, "G alone"),
        ("f_values", {**F, "Brussels": "1193"}, "'1193' is text"),
        ("f_values", {**F, "Paris": ...}, "Still to fill in: Paris"),
        ("distances", BY_ROAD, "distances by road"),
        ("distances", {"paris": 686}, "You have 'paris' where 'Paris' is needed"),
        ("distances", {"Nice": 0}, "keys are `['Nice']`. It has no entry for '"),
        ("f_score", lambda g, city, goal, h: g + h(city, "Nice"), "Do you use `goal`?"),
        ("heuristic", lambda city, goal: TABLE[goal], "Which argument"),
        ("f_score", lambda g, city, goal, heuristic: g + heuristic(goal, city), "G alone"),
        ("trip", ["London", "Paris", "Bordeaux", "Nice"], "not the shortest"),
        ("saving", ["Amsterdam", "Cologne"], "does expand Cologne, at step 6"),
        ("saving", ["amsterdam"], "not complete"),
        ("neighbours", lambda maze, cell: [(cell[0] - 1, cell[1])], "Its south side is open"),
        ("manhattan", lambda cell, goal: sum(cell) - sum(goal), "negative"),
        ("forward_route", lambda parents, start, goal: [(2, 1), goal], "start is missing"),
        ("greedy_trap", make_grid("...\n.#.\n..."), "which is a best route"),
        ("greedy_trap", make_grid(".#\n#."), "no route"),
        ("greedy_trap", make_grid("#.\n.."), "must both be free"),
        ("classify", {**KINDS, "h1": "admissible"}, "another word"),
        ("classify", {**KINDS, "h3": "consistent"}, "Try each road"),
        ("overestimate", roads("SA5 AT1 SB1 BT1"), "which is a best route"),
        ("overestimate", nx.Graph([("S", "T")]), "has no 'weight'"),
        ("mud", manhattan, "expands 191 cells"),
        ("mud", lambda cell, goal: manhattan(cell, goal) + 16, "overestimates"),
        ("travel_time", lambda node, goal: METRES(node, goal) / 4.5, "overestimates"),
        ("mud", lambda cell, goal: dijkstra(MARSH, cell, goal).cost, "a search of its own"),
        ("mud", lambda cell, goal: TO_THE_GOAL[cell], "a table of distances"),
        ("travel_time", lambda node, goal: METRES(node, goal) / 5.9, "on 410 streets"),
        ("travel_time", lambda node, goal: 0, "too low"),
        ("break_hasty", roads("SA1 AT1"), "which is a best route"),
        ("break_stubborn", roads("ST9 SA1 AT1"), "hasty fails too"),
    ],
)
def test_a_wrong_answer_is_told_where_to_look(name, answer, words):
    report = getattr(exercises, name).check(answer)
    assert not report and words in str(report)
    assert report.title in html.unescape(report._repr_html_())


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("f_score", lambda g, city, goal, h: round(g + h(city, goal)), "H alone"),
        ("f_score", lambda g, city, goal, h: min(g, 461), "G alone"),
        ("f_values", {**F, "Paris": 686}, "H alone"),
        ("distances", {**TABLE, "Lyon": 472}, "by road"),
        ("manhattan", lambda cell, goal: 5, "straight line"),
        ("manhattan", lambda cell, goal: 7 if cell == (4, 5) else 0, "(1, 1). Do you"),
        ("route", lambda parents, goal: backwards(parents, goal)[-2::-1], "0 as false"),
    ],
)
def test_a_mistake_that_fits_only_some_examples_is_not_named(name, answer, words):
    report = getattr(exercises, name).check(answer)
    assert report.status == "wrong" and words not in report.message


def test_an_optional_exercise_costs_no_marks():
    headings = [
        (exercise_in(cell), re.findall("(?m)^#+ .*", above.source)[-1:])
        for path in (ROOT / "notebooks").glob("*.ipynb")
        for above, cell in pairwise(nbformat.read(path, 4).cells)
    ]
    optional = {name for name, heading in headings if name and "optional" in str(heading).lower()}
    assert optional == {name for name, exercise in EXERCISES.items() if not exercise.marks} != set()


def test_the_lessons_judges_use_the_public_kit():
    for path in (ROOT / "astar_lib/exercises").glob("lesson_*.py"):
        inner = re.findall(r"from \.\.checker\.(\S+)", path.read_text("utf-8"))
        assert set(inner) <= {"analyse.methods"}, path  # Lesson 08 is about the wrong methods.


@pytest.mark.parametrize(
    "name, answer",
    [
        ("distances", {city: km + 1.5 for city, km in TABLE.items() if city != "London"}),
        ("heuristic", lambda city, goal: {k: v for k, v in TABLE.items() if k != "London"}[city]),
        ("route", lambda parents, goal: np.array(backwards(parents, goal))[::-1]),
        ("trip", reversed(["Nice", "Lyon", "Paris", "London"])),
        ("saving", {"bordeaux", "Amsterdam "}),
        ("classify", KINDS),
    ],
)
def test_fair_variations_pass(name, answer):
    report = getattr(exercises, name).check(answer)
    assert report.passed and report.mistake is None


@pytest.mark.parametrize("name", EXERCISES)
def test_nonsense_never_raises_or_passes(name):
    check = getattr(exercises, name).check
    assert check(...).status == "not attempted"
    for answer in (None, 3, "text", [[]], {1: 2}, np.zeros((2, 2)), nx.Graph(), 10**400):
        assert check(answer).status == "wrong"


def test_astar_is_at_least_half_of_its_lesson():
    assert 2 * exercises.astar.marks >= sum(
        e.marks for e in LESSONS["03_rewrite_dijkstra_as_astar"]
    )


@pytest.mark.parametrize("edits", [[], [("closed.discard(neighbour)", "")], [NEVER_REOPENS]])
def test_astar_passes_whether_or_not_it_reopens(edits):
    assert exercises.astar.assess(answer_to("astar", *edits))


def judge_double(function):
    if function(4) == 8:
        return passed("It doubles.")
    return wrong(f"For 4 it gives {function(4)}.")


def test_a_lecturer_can_set_an_exercise():
    mine = Exercise("Double", judge_double, hints=["Add.", "To itself."], solution="x + x")
    assert mine.check(lambda x: 2 * x) and "it gives 16" in str(mine.check(lambda x: x * x))
    assert mine.check(lambda x: x / 0).status == "crashed"
    assert [str(mine.hint()).count("**Hint") for _ in range(3)] == [1, 2, 2]
    assert "x + x" in str(mine.solution()) and "**0 of" in str(exercises.progress())


@pytest.mark.parametrize("judge", [lambda answer: answer.no_such_thing, lambda answer: True])
def test_a_fault_in_a_judge_is_not_blamed_on_the_answer(judge):
    report = Exercise("Faulty", judge).check(3)
    assert report.status == "not checked" and "nothing about your answer" in str(report)


def progress_elsewhere():
    command = "from astar_lib import exercises; print(exercises.progress())"
    return subprocess.check_output([sys.executable, "-X", "utf8", "-c", command], encoding="utf-8")


def test_a_pass_outlasts_its_kernel_and_a_later_failure():
    exercises.f_values.check(F)
    exercises.distances.check(TABLE)
    exercises.distances.check({})
    text = progress_elsewhere()
    assert f"**2 of {len(EXERCISES)} passed.** Next: Stage 2, the heuristic" in text
    assert "| 1 of 6 |" in text


def test_a_damaged_record_breaks_nothing(tmp_path, monkeypatch):
    (tmp_path / "record").write_bytes(b"\xff not a folder")
    monkeypatch.setenv("ASTAR_PROGRESS", str(tmp_path / "record"))
    assert exercises.f_values.check(F) and "**1 of" in str(exercises.progress())
    assert "**0 of" in progress_elsewhere()


@pytest.mark.slow
def test_a_pass_with_a_picture_writes_nothing_to_stderr(tmp_path):
    """matplotlib warns when it has no folder for its cache, and nbgrader then gives no marks."""
    (tmp_path / "file").touch()
    source = (
        f"import networkx as nx\n{exercises.break_hasty.source}from astar_lib import exercises\n"
    )
    source += "assert '<img' in exercises.break_hasty.check(against_hasty)._repr_html_()"
    settings = {**os.environ, "MPLCONFIGDIR": str(tmp_path / "file/cache")}
    result = subprocess.run([sys.executable, "-c", source], env=settings, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
