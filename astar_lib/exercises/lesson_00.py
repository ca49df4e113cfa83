"""Lesson 00: start here."""

from .. import search
from ..maps.roads import load_map
from ..routes import format_route
from .judges import near
from .kit import Exercise, Report, passed, show, wrong

NOTEBOOK = "00_start_here"


def judge_warm_up(answer: object) -> Report:
    best = search.dijkstra(load_map("europe"), "Bordeaux", "Munich")
    if near(answer, best.cost):
        return passed(f"Yes: {format_route(best.path or [])} is {best.cost} km.")
    if isinstance(answer, str):
        return wrong(f"{show(answer)} is text. Write the number with no quotes and no unit.")
    return wrong(
        f"The answer is not {show(answer)}. What is written above the map at the last step?"
    )


warm_up = Exercise(
    "Warm-up",
    judge_warm_up,
    in_kernel=True,
    hints=[
        "Drag the slider to its right end.",
        "The line above the map now ends with the length of the route. Type that number, with no "
        "unit.",
    ],
    solution="kilometres = 1429",
)
