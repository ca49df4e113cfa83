"""Some code renames a maze's cells before it searches. These are the usual ways of doing so."""

from collections.abc import Iterator
from itertools import product

import networkx as nx

from ...nodes import Node
from ..cases import Case

Names = dict[Node, Node]  # from the check's name for each node to the learner's


def renamings(case: Case) -> Iterator[tuple[Case, Names]]:
    """The same problem in other terms, each with the names that it gives to the nodes."""
    graph, start, goal, heuristic = case
    # Cells may count from 0, or have the column first. With a scale of 2, walls take up squares.
    for order, scale, first in product((1, -1), (1, 2), (1, 0)):
        names: Names = {
            cell: tuple(scale * (x - 1) + first for x in cell[::order]) for cell in graph
        }
        grid: nx.Graph = nx.Graph()
        grid.add_nodes_from(names.values())
        for a, b in graph.edges():
            gap = tuple((x + y) // 2 for x, y in zip(names[a], names[b], strict=True))
            nx.add_path(grid, dict.fromkeys([names[a], gap, names[b]]), weight=1)
        yield Case(grid, names[start], names[goal], heuristic), names
