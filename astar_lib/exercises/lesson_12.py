"""Lesson 12: faster than A*."""

import random
from collections.abc import Mapping
from functools import partial
from statistics import mean
from typing import Any

import networkx as nx

from .. import search
from ..maps.roads import load_map
from ..nodes import is_hashable
from . import speedups
from .judges import near, nodes_asked_about
from .kit import (
    Answer,
    Case,
    Exercise,
    Report,
    SearchExercise,
    Slips,
    Task,
    named_slip,
    passed,
    require_function,
    show,
    wrong,
)
from .puzzles import SOLVED, boards_at, side_by_side

NOTEBOOK = "12_faster_than_astar"

MOST_SHARE = 0.8  # for a search from both ends, as a share of Dijkstra's. Two discs are about 0.5.
LANDMARK_COUNT, LANDMARK_TARGET = 4, 350  # The target is in expansions, on average.


def town(side: int) -> nx.Graph:
    """A square grid of streets of slightly different lengths, with numbers for its nodes."""
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side))
    chance = random.Random(1)
    nx.set_edge_attributes(grid, {road: chance.randint(8, 12) for road in grid.edges}, "weight")
    return grid


def judge_two_discs(answer: Answer) -> Report:
    side = 51
    centre = side * side // 2
    case = Case(town(side), centre - 8, centre + 8)
    where = f"on a grid of {side * side:,} nodes"
    expanded = set(nodes_asked_about(answer, case, where))
    forwards = search.dijkstra(*case[:3]).expanded
    backwards = search.dijkstra(case.graph, case.goal, case.start).expanded
    counts = f"it asks for the neighbours of {len(expanded):,}, and Dijkstra of {len(forwards):,}"
    if len(expanded) <= MOST_SHARE * len(forwards):
        return passed(f"{where.capitalize()} {counts}.")
    lead = f"Its routes are right, but {where}"
    if len(expanded) == len(case.graph):
        return wrong(
            f"{lead} it reads the roads of every one.\nDoes it stop as soon as no cheaper route "
            "is possible? Does it ask for `graph[node]` only when it expands that node?"
        )
    for end, disc in ("start", forwards), ("goal", backwards):
        if len(expanded.symmetric_difference(disc)) < 0.1 * len(disc):
            return wrong(
                f"{lead} {counts}.\nThey make one disc, around the {end}, as in a search from one "
                "end.\nDoes it also expand nodes from the other end?"
            )
    return wrong(
        f"{lead} {counts}. It should need about half as many.\nDo the two sides take turns? "
        "Could it stop sooner? An unseen route has to pass through both open lists.",
        share=0.5,
    )


bidirectional = SearchExercise(
    "Search from both ends",
    Task(
        "bidirectional search",
        ("graph", "start", "goal"),
        "G",
        judge_order=judge_two_discs,
        suits=lambda case: not case.graph.is_directed(),
        question="Does your search stop when the two sides first meet? Does it keep the cheapest "
        "of all the whole routes that it sees? When can you be sure that no route is cheaper?",
    ),
    marks=5,
    hints=[
        "Keep everything in pairs, such as `g = [{start: 0}, {goal: 0}]`, and let `side` be 0 or "
        "1. Then one copy of Dijkstra's loop works for both, and `1 - side` is the other side.",
        "Whenever you give a node a new G, see whether the other side has one for it too. If so, "
        "their sum is the cost of a whole route. Keep the lowest sum, and the node where its two "
        "halves join.",
        "Stop when either open list is empty, or when the lowest G on one plus the lowest G on "
        "the other is at least the best sum. `open_list[0]` is a heap's lowest entry.",
        "From the joining node, follow one side's parents back to the start and the other side's "
        "parents to the goal. Put the joining node in the route only once.",
    ],
    solution="""
def bidirectional(graph, start, goal):
    # Side 0 searches from the start, and side 1 from the goal.
    open_lists = [[(0, start)], [(0, goal)]]
    g = [{start: 0}, {goal: 0}]
    parents = [{start: None}, {goal: None}]
    best, join = (0, start) if start == goal else (inf, None)
    side = 0
    while all(open_lists) and open_lists[0][0][0] + open_lists[1][0][0] < best:
        _, node = heappop(open_lists[side])  # An outdated entry is harmless: it lowers no G.
        for neighbour in graph[node]:
            new_g = g[side][node] + graph[node][neighbour]["weight"]
            if new_g < g[side].get(neighbour, inf):
                g[side][neighbour], parents[side][neighbour] = new_g, node
                heappush(open_lists[side], (new_g, neighbour))
                whole = new_g + g[1 - side].get(neighbour, inf)
                if whole < best:
                    best, join = whole, neighbour
        side = 1 - side

    if join is None:
        return None
    route = [join]
    while parents[0][route[0]] is not None:
        route.insert(0, parents[0][route[0]])
    while parents[1][route[-1]] is not None:
        route.append(parents[1][route[-1]])
    return route
""",
)

