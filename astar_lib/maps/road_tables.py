"""Read a CSV of roads and a CSV of places, under the headers that people give them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .table import Table, read_table, readings, words

Road = tuple[str, str, dict[str, Any]]
Places = dict[str, dict[str, Any]]

UNITS = {"km": "kms?|kilomet(?:re|er)s?", "m": "m|met(?:re|er)s?", "miles": "mi|miles?"}
UNIT = "|".join(UNITS.values())
NOUN = "city|town|place|node|vertex|station|stop|location|point|airport|id|osmid|name|label|code"

# The headers for each role, likeliest first: beside "from", a "source" may be a citation.
FROM = [f"(({NOUN}) ?)*({t})( ?({NOUN}))*" for t in ("from", "origin|start|u", "source|src", "1|a")]
TO = [
    f"(({NOUN}) ?)*({t})( ?({NOUN}))*"
    for t in ("to", "destination|target|v", "dest|dst|end", "2|b")
]
LENGTH = [
    "weight",
    f"((road|edge) )?(length|len|distance|dist|weight)( in)?( ?({UNIT}))?|{UNIT}",
    f"cost( in)?( ?({UNIT}))?",
    "((travel )?time|duration)( .*)?|minutes|mins?|hours|seconds",
]
AXES = [
    {"lat": ["lat(itude)?( deg(rees)?| n)?"], "lon": ["(lon|lng|long|longitude)( deg(rees)?| e)?"]},
    {axis: [f"(pos )?{axis}( ?(coord|coordinate|{UNIT}))?"] for axis in "xy"},
]
MAX_DEGREES = {"lat": 90, "lon": 180}


def matching(header: Sequence[str], patterns: list[str]) -> list[int]:
    """The columns that fit the first pattern that any fits."""
    titles = [words(title) for title in header]
    found = ([i for i, t in enumerate(titles) if re.fullmatch(p, t)] for p in patterns)
    return next(filter(None, found), [])


def unit_in(text: str) -> str | None:
    return next((u for u, p in UNITS.items() if re.search(rf"\b({p})$", words(text))), None)


def read_roads(path: Path) -> tuple[Table, list[Road], str | None]:
    """The table, a road for each of its rows, and the unit of length if it names one."""
    roles = {"the start": FROM, "the end": TO, "the length": LENGTH}
    table = read_table(
        path,
        lambda row: all(matching(row, patterns) for patterns in roles.values()),
        "from,to,length",
        headless=lambda row: len(row) > 2 and row[2][:1].isdigit() and not any(row[3:]),
    )
    start, end, length = (table.only(matching(table.header, p), role) for role, p in roles.items())
    unit = strip_unit(table, length)
    roads = list(
        zip(names(table, start), names(table, end), table.extras(start, end, length), strict=True)
    )
    for row, value in enumerate(table.numbers(length, "length")):
        if value < 0:
            raise table.fault(row, f"the length is {value}, and a length cannot be negative.")
        roads[row][2]["weight"] = value
    return table, roads, unit


def strip_unit(table: Table, column: int) -> str | None:
    """Take the unit off lengths typed as "12 km", provided that they all share it."""
    suffix = re.compile(rf"(?<=\d) ?({UNIT})$", re.IGNORECASE)
    cells, declared = table.columns[column], unit_in(table.header[column])
    units = [unit_in(cell) if suffix.search(cell) else declared for cell in cells]
    unit = declared or units[0]
    for row, cell in enumerate(cells):
        if cell and units[row] != unit:
            raise table.fault(row, f"{cell!r} is not in the same unit as the other lengths.")
    table.columns[column] = [suffix.sub("", cell) for cell in cells]
    return unit


def names(table: Table, column: int) -> Sequence[str]:
    for row, name in enumerate(table.columns[column]):
        if not name:
            raise table.fault(row, f"there is no place under {table.header[column]!r}.")
        if "E+" in name and readings(name):
            cause = f"a spreadsheet has rounded an id to {name}. Format that column as text."
            raise table.fault(row, cause)
    return table.columns[column]


def require_one_spelling(table: Table, roads: list[Road]) -> None:
    """Refuse "paris" beside "Paris": as two places they would break routes without a word."""
    seen: dict[str, tuple[str, int]] = {}
    for row, road in enumerate(roads):
        for name in road[:2]:
            first, at = seen.setdefault(name.casefold().replace(" ", ""), (name, row))
            if name != first:
                raise table.fault(
                    row,
                    f"is {name!r} the same place as {first!r} on line {table.lines[at]}? "
                    "Spell them alike if so, and more differently if not.",
                )


def read_places(path: Path, wanted: set[str]) -> Places:
    """Each place's coordinates and other cells. `wanted` holds the names that the roads use."""

    def axes_in(row: list[str]) -> dict[str, list[int]]:
        pairs = ({axis: matching(row, p) for axis, p in pair.items()} for pair in AXES)
        return next((pair for pair in pairs if all(pair.values()) and len(row) > 2), {})

    def fit(column: int) -> tuple[int, bool]:
        is_noun = bool(re.fullmatch(f"(({NOUN}) ?)+", words(table.header[column])))
        return len(wanted.intersection(table.columns[column])), is_noun

    table = read_table(path, axes_in, "name,lat,lon (or name,x,y)")
    axes = {axis: table.only(found, axis) for axis, found in axes_in(table.header).items()}
    # A file may have both ids and names; the roads show which of them is meant.
    key = max(range(len(table.header)), key=lambda i: (i not in axes.values(), fit(i)))
    rows = table.extras(key, *axes.values())
    for axis, column in axes.items():
        limit = MAX_DEGREES.get(axis)
        for row, value in enumerate(table.numbers(column, axis, thousands=not limit)):
            if limit and abs(value) > limit:
                cause = f"{axis} must be from -{limit} to {limit} degrees, not {value}."
                raise table.fault(row, f"{cause} Are the columns swapped, or are they x and y?")
            rows[row][axis] = float(value)
    places: Places = {}
    for row, name in enumerate(names(table, key)):
        first = places.setdefault(name, rows[row])
        if any(first[axis] != rows[row][axis] for axis in axes):
            raise table.fault(row, f"{name!r} is listed again, with different coordinates.")
    return places
