"""Immutable copies of a learner's variables, and their text for reports.

A recording needs each variable as it was after each line. `Freezer` makes those copies. Numbers,
strings and plain tuples stay as they are, a collection or object becomes a `Frozen`, and anything
else becomes an `Opaque`. So a recording can be pickled and compared without the learner's classes.
"""

from collections import deque
from collections.abc import Mapping
from fractions import Fraction
from itertools import islice
from operator import is_
from queue import Queue
from types import ModuleType
from typing import NamedTuple

import networkx as nx

from ...numbers import number

IMMUTABLE = {str, int, float, bool, type(None), type(...), Fraction}
MOST_DEPTH = 6  # Enough for an object that holds a heap of tuples that hold objects.
MOST_ITEMS_COPIED = 20_000
MOST_WORK_PER_SNAPSHOT = 500_000
MOST_WORK_ON_GIVEN_DATA = 10_000
BRACKETS = {"list": "[]", "set": "{}", "dict": "{}"}


class Frozen(NamedTuple):
    """A copy of a collection or an object. `keys` are a dict's keys or the attributes' names."""

    kind: str  # the name of its type
    items: tuple = ()
    keys: tuple | None = None
    identity: int = 0  # an object's `id`

    @property
    def is_object(self) -> bool:
        return self.keys is not None and self.kind != "dict"


class Opaque(NamedTuple):
    """Stands for a value that is not copied, such as a graph or a function."""

    description: str


Value = str | float | None | tuple  # A Frozen and an Opaque are tuples too.
Variables = dict[str, Value]
A_GRAPH, A_FUNCTION = Opaque("a graph"), Opaque("a function")


class Freezer:
    """Copies values. A collection that has not changed gets the same copy as last time."""

    def __init__(self) -> None:
        self.copies: dict[tuple[int, int], Value] = {}  # by id and depth
        self.done_this_snapshot: dict[tuple[int, int], object] = {}  # the originals
        self.work, self.work_limit = 0, MOST_WORK_PER_SNAPSHOT  # in items visited
        self.skipped: dict[int, object] = {}  # by id

    def skip_if_large(self, value: object) -> None:
        """A notebook's data, copied at each line, would leave no room to record the search."""
        trial = Freezer()
        trial.work_limit = MOST_WORK_ON_GIVEN_DATA
        trial.freeze_all((value,), 0)
        if trial.work > trial.work_limit:
            self.skipped[id(value)] = value

    def start_snapshot(self) -> None:
        """Start a new snapshot: anything may have changed since the last."""
        self.done_this_snapshot, self.work_limit = {}, self.work + MOST_WORK_PER_SNAPSHOT

    def variables(self, values: Mapping[str, object]) -> Variables:
        return dict(zip(values, self.freeze_all(tuple(values.values()), 0), strict=True))

    def freeze_all(self, items: tuple, depth: int) -> tuple:
        self.work += len(items)
        if IMMUTABLE.issuperset(map(type, items)):
            return items
        self.work += 10 * len(items)
        return tuple(
            [item if type(item) in IMMUTABLE else self.freeze(item, depth) for item in items]
        )

    def freeze(self, value: object, depth: int) -> Value:
        if type(value) is tuple and IMMUTABLE.issuperset(map(type, value)):
            return value
        if depth >= MOST_DEPTH or self.work > self.work_limit or id(value) in self.skipped:
            return Opaque("…")
        if type(value) is tuple:
            items = self.freeze_all(value, depth + 1)
            return value if same_objects(items, value) else items
        key = id(value), depth
        if key not in self.done_this_snapshot:
            self.done_this_snapshot[key] = value  # Holding it keeps its id from being used again.
            old = self.copies.get(key)
            new = self.with_frozen_items(shallow_copy(value), old, depth)
            self.copies[key] = old if new == old else new
        return self.copies[key]

    def with_frozen_items(self, frozen: Value, old: Value, depth: int) -> Value:
        """Finish a shallow copy, or reuse the `old` copy if nothing in it has changed."""
        if not isinstance(frozen, Frozen):
            return frozen
        if isinstance(old, Frozen) and old.kind == frozen.kind:
            self.work += len(frozen.items)
            if same_objects(old.items, frozen.items) and same_objects(
                old.keys or (), frozen.keys or ()
            ):
                return old
        depth += 2 if frozen.is_object else 1
        keys = frozen.keys and self.freeze_all(frozen.keys, depth)
        return Frozen(frozen.kind, self.freeze_all(frozen.items, depth), keys, frozen.identity)


