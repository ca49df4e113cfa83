"""A learner's function as a judge in the kernel gets it, and the checks that they all share."""

import ast
import inspect
import linecache
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import FunctionType
from typing import Any

from .analyse.diagnose import Cause
from .explain.crashes import explain_failure, explain_none, mention_notebook_map, quote_lines
from .explain.report import Report, Verdict, not_attempted, passed, wrong
from .run.job import Outcome
from .run.runner import Runner
from .run.source_lines import NO_LINE, Place, lines_of
from .run.values import show

Example = tuple[tuple, Any]  # arguments, and the right result
Same = Callable[[Any, Any], bool]  # Is a result as good as the right one?
# Known mistakes, each with what to say of it. Given the right result and then the arguments, a slip
# returns what an answer with that mistake would.
Slips = Mapping[Callable[..., object], str]
STATE_KEPT = Cause(
    "state-kept",
    "Your function remembers something from one call to the next.\n"
    "It is right here on its first call, but not after other calls.",
    "Which list, set or dict is made outside the function, or as a default argument?",
)


class Answer(Runner):
    """Call it like the function itself. If the call fails, so does the check, with a report."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self.__wrapped__ = function  # `inspect` finds the signature and the source through this.
        self.__name__ = getattr(function, "__name__", "your function")
        self.given = 0  # statements that the starter has beside its placeholder

    def __call__(self, *arguments: object, **options: Any) -> Any:
        return self.each([arguments], **options)[0]

    def each(self, calls: Iterable[tuple], where: str = "", **options: Any) -> list[Any]:
        """The result for each tuple of arguments: much quicker than one call at a time.

        `where` is a phrase for the report, such as "on this board". `options` are those of `run`.
        """
        calls = list(calls)
        outcome = self.run(calls, **options)
        if outcome.broke or outcome.value is None or outcome.value is ...:
            self.require_attempt(outcome)
        if outcome.broke:
            arguments = calls[min(len(outcome.values), len(calls) - 1)]
            raise Verdict(
                explain_failure(outcome, where or f"when called with {called(arguments)}")
            )
        return outcome.values

    def first_wrong_in_series(
        self, calls: Sequence[tuple], is_right: Callable[[int, Outcome], bool], **options: Any
    ) -> tuple[int, Outcome] | None:
        """The test for kept state: give one copy every call twice. Returns the call's index too."""
        for count in range(2 * len(calls)):
            index = count % len(calls)
            outcome = self.run([calls[index]], fresh=count == 0, **options)
            if outcome.broke or not is_right(index, outcome):
                return index, outcome
        return None

    def require_attempt(self, outcome: Outcome) -> None:
        """Given a wrong outcome, raise a `Verdict` if the starter's placeholder is the reason."""
        function = self.__wrapped__
        if outcome.crash and outcome.crash.kind is NotImplementedError:
            raise Verdict(self.about_placeholder(outcome))
        for part in ast.walk(definition(function)):
            gap = isinstance(part, ast.Expr | ast.Assign | ast.Return) and part.value
            if isinstance(gap, ast.Constant) and gap.value is ... and outcome.value in (None, ...):
                raise Verdict(not_attempted("There is still a ... to replace in your function."))

    def about_placeholder(self, outcome: Outcome) -> Report:
        name, details = self.__name__, quote_lines(outcome.stack)
        inner = outcome.stack[-1].place.function if outcome.stack else name
        if inner != name and len(outcome.stack) > 1:
            message = f"`{name}` calls `{inner}`, which you have not written yet."
            return Report("not attempted", message, details=details)
        if outcome.stack and has_work(self.__wrapped__, outcome.stack[-1].place, self.given):
            message = (
                "Your code reaches the line that only marks where to write. Delete that line, "
                "shown below."
            )
            return Report("crashed", message, details=details)
        if other := finished_lookalike(self.__wrapped__):
            return wrong(
                f"The check was given `{name}`, which is still the unfinished function from the "
                f"lesson.\nYou have also written {other}. If that is your answer, it must be the "
                f"only `def {name}` in the cell. Then run the cell again."
            )
        return not_attempted()


def definition(function: object) -> ast.AST:
    """A function's syntax tree, with the line numbers of its cell. Empty if there is no source."""
    code = getattr(function, "__code__", None)
    line = lines_of(code.co_filename).get(code.co_firstlineno, NO_LINE) if code else NO_LINE
    return line.statement if isinstance(line.statement, ast.FunctionDef) else ast.Pass()


def definitions(function: FunctionType) -> list[ast.FunctionDef]:
    """Every function in the same cell as this one."""
    statements = [line.statement for line in lines_of(function.__code__.co_filename).values()]
    return [part for part in statements if isinstance(part, ast.FunctionDef)]


