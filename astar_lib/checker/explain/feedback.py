"""The report on a failing search: its cause, the facts that show it, and its picture."""

import copy
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...nodes import Node
from ...numbers import together
from ..analyse.blame import Blame
from ..analyse.diagnose import TIE_CRASH, UNKNOWN, Cause, diagnose, heap_spoilt_at, is_tie_crash
from ..analyse.learner_tables import LearnerTables
from ..analyse.trial import Trial
from .crashes import explain_failure, mention_notebook_map, quote_lines, variables_on_line
from .explain_result import none_facts, result_sentence, where, why_not_a_route
from .explain_step import Fact, endless_facts, step_fact, step_taken, value_facts
from .report import Panel, Report

# Each is said only after an edit of that kind has passed the check. None gives the edit away.
ENOUGH = {
    "change": "One change to {} is enough to pass the check.",
    "indentation": "The check passes if the indentation changes at {}.",
    "move": "The check passes if the code at {} is moved, with at most one small change.",
    "addition": "The check passes if one line is added after {}.",
}

# Given a failing run and a moment at which its trouble shows, try edits of the code.
BlameFinder = Callable[[Trial, int], Blame | None]


class Finding(NamedTuple):
    """A report, with the run and the line on which its replay opens."""

    report: Report
    trial: Trial | None = None
    moment: int = 0  # at which the replay opens
    summary: str = ""  # what went wrong in this run, if anything did
    blame: Blame | None = None


def explain(
    trial: Trial,
    trials: Sequence[Trial] = (),
    cause: Cause | None = None,
    note: str = "",
    find_blame: BlameFinder = lambda trial, moment: None,
) -> Finding:
    """The report on one run. The other `trials` are evidence for the name of its mistake."""
    outcome, snapshots = trial.outcome, trial.snapshots
    report = explain_failure(outcome, where(trial)) if outcome.broke else Report("wrong", "")
    found, facts = failure_facts(trial, report) if outcome.broke else result_facts(trial, trials)
    cause = cause or found
    # With no edit to go by, the replay opens where the trouble first shows.
    shown = [fact for fact in facts if fact.moment in range(len(snapshots))]
    _, moment, node = shown[0] if shown else Fact("", outcome.recording.returning)
    assert moment is not None
    told = [text for text in [cause.what, *(fact.text for fact in facts)] if text]
    told += filter(None, [note, note_on_graph(trial)])
    details = {}
    if blame := snapshots and find_blame(trial, moment):
        moment = moment_on_line(trial, blame, moment, node)
        first, *others = "\n".join(told).splitlines()
        told = [first, ENOUGH[blame.kind].format(blame.place), *others]
        details[f"Your {blame.place}".replace("`", "")] = blame.place.text
        if snapshots[moment].place.location != blame.place.location:
            told[1] += " That line never runs here, so the replay starts above it."
    elif shown and not outcome.broke:
        told.append(
            f"The problem appears at {snapshots[moment].place}, but the cause may be elsewhere."
        )
    # A run that broke is quoted as it was at the end, so that no two moments are mixed.
    is_on_line = snapshots and (
        not blame or snapshots[moment].place.location == blame.place.location
    )
    if is_on_line and not outcome.broke:
        details = quote_lines([snapshots[moment]], outcome.printed)
    question = cause.question
    if blame and blame.kind == "indentation":
        question = "When should that line run?"
    elif blame and trial.task.judge_order and cause.mistake == "other":
        question = ""  # It is the task's general one, which may lead away from that line.
    result = "" if outcome.broke else result_sentence(trial)
    report.message = "\n".join(filter(None, [*told, result, question]))
    report.details = details | report.details
    report.mistake, report.first_wrong_step = cause.mistake, trial.wrong_step
    if cause.mistake in ("other", "heuristic-unused"):
        mention_notebook_map(report, outcome.recording)
    illustrate(report, trial)
    return Finding(report, trial, moment, " ".join(told), blame or None)


