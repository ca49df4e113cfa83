"""The `mark` command: mark a class in parallel, and write the results."""

import contextlib
import math
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from ...readers.table import number_readings
from . import pages
from .download import Contents, Unpacker, list_folder
from .marker import Marker, cannot_confine
from .output import OutputFolder
from .results import Marked, figure
from .roster import Roster
from .scheme import Scheme, load_scheme
from .submissions import Submission, one_for_each_entry, without_wrapper

MOST_JOBS = 32  # Each holds a few files open, and macOS allows 256.
Marks = dict[str, tuple[Marked, Marked]]  # each student's, as the lecturer and the student see them


def mark_class(
    lesson: str,
    download: Path,
    out: Path | None,
    roster: Path | None,
    column: str | None,
    id_column: str | None,
    out_of: float | None,
    overwrite: bool,
    handout: Path | None,
    unconfined: bool,
    jobs: int | None,
) -> None:
    if not roster and (column or id_column or out_of or overwrite):
        raise ValueError("That option is for a roster. Give it with --roster.")
    if not unconfined and sys.platform not in ("linux", "darwin"):
        raise ValueError(cannot_confine("This system has no way to do it."))
    place = download.resolve()
    out = out or Path(f"{str(place).removesuffix('.zip')}-marks-{Path(lesson).stem}")
    if out.resolve().is_relative_to(place):
        raise ValueError("The submissions are never altered, so --out must lie outside them.")
    if roster and roster.resolve() == (out / "gradebook.csv").resolve():
        raise ValueError(f"{roster} would be replaced. Give the platform's export, or a copy.")
    private = [
        download,
        out,
        *(Path(one) for one in (lesson, roster) if one and Path(one).is_file()),
    ]
    given = list_handout(handout, private) if handout else {}
    scheme = load_scheme(lesson, handout)
    students = Roster(roster, column, scheme.title) if roster else None
    output = OutputFolder(out, scheme.source, place)
    with tempfile.TemporaryDirectory(prefix="download", ignore_cleanup_errors=True) as scratch:
        submissions = find_submissions(download, Path(scratch), students, id_column)
        jobs = min(jobs or usable_cores(), MOST_JOBS, len(submissions))
        with contextlib.closing(Marker(jobs, confined=not unconfined)) as marker:
            if not unconfined:
                marker.prove_confinement(*private)
            how = "is NOT confined" if unconfined else "is confined"
            print(f"{scheme.title}: {len(submissions)} to mark. The students' code {how}.")
            marks = mark_all(marker, scheme, submissions, given, jobs)
    write_results(output, scheme, submissions, marks, students, out_of, overwrite)


def list_handout(folder: Path, private: list[Path]) -> Contents:
    if not folder.is_dir():
        raise ValueError(f"--handout needs a folder, and {folder} is not one.")
    for path in private:
        if path.resolve().is_relative_to(folder.resolve()):
            raise ValueError(f"Students' code can read all of {folder}, so move {path} out of it.")
    return {file: path for file, path in list_folder(folder.resolve()).items() if file.is_file()}


def find_submissions(
    download: Path, scratch: Path, roster: Roster | None = None, id_column: str | None = None
) -> list[Submission]:
    """Zips are unpacked into `scratch`."""
    unpacker = Unpacker(scratch)
    if not (contents := unpacker.list_download(download.absolute())):
        raise ValueError(f"There are no submissions in {download}.")
    if roster:
        submissions = roster.submissions(contents, id_column)
    elif download.is_dir():
        submissions = one_for_each_entry(contents)
    else:
        submissions = one_for_each_entry(without_wrapper(contents))
        print("With no --roster, each file or folder in the zip counts as one student.")
    for submission in submissions:
        submission.unzip_own_files(unpacker)
    return sorted(submissions, key=lambda one: (one.student.casefold(), one.student))


def mark_all(
    marker: Marker, scheme: Scheme, submissions: list[Submission], handout: Contents, jobs: int
) -> Marks:
    pool = ThreadPoolExecutor(jobs)  # Threads are enough: they only wait for other processes.
    try:
        futures = {pool.submit(marker.mark, scheme, one, handout): one for one in submissions}
        for count, future in enumerate(as_completed(futures), 1):
            total = figure(future.result()[0].total)
            print(f"[{count}/{len(futures)}] {futures[future].student}: {total}")
    finally:
        marker.close()
        pool.shutdown(cancel_futures=True)
    return {one.student: future.result() for future, one in futures.items()}


def write_results(
    output: OutputFolder,
    scheme: Scheme,
    submissions: list[Submission],
    marks: Marks,
    roster: Roster | None,
    out_of: float | None,
    overwrite: bool,
) -> None:
    """Write every file, and tell the lecturer what to look at."""
    whole = {student: pair[0] for student, pair in marks.items()}
    feedback = pages.page_paths(marks, "feedback")
    in_full = pages.page_paths(marks, "lecturer") if scheme.has_hidden else feedback
    files = {"marks.csv": pages.marks_csv(scheme, whole)}
    for student, (marked, public) in marks.items():
        files[in_full[student]] = pages.student_page(scheme, student, marked)
        files[feedback[student]] = pages.student_page(scheme, student, public)
    notes = roster.notes if roster else []
    if roster:
        out_of = out_of or roster.maximum() or scheme.out_of
        scale = out_of / (scheme.out_of or 1)
        grades = choose_grades(roster, submissions, whole, scale, overwrite)
        files["gradebook.csv"] = roster.with_grades(grades)
    late = [one.student for one in submissions if one.is_late]
    files["class.html"] = pages.class_page(scheme, whole, in_full, notes, late)
    output.set_aside_all_but([*files, "feedback.zip"] if roster else files)
    for name, data in files.items():
        output.write(name, data)

    for student, marked in whole.items():
        for problem in marked.problems:
            print(f"Look at {student}. {problem}")
    print(*notes, f"Wrote class.html, marks.csv and the pages in {output.folder}.", sep="\n")
    if roster:
        graded = [one for one in submissions if grades.keys() & set(one.rows)]
        returned = {one.feedback_name(): output.folder / feedback[one.student] for one in graded}
        output.write("feedback.zip", pages.feedback_zip(returned))
        column = "the new column" if roster.grade_column is None else "the column"
        print(
            f"Wrote feedback.zip, and gradebook.csv with {len(grades)} of its rows filled in "
            f"under {column} {roster.grade_title!r}, out of {out_of:g}."
        )
    if output.moved:
        moved = ", ".join(sorted(output.moved))
        print(f"Files that had been edited, or were for other work, are kept as {moved}.")


def choose_grades(
    roster: Roster,
    submissions: list[Submission],
    marks: dict[str, Marked],
    scale: float,
    overwrite: bool,
) -> dict[int, float]:
    """The grade for each row. One that may be too low is left out, and another grade is kept."""
    grades = {}
    for submission in submissions:
        marked = marks[student := submission.student]
        if marked.total is None or marked.in_doubt:
            roster.notes.append(f"{student} is left out of gradebook.csv. Look, and mark by hand.")
            continue
        grade = round(marked.total * scale, 2)
        for row in submission.rows:
            old = roster.grade_in(row)
            if overwrite or not old or grade in number_readings(old).values():
                grades[row] = grade
            else:
                roster.notes.append(
                    f"{student} keeps {old} in line {roster.table.lines[row]} of the export. "
                    f"With --overwrite it would be {grade:g}."
                )
    return grades


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    # A container sees all of its host's cores, but may have a smaller quota. "max" means none.
    with contextlib.suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, math.ceil(quota / period))
    return cores
