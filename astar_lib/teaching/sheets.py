"""A printed question for each student in a class, and its model answer."""

import sys
import textwrap
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Affine2D

from ..heuristics import Point
from ..readers.files import line_error, write_files
from ..view.painter import Painter
from .class_list import Student, read_class_list
from .fonts import families_for
from .practice.base import Question
from .practice.picture import HEIGHT, WIDTH
from .variants import choose_secret, class_questions

# Millimetres, from the top left of an A4 page.
PAGE_WIDTH, PAGE_HEIGHT, LEFT, RIGHT = 210, 297, 18, 192
MM_PER_INCH = 25.4
MAP_TOP, MAP_WIDTH, MAP_HEIGHT = 52, 119, 86
TABLE_TOP, TABLE_HEIGHT, ROW_HEIGHT, COLUMN_WIDTH = 141, 95, 9.5, 15.5
RESULT_TOP = TABLE_TOP + TABLE_HEIGHT + 9
TO_POINTS = Affine2D().translate(0, -PAGE_HEIGHT).scale(72 / MM_PER_INCH, -72 / MM_PER_INCH)

# Every PDF reader has Helvetica, and text in it is written far faster than in an embedded font.
BUILT_IN_FONT = ("Helvetica",)
PDF_STYLE = {"pdf.use14corefonts": True, "axes.titley": 1}  # A fixed titley saves measuring.

RULES = "Roads go both ways and are not drawn to scale. Show your working in the table."


class TextLine(NamedTuple):
    x: float
    y: float
    text: str
    size: float = 11
    weight: str = "medium"
    families: Sequence[str] = BUILT_IN_FONT


class Page(Artist):
    """An A4 page: a question's map, an empty table and lines of text.

    It hands its text straight to the renderer, which takes half the time of a `Text` for each line.
    """

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[TextLine] = []
        self.rules = LineCollection([], color="black", linewidth=0.6, transform=TO_POINTS)
        self.paper = Figure(figsize=(PAGE_WIDTH / MM_PER_INCH, PAGE_HEIGHT / MM_PER_INCH))
        self.paper.add_artist(self)
        self.paper.add_artist(self.rules)
        width, height = MAP_WIDTH / PAGE_WIDTH, MAP_HEIGHT / PAGE_HEIGHT
        bottom = 1 - MAP_TOP / PAGE_HEIGHT - height
        self.map = self.paper.add_axes(((1 - width) / 2, bottom, width, height))

    def set_question(self, q: Question) -> None:
        self.rules.set_segments(ruled_lines(q))
        # Removing the last map is far quicker than clearing the axes, or making new ones.
        for artist in [*self.map.collections, *self.map.lines, *self.map.patches, *self.map.texts]:
            artist.remove()
        Painter(self.map, WIDTH, HEIGHT).frame(q.frames(), 0)
        for text in self.map.texts:
            text.set_fontfamily(BUILT_IN_FONT)
            text.set_fontweight("bold" if text.get_fontweight() == "bold" else "medium")

    def save(self, pdf: PdfPages, lines: list[TextLine]) -> None:
        self.lines = lines
        pdf.savefig(self.paper)

    def draw(self, renderer: RendererBase) -> None:
        pen = renderer.new_gc()
        for x, y, text, size, weight, families in self.lines:
            font = FontProperties(family=list(families), weight=weight, size=size)
            left, baseline = TO_POINTS.transform((x, y))
            if families == BUILT_IN_FONT:
                renderer.draw_text(pen, left, baseline, text, font, angle=0)
                continue
            # A name may be in any script, and shrinks if it is too long for the page.
            with matplotlib.rc_context({"pdf.use14corefonts": False}):
                width, _, _ = renderer.get_text_width_height_descent(text, font, ismath=False)
                font.set_size(size * min(1, (RIGHT - x) / MM_PER_INCH * 72 / width))
                renderer.draw_text(pen, left, baseline, text, font, angle=0)


def row_tops(q: Question) -> list[float]:
    """Where each row of the table begins, and where the last one ends."""
    rows = 1 + len(q.given_rows)
    return [TABLE_TOP + row * min(ROW_HEIGHT, TABLE_HEIGHT / rows) for row in range(rows + 1)]


def ruled_lines(q: Question) -> list[list[Point]]:
    """The line under the name, and those of the table."""
    xs = [LEFT + column * COLUMN_WIDTH for column in range(len(q.working.headers))]
    ys = row_tops(q)
    down: list[list[Point]] = [[(x, ys[0]), (x, ys[-1])] for x in [*xs, RIGHT]]
    across: list[list[Point]] = [[(LEFT, y), (RIGHT, y)] for y in [29, *ys]]
    return down + across


