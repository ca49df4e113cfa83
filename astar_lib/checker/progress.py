"""Remember which exercises have been passed, from one kernel to the next.

Each pass is an empty file, named for its exercise. So there is nothing in the record to damage,
and nothing that two open lessons could overwrite.
"""

import contextlib
import os
from pathlib import Path

LESSONS_FOLDER = Path().absolute()  # where the kernel started
IN_THIS_KERNEL: set[Path] = set()  # The folder may be one that cannot be written to.


def mark_of(name: str) -> Path:
    return Path(os.environ.get("ASTAR_PROGRESS") or LESSONS_FOLDER / ".progress", f"{name}.passed")


def remember(name: str) -> None:
    mark = mark_of(name)
    IN_THIS_KERNEL.add(mark)
    with contextlib.suppress(OSError):
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()


def has_passed(name: str) -> bool:
    return mark_of(name) in IN_THIS_KERNEL or os.path.exists(mark_of(name))
