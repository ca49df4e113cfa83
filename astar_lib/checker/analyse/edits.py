"""Small edits of a learner's code, to be tried by `blame.py`.

A new kind of slip is one more row in `EDITS`. No row can make a report untrue, because an edit is
reported only after it has passed the check.
"""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import Literal, NamedTuple

Kind = Literal["change", "indentation", "move", "addition"]
Words = dict[str, list[str]]  # what may fill each hole of a template, such as {node}
INDENT = 4


class Listing:
    """A function or class, written out again with one statement to a line."""

    def __init__(self, original: ast.stmt) -> None:
        self.lines = ast.unparse(original).splitlines()
        self.tree = ast.parse("\n".join(self.lines)).body[0]
        pairs = zip(statements_in(self.tree), statements_in(original), strict=True)
        self.numbers = {new: old.lineno for new, old in pairs}  # in the learner's own cell

    def statements_from(self, line: int) -> list[ast.stmt]:
        found = [statement for statement, number in self.numbers.items() if number == line]
        return [each for each in found if not isinstance(each, ast.FunctionDef | ast.ClassDef)]

    def parts_of(self, statement: ast.stmt) -> list[ast.expr]:
        """The expressions on a statement's own line, but not the names of what it calls."""
        parts = [part for part in ast.walk(statement) if isinstance(part, ast.expr)]
        called = [part.func for part in parts if isinstance(part, ast.Call)]
        return [part for part in parts if part.lineno == statement.lineno and part not in called]

    def rewritten(self, statement: ast.stmt, line: str) -> list[str]:
        return self.spliced(self.rows(statement)[:1], [line])

    def rows(self, statement: ast.stmt) -> range:
        return range(statement.lineno - 1, statement.end_lineno or 0)

    def spliced(self, rows: range, new: list[str]) -> list[str]:
        return [*self.lines[: rows.start], *new, *self.lines[rows.stop :]]


def statements_in(tree: ast.AST) -> list[ast.stmt]:
    return [part for part in ast.walk(tree) if isinstance(part, ast.stmt)]


def depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def shifted(lines: list[str], by: int) -> list[str]:
    return [" " * (depth(line) + by) + line.lstrip() for line in lines]


def filled(templates: Sequence[str], words: Words, *groups: str) -> Iterator[str]:
    """Each template, with its holes filled in every way. {node2} is filled as {node} is."""
    for template in templates:
        holes = list(dict.fromkeys(re.findall(r"{([a-z]\w*)}", template)))
        for choice in product(*(words[hole.rstrip("2")] for hole in holes)):
            yield template.format(*groups, **dict(zip(holes, choice, strict=True)))


# Each function below gives the lines that result from each way of editing one statement.
Editor = Callable[[Listing, ast.stmt, Words], Iterator[list[str]]]


def text(pattern: str, *templates: str) -> Editor:
    """Replace one match of a pattern. {0} is the match, and {1} is its first group."""

    def edit(listing: Listing, statement: ast.stmt, words: Words) -> Iterator[list[str]]:
        line = listing.lines[statement.lineno - 1]
        for match in re.compile(pattern).finditer(line, depth(line)):
            alike = [word for kind in KINDS if match[0] in words[kind] for word in words[kind]]
            for new in filled(templates, words | {"alike": alike}, match[0], *match.groups("")):
                yield listing.rewritten(
                    statement, line[: match.start()] + new + line[match.end() :]
                )

    return edit


def expression(kinds: tuple[type, ...], *templates: str) -> Editor:
    """Replace one expression that is read. {0} is all of it, and {part} is one of its own parts."""

    def edit(listing: Listing, statement: ast.stmt, words: Words) -> Iterator[list[str]]:
        line = listing.lines[statement.lineno - 1].encode()
        for old in listing.parts_of(statement):
            source = ast.unparse(old)
            is_read = not isinstance(getattr(old, "ctx", None), ast.Store)
            is_no_number = source in words["name"] and source not in words["number"]
            if isinstance(old, kinds) and is_read and not (kinds is NUMBER and is_no_number):
                parts = [
                    ast.unparse(p) for p in ast.iter_child_nodes(old) if isinstance(p, ast.expr)
                ]
                before, after = line[: old.col_offset].decode(), line[old.end_col_offset :].decode()
                for new in filled(templates, words | {"part": parts}, f"({source})"):
                    yield listing.rewritten(statement, f"{before}({new}){after}")

    return edit


def swap_two(listing: Listing, statement: ast.stmt, words: Words) -> Iterator[list[str]]:
    """Two names change places, or two of a call's arguments or of a tuple's items."""
    line, parts = listing.lines[statement.lineno - 1].encode(), listing.parts_of(statement)
    groups = [part.elts for part in parts if isinstance(part, ast.Tuple | ast.List)]
    groups += [part.args for part in parts if isinstance(part, ast.Call)]
    for group in *groups, [part for part in parts if ast.unparse(part) in words["simple"]]:
        spans = sorted((part.col_offset, part.end_col_offset) for part in group)
        for (a, b), (c, d) in combinations(spans, 2):
            new = line[:a] + line[c:d] + line[b:c] + line[a:b] + line[d:]
            yield listing.rewritten(statement, new.decode())


