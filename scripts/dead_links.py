"""Name the links that lead to no file, as when a lesson has been deleted.

`start.py copy` installs nothing, so this uses the standard library alone.
"""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from .my_lessons import parse, source_of

CODE = re.compile(r"(`+).*?\1", re.DOTALL)
# [words](target), [words](<target>), [label]: target, href="target" and src="target"
LINK = re.compile(
    r"""\]\(\s*<([^>\n]+)>|\]\(\s*((?:[^\s()]|\([^\s()]*\))+)|^\[[^^\]]+\]: +(\S+)"""
    r"""|\b(?:href|src)=["']([^"']+)""",
    re.MULTILINE,
)
ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|/")  # https:, mailto:, attachment: or a host's root


def texts_in(page: Path) -> list[str]:
    if page.suffix != ".ipynb":
        return [page.read_text("utf-8", errors="replace")]
    cells = (parse(page.read_bytes()) or {"cells": []})["cells"]
    return [source_of(cell) for cell in cells if cell["cell_type"] == "markdown"]


def files_linked_from(page: Path) -> list[str]:
    targets = [
        "".join(link) for text in texts_in(page) for link in LINK.findall(CODE.sub("", text))
    ]
    files = [unquote(re.split("[#?]", one)[0]) for one in targets if not ELSEWHERE.match(one)]
    return [file for file in dict.fromkeys(files) if file]


def dead_links(root: Path, lessons: str = "notebooks") -> list[str]:
    """A line for each link to a missing file, from the README, the docs or the folder `lessons`."""
    patterns = ["README.md", f"{lessons}/*.ipynb", "docs/*.md"]
    return [
        f"{page.relative_to(root).as_posix()} links to {file}"
        for pattern in patterns
        for page in sorted(root.glob(pattern))
        for file in files_linked_from(page)
        if not os.path.exists(page.parent / file)
    ]


def print_dead_links(root: Path, lessons: str = "notebooks") -> None:
    if links := dead_links(root, lessons):
        print("These links lead to files that are not there. Change or remove them:")
        print(*(f"  {link}" for link in links), sep="\n", flush=True)
