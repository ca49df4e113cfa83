"""Keep a playground's drawing in a file, so that it is there when its cell is next run."""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...maps.grids import GROUND, make_grid
from ...nodes import Cell
from ...readers.files import write_files
from .lifetime import running_cell


class Drawing(NamedTuple):
    rows: list[str]  # as `make_grid` takes them
    start: Cell
    goal: Cell


def blank_drawing(rows: int, cols: int) -> Drawing:
    start, goal = (rows - rows // 4, 1 + cols // 8), (1 + rows // 4, cols - cols // 8)
    return Drawing([GROUND * cols] * rows, start, goal)


def drawing_file(blank: Drawing, position: int) -> Path | None:
    """One file for each cell, grid size and position in the cell. None outside a notebook."""
    cell = running_cell()
    if cell is None:
        return None
    key = zlib.crc32(json.dumps([cell, blank, position]).encode())
    return Path(os.environ.get("ASTAR_PROGRESS") or ".progress", f"drawing-{key}.json").absolute()


def save_drawing(file: Path | None, drawing: Drawing) -> None:
    if file:
        with suppress(OSError):  # A read-only folder must not stop the drawing.
            file.parent.mkdir(parents=True, exist_ok=True)
            write_files({file: json.dumps(drawing._asdict()).encode()})


def load_drawing(file: Path | None, blank: Drawing) -> Drawing:
    """The saved drawing, or `blank` if the file is missing or damaged."""
    if file:
        with suppress(OSError, ValueError, LookupError, TypeError):
            saved = json.loads(file.read_bytes())
            drawing = Drawing(saved["rows"], tuple(saved["start"]), tuple(saved["goal"]))
            if {drawing.start, drawing.goal} <= set(make_grid(drawing.rows)):
                return drawing
    return blank