def moment_on_line(trial: Trial, blame: Blame, trouble: int, node: Node) -> int:
    """When the blamed line last ran before the trouble showed, if possible for that node."""

    def nearness(at: int) -> tuple:
        snapshot = trial.snapshots[at]
        file, line = snapshot.place.location
        is_above = file == blame.place.file and line <= blame.place.line
        has_node = node is not None and node in variables_on_line(snapshot).values()
        return is_above, line, (True, has_node, at) if at <= trouble else (False, False, -at)

    return max(range(len(trial.snapshots[: trial.outcome.recording.cut])), key=nearness)


def tables_of(trial: Trial) -> LearnerTables | None:
    return LearnerTables(trial, trial.reading) if trial.reading else None


def failure_facts(trial: Trial, report: Report) -> tuple[Cause, list[Fact]]:
    """It crashed or had to be stopped, as the report says."""
    outcome = trial.outcome
    if outcome.stuck and outcome.recording.cut:
        return Cause("endless"), [Fact(report.message), *endless_facts(trial, tables_of(trial))]
    lines = [snapshot.place.location for snapshot in outcome.stack[-1:]]
    runs = [at for at, each in enumerate(trial.snapshots) if each.place.location in lines]
    cause = TIE_CRASH if is_tie_crash(trial) else Cause(report.mistake or "other")
    return cause, [Fact(report.message, max(runs, default=None))]


def result_facts(trial: Trial, trials: Sequence[Trial]) -> tuple[Cause, list[Fact]]:
    """It returned, but with a wrong result or after a wrong step."""
    tables, step, is_none = tables_of(trial), trial.wrong_step, trial.outcome.value is None
    if trial.result_right:
        what = f"Your search takes nodes in an order that {trial.task.name} would not."
    elif trial.cost_of(trial.route) < math.inf:
        what = "Your search returns a route that is not the shortest."
    elif is_none:
        what = "Your search returns None, although there is a route."
    else:
        facts = []
        if tables and trial.route and not trial.intended_route:
            parents = (wrong for wrong in tables.wrong_values if wrong.role == "parent")
            facts = value_facts(next(parents, None), tables)
        return why_not_a_route(trial), facts
    unknown = UNKNOWN._replace(question=trial.task.question or UNKNOWN.question)
    if is_none and not trial.result_right and not (step and tables and not tables.has_goal):
        return unknown._replace(what=what), none_facts(trial, tables)
    cause, facts = diagnose(tables, trials) if tables else unknown, []
    if tables and cause.mistake not in ("stops-early", "never-stops"):
        facts = value_facts(tables.first_at_fault(), tables)
    if tables and step:
        facts += [Fact("", heap_spoilt_at(tables, step)), step_fact(tables.reading, step)]
    return cause._replace(what=cause.what or what), facts


def note_on_graph(trial: Trial) -> str:
    """A note on what the learner may not expect: a road, or the names of the nodes."""
    case, crash = trial.case, trial.outcome.crash
    missing = crash.missing if crash else ""
    if missing.istitle() and len(missing) > 2 and missing not in case.graph:
        return f"The check uses its own maps, and this one has no {missing}."
    if 0 in case.graph and case in trial.task.cases.ordinary:
        return "This graph has numbers for names, and a node called 0."
    if case.graph.has_edge(case.start, case.start):
        return f"At {case.start} there is a road from a node to itself, which is not drawn."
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
    mine = f"Step {step}: yours {step_taken(trial.reading, step)}", own.route if own else [], closed
    if rival is None or trial.case.goal in closed:
        return [mine, (f"{name} has stopped", trial.best.path or [], closed)]
    return [mine, (f"{name} takes {rival.node}", rival.route, closed)]


def plain_text(message: str) -> str:
    """A report's message for a widget, which shows one line with no marks for code."""
    return message.replace("`", "").replace("\n", " ")
