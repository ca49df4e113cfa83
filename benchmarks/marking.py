"""`mark` on copies of lesson 03, beside `nbgrader autograde` if that is installed."""

import contextlib
import os
import random
import re
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter

import nbformat
import psutil

from astar_lib.exercises.course import EXERCISES
from tests.support.classroom import ESTIMATES, hand_in, lesson
from tests.support.course import corpus, exercise_in

from .timing import print_row

SLIPS = {
    "distances": ESTIMATES.replace("686", "933"),
    "f_score": "def f_score(g, city, goal, heuristic):\n    return heuristic(city, goal)",
    "saving": 'skipped = ["Amsterdam"]',
}
TEST = "report = {}\ndisplay(report)\nassert report, report.mistake"


def answers(count, endless):
    """Half the class has a faulty A* from the corpus, and each other slip is made by one in six."""
    chance = random.Random(1)
    searches = [(label, code) for name, label, _, code in corpus() if name == "astar"]
    right = [code for label, code in searches if label == "pass"]
    skipped = {"pass"} if endless else {"pass", "endless"}
    faulty = [code for label, code in searches if label not in skipped]
    for index in range(count):
        slips = {name: code for name, code in SLIPS.items() if chance.random() < 1 / 6}
        yield (
            f"student{index:03}",
            {"astar": chance.choice(faulty if index % 2 else right), **slips},
        )


def measure(folder, library, *command):
    """A command's seconds, and the peak megabytes of all its processes together."""
    began, peak = perf_counter(), 0
    path = (
        f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # nbgrader runs alembic.
    )
    options = {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(library), "PATH": path}}
    with (folder / "log").open("w") as log:
        process = psutil.Popen([sys.executable, "-m", *command], stdout=log, stderr=log, **options)
    while True:
        with contextlib.suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with contextlib.suppress(psutil.TimeoutExpired):
            if process.wait(0.2):
                sys.exit((folder / "log").read_text())
            return perf_counter() - began, round(peak / 10**6)


def mark(folder, library):
    out = tempfile.mkdtemp(dir=folder)
    return measure(folder, library, "astar_lib", "mark", "03", "submitted", "--out", out)


def assignment():
    """Lesson 03 after the recipe in docs/marks.md: each check is a test worth its marks."""
    notebook = lesson()
    for index, cell in enumerate(notebook.cells):
        fields = {"schema_version": 3, "grade_id": f"cell{index}", "locked": False, "task": False}
        if exercise_in(cell):
            cell.metadata.nbgrader = fields | {"grade": False, "solution": True}
        elif check := re.fullmatch(r"exercises\.(\w+)\.check\(\w+\)", cell.source):
            points = EXERCISES[check[1]].marks
            cell.metadata.nbgrader = fields | {"grade": True, "solution": False, "points": points}
            cell.source = TEST.format(cell.source)
    return notebook


def autograde(folder, library):
    """nbgrader's seconds for the same answers in its own template."""

    def nbgrader(*arguments):
        return measure(folder, library, "nbgrader", *arguments)[0]

    hand_in(folder, {"source/astar/astar.ipynb": assignment()})
    nbgrader("generate_assignment", "astar")
    for student, own in answers(12, endless=False):
        notebook = nbformat.read(folder / "release/astar/astar.ipynb", as_version=4)
        for cell, written in zip(notebook.cells, lesson(**own).cells, strict=True):
            if exercise_in(cell):
                cell.source = written.source
        hand_in(folder, {f"submitted/{student}/astar/astar.ipynb": notebook})
    return nbgrader("autograde", "astar")


def class_folder(scratch, count, endless):
    folder = Path(scratch, str(count))
    notebooks = {f"{student}.ipynb": lesson(**own) for student, own in answers(count, endless)}
    hand_in(folder / "submitted", notebooks)
    return folder


def run(libraries, seed):
    with tempfile.TemporaryDirectory() as scratch:
        # nbgrader would wait 30 s for each endless loop.
        folder = class_folder(scratch, 12, endless=False)
        (ours, peak), (released, _) = (mark(folder, library) for library in libraries)
        theirs = autograde(Path(scratch), libraries[0]) if find_spec("nbgrader") else None
        peer = "nbgrader" if theirs else ""
        print_row("`mark`, confined", f"12 notebooks; {peak:,} MB", ours, released, theirs, peer)
        ours, peak = mark(class_folder(scratch, 200, endless=True), libraries[0])
        print_row("`mark`, confined", f"200 notebooks; {peak:,} MB", ours)
