"""The folder of results. A rerun never overwrites an edited file, or one for other work."""

import contextlib
import hashlib
import itertools
import os
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path

from ...readers.files import write_files


class OutputFolder:
    """Each file has a stamp in `.kept`: a hash of what it is for, then one of its contents."""

    def __init__(self, folder: Path, lesson: str, download: Path) -> None:
        self.folder, self.kept = folder, folder / ".kept"
        self.lesson, self.download = lesson, download
        self.moved: set[str] = set()  # the new names of what was set aside
        for made in (self.kept, folder / "feedback"):
            made.mkdir(parents=True, exist_ok=True)

    def set_aside_all_but(self, names: Collection[str]) -> None:
        """Move away the results of other lessons and other students, before any are written."""
        for pattern in ("feedback/*.html", "gradebook.csv", "feedback.zip"):
            for file in sorted(self.folder.glob(pattern)):
                name = file.relative_to(self.folder).as_posix()
                if name not in names or not self.saved_stamp(name).startswith(self.purpose(name)):
                    self.set_aside(name)

    def write(self, name: str, data: bytes) -> None:
        file, stamp = self.folder / name, self.saved_stamp(name)
        if file.exists():
            if name.endswith(".html") and stamp == self.stamp(name, data):
                return  # There is nothing new to say, so any comments added to the page stay.
            if stamp != self.stamp(name, file.read_bytes()):
                self.set_aside(name)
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


def digest(text: str, files: Mapping[Path, object] = {}) -> str:
    """A hash of some text, and of each file's label and contents."""
    total = hashlib.sha256(os.fsencode(text))
    for file in sorted(filter(Path.is_file, files), key=lambda file: str(files[file])):
        total.update(os.fsencode(str(files[file])))
        with contextlib.suppress(OSError), file.open("rb") as contents:
            total.update(hashlib.file_digest(contents, "sha256").digest())
    return total.hexdigest()[:32]
