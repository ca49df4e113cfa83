"""Set the course up, and start it.

    start.py          open your own copy of the lessons, in my_lessons/, where you left off
    start.py copy     only make that copy, or bring it up to date
    start.py site     build a site that runs the course in a browser (see `site --help`)
    start.py test     run the tests

Any further arguments go to JupyterLab or to pytest.
"""

from __future__ import annotations  # So that an old Python gets as far as being told so.

import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from urllib.parse import quote

OLDEST, NEWEST = (3, 11), (3, 15)  # the Pythons that the pinned versions suit
HERE = Path(__file__).resolve().parent
# Not .venv: iCloud hides the files in a dot-folder, and Python skips a hidden .pth file.
HOME = HERE / "venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = HOME / "installed.json"
SETTINGS = HERE / "scripts/overrides.json"
SAVE_IN_TURN = HERE / "scripts/save_in_turn"
KERNEL_STARTUP = HERE / "scripts/start_kernel.py"
PLUG_IN = "If that is on another drive, connect it and start again."


def wheels_only(platform: str, python: tuple[int, int]) -> list[str]:
    """pip's options for installing with no compiler."""
    if platform == "win-arm64" and python == (3, 11):
        # PyYAML, which JupyterLab needs, has no wheel here. Its source installs as plain Python.
        return ["--only-binary=:all:", "--no-binary=pyyaml"]
    return ["--only-binary=:all:"]


def answer(python: Path | str, code: str) -> bytes | None:
    """What some code prints, or None if it fails or that Python will not start."""
    try:
        return subprocess.check_output([python, "-I", "-c", code], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return None


def read_stamp() -> dict[str, str]:
    try:
        return json.loads(STAMP.read_bytes())
    except (OSError, ValueError):
        return {}


def is_sound() -> bool:
    """Was the environment made in this folder, by the Python that is running, and does it work?"""
    identity = "import pip, sys; print(sys.version)"
    same_python = answer(PYTHON, identity) == (sys.version + os.linesep).encode()
    return same_python and read_stamp().get("folder", str(HERE)) == str(HERE)


def install(extras: str) -> None:
    """Do nothing if all is in place, so that a second start needs no network."""
    lists = [
        HERE / name for name in ("requirements.txt", "scripts/constraints.txt", "pyproject.toml")
    ]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in lists)).hexdigest()
    stamp = read_stamp()
    probe = "from importlib.util import find_spec as f; assert f('astar_lib') and f('jupyterlab')"
    if stamp.get(extras) == digest and answer(PYTHON, probe) is not None:
        return
    print("Installing into venv. The first time, this takes a minute or two.", flush=True)
    python = sys.version_info[:2]
    command = [str(PYTHON), "-m", "pip", "install", *wheels_only(sysconfig.get_platform(), python)]
    if python <= NEWEST:
        command += ["-r", "requirements.txt"]
    else:
        print("This Python is newer than our pinned versions, so the latest are used.", flush=True)
    subprocess.run([*command, "-e", f".[{extras}]"], cwd=HERE, check=True)
    STAMP.write_text(json.dumps({**stamp, "folder": str(HERE), "lessons": digest, extras: digest}))


def rebuild(extras: str) -> None:
    """Make the environment afresh. If that fails, as it will offline, put the old one back."""
    old = HOME.with_name("venv.old")
    python = os.path.realpath(sys.executable)  # It may have been started by a link in venv/.
    if HOME.exists():
        print("venv is broken, has moved or is another Python's. Making a new one.", flush=True)
        shutil.rmtree(old, ignore_errors=True)
        HOME.rename(old)
    try:
        subprocess.run([python, "-m", "venv", HOME], check=True)
        install(extras)
    except BaseException:
        if old.exists():
            shutil.rmtree(HOME, ignore_errors=True)
            old.rename(HOME)
        raise
    shutil.rmtree(old, ignore_errors=True)


def prepare(extras: str) -> None:
    """Have a working environment with these extras, or exit with the reason."""
    try:
        if is_sound():
            install(extras)
        else:
            rebuild(extras)
    except subprocess.CalledProcessError:
        sys.exit("The installation failed. The lines above say why.")
    except OSError as error:
        sys.exit(f"The installation failed: {error}\nIf the course is running, stop it first.")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to finish installing.")


