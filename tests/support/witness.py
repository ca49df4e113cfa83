"""A second, much simpler tracer, to hold a replay's variables to those of a real run."""

import copy
import random
import sys
from collections import Counter, deque
from queue import Queue

from astar_lib.checker.run.source_lines import lines_of

MOST_FRAMES = 300


class Enough(BaseException):
    pass


def is_plain(value):
    if type(value) in (tuple, list):
        return all(map(is_plain, value)) and len(repr(value)) < 60
    return type(value) in (str, int, bool, type(None))


def texts_of(value):
    """A variable's items as Python writes them, or None if it holds floats or objects."""
    if is_plain(value) and type(value) is not list:
        return [repr(value)]
    if isinstance(value, Queue):
        value = value.queue
    if isinstance(value, dict) and all(map(is_plain, [*value, *value.values()])):
        return [f"{key!r}: {item!r}" for key, item in value.items()]
    if isinstance(value, list | set | frozenset | deque) and all(map(is_plain, value)):
        return list(map(repr, value))
    return None


def texts_in(frame):
    return {name: texts_of(value) for name, value in frame.f_locals.items()}


def real_frames(function, arguments, files, count):
    frames = []

    def on_call(frame, event, argument):
        code, line = frame.f_code, frame.f_lineno
        if code.co_filename not in files or code.co_name.startswith(("<", "__")):
            return None

        starts = {n: each.statement.lineno for n, each in lines_of(code.co_filename).items()}
        frames.append((starts.get(line, line), texts_in(frame)))
        line = None

        def on_line(frame, event, argument):
            nonlocal line
            now = starts.get(frame.f_lineno, frame.f_lineno)
            if event == "return":
                frames.append((now, texts_in(frame)))
            elif event == "line" and now != line:
                frames.extend([(line, texts_in(frame))] if line else [])
                line = now
            if len(frames) >= count:
                raise Enough
            return on_line

        return on_line

    random.seed(0)
    sys.settrace(on_call)
    try:
        function(*arguments)
    except (Enough, Exception):
        pass
    finally:
        sys.settrace(None)
    return frames


def untrue_variables(function, trial, replay):
    """Each variable shown that is not what it really was. Hashes must be seeded as the child's."""
    shown, untrue, compared = replay.shown, [], 0
    files = {moment.place.file for moment in trial.outcome.recording.snapshots}
    arguments = copy.deepcopy(trial.case[: len(trial.task.parameters)])
    if "remembers something" in replay.check.message:
        series = trial.task.cases.ordinary
        for earlier in series[: series.index(trial.case)] or series:
            real_frames(function, copy.deepcopy(earlier[: len(arguments)]), files, 10**6)
    # The last lines of a run that was stopped never ended, and would not end here either.
    finished = len(shown["frames"]) - (len(trial.outcome.stack) if trial.outcome.stuck else 0)
    frames = real_frames(function, arguments, files, min(MOST_FRAMES, finished))
    for index, (line, real) in enumerate(frames[: len(shown["frames"])]):
        if shown["code"][shown["lit"][index]][0] != line:
            return [*untrue, f"frame {index} should be of line {line}"]
        every = [shown["variables"][n] for n in shown["frames"][index]]
        variables = {
            each.name: each for each in every if each.function == shown["functions"][index]
        }
        for name, texts in real.items():
            if texts is None:
                continue
            variable, compared = variables[name], compared + 1
            items = Counter(item.text for item in variable.items)
            if items - Counter(texts) or items.total() + variable.left_out != len(texts):
                untrue.append(f"frame {index}: {name} is {texts}")
    return untrue if compared else ["nothing was compared"]
