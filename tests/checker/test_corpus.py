"""The check and the replay against the corpus, each answer defined in a real kernel."""

import re
from collections import Counter
from functools import cache

import pytest

from tests.support.course import ROOT, corpus, function_for
from tests.support.slow import slow_except

CELLS = list(corpus())
ONE_OF_EACH_KIND = {cell[:2]: cell for cell in CELLS}.values()  # by exercise and mistake
each_cell = pytest.mark.parametrize(
    "cell", slow_except(CELLS, *ONE_OF_EACH_KIND), ids=[" ".join(cell[:3]) for cell in CELLS]
)
SUMMARY = """{
    "mistake": report.mistake or "pass",
    "text": str(report),
    "nodes": report.counterexample and len(report.counterexample.graph),
    "steps": (report.first_wrong_step, replay.first_wrong_step),
    "banner": replay.view.message,
    "untrue": untrue_variables(function, finding.trial, replay),
}"""


@pytest.fixture(scope="module")
def result_of(kernel):
    @cache
    def result(cell):
        name, _, _, source = cell
        steps = f"""
from astar_lib.checker.explain.replay import Replay
from tests.support.witness import untrue_variables

function = {function_for(name)}
report, finding = exercises.{name}.observe(function, None)
replay = Replay(report, finding)
"""
        kernel.afresh(f"import sys\nsys.path.append({str(ROOT)!r})")
        kernel.run(source)
        return kernel.run(steps, SUMMARY)

    return result


def test_the_corpus_covers_every_documented_mistake_twice():
    table = (ROOT / "docs/reference.md").read_text("utf-8").partition("| mistake |")[2]
    names = re.findall(r"(?m)^\| (.*?) \|", table.partition("\n\n")[0])
    counts = Counter(expected for name, expected, *_ in CELLS if name == "astar")
    assert counts.pop("pass") >= 15
    assert set(counts) == set(re.findall(r"`([\w-]+)`", " ".join(names)))
    assert min(counts.values()) >= 2


@each_cell
def test_right_answers_pass_and_wrong_ones_fail_on_a_small_graph(result_of, cell):
    (name, expected, *_), result = cell, result_of(cell)
    assert (result["mistake"] == "pass") == (expected == "pass"), result["text"]
    assert result["mistake"] == "pass" or name == "maze_astar" or result["nodes"] <= 14
    assert expected == "wrong" or result["mistake"] in (expected, "other")


@each_cell
def test_the_replay_agrees_with_the_check_and_shows_the_real_variables(result_of, cell):
    result = result_of(cell)
    in_report, in_replay = result["steps"]
    assert in_report == in_replay
    assert ("At step" in result["banner"]) == ("At step" in result["text"])
    assert cell[1] != "pass" or in_replay is None
    assert result["untrue"] == []


@pytest.mark.slow
def test_nearly_every_mistake_gets_its_name(result_of):
    named = [cell for cell in CELLS if cell[1] not in ("pass", "wrong")]
    unnamed = [cell[2] for cell in named if result_of(cell)["mistake"] != cell[1]]
    assert len(unnamed) <= 0.05 * len(named), unnamed
