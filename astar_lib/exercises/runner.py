"""Call a learner's function in a child process, so that no loop of theirs can take the kernel."""

import contextlib
import functools
import io
import itertools
import marshal
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from types import CodeType
from typing import IO, Any, Literal

import cloudpickle
import psutil

from .child import Outcome

# The child stops itself sooner. These are for code that never lets its watchdog run.
MOST_CPU_SECONDS = 7
MOST_MEMORY = 2**30

# "again" keeps the function's state from the last call; "each" takes a tuple of argument tuples;
# "trace" notes the returning line and any ready-made search; "watch" notes what it looks at.
Mode = Literal["plain", "again", "each", "trace", "watch"]


class Unsendable(Exception):
    """The function uses something that cannot be copied to another process."""


class Packer(cloudpickle.Pickler):
    """Also copies the few things that a notebook's searches use and cloudpickle cannot."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):  # cloudpickle drops the file name, which reports need.
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, queue.Queue):
            return type(thing), (thing.maxsize,), {"queue": thing.queue}
        if isinstance(thing, itertools.count):
            figures = repr(thing).removeprefix("count(").removesuffix(")").split(",")
            return itertools.count, tuple(float(f) if "." in f else int(f) for f in figures)
        if isinstance(thing, functools._lru_cache_wrapper) and thing.__module__ == "__main__":
            return functools.cache, (thing.__wrapped__,)
        return super().reducer_override(thing)


def pack(function: Callable[..., Any]) -> bytes:
    file, name = io.BytesIO(), getattr(function, "__module__", None) or "__main__"
    # A function from the learner's own file is copied as it is now, like one from a cell.
    own = name in sys.modules and not name.startswith(("__main__", "networkx", "astar_lib"))
    if own:
        cloudpickle.register_pickle_by_value(sys.modules[name])
    try:
        Packer(file).dump(function)
    except Exception as error:
        raise Unsendable(str(error)) from error
    finally:
        if own:
            cloudpickle.unregister_pickle_by_value(sys.modules[name])
    return file.getvalue()


class Runner:
    """Use as `with Runner(function) as run: outcome = run(arguments)`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.code = pack(function)
        self.child: subprocess.Popen | None = None
        self.spent = 0.0  # CPU seconds, from the end of the first call

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *problem: object) -> None:
        if self.child:
            for process in self.family():
                with contextlib.suppress(psutil.Error):
                    process.kill()
            with contextlib.suppress(OSError), self.child:
                self.reader.join(1)
        self.child = None

    def __call__(self, arguments: tuple, mode: Mode = "plain") -> Outcome:
        first = self.child is None
        if first:
            self.start()
        self.send((arguments, mode))
        outcome = self.receive(first)
        if outcome.stuck or self.child is None or self.child.poll() is not None:
            self.__exit__()
        return outcome

    def start(self) -> None:
        path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-c", "from astar_lib.exercises.child import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": path, "MPLBACKEND": "agg", "PYTHONHASHSEED": "0"},
        )
        self.process, self.replies = psutil.Process(self.child.pid), queue.Queue[bytes | None]()
        self.reader = threading.Thread(target=listen, args=(self.child.stdout, self.replies))
        self.reader.daemon = True
        self.reader.start()
        self.send(self.code)

    def send(self, message: Any) -> None:
        assert self.child and self.child.stdin
        with contextlib.suppress(OSError):  # If the child has died, `receive` says so.
            cloudpickle.dump(message, self.child.stdin)
            self.child.stdin.flush()

    def receive(self, first: bool) -> Outcome:
        began, used = None, 0.0
        while True:
            try:
                reply = self.replies.get(timeout=0.02)
            except queue.Empty:
                cpu, memory = self.usage()
                began = cpu if began is None else began
                used = cpu - began
                if used > MOST_CPU_SECONDS or memory > MOST_MEMORY:
                    return Outcome(stuck="took far too much time or memory")
                continue
            self.spent += 0 if first else used
            if reply is None:
                self.__exit__()
                return Outcome(error="SystemExit: Python itself stopped")
            try:
                return pickle.loads(reply)
            except Exception as error:
                return Outcome(error=f"{type(error).__name__}: its result could not be read")

    def family(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's python.exe starts the real one as its own child."""
        try:
            return [*self.process.children(recursive=True), self.process]
        except psutil.Error:
            return []

    def usage(self) -> tuple[float, int]:
        cpu, memory = 0.0, 0
        for process in self.family():
            with contextlib.suppress(psutil.Error):
                cpu += sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
        return cpu, memory


def listen(channel: IO[bytes], replies: queue.Queue) -> None:
    with contextlib.suppress(Exception):
        while True:
            replies.put(pickle.load(channel))
    replies.put(None)
