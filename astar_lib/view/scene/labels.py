"""Place a map's labels so that none covers another, and each clearly belongs to its owner.

Each label gets a list of candidate places with costs, and simulated annealing picks among them.
"""

import json
import math
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from ...heuristics import Point
from .layers import Word

NAME_SIZE, SMALL_SIZE, LINE_HEIGHT = 13, 11.5, 14
CLEAR_MARGIN = 16  # by which a name should be nearer to its own marker than to any other
LABEL_GAP = 5, 0.5  # between two labels, across and down
# DejaVu Sans, in thousandths of an em, by code point: Latin, Greek and Cyrillic.
LETTER_WIDTHS = json.loads((files("astar_lib.view") / "static/letter_widths.json").read_bytes())

FORBIDDEN = 10_000  # the cost of a place that must not be taken
LEFT_OUT = 500  # the cost of having no place at all
LEADER = 60  # the cost of needing a leader line
LENGTH = 340  # added to every place of a road's length, so that it is left out before a name is
TEMPERATURES = [*np.geomspace(50, 1.5, 60), 0, 0, 0]


class Candidates(NamedTuple):
    """The places that a label could take. Each array has a row for each place."""

    anchors: np.ndarray  # the label's node, or a point on its road
    centres: np.ndarray
    halves: np.ndarray  # half the label's width and half its height
    costs: np.ndarray
    has_leader: np.ndarray

    @property
    def leader_ends(self) -> np.ndarray:
        return np.clip(self.anchors, self.centres - self.halves, self.centres + self.halves)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(letter_width(letter, bold) for letter in text)


def letter_width(letter: str, bold: bool) -> float:
    """In ems. The letters of other scripts are estimated."""
    widths = LETTER_WIDTHS["bold" if bold else "normal"]
    if ord(letter) < len(widths):
        return widths[ord(letter)] / 1000
    return 1.05 if unicodedata.east_asian_width(letter) in "WF" else 0.8


def as_point(values: np.ndarray) -> Point:
    x, y = values.round(2).tolist()
    return x, y


def box_gaps(centres: np.ndarray, half: np.ndarray | float, points: np.ndarray) -> np.ndarray:
    """How far each box is from each point: 0 if it covers the point."""
    return np.hypot(*np.maximum(abs(centres[:, None] - points) - half, 0).T).T


def crosses(
    tails: np.ndarray, heads: np.ndarray, boxes: np.ndarray, half: np.ndarray
) -> np.ndarray:
    """Does each line pass through each box? A box is given by its centre, and half its sides."""
    along, apart = (heads - tails) / 2, (heads + tails) / 2 - boxes
    aside = abs(along[..., 0] * apart[..., 1] - along[..., 1] * apart[..., 0])
    width = (half * abs(along[..., ::-1])).sum(axis=-1)
    return (abs(apart) < half + abs(along)).all(axis=-1) & (aside < width)


def count_covered(centres: np.ndarray, half: np.ndarray, points: np.ndarray) -> np.ndarray:
    """How many of the points each box covers."""
    low, high = centres.min(axis=0) - half, centres.max(axis=0) + half
    x, y = points[((low < points) & (points < high)).all(axis=1)].T
    return ((abs(centres[:, :1] - x) < half[0]) & (abs(centres[:, 1:] - y) < half[1])).sum(axis=1)


def name_candidates(
    node: int, half: np.ndarray, points: np.ndarray, radius: float, road_dots: np.ndarray
) -> Candidates:
    """Sixteen places beside a node, and rings of others further out that need a leader line."""
    angles = np.arange(16) * math.pi / 8
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    clear = np.clip(ways * 1.8, -1, 1) * half
    offsets = np.vstack([ways * (radius + gap) + clear for gap in (0.5, 16, 32, 56, 90)])
    own, others = points[[node]], np.delete(points, node, axis=0)
    centres, number = own + offsets, np.arange(len(offsets))
    anchors, halves = (np.broadcast_to(same, centres.shape) for same in (own, half))
    costs = 2.0 * (number % 4 > 0) + 6 * count_covered(centres, half + 1, road_dots)
    label = Candidates(anchors, centres, halves, costs, number >= 16)

    to_own = box_gaps(centres, half, own)
    to_others = box_gaps(centres, half, others)
    ambiguous = (to_others < to_own + 5) | (
        box_gaps(centres, 0, others) < box_gaps(centres, 0, own)
    )
    blocked = crosses(own, label.leader_ends[:, None], others, np.full(2, radius * 0.9))
    unusable = (to_others < radius) | np.where(label.has_leader[:, None], blocked, ambiguous)
    # A name that is almost as near to another marker still makes a reader look twice.
    doubt = np.maximum(to_own + CLEAR_MARGIN - to_others, 0).max(axis=1, initial=0)
    costs += 8 * doubt * ~label.has_leader
    costs += FORBIDDEN * unusable.any(axis=1) + label.has_leader * (LEADER + to_own[:, 0])
    return label


