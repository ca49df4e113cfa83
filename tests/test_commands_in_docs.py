"""Each block of commands in the manual does the same when pasted into bash and into zsh.

At its prompt zsh, the Mac's shell, takes `# a comment` as arguments, and refuses `.[extra]`.
"""

import os
import re
import shutil
import subprocess

import pytest

from tests.support.course import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "data/README.md"]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"\s*(python3?|pip|git|jupyter|venv/\S+) ")
SHELLS = {"bash": ["--norc", "--noprofile", "--noediting", "-i"], "zsh": ["-f", "+Z", "-i"]}
# No real program runs: PATH is empty, and each command only notes its arguments.
NOTE = "{ printf '[%s]' \"$@\" >> calls; echo >> calls; }"
SET_UP = f"note() {NOTE}\ncommand_not_found_handle() {NOTE}\ncommand_not_found_handler() {NOTE}\n"


def command_blocks():
    for page in sorted(PAGES):
        for language, text in BLOCK.findall(page.read_text("utf-8")):
            if language in ("sh", "bash", "shell", "console") or COMMAND.match(text):
                yield pytest.param(text, id=page.name)


def pasted(shell, text, folder):
    """The commands that an interactive shell runs for this text."""
    if not (program := shutil.which(shell)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{shell} is not installed")
    folder = folder / shell
    folder.mkdir()
    (folder / "calls").touch()
    # The shell would not look on PATH for `cd` or `venv/bin/python`.
    words = set(re.findall(r"^ *([\w./]+) ", text, re.MULTILINE)) - {"echo", "printf"}
    stand_ins = "".join(f'{word}() {{ note {word} "$@"; }}\n' for word in words)
    subprocess.run(
        [program, *SHELLS[shell]],
        input=SET_UP + stand_ins + text,
        text=True,
        cwd=folder,
        env={"PATH": str(folder), "HOME": str(folder.parent)},
        capture_output=True,
        start_new_session=True,  # away from the terminal that runs the tests
        timeout=60,
    )
    return (folder / "calls").read_text().splitlines()


@pytest.mark.parametrize("text", list(command_blocks()))
def test_a_block_pastes_into_bash_and_zsh(text, tmp_path):
    calls = pasted("bash", text, tmp_path)
    assert len(calls) >= len(list(filter(str.strip, text.replace("\\\n", "").splitlines())))
    assert pasted("zsh", text, tmp_path) == calls


@pytest.mark.parametrize("text", ["python3 start.py  # on Windows: py\n", "pip install .[test]\n"])
def test_what_zsh_reads_differently_is_noticed(text, tmp_path):
    assert pasted("zsh", text, tmp_path) != pasted("bash", text, tmp_path)
