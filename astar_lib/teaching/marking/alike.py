"""Find the longer answers that are identical, apart from their comments and names."""

import ast
import builtins
import hashlib
import keyword
import re
from collections import Counter

from ...checker.notebooks import Notebook

FEWEST_OWN_LINES = 8  # Shorter right answers are often identical by chance.
PYTHONS_WORDS = {*keyword.kwlist, *vars(builtins)}
# These read what `ast.unparse` writes, which has no comments and one layout.
DOCSTRING = re.compile(r'(?s)\n *""".*?"""')
TEXT_OR_NAME = re.compile(r"""(['"]).*?\1|(?<![.\w])(?P<name>[^\W\d]\w*)""")


def fingerprint(source: str) -> str:
    return hashlib.sha256(without_names(source).encode()).hexdigest()[:16]


def fingerprint_if_long(notebook: Notebook, variable: str) -> str:
    """Lines taken from another function of the notebook, as a lesson may ask, do not count."""
    answers, others = [""], [""]
    for one in notebook.statements:
        if isinstance(one.tree, ast.FunctionDef | ast.ClassDef):
            (answers if one.tree.name == variable else others).append(one.text)
    lines = shapes(answer := max(answers, key=len))  # not a starter that is still there
    is_long = all((lines - shapes(other)).total() >= FEWEST_OWN_LINES for other in others)
    return fingerprint(answer) if is_long else ""


def shapes(source: str) -> Counter[str]:
    return Counter(re.sub(r"#\d+| ", "", without_names(source)).splitlines())


def without_names(source: str) -> str:
    """Each name becomes a number, in order of appearance."""
    numbers: dict[str, int] = {}

    def number(found: re.Match[str]) -> str:
        is_own = found["name"] and found["name"] not in PYTHONS_WORDS
        return f"#{numbers.setdefault(found[0], len(numbers))}" if is_own else found[0]

    return TEXT_OR_NAME.sub(number, DOCSTRING.sub("", source))
