"""Lesson 06: heuristics."""

from .. import search
from ..heuristics import audit
from ..nodes import Node, is_cell
from .given import MARSH_TARGET, MISLEADING, four_heuristics, marsh
from .judges import admissible_table, judge_counterexample, require_entries, require_map
from .kit import (
    Answer,
    Case,
    Estimates,
    Exercise,
    Frozen,
    Report,
    Value,
    passed,
    require_function,
    wrong,
)

NOTEBOOK = "06_heuristics"


def judge_classify(answer: object) -> Report:
    graph, tables = four_heuristics()
    kinds = require_entries(answer, tables)
    questions = {
        "inadmissible": "Write the true distance to T next to each node. Is H above it anywhere?",
        "admissible": "Try each road: does H drop along it by more than its length?",
        "consistent": "Which node overestimates, or along which road does H drop too far?",
    }
    for name, table in tables.items():
        result, said = audit(graph, "T", table), str(kinds[name]).strip().lower()
        kind = "admissible" if result.admissible else "inadmissible"
        if result.consistent:
            kind = "consistent"
        if said not in questions:
            return wrong(f"For {name}, write one of: {', '.join(map(repr, questions))}.")
        if said != kind:
            question = questions[kind]
            if (said, kind) == ("admissible", "consistent"):
                question = "It is admissible, but does another word describe it better?"
            if (said, kind) == ("inadmissible", "admissible"):
                question = "Which node's H is above its true distance to T? Equal is allowed."
            return wrong(f"{said!r} is not the best description of {name}.\n{question}")
    return passed("All four are right.")


classify = Exercise(
    "Classify four heuristics",
    judge_classify,
    in_kernel=True,
    marks=2,
    hints=[
        "Find the true distances first. From B it is 3. From A, is the direct road the best way?",
        "The true distances are S 6, A 4, B 3. If no H is above them, try each road: H at its two "
        "ends may differ by at most its length.",
    ],
    solution="""
kinds = {
    "h1": "consistent",
    "h2": "inadmissible",  # A's H is 5, but A to B to T costs 4.
    "h3": "admissible",  # From S to A, H drops by 5 along a road of 2.
    "h4": "consistent",  # Nearly useless, but it breaks no rule.
}
""",
)


def judge_overestimate(answer: object) -> Report:
    graph = require_map(answer, "S", "T")
    if extra := [node for node in graph if node not in MISLEADING]:
        return wrong(f"The heuristic knows only S, A, B and T, and your graph has {extra[0]!r}.")
    case = Case(graph, "S", "T", Estimates(dict(MISLEADING), "T"))
    question = "A's high H makes A* take it late. Is A on the best route? Can T be taken before A?"
    return judge_counterexample(case, "A*", search.astar(*case).path, question)


overestimate = Exercise(
    "Make a heuristic lose the best route",
    judge_overestimate,
    in_kernel=True,
    marks=2,
    hints=[
        "Make two routes from S to T, one through A and one through B. Which of them will A* try "
        "first?",
        "Make the route through A the shorter one. Keep the length of the route through B below "
        "A's F, which is its G + 8.",
    ],
    solution="""
misled = nx.Graph()
misled.add_weighted_edges_from([("S", "A", 1), ("A", "T", 1), ("S", "B", 2), ("B", "T", 2)])
""",
)


def judge_mud(function: object) -> Report:
    field, start, goal = marsh()  # The lesson asks for a heuristic for this one goal.
    answer = require_function(function, ["cell", "goal"])
    if work := hidden_search(answer, start, goal):
        return wrong(
            f"Your heuristic {work}.\nAn estimate must be much less work than a search. What can "
            "you calculate from the cell's row and column alone?"
        )
    question = "How many muddy cells must a route from there still step into?"
    table = admissible_table(answer, field, goal, "weight", question)
    count = len(search.astar(field, start, goal, table).expanded)
    if count < MARSH_TARGET:
        return passed(f"It is admissible for this goal, and A* expands only {count} cells with it.")
    return wrong(
        f"It is admissible, but A* expands {count} cells with it, and the target is fewer than "
        f"{MARSH_TARGET}.\nEvery route has a cost that is not yet in your estimate. What is it?"
    )


def hidden_search(answer: Answer, start: Node, goal: Node) -> str | None:
    """Trace one call of the heuristic. If it searches, or looks up a search's results, say how."""
    outcome = answer.run([(start, goal)], observe=True)
    recording = outcome.recording
    if recording.searches:
        return f"runs a search of its own: it calls `{recording.searches[0]}`"
    for snapshot in recording.snapshots:
        for name, value in snapshot.variables.items():
            if is_table_of_distances(value):
                return f"uses `{name}`, a table of distances from cell to cell"
    if len(recording.snapshots) > 1000 and not outcome.broke:
        return "runs more than 1,000 lines to make one estimate"
    return None


def is_table_of_distances(value: Value) -> bool:
    if not isinstance(value, Frozen) or not value.keys:
        return False
    return all(map(is_cell, value.keys)) and len(set(value.items)) > 10


mud = Exercise(
    "A heuristic for mud",
    judge_mud,
    in_kernel=True,
    marks=4,
    hints=[
        "Manhattan distance counts 1 for every step. From west of the mud, how many steps must end "
        "in mud, on any route?",
        "Each muddy column east of the cell must be entered once, and that step costs 4 more than "
        "Manhattan distance counts.",
        "Count the columns from 13 to 16 that are greater than `cell[1]`. Do not count the cell's "
        "own column: no step into it is needed.",
    ],
    solution="""
def mud_heuristic(cell, goal):
    muddy_columns_ahead = sum(cell[1] < col <= goal[1] for col in range(13, 17))
    return manhattan(cell, goal) + 4 * muddy_columns_ahead
""",
)