# Each of these wrong formulas is given each landmark's distances to the node and to the goal.
FURTHER = "What if the {} is further from a landmark than the {} is?"
GOAL_FURTHER, NODE_FURTHER = FURTHER.format("goal", "node"), FURTHER.format("node", "goal")
BY_LANDMARK = "Your H is the length of a trip through a landmark. The best route may be shorter."
BOUND_SLIPS: Slips = {
    lambda _, pairs: max(a - b for a, b in pairs): GOAL_FURTHER,
    lambda _, pairs: max(b - a for a, b in pairs): NODE_FURTHER,
    lambda _, pairs: max(0, *(a - b for a, b in pairs)): GOAL_FURTHER,
    lambda _, pairs: max(0, *(b - a for a, b in pairs)): NODE_FURTHER,
    lambda _, pairs: abs(max(a - b for a, b in pairs)): "Should `abs` come before `max`, or after?",
    lambda _, pairs: min(abs(a - b) for a, b in pairs): "Every landmark's bound is safe, and you "
    "take the lowest. Which tells A* the most?",
    lambda _, pairs: sum(abs(a - b) for a, b in pairs): "You add the landmarks' bounds. Each is "
    "safe by itself, but can two of them count the same piece of road?",
    lambda _, pairs: abs(pairs[0][0] - pairs[0][1]): "Your H comes from only the first table.",
    lambda _, pairs: abs(pairs[-1][0] - pairs[-1][1]): "Your H comes from only the last table.",
    lambda _, pairs: min(a + b for a, b in pairs): BY_LANDMARK,
    lambda _, pairs: max(a + b for a, b in pairs): BY_LANDMARK,
}


def judge_landmark_bound(function: object) -> Report:
    answer = require_function(function, ["node", "goal", "tables"])
    calls, truths = [], []
    for name, count in ("romania", 1), ("romania", 3), ("london_nice", 2), ("romania", 5):
        roads, chance = load_map(name), random.Random(count)
        truth = dict(nx.all_pairs_dijkstra_path_length(roads))
        tables = [truth[landmark] for landmark in chance.sample(list(roads), count)]
        for node, goal in (chance.choices(list(roads), k=2) for _ in range(40)):
            calls.append((node, goal, tables))
            truths.append(truth[node][goal])
    results = answer.each(calls)
    distances = [[(t[node], t[goal]) for t in tables] for node, goal, tables in calls]

    for call, got, true, pairs in zip(calls, results, truths, distances, strict=True):
        right = speedups.best_bound(*call)
        if near(got, right):
            continue
        message = f"From {call[0]} to {call[1]} it returned `{show(got)}`"
        if not isinstance(got, int | float) or got != got:
            message += ", but H must be a number."
        elif got > true:
            message += f", which is an overestimate: the shortest route is {true}."
        elif got > right:
            message += f", but the tables show only that the distance is at least {right}."
        else:
            message += f", but the tables show that the distance is at least {right}."
        examples = [((each,), None) for each in distances]
        if words := named_slip(BOUND_SLIPS, examples, results, near):
            message += f"\n{words}"
        lines = [f"{call[0]} {to_node}, {call[1]} {to_goal}" for to_node, to_goal in pairs]
        return wrong(message, **{"What each table says": "\n".join(lines)})
    return passed(f"Right on all {len(calls)} trips, with between 1 and 5 landmarks.")


landmark_bound = Exercise(
    "The landmark bound",
    judge_landmark_bound,
    in_kernel=True,
    marks=2,
    hints=[
        "Begin with one table. Where did the 700 m come from? It must not matter which of the two "
        "distances is the larger.",
        "One table gives `abs(table[node] - table[goal])`. Lesson 09 says how to combine "
        "heuristics that are all admissible.",
    ],
    solution="""
def landmark_bound(node, goal, tables):
    return max(abs(table[node] - table[goal]) for table in tables)
""",
)


