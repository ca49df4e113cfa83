"""What each line of a learner's source does, read from its syntax tree."""

import ast
import linecache
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple


@dataclass(eq=False)
class Line:
    """One statement, without the indented block that it may introduce."""

    statement: ast.stmt
    parts: list[ast.AST]  # all the syntax on its line or lines

    @property
    def is_loop(self) -> bool:
        return isinstance(self.statement, ast.For | ast.While)

    @cached_property
    def names(self) -> list[str]:
        """The variables that it mentions, from left to right."""
        found = [part for part in self.parts if isinstance(part, ast.Name)]
        return [name.id for name in sorted(found, key=lambda name: name.col_offset)]

    @cached_property
    def assigned(self) -> set[str]:
        """The variables that it binds, but for a comprehension's own."""
        inner = [part.target for part in self.parts if isinstance(part, ast.comprehension)]
        own = set(self.parts).difference(*map(ast.walk, inner))
        return {p.id for p in own if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}

    @cached_property
    def calls(self) -> set[str]:
        """The last part of each name that it calls: "heappop" for `heapq.heappop(heap)`."""
        called = [part.func for part in self.parts if isinstance(part, ast.Call)]
        return {ast.unparse(function).rpartition(".")[2] for function in called}

    def has(self, *kinds: type) -> bool:
        return any(isinstance(part, kinds) for part in self.parts)

    def encloses(self, number: int) -> bool:
        return self.statement.lineno <= number <= (self.statement.end_lineno or 0)


NO_LINE = Line(ast.Pass(lineno=0), [])  # for code whose source is not to be had


class Place(NamedTuple):
    file: str
    line: int
    function: str

    @property
    def text(self) -> str:
        return linecache.getline(self.file, self.line).strip()

    @property
    def syntax(self) -> Line:
        return lines_of(self.file).get(self.line, NO_LINE)

    @property
    def location(self) -> tuple[str, int]:
        return self.file, self.line

    def __str__(self) -> str:
        within = "" if self.function.startswith("<") else f" of `{self.function}`"
        return f"line {self.line}{within}"


def lines_of(file: str) -> dict[int, Line]:
    """A cell's or a file's statements, by line number. A long statement has several numbers."""
    return parse_lines("".join(linecache.getlines(file)))


@lru_cache(maxsize=32)  # The key is the source itself, so an edit is never missed.
def parse_lines(source: str) -> dict[int, Line]:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return {}
    lines: dict[int, Line] = {}
    for part in ast.walk(tree):
        if isinstance(part, ast.stmt) and part.lineno not in lines:
            block = getattr(part, "body", None) or getattr(part, "cases", None)
            end = top_of(block[0]) if block else (part.end_lineno or 0) + 1
            lines |= dict.fromkeys([part.lineno, *range(top_of(part), end)], Line(part, []))
        if line := lines.get(getattr(part, "lineno", 0)):
            line.parts.extend([part, *getattr(part, "generators", ())])
    return lines


def top_of(part: ast.AST) -> int:
    """A statement's first line, which may be a decorator's."""
    return min(getattr(each, "lineno", 0) for each in [part, *getattr(part, "decorator_list", ())])
