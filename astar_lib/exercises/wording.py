"""The exercises' prose, kept apart from their code."""

import tomllib
from importlib.resources import files
from typing import Any


def read(name: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads(files("astar_lib.exercises").joinpath(name).read_text("utf-8"))


CAUSES = read("causes.toml")
EXERCISES = read("exercises.toml")