def wait_for_turn() -> AbstractContextManager[object]:
    """Hold a lock, so that two starts never change venv/ or my_lessons/ at the same moment.

    SQLite has the only file lock in Python that works on every system and ends with its process.
    """
    has_waited = False
    while True:
        try:
            lock = sqlite3.connect(HERE / ".start.lock", timeout=1)
            lock.execute("BEGIN EXCLUSIVE")
            return closing(lock)
        except sqlite3.Error as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                return nullcontext()  # The folder is read-only, or on a drive that has no locks.
            if not has_waited:
                print("Waiting for another start.py to finish setting up.", flush=True)
            has_waited = True


def copy_lessons() -> str:
    """Bring my_lessons/ up to date, and return the name of the lesson to open."""
    from scripts import my_lessons

    folder = HERE / "my_lessons"
    if my_lessons.broken_link(folder):
        sys.exit(f"my_lessons is a link to {folder.readlink()}, which is missing. {PLUG_IN}")
    try:
        kept = my_lessons.update(HERE)
        lesson = my_lessons.lesson_to_resume(folder)
    except OSError as error:
        sys.exit(f"my_lessons could not be brought up to date: {error}")
    for link in filter(my_lessons.broken_link, sorted(folder.glob("[!.]*"))):
        print(f"{link.name} is a link to {link.readlink()}, which is missing. {PLUG_IN}")
    if kept:
        print("These files in my_lessons may have your work in them, so they were not updated:")
        print(*(f"  {name}" for name in kept), sep="\n")
        print("To get the one in notebooks as well, rename yours and start again.")
    print(f"Your lessons are in {folder}", flush=True)
    return lesson


def set_up_jupyter() -> None:
    """Install our settings and our extension, and trust our lessons."""
    from scripts import my_lessons, trust

    shared = HOME / "share/jupyter"
    my_lessons.write(shared / "lab/settings/overrides.json", SETTINGS.read_bytes())
    shutil.copytree(SAVE_IN_TURN, shared / "labextensions/astar-save-in-turn", dirs_exist_ok=True)
    if lessons := trust.lessons_to_trust(HERE):
        subprocess.call([PYTHON, "-m", "nbformat.sign", *lessons], stdout=subprocess.DEVNULL)


def jupyterlab(lesson: str) -> list[str]:
    command = [
        "jupyterlab",
        f"--notebook-dir={HERE}",  # Not my_lessons, because the lessons link to ../docs.
        f"--LabApp.default_url=/lab/tree/my_lessons/{quote(lesson)}",
        # The user's own workspace would reopen tabs in notebooks/, where earlier versions worked.
        f"--LabApp.workspaces_dir={HOME / 'workspaces'}",
        "--ContentsManager.pre_save_hook=scripts.my_lessons.before_saving",
        # A snap browser may not read Jupyter's redirect file, and from WSL none can find it.
        "--ServerApp.use_redirect_file=False",
    ]
    if sys.platform != "win32" and os.geteuid() == 0:
        command.append("--allow-root")  # In a container, root is often the only user.
    return command


def run(command: list[str], **variables: str) -> int:
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    environment = {**variables, **os.environ, "PATH": path}  # The user's own variables win.
    process = subprocess.Popen([PYTHON, "-m", *command], cwd=HERE, env=environment)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            pass  # The child has had the Ctrl+C too, and JupyterLab asks before it stops.


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST:
        sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else None
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    if command == "copy":
        from scripts.dead_links import print_dead_links

        with wait_for_turn():
            copy_lessons()
        print_dead_links(HERE)
        return 0
    if command == "site":
        with wait_for_turn():
            prepare("lessons,site")
        return run(["scripts.build_site", f"--relative-to={Path.cwd()}", *arguments[1:]])
    if command == "test":
        with wait_for_turn():
            prepare("lessons,test")
        # A lesson's cells share a kernel, so each file stays with one process. Three keep two
        # cores busy, because a test often waits for a browser or a kernel.
        in_parallel = ["--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder"]
        return run(["pytest", *in_parallel, *arguments[1:]])
    with wait_for_turn():
        prepare("lessons")
        lesson = copy_lessons()
        set_up_jupyter()
    return run(jupyterlab(lesson) + arguments, PYTHONSTARTUP=str(KERNEL_STARTUP))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
