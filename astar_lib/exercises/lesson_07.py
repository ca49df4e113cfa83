"""Lesson 07: real maps."""

from .. import search
from ..heuristics import straight_line
from ..numbers import together
from .given import SPEEDS, cycling_map
from .judges import admissible_table
from .kit import Exercise, Report, passed, require_function, wrong

NOTEBOOK = "07_real_maps"


def judge_travel_time(function: object) -> Report:
    answer = require_function(function, ["node", "goal"])
    streets = cycling_map()
    landmarks, metres = streets.graph["landmarks"], straight_line(streets)
    question = "H must be in seconds. What is the highest speed on any street?"
    work = model_work = 0
    for names in (("Central Station", "Cathedral"), ("Old Church", "Oodi Library")):
        start, goal = (landmarks[name] for name in names)
        table = admissible_table(answer, streets, goal, "seconds", question)
        model = {node: metres(node, goal) / max(SPEEDS.values()) for node in streets}
        work += len(search.astar(streets, start, goal, table, "seconds").expanded)
        model_work += len(search.astar(streets, start, goal, model, "seconds").expanded)
    # An estimate that is only a little too high shows on a short trip along one fast street.
    trips = [(a, b) for a in streets for b in streets[a]]
    estimates = dict(zip(trips, answer.each(trips), strict=True))
    times = {(a, b): streets[a][b]["seconds"] for a, b in trips}
    if over := [trip for trip in trips if estimates[trip] > times[trip] * (1 + 1e-9)]:
        worst = max(over, key=lambda trip: estimates[trip] - times[trip])
        said, true = together(estimates[worst], times[worst])
        count = len(set(map(frozenset, over)))
        return wrong(
            f"With the goal one street away, it overestimates on {count:,} streets. "
            f"On one it says {said} seconds, and the ride takes {true}.\n{question}"
        )
    if work > model_work * 1.05:
        return wrong(
            f"It never overestimates here, but it is too low.\nOn two trips A* expands {work:,} "
            f"nodes with it, and only {model_work:,} with a better one. How high can you make it "
            "before it could overestimate?"
        )
    return passed(
        "It does not overestimate along any street, or from any node to the two landmarks that "
        "were tested. It is also about as high as a straight line can safely be."
    )


travel_time = Exercise(
    "A heuristic in seconds",
    judge_travel_time,
    in_kernel=True,
    marks=3,
    hints=[
        "Time is distance divided by speed, and `metres(node, goal)` is the least distance "
        "possible.",
        "To get the least time possible, divide the least distance by the greatest speed in "
        "`speeds`.",
    ],
    solution="""
def time_heuristic(node, goal):
    return metres(node, goal) / max(speeds.values())
""",
)
