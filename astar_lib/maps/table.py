"""Read a table as a person types it or a spreadsheet saves it."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import Any

from .files import fault, read_text

MAX_ROWS = 1_000_000
MAX_TITLE_ROWS = 50
DELIMITERS = ",;\t| "
NUMBER = r"[-+]?(?:(?:\d+|[1-9]\d?\d?(?:[{0} '’]\d\d\d)+)(?:[{1}]\d*)?|[{1}]\d+)(?:[eE][-+]?\d+)?"
NUMBER_BY_DECIMAL_MARK = {
    ".": re.compile(NUMBER.format(",", ".")),
    ",": re.compile(NUMBER.format(".", ",")),
}

Roles = dict[str, list[str]]  # patterns for the header of each column needed, likeliest first


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number: 1,234 has two."""
    cell, values = cell.replace("−", "-"), {}
    for mark, pattern in NUMBER_BY_DECIMAL_MARK.items():
        if pattern.fullmatch(cell):
            digits = cell.replace("," if mark == "." else ".", "").replace(",", ".")
            value = float(re.sub("[ '’]", "", digits))
            if math.isfinite(value):
                values[mark] = int(value) if value.is_integer() else value
    return values


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks shown by cells, such as 1,5, that can be read in one way only."""
    return {mark for cell in set(cells) if len(found := readings(cell)) == 1 for mark in found}


def words(title: str) -> str:
    """A header without its styling: "Distance (km)" and "distanceKm" are "distance km"."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[a-z])(?=[A-Z])", " ", title).lower()))


def matching(header: Sequence[str], patterns: list[str]) -> list[int]:
    """The columns that fit the first pattern that any fits."""
    titles = [words(title) for title in header]
    found = ([i for i, t in enumerate(titles) if re.fullmatch(p, t)] for p in patterns)
    return next(filter(None, found), [])


@dataclass
class Table:
    path: Path
    delimiter: str
    header: list[str]
    lines: list[int]  # where each row is in the file
    columns: list[Sequence[str]]

    def fault(self, row: int, cause: str) -> ValueError:
        return fault(self.path, self.lines[row], cause)

    @cached_property
    def marks(self) -> set[str]:
        return decimal_marks(cell for column in self.columns for cell in column)

    def number_reader(self, column: int, thousands: bool = True) -> Callable[[str], float | None]:
        """Make a function that gives a cell's number, or None if it has none or two."""
        marks: set[str] | None = None

        def number(cell: str) -> float | None:
            nonlocal marks
            found = readings(cell)
            if len(set(found.values())) < 2 or not thousands:
                return min(found.values(), key=abs, default=None)
            if marks is None:
                marks = decimal_marks(self.columns[column]) or self.marks
            # With no sign to the contrary, a file that separates by commas has decimal points.
            if not marks and self.delimiter in ", " and "." in cell:
                return found["."]
            return found[min(marks)] if len(marks) == 1 else None

        return number

    def numbers(self, column: int, role: str, thousands: bool = True) -> list[float]:
        """A column in which every cell must be a number."""
        values: list[Any] = list(map(self.number_reader(column, thousands), self.columns[column]))
        if None in values:
            row = values.index(None)
            cell = self.columns[column][row]
            cause = f"{cell!r} is not a number." if cell else "is empty."
            if found := readings(cell):
                small, large = sorted(found.values(), key=abs)
                cause = f"{cell!r} could be {large} or {small}. Write {large} or {small:.4f}."
            raise self.fault(row, f"the {role} {cause}")
        return values

    def extras(self, *used: int) -> list[dict[str, Any]]:
        """Each row's other cells by header, as numbers in the columns that mostly hold numbers."""
        rows: list[dict[str, Any]] = [{} for _ in self.lines]
        for column, (title, cells) in enumerate(zip(self.header, self.columns, strict=True)):
            if column in used or not title:
                continue
            number = self.number_reader(column)
            numbers = {cell: value for cell in set(cells) if (value := number(cell)) is not None}
            numeric = 2 * sum(cell in numbers for cell in cells) >= sum(map(bool, cells))
            for row, cell in zip(rows, cells, strict=True):
                if cell:
                    row[title] = numbers.get(cell, cell) if numeric else cell
        return rows


