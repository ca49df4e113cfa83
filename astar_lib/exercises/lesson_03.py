"""Lesson 03: rewrite Dijkstra as A*."""

from .. import search
from ..heuristics import straight_line
from ..maps.roads import load_map
from ..record import Search
from ..routes import format_route
from .judges import listed, near, require_entries
from .kit import (
    ASTAR_TASK,
    Estimates,
    Example,
    Exercise,
    Report,
    SearchExercise,
    Slips,
    named_slip,
    passed,
    show,
    try_examples,
    wrong,
)

NOTEBOOK = "03_rewrite_dijkstra_as_astar"

ROUNDING = 3  # km. Great circles from the cities' coordinates differ a little from the table.


def about_equal(got: object, km: float) -> bool:
    return near(got, km, ROUNDING)


def judge_distances(answer: object) -> Report:
    roads = load_map("london_nice")
    estimates = roads.graph["estimates"]
    table = require_entries(answer, [city for city in estimates if city != "London"])
    line = straight_line(roads)
    slips: Slips = {
        lambda km, city: line(
            "London", city
        ): "Your numbers are the distances from London. Is H the distance from the start, or to "
        "the goal?",
        lambda km, city: search.dijkstra(roads, city, "Nice").cost: "Your numbers are the "
        "distances by road. A search cannot know those before it starts.",
    }
    examples: list[Example] = [((city,), km) for city, km in estimates.items() if city != "London"]
    results = [table[city] for (city,), _ in examples]
    for city, km in estimates.items():
        got = table.get(city, 0)
        if about_equal(got, km) or (city == "London" and near(got, 0)):
            continue
        reason = "H is the straight line from the city to the goal, in kilometres."
        if isinstance(got, str):
            reason = "That is text. Write the number with no quotes and no unit."
        elif slip := named_slip(slips, examples, results, about_equal):
            reason = slip
        elif city == "Nice":
            reason = "How far is Nice from Nice?"
        return wrong(f"The straight line from {city} to Nice is not {show(got)}.\n{reason}")
    return passed(f"Every distance is right: within {ROUNDING} km of the H that the maps show.")


distances = Exercise(
    "Stage 1, the estimates",
    judge_distances,
    in_kernel=True,
    hints=[
        '`straight_km(city, "Nice")` is the straight line from one city to Nice. '
        '`roads[a][b]["weight"]` is something else: the length of a road.',
        "A loop over `roads` gives each city in turn. Give each one an entry, Nice included.",
    ],
    solution="""
heuristic_distances = {}
for city in roads:
    heuristic_distances[city] = round(straight_km(city, "Nice"))
""",
)


def judge_heuristic(function: object) -> Report:
    estimates = load_map("london_nice").graph["estimates"]
    examples = [((city, "Nice"), km) for city, km in estimates.items() if city != "London"]

    slips: Slips = {
        lambda *_: 0: "It returns 0 for every city. Which argument do you look up? Has your "
        "dictionary passed its check?"
    }
    advice = "It should return this city's entry in your dictionary."
    return try_examples(function, ["city", "goal"], examples, lambda *_: advice, about_equal, slips)


heuristic = Exercise(
    "Stage 2, the heuristic",
    judge_heuristic,
    in_kernel=True,
    hints=[
        "It is one line: return the value for `city` from your dictionary.",
        "`heuristic_distances.get(city, 0)` gives the entry, or 0 if there is none. You do not "
        "need `goal`.",
    ],
    solution="""
def heuristic(city, goal):
    return heuristic_distances.get(city, 0)
""",
)


def judge_f_score(function: object) -> Report:
    to_nice = Estimates({"Paris": 686, "Lyon": 299, "Ely": 7, "Nice": 0}, "Nice")
    to_ely = Estimates({"Paris": 420, "Lyon": 800, "Ely": 0, "Nice": 1090}, "Ely")
    trips = [
        (461, "Paris", to_nice),
        (926, "Lyon", to_nice),
        (0, "Ely", to_nice),
        (1398, "Nice", to_nice),
        (0.5, "Paris", to_ely),
        (30, "Nice", to_ely),
    ]
    examples = [((g, city, h.goal, h), g + h(city, h.goal)) for g, city, h in trips]

    slips: Slips = {
        lambda f, g, city, goal, h: g: "On every example it returns G alone. Do you add "
        "`heuristic(city, goal)`, with the city first?",
        lambda f, g, city, goal, h: (
            f - g
        ): "On every example it returns H alone. Where is the distance travelled so far?",
        lambda f, g, city, goal, h: g + h(city, "Nice"): "On every example it returns F for a "
        "trip to Nice. Do you use `goal`?",
    }

    def question(got: object, f: float, arguments: tuple) -> str:
        g = arguments[0]
        return (
            f"F is G plus H. Here G is {g:g}, and the heuristic that is passed in gives {f - g:g}."
        )

    parameters = ["g", "city", "goal", "heuristic"]
    return try_examples(function, parameters, examples, question, near, slips)


