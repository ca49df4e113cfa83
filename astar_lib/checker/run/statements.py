"""Run a notebook's statements within limits, with no kernel, and bring back copies of variables."""

import ast
import linecache
from pathlib import Path
from typing import Any

from .job import Outcome, plain_value
from .packing import PackedFunction, Unsendable, pack
from .runner import Runner

STATEMENT_SECONDS = 10
STATEMENT_MEMORY = 10**9


class Namespace(Runner):
    """A notebook's variables, held in the limited process, and lost if it is stopped."""

    def __init__(self) -> None:
        # The path is copied with each function, so a relative one lets equal answers pack alike.
        super().__init__({"__name__": "__main__", "__file__": "./script.py"})

    def apply(self, action: Any, *arguments: object) -> Outcome:
        """Call `action(variables, *arguments)` there."""
        limits: dict[str, Any] = {"seconds": STATEMENT_SECONDS, "memory": STATEMENT_MEMORY}
        return self.run([arguments], through=action, **limits)


def execute(variables: dict, statement: ast.stmt, file: str, source: str) -> None:
    """`source` is that of the statement's cell, from which reports will quote."""
    linecache.cache[file] = (0, None, source.splitlines(keepends=True), file)
    variables["get_ipython"] = lambda: Magics(variables)
    future = getattr(variables.get("annotations"), "compiler_flag", 0)
    exec(compile(ast.Module([statement], []), file, "exec", future), variables)


def copy_of(variables: dict, name: str) -> PackedFunction | str | None:
    """None if there is no such variable. If it cannot be copied, text that names the obstacle."""
    if name not in variables:
        return None
    try:
        return pack(plain_value(variables[name]))
    except Unsendable as error:
        return str(error)


class Magics:
    """Stands in for IPython. Shell commands, `%pip` and magics that define nothing are ignored."""

    def __init__(self, variables: dict) -> None:
        self.variables = variables

    def system(self, command: str) -> None:
        pass

    def getoutput(self, command: str) -> None:
        raise OSError(f"!{command} is not run here")

    def run_line_magic(self, name: str, line: str) -> None:
        if name in ("store", "cd", "pylab") or (name == "run" and ".ipynb" in line):
            raise OSError(f"%{name} {line} is not run here")
        if name == "run":
            script = file_named_in(line).with_suffix(".py").absolute()
            exec(compile(script.read_bytes(), script, "exec"), self.variables)

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name == "writefile":
            mode = "a" if {"-a", "--append"} & set(line.split()) else "w"
            with file_named_in(line).open(mode, encoding="utf-8") as file:
                file.write(body)


def file_named_in(line: str) -> Path:
    return Path(next(word for word in line.split() if not word.startswith("-")).strip("'\""))