def split(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with its line number and without stray spaces."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for raw in reader:
            cells = [" ".join(cell.split()) for cell in raw]
            # An unclosed quote swallows the rows below it.
            if reader.line_num > line and text.count('"') % 2 and delimiter in "".join(raw):
                raise csv.Error
            if any(cells) and not (cells[0].startswith("#") and not any(cells[1:])):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise fault(path, line, 'a quotation mark (") is opened and never closed.') from None


def find_header(
    path: Path, text: str, roles: Roles, example: str, headless: bool
) -> tuple[str, int, list[str]]:
    """The delimiter, line and cells of the first row that has a column for every role."""
    nearest, at = list(roles), 1
    for delimiter in DELIMITERS:
        for line, cells in islice(split(path, text, delimiter), MAX_TITLE_ROWS):
            missing = [role for role, patterns in roles.items() if not matching(cells, patterns)]
            if not missing:
                return delimiter, line, cells
            if len(missing) < len(nearest) and not any(map(readings, cells)):
                nearest, at = missing, line
    for delimiter in DELIMITERS if headless else "":
        for _, cells in islice(split(path, text, delimiter), 1):
            if len(cells) > 2 and cells[2][:1].isdigit() and not any(cells[3:]):
                return delimiter, 0, example.split(",")
    cause = f"no column is headed as the {' or the '.join(nearest)}."
    cause = cause if text.strip() else "the file is empty."
    raise fault(path, at, f"{cause} Start the table with a header like {example}")


def read_table(
    path: Path, roles: Roles, example: str, headless: bool = False, max_rows: int = MAX_ROWS
) -> tuple[Table, list[int]]:
    """The table under the header, and which of its columns plays each role.

    If `headless`, rows of two names and a number need no header: `example` stands in.
    """
    text = unicodedata.normalize("NFC", read_text(path))
    # Counting the lines that hold a digit is far quicker than parsing them.
    if len(re.findall(r"[0-9][^\r\n]*", text)) > max_rows + MAX_TITLE_ROWS:
        raise ValueError(f"{path.name} is over the limit of {max_rows:,} rows.")
    delimiter, header_line, header = find_header(path, text, roles, example, headless)
    found = {f"the {role}": matching(header, patterns) for role, patterns in roles.items()}
    alike = {repr(t): [i for i, other in enumerate(header) if other == t] for t in header if t}
    for role, rivals in (found | alike).items():
        if len(rivals) > 1:
            names = " and ".join(repr(header[i]) for i in rivals)
            raise fault(path, header_line, f"{names} could each be {role}. Keep just one.")
    below = (row for row in split(path, text, delimiter) if row[0] > header_line)
    rows = [row for row in below if row[1] != header]
    if not rows:
        raise fault(path, header_line, "there is nothing under the header.")
    width = max(i for i, title in enumerate(header, 1) if title)
    usual = max(len(header), mode(len(cells) for _, cells in rows))
    for line, cells in rows:
        # A comma inside a number pushes the rest along, even if only an empty cell falls off.
        pushed = len(cells) > usual and all(map(str.isdigit, cells[width - 2 : width]))
        if pushed or any(cells[width:]):
            raise fault(
                path,
                line,
                f"this row has more cells than the header's {width}. Write numbers like 1234.5, "
                f"and put quotes round any other cell with {delimiter!r} in it.",
            )
        cells += [""] * (width - len(cells))
    columns: list[Sequence[str]] = [[cells[i] for _, cells in rows] for i in range(width)]
    table = Table(path, delimiter, header[:width], [line for line, _ in rows], columns)
    return table, [column for (column,) in found.values()]
