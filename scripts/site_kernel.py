"""Runs as each kernel of the site starts.

It fetches matplotlib for a cell that needs it, gives cells their ids and widgets their messages as
an ordinary kernel would, and lets the page know that nothing failed to download.
"""

import asyncio
import importlib
import os
import re
from contextlib import suppress
from typing import Any

import pyodide_js
from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo
from pyodide.ffi import jsnull

NEEDS_MATPLOTLIB = re.compile(r"\bplot\(|\b(import|from) +(matplotlib|pylab)|\b(nx|networkx)\.draw")
LONGEST_DOWNLOAD = 120  # seconds
PACKAGES = pyodide_js.lockfile.packages.to_py()


def lacking(names: list[str]) -> list[str]:
    loaded = pyodide_js.loadedPackages.to_py()
    return [name for name in names if PACKAGES[name]["name"] not in loaded]


async def load_matplotlib() -> None:
    """Pyodide would install it even if a part that it needs had failed, so the parts come first."""
    parts = os.environ["ASTAR_MATPLOTLIB_PARTS"].split()
    await pyodide_js.loadPackage(lacking(parts))
    if not lacking(parts):
        await pyodide_js.loadPackage("matplotlib")
        importlib.invalidate_caches()


async def wait_for_matplotlib(lines: list[str]) -> list[str]:
    """A cell cannot wait for a download in mid-run, so it waits before it starts."""
    wanted = "matplotlib" in PACKAGES and NEEDS_MATPLOTLIB.search("".join(lines))
    if wanted and lacking(["matplotlib"]):
        print("Downloading matplotlib...")
        with suppress(Exception):  # `plot` then gives a table, and an import gives its own error.
            await asyncio.wait_for(load_matplotlib(), LONGEST_DOWNLOAD)
        shell.display_pub.clear_output(wait=False)
    return lines


def add_cell_id(info: ExecutionInfo) -> None:
    """A playground finds its drawing by this, after its cell has been edited."""
    info.cell_id = shell.kernel.get_parent()["metadata"].get("cellId")


def with_none(value: Any) -> Any:
    """Pyodide turns JavaScript's null into `jsnull`, where widgets expect None."""
    if isinstance(value, dict):
        return {key: with_none(item) for key, item in value.items()}
    if isinstance(value, list):
        return [with_none(item) for item in value]
    return None if value is jsnull else value


shell: Any = get_ipython()
comms, deliver = shell.kernel.comm_manager, shell.kernel.comm_manager.comm_msg
comms.comm_msg = lambda stream, identity, message: deliver(stream, identity, with_none(message))
shell.kernel.lite_transform_manager.line_transforms.append(wait_for_matplotlib)
shell.events.register("pre_run_cell", add_cell_id)

if not lacking(os.environ["ASTAR_AT_START"].split()):
    # The slow imports are done while the first cell still shows the stepper that it came with.
    importlib.import_module("astar_lib.view.widgets.stepper")
    vars(importlib.import_module("builtins"))["_site_is_ready"] = True
