"""Pack a learner's function, with all that it uses and its source, for another process."""

import dis
import functools
import io
import itertools
import linecache
import marshal
import os
import pickle
import queue
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle
import networkx as nx

MODEL_ANSWER = "<model answer>"  # the file name for a solution that the library itself runs
# Code from these folders is not the learner's.
LIBRARIES = (
    MODEL_ANSWER,
    *(folder for folder in sys.path if folder.endswith("-packages")),
    str(Path(queue.__file__).parent),  # the standard library
    str(Path(__file__).parents[2]) + os.sep,
)
JUDGE_FILES: set[str] = set()  # Nor is that of a lecturer's judge, which may wrap the answer.
NOT_COPIED = {"__builtins__", "__loader__", "__spec__"}  # of a module
LARGE_GRAPH = 1000  # nodes. A check makes dozens of fresh copies, and these share any larger graph.


class PackedFunction(NamedTuple):
    code: bytes
    sources: dict[str, list[str]]  # the lines of each cell or file that the code came from
    functions: set[str]  # the qualified names of those in it that are no library's
    rewrite: Callable[[CodeType], CodeType] | None = None  # to try an edit of the source

    def open(self, modules: dict | None = None) -> Any:
        """A fresh copy of what was packed, whose source `linecache` can find.

        `modules` gains a copy of each of the learner's modules that its code may import.
        """
        for file, lines in self.sources.items():
            linecache.cache[file] = (0, None, lines, file)
        unpickler = Unpacker(InPieces(self.code))
        unpickler.rewrite = self.rewrite
        thing = unpickler.load()
        if modules is not None:
            modules.update(unpickler.load())
        return thing


class Unpacker(pickle.Unpickler):
    rewrite: Callable[[CodeType], CodeType] | None

    def find_class(self, module: str, name: str) -> Any:
        found, rewrite = super().find_class(module, name), self.rewrite
        return (lambda data: rewrite(found(data))) if rewrite and found is marshal.loads else found


class InPieces(io.BytesIO):
    """`pickle.loads` would give the watchdog no turn, and so look like code that is stuck."""

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size)


@functools.lru_cache(maxsize=4)
def shared_graph(pickled: bytes) -> nx.Graph:
    return pickle.load(InPieces(pickled))


class Module:
    """A copy of a learner's module. Its attributes are the globals of its copied functions."""

    __spec__ = None  # `import` looks for this.

    def __init__(self, variables: dict) -> None:
        self.__dict__ = variables


class Unsendable(Exception):
    """The function uses something that cannot be copied. The text names it."""


class Packer(cloudpickle.Pickler):
    """Also copies the few things that a notebook's searches use and cloudpickle cannot."""

    def __init__(self, file: io.BytesIO, modules: dict[str, ModuleType]) -> None:
        super().__init__(file)
        self.modules = modules  # to be copied, where others are imported again
        self.code: list[CodeType] = []

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):  # cloudpickle drops the file name, which reports need.
            self.code.append(thing)
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, Module) or (
            isinstance(thing, ModuleType) and thing.__name__ in self.modules
        ):
            variables = {n: v for n, v in vars(thing).items() if n not in NOT_COPIED}
            return Module, (self.globals_ref.setdefault(id(vars(thing)), {}),), variables
        if isinstance(thing, nx.Graph) and len(thing) > LARGE_GRAPH:
            return shared_graph, (cloudpickle.dumps(thing),)
        if isinstance(thing, queue.Queue):
            return type(thing), (thing.maxsize,), {"queue": thing.queue}
        if isinstance(thing, itertools.count):
            figures = repr(thing).removeprefix("count(").removesuffix(")").split(",")
            return itertools.count, tuple(float(f) if "." in f else int(f) for f in figures)
        if isinstance(thing, functools._lru_cache_wrapper) and thing.__module__ in [
            "__main__",
            *self.modules,
        ]:
            return functools.cache, (thing.__wrapped__,)
        if isinstance(thing, io.IOBase) and thing.closed:  # left over from `with open(...) as file`
            return io.StringIO, ()
        if type(thing).__module__ == "IPython.core.autocall":  # a notebook's exit and quit
            return functools.partial, (sys.exit,)
        return super().reducer_override(thing)


def pack(thing: object) -> PackedFunction:
    """The learner's modules are copied as they are now. If one cannot be, all are read afresh."""
    for modules in own_modules(), {}:
        try:
            return pack_with(thing, modules)
        except Exception as error:
            obstacle = f"something ({error})"
    raise Unsendable(uncopyable_global(thing, set()) or obstacle)


def pack_with(thing: object, modules: dict[str, ModuleType]) -> PackedFunction:
    buffer = io.BytesIO()
    packer = Packer(buffer, modules)
    for module in modules.values():
        cloudpickle.register_pickle_by_value(module)
    try:
        packer.dump(thing)
        imported = {name for code in packer.code for name in names_in(code, "IMPORT_NAME")}
        packages = {name.partition(".")[0] for name in imported}
        packer.dump({n: m for n, m in modules.items() if n.partition(".")[0] in packages})
    finally:
        for module in modules.values():
            cloudpickle.unregister_pickle_by_value(module)
    own = [code for code in packer.code if not code.co_filename.startswith(LIBRARIES)]
    files = {code.co_filename for code in own} - JUDGE_FILES
    sources = {file: linecache.getlines(file) for file in files}
    return PackedFunction(buffer.getvalue(), sources, {code.co_qualname for code in own})


def own_modules() -> dict[str, ModuleType]:
    """Each loaded module that has a file, and is not a library's."""
    return {
        name: module
        for name, module in sys.modules.copy().items()
        if type(module) is ModuleType
        and (file := vars(module).get("__file__"))
        and not file.startswith(LIBRARIES)
        and name == module.__name__
        and not name.startswith("astar_lib.")  # Its data can be installed in another folder.
    }


def uncopyable_global(function: object, seen: set[str]) -> str | None:
    """The notebook's variable that cannot be copied, among those that a function reaches."""
    if not isinstance(function, FunctionType):
        return None
    for name in names_in(function.__code__):
        if name in seen or name not in function.__globals__:
            continue
        seen.add(name)
        value = function.__globals__[name]
        try:
            Packer(io.BytesIO(), {}).dump(value)
        except Exception:
            return uncopyable_global(value, seen) or f"`{name}`, a {type(value).__name__}"
    return None


def names_in(code: CodeType, use: str = "_GLOBAL") -> Iterator[str]:
    """The names that a function takes from outside itself. `use` ends an instruction's name."""
    for instruction in dis.get_instructions(code):
        if instruction.opname.endswith(use):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant, use)
