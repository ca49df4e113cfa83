"""Judge a learner's search. It passes if its results are right and every step seen is legal."""

import math
import operator
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

import networkx as nx

from ..nodes import Node
from ..routes import format_route
from ..search import astar
from . import cases
from .analyse.containers import is_number
from .analyse.diagnose import Cause, misaimed_heuristic
from .analyse.trial import ASTAR_TASK, BFS_TASK, Task, Trial
from .answer import STATE_KEPT, Answer
from .cases import Case
from .explain.feedback import BlameFinder, Finding, explain
from .explain.report import passed
from .judging import report_of
from .run.job import OUT_OF_TIME, TOO_DEEP, Outcome
from .run.road_log import call_with_log
from .run.runner import MOST_SECONDS

SPARE_SECONDS = 3  # of CPU time. Once slow code has used this much, it is given no more graphs.
QUICK_SECONDS = 0.5  # for runs that are only extra evidence

SPECIAL = {
    "start-is-goal": Cause(
        "start-is-goal",
        "Your search goes wrong when the start is the goal.",
        "The route is then a list of that one node. Where does your code expect at least one step?",
    ),
    "no-route": Cause(
        "no-route",
        "Your search goes wrong when the goal cannot be reached.",
        "What does your code do when there is nothing left to take? It should return None.",
    ),
}
GRAPH_CHANGED = Cause(
    "graph-changed",
    "Your function changes the graph that it is given, so the next search gets a different one.",
    "Where do you write to the graph or remove from it? Could you use a dict or set of your own?",
)
TOO_LARGE = Cause("other", "Your search goes wrong on a large graph.")
EXPONENTIAL = Cause(
    "endless",
    "Your search does far too much work on a small graph.",
    "The graph is a chain of 40 diamond shapes, and BFS takes each of its 121 nodes once. What "
    "should stop a node from being added again?",
)
MISLED = Cause("other", "Your search does not return the route that A* returns.")


