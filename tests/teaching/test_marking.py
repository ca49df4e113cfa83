"""How marks are decided. tests/teaching/test_marking_files.py has the command and its pages."""

import builtins
import json
import os
import re
import tomllib
from pathlib import Path

import psutil
import pytest

from astar_lib.checker.notebooks import Notebook, statements_in
from astar_lib.checker.run import statements
from astar_lib.exercises import course
from astar_lib.teaching.marking import workers
from astar_lib.teaching.marking.answers import MODEL_IMPORTS
from astar_lib.teaching.marking.scheme import load_scheme
from tests.support.classroom import (
    ASTAR,
    BACKWARDS,
    DOUBLED,
    ESTIMATES,
    NO_H,
    HandIn,
    hand_in,
    lesson,
    of_cells,
    solution,
    untouched,
)
from tests.support.course import ROOT, exercise_in, solved
from tests.support.slow import slow_except

H_ALONE = "def f_score(g, city, goal, heuristic):\n    return heuristic(city, goal)"
ENDLESS = ASTAR.replace("_, node = heappop(open_list)", "_, node = open_list[0]")
JUDGES = ROOT / "tests/data/judges"
LESSONS = [name for name in course.LESSONS if (ROOT / f"notebooks/{name}.ipynb").exists()]
VERSION_1 = tomllib.loads((ROOT / "tests/data/released_lessons.toml").read_text("utf-8"))


@pytest.fixture
def mark(tmp_path):
    """Mark one student's notebook, and any other files of theirs."""

    def mark(source, notebook, **files):
        files = {f"{name}.py": text for name, text in files.items()}
        folder = hand_in(tmp_path / "ada", files | ({"lab.ipynb": notebook} if notebook else {}))
        before = {path: path.read_bytes() for path in folder.iterdir()}
        marked = workers.mark_submission(load_scheme(str(source)), HandIn(folder))
        assert before == {path: path.read_bytes() for path in folder.iterdir()}
        return marked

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
    "backwards": (lesson(astar=BACKWARDS), "1 1 1 0.5 1 1", False, "backwards"),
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


def test_one_mistake_is_one_group(mark):
    head = "import networkx as nx, astar_lib\ndef my_astar(graph, start, goal, h):\n    return "
    calls = "nx.astar_path(graph, start, goal)", "astar_lib.astar(graph, start, goal, h).path", "1"
    groups = [mark("03", of_cells(head + call)).results[3].group for call in calls]
    assert groups[0] == groups[1] != groups[2]


@pytest.mark.parametrize("name", slow_except(LESSONS, *sorted(LESSONS)[:7]))
def test_a_solved_lesson_gets_full_marks(mark, name):
    marked = mark(name, solved(ROOT / f"notebooks/{name}.ipynb"))
    assert marked.total == load_scheme(name).out_of and not (marked.problems or marked.troubles)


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
        "import os\nkilometres = os.kill(os.getpid(), 9) or 1429",
    ],
)
def test_a_mark_that_the_machine_may_have_cost_is_flagged_and_tried_again(mark, source):
    marked = mark("00", of_cells(*source.split("---")))
    assert marked.total == 0 and marked.in_doubt and "It may need cell 1" in marked.problems[0]


@pytest.mark.parametrize("line", ["import not_installed", "import os; os.kill(os.getpid(), 9)"])
def test_so_is_one_that_it_may_have_cost_inside_a_function(mark, line):
    marked = mark("03", lesson(f_score=solution("f_score").replace(":\n", f":\n    {line}\n")))
    assert shares(marked) == "1 1 0 1 1 1" and marked.in_doubt and "Stage 3" in marked.problems[0]


def test_nothing_is_run_that_no_answer_needs(mark, tmp_path):
    sign = tmp_path / "sign"
    shell = f"try:\n    !touch {sign}\n    %pip list --log {sign}\nfinally:\n    kilometres = 1429"
    assert mark("00", of_cells(f"open({str(sign)!r}, 'w')", shell)).total == 1
    assert not sign.exists()


def test_a_py_file_is_marked_unless_a_notebook_holds_the_lesson(mark):
    assert mark("00", None, lab="kilometres = 1429").total == 1
    marked = mark("00", of_cells("kilometres = 1"))
    assert (marked.total, marked.problems) == (0, [])


