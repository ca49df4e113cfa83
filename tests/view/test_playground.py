"""The playground's counts, and the experiments that lesson 06 sets in it."""

import random
from itertools import product

import pytest

from astar_lib.view import playground, step_through
from astar_lib.view.widgets.playground import DRAWING_TOOLS, STRATEGIES
from tests.support.course import ROOT
from tests.support.slow import slow_except

LESSON = "".join(path.read_text("utf-8") for path in ROOT.glob("notebooks/06_*.ipynb"))


def world_with(tool, cells, **size):
    world = playground(**size)
    draw_on(world, tool, cells)
    return world


def draw_on(world, tool, cells):
    world.on_message(
        world.view, {"cells": [[*cell, DRAWING_TOOLS.index(tool)] for cell in cells]}, []
    )


def by(world, algorithm):
    world.algorithm.value = algorithm
    return world.search


def test_the_cup():
    assert "down column 15 from row 3 to row 17, and from each of its ends a wall back" in LESSON
    world = world_with("Wall", [*product(range(3, 18), [15]), *product([3, 17], range(8, 15))])
    cup = set(product(range(4, 17), range(8, 15)))
    a, greedy = by(world, "A*"), by(world, "Greedy")
    assert cup <= set(a.expanded)
    for words in (
        f"all {len(cup)} cells inside the cup, and {len(a.expanded)} in total",
        f"the best route, {a.cost}.",
        f"expanded {len(cup & set(greedy.expanded))} of them",
        f"only {len(greedy.expanded)} in total, but its route costs {greedy.cost}.",
    ):
        assert words in LESSON


def test_the_mud():
    assert "mud down columns 11, 12 and 13, from row 4 to the bottom" in LESSON
    assert "at a cost of 32. BFS and greedy search go through it, at a cost of 38" in LESSON
    mud = set(product(range(4, 21), (11, 12, 13)))
    world = world_with("Mud", mud)
    searches = [by(world, name) for name in ("Dijkstra", "A*", "BFS", "Greedy")]
    found = [(search.cost, bool(mud & set(search.path))) for search in searches]
    assert found == [(32, False), (32, False), (38, True), (38, True)]


def test_the_diagonals():
    assert "wall down column 8 from row 5 to row 16" in LESSON
    world = world_with("Wall", product(range(5, 17), [8]))
    world.diagonal.value = True
    misled = world.search
    world.heuristic.value = "Octile"
    assert (4, 8) in misled.path and (17, 8) in world.search.path
    assert misled.cost / world.search.cost == pytest.approx(1.2, abs=0.02)


def test_reopened_cells_are_counted_once():
    world = world_with("Wall", set(product((5, 6, 7), (20, 21, 22))) - {(6, 21)})
    world.diagonal.value, world.weight.value = True, 3
    assert len(world.search.expanded) > 480
    assert "A* expanded 471 cells" in world.view.message
    assert (
        f"{len(world.search.expanded):,} expansions, because some were reopened"
        in world.view.message
    )


def roads_of(grid):
    return {cell: (grid.nodes[cell], list(grid[cell].items())) for cell in grid}


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("algorithm", slow_except(STRATEGIES, "A*"))
def test_after_any_edits_the_search_shown_is_that_of_a_new_grid(algorithm, diagonal):
    world, dice = playground(7, 9), random.Random(algorithm)
    world.algorithm.value, world.diagonal.value = algorithm, diagonal
    for _ in range(80):
        draw_on(world, dice.choice(DRAWING_TOOLS[:-1]), [(dice.randint(1, 7), dice.randint(1, 9))])
        assert roads_of(world.grid) == roads_of(world.graph)
        (shown,), (expected,) = world.panels, step_through(world.search).panels
        assert shown.says == expected.says


def test_a_search_that_was_kept_outlasts_later_edits():
    world = playground(8, 8)
    before = world.search
    draw_on(world, "Wall", [before.path[1]])
    assert before.path[1] not in world.graph and before.path[1] not in world.search.path
    assert step_through(before).panels[0].last == len(before.expanded)
