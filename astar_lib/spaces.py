"""A graph that is made as it is searched, from a function that gives each state's moves."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from math import inf
from numbers import Real
from typing import NoReturn

from .nodes import Node, is_hashable
from .numbers import as_number

Successors = Callable[[Node], Mapping[Node, float] | Iterable[Node]]

CANNOT_LIST = (
    "A StateSpace cannot list its states: each is made only when a move reaches it. Begin with "
    "the start alone, and add the other states as you reach them."
)


class StateSpace:
    """`successors(state)` gives {next state: cost}, or just the next states if each costs 1.

    A search that meets more than `limit` states is stopped. `label` gives a state's text.

    >>> numbers = StateSpace(lambda n: {n + 1: 1, 2 * n: 3})
    >>> numbers[5]
    {6: {'weight': 1}, 10: {'weight': 3}}
    """

    def __init__(
        self, successors: Successors, *, limit: int = 1_000_000, label: Callable[[Node], str] = str
    ) -> None:
        for role, function in (("successors", successors), ("label", label)):
            if not callable(function):
                raise ValueError(f"{role} must be a function of one state, not {function!r}.")
        if not (isinstance(limit, Real) and 1 <= limit < inf):
            raise ValueError(f"The limit must be a number of states, 1 or more, not {limit!r}.")
        self.successors: Successors = successors
        self.limit: int = int(limit)
        self.label: Callable[[Node], str] = label
        self.met: set[Node] = set()  # by code that reads it as a graph
        self.latest: dict[Node, dict[Node, dict[str, float]]] = {}

    def moves(self, state: Node) -> Mapping[Node, float]:
        """The states one move away, each with the cost of that move."""
        given = self.successors(state)
        if isinstance(given, Mapping):
            return checked_costs(state, given)
        if not isinstance(given, Iterable):
            raise ValueError(
                f"The successors of {state!r} were returned as {given!r}. Return a list of "
                "states, which may be empty, or a dict from each state to its cost."
            )
        costs = {}
        for after in islice(given, self.limit + 1):  # A generator may never end.
            try:
                costs[after] = 1
            except TypeError:
                require_state(after, f"A successor of {state!r}")
                raise
        return costs

    def overflow(self) -> ValueError:
        return ValueError(
            f"Stopped after seeing more than {self.limit:,} states. The space may be endless, or "
            "too big for this search. If it is not endless, and you have enough memory, raise the "
            "limit: StateSpace(successors, limit=...)."
        )

    def __getitem__(self, state: Node) -> dict[Node, dict[str, float]]:
        """A state's moves as NetworkX gives a node's edges, so that code for maps runs here too."""
        require_state(state, "A state")
        # Such code asks for the same state again for each of its neighbours.
        if state not in self.latest:
            costs = self.moves(state)
            if state not in self.met:
                self.met = {state}  # No move led here, so this is the start of another search.
            self.met.update(costs)
            if len(self.met) > self.limit:
                self.met.clear()
                raise self.overflow()
            self.latest = {state: {after: {"weight": cost} for after, cost in costs.items()}}
        return self.latest[state]

    def neighbors(self, state: Node) -> Iterator[Node]:
        return iter(self[state])

    def get_edge_data(self, state: Node, after: Node) -> dict[str, float] | None:
        return self[state].get(after)

    @property
    def adj(self) -> "StateSpace":
        return self

    @property
    def edges(self) -> "Edges":
        return Edges(self)

    def __contains__(self, state: Node) -> bool:
        return is_hashable(state)

    def __iter__(self) -> NoReturn:
        raise ValueError(CANNOT_LIST)

    @property
    def nodes(self) -> NoReturn:
        raise ValueError(CANNOT_LIST)

    def __repr__(self) -> str:
        return f"<StateSpace of up to {self.limit:,} states>"


class Edges:
    """NetworkX's `graph.edges[a, b]` and `graph.edges(a, data=...)`, for one state at a time."""

    def __init__(self, space: StateSpace) -> None:
        self.space = space

    def __getitem__(self, move: tuple[Node, Node]) -> dict[str, float]:
        state, after = move
        return self.space[state][after]

    def __call__(self, state: Node = None, data: bool | str = False) -> list[tuple]:
        if state is None:
            raise ValueError(CANNOT_LIST)
        moves = self.space[state].items()
        if isinstance(data, str):
            return [(state, after, move.get(data)) for after, move in moves]
        return [(state, after, move) if data else (state, after) for after, move in moves]

    def __iter__(self) -> NoReturn:
        raise ValueError(CANNOT_LIST)


def checked_costs(state: Node, given: Mapping[Node, float]) -> Mapping[Node, float]:
    """The moves that can be made. One of infinite cost cannot."""
    costs = {after: as_number(cost) for after, cost in given.items()}
    for after, cost in costs.items():
        if not cost >= 0:
            raise ValueError(
                f"The move from {state!r} to {after!r} costs {given[after]!r}. "
                "A cost must be a number, and not negative."
            )
    return {after: cost for after, cost in costs.items() if cost != inf}


def require_state(state: Node, role: str) -> None:
    if not is_hashable(state):
        raise ValueError(
            f"{role} is {state!r}, which cannot be a key in a dict. A state must never change: "
            "use a tuple in place of each list, and a frozenset in place of each set."
        )
