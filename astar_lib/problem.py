"""Read what a search is given (graph, goal, lengths, estimates) and refuse it in plain words."""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sized
from functools import partial
from math import inf
from operator import eq
from typing import Any

import networkx as nx

from .adjacency import FORMS, Adjacency, graph_from
from .nodes import Cell, Node, is_cell, spelt_like
from .numbers import PLAIN_NUMBERS, as_number
from .spaces import StateSpace, require_state

Graph = nx.Graph | StateSpace
GraphLike = Graph | Adjacency
Attributes = Mapping[Any, Any]  # an edge's, by name; in a multigraph, each parallel edge's by key
Weight = str | Callable[[Node, Node, Attributes], float | None] | None
Estimate = Callable[[Node, Node], float]
Heuristic = Estimate | Mapping[Node, float] | str
Roads = Iterable[tuple[Node, float]]


class MissingEstimate(ValueError):
    """A table of estimates lacks a node."""


def zero(node: Node, goal: Node) -> float:
    """The heuristic of a search that has none."""
    return 0


def as_graph(graph: GraphLike) -> nx.Graph:
    """A graph whose nodes can all be listed: a NetworkX graph as it is, or one made from a dict."""
    if isinstance(graph, nx.Graph):
        return graph
    if isinstance(graph, Mapping):
        return graph_from(graph)
    if isinstance(graph, StateSpace):
        raise ValueError("This needs a whole graph, and a StateSpace cannot list its states.")
    if callable(graph):
        raise ValueError(
            "This needs a graph, not a function. To search the states that a successor function "
            "makes, pass StateSpace(successors)."
        )
    raise ValueError(
        f"This needs a graph, not {reprlib.repr(graph)}. "
        f"Pass a NetworkX graph, or a dict such as {FORMS}."
    )


def corners(graph: nx.Graph) -> tuple[Cell, Cell] | None:
    """A grid's top left and bottom right cells, or None if the graph is not a grid."""
    if not ({"rows", "cols"} <= graph.graph.keys() and all(map(is_cell, graph))):
        return None
    first = graph.graph.get("first", 1)
    return (first, first), (first + graph.graph["rows"] - 1, first + graph.graph["cols"] - 1)


def is_wall(graph: nx.Graph, node: Node) -> bool:
    if node in graph or not is_cell(node) or not (extent := corners(graph)):
        return False
    (top, left), (bottom, right) = extent
    return top <= node[0] <= bottom and left <= node[1] <= right


def require_node(graph: Graph, node: Node, role: str) -> None:
    """Refuse a start or goal that is not in the graph, and suggest the nearest name."""
    if isinstance(graph, StateSpace):
        require_state(node, f"The {role}")
    elif node not in graph:
        if is_wall(graph, node):
            raise ValueError(f"The {role} {node!r} is a wall. Choose a free cell.")
        if is_cell(node) and (extent := corners(graph)):
            raise ValueError(
                f"The {role} {node!r} is not on this map, "
                f"whose (row, col) cells run from {extent[0]} to {extent[1]}."
            )
        raise ValueError(f"The {role} {node!r} is not on this map{node_advice(graph, node)}")


def node_advice(graph: nx.Graph, node: Node) -> str:
    """The end of the sentence that refuses a node: what the user may have meant."""
    if isinstance(node, str) and not any(isinstance(other, str) for other in graph):
        advice = ". It is text, because it is in quotation marks, and this map's nodes are not."
        if same := [other for other in graph if str(other) == node]:
            return f"{advice} Write {same[0]!r}."
        if landmarks := graph.graph.get("landmarks"):
            name = (spelt_like(node, landmarks) or list(landmarks))[0]
            advice += f" For a well-known place, use the map's .graph['landmarks'][{name!r}]."
        return advice
    close = spelt_like(node, graph)
    return f": did you mean {close[0]!r}?" if close else "."


def is_goal_test(graph: Graph, goal: Node) -> bool:
    """Is this goal a function that recognises goals, and not a node?"""
    return callable(goal) and (isinstance(graph, StateSpace) or goal not in graph)


def goal_reader(graph: Graph, goal: Node) -> Callable[[Node], bool]:
    """Make a function that says whether a node is a goal."""
    if is_goal_test(graph, goal):
        require_arguments(goal, "A goal test must take one argument: (node).", 1)
        return goal
    return partial(eq, goal)


def require_arguments(function: Callable[..., object], rule: str, count: int) -> None:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        raise ValueError(rule) from None
    except ValueError:
        pass  # Some of Python's own functions do not say what they take.


def has_lengths(graph: Graph, weight: str = "weight") -> bool:
    if isinstance(graph, StateSpace):
        return weight == "weight"
    return any(weight in road for *_, road in graph.edges(data=True))


def weight_in(graph: Graph, weight: Weight) -> Weight:
    """The weight to use. OSMnx, whose graphs have a "crs", calls a road's length "length"."""
    from_osmnx = isinstance(graph, nx.Graph) and "crs" in graph.graph
    if weight == "weight" and from_osmnx and not has_lengths(graph):
        return "length" if has_lengths(graph, "length") else weight
    return weight


