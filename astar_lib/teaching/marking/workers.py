"""From one student's files to their marks.

Each student gets a new worker process, which confines itself before it opens a file of theirs. The
worker only judges: the student's statements and functions run in processes of its own. It opens
the pickles that those send back, which is why the worker is confined as well.
"""

import contextlib
import filecmp
import json
import os
import pickle
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from ...checker.explain.report import Report
from ...checker.notebooks import Notebook, is_script
from ...checker.run.job import replaced
from ...checker.run.packing import PackedFunction
from ...checker.run.runner import start_ahead
from .confinement import confine
from .download import Contents
from .grading import Grading, effort
from .results import Marked, Result
from .scheme import Scheme
from .submissions import Submission, copy_files

MOST_COPIES = 4  # of one answer, in one student's files


class Task(NamedTuple):
    scheme: PackedFunction
    submission: Submission
    handout: Contents
    chosen: str  # which of several copies is to count, if that is already decided
    confined: bool

    @property
    def readable(self) -> list[Path]:
        return [file for file in (*self.submission.contents, *self.handout) if file.is_file()]


def work(once_confined: Callable[[], object] = start_ahead) -> None:
    """Read a `Task` from standard input, and write its marks as JSON to standard output."""
    with open(0, "rb", closefd=False) as file:
        task: Task = pickle.load(file)
    tempfile.tempdir = scratch = os.getcwd()
    os.environ.update(HOME=scratch, TMPDIR=scratch, ASTAR_PROGRESS=scratch, PIP_DRY_RUN="1")
    try:
        if task.confined and sys.platform == "linux":
            confine(task.readable, Path(scratch))
        once_confined()
        with contextlib.redirect_stdout(sys.stderr):
            marked = mark_files(task.scheme.open(), task)
    except Exception as error:
        marked = Marked([], problems=[f"The marker's process met {type(error).__name__}: {error}"])
    with open(1, "wb", closefd=False) as result:
        result.write(json.dumps(asdict(marked), ensure_ascii=False).encode(errors="replace"))


def mark_files(scheme: Scheme, task: Task) -> Marked:
    notebooks, unread = choose_notebooks(scheme, task.submission, task.handout)
    if not notebooks:
        return unread
    label = task.submission.label
    answers = {label(file): answers_defined(scheme, one) for file, one in notebooks.items()}
    copies = Counter(name for names in answers.values() for name in names)
    if (most := max(copies.values(), default=0)) > MOST_COPIES:
        return not_checked(
            scheme,
            f"The folder has {most} copies of these answers, and the limit is {MOST_COPIES}. "
            "If it holds a whole class, mark that folder itself.",
        )
    attempts = [mark_notebook(scheme, task, *entry) for entry in notebooks.items()]
    attempts = [one for one in attempts if work_in(one) or one.in_doubt] or attempts[:1]
    best = max(attempts, key=lambda one: (one.file == task.chosen, one.total or 0, work_in(one)))
    others = [one for one in attempts if one is not best]
    fill_gaps(best, others)
    problems = unread.problems + best.problems + [r.problem for r in best.results if r.problem]
    if not (work_in(best) or problems):
        problems.append(f"Nothing is attempted in {best.file}. Is it the right copy?")
    if rivals := [one.file for one in others if answers[one.file] & answers[best.file]]:
        problems.append(f"The best copy counts: {best.file}, and not {' or '.join(rivals)}.")
    # Another copy, or a file that could not be opened, may have been better.
    in_doubt = best.total != scheme.out_of and any(one.in_doubt for one in [unread, *attempts])
    return replace(best, problems=problems, in_doubt=in_doubt)


def fill_gaps(best: Marked, others: list[Marked]) -> None:
    """An answer that is not attempted in one file may be in another."""
    for other in others:
        for index, result in enumerate(other.results):
            if effort(result.status) and not effort(best.results[index].status):
                best.results[index] = replace(result, note=f"From {other.file}. {result.note}")


def work_in(marked: Marked) -> int:
    """0 for a copy of the lesson that has not been touched."""
    return sum(effort(result.status) for result in marked.results)


def answers_defined(scheme: Scheme, notebook: Notebook) -> set[str]:
    """An answer that a file only imports is no copy of it."""
    return scheme.variables & {name for cell in notebook.cells for name in cell.defines}


def choose_notebooks(
    scheme: Scheme, submission: Submission, handout: Contents
) -> tuple[dict[Path, Notebook], Marked]:
    """The files that hold these exercises, and a result of 0 that says what could not be read.

    A .py file is only a helper, unless it has an answer that no notebook has.
    """
    result = unmarked(scheme, Report("not attempted", "No notebook.", "no-notebook"))
    notebooks, others, wanted = dict[Path, Notebook](), [], scheme.variables
    for file in sorted(submission.files, key=is_script):
        if is_script(file) and (not wanted or any(filecmp.cmp(file, one) for one in handout)):
            continue
        try:
            notebook = Notebook(file)
        except ValueError as error:
            result.problems.append(f"{submission.label(file)} {error}.")
        except OSError as error:
            result.problems.append(
                f"{submission.label(file)} could not be opened: {error.strerror}."
            )
            result.in_doubt = True
        else:
            found = {name for name in wanted if notebook.cell_for(name, "")}
            if found if is_script(file) else is_attempt(scheme, notebook):
                notebooks[file] = notebook
                wanted = wanted if is_script(file) else wanted - found
            else:
                others.append(submission.label(file))
    if not submission.files:
        result.problems.append("There is no notebook in the folder.")
    elif not notebooks and (others or not result.problems):
        files = ", ".join(others) or "the files"
        result.problems.append(
            f"No answers were found in {files}. Is it the wrong file, or are they renamed?"
        )
    elif notebooks and all(map(is_script, notebooks)) and not all(map(is_script, submission.files)):
        result.problems.append("No notebook holds these exercises, so a .py file was marked.")
    return notebooks, result


def is_attempt(scheme: Scheme, notebook: Notebook) -> bool:
    """Is it for these exercises?

    Tags tell the lessons apart, which names cannot: lesson 03 holds an answer to lesson 01.
    """
    tags = [tag for cell in notebook.cells if "exercise" in cell.tags for tag in cell.tags]
    if tags and not scheme.is_own:
        return any(item.name in tags for item in scheme.items)
    return any(notebook.cell_for(item.variable, item.name) for item in scheme.items)


def mark_notebook(scheme: Scheme, task: Task, file: Path, notebook: Notebook) -> Marked:
    label, folder = task.submission.label(file), Path(tempfile.mkdtemp())
    try:
        copy_files(task.handout, folder)
        copy_files(task.submission.extras(file), folder)
        with contextlib.chdir(folder), replaced(sys, path=["", *sys.path]):
            return Grading(scheme.items, notebook).marked(label)
    except (OSError, RuntimeError) as error:
        return not_checked(scheme, f"{label} could not be run: {error}.", label)


def unmarked(scheme: Scheme, report: Report) -> Marked:
    return Marked([Result.of(report, item.exercise) for item in scheme.items])


def not_checked(scheme: Scheme, problem: str, file: str = "") -> Marked:
    marked = unmarked(scheme, Report("not checked", problem))
    return replace(marked, file=file, problems=[problem], in_doubt=True)
