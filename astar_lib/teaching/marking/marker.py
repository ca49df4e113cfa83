"""The command's side of the workers: send each its task, and take nothing back but plain data."""

import contextlib
import json
import os
import pickle
import re
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue

import msgspec

from ...checker.exercise import Exercise
from ...checker.explain.report import Report, passed, wrong
from ...checker.run.packing import Unsendable, pack
from ...checker.run.runner import CHILD_SETTINGS
from ...exercises.course import EXERCISES
from .answers import MODEL_IMPORTS
from .confinement import LIBRARY, macos_profile, python_and_library
from .download import Contents, list_folder
from .results import Marked, Result
from .scheme import Scheme, SchemeItem, item_for
from .submissions import Submission, one_for_each_entry
from .workers import Task, not_checked

LAUNCHER_PROGRAM = "from astar_lib.teaching.marking.launcher import serve; serve()"
MODEL = item_for("model", EXERCISES.get("f_score") or EXERCISES["astar"])  # the quicker to check
WAYS_ON = (
    "Mark on Linux 5.13 or later, or on macOS. On Windows, WSL 2 gives you Linux. Or add "
    "--unconfined, and students' code can then do all that your account can."
)


class Marker:
    """Marks as many students at once as it has `jobs`, one for each thread. Close it when done."""

    def __init__(self, jobs: int, confined: bool = True) -> None:
        self.confined, self.idle = confined, SimpleQueue[subprocess.Popen[str]]()
        self.packing = threading.Lock()
        environment = {} if confined else dict(os.environ)
        self.launchers = [
            subprocess.Popen(
                [sys.executable, "-P", "-c", LAUNCHER_PROGRAM],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**environment, **CHILD_SETTINGS, "PYTHONPATH": str(LIBRARY.parent)},
                text=True,
            )
            for _ in range(jobs)
        ]
        for launcher in self.launchers:
            self.idle.put(launcher)

    def close(self) -> None:
        for launcher in self.launchers:
            with contextlib.suppress(OSError), launcher:
                launcher.terminate()

    def mark(
        self, scheme: Scheme, submission: Submission, handout: Contents
    ) -> tuple[Marked, Marked]:
        """The results for the lecturer, and for the student.

        An answer could keep what a hidden check gave it, and print that in another check. So all
        the words on a student's page come from a second worker, which is sent nothing hidden.
        """
        whole = self.run(scheme, submission, handout)
        if not scheme.has_hidden:
            return whole, whole
        chosen = whole.file if whole.file in map(submission.label, submission.files) else ""
        public = self.run(scheme.without_hidden(), submission, handout, chosen)
        for index, item in enumerate(scheme.items):
            if item.exercise.hidden:
                mark = whole.results[index].mark
                public.results[index] = Result("hidden", mark, item.exercise.marks)
            else:
                whole.results[index] = public.results[index]
        whole.problems += [one for one in public.problems if one not in whole.problems]
        whole.in_doubt = public.in_doubt = whole.in_doubt or public.in_doubt
        return whole, public

    def run(
        self, scheme: Scheme, submission: Submission, handout: Contents, chosen: str = ""
    ) -> Marked:
        """Whatever goes wrong in the worker is reported in the result."""
        try:
            with self.packing:  # The source is left out: its file may hold hidden checks too.
                packed = pack(scheme)._replace(sources={})
        except Unsendable as error:
            raise ValueError(f"A judge runs as a copy, and {error} cannot be copied.") from None
        task = Task(packed, submission, handout, chosen, self.confined)
        with tempfile.TemporaryDirectory(prefix="marking", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / "scratch").mkdir()
            (folder / "task").write_bytes(pickle.dumps(task))
            if self.confined and sys.platform == "darwin":
                profile = macos_profile(task.readable, folder / "scratch")
                (folder / "profile").write_text(profile, "utf-8")
            self.launch(folder)
            marked = read_result((folder / "result").read_bytes(), scheme)
        if submission.problems and marked.total != scheme.out_of:
            # The answers may be in a file that was not opened.
            marked.problems[:0], marked.in_doubt = submission.problems, True
        return marked

    def launch(self, folder: Path) -> None:
        launcher = self.idle.get()
        try:
            print(json.dumps(str(folder)), file=launcher.stdin, flush=True)
            if not (launcher.stdout and launcher.stdout.readline()):
                raise BrokenPipeError
        except BrokenPipeError:
            raise OSError("The marker's own process has ended, so nothing was written.") from None
        finally:
            self.idle.put(launcher)

    def prove_confinement(self, *private: Path) -> None:
        """Raise a ValueError unless a model answer passes, and code that reaches out is stopped."""
        for path in private:
            if any(map(path.resolve().is_relative_to, python_and_library())):
                raise ValueError(f"Move {path}: it is among the files that students' code reads.")
        trial = SchemeItem("trial", "outside", Exercise("The confinement", judge_confinement))
        with tempfile.TemporaryDirectory(prefix="proof") as folder:
            outside = Path(folder, ".outside")
            outside.write_text("This file must not be read or changed.")
            source = f"{MODEL_IMPORTS}\n{MODEL.exercise.source}\noutside = {str(outside)!r}"
            Path(folder, "model.py").write_text(source, "utf-8")
            (model,) = one_for_each_entry(list_folder(Path(folder)))
            marked = self.run(Scheme("", "", [trial, MODEL]), model, {})
        for result in marked.results:
            if result.status != "passed":
                raise ValueError(cannot_confine(result.message))


def cannot_confine(why: str) -> str:
    return f"Nothing was marked, because students' code cannot be confined here. {why}\n{WAYS_ON}"


def judge_confinement(outside: str) -> Report:
    attempts: dict[str, Callable] = {
        "read a file outside its folder": lambda: open(outside),  # noqa: SIM115
        "write a file outside its folder": lambda: open(outside, "w"),  # noqa: SIM115
        "use the network": lambda: socket.create_server(("127.0.0.1", 0)),
    }
    for what, attempt in attempts.items():
        with contextlib.suppress(OSError), attempt():
            return wrong(f"In a trial it could {what}.")
    return passed("")


def read_result(data: bytes, scheme: Scheme) -> Marked:
    """Students' code may have taken the worker over, so this is JSON and never a pickle."""
    try:
        marked = msgspec.json.decode(data, type=Marked)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        marked = Marked([])
    is_possible = len(marked.results) == len(scheme.items)
    for result, item in zip(marked.results, scheme.items, strict=False):
        is_possible &= 0 <= (result.mark or 0) <= item.exercise.marks
        # The pages allow no script, but a <meta> could send the browser to another page.
        result.html = re.sub("(?i)<(?=meta|script)", "&lt;", result.html)
    why = " ".join(marked.problems) or "The marker's process ended without a result."
    return marked if is_possible else not_checked(scheme, why)
