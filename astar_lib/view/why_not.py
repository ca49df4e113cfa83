"""Say why a node is not the next to be taken. The quiz, practice and the checker all use this."""

from collections.abc import Callable, Sequence
from typing import Protocol

from ..nodes import Node
from ..numbers import sums, together
from ..record import Entry, Step

ARRIVAL_RULES = {"queue": "has waited longest", "stack": "joined last"}


class OpenNode(Protocol):
    """An entry on the open list, from the library's search or from a learner's."""

    @property
    def node(self) -> Node: ...
    @property
    def g(self) -> float: ...
    @property
    def h(self) -> float: ...


def why_not_next(
    node: Node,
    open_list: Sequence[OpenNode],
    taken: Sequence[Node],
    order: str,
    *,
    goal_taken: bool = False,
    name: Callable[[Node], str] = str,
    figure: str = "",
) -> str:
    """One sentence on why `node` cannot follow the nodes in `taken`.

    `open_list` begins with the entry that should be taken. `order` is what the list is sorted by:
    "F", "G", "H", "depth" (held in `.g`), "queue" or "stack". A quiz must not give the answer
    away, so it passes the node's own priority as `figure`, and only that is quoted.

    >>> from astar_lib import dijkstra
    >>> step = dijkstra({"S": {"A": 1, "T": 5}, "A": {"T": 1}}, "S", "T").steps[1]
    >>> why_not_next("T", step.open_list, ["S"], "G")
    'T has G = 5, but A has G = 1, the lowest on the open list.'
    """
    if goal_taken:
        return "The goal has been taken already, and that ends the search."
    chosen = next((entry for entry in open_list if entry.node == node), None)
    if chosen is None:
        if node in taken:
            return f"{name(node)} was expanded at step {taken.index(node) + 1}, so it is closed."
        reason = f"{name(node)} has not been reached yet, so it is not on the open list."
        return reason if taken else f"{reason} At first the open list holds only the start."
    if order in ARRIVAL_RULES:
        return f"From a {order}, the search takes the entry that {ARRIVAL_RULES[order]}."
    if figure:
        return f"Its {order} is {figure}; is there a lower one?"
    first = open_list[0]
    if order == "F":
        own, lowest = (
            f"{g} + {h} = {f}" for g, h, f in sums([(e.g, e.h) for e in (chosen, first)])
        )
    else:
        own, lowest = together(*(e.h if order == "H" else e.g for e in (chosen, first)))
    return (
        f"{name(node)} has {order} = {own}, "
        f"but {name(first.node)} has {order} = {lowest}, the lowest on the open list."
    )


def why_tempting(step: Step, picked: Entry, open_list: Sequence[Entry], name: Callable) -> str:
    """A true thing about a wrong pick that may have made it look right, or "" if there is none."""
    search, node = step.search, name(picked.node)
    if search.is_goal(picked.node):
        goal = "a goal" if search.has_goal_test else "the goal"
        return f"{node} is {goal}, but the same rule decides when it is taken."
    if all(picked.g <= entry.g for entry in open_list):
        return f"{node} has the lowest G, which is Dijkstra's choice."
    if search.strategy.uses_h and all(picked.h <= entry.h for entry in open_list):
        return f"{node} has the lowest H, which is greedy search's choice."
    last = search.taken[step.index - 1]
    if picked.parent == last.arrival != open_list[0].parent:
        return f"{node} is next to {name(last.node)}, but the search may jump to any open node."
    return ""
