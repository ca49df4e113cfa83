"""The site as a student with a tablet or a phone meets it."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from astar_lib.exercises import warm_up
from tests.support.isolation import LESSONS
from tests.support.site import (
    PATIENCE,
    PHONE,
    TABLET,
    cell_with,
    notebook_in,
    printed_by,
    serve,
    tap_menu,
    tap_run,
    visit,
    wait_for_kernel,
    wait_for_lesson,
)

pytestmark = pytest.mark.slow
FIRST, MAPS = "00_start_here.ipynb", "07_real_maps.ipynb"


@pytest.fixture
def server(site):
    with serve(site) as server:
        yield server


def link_to(server, name):
    return f"{server.url}lab/index.html?path=my_lessons/{name}"


def step_once(stepper):
    stepper.get_by_label("Next step").tap()
    expect(stepper.locator(".astar-view")).to_have_attribute("data-step", "1")


def tap_file(page, name):
    if page.evaluate("jupyterapp.shell.leftCollapsed"):
        page.get_by_title(re.compile("^File Browser")).tap()
    page.locator(".jp-DirListing-item", has_text=name).tap()


def wait_for_tab(page, name):
    expect(page.get_by_role("tab", name=name, selected=True)).to_be_visible()


def download_by(page, tap, folder):
    with page.expect_download() as download:
        tap()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def save_work(page, folder):
    return download_by(page, page.get_by_role("button", name="Save my work").tap, folder)


def upload_by(page, button, file):
    with page.expect_file_chooser() as chooser:
        button.tap()
    chooser.value.set_files(file)


def restore(page, file, words):
    page.evaluate("document.querySelector('.astar-work').click()")
    upload_by(page, page.get_by_role("button", name="Restore"), file)
    expect(page.locator(".astar-work")).to_contain_text(words)


def answers_in(file):
    """The answer to lesson 00 in each version of it that a saved copy holds, by its folder."""
    files = json.loads(file.read_bytes())["files"]
    return {
        each["path"].split("/")[0]: re.search(r"kilometres = ([\d.]+)", str(each["content"]))[1]
        for each in files
        if each["path"].endswith(FIRST)
    }


def test_lesson_00_is_done_by_taps_saved_and_restored_on_another_device(server, tmp_path):
    with visit(tmp_path / "tablet", **TABLET) as page:
        page.goto(server.url)
        wait_for_lesson(page, FIRST)
        first = cell_with(page, "step_through(")
        tap_run(page, first)
        expect(page.locator(".astar-python")).to_contain_text("Python is starting")
        step_once(first.frame_locator("iframe"))  # The cell waits, and keeps what it came with.
        step_once(first)

        check = cell_with(page, ".check(")
        tap_run(page, cell_with(page, "kilometres ="), "kilometres = 7")
        tap_run(page, check)
        expect(check).to_contain_text("✘")
        check.get_by_text("Hint 1").tap()
        expect(check.get_by_text("Hint 2")).to_be_visible()
        early = save_work(page, tmp_path / "early")

        tap_menu(page, "Kernel", "Restart Kernel…")
        page.get_by_role("button", name="Confirm Kernel Restart").tap()
        expect(page.locator(".astar-python")).to_contain_text("Python is starting")
        tap_run(page, cell_with(page, "kilometres ="), warm_up.source)
        cell_with(page, "progress()").locator(".cm-content").tap()
        tap_menu(page, "Run", "Run All Above Selected Cell")
        expect(check).to_contain_text("✔")
        expect(page.get_by_text("You have finished this lesson.")).to_be_visible()
        late = save_work(page, tmp_path / "late")
        (right,) = answers_in(late).values()
        lesson = download_by(page, lambda: tap_menu(page, "File", "Download"), tmp_path)
        assert warm_up.source in [cell.source for cell in nbformat.read(lesson, 4).cells]

        restore(page, early, "two versions")
        assert answers_in(save_work(page, tmp_path)) == {"my_lessons": right, "older copies": "7"}

    with visit(tmp_path / "phone", **PHONE) as page:
        page.goto(link_to(server, FIRST))
        wait_for_lesson(page, FIRST)
        page.wait_for_function("jupyterapp.shell.currentWidget.node.offsetWidth > 340")
        (tmp_path / "cut.json").write_bytes(late.read_bytes()[:-9])
        restore(page, tmp_path / "cut.json", "Nothing was changed")
        restore(page, lesson, "is one notebook")
        restore(page, early, "Restored 1 notebook and 0 passes.")
        assert answers_in(save_work(page, tmp_path)) == {"my_lessons": "7"}
        for _ in range(2):  # Having been opened since does not make the phone's version the newer.
            restore(page, late, "Restored 1 notebook and 1 pass.")
        assert answers_in(save_work(page, tmp_path)) == {"my_lessons": right, "older copies": "7"}
        wait_for_kernel(page, FIRST)
        assert "**1 of " in printed_by(
            page, "from astar_lib import exercises as e; print(e.progress())"
        )
        assert warm_up.source in [cell.source for cell in notebook_in(page).cells]


def test_on_a_phone_files_are_edited_and_uploaded_and_sliders_have_room(server, tmp_path):
    with visit(tmp_path / "phone", **PHONE) as page:
        page.goto(link_to(server, MAPS))
        wait_for_lesson(page, MAPS)
        shown = cell_with(page, ".read_text(").locator(".jp-OutputArea-output")
        expect(shown).to_have_text((LESSONS[0].parent / "island_roads.csv").read_text())
        sliders = [
            cell_with(page, words).frame_locator("iframe").get_by_role("slider").bounding_box()
            for words in (".replay(", "step_through(")
        ]

        tap_file(page, "island_roads.csv")
        page.locator(".jp-FileEditor .cm-content").tap()
        assert page.evaluate("jupyterapp.shell.leftCollapsed")
        page.keyboard.press("Control+End")
        page.keyboard.insert_text("Beach,Pier,2,no\n")
        tap_menu(page, "File", "Save CSV File")
        (tmp_path / "mine.csv").write_text("from,to,km\nA,Zürich,3\n", "utf-8")
        page.get_by_title(re.compile("^File Browser")).tap()
        upload_by(page, page.get_by_title("Upload Files"), tmp_path / "mine.csv")
        wait_for_tab(page, "mine.csv")
        tap_file(page, MAPS)
        wait_for_kernel(page, MAPS)
        cell = cell_with(page, ".read_text(")
        source = "from astar_lib import *\nfrom astar_lib.view import step_through\n"
        source += "print(*load_map('island_roads.csv'))\n"
        tap_run(page, cell, f"{source}step_through(bfs(load_map('mine.csv'), 'A', 'Zürich'))")
        expect(cell.locator(".jp-OutputArea")).to_contain_text("Pier")
        step_once(cell)
        sliders.append(cell.locator(".noUi-base").bounding_box())
        assert min(box["width"] for box in sliders) > 150


@pytest.mark.parametrize("file", ["pyodide.mjs", "networkx"])
def test_a_python_that_cannot_be_loaded_says_so_and_takes_no_stepper_away(server, tmp_path, file):
    server.failing = (file,)
    with visit(tmp_path, **TABLET) as page:
        page.goto(server.url)
        wait_for_lesson(page, FIRST)
        first = cell_with(page, "step_through(")
        tap_run(page, first)
        expect(page.get_by_text("Python could not be loaded")).to_contain_text("reload")
        expect(first.locator(".jp-InputPrompt")).to_have_text("[ ]:")
        step_once(first.frame_locator("iframe"))


def wait_for_two_pythons(page):
    """Each is a web worker, which takes a moment to start or to stop."""
    for _ in range(PATIENCE // 500):
        if len(page.workers) == 2:
            break
        page.wait_for_timeout(500)
    assert len(page.workers) == 2


def test_the_next_links_leave_two_pythons_running_and_lose_no_typing(server, tmp_path):
    with visit(tmp_path, **TABLET) as page:
        page.goto(server.url)
        wait_for_lesson(page, FIRST)
        tap_run(page, cell_with(page, "kilometres ="), "kilometres = 7")
        for lesson in LESSONS[1:]:
            cells = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell")
            cells.last.scroll_into_view_if_needed()
            cells.last.locator(f"a[href*='{lesson.name}']").last.tap()
            wait_for_lesson(page, lesson.name)
        wait_for_two_pythons(page)
        page.reload()
        wait_for_lesson(page, LESSONS[-1].name)
        wait_for_two_pythons(page)
        assert answers_in(save_work(page, tmp_path)) == {"my_lessons": "7"}


def test_links_lead_to_the_formats_and_to_practice_and_the_site_can_be_installed(server, tmp_path):
    def follow(target):
        link = page.locator(f".jp-NotebookPanel:not(.lm-mod-hidden) a[href*='{target}']").first
        link.evaluate("(link) => link.closest('.jp-Cell').scrollIntoView()")
        link.tap()

    server.failing = ("pyodide.mjs",)  # None of this needs Python.
    with visit(tmp_path, **TABLET) as page:
        page.goto(link_to(server, MAPS))
        follow("formats.md")
        wait_for_tab(page, "formats.md")
        tap_file(page, "10_practice.ipynb")
        follow("practice.html")
        practice = page.frame_locator(".jp-HTMLViewer iframe")
        practice.locator("#nodes button").first.tap()
        practice.locator("#check").tap()
        expect(practice.locator("#score")).to_contain_text("0 of 1")
        session = page.context.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


# This is how version 3.0's site keeps a file, in the browser's IndexedDB.
STORE_AS_3_0 = """([folder, record]) => new Promise((resolve) => {
    const request = indexedDB.open(`JupyterLite Storage - ${folder}`);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onsuccess = () => {
        const change = request.result.transaction("files", "readwrite");
        change.objectStore("files").put(record, record.path);
        change.oncomplete = () => resolve(request.result.close());
    };
})"""


def test_work_from_3_0_opens_and_a_version_1_copy_does_not_overwrite_it(server, site, tmp_path):
    def lesson(answer):
        cells = [nbformat.v4.new_code_cell(f"kilometres = {answer}")]
        kernel = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
        return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})

    file = {"path": f"my_lessons/{FIRST}", "format": "json"}
    record = file | {"name": FIRST, "type": "notebook", "writable": True, "content": lesson(30)}
    record |= dict.fromkeys(["created", "last_modified"], "2026-11-02T10:00:00.000Z")
    older = file | {"modified": "2026-11-01T10:00:00.000Z", "content": lesson(20)}
    copy = {"format": "learn-astar-work", "version": 1, "files": [older]}
    server.failing = ("pyodide.mjs",)  # None of this needs Python.
    with visit(tmp_path / "profile", **TABLET) as page:
        page.goto(f"{server.url}jupyter-lite.json")
        page.evaluate(STORE_AS_3_0, [f"/{site.name}/", record])
        page.goto(server.url)
        expect(page.locator(".cm-content")).to_have_text("kilometres = 30")
        for change, words in [
            ({"version": 2}, "newer version"),
            ({"files": [older, older | {"path": "../outside.ipynb"}]}, "is damaged"),
            ({}, "two versions"),
        ]:
            (tmp_path / "copy.json").write_text(json.dumps(copy | change), "utf-8-sig")
            restore(page, tmp_path / "copy.json", words)
        assert answers_in(save_work(page, tmp_path)) == {"my_lessons": "30", "older copies": "20"}
