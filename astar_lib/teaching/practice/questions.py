"""Make a question of any kind: from a seed, or on a lecturer's own graph."""

import unicodedata
from dataclasses import replace
from numbers import Integral

import networkx as nx

from ...heuristics import all_roads
from ...nodes import Node
from ...numbers import TYPED
from ...problem import GraphLike, Heuristic, as_graph, estimate_reader, require_node
from .base import TITLES, WITHOUT_H, Question
from .estimates import HIGHEST_CHOICE, Admissible, Consistent, Range
from .invent import Dice, graph_of, invent, random_map
from .misconceptions import GOAL
from .traces import Trace
from .typed import text_of

KINDS: dict[str, type[Question]] = dict.fromkeys(TITLES, Trace)
KINDS |= {"admissible": Admissible, "consistent": Consistent, "range": Range}
ON_ONE_MAP = ("dijkstra", "greedy", "astar")
MOST_NODES = 30  # on a lecturer's own graph


def kind_called(algorithm: str) -> type[Question]:
    if algorithm not in KINDS:
        raise ValueError(f"The kinds of question are {', '.join(KINDS)}, and not {algorithm!r}.")
    return KINDS[algorithm]


def question(seed: int | str, algorithm: str = "astar") -> Question:
    """The question for a seed, on any machine. Dijkstra, greedy search and A* share its map."""
    kind = kind_called(algorithm)
    if not isinstance(seed, Integral | str):
        raise ValueError(f"A seed is a whole number or some text, not {seed!r}.")
    text = unicodedata.normalize("NFC", str(seed))
    if algorithm in ON_ONE_MAP:
        spots, roads, estimates = invent(text)
        return kind(seed, algorithm, graph_of(spots, roads), dict(estimates))
    dice = Dice(f"{text}\n{algorithm}")
    while True:
        graph = graph_of(*random_map(dice))
        truth = nx.single_source_dijkstra_path_length(graph, GOAL)
        if len(truth) < len(graph) or max(truth.values()) >= HIGHEST_CHOICE:
            continue
        # H is near the true distance, and may be above it unless the task says that it is not.
        above = 0 if kind is Range else 2
        h = {node: max(1, truth[node] + dice.roll(-4, above)) for node in graph} | {GOAL: 0}
        if kind is Range:
            del h["A"]
        q = kind(seed, algorithm, graph, h)
        if len(q.misconceptions) >= kind.fewest_misconceptions:
            return replace(q)  # What it has cached could not be sent to another process.


def question_on(
    graph: GraphLike,
    start: Node,
    goal: Node,
    heuristic: Heuristic | None = None,
    algorithm: str = "astar",
) -> Question:
    """A question on a graph of your own. Ties go in alphabetical order, and the task says so."""
    kind, graph = kind_called(algorithm), as_graph(graph)
    if kind is Range:
        raise ValueError('A question on the range of H needs a seed: question(1, "range").')
    if len(graph) > MOST_NODES:
        raise ValueError(f"A question has at most {MOST_NODES} nodes, not {len(graph):,}.")
    if set(map(type, graph)) not in ({str}, {int}) or len(set(map(text_of, graph))) < len(graph):
        raise ValueError(
            "Students type the nodes' names, so these must all be text or all be whole numbers, "
            "and must differ by more than capital letters."
        )
    require_node(graph, start, "start")
    require_node(graph, goal, "goal")
    h = {}
    if algorithm not in WITHOUT_H:
        estimate = estimate_reader(graph, heuristic, goal)  # type: ignore[arg-type]
        h = {node: round(estimate(node), TYPED) for node in graph}
    q = kind(None, algorithm, as_printed(graph), h, start, goal)
    if not q.search:
        raise ValueError(f"There is no route from {start} to {goal}.")
    return q


def as_printed(graph: nx.Graph) -> nx.Graph:
    """A copy whose lengths are those that a student reads. A dict's two-way roads become one."""
    is_bare = not any(road for *_, road in graph.edges(data=True))
    roads = all_roads(graph, None if is_bare else "weight")
    two_way = all(roads.get((b, a)) == length for (a, b), length in roads.items())
    copy: nx.Graph = nx.Graph() if two_way else nx.DiGraph()
    copy.add_nodes_from(graph.nodes(data=True))
    copy.add_weighted_edges_from((a, b, round(length, TYPED)) for (a, b), length in roads.items())
    return copy
