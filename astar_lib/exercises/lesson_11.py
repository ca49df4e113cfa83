"""Lesson 11: guarantees and costs."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice, pairwise
from numbers import Real
from typing import Any

import networkx as nx

from .. import search
from ..heuristics import audit
from ..nodes import Node
from ..record import Search
from ..routes import format_route
from ..spaces import StateSpace
from .judges import nodes_asked_about, require_entries, require_map
from .kit import (
    Answer,
    Case,
    Estimates,
    Exercise,
    Report,
    SearchExercise,
    Task,
    Verdict,
    make_case,
    not_attempted,
    passed,
    require_function,
    runs_with_answer,
    show,
    wrong,
)

NOTEBOOK = "11_guarantees_and_costs"

FAIR_ESTIMATES: dict[Node, float] = {"S": 3, "A": 1, "B": 2, "T": 0}
FEWEST_EXPANSIONS, MOST_EXPANSIONS = 5, 5_000  # for a search in an endless space


def judge_fool_three(answer: object) -> Report:
    graph = require_map(answer, "S", "T")
    if extra := [node for node in graph if node not in FAIR_ESTIMATES]:
        return wrong(f"The heuristic knows only S, A, B and T, and your map has {extra[0]!r}.")
    trip, estimates = (graph, "S", "T"), Estimates(FAIR_ESTIMATES, "T")
    audited, best = audit(graph, "T", estimates), search.dijkstra(*trip)
    searches = {
        "BFS": search.bfs(*trip, ties="name"),
        "DFS": search.dfs(*trip, ties="name"),
        "Greedy search": search.greedy(*trip, estimates),
    }
    questions = {
        "BFS": "It takes a route with the fewest edges. Can the cheapest route have more edges?",
        "DFS": "It tries neighbours in alphabetical order, and keeps the first route that "
        "reaches T. Can that be an expensive one?",
        "Greedy search": "It takes the lowest H on its open list. Can an expensive road "
        "lead there?",
    }
    not_fooled = [name for name, found in searches.items() if math.isclose(found.cost, best.cost)]
    if not audited.admissible:
        node = audited.overestimates[0]
        report = wrong(
            f"H is not admissible on your map: at {node} it is {FAIR_ESTIMATES[node]}, but the "
            f"true cost to T is {audited.truth[node]:g}. Make your roads longer."
        )
    elif not_fooled:
        name = not_fooled[0]
        report = wrong(
            f"Your map fools {3 - len(not_fooled)} of the 3. {name} returns "
            f"{format_route(searches[name].path or [])} ({best.cost:g}), "
            f"which is a cheapest route.\n{questions[name]}"
        )
    else:
        report = passed(
            f"All three miss {format_route(best.path or [])}, which costs {best.cost:g}."
        )
    report.counterexample = Case(*trip, estimates)
    report.routes = [(f"{name}: {s.cost:g}", s.path or [], ()) for name, s in searches.items()]
    return report


fool_three = Exercise(
    "One map that fools three",
    judge_fool_three,
    in_kernel=True,
    hints=[
        "Begin with an expensive road directly from S to T. Which two searches take it?",
        "DFS goes to A first. Add an expensive road from A to T, and make the cheap route go "
        "through B.",
    ],
    solution="""
