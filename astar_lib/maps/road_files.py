"""Read a CSV of roads and a CSV of places, under the headers that people give them."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from ..nodes import spelt_like
from ..readers.table import COMMENT, CsvFile, Fields, Table, number_readings, read_csv
from .headers import (
    Schema,
    example_headers,
    find_column,
    find_header,
    find_table,
    matching_columns,
    title_words,
)

UNITS = {"km": "kms?|kilomet(?:re|er)s?", "m": "m|met(?:re|er)s?", "miles": "mi|miles?"}
UNIT = "|".join(UNITS.values())
NOUN = "city|town|place|node|vertex|station|stop|location|point|airport|id|osmid|name|label|code"
COST = "cost( .*)?|(edge|road|path|step|actual) (weight|cost)"
BY_ROAD = "edge|link|segment|road|route|path|step|actual|real|driving|walking|travel|total|weight"
ESTIMATE = (
    r"(.* )?(h|heur\w*|estimat\w*|goal|straight\w*|sld|crow|air|aerial|direct|bee ?line"
    r"|euclid\w*|manhattan|haversine|great circle)( .*)?"
)

# Likeliest first: beside "from", a "source" may be a citation.
FROM = ["from", "origin|start|u", "source|src", "1|a"]
TO = ["to", "destination|target|v", "dest|dst|end", "2|b"]
LENGTH_TITLES = [
    "weight",
    f"(?!{ESTIMATE}$)(({BY_ROAD}) )?((length|len|distance|dist)( .*)?|{UNIT})",
    # Any other distance may be a straight line, so it is no more likely than a cost.
    f"(?!{ESTIMATE}$).* (length|len|distance|dist)( .*)?|{COST}",
    "((travel )?time|duration)( .*)?|minutes|mins?|hours|seconds",
]
WITH_NOUNS = f"(({NOUN}) ?)*({{}})( ?({NOUN}))*"  # "from" may be "from city" or "node from id"
ROADS: Schema = {
    "from": list(map(WITH_NOUNS.format, FROM)),
    "to": list(map(WITH_NOUNS.format, TO)),
    "length": LENGTH_TITLES,
}
ONE_WAY = "(one|1) ?way|directed|unidirectional"
TWO_WAY = "(two|2) ?way|both ?(ways|directions)|undirected|bi ?directional"
HAS_LETTERS = re.compile("[a-zA-Z]")
YES, NO = ("yes", "y", "true", "1", "1.0"), ("no", "n", "false", "0", "0.0")

FLAT: Schema = {
    "name": [".*"],
    "x": [f"(pos )?x( ?(coord|coordinate|{UNIT}))?"],
    "y": [f"(pos )?y( ?(coord|coordinate|{UNIT}))?"],
}
ON_EARTH: Schema = {
    "name": [".*"],
    "lat": ["lat(itude)?( deg(rees)?| n)?"],
    "lon": ["(lon|lng|long|longitude)( deg(rees)?| e)?"],
}
ESTIMATES: Schema = {"name": [".*"], "heuristic": [ESTIMATE, ".* to .*|value", *LENGTH_TITLES]}
MAX_DEGREES = {"lat": 90, "lon": 180}


class RoadRow(NamedTuple):
    start: str
    end: str
    length: float
    one_way: bool | None  # None if the file does not say
    fields: Fields  # the other columns


def read_roads(path: Path, encoding: str | None) -> tuple[Table, list[RoadRow], str | None]:
    """The table, a road for each of its rows, and the unit of length if it names one."""
    file = read_csv(path, encoding)
    if not find_header(file, [ROADS]) and find_header(file, [ON_EARTH, FLAT]):
        raise places_as_roads(file)
    table, _ = find_table(file, [ROADS])
    start, end, length = (find_column(table, ROADS, role) for role in ROADS)
    starts, ends = place_names(table, start), place_names(table, end)
    if (
        not table.header_line
        and all(map(number_readings, ends))
        and not any(map(number_readings, starts))
    ):
        raise places_as_roads(file)
    if matching_columns(table.header, ["(reverse|return|back) (cost|length|distance|weight).*"]):
        raise ValueError(
            f"{path.name} has a column of lengths for the way back. Give each way back a row of "
            "its own instead, and pass directed=True."
        )
    unit = strip_unit(table, length)
    lengths = table.numbers(length, "length")
    if (least := min(lengths)) < 0:
        cause = f"the length is {least}, and a length cannot be negative."
        raise table.error(lengths.index(least), cause)
    fields = table.other_fields(start, end, length)
    roads = list(map(RoadRow, starts, ends, lengths, one_way_flags(table, start, end), fields))
    require_one_spelling(table, roads)
    return table, roads, unit


def places_as_roads(file: CsvFile) -> ValueError:
    return ValueError(
        f"{file.path.name} looks like a file of places, not of roads. Pass it as places=, with a "
        f"file of roads: load_map(roads, places={file.path.name!r}). Only if each row is a road, "
        f"give it the header {example_headers([ROADS], file.delimiter)}, in your columns' order."
    )


def one_way_flags(table: Table, *ends: int) -> list[bool | None]:
    """Whether each row is one-way, by a "yes" under "oneway" or a "one-way" under any title."""
    titled = matching_columns(table.header, [f"(.* )?({ONE_WAY}|{TWO_WAY})( .*)?"])
    for column in titled or [i for i in range(len(table.header)) if i not in ends]:
        title, cells = table.header[column], table.columns[column]
        flags = direction_words(title_words(title), set(cells))
        # Where the two-way roads are marked, an unmarked road cannot be taken for one.
        if False in flags.values():
            for row, cell in enumerate(cells):
                if cell.lower() not in flags:
                    raise table.error(
                        row,
                        f"{title!r} is {cell!r}. Write one-way or two-way there. "
                        "A one-way road runs from its start to its end.",
                    )
        if flags:
            return [flags.get(cell.lower()) for cell in cells]
    return [None] * len(table.lines)


def direction_words(title: str, cells: set[str]) -> dict[str, bool | None]:
    """What each word means in this column: True for one-way, and False for two-way."""
    flags: dict[str, bool | None] = {}
    if re.search(rf"\b({TWO_WAY})\b", title):
        flags = {word: word in NO for word in YES + NO}
    elif re.search(rf"\b({ONE_WAY})\b", title):
        flags = {word: word in YES for word in YES + NO}
        flags[""] = None
    for cell in filter(HAS_LETTERS.search, cells):
        words = title_words(cell)
        if re.fullmatch(ONE_WAY, words):
            flags[cell.lower()] = True
        elif re.fullmatch(TWO_WAY, words) or (title, words) == ("direction", "both"):
            flags[cell.lower()] = False
    return flags


def unit_in(text: str) -> str | None:
    for unit, pattern in UNITS.items():
        if re.search(rf"\b({pattern})$", title_words(text)):
            return unit
    return None


def strip_unit(table: Table, column: int) -> str | None:
    """Take the unit off lengths typed as "12 km", provided that they all share it."""
    suffix = re.compile(rf"(?<=\d) ?({UNIT})$", re.IGNORECASE)
    cells, declared = table.columns[column], unit_in(table.header[column])
    units = [unit_in(cell) if suffix.search(cell) else declared for cell in cells]
    unit = declared or units[0]
    for row, cell in enumerate(cells):
        if cell and units[row] != unit:
            raise table.error(row, f"{cell!r} is not in the same unit as the other lengths.")
    table.columns[column] = [suffix.sub("", cell) for cell in cells]
    return unit


def place_names(table: Table, column: int) -> list[str]:
    for row, name in enumerate(table.columns[column]):
        if not name:
            cause = f"{table.header[column]!r} is empty. Fill it in, or remove a total or a note."
        elif name.startswith(COMMENT):
            cause = (
                f"{name!r} starts with a sign that marks a comment. Rename it, here and on every "
                "other line."
            )
        elif "E+" in name and number_readings(name):
            cause = (
                f"a spreadsheet has rounded an id to {name}. Format that column as text. "
                "Then enter the ids again."
            )
        else:
            continue
        raise table.error(row, cause)
    return table.columns[column]


def require_one_spelling(table: Table, roads: list[RoadRow]) -> None:
    """Refuse "paris" beside "Paris", which as two places would silently break routes."""
    seen: dict[str, tuple[str, int]] = {}
    for row, road in enumerate(roads):
        for name in (road.start, road.end):
            key = unicodedata.normalize("NFKC", name).casefold()
            key = key.replace(" ", "").rstrip(":,.").removesuffix(".0")
            first, line = seen.setdefault(key, (name, table.lines[row]))
            if name != first:
                raise table.error(
                    row,
                    f"is {name!r} the same place as {first!r} on line {line}? If it is, spell "
                    "both the same. If not, make the names more different.",
                )


def read_places(path: Path, names: Collection[str], encoding: str | None) -> dict[str, Fields]:
    """Each place's coordinates and other cells. Each of the roads' `names` must have a row."""
    table, schema = find_table(read_csv(path, encoding), [ON_EARTH, FLAT, ESTIMATES])
    if schema is ESTIMATES:
        for column in matching_columns(table.header, ESTIMATES["heuristic"]):
            table.numbers(column, "estimate")
    axes = read_axes(table, schema)
    key = name_column(table, set(names), axes)
    rows = table.other_fields(key, *axes)
    for column, axis in axes.items():
        limit = MAX_DEGREES.get(axis)
        for row, value in enumerate(table.numbers(column, axis, thousands=not limit)):
            if limit and abs(value) > limit:
                raise table.error(
                    row,
                    f"{axis} must be from -{limit} to {limit} degrees, not {value}. "
                    "Are the columns swapped, or are they x and y?",
                )
            rows[row][axis] = float(value)
    places: dict[str, Fields] = {}
    for row, name in enumerate(place_names(table, key)):
        first = places.setdefault(name, rows[row])
        if any(first.get(title) != rows[row].get(title) for title in axes.values() or table.header):
            raise table.error(row, f"{name!r} is listed again, with different numbers.")
    for name in names:
        if name not in places:
            close = spelt_like(name, places.keys() - names)
            advice = f" Is it {close[0]!r} there?" if close and not name.isdigit() else ""
            raise ValueError(f"{path.name} has no row for {name!r}, which is on a road.{advice}")
    return places


def read_axes(table: Table, schema: Schema) -> dict[int, str]:
    """The columns of coordinates, and which of "lat", "lon", "x" and "y" each holds."""
    if schema is ESTIMATES:
        return {}
    if not table.header_line:
        if any(re.search(r"[.,]\d*[1-9]", cell) for cell in table.columns[1] + table.columns[2]):
            headers = example_headers([ON_EARTH, FLAT], table.file.delimiter)
            raise table.error(
                0,
                f"these could be degrees, or x and y. Add the header {headers}, in the order of "
                "your columns.",
            )
        return {1: "x", 2: "y"}  # Nobody gives a map in whole degrees.
    axes = {find_column(table, schema, axis): axis for axis in schema if axis != "name"}
    # OSMnx calls degrees x and y. Once projected they are metres, and far larger.
    if schema is FLAT and matching_columns(table.header, ["osmid|street count"]):
        values = [value for i in axes for value in table.numbers(i, axes[i], thousands=False)]
        if max(map(abs, values)) <= MAX_DEGREES["lon"]:
            return dict(zip(axes, ["lon", "lat"], strict=True))
    return axes


def name_column(table: Table, names: set[str], axes: Collection[int]) -> int:
    """A file may have both ids and names. Choose the column that has most of the roads' names."""

    def score(column: int) -> tuple[int, bool]:
        is_noun = bool(re.fullmatch(f"(({NOUN}) ?)+", title_words(table.header[column])))
        return len(names.intersection(table.columns[column])), is_noun

    return max((i for i in range(len(table.header)) if i not in axes), key=score)
