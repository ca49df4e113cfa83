"""Words for a wrong step, a wrong value or a loop that does not end. They say what was seen."""

from collections import Counter
from typing import NamedTuple

from ...nodes import Node
from ...numbers import together
from ...routes import obstacle
from ..analyse.learner_tables import LearnerTables, WrongValue
from ..analyse.trial import Reading, Trial
from .crashes import variables_on_line

RECENT_LINES = 300  # in which to look for the loop that a stopped run was going round


class Fact(NamedTuple):
    """A sentence, the moment of the recording at which it shows, or both."""

    text: str
    moment: int | None = None
    node: Node = None  # that it is about


def step_taken(reading: Reading, step: int) -> str:
    """A search that returns with the goal still on its open list has not taken it."""
    verb = "takes" if reading.times[step - 1] in reading.open_list.taken else "stops at"
    return f"{verb} {reading.turns[step - 1].node}"


def step_fact(reading: Reading, step: int) -> Fact:
    """The first wrong step, with both priorities."""
    *earlier, turn = reading.turns[:step]
    task, text = reading.task, f"At step {step} your search {step_taken(reading, step)}"
    own, rival = turn.waiting.get(turn.node), reading.method.passed_over(turn)
    if rival is None or reading.case.goal in [each.node for each in earlier]:
        text += f". {task.name} stops when it has taken the goal."
    elif own is None:
        text += ", but no road leads there from a node that it has taken."
    else:
        mine, lowest = (f"({task.orders_by} = {f})" for f in together(own.f, rival.f))
        text += f" {mine}. {task.name} takes {rival.node} {lowest}."
    return Fact(text, reading.times[step - 1])


def value_facts(wrong: WrongValue | None, tables: LearnerTables) -> list[Fact]:
    if wrong is None:
        return []
    node, name, step = wrong.node, f"`{wrong.container.name}`", wrong.step
    here = tables.turns[step - 1].node
    if wrong.kind == "missing":
        text = f"After step {step}, {node} is not in {name}, although it is next to {here}."
    elif wrong.kind == "stray":
        text = f"Step {step} puts {node} on {name}, but "
        text += f"{obstacle(tables.reading.case.graph, here, node)}."
    else:
        held, right = wrong.texts
        text = f"Step {step} stores {held} for {node} in {name}. "
        if wrong.kind == "stale":
            text = f"After step {step}, {name} still has {held} for {node}. "
        text += f"By the best route so far, its {tables.letter(wrong)} is {right}."
    moment = wrong.moment
    if wrong.kind in ("missing", "stale"):  # Nothing was stored, so show the node's last use.
        during, snapshots = range(moment, tables.times[step - 1], -1), tables.trial.snapshots
        moment = next(
            (at for at in during if node in variables_on_line(snapshots[at]).values()), moment
        )
    return [Fact(text, moment, node)]


def endless_facts(trial: Trial, tables: LearnerTables | None) -> list[Fact]:
    """What a run that had to be stopped was seen to repeat."""
    cut = trial.outcome.recording.cut
    places = [snapshot.place for snapshot in trial.snapshots[:cut]]
    repeated = [place for place, count in Counter(places[-RECENT_LINES:]).items() if count > 1]
    loops = [place for place in repeated if place.syntax.is_loop]
    outer = min(loops, key=lambda place: place.syntax.statement.col_offset, default=places[-1])
    text = f"After {cut:,} lines had run, it was still repeating {outer}." if loops else ""
    stored = []
    if tables:
        wrong = (each for each in tables.wrong_values if each.kind in ("wrong", "costlier"))
        stored = value_facts(next(wrong, None), tables)
        node, times = Counter(tables.open_list.taken.values()).most_common()[0]
        if times > 3:
            text += (
                f" It had taken {node} from `{tables.open_list.container.name}` {times:,} times."
            )
    return [Fact(text.strip(), places.index(outer)), *stored]