def has_work(function: object, placeholder: Place, given: int) -> bool:
    """Does the block that holds the placeholder hold more than the starter's did?"""
    for block in ast.walk(definition(function)):
        body = getattr(block, "body", None)
        if isinstance(body, list) and any(part.lineno == placeholder.line for part in body):
            parts = [inner for part in body for inner in ast.walk(part)]
            statements = [part for part in parts if isinstance(part, ast.stmt)]
            notes = [p for p in body if isinstance(p, ast.Expr) and type(p.value) is ast.Constant]
            return len(statements) - len(notes) > given + 1
    return False


def finished_lookalike(starter: object) -> str | None:
    """The `def` of a finished function with the starter's parameters, in its cell or the last."""
    if not isinstance(starter, FunctionType):
        return None
    cells = list(linecache.cache)  # in the order in which they were first run
    others = [f for f in starter.__globals__.values() if isinstance(f, FunctionType)]
    others = [f for f in others if f.__globals__ is starter.__globals__]
    others = [f for f in others if f.__code__.co_filename in cells]
    latest = max(others, key=lambda f: cells.index(f.__code__.co_filename), default=starter)
    wanted = list(inspect.signature(starter).parameters)
    for part in [*definitions(starter), *definitions(latest)]:
        parameters = [parameter.arg for parameter in part.args.args]
        alike = parameters == wanted or (len(wanted) > 2 and parameters[:3] == wanted[:3])
        if alike and "NotImplementedError" not in ast.unparse(part):
            return f"`def {part.name}({', '.join(parameters)})`"
    return None


def require_function(answer: object, parameters: Sequence[str]) -> Answer:
    """The answer, provided that it is a function that can take these parameters in this order."""
    if not isinstance(answer, Answer):
        raise Verdict(
            wrong(
                f"The check was given `{show(answer)}`, which is not a function.\nPass your "
                "function's name alone, with no brackets after it: the check calls it."
            )
        )
    try:
        signature = inspect.signature(answer.__wrapped__)
    except ValueError:
        return answer
    names = list(signature.parameters)
    try:
        signature.bind(*parameters)
        fits = names == list(parameters) or sorted(names) != sorted(parameters)
    except TypeError:
        fits = False
    if not fits:
        raise Verdict(
            wrong(
                f"The check calls your function with `({', '.join(parameters)})`, in that order, "
                f"but yours takes `({', '.join(names)})`. Look at its `def` line."
            )
        )
    return answer


def try_examples(
    function: object,
    parameters: Sequence[str],
    examples: Sequence[Example],
    question: Callable[[Any, Any, tuple], str],
    same: Same,
    slips: Slips | None = None,
) -> Report:
    """`question` gets a wrong result, the right one and the arguments, and says where to look.

    It sees one example, so it must not name a cause. That is for `slips`.
    """
    answer = require_function(function, parameters)
    for arguments, expected in examples:
        outcome = answer.run([arguments], fresh=True, observe=True)
        if not outcome.broke and same(outcome.value, expected):
            continue
        answer.require_attempt(outcome)
        if outcome.broke:
            report = explain_failure(outcome, f"when called with {called(arguments)}")
        else:
            got, last = outcome.value, outcome.recording.snapshots[-1:]
            results = answer.run([each for each, _ in examples], fresh=True, seconds=0.5).values
            ask = (
                explain_none(outcome)
                if got is None
                else named_slip(slips or {}, examples, results, same)
                or question(got, expected, arguments)
            )
            details = {"Called with": called(arguments), "Expected": show(expected)}
            details |= {"It returned": show(got), **quote_lines(last, outcome.printed)}
            report = wrong(f"Your function is wrong on this example.\n{ask}", **details)
        if {"heuristic", "maze"} & set(parameters):
            mention_notebook_map(report, outcome.recording)
        return report
    require_no_memory(answer, examples, same)
    return passed(f"Right on all {len(examples)} examples.")


def named_slip(slips: Slips, examples: Sequence[Example], results: Sequence, same: Same) -> str:
    """The words for a mistake that gives the answer's result on every example, if there is one."""
    for slip, words in slips.items():
        slipped = (slip(right, *arguments) for arguments, right in examples)
        if len(results) == len(examples) and all(map(same, results, slipped)):
            return words
    return ""


def require_no_memory(answer: Answer, examples: Sequence[Example], same: Same) -> None:
    """Call this once fresh copies have got every example right."""
    calls, expected = zip(*examples, strict=True)
    if found := answer.first_wrong_in_series(calls, lambda i, ran: same(ran.value, expected[i])):
        index, outcome = found
        details = {"Called with": called(calls[index]), "Expected": show(expected[index])}
        if outcome.broke:
            details["Instead"] = explain_failure(outcome, "here").message
        else:
            details["It returned"] = show(outcome.value)
        message = f"{STATE_KEPT.what}\n{STATE_KEPT.question}"
        details |= quote_lines(outcome.stack)
        raise Verdict(Report("wrong", message, STATE_KEPT.mistake, details=details))


def called(arguments: tuple) -> str:
    return f"({', '.join(map(show, arguments))})"
