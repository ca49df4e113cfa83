"""A log of the nodes whose roads a search goes through, however its code is written."""

from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

import networkx as nx

from ...maps.mazes import MazeMap
from ...nodes import Node


class LoggedRoads(dict):
    """One node's roads. Going through them adds the node to a log; looking one up does not."""

    __slots__ = "log", "node"

    def __init__(self, roads: dict, node: Node, log: list[Node]) -> None:
        super().__init__(roads)
        self.node, self.log = node, log

    def note(self, node: Node) -> None:
        self.log.append(node)

    def __iter__(self) -> Iterator[Node]:
        self.note(self.node)
        return super().__iter__()

    def items(self) -> Any:
        self.note(self.node)
        return super().items()

    def __reduce__(self) -> tuple:
        """Pickle would otherwise call `items`, and so add to the log."""
        return LoggedRoads, (dict(super().items()), self.node, self.log)


# A tracer sees these calls, and finds the node in the variable that is named.
ROAD_READERS = {LoggedRoads.note.__code__: "node", MazeMap.__getitem__.__code__: "cell"}


def nodes_read(frame: FrameType) -> tuple[Node, ...]:
    """For a tracer: the node whose roads this call goes through, if it is such a call."""
    return (frame.f_locals[name],) if (name := ROAD_READERS.get(frame.f_code)) else ()


def logged(graph: nx.Graph) -> tuple[nx.Graph, list[Node]]:
    """A copy of a graph, and a list that gains a node whenever its neighbours are gone through.

    >>> line, asked = logged(nx.path_graph("ABC"))
    >>> list(line["B"]), list(line.neighbors("A")), asked
    (['A', 'C'], ['B'], ['B', 'A'])
    """
    copy: Any = graph.copy()
    log: list[Node] = []
    for node, roads in graph.adjacency():
        # Every one of NetworkX's ways to list a node's neighbours ends at this dict.
        copy._adj[node] = LoggedRoads({b: copy._adj[node][b] for b in roads}, node, log)
    return copy, log


def call_with_log(search: Callable, graph: Any, *others: object) -> object:
    """Call a search so that a tracer can see `nodes_read`. The graph itself is changed."""
    if isinstance(graph, nx.Graph):
        adjacency = graph._adj  # type: ignore[attr-defined]
        for node, roads in adjacency.items():
            adjacency[node] = LoggedRoads(roads, node, [])
    return search(graph, *others)
