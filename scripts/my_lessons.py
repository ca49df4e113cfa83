"""Keep a student's own copy of notebooks/ in my_lessons/, and know where they left off.

A notebook counts as changed when the text of its cells is. Running it, and saving what it
printed, change nothing. start.py imports this before anything is installed, so it uses the
standard library alone.
"""

import hashlib
import html
import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HANDED_OUT = ".handed_out.json"
LAST_EDIT = ".last_edit.json"
REPLACED = ".replaced"
# The fingerprint of every version of the course's files. Running all the lessons with
# run_notebooks.py adds the new ones.
PUBLISHED = "scripts/published.txt"
FIRST_STILL = "first_still"  # in an output's metadata: see telling_stills.py
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
GAP = re.compile(r"\.\.\.|NotImplementedError")


def source_of(cell: Json) -> str:
    return "".join(cell["source"]).strip()


def tags_of(cell: Json) -> list[str]:
    return cell["metadata"].get("tags", [])


def is_progress_cell(cell: Json) -> bool:
    last_line = source_of(cell).rpartition("\n")[2]
    return cell["cell_type"] == "code" and last_line == "exercises.progress()"


def clear_output(cell: Json) -> None:
    cell.update(outputs=[], execution_count=None)
    cell["metadata"].pop("collapsed", None)
    cell["metadata"].pop("jupyter", None)


def clear_progress(notebook: Json) -> None:
    """A saved table of progress is out of date after the next pass."""
    for cell in filter(is_progress_cell, notebook["cells"]):
        clear_output(cell)


def drop_widgets(notebook: Json) -> None:
    """Leave only the still picture, or the text, of each widget whose state is not saved."""
    saved = notebook.get("metadata", {}).get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if WIDGET_VIEW in data and data[WIDGET_VIEW].get("model_id") not in saved:
                del data[WIDGET_VIEW]


def show_as_for_student(output: Json) -> None:
    """Put back a stepper's first picture, and write it as HTML, where Jupyter reads alt text."""
    data, metadata = output.get("data", {}), output.get("metadata", {})
    if "image/png" in data and "alt" in metadata.get("image/png", {}):
        published = {"png": data.pop("image/png"), **metadata.pop("image/png")}
        picture = metadata.pop(FIRST_STILL, published)
        alt, png = html.escape(picture["alt"]), "".join(picture["png"]).strip()
        data["text/html"] = f'<img alt="{alt}" src="data:image/png;base64,{png}">'


def parse(content: bytes) -> Json | None:
    """The notebook in a file, or None if it holds anything else, such as git's conflict marks."""
    try:
        notebook = json.loads(content)
        well_formed = all({"cell_type", "metadata", "source"} <= {*c} for c in notebook["cells"])
    except (ValueError, KeyError, TypeError):
        return None
    return notebook if well_formed else None


def cleaned(content: bytes, keep_spoilers: bool = False) -> bytes:
    """A notebook without its spoilers, saved progress and dead widgets. Any other file as it is."""
    if not (notebook := parse(content)):
        return content
    clear_progress(notebook)
    drop_widgets(notebook)
    for cell in notebook["cells"]:
        if "spoiler" in tags_of(cell) and "outputs" in cell and not keep_spoilers:
            clear_output(cell)
        for output in cell.get("outputs", []):
            show_as_for_student(output)
    if notebook == parse(content):
        return content
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def student_copy(path: Path) -> bytes:
    return cleaned(path.read_bytes())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def cells_fingerprint(notebook: Json) -> str:
    """Empty cells are left out, because Shift+Enter adds one at the end of a notebook."""
    cells = [(cell["cell_type"], source_of(cell)) for cell in notebook["cells"] if source_of(cell)]
    return digest(json.dumps(cells).encode())


def fingerprint(content: bytes) -> str:
    """The same for two files that differ in nothing that a student has typed."""
    notebook = parse(content)
    return cells_fingerprint(notebook) if notebook else digest(content)


