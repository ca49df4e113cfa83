"""What the widgets do on the kernel's side: saved pages, Colab, and the playground's drawing."""

import sys
from types import SimpleNamespace

import pytest

from astar_lib import dfs, dijkstra
from astar_lib.teaching import practice
from astar_lib.view import playground, predict, step_through
from astar_lib.view.widgets.stepper import WIDGET_VIEW

SETUP = """
import os
from astar_lib.view import playground
os.environ["ASTAR_PROGRESS"] = {folder!r}
def draw(world, *cell):
    world.on_message(world.view, {{"cells": [[*cell, 0]]}}, [])
"""


def test_each_reason_that_a_node_is_not_next(to_nice):
    def reason(node, search=to_nice, steps=4):
        quiz = predict(search)
        for taken in search.expanded[:steps]:
            quiz.pick(taken)
        quiz.pick(node)
        return quiz.view.message

    assert reason("Nice").endswith("Its F is 1398; is there a lower one?")
    assert reason("Paris").startswith("Paris was expanded at step 2, so it is closed.")
    assert reason("Rome") == "Rome has not been reached yet, so it is not on the open list."
    assert reason("A", dfs({"S": ["A", "B"]}, "S", "A"), steps=1) == (
        "Not A. From a stack, the search takes the entry that joined last."
    )


@pytest.mark.parametrize("name", ["lesson.ipynb", "LESSON.IPYNB", "roads.csv"])
def test_save_html_overwrites_only_a_web_page(to_nice, tmp_path, name):
    stepper, work, page = step_through(to_nice), tmp_path / name, tmp_path / "page.html"
    for file in (work, page):
        file.write_text("work")
    with pytest.raises(ValueError, match="ends in .html"):
        stepper.save_html(work)
    stepper.save_html(page)
    assert work.read_text() == "work" and page.read_text("utf-8").startswith("<!doctype html>")


def test_save_html_names_a_missing_folder(to_nice, tmp_path):
    with pytest.raises(ValueError, match="nowhere.*folder that exists"):
        step_through(to_nice).save_html(tmp_path / "nowhere" / "page.html")


def test_names_stay_text_in_a_saved_page(tmp_path):
    name = "</title>'\"><b>{{ 7 }}"
    stepper = step_through(dijkstra({name: {"B": 1}}, name, "B"))
    stepper.view.message = name
    stepper.save_html(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "><b>{{" not in page and page.count("</title>") == 1


def test_on_colab_a_result_names_the_widget_manager(to_nice, monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    for widget in (step_through(to_nice), predict(to_nice), playground(2, 2), practice(1)):
        data, metadata = widget._repr_mimebundle_()
        assert data[WIDGET_VIEW]["model_id"] == widget.model_id
        assert metadata[WIDGET_VIEW] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}


def test_undo_skips_strokes_that_changed_nothing_and_can_undo_clear():
    world = playground(8, 8)

    def send(*cells, button=None):
        world.on_message(world.view, {"cells": cells, "button": button}, [])
        return 64 - len(world.graph), world.goal

    goal = world.goal
    assert send([1, 1, 0], [1, 2, None]) == send([1, 1, 0]) == (2, goal)
    assert send([*goal, 0], [8, 8, None]) == (2, (8, 8))
    assert send(button="Clear") == (0, goal)
    undone = [send(button="Undo") for _ in range(4)]
    assert undone == [(2, (8, 8)), (2, goal), (0, goal), (0, goal)]


def test_each_playground_gets_its_own_drawing_back(kernel, tmp_path):
    kernel.afresh(SETUP.format(folder=str(tmp_path)))
    cell, sizes = "a, b = playground(4, 4), playground(4, 4)", "len(a.graph), len(b.graph)"
    kernel.run(cell)
    assert list(tmp_path.iterdir()) == []
    kernel.run("draw(a, 1, 1); draw(b, 1, 1); draw(b, 1, 2)")
    assert kernel.run(cell, sizes) == (15, 14)
    assert kernel.run(f"{cell}  # another cell", sizes) == (16, 16)
    for file, damage in zip(tmp_path.iterdir(), ['{"rows": ["#', "[]"], strict=True):
        file.write_text(damage)
    assert kernel.run(cell, sizes) == (16, 16)


def test_a_playground_gets_its_menus_back(kernel, tmp_path):
    kernel.afresh(SETUP.format(folder=str(tmp_path)))
    cell = "world = playground(4, 4)"
    kernel.run(cell)
    kernel.run(
        "world.algorithm.value, world.weight.value, world.diagonal.value = 'Greedy', 2, True"
    )
    shown = "world.search.name, world.weight.value, world.graph.has_edge((1, 1), (2, 2))"
    assert kernel.run(cell, shown) == ("Greedy", 2, True)
    (file,) = tmp_path.iterdir()
    file.write_text(file.read_text().replace("Greedy", "Unknown"))
    assert kernel.run(cell, shown) == ("A*", 2, True)


def test_a_drawing_kept_by_its_cells_code_is_found_once_cells_have_ids(kernel, tmp_path):
    kernel.afresh(SETUP.format(folder=str(tmp_path)))
    cell = "world = playground(4, 4)"
    kernel.run(cell)
    kernel.run("draw(world, 1, 1)")
    kernel.run("def give_id(info): info.cell_id = 'one'")
    kernel.run("get_ipython().events.register('pre_run_cell', give_id)")
    sizes = [kernel.run(code, "len(world.graph)") for code in (cell, f"{cell}  # edited")]
    kernel.run("get_ipython().events.unregister('pre_run_cell', give_id)")
    assert sizes == [15, 15]
