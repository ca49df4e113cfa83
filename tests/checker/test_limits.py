"""Limits, and judges of a lecturer's own. These need no kernel, so they also run in Pyodide."""

import linecache
import random
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from astar_lib import exercises
from astar_lib.checker.judging import runs_with_answer
from astar_lib.checker.run import job
from astar_lib.checker.run.job import BLOCKED, OUT_OF_MEMORY, OUT_OF_TIME, TOO_DEEP
from astar_lib.checker.run.runner import Runner
from astar_lib.exercises import Exercise, passed, wrong

JUDGES = Path(__file__).parents[1] / "data/judges"


def cell(source):
    """The variables of a notebook that has run this one cell."""
    file, names = f"<cell {hash(source)}>", {"__name__": "__main__"}
    linecache.cache[file] = (0, None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)
    return names


def outcome_of(function, *calls, **options):
    runner = Runner(function)
    try:
        return runner.run(calls or [()], **options)
    finally:
        runner.close()


DEAF = "while True:\n        try:\n            {}\n        except:\n            pass"
RUNAWAYS = {
    "a loop": ("while True: pass", OUT_OF_TIME),
    "a bare except": (DEAF.format("while True: print(1)"), OUT_OF_TIME),
    "a tree of calls": ("return depth < 60 and f(depth + 1) + f(depth + 1)", OUT_OF_TIME),
    "recursion": ("return f()", TOO_DEEP),
    "recursion through a cache": ("return __import__('functools').cache(f)(depth + 1)", TOO_DEEP),
    "recursion through a key": ("return sorted([depth + 1], key=f)", TOO_DEEP),
    "a queue": (DEAF.format("__import__('queue').PriorityQueue().get()"), BLOCKED),
    "a hoard": ("hoard = []\n    while True: hoard.append([0] * 10**5)", OUT_OF_MEMORY),
    "doubling": ("hoard = [0]\n    while True: hoard += hoard", OUT_OF_MEMORY),
}


@pytest.mark.parametrize("observe", [False, True])
@pytest.mark.parametrize("name", RUNAWAYS)
def test_runaway_code_is_stopped_on_its_own_line(name, observe):
    body, reason = RUNAWAYS[name]
    function = cell(f"def f(depth=0):\n    {body}")["f"]
    outcome = outcome_of(function, observe=observe, seconds=0.1 if reason == OUT_OF_TIME else 20)
    assert outcome.stuck == reason and outcome.stack[-1].place.function == "f"
    assert outcome_of(abs, (-1,)).value == 1


SLOW_PACKAGE = """
import sys, time
clock = (lambda: time.monotonic() / 4) if sys.platform == "emscripten" else time.process_time
began = clock()
while clock() < began + {seconds}:
    pass
"""


class Package:
    """Like a module that a notebook has imported: a copy of it is imported again."""

    def __reduce__(self):
        return __import__, ("slow_package",)


@pytest.fixture
def slow_package(tmp_path, monkeypatch):
    """The file of a module that takes 0.6 s, by a job's clock, to import."""
    file = tmp_path / "slow_package.py"
    file.write_text(SLOW_PACKAGE.format(seconds=0.6))
    monkeypatch.syspath_prepend(tmp_path)
    yield file
    sys.modules.pop("slow_package", None)


@pytest.mark.parametrize("observe", [False, True])
@pytest.mark.parametrize("first_line", ["import slow_package as package", "global package"])
def test_a_slow_import_is_not_held_against_a_function(slow_package, first_line, observe):
    names = cell(f"def f():\n    {first_line}\n    return package.__name__")
    names["package"] = Package()
    outcome = outcome_of(names["f"], observe=observe, seconds=0.3)
    assert outcome.value == "slow_package" and outcome.seconds < 0.3


def test_a_loop_is_stopped_even_if_it_imports(slow_package):
    function = cell("def f():\n    while True: import slow_package")["f"]
    outcome = outcome_of(function, seconds=0.1)
    assert outcome.stuck == OUT_OF_TIME and outcome.stack[-1].place.function == "f"


def test_an_import_that_never_ends_is_stopped(slow_package, monkeypatch):
    def f():
        from astar_lib.checker.run import job

        job.IMPORT_SECONDS = 0.2
        import slow_package  # noqa: F401

    monkeypatch.setattr(job, "IMPORT_SECONDS", job.IMPORT_SECONDS)  # In Pyodide, f sets our own.
    slow_package.write_text(SLOW_PACKAGE.format(seconds=10**6))
    assert outcome_of(f, seconds=0.1).stuck == OUT_OF_TIME


