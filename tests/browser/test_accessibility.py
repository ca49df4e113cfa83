"""axe-core finds no fault in our widgets, as saved pages and in JupyterLab."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.course import search_with
from tests.support.lab import run_cell

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SETUP = f"""
from astar_lib import *
from astar_lib import exercises
from astar_lib.teaching import practice
from astar_lib.view import *
roads = load_map("london_nice")
search = astar(roads, "London", "Nice", roads.graph["estimates"])
long = dijkstra(make_grid(["." * 30] * 30, True), (15, 15), (1, 1))
{search_with()}
def blind(graph, start, goal, heuristic):
    return my_astar(graph, start, goal, lambda node, goal: 0)
"""
WIDGETS = [
    "step_through(long, step=300)",
    "compare(search, search, step=-1)",
    "predict(search, numbers=True)",
    "exercises.astar.replay(blind)",
    "playground(8, 8)",
    "practice(1)",
]


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.run(SETUP, "") as page:
        yield page


def faults(page, within):
    page.wait_for_selector(".astar-view[data-loads]")
    found = Axe().run(page, within, {"runOnly": WCAG}).response["violations"]
    return {(fault["id"], node["html"][:90]) for fault in found for node in fault["nodes"]}


@pytest.mark.parametrize("source", WIDGETS)
def test_a_widget_has_no_fault(lab, notebook, source):
    run_cell(notebook, 1, f"widget = {source}\nwidget.save_html('page.html')\nwidget")
    assert faults(notebook, ".astar-view") == set()
    with lab.browser.new_page() as page:
        for width, height in [(1366, 650), (390, 844)]:
            page.set_viewport_size({"width": width, "height": height})
            page.goto((lab.folder / "page.html").as_uri())
            assert faults(page, "html") == set()
