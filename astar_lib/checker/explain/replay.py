"""The replay: a learner's source, variables and map, one line of their own run at a time."""

import linecache
from collections.abc import Sequence

from ...heuristics import audit
from ...view.widgets.stepper import Extension, Stepper, asset
from ..analyse.containers import is_number
from ..analyse.learner_tables import LearnerTables, WrongValue
from ..analyse.trial import Trial
from ..run.source_lines import lines_of, top_of
from ..run.tracing import Snapshot
from .explain_result import result_sentence
from .feedback import Finding, plain_text
from .replay_map import MapPainter
from .replay_variables import VariableTable
from .report import Report


class Replay(Stepper):
    """The slider counts expansions, or lines if there is no open list. A frame is one line."""

    def __init__(self, check: Report, finding: Finding, on_own_dict: bool = False) -> None:
        self.check, trial = check, finding.trial
        assert trial
        snapshots = trial.snapshots[: trial.outcome.recording.cut]
        tables = LearnerTables(trial, trial.reading) if trial.reading else None
        self.first_wrong_step = finding.report.first_wrong_step if finding.summary else None
        # The values of a search that passes are never marked, whatever its style makes them.
        marked = wrong_numbers(tables) if tables and finding.summary and not check else []
        opening = finding.moment if finding.moment in range(len(snapshots)) else 0
        self.opening_line = snapshots[opening].place.line
        stops = expansions(trial, len(snapshots))

        table, code = VariableTable(tables, marked), source_of(snapshots)
        rows = {place: row for row, place in enumerate(code)}
        jumps = [("Go to the line", opening)] if finding.summary else []
        if self.first_wrong_step and self.first_wrong_step < len(stops):
            jumps.append((f"Go to step {self.first_wrong_step}", stops[self.first_wrong_step]))
        self.shown = {
            "code": [(line, linecache.getline(file, line).rstrip()) for file, line in code],
            "lit": [rows[snapshot.place.location] for snapshot in snapshots],
            "frames": [table.add(index, snapshot) for index, snapshot in enumerate(snapshots)],
            "variables": list(table.numbers),
            "functions": [snapshot.place.function for snapshot in snapshots],
            "ending": how_it_ended(trial),
            "jumps": jumps,
        }
        extension = Extension(asset("replay.js"), self.shown)
        frames = MapPainter(trial, tables, marked).frames(snapshots)
        super().__init__([frames], opening, extension, stops)
        self.slider.description = "Step" if stops else "Line"
        self.view.message = " ".join(
            filter(None, [banner(check, finding, on_own_dict), limits(trial)])
        )


def wrong_numbers(tables: LearnerTables) -> list[WrongValue]:
    """Those worth marking. A priority that is not F does no harm if the order is right."""
    roles = ("F", "G") if tables.trial.wrong_step else ("G",)
    numbers = [wrong for wrong in tables.wrong_values if is_number(wrong.held)]
    return [wrong for role in roles for wrong in numbers if wrong.role == role]


def expansions(trial: Trial, lines: int) -> list[int]:
    """The first frame, and then each in which a node is taken to be expanded."""
    if trial.reading is None:
        return []
    # A run may go on past where it can be followed.
    first_times = {node: moment for moment, node in reversed(trial.reading.order.items())}
    taken = [*trial.reading.times, *first_times.values()]
    return sorted({0, *(max(moment, 1) for moment in taken if moment < lines)})


def source_of(snapshots: Sequence[Snapshot]) -> list[tuple[str, int]]:
    """The file and number of each line to show: all of every function or class that ran."""
    shown: dict[tuple[str, int], None] = {}
    for file, line in dict.fromkeys(snapshot.place.location for snapshot in snapshots):
        if (file, line) not in shown:
            shown |= dict.fromkeys((file, number) for number in block_around(file, line))
    return list(shown)


def block_around(file: str, line: int) -> range:
    """The lines of the top-level statement that holds a line."""
    for block in lines_of(file).values():  # The outermost come first.
        if top_of(block.statement) <= line <= (last := block.statement.end_lineno or 0):
            return range(top_of(block.statement), last + 1)
    return range(line, line + 1)


def banner(check: Report, finding: Finding, on_own_dict: bool) -> str:
    trial = finding.trial
    assert trial
    if finding.summary and not (check and trial.wrong_step is None and has_inconsistent_h(trial)):
        return plain_text(finding.summary)
    sentences = [plain_text(result_sentence(trial))]
    if trial.reading and trial.wrong_step is None:
        sentences.append(f"Every step shown is one that {trial.task.name} could take.")
    if finding.summary:
        sentences.append("H is not consistent here, so even a correct A* can miss the best route.")
    # Code that is written for a dict is bound to crash on the check's NetworkX graphs.
    elif not check and not (on_own_dict and check.status == "crashed"):
        sentences.append(
            "But it fails the check, on other graphs. To see where, give replay only a function."
        )
    return " ".join(sentences)


def has_inconsistent_h(trial: Trial) -> bool:
    graph, _, goal, heuristic = trial.case
    if trial.outcome.broke or not trial.task.informed:
        return False
    return not audit(graph, goal, heuristic).consistent


def limits(trial: Trial) -> str:
    notes = []
    if trial.reading is None:
        notes.append("Its steps could not be followed, so the slider moves one line at a time.")
    if cut := trial.outcome.recording.cut:
        notes.append(f"The recording ends after {cut:,} lines.")
    return " ".join(notes)


def how_it_ended(trial: Trial) -> str:
    """What came of the last line shown."""
    if trial.outcome.recording.cut:
        return "the recording ends here"
    if trial.outcome.crash:
        return "it crashed"
    return "it was stopped" if trial.outcome.stuck else "it has returned"
