"""The few decisions in which one search differs from another."""

from collections.abc import Callable
from math import isclose
from typing import NamedTuple

from .nodes import Node, alphabetical

Priority = float | tuple[float, ...]

# What decides between entries of equal priority. If that is equal too, the earlier entry wins.
TIE_BREAKS: dict[str, Callable[[Node, float], object]] = {
    "h": lambda node, h: h,
    "arrival": lambda node, h: 0,
    "name": lambda node, h: alphabetical(node),
}


def cheaper(new: float, old: float) -> bool:
    """Is `new` lower than `old`? Floats must differ by more than their rounding error."""
    if new >= old:
        return False
    is_exact = not isinstance(old - new, float)
    return is_exact or not isclose(new, old, rel_tol=1e-12)


def rounded(value: float) -> float:
    """Keep 12 digits of a float, so that sums which differ only by rounding error tie.

    >>> 0.1 + 0.2 == 0.3, rounded(0.1 + 0.2) == rounded(0.3)
    (False, True)
    """
    return float(f"{value:.12g}") if isinstance(value, float) else value


def lowest_f(g: float, h: float, arrival: int) -> float:
    return rounded(g + h)


def lowest_g(g: float, h: float, arrival: int) -> float:
    return rounded(g)


def lowest_h(g: float, h: float, arrival: int) -> float:
    return rounded(h)


def oldest(g: float, h: float, arrival: int) -> float:
    return arrival


def newest(g: float, h: float, arrival: int) -> float:
    return -arrival


ORDERED_BY: dict[object, str] = {
    lowest_f: "F",
    lowest_g: "G",
    lowest_h: "H",
    oldest: "arrival",
    newest: "arrival",
}
CONTAINERS: dict[object, str] = {oldest: "queue", newest: "stack"}


class Strategy(NamedTuple):
    """How a search orders its open list. The pictures get their labels from the properties."""

    name: str
    priority: Callable[[float, float, int], Priority]  # from G, H and arrival; lowest first
    replaces: Callable[[float, float], bool] = cheaper  # does a new G displace a node's old one?
    reopens: bool = False  # may that happen to a closed node?
    ties: str = "h"

    @property
    def ordered_by(self) -> str:
        """One of "F", "G", "H" and "arrival", or "priority" for a rule of one's own."""
        return ORDERED_BY.get(self.priority, "priority")

    @property
    def container(self) -> str:
        """One of "open list", "queue" and "stack"."""
        return CONTAINERS.get(self.priority, "open list")

    @property
    def uses_h(self) -> bool:
        return self.ordered_by not in ("G", "arrival")


ASTAR = Strategy("A*", lowest_f, reopens=True)
DIJKSTRA = Strategy("Dijkstra", lowest_g)
GREEDY = Strategy("Greedy", lowest_h)
BFS = Strategy("BFS", oldest, replaces=lambda new, old: False)
DFS = Strategy("DFS", newest, replaces=lambda new, old: True)
