"""Find each label on a map a place that covers no other label, marker or (if it can) road."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ..heuristics import Point
from .board import Board

NAME_SIZE, SMALL_SIZE = 13, 11.5


@dataclass
class Label:
    """A node's name over an optional note, or (with no name) a road's length."""

    name: str
    note: str
    anchor: Point
    options: list[tuple[Point, float]]  # centres to try, each with a penalty
    centre: Point | None = None

    @property
    def half(self) -> np.ndarray:
        width = max(text_width(self.name, NAME_SIZE, "bold"), text_width(self.note, SMALL_SIZE))
        return np.array([width / 2 + 2, 7.5 * (bool(self.name) + bool(self.note))])


@lru_cache(maxsize=2048)
def text_width(text: str, size: float, weight: str = "normal") -> float:
    font = FontProperties(size=size, weight=weight)
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] if text else 0


def node_label(name: str, note: str, anchor: Point) -> Label:
    label = Label(name if len(name) < 24 else name[:22] + "…", note, anchor, [])
    for gap in (12, 26, 48, 75):
        for turn in range(16):
            way = np.array([math.cos(turn * math.pi / 8), math.sin(turn * math.pi / 8)])
            x, y = anchor + way * gap + np.clip(way * 1.8, -1, 1) * label.half
            label.options.append(((x, y), (gap - 12) * 1.5 + (turn % 4 > 0)))
    return label


def road_label(text: str, a: Point, b: Point, bend: float) -> Label:
    along = np.subtract(b, a)
    across = np.array([-along[1], along[0]])
    options = []
    for share in (0.5, 0.42, 0.58, 0.33, 0.67, 0.25, 0.75):
        on_road = a + along * share + across * bend * 2 * share * (1 - share)
        for aside in (0, 14, -14):
            x, y = on_road + across / (math.hypot(*along) or 1) * aside
            options.append(((x, y), abs(share - 0.5) * 20 + abs(aside)))
    return Label("", text, options[0][0], options)


def place(labels: list[Label], board: Board, roads: list[tuple[Point, Point]]) -> list[Label]:
    """Move each label in turn to its best spot, a few times over. Leave out any that cannot fit."""
    markers = np.array([(*point, 11, 11) for point in board.at.values()])
    dots = [np.linspace(a, b, int(math.dist(a, b) / 4) + 2) for a, b in roads]
    road_dots = np.concatenate([*dots, np.empty((0, 2))])
    size = np.array([board.width, board.height])

    def clashes(label: Label, centres: np.ndarray) -> np.ndarray:
        others = [(*o.centre, *o.half) for o in labels if o.centre and o is not label]
        boxes = np.array([*markers, *others])
        touching = abs(centres[:, None] - boxes[:, :2]) < boxes[:, 2:] + label.half
        outside = (abs(centres - size / 2) > size / 2 - label.half).any(axis=1)
        return touching.all(axis=2).sum(axis=1) + outside

    for _ in range(3):
        for label in labels:
            centres = np.array([centre for centre, _ in label.options])
            covered = (abs(centres[:, None] - road_dots) < label.half).all(axis=2).sum(axis=1)
            cost = 1000 * clashes(label, centres) + covered * (4 if label.name else 1)
            label.centre = label.options[np.argmin(cost + [p for _, p in label.options])][0]
    for label in reversed(labels):
        if clashes(label, np.array([label.centre]))[0]:
            label.centre = None
    return [label for label in labels if label.centre]
