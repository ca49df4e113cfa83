"""The `mark` command: mark a class in parallel, and save each student's marks as they come."""

import contextlib
import json
import math
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from pathlib import Path

from ...readers.files import write_files
from . import pages
from .download import Unpacker
from .output import OutputFolder, digest
from .results import Marked, Result, figure
from .roster import Roster
from .scheme import Scheme, load_scheme
from .submissions import Submission, one_for_each_entry, without_wrapper
from .workers import mark_submission

LIBRARY = Path(__file__).parents[2]
MOST_JOBS = 32  # Each holds a few files open, and macOS allows 256.


def mark_class(
    lesson: str,
    download: Path,
    out: Path | None,
    roster: Path | None,
    column: str | None,
    id_column: str | None,
    out_of: float | None,
    jobs: int | None,
) -> None:
    if not roster and (column or id_column or out_of):
        raise ValueError("--column, --id and --out-of are for a roster. Give it with --roster.")
    scheme, place = load_scheme(lesson), download.resolve()
    out = out or Path(f"{str(place).removesuffix('.zip')}-marks-{Path(lesson).stem}")
    if out.resolve().is_relative_to(place):
        raise ValueError("The submissions are never altered, so --out must lie outside them.")
    if roster and roster.resolve() == (out / "gradebook.csv").resolve():
        raise ValueError(f"{roster} would be replaced. Give the platform's export, or a copy.")
    students = Roster(roster, column or scheme.title) if roster else None
    with tempfile.TemporaryDirectory(prefix="download", ignore_cleanup_errors=True) as scratch:
        submissions = find_submissions(download, Path(scratch), students, id_column)
        book = MarkBook(scheme, submissions, OutputFolder(out, scheme.source, place), students)
        try:
            book.mark_the_rest(min(jobs or usable_cores(), MOST_JOBS))
        finally:
            book.write_tables(out_of or scheme.out_of)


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


@dataclass
class MarkBook:
    """The marks so far. Each student's are also saved as JSON, so that a later run can resume."""

    scheme: Scheme
    submissions: list[Submission]
    output: OutputFolder
    roster: Roster | None

    def __post_init__(self) -> None:
        self.pages = pages.page_paths(submission.student for submission in self.submissions)
        self.marks: dict[str, Marked] = {}
        # A change to the student's files, the exercises or the library gives a new file name.
        code = [*LIBRARY.rglob("*.py"), Path(self.scheme.source)]
        rules = digest(self.scheme.source, {file: file for file in code})
        self.records = {
            one.student: self.output.kept / f"{digest(rules + one.student, one.contents)}.json"
            for one in self.submissions
        }
        for_platform = ["gradebook.csv", "feedback.zip"] if self.roster else []
        self.output.set_aside_all_but({*self.pages.values(), *for_platform})

    def mark_the_rest(self, jobs: int) -> None:
        """Mark everyone who has no saved marks."""
        waiting = [one for one in self.submissions if one.problems or not self.recall(one.student)]
        kept = f", and {len(self.marks)} marked already" if self.marks else ""
        print(f"{self.scheme.title}: {len(waiting)} to mark{kept}. This runs the students' code.")
        pool = ThreadPoolExecutor(jobs)  # Threads are enough: they only wait for other processes.
        try:
            futures = {pool.submit(mark_submission, self.scheme, one): one for one in waiting}
            for future in as_completed(futures):
                submission, marked = futures[future], future.result()
                if submission.problems and marked.total != self.scheme.out_of:
                    # The answers may be in a file that was not opened.
                    marked.problems[:0], marked.in_doubt = submission.problems, True
                self.enter(submission.student, marked)
                count = f"[{len(self.marks)}/{len(self.pages)}]"
                print(f"{count} {submission.student}: {figure(marked.total)}")
        finally:
            pool.shutdown(cancel_futures=True)

    def recall(self, student: str) -> bool:
        """Enter a student's saved marks, if there are any."""
        try:
            saved = json.loads(self.records[student].read_bytes())
        except (OSError, ValueError):
            return False
        self.enter(student, Marked([Result(**one) for one in saved.pop("results")], **saved))
        return True

    def enter(self, student: str, marked: Marked) -> None:
        self.output.write(self.pages[student], pages.student_page(self.scheme, student, marked))
        if not marked.in_doubt:
            write_files({self.records[student]: json.dumps(asdict(marked)).encode()})
        self.marks[student] = marked

    def write_tables(self, out_of: float) -> None:
        """Write what concerns the whole class, and tell the lecturer what to look at."""
        scheme, output = self.scheme, self.output
        marks = {student: self.marks[student] for student in self.pages if student in self.marks}
        notes = self.roster.notes if self.roster else []
        output.write("marks.csv", pages.marks_csv(scheme, marks, self.pages))
        output.write("class.html", pages.class_page(scheme, marks, self.pages, notes))
        for student, marked in marks.items():
            for problem in marked.problems:
                print(f"Look at {student}. {problem}")
        for note in notes:
            print(note)
        print(f"Wrote marks.csv, class.html and a page for each student in {output.folder}.")
        if self.roster:
            self.write_for_platform(self.roster, out_of)
        if output.moved:
            moved = ", ".join(sorted(output.moved))
            print(f"Files that had been edited, or were for other work, are kept as {moved}.")
        if len(marks) < len(self.pages):
            print(f"{len(marks)} of {len(self.pages)} are marked. Run this again to carry on.")
        elif scheme.is_own:
            # A lecturer's judge may read other files, and a change to those would go unseen.
            for record in output.kept.glob("*.json"):
                record.unlink()

    def write_for_platform(self, roster: Roster, out_of: float) -> None:
        """A mark that may be too low is held back, and so is its feedback."""
        grades, feedback = {}, {}
        for submission in self.submissions:
            marked = self.marks.get(student := submission.student)
            if marked and marked.total is not None and not marked.in_doubt:
                grades[student] = round(marked.total / self.scheme.out_of * out_of, 2)
                feedback[submission.feedback_name()] = self.output.folder / self.pages[student]
            elif marked:
                print(f"{student} is left out of gradebook.csv. Look, and enter that mark by hand.")
        self.output.write("gradebook.csv", roster.with_grades(grades))
        self.output.write("feedback.zip", pages.feedback_zip(feedback))
        column = "the new column" if roster.grade_column is None else "the column"
        print(
            f"Wrote feedback.zip, and gradebook.csv with {len(grades)} of its rows filled in "
            f"under {column} {roster.grade_title!r}, out of {out_of:g} (--out-of changes that)."
        )


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    # A container sees all of its host's cores, but may have a smaller quota. "max" means none.
    with contextlib.suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, math.ceil(quota / period))
    return cores
