"""Model-written submissions, for the tests of marking and for its benchmark."""

import io
import zipfile

import nbformat

from astar_lib.exercises.course import EXERCISES
from astar_lib.teaching.marking.download import list_folder
from astar_lib.teaching.marking.submissions import Submission
from tests.support.course import ROOT, exercise_in, search_with, solved

(LESSON_03,) = ROOT.glob("notebooks/03*.ipynb")
ESTIMATES = (
    'heuristic_distances = {"Birmingham": 1188, "Brussels": 823, "Paris": 686, "Amsterdam": 980,\n'
    '    "Cologne": 805, "Lyon": 299, "Bordeaux": 637, "Nice": 0}'
)
USES_F_SCORE = ("new_g + heuristic(neighbour, goal)", "f_score(new_g, neighbour, goal, heuristic)")
ASTAR = search_with(USES_F_SCORE)
BACKWARDS = search_with(("return route[::-1]", "return route"))
DOUBLED = search_with(("new_g + heuristic", "new_g + 2 * heuristic"))
NO_H = search_with(("new_g + heuristic(neighbour, goal)", "new_g"))


def lesson(path=LESSON_03, **answers):
    """A solved lesson, but for the cells that are named. Lesson 03's A* calls its `f_score`."""
    notebook = solved(path)
    answers = {"distances": ESTIMATES, "astar": ASTAR} | answers
    for cell in notebook.cells:
        cell.source = answers.get(exercise_in(cell), cell.source)
    return notebook


def untouched(path=LESSON_03):
    return nbformat.read(path, as_version=4)


def of_cells(*sources):
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])


def solution(name):
    return EXERCISES[name].source


def hand_in(folder, submissions):
    """`submissions` maps each file's path to a notebook, or to text or bytes."""
    for name, content in submissions.items():
        if isinstance(content, dict):
            content = nbformat.writes(content)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def submission_in(folder):
    """One student's, whose files are named from inside their folder."""
    submission = Submission(folder.name)
    submission.add("", list_folder(folder))
    return submission


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(
                name, nbformat.writes(content) if isinstance(content, dict) else content
            )
    return data.getvalue()
