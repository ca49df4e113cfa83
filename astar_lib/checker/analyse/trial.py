"""One run of a learner's search on one case: what came back, and what steps it took."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import Any

from ...heuristics import euclidean, manhattan, octile
from ...nodes import Cell, Node
from ...problem import Estimate, length_reader, zero
from ...record import Search
from ...routes import as_list
from ...search import dijkstra
from ..cases import Case, Cases, graphs, mazes
from ..run.job import Outcome
from ..run.tracing import Snapshot
from .containers import Container, containers_in, is_number
from .find_open_list import LearnerOpenList, neighbours_were_read, open_lists
from .history import History
from .methods import Lengths, Method, Turn
from .renamings import Names, renamings


@dataclass(frozen=True)
class Task:
    """A kind of search to write."""

    name: str
    parameters: tuple[str, ...]
    orders_by: str  # F, G or depth
    given: int = 0  # statements that the starter has beside its placeholder
    # For a search with no single open list, whose steps cannot be followed: a judge of how it
    # searches, the cases that it can take, and a question to go with a wrong route.
    judge_order: Callable[[Any], Any] | None = None
    suits: Callable[[Case], bool] = bool
    question: str = ""

    @property
    def cases(self) -> Cases:
        ordinary, special, large, watched = mazes() if self.in_mazes else graphs()
        watched = slice(0) if self.judge_order else watched  # There are no steps to follow.
        special = {mistake: [*filter(self.suits, many)] for mistake, many in special.items()}
        return Cases(
            [*filter(self.suits, ordinary)], special, [*filter(self.suits, large)], watched
        )

    @property
    def in_mazes(self) -> bool:
        return self.parameters == ("maze",)

    @property
    def informed(self) -> bool:
        return self.orders_by == "F"

    @property
    def weight(self) -> str | None:
        return None if self.in_mazes or self.orders_by == "depth" else "weight"

    @property
    def method(self) -> Method:
        """Only A* must stop at the goal. The others may go on, to map the whole graph."""
        return Method(stops="taken" if self.informed else "never", counts_roads=not self.weight)


ASTAR_TASK = Task("A*", ("graph", "start", "goal", "heuristic"), "F")
DIJKSTRA_TASK = Task("Dijkstra", ("graph", "start", "goal"), "G", given=1)
BFS_TASK = Task("BFS", ("graph", "start", "goal"), "depth")
MAZE_TASK = Task("A*", ("maze",), "F", given=1)


def chebyshev(cell: Cell, goal: Cell) -> float:
    return max(abs(cell[0] - goal[0]), abs(cell[1] - goal[1]))


@dataclass
class Steps:
    """An order in which nodes were taken, with the right Gs and Hs along the way."""

    task: Task
    case: Case  # with the nodes named as the learner's code names them
    order: dict[int, Node]  # by moment. It ends with the goal if a route was returned.
    heuristic: Estimate
    method: Method

    @cached_property
    def roads(self) -> Lengths:
        graph = self.case.graph
        return {a: {b: road.get("weight", 1) for b, road in graph[a].items()} for a in graph}

    @cached_property
    def h(self) -> dict[Node, float]:
        return {node: self.heuristic(node, self.case.goal) for node in self.case.graph}

    def follow(self, method: Method) -> Iterator[Turn]:
        return method.follow(
            self.roads, self.case.start, self.case.goal, self.h, self.order.values()
        )

    @cached_property
    def turns(self) -> list[Turn]:
        return list(self.follow(self.method))

    @cached_property
    def times(self) -> list[int]:
        """The moment at which each turn began."""
        order = iter(self.order.items())
        return [next(at for at, node in order if node == turn.node) for turn in self.turns]

    @cached_property
    def wrong_step(self) -> int | None:
        return self.first_step_against(self.method)

    def first_step_against(self, method: Method) -> int | None:
        """The first step, counting from 1, that this method could not have taken."""
        goal, has_ended = self.case.goal, False
        for count, turn in enumerate(self.follow(method), 1):
            if has_ended:
                return count
            is_seen = goal in turn.waiting
            if is_seen and method.stops == "seen":
                return None if turn.node == goal else count
            if is_seen and turn.node == goal and self.task.orders_by == "depth":
                return None  # When steps are counted, the first way to the goal is a best one.
            if method.passed_over(turn):
                return count
            has_ended = turn.node == goal
            if has_ended and method.stops == "never":
                break
        return None


@dataclass
class Reading(Steps):
    """The steps of a run, as its variables show them."""

    containers: list[Container]
    open_list: LearnerOpenList


def possible_steps(task: Task, case: Case, order: dict[int, Node]) -> Iterator[Steps]:
    """The same order under each usual heuristic, and each rule for closed nodes."""
    heuristics = [case.heuristic if task.informed else zero]
    if task.in_mazes:  # The learner chooses, and any of the usual distances makes an A*.
        heuristics = [manhattan, euclidean, octile, chebyshev]
    for heuristic, closed in product(heuristics, ("skip", "relabel", "reopen")):
        yield Steps(task, case, order, heuristic, task.method._replace(closed=closed))


@dataclass
class Trial:
    """A case, and the outcome of running the learner's search on it."""

    task: Task
    case: Case
    outcome: Outcome

    @property
    def snapshots(self) -> list[Snapshot]:
        return self.outcome.recording.snapshots

    @cached_property
    def history(self) -> History:
        return History(self.snapshots)

    @cached_property
    def best(self) -> Search:
        return dijkstra(*self.case[:3], weight=self.task.weight)

    @cached_property
    def least_cost(self) -> float:
        return self.best.cost

    @cached_property
    def route(self) -> list[Node] | None:
        """What came back, as a list, if it is a sequence of things that could be nodes."""
        value = self.outcome.value
        if isinstance(value, str | set | frozenset) or not isinstance(value, Iterable):
            return None
        if isinstance(value, Mapping) and not self.task.in_mazes:
            return None
        try:
            route = as_list(value) or ([self.case.start] if value == {} else [])
            hash(tuple(route))
        except (TypeError, ValueError):
            return None
        return route

    @cached_property
    def intended_route(self) -> list[Node] | None:
        """The route that was meant, if only its direction or its ends are wrong."""
        _, start, goal, _ = self.case
        if not self.route:
            return None
        inner = [node for node in self.route if node not in (start, goal, None)]
        mended = min([start, *inner, goal], [start, *inner[::-1], goal], key=self.cost_of)
        return next((r for r in (self.route, mended) if self.cost_of(r) < math.inf), None)

    def cost_of(self, route: list[Node] | None) -> float:
        graph, start, goal, _ = self.case
        if not route or (route[0], route[-1]) != (start, goal):
            return math.inf
        if not all(graph.has_edge(a, b) for a, b in pairwise(route)):
            return math.inf
        length = length_reader(graph, self.task.weight)
        return sum(length(a, b) for a, b in pairwise(route))

    def is_best(self, route: list[Node] | None) -> bool:
        return self.least_cost < math.inf and math.isclose(self.cost_of(route), self.least_cost)

    @property
    def result_right(self) -> bool:
        if self.outcome.broke:
            return False
        return (
            self.is_best(self.route) if self.least_cost < math.inf else self.outcome.value is None
        )

    @property
    def is_followed(self) -> bool:
        """Can its steps be read beyond doubt? A node that is a number could be taken for a cost."""
        reading = None if self.outcome.broke or is_number(self.case.start) else self.reading
        return bool(
            reading and not (reading.open_list.is_closed_list or is_number(reading.case.start))
        )

    @property
    def right(self) -> bool:
        has_wrong_step = self.is_followed and self.wrong_step
        return self.result_right and not (self.outcome.changed or has_wrong_step)

    @property
    def wrong_step(self) -> int | None:
        # With no route, all that ran may have been a search for whether there is one.
        if self.reading is None or (self.result_right and self.outcome.value is None):
            return None
        return self.reading.wrong_step

    @cached_property
    def containers(self) -> list[Container]:
        return containers_in(self.snapshots[: self.outcome.recording.cut], set(self.case.graph))

    @cached_property
    def reading(self) -> Reading | None:
        """Try each candidate open list. Report a wrong step only if all show one."""
        for case, names, containers in self.namings():
            with_wrong_step: list[Reading] = []
            # A list of closed nodes is the last resort.
            for closed in False, True:
                lists = open_lists(containers, self.history, case, closed)
                for open_list in sorted(lists, key=self.most_telling_first):
                    for reading in self.readings_of(open_list, case, names, containers):
                        if reading.wrong_step is None:
                            return reading
                        with_wrong_step.append(reading)
            if with_wrong_step:
                return max(
                    with_wrong_step,
                    key=lambda each: (not each.open_list.is_closed_list, each.wrong_step),
                )
        return None

    def most_telling_first(self, open_list: LearnerOpenList) -> tuple[bool, int]:
        """Where containers agree: a heap before a dict of its entries, and then fuller entries."""
        return not open_list.is_heap(self.history), -len(open_list.container.slots)

    def namings(self) -> Iterator[tuple[Case, Names, list[Container]]]:
        """The case as it was given, and then with a maze's cells renamed in each usual way."""
        if self.snapshots and not self.task.judge_order:
            yield self.case, {}, self.containers
            for case, names in renamings(self.case) if self.task.in_mazes else ():
                snapshots = self.snapshots[: self.outcome.recording.cut]
                yield case, names, containers_in(snapshots, set(case.graph))

    def readings_of(
        self, open_list: LearnerOpenList, case: Case, names: Names, containers: list[Container]
    ) -> Iterator[Reading]:
        """Each reading of one open list that the rest of the run bears out."""
        order = dict(open_list.taken)
        if self.intended_route and not self.outcome.recording.cut:
            if not all(names.get(n, n) in order.values() for n in self.intended_route[:-1]):
                return
            order.setdefault(len(self.snapshots) - 1, case.goal)  # A route ends the search.
        for steps in possible_steps(self.task, case, order):
            reading = Reading(**vars(steps), containers=containers, open_list=open_list)
            last = reading.turns[-1]
            is_doubtful = last.node not in last.waiting or len(reading.turns) == 1
            if (names or open_list.is_closed_list) and is_doubtful:
                return  # It is more likely that the reading is wrong than the code.
            # A right run needs no second witness if nothing is held against it. Nor can it have
            # one in a maze that was copied, where routes cannot tell A* from Dijkstra.
            is_copied_maze = self.task.in_mazes and not self.log_after(reading.times[:2][-1])
            if self.log_agrees(reading, names) or (
                self.result_right
                and (is_copied_maze or reading.wrong_step is None)
                and neighbours_were_read(open_list, reading.turns, reading.times, self.history)
            ):
                yield reading

    def log_after(self, moment: int) -> list[Node]:
        """The nodes whose roads the code went through. It is empty if the code had its own copy."""
        return [node for at, node in self.outcome.recording.looked if at > moment]

    def log_agrees(self, reading: Reading, names: Names) -> bool:
        """The second witness: did the code go through the roads of these nodes, in this order?"""
        log = [names.get(node, node) for node in self.log_after(reading.times[0])]
        searches_again = reading.case.start in self.log_after(reading.times[:2][-1])
        if searches_again and self.result_right and not self.task.in_mazes:
            return False  # These steps may only have been a test for whether there is a route.
        ends = reading.case.start, reading.case.goal  # Many styles treat these two apart.
        read, logged = (
            [node for node in dict.fromkeys(nodes) if node not in ends]
            for nodes in (reading.order.values(), log)
        )
        # A run that goes wrong may end between taking a node and looking at its roads.
        may_end_early = not self.result_right or self.outcome.recording.cut
        return bool(log) and (logged == read or bool(may_end_early and logged == read[:-1]))