def same_objects(these: tuple, those: tuple) -> bool:
    """Compare by identity, since == could run the learner's code."""
    return len(these) == len(those) and all(map(is_, these, those))


def shallow_copy(value: object) -> Value:
    """A value's top level as a `Frozen`, whose items are still the learner's own objects."""
    kind = type(value).__name__
    if isinstance(value, (dict, list, set, frozenset, deque)):
        if len(value) > MOST_ITEMS_COPIED:
            return Opaque(f"a {kind} of {len(value):,} items")
        if isinstance(value, dict):
            return Frozen("dict", tuple(value.values()), tuple(value))
        return Frozen(kind, tuple(value))
    if callable(value):
        return A_FUNCTION
    if isinstance(value, nx.Graph):
        return A_GRAPH
    if isinstance(value, Queue):
        return Frozen(kind, tuple(islice(value.queue, MOST_ITEMS_COPIED)))
    if isinstance(value, tuple):
        return Frozen(kind, tuple(value), getattr(value, "_fields", None))
    package = type(value).__module__.partition(".")[0]
    if package == "numpy" and hasattr(value, "tolist"):
        return shallow_copy(value.tolist()) if getattr(value, "ndim", 0) else value.tolist()
    if isinstance(value, Mapping) and len(value) <= 8:
        return shallow_copy(dict(value))
    if isinstance(value, ModuleType) or package in ("networkx", "astar_lib"):
        return Opaque(f"a {kind}")
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    names = [name for name in names if hasattr(value, name)]
    if not names:
        return Opaque(f"a {kind}")
    return Frozen(kind, tuple([getattr(value, name) for name in names]), tuple(names), id(value))


def show(value: object, width: int = 160) -> str:
    """Like `repr`, but shortened to about `width` characters."""
    return format_value(Freezer().freeze_all((value,), 0)[0], width)


def format_value(value: Value, width: int = 160) -> str:
    """The same as `show`, for a value that is already frozen."""
    if isinstance(value, Opaque):
        return value.description
    if isinstance(value, float):
        return number(value, 6) if 1e-4 < abs(value) < 1e15 else f"{value:zg}"
    if isinstance(value, int | Fraction) and max(map(abs, value.as_integer_ratio())) > 10**99:
        return "a number with 100 digits or more"  # Python refuses to write out the longest.
    if not isinstance(value, tuple):
        text = "..." if value is ... else repr(value)
        return text if len(text) <= max(width, 40) else f"{text[: max(width, 40)]}…"
    frozen = value if isinstance(value, Frozen) else Frozen("tuple", value)
    pieces: list[str] = []
    for index in range(len(frozen.items)):
        if width <= 0:
            pieces.append("…")
            break
        pieces.append(format_item(frozen, index, width))
        width -= len(pieces[-1]) + 2
    inside = ", ".join(pieces)
    if frozen.kind == "tuple":
        return f"({inside},)" if len(pieces) == 1 else f"({inside})"
    if frozen.kind in BRACKETS and (pieces or frozen.kind != "set"):
        return inside.join(BRACKETS[frozen.kind])
    if frozen.is_object or not pieces:
        return f"{frozen.kind}({inside})"
    return f"{frozen.kind}([{inside}])"


def format_item(frozen: Frozen, index: int, width: int) -> str:
    text = format_value(frozen.items[index], width)
    if frozen.keys is None:
        return text
    if frozen.is_object:
        return f"{frozen.keys[index]}={text}"
    return f"{format_value(frozen.keys[index], width)}: {text}"
