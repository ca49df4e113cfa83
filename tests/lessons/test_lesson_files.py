"""The lessons as they are committed: what a student sees before running anything."""

import dis
import re
from collections import defaultdict
from types import CodeType

import nbformat
import pytest

from astar_lib.exercises import course
from scripts.dead_links import dead_links, files_linked_from
from scripts.my_lessons import is_progress_cell, student_copy
from tests.support.cells import checks, code_cells, has_tag, texts
from tests.support.course import ROOT, exercise_in, solved
from tests.support.isolation import LESSONS

lessons = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
OF_ONE_MACHINE = re.compile(
    r"(?<![\w.])/(tmp|home|root|work|Users|usr|opt|var|private)/|\b[A-Z]:\\\\\w|site-packages"
    r"|pypi\.org|pythonhosted|anaconda\.org|npmjs|index-url|find-links"
)


def read(path):
    return nbformat.read(path, as_version=4)


@lessons
def test_an_untouched_lesson_is_committed_with_its_outputs(path):
    notebook = read(path)
    progress = [cell for cell in code_cells(notebook) if is_progress_cell(cell)]
    others = [cell for cell in code_cells(notebook) if cell not in progress]
    assert all(not cell.outputs and not cell.execution_count for cell in progress)
    assert all(cell.source.startswith("from astar_lib import exercises\n") for cell in progress)
    assert all(cell.execution_count for cell in others)
    collapsed = [cell for cell in others if cell.metadata.get("jupyter", {}).get("outputs_hidden")]
    assert collapsed == [cell for cell in others if has_tag(cell, "spoiler")]
    shown = [texts(cell) for cell in checks(notebook)]
    assert all(re.match("○ .*: not attempted", text) for text in shown)
    steppers = [cell for cell in others if "<Stepper" in texts(cell)]
    assert all("image/png" in cell.outputs[-1].data for cell in steppers)
    assert "widgets" not in notebook.metadata and path.stat().st_size < 1_000_000
    assert not [cell.source for cell in code_cells(notebook) if ".hint()" in cell.source]


def cells_under_a_question(notebook):
    asking = False
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            last_paragraph = cell.source.strip().split("\n\n")[-1]
            asking = last_paragraph.startswith(">") and "?" in last_paragraph
        elif asking:
            yield cell


def gives_nothing_away(cell):
    """A student's still is of step 0, unless another is named. Anything else needs a judgement."""
    at_step_0 = texts(cell).startswith("<Stepper") and not re.search(r"\bstep=", cell.source)
    not_attempted = texts(cell).startswith("○")
    return not cell.outputs or at_step_0 or not_attempted or has_tag(cell, "no-spoiler")


@lessons
def test_no_saved_output_answers_the_question_above_it(path):
    """Tag such a cell `spoiler` or, if you have looked and it answers nothing, `no-spoiler`."""
    cells = cells_under_a_question(nbformat.reads(student_copy(path).decode(), as_version=4))
    assert [cell.source for cell in cells if not gives_nothing_away(cell)] == []


def names_in(code):
    """The global names that a cell sets, and those that it needs another cell to have set."""
    sets, needs, imported = set(), set(), False
    for step in dis.get_instructions(code):
        if step.opname == "STORE_NAME" and not imported:
            sets.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in sets:
            needs.add(step.argval)
        elif isinstance(step.argval, CodeType):
            needs |= names_in(step.argval)[1] - sets
        imported = step.opname.startswith("IMPORT")
    return sets, needs


def reused_names(sources):
    set_in, needed = defaultdict(int), set()
    for source in sources:
        sets, needs = names_in(compile(source, "cell", "exec"))
        needed |= needs
        for name in sets:
            set_in[name] += 1
    return {name for name in needed if set_in[name] > 1}


@lessons
def test_a_name_that_cells_share_is_set_in_one_cell_only(path):
    assert reused_names(cell.source for cell in code_cells(solved(path))) == set()


def test_a_reused_name_would_be_noticed():
    cells = ["maze = 4", "def quiz(): return maze", "maze = 5", *["for i in 'ab': print(i)"] * 2]
    assert reused_names(cells) == {"maze"}


@pytest.mark.parametrize(
    "path",
    [*LESSONS, ROOT / "requirements.txt", ROOT / "scripts/constraints.txt"],
    ids=lambda p: p.stem,
)
def test_no_path_or_registry_of_one_machine_is_committed(path):
    without_pictures = re.sub("[A-Za-z0-9+/=]{200,}", "", path.read_text("utf-8"))
    assert not OF_ONE_MACHINE.search(without_pictures)


def test_each_exercise_is_in_its_lesson_once():
    found = [
        (name, path.stem)
        for path in LESSONS
        for name in filter(None, map(exercise_in, read(path).cells))
    ]
    stems = [path.stem for path in LESSONS]
    assert found == [(each.name, stem) for stem in stems for each in course.LESSONS.get(stem, [])]


def test_the_first_lesson_links_to_every_other():
    assert [
        path.name for path in LESSONS[1:] if path.name not in LESSONS[0].read_text("utf-8")
    ] == []


def test_links_lead_somewhere():
    assert dead_links(ROOT) == []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("data/*.md")]:
        assert all((page.parent / file).exists() for file in files_linked_from(page)), page


@lessons
def test_the_reference_lists_every_name_that_a_lesson_takes_from_the_library(path):
    source = "\n".join(cell.source for cell in code_cells(solved(path)))
    imports = re.findall(r"(?m)^from astar_lib\S* import (\([^)]*\)|.*)", source)
    names = re.findall(r"\w+", " ".join(imports))
    names += re.findall(r"\b(?:exercises|given|puzzles)\.(?!repair_)(\w+)", source)
    listed = re.findall(r"`([^`\n]+)`", (ROOT / "docs/reference.md").read_text("utf-8"))
    assert set(names) - set(re.findall(r"\w+", " ".join(listed))) == set()
