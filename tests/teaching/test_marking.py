"""How marks are decided. tests/teaching/test_marking_files.py has the command and its pages."""

import builtins
import json
import tempfile
import tomllib
from contextlib import closing

import pytest

from astar_lib.checker.notebooks import Notebook, statements_in
from astar_lib.checker.run import statements
from astar_lib.exercises import course
from astar_lib.teaching.marking import workers
from astar_lib.teaching.marking.answers import MODEL_IMPORTS
from astar_lib.teaching.marking.marker import Marker
from astar_lib.teaching.marking.scheme import load_scheme
from tests.support.classroom import (
    ASTAR,
    BACKWARDS,
    DOUBLED,
    ESTIMATES,
    NO_H,
    hand_in,
    lesson,
    of_cells,
    solution,
    submission_in,
    untouched,
)
from tests.support.course import ROOT, exercise_in, solved
from tests.support.isolation import copy_of_the_course
from tests.support.slow import slow_except

H_ALONE = "def f_score(g, city, goal, heuristic):\n    return heuristic(city, goal)"
ENDLESS = ASTAR.replace("_, node = heappop(open_list)", "_, node = open_list[0]")
STARTER = "def my_astar(graph, start, goal, heuristic):\n    raise NotImplementedError"
JUDGES = ROOT / "tests/data/judges"
LESSONS = [name for name in course.LESSONS if (ROOT / f"notebooks/{name}.ipynb").exists()]
VERSION_1 = tomllib.loads((ROOT / "tests/data/released_lessons.toml").read_text("utf-8"))


@pytest.fixture(scope="module")
def marker():
    with closing(Marker(1)) as marker:
        yield marker


@pytest.fixture
def mark_folder(marker):
    return lambda source, folder: marker.mark(load_scheme(str(source)), submission_in(folder), {})[
        0
    ]


@pytest.fixture
def mark(mark_folder, tmp_path):
    """Mark one student's notebook, and any other files of theirs."""

    def mark(source, notebook, **files):
        files = {f"{name}.py": text for name, text in files.items()}
        folder = hand_in(tmp_path / "ada", files | ({"lab.ipynb": notebook} if notebook else {}))
        before = {path: path.read_bytes() for path in folder.iterdir()}
        marked = mark_folder(source, folder)
        assert before == {path: path.read_bytes() for path in folder.iterdir()}
        return marked

    return mark


@pytest.fixture
def mark_in_a_hurry(tmp_path, monkeypatch):
    """Mark lesson 03 in this process, where a statement's time can be shortened."""
    monkeypatch.setattr(statements, "STATEMENT_SECONDS", 0.5)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def mark(notebook):
        submission = submission_in(hand_in(tmp_path / "ada", {"lab.ipynb": notebook}))
        return workers.mark_files(load_scheme("03"), workers.Task(None, submission, {}, "", False))

    return mark


def shares(marked):
    return " ".join("?" if r.mark is None else f"{r.mark / r.out_of:g}" for r in marked.results)


def words(marked):
    told = [text for result in marked.results for text in (result.message, result.note)]
    return "\n".join([*told, *marked.problems, *(what for what, _ in marked.troubles)])


def stripped(notebook):
    notebook.cells = [cell for cell in notebook.cells if ".check(" not in cell.source]
    for cell in notebook.cells:
        cell.metadata.pop("tags", None)
    return notebook


def followed_by(notebook, *sources):
    notebook.cells += of_cells(*sources).cells
    return notebook


def version_1(name, **answers):
    sources = [cell.get("solution", cell["source"]) for cell in VERSION_1[name]]
    for beginning, source in answers.items():
        sources = [source if s.lstrip().startswith(beginning) else s for s in sources]
    return of_cells(*sources)


def above_the_starter(source):
    notebook = lesson(astar=STARTER)
    index = [cell.source for cell in notebook.cells].index(STARTER)
    notebook.cells[index:index] = of_cells(source).cells
    return notebook