def answered(content: bytes) -> set[str]:
    """The text of each exercise cell whose gap has been filled."""
    cells = (parse(content) or {"cells": []})["cells"]
    sources = {source_of(cell) for cell in cells if "exercise" in tags_of(cell)}
    return {source for source in sources if not GAP.search(source)}


def read_json(path: Path) -> Json:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}


def write(path: Path, content: bytes) -> None:
    """Write the whole file or, if that fails, leave the old one."""
    path = path.resolve()  # so that a link stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    draft.write_bytes(content)
    draft.replace(path)


def write_json(path: Path, value: Json) -> None:
    write(path, (json.dumps(value, indent=1, sort_keys=True) + "\n").encode())


def git(root: Path, *arguments: str) -> bytes | None:
    """What git prints. None if it fails or is not installed, or if the course is not a clone."""
    if not (root / ".git").exists():
        return None
    try:
        return subprocess.check_output(["git", "-C", root, *arguments], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return None


def from_git(root: Path, revision: str, name: str) -> bytes | None:
    return git(root, "show", f"{revision}:notebooks/{name}")


def versions(root: Path, name: str) -> tuple[bytes, bytes | None]:
    """A file in notebooks/ with any edits, and as the course has it: None for a student's own."""
    content = (root / "notebooks" / name).read_bytes()
    if name.startswith("."):
        return content, None
    if not git(root, "rev-parse", "HEAD"):
        return content, content
    published = from_git(root, "MERGE_HEAD", name) or from_git(root, "HEAD", name)
    if name.endswith(".ipynb") and not parse(content):
        # After a conflict, git's index still has both sides whole. One is the student's.
        sides = [from_git(root, stage, name) for stage in (":2", ":3")]
        content = next((side for side in sides if side and side != published), content)
    return content, published


def listed_fingerprints(root: Path) -> list[str]:
    return (root / PUBLISHED).read_text().split() if (root / PUBLISHED).exists() else []


def published_fingerprints(root: Path, name: str) -> Iterator[str]:
    """Each version of a file that the course has had: those listed, then those committed."""
    yield from listed_fingerprints(root)
    commits = git(root, "log", "--full-history", "--format=%H", "--", f"notebooks/{name}") or b""
    for commit in commits.decode().split():
        yield fingerprint(from_git(root, commit, name) or b"")


def list_as_published(root: Path) -> None:
    """List what notebooks/ holds now, so that a later version can replace it without git."""
    names = [name for name in files_in(root / "notebooks") if not name.startswith(".")]
    new = [fingerprint((root / "notebooks" / name).read_bytes()) for name in names]
    lines = dict.fromkeys(listed_fingerprints(root) + new)
    write(root / PUBLISHED, "".join(f"{line}\n" for line in lines).encode())


def files_in(folder: Path) -> list[str]:
    paths = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    caches = {".ipynb_checkpoints", "__pycache__"}
    return [path.as_posix() for path in paths if caches.isdisjoint(path.parts)]


def lessons_in(folder: Path) -> list[Path]:
    """The notebooks that can be read, which an editor's lock or a broken link cannot."""
    return [path for path in sorted(folder.glob("[!.]*.ipynb")) if os.path.isfile(path)]


def broken_link(path: Path) -> Path | None:
    """The link on the way to a file that leads nowhere, as to a drive that is not plugged in."""
    links = filter(os.path.islink, [path, *path.parents])
    return next((link for link in links if not os.path.exists(link)), None)


def set_aside(folder: Path, name: str) -> None:
    """Keep a copy even of an untouched notebook, since its outputs may hold a drawing."""
    path = folder / name
    content = path.read_bytes()
    write(folder / REPLACED / f"{path.stem}.{digest(content)}{path.suffix}", content)


def replace(folder: Path, name: str, content: bytes, modified: float) -> None:
    """Put a file in place, and keep what was there."""
    path = folder / name
    if path.exists():
        if path.read_bytes() == content:
            return
        set_aside(folder, name)
    write(path, content)
    os.utime(path, (modified, modified))


def update(root: Path) -> list[str]:
    """Bring my_lessons/ up to date. Returns the changed files that were kept out of the update."""
    folder, kept = root / "my_lessons", []
    record = read_json(folder / HANDED_OUT)
    for name in files_in(root / "notebooks"):
        source, copy, before = root / "notebooks" / name, folder / name, record.get(name, {})
        version, untouched = digest(source.read_bytes()), before.get("untouched")
        is_new = before.get("version") != version
        if broken_link(copy) or (copy.exists() and untouched and not is_new):
            continue
        content, published = versions(root, name)
        if published is None and not is_new:
            continue  # Only the course's own files come back when deleted.
        mine = copy.read_bytes() if copy.exists() else None
        if mine is None or is_replaceable(root, name, mine, content):
            replace(folder, name, cleaned(content), source.stat().st_mtime)
            untouched = fingerprint(published) if published is not None else None
        else:
            if is_new and fingerprint(content) not in (untouched, fingerprint(mine)):
                kept.append(name)
            if not before:  # It was moved here from an older version's notebooks/.
                replace(folder, name, cleaned(mine, keep_spoilers=True), copy.stat().st_mtime)
            if published is not None and not untouched:
                untouched = fingerprint(published)
        record[name] = {"version": version, "untouched": untouched}
    withdraw_dropped(root, record)
    write_json(folder / HANDED_OUT, record)
    return kept


def withdraw_dropped(root: Path, record: Json) -> None:
    """Set aside each lesson that has left notebooks/, unless the student has typed in it."""
    for copy in lessons_in(root / "my_lessons"):
        is_dropped = copy.name in record and not (root / "notebooks" / copy.name).exists()
        if is_dropped and is_replaceable(root, copy.name, copy.read_bytes(), b""):
            set_aside(copy.parent, copy.name)
            copy.unlink()
            del record[copy.name]


def is_replaceable(root: Path, name: str, mine: bytes, new: bytes) -> bool:
    """Can a student's copy be replaced with no loss? Text that was never published is theirs."""
    is_published = fingerprint(mine) in published_fingerprints(root, name)
    # Answers that a student has committed in notebooks/ are in git's history too.
    return is_published and answered(mine) <= answered(new)


def note_edit(folder: Path, name: str, notebook: Json) -> None:
    """Make this the lesson to resume, if its cells have changed since it was last looked at."""
    state = read_json(folder / LAST_EDIT)
    seen, now = state.setdefault("seen", {}), cells_fingerprint(notebook)
    if seen.get(name) == now:
        return
    seen[name] = now
    untouched = read_json(folder / HANDED_OUT).get(name, {}).get("untouched")
    if now != untouched and any(map(source_of, notebook["cells"])):
        state["lesson"] = name
    write_json(folder / LAST_EDIT, state)


def lesson_to_resume(folder: Path) -> str:
    """The notebook that was typed in last, be it in start.py's JupyterLab or in another editor."""
    for path in sorted(lessons_in(folder), key=os.path.getmtime):
        if notebook := parse(path.read_bytes()):
            note_edit(folder, path.name, notebook)
    name = read_json(folder / LAST_EDIT).get("lesson")
    return name if name and (folder / name).exists() else first_lesson(folder)


def first_lesson(folder: Path) -> str:
    return min((path.name for path in lessons_in(folder)), default="")


def before_saving(model: Json, path: str, contents_manager: Any) -> None:
    """Jupyter's `pre_save_hook`."""
    if model["type"] == "notebook":
        clear_progress(model["content"])
        file = Path(contents_manager.root_dir, path)
        if file.parent.name == "my_lessons":
            note_edit(file.parent, file.name, model["content"])
