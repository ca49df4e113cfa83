"""The lessons in order, each with its exercises, and how far a learner has come.

There is no list of lessons. Each `lesson_*.py` in this folder holds one lesson's exercises, and
its `NOTEBOOK` is the name of that lesson's notebook.
"""

import pkgutil
from datetime import datetime
from importlib import import_module
from pathlib import Path
from urllib.parse import quote

from ..checker.exercise import Exercise, Note
from ..checker.progress import LESSONS_FOLDER, has_passed

PRACTICE = "10_practice"


def find_lessons() -> dict[str, list[Exercise]]:
    """The exercises of each notebook, each given the name under which it is defined."""
    lessons: dict[str, list[Exercise]] = {}
    named: dict[str, Exercise] = {}
    for file in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if not file.name.startswith("lesson_"):
            continue
        module = import_module(f".{file.name}", __package__)
        exercises = lessons.setdefault(module.NOTEBOOK.removesuffix(".ipynb"), [])
        for name, value in vars(module).items():
            if isinstance(value, Exercise) and not value.name:  # An imported one has its name.
                if name in named:
                    raise ValueError(f"Rename `{name}` in {file.name}.py: another lesson has one.")
                value.module, value.name, named[name] = module.__name__, name, value
                exercises.append(value)
    return {notebook: lessons[notebook] for notebook in sorted(lessons) if lessons[notebook]}


LESSONS = find_lessons()
EXERCISES = {exercise.name: exercise for lesson in LESSONS.values() for exercise in lesson}


def progress() -> Note:
    """What has been passed, on any day, in the lessons in this folder, and where to go next."""
    # Away from the notebooks, as in a script, the course is every lesson that the library has.
    lessons = {name: LESSONS[name] for name in LESSONS if is_here(name)} or LESSONS
    rows, unfinished, furthest = [], {}, ""
    for notebook, exercises in lessons.items():
        left = [exercise.title for exercise in exercises if not has_passed(exercise.name)]
        count = f"{len(exercises) - len(left)} of {len(exercises)}"
        begun = len(left) < len(exercises)
        to_do = "; ".join(left).replace("*", "\\*") if begun else ""
        rows.append(f"| {link(notebook)} | {count} | {to_do if left else '✔'} |")
        furthest = notebook if begun else furthest
        if left:
            unfinished[notebook] = left[0].replace("*", "\\*")
    passes = [has_passed(exercise.name) for lesson in lessons.values() for exercise in lesson]
    heading = f"**{sum(passes)} of {len(passes)} passed.** "
    # Continue from the furthest lesson begun. What was skipped comes when all else is done.
    ahead = [notebook for notebook in unfinished if notebook >= furthest] or list(unfinished)
    if ahead:
        heading += f"Next: {unfinished[ahead[0]]}, in {link(ahead[0])}."
    else:
        heading += "You have passed every exercise."
        heading += f" There are more questions in {link(PRACTICE)}." if is_here(PRACTICE) else ""
    now = datetime.now()  # A saved output can go out of date, so it says when it was made.
    heading += f" (As of {now.day} {now:%B at %H:%M}.)"
    return Note(
        "\n".join([heading, "", "| Lesson | Passed | Still to do |", "|:--|--:|:--|", *rows])
    )


def is_here(notebook: str) -> bool:
    return (LESSONS_FOLDER / f"{notebook}.ipynb").exists()


def link(notebook: str) -> str:
    """A lesson's title, made from its file name. It is a link if the file is there."""
    words = notebook.replace("_", " ").replace("astar", "A\\*").replace("bfs dfs", "BFS, DFS")
    number, _, words = words.replace("dijkstra", "Dijkstra").partition(" ")
    title = f"{number} {words[:1].upper()}{words[1:]}".strip()
    return f"[{title}]({quote(notebook)}.ipynb)" if is_here(notebook) else title
