"""The folder of results. A rerun never overwrites an edited file, or one for other work."""

import hashlib
import itertools
import os
import re
from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from ...readers.files import write_files

TABLES = "marks.csv", "gradebook.csv"
# A page's total, its table of marks, and the student's code.
RESULTS = re.compile(
    rb'(?s)<p class="lead">.*?</p>|<table class="figures">.*?</table>|<pre class="code">.*?</pre>'
)


class OutputFolder:
    """Each file has a stamp in `.kept`: a hash of what it is for, then one of its contents."""

    def __init__(self, folder: Path, lesson: str, download: Path) -> None:
        self.folder, self.kept = folder, folder / ".kept"
        self.lesson, self.download = lesson, download
        self.moved: set[str] = set()  # the new names of what was set aside
        self.require_closed()

    def require_closed(self) -> None:
        """Windows lets nothing else write to a file that is open in Excel."""
        for file in filter(Path.exists, (self.folder / name for name in TABLES)):
            try:
                file.open("r+b").close()
            except PermissionError:
                raise ValueError(
                    f"{file} cannot be written. Is it open in Excel? Close it, and run this again."
                ) from None

    def set_aside_all_but(self, names: Collection[str]) -> None:
        """Move away the results of other lessons and other students, before any are written."""
        self.require_closed()
        for pattern in ("feedback/*.html", "lecturer/*.html", "gradebook.csv", "feedback.zip"):
            for file in sorted(self.folder.glob(pattern)):
                name = file.relative_to(self.folder).as_posix()
                if name not in names or not self.saved_stamp(name).startswith(self.purpose(name)):
                    self.set_aside(name)

    def write(self, name: str, data: bytes) -> None:
        file, stamp = self.folder / name, self.saved_stamp(name)
        if file.exists() and stamp != self.stamp(name, old := file.read_bytes()):
            is_same = stamp == self.stamp(name, data) or ("/" in name and same_results(old, data))
            if name.endswith(".html") and is_same:
                return  # There is nothing new to say, so the comments added to the page stay.
            self.set_aside(name)
        for folder in (self.kept, file.parent):
            folder.mkdir(parents=True, exist_ok=True)
        write_files({file: data, self.stamp_file(name): self.stamp(name, data)})

    def purpose(self, name: str) -> bytes:
        """A student's page is theirs in whichever download it came. A table is for one download."""
        is_page = name.endswith(".html")
        return digest(self.lesson if is_page else f"{self.lesson} {self.download}").encode()

    def stamp(self, name: str, data: bytes) -> bytes:
        return self.purpose(name) + hashlib.sha256(data).hexdigest().encode()

    def stamp_file(self, name: str) -> Path:
        return self.kept / f"{digest(name)}.stamp"

    def saved_stamp(self, name: str) -> bytes:
        return self.stamp_file(name).read_bytes() if self.stamp_file(name).exists() else b""

    @cached_property
    def aside_suffix(self) -> str:
        suffixes = (f"-earlier-{count}" for count in itertools.count(1))
        return next(suffix for suffix in suffixes if not any(self.folder.glob(f"*{suffix}*")))

    def set_aside(self, name: str) -> None:
        """marks.csv becomes marks-earlier-1.csv, and a page goes to feedback-earlier-1/."""
        top, *page = Path(name).parts
        aside = Path(top).with_stem(Path(top).stem + self.aside_suffix)
        target = self.folder.joinpath(aside, *page)
        target.parent.mkdir(exist_ok=True)
        (self.folder / name).rename(target)
        self.moved.add(str(aside))


def same_results(old: bytes, new: bytes) -> bool:
    """The words of a report may differ from run to run, or from version to version."""
    return b"".join(RESULTS.findall(old)).split() == b"".join(RESULTS.findall(new)).split()


def digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:32]
