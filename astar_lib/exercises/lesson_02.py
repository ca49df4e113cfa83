"""Lesson 02: A*."""

import networkx as nx

from ..maps.roads import load_map
from ..routes import format_route
from .judges import near, require_entries
from .kit import Example, Exercise, Report, Slips, named_slip, passed, show, wrong

NOTEBOOK = "02_astar"


def judge_f_values(answer: object) -> Report:
    roads = load_map("london_nice")
    h = roads.graph["estimates"]
    ways = [["Brussels"], ["Paris"], ["Paris", "Lyon"], ["Brussels", "Cologne"]]
    table = require_entries(answer, [way[-1] for way in ways])
    examples: list[Example] = []
    for way in ways:
        route = ["London", *way]
        g = nx.path_weight(roads, route, "weight")
        examples.append(((g, route), g + h[route[-1]]))
    slips: Slips = {
        lambda f, g, route: (
            g
        ): "Each of your numbers is G alone. What do you add for the distance that remains?",
        lambda f, g, route: (
            f - g
        ): "Each of your numbers is H alone. What do you add for the distance travelled so far?",
        lambda f, g, route: (
            f - g + roads.edges[route[-2:]]["weight"]
        ): "G is the whole distance from London, not only the last road.",
        lambda f, g, route: g + h[route[-2]]: "Each of your numbers uses the H of the city "
        "before. Whose H belongs in a city's F?",
        lambda f, g, route: (
            f + sum(h[city] for city in route[1:-1])
        ): "Your numbers include the H of an earlier city on the route. G adds up only the "
        "lengths of roads.",
    }
    slip = named_slip(slips, examples, [table[way[-1]] for way in ways], near)
    for (_, route), f in examples:
        city = route[-1]
        if not near(table[city], f):
            advice = f"Add up the roads along {format_route(route)}. Then add the H of {city}."
            if isinstance(table[city], str):
                advice = "Write the number with no quotes and no unit."
                return wrong(f"For {city}, {show(table[city])} is text. {advice}")
            return wrong(f"F for {city} is not {show(table[city])}.\n{slip or advice}")
    return passed("All four are right.")


f_values = Exercise(
    "F by hand",
    judge_f_values,
    in_kernel=True,
    marks=2,
    hints=[
        "G is the sum of every road from London to the city. H is written under the city's name.",
        "For Lyon, G is London to Paris plus Paris to Lyon. Add Lyon's H, but not Paris's.",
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