def delete(listing: Listing, statement: ast.stmt, words: Words) -> Iterator[list[str]]:
    yield listing.spliced(listing.rows(statement), [" " * statement.col_offset + "pass"])


def indent(listing: Listing, statement: ast.stmt, words: Words) -> Iterator[list[str]]:
    """Move a statement into or out of a block, alone or with those that follow it."""
    first, level = statement.lineno - 1, statement.col_offset
    depths = [*map(depth, listing.lines), 0]
    for end in range(listing.rows(statement).stop, len(depths)):
        rows = range(first, end)
        if min(depths[first:end]) < level:
            return
        if depths[end] <= level:
            # It may go in as far as the line above it, and out as far as the line below.
            deepest, least = max(depths[first - 1], level), max(depths[end], INDENT)
            for new in range(least, deepest + 1, INDENT):
                yield listing.spliced(rows, shifted(listing.lines[first:end], new - level))


def move(listing: Listing, statement: ast.stmt, words: Words) -> Iterator[list[str]]:
    """Put a statement before or after any other."""
    rows = listing.rows(statement)
    rest = listing.spliced(rows, [""] * len(rows))
    for other in list(listing.numbers)[1:]:
        moved = shifted(
            listing.lines[rows.start : rows.stop], other.col_offset - statement.col_offset
        )
        for at in listing.rows(other).start, listing.rows(other).stop:
            yield [*rest[:at], *moved, *rest[at:]]


def move_exit(listing: Listing, statement: ast.stmt, words: Words) -> Iterator[list[str]]:
    """Move an `if` that ends the search, and let it test another node."""
    if isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Return | ast.Break):
        header = listing.lines[statement.lineno - 1].strip()
        for old, new in product(words["mover"], repeat=2):
            renamed = re.sub(rf"\b{old}\b", new, header)
            for lines in move(listing, statement, words) if renamed != header else ():
                yield [line.replace(header, renamed) for line in lines]


def add(*templates: str) -> Editor:
    """Add a line after this one, at the start or the end of a block or before a loop."""

    def edit(listing: Listing, statement: ast.stmt, words: Words) -> Iterator[list[str]]:
        at = statement.lineno
        own, following = [*listing.lines, ""][at - 1 : at + 1]
        if depth(own) != depth(following) or following.startswith("    while"):
            margin = " " * max(depth(own), depth(following))
            jobs = [job_of(line) for line in listing.lines if depth(line) == len(margin)]
            for new in filled(templates, words):
                if job_of(new) not in jobs:  # Otherwise a line is wrong, and none is missing.
                    yield listing.spliced(range(at, at), [margin + new])

    return edit


def job_of(line: str) -> str:
    """Where a line stores something: `g[node] =`, `heappush(heap` or `queue.append(`."""
    return [*re.findall(r"\w+\[\w+\] =|heappush\(\w+|\w+\.\w+\(", line), line][0]


def shortcuts(source: str, helpers: set[str]) -> int:
    """An edit that raises this number hides a line, or avoids a helper, and so blames wrongly."""
    unreachable = re.findall(r"(?m)^( +)(return\b.*|continue|break)\n+\1\S", source)
    return len(unreachable) - sum(source.count(f"{name}(") for name in helpers)


class Edit(NamedTuple):
    size: int  # Smaller edits are tried first.
    editor: Editor
    kind: Kind = "change"
    from_end: bool = False  # Try the last lines first.


KINDS = "node", "number", "table", "pile", "set", "function", "attribute"
NAME = r"\b[^\W\d]\w*"
TEST = r"(?<=\bif ).+(?=:$)|(?<=\bwhile ).+(?=:$)"
CALL = r"([\w.]+)\.(?:append|add|put|insert)\((.+)\)"
NEW_NODE = "{mover} not in {table}"
ESTIMATE = "{function}({mover}, {goal})"
HEAPQ = "__import__('heapq')"
PUSH = HEAPQ + ".heappush({pile}, ({number}, {mover}))"
COMPOUND = ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Call, ast.Subscript, ast.List, ast.IfExp
VALUE = ast.Name, ast.Subscript, ast.Call, ast.Attribute
NUMBER = *VALUE, ast.Constant, ast.BinOp
# Numbers that a search works with.
TERMS = [
    "1",
    "{number}",
    "{table}[{mover}]",
    ESTIMATE,
    "{graph}[{mover}][{mover2}]['weight']",
]

