"""Read a CSV of roads and a CSV of places, under the headers that people give them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .table import Table, matching, read_table, readings, words

Road = tuple[str, str, dict[str, Any]]
Places = dict[str, dict[str, Any]]

UNITS = {"km": "kms?|kilomet(?:re|er)s?", "m": "m|met(?:re|er)s?", "miles": "mi|miles?"}
UNIT = "|".join(UNITS.values())
NOUN = "city|town|place|node|vertex|station|stop|location|point|airport|id|osmid|name|label|code"

# The headers for each role, likeliest first: beside "from", a "source" may be a citation.
FROM = ["from", "origin|start|u", "source|src", "1|a"]
TO = ["to", "destination|target|v", "dest|dst|end", "2|b"]
LENGTH = [
    "weight",
    f"(.* )?(length|len|distance|dist)( .*)?|(weight )?({UNIT})",
    "cost( .*)?|edge (weight|cost)",
    "((travel )?time|duration)( .*)?|minutes|mins?|hours|seconds",
]
ROAD_ROLES = {
    "start": [f"(({NOUN}) ?)*({word})( ?({NOUN}))*" for word in FROM],
    "end": [f"(({NOUN}) ?)*({word})( ?({NOUN}))*" for word in TO],
    "length": LENGTH,
}
AXES = {
    "lat": "lat(itude)?( deg(rees)?| n)?",
    "lon": "(lon|lng|long|longitude)( deg(rees)?| e)?",
    "x": f"(pos )?x( ?(coord|coordinate|{UNIT}))?",
    "y": f"(pos )?y( ?(coord|coordinate|{UNIT}))?",
}
MAX_DEGREES = {"lat": 90, "lon": 180}


def unit_in(text: str) -> str | None:
    return next((u for u, p in UNITS.items() if re.search(rf"\b({p})$", words(text))), None)


def read_roads(path: Path) -> tuple[Table, list[Road], str | None]:
    """The table, a road for each of its rows, and the unit of length if it names one."""
    table, (start, end, length) = read_table(path, ROAD_ROLES, "from,to,length", headless=True)
    unit = strip_unit(table, length)
    extras = table.extras(start, end, length)
    roads = list(zip(names(table, start), names(table, end), extras, strict=True))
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
            cause = f"{table.header[column]!r} is empty. Fill it in, or remove a total or a note."
            raise table.fault(row, cause)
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
    roles = {"lat (or y)": [AXES["lat"], AXES["y"]], "lon (or x)": [AXES["lon"], AXES["x"]]}
    table, columns = read_table(path, roles, "name,lat,lon or name,x,y")
    axes = {a: i for a in AXES for i in columns if matching([table.header[i]], [AXES[a]])}
    if set(axes) not in ({"lat", "lon"}, {"x", "y"}) or len(table.header) < 3:
        raise ValueError(f"{path.name} needs the columns name, lat and lon, or name, x and y.")

    def fit(column: int) -> tuple[int, bool]:
        is_noun = bool(re.fullmatch(f"(({NOUN}) ?)+", words(table.header[column])))
        return len(wanted.intersection(table.columns[column])), is_noun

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
