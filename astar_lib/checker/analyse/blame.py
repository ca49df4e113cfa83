"""Blame by experiment: a line is called faulty only if an edit there makes the search pass.

The edits are tried in the limited process, on a quick test. The caller confirms the winner with the
whole check.
"""

import ast
import contextlib
import linecache
import pickle
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ...nodes import Node
from ...search import astar
from ..cases import Case
from ..run.job import Outcome, plain_value, replaced
from ..run.packing import PackedFunction
from ..run.road_log import call_with_log, nodes_read
from ..run.source_lines import NO_LINE, Place, lines_of, top_of
from ..run.values import A_FUNCTION, A_GRAPH, Frozen, Value
from .containers import is_number
from .edits import EDITS, TERMS, Edit, Kind, Listing, Words, filled, shortcuts, statements_in
from .trial import Task, Trial, possible_steps

# The search is bounded by the lines that it runs, so a report is the same on every machine.
MOST_LINES = 3_500_000  # about 1.5 s
LINES_PER_EDIT = 1000  # which take as long as it does to compile an edit
EDITED_FILE = "<edited>"
SMALL_GRAPH = 100  # nodes


class Blame(NamedTuple):
    """Where an edit was enough."""

    place: Place
    kind: Kind


@dataclass(frozen=True)
class NewSource:
    """An edited definition. It turns the code of the old one into its own."""

    file: str
    lines: range  # of the old definition in that file
    text: str

    def __call__(self, code: CodeType) -> CodeType:
        if code.co_filename == self.file and code.co_firstlineno in self.lines:
            return compiled(self.text)[code.co_qualname]
        return code


@lru_cache(maxsize=1)
def compiled(text: str) -> dict[str, CodeType]:
    """The code of each function in some source, by its name."""
    codes = [compile(text, EDITED_FILE, "exec")]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return {code.co_qualname: code for code in codes}


def definition_around(place: Place) -> ast.stmt:
    """The top-level statement that holds a line."""
    lines = lines_of(place.file).values()  # The outermost come first.
    return next((line for line in lines if line.encloses(place.line)), NO_LINE).statement


def suspects(
    trial: Trial, moment: int, passes: Callable[[str], bool | None], starter: str
) -> dict[Place, int]:
    """The lines that may be edited, each with a rank. A lower rank is tried sooner.

    `passes` says whether a helper passes its own exercise, or gives None if it has none.
    """
    ran = dict.fromkeys(snapshot.place for snapshot in trial.snapshots)
    places = {place.location: place for place in ran}
    for file, definition in dict.fromkeys((p.file, definition_around(p)) for p in ran):
        for function in ast.walk(definition):
            if isinstance(function, ast.FunctionDef):
                for line in (part.lineno for part in statements_in(function)):
                    places[file, line] = Place(file, line, function.name)
    later = (snapshot.place for snapshot in trial.snapshots[moment:])
    trouble = next(
        (place for place in later if not passes(place.function)), trial.snapshots[0].place
    )
    ranks, used = {}, set(trouble.syntax.names)
    for place in sorted(places.values(), reverse=True):  # what its values were worked out from
        used.update(place.syntax.names if place.syntax.assigned & used else ())
    # To change a variable that the line uses twice is a larger edit than to change one use.
    twice = {name for name in used if trouble.syntax.names.count(name) > 1}
    for place in sorted(places.values(), key=lambda place: bool(place.syntax.assigned & twice)):
        is_near = place == trouble or {place.function, *place.syntax.assigned} & used
        text = linecache.getline(*place.location).partition("#")[0].rstrip()
        is_given = text in starter.splitlines() and place != trouble
        has_run = place in ran or trial.outcome.recording.cut
        ranks[place] = (not is_near) + 4 * (not has_run) + 8 * is_given
        if passes(place.function) is False:
            ranks[place] -= 5
    return {place: rank for place, rank in ranks.items() if not passes(place.function)}


def variables_by_kind(trial: Trial) -> dict[str, set[str]]:
    """The names that held a node, a number and so on, at any time in a run."""
    graph, _, goal, _ = trial.case
    held = {pair for snapshot in trial.snapshots[:300] for pair in snapshot.variables.items()}
    kinds = defaultdict[str, set[str]](set)
    for name, value in held:
        kinds[kind_of(value)].add(name)
        if value in graph:
            kinds["node"].add(name)
            kinds["goal" if value == goal else "not goal"].add(name)
    return kinds


def kind_of(value: Value) -> str:
    if isinstance(value, Frozen) and not value.is_object:
        return {"dict": "table", "set": "set"}.get(value.kind, "pile")
    others: dict[Value, str] = {A_FUNCTION: "function", A_GRAPH: "graph"}
    return "number" if is_number(value) else others.get(value, "")


