"""A student's saved copy of a released lesson still runs, both untouched and solved."""

import tomllib

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tests.support.cells import checks, texts
from tests.support.course import ROOT
from tests.support.isolation import copy_of_the_course

FILES = {
    "1.0": "released_lessons.toml",
    "2.0": "released_lessons_2.toml",
    "3.0": "released_lessons_3.toml",
}
RELEASED = {
    version: tomllib.loads((ROOT / "tests/data" / name).read_text("utf-8"))
    for version, name in FILES.items()
}
LESSON_03 = "03_rewrite_dijkstra_as_astar"


def solved(cell):
    return new_code_cell(cell.get("solution", cell["source"]))


def signs(cells):
    return {texts(cell)[0] for cell in checks(new_notebook(cells=cells))}


@pytest.mark.slow
@pytest.mark.parametrize("version, name", [(v, name) for v in RELEASED for name in RELEASED[v]])
def test_a_released_lesson_still_runs(version, name):
    folder, cells = copy_of_the_course(), RELEASED[version][name]
    saved_03 = new_notebook(cells=list(map(solved, RELEASED[version][LESSON_03])))
    nbformat.write(saved_03, folder / f"{LESSON_03}.ipynb")

    # Only the starters, and the cells that hand them to an exercise, differ in an untouched copy.
    done = list(map(solved, cells))
    differing = [cell for cell in cells if "solution" in cell or "exercises." in cell["source"]]
    untouched = [new_code_cell(cell["source"]) for cell in differing]
    NotebookClient(new_notebook(cells=done + untouched)).execute(cwd=folder)

    has_exercises = any("solution" in cell for cell in cells)
    assert (signs(done), signs(untouched)) == (({"✔"}, {"○"}) if has_exercises else (set(), set()))
    fetched = [texts(cell) for cell in done if "your_astar()" in cell.source]
    assert all(text.startswith("This is your my_astar") for text in fetched)