fools_three = nx.Graph()
fools_three.add_weighted_edges_from(
    [("S", "T", 9), ("S", "A", 2), ("A", "T", 6), ("S", "B", 2), ("B", "T", 2)]
)
""",
)


class Space:
    """The learner's moves from 1 towards 0. It ends the check if they are not made of numbers."""

    def __init__(self, answer: Callable, form: Any, described: str) -> None:
        self.answer, self.form, self.described = answer, form, described
        self.known: dict[float, dict[float, float]] = {}
        self.seen: set[float] = {1}
        self.at_limit: set[float] = set()  # states from which a float may not be able to go on

    def moves(self, x: float) -> dict[float, float]:
        if x not in self.known:
            self.known[x] = self.checked_moves(x)
            new = {after: cost for after, cost in self.known[x].items() if after not in self.seen}
            self.seen.update(new)
            if len(self.known) >= FEWEST_EXPANSIONS:
                self.at_limit |= {after for after in new if is_extreme(x, after, new[after])}
        return self.known[x]

    def checked_moves(self, x: float) -> dict[float, float]:
        got = self.answer(x)
        got = list(islice(got, 1000)) if isinstance(got, Iterator) else got
        if not isinstance(got, self.form):
            raise Verdict(wrong(f"For {show(x)} it returned `{show(got)}`, not {self.described}."))
        costs: dict[Any, float] = {}
        for after in got:
            if not isinstance(after, Real) or after != after:
                raise Verdict(wrong(f"A successor of {show(x)} is `{show(after)}`, not a number."))
            cost: Any = got[after] if isinstance(got, Mapping) else 1
            if not isinstance(cost, Real) or not 0 < cost < math.inf:  # type: ignore[operator]
                move = f"The move from {show(x)} to {show(after)} costs `{show(cost)}`"
                raise Verdict(wrong(f"{move}. Every cost must be a finite number above 0."))
            costs[after] = float(cost) if cost < 1e300 else 1e300
        return costs

    def explore(self, method: Callable[..., Search], *heuristic: Any, margin: float = 0) -> Search:
        """Search until it takes 0, or cannot be followed. `margin` is added to moves to 0."""
        expanded = []

        def successors(x: float) -> dict[float, float]:
            expanded.append(x)
            moves = {} if x in self.at_limit else self.moves(x)
            return {after: cost + margin * (after == 0) for after, cost in moves.items()}

        def is_last(x: float) -> bool:
            # BFS has other routes to try. The others would stay on this one, if floats let them.
            is_lost = x in self.at_limit and method is not search.bfs
            return x == 0 or is_lost or len(expanded) == MOST_EXPANSIONS - 1

        return method(StateSpace(successors), 1, is_last, *heuristic)


def is_extreme(x: float, after: float, cost: float) -> bool:
    """Is this move so large or so small that rounding could decide what the next one does?"""
    if after in (0, x):
        return False
    is_usual = all(1e-100 < abs(state) < 1e100 for state in (x, after))
    return not is_usual or cost < 1e-100 or math.isclose(x, after, rel_tol=1e-12)


def has_arrived(found: Search) -> bool:
    return bool(found.path) and found.taken[-1].node == 0


def require_bfs_arrives(space: Space) -> Search:
    found = space.explore(search.bfs)
    if has_arrived(found):
        return found
    what = f"made {MOST_EXPANSIONS:,} expansions" if found.path else "had no more states to take"
    if space.at_limit and not found.path:
        what = "came to the limits of a float"
    raise Verdict(
        wrong(
            f"BFS {what}, and did not reach 0.\nIt took {first_states(found)}. Your space needs a "
            "short route to the goal. Which moves lead from 1 to 0?"
        )
    )


def first_states(found: Search) -> str:
    states = found.expanded
    return ", ".join(map(show, states[:6])) + (" and so on" if len(states) > 6 else "")


def route_of(found: Search) -> str:
    return format_route(list(map(show, found.path or [])))


def about_arrival(name: str, found: Search) -> str:
    return f"{name} reaches 0 at step {len(found.taken):,}, by {route_of(found)}."


def about_search(name: str, found: Search) -> str:
    """What was seen of a search that has not arrived."""
    steps = len(found.taken)
    why = "" if steps == MOST_EXPANSIONS else ", when its numbers came near the limits of a float"
    return f"{name} took {first_states(found)}. It had not reached 0 after {steps:,} steps{why}."


def judge_space(function: object, judge: Callable[[Callable], Report]) -> Report:
    """There are thousands of calls, so the searches run in the answer's own process."""
    answer = require_function(function, ["x"])
    answer(1)  # This ends the check if the function is still the starter.
    return runs_with_answer(judge)(answer)


