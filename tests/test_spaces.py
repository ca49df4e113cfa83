"""State spaces and goal tests, with the 8-puzzle's published figures."""

import math
from collections import Counter
from itertools import count

import networkx as nx
import pytest

from astar_lib import StateSpace, astar, audit, bfs, dfs, dijkstra, greedy, load_map, manhattan

SOLVED = (0, 1, 2, 3, 4, 5, 6, 7, 8)
TEXTBOOK = (7, 2, 4, 5, 0, 6, 8, 3, 1)


def slides(board):
    gap = board.index(0)
    for square in range(9):
        if manhattan(divmod(gap, 3), divmod(square, 3)) == 1:
            tiles = list(board)
            tiles[gap], tiles[square] = tiles[square], 0
            yield tuple(tiles)


def misplaced(board, goal):
    return sum(tile != wanted for tile, wanted in zip(board, goal, strict=True) if tile)


def tile_distances(board, goal):
    return sum(manhattan(divmod(board.index(t), 3), divmod(t, 3)) for t in range(1, 9))


def no_estimate(state, goal):
    return 0


def all_five(space, start, goal):
    trip = space, start, goal
    return [
        lambda: astar(*trip, no_estimate),
        lambda: greedy(*trip, no_estimate),
        lambda: dijkstra(*trip),
        lambda: bfs(*trip),
        lambda: dfs(*trip),
    ]


@pytest.mark.parametrize(
    "heuristic, h, expanded", [(misplaced, 8, 31_777), (tile_distances, 18, 1_481)]
)
def test_the_textbook_board(heuristic, h, expanded):
    search = astar(StateSpace(slides), TEXTBOOK, SOLVED, heuristic)
    assert (search.added[0].h, search.cost, len(search.expanded)) == (h, 26, expanded)
    assert all(b in slides(a) for a, b in zip(search.path, search.path[1:], strict=False))


def test_half_of_all_boards_can_be_reached_and_the_furthest_need_31_moves():
    search = bfs(StateSpace(slides), SOLVED, (0, 2, 1, 3, 4, 5, 6, 7, 8))
    assert (bool(search), search.path, len(search.expanded)) == (False, None, 181_440)
    assert max(Counter(entry.g for entry in search.taken).items()) == (31, 2)


def test_a_space_is_searched_just_as_the_same_graph_is():
    roads = load_map("romania")
    space = StateSpace(lambda city: {to: road["weight"] for to, road in roads[city].items()})
    for start in roads:
        pairs = zip(all_five(space, start, "Iasi"), all_five(roads, start, "Iasi"), strict=True)
        for on_space, on_map in pairs:
            assert (on_space().expanded, on_space().cost) == (on_map().expanded, on_map().cost)


def test_only_expanded_states_are_asked_for_their_moves():
    asked = []
    search = bfs(StateSpace(lambda n: asked.append(n) or [n + 1, 2 * n]), 1, 10)
    assert asked == search.expanded[:-1]


def test_a_goal_test_finds_the_nearest_goal_and_is_handed_to_the_heuristic():
    def is_large(n):
        return n >= 20

    goals = set()
    space = StateSpace(lambda n: {n + 1: 1, 2 * n: 3})
    search = astar(space, 2, is_large, lambda n, goal: goals.add(goal) or 0)
    assert (search.cost, search.path[-1], goals) == (9, 20, {is_large})
    assert "from 2 to 20: cost 9" in repr(search)


def test_a_goal_test_on_a_map():
    roads, ports = load_map("romania"), {"Eforie", "Giurgiu"}
    assert dijkstra(roads, "Arad", ports.__contains__).path[-1] == "Giurgiu"
    assert audit(roads, ports.__contains__, no_estimate).truth["Hirsova"] == 86
    assert "to a goal: no route" in repr(dijkstra(roads, "Arad", lambda city: False))


@pytest.mark.parametrize("successors", [lambda n: [n + 1], lambda n: count(n + 1)])
def test_an_endless_space_ends(successors):
    for search in all_five(StateSpace(successors, limit=500), 0, -1):
        with pytest.raises(ValueError, match="more than 500 states"):
            search()


def test_each_search_has_the_whole_limit():
    line = StateSpace(lambda n: [n + 1], limit=100)
    assert [bfs(line, start, start + 99).cost for start in (0, 99, 5000)] == [99, 99, 99]


def walk_along(space, state, moves):
    for _ in range(moves):
        (state,) = space.neighbors(state)
    return state


def test_code_written_for_maps_is_held_to_the_limit_too():
    line = StateSpace(lambda n: [n + 1], limit=100)
    assert [walk_along(line, start, 99) for start in (0, 5000)] == [99, 5099]
    with pytest.raises(ValueError, match="more than 100 states"):
        walk_along(line, 0, 101)
    assert walk_along(line, 0, 99) == 99


@pytest.mark.parametrize(
    "read",
    [
        lambda graph: dict(graph[1]),
        lambda graph: dict(graph.adj[1]),
        lambda graph: list(graph.neighbors(1)),
        lambda graph: graph.edges[1, 2],
        lambda graph: list(graph.edges(1)),
        lambda graph: list(graph.edges(1, data=True)),
        lambda graph: list(graph.edges(1, data="weight")),
        lambda graph: (graph.get_edge_data(1, 2), graph.get_edge_data(1, 3)),
        lambda graph: (1 in graph, [1] in graph),
    ],
)
def test_a_space_reads_like_a_networkx_graph(read):
    space = StateSpace(lambda n: {n + 1: 5, n + 2: math.inf})
    assert read(space) == read(nx.DiGraph([(1, 2, {"weight": 5})]))


@pytest.mark.parametrize("everything", ["space", "space.nodes", "space.edges", "space.edges()"])
def test_a_space_cannot_be_listed(everything):
    with pytest.raises(ValueError, match="cannot list its states"):
        list(eval(everything, {"space": StateSpace(slides)}))


def test_another_weight_for_the_moves():
    space = StateSpace(lambda n: {n + 1: 1, n + 4: 9})
    assert dijkstra(space, 0, 4).cost == 4
    assert dijkstra(space, 0, 4, weight=None).cost == 1
    assert dijkstra(space, 0, 4, lambda a, b, move: None if b == 2 else move["weight"]).cost == 9


@pytest.mark.parametrize(
    "successors, start, message",
    [
        (lambda n: None, 0, "were returned as None"),
        (lambda n: [[1, 2]], 0, r"successor of 0 is \[1, 2\].*use a tuple"),
        (lambda n: {1: -1}, 0, "from 0 to 1 costs -1"),
        (lambda n: {1: "up"}, 0, "from 0 to 1 costs 'up'"),
        (lambda n: [], [0], r"start is \[0\].*use a tuple"),
    ],
)
def test_bad_states_and_moves_get_plain_words(successors, start, message):
    with pytest.raises(ValueError, match=message):
        bfs(StateSpace(successors), start, 9)


@pytest.mark.parametrize(
    "mistake, message",
    [
        (lambda: bfs(slides, SOLVED, SOLVED), r"pass StateSpace\(successors\)"),
        (lambda: StateSpace([SOLVED]), "must be a function"),
        (lambda: StateSpace(slides, limit=0), "1 or more"),
        (lambda: bfs(StateSpace(slides), SOLVED, lambda: True), "one argument"),
        (lambda: audit(StateSpace(slides), SOLVED, misplaced), "whole graph"),
    ],
)
def test_misuse_gets_plain_words(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
