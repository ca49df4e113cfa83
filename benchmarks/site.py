"""The browser site's download, its wait for a first stepper, and its check beside a native one.

It needs the `site` and `test` extras, npm and Chromium. The site is served from this machine,
compressed, so the times leave out the network: add the download at your own speed.
"""

import tempfile
import time
from pathlib import Path

from tests.support.course import real_kernel, search_with
from tests.support.lab import run_cell
from tests.support.site import open_lesson, printed_by, pyodide_from_npm, serve, visit

from .timing import print_row, take_turns

SETUP = f"""{search_with()}
import time
from astar_lib import exercises

def seconds_to_pass():
    began = time.perf_counter()
    assert exercises.astar.check(my_astar)
    return time.perf_counter() - began
"""


def first_stepper(page, server, visit_name):
    """The wait from opening the link to a first step: as shipped, and through Python."""

    def step(stepper):
        stepper.get_by_label("Next step").click()
        stepper.locator(".astar-view[data-step='1']").wait_for()
        return time.perf_counter() - began

    server.sent.clear()
    began = time.perf_counter()
    page.goto(server.url)
    shipped = step(page.frame_locator(".jp-OutputArea iframe").first)
    through_python = step(run_cell(page, 1))
    size = f"{visit_name}: {sum(size for _, size in server.sent) / 1e6:.1f} MB"
    print_row("the site's first stepper", size, shipped, None, through_python, "through Python")
    print_row("the same, through Python", size, through_python)
    # The next visit should find the lesson as it was shipped, and only the downloads kept.
    page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    page.evaluate("jupyterapp.serviceManager.contents.delete('my_lessons/00_start_here.ipynb')")


def compare_checks(page):
    with real_kernel() as kernel:
        kernel.run(SETUP, "seconds_to_pass()")
        printed_by(page, f"{SETUP}\nseconds_to_pass()")
        timers = [
            lambda: float(printed_by(page, "print(seconds_to_pass())")),
            lambda: kernel.run("", "seconds_to_pass()"),
        ]
        in_browser, native = take_turns(timers, 7)
    print_row("a passing A\\*", "the lesson's", in_browser, None, native, "a native kernel")


def run(libraries, seed):
    from scripts import build_site  # The other groups can do without the `site` extra.

    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        pyodide = pyodide_from_npm(build_site.PYODIDE_VERSION, folder / "npm")
        build_site.build(folder / "site", pyodide)
        with serve(folder / "site") as server:
            with visit(folder / "profile") as page:
                first_stepper(page, server, "cold")
            with visit(folder / "profile") as page:
                first_stepper(page, server, "cached")
                open_lesson(page, "00_start_here.ipynb")
                compare_checks(page)
