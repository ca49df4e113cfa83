"""The CSV reader for roads, places, mazes, class lists and rosters.

`CsvFile` splits a file into rows. Given the header row, it makes a `Table` of columns.
"""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from statistics import mode

from .files import line_error, read_text

TOP_ROWS = 50  # the delimiter and the header are looked for in these
COMMENT = ("#", "//", "%")
DIGIT = re.compile(r"\d")

NUMBER = r"""
    [-−+]?
    ( (\d+ | [1-9]\d?\d? ([{thousands}\ '’]\d\d\d)+) ([{decimal}]\d*)?
    | [{decimal}]\d+
    )
    ([eE][-−+]?\d+)?
"""
# For each decimal mark: the pattern of a number, and how to rewrite one for float().
NUMBER_FORMATS = {
    decimal: (
        re.compile(NUMBER.format(decimal=decimal, thousands=thousands), re.VERBOSE),
        str.maketrans(f"{decimal}−", ".-", f"{thousands} '’"),
    )
    for decimal, thousands in [(".", ","), (",", ".")]
}

CsvRow = tuple[int, list[str]]  # a line number, and the cells on that line
Fields = dict[str, str | float]  # one row's cells, by column title


@dataclass(frozen=True)
class CsvFile:
    path: Path
    text: str
    delimiter: str
    comment: tuple[str, ...]  # what a comment line starts with

    def rows(self) -> Iterator[CsvRow]:
        """Each row that is not empty, comments included, with stray spaces removed."""
        reader = csv.reader(io.StringIO(self.text), delimiter=self.delimiter, skipinitialspace=True)
        odd_quotes, line = self.text.count('"') % 2, 1
        try:
            for raw in reader:
                # An unclosed quotation mark swallows the rows below it.
                if reader.line_num > line and odd_quotes and self.delimiter in "".join(raw):
                    raise csv.Error
                cells = [" ".join(cell.split()) for cell in raw]
                if any(cells):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            cause = 'a quotation mark (") is opened and never closed, or a cell is far too long.'
            raise line_error(self.path, line, cause) from None

    def without_comments(self, rows: Iterable[CsvRow]) -> list[CsvRow]:
        return [row for row in rows if not row[1][0].startswith(self.comment)]

    @cached_property
    def top(self) -> list[CsvRow]:
        """The first rows, without comments."""
        return self.without_comments(islice(self.rows(), TOP_ROWS))

    def table(self, header_line: int, header: list[str]) -> "Table":
        """The rows below a header, as columns. `header_line` is 0 if the file has no header."""
        rows = self.without_comments(self.rows())
        rows = [(line, cells) for line, cells in rows if line > header_line and cells != header]
        if not rows:
            raise line_error(self.path, header_line, "there is nothing under the header.")
        titles = trimmed(header)
        width, usual_width = len(titles), max(len(header), mode(len(cells) for _, cells in rows))
        for line, cells in rows:
            # A comma inside a number moves the later cells right, even if they are empty.
            pushed = len(cells) > usual_width and all(map(str.isdigit, cells[width - 2 : width]))
            if pushed or any(cells[width:]):
                if DIGIT.search("".join(rows[0][1])) and not DIGIT.search("".join(cells)):
                    note = self.text.split("\n")[line - 1].strip()[:80]
                    cause = f"{note!r} has no number, so it looks like a note. Remove this line."
                    raise line_error(self.path, line, cause)
                raise line_error(
                    self.path,
                    line,
                    f"this row has more cells than the {width} of {','.join(titles)}. Keep to one "
                    "entry a line, write numbers like 1234.5, and put quotation marks around any "
                    f"cell with {self.delimiter!r} in it.",
                )
            cells += [""] * (width - len(cells))
        columns = [[cells[i] for _, cells in rows] for i in range(width)]
        return Table(self, header_line, titles, [line for line, _ in rows], columns)


