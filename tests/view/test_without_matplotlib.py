"""In a browser, Python may have neither matplotlib nor Pillow."""

import subprocess
import sys

import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from astar_lib.view.scene.labels import text_width

LESSON = """
import sys
sys.modules.update(matplotlib=None, PIL=None)
from astar_lib import *
from astar_lib.view import *
from astar_lib.view import drawing

drawing.display = lambda shown, raw: print(shown["text/html"][:7])
roads, maze = load_map("london_nice"), load_maze("small_4x4")
search = astar(roads, "London", "Nice", straight_line(roads))
for widget in step_through(search), predict(search), playground(), walk(roads, search.path):
    widget._repr_mimebundle_()
draw(roads), draw(search), draw_tree(search), draw(audit(roads, "Nice", search.heuristic))
draw_distances(maze, (1, 1), (4, 4)), plot({"A*": [(1, 2.5)]}, "x", "y")
"""


def test_widgets_work_the_browser_paints_each_picture_and_a_plot_is_a_table():
    printed = subprocess.check_output([sys.executable, "-c", LESSON], text=True).splitlines()
    assert printed[:5] == ["<iframe"] * 5
    assert printed[-3].split() == ["x", "y"] and printed[-1].split() == ["A*", "1", "2.5"]


@pytest.mark.parametrize("weight", ["normal", "bold"])
@pytest.mark.parametrize("name", ["Birmingham", "Łódź", "Шумен", "Θήβα", "1045+637"])
def test_the_table_of_letter_widths_is_the_fonts(name, weight):
    font = FontProperties(family=["DejaVu Sans"], size=100, weight=weight)
    width, *_ = text_to_path.get_text_width_height_descent(name, font, False)
    assert text_width(name, 100, weight == "bold") == pytest.approx(width, rel=0.06)
