"""Judges for the small functions that a search is built from, each tried on a few examples."""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any

from ..heuristics import manhattan
from ..maps.maze_files import load_maze
from ..maps.roads import load_map
from ..routes import as_list
from .cases import Estimates
from .report import Report, Verdict, passed, wrong
from .runner import Runner
from .slips import (
    brief,
    evidence,
    explain_failure,
    mention_outside_maps,
    require_attempt,
    require_function,
)

NO_RESULT = "Is a return missing? (Printing is not returning, and route.reverse() gives None.)"

Example = tuple[tuple, Any]  # arguments, and the right result


def try_examples(
    function: Any,
    parameters: Sequence[str],
    examples: Sequence[Example],
    question: Callable[[Any, Any, tuple], str],
    same: Callable[[Any, Any], bool],
) -> Report:
    """`question` gets a wrong result, the right one and the arguments, and says where to look."""
    require_function(function, parameters)
    with Runner(function) as run:
        for arguments, expected in examples:
            outcome = run(arguments, "trace")
            call = f"({', '.join(map(brief.repr, arguments))})"
            if not (outcome.error or outcome.stuck) and same(outcome.value, expected):
                continue
            require_attempt(function, outcome)
            if outcome.error or outcome.stuck:
                report = explain_failure(outcome, f"when called with {call}")
                if "heuristic" in parameters:
                    mention_outside_maps(function, report)
                raise Verdict(report)
            got = outcome.value
            ask = question(got, expected, arguments) if got is not None else NO_RESULT
            details = {"Called with": call, "Expected": brief.repr(expected)}
            details |= {"Came back": brief.repr(got), **evidence(outcome)}
            raise Verdict(wrong(f"One example came out wrong. {ask}", **details))
    return passed(f"Right on all {len(examples)} examples.")


def near(got: Any, expected: float, within: float = 1e-9) -> bool:
    return isinstance(got, Real) and abs(float(got) - expected) <= within


def listed(got: Any) -> list | None:
    try:
        return None if isinstance(got, str) else as_list(got)
    except TypeError:
        return None


def same_route(got: Any, route: list) -> bool:
    return listed(got) == route or (got == {} and len(route) == 1)


def about_route(got: Any, route: list, arguments: tuple) -> str:
    nodes = listed(got) or []
    if nodes in (route[::-1], route[:0:-1], route[-2::-1]) and len(route) > 2:
        return "It runs backwards. Parents lead from the goal to the start: what is left to do?"
    if None in nodes:
        return "None is the start's parent, not a place. When should the loop stop?"
    if nodes == route[1:]:
        zero = " A node called 0 counts as false." if route[0] == 0 else ""
        return f"The start is missing. Does your loop stop one node too soon?{zero}"
    if nodes == route[:-1]:
        return "The goal is missing. What is in the list before the loop begins?"
    return "Begin at the goal and look up one parent after another. Which nodes do you meet?"


def rebuild_route(function: Any) -> Report:
    parents = {"S": None, "A": "S", "B": "S", "C": "A", "G": "C"}
    examples: list[Example] = [
        ((parents, "G"), ["S", "A", "C", "G"]),
        ((parents, "B"), ["S", "B"]),
        ((parents, "S"), ["S"]),
        (({"Ely": "Diss", "Diss": None}, "Ely"), ["Diss", "Ely"]),
        (({0: None, 2: 0, 1: 2}, 1), [0, 2, 1]),
    ]
    return try_examples(function, ["parents", "goal"], examples, about_route, same_route)


def forward_route(function: Any) -> Report:
    parents = {(1, 2): (2, 2), (2, 1): (2, 2), (1, 1): (2, 1), (1, 3): (1, 2)}
    examples: list[Example] = [
        ((parents, (2, 2), (1, 1)), [(2, 2), (2, 1), (1, 1)]),
        ((parents, (2, 2), (1, 3)), [(2, 2), (1, 2), (1, 3)]),
        (({(4, 5): (5, 5)}, (5, 5), (4, 5)), [(5, 5), (4, 5)]),
        (({}, (3, 3), (3, 3)), [(3, 3)]),
    ]
    return try_examples(function, ["parents", "start", "goal"], examples, about_route, same_route)


def heuristic(function: Any) -> Report:
    table = load_map("london_nice").graph["estimates"]
    examples = [((city, "Nice"), km) for city, km in table.items() if city != "London"]

    def question(got: Any, km: int, arguments: tuple) -> str:
        if got == 0:
            return "Which argument do you look up, and has your dictionary passed its check?"
        return "It should give this one city's entry in your dictionary."

    def same(got: Any, km: int) -> bool:
        return near(got, km, within=3)

    report = try_examples(function, ["city", "goal"], examples, question, same)
    with Runner(function) as run:
        if not isinstance(run(("London", "Nice")).value, Real):
            report.message += (
                "\nIt has no answer for London. That is fine unless your search asks for the "
                "start's H. To be safe, look cities up with .get(city, 0)."
            )
    return report


def f_score(function: Any) -> Report:
    estimate = Estimates({"Paris": 686, "Lyon": 299, "Ely": 7, "Nice": 0}, "Nice")
    trips = [(461, "Paris"), (926, "Lyon"), (0, "Ely"), (1398, "Nice")]
    examples = [((g, city, "Nice", estimate), g + estimate(city, "Nice")) for g, city in trips]

    def question(got: Any, f: int, arguments: tuple) -> str:
        if got == arguments[0]:
            return "That is G alone. Do you call heuristic(city, goal), in that order?"
        if got == f - arguments[0]:
            return "That is H alone. Where is the distance travelled so far?"
        return "F is G plus H, with H from the heuristic that is passed in."

    return try_examples(function, ["g", "city", "goal", "heuristic"], examples, question, near)


def neighbours(function: Any) -> Report:
    mazes = [load_maze("small_5x5"), load_maze("small_4x4")]
    examples = [((maze, cell), list(maze[cell])) for maze in mazes for cell in maze.grid]

    def same(got: Any, cells: list) -> bool:
        return sorted(map(repr, listed(got) or [])) == sorted(map(repr, cells))

    def question(got: Any, cells: list, arguments: tuple) -> str:
        maze, cell = arguments
        sides = f"maze_map[{cell}] is {maze.maze_map[cell]}."
        if isinstance(got, Mapping) or not all(type(c) is tuple for c in listed(got) or [0]):
            return (
                f"{sides} Return a list of the cells beyond its open sides, as (row, col) tuples."
            )
        if len(listed(got) or []) != len(cells):
            return f"{sides} Does every side with a 1, and no other, add a cell to your list?"
        return f"{sides} Rows count downwards: which number changes going north, and which way?"

    return try_examples(function, ["maze", "cell"], examples, question, same)


def manhattan_distance(function: Any) -> Report:
    pairs = [((4, 5), (1, 1)), ((1, 1), (3, 4)), ((2, 7), (6, 3)), ((3, 3), (3, 3))]

    def question(got: Any, steps: int, cells: tuple) -> str:
        if near(got, math.dist(*cells)):
            return "That is the straight line. How many steps is it, if none can be diagonal?"
        if near(got, sum(cells[0]) - 2):
            return "The goal is not always (1, 1). Do you use the goal that is passed in?"
        return "Count the rows apart and the columns apart. Can either count be negative?"

    examples = [(pair, manhattan(*pair)) for pair in pairs]
    return try_examples(function, ["cell", "goal"], examples, question, near)
