"""Record a run of a learner's code with `sys.settrace`: each statement, and its variables."""

import ast
import linecache
import re
import traceback
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from functools import cache, lru_cache
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import NamedTuple

from ..cases import Estimates
from .packing import MODEL_ANSWER, names_in
from .road_log import nodes_read
from .source_lines import NO_LINE, Line, Place, lines_of
from .values import Freezer, Value, Variables

MOST_LINES = 5000
MOST_WORK = 3_000_000  # items copied; very large tables end a recording sooner
SEARCHES = re.compile("astar|dijkstra|shortest_path|bellman|floyd|bfs|dfs|greedy|best_first|audit")


class Snapshot(NamedTuple):
    """A statement that has just run, and the variables as it left them."""

    place: Place
    scopes: dict[str, Variables]  # by function: its own, and those of the calls that led to it
    depth: int = 1  # how many calls of the learner's functions are in progress
    event: str = "line"  # or "call" for the `def` line, or "return" for a call's last statement
    returned: Value = None

    @property
    def variables(self) -> Variables:
        return self.scopes[self.place.function]


@dataclass
class Recording:
    """One run. Throughout the checker, a "moment" is an index into its snapshots."""

    snapshots: list[Snapshot] = field(default_factory=list)
    cut: int | None = None  # If recording stopped early: after how many snapshots
    outside: Variables = field(default_factory=dict)  # the globals that it read, as first seen
    searches: list[str] = field(default_factory=list)  # the library searches that it called
    asked: list[tuple] = field(default_factory=list)  # the arguments of each call of the heuristic
    # Each moment at which it went through a node's roads, and that node.
    looked: list[tuple[int, Value]] = field(default_factory=list)

    @property
    def returning(self) -> int:
        """The moment that gave the result. A `return` or a lambda may only have passed it on."""
        at = len(self.snapshots) - 1
        while at > 0 and not self.cut:
            inner, outer = self.snapshots[at - 1 : at + 1]
            is_same = (inner.event, inner.returned) == ("return", outer.returned)
            if not (is_same and outer.place.syntax.has(ast.Return, ast.Lambda)):
                break
            at -= 1
        return at


@dataclass
class Crash:
    kind: type[BaseException]  # the nearest built-in kind
    text: str  # as in "KeyError: 'S'"
    missing: str = ""  # the name that a KeyError did not find
    expression: str = ""  # the part of the line that failed
    form: type[ast.expr] | None = None  # of that expression
    operands: Variables = field(default_factory=dict)  # the parts of that, by their source


