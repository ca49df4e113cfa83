"""Run the site's copy of each lesson, so that its steppers and pictures work without Python."""

import json
import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from traitlets.config import Config

from . import my_lessons

# This runs before a lesson's cells. It draws as the site does, and gives each stepper its web page.
SETUP = """
def set_up():
    from astar_lib.view import optional, web_picture
    from astar_lib.view.widgets.stepper import Stepper

    def as_page(stepper):
        note = "<p><i>Run this cell to get its menus.</i></p>" if stepper.children[2:] else ""
        return note + web_picture.embedded(stepper.page())

    optional.IN_BROWSER = True
    get_ipython().display_formatter.formatters["text/html"].for_type(Stepper, as_page)

set_up()
del set_up
"""
NEVER = "1970-01-01T00:00:00.000Z"


class Refusal(Exception):
    """Why no site was built, in words for a lecturer."""


def with_fresh_outputs(path: Path) -> bytes:
    """Run a lesson as a new student would, in a copy of its folder."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(SETUP))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = shutil.copytree(path.parent, Path(scratch, "lessons"))
        # Kernels that start together could pick the same port, so use socket files.
        sockets = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{scratch}/kernel"}
        client = NotebookClient(
            notebook,
            config=Config(KernelManager=sockets),
            kernel_name="python3",
            store_widget_state=False,
            record_timing=False,
            coalesce_streams=True,
        )
        private = {"ASTAR_PROGRESS": scratch, "IPYTHONDIR": scratch}
        try:
            client.execute(cwd=folder, env={**os.environ, **private})
        except CellExecutionError as error:
            raise Refusal(f"A cell of notebooks/{path.name} failed.\n{error}") from error
    del notebook.cells[0]
    return json.dumps(notebook).encode()


def for_the_site(path: Path) -> bytes:
    # nbformat has joined each output's lines. JupyterLite would join them with commas.
    notebook = json.loads(my_lessons.cleaned(with_fresh_outputs(path)))
    notebook["metadata"]["astar_last_typed"] = NEVER  # See site_work.js.
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["metadata"]["trusted"] = True  # or JupyterLite would show no stepper
            # A number would tell a student that their Python has run the cell.
            for numbered in [cell, *(out for out in cell["outputs"] if "execution_count" in out)]:
                numbered["execution_count"] = None
    return json.dumps(notebook).encode()


def bring_to_life(folder: Path) -> None:
    """Rewrite each notebook in a folder."""
    paths = sorted(folder.rglob("*.ipynb"))
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        contents = list(pool.map(for_the_site, paths))
    for path, content in zip(paths, contents, strict=True):
        my_lessons.write(path, content)