def judge_endless(answer: Callable) -> Report:
    space = Space(answer, list | tuple | set | range, "a list of numbers")
    best = require_bfs_arrives(space)
    deep = space.explore(search.dfs)
    if has_arrived(deep):
        return wrong(
            f"{about_arrival('DFS', deep)}\nIt follows the successor that is listed last. Can "
            "that one always lead to a new number?"
        )
    greedy = space.explore(search.greedy, lambda x, goal: float(min(abs(x), 1e300)))
    if has_arrived(greedy):
        return wrong(
            f"{about_arrival('Greedy search', greedy)}\nIt takes the open state that is nearest "
            "to 0. Can there always be a nearer one than the first state on the real route?"
        )
    seen = about_search("Greedy search", greedy)
    # A real route that begins far away only delays a search whose own numbers keep growing.
    sizes = [abs(x) for x in greedy.expanded]
    if len(sizes) == MOST_EXPANSIONS and max(sizes) > 1.2 * max(sizes[: len(sizes) // 2]):
        return wrong(
            f"Greedy search may still reach the goal later.\n{seen}\nIts states were getting "
            "further from 0. What will it take when a state on the real route is nearer?"
        )
    return passed(
        f"BFS finds {route_of(best)}.\n{about_search('DFS', deep)}\n{seen}\nNo test can show that "
        "a search never arrives. Can you explain why it does not?"
    )


endless = Exercise(
    "A space in which two searches get lost",
    partial(judge_space, judge=judge_endless),
    in_kernel=True,
    marks=2,
    hints=[
        "You need a real route that begins by moving away from 0, such as 1 → 2 → 0, and an "
        "endless one that always looks better.",
        "Which move takes a number nearer to 0, again and again, but never reaches 0?",
        "From 2, go to 0. From any other number, list 2 and then `x / 2`.",
    ],
    solution="""
def endless_moves(x):
    if x == 2:
        return [0]
    # 1/2, 1/4, 1/8, ... are all nearer to 0 than 2 is, and never get there.
    # (A float does in the end, when it is too small to store. A fraction would not.)
    return [2, x / 2]
""",
)


def judge_zeno(answer: Callable) -> Report:
    space = Space(answer, Mapping, "a dict from each successor to its cost")
    best = require_bfs_arrives(space)
    # 1/2 + 1/4 + ... stays below 1, but in floats it gets there. The goal must lose that tie.
    found = space.explore(search.dijkstra, margin=1e-9 * best.cost)
    if has_arrived(found):
        found = space.explore(search.dijkstra)  # The report is about the learner's own costs.
        return wrong(
            f"{about_arrival('Uniform-cost search', found)} That costs {show(found.cost)}.\nCan "
            "an endless route stay cheaper than that, even after any number of moves?"
        )

    moves = [(found.added[each.parent or 0].node, each.node) for each in found.taken[1:]]
    costs = [space.moves(x)[after] for x, after in moves]
    early, middle, late = (min(costs[: len(costs) // part or 1]) for part in (4, 2, 1))
    seen = about_search("Uniform-cost search", found)
    # Twice the steps must more than halve the cost (1 / n does not), or it must fall ever faster.
    if late / middle > max(0.499, 0.95 * middle / early):
        return wrong(
            f"Uniform-cost search may still reach the goal later.\n{seen} Its cheapest move cost "
            f"{show(middle)} after half of those steps, and {show(late)} after all of them.\nThe "
            "check needs costs that fall faster: even 1 + 1/2 + 1/3 + ... grows without limit. "
            "What if each move cost half as much as the one before?"
        )
    return passed(
        f"BFS finds {route_of(best)}, which costs {show(best.cost)}.\n{seen} G was about "
        f"{found.taken[-1].g:.3g}.\nNo test can add up an endless route. Can you show that your G "
        f"never reaches {show(best.cost)}?"
    )


zeno = Exercise(
    "Zeno's trap (optional)",
    partial(judge_space, judge=judge_zeno),
    in_kernel=True,
    marks=0,
    hints=[
        "Let the start have one expensive move directly to 0, and a cheap one that begins an "
        "endless route.",
        "Halve the number at each move, and let the move's cost be the amount by which the number "
        "falls. What do all those moves add up to? The move to 0 must not cost less than that sum.",
    ],
    solution="""
def zeno_moves(x):
    return {0: 5, x / 2: x / 2}  # The halvings cost 1/2 + 1/4 + 1/8 + ..., never more than 1.
""",
)


def judge_deepening_order(answer: Answer) -> Report:
    tree: nx.DiGraph = nx.DiGraph()
    tree.add_nodes_from(reversed(range(1023)))  # so that a copy is not made in BFS's order
    tree.add_edges_from(nx.balanced_tree(2, 9, nx.DiGraph).edges)
    goal = 200
    asked = nodes_asked_about(answer, Case(tree, 0, goal), f"on a tree of {len(tree):,} nodes")
    if fault := order_fault(tree, asked, goal):
        return wrong(f"Its routes are right, but on a tree of {len(tree):,} nodes {fault}")

    # The shortest way to X is in the middle, so in either order a longer one comes after it.
    case = make_case("S>A 1, S>X 1, S>B 1, A>X 1, B>X 1, X>T 1", ".A../S.XT/.B..")
    nx.add_path(case.graph, "Tabcdefghijkl", weight=1)
    case.graph.add_edge("b", "T", weight=1)  # a loop
    asked = nodes_asked_about(answer, case._replace(goal="l"), "on a trip of 14 edges")
    if asked.count("T") > 1.5 * asked.count("X"):  # By rule 2, T comes once after each X.
        return wrong(
            "Its routes are right, but on a graph with a loop it goes round the loop.\nRule 2 "
            "skips a neighbour that is anywhere on the current route.",
            share=0.5,
        )
    if asked.count("X") < 2.4 * asked.count("A"):  # It is nearly 3 by rule 2, or else 2 at most.
        return wrong(
            "Its routes are right, but it skips nodes that are not on its current route.\nOn a "
            "graph with one route to A and three to X, it asked for A's neighbours "
            f"{asked.count('A')} times, and for X's only {asked.count('X')} times. Rule 2 tries X "
            "on all three routes.\nDoes it remember nodes from other routes? That can take as "
            "much memory as BFS.",
            share=0.5,
        )
    return passed(
        "On a tree it went depth-first, began again from the start with each round, and never "
        "went deeper than the goal."
    )


def order_fault(tree: nx.DiGraph, asked: list[Node], goal: Node) -> str | None:
    """How the order in which a search asked for neighbours differs from iterative deepening's."""
    depth = nx.single_source_shortest_path_length(tree, 0)
    depths = [depth[node] for node in asked]
    if asked[: len(tree)] == list(tree):
        return (
            "it reads the whole graph at once, so the check cannot see how it searches.\nThat "
            "uses the memory that iterative deepening should save. Ask for `graph[node]` when you "
            "get to the node."
        )
    backs_up = any(0 < after < before for before, after in pairwise(depths))
    if not backs_up:
        return (
            "it asks for neighbours level by level, as BFS does.\nThat means holding a whole "
            "level in memory. Can it follow one route down to the limit before it tries the next?"
        )
    if max(depths) > depth[goal]:
        return (
            f"it goes to depth {max(depths)}, although the goal is at depth {depth[goal]}.\nIn an "
            "endless space it might never come back. Does the limit begin low, and rise by 1?"
        )
    if depths.count(0) < depth[goal] - 2:
        return "it does not begin again from the start for each limit. What does it keep?"
    return None


iterative_deepening = SearchExercise(
    "Write iterative deepening",
    Task(
        "iterative deepening",
        ("graph", "start", "goal"),
        "depth",
        judge_order=judge_deepening_order,
        suits=lambda case: len(case.graph) < 2000,  # It repeats its work at every depth.
        question="Does the limit begin low, and rise by exactly 1 whenever it has stopped "
        "some route? Is any node skipped that is not on the current route?",
    ),
    marks=4,
    hints=[
        "Write a helper function that takes the route so far and the limit. The node to expand is "
        "`route[-1]`, and the route has `len(route) - 1` edges.",
        "The helper returns the route if it ends at the goal, and None if it is at the limit. "
        "Otherwise it calls itself with `[*route, neighbour]` for each neighbour that is not in "
        "the route, and returns the first route that one of those calls returns.",
        "Call the helper in a loop. A route that repeats no node has fewer edges than the graph "
        "has nodes, so `range(len(graph))` is enough. Better: stop after a round in which no "
        "route reached the limit.",
    ],
    solution="""
def iterative_deepening(graph, start, goal):
    def deepen(route, limit):
        nonlocal cut_short
        if route[-1] == goal:
            return route
        if len(route) - 1 == limit:
            cut_short = True
            return None
        for neighbour in graph[route[-1]]:
            if neighbour not in route:
                found = deepen([*route, neighbour], limit)
                if found:
                    return found
        return None

    limit = 0
    while True:
        cut_short = False
        found = deepen([start], limit)
        if found or not cut_short:  # If the limit stopped nothing, a higher one cannot help.
            return found
        limit += 1
""",
)


def number_actions(n: int) -> dict[str, int]:
    return {"add 1": n + 1, "double": 2 * n}


def compass_actions(cell: tuple[int, int]) -> dict[str, tuple[int, int]]:
    row, col = cell
    return {"N": (row - 1, col), "S": (row + 1, col), "W": (row, col - 1), "E": (row, col + 1)}


def judge_plan(function: object) -> Report:
    answer = require_function(function, ["route", "actions"])
    examples: list[tuple[list, Callable]] = [
        ([3, 6, 7], number_actions),
        ([2, 4, 5, 10, 20], number_actions),
        ([(2, 2), (2, 3), (1, 3), (2, 3), (2, 4)], compass_actions),  # It passes (2, 3) twice.
        ([0, 1, 2, 3], number_actions),  # Both actions lead from 1 to 2.
        ([5], number_actions),
    ]
    for route, actions in examples:
        got = answer(route, actions)
        if fault := plan_fault(route, actions, got):
            given = {f"actions({state})": show(actions(state)) for state in route[:-1]}
            return wrong(f"For the route `{route}` it returned `{show(got)}`.\n{fault}", **given)
    return passed(f"Its actions lead along the route in all {len(examples)} examples.")


def plan_fault(route: list, actions: Callable, got: Any) -> str | None:
    if not isinstance(got, list | tuple) or not all(isinstance(name, str) for name in got):
        return "It should be a list of the actions' names, which are the keys of `actions(state)`."
    if len(got) != len(route) - 1:
        return f"It needs one action for each move, which makes {len(route) - 1}, not {len(got)}."
    for (state, after), name in zip(pairwise(route), got, strict=True):
        if name not in actions(state):
            return f"There is no action called {name!r} in `actions({state})`."
        if actions(state)[name] != after:
            return f"From {state}, {name!r} leads to {actions(state)[name]}, and not to {after}."
    return None


plan = Exercise(
    "From a route to a plan",
    judge_plan,
    in_kernel=True,
    marks=2,
    hints=[
        "`zip(route, route[1:])` gives each state together with the next one.",
        "For each pair, go through `actions(state).items()`. Keep the first name that leads to "
        "the next state, and then `break`.",
    ],
    solution="""
def plan(route, actions):
    names = []
    for state, after in zip(route, route[1:]):
        for name, result in actions(state).items():
            if result == after:
                names.append(name)
                break
    return names
""",
)

COLUMNS = "complete", "optimal", "time", "memory"
BY_GUESSING = 12  # The most right entries, if each column has one guess all the way down.
FORMULAS = "b^d", "b^m", "b^k", "bd", "bm"

# For each search and column: the right entry, and a question for anyone who has another.
RIGHT_TABLE: dict[str, list[tuple[bool | str, str]]] = {
    "BFS": [
        (True, "Did it get lost in either of your endless spaces?"),
        (False, "Moves may differ in cost. What did it return in exercise 1?"),
        ("b^d", "Does it search deeper than the goal that is fewest moves away?"),
        ("b^d", "How long did its open list grow, when you measured it?"),
    ],
    "DFS": [
        (False, "The space may be endless. What happened in exercise 2?"),
        (False, "What did it return in exercise 1?"),
        ("b^m", "How deep can it go before it tries the goal's branch?"),
        (
            "bm",
            "It stores one route, and the branches that it did not take along it. How long can "
            "that route be?",
        ),
    ],
    "iterative deepening": [
        (True, "Each round ends. Does the limit reach the goal's depth?"),
        (False, "It finds the fewest edges. Would your map from exercise 1 fool it?"),
        ("b^d", "How deep does its last round go, and how much do the others add?"),
        ("bd", "It stores the same things as DFS. How deep does it ever go?"),
    ],
    "uniform-cost": [
        (True, "Every move costs at least ε here. Can an endless route stay cheap?"),
        (True, "Can it take an expensive route to the goal before a cheaper one?"),
        ("b^k", "Cheap moves can take it deeper than the goal. How deep, at most?"),
        ("b^k", "It keeps its whole frontier. How deep can that be?"),
    ],
    "greedy": [
        (False, "What did it do between Iasi and Neamt?"),
        (False, "What did it return in exercise 1?"),
        ("b^m", "With a useless H, what stops it from going to the bottom of the tree?"),
        ("b^m", "It keeps its whole frontier. How deep can a useless H lead it?"),
    ],
    "A*": [
        (True, "Every move costs at least ε here. Can F stay low along an endless route?"),
        (True, "H is admissible here. What did lesson 06 prove?"),
        ("b^k", "Moves may differ in cost, and H may be 0. Which search is it then?"),
        ("b^k", "It keeps its whole frontier, and H may be 0. Which search is it then?"),
    ],
}


def read_entry(entry: object) -> object:
    """An entry of the table in its standard spelling: "O(b**d)" is "b^d", and "yes" is True."""
    if not isinstance(entry, str):
        return entry if isinstance(entry, bool) else None
    text = "".join(entry.lower().split()).replace("**", "^").replace("*", "")
    text = text.removeprefix("o(").removesuffix(")")
    return {"yes": True, "true": True, "no": False, "false": False}.get(text, text)


def judge_guarantees(answer: object) -> Report:
    rows = require_entries(answer, RIGHT_TABLE)
    for name in RIGHT_TABLE:
        if not isinstance(rows[name], tuple | list) or len(rows[name]) != len(COLUMNS):
            return wrong(f"The row for {name} should have four entries: {', '.join(COLUMNS)}.")
    if gaps := [name for name in RIGHT_TABLE if any(entry is ... for entry in rows[name])]:
        return not_attempted(f"Still to fill in: {', '.join(gaps)}.")
    faults = []
    for name, row in RIGHT_TABLE.items():
        for column, entry, (right, question) in zip(COLUMNS, rows[name], row, strict=True):
            choices = (True, False) if isinstance(right, bool) else FORMULAS
            if read_entry(entry) not in choices:
                listed = ", ".join(f"`{choice!r}`" for choice in choices)
                return wrong(f"For {name}, under {column}, write one of {listed}.")
            if read_entry(entry) != right:
                faults.append(f"{name}, under {column}: not `{entry!r}`. {question}")
    total = len(RIGHT_TABLE) * len(COLUMNS)
    if not faults:
        return passed(f"All {total} entries are right.")
    right_count = total - len(faults)
    lead = "Look again at:" if len(faults) <= 3 else "Begin with these three:"
    lines = [f"{right_count} of the {total} entries are right. {lead}", *faults[:3]]
    return wrong("\n".join(lines), share=max(0, right_count - BY_GUESSING) / (total - BY_GUESSING))


guarantees = Exercise(
    "The table of guarantees",
    judge_guarantees,
    in_kernel=True,
    marks=3,
    hints=[
        "Exercise 1 gives three of the Falses under optimal, and iterative deepening finds as "
        "few edges as BFS does. For complete, remember exercise 2 and the trip from Iasi.",
        "For time, ask how deep the search can go: d, m or k. For memory, ask whether it holds a "
        "whole frontier (b to the power of that depth) or one route (b times that depth).",
    ],
    solution="""
guarantees = {
    # search: (complete, optimal, time, memory)
    "BFS": (True, False, "b^d", "b^d"),
    "DFS": (False, False, "b^m", "bm"),
    "iterative deepening": (True, False, "b^d", "bd"),
    "uniform-cost": (True, True, "b^k", "b^k"),
    "greedy": (False, False, "b^m", "b^m"),
    "A*": (True, True, "b^k", "b^k"),
}
""",
)
