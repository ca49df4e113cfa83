"""Find, read and write the files that users name."""

import codecs
import gc
import locale
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path

FileName = str | os.PathLike[str]
MAX_MEGABYTES = 50


@contextmanager
def collector_paused() -> Iterator[None]:
    """Turn the garbage collector off, which about halves the time to read a large map or maze.

    Never run a user's code in here: the memory of its garbage would not be freed.
    """
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def bundled(name: str) -> Path:
    return Path(str(files("astar_lib.data") / f"{name}.csv"))


def find_file(name: FileName, built_in: Sequence[str] = (), megabytes: int = MAX_MEGABYTES) -> Path:
    """Check that a file exists and is within the size limit. A misspelt name gets a suggestion."""
    if not isinstance(name, str | os.PathLike) or "\n" in str(name):
        raise ValueError(
            "Give the name of a file, in quotes. A search takes a graph, or a dict of roads "
            "or of estimates, as it is, and make_grid(...) takes the rows of a maze."
        )
    path = Path(name).expanduser()
    if not path.is_file():
        close = get_close_matches(str(path), [*built_in, *map(str, path.parent.glob("*.*"))], n=1)
        advice = f" Did you mean {close[0]!r}?" if close else ""
        names = f" The built-in names are {', '.join(built_in)}." if built_in else ""
        folder = path.absolute().parent
        raise ValueError(f"There is no file called {path.name!r} in {folder}.{advice}{names}")
    if path.stat().st_size > megabytes * 1_000_000:
        raise ValueError(f"{path.name} is over the limit of {megabytes} MB.")
    return path


def detect_encoding(path: Path, code_page: str | None = None) -> str:
    """UTF-8, UTF-16 or `code_page`. By default that is the one that Excel on this computer uses."""
    import charset_normalizer

    try:
        name = codecs.lookup(code_page or locale.getencoding()).name
    except LookupError:
        raise ValueError(f'There is no encoding called {code_page!r}. One is "cp1250".') from None
    if not code_page and name in ("utf-8", "ascii"):
        name = "cp1252"
    matches = charset_normalizer.from_path(
        path, threshold=1, cp_isolation=["utf-8", "utf-16", name]
    )
    # Unicode comes first. `best()` prefers what looks like prose, and so garbles "A→B".
    match = min(matches, key=lambda match: "utf" not in match.encoding, default=None)
    if match is None or "\0" in str(match):
        raise ValueError(
            f"{path.name} is not plain text in UTF-8 or {name}. "
            'In a spreadsheet, use Save As and choose "CSV UTF-8".'
        )
    return match.encoding


def read_text(path: Path, encoding: str | None = None) -> str:
    return path.read_text(detect_encoding(path, encoding)).removeprefix("\ufeff")


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Replace no file until all have been written, so that a full disk leaves the old ones."""
    drafts = {}
    try:
        for path, data in contents.items():
            if path.is_dir() or not path.parent.is_dir():
                raise ValueError(
                    f"Cannot save to {path}. Give a file name in a folder that exists."
                )
            drafts[path] = path.with_name(f".{os.urandom(8).hex()}.tmp")
            drafts[path].write_bytes(data)
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def line_error(path: Path, line: int, cause: str) -> ValueError:
    return ValueError(f"{path.name}, line {line}: {cause}")
