"""Report text for any function that crashed, was stopped or returned None.

It needs only the last line and its variables.
"""

import ast
import textwrap
from collections.abc import Sequence

from ..run.job import Outcome
from ..run.tracing import Crash, Recording, Snapshot
from ..run.values import A_FUNCTION, A_GRAPH, Frozen, Value, Variables, format_value
from .report import Report

PRINTED_LINES, PRINTED_WIDTH = 4, 100  # that a report quotes


def explain_failure(outcome: Outcome, where: str) -> Report:
    """The report on a call that did not return. `where` is a phrase such as "on this graph"."""
    callers = [each for each in outcome.stack[:-1] if each.place.function != "<lambda>"]
    details = quote_lines([*callers, *outcome.stack[-1:]], outcome.printed)
    if not outcome.crash:
        message = f"Your function did not finish {where}. It {outcome.stuck}."
        return Report("crashed", message, "endless", details=details, was_stopped=True)
    crash = outcome.crash
    subject = "lambda" if is_in_lambda(outcome) else "function"
    message = f"Your {subject} crashed {where}, with {crash.text.rstrip('.')}."
    values = variables_on_line(outcome.stack[-1]) if outcome.stack else {}
    if crash.kind is SystemExit:
        message = f"Your function asked Python to exit {where}. To end a function, use `return`."
    elif cause := cause_of_crash(crash, values):
        message += f"\n{cause}"
    elif crash.expression:
        message += f"\nThe part that failed is `{crash.expression}`."
    parts = {text: value for text, value in crash.operands.items() if text not in values}
    parts = {text: value for text, value in parts.items() if value not in (A_FUNCTION, A_GRAPH)}
    if parts:
        details["The values in the part that failed"] = values_text(parts)
    return Report("crashed", message, details=details)


def is_in_lambda(outcome: Outcome) -> bool:
    """Did it break in a lambda that the check was given, and not in a function that that calls?"""
    return [snapshot.place.function for snapshot in outcome.stack] == ["<lambda>"]


def cause_of_crash(crash: Crash, values: Variables) -> str | None:
    """Explain the error, if its type and the values on its line leave no doubt."""
    for name, value in {**values, **crash.operands}.items():
        if value is ... or (isinstance(value, Frozen) and ... in value.items):
            return f"`{name}` still has a ... that you need to replace."
    if crash.kind is UnboundLocalError:
        return f"Nothing has been assigned to `{crash.expression or 'it'}` before it is read."
    if crash.kind is NameError:
        return (
            "Is that name spelled correctly? If it comes from another cell, has that cell been run?"
        )
    if crash.kind is NotImplementedError:
        return (
            "That line only marks where your code goes. Delete it when you have written your code."
        )
    if crash.kind is EOFError:
        return "A check cannot answer `input()`. Use the function's arguments."
    for text, value in crash.operands.items():
        if crash.kind is TypeError and value == A_FUNCTION and crash.form is not ast.Call:
            return f"In `{crash.expression}`, `{text}` is a function that has not been called."
        if not isinstance(value, Frozen):
            continue
        if crash.kind is KeyError and crash.form is ast.Subscript and value.keys is not None:
            return f"In `{crash.expression}`, `{text}` has no such key."
        if (
            crash.kind is TypeError
            and value.kind == "dict"
            and crash.form in (ast.BinOp, ast.Compare)
        ):
            if "weight" in (value.keys or ()):
                return f'`{text}` is a dict of a road\'s details. Its length is under `"weight"`.'
            return f"In `{crash.expression}`, `{text}` is a whole dict."
    return None


def variables_on_line(snapshot: Snapshot) -> Variables:
    """The values of the variables that a line mentions, but for functions and graphs."""
    names = snapshot.place.syntax.names
    values = {name: snapshot.variables[name] for name in names if name in snapshot.variables}
    return {name: value for name, value in values.items() if value not in (A_FUNCTION, A_GRAPH)}


def values_text(values: Variables) -> str:
    """Write `name = value` for each. Short ones share a line, and each long one has its own."""
    texts = [f"{name} = {format_value(value)}" for name, value in values.items()]
    short = ", ".join(text for text in texts if len(text) < 25)
    return "\n".join(filter(None, [short, *(text for text in texts if len(text) >= 25)]))


def quote_lines(snapshots: Sequence[Snapshot], printed: str = "") -> dict[str, str]:
    """For `Report.details`: each line's source and variables, and the last output printed."""
    details = {}
    for snapshot in snapshots:
        if text := snapshot.place.text:
            values = textwrap.indent(values_text(variables_on_line(snapshot)), "  # ")
            details[f"Your {snapshot.place}".replace("`", "")] = f"{text}\n{values}".strip()
    if printed.strip():
        lines = printed.strip().splitlines()[-PRINTED_LINES:]
        details["The last lines that it printed"] = "\n".join(
            line[:PRINTED_WIDTH] + "…" * (len(line) > PRINTED_WIDTH) for line in lines
        )
    return details


def mention_notebook_map(report: Report, recording: Recording) -> None:
    """Add a note if the function read a global graph or table in place of its argument."""
    for name, value in recording.outside.items():
        if value == A_GRAPH or is_table_of_places(value):
            kind = "maps" if value == A_GRAPH else "estimates"
            report.message += (
                f"\nIt reads `{name}` from the notebook, but the check passes {kind} of its own. "
                "Which argument should it use?"
            )
            return


def is_table_of_places(value: Value) -> bool:
    """Is it a dict from names such as "Paris" to numbers?"""
    if not isinstance(value, Frozen) or value.kind != "dict" or not value.keys:
        return False
    names = all(isinstance(key, str) and len(key) > 2 and key.istitle() for key in value.keys)
    return names and all(isinstance(item, int | float) for item in value.items)


def explain_none(outcome: Outcome, has_result: bool = True) -> str:
    """Say why a call returned None, from the line on which it ended.

    `has_result` is false if it cannot have found its answer, so that a `print` is no clue.
    """
    if not outcome.recording.snapshots:
        return "It returned None."
    place = outcome.recording.snapshots[outcome.recording.returning].place
    returns = place.syntax.has(ast.Return, ast.Lambda) or not place.text
    if returns and place.syntax.calls & {"reverse", "sort"}:
        return f"The method on {place} changes the list itself, and returns None."
    why = f"`{place.function}` reached its end without a `return`."
    if returns:
        why = f"The None came from {place}."
    printed = outcome.printed.strip() if has_result else ""
    if printed.endswith("]") or (printed and not returns):
        why += " Printing shows a value to you, but only `return` gives it to the caller."
    return why