def words_for(tree: ast.AST, kinds: dict[str, set[str]]) -> Words:
    """What may fill the holes in the edits of one definition."""
    parts = list(ast.walk(tree))
    loops = [part for part in parts if isinstance(part, ast.For | ast.While)]
    own = stored_in(tree) | {part.arg for part in parts if isinstance(part, ast.arg)}
    seen = set().union(*kinds.values())
    names = own | (seen & {part.id for part in parts if isinstance(part, ast.Name)})
    found = {kind: names & kinds[kind] for kind in ("table", "pile", "set", "graph", "function")}
    # The run may have ended before some variables were given a value.
    found |= {kind: (names & kinds[kind]) | (own - seen) for kind in ("node", "number")}
    found["simple"] = found["node"] | found["number"]
    found["mover"] = found["node"] & (set().union(*map(stored_in, loops)) or own)
    found["goal"] = names & kinds["goal"] - kinds["not goal"]
    calls = [part for part in parts if isinstance(part, ast.Call) and len(part.args) == 2]
    found["function"] |= {
        ast.unparse(call.func) for call in calls if ast.unparse(call.args[0]) in found["node"]
    }
    attributes = [part for part in parts if isinstance(part, ast.Attribute)]
    found["attribute"] = {
        part.attr for part in attributes if ast.unparse(part.value) not in found["pile"]
    }
    words = {kind: sorted(each) for kind, each in {**found, "name": names}.items()}
    return words | {"term": list(filled(TERMS, words))}


def stored_in(tree: ast.AST) -> set[str]:
    names = [part for part in ast.walk(tree) if isinstance(part, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def edits_of(
    ranks: dict[Place, int], kinds: dict[str, set[str]]
) -> Iterator[tuple[Blame, NewSource]]:
    """The smallest edits, on the likeliest lines, come first."""
    definitions = {place: definition_around(place) for place in ranks}
    listings = {tree: Listing(tree) for tree in set(definitions.values())}
    words = {listing: words_for(listing.tree, kinds) for listing in listings.values()}
    helpers = {place.function for place in ranks}
    tried = {"\n".join(listing.lines) for listing in words}

    def turn(plan: tuple[Edit, Place]) -> tuple[int, ...]:
        """A line's rank says little about whether it is to be moved, or to be added to."""
        edit, place = plan
        rank = 1 if edit.kind in ("move", "addition") else ranks[place]
        return edit.size + rank, edit.size > 1, rank

    plans = [(e, p) for e in EDITS for p in (reversed(ranks) if e.from_end else ranks)]
    for edit, place in sorted(plans, key=turn):
        tree = definitions[place]
        listing, old_lines = listings[tree], range(top_of(tree), (tree.end_lineno or 0) + 1)
        before = shortcuts("\n".join(listing.lines), helpers)
        for statement in listing.statements_from(place.line):
            for text in map("\n".join, edit.editor(listing, statement, words[listing])):
                if text not in tried and shortcuts(text, helpers) <= before:
                    tried.add(text)
                    yield Blame(place, edit.kind), NewSource(place.file, old_lines, text)


class Stopped(BaseException):
    """Ends a run of an edit that goes on for too long, or waits."""


def stop(*arguments: object) -> None:
    raise Stopped


class QuickTest:
    """Judges the result on each case, and the order of steps that the log of roads shows."""

    def __init__(self, task: Task, cases: list[Case], files: set[str]) -> None:
        self.task, self.files = task, files | {EDITED_FILE}
        self.lines_run = 0
        self.cases = [(case, pickle.dumps(case[: len(task.parameters)])) for case in cases]

    def passes(self, search: Any) -> bool:
        for index, (case, arguments) in enumerate(self.cases):
            if not self.is_right(search, case, pickle.loads(arguments)):
                if len(case.graph) < SMALL_GRAPH:  # It is likely to reject the next edit too.
                    self.cases.insert(0, self.cases.pop(index))
                return False
        return True

    def is_right(self, search: Any, case: Case, arguments: tuple) -> bool:
        log: list[Node] = []
        most_lines = self.lines_run + 600 + 200 * len(case.graph)

        def on_line(*event: object) -> Any:
            self.lines_run += 1
            return on_line if self.lines_run < most_lines else stop()

        def on_call(frame: FrameType, *event: object) -> Any:
            if frame.f_code.co_filename in self.files:
                return on_line
            log.extend(nodes_read(frame))

        sys.settrace(on_call)
        try:
            trial = Trial(
                self.task, case, Outcome([plain_value(call_with_log(search, *arguments))])
            )
        finally:
            sys.settrace(None)
        if trial.route and trial.cost_of(trial.route) == float("inf"):
            return False
        if self.task.informed:  # Where H misleads on purpose, the right route is not the best.
            trial.least_cost = astar(*case).cost
        if not trial.result_right:
            return False
        was_copied = log[: len(case.graph)] == list(case.graph)
        if was_copied or self.task.judge_order or not (log and trial.route):
            return True
        order = dict(enumerate([*log, case.goal]))
        return any(steps.wrong_step is None for steps in possible_steps(self.task, case, order))


def first_passing_edit(
    function: object,
    packed: PackedFunction,
    test: QuickTest,
    ranks: dict[Place, int],
    kinds: dict[str, set[str]],
    skip: int,
) -> tuple[int, Blame, NewSource] | None:
    """This runs in the limited process. The first `skip` edits have been tried already."""

    def passes(source: NewSource | None) -> bool:
        with contextlib.suppress(Exception, Stopped, SystemExit):
            return test.passes(packed._replace(rewrite=source).open())
        return False

    with replaced(threading.Condition, wait=stop):
        if passes(None):
            return None  # The quick test does not see this fault, so it cannot see it mended.
        for number, (blame, source) in islice(enumerate(edits_of(ranks, kinds), 1), skip, None):
            if passes(source):
                return number, blame, source
            if test.lines_run + number * (LINES_PER_EDIT + len(packed.code) / 20) > MOST_LINES:
                break
    return None