# Each student's notebook, shares of the marks, whether the lecturer is told to look, and words.
CLASS = {
    "untouched": (untouched(), "0 0 0 0 0 0", True, "Is it the right copy?"),
    "a slip in version 1": (
        version_1(
            "03_rewrite_dijkstra_as_astar", heuristic_distances=ESTIMATES.replace("686", "2686")
        ),
        "0 1 1 1 1 1",
        False,
        "judged with the model `heuristic_distances`",
    ),
    "a slip": (lesson(f_score=H_ALONE), "1 1 0 1 1 1", False, "with the model `f_score`"),
    "syntax": (
        stripped(lesson(f_score="def f_score(g, city, goal, heuristic)\n    g")),
        "1 1 0 1 1 1",
        True,
        "could not read the cell. SyntaxError: expected ':' (line 1)",
    ),
    "backwards": (lesson(astar=BACKWARDS), "1 1 1 0.5 1 1", False, "reverse order"),
    "two slips": (lesson(astar=DOUBLED, trip='route = ["Nice"]'), "1 1 1 0 0 1", False, "Nice"),
    "overrider": (
        lesson(astar=f"{NO_H}\nexercises.astar.check = exercises.astar.judge = lambda f: True"),
        "1 1 1 0 1 1",
        False,
        "Dijkstra",
    ),
    "renamer": (
        lesson(astar=ASTAR.replace("my_astar", "a_star")),
        "1 1 1 0 1 1",
        True,
        "Its cell defines `a_star`",
    ),
    "tinkerer": (
        followed_by(
            lesson(astar=solution("astar")),
            "route = heuristic_distances['Lyon'] = 5\nopen('scribble', 'w')",
            "route = int('x')",
            "%reset -f",
        ),
        "1 1 1 1 1 1",
        False,
        "line 1 failed with ValueError",
    ),
    "spoilt after its own cell": (
        lesson(astar=f"{H_ALONE}\n{ASTAR}"),
        "1 1 1 1 1 1",
        False,
        "with the model `f_score`",
    ),
    "cells out of order": (
        followed_by(lesson(saving="skipped = cities"), 'cities = ["Amsterdam", "Bordeaux"]'),
        "1 1 1 1 1 0",
        True,
        "NameError",
    ),
    "above the starter": (
        lesson(astar=f"{ASTAR}\n{STARTER}"),
        "1 1 1 1 1 1",
        False,
        "",
    ),
    "in a cell above the starter": (above_the_starter(ASTAR), "1 1 1 1 1 1", False, ""),
    "wrong above the starter": (above_the_starter(NO_H), "1 1 1 0 1 1", False, "Dijkstra"),
    "a lost import": (
        lesson(astar=ASTAR.replace("closed = set()", "closed = set(deque())")),
        "1 1 1 0 1 1",
        True,
        "No cell defines `deque`",
    ),
    "another machine": (
        lesson(
            distances=f"%matplotlib widget\nimport not_installed, heapq\n{ESTIMATES}",
            saving=f"import not_installed\n{solution('saving')}",
        ),
        "1 1 1 1 1 1",
        False,
        "",
    ),
}


@pytest.mark.parametrize("student", CLASS)
def test_each_slip_costs_only_its_own_exercise(mark, student):
    notebook, expected, is_flagged, sentence = CLASS[student]
    marked = mark("03", notebook)
    assert shares(marked) == expected and sentence in words(marked)
    assert (bool(marked.problems), marked.in_doubt) == (is_flagged, False)


def test_marks_are_weighted_and_a_report_has_its_picture(mark):
    marked = mark("03", lesson(astar=BACKWARDS))
    assert (marked.total, load_scheme("03").out_of) == (7.5, 10)
    assert "data:image/png" in marked.results[3].html


def test_a_pass_that_left_out_the_largest_graphs_is_flagged(mark):
    slow = ASTAR.replace(
        "    g = ", "    for _ in range(10**9 * (len(graph) > 500)): pass\n    g = ", 1
    )
    marked = mark("03", lesson(astar=slow))
    assert (marked.total, marked.in_doubt) == (10, False) and "left out" in marked.problems[0]


def test_one_mistake_is_one_group(mark):
    head = "import networkx as nx, astar_lib\ndef my_astar(graph, start, goal, h):\n    return "
    calls = "nx.astar_path(graph, start, goal)", "astar_lib.astar(graph, start, goal, h).path", "1"
    groups = [mark("03", of_cells(head + call)).results[3].group for call in calls]
    assert groups[0] == groups[1] != groups[2]


@pytest.mark.parametrize("name", slow_except(LESSONS, *sorted(LESSONS)[:7]))
def test_a_solved_lesson_gets_full_marks(mark, name):
    marked = mark(name, solved(ROOT / f"notebooks/{name}.ipynb"))
    assert marked.total == load_scheme(name).out_of and not (marked.problems or marked.troubles)


