"""Decide one notebook's marks. docs/marks.md gives the rules."""

import ast
import builtins
import re
from contextlib import redirect_stdout
from dataclasses import replace

from ...checker.explain.report import Report
from ...checker.notebooks import Notebook, Statement
from ...checker.run.job import Printed
from ...checker.run.packing import PackedFunction
from .alike import fingerprint_if_long
from .answers import Answers, Trouble, take_answers
from .results import Marked, Result
from .scheme import SchemeItem

# These are the student's own doing, but the work may be there for a person to see.
WORTH_A_LOOK = {"renamed", "missing", "not-code", "syntax-error", "unknown-name", "cell-stopped"}


class Grading:
    """The notebook is run as it stands, and again for each answer that is lent model answers."""

    def __init__(self, items: list[SchemeItem], notebook: Notebook) -> None:
        self.items, self.notebook = items, notebook
        self.cells = {item: notebook.cell_for(item.variable, item.name) for item in items}
        self.as_written = take_answers(notebook, items, lent=[], stopped=[])
        self.reports = {item: self.best_report(item, self.as_written) for item in items}
        self.notes: dict[SchemeItem, str] = {}  # on how each was judged, once that is decided
        for item in items:
            self.reports[item], self.notes[item] = self.decide(item)

    def decide(self, item: SchemeItem) -> tuple[Report, str]:
        report = self.reports[item]
        report = replace(report, doubt=report.doubt or self.doubt_about(item, self.as_written))
        lent = () if report else self.models_for(item)
        if lent and (mended := self.report_with_models(item, lent)) is not None:
            if standing(mended) >= standing(report):
                names = " and ".join(f"`{one.variable}`" for one in lent)
                note = f"this was judged with the model {names}, not yours"
                return mended, f"So that no slip counts twice, {note}."
            report.doubt = report.doubt or mended.doubt
        trouble = self.trouble_in_own_cell(item, self.as_written)
        if trouble and trouble.what not in report.message:
            return report, f"Its cell did not run as written. {trouble.what}"
        return report, ""

    def models_for(self, item: SchemeItem) -> tuple[SchemeItem, ...]:
        """The earlier answers that it uses, if they failed or the notebook later changed them."""
        needs = self.notebook.built_on([item.variable]) - {item.variable}
        return tuple(
            one
            for one in self.notes
            if one.variable in needs
            and one.exercise.source
            and (not self.reports[one] or len(self.as_written.of(one)) > 1)
        )

    def run_with_models(self, lent: tuple[SchemeItem, ...]) -> Answers:
        """What had to be stopped is left out at once, unless the models may let it finish."""
        models = {item.variable for item in lent}
        stopped = [
            trouble
            for trouble in self.as_written.troubles
            if trouble.mistake == "cell-stopped"
            and (
                self.failed_functions_in(trouble.statement) - models
                or models.isdisjoint(self.notebook.built_on(trouble.statement.uses))
            )
        ]
        return take_answers(self.notebook, self.items, list(lent), stopped)

    def failed_functions_in(self, statement: Statement) -> set[str]:
        """The answers that the statement may call, and that have failed their checks."""
        trees = [one.tree for one in self.notebook.defining(statement.uses)]
        functions = {tree.name for tree in trees if isinstance(tree, ast.FunctionDef)}
        return functions & {item.variable for item, report in self.reports.items() if not report}

    def report_with_models(self, item: SchemeItem, lent: tuple[SchemeItem, ...]) -> Report | None:
        """Judge an answer again, with model answers in place of the student's `lent` ones."""
        answers = self.run_with_models(lent)
        if not all(map(answers.of, lent)):
            return None
        report = self.best_report(item, answers)
        # A repair that only calls the repair before it would otherwise be handed its mark.
        if report.earned and any(assess(item, answers.of(one)[0]).earned for one in lent):
            return None
        return replace(report, doubt=report.doubt or self.doubt_about(item, answers))

    def best_report(self, item: SchemeItem, answers: Answers) -> Report:
        """The best of the forms that the answer took."""
        reports = []
        for packed in answers.of(item):
            reports.append(assess(item, packed))
            if reports[-1]:
                return reports[-1]
        report = max(reports, key=standing, default=None)
        trouble = self.trouble_in_own_cell(item, answers)
        if report is None or (trouble and report.status == "not attempted"):
            report = self.why_missing(item, answers)
        return replace(report, doubt=report.doubt or max([""] + [one.doubt for one in reports]))

    def trouble_in_own_cell(self, item: SchemeItem, answers: Answers) -> Trouble | None:
        cell = self.cells[item]
        return next((t for t in answers.troubles if cell and t.statement.cell == cell.number), None)

    def why_missing(self, item: SchemeItem, answers: Answers) -> Report:
        name, cell = item.variable, self.cells[item]
        if isinstance(obstacle := answers.copies[name][-1], str):
            message = f"The marker takes a copy of `{name}`, but not of {obstacle[:300]}."
            return Report("crashed", message, "not-copied", doubt=message)
        if trouble := self.trouble_in_own_cell(item, answers):
            message = f"The cell for `{name}` gave no answer.\n{trouble.what}"
            was_stopped = trouble.mistake == "cell-stopped"
            return Report("crashed", message, trouble.mistake, was_stopped=was_stopped)
        message = f"When all your cells have run, there is nothing called `{name}`."
        if cell and not cell.is_code:
            return Report("wrong", f"{message} Its cell is text, not code.", "not-code")
        if cell and cell.defines and name not in cell.defines:
            others = ", ".join(f"`{other}`" for other in dict.fromkeys(cell.defines))
            message += f" Its cell defines {others}, but the answer has to keep its name."
            return Report("wrong", message, "renamed")
        return Report("not attempted", f"{message} Has it been renamed or deleted?", "missing")

    def doubt_about(self, item: SchemeItem, answers: Answers) -> str:
        """Which statement that the answer needs has failed, maybe through no fault of theirs."""
        affecting = self.notebook.affecting([item.variable]) if answers.troubles else []
        needs = self.notebook.built_on([item.variable])
        answer_cells = [cell.number for cell in self.cells.values() if cell]
        for statement, mistake, what, may_work_elsewhere in answers.troubles:
            if mistake == "cell-stopped" and self.failed_functions_in(statement) - answers.lent:
                continue  # Their own endless loop explains it.
            is_outside_answers = statement.sets & needs and statement.cell not in answer_cells
            if statement in affecting and (may_work_elsewhere or is_outside_answers):
                return f"It may need cell {statement.cell}. {what}"
        return ""

    def lost_names(self, item: SchemeItem, report: Report) -> str:
        """Does it crash on a name that no cell defines, as when an import has been deleted?"""
        known = set(vars(builtins)).union(*(one.sets for one in self.notebook.statements))
        unknown = self.notebook.built_on([item.variable]) - known - {item.variable}
        said = set(re.findall(r"\w+", report.message)) if report.status == "crashed" else set()
        names = " or ".join(f"`{name}`" for name in sorted(unknown & said))
        return names and f"No cell defines {names}. Has an import or a cell been deleted?"

    def problem_with(self, item: SchemeItem, report: Report, is_doubtful: bool) -> str:
        if is_doubtful or report.mistake in WORTH_A_LOOK:
            return report.doubt or report.message
        if report.left_out:
            return "It passed, but the largest graphs were left out of the check."
        return self.lost_names(item, report)

    def marked(self, file: str) -> Marked:
        marked = Marked([], file)
        for item, report in self.reports.items():
            code = cell.source if (cell := self.cells[item]) else ""
            marked.results.append(
                result := Result.of(report, item.exercise, self.notes[item], code)
            )
            if effort(report.status):
                result.fingerprint = fingerprint_if_long(self.notebook, item.variable)
            if not item.exercise.marks:  # It is optional.
                continue
            is_doubtful = report.status == "not checked" or bool(report.doubt and report.earned < 1)
            if problem := self.problem_with(item, report, is_doubtful):
                result.problem = f"{item.exercise.title}: {problem}"
            marked.in_doubt |= is_doubtful
        for trouble in self.as_written.troubles:
            source = self.notebook.cells[trouble.statement.cell - 1].source
            marked.troubles.append((trouble.what, source))
        return marked


def assess(item: SchemeItem, packed: PackedFunction) -> Report:
    try:
        answer = packed.open()
    except Exception as error:
        return Report("not checked", f"It could not be checked outside its notebook: {error!r}")
    with redirect_stdout(Printed()) as printed:
        report = item.exercise.assess(answer)
    if item.exercise.hidden and printed.text:  # The student's own checks cannot show this.
        report.details["Printed"] = printed.text
    return report


def standing(report: Report) -> tuple[float, int]:
    """For choosing between reports. One that was not checked might have been right."""
    return 0.999 if report.status == "not checked" else report.earned, effort(report.status)


def effort(status: str) -> int:
    """How far an answer got: 0 for not attempted, 1 for a crash and 2 for a result."""
    return {"not attempted": 0, "crashed": 1}.get(status, 2)
