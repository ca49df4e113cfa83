"""Judge a learner's search. It passes if its results are right and every step seen is legal."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

import networkx as nx

from ..nodes import Node
from ..routes import format_route
from ..search import astar
from . import cases
from .analyse import faulty_line
from .analyse.containers import is_number
from .analyse.diagnose import Cause, misaimed_heuristic
from .analyse.trial import ASTAR_TASK, BFS_TASK, Task, Trial
from .answer import Answer
from .cases import Case
from .explain.feedback import Finding, explain
from .explain.report import passed
from .run.job import TOO_DEEP, Outcome
from .run.runner import MOST_SECONDS

SPARE_SECONDS = 3  # of CPU time. Once slow code has used this much, it is given no more graphs.
QUICK_SECONDS = 0.5  # for runs that are only extra evidence

SPECIAL = {
    "start-is-goal": Cause(
        "start-is-goal",
        "Your search goes wrong when the start is the goal.",
        "The route is then a list of that one node. Where do you assume that a step is taken?",
    ),
    "no-route": Cause(
        "no-route",
        "Your search goes wrong when the goal cannot be reached.",
        "What does your code do once there is nothing left to take? It should return None.",
    ),
}
GRAPH_CHANGED = Cause(
    "graph-changed",
    "Your function alters the graph that it is given, which spoils it for the next search.",
    "Where do you write to the graph or remove from it? Could a dict or set of your own serve?",
)
STATE_KEPT = Cause(
    "state-kept",
    "Your function remembers something from one call to the next: it is right here when it "
    "is called afresh, but not after other calls.",
    "Which list, set or dict is made outside the function, or as a default argument?",
    faulty_line.shared_collection_line,
)
TOO_LARGE = Cause("other", "Your search is right on small graphs, but not on this large one.")
OUTGROWN = TOO_LARGE._replace(
    question="Is there a number in your code that a long search could outgrow?",
    line=faulty_line.large_number_line,
)
EXPONENTIAL = Cause(
    "endless",
    "Your search is right on small graphs, but its work grows far faster than the graph does. "
    "This one is a row of 40 diamonds, and BFS takes each of its 121 nodes once.",
)
# What may set the graphs on which a search fails apart from the others.
TRAITS: dict[str, Callable[[nx.Graph], bool]] = {
    "a road of length 0": lambda graph: 0 in nx.get_edge_attributes(graph, "weight").values(),
    "numbers for names, among them a node called 0": lambda graph: 0 in graph,
    "names of more than one letter": lambda graph: any(len(str(node)) > 1 for node in graph),
    "one-way roads": lambda graph: graph.is_directed(),
}


class Examination:
    """One check of one answer, in stages, basic faults first. Each returns a finding or None.

    A run is "watched" if its lines are recorded.
    """

    def __init__(self, task: Task, answer: Answer, is_checked: Callable[[str], bool]) -> None:
        self.task, self.answer, self.is_checked = task, answer, is_checked
        self.cases = cases.mazes() if task.in_mazes else cases.graphs()
        self.watched: list[Trial] = []
        self.right = 0  # how many unwatched runs came out right
        self.spent, self.is_slow = 0.0, False
        answer.given = task.given

    def conduct(self) -> Finding:
        for stage in self.ordinary, self.order_of_routes, self.large, self.rare, self.special:
            if finding := stage():
                return finding
        return Finding(replace(passed(self.pass_message()), left_out=self.is_slow))

    def run(
        self,
        case: Case,
        fresh: bool = True,
        observe: bool = True,
        seconds: float = MOST_SECONDS,
        as_given: tuple = (),
    ) -> Trial:
        arguments = (as_given or case)[: len(self.task.parameters)]
        outcome = self.answer.run([arguments], fresh, observe, seconds)
        self.spent += outcome.seconds
        return Trial(self.task, case, outcome, self.is_checked)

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
                self.is_slow = True
                return
            yield case

    def first_wrong(self, many: list[Case]) -> Trial | None:
        """Let one copy of the function take the cases in turn, unwatched, which is far quicker."""
        calls = [case[: len(self.task.parameters)] for case in many]
        outcome = self.answer.run(calls, fresh=True, seconds=QUICK_SECONDS)
        self.spent += outcome.seconds
        for case, value in zip(many, outcome.values, strict=False):
            trial = Trial(self.task, case, Outcome([value]))
            trial.least_cost = distances_from(case.graph, case.start, self.task.weight)[case.goal]
            if not trial.result_right:
                return trial
            self.right += 1
        unfinished = many[len(outcome.values) :]
        return Trial(self.task, unfinished[0], outcome) if unfinished else None

    def ordinary(self) -> Finding | None:
        """Watch a few runs. If anything is wrong, watch them all, as evidence for its cause."""
        first_case, *others = self.cases.ordinary
        (first,) = self.watch([first_case])
        if not first.result_right:
            self.answer.require_attempt(first.outcome)
        if finding := calls_library_search(first):
            return finding
        if first.outcome.broke:
            return explain(first)
        sample = others[self.cases.always_watched]
        self.watch(self.while_there_is_time(sample))
        if all(t.right for t in self.watched) and not self.first_wrong(
            [*others, first_case, first_case]
        ):
            return None
        if not self.watched[-1].outcome.stuck:
            del others[self.cases.always_watched]
            self.watch(self.while_there_is_time(others))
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
            return explain(worst, cause=GRAPH_CHANGED)
        finding = explain(worst, trials, note=shared_trait(failures, trials))
        have_best_routes = all(trial.is_best(trial.intended_route) for trial in failures)
        if have_best_routes and not any(
            t.outcome.changed or (t.is_followed and t.wrong_step) for t in failures
        ):
            no_route = self.watch(self.cases.special["no-route"])
            finding.report.share = 0.5 if all(trial.right for trial in no_route) else 0
        return finding

    def second_call(self) -> Finding | None:
        """Look for state kept between calls, by giving one copy of the function several cases."""
        series = self.cases.ordinary[:1] + self.cases.ordinary + self.cases.ordinary[:1]
        for count, case in enumerate(self.while_there_is_time(series)):
            if not (trial := self.run(case, fresh=count == 0)).result_right:
                return explain(trial, cause=STATE_KEPT)
        return None

    def order_of_routes(self) -> Finding | None:
        """A test that needs no open list: mislead the search, and see if it errs as A* would."""
        for case in cases.misleading_cases() if self.task is ASTAR_TASK else []:
            trial, expected = self.run(case), astar(*case).path or []
            if trial.route != expected:
                note = (
                    "This graph tests the order of your steps, with an H that is too high on "
                    f"purpose. A search that takes the lowest G + H, and stops on taking the goal, "
                    f"returns {format_route(expected)} here. Does yours do both of those things?"
                )
                if trial.wrong_step or not trial.route:
                    return explain(trial, self.watched, note=note)
                mistake = "other" if trial.outcome.recording.asked else "heuristic-unused"
                cause = misaimed_heuristic(trial) or Cause(mistake, line=faulty_line.heuristic_call)
                return explain(trial, cause=cause, note=note)
        return None

    def large(self) -> Finding | None:
        """Code that is only slow, or recursive, is not wrong. It is given nothing larger."""
        if self.task is BFS_TASK and not self.is_slow:
            row, seconds = cases.diamonds(), QUICK_SECONDS + self.spent
            if self.run(row, observe=False, seconds=seconds).outcome.stuck not in ("", TOO_DEEP):
                return explain(self.run(row, seconds=seconds), cause=EXPONENTIAL)
        for case in self.while_there_is_time(self.cases.large):
            trial = self.first_wrong([case])
            if trial and not trial.outcome.stuck:
                trial = self.run(case)
                has_limit = faulty_line.large_number_line(trial) is not None
                return explain(trial, cause=OUTGROWN if has_limit else TOO_LARGE)
            if trial:
                self.is_slow = True
                break
        return None

    def rare(self) -> Finding | None:
        """Try hundreds of trips, and cut the graph of one that fails down to what matters."""
        trial = None if self.task.in_mazes else self.first_wrong(cases.many_trips())
        if trial is None or trial.outcome.stuck or not self.fails_on(trial.case):
            return None
        return explain(self.run(cases.shrunk(trial.case, self.fails_on)), self.watched)

    def fails_on(self, case: Case) -> bool:
        trial = self.run(case, observe=False, seconds=QUICK_SECONDS)
        return trial.best.found and not (trial.result_right or trial.outcome.stuck)

    def special(self) -> Finding | None:
        """Try a start that is the goal, and a goal with no route. To fail one earns half marks."""
        findings = []
        for mistake, many in self.cases.special.items():
            failures = [t for t in self.watch(many) if t.outcome.changed or not t.result_right]
            findings += [explain(trial, cause=SPECIAL[mistake]) for trial in failures[:1]]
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
            lines[0] += " The check could not follow its steps, so it went by the routes alone."
        if self.is_slow:
            lines.append("Some were left out, because it is too slow or too recursive for them.")
        return "\n".join(lines)


@cache  # It is given only the check's own graphs, which never change.
def distances_from(graph: nx.Graph, start: Node, weight: str | None) -> dict[Node, float]:
    return dict(nx.shortest_path_length(graph, start, weight=weight))


def shared_trait(failures: list[Trial], trials: list[Trial]) -> str:
    """Something that few of the graphs have, and that every failing one has."""
    for trait, has_it in TRAITS.items():
        having = sum(has_it(trial.case.graph) for trial in trials)
        sets_apart = having <= len(trials) / 2 and len(failures) >= having / 3
        if sets_apart and all(has_it(trial.case.graph) for trial in failures):
            return f"Of {len(trials)} graphs, it goes wrong only on those with {trait}."
    return ""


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
    what = f"Your function hands the work to a ready-made search: it calls `{names[0]}`."
    question = "That is right in a real program, but here the loop is the lesson. Can you write it?"
    return explain(trial, cause=Cause("ready-made", what, question))
