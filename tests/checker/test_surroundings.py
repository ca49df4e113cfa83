"""The verdict is about the code: not the notebook's data, its folder, or the machine's speed."""

import importlib
import sys

import networkx as nx
import pytest

from astar_lib import exercises, load_map, random_maze
from astar_lib.checker.run import job
from astar_lib.checker.run.job import Job, Request
from tests.checker.test_limits import cell, outcome_of
from tests.support.course import maze_search_with, search_with

NAMES_DATA = "    g = {start: 0}", "    if graph is None:\n        graph = data\n    g = {start: 0}"
LARGE_DATA = {
    "graph": lambda: nx.grid_2d_graph(350, 350),
    "rows": lambda: [[0] * 350 for _ in range(350)],
    "table": lambda: dict.fromkeys(nx.grid_2d_graph(150, 150), 1.5),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", LARGE_DATA)
def test_large_data_that_an_answer_names_changes_nothing_in_its_report(kind):
    names = cell(search_with(NAMES_DATA))
    reports = []
    for names["data"] in None, LARGE_DATA[kind]():  # noqa: B007
        reports.append(exercises.astar.assess(names["my_astar"]))
    assert reports[0] and not reports[1].left_out and reports[0].message == reports[1].message


def test_a_large_default_argument_does_not_hide_a_fault():
    search = cell(maze_search_with(('float("inf")', "100")))["maze_astar"]
    search.__defaults__ = (random_maze(120, 120, seed=1),)
    assert exercises.maze_astar.assess(search).status == "wrong"


def test_a_slow_machine_gets_more_time(monkeypatch):
    now = [0.0]
    verdicts = []
    for slowdown in 1, 5:
        monkeypatch.setattr(job, "SLOWDOWN", slowdown)
        running = Job(Request([], False, False, 1, print, 100), {}, lambda: now[0])
        now[0] += 3
        verdicts.append(running.limit_passed(0, sys._getframe()))
    assert verdicts == [job.OUT_OF_TIME, None]


HELPER = """
import functools

WEIGHT = 3
with open("scale.txt") as file:
    SCALE = int(file.read())

@functools.cache
def scaled(h):
    return SCALE * h

def weighted(h):
    return WEIGHT * scaled(h)
"""


@pytest.fixture
def config(tmp_path, monkeypatch):
    """A learner's module, which the notebook has imported and changed, and then left its folder."""
    (tmp_path / "config.py").write_text(HELPER)
    (tmp_path / "scale.txt").write_text("1")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend("")
    module = importlib.import_module("config")
    module.WEIGHT = 1
    monkeypatch.chdir(tmp_path.parent)
    yield module
    del sys.modules["config"]


@pytest.mark.parametrize(
    "above, inside, h",
    [
        ("import config", "pass", "config.WEIGHT * heuristic(city, goal)"),
        ("import config", "pass", "config.weighted(heuristic(city, goal))"),
        ("from config import weighted", "pass", "weighted(heuristic(city, goal))"),
        ("", "import config", "config.weighted(heuristic(city, goal))"),
        ("", "from config import WEIGHT", "WEIGHT * heuristic(city, goal)"),
    ],
)
def test_a_helper_module_is_judged_as_the_kernel_holds_it(config, above, inside, h):
    source = f"{above}\ndef f(g, city, goal, heuristic):\n    {inside}\n    return g + {h}"
    answer = cell(source)["f"]
    assert exercises.f_score.assess(answer)
    config.WEIGHT = 2
    assert exercises.f_score.assess(answer).status == "wrong"


def test_a_copied_module_shares_its_variables_with_its_functions(config):
    source = "import config\ndef f():\n    config.WEIGHT = 7\n    return config.weighted(1)"
    assert outcome_of(cell(source)["f"]).value == 7 and config.WEIGHT == 1


def test_printed_text_is_that_of_the_last_call():
    outcome = outcome_of(cell("def f(x):\n    x and print(x)\n    1 / x")["f"], (1,), (0,))
    assert outcome.crash and outcome.printed == ""


def test_an_answer_can_import_the_library_inside_itself():
    source = "def f():\n    import astar_lib\n    return len(astar_lib.load_map('london_nice'))"
    assert outcome_of(cell(source)["f"]).value == len(load_map("london_nice"))


def test_the_model_answer_that_lesson_09_lends_is_ready_made(tmp_path):
    model = exercises.your_astar(tmp_path / "none.ipynb")
    for answer in model, lambda *trip: model(*trip):
        report = exercises.astar.assess(answer)
        assert (report.mistake, report.earned) == ("ready-made", 0)
