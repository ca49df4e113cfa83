"""The contents of marks.csv, the students' pages, the class page and feedback.zip."""

import csv
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...checker.explain.report import paragraph
from ...checker.notebooks import statements_in
from .alike import fingerprint
from .download import safe_name
from .results import Marked, figure
from .scheme import Scheme

MOST_MISTAKES = 10
TEMPLATES = Environment(
    loader=PackageLoader("astar_lib.teaching"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def marks_csv(scheme: Scheme, marks: dict[str, Marked]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["student", *(item.name for item in scheme.items), "total"])
    for student, marked in marks.items():
        name = f"'{student}" if student.lstrip().startswith(("=", "+", "-", "@")) else student
        writer.writerow([name, *(figure(one.mark) for one in marked.results), figure(marked.total)])
    # Excel garbles accents unless the file begins with a byte-order mark.
    return file.getvalue().encode("utf-8" if file.getvalue().isascii() else "utf-8-sig")


def page_paths(students: Iterable[str], folder: str) -> dict[str, str]:
    """A page for each student. The names differ even where the file system ignores case."""
    paths, taken = {}, set()
    for student in students:
        stem = safe_name(student)
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        paths[student] = f"{folder}/{stem}.html"
    return paths


def student_page(scheme: Scheme, student: str, marked: Marked) -> bytes:
    return render("student.html", scheme=scheme, student=student, marked=marked)


def class_page(
    scheme: Scheme,
    marks: dict[str, Marked],
    pages: dict[str, str],
    notes: list[str],
    late: list[str],
) -> bytes:
    totals = [marked.total for marked in marks.values() if marked.total is not None]
    outcomes: dict[int, list[str]] = defaultdict(list)
    mistakes: dict[tuple[int, str], list[str]] = defaultdict(list)
    for student, marked in marks.items():
        for index, result in enumerate(marked.results):
            outcomes[index].append(result.outcome)
            if result.is_wrong:
                mistakes[index, result.group].append(student)
    commonest = sorted(mistakes.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    return render(
        "class.html",
        scheme=scheme,
        marks=marks,
        pages=pages,
        notes=notes,
        late=late,
        identical=identical_answers(scheme, marks),
        median=median(totals) if totals else None,
        outcomes=outcomes,
        mistakes=commonest[:MOST_MISTAKES],
    )


def identical_answers(scheme: Scheme, marks: dict[str, Marked]) -> list[tuple[str, list, bool]]:
    """Each answer's name, the students who gave it, and whether it is the solution."""
    groups, solutions = defaultdict[tuple[str, str], dict](dict), set()
    for index, item in enumerate(scheme.items):
        solutions |= {fingerprint(one.text) for one in statements_in(item.exercise.source or "", 0)}
        for student, marked in marks.items():
            if found := marked.results[index].fingerprint:
                groups[item.variable, found][student] = None
    return [
        (variable, list(students), found in solutions)
        for (variable, found), students in groups.items()
        if len(students) > 1 or found in solutions
    ]


def render(template: str, **values: object) -> bytes:
    page = TEMPLATES.get_template(template).render(values, figure=figure, paragraph=paragraph)
    return page.encode(errors="replace")


def feedback_zip(pages: dict[str, Path]) -> bytes:
    """The pages as they are on disk, with any comments that were added to them."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, page in pages.items():
            archive.write(page, name)
    return data.getvalue()
