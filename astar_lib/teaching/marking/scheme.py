"""What there is to mark: a lesson's exercises, or those in a lecturer's own file."""

import ast
import runpy
import sys
import traceback
from pathlib import Path
from typing import NamedTuple

from ...checker.exercise import Exercise
from ...checker.explain.report import passed
from ...checker.notebooks import defined_by
from ...checker.run.job import replaced
from ...checker.run.packing import own_modules
from ...exercises.course import LESSONS


class SchemeItem(NamedTuple):
    name: str  # its column in marks.csv, and the tag of its cell
    variable: str  # what the student's notebook calls the answer
    exercise: Exercise


class Scheme(NamedTuple):
    title: str
    source: str  # the lesson's notebook, or the path of the lecturer's file
    items: list[SchemeItem]

    @property
    def is_own(self) -> bool:
        return self.source not in LESSONS

    @property
    def out_of(self) -> float:
        return sum(item.exercise.marks for item in self.items)

    @property
    def variables(self) -> set[str]:
        return {item.variable for item in self.items}

    @property
    def has_hidden(self) -> bool:
        return any(item.exercise.hidden for item in self.items)

    def without_hidden(self) -> "Scheme":
        """Each hidden exercise keeps only its names, by which its answer's file is recognised."""
        blank = Exercise("", lambda answer: passed(""), marks=0)
        items = [one._replace(exercise=blank) if one.exercise.hidden else one for one in self.items]
        return self._replace(items=items)


def load_scheme(source: str, handout: Path | None = None) -> Scheme:
    """`source` is a lesson's number, the name of its notebook, or a Python file."""
    path = Path(source)
    if path.suffix.lower() == ".py":
        return Scheme(path.stem, str(path.resolve()), own_items(path, handout or path.parent))
    numbers = {lesson: lesson.partition("_")[0] for lesson in LESSONS}
    found = [one for one in LESSONS if source.zfill(2) == numbers[one] or path.stem == one]
    if len(found) > 1:
        raise ValueError(f"Two lessons have the number {source}. Give {' or '.join(found)}.")
    if not found:
        raise ValueError(
            f"There is nothing to mark in {source!r}. Give a lesson that has exercises "
            f"({', '.join(numbers.values())}), or a .py file of your own."
        )
    items = [item_for(exercise.name, exercise) for exercise in LESSONS[found[0]]]
    return Scheme(f"Lesson {numbers[found[0]]}", found[0], items)


def own_items(path: Path, handout: Path) -> list[SchemeItem]:
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    folders, loaded = [str(path.resolve().parent), str(handout.resolve())], own_modules()
    try:
        with replaced(sys, path=[*folders, *sys.path]):  # It may import from either.
            names = runpy.run_path(str(path.resolve()))
        items = [item_for(name, one) for name, one in names.items() if isinstance(one, Exercise)]
    except Exception:
        raise ValueError(f"{path} could not be loaded:\n{traceback.format_exc(limit=-1)}") from None
    # Forgotten modules travel with the judges as copies, so no student's file can replace them.
    for name in own_modules().keys() - loaded.keys():
        del sys.modules[name]
    if not items:
        raise ValueError(f"{path} has no line such as `octile = Exercise(title, judge)`.")
    return items


def item_for(name: str, exercise: Exercise) -> SchemeItem:
    """The answer is the last thing that the solution defines, or else has the exercise's name."""
    solution = ast.parse(exercise.source or "", f"the solution of {name}")
    defined = [variable for statement in solution.body for variable in defined_by(statement)]
    return SchemeItem(name, defined[-1] if defined else name, exercise)
