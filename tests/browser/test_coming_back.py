"""A notebook that is reloaded, or saved and opened again, in real JupyterLab."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from astar_lib.view import step_through
from scripts.my_lessons import cleaned
from tests.support.lab import command, run_all, run_cell, wait_for_kernel
from tests.support.slow import slow_except

STATE = "application/vnd.jupyter.widget-state+json"
CELLS = [
    "from astar_lib import *\nfrom astar_lib.view import *\neurope = load_map('europe')\n"
    "trip = lambda goal: dijkstra(europe, 'London', goal)\nstep_through(trip('Nice'))",
    "predict(trip('Nice'))",
    "playground(8, 8)",
    "explore(trip, goal=['Nice', 'Paris'])",
    "import ipywidgets\nipywidgets.Button(description='Not ours')",
]


def steppers(page):
    expect(page.locator(".astar-view[data-loads]")).to_have_count(4)
    return page.locator(".astar-stepper").all()


def saved(lab, name, page):
    command(page, "docmanager:save")
    return nbformat.read(lab.folder / name, as_version=4)


def state_in(notebook):
    return notebook.metadata.widgets[STATE]["state"]


def assert_nothing_is_lost(page):
    stepper, quiz, world, _ = steppers(page)
    expect(stepper.locator(".astar-view")).to_have_attribute("data-step", "1")
    expect(quiz.get_by_role("status")).to_contain_text("Yes, London")
    expect(world.get_by_role("status")).to_contain_text("block every route")


@pytest.mark.parametrize("app", slow_except(["lab", "notebook"], "lab"))
def test_nothing_is_lost_with_the_kernel_alive_or_not(lab, app):
    name = lab.write(*CELLS)
    with lab.open(name, app=app) as page:
        run_all(page)
        stepper, quiz, world, _ = steppers(page)
        stepper.get_by_label("Next step").click()
        quiz.get_by_role("button", name="London").click()
        world.get_by_label("Heuristic").select_option("Octile")
        world.locator(".astar-picture").focus()
        for key in ["Enter", "ArrowRight", "ArrowDown"] * 8:  # a wall along the diagonal
            page.keyboard.press(key)
        assert_nothing_is_lost(page)
        first = saved(lab, name, page)
        assert "Not ours" not in str(state_in(first))

        page.reload()
        wait_for_kernel(page)
        assert_nothing_is_lost(page)
        trip = steppers(page)[3]
        trip.get_by_label("goal", exact=True).select_option("Paris")
        expect(trip.locator(".astar-says")).to_contain_text("Took Paris")
        saved(lab, name, page)

    with lab.open(name, app=app) as page:  # with a new kernel
        assert_nothing_is_lost(page)
        stepper, quiz, world, trip = steppers(page)
        expect(trip.get_by_label("goal", exact=True)).to_be_disabled()
        stepper.get_by_role("slider").press("ArrowRight")
        expect(stepper.locator(".astar-view")).to_have_attribute("data-step", "2")
        world.get_by_label("Previous step").click()
        expect(world.locator(".astar-says")).to_contain_text("Took")
        quiz.get_by_role("button", name="Birmingham").click()
        expect(quiz.get_by_role("status")).to_contain_text("Yes, Birmingham")
        again = saved(lab, name, page)
        assert "Yes, Birmingham" in str(
            [part["state"].get("message") for part in state_in(again).values()]
        )
        assert state_in(again).keys() == state_in(first).keys()
        assert again.cells[-1].outputs == first.cells[-1].outputs

        run_all(page)
        expect(steppers(page)[2].get_by_role("status")).to_contain_text("block every route")
        expect(page.get_by_label("Heuristic")).to_have_value("Octile")
        rerun = state_in(saved(lab, name, page))
        assert len(rerun) == len(state_in(first)) and rerun.keys().isdisjoint(state_in(first))
        for index in range(4):
            run_cell(page, index, "None")
        assert "widgets" not in saved(lab, name, page).metadata


@pytest.mark.slow
def test_an_untrusted_notebook_and_an_old_one_show_the_still_picture(lab):
    name = lab.write(CELLS[0])
    with lab.open(name) as page:
        run_all(page)
        notebook = saved(lab, name, page)
    notebook.cells[0].source += "  # edited elsewhere, which breaks the signature"
    nbformat.write(notebook, lab.folder / name)
    with lab.open(name) as page:
        expect(page.locator(".jp-OutputArea img")).to_be_visible()
        assert state_in(saved(lab, name, page)).keys() == state_in(notebook).keys()

    # Version 2.0 saved no state. Once trusted, such a widget would win over its picture.
    del notebook.metadata["widgets"]
    (lab.folder / name).write_bytes(cleaned(nbformat.writes(notebook).encode()))
    notary = NotebookNotary(data_dir=str(lab.folder.parent / "data"))
    notary.sign(nbformat.read(lab.folder / name, as_version=4))
    with lab.open(name) as page:
        expect(page.locator(".jp-OutputArea img")).to_be_visible()


def test_what_version_3_saved_still_works_beside_a_new_stepper(lab):
    saved_by_3 = Path(__file__).parents[1] / "data/saved_by_3"
    shutil.copy(saved_by_3 / "steppers.json", lab.folder / "old.ipynb")
    shutil.copytree(saved_by_3 / "progress", lab.folder / "old_progress")
    notary = NotebookNotary(data_dir=str(lab.folder.parent / "data"))
    notary.sign(nbformat.read(lab.folder / "old.ipynb", as_version=4))
    with lab.open("old.ipynb") as page:
        expect(page.locator(".astar-view[data-loads]")).to_have_count(2)
        stepper, world = page.locator(".astar-stepper").all()
        world.get_by_label("Previous step").click()  # That version stored this sentence apart.
        expect(world.locator(".astar-says")).to_contain_text("Took")
        run_cell(page, 0)
        run_cell(page, 2, "playground(8, 8)  # edited")
        expect(world.get_by_role("status")).to_contain_text("This is your last drawing")
        expect(world.get_by_role("status")).to_contain_text("block every route")
        stepper.get_by_label("Next step").click()
        page.keyboard.press("ArrowRight")
        expect(stepper.locator(".astar-says")).to_contain_text("Took Birmingham")


def test_a_saved_page_ignores_keys_and_resizing_until_it_has_loaded(browser, to_nice, tmp_path):
    step_through(to_nice).save_html(tmp_path / "page.html")
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    page.add_init_script(
        """const json = Response.prototype.json;
        Response.prototype.json = async function () {
            await new Promise((resolve) => (window.finishLoading = resolve));
            return json.call(this);
        };"""
    )
    page.goto((tmp_path / "page.html").as_uri())
    page.keyboard.press("ArrowRight")
    page.set_viewport_size({"width": 900, "height": 700})
    page.evaluate("finishLoading()")
    expect(page.locator(".astar-view")).to_have_attribute("data-step", "0")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".astar-view")).to_have_attribute("data-step", "1")
    assert errors == []