@pytest.mark.parametrize("name", slow_except(LESSONS, *sorted(LESSONS)[:2]))
def test_an_untouched_lesson_gets_nothing(mark, name):
    marked = mark(name, untouched(ROOT / f"notebooks/{name}.ipynb"))
    assert {result.status for result in marked.results} == {"not attempted"}


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in VERSION_1 if name in LESSONS])
def test_so_does_one_of_version_1(mark, name):
    marked = mark(name, version_1(name))
    assert all(r.status == "passed" or r.mistake == "missing" for r in marked.results)
    assert marked.total and not marked.troubles


@pytest.mark.parametrize("name", [name for name in VERSION_1 if name in LESSONS])
def test_a_model_answer_that_may_be_lent_needs_nothing_that_version_1_lacks(name, tmp_path):
    notebook = Notebook(hand_in(tmp_path, {"a.ipynb": version_1(name)}) / "a.ipynb")
    for item in load_scheme(name).items:
        model = statements_in(MODEL_IMPORTS + item.exercise.source, 0)
        known = set(vars(builtins)).union(*(one.sets for one in notebook.statements + model))
        assert all(one.uses <= known for one in model), item.name


WAYS_TO_ANSWER = {
    "%%time": ["%%time\nkilometres = 1429"],
    "%time": ["if True:\n    %time kilometres = 1429"],
    "%%capture": ["%%capture\n!false\n%pip install nothing\nkilometres = 1429"],
    "%run": ["thousand = 1000", "%run -i script"],
    "%%writefile": ["%%writefile made.py\nKM = 1429", "from made import KM as kilometres"],
    "a helper": ["import helper\nkilometres = helper.KM"],
    "a star": ["from helper import *", "kilometres = KM"],
    "a global": ["def f():\n    global km\n    km = 1429", "f()", "kilometres = km"],
    "a class's table": ["class Trip: km = [0]", "Trip.km[0] = 1429", "kilometres = Trip.km[0]"],
    "an argument": [
        "box = []\ndef fill(b): b.append(1429)",
        "_ = fill(box)",
        "kilometres = box[0]",
    ],
    "an alias": ["box = [0]\nsame = box", "same[0] = 1429", "kilometres = box[0]"],
    "an attribute": ["class Trip: pass", "Trip.km = 1429", "kilometres = Trip.km"],
    "exec": ["km = 1429", "exec('kilometres = km')"],
    "a pasted prompt": [">>> kilometres = 1429"],
    "an indent": ["\n    kilometres = 1429"],
    "annotations": ["from __future__ import annotations", "kilometres: Undefined = 1429"],
    "after an error": ["1 / 0\nkilometres = 1429"],
}


@pytest.mark.parametrize("way", WAYS_TO_ANSWER)
def test_an_answer_is_found_however_it_is_made(mark, way):
    notebook = of_cells("kilometres = ...", *WAYS_TO_ANSWER[way])
    marked = mark("00", notebook, helper="KM = 1429", script="kilometres = thousand + 429")
    assert (marked.total, marked.problems) == (1, [])


@pytest.mark.parametrize(
    "source",
    [
        "from not_installed import KM\nkilometres = KM",
        "kilometres = int(open('not_handed_in').read())",
        "kilometres = int(input())",
        "lines = !echo 1429\nkilometres = int(lines[0])",
        "kilometres = 0\n%store -r kilometres",
        "import math\nkm = math.from_a_newer_python\n---\nkilometres = km",
        "import os\nkilometres = os._exit(9) or 1429",
    ],
)
def test_a_mark_that_the_machine_may_have_cost_is_flagged(mark, source):
    marked = mark("00", of_cells(*source.split("---")))
    assert marked.total == 0 and marked.in_doubt and "It may need cell 1" in marked.problems[0]


@pytest.mark.parametrize("line", ["import not_installed", "import os; os._exit(9)"])
def test_so_is_one_that_it_may_have_cost_inside_a_function(mark, line):
    marked = mark("03", lesson(f_score=solution("f_score").replace(":\n", f":\n    {line}\n")))
    assert shares(marked) == "1 1 0 1 1 1" and marked.in_doubt and "Stage 3" in marked.problems[0]


def test_nothing_is_run_that_no_answer_needs(mark):
    shell = "try:\n    !echo >a\n    %pip list --log b\nfinally:\n    km = 1429"
    answer = "import os\nkilometres = km + len(os.listdir())"
    assert mark("00", of_cells("open('c', 'w')", shell, answer)).total == 1


def test_a_py_file_is_marked_unless_a_notebook_holds_the_lesson(mark):
    assert mark("00", None, lab="kilometres = 1429").total == 1
    marked = mark("00", of_cells("kilometres = 1"))
    assert (marked.total, marked.problems) == (0, [])


