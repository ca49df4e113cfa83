"""The lessons, the corpus and a real kernel, for the tests that need them."""

import ast
import linecache
import os
import re
from contextlib import contextmanager
from pathlib import Path

import nbformat
from jupyter_client.manager import start_new_kernel

from astar_lib.exercises.course import EXERCISES
from tests.support.isolation import LESSONS as LESSONS

ROOT = Path(__file__).parents[2]


def exercise_in(cell):
    tags = cell.metadata.get("tags", [])
    return tags[1] if tags[:1] == ["exercise"] else None


def solved(path):
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if name := exercise_in(cell):
            cell.source = EXERCISES[name].source
    return notebook


def corpus(folder="tests/data/corpus"):
    """(exercise, expected mistake or "pass", description, source) for every cell."""
    for path in sorted((ROOT / folder).glob("*.py")):
        exercise = re.sub("_correct|_faulty", "", path.stem)
        for source in re.split(r"(?m)^(?=# %% )", path.read_text("utf-8"))[1:]:
            yield exercise, *source.splitlines()[0][5:].split(": ", 1), source


def defined(source, name):
    """Run source as a notebook runs a cell, and return one of the functions that it defines."""
    file, notebook = f"<cell {hash(source)}>", {"__name__": "__main__"}
    linecache.cache[file] = 0, None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), notebook)
    return notebook[name]


def opening_line(name, function):
    """The number of the line on which a replay would open, or None if the check passes."""
    report, finding = EXERCISES[name].observe(function, None)
    has_run = finding and finding.trial.snapshots
    return None if report else has_run and finding.trial.snapshots[finding.moment].place.line or 0


def function_for(exercise):
    return exercise if exercise == "maze_astar" else f"my_{exercise}"


def edited(source, edits):
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    return source


def search_with(*edits):
    """Lesson 03's solution, after each (old, new) replacement."""
    return "from heapq import heappop, heappush\n" + edited(EXERCISES["astar"].source, edits)


def maze_search_with(*edits):
    """The same for lesson 04's, with the three functions that it calls."""
    names = "neighbours", "manhattan", "forward_route", "maze_astar"
    source = "".join(EXERCISES[name].source for name in names)
    return "from queue import PriorityQueue\n" + edited(source, edits)


class Kernel:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def run(self, source, expression="None"):
        """Run a cell as a learner would, then evaluate an expression whose value is a literal."""
        reply = self.client.execute_interactive(
            source, user_expressions={"it": expression}, output_hook=lambda _: None, timeout=180
        )["content"]
        assert reply["status"] == "ok", reply
        value = reply["user_expressions"]["it"]
        assert value["status"] == "ok", value
        return ast.literal_eval(value["data"]["text/plain"])

    def afresh(self, source, expression="None"):
        self.run("import gc; gc.freeze()")  # Or each reset would look through every module.
        self.run("%reset -f\nfrom astar_lib import exercises, load_map, load_maze")
        return self.run(source, expression)


@contextmanager
def real_kernel(**variables):
    manager, client = start_new_kernel(env={**os.environ, "PYTHONHASHSEED": "0", **variables})
    try:
        yield Kernel(manager, client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
