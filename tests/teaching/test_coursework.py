"""The assignment of docs/own-exercises.md, from its hand-out to the gradebook."""

import re
import shlex
import shutil
import zipfile
from pathlib import Path

import nbclient
import nbformat
import pytest

from astar_lib.__main__ import main
from astar_lib.teaching.marking.scheme import load_scheme
from tests.support.classroom import hand_in, of_cells, zipped
from tests.support.course import ROOT

EXAMPLE = ROOT / "examples/coursework"
GUIDE = (ROOT / "docs/own-exercises.md").read_text("utf-8")
SCHEME = load_scheme(str(EXAMPLE / "private/coursework.py"), EXAMPLE / "handout")
SEARCH, ESTIMATE = (item.exercise.source for item in SCHEME.items[2:])
# It is admissible on the public plan only.
TUNED = ESTIMATE.replace("return max(", "return (len(parcels) > 2 and row == 0) * 4 + max(")
# It keeps each plan that it is given, and shows them wherever it can.
NOSY = """
import os
def estimate(state, problem):
    with open("../seen", "a+") as seen:
        seen.write(f"cells={len(problem.floor)};")
        seen.seek(0)
        print(text := seen.read())
    raise ValueError(text)
"""


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "coursework"))


def filled_in(search=SEARCH, estimate=ESTIMATE):
    notebook = nbformat.read("handout/coursework.ipynb", as_version=4)
    for cell in notebook.cells:
        answers = {"def search": search, "def estimate": estimate}
        cell.source = answers.get(cell.source.partition("(")[0]) or cell.source
    return notebook


def read(name):
    return Path("marks", name).read_text("utf-8")


def test_a_student_can_run_the_public_checks():
    client = nbclient.NotebookClient(filled_in(), resources={"metadata": {"path": "handout"}})
    outputs = [output for cell in client.execute().cells for output in cell.get("outputs", [])]
    assert sum(": passed" in out.get("data", {}).get("text/plain", "") for out in outputs) == 2


def test_the_guides_command_gives_marks_and_keeps_the_secrets():
    class_ = {
        "Ada": (filled_in(), "100"),
        "Bob": (filled_in(SEARCH.replace("estimate(after, problem)", "0"), TUNED), "45"),
        "Cy": (filled_in(estimate=NOSY), "50"),
        "Di": (filled_in("", ""), "0"),
        "Ed": (filled_in(SEARCH.replace("problem, est", "problem: warehouse.Problem, est")), "100"),
    }
    rows = [f"Participant {n},{name},{{}},100.00" for n, name in enumerate(class_)]
    export = "\n".join(["Identifier,Full name,Grade,Maximum Grade", *rows])
    files = {
        f"{name}_{n}_assignsubmission_file/c.ipynb": class_[name][0]
        for n, name in enumerate(class_)
    }
    files["Ada_0_assignsubmission_file/warehouse.py"] = Path("handout/warehouse.py").read_text()
    easier = Path("handout/warehouse.py").read_text().replace("return wrong(", "return passed(")
    files["Bob_1_assignsubmission_file/warehouse.py"] = easier
    hand_in(Path(), {"download.zip": zipped(files), "export.csv": export.replace("{}", "")})
    (command,) = re.findall(r"python -m astar_lib (mark .*--roster.*)", GUIDE)
    main(shlex.split(command))

    assert read("gradebook.csv") == export.format(*(grade for _, grade in class_.values()))
    with zipfile.ZipFile("marks/feedback.zip") as archive:
        _, bob, cy, _, _ = (archive.read(name).decode() for name in archive.namelist())
    assert "saves no expansions" in bob and "new plans (hidden check)" in bob
    assert "the true cost is" not in bob and "the true cost is" in read("lecturer/Bob (1).html")
    assert set(re.findall(r"cells=(\d+)", cy)) == {"37"}
    assert "cells=12" in read("lecturer/Cy (2).html")
    assert not any("R~~~P" in page or "R..PPP" in page for page in (bob, cy))
    identical = read("class.html").split("Identical answers")[1].split("</table>")[0]
    assert re.findall(r"same as the solution|(?<=>)\w+ \(\d\)", identical) == [
        "same as the solution",
        "Ada (0)",
        "Cy (2)",
    ]


def test_the_private_folder_is_out_of_reach_and_the_handout_is_not():
    private = Path("private/coursework.py").resolve()
    reads = "def {}(*given):\n    raise ValueError(open({!r}).read())"
    cells = reads.format("search", str(private)), reads.format("estimate", "warehouse.txt")
    hand_in(Path("in"), {"ada.ipynb": of_cells(*cells)})
    main(["mark", str(private), "in", "--handout", "handout", "--out", "marks"])
    assert "Permission denied" in read("feedback/ada.html") and "R...#" in read("feedback/ada.html")


def test_the_guides_snippets_are_real():
    files = "".join(file.read_text("utf-8") for file in EXAMPLE.rglob("*.py"))
    *from_example, borrowed = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    for line in "".join(from_example).splitlines():
        assert line.partition("...")[0].strip() in files
    answers = (ROOT / "tests/data/judges/answers.py").read_text("utf-8")
    hand_in(Path(), {"own.py": borrowed, "in/a.py": answers})
    hand_in(Path(), {"in/b.py": answers.replace("+ h(", "+ 2 * h(")})
    main(["mark", "own.py", "in", "--out", "marks"])
    assert read("marks.csv").split()[1:] == ["a,3,3", "b,0,0"]
    assert "heuristic-inflated" in read("class.html")
