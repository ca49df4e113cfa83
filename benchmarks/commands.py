"""`practice`, `sheets` and `quiz`, timed from outside, with Python's own start included."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

from .timing import print_row, take_turns


def lap(library, *arguments):
    """Run a command in an empty folder, so that it finds no earlier run to carry on from."""
    command = [sys.executable, "-m", "astar_lib", *arguments, "--out", "out.xml"]
    environment = {**os.environ, "PYTHONPATH": str(library)}
    with tempfile.TemporaryDirectory() as folder:
        began = perf_counter()
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        return perf_counter() - began


def run(libraries, seed):
    """Version 3.0 has no quiz and a shorter page. A quiz is compared with its sheets."""
    ours, _ = libraries
    print_row("`practice`", "75 questions", lap(ours, "practice"))
    secret = "--secret", f"benchmark {seed}"
    with tempfile.TemporaryDirectory() as scratch:
        for count in (30, 300):
            names = Path(scratch, f"{count}.csv")
            names.write_text("\n".join(["Name", *(f"Student {n}" for n in range(count))]))
            timers = [partial(lap, library, "sheets", names, *secret) for library in libraries]
            timers.append(partial(lap, ours, "quiz", "--versions", str(count), *secret))
            sheets, released, quiz = take_turns(timers, rounds=1)
            print_row("`sheets`", f"{count} students", sheets, released)
            print_row(
                "`quiz`", f"{count} variants of A*", quiz, None, released, "released `sheets`"
            )
