"""Judges for answers that are values: figures worked by hand, a route, a classification."""

from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from ..heuristics import audit
from ..maps.roads import load_map
from ..record import Search
from ..routes import chain
from ..search import astar, dijkstra
from .given import four_heuristics
from .pieces import listed, near
from .report import Report, Verdict, passed, wrong
from .slips import brief, not_attempted


def require_entries(answer: Any, keys: Iterable[str], optional: str = "") -> None:
    if not isinstance(answer, Mapping):
        raise Verdict(wrong(f"The answer should be a dict, but it is {brief.repr(answer)}."))
    gaps = [str(key) for key, value in answer.items() if value is ... and key != optional]
    if gaps:
        raise Verdict(not_attempted(f"Still to fill in: {', '.join(gaps)}."))
    for key in keys:
        if key not in answer and key != optional:
            raise Verdict(wrong(f"There is no entry for {key!r}. Spelling and capitals count."))


def warm_up(answer: Any) -> Report:
    best = dijkstra(load_map("europe"), "Bordeaux", "Munich")
    assert best.path
    if near(answer, best.cost):
        return passed(f"Yes: {chain(best.path)} is {best.cost} km.")
    if isinstance(answer, str):
        return wrong(f"{brief.repr(answer)} is text. Write the number with no quotes and no unit.")
    return wrong(f"It is not {brief.repr(answer)}. What is written above the map at the last step?")


def f_values(answer: Any) -> Report:
    roads = load_map("london_nice")
    h = roads.graph["estimates"]
    routes = [["Brussels"], ["Paris"], ["Paris", "Lyon"], ["Brussels", "Cologne"]]
    require_entries(answer, [route[-1] for route in routes])
    for route in (["London", *rest] for rest in routes):
        *_, parent, city = route
        g, got = nx.path_weight(roads, route, "weight"), answer[city]
        if near(got, g + h[city]):
            continue
        slips = {
            g: "That is G alone. What do you add for the way that remains?",
            h[city]: "That is H alone. What do you add for the way so far?",
            roads[parent][city]["weight"]
            + h[city]: "G is the whole way from London, not the last road.",
            g + h[parent]: f"That uses {parent}'s H. Whose H belongs in {city}'s F?",
            g + h[parent] + h[city]: f"That includes {parent}'s H. G is made of roads alone.",
        }
        general = f"Add up the roads along {chain(route)}, then add the H written by {city}."
        reason = next((text for value, text in slips.items() if near(got, value)), general)
        return wrong(f"F for {city} is not {brief.repr(got)}. {reason}")
    return passed("All four are right.")


def distances(answer: Any) -> Report:
    roads = load_map("london_nice")
    table = roads.graph["estimates"]
    require_entries(answer, table, optional="London")
    for city, km in table.items():
        got = answer.get(city, ...)
        # Great circles from the cities' coordinates differ from the table by up to 2 km.
        if near(got, km, within=3) or (city == "London" and (got is ... or near(got, 0))):
            continue
        reason = f"Read the H beside {city} on the map."
        if isinstance(got, str):
            reason = "That is text. Write the number with no quotes and no unit."
        elif city == "Nice":
            reason = "How far is Nice from Nice?"
        elif near(got, dijkstra(roads, city, "Nice").cost):
            reason = "That is the distance by road, which a search cannot know in advance."
        return wrong(f"The straight line from {city} to Nice is not {brief.repr(got)}. {reason}")
    if answer.get("London") is ...:
        return wrong("The rest is right, but London still has its ...: fill it in or delete it.")
    return passed("Every distance is right.")


def trip(answer: Any) -> Report:
    best = dijkstra(load_map("london_nice"), "London", "Nice")
    if isinstance(answer, Search):
        return wrong("That is the library's search. Call your own my_astar, which returns a list.")
    if best.path and listed(answer) == best.path:
        return passed(f"{chain(best.path)} is the shortest route, at {best.cost} km.")
    return wrong(
        f"{brief.repr(answer)} is not the shortest route from London to Nice. Give my_astar the "
        "map, the two cities and your heuristic (its name, with no brackets after it)."
    )


def saving(answer: Any) -> Report:
    roads = load_map("london_nice")
    informed = astar(roads, "London", "Nice", roads.graph["estimates"]).expanded
    skipped = set(dijkstra(roads, "London", "Nice").expanded) - set(informed)
    names = listed(answer)
    if names is None:
        return wrong('Give a list of names, such as ["Paris", "Lyon"].')
    cities = {str(name).strip().title() for name in names}
    for city in sorted(cities - skipped):
        if city not in roads:
            return wrong(f"{city} is not on this map. Check the spelling.")
        return wrong(f"A* does expand {city}, at step {informed.index(city) + 1}.")
    if cities != skipped:
        return wrong("There is more. Go to A*'s last step: which cities are still open?")
    return passed(f"Yes. A* expands {len(informed)} cities where Dijkstra expands {len(roads)}.")


def classify(answer: Any) -> Report:
    graph, tables = four_heuristics()
    require_entries(answer, tables)
    questions = {
        "inadmissible": "Write the true distance to T by each node. Is H above it anywhere?",
        "admissible": "Try each road: does H drop along it by more than its length?",
        "consistent": "Which node overestimates, or along which road does H drop too far?",
    }
    for name, table in tables.items():
        result, said = audit(graph, "T", table), str(answer[name]).strip().lower()
        kind = list(questions)[result.admissible + result.consistent]
        if said not in questions:
            return wrong(f"For {name}, write one of: {', '.join(map(repr, questions))}.")
        if said != kind:
            question = questions[kind]
            if (said, kind) == ("admissible", "consistent"):
                question = "It is admissible, but can you say something stronger?"
            if (said, kind) == ("inadmissible", "admissible"):
                question = "Which node's H is above its true distance to T? Equal is allowed."
            return wrong(f"{said!r} is not the best description of {name}. {question}")
    return passed("All four are right.")
