"""Write out a learner's variables for each line of a replay, with what has just changed marked."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heappop
from typing import Any, NamedTuple

from ..analyse.learner_tables import LearnerTables, WrongValue
from ..run.tracing import Snapshot
from ..run.values import A_FUNCTION, A_GRAPH, Frozen, Value, Variables, format_item, format_value

MOST_ITEMS = 24  # of one collection. Any that has just changed is shown as well.
ITEM_WIDTH = 70  # characters


class ShownItem(NamedTuple):
    text: str
    fresh: bool
    note: str = ""  # the right value, where this one is wrong


class Variable(NamedTuple):
    function: str
    name: str
    kind: str  # of a collection; empty for any other value, which is then the only item
    items: tuple[ShownItem, ...]
    left_out: int = 0
    role: str = ""


class VariableTable:
    """Most lines change one variable at most, so each that is written out gets a number."""

    def __init__(self, tables: LearnerTables | None, marked: Sequence[WrongValue]) -> None:
        self.tables, self.marked = tables, marked
        self.numbers: dict[Variable, int] = {}
        self.known: dict[tuple, int] = {}
        self.latest: dict[str, Variables] = {}  # by function
        containers = tables.containers if tables else []
        self.attributes = {container.name.rpartition(".")[2] for container in containers}

    def add(self, index: int, snapshot: Snapshot) -> list[int]:
        """The numbers of a line's variables, and then of those of the calls that led to it."""
        held = [wrong for wrong in self.marked if wrong.is_held_at(index)]
        numbers = []
        for function, scope in reversed(snapshot.scopes.items()):
            variables = dict(self.unfolded(scope))
            earlier = self.latest.get(function, variables if index == 0 else {})
            self.latest[function] = variables
            for name, value in variables.items():
                own = [
                    w for w in held if (w.container.function, w.container.name) == (function, name)
                ]
                key = function, name, id(value), id(earlier.get(name, ...)), *map(id, own)
                if key not in self.known:
                    variable = self.write(function, name, value, earlier.get(name, ...), own, index)
                    self.known[key] = self.numbers.setdefault(variable, len(self.numbers))
                numbers.append(self.known[key])
        return numbers

    def unfolded(self, variables: Variables) -> Iterator[tuple[str, Value]]:
        """An object that holds the search's own collections is shown attribute by attribute."""
        for name, value in variables.items():
            if (
                isinstance(value, Frozen)
                and value.is_object
                and self.attributes & {*(value.keys or ())}
            ):
                names = [f"{name}.{key}" for key in value.keys or ()]
                yield from self.unfolded(dict(zip(names, value.items, strict=True)))
            elif value not in (A_FUNCTION, A_GRAPH):
                yield name, value

    def write(
        self, function: str, name: str, value: Value, old: Any, wrong: list[WrongValue], index: int
    ) -> Variable:
        if not isinstance(value, Frozen) or value.is_object:
            return Variable(
                function, name, "", (ShownItem(format_value(value, ITEM_WIDTH), value != old),)
            )
        pairs, order, role = keyed_items(value), list(range(len(value.items))), ""
        if value.kind in ("set", "frozenset"):
            order.sort(key=lambda i: format_value(value.items[i]))
        if self.tables and not self.tables.open_list.is_closed_list:
            container = self.tables.open_list.container
            if (container.function, container.name) == (function, name):
                ranked = popping_order(self.tables, value, index)
                order, role = (
                    ranked or order,
                    "open list, next out first" if ranked else "open list",
                )

        had = Counter(keyed_items(old) if isinstance(old, Frozen) else ())
        items: list[ShownItem] = []
        for i in order:
            had[pairs[i]] -= 1
            fresh, note = had[pairs[i]] < 0, self.note(value, i, wrong) if wrong else ""
            if len(items) < MOST_ITEMS or ((fresh or note) and len(items) < 2 * MOST_ITEMS):
                items.append(ShownItem(format_item(value, i, ITEM_WIDTH), fresh, note))
        return Variable(function, name, value.kind, tuple(items), len(order) - len(items), role)

    def note(self, frozen: Frozen, index: int, marked: list[WrongValue]) -> str:
        for wrong in marked:
            key = frozen.keys[index] if frozen.keys else None
            entry = wrong.container.entry(key, frozen.items[index])
            if self.tables and (entry.get(wrong.column.node), entry.get(wrong.column.value)) == (
                wrong.node,
                wrong.held,
            ):
                return f"{self.tables.letter(wrong)} should be {wrong.texts[1]}"
        return ""


def keyed_items(frozen: Frozen) -> tuple:
    return tuple(zip(frozen.keys, frozen.items, strict=True)) if frozen.keys else frozen.items


def popping_order(tables: LearnerTables, frozen: Frozen, index: int) -> list[int] | None:
    """Empty a copy of a heap. One that has been spoilt comes out as it really would."""
    open_list, priority = tables.open_list, tables.priority
    if not tables.is_heap:
        return None

    def rank(item: Value) -> Any:
        """How objects compare cannot be seen here, but the run shows how it settled their ties."""
        parts = item if type(item) is tuple else (item,)
        if not any(isinstance(part, Frozen) and part.keys is not None for part in parts):
            return item
        if priority is None or not tables.is_listed(priority):
            raise LookupError("The entries do not hold the number that they are ordered by.")
        entry = open_list.container.entry(None, item)
        turns = [
            at
            for at, node in open_list.taken.items()
            if node == entry[open_list.slot] and at > index
        ]
        return entry[priority.value], min(turns, default=math.inf)

    try:
        heap = [(rank(item), i) for i, item in enumerate(frozen.items)]
        return [heappop(heap)[1] for _ in frozen.items]
    except (TypeError, LookupError):
        return None
