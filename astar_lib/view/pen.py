"""Draw on matplotlib axes in a board's pixels, whatever size the axes are."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..heuristics import Point
from .palette import PALETTE

# From the bottom up. The stepper paints what lies between ROADS and WALLS itself.
LAND, ROADS, FILLS, ROUTE, MARKERS, WALLS, WORDS = range(7)


class Pen:
    def __init__(self, ax: Axes, width: float, height: float) -> None:
        self.ax, self.width, self.height = ax, width, height
        box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
        self.points = min(box.width / width, box.height / height) * 72 / ax.figure.dpi  # per pixel
        ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
        ax.set_axis_off()

    def lines(
        self, lines: Iterable[Sequence[Point]], colour: str, width: float, layer: int, **style: Any
    ) -> None:
        # One line with gaps in it draws many times faster than a collection of lines.
        if isinstance(lines, np.ndarray):
            points = np.insert(lines.astype(float), lines.shape[1], np.nan, axis=1)
        else:
            points = np.array([point for line in lines for point in (*line, (np.nan, np.nan))])
        style = {"solid_capstyle": "round", "zorder": layer, **style}
        self.ax.plot(*points.reshape(-1, 2).T, c=PALETTE[colour], lw=width * self.points, **style)

    def dots(
        self, at: Sequence[Point], colour: str, radius: float, edge: float = 0, marker: str = "o"
    ) -> None:
        style: Any = {"mfc": PALETTE[colour], "mec": PALETTE["ink"], "mew": edge * self.points}
        size = 2 * radius * self.points
        self.ax.plot(*np.reshape(at, (-1, 2)).T, marker, ms=size, zorder=MARKERS, **style)

    def text(self, at: Point, text: str, size: float, colour: str = "ink", **style: Any) -> None:
        style = {"ha": "center", "va": "center", "zorder": WORDS, "parse_math": False, **style}
        self.ax.text(*at, text, size=size * self.points, color=PALETTE[colour], **style)


def sheet(width: float, height: float, zoom: float) -> Figure:
    """A figure outside pyplot, so a notebook does not show it of its own accord."""
    return Figure(figsize=(width / 72, height / 72), dpi=72 * zoom, facecolor="white")


def pen_at(figure: Figure, left: float, top: float, width: float, height: float) -> Pen:
    """A pen for one rectangle, in pixels, of a figure from `sheet`."""
    across, down = figure.get_size_inches() * 72
    box = left / across, 1 - (top + height) / down, width / across, height / down
    return Pen(figure.add_axes(box), width, height)


def png(figure: Figure, transparent: bool = False) -> bytes:
    """An opaque picture is cut to 256 colours, which keeps notebooks small."""
    figure.patch.set_visible(not transparent)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    image, file = Image.fromarray(np.asarray(canvas.buffer_rgba())), BytesIO()
    if not transparent:
        image = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    image.save(file, "png", compress_level=1 if transparent else 6)
    return file.getvalue()
