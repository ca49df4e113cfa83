"""Put each step of a search into words."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from ..inputs import length_reader
from ..record import ARRIVAL, NODE, PRIORITY, G, H, Logged, Search, number
from ..routes import chain

# The column of the open list that each search goes by, or what it keeps in place of such a list.
ORDERED_BY = {"A*": "F", "Dijkstra": "G", "Greedy": "H"}
CONTAINER = {"BFS": "queue", "DFS": "stack"}


def listing(items: Sequence[str], most: int = 5) -> str:
    """
    >>> listing(["A"]), listing(["A", "B", "C"]), listing(["A", "B", "C", "D"], most=2)
    ('A', 'A, B and C', 'A, B and 2 more')
    """
    if len(items) == 1:
        return items[0]
    if len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def measure(search: Search, cost: float) -> str:
    """A route's length with its unit, where the map has one."""
    if search.weight is None or (search.path and cost == len(search.path) - 1 and cost):
        return plural(int(cost), "step")
    unit = (
        search.graph.graph.get("unit") if search.weight in ("weight", "length") else search.weight
    )
    return f"{number(cost)} {unit}" if unit else f"cost {number(cost)}"


def score(name: str, entry: Logged) -> str:
    """The figure that an entry is ordered by. For A* it is the sum, as in "926 + 299 = 1225"."""
    h, g = entry[H], entry[G]
    if name == "A*":
        return f"{number(g)} + {number(h)} = {number(g + h)}"
    return number(h if name == "Greedy" else g)


def narrate(search: Search, spoilers: bool = True) -> list[str]:
    """A few sentences for each step. Without spoilers, none hints at the next node."""
    holder = CONTAINER.get(search.name, "open list")
    says = [f"Only the start, {search.start}, is on the {holder}. Nothing has been expanded yet."]
    for step, (entry, rival, news) in enumerate(play_back(search, spoilers), 1):
        says.append(f"{why_taken(search.name, entry, rival)} {news}")
        if spoilers and search.name in ("A*", "Dijkstra") and entry[NODE] != search.goal:
            seen = search.graph.has_edge(entry[NODE], search.goal)
            says[-1] += goal_must_wait(search, step) if seen else ""
    if search.path:
        says[-1] += (
            f"It is the goal, so the search stops. The parents lead back: "
            f"{chain(search.path[::-1], '←')}. Turned round, that is the route "
            f"({measure(search, search.cost)})."
        )
    else:
        says[-1] += (
            f" The {holder} is now empty: everything that can be reached has been expanded, "
            f"so there is no route from {search.start} to {search.goal}."
        )
    return says


def play_back(search: Search, spoilers: bool) -> Iterator[tuple[Logged, Logged | None, str]]:
    """For each step: the entry taken, the runner-up, and what happened to the neighbours."""
    name, added, (joined, left, _) = search.name, search.added, search.timeline
    length, holder = length_reader(search.graph, search.weight), CONTAINER.get(name)
    waiting, best, upcoming = [added[0]], {search.start: added[0]}, 1
    for step, entry in enumerate(search.taken, 1):
        while waiting and (waiting[0] is entry or left[waiting[0][ARRIVAL]] < step):
            heappop(waiting)
        rival, node = waiting[0] if waiting else None, entry[NODE]
        new, closed, others = [], [], []
        for neighbour in () if node == search.goal else search.graph.neighbors(node):
            old = best.get(neighbour)
            offer = added[upcoming] if upcoming < len(added) else None
            if offer and joined[upcoming] == step and offer[NODE] == neighbour:
                upcoming += 1
                best[neighbour] = offer
                heappush(waiting, offer)
                if old is None:
                    new.append(offer)
                else:
                    others.append(replaced(search, old, offer))
            elif old is None or left[old[ARRIVAL]] <= step:
                closed.append(str(neighbour))
            elif holder:
                others.append(f"{neighbour} is in the {holder} already.")
            else:
                g = number(entry[G] + length(node, neighbour))
                others.append(f"{neighbour} keeps G = {number(old[G])}: this way would be {g}.")
        news = [joining(name, new, spoilers)] if new else []
        news += (
            others if len(others) < 8 else [*others[:6], f"And so on for {len(others) - 6} more."]
        )
        if closed:
            news.append(f"{listing(closed, 7)} stay{'s' * (len(closed) == 1)} closed.")
        yield entry, rival, " ".join(news) or ("" if node == search.goal else "It leads nowhere.")


def joining(name: str, entries: list[Logged], spoilers: bool) -> str:
    who = f"{listing([str(entry[NODE]) for entry in entries], 7)} join{'s' * (len(entries) == 1)}"
    if name in CONTAINER:
        return f"{who} the {'back' if name == 'BFS' else 'top'} of the {CONTAINER[name]}."
    letter = ORDERED_BY[name] if spoilers else "G"
    figures = [number({"F": g + h, "G": g, "H": h}[letter]) for _, h, _, _, g, _ in entries]
    return f"{who} the list, with {letter} = {listing(figures, 7)}."


def replaced(search: Search, old: Logged, new: Logged) -> str:
    node, fall = new[NODE], f"G falls from {number(old[G])} to {number(new[G])}"
    if search.name == "DFS":
        return f"{node} moves to the top of the stack."
    if search.was_taken(old):
        return f"{node} was closed, but this way is cheaper, so it is reopened: {fall}."
    return f"{node} improves: {fall}, and its parent is now {search.row(new).parent}."


def why_taken(name: str, entry: Logged, rival: Logged | None) -> str:
    node = entry[NODE]
    if name == "BFS":
        return f"Took {node} from the front of the queue, where it has waited longest."
    if name == "DFS":
        return f"Took {node} from the top of the stack, where it is the newest entry."
    if rival is None:
        return f"Took {node}, the only entry, with {ORDERED_BY[name]} = {score(name, entry)}."
    took = f"Took {node}, which has the lowest {ORDERED_BY[name]}: {score(name, entry)}."
    if rival[PRIORITY] != entry[PRIORITY]:
        return took
    return f"{took} It ties with {rival[NODE]}, and goes first because {tie_break(entry, rival)}."


def tie_break(winner: Logged, loser: Logged) -> str:
    return "its H is lower" if winner[H] < loser[H] else "it joined the list earlier"


def goal_must_wait(search: Search, step: int) -> str:
    """The sentence for a step that sees the goal while cheaper-looking entries are waiting."""
    rows = search.steps[step].open_list
    goal = next(row for row in rows if row.node == search.goal)
    ahead = [f"{row.node} ({number(row.f)})" for row in rows if row.f < goal.f * (1 - 1e-9)]
    if not ahead:
        return ""
    return f" {goal.node} is the goal, but {listing(ahead, 3)} might still lead somewhere shorter."
