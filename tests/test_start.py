"""start.py, with real environments. Only pip is a stand-in, so that these need no network."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from jupyter_server.services.contents.filemanager import FileContentsManager
from jupyterlab.commands import get_app_dir
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start
from tests.support.course import ROOT, real_kernel

FILES = [
    "start.py",
    "requirements.txt",
    "pyproject.toml",
    "scripts/constraints.txt",
    "scripts/overrides.json",
    "scripts/save_in_turn/package.json",
    "notebooks/00_start_here.ipynb",
]
RUN = subprocess.run
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


class Clone:
    """A copy of start.py that notes what it would install and what it would launch."""

    def __init__(self, folder, monkeypatch):
        spec = importlib.util.spec_from_file_location("start", folder / "start.py")
        self.start = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.start)
        self.folder, self.installs, self.online = folder, [], True
        monkeypatch.setattr(subprocess, "run", self.instead_of_pip)
        monkeypatch.setattr(subprocess, "check_output", check_output)
        self.start.run = lambda command, **variables: command

    def instead_of_pip(self, command, **options):
        if command[2] == "venv":
            return RUN([*command, "--without-pip"], **options)
        if not self.online:
            raise subprocess.CalledProcessError(1, command)
        self.installs.append(command[4:])
        for name in ("pip", "astar_lib", "jupyterlab"):
            (self.packages() / f"{name}.py").touch()

    def packages(self):
        return next(self.start.HOME.rglob("site-packages"))

    def __call__(self, *arguments):
        return self.start.main(list(arguments))


def check_output(command, **options):
    return RUN(command, check=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture
def clone(tmp_path, monkeypatch):
    folder = tmp_path / "my course"
    folder.mkdir()
    for name in FILES:
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        shutil.copy(ROOT / name, folder / name)
    return Clone(folder, monkeypatch)


def test_a_student_gets_wheels_once_and_test_tools_only_for_tests(clone):
    assert clone()[0] == clone()[0] == "jupyterlab"
    (first,) = clone.installs
    assert first[0] == "--only-binary=:all:" and first[-1] == ".[lessons]"
    assert clone("test", "-k", "maze")[-2:] == ["-k", "maze"]
    clone(), clone("test")
    assert [install[-1] for install in clone.installs] == [".[lessons]", ".[lessons,test]"]


def test_python_finds_no_dot_folder_for_icloud_to_hide(clone):
    clone()
    assert not any(part[0] == "." for part in clone.packages().relative_to(clone.folder).parts)


def lose_python(clone, monkeypatch):
    for path in clone.start.PYTHON.parent.glob("python*"):
        path.unlink()
    if os.name != "nt":
        clone.start.PYTHON.symlink_to(clone.folder / "uninstalled")


def use_another_python(clone, monkeypatch):
    monkeypatch.setattr(sys, "version", "3.12.0 (another build)")


def lose_pip(clone, monkeypatch):
    (clone.packages() / "pip.py").unlink()


@pytest.mark.parametrize("mishap", [lose_python, use_another_python, lose_pip])
def test_an_unsound_environment_is_made_afresh(clone, monkeypatch, mishap):
    clone()
    (clone.start.HOME / "left over").touch()
    mishap(clone, monkeypatch)
    assert clone()[0] == "jupyterlab" and len(clone.installs) == 2
    assert clone.start.answer(clone.start.PYTHON, "import pip") == b""
    assert not list(clone.folder.glob("*/left over"))


def test_a_moved_clone_is_installed_afresh(clone, monkeypatch):
    clone()
    moved = Clone(clone.folder.rename(clone.folder.with_name("elsewhere")), monkeypatch)
    moved(), moved()
    assert len(moved.installs) == 1


@pytest.mark.parametrize(
    "name", ["scripts/constraints.txt", "venv/installed.json", "jupyterlab.py"]
)
def test_new_pins_a_damaged_stamp_or_a_lost_package_install_again(clone, name):
    clone()
    if name.endswith(".py"):
        (clone.packages() / name).unlink()
    else:
        (clone.folder / name).write_text("# changed")
    clone(), clone()
    assert len(clone.installs) == 2


def test_trying_another_python_offline_keeps_the_environment_that_works(clone, monkeypatch):
    clone()
    clone.online = False
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="installation failed"):
        use_another_python(clone, patch)
        clone()
    assert clone()[0] == "jupyterlab"


def test_a_python_newer_than_the_pins_gets_the_latest_wheels(clone):
    clone.start.NEWEST = (3, 10)
    clone()
    assert "requirements.txt" not in clone.installs[0]


def test_it_opens_the_students_own_copy(clone):
    assert "--LabApp.default_url=/lab/tree/my_lessons/00_start_here.ipynb" in clone()
    mine = clone.folder / "my_lessons"
    (mine / "03 mine.ipynb").write_bytes((mine / "00_start_here.ipynb").read_bytes())
    assert "--LabApp.default_url=/lab/tree/my_lessons/03%20mine.ipynb" in clone()


def test_jupyter_accepts_the_hook_that_keeps_progress_out_of_saved_lessons(clone):
    (hook,) = [word.split("=")[1] for word in clone() if "pre_save_hook" in word]
    jupyter = FileContentsManager(root_dir=str(clone.folder), pre_save_hook=hook)
    jupyter.notary = NotebookNotary(data_dir=str(clone.folder))
    table = new_output("stream", text="1 of 42 passed")
    notebook = new_notebook(cells=[new_code_cell("exercises.progress()", outputs=[table])])
    jupyter.save({"type": "notebook", "content": notebook}, "my_lessons/mine.ipynb")
    assert "1 of 42" not in (clone.folder / "my_lessons/mine.ipynb").read_text()


def test_only_the_site_installs_its_tools_and_a_copy_installs_nothing(clone):
    assert clone("copy") == 0 and (clone.folder / "my_lessons/00_start_here.ipynb").exists()
    assert not clone.installs
    assert clone("site", "--out", "www")[-2:] == ["--out", "www"]
    assert [install[-1] for install in clone.installs] == [".[lessons,site]"]


def test_the_settings_are_ones_that_jupyterlab_has(clone):
    clone()
    installed = clone.start.HOME / "share/jupyter/lab/settings/overrides.json"
    for plugin, values in json.loads(installed.read_text()).items():
        (schema,) = Path(get_app_dir()).parent.glob(f"**/schemas/{plugin.replace(':', '/')}.json")
        assert values.keys() <= json.loads(schema.read_bytes())["properties"].keys()


def test_a_kernel_starts_with_the_slow_imports_done_and_no_name_defined():
    with real_kernel(PYTHONSTARTUP=str(start.KERNEL_STARTUP)) as kernel:
        assert kernel.run("import sys", "{'matplotlib.figure', 'anywidget'} <= {*sys.modules}")
        assert kernel.run("", "'astar_lib' in globals()") is False


def pins(name):
    lines = (ROOT / name).read_text().splitlines()
    found = [Requirement(line) for line in lines if line[:1].isalpha()]
    return {
        canonicalize_name(pin.name): str(pin.specifier).removeprefix("==")
        for pin in found
        if not pin.marker or pin.marker.evaluate()
    }


def test_all_that_any_command_installs_is_pinned_within_its_bounds():
    plain, every = pins("requirements.txt"), pins("scripts/constraints.txt")
    assert {"jupyterlab", "networkx", "matplotlib", "ipywidgets", "nbval"} <= plain.keys()
    assert plain.items() <= every.items() and "pyamaze" not in every
    extras = PROJECT["optional-dependencies"]
    used = [extras[name] for name in ("lessons", "site", "test")]
    for wanted in map(Requirement, PROJECT["dependencies"] + sum(used, [])):
        assert every[canonicalize_name(wanted.name)] in wanted.specifier, wanted