class Observer:
    """`sys.settrace(observer.on_call)` follows the functions that come from `files`."""

    def __init__(self, files: Container[str]) -> None:
        self.files, self.freezer, self.recording = files, Freezer(), Recording()
        self.running: list[FrameType] = []  # the calls in progress, outermost first
        self.callbacks: set[FrameType] = set()  # those that a sort, say, has made
        self.lines = cache(lines_of)

    def on_call(self, frame: FrameType, event: str, argument: object) -> Callable | None:
        if self.recording.cut is not None:
            return None
        code = frame.f_code
        if code.co_filename not in self.files:
            self.note_call(frame)
            return None
        # Comprehensions, keys for sorting and comparisons are part of the line that uses them.
        if self.running and code.co_name.startswith(("<", "__")):
            return None
        if self.running and code.co_name not in self.line_of(self.running[-1]).calls:
            self.callbacks.add(frame)
        self.running.append(frame)
        self.record(self.running, frame.f_lineno, "call")
        lines, latest = self.lines(code.co_filename), None

        def on_line(frame: FrameType, event: str, argument: object) -> Callable:
            """Record a statement once it is over, however many line events it has caused.

            From Python 3.12 each turn of a comprehension is one, with its own variables in view.
            """
            nonlocal latest
            line = first_line(lines, frame.f_lineno)
            if event == "return" and frame in self.running[-1:]:
                if self.recording.cut is None or len(self.running) == 1:
                    self.record(self.running, line, "return", argument)
                self.callbacks.discard(self.running.pop())
            elif self.recording.cut is not None:
                frame.f_trace_lines = False
            elif event == "line" and line != latest:
                if latest:
                    self.record(self.running, latest)
                latest = line
                if len(self.recording.snapshots) >= MOST_LINES or self.freezer.work > MOST_WORK:
                    self.record_unfinished(self.running[:-1])
                    self.recording.cut = len(self.recording.snapshots)
            return on_line

        return on_line

    def line_of(self, frame: FrameType) -> Line:
        return self.lines(frame.f_code.co_filename).get(frame.f_lineno, NO_LINE)

    def record(
        self, frames: list[FrameType], line: int, event: str = "line", returned: object = None
    ) -> None:
        self.recording.snapshots.append(self.snapshot(frames, line, event, returned))

    def record_unfinished(self, frames: list[FrameType]) -> None:
        """Record the lines that are still running, so that each call has the line that made it."""
        depths = {frame.f_code: depth for depth, frame in enumerate(frames, 1)}  # once a function
        for depth in sorted(depths.values(), reverse=True):
            self.record(frames[:depth], frames[depth - 1].f_lineno)

    def snapshot(
        self, frames: list[FrameType], line: int, event: str = "line", returned: object = None
    ) -> Snapshot:
        self.freezer.start_snapshot()
        # In the middle of a sort or a heap's operation, the caller's lists are half rearranged.
        settled = max((i for i, frame in enumerate(frames) if frame in self.callbacks), default=0)
        known = self.recording.snapshots[-1].scopes if settled else {}
        scopes = {
            name: known[name] for f in frames[:settled] if (name := f.f_code.co_name) in known
        }
        innermost = {frame.f_code.co_name: frame for frame in frames[settled:]}  # of a recursion
        scopes |= {name: self.variables(frame) for name, frame in innermost.items()}
        file, function = frames[-1].f_code.co_filename, frames[-1].f_code.co_name
        place = Place(file, first_line(self.lines(file), line), function)
        return Snapshot(place, scopes, len(frames), event, *self.freezer.freeze_all((returned,), 0))

    def variables(self, frame: FrameType) -> Variables:
        """A call's own variables, and the notebook's that its function mentions."""
        own, outside = dict(frame.f_locals), {}
        for name in outside_names(frame.f_code):
            if name in frame.f_globals and name not in own:
                value = frame.f_globals[name]
                if not (callable(value) or isinstance(value, ModuleType) or name == "inf"):
                    outside[name] = value
        given = outside if self.recording.snapshots else own | outside
        for name in given.keys() - self.recording.outside.keys():
            self.freezer.skip_if_large(given[name])
        variables = self.freezer.variables(own | outside)
        for name in outside:
            self.recording.outside.setdefault(name, variables[name])
        return variables

    def note_call(self, frame: FrameType) -> None:
        """Note a look at a node's roads, a call of the heuristic, or somebody else's search."""
        code = frame.f_code
        for node in self.freezer.freeze_all(nodes_read(frame), 0):
            self.recording.looked.append((len(self.recording.snapshots), node))
        if code is Estimates.__call__.__code__:
            self.recording.asked.append(self.freezer.freeze_all(frame.f_locals["nodes"], 0))
        elif is_search(code.co_name) and in_library(frame):
            # nx.has_path, say, is fair to call, although it searches on its own account.
            callers = [other for other, _ in traceback.walk_stack(frame.f_back)]
            if not any(map(in_library, callers)):
                self.recording.searches.append(code.co_name)

    def stack(self, frames: list[tuple[FrameType, int]]) -> list[Snapshot]:
        """The learner's last two frames among these, outermost first."""
        if self.recording.cut is None:
            self.record_unfinished(self.running)
        own = [(frame, line) for frame, line in frames if frame.f_code.co_filename in self.files]
        snapshots: list[Snapshot] = []
        for snapshot in [self.snapshot([frame], line) for frame, line in own[-3:]]:
            if (
                snapshots and snapshots[-1].place.location == snapshot.place.location
            ):  # a lambda, say, on that line
                snapshots[-1].variables.update(snapshot.variables)
            else:
                snapshots.append(snapshot)
        return snapshots[-2:]

    def crash(self, error: BaseException) -> Crash:
        kind = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
        crash = Crash(kind, f"{type(error).__name__}: {error}"[:300].removesuffix(": "))
        if isinstance(error, KeyError) and [*map(type, error.args)] == [str]:
            crash.missing = error.args[0]
        own, link = None, error.__traceback__
        while link:
            own = link if link.tb_frame.f_code.co_filename in self.files else own
            link = link.tb_next
        if own and (expression := failing_expression(own)):
            crash.expression, crash.form = ast.unparse(expression), type(expression)
            crash.operands = self.operands(expression, own.tb_frame)
        return crash

    def operands(self, expression: ast.expr, frame: FrameType) -> Variables:
        """Work out the parts of an expression again, but for any that would call something."""
        values = {}
        for part in ast.iter_child_nodes(expression):
            if not isinstance(part, ast.Name | ast.Attribute | ast.Subscript):
                continue
            if part is getattr(expression, "func", None):
                continue
            if any(isinstance(piece, ast.Call) for piece in ast.walk(part)):
                continue
            try:
                text = ast.unparse(part)
                values[text] = eval(text, frame.f_globals, dict(frame.f_locals))
            except Exception:
                continue
        return self.freezer.variables(values)


def first_line(lines: dict[int, Line], number: int | None) -> int:
    """The line on which a line's statement begins."""
    return lines[number].statement.lineno if number in lines else number or 0


def failing_expression(link: TracebackType) -> ast.expr | None:
    where = traceback.extract_tb(link, limit=1)[0]
    if where.lineno is None or where.lineno != where.end_lineno or where.colno is None:
        return None
    line = linecache.getline(where.filename, where.lineno).encode()
    try:
        return ast.parse(line[where.colno : where.end_colno], mode="eval").body
    except SyntaxError:
        return None


@lru_cache(maxsize=256)
def outside_names(code: CodeType) -> list[str]:
    return list(dict.fromkeys(names_in(code)))


@lru_cache(maxsize=1024)
def is_search(name: str) -> bool:
    return bool(SEARCHES.search(name))


def in_library(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__", "")
    return frame.f_code.co_filename == MODEL_ANSWER or module.startswith(
        ("networkx.algorithms", "astar_lib.search", "astar_lib.heuristics")
    )
