"""The site that `start.py site` builds, in Chromium, with npm's Pyodide and no other host."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from astar_lib.exercises import course
from astar_lib.teaching import question
from scripts import my_lessons, site_packages
from scripts.dead_links import dead_links
from tests.support.cells import checks, code_cells, has_tag, texts
from tests.support.course import ROOT, corpus, exercise_in, function_for, solved
from tests.support.isolation import LESSONS
from tests.support.lab import command, run_cell
from tests.support.site import (
    TABLET,
    cell_with,
    notebook_in,
    open_lesson,
    printed_by,
    serve,
    tap_run,
    traceback_of,
    visit,
    wait_for_kernel,
)

pytestmark = pytest.mark.slow
FIRST, THIRD = LESSONS[0], LESSONS[3]


def lock_in(pyodide):
    return json.loads((pyodide / "pyodide-lock.json").read_bytes())


def offer_matplotlib(distribution):
    """Put marker modules where matplotlib and one of its parts would be, to see when they load."""
    lock = lock_in(distribution)
    for name, depends in {"kiwisolver": [], "matplotlib": ["kiwisolver"]}.items():
        wheel = distribution / f"{name}-0-py3-none-any.whl"
        with zipfile.ZipFile(wheel, "w") as archive:
            archive.writestr(f"in_place_of_{name}.py", "")
            archive.writestr(f"{name}-0.dist-info/METADATA", f"Name: {name}\nVersion: 0\n")
        lock["packages"][name] = site_packages.lock_entry(wheel) | {"depends": depends}
    my_lessons.write_json(distribution / "pyodide-lock.json", lock)


def build_again(builder, site, out, address):
    """A site that loads Pyodide from `address`. It takes the lessons that `site` has run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builder, "copy_contents", lambda to: shutil.copytree(site / "files", to))
        builder.build(out, address)


def cell_index(path, words):
    return next(i for i, cell in enumerate(nbformat.read(path, 4).cells) if words in cell.source)


def solve_and_run(page, path):
    """Type the model answers into the open lesson, run it, and return it."""
    answers = {i: cell.source for i, cell in enumerate(solved(path).cells) if exercise_in(cell)}
    page.evaluate(
        """answers => {
            const { cells } = jupyterapp.shell.currentWidget.model;
            for (const index in answers) cells.get(+index).sharedModel.setSource(answers[index]);
        }""",
        answers,
    )
    command(page, "notebook:run-all-cells")
    notebook = notebook_in(page)
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    errors = [traceback_of(output) for output in outputs if output.output_type == "error"]
    assert not errors, errors[0]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert all(cell.execution_count for cell in code_cells(notebook) if cell.source)
    assert [texts(c) for c in checks(notebook) if not re.match("✔ .*: passed", texts(c))] == []
    return notebook


def test_every_lesson_has_its_steppers_no_spoilers_and_no_dead_links(site):
    for path in LESSONS:
        cells = json.loads((site / "files/my_lessons" / path.name).read_bytes())["cells"]
        for cell, original in zip(cells, nbformat.read(path, 4).cells, strict=True):
            assert cell["source"] == original.source
            assert not (cell.get("outputs") and has_tag(original, "spoiler"))
            for output in cell.get("outputs", []):
                shown = output.get("data") or {"text/plain": output["text"]}
                assert all(isinstance(text, str) for text in shown.values())
                assert "<Stepper" not in shown["text/plain"] or "<iframe" in shown["text/html"]
    assert dead_links(site / "files", "my_lessons") == []


