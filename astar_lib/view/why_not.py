"""Say why a node is not the next to be taken. The quiz and the practice questions use this."""

from collections.abc import Callable, Sequence

from ..nodes import Node
from ..record import Entry, Step


def why_not_open(node: Node, taken: Sequence[Node], name: Callable[[Node], str] = str) -> str:
    """Why a node is not on the open list, once the nodes in `taken` have been expanded."""
    if node in taken:
        return f"{name(node)} was expanded at step {taken.index(node) + 1}, so it is closed."
    reason = f"{name(node)} has not been reached yet, so it is not on the open list."
    return reason if taken else f"{reason} At first the open list holds only the start."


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
