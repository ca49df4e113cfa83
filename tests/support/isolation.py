"""Keep every test away from a student's files, and every kernel away from the others.

This holds for tests/, for a lesson's cells under nbval, and for docstrings.
"""

import itertools
import os
import re
import shutil
import tempfile
from pathlib import Path

import nbval.plugin
import pytest
from jupyter_client import KernelManager
from nbval.kernel import RunningKernel

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
# Students of earlier versions kept notebooks of their own here, such as 04_mazes-Copy1.ipynb.
LESSONS = [
    path for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")) if re.fullmatch(r"\w+", path.stem)
]
DATA_FILES = [path for path in NOTEBOOKS.glob("[!.]*.*") if path.suffix != ".ipynb"]

SCRATCH = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["ASTAR_PROGRESS"] = SCRATCH.name
# Kernels that share IPython's history can find it locked, and say so in a cell's output.
os.environ["IPYTHONDIR"] = SCRATCH.name


def copy_of_the_course():
    """A new folder with the lessons and the files that they read."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    for path in LESSONS + DATA_FILES:
        shutil.copy(path, folder)
    return folder


def kernel_in_a_copy(name, cwd, **options):
    return RunningKernel(name, cwd=str(copy_of_the_course()), **options)


def use_socket_files():
    """Jupyter picks free TCP ports before a kernel binds them, and another may get in between."""
    numbers, create = itertools.count(), KernelManager.__init__

    def create_with_files(self, **options):
        sockets = os.path.join(SCRATCH.name, f"k{next(numbers)}")
        create(self, **{"transport": "ipc", "ip": sockets, **options})

    KernelManager.__init__ = create_with_files


def pytest_configure():
    # The tests start about a hundred Pythons. None should compile the library again, or start
    # threads for linear algebra.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    nbval.plugin.RunningKernel = kernel_in_a_copy
    if os.name != "nt":
        use_socket_files()


def pytest_ignore_collect(collection_path):
    return (collection_path.parent == NOTEBOOKS and collection_path not in LESSONS) or None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """Give each test, and its kernels, an empty record of passes.

    This is no fixture, because nbval's cells take none.
    """
    os.environ["ASTAR_PROGRESS"] = tempfile.mkdtemp(dir=SCRATCH.name)
    return (yield)


def pytest_unconfigure():
    SCRATCH.cleanup()
