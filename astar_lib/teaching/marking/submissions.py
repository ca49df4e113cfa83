"""Sort the files of a download into one submission for each student."""

import os
import re
import shutil
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ...readers.files import MAX_MEGABYTES
from .download import Contents, Unpacker, safe_name

MOST_NESTED_ZIPS = 2


@dataclass
class Submission:
    """All the files of one student."""

    student: str
    rows: tuple[int, ...] = ()  # in the roster, if there is one. A group has several.
    contents: Contents = field(default_factory=dict)
    # For each file, its entry: the outermost file or folder, whose name says whose it is.
    entries: dict[Path, str] = field(default_factory=dict)
    own_names: dict[str, str] = field(default_factory=dict)  # of files that a platform has renamed
    problems: list[str] = field(default_factory=list)  # why some of their files were not opened
    is_late: bool = False

    def add(self, entry: str, files: Contents, own_name: str = "") -> None:
        self.contents |= files
        self.entries |= dict.fromkeys(files, entry)
        self.own_names[entry] = own_name or entry

    @property
    def files(self) -> list[Path]:
        """The notebooks and Python files. If there are none, any loose file may be a notebook."""
        found = [file for file in self.contents if is_notebook(file) or file.suffix == ".py"]
        loose = [file for file in self.contents if self.is_loose(file) and not is_zip(file)]
        return sorted(found or filter(Path.is_file, loose), key=self.label)

    def label(self, file: Path) -> str:
        return printable(str(self.contents[file]))

    def is_loose(self, file: Path) -> bool:
        """Does the file's own name say whose it is, as on Canvas, and not a folder's?"""
        return self.contents[file].name == self.entries[file]

    def extras(self, notebook: Path) -> Contents:
        """The files beside a notebook and below it, under the names that the student gave them."""
        home, found = self.contents[notebook].parent, {}
        for file in sorted(self.contents, key=self.label):  # Of two attempts, the later one counts.
            if file.is_file() and not is_notebook(file) and home in self.contents[file].parents:
                *parents, name = self.contents[file].relative_to(home).parts
                if not any(is_zip(Path(parent)) for parent in parents):
                    path = map(safe_name, [*parents, self.own_names.get(name, name)])
                    found[PurePosixPath(*path)] = file
        return {file: path for path, file in found.items()}

    def feedback_name(self) -> str:
        """A path that starts as the student's own does, so that a platform knows whose it is."""
        file = (self.files or list(self.contents))[0]
        entry = printable(self.entries[file])
        is_file = self.is_loose(file) or is_zip(Path(entry))
        return f"{entry}{'-' if is_file else '/'}feedback.html"

    def unzip_own_files(self, unpacker: Unpacker) -> None:
        newest = self.contents
        for _ in range(MOST_NESTED_ZIPS):
            zips, newest = [file for file in newest if is_zip(file) and file.is_file()], {}
            for file in zips:
                try:
                    unpacked = unpacker.unzip(file, self.contents[file])
                except ValueError as error:
                    self.problems.append(printable(str(error)))
                else:
                    newest |= unpacked
                    self.entries |= dict.fromkeys(unpacked, self.entries[file])
            self.contents |= newest


def copy_files(files: Contents, folder: Path) -> None:
    """The smallest first, up to the limit."""
    room = MAX_MEGABYTES * 10**6
    for file in sorted(files, key=os.path.getsize):
        if (room := room - os.path.getsize(file)) >= 0:
            (folder / files[file]).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / files[file])


def by_entry(contents: Contents, depth: int = 0) -> dict[str, Contents]:
    """The files under each name at this depth."""
    entries: dict[str, Contents] = defaultdict(dict)
    for file, label in contents.items():
        if parts := label.parts[depth:]:
            entries[parts[0]][file] = PurePosixPath(*parts)
    return entries


def one_for_each_entry(contents: Contents) -> list[Submission]:
    """With no roster, every top-level file or folder is one student."""
    entries, submissions = by_entry(contents), dict[str, Submission]()
    stems = {entry: entry_stem(entry, files) for entry, files in entries.items()}
    # ada.ipynb beside a folder ada may be somebody else, and then keeps its whole name.
    for entry in sorted(stems, key=lambda e: (e != stems[e], not is_notebook(Path(e)), e)):
        student = printable(entry if printable(stems[entry]) in submissions else stems[entry])
        while student in submissions:
            student += " (again)"
        submissions[student] = Submission(student)
        submissions[student].add(entry, entries[entry])
    return list(submissions.values())


def entry_stem(entry: str, files: Contents) -> str:
    """A folder's whole name, or a file's without its suffix."""
    is_folder = any(len(label.parts) > 1 or file.is_dir() for file, label in files.items())
    return entry if is_folder else PurePosixPath(entry).stem


def without_wrapper(contents: Contents) -> Contents:
    """Drop the top folder from every path, if the zip is of one folder that holds the class."""
    tops = {label.parts[0] for label in contents.values()}
    handed_in = [f for f in contents if is_notebook(f) or is_zip(f)] or contents
    if len(tops) > 1 or len(handed_in) < 2:
        return contents
    return {file: label.relative_to(*tops) for file, label in contents.items()}


def is_notebook(file: Path) -> bool:
    """A browser may save lab.ipynb as lab.ipynb.txt or lab.ipynb.json."""
    return ".ipynb" in file.name.lower() and not is_zip(file)


def is_zip(file: Path) -> bool:
    return file.suffix.lower() == ".zip"


def printable(name: str) -> str:
    """Replace line breaks and undecodable bytes, which a file's name can hold."""
    return re.sub(r"[\x00-\x1f]", "?", name.encode(errors="replace").decode())
