"""The process in which a learner's code runs. It guards against accidents: it is no sandbox.

For each function, it writes one byte to say that it is ready, and reads a `Setup`. It then answers
each `Request` until it reads None, or until its watchdog has to stop one.
"""

import contextlib
import faulthandler
import functools
import importlib
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from time import sleep  # A job replaces `time.sleep` with one that does not wait.
from types import FrameType
from typing import IO, NamedTuple, NoReturn

from .job import BLOCKED, OUT_OF_MEMORY, Job, Request
from .packing import PackedFunction

CAN_FORK = hasattr(os, "fork")
FINISHED = 73  # The exit code of a fork that has left nothing half written in the pipe.
TICK = 0.02  # seconds between the watchdog's looks
IDLE_TICKS = 100
AWAITED: set[object] = set()  # Children of this process. To wait for one is not to be blocked.


class Setup(NamedTuple):
    """The function, and the kernel's surroundings as they are now, not when the child started."""

    packed: PackedFunction
    folder: str
    path: list[str]
    environment: dict[str, str]


def serve(extra_memory: int = 0) -> NoReturn:
    """`extra_memory` is what a fork of a larger process holds already. No limit counts it."""
    for module in sys.argv[1:]:
        importlib.import_module(module)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    # Each function gets an untouched process. A fork of this one is far quicker than a new Python.
    while CAN_FORK and os.fork():
        if os.waitstatus_to_exitcode(os.wait()[1]) != FINISHED:
            os._exit(1)
    try:
        answer_requests(requests, Watchdog(replies), extra_memory)
    finally:
        os._exit(1)  # The kernel has gone. Threads that the learner started must not keep us.


def answer_requests(requests: IO[bytes], watchdog: "Watchdog", extra_memory: int) -> NoReturn:
    watchdog.send(b"+")
    # If the process before this one was stopped, it left its None unread.
    setup: Setup = pickle.load(requests) or pickle.load(requests)
    os.chdir(setup.folder)
    os.environ.update(setup.environment)
    sys.path[:] = setup.path
    sys.path_importer_cache.clear()  # It would not know of files made since this process started.
    load = functools.cache(lambda: setup.packed.open(sys.modules))
    watchdog.start()
    while request := pickle.load(requests):
        request = request._replace(memory=request.memory + extra_memory)
        if request.fresh:
            load.cache_clear()
        job = Job(request, setup.packed.sources, time.process_time)
        watchdog.guard(job)
        reply = job.run(load, memory_capped(request.memory))
        with watchdog.replying:
            watchdog.job = None
            watchdog.send(reply)
    os._exit(FINISHED)


class Watchdog(threading.Thread):
    """Ends the process if a job uses too much time or memory, or waits for what cannot come."""

    def __init__(self, replies: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self.replies, self.replying = replies, threading.Lock()
        self.job: Job | None = None
        self.exit_time = 0.0
        self.cpu_times = deque[float](maxlen=IDLE_TICKS)

    def guard(self, job: Job) -> None:
        with self.replying:
            self.postpone_exit(patience(job.request))
            self.cpu_times.clear()
            self.job = job

    def postpone_exit(self, seconds: float) -> None:
        """The last resort, which ends the process even if no Python thread can get a turn."""
        now = time.monotonic()
        if not 0 <= self.exit_time - now - seconds <= 1:  # Each call below starts a thread.
            self.exit_time = now + seconds + 1
            faulthandler.dump_traceback_later(seconds + 1, exit=True, file=1)

    def send(self, reply: bytes) -> None:
        self.replies.write(reply)
        self.replies.flush()

    def run(self) -> None:
        while True:
            sleep(TICK)
            with self.replying:
                if not self.job:
                    faulthandler.cancel_dump_traceback_later()
                    self.exit_time = 0
                    continue
                try:
                    self.look_at(self.job)
                except Exception:  # The function has left no memory even for this thread.
                    self.stop(self.job, OUT_OF_MEMORY)

    def look_at(self, job: Job) -> None:
        self.postpone_exit(patience(job.request))
        times = self.cpu_times
        if AWAITED:
            times.clear()
        times.append(time.process_time() - time.thread_time())
        if reason := job.limit_passed(memory_used(), main_frame()):
            self.stop(job, reason)
        elif len(times) == IDLE_TICKS and times[-1] - times[0] < TICK:
            self.stop(job, BLOCKED)

    def stop(self, job: Job, reason: str) -> NoReturn:
        try:
            cap_memory(None)  # The function may have left no room for the reply.
            self.postpone_exit(4 * patience(job.request))
            sys.setswitchinterval(0.2)  # The function's variables must hold still to be copied.
            reply = job.stop(reason, main_frame())
            self.send(reply)
            os._exit(FINISHED)
        finally:
            os._exit(1)


def main_frame() -> FrameType:
    """Where the function has got to."""
    return sys._current_frames()[threading.main_thread().ident or 0]


def patience(request: Request) -> float:
    """Seconds by the clock for which one built-in call, such as a huge sum, may hold the GIL."""
    return max(5, request.seconds)


def memory_used() -> int:
    """On Linux it is this process's peak: psutil would read /proc, which `mark` does not allow."""
    if sys.platform == "linux":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    import psutil

    return psutil.Process().memory_info().rss


def cap_memory(most: int | None) -> None:
    """Linux can refuse memory as it is asked for. Elsewhere the watchdog has to notice."""
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        with contextlib.suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_DATA, (most or ceiling, ceiling))


@contextlib.contextmanager
def memory_capped(most: int) -> Iterator[None]:
    cap_memory(int(most * 0.85))
    try:
        yield
    finally:
        cap_memory(None)
