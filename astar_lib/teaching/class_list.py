"""Read the names in a class list. Sheets go round a room, so nothing else may be taken for one."""

import re
from pathlib import Path
from typing import NamedTuple

from ..readers.files import detect_encoding, find_file, line_error
from ..readers.table import CsvFile, CsvRow, read_csv, trimmed

MOST_STUDENTS, MOST_LIST_MEGABYTES, LONGEST_NAME = 2000, 5, 100
MOST_TITLE_ROWS = 10
# These match a heading in lower case, with nothing between its words.
NAME_HEADING = re.compile(
    "(students?|candidate|pupil|learner)?(full|first|middle|last|given|family|fore|sur)?names?"
    "|students?|candidates?|pupils?|learners?"
)
ID_HEADING = re.compile(
    "(student|candidate|pupil)?(id|idnumber|number)|(student|candidate)no|username"
)
PRIVATE = re.compile(r"@|[,;|].*\d")  # an address, or a mark after the name
ASK_FOR_COLUMN = (
    'Give the heading of the column of names, as in --column "Full name". If there are no '
    "headings, add a line of them, with Name over the names."
)


class Student(NamedTuple):
    line: int
    name: str
    ids: str = ""  # never printed, but they tell namesakes apart


def read_class_file(path: Path) -> CsvFile:
    """A class list or a roster. Only "# " starts a comment, as an ID may start with "#"."""
    file = read_csv(find_file(path, megabytes=MOST_LIST_MEGABYTES), comment=("# ",), default="\t")
    if "utf" not in (encoding := detect_encoding(file.path)):
        cells = (cell for _, cells in file.rows() for cell in cells if not cell.isascii())
        print(
            f"{path.name} is not Unicode, so it was read as {encoding}, which gives "
            f"{next(cells, '')!r}. If that is wrong, use Save As in your spreadsheet, and choose "
            '"CSV UTF-8".'
        )
    return file


def read_class_list(path: Path, column: str | None = None) -> tuple[list[Student], int]:
    """The students, and the line of the headings above them, or 0."""
    file = read_class_file(path)
    heading = re.compile(letters_of(column)) if column else NAME_HEADING
    top = [row for row in file.top[: MOST_TITLE_ROWS + 1] if is_heading_row(row[1], heading)]
    if column and not top:
        raise ValueError(f"{path.name} has no column headed {column!r}. {ASK_FOR_COLUMN}")
    header_line, header = top[0] if top else (0, [])
    if any(header[1:]):
        students = students_in_table(file, top[0], heading)
    else:
        students = students_in_lines(file, header_line, heading)
    if not students:
        raise ValueError(f"{path.name} has no names in it. Put one student on each line.")
    if len(students) > MOST_STUDENTS:
        raise ValueError(f"{path.name} is over the limit of {MOST_STUDENTS:,} students. Split it.")
    for line, name, _ in students:
        if not name:
            raise line_error(path, line, "this row has no name. Fill it in, or use --column.")
        if not column and PRIVATE.search(name):
            raise line_error(path, line, f"{name!r} is more than a name. {ASK_FOR_COLUMN}")
        if len(name) > LONGEST_NAME:
            cause = f"this name is over the limit of {LONGEST_NAME} characters."
            raise line_error(path, line, cause)
    return students, header_line


def students_in_table(file: CsvFile, header: CsvRow, heading: re.Pattern[str]) -> list[Student]:
    table = file.table(*header)
    titles = list(map(letters_of, table.header))
    names = [i for i, title in enumerate(titles) if heading.fullmatch(title)]
    ids = [i for i, title in enumerate(titles) if ID_HEADING.fullmatch(title)]
    # A cell that reads "Student" may be someone's role, under headings that are unknown or absent.
    above = [cells for line, cells in file.top if line < table.header_line]
    only_titles_above = all(len(trimmed(cells)) < len(titles) for cells in above)
    is_repeated = any(table.header[i] in table.columns[i] for i in names)
    if heading is NAME_HEADING and (is_repeated or not only_titles_above):
        raise line_error(file.path, table.header_line, f"are these headings? {ASK_FOR_COLUMN}")
    students: list[Student] = []
    for line, *cells in zip(table.lines, *table.columns, strict=True):
        name, id_text = (" ".join(cells[i] for i in part if cells[i]) for part in (names, ids))
        if name == "Points Possible":  # the last of Canvas's rows of headings
            students = []
        elif letters_of("".join(cells)):
            students.append(Student(line, name, id_text))
    return students


def students_in_lines(file: CsvFile, header_line: int, heading: re.Pattern[str]) -> list[Student]:
    """Each line is one name. People type "Turing, Alan", and spreadsheets write "Turing,B+"."""
    is_typed = file.delimiter == "," and ", " in file.text
    for line, text in enumerate(file.text.split("\n"), 1):
        if text.count('"') % 2 and not text.startswith(file.comment):
            raise line_error(file.path, line, 'a quotation mark (") is opened and not closed.')
    students = []
    for line, cells in file.without_comments(file.rows()):
        name = re.sub(" ?, ?", ", ", ",".join(cells)).strip(",;| ")
        if line <= header_line or not letters_of(name) or is_heading_row([name], heading):
            continue
        has_columns = (any(cells[1:]) and not is_typed) or re.search(r"[;|]|[,\d].*,", name)
        if has_columns and not header_line:
            raise line_error(file.path, line, f"which of these cells is the name? {ASK_FOR_COLUMN}")
        students.append(Student(line, name))
    return students


def is_heading_row(cells: list[str], heading: re.Pattern[str]) -> bool:
    """Does it head a column of names, or a list that has nothing but IDs?"""
    titles = list(map(letters_of, cells))
    return any(map(heading.fullmatch, titles)) or bool(ID_HEADING.fullmatch("".join(titles)))


def letters_of(text: str) -> str:
    """The letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", text.casefold())
