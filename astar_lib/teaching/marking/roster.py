"""Match a download's files to the rows of a platform's export, and fill in one of its columns.

One rule serves every platform: a file belongs to the row whose identifier stands as a whole word
in its path.
"""

import io
import re
import unicodedata
from collections import defaultdict
from difflib import get_close_matches
from functools import cache
from itertools import accumulate
from pathlib import Path

from ...readers.files import detect_encoding
from ...readers.table import decimal_marks, trimmed
from ..class_list import NAME_HEADING, letters_of, read_class_file
from .download import Contents
from .submissions import Submission, printable

IDENTIFYING_HEADING = re.compile(r"(?i)\bid|id\b|user|login|number|mail")

# For each file: the outermost part of its path that holds identifiers, and their rows.
Matches = dict[Path, tuple[str, set[int]]]


class Roster:
    def __init__(self, path: Path, grade_title: str) -> None:
        file = read_class_file(path)
        if not file.top:
            raise ValueError(f"{path.name} is empty.")
        self.table = file.table(*max(file.top, key=lambda row: len(trimmed(row[1]))))
        self.grade_column = self.column_titled(grade_title)  # None if it is to be added
        self.grade_title = grade_title
        if self.grade_column is not None:
            self.grade_title = self.table.header[self.grade_column]
        self.rows: dict[str, int] = {}  # for each student who handed something in
        self.notes: list[str] = []  # for the lecturer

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

    def submissions(self, contents: Contents, id_title: str | None) -> list[Submission]:
        """A file that matches no row, or several, goes to nobody and is noted."""
        best = self.best_column(contents, id_title)
        print(f"Files are matched to the roster by its column {best.title!r}.")
        identifiers, matches = best.identifiers, best.matches
        titles = map(letters_of, self.table.header)
        names = [self.table.columns[i] for i, t in enumerate(titles) if NAME_HEADING.fullmatch(t)]
        students = []
        for identifier, *parts in zip(identifiers, *names, strict=True):
            name = " ".join(parts).strip()
            students.append(identifier if name in ("", identifier) else f"{name} ({identifier})")
        found = [Submission(*pair) for pair in zip(students, identifiers, strict=True)]
        strays = {}
        for file, label in contents.items():
            entry, rows = matches.get(file, ("", set()))
            if len(rows) == 1:
                found[min(rows)].add(file, label, entry)
            elif rows:
                strays[entry] = " and ".join(students[row] for row in sorted(rows))
                for row in rows:
                    found[row].problems = ["A file that names two students was not marked."]
            elif file.is_file():
                strays["/".join(label.parts[:2])] = "no row"
        self.rows = {one.student: row for row, one in enumerate(found) if one.contents}
        self.notes += [
            printable(f"{path} matches {who}, so it is not marked.")
            for path, who in sorted(strays.items())
        ]
        if absent := [one.student for one in found if one.identifier and not one.contents]:
            self.notes.append(f"No file was matched to {'; '.join(absent)}.")
        return [one for one in found if one.contents]

    def best_column(self, contents: Contents, id_title: str | None) -> "ColumnMatch":
        """The column of identifiers. If two are equally good, they must agree on every file."""
        header = self.table.header
        columns = [self.column_titled(id_title)] if id_title else range(len(header))
        found = [
            ColumnMatch(header[i], self.table.columns[i], contents)
            for i in columns
            if i is not None and i != self.grade_column
        ]
        # Any column of small numbers matches a few paths by chance.
        usable = [one for one in found if one.matches and (id_title or any(one.rank[:2]))]
        best = max(usable, key=lambda one: one.rank, default=None)
        if not best or any(one.rank == best.rank and one.owners != best.owners for one in usable):
            raise ValueError(
                f"It is not clear which column of {self.table.file.path.name} says whose a file "
                f"is, such as {printable(str(max(contents.values())))}. Is it the export for this "
                f"download? If so, give --id and one of these: {', '.join(map(repr, header))}."
            )
        return best

    def with_grades(self, grades: dict[str, float]) -> bytes:
        """The file as it came, byte for byte, apart from these students' grades."""
        table, column = self.table, self.grade_column
        delimiter = table.file.delimiter if len(table.header) > 1 else ","
        point = "," if decimal_marks(set().union(*table.columns)) == {","} else "."
        cells = {table.lines[self.rows[s]]: f"{grades[s]:g}".replace(".", point) for s in grades}
        if column is None:
            column = len(table.header)
            cells = dict.fromkeys(table.lines, "") | cells | {table.header_line: self.grade_title}
        encoding = detect_encoding(table.file.path)
        text = table.file.path.read_bytes().decode(encoding)
        starts = [0, *accumulate(map(len, io.StringIO(text, newline="")))]
        for line in sorted(cells, reverse=True):
            text = replace_cell(text, starts[line - 1], column, cells[line], delimiter)
        return text.encode(encoding)


