"""The process in which a learner's function runs. It guards against accidents: it is no sandbox."""

import builtins
import io
import os
import pickle
import re
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any, BinaryIO

import cloudpickle
import networkx as nx
import psutil

from .spy import Event, bugged

TICK, PATIENCE = 0.05, 70  # A call gets 70 ticks of 50 ms, and more if the machine starves it.
LEAST_CPU_SECONDS = 2
MOST_EXTRA_MEMORY = 400 * 2**20
READY_MADE = re.compile(
    r"(?!.*length).*(astar|dijkstra|shortest_path|bellman|[bd]fs|greedy|best_f)"
)


Line = tuple[str, int, str]  # file, number, function


@dataclass
class Outcome:
    value: Any = None
    error: str = ""  # as in "KeyError: 'S'"
    stuck: str = ""  # why it had to be stopped
    lines: list[Line] = field(default_factory=list)  # its last stack, outermost first
    printed: str = ""
    changed: bool = False  # it altered the graph that it was given
    borrowed: str = ""  # the ready-made search that it called
    events: list[Event] = field(default_factory=list)


class Printed(io.TextIOBase):
    """Keeps the end of what was printed, however much that is."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text[-1500:])[-1500:]
        return len(text)


class Call:
    """One call of the function, with a watchdog that ends the process if the call will not end."""

    def __init__(self, channel: BinaryIO) -> None:
        self.channel, self.outcome, self.printed = channel, Outcome(), Printed()
        self.done, self.sending = threading.Event(), threading.Lock()

    def run(self, function: Callable[..., Any], arguments: tuple, mode: str) -> None:
        graph = arguments[0]
        before = snapshot(graph)
        if mode == "watch":
            arguments = bugged(arguments, self.outcome.events)
        sys.stdout = sys.stderr = self.printed
        threading.Thread(target=self.watch, daemon=True).start()
        try:
            sys.setprofile(self.trace if mode == "trace" else None)
            if mode == "each":
                self.outcome.value = [plain(function(*each)) for each in arguments]
            else:
                self.outcome.value = plain(function(*arguments))
            sys.setprofile(None)
        except BaseException as error:
            sys.setprofile(None)
            self.outcome.error = f"{type(error).__name__}: {error}"[:400].removesuffix(": ")
            self.outcome.lines = places(traceback.walk_tb(error.__traceback__))
        self.outcome.changed = snapshot(graph) != before
        self.send()

    def trace(self, frame: FrameType, event: str, argument: Any) -> None:
        """Note the line at which the function returns, and any ready-made search that it calls."""
        if event == "return" and frame.f_back and frame.f_back.f_code is Call.run.__code__:
            self.outcome.lines += places([(frame, frame.f_lineno)])
        if event == "call" and is_library(frame) and READY_MADE.match(frame.f_code.co_name):
            # nx.has_path, say, is fair to call, although it searches on its own account.
            callers = (caller for caller, _ in traceback.walk_stack(frame.f_back))
            if not any(map(is_library, callers)):
                self.outcome.borrowed = frame.f_code.co_name

    def watch(self) -> None:
        def cpu() -> float:
            return time.process_time() - time.thread_time()

        if self.done.wait(TICK):
            return
        process, began, recent = psutil.Process(), cpu(), deque[float](maxlen=PATIENCE)
        memory = process.memory_info().rss
        while not self.outcome.stuck:
            if self.done.wait(TICK):
                return
            recent.append(cpu())
            if process.memory_info().rss - memory > MOST_EXTRA_MEMORY:
                self.outcome.stuck = "kept on using more memory"
            elif len(recent) == PATIENCE and recent[-1] - began > LEAST_CPU_SECONDS:
                self.outcome.stuck = "was still running after several seconds"
            elif len(recent) == PATIENCE and recent[-1] - recent[0] < 0.02:
                self.outcome.stuck = "sat waiting, as get() does on an empty queue"
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        self.outcome.lines = places(traceback.walk_stack(frame))[::-1]
        self.send()
        os._exit(0)

    def send(self) -> None:
        with self.sending:
            if self.done.is_set():
                return
            self.done.set()
            self.outcome.printed, self.outcome.events = self.printed.text, self.outcome.events[:]
            try:
                message = cloudpickle.dumps(self.outcome)
                if len(message) > 2**24:
                    raise OverflowError
            except Exception:
                self.outcome.value = Unsent(type(self.outcome.value).__name__)
                message = cloudpickle.dumps(self.outcome)
            pickle.dump(message, self.channel)
            self.channel.flush()


@dataclass
class Unsent:
    """Stands for a result too large or too odd to send back."""

    kind: str

    def __repr__(self) -> str:
        return f"a {self.kind} that cannot be shown"


def plain(value: Any) -> Any:
    """Iterators and NumPy's arrays and numbers, as the lists and numbers that they stand for."""
    if isinstance(value, Iterator):
        return list(islice(value, 10**5))
    return value.tolist() if type(value).__module__ == "numpy" else value


def is_library(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").startswith(("networkx.algo", "astar_lib.search"))


def places(frames: Any) -> list[Line]:
    """The learner's own lines among some frames."""
    ours = tuple(
        str(Path(str(module.__file__)).parent) for module in (os, nx, sys.modules["astar_lib"])
    )
    lines = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames]
    return [place for place in lines if not place[0].startswith((*ours, "<frozen"))][-20:]


def snapshot(graph: Any) -> Any:
    if not isinstance(graph, nx.Graph):
        return None
    roads = {(a, b): repr(data) for a, b, data in graph.edges(data=True)}
    return roads, {node: repr(data) for node, data in graph.nodes(data=True)}


def serve() -> None:
    requests, channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    time.sleep = lambda seconds: None  # A pause for watching a search is not a fault.
    vars(builtins).update(display=print)  # In a notebook, display needs no import.
    code, function = pickle.load(requests), None
    while True:
        arguments, mode = pickle.load(requests)
        call = Call(channel)
        try:
            # A fresh copy for each call, so that nothing left over from one can spoil the next.
            function = function if function and mode == "again" else pickle.loads(code)
        except Exception as error:
            call.outcome.error = f"{type(error).__name__}: {error}"
            call.send()
        else:
            call.run(function, arguments, mode)
