"""The report on a failing search: its cause, the facts that show it, and its picture."""

import copy
import math
from collections.abc import Sequence
from typing import NamedTuple

from ...numbers import together
from ..analyse import faulty_line
from ..analyse.diagnose import (
    NEVER_STOPS,
    STOPS_EARLY,
    TIE_CRASH,
    UNKNOWN,
    Cause,
    diagnose,
    is_tie_crash,
)
from ..analyse.learner_tables import LearnerTables
from ..analyse.trial import Trial
from .crashes import explain_failure, mention_notebook_map, quote_lines
from .explain_crash import crash_facts, endless_facts, mismatch_facts
from .explain_result import non_route_facts, none_facts, result_sentence, where, why_not_a_route
from .explain_step import Fact, choice_facts, step_fact, step_taken, value_facts
from .report import Panel, Report


class Finding(NamedTuple):
    """A report, with the run and the line on which its replay opens."""

    report: Report
    trial: Trial | None = None
    moment: int = 0  # of the line that matters most
    summary: str = ""  # what went wrong in this run, if anything did


def explain(
    trial: Trial, trials: Sequence[Trial] = (), cause: Cause | None = None, note: str = ""
) -> Finding:
    """The report on one run. The other `trials` are evidence for the name of its mistake."""
    outcome, snapshots = trial.outcome, trial.snapshots
    tables = LearnerTables(trial, trial.reading) if trial.reading else None
    report = explain_failure(outcome, where(trial)) if outcome.broke else Report("wrong", "")
    is_lost = outcome.value is None and trial.wrong_step and tables and not tables.has_goal
    if outcome.broke:
        cause = cause or (TIE_CRASH if is_tie_crash(trial) else Cause(report.mistake or "other"))
        is_endless = outcome.stuck and outcome.recording.cut
        facts = [
            Fact(report.message),
            *(endless_facts if is_endless else crash_facts)(trial, tables),
        ]
        if is_endless:  # It has its own question, and one about how the search ends cannot apply.
            cause = cause._replace(question="")
    elif trial.result_right or trial.cost_of(trial.route) < math.inf or is_lost:
        cause = cause or (diagnose(tables, trials) if tables else UNKNOWN)
        facts = route_facts(trial, tables, cause)
    elif outcome.value is None:
        cause, facts = cause or UNKNOWN, [Fact(result_sentence(trial)), *none_facts(trial, tables)]
    else:
        cause, facts = cause or why_not_a_route(trial), non_route_facts(trial, tables)
    if not trial.result_right and (
        mismatches := mismatch_facts(trial)
    ):  # It explains all the rest.
        facts = [Fact(report.message or result_sentence(trial)), *mismatches]
    if cause.line:
        facts.insert(0, Fact("", cause.line(trial)))
    facts = with_calls_blamed(facts, trial) + [Fact(note), Fact(note_on_names(trial))]

    pointed = [fact.moment for fact in facts if fact.moment is not None]
    told = [fact.text for fact in facts if fact.text]
    report.details = (
        quote_lines([snapshots[at] for at in pointed], outcome.printed) | report.details
    )
    report.message = "\n".join(filter(None, [cause.what, *told, cause.question]))
    report.mistake, report.first_wrong_step = cause.mistake, trial.wrong_step
    if cause.mistake in ("other", "heuristic-unused"):
        mention_notebook_map(report, outcome.recording)
    illustrate(report, trial)
    summary = [text for text in told if text != result_sentence(trial)] or [cause.what, *told]
    return Finding(report, trial, [*pointed, len(snapshots) - 1][0], " ".join(summary).strip())


def route_facts(trial: Trial, tables: LearnerTables | None, cause: Cause) -> list[Fact]:
    """A step was wrong, or the route that came back is not the best."""
    facts = []
    if tables and cause not in (STOPS_EARLY, NEVER_STOPS):
        facts = value_facts(tables.first_at_fault(), tables)
    if tables and (step := trial.wrong_step):
        facts = [step_fact(tables.reading, step), *(facts or choice_facts(tables, step, cause))]
    last = None if facts or trial.result_right else faulty_line.returning_line(trial)
    return [*facts, Fact(result_sentence(trial), last)]


def with_calls_blamed(facts: list[Fact], trial: Trial) -> list[Fact]:
    """If the first line to look at is in a helper that has passed its check, look at the call."""
    history = trial.history
    facts = [f if f.moment in history.since(0) else Fact(f.text) for f in facts]
    first = call = next((fact.moment for fact in facts if fact.moment is not None), None)
    while call and history.in_checked_helper(call) and history.caller(call) > call:
        call = history.caller(call)
    if first is None or call is None or call == first or history.in_checked_helper(call):
        return facts
    helper, place = trial.snapshots[first].place.function, trial.snapshots[call].place
    text = f"`{helper}` passes its own check, so look at how {place} calls it."
    return [Fact("", call), *facts, Fact(text)]


def note_on_names(trial: Trial) -> str:
    """A note on names that the learner may not expect: their own, or the check's."""
    case, crash = trial.case, trial.outcome.crash
    missing = crash.missing if crash else ""
    if missing.istitle() and len(missing) > 2 and missing not in case.graph:
        return f"The check brings its own maps, and this one has no {missing}."
    if trial.reading and (own := trial.reading.case) is not case:
        names = f"{case.start} is {own.start} and {case.goal} is {own.goal}"
        return f"The steps use your code's own names, in which {names}."
    return ""


def illustrate(report: Report, trial: Trial) -> None:
    """Give a report its graph, with the routes or the first wrong step to draw on it."""
    task, case, best = trial.task, trial.case, trial.best
    heuristic = case.heuristic if task.informed else None
    report.counterexample = case._replace(graph=copy.deepcopy(case.graph), heuristic=heuristic)
    report.weight = task.weight
    if trial.result_right and trial.wrong_step and trial.reading and trial.reading.case is case:
        report.routes = step_panels(trial, trial.wrong_step)
        return
    cost = trial.cost_of(trial.route)
    mine, least = together(cost, best.cost)
    report.routes = [(f"Best: {least}" if best.found else "There is no route", best.path or [], ())]
    if trial.route:
        caption = f"Yours: {mine if cost < math.inf else 'not a route from start to goal'}"
        report.routes = [(caption, trial.route, ()), *report.routes]


def step_panels(trial: Trial, step: int) -> list[Panel]:
    assert trial.reading
    *earlier, turn = trial.reading.turns[:step]
    closed, name = [each.node for each in earlier], trial.task.name
    own, rival = turn.waiting.get(turn.node), trial.reading.method.passed_over(turn)
    mine = f"Step {step}: {step_taken(trial.reading, step)}", own.route if own else [], closed
    if rival is None or trial.case.goal in closed:
        return [mine, (f"{name} has stopped", trial.best.path or [], closed)]
    return [mine, (f"{name} takes {rival.node}", rival.route, closed)]


def plain_text(message: str) -> str:
    """A report's message for a widget, which shows one line with no marks for code."""
    return message.replace("`", "").replace("\n", " ")