def edge_reader(graph: Graph, weight: Weight) -> Callable[[Node, Node, Attributes], float]:
    """Make a function that gives an edge's length, which is infinite if `weight` hides the edge."""
    weight = weight_in(graph, weight)

    def by_name(node: Node, neighbour: Node, edge: Attributes) -> float:
        if weight not in edge:
            raise ValueError(
                f"The road from {node!r} to {neighbour!r} has no {weight!r}; its attributes are "
                f"{list(edge)}. Name the one that holds its length with weight=..., "
                "or pass weight=None to count steps."
            )
        return checked_length(node, neighbour, edge[weight])

    def shortest_parallel(node: Node, neighbour: Node, edges: Attributes) -> float:
        return min(by_name(node, neighbour, edge) for edge in edges.values())

    def by_function(node: Node, neighbour: Node, edge: Attributes) -> float:
        assert callable(weight)
        length = weight(node, neighbour, edge)
        return inf if length is None else checked_length(node, neighbour, length)

    if weight is None:
        return lambda node, neighbour, edge: 1
    if callable(weight):
        require_arguments(weight, "A weight function must take three arguments: (a, b, edge).", 3)
        return by_function
    return shortest_parallel if isinstance(graph, nx.MultiGraph) else by_name


def checked_length(node: Node, neighbour: Node, given: object) -> float:
    if (length := as_number(given)) >= 0:
        return length
    raise ValueError(
        f"The road from {node!r} to {neighbour!r} has length {given!r}. "
        "A length must be a number, and not negative."
    )


def length_reader(graph: Graph, weight: Weight) -> Callable[[Node, Node], float]:
    """Make a function that gives the length of the shortest edge from a node to its neighbour."""
    length = edge_reader(graph, weight)
    return lambda node, neighbour: length(node, neighbour, graph[node][neighbour])


def move_reader(space: StateSpace, weight: Weight, met: Sized) -> Callable[[Node], Roads]:
    """Make a function that gives a state's moves, until the search has met too many states."""
    length = edge_reader(space, weight)

    def moves_from(state: Node) -> Roads:
        if len(met) > space.limit:
            raise space.overflow()
        moves = space.moves(state).items()
        if weight == "weight":
            return moves
        roads = [(after, length(state, after, {"weight": cost})) for after, cost in moves]
        return [road for road in roads if road[1] != inf]

    return moves_from


def edges_of(graph: nx.Graph) -> Mapping[Node, Mapping[Node, Attributes]]:
    """What `graph.adj` gives, several times as quickly. NetworkX's own searches read this too."""
    return graph._adj  # type: ignore[attr-defined]


def road_reader(graph: nx.Graph, weight: Weight) -> Callable[[Node], Roads]:
    """Make a function that gives a node's neighbours, each with the length of the road to it."""
    weight, edges = weight_in(graph, weight), edges_of(graph)
    read_length = edge_reader(graph, weight)

    def roads_from(node: Node) -> Roads:
        for neighbour, edge in edges[node].items():
            length: Any = edge.get(weight)
            if type(length) not in PLAIN_NUMBERS or not length >= 0:  # Most roads skip this.
                length = read_length(node, neighbour, edge)
            if length < inf:
                yield neighbour, length

    return roads_from


def estimate_reader(
    graph: Graph, heuristic: Heuristic, goal: Node, start: Node = None
) -> Callable[[Node], float]:
    """Make a function that gives a node's H. The start may lack one: its H decides nothing."""
    function, is_goal = as_function(graph, heuristic, goal), goal_reader(graph, goal)

    def estimate(node: Node) -> float:
        try:
            given = function(node, goal)
        except (KeyError, MissingEstimate):
            if node != start:
                raise
            return 0
        except TypeError:
            require_arguments(function, "The heuristic must take two arguments: (node, goal).", 2)
            raise
        h = as_number(given)
        if h >= 0:
            return h
        if h < 0:  # At the goal, this would move an expensive route to the front of the list.
            return 0 if is_goal(node) else h
        raise ValueError(f"The estimate for {node!r} is {given!r}. An estimate must be a number.")

    return estimate


def as_function(graph: Graph, heuristic: Heuristic, goal: Node) -> Estimate:
    """A heuristic as a function, whether it came as one, as a dict or as an attribute's name."""
    if callable(heuristic):
        return heuristic
    if isinstance(heuristic, str) and isinstance(graph, nx.Graph):
        table = attribute_table(graph, heuristic)
        require_aimed_at(table, goal)
    elif isinstance(heuristic, Mapping):
        table = heuristic
        if isinstance(graph, nx.Graph) and table is graph.graph.get("estimates"):
            require_aimed_at(table, goal)
    else:
        raise ValueError(
            "This needs a heuristic: a function (node, goal), a dict by node, or the name of an "
            f"attribute of a map's nodes, not {heuristic!r}."
        )

    def look_up(node: Node, goal: Node) -> float:
        try:
            return table[node]
        except KeyError:
            raise MissingEstimate(f"The estimates have no entry for {node!r}. Add one.") from None

    return look_up


def attribute_table(graph: nx.Graph, name: str) -> Mapping[Node, float]:
    if table := nx.get_node_attributes(graph, name):
        return table
    names = list(dict.fromkeys(key for node in graph for key in graph.nodes[node]))
    raise ValueError(
        f"No node has an attribute {name!r} to use as its estimate; their attributes are {names}. "
        "To use a function, pass it with no quotation marks."
    )


def require_aimed_at(table: Mapping[Node, float], goal: Node) -> None:
    """Refuse a map's own estimates for a goal that they were not made for."""
    targets = [node for node, h in table.items() if h == 0]
    if targets and table.get(goal):
        raise ValueError(
            f"This map's estimates are distances to {targets[0]!r}, not to {goal!r}. "
            "If the map has coordinates, straight_line(graph) gives a heuristic for any goal."
        )
