"""Turn the record of a search into a panel: its frames, open list and sentences."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import repeat
from numbers import Integral

import networkx as nx

from ..nodes import Node, alphabetical
from ..numbers import together
from ..problem import Heuristic, MissingEstimate, as_graph, estimate_reader
from ..record import Search
from ..search import roads_to_search
from .narration import Narrator, columns_of
from .scene.frames import NOBODY, Frames, OpenListRow, OpenListTable
from .scene.grid_scene import grid_scene
from .scene.layers import Scene
from .scene.layout import grid_of
from .scene.map_scene import FULL_SIZE, MOST_NAMED, lay_out

MOST_KEPT_APART = 100  # entries. In a longer search, two figures that differ may round alike.


class Playback:
    """Makes a search's panel, on a map or on its tree.

    A quiz turns `spoilers` off, so that nothing shows which node will be taken next.
    """

    def __init__(self, search: Search, spoilers: bool = True) -> None:
        self.search, self.spoilers = search, spoilers
        # A quiz asks which F is the lowest, so it must show every difference.
        self.columns = columns_of(
            search, apart=len(search.added) <= MOST_KEPT_APART or not spoilers
        )
        self.estimates: dict[Node, str] = {}  # every node's H, on a map with room to show them
        graph = search.graph
        if isinstance(graph, nx.Graph) and len(graph) <= MOST_NAMED and "H" in self.columns:
            self.estimates = estimates_shown(graph, search.heuristic, search.goal)
            for entry in search.added:
                self.estimates[entry.node] = self.columns["H"][entry.arrival]

    def figures(self, kind: str) -> list[str]:
        """What is written by each entry's node, on a scene of this kind."""
        columns, letter = self.columns, self.search.strategy.ordered_by
        if kind == "places" and self.estimates:
            return [f"H {h}" for h in columns["H"]]
        if kind in ("places", "streets") or letter == "arrival":
            return [""] * len(self.search.added)
        if letter in ("G", "H"):
            return [f"{letter}={x}" for x in columns[letter]] if kind == "tree" else columns[letter]
        parts = [f"{g}+{h}" for g, h in zip(columns["G"], columns["H"], strict=True)]
        if kind == "tree" and letter == "F" and self.spoilers:
            return [f"{f}={part}" for f, part in zip(columns["F"], parts, strict=True)]
        return parts

    def frames(self, scene: Scene) -> Frames:
        """The pictures alone: `narrate` adds the words."""
        search, on_tree = self.search, scene.kind == "tree"
        # On a tree each entry is a node of the scene. On a map a node shows its latest entry.
        nodes = [entry.arrival if on_tree else entry.node for entry in search.added]
        frames = Frames(scene, search.name, nodes[0], tally="{} expanded")
        frames.result = (
            f"route: {self.narrator(scene).route_length()}" if search.found else "no route"
        )
        if search.found:
            frames.goal = nodes[search.taken[-1].arrival]
        elif not on_tree and not search.has_goal_test:
            frames.goal = search.goal
        if scene.kind == "cells" and search.strategy.ordered_by in ("F", "G"):
            frames.blank = "∞"

        if scene.kind == "places":
            for node, h in self.estimates.items():
                frames.changes.append((scene.index[node], 0, "unreached", NOBODY, f"H {h}", 0, 0))
        numbers, figures = [scene.index[node] for node in nodes], self.figures(scene.kind)
        parents = [NOBODY if entry.parent is None else entry.parent for entry in search.added]
        vias = [NOBODY] + [numbers[parent] for parent in parents[1:]]
        joined, left, _ = search.timeline
        taken = [step * entry.closed for entry, step in zip(search.added, left, strict=True)]
        frames.changes += zip(numbers, joined, repeat("open"), vias, figures, repeat(0), taken)
        for i, entry in enumerate(search.added if on_tree else ()):
            if entry.replaced and not entry.closed:
                frames.changes.append((i, left[i], "replaced", vias[i], figures[i], 0, 0))

        frames.trail = list(zip(numbers, parents, strict=True))
        frames.routes = [NOBODY] + [entry.arrival for entry in search.taken]
        if not search.found:
            frames.routes[-1] = NOBODY
        frames.says = [""] * len(frames.routes)
        return frames

    def narrate(self, frames: Frames) -> None:
        """Give frames their open list and sentences."""
        narrator = self.narrator(frames.scene)
        frames.table = self.table(frames)
        steps = map(narrator.describe_step, self.search.expansions())
        frames.says = [narrator.describe_start(), *steps]

    def narrator(self, scene: Scene) -> Narrator:
        def label(node: Node) -> str:
            number = None if scene.kind == "tree" else scene.index.get(node)
            return self.search.label(node) if number is None else scene.names[number]

        return Narrator(self.search, label, self.columns, self.spoilers)

    def table(self, frames: Frames) -> OpenListTable:
        """Every row that the open list ever holds. Without spoilers: by name, and with no F."""
        search, trail = self.search, frames.trail
        heads = [head for head in self.columns if self.spoilers or head != "F"]
        figures = list(zip(*(self.columns[head] for head in heads), strict=True))
        joined, left, replaced = search.timeline
        if self.spoilers:
            entries = sorted(search.added)
        else:
            entries = sorted(search.added, key=lambda entry: alphabetical(entry.node))
        rows = []
        for entry in entries:
            i, old = entry.arrival, replaced.get(entry.arrival)
            via = NOBODY if entry.parent is None else trail[entry.parent][0]
            was = () if old is None else figures[old.arrival]
            mark = search.fate_of(old, entry).replace("moved", "moved up") if old else "new"
            rows.append(OpenListRow(trail[i][0], figures[i], via, joined[i], left[i], mark, was))
        return OpenListTable(search.strategy.container.capitalize(), heads, rows)


