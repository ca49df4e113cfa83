"""Pack films for stepper.js: one compressed message, sent once."""

import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from .board import MARGIN
from .film import Film
from .palette import PALETTE
from .pen import Pen, pen_at, png, sheet
from .scenery import paint_ground, paint_walls, paint_words

AS_THEY_ARE = (
    "title joined left parents taken walking figures unreached tally result says table font signs"
)


def layer(width: int, height: int, painter: Callable[[Pen], None], transparent: bool) -> str:
    figure = sheet(width, height, zoom=2)
    painter(pen_at(figure, 0, 0, width, height))
    return f"data:image/png;base64,{b64encode(png(figure, transparent)).decode()}"


@lru_cache(maxsize=2)  # Panels side by side, and the edits of a playground, share their walls.
def wall_layer(width: int, height: int, *grid: Any) -> str:
    return layer(width, height, lambda pen: paint_walls(pen, *grid), transparent=True)


def panel(film: Film) -> dict[str, Any]:
    board, ends = film.board, (film.start, film.goal)
    size, below = (board.width, board.height), None
    if board.kind == "cells":
        above = wall_layer(*size, board.rows, board.cols, board.unit, board.walls)
    else:
        below = layer(*size, lambda pen: paint_ground(pen, board, film.weight), transparent=False)
        above = layer(
            *size, lambda pen: paint_words(pen, board, film.weight, film.notes, ends), True
        )
    index = {node: i for i, node in enumerate(board.at)}
    moves = ["route", "fault"] if film.walking else ["open", "closed", "current", "route"]
    extras = ["mud"] * bool(board.mud) + ["parent"] * bool(film.table and board.kind != "cells")
    return {
        **{name: getattr(film, name) for name in AS_THEY_ARE.split()},
        **{name: getattr(board, name) for name in ("kind", "width", "height", "unit")},
        **{name: [index[n] for n in getattr(film, name)] for name in ("nodes", "route", "fault")},
        "below": below,
        "above": above,
        "names": list(map(str, board.at)),
        "at": list(board.at.values()),
        "grid": {"margin": MARGIN, "rows": len(board.rows), "cols": len(board.cols)},
        "blocked": board.blocked,
        "mud": board.mud,
        "key": [*moves[: 1 if film.walking and not film.fault else 4], *extras],
    }


def pack(films: Sequence[Film], columns: int, mode: str) -> bytes:
    message = {"panels": list(map(panel, films)), "columns": columns, "mode": mode}
    text = json.dumps({**message, "palette": PALETTE}, separators=(",", ":"), check_circular=False)
    return zlib.compress(text.encode(), level=1)
