"""Words for what a search returned."""

import math
from itertools import pairwise
from numbers import Number

from ...numbers import together
from ...routes import format_route, obstacle
from ..analyse.diagnose import Cause
from ..analyse.learner_tables import LearnerTables
from ..analyse.trial import Trial
from ..run.values import show
from .crashes import explain_none
from .explain_step import Fact, value_facts


def where(trial: Trial) -> str:
    graph = trial.case.graph
    on, place, parts = ("in", "maze", "cells") if trial.task.in_mazes else ("on", "graph", "nodes")
    return f"{on} a {place} of {len(graph):,} {parts}" if len(graph) > 400 else f"{on} this {place}"


def result_sentence(trial: Trial) -> str:
    """What came back and what should have, in a sentence."""
    on, best, cost = where(trial).capitalize(), trial.best.path, trial.cost_of(trial.route)
    mine, least = together(cost, trial.best.cost)
    routes = contrasted(trial.route or [], best or [])
    came, right = (
        f"{route} ({length})"
        if trial.task.weight
        else f"{route} ({length} step{'s' * (length != '1')})"
        for route, length in zip(routes, (mine, least), strict=True)
    )
    if cost == math.inf:
        came = f"`{show(trial.outcome.value)}`"
    if best is None:
        but = "and" if trial.result_right else "but"
        return f"{on} it returned {came}, {but} there is no route, so None is the answer."
    if trial.result_right:
        return f"{on} it returned {came}, which is a best route."
    if len(best) == 1:
        return f"{on} it returned {came}, but the answer is `{show(best)}`."
    return f"{on} it returned {came}, but a best route is {right}."


def contrasted(mine: list, best: list) -> list[str]:
    """Write two routes. If they would be shortened to the same text, begin where they part."""
    if mine == best or format_route(mine) != format_route(best):
        return [format_route(mine), format_route(best)]
    parting = next(i for i, (a, b) in enumerate(zip(mine, best, strict=False)) if a != b)
    return [f"… → {format_route(route[parting - 1 :])}" for route in (mine, best)]


def why_not_a_route(trial: Trial) -> Cause:
    """What is wrong with a result that is no route from the start to the goal."""
    value, route, (graph, start, goal, _) = trial.outcome.value, trial.route, trial.case
    if route and trial.intended_route:
        return Cause(
            "path-shape",
            f"Your route has the wrong form: {misshapen(route, trial.intended_route)}.",
            "The list must begin with the start and end with the goal, and have each only once.",
        )
    if isinstance(value, Number):
        what = "Your function returns a number, not a route."
        return Cause("other", what, "What have you recorded that would let you list its nodes?")
    parts = value if isinstance(value, tuple | list) else []
    if any(isinstance(part, list | tuple) and start in part and goal in part for part in parts):
        what = "Your function returns a route together with something else."
        return Cause("other", what, "Can you return the list of nodes by itself?")
    if route is None:
        return Cause("other", "What your function returns is not a list of nodes.")
    if not route:
        return Cause("other", "Your function returns a route with no nodes in it.")
    reasons = (obstacle(graph, here, there) for here, there in pairwise(route))
    reason = next(filter(None, reasons), f"it does not lead from {start} to {goal}")
    return Cause("other", f"What your function returns is not a route: {reason}.")


def misshapen(route: list, meant: list) -> str:
    """Say how a list differs from the route that was meant."""
    order = [meant.index(node) for node in route if node in meant]
    faults = []
    if order != sorted(order):
        backwards = order == sorted(order, reverse=True)
        faults.append(
            "the list is in reverse order" if backwards else "the list is in the wrong order"
        )
    for name, end in (("start", meant[0]), ("goal", meant[-1])):
        if route.count(end) != 1:
            faults.append(f"the {name} is {'repeated' if end in route else 'missing'}")
    if None in route:
        faults.append("None is in the list")
    return " and ".join(faults)


def none_facts(trial: Trial, tables: LearnerTables | None) -> list[Fact]:
    """How far a search got that returned None, although there is a route."""
    outcome = trial.outcome
    if tables is None or outcome.recording.cut:
        return [Fact(explain_none(outcome, not outcome.recording.cut))]
    if step := tables.taken.get(tables.reading.case.goal):
        return [Fact(f"It took the goal at step {step}. {explain_none(outcome)}")]
    *_, last = tables.open_list.taken.values()
    ending = Fact(f"It stopped after it took {last}. {explain_none(outcome, has_result=False)}")
    return [*value_facts(tables.first_at_fault(), tables), ending]
