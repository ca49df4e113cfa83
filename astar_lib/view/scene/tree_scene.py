"""A search as a tree: each entry of the open list hangs from the entry that made it."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from ...heuristics import Point
from ...record import Search
from ..playback import Playback
from .frames import Frames
from .labels import LINE_HEIGHT, SMALL_SIZE, text_width
from .layers import Layer, Scene, Word, end_markers, rectangle

Slots = dict[int, tuple[float, int]]  # the column and row of each entry that is shown
WIDEST_FAMILY = 7
GAP_ACROSS, GAP_DOWN, EDGE = 12, 21, 12
LABEL_SIZE, LETTER = 12.5, 7.6  # Labels are in a fixed-width font, so that a board lines up.


class TreeLayout:
    """Where the entries go after any step, in a picture of at most `columns` by `rows`."""

    def __init__(self, search: Search, columns: int, rows: int) -> None:
        self.search, self.columns = search, min(columns, WIDEST_FAMILY)
        self.children: dict[int | None, list[int]] = defaultdict(list)
        for entry in search.added:
            self.children[entry.parent].append(entry.arrival)
        self.whole_until = 0  # the last step at which the whole tree fits
        leaves, depth = 1, {0: 1}
        for entry in search.taken:
            children = self.children[entry.arrival]
            leaves += max(len(children) - 1, 0)
            depth |= dict.fromkeys(children, depth[entry.arrival] + 1)
            if leaves > columns or (children and depth[entry.arrival] >= rows):
                break
            self.whole_until += 1

    def whole(self, step: int) -> Slots:
        """Each leaf has a column of its own, and each parent is midway over its children."""
        joined, slots, leaves = self.search.timeline.joined, Slots(), 0

        def place(entry: int, row: int) -> float:
            nonlocal leaves
            below = [place(c, row + 1) for c in self.children[entry] if joined[c] <= step]
            slots[entry] = ((below[0] + below[-1]) / 2 if below else leaves), row
            leaves += not below
            return slots[entry][0]

        place(0, 0)
        return slots

    def family(self, step: int) -> Slots:
        """The entry just taken, with its children, its siblings and its parent's siblings.

        The top row is the way from the start to its grandparent, with a gap if that is too long.
        """
        way = [self.search.taken[step - 1].arrival]
        room = max(3, self.columns // 2 + 1)  # in the top row
        while len(way) < room + 3 and way[0]:  # The start's number is 0.
            way.insert(0, self.search.added[way[0]].parent or 0)
        top, parents = way[:-2] or way[:1], way[-3:]  # Each of the parents gets a row of children.
        slots: Slots = {entry: (column, 0) for column, entry in enumerate(top[-room:])}
        if len(top) > room:
            slots = {0: (0, 0)} | {entry: at for entry, at in slots.items() if at[0] > 1}
        for row, entry in enumerate(parents, 1):
            children = self.children[entry]
            keep = children.index(parents[row]) if row < len(parents) else 0
            children = children[max(0, keep + 1 - self.columns) :][: self.columns]
            centred = slots[entry][0] - (len(children) - 1) / 2
            first = min(max(centred, 0), self.columns - len(children))
            slots |= {child: (first + i, row) for i, child in enumerate(children)}
        return slots


def tree_frames(playback: Playback, size: tuple[int, int], steps: Iterable[int]) -> Frames:
    """The tree at each of some steps: all of it while it fits in `size`, and then a part."""
    search, steps = playback.search, list(steps)
    names = [search.label(entry.node) for entry in search.added]
    figure = max(playback.figures("tree"), key=len)
    across, down = box_size(names, figure)
    pitch = 2 * across + GAP_ACROSS, 2 * down + GAP_DOWN
    widest = max(3, int(size[0] // pitch[0]))
    tree = TreeLayout(search, widest, max(4, math.ceil(size[1] / pitch[1])))
    # The early steps share one layout, so that nothing moves as the tree grows.
    early = tree.whole(min(tree.whole_until, steps[-1]))
    joined, positions = search.timeline.joined, dict[int, dict[int, Point]]()
    for step in steps:
        if step <= tree.whole_until:
            slots = {entry: slot for entry, slot in early.items() if joined[entry] <= step}
        else:
            slots = tree.family(step)
        positions[step] = {
            entry: (round(EDGE + across + column * pitch[0]), round(EDGE + down + row * pitch[1]))
            for entry, (column, row) in slots.items()
        }

    partial = steps[-1] > tree.whole_until
    xs, ys = zip(*{point for frame in positions.values() for point in frame.values()}, strict=True)
    width = max(round(max(xs) + across + EDGE), 330 if partial else 0)
    height = round(max(ys) + down + EDGE) + (LINE_HEIGHT if partial else 0)
    scene = Scene("tree", width, height, list(range(len(names))), names, [], max(across, down))
    scene.layers = tree_layers(across, down)
    scene.inside = (0, down - 9) if figure else None
    if partial:
        note = Word(
            (width / 2, height - 12), "Shown: the start and the part near the last node taken."
        )
        since = tree.whole_until + 1
        scene.layers.append(Layer("words", [note], "faint", size=SMALL_SIZE, since=since))
    frames = playback.frames(scene)
    frames.positions = positions
    return frames


def box_size(labels: list[str], figure: str) -> tuple[float, float]:
    """Half the width and half the height of a box that holds any label, over its figure."""
    lines = {line for label in labels for line in label.splitlines()}
    wide = [text_width(line, LABEL_SIZE) for line in lines if not line.isascii()]
    width = max(LETTER * max(map(len, lines), default=1), text_width(figure, SMALL_SIZE), *wide)
    height = LABEL_SIZE * 1.2 * (1 + max(label.count("\n") for label in labels))
    return width / 2 + 7, (height + (LINE_HEIGHT if figure else 0)) / 2 + 4


def tree_layers(across: float, down: float) -> list[Layer]:
    box = Layer("stamps", [], "ink", shape=rectangle(across, down))
    layers = [
        Layer("lines", "links", "parent", size=1.5),
        Layer("lines", "route", "route", size=7, alpha=0.75, key="route"),
        replace(box, items="replaced", colour="road", fill="replaced", key="replaced"),
        replace(box, items="closed", fill="closed", key="closed"),
        replace(box, items="open", fill="open", dash=(4, 3), key="open"),
        replace(box, items="current", fill="current", size=2.6, key="just taken"),
        Layer("words", "names", "ink", size=LABEL_SIZE, font="mono"),
        Layer("words", "figures", "ink", size=SMALL_SIZE, font="italic"),
        *end_markers(8, (-across, -down)),
    ]
    return [replace(layer, grows=True) for layer in layers]
