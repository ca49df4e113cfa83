"""Find the header of a table of roads, places or walls, and the column for each role."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product
from statistics import mode

from ..readers.files import line_error
from ..readers.table import TOP_ROWS, CsvFile, CsvRow, Table, number_readings, trimmed

MAX_ROWS = 1_000_000
STARTS_AS_NUMBER = re.compile(r"-?\.?\d")
DATA_LINE = re.compile(r"^(?! *(?:#|//|%)).*\d", re.MULTILINE)
DIMACS = re.compile(r"^p sp \d+ \d+\s*$", re.MULTILINE)
DIMACS_ADVICE = (
    "It looks like a DIMACS graph. Delete the lines that start with c or p, put the line "
    '"kind from to length" at the top, and call load_map with directed=True.'
)
MAZE_ADVICE = "If it is the picture of a maze, use load_grid."

# The columns that a table needs: each one's usual title, and patterns for it, likeliest first.
Schema = dict[str, list[str]]


def title_words(title: str) -> str:
    """A title in lower-case words: "Distance (km)" and "distanceKm" are "distance km"."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", title).lower()
    return " ".join(re.findall(r"[^\W\d_]+|\d+", spaced))


def matching_columns(header: Sequence[str], patterns: list[str]) -> list[int]:
    """The columns that match the first pattern that has a match."""
    titles = list(map(title_words, header))
    for pattern in patterns:
        if found := [i for i, title in enumerate(titles) if re.fullmatch(pattern, title)]:
            return found
    return []


def find_column(table: Table, schema: Schema, role: str) -> int:
    first, *rivals = matching_columns(table.header, schema[role])
    if rivals:
        titles = " and ".join(repr(table.header[i]) for i in (first, *rivals))
        cause = f"{titles} could each be the {role!r} column. Keep just one."
        raise line_error(table.file.path, table.header_line, cause)
    return first


def find_table(
    file: CsvFile, schemas: list[Schema], max_rows: int = MAX_ROWS
) -> tuple[Table, Schema]:
    """The file's table, and the first of the schemas that it fits."""
    rows = [(line, trimmed(cells)) for line, cells in file.top]
    if is_matrix([cells for _, cells in rows]):
        raise ValueError(
            f"{file.path.name} is a matrix, with a row and a column for each place. Write it as a "
            f"list instead, one entry to a line, under the header {example_headers(schemas)}. "
            f"{MAZE_ADVICE}"
        )
    file, schema, (line, header) = find_header(file, schemas) or infer_header(file, schemas, rows)
    for title in header:
        if title and header.count(title) > 1:
            raise line_error(
                file.path, line, f"two columns have the title {title!r}. Keep just one."
            )
    # Counting lines is far quicker than parsing them.
    if len(DATA_LINE.findall(file.text.split("\n", line)[-1])) > max_rows:
        raise ValueError(f"{file.path.name} is over the limit of {max_rows:,} rows.")
    return file.table(line, header), schema


def find_header(file: CsvFile, schemas: list[Schema]) -> tuple[CsvFile, Schema, CsvRow] | None:
    """Find a row that has a schema's titles, at any delimiter. The file is returned with that."""
    for schema, delimiter in product(schemas, ",;\t| "):
        split = replace(file, delimiter=delimiter)
        # Split at its spaces, a caption such as "Roads from town to town in km" has the titles too.
        may_be_caption = delimiter == " " and file.delimiter != " "
        for line, cells in split.top:
            is_caption = may_be_caption and len(cells) != len(split.top[-1][1])
            if is_header(cells, schema) and not is_caption:
                return split, schema, (line, cells)
    return None


def infer_header(
    file: CsvFile, schemas: list[Schema], rows: list[CsvRow]
) -> tuple[CsvFile, Schema, CsvRow]:
    """For a file with no header row: find the header in a comment, or assume one, or refuse.

    A schema's own titles are assumed if the file has just that many columns.
    """
    examples = example_headers(schemas, file.delimiter)
    advice = f"It needs one entry to a line, under a header such as {examples}."
    if not rows:
        raise ValueError(
            f"{file.path.name} is empty, apart from any comments. {advice} {MAZE_ADVICE}"
        )
    data = [row for row in rows if any(map(STARTS_AS_NUMBER.match, row[1]))]
    widths = [len(cells) for _, cells in data] or [0]
    width = mode(widths)
    first_data = next((rows.index(row) for row in data if len(row[1]) >= width), 0)
    for schema, (line, cells) in product(schemas, islice(file.rows(), TOP_ROWS)):
        # The "#" may be part of the first title, as in "#from", or a cell of its own.
        for titles in (trimmed(cells), trimmed(cells)[1:]):
            if (
                line < rows[first_data][0]
                and len(titles) == max(widths)
                and is_header(titles, schema)
            ):
                return file, schema, (line, titles)
    for schema in schemas:
        if first_data == 0 and width == len(schema):
            return file, schema, (0, list(schema))

    line = rows[max(first_data - 1, 0)][0]
    if DIMACS.search(file.text):
        advice = DIMACS_ADVICE
    elif "{" in file.text[:1000]:
        advice += " A dict needs no file: paste it into a cell, and search it as it is."
    elif width >= min(map(len, schemas)) and all(
        len(cells) == width for _, cells in rows[first_data:]
    ):
        action = "replace that line with" if first_data else "add"
        advice += f" If it has that form, {action} a header that names all {width} columns."
    found = file.text.split("\n", line)[line - 1].strip()
    raise line_error(file.path, line, f"the table starts with {found[:80]!r}. {advice}")


def example_headers(schemas: list[Schema], delimiter: str = ",") -> str:
    return " or ".join(f'"{delimiter.join(schema)}"' for schema in schemas)


def is_header(cells: list[str], schema: Schema) -> bool:
    # pandas leaves the first column, its index, without a title.
    titles = [
        cell for i, cell in enumerate(cells) if (cell or i == 0) and not number_readings(cell)
    ]
    return len(titles) >= len(schema) and all(matching_columns(titles, p) for p in schema.values())


def is_matrix(rows: list[list[str]]) -> bool:
    """Is it an adjacency or distance matrix?

    Those are all 0 and 1, or have the same labels along the top and down the side, or have one
    value all down the diagonal. Up to four rows of title are skipped.
    """
    if len(rows) > 2 and set().union(*rows) <= {"0", "1"}:
        return True
    for skipped in range(min(len(rows) - 2, 5)):
        square = rows[skipped:]
        across, down = square[0], [cells[0] for cells in square[1:]]
        is_labels = not across[0] or not any(map(number_readings, across))
        if is_labels and down in (across[: len(down)], across[1 : len(down) + 1]):
            return True
        # Three roads could by chance have one number all down the diagonal, but hardly a zero.
        is_evidence = len(square) > 3 or across[0] in ("0", "0.0", "-1", "-", "inf")
        if is_evidence and all(cells[i : i + 1] == across[:1] for i, cells in enumerate(square)):
            return True
    return False
