"""Paint layers with matplotlib. static/paint.js paints them in a browser."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from PIL import Image

from ..heuristics import Point
from .scene.frames import Frame, Frames
from .scene.labels import text_width
from .scene.layers import Grid, Layer, Word, rectangle
from .scene.palette import PALETTE

PIXELS_PER_INCH = 96
SMALLEST_TEXT, TITLE_SIZE = 10, 14  # in pixels
# For the scripts that matplotlib's own font lacks. Linux, macOS and Windows each have some.
OTHER_FONTS = {
    "Noto Sans CJK JP",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
    "Hiragino Sans",
    "Arial Unicode MS",
    "Yu Gothic",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Nirmala UI",
}


class Painter:
    """Paints on some axes in a scene's pixels, whatever size the axes are."""

    def __init__(self, ax: Axes, width: float, height: float) -> None:
        self.ax, self.width, self.height, self.zorder = ax, width, height, 0
        box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
        self.points_per_pixel = min(box.width / width, box.height / height) * 72 / ax.figure.dpi
        ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
        ax.set_axis_off()

    def frame(self, frames: Frames, number: int) -> None:
        scene, frame = frames.scene, Frame(frames, number)
        colour = PALETTE[scene.background]
        self.ax.add_patch(Rectangle((0, 0), self.width, self.height, color=colour, lw=0, zorder=0))
        for layer in frames.layers:
            if layer.since <= number and layer.scales[0] <= 1 < layer.scales[1]:
                items = frame.part(layer.items) if isinstance(layer.items, str) else layer.items
                self.layer(layer, items, scene.grid)

    def layer(self, layer: Layer, items: Sequence, grid: Grid | None) -> None:
        """Paint a layer's items over all that has been painted so far."""
        self.zorder += 1
        if not items:
            return
        if layer.kind == "words":
            self.words(layer, items)
        elif layer.kind == "stamps":
            self.stamps(layer, items)
        elif layer.kind == "cells" and grid:
            self.cells(layer, items, grid)
        elif layer.fill:
            self.polygons(layer, items)
        else:
            self.lines(layer, items)

    def style(self, layer: Layer) -> dict[str, Any]:
        dash = (0, [length / layer.size for length in layer.dash]) if layer.dash else "solid"
        width = layer.size * self.points_per_pixel if layer.colour else 0
        return {"linewidth": width, "linestyle": dash, "alpha": layer.alpha, "zorder": self.zorder}

    def lines(self, layer: Layer, lines: Sequence) -> None:
        # One line with gaps in it draws many times faster than a collection of lines.
        points = [value for line in lines for point in (*line, (np.nan,) * 2) for value in point]
        style = {"solid_capstyle": "round", "dash_capstyle": "round", **self.style(layer)}
        self.ax.plot(*np.reshape(points, (-1, 2)).T, color=colour_of(layer.colour), **style)

    def polygons(self, layer: Layer, outlines: Any) -> None:
        style = {"fc": colour_of(layer.fill), "ec": colour_of(layer.colour), **self.style(layer)}
        self.ax.add_collection(PolyCollection(outlines, capstyle="round", **style), autolim=False)

    def stamps(self, layer: Layer, items: Sequence) -> None:
        # With each point as a complex number, multiplying rotates a shape and adding moves it.
        spots = np.array(items, dtype=float).view(complex)
        turns = np.exp(1j * np.angle(spots[:, -1:] - spots[:, :1]))
        outlines = spots[:, :1] + turns * np.array(layer.shape, dtype=float).view(complex).T
        self.polygons(layer, np.dstack([outlines.real, outlines.imag]))

    def cells(self, layer: Layer, centres: Sequence[Point], grid: Grid) -> None:
        pixels = np.zeros((grid.rows, grid.cols, 4), np.uint8)
        cols, rows = ((np.array(centres) - grid.margin) / grid.unit).astype(int).T
        pixels[rows, cols] = np.multiply(to_rgba(colour_of(layer.fill), layer.alpha), 255).round()
        right, bottom = (grid.margin + count * grid.unit for count in (grid.cols, grid.rows))
        extent = grid.margin, right, bottom, grid.margin
        self.ax.imshow(pixels, extent=extent, interpolation="none", zorder=self.zorder)

    def words(self, layer: Layer, words: Sequence[Word], va: str = "center") -> None:
        if leaders := [(word.at, np.add(word.at, word.leader)) for word in words if word.leader]:
            self.lines(Layer("lines", [], layer.colour, size=1.4, dash=(1, 2.6)), leaders)
        family = "DejaVu Sans Mono" if layer.font == "mono" else "DejaVu Sans"
        style: dict[str, Any] = {
            "size": max(layer.size, SMALLEST_TEXT) * self.points_per_pixel,
            "color": colour_of(layer.colour),
            "weight": "bold" if layer.font == "bold" else "normal",
            "style": "italic" if layer.font == "italic" else "normal",
            "zorder": self.zorder + 0.5,
            "parse_math": False,
            "in_layout": False,  # It lies within the axes, so savefig need not measure it.
        }
        if layer.fill:  # One collection draws far faster than a `bbox` for each text.
            self.polygons(replace(layer, colour=None), [box_behind(word, layer) for word in words])
        fonts = [family, *sorted(OTHER_FONTS.intersection(get_font_names()))]
        for (x, y), text, (dx, dy), _ in words:
            font = family if text.isascii() else fonts
            self.ax.text(x + dx, y + dy, text, family=font, ha=layer.align, va=va, **style)

    def title(self, text: str) -> None:
        size = TITLE_SIZE * self.points_per_pixel
        self.ax.set_title(text, size=size, loc="left", y=1, parse_math=False)

    def key(self, samples: Sequence[Layer], columns: int) -> None:
        """Put a legend under the picture."""
        legend = self.ax.legend(
            [self.legend_handle(sample) for sample in samples],
            [sample.key for sample in samples],
            loc="upper left",
            bbox_to_anchor=(0, 0),
            ncols=columns,
            frameon=False,
            fontsize=12 * self.points_per_pixel,
            handletextpad=0.6,
            handlelength=1.3,
            columnspacing=1,
            borderaxespad=0.1,
        )
        for text in legend.texts:
            text.set_parse_math(False)

    def legend_handle(self, sample: Layer) -> Line2D:
        colour, style = colour_of(sample.colour), self.style(sample)
        if sample.kind == "lines":
            return Line2D([], [], color=colour, **style)
        outline = np.multiply([*sample.shape, sample.shape[0]], (1, -1))
        style |= {"linestyle": "", "mew": style["linewidth"], "marker": outline}
        return Line2D(
            [], [], mfc=colour_of(sample.fill), mec=colour, ms=11 * self.points_per_pixel, **style
        )


