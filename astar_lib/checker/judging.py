"""Apply a judge to an answer, so that whatever goes wrong ends in a report.

A judge in the kernel gets a function as an `Answer`. One that `runs_with_answer` is sent to the
limited process, where it gets the answer itself: its counters and classes then simply work.
"""

import traceback
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Any

from .answer import Answer
from .explain.crashes import explain_failure
from .explain.report import Report, Verdict, not_attempted
from .run.job import OUT_OF_TIME, plain_value
from .run.packing import JUDGE_FILES, PackedFunction, Unsendable, pack

Judge = Callable[[Any], Report]
JUDGE_SECONDS = 10  # of CPU time, for a judge that runs with the answer, and all its calls


def apply_judge(judge: Judge, answer: object) -> Report:
    if answer is ...:
        return not_attempted()
    try:
        if not callable(answer) or isinstance(answer, type | Answer):
            return report_of(judge, plain_value(answer))
        with closing(Answer(answer)) as wrapped:
            report = report_of(judge, wrapped)
        return replace(report, doubt=report.doubt or wrapped.doubt)
    except Unsendable as error:
        return Report(
            "crashed",
            f"The check runs a copy of your answer, and could not copy {error}. Create that "
            "inside the function, or do not use it.",
            doubt=f"The check could not copy {error}.",
        )
    except Exception:
        return check_failed(traceback.format_exc(limit=-2))


def report_of(judge: Judge, answer: object) -> Report:
    try:
        report = judge(answer)
    except Verdict as early:
        return early.report
    if not isinstance(report, Report):
        raise TypeError(f"A judge must return passed(...) or wrong(...), not {report!r}.")
    return report


def check_failed(why: str) -> Report:
    message = "The check itself failed, so this says nothing about your answer."
    return Report("not checked", message, details={"Send this to the author of the exercise": why})


def runs_with_answer(judge: Judge, seconds: float = JUDGE_SECONDS) -> Judge:
    """Make a judge run in the limited process, on the bare answer."""

    def judge_elsewhere(given: object) -> Report:
        try:
            packed_judge = pack(judge)
        except Unsendable as error:
            return check_failed(f"The judge runs as a copy, and {error} could not be copied.")
        with closing(given if isinstance(given, Answer) else Answer(given)) as answer:
            arguments = packed_judge, answer.packed._replace(code=b"")
            outcome = answer.run([arguments], seconds=seconds, through=judge_directly)
        # This is from all the judge's calls, and so has no place in the report on one of them.
        print(outcome.printed, end="")
        outcome.printed = ""
        if not outcome.broke:
            return outcome.value
        if outcome.stuck and not (outcome.stack or answer.doubt):
            return check_failed(f"The judge {outcome.stuck}.")
        answer.require_attempt(outcome)
        shared = f"It used all of the {seconds:g} seconds that it shares with the judge."
        doubt = shared if outcome.stuck == OUT_OF_TIME else answer.doubt
        return replace(explain_failure(outcome, "during the check"), doubt=doubt)

    return judge_elsewhere


def judge_directly(answer: object, judge: PackedFunction, learners: PackedFunction) -> Report:
    """This runs in the limited process. It lets an error through only if it is the learner's."""
    JUDGE_FILES.update(judge.sources.keys() - learners.sources.keys())
    try:
        return report_of(judge.open(), answer)
    except Exception as error:
        if is_learners(error, answer, learners):
            raise
        return check_failed(traceback.format_exc(limit=-2))
    finally:
        JUDGE_FILES.clear()


def is_learners(error: Exception, answer: object, learners: PackedFunction) -> bool:
    """Was it raised inside their code, or because that lacks a method or has other parameters?"""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        if code.co_filename in learners.sources and code.co_qualname in learners.functions:
            return True
    if isinstance(error, AttributeError):
        return isinstance(answer, type) and (error.obj is answer or type(error.obj) is answer)
    names = {*learners.functions, getattr(answer, "__name__", None)}
    return isinstance(error, TypeError) and str(error).partition("()")[0] in names
