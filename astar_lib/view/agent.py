"""An agent walks a route that the learner supplies, as far as the route is possible."""

from collections.abc import Iterable, Mapping

import networkx as nx

from ..heuristics import is_cell, manhattan
from ..inputs import Node
from .board import lay_out
from .film import Film
from .narration import plural
from .stepper import Stepper


def as_cells(route: Iterable[Node] | Mapping[Node, Node]) -> list[Node]:
    """A route as a list. pyamaze's form, a dict from each cell to the next, is followed."""
    if not isinstance(route, Mapping):
        return list(route)
    later = set(route.values())
    cells = [cell for cell in route if cell not in later][:1]
    while cells and cells[-1] in route and len(cells) <= len(route):
        cells.append(route[cells[-1]])
    return cells


def obstacle(graph: nx.Graph, here: Node, there: Node) -> str | None:
    """Why one cannot step from here to there, or None if one can."""
    if there not in graph:
        return f"{there!r} is not on the map"
    if graph.has_edge(here, there):
        return None
    if not (is_cell(here) and is_cell(there)):
        one_way = " (the road between them is one-way)" if graph.has_edge(there, here) else ""
        return f"there is no road from {here} to {there}{one_way}"
    if manhattan(here, there) == 1:
        return f"the step from {here} to {there} goes through a wall"
    return f"{there} is not next to {here}"


def walk(graph: nx.Graph, route: Iterable[Node] | None, goal: Node = None) -> Stepper:
    """Watch an agent follow a route. It stops at the first impossible step, and says why."""
    cells = [] if route is None else as_cells(route)
    film = Film(lay_out(graph), "Your route", goal=goal, walking=True, tally="")
    if not cells or cells[0] not in graph:
        problem = f"it begins at {cells[0]!r}, which is not on the map" if cells else "it is empty"
        film.says = [f"There is no route to walk: {problem}."]
        return Stepper([film])
    film.start, film.nodes = cells[0], cells[:1]
    film.says = [f"The agent stands at {cells[0]}."]
    for there in cells[1:]:
        here = film.nodes[-1]
        if reason := obstacle(graph, here, there):
            film.says[-1] += f" It can go no further: {reason}."
            film.fault = [here, there] if there in graph else []
            break
        film.nodes.append(there)
        film.says.append(f"The agent steps from {here} to {there}.")
    else:
        film.says[-1] += " That is the end of the route, and every step was possible."
        film.says[-1] += "" if goal in (None, cells[-1]) else f" But the goal is {goal}."
    count = len(film.nodes)
    film.joined = film.left = list(range(count))
    film.parents, film.taken = [None, *range(count - 1)], list(range(1, count))
    film.route = film.nodes
    film.result = f"{'stuck after ' * (count < len(cells))}{plural(count - 1, 'step')}"
    return Stepper([film], count - 1)
