"""A process that starts one worker after another, and ends all that each leaves running.

It reads a folder's name, runs a worker on the file `task` there, and writes a line when the file
`result` is complete. It never opens either, so a worker that is forked from it inherits nothing
of an earlier student's.
"""

import contextlib
import gc
import json
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import psutil

from ...checker.cases import graphs, many_trips
from ...checker.examination import distances_from
from ...checker.explain.report import Report
from ...checker.run import child, runner
from .answers import model_imports
from .confinement import system_call_filter
from .workers import work

WORKER_SECONDS = 600  # by the clock, in case a student's code switches off its own limits
WORKER_PROGRAM = "from astar_lib.teaching.marking.workers import work; work()"
FORKS = sys.platform == "linux"  # A new Python takes longer to start than a student to mark.


def serve() -> None:
    for name in {"SIGTERM", "SIGHUP"} & vars(signal).keys():
        signal.signal(getattr(signal, name), signal.default_int_handler)
    extra_memory = warm_up() if FORKS else 0
    for line in sys.stdin:
        folder = Path(json.loads(line))
        with (folder / "task").open("rb") as task, (folder / "result").open("wb") as result:
            worker = start_worker(folder, task, result, extra_memory)
        try:
            with contextlib.suppress(psutil.TimeoutExpired):
                worker.wait(WORKER_SECONDS)
        finally:
            with contextlib.suppress(OSError, psutil.Error):
                os.killpg(worker.pid, signal.SIGKILL) if os.name == "posix" else worker.kill()
        print(flush=True)


def warm_up() -> int:
    """Do once what every worker would have to. Returns the bytes that this adds to each fork."""
    before = psutil.Process().memory_info().data
    with contextlib.suppress(Exception):  # A worker will meet the same error, and report it.
        system_call_filter()
    model_imports()
    for case in many_trips():
        distances_from(case.graph, case.start, "weight")
    Report("wrong", "", counterexample=graphs().ordinary[0])._repr_html_()  # It loads matplotlib.
    gc.freeze()
    return int((psutil.Process().memory_info().data - before) / 0.85)  # as `memory_capped` counts


def start_worker(
    folder: Path, task: IO[bytes], result: IO[bytes], extra_memory: int
) -> psutil.Process:
    scratch, profile = folder / "scratch", folder / "profile"

    def forked_work() -> None:
        os.setsid()
        os.chdir(scratch)
        work(once_confined=lambda: ForkedChild(extra_memory))

    if FORKS:
        return psutil.Process(fork(forked_work, task.fileno(), result.fileno()))
    sandbox = ["/usr/bin/sandbox-exec", "-f", str(profile)] if profile.exists() else []
    program = [*sandbox, sys.executable, "-P", "-c", WORKER_PROGRAM]
    return psutil.Popen(program, stdin=task, stdout=result, cwd=scratch, start_new_session=True)


def fork(function: Callable[[], object], stdin: int, stdout: int) -> int:
    """Call a function in a copy of this process, which has no other file open."""
    if pid := os.fork():
        return pid
    try:
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        os.closerange(3, 1024)
        function()
    finally:
        os._exit(1)


class ForkedChild:
    """The child for the next check, in place of the new Python that `runner` would start."""

    def __init__(self, extra_memory: int) -> None:
        (its_input, requests), (replies, its_output) = os.pipe(), os.pipe()
        fork(lambda: child.serve(extra_memory), its_input, its_output)
        os.close(its_input)
        os.close(its_output)
        self.stdin, self.stdout = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        runner.SPARE.append(self)  # type: ignore[arg-type]

    def poll(self) -> None:
        """One that has ended is noticed when its pipe is read."""

    def kill(self) -> None:
        """A confined process can send no signal. The child ends when its pipes are closed."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: Any) -> None:
        self.stdout.close()
        self.stdin.close()