def test_the_default_sites_packages_resolve_in_pyodides_real_lock_file(
    builder, pyodide, site, tmp_path
):
    """Pyodide's own address is never asked. This is the default build, served its real lock."""
    with serve(pyodide) as server:
        address = server.url.rstrip("/")
        build_again(builder, site, tmp_path, address)
    config = json.loads((tmp_path / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    kernel = config["litePluginSettings"][builder.PYODIDE_KERNEL_PLUGIN_ID]
    assert kernel["pyodideUrl"] == f"{address}/pyodide.mjs"
    packages, real = lock_in(tmp_path / "pyodide")["packages"], lock_in(pyodide)["packages"]
    at_start = kernel["loadPyodideOptions"]["packages"]
    assert "matplotlib" not in site_packages.needed_by(at_start, packages)
    for name in site_packages.needed_by([*at_start, "matplotlib"], packages):
        file = packages[name]["file_name"]
        if name in real:
            assert file == f"{address}/{real[name]['file_name']}"
            assert packages[name]["sha256"] == real[name]["sha256"]
        else:
            assert (tmp_path / "pyodide" / file.partition("?")[0]).exists()


def test_the_drawing_tests_pass_on_pyodides_matplotlib(pyodide, tmp_path):
    packages = lock_in(pyodide)["packages"]
    pins = [f"{name}=={packages[name]['version']}" for name in ("matplotlib", "pillow")]
    install = ["-m", "pip", "install", "--quiet", "--no-deps", f"--target={tmp_path}", *pins]
    subprocess.run([sys.executable, *install], check=True)
    options = {"cwd": ROOT, "env": {**os.environ, "PYTHONPATH": str(tmp_path)}}
    ask = [sys.executable, "-c", "import matplotlib; print(matplotlib.__version__, end='')"]
    assert subprocess.check_output(ask, text=True, **options) == packages["matplotlib"]["version"]
    subprocess.run([sys.executable, "-m", "pytest", "-q", "tests/view"], check=True, **options)


def test_it_neither_publishes_answers_nor_builds_over_other_files(
    builder, pyodide, tmp_path, monkeypatch
):
    (tmp_path / "notebooks").mkdir()
    nbformat.write(solved(THIRD), tmp_path / "notebooks" / THIRD.name)
    monkeypatch.setattr(builder, "ROOT", tmp_path)
    for out, source, words in [
        (tmp_path / "site", pyodide, "has answers in it"),
        (tmp_path / "notebooks", pyodide, "already holds something else"),
        (tmp_path / "site", tmp_path, "is not Pyodide"),
    ]:
        with pytest.raises(SystemExit, match=words):
            builder.main(["--out", str(out), "--pyodide", str(source)])
    assert not (tmp_path / "site").exists()


def test_lesson_03_is_worked_closed_reopened_on_a_newer_site_and_handed_in(site, tmp_path):
    site = shutil.copytree(site, tmp_path / "host/course")
    with serve(site) as server:
        with visit(tmp_path / "profile") as page:
            page.goto(f"{server.url}lab/index.html?path=my_lessons/{THIRD.name}")
            wait_for_kernel(page, THIRD.name)
            solve_and_run(page, THIRD)
            page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")  # by autosave

        newer = site / "files/my_lessons" / THIRD.name
        newer.write_text(newer.read_text("utf-8").replace("Stage 1", "Part 1"), "utf-8")
        with visit(tmp_path / "profile") as page:
            page.goto(server.url)
            wait_for_kernel(page, THIRD.name)
            replay = page.locator(".jp-Cell").nth(cell_index(THIRD, ".replay("))
            replay.scroll_into_view_if_needed()
            replay.get_by_label("Next step").click()
            expect(replay.locator(".astar-view")).to_have_attribute("data-step", "1")
            expect(page.get_by_text(re.compile("(displaying|Loading) widget"))).to_have_count(0)

            code = "from astar_lib.exercises import *\nprint(your_astar(), progress())"
            said = printed_by(page, code)
            assert "This is your my_astar" in said and "**6 of " in said
            with page.expect_download() as download:
                command(page, "docmanager:download")
            download.value.save_as(tmp_path / "class/student" / THIRD.name)

    handed_in = nbformat.read(tmp_path / "class/student" / THIRD.name, 4)
    assert course.EXERCISES["astar"].source in [cell.source for cell in handed_in.cells]
    mark = [sys.executable, "-m", "astar_lib", "mark", "03", "class", "--out", "marks"]
    subprocess.run(mark, cwd=tmp_path, check=True)
    (row,) = csv.DictReader((tmp_path / "marks/marks.csv").read_text("utf-8-sig").splitlines())
    assert float(row["total"]) == sum(each.marks for each in course.LESSONS[THIRD.stem])


CORPUS_RUN = """
import json, linecache
from astar_lib import exercises

def verdict(exercise, function, source):
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = (0, None, source.splitlines(True), name)
    exec(compile(source, name, "exec"), globals())
    report = getattr(exercises, exercise).assess(globals()[function])
    return [report.status, report.mistake, report.message]
"""
RUNAWAYS = {
    "loop": "while True:\n        try: 1 / 0\n        except: pass",
    "cache": "import functools\n    f = functools.cache(lambda n: f(n + 1))\n    f(0)",
    "queue": "import queue\n    queue.PriorityQueue().get()",
    # Pages that are never touched cost no time, so the memory limit is sure to come first.
    "memory": "hoard = []\n    while True: hoard.append(bytes(10**7))",
}


def native_and_in_browser(kernel, page, exercise, source):
    call = f"verdict{exercise, function_for(exercise), source}"
    code = f"%reset -f\nfrom astar_lib import load_map, load_maze\n{CORPUS_RUN}"
    printed = printed_by(page, f"{code}\nprint('\\n' + json.dumps({call}))")
    return kernel.afresh(CORPUS_RUN, call), json.loads(printed.splitlines()[-1])


@pytest.fixture(scope="class")
def pyodide_host(site, tmp_path_factory):
    """Plays the part of Pyodide's own address, from which the default site loads it."""
    distribution = shutil.copytree(site / "pyodide", tmp_path_factory.mktemp("other") / "full")
    offer_matplotlib(distribution)
    with serve(distribution) as server:
        yield server


@pytest.fixture(scope="class")
def page(builder, site, pyodide_host, tmp_path_factory):
    folder = tmp_path_factory.mktemp("default")
    build_again(builder, site, folder / "site", pyodide_host.url.rstrip("/"))
    with serve(folder / "site") as server, visit(folder / "profile", **TABLET) as page:
        page.goto(server.url)
        wait_for_kernel(page, FIRST.name)
        yield page


HAS_COLOURS = """(frame) => {
    const canvas = frame.contentDocument.querySelector(".astar-picture canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(data).size > 50;
}"""


class TestInOneBrowser:
    def test_only_a_plot_downloads_matplotlib_and_half_of_it_breaks_nothing(
        self, page, pyodide_host
    ):
        def downloads():
            return [name for name, _ in pyodide_host.sent if "-0-py3" in name]

        cell = cell_with(page, "step_through(")
        start = "from astar_lib import *\nfrom astar_lib.view import draw, plot\n"
        tap_run(page, cell, f"{start}draw(audit(load_map('europe'), 'Nice', lambda *_: 0))")
        picture = cell.frame_locator("iframe")
        expect(picture.get_by_text("H and the true distance")).to_be_visible()
        page.wait_for_function(HAS_COLOURS, arg=cell.locator("iframe").element_handle())
        wrong = "def f(graph, start, goal, heuristic):\n    return [start, goal]\n"
        tap_run(page, cell, f"from astar_lib import exercises\n{wrong}exercises.astar.check(f)")
        expect(cell).to_contain_text("✘")
        expect(picture.locator(".astar-view")).to_have_attribute("data-step", "0")
        assert downloads() == []
        tap_run(page, cell, "pass")  # A later test runs this lesson, and wants no failing check.

        plot = "plot({'A*': [(1, 2.5)]}, 'depth', 'work')\nimport importlib.util\n"
        plot += "print(bool(importlib.util.find_spec('in_place_of_matplotlib')))"
        pyodide_host.failing = ("kiwisolver",)
        assert printed_by(page, plot).split()[-4:] == ["A*", "1", "2.5", "False"]
        pyodide_host.failing = ()
        assert printed_by(page, plot).split()[-1] == "True"

    def test_a_drawing_outlives_an_edit_of_its_cell(self, page):
        source = "from astar_lib.view import playground\nplayground(8, 8)"
        cell = cell_with(page, "progress()")
        tap_run(page, cell, source)
        picture = cell.locator(".astar-picture")
        picture.scroll_into_view_if_needed()
        box = picture.bounding_box()
        page.mouse.move(box["x"] + box["width"] * 0.45, box["y"] + box["height"] * 0.5)
        page.mouse.down()
        for y in (box["y"], box["y"] + box["height"]):
            page.mouse.move(box["x"] + box["width"] * 0.45, y)
        page.mouse.up()
        expect(cell.get_by_role("status")).to_contain_text("block every route")
        tap_run(page, cell, f"print('edited', 'now')\n{source}")
        expect(cell).to_contain_text("edited now")
        expect(cell.get_by_role("status")).to_contain_text("block every route")
        run_cell(page, cell_index(FIRST, "progress()"), "")

    def test_a_seed_gives_the_same_question(self, page):
        code = "from astar_lib.teaching import question\nprint(question(7))"
        assert printed_by(page, code) == f"{question(7)}\n"

    def test_the_corpus_gets_the_verdicts_that_it_gets_natively(self, page, kernel):
        sample = list(corpus())[::4]  # All of it takes a quarter of an hour.
        pairs = [native_and_in_browser(kernel, page, cell[0], cell[-1]) for cell in sample]
        assert [(native, found) for native, found in pairs if native[:2] != found[:2]] == []
        # Other reports depend on the clock. A few of these depend on the order of a set.
        wrong = [(native, found) for native, found in pairs if native[0] == "wrong"]
        reworded = [(native, found) for native, found in wrong if native != found]
        assert len(reworded) <= len(wrong) / 10, reworded

    @pytest.mark.parametrize("kind", RUNAWAYS)
    def test_a_runaway_answer_is_stopped_with_the_usual_report(self, page, kernel, kind):
        source = f"def my_astar(graph, start, goal, heuristic):\n    {RUNAWAYS[kind]}\n"
        native, found = native_and_in_browser(kernel, page, "astar", source)
        assert found == native and found[0] in ("wrong", "crashed")

    @pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
    def test_a_lesson_runs_and_its_model_answers_pass(self, page, path):
        open_lesson(page, path.name)
        solve_and_run(page, path)
