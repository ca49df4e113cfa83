"""One step of a film as a matplotlib picture. stepper.js paints the same things in a browser."""

import math
import textwrap
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.colors import to_rgb

from .board import MARGIN
from .film import Film
from .palette import PALETTE
from .pen import FILLS, MARKERS, ROUTE, WALLS, WORDS, Pen, pen_at, png, sheet
from .scenery import paint_ground, paint_walls, paint_words


def paint(pen: Pen, film: Film, step: int) -> None:
    board, at, step = film.board, film.board.at, min(step, len(film.taken))
    latest = {node: i for i, node in enumerate(film.nodes) if film.joined[i] <= step}
    states = {node: "open" if film.left[i] > step else "closed" for node, i in latest.items()}
    route, entry = [], film.taken[step - 1] if step else None
    if entry is not None:
        states[film.nodes[entry]] = "current"
    while entry is not None:
        route.append(film.nodes[entry])
        entry = film.parents[entry]
    last = step == len(film.taken)
    route = list(film.route) if last else route
    ups = {n: film.nodes[up] for n, i in latest.items() if (up := film.parents[i]) is not None}
    if film.walking:
        states, ups = {}, {}

    if board.kind == "cells":
        paint_cells(pen, film, states, ups)
        for node in at if film.font else ():
            figure = film.figures[latest[node]] if node in latest else film.unreached
            pen.text(at[node], film.notes.get(node, figure), film.font)
    else:
        paint_ground(pen, board, film.weight)
        paint_markers(pen, film, states, ups)
    paint_words(pen, board, film.weight, film.notes, (film.start, film.goal))
    width = {"cells": max(2, board.unit * 0.3), "places": 8, "streets": 3.5}[board.kind]
    alpha = 0.3 if film.font else 0.6 if board.kind == "places" else 0.9
    layer = WALLS if board.kind == "streets" else ROUTE
    pen.lines([[at[node] for node in route]], "route", width, layer, alpha=alpha)
    for outline in film.signs:
        pen.ax.fill(*np.transpose(outline), fc=PALETTE["ink"], ec="white", lw=0.8, zorder=WORDS)
    for a, b in pairwise(film.fault if last else ()):
        pen.lines([(at[a], at[b])], "fault", 3, WORDS, linestyle=":")
        pen.text(tuple(np.add(at[a], at[b]) / 2), "✖", 24, "fault")


def paint_markers(pen: Pen, film: Film, states: dict, ups: dict) -> None:
    at, unit, named = film.board.at, film.board.unit, film.board.kind == "places"
    pen.lines(((at[a], at[b]) for a, b in ups.items()), "parent", 2 if named else 0.9, FILLS)
    looks = [
        ("unreached", unit * 0.7 * named, 1 * named, "o"),
        ("closed", unit if named else unit * 1.3, 1.2 * named, "o"),
        ("open", max(unit, 2.5), 1.2 if named else 0.6, "s"),
        ("current", max(unit * 1.4, 5), 2.5 if named else 1.5, "o"),
    ]
    for state, radius, edge, marker in looks:
        points = [at[node] for node in at if states.get(node, "unreached") == state]
        pen.dots(points, state, radius, edge, marker)


def paint_cells(pen: Pen, film: Film, states: dict, ups: dict) -> None:
    board, at, unit = film.board, film.board.at, film.board.unit
    pixels = np.ones((len(board.rows), len(board.cols), 3))
    fills = {s: [at[n] for n in states if states[n] == s] for s in ("closed", "open", "current")}
    for colour, points in {"wall": board.blocked, **fills, "mud": board.mud}.items():
        cols, rows = ((np.reshape(points, (-1, 2)) - MARGIN) // unit).astype(int).T
        share = 0.35 if colour == "mud" else 1
        pixels[rows, cols] += share * (to_rgb(PALETTE[colour]) - pixels[rows, cols])
    extent = MARGIN, MARGIN + len(board.cols) * unit, MARGIN + len(board.rows) * unit, MARGIN
    pen.ax.imshow(pixels, extent=extent, interpolation="nearest", zorder=FILLS)
    paint_walls(pen, board.rows, board.cols, unit, board.walls)
    if unit < 8:
        return
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * (unit * 0.44 - 1)
    pen.lines((square + p for p in fills["open"]), "ink", 0.8, MARKERS, linestyle=(0, (3, 2)))
    pen.lines((square + p for p in fills["current"]), "ink", 2, MARKERS)
    ripple = np.array([(-0.3, 0.34), (-0.1, 0.22), (0.1, 0.34), (0.3, 0.22)]) * unit
    pen.lines((ripple + point for point in board.mud), "mud", 1, MARKERS)
    arrows = []
    for node, parent in ups.items() if unit >= 16 else ():
        way = complex(*np.subtract(at[parent], at[node])) / math.dist(at[parent], at[node]) * unit
        tips = (complex(*at[node]) + way * z for z in (0.36 + 0.09j, 0.47, 0.36 - 0.09j))
        arrows.append([(tip.real, tip.imag) for tip in tips])
    pen.lines(arrows, "parent", min(2.2, unit / 16), WALLS)


def write_table(pen: Pen, film: Film, step: int) -> None:
    assert film.table
    table = film.table
    waiting = [i for i in table["order"] if film.joined[i] <= step < film.left[i]]
    rows = [[table["title"], *table["heads"], "via"]]
    for i in waiting[:12]:
        via = "–" if (up := film.parents[i]) is None else film.nodes[up]
        rows.append([film.nodes[i], *(column[i] for column in table["columns"]), via])
    rows += [[f"and {len(waiting) - 12:,} more"]] if len(waiting) > 12 else []
    for line, (name, *cells) in enumerate(rows):
        y, weight = 14 + 23 * line, "normal" if line else "bold"
        pen.text((0, y), str(name)[:14], 13, ha="left", weight=weight)
        for column, cell in enumerate(cells, 1):
            x, align = (
                (102 + 48 * column, "right") if column < len(cells) else (66 + 48 * column, "left")
            )
            pen.text((x, y), str(cell)[:12], 13, ha=align, weight=weight)


def still(films: Sequence[Film], step: int, columns: int) -> bytes:
    """The whole view as a PNG, for wherever widgets cannot run."""
    width = max(film.board.width for film in films) + 12
    height = max(film.board.height for film in films) + 44
    alone = len(films) == 1
    words = textwrap.wrap(films[0].says[min(step, len(films[0].says) - 1)], 112) if alone else []
    size = 870 if alone else width * columns, height * math.ceil(len(films) / columns)
    size = size[0], size[1] + 20 * len(words)
    figure = sheet(*size, zoom=1)
    page = pen_at(figure, 0, 0, *size)
    for index, film in enumerate(films):
        left, top = index % columns * width + 6, index // columns * height
        page.text((left, top + 12), film.title, 13, ha="left", weight="bold")
        page.text((left, top + 29), film.heading(step), 12, ha="left")
        paint(pen_at(figure, left, top + 40, film.board.width, film.board.height), film, step)
    if alone and films[0].table:
        write_table(pen_at(figure, width + 10, 40, 340, height - 44), films[0], step)
    for line, text in enumerate(words):
        page.text((6, height + 8 + 20 * line), text, 13, ha="left")
    return png(figure)