def box_behind(word: Word, layer: Layer) -> np.ndarray:
    size, lines = max(layer.size, SMALLEST_TEXT), word.text.split("\n")
    across = max(text_width(line, size, layer.font == "bold") for line in lines) / 2
    centre = np.add(word.at, word.offset) - (across if layer.align == "right" else 0, 0)
    return centre + rectangle(across + 1.5, 0.6 * size * len(lines))


def colour_of(name: str | None) -> str:
    return PALETTE[name] if name else "none"


def paint_panels(
    figure: Figure, panels: Sequence[Frames], frame: int, columns: int, margin: Point = (0, 0)
) -> Painter:
    """Size a figure to hold some panels, with a `margin` to the right and below, and paint them.

    Return the first panel's painter.
    """
    separator = ": " if len(panels) == 1 else "\n"
    titles = [title_of(panel, min(frame, panel.last), separator) for panel in panels]
    lines = [line for title in titles for line in title.splitlines()]
    head = max(len(title.splitlines()) for title in titles) * 18 + (10 if lines else 0)
    widths = [panel.scene.width for panel in panels] + [text_width(x, TITLE_SIZE) for x in lines]
    width, height = max(widths) + 12, max(panel.scene.height for panel in panels) + head
    across, down = (
        width * columns + margin[0],
        height * math.ceil(len(panels) / columns) + margin[1],
    )
    figure.set_size_inches(across / PIXELS_PER_INCH, down / PIXELS_PER_INCH)
    painters = []
    for i, (panel, title) in enumerate(zip(panels, titles, strict=True)):
        size = panel.scene.width, panel.scene.height
        left, bottom = i % columns * width + 6, down - i // columns * height - head - size[1]
        ax = figure.add_axes((left / across, bottom / down, size[0] / across, size[1] / down))
        painters.append(painter := Painter(ax, *size))
        painter.frame(panel, min(frame, panel.last))
        painter.title(title)
    return painters[0]


def describe(figure: Figure, text: str) -> None:
    """Give a figure the alt text that a notebook stores with its picture."""
    vars(figure)["_repr_mimebundle_"] = lambda **options: ({}, {"image/png": {"alt": text}})


def title_of(panel: Frames, frame: int, separator: str = ": ") -> str:
    return separator.join(filter(None, [panel.title, panel.heading(frame)]))


def png(figure: Figure) -> bytes:
    """The picture is cut to 256 colours, which keeps notebooks small."""
    figure.set(dpi=PIXELS_PER_INCH, facecolor="white")
    canvas = FigureCanvasAgg(figure)
    with warnings.catch_warnings():
        # This picture only stands in for a browser's, which has fonts for every script.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas.draw()
    image, file = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"), BytesIO()
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")
    return file.getvalue()
