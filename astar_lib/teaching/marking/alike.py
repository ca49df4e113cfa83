"""Find the longer answers that are identical, apart from their comments and names."""

import ast
import copy
import hashlib
import re
from collections import Counter

from ...checker.notebooks import Notebook

FEWEST_OWN_LINES = 8  # Shorter right answers are often identical by chance.
Definition = ast.FunctionDef | ast.ClassDef


def fingerprint(tree: ast.stmt) -> str:
    """Equal for definitions that differ only in comments, docstrings, layout and names."""
    return hashlib.sha256(without_names(tree).encode()).hexdigest()[:16]


def fingerprint_if_long(notebook: Notebook, variable: str) -> str:
    """Lines taken from another function of the notebook, as a lesson may ask, do not count."""
    definitions = [one.tree for one in notebook.statements if isinstance(one.tree, Definition)]
    answers = [tree for tree in definitions if tree.name == variable]
    if not answers:
        return ""
    answer = max(reversed(answers), key=lambda tree: shapes(tree).total())  # not the starter
    others = [Counter[str](), *(shapes(tree) for tree in definitions if tree not in answers)]
    own_lines = min((shapes(answer) - other).total() for other in others)
    return fingerprint(answer) if own_lines >= FEWEST_OWN_LINES else ""


def shapes(tree: ast.stmt) -> Counter[str]:
    return Counter(re.sub(r"name\d+| ", "", without_names(tree)).splitlines())


def without_names(tree: ast.stmt) -> str:
    """The source, with each name replaced by a number in order of appearance."""
    tree, numbers = copy.deepcopy(tree), dict[str, int]()
    for part in ast.walk(tree):
        for field in ("id", "arg", "name"):
            if name := getattr(part, field, None):
                setattr(part, field, f"name{numbers.setdefault(name, len(numbers))}")
        if isinstance(part, Definition) and ast.get_docstring(part):
            del part.body[0]
    return ast.unparse(tree)
