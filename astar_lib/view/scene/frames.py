"""One panel of a stepper: a scene, and how its nodes change from frame to frame."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from ...heuristics import Point
from ...nodes import Node
from .layers import Layer, Scene, Word
from .palette import PALETTE

State = Literal["unreached", "open", "closed", "current", "replaced"]
NOBODY = -1  # in place of a node's number
KINDS = {"places": "A map", "streets": "A map", "cells": "A grid", "tree": "A search tree"}
STATES_IN_WORDS = {
    "current": "Just taken",
    "open": "Open",
    "closed": "Closed",
    "unreached": "Other nodes",
}
MOST_LISTED = 12  # nodes; a description only counts any more
MOST_DESCRIBED = 1000  # nodes; of a larger scene it gives only the ends
KEY_ORDER = ["open", "closed", "just taken", "replaced", "route", "way to parent"]
SCENE_FIELDS = """kind width height names at reach layers background radius labels figure_width
    inside grid bends"""
PANEL_FIELDS = "title tally result blank table says changes trail routes positions extras"


class Look(NamedTuple):
    """One node in one frame."""

    state: State = "unreached"
    parent: Node = None
    figure: str = ""  # written beside the node, or in its cell
    wrong: bool = False  # whether that figure is marked as a mistake


# (node, since, state, parent, figure, wrong, taken): a node's Look from frame `since` onwards, with
# nodes as numbers. Unless `taken` is 0, the node is current in that frame, and closed afterwards.
# This is a plain tuple because a long search makes tens of thousands.
LookChange = tuple[int, int, State, int, str, int, int]


class OpenListRow(Struct, array_like=True, gc=False):
    """An entry, which is on the open list from frame `joined` until frame `left`."""

    node: int
    figures: Sequence[str]
    via: int
    joined: int
    left: int
    mark: str  # what happened to it as it joined
    was: Sequence[str]  # the figures that it replaced


class OpenListTable(NamedTuple):
    title: str
    heads: list[str]
    rows: list[OpenListRow]  # in the order in which they are listed


@dataclass(eq=False)
class Frames:
    """A panel: any sequence of states of one scene, stored as what changes in each.

    `add` makes one frame at a time. For speed, `Playback.frames` fills in the lists directly.
    """

    scene: Scene
    title: str = ""
    start: Node = None
    goal: Node = None
    tally: str = ""  # follows the title, with the frame's number in place of {}
    result: str = ""  # joins the tally in the last frame
    blank: str = ""  # the figure of a node that has none
    in_words: str = ""  # more for the description, such as a question's roads
    table: OpenListTable | None = None
    extras: list[Layer] = field(default_factory=list)  # painted over the scene

    says: list[str] = field(default_factory=list)  # each frame's sentences
    changes: list[LookChange] = field(default_factory=list)  # each node's are in order of time
    # Every frame's route, as one tree. An item is a node, and the index of the item before it.
    trail: list[tuple[int, int]] = field(default_factory=list)
    routes: list[int] = field(default_factory=list)  # where in the trail each frame's route ends
    # A tree's nodes move, so it has the position of each visible node in each frame.
    positions: dict[int, dict[int, Point]] = field(default_factory=dict)
    looks: dict[Node, Look] = field(default_factory=dict)  # as `add` last left them
    trail_index: dict[tuple[int, int], int] = field(default_factory=dict)

    def add(self, looks: Mapping[Node, Look], route: Sequence[Node] = (), says: str = "") -> None:
        """Make the next frame. A node that is left out of `looks` stays as it was."""
        index, end = self.scene.index, NOBODY
        for node, look in looks.items():
            if self.looks.get(node) != look:
                state, parent, figure, wrong = self.looks[node] = look
                via = index.get(parent, NOBODY)
                self.changes.append((index[node], len(self.says), state, via, figure, wrong, 0))
        for node in route:
            step = index[node], end
            end = self.trail_index.setdefault(step, len(self.trail))
            if end == len(self.trail):
                self.trail.append(step)
        self.says.append(says)
        self.routes.append(end)

    @property
    def last(self) -> int:
        return len(self.says) - 1

    @property
    def layers(self) -> list[Layer]:
        return self.scene.layers + self.extras

    @property
    def ends(self) -> dict[str, int]:
        """The numbers of the start and the goal, for those that the scene has."""
        index, ends = self.scene.index, {"start": self.start, "goal": self.goal}
        return {end: index[node] for end, node in ends.items() if node in index}

    def heading(self, frame: int) -> str:
        parts = [self.tally.format(f"{frame:,}"), self.result if frame == self.last else ""]
        return " · ".join(filter(None, parts))

    def description(self, frame: int) -> str:
        """One frame in words, for a reader who cannot see the picture."""
        scene = self.scene
        looks = Frame(self, frame).looks if len(scene.at) <= MOST_DESCRIBED else {}

        def name(node: int) -> str:
            figure = looks[node][2] if looks and scene.radius else ""
            return " / ".join(scene.names[node].splitlines()) + (figure and f" ({figure})")

        groups = {end.capitalize(): [node] for end, node in self.ends.items()}
        for state, word in STATES_IN_WORDS.items():
            groups[word] = [node for node, look in looks.items() if look[0] == state]
        if len(groups["Other nodes"]) == len(looks):
            groups["Nodes"] = groups.pop("Other nodes")
        parts = [
            self.title,
            self.heading(frame),
            f"{KINDS[scene.kind]}, {len(looks or scene.at):,} nodes",
        ]
        for word, nodes in groups.items():
            names = [name(node) for node in nodes[:MOST_LISTED]]
            if len(nodes) > MOST_LISTED:
                names = [f"{len(nodes):,} nodes"]
            parts.append(f"{word}: {', '.join(names)}" if names else "")
        return " ".join(f"{part}." for part in [*parts, self.in_words.rstrip(".")] if part)

    def key(self) -> list[Layer]:
        """The legend: a sample of each layer that has a `key` and is used in some frame.

        Where the map does not name the start or the goal, the legend does.
        """
        scene, used = self.scene, {*self.ends, *(change[2] for change in self.changes)}
        if self.trail:
            used.add("route")
        if any(change[3] != NOBODY for change in self.changes):
            used.add("links")
        if any(change[6] for change in self.changes):
            used |= {"current", "closed"}
        found = {
            layer.key: layer.sample()
            for layer in self.layers
            if layer.key and (layer.items in used if isinstance(layer.items, str) else layer.items)
        }
        for end, node in self.ends.items():
            if end in found and scene.kind != "tree" and node not in scene.labels:
                found[end] = replace(found[end], key=f"{end}: {scene.names[node]}")
        return [found.pop(word) for word in KEY_ORDER if word in found] + list(found.values())


class Frame:
    """One frame of a panel, worked out from its changes. static/frames.js does the same."""

    def __init__(self, frames: Frames, number: int) -> None:
        self.frames, self.scene = frames, frames.scene
        self.at = frames.positions.get(number) or dict(enumerate(self.scene.at))
        self.looks = dict.fromkeys(self.at, ("unreached", NOBODY, "", 0))
        for node, since, state, parent, figure, wrong, taken in frames.changes:
            if since <= number and node in self.at:
                if 0 < taken <= number:
                    state = "current" if taken == number else "closed"
                self.looks[node] = state, parent, figure, wrong
        self.in_state = defaultdict(list)
        for node, look in self.looks.items():
            self.in_state[look[0]].append(self.at[node])
        # A tree may show only the last part of the route.
        self.route: list[Point] = []
        step, later = frames.routes[number], NOBODY
        while step != NOBODY and frames.trail[step][0] in self.at:
            node, step = frames.trail[step]
            self.route += [*reversed(self.scene.bend(node, later)), self.at[node]]
            later = node
        self.route.reverse()

    def part(self, name: str) -> Sequence:
        """The items of a layer whose `items` is a name, such as "route" or a node's state."""
        scene, at, route = self.scene, self.at, self.route
        links = ((look[1], node) for node, look in self.looks.items() if look[1] in at)
        match name:
            case "links":
                return [[at[a], *scene.bend(a, b), at[b]] for a, b in links]
            case "arrows":
                return [(*at[b], *at[a]) for a, b in links]
            case "route":
                return [route]
            case "strides":
                return [(*a, *b) for a, b in pairwise(route)]
            case "agent":
                return route[-1:]
            case "start" | "goal":
                end = self.frames.ends.get(name)
                return [at[end]] if end in at else []
            case "names" if scene.radius:
                return list(scene.labels.values())
            case "names":
                return [Word(at[n], scene.names[n], (0, -7 if scene.inside else 0)) for n in at]
            case "figures" | "wrong":
                return [
                    Word(at[node], text, offset)
                    for node, (_, _, figure, wrong) in self.looks.items()
                    if wrong == (name == "wrong")
                    and (text := figure or self.frames.blank)
                    and (offset := scene.beside.get(node, scene.inside))
                ]
        return self.in_state[name]


def description(panels: Sequence[Frames], frame: int) -> str:
    """The alt text of some panels."""
    return " ".join(panel.description(min(frame, panel.last)) for panel in panels)


def browser_data(panels: Sequence[Frames]) -> dict[str, object]:
    """What static/stepper.js needs to paint some panels."""
    scenes = list(dict.fromkeys(panel.scene for panel in panels))
    return {
        "palette": PALETTE,
        "scenes": [{name: getattr(s, name) for name in SCENE_FIELDS.split()} for s in scenes],
        "panels": [
            {name: getattr(panel, name) for name in PANEL_FIELDS.split()}
            | {"scene": scenes.index(panel.scene), "key": panel.key(), **panel.ends}
            for panel in panels
        ],
    }
