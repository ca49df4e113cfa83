"""Russell and Norvig's traces, and an exam's conventions: ties by name, and no reopening."""

import random

import networkx as nx
import pytest

from astar_lib import astar, bfs, dfs, dijkstra, greedy, load_map

ROMANIA = load_map("romania")
TO_BUCHAREST = ROMANIA.graph["estimates"]


def test_astar_from_arad():
    search = astar(ROMANIA, "Arad", "Bucharest", TO_BUCHAREST)
    assert ", ".join(f"{entry.node} {entry.priority}" for entry in search.taken) == (
        "Arad 366, Sibiu 393, Rimnicu Vilcea 413, Fagaras 415, Pitesti 417, Bucharest 418"
    )
    assert ", ".join(f"{row.node} {row.f}" for row in search.steps[4].open_list) == (
        "Pitesti 417, Timisoara 447, Zerind 449, Bucharest 450, Craiova 526, Oradea 671"
    )
    assert search.path == ["Arad", "Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"]


def test_greedy_from_arad_is_32_too_long():
    search = greedy(ROMANIA, "Arad", "Bucharest", TO_BUCHAREST)
    assert search.expanded == search.path == ["Arad", "Sibiu", "Fagaras", "Bucharest"]
    assert search.cost == 418 + 32


def test_uniform_cost_from_sibiu_finds_bucharest_twice():
    search = dijkstra(ROMANIA, "Sibiu", "Bucharest")
    assert [entry.g for entry in search.added if entry.node == "Bucharest"] == [310, 278]
    assert search.path == ["Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"]


def exam_graphs():
    """Small whole numbers, so that ties abound, and estimates that are seldom consistent."""
    for seed in range(200):
        chance = random.Random(seed)
        names = chance.sample("ABCDEFGS", 8)
        graph = nx.DiGraph() if seed % 2 else nx.Graph()
        graph.add_nodes_from(names)
        for _ in range(18):
            graph.add_edge(*chance.sample(names, 2), weight=chance.randint(1, 4))
        graph.remove_edges_from([("S", "G")])
        yield graph, {name: chance.randint(0, 7) for name in names} | {"G": 0}


def on_paper(graph, priority, reopen):
    """No heap and no record: take the least of the open list, and of equals the first by name."""
    waiting, closed, order = {"S": (0, ["S"])}, {}, []
    while waiting:
        node = min(sorted(waiting), key=lambda name: priority(waiting[name][0], name))
        g, route = waiting.pop(node)
        order.append(node)
        if node == "G":
            return order, route
        closed[node] = g
        for neighbour, road in graph[node].items():
            new_g = g + road["weight"]
            if neighbour in closed and not (reopen and new_g < closed[neighbour]):
                continue
            closed.pop(neighbour, None)
            if neighbour not in waiting or new_g < waiting[neighbour][0]:
                waiting[neighbour] = new_g, [*route, neighbour]
    return order, None


SEARCHES = {
    "A*": (lambda graph, h, **ties: astar(graph, "S", "G", h, **ties), 1, 1),
    "A*, closed": (lambda graph, h, **ties: astar(graph, "S", "G", h, reopen=False, **ties), 1, 1),
    "Dijkstra": (lambda graph, h, **ties: dijkstra(graph, "S", "G", **ties), 1, 0),
    "Greedy": (lambda graph, h, **ties: greedy(graph, "S", "G", h, **ties), 0, 1),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_ties_by_name_give_the_model_answer(name):
    run, of_g, of_h = SEARCHES[name]
    decided_by_name = 0
    for graph, h in exam_graphs():
        search = run(graph, h, ties="name")
        model = on_paper(graph, lambda g, node, h=h: of_g * g + of_h * h[node], name == "A*")
        assert (search.expanded, search.path) == model
        decided_by_name += run(graph, h).expanded != search.expanded
    assert decided_by_name > 20


def depth_first(graph, node, order):
    order.append(node)
    for neighbour in sorted(graph[node]):
        if neighbour not in order:
            depth_first(graph, neighbour, order)
    return order


def test_bfs_and_dfs_take_neighbours_by_name():
    for graph, _ in exam_graphs():
        wide = ["S", *(node for _, node in nx.bfs_edges(graph, "S", sort_neighbors=sorted))]
        for search, order in ((bfs, wide), (dfs, depth_first(graph, "S", []))):
            until_goal = order[: order.index("G") + 1] if "G" in order else order
            assert search(graph, "S", "G", ties="name").expanded == until_goal


@pytest.mark.parametrize("ties, second", [("h", "B"), ("arrival", "C"), ("name", "a")])
def test_the_three_tie_rules(ties, second):
    graph = {"S": {"C": 2, "B": 3, "a": 1}, "B": {"G": 1}}
    h = {"S": 4, "C": 2, "B": 1, "a": 3, "G": 0}
    assert astar(graph, "S", "G", h, ties=ties).expanded[1] == second


def test_an_unknown_tie_rule_is_refused():
    with pytest.raises(ValueError, match="'h', 'arrival' or 'name', not 'alphabetical'"):
        bfs(ROMANIA, "Arad", "Iasi", ties="alphabetical")


def test_without_reopening_a_closed_node_keeps_its_g_and_parent():
    graph = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 4}}
    h = {"S": 0, "A": 5, "B": 0, "G": 0}
    assert astar(graph, "S", "G", h).path == list("SABG")
    search = astar(graph, "S", "G", h, reopen=False)
    assert (search.expanded, search.path, search.cost) == (list("SBAG"), list("SBG"), 7)
    (offer,) = list(search.expansions())[2].offers
    assert (offer.node, offer.g, offer.fate) == ("B", 2, "closed")
