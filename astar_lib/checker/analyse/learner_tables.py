"""The Gs, priorities and parents that a learner's code stored, set beside the right ones."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ...nodes import Node
from ...numbers import together
from ..run.values import format_value
from .containers import KEY, Container, Slot, first_number, is_number
from .methods import Way
from .trial import Reading, Trial

Role = Literal["G", "F", "H", "parent"]


class Column:
    """One value for each node, as one slot of a container's entries has it."""

    def __init__(self, container: Container, node: Slot, value: Slot) -> None:
        self.container, self.node, self.value, self.is_table = container, node, value, node == KEY
        self.stores: list[tuple[int, Node, Any]] = []  # each moment, node and new value
        before: set[tuple[Node, Any]] = set()
        for moment, entries in container.contents.items():
            after = [
                (e[node], e[value])
                for e in entries
                if e.get(node) in container.nodes and value in e
            ]
            self.stores += [(moment, *pair) for pair in after if pair not in before]
            before = set(after)

    def at(self, moment: int) -> dict[Node, Any]:
        """Of a node's several entries, the one with the lowest priority counts."""
        entries = self.container.at(moment)
        if not self.is_table:
            entries = sorted(entries, key=lambda entry: -abs(first_number(entry)))
        return {e[self.node]: e[self.value] for e in entries if self.node in e and self.value in e}


class WrongValue(NamedTuple):
    """A value that is wrong or out of date, or a node that is wrongly on or off the open list.

    A "costlier" value is right for the way through the node in hand, but a better way was known.
    """

    kind: Literal["wrong", "costlier", "stale", "missing", "stray"]
    role: Role
    step: int
    moment: int  # of the store, or else the end of the step
    container: Container
    node: Node
    way: Any = None  # the best Way to the node so far, unless it is a stray
    held: Any = None
    column: Any = None  # the Column that holds the value, if there is one

    @property
    def right(self) -> Any:
        if self.role == "parent":
            return self.way.parent and self.way.parent.node
        return getattr(self.way, self.role.lower())

    @property
    def texts(self) -> list[str]:
        """The value held and the right one, written so that they can be told apart."""
        if is_number(self.held) and self.role != "parent":
            return together(self.held, self.right)
        return [
            str(value) if type(value) is str else format_value(value)
            for value in (self.held, self.right)
        ]

    def is_held_at(self, moment: int) -> bool:
        """Has it been stored, and not yet overwritten or removed?"""
        column = self.column
        pairs = ((e.get(column.node), e.get(column.value)) for e in self.container.at(moment))
        return self.moment <= moment and (self.node, self.held) in pairs