def read_csv(
    path: Path, encoding: str | None = None, comment: tuple[str, ...] = COMMENT, default: str = " "
) -> CsvFile:
    """Read a file, and guess its delimiter: the first that splits most rows, or else `default`."""
    file = CsvFile(path, unicodedata.normalize("NFC", read_text(path, encoding)), default, comment)
    for delimiter in "\t;|,":
        guess = replace(file, delimiter=delimiter)
        split = [cells[1:] for _, cells in guess.top if len(cells) > 1]
        if len(split) > len(guess.top) / 2 and any(map(any, split)):
            return guess
    return file


@dataclass
class Table:
    """The cells below a header, as text. A `row` counts from 0, and a line from 1."""

    file: CsvFile
    header_line: int
    header: list[str]
    lines: list[int]  # each row's line number
    columns: list[list[str]]

    def error(self, row: int, cause: str) -> ValueError:
        return line_error(self.file.path, self.lines[row], cause)

    def parse_numbers(self, column: int, thousands: bool = True) -> dict[str, float]:
        """The value of each cell that is a number.

        "1,234" may be 1234 or 1.234. Other cells have to show which, or it is left out. Where
        `thousands` are impossible, as in a latitude, it is 1.234.
        """
        values, ambiguous = {}, {}
        for cell in set(self.columns[column]):
            readings = number_readings(cell)
            if thousands and len(set(readings.values())) > 1:
                ambiguous[cell] = readings
            elif readings:
                values[cell] = min(readings.values(), key=abs)
        if ambiguous:
            marks = decimal_marks(self.columns[column]) or decimal_marks(chain(*self.columns))
            for cell, readings in ambiguous.items():
                if len(marks) == 1:
                    values[cell] = readings[min(marks)]
                elif not marks and self.file.delimiter in ", " and "." in cell:
                    values[cell] = readings["."]  # Commas between cells go with decimal points.
        return values

    def numbers(self, column: int, role: str, thousands: bool = True) -> list[float]:
        """A column in which every cell must be a number. `role` names it in an error."""
        values = self.parse_numbers(column, thousands)
        for row, cell in enumerate(self.columns[column]):
            if cell in values:
                continue
            cause = f"{cell!r} is not a number." if cell else "is empty."
            cause += " Write a number there, or remove the line."
            if readings := number_readings(cell):
                small, large = sorted(readings.values(), key=abs)
                cause = f"{cell!r} could be {large} or {small}. Write {large} or {small:.4f}."
            raise self.error(row, f"the {role} {cause}")
        return [values[cell] for cell in self.columns[column]]

    def other_fields(self, *used: int) -> list[Fields]:
        """Each row's cells outside the `used` columns: numbers, if half of their column is."""
        rows: list[Fields] = [{} for _ in self.lines]
        for column, title in enumerate(self.header):
            if column in used or not title:
                continue
            values = self.parse_numbers(column)
            filled = [(row, cell) for row, cell in enumerate(self.columns[column]) if cell]
            is_numeric = sum(cell in values for _, cell in filled) >= len(filled) / 2
            for row, cell in filled:
                rows[row][title] = values.get(cell, cell) if is_numeric else cell
        return rows


def trimmed(cells: list[str]) -> list[str]:
    """A row without the empty cells at its end."""
    return cells[: max(i for i, cell in enumerate(cells, 1) if cell)]


def number_readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number.

    >>> number_readings("1,234"), number_readings("1 234,5")
    ({'.': 1234, ',': 1.234}, {',': 1234.5})
    """
    readings = {}
    for mark, (pattern, rewrite) in NUMBER_FORMATS.items():
        if pattern.fullmatch(cell) and math.isfinite(value := float(cell.translate(rewrite))):
            readings[mark] = int(value) if value.is_integer() else value
    return readings


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks of the cells, such as 1,5, that can be read in one way only."""
    return {min(found) for found in map(number_readings, set(cells)) if len(found) == 1}
