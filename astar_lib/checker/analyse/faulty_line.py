"""Find the line behind a wrong choice of node, a wrong result or a crash."""

import ast
from functools import partial
from operator import eq

from ...nodes import is_cell
from ..run.values import Frozen, Value
from .containers import first_number, is_number
from .faulty_value import assigned_values, holds
from .history import History
from .learner_tables import LearnerTables
from .trial import Trial

SMALLEST_LIMIT = 50  # A smaller number in a search is unlikely to be meant as infinity.
HEAP_CALLS = {"heappush", "heappop", "heapify", "put", "put_nowait"}


def heap_spoilt_at(tables: LearnerTables, step: int) -> int | None:
    """The line since which an open list that should be a heap has not been one, before a step."""
    container, spoilt = tables.open_list.container, None
    column = next((c for c in (tables.priority, tables.g) if c and tables.is_listed(c)), None)
    attribute = column.value if column and isinstance(column.value[0], str) else None
    for moment, entries in container.contents.items():
        heap = [entry.get(attribute) if attribute else first_number(entry) for entry in entries]
        numbers = [number for number in heap if is_number(number)]
        if moment >= tables.times[step - 1] or not tables.is_heap:
            break
        is_in_order = all(numbers[(i - 1) // 2] <= numbers[i] for i in range(1, len(numbers)))
        spoilt = None if is_in_order else spoilt or moment
    # A heap's own operations keep its order. If one seems not to, entries compare in another way.
    if spoilt and (spoilt in tables.times or tables.trial.history.lines[spoilt].calls & HEAP_CALLS):
        return None
    return spoilt


def choosing_line(tables: LearnerTables, step: int) -> int:
    """The line that decided which node a step would take: a sort, or else the removal."""
    lines, taken = tables.trial.history.lines, tables.times[step - 1]
    during = range(taken, tables.times[step - 2], -1)
    return next((at for at in during if lines[at].calls & {"sort", "sorted", "min", "max"}), taken)


def loop_exit_test(history: History, since: int) -> int | None:
    """The first `if` from this moment on by which the search left its loop."""
    for test in history.having(ast.If, history.since(since)):
        last = history.block(test)[-1]
        # The body of a test on one line is recorded with it, whether or not it ran.
        has_left = history.lines[last].has(ast.Break) and last > test
        is_own = history.snapshots[test].depth <= history.snapshots[since].depth
        if is_own and (has_left or history.snapshots[last].event == "return"):
            return last if history.having(ast.If, [last]) else history.guard(last)
    return None


def missed_goal_test(tables: LearnerTables) -> int:
    """The test that should have ended the search, or the last line that it led to."""
    history, goal = tables.trial.history, tables.reading.case.goal
    taken = tables.times[tables.taken[goal] - 1]
    tests = history.having(ast.If, history.since(taken))
    goal_tests = [at for at in tests if count_on_line(history, at, goal) > 1]
    test = (goal_tests or tests or [taken])[0]
    has_else = getattr(history.lines[test].statement, "orelse", None)
    return test if has_else else history.block(test)[-1]


def count_on_line(history: History, at: int, value: Value) -> int:
    """How many of the variables that a line mentions hold this value?"""
    variables = history.snapshots[at].variables
    return sum(holds(variables.get(name), value) for name in history.lines[at].names)


def returning_line(trial: Trial) -> int:
    """The `return` that made a wrong result: a helper's, if the last one only passed it on."""
    history, snapshots = trial.history, trial.snapshots
    at, result = len(snapshots) - 1, snapshots[-1].returned

    def is_result(value: Value) -> bool:
        return value == result or (isinstance(result, Frozen) and holds(value, result))

    while True:
        assigning = [source for _, source in history.sources(at, is_result) if source < at]
        calls = [call for line in [at, *assigning] for call in history.calls_made(line)]
        calls = [call for call in calls if is_result(snapshots[call].returned)]
        if not calls:
            return at
        at = calls[0]


def route_building_line(trial: Trial) -> int:
    """The loop that built a route, if that lost or repeated the start, or else the `return`."""
    history, at = trial.history, returning_line(trial)
    route, snapshot = trial.route or [], trial.snapshots[at]
    loop = next(iter(history.having(ast.While, history.earlier_in_call(at))), at)
    lists = [value.items for value in snapshot.variables.values() if isinstance(value, Frozen)]
    was_whole = tuple(trial.intended_route or [None])[::-1] in lists
    is_search_loop = history.lines[loop].encloses(snapshot.place.line)
    has_one_start = route.count(trial.case.start) == 1 and None not in route
    is_literal = not history.lines[at].names
    return at if was_whole or is_search_loop or has_one_start or is_literal else loop


def early_end(history: History, returned: int) -> int | None:
    """Why the first `while` never came round: a test that left it, its own, or an empty list."""
    loops = history.having(ast.While, history.since(0))
    if not loops:
        return history.guard(returned)
    if history.lines.count(history.lines[loops[0]]) > 1:
        return None
    if len(history.block(loops[0])) > 1:
        return loop_exit_test(history, loops[0])
    return history.origin(loops[0], lambda value: isinstance(value, Frozen) and not value.items)


def stopping_line(trial: Trial) -> int | None:
    """The last moment on the line where the run crashed or was stopped."""
    places = [snapshot.place[:2] for snapshot in trial.outcome.stack[-1:]]
    return max((at for at, m in enumerate(trial.snapshots) if m.place[:2] in places), default=None)


def mismatched_entry(trial: Trial) -> tuple[int, str, Value, Value] | None:
    """An entry or key that is laid out unlike the first one in its container.

    Returns the moment, the container's name, that entry and the first.
    """
    graph, open_list = trial.case.graph, trial.reading and trial.reading.open_list.container

    def layout(item: Value) -> list[bool] | bool:
        """Which of its parts are numbers."""
        parts = item.items if isinstance(item, Frozen) and not item.keys else item
        if type(parts) is tuple and not is_cell(item):
            return [is_number(part) for part in parts]
        return is_number(item)

    for container in [] if is_number(trial.case.start) else trial.containers:
        is_table = any(frozen.keys for frozen in container.versions.values())
        if not (container is open_list or is_table or (trial.outcome.broke and not open_list)):
            continue
        items = [(at, item) for at, s in container.versions.items() for item in s.keys or s.items]
        first = items[0][1] if items else None
        # A route of one node would grow longer, so it sets no pattern.
        if layout(first) != [False] and any(holds(first, node) for node in graph):
            for at, item in items:
                if item is not None and layout(item) != layout(first):
                    return at, container.name, item, first
    return None


def source_of_crash(trial: Trial, crashed: int) -> int:
    """The line that made a value which the crashing line could not use."""
    history, crash = trial.history, trial.outcome.crash
    assert crash
    for value in crash.operands.values():
        _, source = next(history.sources(crashed, partial(eq, value)), (value, crashed))
        if is_number(value):  # The parts of an entry may have been unpacked in the wrong order.
            is_misused = crash.kind is TypeError or len(history.lines[source].assigned) > 1
            is_suspect = crash.form is ast.Subscript and is_misused
        elif isinstance(value, Frozen) and value.items:  # a road's details, say, for its length
            is_suspect = "weight" in (value.keys or ()) and not history.lines[source].is_loop
        else:
            is_suspect = value not in trial.case.graph
        if is_suspect and source < crashed and value in assigned_values(trial.snapshots[source]):
            return source
    return crashed


def heuristic_call(trial: Trial, since: int = 0) -> int | None:
    """The last line to call the heuristic, from a moment on."""
    places = {place for place, _ in trial.outcome.recording.asked}
    calls = (at for at in trial.history.since(since) if trial.snapshots[at].place[:2] in places)
    return max(calls, default=None)


def large_number_line(trial: Trial) -> int | None:
    """The first line with a number in it that may be meant as a limit, or as infinity."""
    for at, line in enumerate(trial.history.lines):
        if any(is_number(number) and number >= SMALLEST_LIMIT for number in line.constants):
            return at
    return None


def shared_collection_line(trial: Trial) -> int | None:
    """The first line with a collection that outlives the call: a default, or the notebook's."""
    outside = trial.outcome.recording.outside
    for at, line in enumerate(trial.history.lines):
        has_default = line.has(ast.FunctionDef) and line.has(ast.List, ast.Dict, ast.Call)
        if has_default or any(isinstance(outside.get(name), Frozen) for name in line.names):
            return at
    return None


def only_change(trial: Trial, own: ast.AST, model: ast.AST) -> int | None:
    """The first run of the one line in which a function differs from the model answer, if so."""
    mine, models = outline(own), outline(model)
    if len(mine) != len(models):
        return None
    changed = {line for (line, text), (_, right) in zip(mine, models, strict=True) if text != right}
    places = {snapshot.place for snapshot in trial.snapshots if snapshot.depth == 1}
    places = {place for place in places if place.line in changed}
    if len(changed) > 1:  # To call an earlier answer, as the hints suggest, is no change.
        changed -= {p.line for p in places if any(map(trial.is_checked, p.syntax.calls))}
    times = (
        at
        for at, m in enumerate(trial.snapshots)
        if m.place in places and {m.place.line} == changed
    )
    return next(times, None)


def outline(function: ast.AST) -> list[tuple[int, tuple[int, str]]]:
    """Each statement's line number, with its indentation and its text in a standard form."""
    statements = [part for part in ast.walk(function) if isinstance(part, ast.stmt)][1:]
    return sorted((s.lineno, (s.col_offset, ast.unparse(s).partition("\n")[0])) for s in statements)
