"""Keep a playground's drawing and menus in a file, for when its cell is next run."""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from IPython.core.getipython import get_ipython

from ...maps.grids import GROUND, make_grid
from ...nodes import Cell
from ...readers.files import write_files
from .lifetime import cell_id


class Drawing(NamedTuple):
    rows: list[str]  # as `make_grid` takes them
    start: Cell
    goal: Cell


def blank_drawing(rows: int, cols: int) -> Drawing:
    start, goal = (rows - rows // 4, 1 + cols // 8), (1 + rows // 4, cols - cols // 8)
    return Drawing([GROUND * cols] * rows, start, goal)


def drawing_file(blank: Drawing, position: int) -> Path | None:
    """One file for each cell, grid size and position in the cell. None outside a notebook."""
    shell = get_ipython()
    if not (shell and (run := shell.displayhook.exec_result)):
        return None
    folder = Path(os.environ.get("ASTAR_PROGRESS") or ".progress").absolute()
    file, by_code = (
        folder / f"drawing-{zlib.crc32(json.dumps([cell, blank, position]).encode())}.json"
        for cell in (cell_id(run), run.info.raw_cell)
    )
    if not file.exists():  # Version 3.0's site gave cells no id, so it went by their code.
        with suppress(OSError):
            by_code.rename(file)
    return file


def save_drawing(file: Path | None, drawing: Drawing, menus: dict[str, object]) -> None:
    if file:
        with suppress(OSError):  # A read-only folder must not stop the drawing.
            file.parent.mkdir(parents=True, exist_ok=True)
            write_files({file: json.dumps({**drawing._asdict(), "menus": menus}).encode()})


def load_drawing(file: Path | None, blank: Drawing) -> tuple[Drawing, dict[str, object]]:
    """The saved drawing and menus, or `blank` if the file is missing or damaged."""
    if file:
        with suppress(OSError, ValueError, LookupError, TypeError):
            saved = json.loads(file.read_bytes())
            drawing = Drawing(saved["rows"], tuple(saved["start"]), tuple(saved["goal"]))
            if {drawing.start, drawing.goal} <= set(make_grid(drawing.rows)):
                return drawing, dict(saved.get("menus", {}))
    return blank, {}
