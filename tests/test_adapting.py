"""Follow docs/adapting.md in a fork, through to students' copies, a site and a mark."""

import ast
import csv
import os
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from scripts.dead_links import dead_links
from tests.support.classroom import hand_in
from tests.support.course import ROOT, exercise_in, solved
from tests.support.site import printed_by, pyodide_from_npm, serve, visit, wait_for_kernel
from tests.test_my_lessons import git

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
GUIDE = (ROOT / "docs/adapting.md").read_text("utf-8")
DROP, ROADS, PLACES, EXERCISES, CHECK, SIXTH_SEARCH, PULL = re.findall(
    r"(?s)```\w+\n(.*?)```", GUIDE
)
TIED_TO_OUR_MAP = re.findall(r"`(\w+)`", re.search(r"\| 03 \|(.*?)\|", GUIDE)[1])
THIRD, DROPPED = "03_rewrite_dijkstra_as_astar.ipynb", "04_mazes.ipynb"
PROGRESS = "from astar_lib import exercises; print(exercises.progress())"


def python(folder, *arguments, library=None):
    settings = {**os.environ, "PYTHONUTF8": "1", "PYTHONPATH": str(library or folder)}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=settings, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert re.search(old, text)
    path.write_text(re.sub(old, new, text), "utf-8")


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "-m", "Change")


def campus_lesson(answer):
    cell = new_code_cell(f"metres = {answer}", metadata={"tags": ["exercise", "campus_walk"]})
    cells = [new_markdown_cell("# 13 Campus"), cell, new_code_cell(CHECK)]
    as_jupyterlab_saves_it = nbformat.read(ROOT / "notebooks" / THIRD, 4).metadata
    return new_notebook(cells=cells, metadata=as_jupyterlab_saves_it)


def move_lesson_03_to_the_campus(fork):
    file = fork / "astar_lib/exercises/lesson_03.py"
    module = ast.parse(file.read_text("utf-8"))
    module.body = [one for one in module.body if ast.unparse(one).split()[0] not in TIED_TO_OUR_MAP]
    file.write_text(ast.unparse(module), "utf-8")
    notebook = nbformat.read(fork / "notebooks" / THIRD, 4)
    checks = tuple(f"exercises.{name}.check" for name in TIED_TO_OUR_MAP)
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith(checks)]
    nbformat.write(notebook, fork / "notebooks" / THIRD)
    for old, new in ("london_nice", "campus"), ("London", "Gate"), ("Nice", "Lab"):
        edit(fork / "notebooks" / THIRD, rf"\b{old}\b", new)