def length_candidates(
    text: str, road: np.ndarray, points: np.ndarray, radius: float, other_dots: np.ndarray
) -> Candidates:
    """Places on a road, which is given as a row of dots, and just to either side of it."""
    half = np.array([text_width(text, SMALL_SIZE) / 2 + 1.5, 6.5])
    shares = np.linspace(0.18, 0.82, 9)
    on_road = road[(shares * (len(road) - 1)).round().astype(int)]
    across = (road[-1] - road[0])[::-1] * (-1, 1) / max(math.dist(road[0], road[-1]), 1e-9)
    aside = across * (abs(across) @ half + 1.5)
    centres = np.vstack([on_road, on_road + aside, on_road - aside])
    beside = np.arange(len(centres)) >= len(shares)
    costs = LENGTH + np.tile(abs(shares - 0.5) * 30, 3) + 12 * beside
    costs += 45 * (count_covered(centres, half + 1, other_dots) > 0)
    costs += 45 * (count_covered(centres, half + 4, other_dots) > 0) * beside
    costs += FORBIDDEN * (box_gaps(centres, half, points) < radius - 1).any(axis=1)
    halves = np.broadcast_to(half, centres.shape)
    return Candidates(np.tile(on_road, (3, 1)), centres, halves, costs, np.zeros_like(beside))


def choose_places(
    labels: Sequence[Candidates], middle: np.ndarray, room: np.ndarray
) -> dict[int, Word]:
    """The place of each label that has one, as a Word with no text.

    A label reaches further from `middle` than `room` only if that saves a leader line.
    In each round every label moves to its cheapest place. Random noise in the costs falls from
    round to round, and the price of a clash rises, until the last rounds allow no clash at all.
    """
    every = Candidates(*map(np.concatenate, zip(*labels, strict=True)))
    owners = np.repeat(np.arange(len(labels)), [len(label.costs) for label in labels])
    outside = (abs(every.centres - middle) + every.halves > room).any(axis=1)
    every.costs[outside] += np.where(every.has_leader[outside], FORBIDDEN, LEADER)
    usable = every.costs < LEFT_OUT
    # NumPy is several times quicker with all the xs together in memory, and then all the ys.
    every = Candidates(*(np.asfortranarray(array[usable]) for array in every))
    owners = owners[usable]
    (anchors, centres, halves, costs, has_leader), ends = every, every.leader_ends
    firsts = np.searchsorted(owners, np.arange(len(labels) + 1))

    @cache
    def clashing_with(place: int) -> np.ndarray:
        clash = (abs(centres - centres[place]) < halves + halves[place] + LABEL_GAP).all(axis=1)
        clash |= has_leader & crosses(anchors, ends, centres[place], halves[place])
        if has_leader[place]:
            clash |= crosses(anchors[place], ends[place], centres, halves)
        return np.flatnonzero(clash)

    chosen: dict[int, int] = {}
    clashes, chance = np.zeros(len(owners)), np.random.default_rng(0)
    for temperature in TEMPERATURES:
        noisy = costs - chance.gumbel(0, temperature, len(costs))
        price = 70 + 400 / temperature if temperature else FORBIDDEN
        for label in reversed(range(len(labels))):  # Lengths come last, so they give way first.
            if label in chosen:
                clashes[clashing_with(chosen.pop(label))] -= 1
            own = slice(firsts[label], firsts[label + 1])
            options = noisy[own] + price * clashes[own]
            if options.min(initial=LEFT_OUT) < LEFT_OUT:
                chosen[label] = int(own.start + options.argmin())
                clashes[clashing_with(chosen[label])] += 1
    return {
        label: Word(
            as_point(anchors[place]),
            "",
            as_point(centres[place] - anchors[place]),
            as_point(ends[place] - anchors[place]) if has_leader[place] else None,
        )
        for label, place in chosen.items()
    }