class Examination:
    """One check of one answer, in stages, basic faults first. Each returns a finding or None.

    A run is "watched" if its lines are recorded.
    """

    def __init__(
        self, task: Task, answer: Answer, find_blame: BlameFinder = lambda *_: None
    ) -> None:
        self.task, self.answer = task, answer
        self.explain = partial(explain, find_blame=find_blame)
        self.cases = task.cases
        self.watched: list[Trial] = []
        self.right = 0  # how many unwatched runs came out right
        self.spent, self.left_out = 0.0, ""  # why some graphs were not tried
        self.how = "The check could not follow its steps, so it tested only the routes."
        answer.given = task.given

    def conduct(self) -> Finding:
        for stage in self.ordinary, self.order_of_routes, self.large, self.rare, self.special:
            if finding := stage():
                return finding
        return Finding(replace(passed(self.pass_message()), left_out=bool(self.left_out)))

    def run(
        self,
        case: Case,
        observe: bool = True,
        seconds: float = MOST_SECONDS,
        as_given: tuple = (),
    ) -> Trial:
        arguments = (as_given or case)[: len(self.task.parameters)]
        through = call_with_log if observe else operator.call
        outcome = self.answer.run(
            [arguments], fresh=True, observe=observe, seconds=seconds, through=through
        )
        self.spent += outcome.seconds
        return Trial(self.task, case, outcome)

    def watch(self, many: Iterable[Case]) -> list[Trial]:
        """Record a run on each case, up to one that has to be stopped."""
        trials = []
        for case in many:
            trials.append(self.run(case))
            if trials[-1].outcome.stuck:
                break
        self.watched += trials
        return trials

    def while_there_is_time(self, many: list[Case]) -> Iterator[Case]:
        for case in many:
            if self.spent > SPARE_SECONDS:
                self.left_out = OUT_OF_TIME
                return
            yield case

    def first_wrong(self, many: list[Case]) -> Trial | None:
        """Let one copy of the function take the cases in turn, unwatched, which is far quicker."""
        calls = [case[: len(self.task.parameters)] for case in many]
        outcome = self.answer.run(calls, fresh=True, seconds=QUICK_SECONDS)
        self.spent += outcome.seconds
        for case, value in zip(many, outcome.values, strict=False):
            trial = Trial(self.task, case, Outcome([value]))
            distances = distances_from(case.graph, case.start, self.task.weight)
            trial.least_cost = distances.get(case.goal, math.inf)
            if not trial.result_right:
                return trial
            self.right += 1
        unfinished = many[len(outcome.values) :]
        return Trial(self.task, unfinished[0], outcome) if unfinished else None

    def ordinary(self) -> Finding | None:
        """Watch a few runs. If anything is wrong, watch more: all, if marks depend on them."""
        first_case, *others = self.cases.ordinary
        (first,) = self.watch([first_case])
        if not first.result_right:
            self.answer.require_attempt(first.outcome)
        if finding := calls_library_search(first):
            return finding
        if first.outcome.broke:
            return self.explain(first)
        sample = others[self.cases.always_watched]
        self.watch(self.while_there_is_time(sample))
        if all(t.right for t in self.watched) and not self.first_wrong(
            [*others, first_case, first_case]
        ):
            return None
        if not self.watched[-1].outcome.stuck:
            del others[self.cases.always_watched]
            every = 1 if all(map(has_best_route, self.watched)) else 3
            self.watch(self.while_there_is_time(others[::every]))
        return self.worst_failure() or self.second_call()

    def worst_failure(self) -> Finding | None:
        """Report one failing run. Best routes in a wrong form can earn half marks."""
        trials = sorted(self.watched, key=lambda trial: self.cases.ordinary.index(trial.case))
        names = [
            t.reading
            and (
                t.reading.open_list.container.name,
                t.reading.open_list.slot,
                t.reading.case is t.case,
            )
            for t in trials
        ]
        for trial, name in zip(trials, names, strict=True):
            if names.count(name) < len(trials) / 2:
                trial.reading = None  # A variable that looks like an open list only now and then.
        failures = [trial for trial in trials if not trial.right]
        if not failures:
            return None
        worst = min(failures, key=which_failure_to_show)
        if worst.outcome.changed:
            return self.explain(worst, cause=GRAPH_CHANGED)
        finding = self.explain(worst, trials)
        if all(map(has_best_route, failures)):
            no_route = self.watch(self.cases.special["no-route"])
            is_in_order = not (self.task.judge_order and self.order_of_routes())
            finding.report.share = 0.5 * (
                is_in_order and all(without_cost(t).right for t in no_route)
            )
        return finding

    def second_call(self) -> Finding | None:
        """Look for state kept between calls, by giving one copy of the function several cases."""
        many = self.cases.ordinary
        found = self.answer.first_wrong_in_series(
            [case[: len(self.task.parameters)] for case in many],
            lambda index, outcome: Trial(self.task, many[index], outcome).result_right,
            observe=True,
            through=call_with_log,
        )
        if found is None:
            return None
        trial = Trial(self.task, many[found[0]], found[1])
        return self.explain(trial, cause=STATE_KEPT if self.run(trial.case).result_right else None)

    def order_of_routes(self) -> Finding | None:
        """A test that needs no open list: the task's own, or one that would mislead A*."""
        if self.task.judge_order:
            report = report_of(self.task.judge_order, self.answer)
            self.how = report.message
            return None if report else Finding(report)
        for case in cases.misleading_cases() if self.task is ASTAR_TASK else []:
            trial, expected = self.run(case), astar(*case).path or []
            if trial.route != expected:
                note = (
                    "H is too high here on purpose, to test the order of your steps. A search "
                    "that takes the lowest G + H, and stops when it takes the goal, returns "
                    f"{format_route(expected)}. Does yours do both of those things?"
                )
                if trial.wrong_step or not trial.route:
                    return self.explain(trial, self.watched, note=note)
                mistake = "other" if trial.outcome.recording.asked else "heuristic-unused"
                cause = misaimed_heuristic(trial) or MISLED._replace(mistake=mistake)
                return self.explain(trial, cause=cause, note=note)
        return None

    def large(self) -> Finding | None:
        """Code that is only slow, or recursive, is not wrong. It is given nothing larger."""
        if self.task is BFS_TASK and not self.left_out:
            row, seconds = cases.diamonds(), QUICK_SECONDS + self.spent
            if self.run(row, observe=False, seconds=seconds).outcome.stuck not in ("", TOO_DEEP):
                return self.explain(self.run(row, seconds=seconds), cause=EXPONENTIAL)
        for case in self.while_there_is_time(self.cases.large):
            trial = self.first_wrong([case])
            if trial and not trial.outcome.stuck:
                return self.explain(self.run(case), cause=TOO_LARGE)
            if trial:
                self.left_out = trial.outcome.stuck
                break
        return None

    def rare(self) -> Finding | None:
        """Try hundreds of trips, and cut the graph of one that fails down to what matters."""
        trial = None if self.task.in_mazes else self.first_wrong(cases.many_trips())
        if trial and trial.outcome.stuck:
            # Was it only slow over all the trips together, or does this one never end?
            if self.run(trial.case, observe=False).outcome.stuck:
                return self.explain(self.run(trial.case, seconds=QUICK_SECONDS))
            self.left_out = trial.outcome.stuck
        if trial is None or not self.fails_on(trial.case):
            return None
        return self.explain(self.run(cases.shrunk(trial.case, self.fails_on)), self.watched)

    def fails_on(self, case: Case) -> bool:
        trial = self.run(case, observe=False, seconds=QUICK_SECONDS)
        return trial.best.found and not (trial.result_right or trial.outcome.stuck)

    def special(self) -> Finding | None:
        """Try a start that is the goal, and a goal with no route. To fail one earns half marks."""
        findings = []
        for mistake, many in self.cases.special.items():
            failures = [t for t in self.watch(many) if t.outcome.changed or not t.result_right]
            findings += [self.explain(trial, cause=SPECIAL[mistake]) for trial in failures[:1]]
        if len(findings) == 1:
            findings[0].report.share = 0.5
        return next(iter(findings), None)

    def pass_message(self) -> str:
        followed = sum(trial.reading is not None and not trial.wrong_step for trial in self.watched)
        lines = [f"Right in all {len(self.watched) + self.right} runs."]
        if followed > len(self.watched) / 2 and not any(t.wrong_step for t in self.watched):
            lines[0] += (
                f" In the {followed} that the check followed step by step, "
                f"every step was one that {self.task.name} could take."
            )
        else:
            lines[0] += f" {self.how}"
        if self.left_out:
            lines.append(f"Some graphs were skipped, because your function {self.left_out}.")
        return "\n".join(lines)