EDITS = [
    Edit(-4, indent, "indentation"),
    Edit(1, text(NAME + r"\b(?! = )", "{alike}")),
    Edit(1, swap_two),
    Edit(1, text(r" ([<>]=?|[=!]=|is not|is) ", " < ", " > ", " <= ", " == ", " != ", " = ")),
    Edit(1, text(r" (not )?in ", " in ", " not in ")),
    Edit(1, text(r" (and|or) ", " and ", " or ")),
    Edit(1, text(r" [-+*/]+ ", " + ", " - ")),
    Edit(1, text(r" [-+]?= ", " = ", " += ")),
    Edit(1, text(r"\b(break|continue|pass|return.*)$", "break", "continue", "return None")),
    Edit(1, text(r"\b(if|elif|while)\b", "if", "while")),
    Edit(1, text(r"\b(min|max)\b", "min", "max")),
    Edit(1, text(r"\.(append|appendleft|add|extend|push)\b", ".append", ".add", ".put")),
    Edit(1, text(r"\.(pop|popleft)\(-?\d?\)", ".pop()", ".pop(0)", ".popleft()")),
    Edit(1, text(r"([\w.]+)\.pop\(-?\d?\)|([\w.]+)\[0\]", HEAPQ + ".heappop({1}{2})")),
    Edit(1, text(CALL, HEAPQ + ".heappush({1}, ({2}))", "{1}.put(({2}))", "{1}.append(({2}))")),
    Edit(1, text(r"(heappush\(.+?, )(.+)\)", "{1}({2}))")),
    Edit(1, text(r"\.setdefault\(", ".__setitem__(")),
    Edit(1, text(r"= \{(.+?): (.+)\}$", "[{1}] = {2}")),
    Edit(1, text(r"(?<=  )\w+(?= = )", "{0}[{mover}]")),
    Edit(1, text(r"\.reverse\(\)", "[::-1]")),
    Edit(1, text(r"(?<![\w.])\d[\d.e+]*", "0", "1", "-{0}", "float('inf')")),
    Edit(1, text(r"(?<=\[)'\w+'", "'weight'")),
    Edit(1, text(r"(?<=  )(?:print)?([^=]+)$", "return {1}")),
    Edit(1, text(TEST, "not ({0})", "({0}) is not None", "not {0}.empty()")),
    Edit(1, text(r"(?<= in ).+(?=:$)", "{graph}[{mover}]", "{graph}[{mover}].items()")),
    Edit(1, text(r"(?<=while )True", "{pile}", "not {pile}.empty()")),
    Edit(1, expression(COMPOUND, "{part}")),
    Edit(1, text(TEST, "{0} or {number} < {table}[{mover}]")),
    Edit(1, expression(NUMBER, "{0} + " + ESTIMATE, ESTIMATE)),
    Edit(2, delete),
    Edit(2, text(TEST, "True", "{mover} not in {table} or {0}")),
    Edit(2, text(r"(?<=[(,])[^(),]+,|, [^(),]+(?=\))", "")),
    Edit(2, text(r"(?<=, )", "0, ")),
    Edit(2, text(r"\(\)|\[\]", "[{node}]", "([{node}])", "[(0, {node})]")),
    Edit(2, text(r"\[\]|\{\}|set\(\)", "[]", "set()", "{{}}", "{{{node}: None}}", "{{{node}: 0}}")),
    Edit(2, add("{table}[{mover}] = {simple}", "{table}[{node}] = 0"), "addition"),
    Edit(2, add("{pile}.append({node})", PUSH), "addition", from_end=True),
    Edit(2, expression(VALUE, "{0}()", "{0}[::-1]", "{0}['weight']", "{0}[-1]", "[{0}]")),
    Edit(2, expression(NUMBER, "{0} + {term}", "{term}")),
    Edit(2, move_exit, "move"),
    Edit(3, text(TEST, "{0} or {term} < {table}[{mover}]", "{mover} == {goal}")),
    Edit(3, text(TEST, NEW_NODE, NEW_NODE + " or {number} < {table}[{mover}]")),
    Edit(3, text(NAME + r"|'\w+'", "{name}", "None")),
    Edit(3, text(r"(?<=\()|(?=\))", "{name}, ", ", {name}")),
    Edit(3, expression(NUMBER, "{0} - {term}")),
    Edit(3, expression((ast.Name,), "{pile}[-1]", "(0, 0, {0})")),
    Edit(3, expression(VALUE, "{0}.items()", "abs({0})", "({number}, {0})", "{table}[{0}]")),
    Edit(3, text(r" [-+]?= .+$", " = {term} + {term2}")),
    Edit(4, move, "move"),
    Edit(4, add("{set}.add({mover})", "{pile}.remove({mover})", "{pile}.reverse()"), "addition"),
    Edit(4, add("{table}[{node}] = None", "{table}[{mover}] = {table}[{mover2}] + 1"), "addition"),
    Edit(3, add("{pile}.put(({table}[{mover}] + {number}, 0, {mover}))"), "addition", True),
    Edit(4, add("{pile}.put((0, 0, {node}))", "{pile}.sort()"), "addition"),
    Edit(4, add("{mover} = {table}[{mover}]", "{number} = {term}", "return None"), "addition"),
]
