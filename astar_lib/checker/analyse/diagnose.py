"""Name a mistake, but only on evidence: a method that explains every step, or a value stored."""

from collections.abc import Sequence
from typing import NamedTuple

from .containers import first_number, is_number
from .learner_tables import LearnerTables, WrongValue
from .methods import MISTAKES, WHICH_WAY, Method, Mistake, Turn
from .trial import Reading, Trial

HEAP_CALLS = {"heappush", "heappop", "heapify", "put", "put_nowait"}


class Cause(NamedTuple):
    mistake: str  # as `report.mistake` has it
    what: str = ""  # one short sentence, with which the report opens
    question: str = ""  # leads to the fix, without giving it


NEVER_STOPS = Cause(
    "never-stops",
    "Your search continues after it has taken the goal.",
    MISTAKES["never stops"].question,
)
STOPS_EARLY = Cause(
    "stops-early",
    "Your search stops as soon as it sees the goal.",
    MISTAKES["stops early"].question,
)
NO_HEURISTIC = Cause(
    "heuristic-unused",
    "Your search does not call `heuristic` in this run.",
    MISTAKES["G alone"].question,
)
NO_UPDATE = Cause(
    "no-update",
    "Your search does not always keep the cheaper of two routes to a node.",
    WHICH_WAY,
)
STALE_PARENT = Cause(
    "stale-parent",
    "Your search finds a cheaper route to a node, but keeps the node's old parent.",
    "When a node's G improves, what else about that node has just changed?",
)
STALE_PRIORITY = Cause(
    "heap-order",
    "Your search finds a cheaper route to a node, but keeps the node's old priority.",
    "When a node's G falls, its priority should fall too. Which line gives your open list the new "
    "priority?",
)
NOT_A_HEAP = Cause(
    "heap-order",
    "Your open list is used as a heap, but its entries do not stay in the order that a heap needs.",
    "A heap needs its lowest entry to be first. After a change, what puts it there?",
)
TIE_CRASH = Cause(
    "tie-crash",
    "Two entries on your open list tie, and Python cannot compare what comes next in them.",
    "What could you put directly after the priority that can always be compared?",
)
UNKNOWN = Cause("other")
NO_PRIORITY = (
    "Each entry on your open list is only a node. How can you add the node and its priority "
    "together, as one item?"
)


def diagnose(tables: LearnerTables, trials: Sequence[Trial]) -> Cause:
    """The cause of a wrong step, or of too long a route. The other `trials` are more evidence."""
    trial, wrong = tables.trial, tables.first_at_fault()
    if trial.wrong_step:
        sound = [
            t for t in trials if not (t is trial or t.outcome.broke or is_number(t.case.start))
        ]
        others = [t.reading for t in sound if t.reading]
        turn, goal = tables.turns[trial.wrong_step - 1], tables.reading.case.goal
        if tables.taken.get(goal, trial.wrong_step) < trial.wrong_step:
            return NEVER_STOPS
        is_only_seen = turn.node == goal and goal not in tables.open_list.taken.values()
        if is_only_seen and all(map(stops_on_sight, [tables.reading, *others])):
            return STOPS_EARLY
        if not wrong and heap_spoilt_at(tables, trial.wrong_step):
            return NOT_A_HEAP
        readings = [tables.reading, *others]
        if cause := misaimed_heuristic(trial) or wrong_method(tables, readings, wrong):
            return cause
        is_f_wrong = wrong and (wrong.role, wrong.kind) == ("F", "wrong")
        if (
            is_f_wrong
            and "heuristic" in trial.task.parameters
            and not trial.outcome.recording.asked
        ):
            return NO_HEURISTIC
    return (wrong and cause_of_value(wrong, tables)) or UNKNOWN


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


def stops_on_sight(reading: Reading) -> bool:
    goal = reading.case.goal
    return all(turn.node == goal for turn in reading.turns if goal in turn.waiting)


def cause_of_value(wrong: WrongValue, tables: LearnerTables) -> Cause | None:
    if wrong.kind == "costlier":
        return NO_UPDATE
    earlier = tables.best_way(wrong.node, wrong.step - 1)
    if wrong.kind != "stale" or not tables.agrees(wrong.role, wrong.held, earlier, wrong.step):
        return None
    # Did the code find the cheaper way? Its G shows that, or if it has none, its priority.
    number = tables.g or tables.priority
    if number is None:
        return None
    if any(
        (w.column, w.node, w.step) == (number, wrong.node, wrong.step) for w in tables.wrong_values
    ):
        return NO_UPDATE
    return STALE_PRIORITY if wrong.role == "F" else STALE_PARENT


