"""`practice` and `sheets`, timed from outside, with Python's own start included."""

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
    command = [sys.executable, "-m", "astar_lib", *arguments, "--out", "out"]
    environment = {**os.environ, "PYTHONPATH": str(library)}
    with tempfile.TemporaryDirectory() as folder:
        began = perf_counter()
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        return perf_counter() - began


def run(libraries, seed):
    def row(size, *arguments):
        timers = [partial(lap, library, *arguments) for library in libraries]
        print_row(f"`{arguments[0]}`", size, *take_turns(timers, rounds=1))

    row("50 questions", "practice")
    with tempfile.TemporaryDirectory() as scratch:
        for count in (10, 100):
            names = Path(scratch, f"{count}.csv")
            names.write_text("\n".join(["Name", *(f"Student {n}" for n in range(count))]))
            row(f"{count} students", "sheets", names, "--secret", f"benchmark {seed}")