def test_a_run_leaves_the_notebook_as_it_was(capsys):
    names = cell(
        "import random, time\n"
        "calls = []\n"
        "class Counter:\n"
        "    made = 0\n"
        "    def count(self):\n"
        "        Counter.made += 1\n"
        "        calls.append(random.random())\n"
        "def f():\n"
        "    time.sleep(1000), print('hello'), Counter().count()\n"
        "    return Counter.made, len(calls)"
    )
    before = sys.stdout, time.sleep, input, random.getstate(), names["Counter"].count
    outcome = outcome_of(names["f"], (), ())
    assert outcome.values == [(1, 1), (2, 2)] and outcome.printed == "hello\n"
    assert (sys.stdout, time.sleep, input, random.getstate(), names["Counter"].count) == before
    assert (names["calls"], names["Counter"].made, capsys.readouterr()) == ([], 0, ("", ""))


@pytest.mark.parametrize(
    "head", ["route = []\ndef f(parents, goal):", "def f(parents, goal, route=[]):"]
)
def test_state_kept_between_calls_is_caught(head):
    body = "\n    while goal is not None:\n        route.append(goal)\n        goal = parents[goal]"
    report = exercises.route.check(cell(f"{head}{body}\n    return route[::-1]")["f"])
    assert report.mistake == "state-kept"


@pytest.fixture(scope="module")
def coursework():
    return cell((JUDGES / "coursework.py").read_text("utf-8"))


def answers(old="", new=""):
    return cell((JUDGES / "answers.py").read_text("utf-8").replace(old, new))


def test_a_judge_can_count_on_its_own_object(coursework):
    check = coursework["thrifty"].check
    assert repr(check(answers()["thrifty"])).endswith("wrong\nIt expanded 100 states.")
    assert check(answers("range(100)", "range(10)")["thrifty"])


def test_a_judge_built_on_a_check_keeps_its_diagnosis(coursework):
    check = coursework["a_star"].check
    assert check(answers()["a_star"])
    doubled = check(answers("new_g + h(", "new_g + 2 * h(")["a_star"])
    assert doubled.mistake == "heuristic-inflated" and doubled.counterexample
    assert "another signature" in doubled.heading and "lambda" not in repr(doubled)
    nearly = answers("    while", "    assert start != goal\n    while")
    assert check(nearly["a_star"]).earned == 0.5
    starter = cell("def a_star(start, goal, graph, h):\n    raise NotImplementedError")
    assert check(starter["a_star"]).message.startswith("Write your answer")


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("", "", "return 1 / 0"),
        ("def manhattan(self)", "def manhattan(self, goal)", "missing 1 required"),
        ("def manhattan", "def distance", "no attribute 'manhattan'"),
    ],
)
def test_an_error_in_the_students_class_is_the_students(coursework, old, new, words):
    report = coursework["Board"].check(answers(old, new)["Board"])
    assert report.status == "crashed" and words in repr(report)


def test_an_error_is_blamed_on_whoever_raised_it_even_in_one_cell():
    names = cell("def f(x): return 1 / x\ndef buggy(f): return f(1)[0]\ndef hard(f): return f(0)")
    assert Exercise("", names["buggy"]).check(names["f"]).status == "not checked"
    assert Exercise("", names["hard"]).check(names["f"]).status == "crashed"


def test_a_judge_can_expect_an_error_and_give_part_marks():
    def judge(function):
        try:
            function(distance=-1)
        except ValueError:
            return passed("It refuses.")
        return wrong("It accepts -1.", share=0.25)

    names = cell("def strict(distance): raise ValueError\ndef lax(distance): pass")
    assert [Exercise("", judge).check(names[f]).earned for f in ("strict", "lax")] == [1, 0.25]
    with pytest.raises(ValueError, match="from 0 to 1"):
        wrong("", share=50)


def test_an_endless_judge_is_not_an_endless_answer():
    spin = "def spin(_=0):\n    while True: pass"
    calling = runs_with_answer(lambda answer: answer(), seconds=0.1)
    assert Exercise("", calling).check(cell(spin)["spin"]).mistake == "endless"
    spinning = runs_with_answer(cell(spin)["spin"], seconds=0.1)
    assert Exercise("", spinning).check(3).status == "not checked"


def test_a_report_shows_the_learners_text_as_text():
    report = wrong("<b>`a < b`", **{"<i>": "<script>"})
    page = replace(report, title="<u>", hints=["<s>"], footer="<q>")._repr_html_()
    assert "&lt;b&gt;<code>a &lt; b</code>" in page and "matplotlib" not in page
    assert not any(tag in page for tag in ("<script>", "<u>", "<s>", "<q>", "<i><i>"))
