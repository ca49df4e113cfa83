import math

import networkx as nx
import pytest

from astar_lib import audit, euclidean, load_map, make_grid, manhattan, octile, straight_line


def test_distances_between_cells():
    assert manhattan((4, 1), (1, 5)) == 7
    assert euclidean((4, 1), (1, 5)) == 5
    assert octile((4, 1), (1, 5)) == pytest.approx(1 + 3 * math.sqrt(2))


@pytest.mark.parametrize("unit", [1, 1000])
def test_straight_line_is_the_plain_great_circle_in_km_or_metres(unit):
    europe = load_map("europe")
    for *_, road in europe.edges(data=True):
        road["length"] = road["weight"] * unit
    assert straight_line(europe, "length")("Paris", "Nice") == pytest.approx(686 * unit, rel=2e-3)


@pytest.mark.parametrize("unit", [1, 1000, 0.621, 1 / 90, 40])
@pytest.mark.parametrize("ferry", [None, 0.8, 0])
@pytest.mark.filterwarnings("ignore:The road from .* has length 0")
def test_straight_line_never_overestimates(unit, ferry):
    europe = load_map("europe")
    if ferry is not None:
        europe.add_edge(
            "London", "Bordeaux", weight=ferry * straight_line(europe)("London", "Bordeaux")
        )
    for *_, road in europe.edges(data=True):
        road["weight"] *= unit
    h = straight_line(europe)
    assert all(audit(europe, goal, h).consistent for goal in europe)
    assert ferry == 0 or h("Paris", "Nice") > 0.7 * 686 * unit


def test_straight_line_on_a_plane_and_without_coordinates():
    graph = nx.Graph([("A", "B", {"weight": 6})])
    graph.add_node("A", x=0, y=0)
    with pytest.raises(ValueError, match="'B' does not have"):
        straight_line(graph)
    graph.add_node("B", x=3, y=4)
    assert straight_line(graph)("A", "B") == 5


def test_audit_names_what_is_wrong(to_nice):
    assert audit(to_nice.graph, "Nice", to_nice.heuristic).consistent
    result = audit(to_nice.graph, "Nice", {**to_nice.heuristic, "Lyon": 1000})
    assert (result.admissible, result.consistent) == (False, False)
    assert (result.overestimates, result.inconsistent_edges) == (["Lyon"], [("Lyon", "Nice")])


def test_audit_follows_one_way_roads():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("A", "B", 1), ("B", "G", 9), ("G", "A", 1), ("G", "End", 1)])
    result = audit(graph, "G", {"A": 10, "B": 2, "G": 0, "End": math.inf})
    assert result.truth == {"A": 10, "B": 9, "G": 0, "End": math.inf}
    assert result.admissible and result.inconsistent_edges == [("A", "B")]


def test_audit_tolerates_rounding_and_no_more():
    grid = make_grid(["." * 30] * 30, diagonal=True)
    assert audit(grid, (1, 1), octile).consistent
    assert not audit(grid, (1, 1), lambda cell, goal: 1.00001 * octile(cell, goal)).admissible
    assert not audit(grid, (1, 1), lambda cell, goal: octile(cell, goal) + 1).consistent
