"""Put each step of a search into words."""

from collections.abc import Callable, Sequence
from functools import cache

from ..nodes import Node
from ..numbers import column, number, sums, together
from ..record import Entry, Expansion, Offer, Search, Step
from ..strategies import cheaper

ARRIVES = {"queue": "back of the queue", "stack": "top of the stack"}
LEAVES = {
    "queue": "front of the queue, where it has waited longest",
    "stack": "top of the stack, where it is the newest entry",
}


def listing(items: Sequence[str], most: int = 5) -> str:
    """Join words with commas and "and". Past `most` of them, count the rest.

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


def with_verb(names: Sequence[str], one: str, several: str) -> str:
    """Names, followed by the form of a verb that agrees with them."""
    return f"{names[0]} {one}" if len(names) == 1 else f"{listing(names, 7)} {several}"


def quoted_name(name: str) -> str:
    """A node's name for a sentence: a board on one line in brackets, and a number with a #."""
    if "\n" in name:
        return "[" + " / ".join(name.splitlines()).replace(" ", "\u00a0") + "]"
    return f"#{name}" if name.isdigit() else name


def columns_of(search: Search, apart: bool) -> dict[str, list[str]]:
    """The open list's columns: for each heading, every entry's figure in order of arrival.

    With `apart`, figures that differ get enough decimals to look different.
    """
    added, letter = search.added, search.strategy.ordered_by
    if letter == "arrival":
        return {"step": list(map(str, search.timeline.joined))}
    if letter == "F":
        g, h, f = zip(*sums([(entry.g, entry.h) for entry in added], apart), strict=True)
        return {"G": list(g), "H": list(h), "F": list(f)}
    columns = {"G": column([entry.g for entry in added], apart)}
    if search.strategy.uses_h:
        columns["H"] = column([entry.h for entry in added], apart)
    if letter == "priority":
        ranks = [e.priority if isinstance(e.priority, tuple) else (e.priority,) for e in added]
        parts = [column(part, apart) for part in zip(*ranks, strict=True)]
        columns[letter] = [", ".join(rank) for rank in zip(*parts, strict=True)]
    return columns


