"""Read a saved notebook, and work out which of its statements an answer needs. Nothing is run."""

import ast
import json
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from symtable import SymbolTable, symtable
from typing import NamedTuple

from ..readers.files import MAX_MEGABYTES, read_text

# Magics that only wrap ordinary code: the first line of a cell, or the start of a line.
WRAPPERS = re.compile(r"\A%%(?:time|capture|prun)\b.*|^([ \t]*(?:\w[\w, ]*= *)?)%time +", re.M)
# Statements that can matter to an answer although they share no name with it.
SETTING_UP = re.compile(
    r"import \*|__future__|sys\.path\b|os\.chdir|_magic\('(writefile|store|cd|pylab)'"
)
# Code that makes names from text, so that any statement of the notebook may be needed.
DYNAMIC = re.compile(r"(?<![.\w])(exec\(|globals\(\)|(locals|vars)\(\)\[)|_magic\('run'")

DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


class Statement(NamedTuple):
    """One statement at the top level of a cell."""

    cell: int
    tree: ast.stmt
    text: str
    sets: set[str]  # the x of `def x`, `import x`, `x = ...`, `x[key] = ...` and `x.method(...)`
    uses: set[str]  # the notebook's variables that it reads, inside its functions too

    @property
    def sets_when_called(self) -> set[str]:
        """The x of `global x`."""
        parts = ast.walk(self.tree)
        return {name for part in parts if isinstance(part, ast.Global) for name in part.names}


class NotebookCell:
    def __init__(self, number: int, source: str, is_code: bool, tags: list) -> None:
        self.number, self.is_code, self.tags = number, is_code, tags
        # The kernel numbers a cell's lines from the first that is not blank.
        self.source = re.sub(r"\A\s*\n", "", source.replace("\r\n", "\n"))
        self.file = f"<cell {number}, {zlib.crc32(self.source.encode()):x}>"  # in tracebacks
        self.statements = statements_in(self.source, number) if is_code else []
        self.defines = [name for one in self.statements for name in defined_by(one.tree)]


class Notebook:
    def __init__(self, path: Path) -> None:
        """The ValueError says what is wrong with the file. A .py file is a notebook of one cell."""
        self.cells = read_cells(path)
        self.statements = [statement for cell in self.cells for statement in cell.statements]

    def cell_for(self, variable: str, tag: str) -> NotebookCell | None:
        """An exercise's own cell: the one with its tag, or else the first to define its answer."""
        tagged = [cell for cell in self.cells if "exercise" in cell.tags and tag in cell.tags]
        defining = [cell for cell in self.cells if variable in cell.defines]
        setting = [self.cells[one.cell - 1] for one in self.statements if variable in one.sets]
        return next(iter(tagged + defining + setting), None)

    def built_on(self, names: Iterable[str]) -> set[str]:
        """These names, and all that the notebook uses to set them, however indirectly."""
        found, new = set[str](), set(names)
        while new:
            found |= new
            new = {name for one in self.statements if one.sets & new for name in one.uses} - found
        return found

    def defining(self, names: Iterable[str]) -> list[Statement]:
        """The statements that set these names, or anything that they are built on."""
        needed = self.built_on(names)
        return [one for one in self.statements if one.sets & needed or "import *" in one.text]

    def affecting(self, names: Iterable[str]) -> list[Statement]:
        """Every statement that might change the values of these names, however indirectly."""
        changes = list(zip(self.statements, self.possible_changes(), strict=True))
        if any(DYNAMIC.search(one.text) for one in self.statements):
            names = {name for _, changed in changes for name in changed}
        needed, size = set(names), -1
        while len(needed) > size:
            size = len(needed)
            chosen = [
                one
                for one, changed in changes
                if changed & needed or SETTING_UP.search(one.text) or DYNAMIC.search(one.text)
            ]
            needed = needed.union(*(one.uses for one in chosen))
        return chosen

    def possible_changes(self) -> Iterator[set[str]]:
        """The names that each statement may change: for `fill(table)`, any data that it uses."""
        from_library, others, code = {"print", "display", "get_ipython"}, set[str](), set[str]()
        for one in self.statements:
            (from_library if one.text.startswith("from astar_lib") else others).update(one.sets)
            others |= one.sets_when_called
            code |= one.sets if isinstance(one.tree, DEFINITIONS) else set()
        harmless, data = from_library - others, others - code
        for one in self.statements:
            if isinstance(one.tree, DEFINITIONS) or not has_effects(one.tree, harmless):
                yield one.sets
            else:
                yield one.sets | (self.built_on(one.uses) & data)


