import gc
import math
import random
from fractions import Fraction

import networkx as nx
import pytest

from astar_lib import (
    StateSpace,
    astar,
    audit,
    bfs,
    dfs,
    dijkstra,
    greedy,
    load_map,
    make_grid,
    octile,
    random_maze,
    straight_line,
)

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


def random_trips(kind):
    """Sparse and dense graphs with zero lengths, loops, parallel edges and cut-off goals."""
    for seed in range(150):
        chance, graph = random.Random(seed), kind()
        nodes = range(chance.randint(1, 12))
        graph.add_nodes_from(nodes)
        for _ in range(chance.randint(0, 35)):
            length = chance.choice([0, 1, chance.randint(1, 20), chance.random() * 20])
            graph.add_edge(chance.choice(nodes), chance.choice(nodes), weight=length)
        start, goal = chance.choice(nodes), chance.choice(nodes)
        backwards = graph.reverse() if graph.is_directed() else graph
        truth = nx.single_source_dijkstra_path_length(backwards, goal)
        # Admissible, and nearly always inconsistent.
        h = {node: truth.get(node, 50) * chance.choice([0, 1, chance.random()]) for node in nodes}
        yield graph, start, goal, h, truth.get(start, math.inf)


def all_five(graph, start, goal, h):
    trip = graph, start, goal
    return astar(*trip, h), dijkstra(*trip), greedy(*trip, h), bfs(*trip), dfs(*trip)


def graph_of(*roads, kind=nx.Graph):
    graph = kind()
    graph.add_weighted_edges_from(roads)
    return graph


@pytest.mark.parametrize("kind", KINDS)
def test_costs_agree_with_networkx(kind):
    met = set()
    for graph, start, goal, h, best in random_trips(kind):
        searches = all_five(graph, start, goal, h)
        assert [search.cost for search in searches[:2]] == pytest.approx([best, best])
        for search in searches:
            if best == math.inf:
                assert (search.path, search.cost) == (None, math.inf)
            else:
                assert (search.path[0], search.path[-1]) == (start, goal)
                assert search.cost == pytest.approx(nx.path_weight(graph, search.path, "weight"))
        assert all(len(set(s.expanded)) == len(s.expanded) for s in searches[1:])
        if best < math.inf:
            assert len(searches[3].path) - 1 == nx.shortest_path_length(graph, start, goal)
        met |= {"cut off"} if best == math.inf else {"at home"} if start == goal else set()
    assert met == {"cut off", "at home"}


@pytest.mark.parametrize("kind", KINDS)
def test_each_step_takes_the_head_of_the_list_before_it(kind):
    for graph, start, goal, h, _ in random_trips(kind):
        for search in all_five(graph, start, goal, h):
            assert [step.open_list[0].node for step in search.steps[:-1]] == search.expanded
            for step in search.steps:
                waiting = [entry.node for entry in step.open_list]
                assert len(set(waiting)) == len(waiting)
                assert step.closed.isdisjoint(waiting)


def test_bfs_and_dfs_never_choose_by_cost():
    for graph, start, goal, *_ in random_trips(nx.Graph):
        for search in (bfs, dfs):
            by_steps = search(graph, start, goal, weight=None)
            assert search(graph, start, goal).expanded == by_steps.expanded


def test_dfs_goes_on_from_the_node_that_it_has_just_taken():
    graph = graph_of(("S", "A", 1), ("S", "G", 1), ("S", "B", 1), ("B", "A", 1))
    assert dfs(graph, "S", "G").expanded == ["S", "B", "A", "G"]


def test_a_cheaper_route_reopens_a_closed_node():
    graph = graph_of(("S", "A", 1), ("S", "B", 3), ("A", "B", 1), ("B", "G", 4))
    search = astar(graph, "S", "G", {"A": 5, "B": 0, "G": 0})
    assert (search.expanded, search.cost) == (list("SBABG"), 6)
    assert "B" in search.steps[2].closed and "B" not in search.steps[3].closed


def test_rounding_neither_reopens_nodes_nor_spoils_ties():
    chance = random.Random(0)
    rows = ["".join(chance.choice("....#") for _ in range(40)) for _ in range(38)]
    grid = make_grid(["." * 40, *rows, "." * 40], diagonal=True)
    expanded = astar(grid, (1, 1), (40, 33), octile).expanded
    assert len(set(expanded)) == len(expanded) > 100
    direct = astar(make_grid(["." * 40] * 40, diagonal=True), (1, 1), (40, 23), octile)
    assert direct.expanded == direct.path


def test_nodes_need_not_be_comparable():
    a, b = object(), frozenset()
    graph = graph_of(("S", a, 1), ("S", b, 1), (a, 0, 1), (b, 0, 1))
    assert dijkstra(graph, "S", 0).path == ["S", a, 0]


@pytest.mark.parametrize("unit", [1e-15, 10**15, Fraction(1, 3)])
def test_any_scale_of_length(unit):
    graph = graph_of(("S", "G", 3 * unit), ("S", "A", unit), ("A", "G", unit))
    assert dijkstra(graph, "S", "G").path == ["S", "A", "G"]