class Narrator:
    """Writes each step's sentences. Without `spoilers`, they never hint at the next node."""

    def __init__(
        self,
        search: Search,
        label: Callable[[Node], str],
        columns: dict[str, list[str]],
        spoilers: bool = True,
    ) -> None:
        self.search, self.columns, self.spoilers = search, columns, spoilers
        # On a grid the same names and pairs of figures come up again and again.
        self.name: Callable[[Node], str] = cache(lambda node: quoted_name(label(node)))
        self.together = cache(together)
        self.letter, self.container = search.strategy.ordered_by, search.strategy.container
        self.by_arrival = self.letter == "arrival"
        self.the_goal = "a goal" if search.has_goal_test else "the goal"

    def figure(self, entry: Entry, head: str | None = None) -> str:
        """One of an entry's figures: by default, the one that the open list is ordered by."""
        return self.columns[head or self.letter][entry.arrival]

    def route_length(self) -> str:
        """The route's length, with its unit where the map has one."""
        search, entry = self.search, self.search.taken[-1]
        unit = search.weight if isinstance(search.weight, str) else None
        if unit in ("weight", "length"):
            facts = getattr(search.graph, "graph", {})
            from_osmnx = unit == "length" and "crs" in facts
            unit = facts.get("unit", "m" if from_osmnx else None)
        if unit:
            return f"{number(search.cost)} {unit}"
        while entry.parent is not None and entry.g - search.added[entry.parent].g == 1:
            entry = search.added[entry.parent]
        if entry.parent is None:  # Every move costs 1.
            return plural(int(search.cost), "step")
        return f"cost {number(search.cost)}"

    def describe_start(self) -> str:
        start = self.name(self.search.start)
        return (
            f"Only the start, {start}, is on the {self.container}. Nothing has been expanded yet."
        )

    def describe_step(self, expansion: Expansion) -> str:
        """Why an entry was taken, and what happened to its neighbours."""
        search, step = self.search, expansion.step
        took, last = self.why_taken(expansion.entry, expansion.rival), step == len(search.taken)
        if last and (path := search.path):
            names = [self.name(node) for node in reversed(path)]
            if len(names) > 9:  # More than its ends would not fit under a map.
                names = [names[0], "…", names[-1]]
            back = " ← ".join(names)
            return (
                f"{took} It is {self.the_goal}, so the search stops. The parents lead back: "
                f"{back}. In reverse, that is the route ({self.route_length()})."
            )
        text = f"{took} {self.neighbours(expansion) or 'There is no move from it.'}"
        if last:
            goal = "a goal" if search.has_goal_test else self.name(search.goal)
            return (
                f"{text} The {self.container} is now empty: everything that can be reached has "
                f"been expanded, so there is no route from {self.name(search.start)} to {goal}."
            )
        if self.spoilers and search.found and self.letter in ("F", "G"):
            for offer in expansion.offers:
                if offer.new and offer.node == search.taken[-1].node:
                    text += self.goal_must_wait(offer.new, step)
        return text

    def why_taken(self, entry: Entry, rival: Entry | None) -> str:
        node, i, columns = self.name(entry.node), entry.arrival, self.columns
        if self.by_arrival:
            return f"Took {node} from the {LEAVES[self.container]}."
        score = columns[self.letter][i]
        if self.letter == "F":
            score = f"{columns['G'][i]} + {columns['H'][i]} = {score}"
        if rival is None:
            return f"Took {node}, the only entry, with {self.letter} = {score}."
        took = f"Took {node}, which has the lowest {self.letter}: {score}."
        if rival.priority != entry.priority or not self.spoilers:
            return took
        reason = self.tie_break(entry, rival)
        return f"{took} It ties with {self.name(rival.node)}, and is taken first because {reason}."

    def tie_break(self, winner: Entry, loser: Entry) -> str:
        if winner.tie == loser.tie:
            return "it joined the list earlier"
        return "its H is lower" if self.search.strategy.ties == "h" else "its name comes first"

    def neighbours(self, expansion: Expansion) -> str:
        """What became of each neighbour: new, changed, kept as it was, or closed already."""
        new, sentences, kept, closed = [], [], [], []
        for offer in expansion.offers:
            if offer.old is None:
                new.append(offer)
            elif offer.fate == "kept":
                kept.append(offer)
            elif offer.new or (cheaper(offer.g, offer.old.g) and not self.by_arrival):
                sentences.append(self.change(offer, expansion.entry))
            else:
                closed.append(self.name(offer.node))
        if len(sentences) > 7:
            sentences[6:] = [f"{len(sentences) - 6} more also get a cheaper route."]
        if new:
            sentences.insert(0, self.arrivals(new))
        if kept:
            sentences.append(self.refusals(kept))
        if closed:
            sentences.append(f"{with_verb(closed, 'stays', 'stay')} closed.")
        return " ".join(sentences)

    def arrivals(self, offers: list[Offer]) -> str:
        join = with_verb([self.name(offer.node) for offer in offers], "joins", "join")
        if self.by_arrival:
            return f"{join} the {ARRIVES[self.container]}."
        head = self.letter if self.spoilers and self.letter != "priority" else "G"
        figures = [self.columns[head][offer.new.arrival] for offer in offers if offer.new]
        return f"{join} the list, with {head} = {listing(figures, 7)}."

    def old_and_new(self, offer: Offer) -> list[str]:
        assert offer.old
        return self.together(offer.old.g, offer.g)

    def change(self, offer: Offer, parent: Entry) -> str:
        """A neighbour that gets a new entry, or would if the search reopened closed nodes."""
        node, (old, new) = self.name(offer.node), self.old_and_new(offer)
        if offer.fate == "moved":
            return f"{node} moves to the {ARRIVES.get(self.container, 'place of a new entry')}."
        if offer.fate == "closed":
            return (
                f"This route to {node} is cheaper ({new} instead of {old}), but {node} is closed "
                "and this search does not reopen nodes."
            )
        fall = f"G falls from {old} to {new}"
        if offer.fate == "reopened":
            return f"{node} was closed, but this route is cheaper, so it is reopened: {fall}."
        return f"{node} improves: {fall}, and its parent is now {self.name(parent.node)}."

    def refusals(self, offers: list[Offer]) -> str:
        names = [self.name(offer.node) for offer in offers]
        if self.by_arrival:
            return f"{with_verb(names, 'is', 'are')} in the {self.container} already."
        if len(names) > 2:
            return f"This route is not cheaper for {listing(names, 7)}."
        return " ".join(
            f"{name} keeps G = {old}: this route would cost {new}."
            for name, (old, new) in zip(names, map(self.old_and_new, offers), strict=True)
        )

    def goal_must_wait(self, goal: Entry, step: int) -> str:
        """A sentence for a step that reaches the goal while entries with lower figures wait."""
        entries = Step(self.search, step).entries
        ahead = [e for e in entries if e < goal and e.priority != goal.priority]
        if not ahead:
            return ""
        rivals = listing([f"{self.name(e.node)} ({self.figure(e)})" for e in ahead], 3)
        name = self.name(goal.node)
        return f" {name} is {self.the_goal}, but {rivals} might still lead to a cheaper route."
