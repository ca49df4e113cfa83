"""Whose is each file or folder at the top of a download?

Only that outermost name is read, and it has to fit its platform's layout exactly. So nothing that
a student calls a file of their own can send it to another row.
"""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from ...readers.table import Table
from ..class_list import NAME_HEADING, letters_of

NOT_WORK = re.compile(r"(?i)readme.*|.*\.(csv|xlsx|md)")  # It need not share the others' prefix.


class Layout(NamedTuple):
    platform: str
    pattern: str  # `who` says whose it is. `file` is the student's own name for a file.
    column: str = ""  # the export's heading for `who`
    before: str = ""  # If all begin alike, as with the assignment's name, this ends that part.
    after: str = ""  # If all end alike, this begins that part.


MOODLE = Layout("Moodle", r"(?P<who>.*?_\d+)_assignsubmission_[a-z]+(_(?P<file>.*))?")
CANVAS = Layout("Canvas", r"(?!anon_)[^_]*_(?P<late>LATE_)?(?P<who>\d+)_\d+_(?P<file>.+)", "ID")
BLACKBOARD = Layout(
    "Blackboard", r"(?P<who>.+?)_attempt_\d{4}(-\d\d){5}(\.txt|_(?P<file>.+))", "Username", "_"
)
CLASSROOM = Layout("GitHub Classroom", r"(?P<who>.+?)(\.zip)?", "github_username", "-")
PLAIN = Layout(
    "a plain folder",
    r"(?i)(?P<who>.+?)(\.(ipynb|py|zip|json|txt|pdf|html))*",
    "",
    "[-_ .]",
    "[-_ .]",
)

Owner = tuple[int, ...]  # the row of one student, or the rows of a group


class Matching(NamedTuple):
    layout: Layout
    column: int
    owners: dict[str, set[Owner]]  # for each name that fits any. Two owners are one too many.


def match_names(names: Collection[str], table: Table, column: int | None) -> Matching | None:
    """`column` holds the identifiers, if the lecturer has said so. None if no name fits."""
    names = [name for name in names if not NOT_WORK.fullmatch(name)]
    layout = layout_of(names, table.header, column)
    whos = {name: found["who"] for name in names if (found := parts_of(name, layout))}
    if layout is MOODLE:
        found_by = [match_moodle(whos, table, column)]
    else:
        columns = id_columns(table.header, layout) if column is None else [column]
        found_by = [match_column(whos, table, layout, index) for index in columns]
    best = max(found_by, key=lambda one: len(one.owners), default=None)
    if not (best and best.owners):
        return None
    for other in found_by:
        if any(not rows & best.owners.get(name, rows) for name, rows in other.owners.items()):
            raise ValueError(
                f"It is not clear which column of {table.file.path.name} says whose a file is: "
                f"{table.header[best.column]!r} and {table.header[other.column]!r} disagree. "
                "Give one of them as --id."
            )
    return best


def parts_of(name: str, layout: Layout) -> dict[str, str]:
    found = re.fullmatch(layout.pattern, name)
    return found.groupdict("") if found else {}


def layout_of(names: Collection[str], header: list[str], column: int | None) -> Layout:
    """The layout that most names fit. Canvas's could be chance, so it needs Canvas's export."""
    for layout in (MOODLE, BLACKBOARD, *([CANVAS] if is_canvas(header) else [])):
        if 2 * sum(bool(parts_of(name, layout)) for name in names) >= len(names):
            return layout
    usernames = headed(header, CLASSROOM.column)
    return CLASSROOM if usernames and column in (None, *usernames) else PLAIN


def headed(header: list[str], pattern: str) -> list[int]:
    """The columns whose whole heading fits, in upper or lower case."""
    return [index for index, title in enumerate(header) if re.fullmatch(pattern, title, re.I)]


def is_canvas(header: list[str]) -> bool:
    return len(headed(header, "Student|ID|Section")) == 3


def id_columns(header: list[str], layout: Layout) -> list[int]:
    """IDs come before names, which two students may share."""
    if layout.column:
        return headed(header, layout.column)
    return headed(header, r".*(\bid|id\b|user|login|number|mail).*") + name_columns(header) or [0]


def name_columns(header: list[str]) -> list[int]:
    return [i for i, title in enumerate(header) if NAME_HEADING.fullmatch(letters_of(title))]


def match_column(whos: dict[str, str], table: Table, layout: Layout, column: int) -> Matching:
    rows = defaultdict[str, set[Owner]](set)
    for row, cell in enumerate(table.columns[column]):
        if cell:
            rows[plain(cell).removeprefix("participant ")].add((row,))
    texts = {name: plain(who) for name, who in whos.items()}
    for cut in shared_parts(set(texts.values()), layout):
        if owners := {name: rows[text[cut]] for name, text in texts.items() if text[cut] in rows}:
            break
    return Matching(layout, column, owners)


def shared_parts(texts: set[str], layout: Layout) -> Iterator[slice]:
    """Each way to cut off a beginning and an end that all the texts share, the smallest first."""

    def cuts(separator: str, texts: list[str]) -> list[int]:
        shared = os.path.commonprefix(texts) if separator else ""
        return [0, *(found.end() for found in re.finditer(separator or ".", shared))]

    heads = cuts(layout.before, list(texts))
    tails = cuts(layout.after, [text[::-1] for text in texts])
    if len(texts) == 1:  # One name shares nothing, but a platform puts one word before it.
        heads, tails = heads[: 1 if layout is PLAIN else 2], [0]
    for head, tail in sorted(((head, tail) for head in heads for tail in tails), key=sum):
        yield slice(head, -tail or None)


def match_moodle(whos: dict[str, str], table: Table, column: int | None) -> Matching:
    """`who` is a name and a number. A group's number is its own, and may equal a student's.

    So a group is found by its name alone, and a student by both.
    """
    header, rows = table.header, defaultdict[Hashable, set[Owner]](set)
    numbers = [*headed(header, "Identifier"), 0]
    if column is None:
        column = [*headed(header, "Group"), *numbers][0]
    cells, by_group = table.columns[column], column not in (numbers[0], *name_columns(header))
    for row, cell in enumerate(cells):
        if by_group and cell:
            rows[as_in_moodles_zip(cell)].add(
                tuple(i for i, other in enumerate(cells) if other == cell)
            )
        elif numbered := re.fullmatch(r"(.*?)(\d+)", cell):
            # With anonymous marking, the name is the word "Participant".
            for name in (numbered[1], *(each[row] for each in table.columns)):
                rows[letters_of(name), numbered[2]].add((row,))
    owners = {}
    for entry, who in whos.items():
        name, _, number = plain(who).rpartition("_")
        if found := rows.get(plain(name) if by_group else (letters_of(name), number)):
            owners[entry] = found
    return Matching(MOODLE, column, owners)


def as_in_moodles_zip(name: str) -> str:
    return plain(re.sub(r"""[&<>"`|':/\\]""", "", name).replace("_", " "))


def plain(text: str) -> str:
    """A Mac stores é as e and an accent."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())
