"""Checks for the searches of lessons 11 and 12, which have no single open list to follow.

They are judged by the routes that they return, and by the nodes whose neighbours they ask for.
"""

import math
import random
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import networkx as nx

from ..checker.answer import Answer
from ..checker.cases import Case, make_case
from ..checker.explain.crashes import explain_failure
from ..checker.explain.report import Report, Verdict, wrong
from ..checker.run.road_log import logged
from ..checker.run.values import show
from ..nodes import Node, is_hashable
from ..routes import format_route, obstacle
from ..search import dijkstra

# What to ask the learner about a route that is too long, or missing.
RouteQuestion = Callable[[Case, list[Node] | None], str]


def call_on_logged(search: Callable, graph: nx.Graph, start: Node, goal: Node) -> tuple:
    copy, asked = logged(graph)
    return search(copy, start, goal), asked


def nodes_asked_about(answer: Answer, case: Case, where: str) -> list[Node]:
    """The nodes whose neighbours a search goes through, in order, on a trip that has a route."""
    outcome = answer.run([case[:3]], through=call_on_logged)
    if outcome.broke:
        raise Verdict(explain_failure(outcome, where))
    route, asked = outcome.value
    if route is None:
        raise Verdict(wrong(f"It returned None {where}, where there is a route. Did it give up?"))
    if not asked:
        raise Verdict(
            wrong(
                f"The check did not see it go through any node's neighbours {where}, so cannot "
                "tell how it searches. Use `for neighbour in graph[node]`."
            )
        )
    return asked


def random_trips(count: int, one_way_share: float) -> list[Case]:
    """Trips that have a route, the smallest graphs first, and the same ones every time."""
    chance, trips = random.Random(1), list[Case]()
    while len(trips) < count:
        names = chance.sample("ABCDEJKLMN", 5 + 6 * len(trips) // count)
        graph: nx.Graph = nx.DiGraph() if chance.random() < one_way_share else nx.Graph()
        graph.add_nodes_from(names)
        for _ in range(len(names) * (4 if graph.is_directed() else 3) // 2):
            a, b = chance.sample(names, 2)
            graph.add_edge(a, b, weight=chance.randint(1, 12))
        start, goal = names[:2]
        if nx.has_path(graph, start, goal) and not graph.has_edge(start, goal):
            trips.append(Case(graph, start, goal))
    return trips


def awkward_trips() -> list[Case]:
    return [
        make_case("1-0 1, 0-2 1", "102", 1, 2),  # A node called 0 counts as false.
        make_case("0-1 1, 1-2 1", "012", 0, 2),
        make_case("2-1 1, 1-0 1", "210", 2, 0),
        make_case("S-A 0, A-B 0, B-T 0.5, A-C 0.25, C-T 0.5", "SAB./..CT"),
        make_case("S-A 1", "SA", goal="S"),
        make_case("S-A 1, B-T 1", "SA.BT"),
        make_case("S-A 1, A-B 1, B-S 1, C-T 1", ".A..C/S.B.T"),
        make_case("A-T 1", "S.AT"),
        make_case("S-A 1", "SA.T"),
    ]


def require_routes(
    answer: Answer, trips: Sequence[Case], weight: str | None, question: RouteQuestion
) -> None:
    """End the check at the first trip without a best route. A weight of None counts edges."""
    ready_made = answer.run([trips[0][:3]], fresh=True, observe=True).recording.searches
    if ready_made:
        message = f"It calls `{ready_made[0]}`, a ready-made search. Write the search yourself."
        raise Verdict(wrong(message))

    def first_fault(cases: Sequence[Case]) -> Report | None:
        outcome = answer.run([case[:3] for case in cases], fresh=True)
        for case, route in zip(cases, outcome.values, strict=False):
            if (report := route_fault(case, route, weight, question)) is not None:
                answer.require_attempt(answer.run([case[:3]], fresh=True))
                return with_picture(report, case, weight)
        if not outcome.broke:
            return None
        answer.require_attempt(outcome)
        case = cases[len(outcome.values)]
        report = explain_failure(outcome, f"on {trip_in_words(case)}")
        if outcome.stuck and not nx.has_path(*case[:3]):
            report.message += "\nHow can it tell that there is nothing more to try?"
        return with_picture(report, case, weight)

    report = first_fault(trips)
    if report is None:
        return
    assert report.counterexample
    if report.mistake != "endless" and first_fault([report.counterexample]) is None:
        report = wrong(
            f"It gets {trip_in_words(report.counterexample)} right as its first call, but not "
            "after other calls.\nWhat does it keep from one call to the next? Look for a list or "
            "dict that is made outside the function, or as a default argument."
        )
    raise Verdict(report)


def with_picture(report: Report, case: Case, weight: str | None) -> Report:
    # `make_case` gives each case a heuristic, which these searches do not take.
    report.counterexample, report.weight = case._replace(heuristic=None), weight
    return report


def trip_in_words(case: Case) -> str:
    no_route = "" if nx.has_path(*case[:3]) else " (which has no route)"
    return f"the trip from {case.start} to {case.goal}{no_route}"


def route_fault(case: Case, got: Any, weight: str | None, question: RouteQuestion) -> Report | None:
    """What is wrong with a search's result, or None if it is right."""
    best = dijkstra(*case[:3], weight=weight)
    returned = f"On {trip_in_words(case)} it returned `{show(got)}`"
    if best.path is None:
        return None if got is None else wrong(f"{returned}. It should return None.")
    if case.start == case.goal:
        is_right = isinstance(got, list | tuple) and list(got) == best.path
        return None if is_right else wrong(f"{returned}. That route is just `{best.path}`.")
    if got is None:
        message = f"{returned}, but there is a route: {format_route(best.path)}."
        return wrong(f"{message}\n{question(case, None)}")
    if problem := shape_fault(case, got):
        return wrong(f"{returned}. {problem}")
    cost = nx.path_weight(case.graph, got, weight) if weight else len(got) - 1
    if math.isclose(cost, best.cost):
        return None
    yours, least = (f"{n:g}" if weight else f"{n} edge{'s' * (n != 1)}" for n in (cost, best.cost))
    report = wrong(
        f"From {case.start} to {case.goal} it returned {format_route(got)} ({yours}), but "
        f"{format_route(best.path)} is shorter ({least}).\n{question(case, list(got))}"
    )
    report.routes = [(f"Yours: {yours}", got, ()), (f"Best: {least}", best.path, ())]
    return report


def shape_fault(case: Case, got: Any) -> str | None:
    """Why this is not a route from the start to the goal, or None if it is one."""
    is_list = isinstance(got, list | tuple) and got and all(map(is_hashable, got))
    if not is_list or any(node not in case.graph for node in got):
        return "It should be a list of the route's nodes, and nothing else."
    if (got[0], got[-1]) == (case.goal, case.start):
        return "That runs backwards."
    if (got[0], got[-1]) != (case.start, case.goal):
        return f"The list should begin with {case.start} and end with {case.goal}."
    for here, there in pairwise(got):
        if here == there:
            return f"{here} is in the list twice running."
        if why := obstacle(case.graph, here, there):
            return f"That cannot be followed: {why}."
    return None
