"""Exercises whose answer is a whole search, which can also be replayed or walked."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

import networkx as nx

from ..heuristics import straight_line
from ..maps.maze_files import load_maze
from ..maps.mazes import Maze
from ..maps.roads import load_map
from ..nodes import Node
from ..problem import GraphLike, Heuristic, as_graph, estimate_reader, require_node
from .analyse.trial import Task, Trial
from .answer import Answer, require_function
from .cases import Case, Estimates, maze_case
from .examination import Examination
from .exercise import Exercise
from .experiment import blame_by_experiment
from .explain.explain_result import result_sentence
from .explain.feedback import Finding, explain, plain_text
from .explain.report import Report
from .run.runner import MOST_SECONDS

if TYPE_CHECKING:  # Importing the view takes a second, which a check that passes need not wait.
    from ..view.widgets.stepper import Stepper

NODES_IN_USUAL_TIME = 10_000  # A learner's own map that is larger gets more time, in proportion.
MAY_BE_SLOW = "Your function passes its check, so maybe this map is just too large for it."


class SearchExercise(Exercise):
    """`builds_on` lists earlier exercises whose functions the answer may call.

    `starter` is code that the lesson gives. Its lines are the last to be suspected.
    """

    def __init__(
        self,
        title: str,
        task: Task,
        hints: list[str],
        solution: str | None = None,
        marks: float = 1,
        builds_on: Sequence[Exercise] = (),
        starter: str = "",
    ) -> None:
        super().__init__(
            title,
            lambda answer: self.examine(answer).report,
            hints,
            solution,
            marks,
            in_kernel=True,
        )
        self.task, self.builds_on, self.starter = task, builds_on, starter
        self.latest: tuple[object, Finding] | None = None  # what was last checked, and the result

    def next_steps(self, report: Report) -> str:
        if not report.counterexample:
            return super().next_steps(report)
        replay = "To step through that run line by line, put `replay` in place of `check`."
        return f"{replay} {super().next_steps(report)}".strip()

    def examine(self, function: object, reuse: bool = False) -> Finding:
        """With `reuse`, code that has not changed since the last check is not checked again."""
        answer = require_function(function, self.task.parameters)
        if not (reuse and self.latest and self.latest[0] == answer.fingerprint):
            passes = cache(partial(self.helper_passes, answer))
            find_blame = partial(blame_by_experiment, answer, passes, self.starter)
            self.latest = answer.fingerprint, Examination(self.task, answer, find_blame).conduct()
        return self.latest[1]

    def helper_passes(self, answer: Answer, name: str) -> bool | None:
        """Does a function in the notebook pass its own exercise? None if it has no exercise."""
        notebook = getattr(answer.__wrapped__, "__globals__", {})
        for exercise in self.builds_on:
            if name in notebook and name in functions_in(exercise.source or ""):
                answer.close()  # The other check can then use the same child process.
                return bool(exercise.assess(notebook[name]))
        return None

    def observe(
        self, function: object, case: Case | None, as_given: tuple = (), lines: bool = True
    ) -> tuple[Report, Finding | None]:
        """The check's report, and a run: on `case`, or else the one that the check failed on.

        `as_given` holds the arguments as the learner passed them, such as a dict for the graph.
        Without `lines`, a run is recorded only if there is a fault to explain.
        """
        findings = []

        def judge(answer: Answer) -> Report:
            checked = self.examine(answer, reuse=True)
            if case is None and checked.trial:
                findings.append(checked)
                return checked.report
            own = case or self.case_of(None)
            trial = self.run_on(own, answer, as_given, lines or not checked.report)
            # The check has far more evidence on the order of steps than one run can give.
            if trial.result_right if checked.report else trial.right:
                findings.append(Finding(checked.report, trial))
            else:
                may_be_slow = checked.report and trial.outcome.stuck and len(own.graph) > 1000
                note = MAY_BE_SLOW if may_be_slow else ""
                findings.append(explain(trial, note=note, find_blame=lambda *_: checked.blame))
            return checked.report

        report = self.assess(function, judge)
        return report, next(iter(findings), None)

    def run_on(self, case: Case, answer: Answer, as_given: tuple, lines: bool) -> Trial:
        """Code that crashes on the arguments `as_given` is also tried on the NetworkX form."""
        seconds = MOST_SECONDS * max(1, len(case.graph) / NODES_IN_USUAL_TIME)
        run = partial(Examination(self.task, answer).run, case, seconds=seconds)
        trial = run(observe=lines, as_given=as_given)
        if not (lines or trial.result_right or trial.outcome.stuck):
            trial = run(as_given=as_given)
        if as_given and trial.outcome.crash:
            converted = run()
            if len(converted.snapshots) > len(trial.snapshots) or not converted.outcome.crash:
                return converted
        return trial

    def replay(
        self,
        function: Callable[..., object],
        graph: GraphLike | None = None,
        start: Node = None,
        goal: Node = None,
        heuristic: Heuristic | None = None,
    ) -> "Stepper | Report":
        """Step through the learner's own code, with the map painted from its variables.

        With no graph, it shows the run on which the check fails, or else a trip from the lessons.
        """
        from .explain.replay import Replay

        case = None if graph is None else self.case_of(graph, start, goal, heuristic)
        as_given: tuple = ()
        if case and (isinstance(graph, Mapping) or isinstance(heuristic, Mapping)):
            as_given = graph, start, goal, case.heuristic if heuristic is None else heuristic
        report, finding = self.observe(function, case, as_given)
        has_run = finding and finding.trial and finding.trial.snapshots
        return Replay(report, finding, bool(as_given)) if finding and has_run else report

    def watch(self, function: Callable[..., object], maze: Maze) -> "Stepper | Report":
        """Watch the agent walk the route that the learner's function finds in this maze."""
        from ..view.widgets.walk import walk

        report, finding = self.observe(function, self.case_of(maze), lines=False)
        if finding is None or finding.trial is None:
            return report
        trial = finding.trial
        if trial.outcome.broke or not (trial.route or trial.right):
            return replace(finding.report, title=self.title)
        ending = result_sentence(trial) if trial.result_right else finding.report.message
        return walk(maze, trial.route, trial.case.goal, ending=plain_text(ending))

    def case_of(
        self,
        graph: GraphLike | None,
        start: Node = None,
        goal: Node = None,
        heuristic: Heuristic | None = None,
    ) -> Case:
        if self.task.in_mazes:
            if graph is not None and not isinstance(graph, Maze):
                raise ValueError("This needs a maze, such as load_maze or random_maze returns.")
            return maze_case(load_maze("small_4x4") if graph is None else graph)
        if graph is None:
            graph, start, goal = load_map("london_nice"), "London", "Nice"
            heuristic = graph.graph["estimates"]
        if start is None or goal is None:
            raise ValueError("Name the trip as well: replay(function, graph, start, goal).")
        graph = as_graph(graph)
        if graph.is_multigraph():
            raise ValueError(
                "A replay needs a map that it can draw, with at most one road in each direction "
                "between two nodes."
            )
        require_node(graph, start, "start")
        require_node(graph, goal, "goal")
        table = dict.fromkeys(graph, 0.0)
        if self.task.informed:
            heuristic = straight_line(graph) if heuristic is None else heuristic
            estimate = estimate_reader(graph, heuristic, goal, start)
            table |= {node: estimate(node) for node in [start, *nx.descendants(graph, start)]}
        return Case(graph, start, goal, Estimates(table | {goal: 0}, goal))


def functions_in(source: str) -> list[str]:
    return [part.name for part in ast.parse(source).body if isinstance(part, ast.FunctionDef)]
