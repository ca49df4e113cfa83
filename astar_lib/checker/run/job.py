"""One request to call a learner's function, and its outcome.

A `Job` runs in a child process (`child.py`), or in a browser in the kernel (`in_process.py`).
"""

import builtins
import contextlib
import io
import pickle
import random
import sys
import time
import timeit
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from types import FrameType
from typing import Any, NamedTuple, NoReturn

import cloudpickle
import networkx as nx

from .packing import PackedFunction
from .tracing import Crash, Observer, Recording, Snapshot
from .values import Opaque

MOST_MEMORY = 400 * 10**6
MOST_PRINTED = 1500  # characters
IMPORT_SECONDS = 30  # for copying data and loading modules, on top of a request's own time

# Limits are in seconds of the machine on which they were chosen, where this work takes 1.7 ms.
TIMER = time.process_time if sys.platform in ("linux", "darwin") else time.perf_counter
YARDSTICK = min(timeit.repeat("{n: str(n) for n in range(1000)}", timer=TIMER, number=20, repeat=4))
SLOWDOWN = min(max(1, YARDSTICK / 0.0017), 10)

# Why a function had to be stopped. Each follows the word "it".
OUT_OF_TIME = "was still running at the time limit"
OUT_OF_MEMORY = "used more and more memory"
BLOCKED = "waited for something that never came"
TOO_DEEP = "called itself more deeply than Python allows"


class Request(NamedTuple):
    """See `Runner.run`."""

    calls: list[tuple]
    fresh: bool
    observe: bool
    seconds: float
    through: Callable[..., object]
    memory: int


@dataclass
class Outcome:
    values: list[Any] = field(default_factory=list)  # one for each call that returned
    crash: Crash | None = None
    stuck: str = ""  # why it had to be stopped
    stack: list[Snapshot] = field(default_factory=list)  # where it crashed or was stopped
    printed: str = ""
    changed: bool = False  # it altered the graph that it was given
    seconds: float = 0
    recording: Recording = field(default_factory=Recording)

    @property
    def value(self) -> Any:
        return self.values[-1] if self.values else None

    @property
    def broke(self) -> bool:
        return bool(self.crash or self.stuck)


class Printed(io.TextIOBase):
    """Keeps the end of what was printed, however much that is."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text[-MOST_PRINTED:])[-MOST_PRINTED:]
        return len(text)


class Job:
    """`run` and `stop` each return the reply: a pickled `Outcome`, and its values pickled apart."""

    def __init__(
        self, request: Request, sources: dict[str, list[str]], clock: Callable[[], float]
    ) -> None:
        self.request, self.observer = request, Observer(sources)
        self.outcome, self.printed = Outcome(recording=self.observer.recording), Printed()
        self.clock = lambda: clock() / SLOWDOWN
        self.began = self.last_look = self.clock()
        self.import_seconds = 0.0

    def run(self, load: Callable[[], Any], limits: contextlib.AbstractContextManager) -> bytes:
        """`load` returns the function. The learner's code runs only inside `limits`."""
        request, outcome = self.request, self.outcome
        before = request.observe and graph_contents(request.calls[0])
        with self.surroundings():
            try:
                with limits:
                    self.call(load())
            except BaseException as error:
                outcome.stack = self.observer.stack(list(traceback.walk_tb(error.__traceback__)))
                if isinstance(error, MemoryError):
                    outcome.stuck = OUT_OF_MEMORY
                elif isinstance(error, RecursionError):
                    outcome.stuck = TOO_DEEP
                else:
                    outcome.crash = self.observer.crash(error)
        outcome.changed = request.observe and graph_contents(request.calls[0]) != before
        return self.reply()

    def call(self, function: object) -> None:
        self.began = self.last_look = self.clock()  # To make the copy was none of its work.
        self.import_seconds = 0.0
        tracer = sys.gettrace()
        sys.settrace(self.observer.on_call if self.request.observe else None)
        try:
            for arguments in self.request.calls:
                self.printed.text = ""
                self.outcome.values.append(plain_value(self.request.through(function, *arguments)))
        finally:
            sys.settrace(tracer)

    @contextlib.contextmanager
    def surroundings(self) -> Iterator[None]:
        """No screen, no keyboard, no pauses, and the same random numbers for a replay."""
        state = random.getstate()
        random.seed(0)
        with (
            replaced(sys, stdout=self.printed, stderr=self.printed),
            replaced(builtins, display=print, input=no_input),
            replaced(time, sleep=lambda seconds: None),
        ):
            yield
        random.setstate(state)

    def limit_passed(self, memory: int, frame: FrameType) -> str | None:
        """Call this every few milliseconds, with the frame that the function has got to."""
        now = self.clock()
        if is_loading(frame):
            self.import_seconds += now - self.last_look
        self.last_look = now
        if memory > self.request.memory:
            return OUT_OF_MEMORY
        return OUT_OF_TIME if self.seconds_used() > self.request.seconds else None

    def seconds_used(self) -> float:
        """A large package takes seconds to import, which says nothing about the function."""
        return self.clock() - self.began - min(self.import_seconds, IMPORT_SECONDS)

    def stop(self, reason: str, frame: FrameType) -> bytes:
        """The reply for a function that has got as far as `frame`, and may go no further."""
        self.outcome.stuck, self.outcome.stack = reason, self.observer.stack(frames_in_job(frame))
        return self.reply()

    def reply(self) -> bytes:
        try:
            values = cloudpickle.dumps(self.outcome.values)
        except Exception:
            kinds = [type(value).__name__ for value in self.outcome.values]
            values = pickle.dumps([Opaque(f"a {kind} that cannot be copied") for kind in kinds])
        seconds = self.seconds_used()
        outcome = replace(self.outcome, values=[], printed=self.printed.text, seconds=seconds)
        return pickle.dumps((outcome, values))


def frames_in_job(frame: FrameType) -> list[tuple[FrameType, int]]:
    """The calls from `Job.run` down to this frame, each with its line."""
    stack = traceback.walk_stack(frame)
    inside = takewhile(lambda entry: entry[0].f_code is not Job.run.__code__, stack)
    return list(inside)[::-1]


def is_loading(frame: FrameType) -> bool:
    """Is it importing a module, or opening the copy of the function?"""
    calls = [each.f_code for each, _ in frames_in_job(frame)]
    is_importing = any(code.co_filename.startswith("<frozen importlib") for code in calls)
    return is_importing or PackedFunction.open.__code__ in calls


@contextlib.contextmanager
def replaced(owner: object, **attributes: object) -> Iterator[None]:
    usual = {name: getattr(owner, name, new) for name, new in attributes.items()}
    for name, new in attributes.items():
        setattr(owner, name, new)
    try:
        yield
    finally:
        for name, old in usual.items():
            setattr(owner, name, old)


def no_input(prompt: str = "") -> NoReturn:
    raise EOFError("EOF when reading a line")


def plain_value(value: Any) -> Any:
    """Iterators and NumPy's arrays and numbers, as the lists and numbers that they stand for."""
    if isinstance(value, Iterator):
        return list(islice(value, 10**5))
    return value.tolist() if type(value).__module__ == "numpy" else value


def graph_contents(arguments: tuple) -> list[dict]:
    """Copies of each graph's nodes and edges, with which to tell whether they have changed."""
    copies: list[dict] = []
    for graph in arguments:
        if isinstance(graph, nx.Graph):
            copies.append({node: dict(facts) for node, facts in graph.nodes.items()})
            copies.append({(a, b): dict(road) for a, b, road in graph.edges(data=True)})
    return copies
