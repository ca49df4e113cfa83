"""Every search, on every kind of number and graph, beside NetworkX working in exact fractions."""

import math
import random
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

from astar_lib import StateSpace, astar, audit, bfs, dfs, dijkstra, greedy

# Each makes a length from a whole number up to 250.
NUMBERS = {
    "int": int,
    "bool": bool,
    "large int": lambda n: 10**18 + n,
    "float": lambda n: n / 10,
    "tiny float": lambda n: n * 1e-300,
    "Fraction": lambda n: Fraction(n, 3),
    "Decimal": lambda n: Decimal(n) / 10,
    "uint8": np.uint8,
    "int8": lambda n: np.int8(n // 2),
    "int64": lambda n: np.int64(n << 55),
    "float16": lambda n: np.float16(n * 250),
    "float32": lambda n: np.float32(n / 7),
    "float64": lambda n: np.float64(n / 7),
}
WHOLE = {"int", "bool", "large int", "Fraction", "uint8", "int8", "int64"}  # with no rounding


def exact(value):
    return Fraction(value.item() if isinstance(value, np.generic) else value)


def table(graph):
    return {a: {b: road["weight"] for b, road in graph[a].items()} for a in graph}


def renamed(graph):
    other = nx.create_empty_copy(graph)
    other.add_weighted_edges_from(graph.edges(data="weight"), weight="km")
    return other


# The class that holds the roads, and how to make the search's graph and `weight` from it.
FORMS = {
    "Graph": (nx.Graph, lambda g: (g, "weight")),
    "DiGraph": (nx.DiGraph, lambda g: (g, "weight")),
    "MultiGraph": (nx.MultiGraph, lambda g: (g, "weight")),
    "MultiDiGraph": (nx.MultiDiGraph, lambda g: (renamed(g), "km")),
    "subgraph view": (nx.Graph, lambda g: (g.subgraph(g), "weight")),
    "reversed view": (nx.DiGraph, lambda g: (g.reverse().reverse(copy=False), "weight")),
    "weight function": (nx.DiGraph, lambda g: (renamed(g), lambda a, b, road: road["km"])),
    "dict": (nx.DiGraph, lambda g: (table(g), "weight")),
    "pairs": (nx.DiGraph, lambda g: ({a: [*b.items()] for a, b in table(g).items()}, "weight")),
    "StateSpace": (nx.DiGraph, lambda g: (StateSpace(table(g).get), "weight")),
}


def random_graphs(chance, kind, numbers):
    """A graph with loops, parallel roads, lengths of 0 and shut roads, and its exact copy."""
    graph, nodes = kind(), "ABCDEFGH"[: chance.randint(2, 8)]
    graph.add_nodes_from(nodes)
    for _ in range(chance.randint(0, 20)):
        length = NUMBERS[chance.choice(numbers)](chance.choice([0, 200, chance.randint(1, 250)]))
        graph.add_edge(*chance.choices(nodes, k=2), weight=chance.choice([length] * 9 + [math.inf]))
    reference = nx.MultiDiGraph() if graph.is_directed() else nx.MultiGraph()
    reference.add_nodes_from(nodes)
    roads = graph.edges(data="weight")
    reference.add_weighted_edges_from((a, b, exact(km)) for a, b, km in roads if km is not math.inf)
    return graph, reference


@pytest.mark.parametrize("form", FORMS)
def test_routes_and_costs_agree(form):
    kind, as_arguments = FORMS[form]
    chance, outcomes = random.Random(form), set()
    for numbers in [[name] for name in NUMBERS] * 15 + [list(NUMBERS), ["Fraction", "float"]] * 40:
        roads, reference = random_graphs(chance, kind, numbers)
        start, goal = chance.choices(list(roads), k=2)
        truth = nx.shortest_path_length(reference, target=goal, weight="weight")
        # Admissible, often inconsistent, and in any of the kinds of number.
        h = {node: NUMBERS[chance.choice(numbers)](chance.randint(0, 250)) for node in roads}
        h = {node: km if exact(km) <= truth.get(node, math.inf) else 0 for node, km in h.items()}
        graph, weight = as_arguments(roads)
        trip, options = (graph, start, goal), {"ties": chance.choice(["h", "arrival", "name"])}
        searches = [search(*trip, h, weight, **options) for search in (astar, greedy)]
        searches += [search(*trip, weight, **options) for search in (dijkstra, bfs, dfs)]
        outcomes.add(start in truth)
        assert [search.found for search in searches] == [start in truth] * 5
        if start not in truth:
            continue
        tolerance = 0 if set(numbers) <= WHOLE else Fraction(1, 10**10)
        for search in searches:
            assert (search.path[0], search.path[-1]) == (start, goal)
            assert all(reference.has_edge(*road) for road in pairwise(search.path))
            length = nx.path_weight(reference, search.path, "weight")
            assert abs(exact(search.cost) - length) <= tolerance * length
            if search.name in ("A*", "Dijkstra"):
                assert length - truth[start] <= tolerance * length
        assert len(searches[3].path) - 1 == nx.shortest_path_length(reference, start, goal)
        if form != "StateSpace":
            report = audit(graph, goal, h, weight)
            assert report.admissible
            assert abs(exact(report.truth[start]) - truth[start]) <= tolerance * truth[start]
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "first, second, cost",
    [(Fraction(1, 3), 0.0, 1 / 3), (np.uint8(200), np.uint8(200), 400), (1e20, 1, 1e20)],
)
def test_a_road_is_used_even_if_its_own_arithmetic_would_not_raise_g(first, second, cost):
    assert dijkstra({"S": {"A": first}, "A": {"G": second}}, "S", "G").cost == cost