def judge_landmarks(answer: object) -> Report:
    streets = load_map("helsinki")
    if not isinstance(answer, list | tuple | set):
        return wrong(f"The answer should be a list of nodes, but it is `{show(answer)}`.")
    for node in answer:
        if not is_hashable(node) or node not in streets:
            return wrong(
                f"`{show(node)}` is not a node of the map.\n`speedups.node_at(streets, across, "
                f"up)` "
                "gives the node at a point, and `places[name]` that of a well-known place."
            )
    if not 1 <= len(answer) <= LANDMARK_COUNT:
        return wrong(f"Your list has {len(answer)} landmarks. Choose {LANDMARK_COUNT}.")
    tables = [nx.single_source_dijkstra_path_length(streets, node) for node in answer]
    bound = partial(speedups.best_bound, tables=tables)
    trips = speedups.trips(streets)
    work = round(mean(len(search.astar(streets, *trip, bound).taken) for trip in trips))
    result = f"With your landmarks, A* expands {work:,} nodes on average"
    if work < LANDMARK_TARGET:
        return passed(f"{result}.")
    question = "For most trips, is one of them behind the start or beyond the goal?"
    if len(set(answer)) < LANDMARK_COUNT:
        question = f"You may have {LANDMARK_COUNT} different ones, and have {len(set(answer))}."
    return wrong(f"{result}, and the target is fewer than {LANDMARK_TARGET}.\n{question}")


landmarks = Exercise(
    "Place your own landmarks",
    judge_landmarks,
    in_kernel=True,
    hints=[
        "A landmark in the middle of town is between the two ends of many trips. Where can one "
        "never be in between?",
        "Put them at the edge of the map, far from each other. Try the corners.",
    ],
    solution="""
corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
my_landmarks = [speedups.node_at(streets, across, up) for across, up in corners]
""",
)


def judge_pattern_moves(function: object) -> Report:
    answer = require_function(function, ["pattern"])
    boards = [SOLVED, *boards_at(20), *boards_at(21), (5, 1, 2, 3, 4, 0, *range(6, 16))]
    patterns = [
        tuple(tile if tile == 0 or tile in kept else "?" for tile in board)
        for kept in ((1, 2, 3, 4), (5, 6, 7, 8), (2, 7))
        for board in boards
    ]
    for pattern in patterns:
        if fault := pattern_fault(pattern, answer(pattern)):
            message, shown = fault
            title = "The pattern" if len(shown) == 1 else "Before and after"
            return wrong(message, **{title: side_by_side(shown)})
    return passed(f"The moves and their costs are right for all {len(patterns)} patterns tried.")


def pattern_fault(pattern: speedups.Pattern, got: Any) -> tuple[str, list] | None:
    """What is wrong with a pattern's moves, and the patterns to show."""
    right = speedups.own_moves(pattern)
    if not isinstance(got, Mapping):
        return f"It returned `{show(got)}`, not a dict from patterns to costs.", [pattern]
    if extra := [after for after in got if after not in right]:
        return f"One key is `{show(extra[0])}`, which is not in `slides(pattern)`.", [pattern]
    for after, cost in right.items():
        tile, move = after[pattern.index(0)], [pattern, after]
        if after not in got:
            return "This move is missing. Every slide must be there, even one that costs 0.", move
        if near(got[after], cost):
            continue
        slid = "a painted tile" if tile == "?" else f"tile {tile}"
        question = "Which database should count that move?"
        if tile != "?":
            question = (
                "There may be many other databases, and that tile is a painted one in all of "
                "them. Which single database can count the whole move?"
            )
        return (
            f"This move slides {slid}, and your cost for it is `{show(got[after])}`.\n{question}",
            move,
        )
    return None


pattern_moves = Exercise(
    "Tables that may be added",
    judge_pattern_moves,
    in_kernel=True,
    marks=2,
    hints=[
        "Each real move slides one tile, and that tile belongs to just one database. Let the move "
        "cost 1 in that database, and 0 in the others.",
        'The tile that slid is now where the gap was: `after[pattern.index(0)]`. Is it a `"?"`?',
    ],
    solution="""
def pattern_moves(pattern):
    gap = pattern.index(0)
    return {after: 0 if after[gap] == "?" else 1 for after in slides(pattern)}
""",
)
