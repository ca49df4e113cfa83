"""The lessons with their solutions put in, and the claims that their prose makes.

nbval runs each lesson untouched, and holds the committed outputs to what the cells really print.
"""

import copy
import os
import re
import tomllib

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from scripts.my_lessons import drop_widgets, is_progress_cell
from tests.support.cells import checks, code_cells, has_tag, texts
from tests.support.course import ROOT, solved
from tests.support.isolation import LESSONS, copy_of_the_course

# For each lesson: words in its prose, and an expression that must hold once it has been run.
CLAIMS = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in (ROOT / "tests/data/claims").glob("*.toml")
}
IMPORTS = "import inspect, math\nimport networkx as nx\nfrom astar_lib import audit"
FOR_CLAIMS = {
    "00": "s = astar(europe, 'Bordeaux', 'Munich', straight_line(europe))",
    "06": """
with_a_road = nx.compose(graph, nx.Graph([("S", "T", {"weight": 6.5})]))
def model_astar(without=""):
    names = {}
    exec("from heapq import *\\n" + exercises.astar.source.replace(without, ""), names)
    return names["my_astar"]
""",
    "08": """
import pytest
from IPython.utils.capture import capture_output
def never_stops(graph, start, goal, heuristic):
    open_list = [(0, start)]
    while open_list:
        for neighbour in graph[heappop(open_list)[1]]:
            heappush(open_list, (heuristic(neighbour, goal), neighbour))
def printed_by(function, argument):
    with capture_output() as captured:
        function(argument)
    return captured.stdout
""",
}


class SolvedLesson:
    """A lesson that has been run from top to bottom, in a kernel that is still alive."""

    def __init__(self, path, client):
        self.number, self.client, self.notebook = path.name[:2], client, solved(path)
        self.first_run = self.run(code_cells(self.notebook))

    def run(self, cells):
        run = self.client.nb = new_notebook()
        run.cells = copy.deepcopy(cells)
        for index, cell in enumerate(run.cells):
            self.client.execute_cell(cell, index)
        drop_widgets(run)
        return run


@pytest.fixture(scope="module", params=LESSONS, ids=lambda path: path.stem)
def lesson(request, tmp_path_factory):
    client = NotebookClient(new_notebook(), coalesce_streams=True)
    client.reset_execution_trackers()
    settings = {**os.environ, "ASTAR_PROGRESS": str(tmp_path_factory.mktemp("progress"))}
    with client.setup_kernel(cwd=copy_of_the_course(), env=settings):
        yield SolvedLesson(request.param, client)


def failed_checks(notebook):
    return [texts(cell) for cell in checks(notebook) if not re.match("✔ .*: passed", texts(cell))]


def test_the_solutions_pass_and_the_prose_is_true(lesson):
    assert failed_checks(lesson.first_run) == []
    claims = CLAIMS.get(lesson.number, {})
    prose = "\n".join(cell.source for cell in lesson.notebook.cells if cell.cell_type == "markdown")
    assert [words for words in claims if words not in prose] == []
    asserts = [f"assert {fact}, {words!r}" for words, fact in claims.items()]
    lesson.run([new_code_cell("\n".join([IMPORTS, FOR_CLAIMS.get(lesson.number, ""), *asserts]))])


def shown(cell):
    return [output.get("text") or output.data for output in cell.outputs]


@pytest.mark.slow
def test_any_cell_can_be_run_again(lesson):
    """Going back up the lesson, each cell meets whatever all the later ones have left behind."""
    backwards = [cell for cell in lesson.first_run.cells[::-1] if not is_progress_cell(cell)]
    again = lesson.run(backwards)
    changed = [
        first.source
        for first, second in zip(backwards, again.cells, strict=True)
        if shown(first) != shown(second) and not has_tag(first, "nbval-ignore-output")
    ]
    assert changed == [] and failed_checks(again) == []