def page_text(q: Question, label: str, name: str, rows: list[list[str]]) -> Iterator[TextLine]:
    """The top of a sheet or of its answer, and the table with these rows."""
    yield TextLine(LEFT, 16, label, 10)
    yield TextLine(LEFT, 25, name, 16, "normal", families_for(name))
    spare_rows = "You may not need every row." if q.form == "order" else ""
    for i, text in enumerate(textwrap.wrap(f"{q.task} {RULES} {spare_rows}", 100)):
        yield TextLine(LEFT, 34.5 + 4.3 * i, text, 10.5)
    tops = row_tops(q)
    for row, cells in enumerate([q.working.headers, *rows]):
        for column, cell in enumerate(cells):
            x, y = LEFT + column * COLUMN_WIDTH + 1.5, tops[row + 1] - 2.5
            yield TextLine(x, y, cell) if row else TextLine(x, y, cell, 9, "bold")


def sheet_text(q: Question, label: str, name: str) -> list[TextLine]:
    prompt = "Route, and its cost:" if q.form == "order" else "Answer:"
    return [*page_text(q, label, name, q.given_rows), TextLine(LEFT, RESULT_TOP, prompt)]


def answer_text(q: Question, label: str, name: str) -> list[TextLine]:
    """The sheet filled in, and the wrong answers that a marker may meet."""
    return [
        *page_text(q, label, name, q.working.rows),
        TextLine(140, 16, "MODEL ANSWER", 13, "bold"),
        TextLine(LEFT, RESULT_TOP, q.working.result),
        TextLine(LEFT, RESULT_TOP + 9, "Wrong answers, and what leads to them", 9, "bold"),
        *(
            TextLine(LEFT, RESULT_TOP + 13.5 + 4 * i, f"{q.written(answer)}: {belief.habit}", 9)
            for i, (answer, belief) in enumerate(q.misconceptions.items())
        ),
    ]


def printable_students(path: Path, column: str | None) -> list[Student]:
    """Read the class, say how it was read, and refuse now a name that no font can print."""
    students, header_line = read_class_list(path, column)
    if header_line:
        print(
            f"Line {header_line} is taken for headings. The first sheet is for {students[0].name}."
        )
    first_lines: dict[str, int] = {}
    for line, name, _ in students:
        try:
            families_for(name)
        except ValueError as error:
            raise line_error(path, line, str(error)) from None
        first = first_lines.setdefault(name.casefold(), line)
        if first != line:
            print(f"Lines {first} and {line} are both {name}. Each gets its own numbered sheet.")
    return students


def make_pdfs(
    students: list[Student], secret: str, kind: str, versions: int | None
) -> tuple[bytes, bytes]:
    """The sheets, and the answers: one for each student, or one for each version."""
    if versions:
        seeds = [f"Version {n}" for n in range(1, versions + 1)]
        questions: Iterator[Question] = cycle(class_questions(seeds, secret, kind))
    else:
        seeds = [f"{student.name} {student.ids}".strip() for student in students]
        questions = class_questions(seeds, secret, kind)
    sheets, answers = BytesIO(), BytesIO()
    with (
        matplotlib.style.context(["default", PDF_STYLE]),
        PdfPages(sheets) as blank,
        PdfPages(answers) as filled,
    ):
        page = Page()
        for i, (student, q) in enumerate(zip(students, questions, strict=False)):
            page.set_question(q)
            label = f"Sheet {i + 1}"
            if not versions:
                page.save(filled, answer_text(q, label, student.name))
            else:
                label += f", version {i % versions + 1}"
                if i < versions:
                    page.save(filled, answer_text(q, "For every sheet of", seeds[i]))
            page.save(blank, sheet_text(q, label, student.name))
            if sys.stdout.isatty():
                print(f"Sheet {i + 1} of {len(students)}", end="\r")
    return sheets.getvalue(), answers.getvalue()


def write_sheets(
    students: Path,
    out: Path,
    secret: str | None,
    kind: str,
    column: str | None,
    versions: int | None,
) -> None:
    """Write sheets.pdf and answers.pdf. With no `secret`, use secret.txt, or else make that."""
    people = printable_students(students, column)
    secret, files = choose_secret(secret, out / "secret.txt")
    out.mkdir(parents=True, exist_ok=True)
    sheets, answers = make_pdfs(people, secret, kind, versions)
    write_files(files | {out / "sheets.pdf": sheets, out / "answers.pdf": answers})
    print(f"Wrote sheets.pdf and answers.pdf in {out}, for a class of {len(people)}.")
    print("Hand out sheets.pdf alone. Keep answers.pdf and the secret to yourself.")