def misaimed_heuristic(trial: Trial) -> Cause | None:
    """Is the heuristic asked for the distance to the wrong place, or from one place alone?"""
    _, start, goal, _ = trial.case
    asked = trial.outcome.recording.asked
    if astray := [nodes for nodes in asked if nodes[1] not in (nodes[0], goal)]:
        what = f"Your search calls `heuristic{astray[-1]!r}`, but the goal is {goal}."
        if all(nodes[0] == goal for nodes in astray):
            what += " The two arguments are swapped."
    elif len(asked) > 2 and len(set(asked)) == 1 and asked[0][0] in (start, goal):
        what = f"Your search asks only for `heuristic{asked[0]!r}`, {len(asked)} times."
    else:
        return None
    question = "A node's H should estimate the distance from where, to where?"
    return Cause("heuristic-wrong-node", what, question)


def wrong_method(
    tables: LearnerTables, readings: list[Reading], wrong: WrongValue | None
) -> Cause | None:
    """The one wrong method that would take the steps seen in every run."""
    if wrong and wrong.kind == "missing":  # A node that never joined the list tells us no order.
        return None
    task = tables.trial.task
    fitting = [
        m
        for m in MISTAKES.values()
        if m.question and "stops" not in m.changes and all(explains(m, each) for each in readings)
    ]
    if not task.informed:  # With no H, to go by H alone is to take nodes in any order at all.
        fitting = [mistake for mistake in fitting if mistake.name != "greedy"]
    if not task.weight or (tables.g and not tables.wrong_values):  # Its Gs cannot be at fault.
        fitting = [m for m in fitting if not m.spoils_g]
    if wrong and (wrong.role, wrong.kind) == ("G", "wrong"):  # No other mistake would explain that.
        fitting = [m for m in fitting if m.spoils_g or m.name == "heuristic-in-g"]
    updates = [mistake for mistake in fitting if mistake.name == "no-update"]
    if len(readings) > 2 and updates:
        # The steps are the same if G is updated and only the open list is not.
        if cause := wrong and cause_of_value(wrong, tables):
            return cause
        fitting = updates[:1]
    if len(readings) < 2 or len(fitting) > 1:  # To choose between two would be to guess.
        return None
    opening = "Your search's steps match this mistake:"
    for mistake in fitting:
        is_bare = mistake is MISTAKES["by name"] and tables.open_list.slot == ()
        what = f"{opening} {mistake.habit}."
        return Cause(mistake.name, what, NO_PRIORITY if is_bare else mistake.question)
    for closed in "skip", "relabel", "reopen":
        method = task.method._replace(closed=closed)
        weight = weight_of_h([turn for each in readings for turn in up_to_goal(each, method)])
        if weight is None or not task.informed:
            continue
        rule = f"making H matter {'more' if weight > 1 else 'less'} than G"
        question = "F counts G once and H once. How many times is each added to your priority?"
        if weight <= 0:
            rule = "treating a higher H as better"
            question = "Should being further from the goal lower a priority, or raise it?"
        return Cause(
            "heuristic-inflated" if weight > 1 else "other", f"{opening} {rule}.", question
        )
    return None


def explains(mistake: Mistake, reading: Reading) -> bool:
    """Code with a wrong priority may treat closed nodes, and second ways, in any usual manner."""
    method = mistake.applied_to(reading.method)
    variants = [method]
    if "keeps" not in mistake.changes or "priority" in mistake.changes:
        variants += [method._replace(closed=closed) for closed in ("skip", "relabel", "reopen")]
    if "priority" in mistake.changes:
        variants += [
            method._replace(keeps=keeps) for keeps in ("lower g", "lower priority", "first")
        ]
    return any(reading.first_step_against(variant) is None for variant in variants)


def up_to_goal(reading: Reading, method: Method) -> list[Turn]:
    turns = list(reading.follow(method))
    nodes = [*(turn.node for turn in turns), reading.case.goal]
    return turns[: nodes.index(reading.case.goal) + 1]


def weight_of_h(turns: Sequence[Turn]) -> float | None:
    """Some w other than 1 for which G + w × H explains every step, if there is one."""
    low, high = -1000.0, 1000.0
    for turn in turns:
        if turn.node not in turn.waiting:
            return None
        taken = turn.waiting[turn.node]
        for other in turn.waiting.values():  # taken.g + w * taken.h <= other.g + w * other.h
            if taken.h > other.h:
                high = min(high, (other.g - taken.g) / (taken.h - other.h))
            elif taken.h < other.h:
                low = max(low, (other.g - taken.g) / (taken.h - other.h))
            elif taken.g > other.g:
                return None
    if low > high + 1e-9 or low <= 1 <= high or low < 0 < high:
        return None
    return (low + high) / 2


def is_tie_crash(trial: Trial) -> bool:
    """Could Python not compare two entries of the open list that are equal up to an object?"""
    crash, reading = trial.outcome.crash, trial.reading
    if not (crash and reading and "'<' not supported" in crash.text):
        return False
    *_, frozen = reading.open_list.container.versions.values()
    heads = []
    for entry in frozen.items:
        if type(entry) is tuple:
            objects = [i for i, item in enumerate(entry) if getattr(item, "keys", None) is not None]
            heads += [entry[:index] for index in objects[:1]]
    return len(set(heads)) < len(heads)
