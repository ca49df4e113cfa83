"""Running a cell again frees the stepper that it made, and no other."""

import pytest

SETUP = """
import gc, ipywidgets
from astar_lib import *
from astar_lib.view import *
from astar_lib.view.scene.frames import Frames
search = dijkstra({"A": {"B": 1}}, "A", "B")
"""
ALIVE = "gc.collect() * 0 + sum(type(x) in (Frames, ipywidgets.Layout) for x in gc.get_objects())"


@pytest.mark.parametrize(
    "cell",
    [
        "step_through(search)",
        "quiz = predict(search); display(quiz)",
        "playground(2, 2)",
        "explore(lambda n: search, n=[1, 2])",
    ],
)
def test_nothing_piles_up(kernel, cell):
    kernel.afresh(SETUP)
    assert len({kernel.run(cell, ALIVE) for _ in range(4)}) == 1


def test_a_stepper_that_is_still_shown_or_named_stays_alive(kernel):
    kernel.afresh(SETUP + "made = []")
    cell = "made.append(step_through(search)); made[-1]"
    kernel.run(cell)
    kernel.run("kept = made[0]")
    for _ in range(3):
        kernel.run(cell)
    assert kernel.run("", "[bool(s.comm) for s in made]") == [True, False, False, True]
    assert kernel.run("", "sorted(made[1]._repr_mimebundle_()[0])") == ["image/png", "text/plain"]
