"""A platform's export of the class: give its rows their files, and fill in one of its columns."""

import io
import re
from collections import defaultdict
from difflib import get_close_matches
from itertools import accumulate
from pathlib import Path

from ...readers.files import detect_encoding
from ...readers.table import decimal_marks, number_readings, trimmed
from ..class_list import read_class_file
from .download import Contents
from .platforms import (
    MOODLE,
    Matching,
    Owner,
    headed,
    is_canvas,
    match_names,
    name_columns,
    parts_of,
)
from .submissions import Submission, by_entry, printable

# An assignment's heading: Canvas's "Lab 1 (771)", or Blackboard's "Lab 1 [Total Pts: 10 Score] |5".
ASSIGNMENT = re.compile(r"(?i).* \(\d+\)|.*\[Total Pts: (?P<most>[\d.,]+) .*")
NO_MARK_YET = ("", "Needs Grading", "Needs Marking")  # Blackboard says so in the cell.


class Roster:
    def __init__(self, path: Path, grade_title: str | None, usual_title: str) -> None:
        """With no `grade_title`, the export decides. If it cannot, the column is `usual_title`."""
        file = read_class_file(path)
        if not file.top:
            raise ValueError(f"{path.name} is empty.")
        self.table = file.table(*max(file.top, key=lambda row: len(trimmed(row[1]))))
        self.grade_title = grade_title or self.export_title(usual_title)
        self.grade_column = self.column_titled(self.grade_title)  # None if it is to be added
        if self.grade_column is not None:
            self.grade_title = self.table.header[self.grade_column]
        self.notes: list[str] = []  # for the lecturer

    def cells(self, title: str) -> list[str]:
        """A column, which is blank if the export lacks it."""
        found = headed(self.table.header, re.escape(title))
        return self.table.columns[found[0]] if found else [""] * len(self.table.lines)

    def export_title(self, usual_title: str) -> str:
        titles = list(filter(ASSIGNMENT.fullmatch, self.table.header))
        if headed(self.table.header, "Maximum Grade"):
            return "Grade"
        if len(titles) > 1 and not any(title.startswith(usual_title) for title in titles):
            raise ValueError(
                f"{self.table.file.path.name} has several assignments. Give one of them as "
                f"--column: {', '.join(map(repr, titles))}."
            )
        return titles[0] if len(titles) == 1 else usual_title

    def column_titled(self, title: str) -> int | None:
        """A title may leave out a platform's suffix: "Lab 1" finds "Lab 1 (771)"."""
        header, wanted = self.table.header, title.strip().casefold()
        full = [heading.casefold() for heading in header]
        short = [re.split(r" [(\[]", heading)[0] for heading in full]
        titles = full if wanted in full else short
        if titles.count(wanted) == 1:
            return titles.index(wanted)
        close = get_close_matches(wanted, short, cutoff=0.8)
        if similar := [
            header[i] for i, name in enumerate(short) if name in close or wanted in name
        ]:
            raise ValueError(
                f"{self.table.file.path.name} has no one column headed {title!r}. Did you mean "
                f"{' or '.join(map(repr, similar))}? If not, add that heading to the file."
            )
        return None

    def maximum(self) -> float | None:
        """What the export says that the column is out of."""
        stated = self.cells("Maximum Grade") if self.grade_title.lower() == "grade" else []
        rows = zip(self.cells(self.grade_title), *self.table.columns, strict=True)
        stated = [*stated, *(row[0] for row in rows if "Points Possible" in row)]
        if heading := ASSIGNMENT.fullmatch(self.grade_title):
            stated.append(heading["most"] or "")
        return next((min(found.values()) for found in map(number_readings, stated) if found), None)

    def submissions(self, contents: Contents, id_title: str | None) -> list[Submission]:
        """A file that fits no row, or several, goes to nobody and is noted."""
        entries, matching = self.match(contents, id_title)
        title = self.table.header[matching.column]
        print(f"The files are named as in {matching.layout.platform}, by the column {title!r}.")
        found: dict[Owner, Submission] = {}
        disputed = defaultdict(list)
        for entry, files in sorted(entries.items()):
            owners = sorted(matching.owners.get(entry, ()))
            students = [self.label(owner, matching) for owner in owners]
            if len(owners) == 1:
                parts = parts_of(entry, matching.layout)
                one = found.setdefault(owners[0], Submission(students[0], owners[0]))
                one.add(entry, files, parts.get("file", ""))
                one.is_late |= bool(parts.get("late"))
                continue
            for owner in owners:
                disputed[owner] = ["A file that may be yours or another student's was not marked."]
            who = " and ".join(students) or "no row"
            self.notes.append(printable(f"{entry} matches {who}, so it is not marked."))
        statuses = self.cells("Status")
        for owner, one in found.items():
            one.problems = disputed[owner]
            one.is_late |= any(re.search(r"\blate\b", statuses[row]) for row in owner)
        present = {row for owner in found for row in owner}
        absent = (
            self.label((row,), matching) for row in range(len(statuses)) if row not in present
        )
        if names := "; ".join(dict.fromkeys(name for name in absent if name != "Points Possible")):
            self.notes.append(f"No file was matched to {names}.")
        return list(found.values())

    def match(self, contents: Contents, id_title: str | None) -> tuple[dict, Matching]:
        """The entries at the top of the download, or inside the one folder that holds the class."""
        header, entries = self.table.header, by_entry(contents)
        column = self.column_titled(id_title) if id_title else None
        if id_title and column is None:
            raise ValueError(f"Give one of these as --id: {', '.join(map(repr, header))}.")
        names = list(entries)
        if matching := match_names(names, self.table, column):
            return entries, matching
        if len(names) == 1 and not parts_of(names[0], MOODLE):
            inner = by_entry(entries[names[0]], depth=1)
            matching = match_names(inner, self.table, column)
            # Otherwise it may be one stranger's folder, and not the class's.
            if matching and (len(matching.owners) > 1 or names[0].endswith("submissions")):
                return inner, matching
        raise ValueError(
            f"No file fits a row of {self.table.file.path.name}. One is {printable(max(names))}. "
            "Is this the export for this download? In a plain folder, each name must be an "
            "identifier, apart from a beginning or an end that all the names share. --id chooses "
            f"the column of identifiers from {', '.join(map(repr, header))}."
        )

    def label(self, owner: Owner, matching: Matching) -> str:
        """A student's name and identifier, or a group's name."""
        table, row = self.table, owner[0]
        identifier = table.columns[matching.column][row].removeprefix("Participant ")
        name = " ".join(table.columns[i][row] for i in name_columns(table.header)).strip()
        if len(owner) > 1 or name in ("", identifier):
            return identifier
        return f"{name} ({identifier})" if identifier else name

    def grade_in(self, row: int) -> str:
        cell = self.cells(self.grade_title)[row]
        return "" if cell in NO_MARK_YET else cell

    def with_grades(self, grades: dict[int, float]) -> bytes:
        """The file as it came, byte for byte, but for these rows' grades and other assignments."""
        table, column = self.table, self.grade_column
        delimiter = table.file.delimiter if len(table.header) > 1 else ","
        point = "," if decimal_marks(set().union(*table.columns)) == {","} else "."
        new = {table.lines[row]: f"{grades[row]:g}".replace(".", point) for row in grades}
        if column is None:
            column = len(table.header)
            new = dict.fromkeys(table.lines, "") | new | {table.header_line: self.grade_title}
        left_out = self.other_marks() - {column}
        encoding = detect_encoding(table.file.path)
        text = table.file.path.read_bytes().decode(encoding)
        starts = [0, *accumulate(map(len, io.StringIO(text, newline="")))]
        pieces, done = [], 0
        for line in [table.header_line, *table.lines]:
            start, cells = starts[line - 1], cells_as_written(text, starts[line - 1], delimiter)
            pieces.append(text[done:start])
            done = start + len(delimiter.join(cells))
            if line in new:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = quoted(new[line], delimiter, cells[column].startswith('"'))
            pieces.append(delimiter.join(c for i, c in enumerate(cells) if i not in left_out))
        return "".join([*pieces, text[done:]]).encode(encoding)

    def other_marks(self) -> set[int]:
        """Columns that an upload would set back to what they held at the time of the export."""
        header = self.table.header
        if is_canvas(header):
            return set(headed(header, r"(?!(Student|.*\bID|.*Name|Section|Root Account)$).*"))
        return set(headed(header, r".*\] \|\d+"))


def cells_as_written(text: str, start: int, delimiter: str) -> list[str]:
    """The cells of the row that begins at `start`, with their quotation marks and spaces."""
    cell, cells = re.compile(rf'([\ufeff ]*"([^"]|"")*")?[^{re.escape(delimiter)}\r\n]*'), []
    while True:
        found = next(cell.finditer(text, start))
        cells.append(found[0])
        if not text.startswith(delimiter, found.end()):
            return cells
        start = found.end() + 1


def quoted(value: str, delimiter: str, always: bool) -> str:
    is_needed = always or delimiter in value or '"' in value
    return '"' + value.replace('"', '""') + '"' if is_needed else value
