"""The package's layers: imports go one way, and the algorithms need no drawing library."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import networkx as nx
import pytest

import astar_lib

PACKAGE = Path(astar_lib.__file__).parent
LAYERS = ["readers", "maps", "view", "checker", "exercises", "teaching"]  # above the algorithms


def imports():
    """An edge from each module to each one that it imports, inside functions too."""
    paths = {
        path: path.relative_to(PACKAGE.parent).with_suffix("") for path in PACKAGE.rglob("*.py")
    }
    modules = {".".join(name.parts).removesuffix(".__init__"): path for path, name in paths.items()}
    graph = nx.DiGraph()
    for module, path in modules.items():
        package = ".".join(paths[path].parent.parts)
        for part in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(part, ast.ImportFrom) and part.level:
                source = resolve_name("." * part.level + (part.module or ""), package)
                for alias in part.names:
                    inner = f"{source}.{alias.name}"
                    graph.add_edge(module, inner if inner in modules else source)
    return graph


def layer(module):
    name = module.split(".")[1]
    return LAYERS.index(name) if name in LAYERS else -1


def test_there_is_no_cycle():
    graph = imports()
    assert graph.has_edge("astar_lib.search", "astar_lib.record")
    assert list(nx.simple_cycles(graph)) == []


def test_no_module_imports_from_a_layer_above_it():
    graph = imports()
    graph.remove_nodes_from(["astar_lib", "astar_lib.__main__"])
    assert [(a, b) for a, b in graph.edges if layer(a) < layer(b)] == []


def test_the_checker_names_no_lesson_even_in_a_string():
    sources = [path.read_text("utf-8") for path in (PACKAGE / "checker").rglob("*.py")]
    assert sources and not any("astar_lib.exercises" in source for source in sources)


@pytest.mark.parametrize("module", ["astar_lib", "astar_lib.exercises"])
def test_importing_loads_no_drawing_library(module):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert module in loaded and not {"matplotlib", "ipywidgets"} & set(loaded)


def test_marking_loads_no_questions_and_practice_stays_a_function():
    code = """
import sys, astar_lib.teaching.marking.answers
assert "numpy" not in sys.modules
from astar_lib.teaching import question
from astar_lib.teaching import practice
print(practice().question.graph.edges == question(1).graph.edges)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"