@pytest.fixture(scope="module")
def fork(tmp_path_factory):
    upstream, fork = tmp_path_factory.mktemp("upstream"), tmp_path_factory.mktemp("fork")
    for name in "astar_lib", "data", "docs", "notebooks", "scripts":
        shutil.copytree(ROOT / name, upstream / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in [*ROOT.glob("*.*"), ROOT / "LICENSE"]:
        if file.is_file() and file.name != ".git":
            shutil.copy(file, upstream)
    git(upstream, "init", "--initial-branch=main")
    commit(upstream)
    git(fork, "clone", "--origin=upstream", upstream, ".")
    assert "links" not in python(fork, "start.py", "copy")

    git(fork, *DROP.split()[1:])
    edit(fork / "notebooks/00_start_here.ipynb", "# Start here", "# Welcome")
    (fork / "data/campus.csv").write_text(ROADS)
    (fork / "data/campus_places.csv").write_text(PLACES)
    move_lesson_03_to_the_campus(fork)
    (fork / "astar_lib/exercises/lesson_13.py").write_text(EXERCISES)
    nbformat.write(campus_lesson("..."), fork / "notebooks/13_campus.ipynb")
    edit(fork / "astar_lib/view/scene/palette.py", r'"open": "#\w+"', '"open": "#ffaa01"')
    commit(fork)

    edit(upstream / "notebooks/00_start_here.ipynb", "# Start here", "# Begin")
    edit(upstream / "notebooks" / DROPPED, "# 04 Mazes", "# 04 Newer mazes")
    edit(upstream / "notebooks/02_astar.ipynb", "## Recap", "## Summary")
    commit(upstream)
    assert git(fork, *PULL.split()[1:], check=False).count("CONFLICT") == 2
    git(fork, "checkout", "--ours", "notebooks/00_start_here.ipynb")
    git(fork, "rm", f"notebooks/{DROPPED}")
    commit(fork)
    return fork


@pytest.fixture(scope="module")
def library(fork, tmp_path_factory):
    """The fork's library, as pip would install it."""
    folder = tmp_path_factory.mktemp("installed")
    build = f"from scripts.site_packages import *; build_library(Path({str(folder)!r}))"
    python(fork, "-c", build)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


def assert_is_the_forks_progress(text):
    rows = {number: int(count) for number, count in re.findall(r"\| \[(\d+) .* of (\d+) \|", text)}
    assert not {"04", "08"} & set(rows) and (rows["03"], rows["13"]) == (2, 1)
    assert f" of {sum(rows.values())} passed" in text and "[13 Campus](13_campus.ipynb)" in text


def test_students_get_the_forks_lessons_and_its_dead_links_are_named(fork, library):
    printed, mine = python(fork, "start.py", "copy"), fork / "my_lessons"
    assert f"notebooks/{THIRD} links to {DROPPED}" in printed
    assert "README.md links to notebooks/08_bug_clinic.ipynb" in printed
    assert {file.name for file in mine.glob("*.ipynb")} == {
        file.name for file in fork.glob("notebooks/*.ipynb")
    }
    assert "# Welcome" in (mine / "00_start_here.ipynb").read_text("utf-8")
    assert "## Summary" in (mine / "02_astar.ipynb").read_text("utf-8")
    assert_is_the_forks_progress(python(mine, "-c", PROGRESS, library=library))


def test_a_sixth_search_is_drawn_in_the_new_colour(library, tmp_path):
    save = """
from astar_lib.view import draw
from matplotlib.figure import Figure
figure = Figure()
draw(search, step=2, ax=figure.subplots())
figure.savefig("map.png")
print(search.name, *search.expanded)
"""
    printed = python(tmp_path, "-c", SIXTH_SEARCH + save, library=library)
    assert printed.startswith("Weighted A* Amsterdam") and printed.endswith("Nice\n")
    pixels = Image.open(tmp_path / "map.png").convert("RGB").getcolors(10**6)
    assert any(colour == (0xFF, 0xAA, 0x01) and count > 100 for count, colour in pixels)


def totals(library, folder, lesson, notebooks):
    hand_in(folder / lesson, notebooks)
    python(folder, "-m", "astar_lib", "mark", lesson, lesson, "--out", "marks", library=library)
    with (folder / "marks/marks.csv").open(encoding="utf-8-sig") as file:
        return [float(row["total"]) for row in csv.DictReader(file)]


def test_the_new_lesson_is_marked(library, tmp_path):
    notebooks = {"a.ipynb": campus_lesson(550), "b.ipynb": campus_lesson(670)}
    assert totals(library, tmp_path, "13", notebooks) == [2, 0]


def test_lesson_03_on_the_campus_gets_all_its_marks(fork, library, tmp_path):
    notebook = solved(fork / "notebooks" / THIRD)
    for cell in filter(exercise_in, notebook.cells):
        cell.source = cell.source.replace("London", "Gate").replace("Nice", "Lab")
    assert totals(library, tmp_path, "03", {"a.ipynb": notebook}) == [6]
    assert "marked out of 6" in GUIDE


@pytest.mark.slow
def test_the_site_is_the_forks(fork, library, tmp_path):
    from scripts.build_site import PYODIDE_VERSION

    site, pyodide = tmp_path / "host/site", pyodide_from_npm(PYODIDE_VERSION, tmp_path / "npm")
    build = "-m", "scripts.build_site", "--out", site, "--pyodide", pyodide
    printed = python(fork, *build, library=library)
    assert f"my_lessons/{THIRD} links to {DROPPED}" in printed
    with serve(site) as server, visit(tmp_path / "profile") as page:
        page.goto(f"{server.url}lab/index.html?path=my_lessons/13_campus.ipynb")
        wait_for_kernel(page, "13_campus.ipynb")
        text = printed_by(page, f"metres = 550\n{CHECK}\n{PROGRESS}")
    assert_is_the_forks_progress(text)
    assert "**1 of " in text


@pytest.mark.parametrize(
    "markdown, dead",
    [
        ("[a](there.md#part) [b](https://example.org/x) [c](#top) [d](mailto:a@example.org)", []),
        ("`graph[a](b)`\n```python\ntable[key](value)\n```", []),
        ('[a](gone.md#part "Title") and [again](gone.md)', ["gone.md"]),
        ("[a](<my notes.md>) [b](my%20notes.md) [c](my%20map(1).csv)", ["my map(1).csv"]),
        ('![a](a.png) <img src="b.png">\n\n[label]: c.md', ["a.png", "b.png", "c.md"]),
    ],
)
def test_links_are_found_as_people_write_them(tmp_path, markdown, dead):
    lesson = new_notebook(cells=[new_markdown_cell(markdown), new_code_cell("table[key](value)")])
    files = {"a.ipynb": lesson, "broken.ipynb": "<<<<<<<", "there.md": "", "my notes.md": ""}
    hand_in(tmp_path / "notebooks", files)
    assert dead_links(tmp_path) == [f"notebooks/a.ipynb links to {file}" for file in dead]
