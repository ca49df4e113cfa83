"""Maps and searches that the view's tests share."""

import math
import random
from pathlib import Path

import networkx as nx

from astar_lib import StateSpace, astar, dijkstra, load_map, manhattan, random_maze, straight_line

INPUTS = Path(__file__).parents[1] / "data/inputs"
SOLVED, TEXTBOOK = tuple(range(9)), (7, 2, 4, 5, 0, 6, 8, 3, 1)


def towns(count, start="Exeter", goal="Glasgow"):
    return from_files(f"towns{count}", start, goal)


def from_files(name, start, goal):
    graph = load_map(INPUTS / f"{name}.csv", places=INPUTS / f"{name}_places.csv")
    return astar(graph, start, goal, straight_line(graph))


def clustered(count, seed):
    """A search of a made-up country: towns in clusters, with short names and long ones."""
    dice, graph = random.Random(seed), nx.Graph()
    width, height = dice.choice([(900, 300), (600, 600), (300, 800)])
    centres = [(dice.uniform(0, width), dice.uniform(0, height)) for _ in range(count // 4)]
    while len(graph) < count:
        name = "".join(dice.sample(["ash", "mar", "wen", "burg", "ton", "ley", "o", "ham"], 3))
        name = dice.choice(["", "", "", "Port ", "Little "]) + name.title()
        x, y = (dice.gauss(middle, 45) for middle in dice.choice(centres))
        graph.add_node(name, x=x, y=y)
    at = {name: (place["x"], place["y"]) for name, place in graph.nodes.items()}
    every = nx.complete_graph(graph)
    for a, b in every.edges:
        every[a][b]["weight"] = math.ceil(1.1 * math.dist(at[a], at[b]))
    graph.add_edges_from(nx.minimum_spanning_edges(every))
    for a in at:
        for b in sorted(every[a], key=lambda b: every[a][b]["weight"])[:3]:
            graph.add_edge(a, b, **every[a][b])
    return astar(graph, min(at, key=at.get), max(at, key=at.get), straight_line(graph))


CROWDED = {
    "germany": lambda: from_files("germany", "Köln", "Berlin"),
    "cluster": lambda: from_files("cluster", "Łódź", "Ely"),
    "towns60": lambda: towns(60),
    "les_miserables": lambda: dijkstra(nx.les_miserables_graph(), "Napoleon", "Brujon"),
}


def romania():
    graph = load_map("romania")
    return astar(graph, "Arad", "Bucharest", graph.graph["estimates"])


def helsinki():
    graph = load_map("helsinki")
    ends = [graph.graph["landmarks"][name] for name in ("Old Church", "Botanic Garden")]
    return astar(graph, *ends, straight_line(graph))


def maze(side):
    return astar(random_maze(side, side, loop_percent=30, seed=1), (side, side), (1, 1), manhattan)


def uncharted(count, seed):
    """A search of a map with no coordinates."""
    graph = nx.connected_watts_strogatz_graph(count, 2, 0.3, seed=seed)
    graph.add_edges_from((i, (i + 3) % count) for i in range(0, count, 3))
    nx.set_edge_attributes(graph, {e: 7 * i + 5 for i, e in enumerate(graph.edges)}, "weight")
    return astar(nx.relabel_nodes(graph, "Town {}".format), "Town 0", "Town 5", lambda a, b: 0)


def slides(board):
    gap = board.index(0)
    for tile in range(9):
        if manhattan(divmod(gap, 3), divmod(tile, 3)) == 1:
            after = list(board)
            after[gap], after[tile] = board[tile], 0
            yield tuple(after)


def puzzle(start=TEXTBOOK, successors=slides):
    def label(board):
        return "\n".join(" ".join(str(n or "·") for n in board[i : i + 3]) for i in (0, 3, 6))

    def distances(board, goal):
        return sum(manhattan(divmod(i, 3), divmod(n, 3)) for i, n in enumerate(board) if n)

    return astar(StateSpace(successors, label=label), start, SOLVED, distances)


def on_screen(box, scene, point):
    """Where a point of a scene is, when its picture has this box on the screen."""
    scale = min(box["width"] / scene.width, box["height"] / scene.height)
    x = box["x"] + box["width"] / 2 + (point[0] - scene.width / 2) * scale
    return x, box["y"] + box["height"] / 2 + (point[1] - scene.height / 2) * scale