def read_cells(path: Path) -> list[NotebookCell]:
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise ValueError(f"is larger than the limit of {MAX_MEGABYTES} MB")
    try:
        text = read_text(path)
    except ValueError:
        raise ValueError("is not text, so it is not a notebook") from None
    if not text.strip():
        raise ValueError("is empty")
    if is_script(path):
        return [NotebookCell(1, text, True, [])]
    if not text.lstrip().startswith("{"):
        raise ValueError("is not a notebook, as Jupyter saves one")
    try:
        return [as_cell(number, cell) for number, cell in enumerate(json.loads(text)["cells"], 1)]
    except json.JSONDecodeError as error:
        raise ValueError(f"is damaged or cut short, at its line {error.lineno}") from None
    except (KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("is damaged: it has no list of cells, as Jupyter saves one") from None


def is_script(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def as_cell(number: int, cell: dict) -> NotebookCell:
    source = "".join(cell.get("source") or "").encode(errors="replace").decode()
    tags = list((cell.get("metadata") or {}).get("tags") or [])
    return NotebookCell(number, source, cell.get("cell_type") not in ("markdown", "raw"), tags)


def statements_in(source: str, cell: int) -> list[Statement]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about "\d", say
            return [as_statement(part, cell) for tree in parse(source) for part in split(tree)]
    except (SyntaxError, ValueError) as error:
        # It fails in place of the cell, and counts as setting what the cell seems meant to.
        reason = re.sub(r"\([^()]*, (line \d+)\)$", r"(\1)", str(error))
        meant = re.findall(r"(?m)^(?:def |class |(?=\w+ *=))(\w+)", source)
        return [Statement(cell, parse(f"raise SyntaxError({reason!r})")[0], "", set(meant), set())]


def parse(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import

        plain = WRAPPERS.sub(lambda magic: "#" if magic[1] is None else magic[1], source)
        return ast.parse(TransformerManager().transform_cell(plain)).body


def split(tree: ast.stmt) -> list[ast.stmt]:
    """`import a, b` as two statements, so that an answer that needs b does not need a."""
    if isinstance(tree, ast.Import):
        return [ast.copy_location(ast.Import([alias]), tree) for alias in tree.names]
    return [tree]


def as_statement(tree: ast.stmt, cell: int) -> Statement:
    text = ast.unparse(tree)
    table = symtable(text, "", "exec")
    sets = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    for part in [] if isinstance(tree, DEFINITIONS) else ast.walk(tree):
        match part:
            case (
                ast.Subscript(owner, ctx=ast.Store())
                | ast.Attribute(owner, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(owner)))
            ) if first_name(owner) != "exercises" and "(" not in ast.unparse(owner):
                sets.add(first_name(owner))
    return Statement(cell, tree, text, sets, set(globals_used(table)))


def first_name(tree: ast.expr) -> str:
    """The x of `x.table[key]`."""
    return re.split(r"\W", ast.unparse(tree))[0]


def globals_used(table: SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_global() and (symbol.is_referenced() or symbol.is_declared_global()):
            yield symbol.get_name()
    for inner in table.get_children():
        yield from globals_used(inner)


def has_effects(tree: ast.stmt, harmless: set[str]) -> bool:
    """Does it change an object, or call anything but `harmless` functions such as pictures?"""
    for part in ast.walk(tree):
        match part:
            case ast.Call(callee) if first_name(callee) not in harmless:
                return True
            case ast.Subscript(ctx=action) | ast.Attribute(ctx=action):
                if not isinstance(action, ast.Load):
                    return True
            case ast.AugAssign():
                return True
    return False


def defined_by(tree: ast.stmt) -> list[str]:
    """The x of `def x`, `class x` and `x = ...`."""
    match tree:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.AnnAssign(ast.Name(name)):
            return [name]
        case ast.Assign(targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
    return []
