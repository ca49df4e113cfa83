"""Call a learner's function within limits, so that no loop of theirs can take the kernel."""

import atexit
import contextlib
import operator
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import cloudpickle

from .child import AWAITED, CAN_FORK, Setup, patience
from .job import MOST_MEMORY, OUT_OF_TIME, Outcome, Request
from .packing import PackedFunction, pack
from .tracing import Crash
from .values import Opaque

IN_BROWSER = sys.platform == "emscripten"
MOST_SECONDS = 2.5
CHILD_SETTINGS = {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
CHILD_PROGRAM = "import astar_lib.checker.run.child as child; child.serve()"
PRELOAD: list[str] = []  # Modules for a child to import before it forks, so that no check waits.
INSTALLED_IN = str(Path(__file__).parents[3])
SPARE: list[subprocess.Popen[bytes]] = []  # A child that is waiting for its next function.


class Runner:
    """Calls a copy of the function, as it was when the runner was made. Close it when done."""

    def __init__(self, function: object) -> None:
        self.packed = pack(function)
        self.process: ChildProcess | None = None
        self.doubt = ""  # A failure for which the machine, and not the function, may be to blame.

    @property
    def fingerprint(self) -> tuple:
        """Equal for two runners if nothing that they run has changed, helper files included."""
        files = Path().glob("*.py")  # It may import one that the kernel has not.
        return self.packed, {file: file.stat().st_mtime_ns for file in files if file.exists()}

    def run(
        self,
        calls: Iterable[tuple],
        fresh: bool = False,
        observe: bool = False,
        seconds: float = MOST_SECONDS,
        through: Callable[..., object] = operator.call,
        memory: int = MOST_MEMORY,
    ) -> Outcome:
        """Call `through(function, *arguments)` for each tuple of arguments, until a call fails.

        `fresh` begins with a new copy of the function, with nothing left from earlier calls.
        `observe` records its lines. `seconds` are of CPU time, so a busy machine fails nobody.
        """
        # The copy's own data is not held against it. That takes up to 20 times its packed size.
        memory += min(20 * len(self.packed.code), 5 * MOST_MEMORY)
        request = Request(list(calls), fresh, observe, seconds, through, memory)
        pickled = cloudpickle.dumps(request)
        self.process = self.process or process_for(self.packed)
        began = time.monotonic()
        try:
            outcome, values = self.process.ask(pickled)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.process, self.doubt = None, "Its process ended without a reply."
            if time.monotonic() - began > patience(request):
                return Outcome(stuck=OUT_OF_TIME)
            return Outcome(crash=Crash(SystemError, "an error that stopped Python itself"))
        if outcome.stuck:
            self.close()
        elif outcome.crash and issubclass(outcome.crash.kind, ImportError | OSError):
            self.doubt = (
                f"It failed with {outcome.crash.text}. That may not happen on another machine."
            )
        try:
            outcome.values = pickle.loads(values)
        except Exception:
            outcome.values = [Opaque("something that cannot be copied")]
        return outcome

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            process.release()


def process_for(packed: PackedFunction) -> "ChildProcess":
    if sys.platform == "emscripten":
        from .in_process import InProcess

        return InProcess(packed)
    return ChildProcess(packed)


class ChildProcess:
    """The kernel's end of the pipes to `child.serve`."""

    def __init__(self, packed: PackedFunction) -> None:
        AWAITED.add(self)
        try:
            self.child = ready_child()
        finally:
            AWAITED.discard(self)
        environment = {**os.environ, **CHILD_SETTINGS}
        self.setup = pickle.dumps(Setup(packed, os.getcwd(), sys.path, environment))

    def send(self, message: bytes) -> None:
        assert self.child.stdin
        self.child.stdin.write(self.setup + message)
        self.child.stdin.flush()
        self.setup = b""

    def ask(self, request: bytes) -> tuple:
        assert self.child.stdout
        AWAITED.add(self)
        try:
            self.send(request)
            return pickle.load(self.child.stdout)
        except BaseException:
            end_child(self.child)
            raise
        finally:
            AWAITED.discard(self)

    def release(self) -> None:
        """Leave a child ready for the next function: this one if it can fork, or else a new one."""
        if self.child.stdin and self.child.stdin.closed:  # It has been ended already.
            return
        if CAN_FORK and not SPARE:
            with contextlib.suppress(OSError):
                self.send(pickle.dumps(None))
            SPARE.append(self.child)
        else:
            end_child(self.child)
            start_ahead()


def start_ahead() -> None:
    """Starting Python takes longer than most checks do. This does not wait for it."""
    if not (SPARE or IN_BROWSER):
        with contextlib.suppress(OSError):  # The first check will try again, and report it.
            SPARE.append(start_child())


def start_child() -> subprocess.Popen[bytes]:
    # The current folder, "", is left out: a learner's queue.py must not stop Python from starting.
    path = os.pathsep.join(map(os.path.abspath, filter(None, [*sys.path, INSTALLED_IN])))
    child = subprocess.Popen(
        [sys.executable, "-P", "-c", CHILD_PROGRAM, *PRELOAD],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **CHILD_SETTINGS, "PYTHONPATH": path},
        cwd=sys.prefix,  # Windows will not delete a folder that a waiting process is in.
    )
    # A kernel that is shutting down ends its children, and then waits until they have been reaped.
    threading.Thread(target=child.wait, daemon=True).start()
    return child


def ready_child() -> subprocess.Popen[bytes]:
    """The spare, or a new child if there is none or it has died. No limit applies to this wait."""
    for _ in range(2):
        try:
            child = SPARE.pop()
        except IndexError:
            child = start_child()
        if child.stdout and child.stdout.read(1) and child.poll() is None:
            return child
        end_child(child)
    raise RuntimeError("The checker's own Python could not start.")


def end_child(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), child:
        child.kill()


@atexit.register
def end_spare() -> None:
    while SPARE:
        end_child(SPARE.pop())


if CAN_FORK and not IN_BROWSER:
    os.register_at_fork(after_in_child=SPARE.clear)  # Two processes cannot share its pipes.
