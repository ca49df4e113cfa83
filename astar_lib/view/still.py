"""Panels as one PNG, for a report and for wherever widgets cannot run."""

import textwrap
from collections.abc import Sequence

from tabulate import tabulate

from .narration import quoted_name
from .optional import has_matplotlib
from .scene.frames import NOBODY, Frames
from .scene.layers import Layer, Word

MOST_ROWS_SHOWN = 12
SENTENCES = Layer("words", [], "ink", size=13, align="left")
TABLE = Layer("words", [], "ink", size=13, align="left", font="mono")
LETTER_WIDTH, ROW_HEIGHT = 8.1, 17  # at the most, in those two


def still(panels: Sequence[Frames], frame: int, note: str = "") -> bytes:
    """The PNG, with a `note` under it, or b"" if matplotlib is missing.

    A single panel gets its open list and sentences.
    """
    if not has_matplotlib():
        return b""
    from matplotlib.figure import Figure

    from .painter import paint_panels, png

    figure, scene, table, says = Figure(), panels[0].scene, [], ""
    if len(panels) == 1:
        table, says = table_lines(panels[0], frame), panels[0].says[frame]
    right = max(map(len, table), default=0) * LETTER_WIDTH + 12
    right = max(right, 640 - scene.width) if len(panels) == 1 and (says or note) else right
    lines = textwrap.wrap(says, int((scene.width + right) / 7.4))
    height = max(panel.scene.height for panel in panels)
    under = max(height, ROW_HEIGHT * len(table)) + 8
    below = under - height + ROW_HEIGHT * (len(lines) + bool(note))
    painter = paint_panels(figure, panels, frame, min(len(panels), 3), (right, below))
    painter.words(TABLE, [Word((scene.width + 12, 2), "\n".join(table))], va="top")
    painter.words(SENTENCES, [Word((0, under), "\n".join(lines))], va="top")
    figure.text(0.01, 0.005, note, size=9.5, style="italic", va="bottom")
    return png(figure)


def table_lines(panel: Frames, frame: int) -> list[str]:
    """The top of the open list, as fixed-width text."""
    if panel.table is None:
        return []
    (title, heads, rows), names = panel.table, panel.scene.names
    waiting = [row for row in rows if row.joined <= frame < row.left]
    cells = [
        [
            quoted_name(names[row.node]),
            *row.figures,
            "–" if row.via == NOBODY else quoted_name(names[row.via]),
        ]
        for row in waiting[:MOST_ROWS_SHOWN]
    ]
    sides = ["left", *["right"] * len(heads), "left"] if cells else None
    table = tabulate(cells, [title, *heads, "via"], disable_numparse=True, colalign=sides)
    more = len(waiting) - len(cells)
    return table.splitlines() + ([f"and {more:,} more"] if more else [])
