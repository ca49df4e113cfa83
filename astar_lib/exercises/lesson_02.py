"""Lesson 02: A*."""

import networkx as nx

from ..checker.exercise import Exercise
from ..checker.explain.report import Report, passed, wrong
from ..checker.run.values import show
from ..maps.roads import load_map
from ..routes import format_route
from .judges import near, require_entries

NOTEBOOK = "02_astar"


def judge_f_values(answer: object) -> Report:
    roads = load_map("london_nice")
    h = roads.graph["estimates"]
    ways = [["Brussels"], ["Paris"], ["Paris", "Lyon"], ["Brussels", "Cologne"]]
    table = require_entries(answer, [way[-1] for way in ways])
    for way in ways:
        route = ["London", *way]
        *_, parent, city = route
        g, got = nx.path_weight(roads, route, "weight"), table[city]
        if near(got, g + h[city]):
            continue
        if isinstance(got, str):
            advice = "Write the number with no quotes and no unit."
            return wrong(f"For {city}, {show(got)} is text. {advice}")
        last_road = roads[parent][city]["weight"]
        slips = {
            g: "That is G alone. What do you add for the way that remains?",
            h[city]: "That is H alone. What do you add for the way so far?",
            last_road + h[city]: "G is the whole way from London, not the last road.",
            g + h[parent]: f"That uses {parent}'s H. Whose H belongs in {city}'s F?",
            g + h[parent] + h[city]: f"That includes {parent}'s H. G is made of roads alone.",
        }
        general = f"Add up the roads along {format_route(route)}, then add the H written by {city}."
        reason = next((text for value, text in slips.items() if near(got, value)), general)
        return wrong(f"F for {city} is not {show(got)}. {reason}")
    return passed("All four are right.")


f_values = Exercise(
    "F by hand",
    judge_f_values,
    marks=2,
    hints=[
        "G is the sum of every road from London to the city. H is written under the city's name.",
        "For Lyon, G is London to Paris plus Paris to Lyon. Add Lyon's H, and leave Paris's H out "
        "of it.",
    ],
    solution="""
f_values = {
    "Brussels": 370 + 823,
    "Paris": 461 + 686,
    "Lyon": 461 + 465 + 299,
    "Cologne": 370 + 211 + 805,
}
""",
)
