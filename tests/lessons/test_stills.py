"""A lesson that nobody has run: what a code host shows, and what a student's copy shows."""

import html
import json
import re

import nbformat
import pytest

from scripts import run_notebooks
from scripts.my_lessons import cleaned
from scripts.trust import has_no_script

CELLS = {
    "map": "from astar_lib import *\nfrom astar_lib.view import *\n"
    "roads = load_map('london_nice')\nsearch = dijkstra(roads, 'London', 'Nice')\n"
    "step_through(search)",
    "tree": "step_through(bfs(StateSpace(lambda n: [2 * n, 2 * n + 1]), 1, 5))",
    "chosen step": "step_through(search, step=1)",
    "drawing": "draw(dijkstra({'<b>': {'\"': 1}}, '<b>', '\"'))",
    "plot": "plot({'A*': [(1, 2), (3, 4)]}, 'size', 'work')",
}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS.values())))
    run_notebooks.run(notebook, tmp_path_factory.mktemp("lesson"))
    run_notebooks.tidy(notebook)
    return nbformat.writes(notebook).encode()


def outputs(content):
    cells = json.loads(content)["cells"]
    return {name: cell["outputs"][0] for name, cell in zip(CELLS, cells, strict=True)}


def test_a_published_picture_shows_a_search_and_is_described(published):
    alt = {name: out["metadata"]["image/png"]["alt"] for name, out in outputs(published).items()}
    assert "6 expanded. A map, 9 nodes. Start: London. Goal: Nice. Just taken: " in alt["map"]
    assert "A search tree, 9 nodes" in alt["tree"]
    assert "1 expanded" in alt["chosen step"] and "work against size" in alt["plot"]


def test_a_students_copy_shows_step_0_and_holds_nothing_later(published):
    copy = cleaned(published)
    pattern = '<img alt="([^"]+)" src="data:image/png;base64,([^"]+)">'
    pictures = {
        name: re.fullmatch(pattern, output["data"]["text/html"])
        for name, output in outputs(copy).items()
    }
    for name in ("map", "tree"):
        assert "0 expanded" in pictures[name][1] and "Closed" not in pictures[name][1]
        assert outputs(published)[name]["data"]["image/png"].encode() not in copy
    assert "1 expanded" in pictures["chosen step"][1]
    assert 'Start: <b>. Goal: ".' in html.unescape(pictures["drawing"][1])
    assert cleaned(copy) == copy and has_no_script(json.loads(copy))
    nbformat.validate(nbformat.reads(copy.decode(), as_version=4))