class LearnerTables:
    """Finds the columns that serve as G, priority and parent, and the wrong values in them."""

    def __init__(self, trial: Trial, reading: Reading) -> None:
        self.trial, self.reading, self.open_list = trial, reading, reading.open_list
        self.turns, self.times = reading.turns, reading.times
        self.taken = {turn.node: step for step, turn in reversed(list(enumerate(self.turns, 1)))}
        self.ways = {node: [(0, way)] for node, way in self.turns[0].waiting.items()}
        for step, turn in enumerate(self.turns, 1):
            for way in turn.added:
                self.ways.setdefault(way.node, []).append((step, way))

    @cached_property
    def is_heap(self) -> bool:
        return self.open_list.is_heap(self.trial.history)

    @property
    def containers(self) -> list[Container]:
        """Those that hold the open list, the Gs and the parents."""
        return [part.container for part in (self.open_list, self.g, self.parents) if part]

    @property
    def has_goal(self) -> bool:
        return self.reading.case.goal in self.taken

    def step_at(self, moment: int) -> int:
        return bisect_right(self.times, moment)

    def best_way(self, node: Node, step: int) -> Way | None:
        """The best way to a node that had been found by the end of a step."""
        return next((way for found, way in self.ways.get(node, [])[::-1] if found <= step), None)

    def way_through(self, parent: Node, node: Node, step: int) -> Way | None:
        here, length = self.best_way(parent, step), self.reading.roads.get(parent, {}).get(node)
        if here is None or length is None:
            return None
        g = here.g + (1 if self.reading.method.counts_roads else length)
        return Way(node, g, self.reading.h[node], here, length)

    def agrees(self, role: Role, value: Any, way: Way | None, step: int) -> bool:
        if way is None:
            return False
        if role != "parent":
            return is_number(value) and math.isclose(
                value, getattr(way, role.lower()), rel_tol=1e-6
            )
        if way.parent is None:
            return value in (None, way.node)
        other = self.way_through(value, way.node, step)  # An equally good parent will do.
        return other is not None and math.isclose(other.g, way.g)

    def is_listed(self, column: Column) -> bool:
        return column.container is self.open_list.container and not self.open_list.is_closed_list

    def stores_in_steps(self, column: Column) -> Iterator[tuple[int, int, Node, Any]]:
        """Each step, moment, node and value, but for harmless entries of closed nodes."""
        takes = sorted(self.reading.order)  # What a second expansion stores belongs to no step.
        for moment, node, value in column.stores:
            step = self.step_at(moment)
            is_spare = self.is_listed(column) and self.taken.get(node, math.inf) <= step
            is_in_turn = step and takes[bisect_right(takes, moment) - 1] == self.times[step - 1]
            if is_in_turn and node in self.ways and value not in (None, math.inf) and not is_spare:
                yield step, moment, node, value

    def share(self, role: Role, column: Column) -> float:
        """How many of a column's values would be right in this role, from 0 to 1."""
        marks = [
            self.agrees(role, value, self.way_through(self.turns[step - 1].node, node, step), step)
            for step, _, node, value in self.stores_in_steps(column)
        ]
        return sum(marks) / (len(marks) or 1)

    @cached_property
    def columns(self) -> list[Column]:
        """The open list's own columns first, and then those of the tables by node."""
        own = self.open_list.container
        tables = [(each, KEY) for each in self.reading.containers if KEY in each.slots]
        sources = dict.fromkeys([(own, self.open_list.slot), *tables])
        every = [Column(c, node, slot) for c, node in sources for slot in c.slots if slot != node]
        return [column for column in every if column.stores]

    @cached_property
    def numeric(self) -> list[Column]:
        return [c for c in self.columns if all(v is None or is_number(v) for *_, v in c.stores)]

    @cached_property
    def g(self) -> Column | None:
        """The column that agrees best with G. A table that starts from 0 counts, even if wrong."""
        ranks = {}
        for column in self.numeric:
            share = self.share("G", column)
            from_zero = (self.reading.case.start, 0) in [store[1:] for store in column.stores]
            is_other = (
                share < 1
                and self.trial.task.informed
                and 1 in (self.share(role, column) for role in ("F", "H"))
            )
            if (share > 0.5 or (column.is_table and from_zero)) and not is_other:
                ranks[column] = (share == 1, column.is_table, share)
        return max(ranks, key=ranks.__getitem__, default=None)

    @cached_property
    def parents(self) -> Column | None:
        """The column that agrees best. A table that is filled with nodes counts, even if wrong."""
        ranks = {}
        for column in self.columns:
            *_, first = column.stores[0]
            share = self.share("parent", column)
            begins_with_node = first is None or first in self.reading.roads
            is_plain = column.value == ("value",) and column not in (self.g, self.priority)
            if share > 0.5 or (is_plain and begins_with_node):
                ranks[column] = (share, column.is_table)
        return max(ranks, key=ranks.__getitem__, default=None)

    @cached_property
    def priority(self) -> Column | None:
        """The column by which the nodes were taken, or failing that the one that looks like F."""
        ranks = {}
        for column in self.numeric:
            share, is_listed = self.share("F", column), self.is_listed(column)
            orders = self.may_order(column) and self.orders(column)
            if orders or (share > 0.5 and column is not self.g):
                ranks[column] = (orders, share, is_listed)
        return max(ranks, key=ranks.__getitem__, default=None)

    def may_order(self, column: Column) -> bool:
        """Could it be the priority? In a tuple that is the first part, and elsewhere not G or H."""
        *outer, key = [key for key in column.value if key != "value"] or [""]
        if outer or not any(self.stores_in_steps(column)):
            return False
        if self.is_listed(column) and not column.is_table and isinstance(key, int):
            return key == 0
        is_g = self.g is not None and (column is self.g or (key != "" and key == self.g.value[-1]))
        return not is_g and self.share("H", column) < 1

    def orders(self, column: Column) -> bool:
        """Did every node that was taken have this column's lowest value, and not only in ties?"""
        has_decided = False
        for moment, node in list(self.open_list.taken.items())[1:]:
            values = column.at(moment - 1)
            listed = map(values.get, self.open_list.nodes_at(moment - 1) & self.ways.keys())
            numbers = set(filter(is_number, listed))
            if values.get(node) != min(numbers, default=None):
                return False
            has_decided |= len(numbers) > 1
        return has_decided or column.value == (0,)

    @cached_property
    def wrong_values(self) -> list[WrongValue]:
        """By step. Within a step G comes first, because all else is worked out from it."""
        found = [*self.wrong_in("G", self.g), *self.misplaced_nodes()]
        if self.trial.task.orders_by != "depth":
            found += self.wrong_in("F", self.priority)
        found += self.wrong_in("parent", self.parents)
        return sorted(found, key=lambda wrong: wrong.step)

    @cached_property
    def ends(self) -> dict[int, int]:
        """The last moment of each step that ran to its end."""
        ends = {step: at - 1 for step, at in enumerate(self.times[1:], 1)}
        outcome, last = self.trial.outcome, self.turns[-1]
        is_goal_new = len(self.turns) > 1 and last.node not in self.turns[-2].waiting
        if is_goal_new and self.times[-1] not in self.open_list.taken:
            ends.popitem()  # The search may have returned in the middle of that step.
        is_unfinished = (
            outcome.crash or outcome.recording.cut or last.node == self.reading.case.goal
        )
        was_expanded = last.node in self.trial.log_after(self.times[-1])
        if was_expanded and not is_unfinished and last.node in last.waiting:
            ends[len(self.turns)] = len(self.trial.snapshots) - 1
        return ends

    def wrong_in(self, role: Role, column: Column | None) -> Iterator[WrongValue]:
        """Judge each step by what it left behind: a value may be built up over several lines."""
        if column is None:
            return
        stored = {
            (step, node): (at, value) for step, at, node, value in self.stores_in_steps(column)
        }
        improved = [(step, way.node) for step in self.ends for way in self.turns[step - 1].added]
        for step, node in dict.fromkeys([*stored, *improved]):
            end = self.ends.get(step, len(self.trial.snapshots))
            moment, value = stored.get((step, node), (end, None))
            way, kept = self.best_way(node, step), column.at(moment).get(node)
            if (
                way is None
                or kept is None
                or any(self.agrees(role, v, way, step) for v in (kept, value))
            ):
                continue
            here = self.turns[step - 1].node
            if value is None:
                yield WrongValue(
                    "stale", role, step, end, column.container, node, way, kept, column
                )
            elif value == kept or (step, node) in improved:
                through = self.way_through(here, node, step)
                is_costlier = (
                    value == here if role == "parent" else self.agrees(role, value, through, step)
                )
                kind: Any = "costlier" if is_costlier and through else "wrong"
                yield WrongValue(
                    kind, role, step, moment, column.container, node, way, value, column
                )

    def misplaced_nodes(self) -> Iterator[WrongValue]:
        """Those that joined the open list with no way to them, and those that failed to join it."""
        container, nodes_at = self.open_list.container, self.open_list.nodes_at
        for moment in container.changes:
            step = self.step_at(moment)
            for node in nodes_at(moment) - nodes_at(moment - 1) - nodes_at(self.times[0] - 1):
                if step and self.best_way(node, step) is None and step <= len(self.ends) + 1:
                    yield WrongValue("stray", "F", step, moment, container, node)
        for step, end in self.ends.items():
            for way in self.turns[step - 1].added:
                if way.node not in nodes_at(end):
                    yield WrongValue("missing", "F", step, end, container, way.node, way)

    def first_at_fault(self) -> WrongValue | None:
        """The first wrong value that could have led to the wrong step, or else the wrong result."""
        step = self.trial.wrong_step
        if not step:  # A priority that is not F does no harm if the whole order was right.
            is_cut = self.trial.outcome.recording.cut
            return next(
                (w for w in self.wrong_values if w.role != "F" or is_cut or not w.column), None
            )
        turn = self.turns[step - 1]
        ways = filter(None, [turn.waiting.get(turn.node), self.reading.method.passed_over(turn)])
        # What matters is the two nodes in question, and the Gs along the ways to them.
        nodes = {turn.node, *(node for way in ways for node in way.route)}
        for wrong in self.wrong_values:
            is_current = (
                wrong.role == "G" or wrong.node not in self.taken or self.taken[wrong.node] >= step
            )
            if wrong.step < step and wrong.role != "parent" and wrong.node in nodes and is_current:
                return wrong
        return None

    def letter(self, wrong: WrongValue) -> str:
        return self.trial.task.orders_by if wrong.role == "F" else wrong.role
