"""What a search did. Only its events are stored; the state after a step is worked out on demand."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import heappop, heappush
from typing import Literal, NamedTuple

from msgspec import Struct

from .nodes import Node
from .numbers import number
from .problem import Graph, Heuristic, Weight, goal_reader, is_goal_test
from .spaces import StateSpace
from .strategies import Priority, Strategy


# A Struct is a dataclass that is several times as quick to make and to compare.
class Entry(Struct, order=True, gc=False):
    """One route to a node, on the open list. Entries sort in the order that they leave it."""

    priority: Priority
    tie: object  # decides between equal priorities: H, the name, or nothing
    arrival: int  # 0 for the first entry made, 1 for the next, and so on
    node: Node
    g: float
    h: float
    parent: int | None  # the arrival of the entry whose expansion made this one
    closed: bool = False  # taken from the open list
    replaced: bool = False  # by a later entry for the same node

    def __hash__(self) -> int:
        return self.arrival


class Refusal(Struct, gc=False):
    """A route that the open list did not accept."""

    step: int
    known: Entry  # the neighbour's, which it kept
    g: float


class Row(NamedTuple):
    """An entry as a learner reads it. F is G + H, except in greedy search, where it is H alone."""

    node: Node
    g: float
    h: float
    f: float
    parent: Node


# "moved" is a replacement that was not made for a lower G, as when DFS meets a waiting node again.
# "kept" and "closed" are refusals: the neighbour keeps its entry, or has been expanded already.
Fate = Literal["new", "improved", "reopened", "moved", "kept", "closed"]


class Offer(Struct, gc=False):
    """A route to a neighbour, and what became of it."""

    node: Node
    g: float  # by this route
    fate: Fate
    old: Entry | None  # the neighbour's entry until now
    new: Entry | None  # the entry made, unless the route was refused


class Expansion(Struct):
    """All that happened in one step."""

    step: int  # from 1
    entry: Entry
    rival: Entry | None  # the entry that was second on the open list
    offers: list[Offer]  # those accepted, then those refused


class Timeline(NamedTuple):
    """By arrival: the steps at which an entry joined and left the list, and what it replaced."""

    joined: list[int]
    left: list[int]
    replaced: dict[int, Entry]


@dataclass(eq=False, repr=False)
class Search:
    """A search's result, and its state after every step. It is true if it found a route."""

    strategy: Strategy
    graph: Graph
    start: Node
    goal: Node  # or the goal test
    heuristic: Heuristic
    weight: Weight
    found: bool = False
    added: list[Entry] = field(default_factory=list)  # in order of arrival
    taken: list[Entry] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.strategy.name

    @property
    def has_goal_test(self) -> bool:
        return is_goal_test(self.graph, self.goal)

    @property
    def is_goal(self) -> Callable[[Node], bool]:
        return goal_reader(self.graph, self.goal)

    @property
    def path(self) -> list[Node] | None:
        """The nodes from start to goal, or None when there is no route."""
        return self.route_to(self.taken[-1]) if self.found else None

    @property
    def cost(self) -> float:
        """The length of the path, or infinity when there is no route."""
        return self.taken[-1].g if self.found else math.inf

    @property
    def expanded(self) -> list[Node]:
        """The nodes in the order taken from the open list, the goal included."""
        return [entry.node for entry in self.taken]

    @cached_property
    def steps(self) -> Sequence["Step"]:
        """`steps[k]` is the state after k expansions."""
        return tuple(Step(self, k) for k in range(len(self.taken) + 1))

    @cached_property
    def timeline(self) -> Timeline:
        left = [len(self.taken) + 1] * len(self.added)
        for step, entry in enumerate(self.taken, 1):
            left[entry.arrival] = step
        joined = [0 if entry.parent is None else left[entry.parent] for entry in self.added]
        replaced: dict[int, Entry] = {}
        latest: dict[Node, Entry] = {}
        for entry in self.added:
            if old := latest.get(entry.node):
                replaced[entry.arrival] = old
                left[old.arrival] = min(left[old.arrival], joined[entry.arrival])
            latest[entry.node] = entry
        return Timeline(joined, left, replaced)

    def expansions(self) -> Iterator[Expansion]:
        """Each expansion, worked out from the record alone."""
        offers, left, waiting = self.offers(), self.timeline.left, self.added[:1]
        for step, entry in enumerate(self.taken, 1):
            while waiting and (waiting[0] is entry or left[waiting[0].arrival] < step):
                heappop(waiting)
            yield Expansion(step, entry, waiting[0] if waiting else None, offers[step])
            for offer in offers[step]:
                if offer.new:
                    heappush(waiting, offer.new)

    def offers(self) -> dict[int, list[Offer]]:
        """The routes that each step tried."""
        offers = defaultdict(list)
        joined, left, replaced = self.timeline
        for new, step in zip(self.added, joined, strict=True):
            old = replaced.get(new.arrival)
            fate = self.fate_of(old, new) if old else "new"
            offers[step].append(Offer(new.node, new.g, fate, old, new))
        for refusal in self.refused:
            old, step = refusal.known, refusal.step
            fate = "closed" if left[old.arrival] <= step else "kept"
            offers[step].append(Offer(old.node, refusal.g, fate, old, None))
        return offers

    def fate_of(self, old: Entry, new: Entry) -> Fate:
        """What replacing its entry did to a node."""
        if old.closed:
            return "reopened"
        if new.g < old.g and self.strategy.ordered_by != "arrival":
            return "improved"
        return "moved"

    def route_to(self, entry: Entry) -> list[Node]:
        """Follow an entry's parents back to the start, and turn the result round."""
        route = [entry.node]
        while entry.parent is not None:
            entry = self.added[entry.parent]
            route.append(entry.node)
        return route[::-1]

    def row(self, entry: Entry) -> Row:
        f = entry.h if self.strategy.ordered_by == "H" else entry.g + entry.h
        parent = None if entry.parent is None else self.added[entry.parent].node
        return Row(entry.node, entry.g, entry.h, f, parent)

    def label(self, node: Node) -> str:
        """A node's text. A state's may have several lines."""
        return str(self.graph.label(node) if isinstance(self.graph, StateSpace) else node)

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        goal = self.goal
        if self.has_goal_test:
            goal = self.taken[-1].node if self.found else "a goal"
        result = f"cost {number(self.cost)}" if self.found else "no route"
        return f"<{self.name} from {self.start} to {goal}: {result}, {len(self.taken)} expanded>"


@dataclass(frozen=True, repr=False, slots=True)
class Step:
    """The state of a search after `index` expansions."""

    search: Search
    index: int

    @property
    def current(self) -> Node:
        """The node just taken, or None before the first step."""
        return self.search.taken[self.index - 1].node if self.index else None

    @property
    def entries(self) -> list[Entry]:
        """The waiting entries, the next to be taken first."""
        joined, left, _ = self.search.timeline
        so_far = self.search.added[: bisect_right(joined, self.index)]
        return sorted(entry for entry in so_far if self.index < left[entry.arrival])

    @property
    def open_list(self) -> list[Row]:
        return [self.search.row(entry) for entry in self.entries]

    @property
    def closed(self) -> frozenset[Node]:
        """The nodes that have been taken and are not back on the open list."""
        taken = frozenset(entry.node for entry in self.search.taken[: self.index])
        return taken - {entry.node for entry in self.entries}

    def __repr__(self) -> str:
        took = f"took {self.current}, " if self.index else ""
        return f"<Step {self.index}: {took}{len(self.open_list)} open, {len(self.closed)} closed>"
