"""Run a `Job` in the kernel itself, for Pyodide, which has neither processes nor threads.

`sys.monitoring` gives the limits a turn at every loop and call. So they cannot stop one huge
built-in call, such as `sum(range(10**15))`.
"""

import functools
import pickle
import sys
import threading
import time
from types import CodeType, FrameType

import cloudpickle

from .job import BLOCKED, Job, is_loading, replaced
from .packing import PackedFunction, shared_graph

assert sys.platform == "emscripten"

import pyodide_js  # noqa: E402

OVERHEAD = 2  # Code takes about this many times as long while it is monitored.
LOOK_EVERY = 0.005  # seconds
# A call that passes through C, as one through `functools.cache` does, takes about 450 bytes of
# this stack. At about 100,000 the browser's own stack overflows, which kills Python.
MOST_STACK = 40_000
STACK_EVERY = 11  # loops and calls, because asking is slow
stack_left = pyodide_js._module._emscripten_stack_get_free

monitoring, TOOL = sys.monitoring, 4  # Numbers 3 and 4 are kept for no kind of tool.
EVENTS = monitoring.events.JUMP, monitoring.events.PY_START
monitoring.use_tool_id(TOOL, __name__)


class InProcess:
    """Stands in for `runner.ChildProcess`."""

    def __init__(self, packed: PackedFunction) -> None:
        self.sources, self.load = packed.sources, functools.cache(packed.open)
        # cloudpickle would otherwise load a class by overwriting the learner's own.
        cloudpickle.cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID.clear()

    def ask(self, pickled: bytes) -> tuple:
        request = pickle.loads(pickled)
        if request.fresh:
            self.load.cache_clear()
        job = Job(request, self.sources, lambda: time.monotonic() / OVERHEAD)
        limits = Limits(job)
        with replaced(threading.Condition, wait=limits.on_wait):
            reply = job.run(self.load, limits)
        return pickle.loads(limits.reply or reply)

    def release(self) -> None:
        self.load.cache_clear()
        shared_graph.cache_clear()


class Stopped(BaseException):
    """Raised at every loop and call once a limit is passed, so no `except:` can keep it."""


class Limits:
    def __init__(self, job: Job) -> None:
        self.job, self.reply, self.next_look = job, b"", 0.0
        self.heap = pyodide_js._module.HEAPU8.length
        self.events, self.least_stack = 0, stack_left() - MOST_STACK

    def __enter__(self) -> None:
        # A lecturer's judge can call a check, so there may be limits round these.
        self.outer = [monitoring.register_callback(TOOL, event, self.on_event) for event in EVENTS]
        monitoring.set_events(TOOL, sum(EVENTS))

    def __exit__(self, *error: object) -> None:
        for event, callback in zip(EVENTS, self.outer, strict=True):
            monitoring.register_callback(TOOL, event, callback)
        monitoring.set_events(TOOL, sum(EVENTS) if any(self.outer) else 0)

    def on_event(self, code: CodeType, *offsets: int) -> None:
        self.events += 1
        is_due = self.events % STACK_EVERY == 0
        if is_due and stack_left() < self.least_stack and not is_loading(sys._getframe(1)):
            raise RecursionError
        if time.monotonic() < self.next_look or code.co_filename == __file__:
            return
        # The heap never shrinks, so its size shows what is in use only when it has just grown.
        heap = pyodide_js._module.HEAPU8.length
        frame = sys._getframe(1)
        if reason := self.job.limit_passed(heap if heap > self.heap else 0, frame):
            self.stop(reason, frame)
        if self.reply:
            raise Stopped
        self.next_look = time.monotonic() + LOOK_EVERY

    def on_wait(self, timeout: float | None = None) -> bool:
        """With no other thread, a wait such as `get()` on an empty queue could never end."""
        if timeout is None:
            self.next_look = float("inf")
            self.stop(BLOCKED, sys._getframe(1))
        return False

    def stop(self, reason: str, frame: FrameType) -> None:
        self.reply = self.reply or self.job.stop(reason, frame)
        self.next_look = 0
        raise Stopped