def test_the_best_of_several_notebooks_counts_and_a_damaged_one_is_named(tmp_path):
    files = {f"{km}.ipynb": of_cells(f"kilometres = {km}") for km in (1, 1429, 2, "...")}
    folder = hand_in(tmp_path, files | {"cut.ipynb": '{"cells": [\n{"cell_type": "code",'})
    marked = workers.mark_submission(load_scheme("00"), HandIn(folder))
    assert (marked.total, marked.file) == (1, "1429.ipynb")
    assert "cut.ipynb is damaged or cut short, at its line 2" in marked.problems[0]
    assert "the best counts: 1.ipynb (0), 1429.ipynb (1), 2.ipynb (0)" in marked.problems[1]


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_is_told_from_the_others_and_its_checked_names_are_marked(name):
    scheme, path = load_scheme(name[:2]), ROOT / f"notebooks/{name}.ipynb"
    notebooks, found = workers.choose_notebooks(scheme, HandIn(path.parent))
    assert (list(notebooks), found.problems) == ([path], [])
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


def test_a_class_inside_one_folder_is_not_taken_for_one_student(tmp_path):
    folder = hand_in(tmp_path, {f"{name}.ipynb": of_cells("kilometres = 1") for name in "abcde"})
    marked = workers.mark_submission(load_scheme("00"), HandIn(folder))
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


def test_statements_that_pass_a_limit_are_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(statements, "STATEMENT_SECONDS", 0.5)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    notebook = lesson(
        heuristic=solution("heuristic") + "heuristic_distances = bytearray(2 * 10**9)",
        astar=ENDLESS,
        saving=solution("saving") + "import os\nskipped = os._exit(1)",
    )
    marked = workers.mark_in_worker("03", HandIn(hand_in(tmp_path, {"lab.ipynb": notebook})))
    assert shares(marked) == "1 1 1 0 1 1" and not marked.in_doubt
    for sentence in ("line 3 kept on using more memory", "line 1 was still", "line 3 made Python"):
        assert sentence in words(marked)


def test_an_endless_loop_casts_no_doubt_on_other_slips(tmp_path, monkeypatch):
    monkeypatch.setattr(statements, "STATEMENT_SECONDS", 0.5)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    notebook = lesson(distances=ESTIMATES.replace("686", "933"), astar=ENDLESS)
    marked = workers.mark_in_worker("03", HandIn(hand_in(tmp_path, {"lab.ipynb": notebook})))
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


def test_a_worker_that_is_killed_costs_no_marks(mark):
    assert mark("00", of_cells("kilometres = 1429")).total == 1
    for worker in workers.IDLE_WORKERS:
        family = psutil.Process(worker.process.child.pid)
        for process in [*family.children(), family]:
            process.kill()
    marked = mark("00", of_cells("kilometres = 1429"))
    assert marked.total is None and marked.in_doubt and marked.problems
    workers.IDLE_WORKERS.clear()
    assert mark("00", of_cells("kilometres = 1429")).total == 1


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


def test_the_guides_exercises(mark, tmp_path):
    guide = Path(ROOT, "docs/own-exercises.md").read_text("utf-8")
    file = tmp_path / "coursework.py"
    file.write_text("\n".join(re.findall(r"```python\n(.*?)```", guide, re.DOTALL)), "utf-8")
    octile, search, reordered = (item.exercise.source for item in load_scheme(str(file)).items)
    assert mark(file, of_cells(octile, search, reordered)).total == 1 + 4 + 3
    marked = mark(
        file,
        of_cells(
            "from astar_lib import manhattan as my_octile",
            search.replace("problem.estimate(after)", "0"),
            reordered.replace("+ h(", "+ 2 * h("),
        ),
    )
    assert [result.mark for result in marked.results] == [0, 2, 0]
    assert "From (1, 1) to (3, 3) it gives 4" in words(marked) and "A* needs" in words(marked)
    assert marked.results[2].mistake == "heuristic-inflated"
    assert not any("min(rows, cols)" in result.html for result in marked.results)