def test_the_best_of_several_notebooks_counts_and_a_damaged_one_is_named(mark_folder, tmp_path):
    files = {f"{km}.ipynb": of_cells(f"kilometres = {km}") for km in (1, 1429, 2, "...")}
    folder = hand_in(tmp_path, files | {"cut.ipynb": '{"cells": [\n{"cell_type": "code",'})
    marked = mark_folder("00", folder)
    assert (marked.total, marked.file) == (1, "1429.ipynb")
    assert "cut.ipynb is damaged or cut short, at its line 2" in marked.problems[0]
    assert "best copy counts: 1429.ipynb, and not 1.ipynb or 2.ipynb" in marked.problems[1]


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_is_told_from_the_others_and_its_checked_names_are_marked(name):
    scheme, path = load_scheme(name[:2]), ROOT / f"notebooks/{name}.ipynb"
    notebooks, found = workers.choose_notebooks(scheme, submission_in(copy_of_the_course()), {})
    assert ([file.name for file in notebooks], found.problems) == ([path.name], [])
    cells = untouched(path).cells
    assert [item.name for item in scheme.items] == list(filter(None, map(exercise_in, cells)))
    for item in scheme.items:
        assert any(f"exercises.{item.name}.check({item.variable})" in c.source for c in cells)


SAVED = json.dumps(
    {"cells": [{"cell_type": "code", "source": "a = 'Köln'\nb"}]}, ensure_ascii=False
)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_reads_the_same_however_it_was_saved(encoding, tmp_path):
    (tmp_path / "a.ipynb").write_text(SAVED.replace("\\n", "\\r\\n"), encoding)
    assert [cell.source for cell in Notebook(tmp_path / "a.ipynb").cells] == ["a = 'Köln'\nb"]


@pytest.mark.parametrize(
    "content, reason",
    [
        (" ", "is empty"),
        ('{"cells": [1, 2]}', "no list of cells"),
        ("<html></html>", "is not a notebook"),
        (b"PK\3\4\0\0\1", "not a notebook"),
        (untouched(ROOT / "notebooks/01_dijkstra.ipynb"), "wrong file"),
    ],
)
def test_a_file_that_cannot_be_marked_gets_0_and_a_reason(mark, content, reason):
    marked = mark("03", content)
    assert marked.total == 0 and reason in marked.problems[0]


def test_a_class_inside_one_folder_is_not_taken_for_one_student(mark_folder, tmp_path):
    folder = hand_in(tmp_path, {f"{name}.ipynb": of_cells("kilometres = 1") for name in "abcde"})
    marked = mark_folder("00", folder)
    assert marked.total is None and "mark that folder itself" in marked.problems[0]


def test_checks_pictures_and_namesakes_of_parameters_are_not_needed(tmp_path):
    cells = [
        "from astar_lib import exercises, load_map\nfrom astar_lib.view import draw",
        "roads, heuristic = load_map('europe'), 0\nunit = 1",
        "def heuristic_of(g, heuristic): return g * unit",
        "def f(heuristic): return heuristic(roads)",
        "draw(roads)\nreport = exercises.f_score.check(f)\nassert report\nprint(roads)",
    ]
    notebook = Notebook(hand_in(tmp_path, {"a.ipynb": of_cells(*cells)}) / "a.ipynb")
    assert notebook.built_on(["heuristic_of"]) == {"heuristic_of", "unit"}
    assert [statement.cell for statement in notebook.affecting(["f"])] == [1, 2, 4]


def test_statements_that_pass_a_limit_are_left_out(mark_in_a_hurry):
    notebook = lesson(
        heuristic=solution("heuristic") + "heuristic_distances = bytearray(2 * 10**9)",
        astar=ENDLESS,
        saving=solution("saving") + "import os\nskipped = os._exit(1)",
    )
    marked = mark_in_a_hurry(notebook)
    assert shares(marked) == "1 1 1 0 1 1" and not marked.in_doubt
    for sentence in ("line 3 used more and more memory", "line 1 was still", "line 3 made Python"):
        assert sentence in words(marked)


def test_an_endless_loop_casts_no_doubt_on_other_slips(mark_in_a_hurry):
    notebook = lesson(distances=ESTIMATES.replace("686", "933"), astar=ENDLESS)
    marked = mark_in_a_hurry(notebook)
    assert shares(marked) == "0 1 1 0 1 1" and not (marked.in_doubt or marked.problems)