f_score = Exercise(
    "Stage 3, F",
    judge_f_score,
    in_kernel=True,
    hints=[
        "You are given G. The argument `heuristic` is a function: call it to get H.",
        "H is `heuristic(city, goal)`. Return the sum.",
    ],
    solution="""
def f_score(g, city, goal, heuristic):
    return g + heuristic(city, goal)
""",
)

astar = SearchExercise(
    "Stage 4, A*",
    ASTAR_TASK,
    marks=5,
    builds_on=[f_score],
    starter="""
def my_dijkstra(graph, start, goal):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            route = [goal]
            while parents[route[-1]] is not None:
                route.append(parents[route[-1]])
            return route[::-1]
        closed.add(node)
        for neighbour in graph[node]:
            new_g = g[node] + graph[node][neighbour]["weight"]
            if neighbour not in g or new_g < g[neighbour]:
                g[neighbour] = new_g
                parents[neighbour] = node
                heappush(open_list, (new_g, neighbour))
                closed.discard(neighbour)
    return None
""",
    hints=[
        "Dijkstra and A* differ only in which entry comes off the open list next. Which line "
        "decides an entry's position on the list?",
        "The heap sorts by the first item of each tuple. In the `heappush` line that item is G, "
        "and it should be F.",
        "Push `f_score(new_g, neighbour, goal, heuristic)` in place of `new_g`. The dict `g` must "
        "still hold G, without H.",
    ],
    solution="""
def my_astar(graph, start, goal, heuristic):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()

    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            route = [goal]
            while parents[route[-1]] is not None:
                route.append(parents[route[-1]])
            return route[::-1]
        closed.add(node)

        for neighbour in graph[node]:
            new_g = g[node] + graph[node][neighbour]["weight"]
            if neighbour not in g or new_g < g[neighbour]:
                g[neighbour] = new_g
                parents[neighbour] = node
                f = new_g + heuristic(neighbour, goal)  # The one change: order by F.
                heappush(open_list, (f, neighbour))
                closed.discard(neighbour)

    return None
""",
)


def judge_trip(answer: object) -> Report:
    best = search.dijkstra(load_map("london_nice"), "London", "Nice")
    if isinstance(answer, Search):
        return wrong("That is the library's search. Call your own my_astar, which returns a list.")
    if best.path and listed(answer) == best.path:
        return passed(f"{format_route(best.path)} is the shortest route, at {best.cost} km.")
    return wrong(
        f"`{show(answer)}` is not the shortest route from London to Nice.\nGive my_astar the "
        "map, the two cities and your heuristic (its name, with no brackets after it)."
    )


trip = Exercise(
    "Stage 5, London to Nice",
    judge_trip,
    in_kernel=True,
    hints=[
        "`my_astar` takes the map, the start, the goal and a heuristic. Names go in quotes.",
        "The last argument is the function itself: `heuristic`, with no brackets after it.",
    ],
    solution="""
route = my_astar(roads, "London", "Nice", heuristic)
route
""",
)


def judge_saving(answer: object) -> Report:
    roads = load_map("london_nice")
    informed = search.astar(roads, "London", "Nice", roads.graph["estimates"]).expanded
    skipped = set(search.dijkstra(roads, "London", "Nice").expanded) - set(informed)
    names = listed(answer)
    if names is None:
        return wrong('Give a list of names, such as `["Paris", "Lyon"]`.')
    cities = {str(name).strip().title() for name in names}
    if extra := sorted(cities - skipped):
        if extra[0] not in roads:
            return wrong(f"{extra[0]} is not on the map of London to Nice. Check the spelling.")
        return wrong(f"A* does expand {extra[0]}, at step {informed.index(extra[0]) + 1}.")
    if cities != skipped:
        return wrong(
            "Your list is not complete. Go to A*'s last step: which cities are still open?"
        )
    return passed(f"Yes. A* expands {len(informed)} cities, and Dijkstra expands {len(roads)}.")


saving = Exercise(
    "Stage 6, the work saved",
    judge_saving,
    in_kernel=True,
    hints=[
        "Move both replays to their last step, and compare the colours of the cities.",
        "Dijkstra closes every city. Look for those that A* leaves open: the yellow squares on its "
        "map.",
    ],
    solution='skipped = ["Amsterdam", "Bordeaux"]',
)
