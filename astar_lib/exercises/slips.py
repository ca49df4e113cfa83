"""Plain words for slips of Python, as against mistakes in a search."""

import ast
import inspect
import linecache
import re
import reprlib
import textwrap
from collections.abc import Callable, Iterator, Sequence
from types import CodeType, FunctionType
from typing import Any

import networkx as nx

from .child import Outcome
from .report import Report, Verdict, wrong

MEANINGS = {  # by a pattern in the error
    "'ellipsis'": "A ... from an earlier exercise is still waiting for its answer.",
    "Estimates": "The heuristic is a function of two arguments: call it as heuristic(node, goal).",
    "operand.*'dict'": 'graph[a][b] is a dict of a road\'s details. Its length is under "weight".',
    "to unpack": "The two sides of an = or a for do not hold the same number of items. A heap "
    "entry comes out as it went in, and a loop over graph[node] gives the neighbours alone.",
    "^NameError": "That name has no value. Is it spelt right, imported, and its cell run?",
    "^UnboundLocalError": "That variable is read before it has been given a value.",
    "^KeyError": "A dict or the graph was asked for a key that it does not hold. A new "
    "neighbour has no G yet, and a node has no parent until you give it one.",
    "^IndexError": "A list was asked for an item that it does not have. Could it be empty?",
    "^EOFError": "A check cannot answer input(). Use the function's arguments.",
}
brief = reprlib.Repr()
brief.maxlist = brief.maxtuple = brief.maxdict = brief.maxset = brief.maxdeque = 14
brief.maxstring = brief.maxother = 90


def not_attempted(
    advice: str = "Write your answer in the exercise's cell, run that, and then run this again.",
) -> Report:
    return Report("not attempted", advice)


def require_function(function: Any, parameters: Sequence[str]) -> None:
    if not callable(function):
        raise Verdict(
            wrong(
                f"The check was given {brief.repr(function)}, which is not a function. Did you "
                "call yours? Pass its name alone, with no brackets after it: the check calls it."
            )
        )
    try:
        signature = inspect.signature(function)
    except ValueError:
        return
    try:
        signature.bind(*parameters)
        fits = sorted(signature.parameters) != sorted(parameters) or list(
            signature.parameters
        ) == list(parameters)
    except TypeError:
        fits = False
    if not fits:
        report = wrong(
            f"The check calls your function with ({', '.join(parameters)}), in that order, "
            f"but yours takes ({', '.join(signature.parameters)}). Look at its def line."
        )
        code = getattr(function, "__code__", None)
        report.details = evidence(
            Outcome(lines=[(code.co_filename, code.co_firstlineno, "")] if code else [])
        )
        raise Verdict(report)


def require_attempt(function: Callable[..., Any], outcome: Outcome) -> None:
    """Call this for a first answer that is wrong: is the starter's placeholder still there?"""
    if outcome.error.startswith("NotImplementedError"):
        report, name = not_attempted(), getattr(function, "__name__", "")
        if len(outcome.lines) > 1:
            report.message = f"{name} calls a function that still has its NotImplementedError."
            report.details = evidence(outcome)
        raise Verdict(report)
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, TypeError, SyntaxError):
        return
    for part in ast.walk(tree):
        gap = isinstance(part, ast.Expr | ast.Assign | ast.Return) and part.value
        if isinstance(gap, ast.Constant) and gap.value is ...:
            raise Verdict(not_attempted("There is still a ... to replace in your function."))


def evidence(outcome: Outcome) -> dict[str, str]:
    """The learner's own line, and the end of what they printed."""
    details = {}
    for file, line, function in outcome.lines[-2:]:
        if text := linecache.getline(file, line).strip():
            details[f"Your line {line}" + f", in {function}" * (len(outcome.lines) > 1)] = text
    if outcome.printed.strip():
        details["The last that it printed"] = "\n".join(outcome.printed.splitlines()[-8:])
    return details


def explain_failure(outcome: Outcome, on: str) -> Report:
    """The report for a call that crashed or had to be stopped."""
    if outcome.stuck or outcome.error.startswith(("RecursionError", "MemoryError")):
        stuck = outcome.stuck or "went deeper and deeper until Python gave up"
        message = (
            f"Your function did not finish {on}: it {stuck}, so it was stopped. Your variables "
            "are safe.\nLook at the loop around the last line below. What must change for it to "
            "end, and does every pass change it? If it is a sound loop that follows parents, "
            "they form a circle: look at where you set them."
        )
        return Report("crashed", message, "endless", details=evidence(outcome))
    meaning = next((text for sign, text in MEANINGS.items() if re.search(sign, outcome.error)), "")
    error = re.sub(r"'Estimates' object|Estimates.__call__", "heuristic", outcome.error)
    message = f"Your function crashed {on}, with {error.rstrip('.')}.\n{meaning}"
    return Report("crashed", message.strip(), details=evidence(outcome))


def outside_maps(function: Any, seen: frozenset = frozenset()) -> Iterator[str]:
    """The notebook's own graphs and tables of cities that a function reads, by name."""
    if not isinstance(function, FunctionType) or function in seen:
        return
    for name in names_in(function.__code__):
        value = function.__globals__.get(name)
        if isinstance(value, nx.Graph) or (isinstance(value, dict) and "Paris" in value):
            yield name
        elif getattr(value, "__globals__", None) is function.__globals__:
            yield from outside_maps(value, seen | {function})


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def mention_outside_maps(function: Any, report: Report) -> None:
    """Point out a global that stands in for an argument, with the line that reads it."""
    name = next(outside_maps(function), None)
    if name is None:
        return
    report.message += (
        f"\nIt reads {name} from the notebook, but the check passes maps of its own as "
        f"arguments. Which argument should stand where you wrote {name}?"
    )
    file, first = function.__code__.co_filename, function.__code__.co_firstlineno
    for line, text in enumerate(linecache.getlines(file)[first:], first + 1):
        if re.search(rf"\b{name}\b", text):
            report.details[f"Your line {line}"] = text.strip()
            break