@cache  # It is given only the check's own graphs, which never change.
def distances_from(graph: nx.Graph, start: Node, weight: str | None) -> dict[Node, float]:
    return dict(nx.shortest_path_length(graph, start, weight=weight))


def without_cost(trial: Trial) -> Trial:
    """If it returned a route and a number, the run as it would be with the route alone."""
    match trial.outcome.value:
        case [None, None]:
            return replace(trial, outcome=replace(trial.outcome, values=[None]))
        case [int() | float(), route] | [route, int() | float()] if not is_number(route):
            return replace(trial, outcome=replace(trial.outcome, values=[route or None]))
    return trial


def has_best_route(trial: Trial) -> bool:
    """Is all well with this run, except perhaps for the form in which the route is returned?"""
    trial = without_cost(trial)
    is_faulty = trial.outcome.changed or (trial.is_followed and trial.wrong_step)
    return trial.is_best(trial.intended_route) and not is_faulty


def which_failure_to_show(trial: Trial) -> tuple[bool, ...]:
    """A sort key: first comes the gravest kind, on a graph that is easy to follow by hand."""
    graph = trial.case.graph
    lengths = [road["weight"] for *_, road in graph.edges(data=True)]
    is_easy = len(graph) <= 6 and all(length in range(1, 100) for length in lengths)
    return (
        not (trial.outcome.changed or trial.outcome.broke),
        trial.intended_route is not None,
        trial.cost_of(trial.route) < math.inf,
        is_number(trial.case.start),
        not trial.wrong_step,
        not (is_easy or trial.task.in_mazes),
        trial.result_right,
    )


def calls_library_search(trial: Trial) -> Finding | None:
    names = [name for name in trial.outcome.recording.searches if "length" not in name]
    if not names or trial.reading:
        return None
    what = f"Your function calls a ready-made search, `{names[0]}`."
    question = (
        "That is right in a real program, but this exercise is about the loop. Can you write it "
        "yourself?"
    )
    return explain(trial, cause=Cause("ready-made", what, question))