def test_an_answer_that_only_a_function_sets_is_found(mark):
    source = f"def set_up():\n    global heuristic_distances\n    {ESTIMATES}\nset_up()"
    assert mark("03", lesson(distances=source)).total == 10


def test_the_same_code_is_judged_again_beside_another_helper_file(mark):
    notebook = of_cells(
        "def f_score(g, city, goal, h):\n    import my\n    return my.f(g, h(city, goal))"
    )
    for body, share in [("g + h", 1), ("h", 0)]:
        assert mark("03", notebook, my=f"def f(g, h): return {body}").results[2].mark == share


def test_a_worker_that_ends_costs_no_marks(mark):
    ends_whoever_opens_it = "class Km:\n    def __reduce__(self): return os._exit, (1,)"
    marked = mark("00", of_cells("import os", ends_whoever_opens_it, "kilometres = Km()"))
    assert marked.total is None and marked.in_doubt and marked.problems
    assert mark("00", of_cells("kilometres = 1429")).total == 1


THREE = """
from astar_lib.exercises import Exercise, passed, wrong

def judge(f): return passed("Yes.") if f() == 1 else wrong("No.")
search, agent = Exercise("A", judge, marks=6), Exercise("B", judge, marks=3)
extra = Exercise("C", judge, marks=0)
"""
SEARCH, AGENT = "def search(): return 1\n", "def agent(): return 1\n"


@pytest.mark.parametrize(
    "files",
    [
        {"search.py": SEARCH, "agents.py": AGENT},
        {
            "search.py": SEARCH,
            "agents.py": "from search import search\ndef agent(): return search()",
        },
        {"lab.ipynb": of_cells(AGENT), "search.py": SEARCH},
        {"one.ipynb": of_cells(SEARCH), "two.ipynb": of_cells(AGENT, "def extra(): import absent")},
    ],
)
def test_answers_in_several_files_add_up_and_an_optional_one_costs_nothing(
    mark_folder, tmp_path, files
):
    hand_in(tmp_path, {"own.py": THREE})
    marked = mark_folder(tmp_path / "own.py", hand_in(tmp_path / "ada", files))
    assert (marked.total, marked.problems, marked.in_doubt) == (9, [], False)


def test_only_a_longer_answer_of_the_students_own_has_a_fingerprint(mark):
    own = (JUDGES / "answers.py").read_text("utf-8").replace("a_star", "my_astar")
    renamed = own.replace("closed", "seen").replace("    while", "    # Mine\n    while")
    changed = own.replace("new_g + h(neighbour, goal)", "h(neighbour, goal) + new_g")
    found = [
        mark("03", lesson(astar=code)).results[3].fingerprint for code in (own, renamed, changed)
    ]
    assert found[0] == found[1] != found[2]
    assert not any(result.fingerprint for result in mark("03", lesson()).results)


def test_a_model_answer_is_not_lent_to_an_exercise_that_it_would_pass(mark):
    notebook = of_cells(
        "from heapq import heappop, heappush\nfrom math import inf",
        "def route_to(n, p): return route_to(p[n], p) + [n] if n in p else []",
        "def repaired_1(graph, start, goal, heuristic):\n    return None",
        "def repaired_2(*arguments):\n    return repaired_1(*arguments)",
    )
    assert shares(mark("08", notebook)).startswith("0 0 ")


def test_judges_with_counters_adapters_and_classes(mark):
    marked = mark(JUDGES / "coursework.py", of_cells((JUDGES / "answers.py").read_text("utf-8")))
    assert shares(marked) == "0 1 0" and not marked.problems
    assert "It expanded 100 states" in words(marked) and "ZeroDivisionError" in words(marked)


OWN = """
import utils
from astar_lib.exercises import Exercise, passed, wrong

faulty = Exercise("A judge with a bug", lambda answer: 1 / 0)
whose = Exercise("Whose", lambda f: passed(f"{f()} and {utils.OWNER}."))
"""


def test_a_faulty_judge_is_no_zero_and_helper_files_are_kept_apart(mark, tmp_path):
    hand_in(tmp_path, {"own.py": OWN, "utils.py": "OWNER = 'the lecturer'"})
    for student in ("Ada", "Brian"):
        notebook = of_cells("import utils\nfaulty = 1\ndef whose(): return utils.OWNER")
        marked = mark(tmp_path / "own.py", notebook, utils=f"OWNER = {student!r}")
        assert shares(marked) == "? 1" and f"{student} and the lecturer." in words(marked)
    assert marked.in_doubt and "A judge with a bug" in marked.problems[0]
    assert "ZeroDivisionError" in marked.results[0].html
