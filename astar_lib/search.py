"""One best-first loop, and five searches that differ only in the strategy they give it.

A graph is a NetworkX graph, a dict of neighbours or a StateSpace. A goal is a node, or a function
that says whether a node is one. `ties` is "h" (the lower first), "arrival" or "name".
"""

from collections.abc import Callable, Sized
from heapq import heappop, heappush

from .nodes import Node, alphabetical
from .problem import (
    GraphLike,
    Heuristic,
    Roads,
    Weight,
    as_graph,
    estimate_reader,
    has_lengths,
    is_goal_test,
    move_reader,
    require_node,
    road_reader,
    weight_in,
    zero,
)
from .record import Entry, Refusal, Search
from .spaces import StateSpace
from .strategies import ASTAR, BFS, DFS, DIJKSTRA, GREEDY, TIE_BREAKS, Strategy


def best_first(
    strategy: Strategy,
    graph: GraphLike,
    start: Node,
    goal: Node,
    heuristic: Heuristic = zero,
    weight: Weight = "weight",
) -> Search:
    """Take the first entry off the open list and offer its neighbours, until the goal."""
    search = new_search(strategy, graph, start, goal, heuristic, weight)
    open_list = OpenList(search)
    is_goal = search.is_goal
    roads_from = roads_to_search(search, met=open_list.latest)

    open_list.offer(start, g=0, parent=None)
    while entry := open_list.take_first():
        if is_goal(entry.node):
            search.found = True
            break
        for neighbour, length in roads_from(entry.node):
            open_list.offer(neighbour, entry.g + length, entry)
    return search


class OpenList:
    """A heap of entries, lowest priority first, which records in `search` all that it does."""

    def __init__(self, search: Search) -> None:
        self.heap: list[Entry] = []
        self.latest: dict[Node, Entry] = {}  # for each node that has been met
        self.added, self.taken, self.refused = search.added, search.taken, search.refused
        self.estimate = estimate_reader(search.graph, search.heuristic, search.goal, search.start)
        self.priority, self.replaces = search.strategy.priority, search.strategy.replaces
        self.reopens, self.tie_break = search.strategy.reopens, TIE_BREAKS[search.strategy.ties]

    def offer(self, node: Node, g: float, parent: Entry | None) -> None:
        """Put this route to a node on the list, unless the node keeps its old one."""
        known = self.latest.get(node)
        if known is None:
            h = self.estimate(node)
        elif self.replaces(g, known.g) and (self.reopens or not known.closed):
            h = known.h
            known.replaced = True
        else:
            self.refused.append(Refusal(len(self.taken), known, g))
            return

        arrival = len(self.added)
        priority = self.priority(g, h, arrival)
        came_from = parent.arrival if parent else None
        entry = Entry(priority, self.tie_break(node, h), arrival, node, g, h, came_from)
        heappush(self.heap, entry)
        self.latest[node] = entry
        self.added.append(entry)

    def take_first(self) -> Entry | None:
        """Remove the first entry and close its node. None if the list is empty."""
        while self.heap:
            entry = heappop(self.heap)
            if not entry.replaced:  # A heap cannot delete an entry, so old ones are skipped here.
                entry.closed = True
                self.taken.append(entry)
                return entry
        return None


def new_search(
    strategy: Strategy,
    graph: GraphLike,
    start: Node,
    goal: Node,
    heuristic: Heuristic,
    weight: Weight,
) -> Search:
    """Check the arguments, and make the empty record that the search will fill in."""
    if strategy.ties not in list(TIE_BREAKS):
        raise ValueError(f"ties must be 'h', 'arrival' or 'name', not {strategy.ties!r}.")
    if not isinstance(graph, StateSpace):
        graph = as_graph(graph)
    require_node(graph, start, "start")
    if not is_goal_test(graph, goal):
        require_node(graph, goal, "goal")
    weight = weight_in(graph, weight)
    if strategy.ordered_by == "arrival" and weight == "weight" and not has_lengths(graph):
        weight = None  # A queue or a stack needs no lengths, so count steps.
    return Search(strategy, graph, start, goal, heuristic, weight)


def roads_to_search(search: Search, met: Sized) -> Callable[[Node], Roads]:
    """Make a function that gives a node's neighbours, each with a length that has been checked.

    If `ties` is "name", the roads are sorted by name. A queue or a stack has no ties to break, so
    only the order of filling it can follow the names.
    """
    if isinstance(search.graph, StateSpace):
        roads_from = move_reader(search.graph, search.weight, met)
    else:
        roads_from = road_reader(search.graph, search.weight)
    if search.strategy.ties != "name":
        return roads_from
    backwards = search.strategy.container == "stack"  # The last one in is the first one out.
    return lambda node: sorted(
        roads_from(node), key=lambda road: alphabetical(road[0]), reverse=backwards
    )


def astar(
    graph: GraphLike,
    start: Node,
    goal: Node,
    heuristic: Heuristic,
    weight: Weight = "weight",
    *,
    ties: str = "h",
    reopen: bool = True,
) -> Search:
    """Lowest G + H first. The route is a shortest one if H never overestimates.

    With `reopen=False` a closed node stays closed, and that promise needs a consistent H.

    >>> roads = {"S": {"A": 1, "G": 10}, "A": {"G": 3}}
    >>> astar(roads, "S", "G", {"S": 4, "A": 2, "G": 0}).path
    ['S', 'A', 'G']
    """
    strategy = ASTAR._replace(ties=ties, reopens=reopen)
    return best_first(strategy, graph, start, goal, heuristic, weight)


def dijkstra(
    graph: GraphLike, start: Node, goal: Node, weight: Weight = "weight", *, ties: str = "h"
) -> Search:
    """Lowest G first. The route is a shortest one."""
    return best_first(DIJKSTRA._replace(ties=ties), graph, start, goal, zero, weight)


def greedy(
    graph: GraphLike,
    start: Node,
    goal: Node,
    heuristic: Heuristic,
    weight: Weight = "weight",
    *,
    ties: str = "h",
) -> Search:
    """Lowest H first. Often quick, but the route can be long."""
    return best_first(GREEDY._replace(ties=ties), graph, start, goal, heuristic, weight)


def bfs(
    graph: GraphLike, start: Node, goal: Node, weight: Weight = "weight", *, ties: str = "h"
) -> Search:
    """Oldest entry first, as in a queue. The route has the fewest edges."""
    return best_first(BFS._replace(ties=ties), graph, start, goal, zero, weight)


def dfs(
    graph: GraphLike, start: Node, goal: Node, weight: Weight = "weight", *, ties: str = "h"
) -> Search:
    """Newest entry first, as on a stack. The route can be any length."""
    return best_first(DFS._replace(ties=ties), graph, start, goal, zero, weight)
