"""Close a stepper, and so free its memory, once the cell that made or showed it is run again.

Otherwise ipywidgets would keep every widget, and IPython every cell's result, for ever.
"""

import re

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from ipywidgets import Widget

RESULT_NAME = re.compile(r"_+\d*")  # _, __, _7: the variables in which IPython keeps results
cells_of: dict[Widget, set[str]] = {}  # the cells whose latest run made or showed each widget
in_this_run: set[Widget] = set()


def running_cell() -> str | None:
    """The id of the cell being run. None outside a notebook, and in a widget's callback."""
    shell = get_ipython()
    return cell_id(shell.displayhook.exec_result) if shell else None


def cell_id(run: ExecutionResult | None) -> str | None:
    """Where the host gives cells no id, the cell's code stands in for one."""
    return (run.info.cell_id or run.info.raw_cell) if run and run.info else None


def close_on_rerun(widget: Widget) -> None:
    shell = get_ipython()
    if shell and running_cell():
        shell.events.register("post_run_cell", close_unused)  # A repeat is ignored.
        in_this_run.add(widget)


def close_unused(run: ExecutionResult | None) -> None:
    """Close each widget that no cell shows and no variable names."""
    shell, cell = get_ipython(), cell_id(run)
    if shell is None or cell is None:
        return
    for cells in cells_of.values():
        cells.discard(cell)
    while in_this_run:
        cells_of.setdefault(in_this_run.pop(), set()).add(cell)

    named = {id(value) for name, value in shell.user_ns.items() if not RESULT_NAME.fullmatch(name)}
    for widget, cells in list(cells_of.items()):
        if not cells and id(widget) not in named:
            del cells_of[widget]
            widget.close()
            drop_result(shell, widget)


def drop_result(shell: InteractiveShell, result: object) -> None:
    """Remove a cell's result from IPython's Out[7] and _7, and from _, __ and ___."""
    results = shell.user_ns["Out"]
    for count in [count for count, value in results.items() if value is result]:
        del results[count]
    for names in (shell.user_ns, shell.user_ns_hidden, vars(shell.displayhook)):
        for name in [name for name, value in names.items() if value is result]:
            names[name] = ""