def test_a_negative_estimate_at_the_goal_cannot_lose_the_route():
    graph = graph_of(("S", "G", 9), ("S", "A", 1), ("A", "G", 1))
    assert astar(graph, "S", "G", {"A": 0, "G": -50}).cost == 2


def test_another_attribute_or_none():
    graph = nx.Graph([("S", "A", {"length": 4}), ("A", "G", {"length": 3})])
    assert dijkstra(graph, "S", "G", weight="length").cost == 7
    assert dijkstra(graph, "S", "G", weight=None).cost == 2
    with pytest.raises(ValueError, match=r"has no 'weight'; its attributes are \['length'\]"):
        dijkstra(graph, "S", "G")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("length", [-1, math.nan, "5", None])
def test_a_bad_length_is_named(kind, length):
    with pytest.raises(ValueError, match=f"from 'S' to 'G' has length {length!r}"):
        dijkstra(graph_of(("S", "G", length), kind=kind), "S", "G")


@pytest.mark.parametrize("search", [dijkstra, bfs, dfs])
@pytest.mark.parametrize("length", [-1, -math.inf, math.nan, "5", None])
@pytest.mark.parametrize("to", ["S", "B"], ids=["closed", "waiting"])
def test_a_bad_length_is_named_on_a_road_to_a_node_already_met(search, length, to):
    roads = {"S": {"A": 2, "B": 9, "C": 2}, "A": {to: length}, "C": {to: length}, "G": {}}
    with pytest.raises(ValueError, match=f"to '{to}' has length {length!r}"):
        search(roads, "S", "G")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("search", [dijkstra, bfs, dfs])
def test_an_infinite_length_shuts_the_road(kind, search):
    roads = [("S", "G", math.inf), ("S", "A", 1), ("S", "B", 2), ("B", "A", math.inf)]
    assert search(graph_of(*roads, kind=kind), "S", "G").path is None
    found = search(graph_of(*roads, ("A", "G", 1), kind=kind), "S", "G")
    assert found.path == ["S", "A", "G"]
    assert all(offer.g < math.inf for step in found.expansions() for offer in step.offers)


@pytest.mark.parametrize("error", [KeyError, TypeError])
def test_an_error_in_a_heuristic_is_not_blamed_on_a_road(error):
    def heuristic(node, goal):
        if node == "G":
            raise error("mine")
        return 0

    with pytest.raises(error, match="mine"):
        astar({"S": {"G": 1}}, "S", "G", heuristic)


@pytest.mark.parametrize(
    "goal, heuristic, message",
    [
        ("Lyons", {}, "did you mean 'Lyon'"),
        ("NICE", {}, "did you mean 'Nice'"),
        ("Nice", {"Paris": 1}, "no entry for 'Birmingham'"),
        ("Nice", lambda node, goal: math.nan, "estimate for 'London' is nan"),
        ("Nice", lambda node, goal: None, "estimate for 'London' is None"),
        ("Nice", lambda node: 0, "two arguments"),
        ("Nice", 7, "a function"),
        ("Nice", None, "needs a heuristic"),
    ],
)
def test_bad_input_gets_plain_words(to_nice, goal, heuristic, message):
    with pytest.raises(ValueError, match=message):
        astar(to_nice.graph, "London", goal, heuristic)


def test_the_table_for_nice_is_refused_for_another_goal(to_nice):
    with pytest.raises(ValueError, match="distances to 'Nice', not to 'Lyon'"):
        astar(to_nice.graph, "London", "Lyon", to_nice.heuristic)


def test_the_start_needs_no_estimate(to_nice):
    table = {city: km for city, km in to_nice.heuristic.items() if city != "London"}
    for heuristic in (table, lambda city, goal: table[city]):
        assert astar(to_nice.graph, "London", "Nice", heuristic).expanded == to_nice.expanded


def test_garbage_is_collected_while_a_users_code_runs():
    def observe(*arguments):
        running.append(gc.isenabled())
        return 1000

    running, roads = [], load_map("europe")
    astar(StateSpace(lambda n: {n + 1: observe()}), 0, 2, observe)
    audit(roads, "Nice", observe, observe)
    straight_line(roads, observe)
    assert set(running) == {True}


@pytest.mark.parametrize(
    "name, advice",
    [
        ("324702975", "It is text, .* Write 324702975"),
        ("1193", "It is text, because it is in quotation marks"),
        ("cathedral", r"\.graph\['landmarks'\]\['Cathedral'\]"),
    ],
)
def test_text_for_a_node_that_is_a_number(name, advice):
    with pytest.raises(ValueError, match=advice):
        dijkstra(load_map("helsinki"), name, 317764829)


def test_the_record_grows_with_the_nodes_touched():
    search = bfs(random_maze(60, 60, loop_percent=50, seed=1), (60, 60), (1, 1))
    assert len(search.taken) <= len(search.added) <= 3600
