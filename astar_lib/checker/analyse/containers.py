"""The lists, sets, dicts and queues in a recording, each with its contents over time.

Nothing here depends on what a learner has called a variable.
"""

from bisect import bisect_right
from collections.abc import Collection, Hashable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import TypeGuard

from ...nodes import Node, is_cell
from ..run.tracing import Snapshot
from ..run.values import Frozen, Opaque, Value

Slot = tuple[Hashable, ...]  # where something lies in an entry: (1, "name") is entry[1].name
FlatEntry = dict[Slot, Value]  # the nodes and numbers in one entry, by slot
KEY: Slot = ("key",)  # A dict's entry has its key here, and the rest under "value".
MOST_PARTS = 8  # of one tuple or object that are looked at


class Container:
    """A variable or attribute that holds a collection, through the whole of a run."""

    def __init__(self, function: str, name: str, nodes: Collection[Node]) -> None:
        self.function, self.name, self.nodes = function, name, nodes
        self.versions: dict[int, Frozen] = {}  # at each moment when it changed
        self.flattened: dict[tuple, FlatEntry] = {}

    @cached_property
    def changes(self) -> list[int]:
        return list(self.versions)

    @cached_property
    def contents(self) -> dict[int, list[FlatEntry]]:
        """Its entries at each change."""
        return {moment: self.entries(frozen) for moment, frozen in self.versions.items()}

    @cached_property
    def slots(self) -> list[Slot]:
        entries = (entry for entries in self.contents.values() for entry in entries)
        return list(dict.fromkeys(slot for entry in entries for slot in entry))

    def entries(self, frozen: Frozen) -> list[FlatEntry]:
        if not frozen.keys:
            return [self.entry(None, item) for item in frozen.items]
        # In a table of flags, only the keys that are marked True count as being there.
        pairs = zip(frozen.keys, frozen.items, strict=True)
        return [self.entry(key, item) for key, item in pairs if item is not False]

    def entry(self, key: Value, item: Value) -> FlatEntry:
        # Most entries are still there at the next change. Pickling makes each number a new object.
        known = key, type(item), id(item) if isinstance(item, tuple) else item
        if known not in self.flattened:
            whole = item if key is None else Frozen("pair", (key, item), ("key", "value"))
            self.flattened[known] = dict(flatten(whole, self.nodes))
        return self.flattened[known]

    def at(self, moment: int) -> list[FlatEntry]:
        """Its entries once the line at this moment has run."""
        index = bisect_right(self.changes, moment)
        return self.contents[self.changes[index - 1]] if index else []


def flatten(value: Value, nodes: Collection[Node], slot: Slot = ()) -> Iterator[tuple[Slot, Value]]:
    """The nodes, numbers and other simple values inside a value, each with its slot."""
    if not isinstance(value, tuple) or (type(value) is tuple and value in nodes):
        yield slot, value
        return
    if isinstance(value, Opaque):
        return
    if is_cell(value):  # It may be a cell that is off the map, or two numbers.
        yield slot, value
    items, keys = (value.items, value.keys) if isinstance(value, Frozen) else (value, None)
    parts = list(zip(keys or range(MOST_PARTS), items[:MOST_PARTS], strict=False))
    if items and not keys and type(items[0]) is type(items[-1]):  # It may be a route.
        parts[:0] = zip((-1, -2), reversed(items), strict=False)
    if len(items) > 2 and is_cell(next(iter(nodes))):  # A row and a column may be side by side.
        yield from (
            ((*slot, i, i + 1), pair)
            for i, pair in enumerate(pairwise(items[:MOST_PARTS]))
            if is_cell(pair)
        )
    for key, item in parts:
        yield from flatten(item, nodes, (*slot, key))


def containers_in(snapshots: list[Snapshot], nodes: Collection[Node]) -> list[Container]:
    found: dict[Hashable, Container] = {}
    latest: dict[Hashable, Frozen] = {}

    def visit(key: Hashable, name: str, frozen: Frozen) -> None:
        if frozen.is_object:
            # An attribute belongs to its object, whichever variable holds that for the moment.
            for attribute, item in zip(frozen.keys or (), frozen.items, strict=True):
                if isinstance(item, Frozen) and name.count(".") < 2:
                    visit((frozen.identity, attribute), f"{name}.{attribute}", item)
        elif latest.get(key) != frozen:
            if key not in found:
                found[key] = Container(function, name, nodes)
            found[key].versions[index] = latest[key] = frozen

    seen: dict[tuple[str, str], Frozen] = {}
    for index, snapshot in enumerate(snapshots):  # noqa: B007
        if snapshot.event == "return" and snapshot.depth > len(snapshot.scopes):
            continue  # A recursion is unwinding, past the variables of its earlier calls.
        outer: set[int] = set()  # What a helper is given is its caller's container, not another.
        for function, variables in snapshot.scopes.items():
            for name, value in variables.items():
                if (
                    type(value) is Frozen
                    and seen.get((function, name)) is not value
                    and id(value) not in outer
                ):
                    seen[function, name] = value
                    visit((function, name), name, value)
            outer.update(map(id, variables.values()))
    return list(found.values())


def is_number(value: object) -> TypeGuard[float]:
    return type(value) in (int, float)


def first_number(entry: FlatEntry) -> float:
    """In most styles this is an entry's priority, though some negate it."""
    return next((value for value in entry.values() if is_number(value)), 0)
