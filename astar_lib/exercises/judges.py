"""Helpers shared by the lessons' judges. Those named `require_` end the check if they fail."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import networkx as nx

from ..heuristics import audit
from ..nodes import Node, is_cell
from ..numbers import together
from ..routes import as_list, format_route
from ..search import dijkstra
from .kit import Answer, Case, Report, Verdict, logged, not_attempted, passed, show, wrong


def near(got: Any, expected: float, within: float = 1e-9) -> bool:
    """Is `got` a number, and close to the expected one?"""
    return isinstance(got, Real) and expected - within <= got <= expected + within  # type: ignore[operator]


def listed(got: Any) -> list | None:
    """The items of any sequence or iterator, as a list. None for text, or for anything else."""
    try:
        return None if isinstance(got, str) else as_list(got)
    except TypeError:
        return None


def require_entries(answer: object, keys: Iterable[str]) -> Mapping:
    """The answer, provided that it is a dict with these keys, and every `...` is replaced."""
    if not isinstance(answer, Mapping):
        raise Verdict(wrong(f"The answer should be a dict, but it is `{show(answer)}`."))
    if gaps := [str(key) for key, value in answer.items() if value is ...]:
        raise Verdict(not_attempted(f"Still to fill in: {', '.join(gaps)}."))
    missing = [key for key in keys if key not in answer]
    if not missing:
        return answer
    for key in missing:
        for typed in answer:
            if str(typed).strip().lower() == key.lower():
                message = (
                    f"You have {typed!r} where {key!r} is needed. Check capital letters and spaces."
                )
                raise Verdict(wrong(message))
    has = f"Your dict's keys are `{show(list(answer))}`" if answer else "Your dict is empty"
    raise Verdict(wrong(f"{has}. It has no entry for {', '.join(map(repr, missing))}."))


def same_route(got: object, route: list) -> bool:
    """A route may be a dict from each node to the next, which is empty if the start is the goal."""
    return listed(got) == route or (got == {} and len(route) == 1)


def route_advice(got: object, route: list, arguments: tuple) -> str:
    """Say how a route rebuilt from parents differs from the right one."""
    nodes = listed(got) or []
    if nodes in (route[::-1], route[:0:-1], route[-2::-1]) and len(route) > 2:
        return (
            "The list is in reverse order. Parents lead from the goal to the start. What must you "
            "do with the list after that?"
        )
    if None in nodes:
        return "None is the start's parent, not a place. When should the loop stop?"
    if nodes == route[1:]:
        return "The start is missing. When does your loop stop?"
    if nodes == route[:-1]:
        return "The goal is missing. What is in the list before the loop starts?"
    return "Start at the goal, and follow the parents one by one. Which nodes do you visit?"


def admissible_table(
    answer: Answer, graph: nx.Graph, goal: Node, weight: str, question: str
) -> dict[Node, float]:
    """The learner's estimate for every node, provided that none is too high."""
    table = dict(zip(graph, answer.each((node, goal) for node in graph), strict=True))
    for node, h in table.items():
        if not isinstance(h, Real) or h != h:
            raise Verdict(wrong(f"For {node} it returned `{show(h)}`, but H must be a number."))
    result = audit(graph, goal, table, weight)
    if not result.admissible:
        node = max(result.overestimates, key=lambda n: table[n] - result.truth[n])
        said, true = together(table[node], result.truth[node])
        raise Verdict(
            wrong(
                f"It overestimates at {len(result.overestimates):,} of {len(graph):,} nodes. At "
                f"{node if is_cell(node) else 'the worst'} it says {said}, but the true cost to "
                f"the goal is {true}.\n{question}"
            )
        )
    return table


def require_map(graph: object, start: Node, goal: Node) -> nx.Graph:
    """The answer, provided that it is a graph with good lengths and a route."""
    if not isinstance(graph, nx.Graph) or graph.is_multigraph():
        raise Verdict(wrong(f"The answer should be an nx.Graph, but it is `{show(graph)}`."))
    for node in (start, goal):
        if node not in graph:
            raise Verdict(wrong(f"Your map needs a node called {node!r}."))
    for a, b, road in graph.edges(data=True):
        length = road.get("weight")
        if not isinstance(length, Real) or not 0 <= float(length) < math.inf:
            has = "no 'weight'" if length is None else f"the length {show(length)}"
            raise Verdict(
                wrong(
                    f"The road from {a!r} to {b!r} has {has}.\n`add_weighted_edges_from` takes "
                    "`(a, b, length)`, where the length is a number that is not negative."
                )
            )
    if not nx.has_path(graph, start, goal):
        raise Verdict(wrong(f"There is no route from {start} to {goal} on your map."))
    return graph


def judge_counterexample(
    case: Case, search_name: str, route: list[Node] | None, question: str
) -> Report:
    """Pass if the route that a search found on the learner's map is not a shortest one."""
    assert route, "require_map has seen that there is a route"
    best, cost = dijkstra(*case[:3]), nx.path_weight(case.graph, route, "weight")
    found, least = together(cost, best.cost)
    returns = f"{search_name} returns {format_route(route)} ({found})"
    pictures = [(f"Found: {found}", route, ())]
    if math.isclose(cost, best.cost):
        report = wrong(f"On your map {returns}, which is a best route.\n{question}")
    else:
        report = passed(f"Right: {returns}, but the best costs {least}.")
        pictures.append((f"Best: {least}", best.path or [], ()))
    return replace(report, counterexample=case, routes=pictures)


def nodes_asked_about(answer: Answer, case: Case, where: str) -> list[Node]:
    """The nodes whose neighbours a search goes through, in order, on a trip that has a route."""
    route, asked = answer(*case[:3], where=where, fresh=True, through=call_on_logged)
    if route is None:
        raise Verdict(wrong(f"It returned None {where}, but there is a route."))
    if not asked:
        raise Verdict(
            wrong(
                "The check cannot see how your function searches.\nIt did not see your function "
                f"loop over any node's neighbours {where}. Use `for neighbour in graph[node]`."
            )
        )
    return asked


def call_on_logged(search: Callable, graph: nx.Graph, start: Node, goal: Node) -> tuple:
    copy, asked = logged(graph)
    return listed(search(copy, start, goal)), asked