def shared_scene(
    playbacks: Sequence[Playback], size: tuple[int, int] = FULL_SIZE, grow: bool = False
) -> Scene:
    """One scene for searches of one graph, with room for the longest figure of any of them."""
    for playback in playbacks:
        require_unchanged(playback.search)
    search = playbacks[0].search
    graph = as_graph(search.graph)
    if sides := grid_of(graph):
        return grid_scene(graph, *sides, size, longest_in_cells(playbacks))
    figures = [f"H {h}" for playback in playbacks for h in playback.estimates.values()]
    return lay_out(graph, size, search.weight, max(figures, key=len, default=""), grow)


def longest_in_cells(playbacks: Sequence[Playback]) -> str:
    return max((figure for playback in playbacks for figure in playback.figures("cells")), key=len)


def estimates_shown(graph: nx.Graph, heuristic: Heuristic, goal: Node) -> dict[Node, str]:
    """H for each node that has one: a search needs none for nodes that it never reaches."""
    estimate, values = estimate_reader(graph, heuristic, goal), {}
    for node in graph:
        with suppress(KeyError, MissingEstimate):
            values[node] = estimate(node)
    return dict(zip(values, together(*values.values()), strict=True))


def resolve_step(last: int, step: int | None) -> int:
    """A step as asked for: None is the last, and one below zero counts back from the end."""
    if step is None:
        return last
    if not (isinstance(step, Integral) and -last - 1 <= step <= last):
        raise ValueError(f"This search has steps 0 to {last}, so there is no step {step!r}.")
    return step % (last + 1)


def require_search(search: object) -> None:
    if not isinstance(search, Search):
        raise ValueError(
            "This needs a search, such as astar(graph, start, goal, heuristic) returns, "
            f"not this {type(search).__name__}."
        )


def require_unchanged(search: Search) -> None:
    """Refuse to draw an old search over a graph that has since gained or lost its roads."""
    graph, added = as_graph(search.graph), search.added
    roads_from = roads_to_search(search, met=())
    expanded = search.taken[:-1] if search.found else search.taken
    # The moves that it tried, and those that it would try now, are compared by a checksum.
    checksum = sum(hash((entry.parent, entry.node, entry.g)) for entry in added[1:])
    checksum += sum(
        hash((expanded[way.step - 1].arrival, way.known.node, way.g)) for way in search.refused
    )
    try:
        unchanged = search.start in graph and checksum == sum(
            hash((entry.arrival, neighbour, entry.g + length))
            for entry in expanded
            for neighbour, length in roads_from(entry.node)
        )
    except (KeyError, ValueError):  # A node or a length has gone.
        unchanged = False
    if not unchanged:
        raise ValueError(
            "The graph has changed since this search ran. Run the search again or, "
            "to keep both, make your changes to graph.copy()."
        )
