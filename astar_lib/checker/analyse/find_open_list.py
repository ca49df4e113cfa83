"""Find which of a learner's containers is the open list, and so the order of expansion."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...nodes import Node
from ..cases import Case
from ..run.values import Frozen
from .containers import Container, Slot, flatten, is_number
from .history import History
from .methods import Turn


class LearnerOpenList(NamedTuple):
    """One way to read a container as the open list."""

    container: Container
    slot: Slot  # where an entry has its node
    taken: dict[int, Node]  # by the moment at which each node was taken
    is_closed_list: bool  # The code keeps no open list: this is where it puts the nodes it takes.

    def nodes_at(self, moment: int) -> set[Node]:
        """The nodes that may still be taken, once the line at this moment has run."""
        held = {entry[self.slot] for entry in self.container.at(moment) if self.slot in entry}
        return {*self.container.nodes} - held if self.is_closed_list else held

    def is_heap(self, history: History) -> bool:
        *_, frozen = self.container.versions.values()
        is_popped = "heappop" in history.lines[min(self.taken)].calls
        return frozen.kind == "PriorityQueue" or (frozen.kind == "list" and is_popped)


def open_lists(
    containers: list[Container], history: History, case: Case, closed: bool
) -> Iterator[LearnerOpenList]:
    """Each container that nodes leave one at a time, beginning with the start.

    With `closed`, each container that they join in that way.
    """
    for container in containers:
        if closed or has_shrunk(container):
            found = [
                option
                for slot in container.slots
                if -2 not in slot  # the last node but one of a route
                for option in orders_of_removal(
                    LearnerOpenList(container, slot, {}, closed), history, case
                )
            ]
            if found:
                slot = max(found, key=slot_score).slot
                yield from (option for option in found if option.slot == slot)


def slot_score(open_list: LearnerOpenList) -> tuple[bool, int]:
    """An entry may hold a parent too, but the start has none, and fewer nodes are parents."""
    (first, start), *_ = open_list.taken.items()
    listed = [entry.get(open_list.slot) for entry in open_list.container.at(first - 1)]
    return listed.count(start) == 1, len(set(open_list.taken.values()))


def has_shrunk(container: Container) -> bool:
    before: tuple = ()
    for frozen in container.versions.values():
        after = frozen.keys or frozen.items
        if after[: len(before)] != before and not set(before) <= set(after):
            return True
        before = after
    return False


def orders_of_removal(
    candidate: LearnerOpenList, history: History, case: Case
) -> Iterator[LearnerOpenList]:
    """Read every removal as a step, and then only those made by one line.

    Code may also remove an entry in order to replace it.
    """
    removals = dict(removals_from(candidate))
    lines = dict.fromkeys(history.lines[at] for at in removals)
    choices = [removals]
    if len(lines) > 1:
        choices += [
            {at: removals[at] for at in removals if history.lines[at] is line} for line in lines
        ]
    for chosen in choices:
        if taken := order_of(chosen, candidate, history, case):
            yield candidate._replace(taken=taken)


def removals_from(candidate: LearnerOpenList) -> Iterator[tuple[int, set[Node]]]:
    before = Counter[Node]()
    for moment, entries in candidate.container.contents.items():
        after = Counter([entry[candidate.slot] for entry in entries if candidate.slot in entry])
        if gone := after - before if candidate.is_closed_list else before - after:
            yield moment, set(gone)
        before = after


def order_of(
    removals: dict[int, set[Node]], candidate: LearnerOpenList, history: History, case: Case
) -> dict[int, Node]:
    """When each node was taken, or nothing if these removals cannot be the steps of a search."""
    taken: dict[int, Node] = {}
    previous, entries = 0, candidate.container.contents.values()
    # Where nodes are numbers, a cost could be taken for one.
    is_doubtful = is_number(case.start) or candidate.is_closed_list
    if is_doubtful and any(
        e.get(candidate.slot) not in case.graph for each in entries for e in each
    ):
        return {}
    for at, gone in removals.items():
        if not taken and gone != {case.start}:
            # Some code expands the start without ever putting it on the list.
            if is_doubtful or not candidate.nodes_at(at - 1) <= {*case.graph[case.start]}:
                return {}
            previous = next(at for at, entries in candidate.container.contents.items() if entries)
            taken[when_held(case.start, previous, 0, candidate, history) or 1] = case.start
        if len(gone) > 1:  # Old entries for closed nodes may be cleared out along the way.
            gone = gone - set(taken.values())
        if len(gone) > 1:
            return {}
        line = history.lines[at]
        is_handed_on = line.has(ast.Return) or line.assigned - {candidate.container.name}
        for node in gone:
            if when := at if is_handed_on else when_held(node, at, previous, candidate, history):
                taken[when], previous = node, at
    return {} if candidate.is_closed_list and len(taken) < 2 else taken


def when_held(
    node: Node, removal: int, previous: int, candidate: LearnerOpenList, history: History
) -> int | None:
    """When a node was put in a variable. Some code removes it only after expanding it."""
    tails = [candidate.slot[index:] for index in range(len(candidate.slot) + 1)]
    for at in range(removal, previous, -1):
        snapshot, line = history.snapshots[at], history.lines[at]
        if snapshot.place.function in history.snapshots[removal].scopes and not line.is_loop:
            for name in snapshot.variables if snapshot.event == "call" else line.assigned:
                fields = dict(flatten(snapshot.variables.get(name), candidate.container.nodes))
                if node in map(fields.get, tails) and name != candidate.container.name:
                    return at
    return None


def neighbours_were_read(
    open_list: LearnerOpenList, turns: list[Turn], times: list[int], history: History
) -> bool:
    """Did the code go on to look at the neighbours of each node that it is said to have taken?

    A faulty search may overlook some, so half of them will do.
    """
    wanted = seen = 0
    for turn, began, ended in zip(turns, times, times[1:], strict=False):
        neighbours = {way.node for way in turn.added}
        unseen = neighbours - (open_list.nodes_at(ended - 1) - open_list.nodes_at(began - 1))
        for at in range(began + 1, ended):
            if unseen:
                unseen -= newly_held(history, at, open_list.container)
        wanted, seen = wanted + len(neighbours), seen + len(neighbours - unseen)
    return seen >= wanted / 2


def newly_held(history: History, at: int, container: Container) -> set[Node]:
    """What a line has put in variables that are not collections."""
    after = history.snapshots[at]
    old = history.snapshots[at - 1].scopes.get(after.place.function, {})
    return {
        part
        for name, value in after.variables.items()
        if value is not old.get(name) and (not isinstance(value, Frozen) or value.is_object)
        for _, part in flatten(value, container.nodes)
    }
