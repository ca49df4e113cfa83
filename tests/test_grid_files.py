import math

import pytest

from astar_lib import astar, load_grid, octile

CLEAN = "type octile\nheight 3\nwidth 4\nmap\n.G.T\nS.@.\n...W\n"


def load(folder, text, **options):
    (folder / "grid.map").write_bytes(text.encode())
    return load_grid(folder / "grid.map", **options)


@pytest.mark.parametrize("text", [CLEAN, "\ufeff" + CLEAN.replace("\n", " \r\n") + "\r\n"])
def test_cells_count_from_zero(tmp_path, text):
    grid = load(tmp_path, text)
    assert grid.graph == {"rows": 3, "cols": 4, "first": 0}
    assert list(grid) == [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 3), (2, 0), (2, 1), (2, 2)]
    assert not grid.is_directed()


def test_diagonals_cut_no_corners(tmp_path):
    grid = load(tmp_path, CLEAN)
    assert astar(grid, (0, 0), (2, 2), octile).cost == pytest.approx(2 + math.sqrt(2))
    assert astar(grid, (0, 0), (1, 3), octile).path is None


def test_four_moves(tmp_path):
    assert astar(load(tmp_path, CLEAN, diagonal=False), (0, 0), (2, 2), octile).cost == 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("S.@.", "S.@", "line 6: the width is 4, but this row has 3"),
        ("S.@.", "S.x.", "line 6: 'x' is not ground"),
        ("S.@.\n", "", "line 4: the height is 3, but 2 rows follow"),
        ("height 3\n", "", "line 1: a Moving AI map starts with"),
        ("height 3", "height 9000000", "line 4: .*limit of 1 to 2,000,000 cells"),
    ],
)
def test_refusals(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=f"grid.map, {message}"):
        load(tmp_path, CLEAN.replace(old, new))