class ColumnMatch:
    """The result of taking one column for the identifiers."""

    def __init__(self, title: str, cells: list[str], contents: Contents) -> None:
        self.title = title
        self.identifiers, self.matches = cells, match_paths(cells, contents)
        if not self.matches and (numbers := without_shared_label(cells)) != cells:
            self.identifiers, self.matches = numbers, match_paths(numbers, contents)
        self.owners = {
            file: min(rows) for file, (_, rows) in self.matches.items() if len(rows) == 1
        }
        depths = [contents[file].parts.index(part) for file, (part, _) in self.matches.items()]
        # The best column matches most files, has an ID's heading, finds most students, and lies
        # outermost in the paths.
        self.rank = (
            len(self.matches) >= len(contents) / 2,
            bool(IDENTIFYING_HEADING.search(title)),  # Unlike names, these are never shared.
            len(set(self.owners.values())),
            -min(depths, default=0),
        )


def match_paths(identifiers: list[str], contents: Contents) -> Matches:
    """The outermost part of a path that has an identifier decides, so inner names do no harm."""
    rows_by_words = defaultdict(set)
    for row, identifier in enumerate(identifiers):
        rows_by_words[words_of(identifier)].add(row)

    @cache
    def rows_named_in(part: str) -> set[int]:
        """An identifier inside a longer one does not count: "lab-ada-k" is ada-k's, not ada's."""
        words, rows, matched_to = words_of(part), set(), 0
        for start in range(len(words)):
            for stop in range(len(words), max(start, matched_to), -1):
                if words[start:stop] in rows_by_words:
                    rows |= rows_by_words[words[start:stop]]
                    matched_to = stop
                    break
        return rows

    matches = {}
    for file, label in contents.items():
        if part := next(filter(rows_named_in, label.parts), None):
            matches[file] = part, rows_named_in(part)
    return matches


def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold()))


def without_shared_label(cells: list[str]) -> list[str]:
    """The numbers alone, if every cell is the same label and a number, as "Participant 501" is."""
    labels = {cell.rstrip("0123456789") for cell in cells if cell[-1:].isdigit()}
    label = labels.pop() if len(labels) == 1 else ""
    return [cell.removeprefix(label) for cell in cells] if len(label) > 2 else cells


def replace_cell(text: str, row_start: int, column: int, value: str, delimiter: str) -> str:
    """Change one cell of a CSV's text. A row that is too short is lengthened."""
    cell = re.compile(rf'([\ufeff ]*"([^"]|"")*")?[^{re.escape(delimiter)}\r\n]*')
    start = end = row_start
    for index in range(column + 1):
        if index and not text.startswith(delimiter, end):
            text = text[:end] + delimiter + text[end:]
        start = end + 1 if index else end
        end = next(cell.finditer(text, start)).end()
    if text.startswith('"', start) or delimiter in value or '"' in value:
        value = '"' + value.replace('"', '""') + '"'
    return text[:start] + value + text[end:]
