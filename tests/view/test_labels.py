"""Every name and length in its place, measured on what matplotlib really draws."""

from collections import Counter
from itertools import combinations, pairwise

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from astar_lib import dijkstra, load_maze, make_grid
from astar_lib.view import draw, step_through
from astar_lib.view.drawing import draw_closed
from astar_lib.view.playback import Playback, shared_scene
from astar_lib.view.scene.frames import Frame
from astar_lib.view.scene.map_scene import FULL_SIZE, lay_out
from tests.support import scenes

MAPS = {
    "romania": scenes.romania,
    "towns20": lambda: scenes.towns(20),
    "uncharted30": lambda: scenes.uncharted(30, seed=4),
    "uncharted12": lambda: scenes.uncharted(12, seed=9),
}


def drawn(search):
    """Each text of the picture, with its box in the scene's pixels."""
    draw(search)
    plt.gcf().canvas.draw()
    ax = plt.gca()
    to_scene = ax.transData.inverted()
    texts = [text for text in ax.texts if text.get_text()]
    return [(t.get_text(), t.get_window_extent().padded(-1).transformed(to_scene)) for t in texts]


def gap(box, point):
    low, high = box.min, box.max
    return np.hypot(*(np.clip(point, low, high) - point))


@pytest.mark.parametrize("name", [*MAPS, "towns60"])
def test_labels_are_all_there_apart_and_clearly_owned(name):
    search = MAPS.get(name, lambda: scenes.towns(60))()
    graph, scene, texts = search.graph, shared_scene([Playback(search)], grow=True), drawn(search)
    boxes = {text.replace("\n", " "): box for text, box in texts}
    assert set(graph) <= set(boxes)
    if name in MAPS:
        lengths = Counter(str(length) for *_, length in graph.edges(data="weight"))
        assert lengths <= Counter(text for text, _ in texts)
        assert sum(text.startswith("H ") for text, _ in texts) == len(graph)
    assert not [(a, b) for (a, x), (b, y) in combinations(texts, 2) if x.overlaps(y)]

    led = [word for word in scene.labels.values() if word.leader]
    for node, name in enumerate(scene.names):
        box = boxes[name]
        if offset := scene.beside.get(node):
            box = Bbox.union([box, Bbox([np.add(scene.at[node], offset) + (0, 6)] * 2)])
        nearest = min(scene.at, key=lambda point: gap(box, point))
        assert nearest == scene.at[node] or any(word.at == scene.at[node] for word in led)
    for word in led:
        line = Path([word.at, np.add(word.at, word.leader)])
        crossed = [text for text, box in texts if line.intersects_bbox(box.padded(-0.5), False)]
        assert crossed in ([], [word.text])


def test_the_textbook_map_needs_no_leader_lines():
    scene = step_through(scenes.romania()).panels[0].scene
    listed = [x.items for x in scene.layers if x.kind == "words" and isinstance(x.items, list)]
    words = [*scene.labels.values(), *(word for items in listed for word in items)]
    assert len(words) == 20 + 23 and not any(word.leader for word in words)


@pytest.mark.parametrize("name", ["germany", "cluster", "towns60", "les_miserables"])
def test_a_crowded_map_does_not_grow_on_a_screen(name):
    scene = step_through(scenes.CROWDED[name]()).panels[0].scene
    assert scene.width <= FULL_SIZE[0] + 36 and scene.height <= FULL_SIZE[1] + 36


def test_on_streets_the_key_names_the_ends_so_that_no_label_covers_the_route():
    frames = step_through(scenes.helsinki()).panels[0]
    assert {"start: Old Church", "goal: Botanic Garden"} <= {layer.key for layer in frames.key()}
    assert [text for text, _ in drawn(scenes.helsinki())] == ["© OpenStreetMap contributors (ODbL)"]
    assert frames.says[1].startswith("Took Old Church")


def test_a_cells_label_is_written_in_it():
    grid = make_grid(["...", ".#."])
    grid.nodes[2, 1]["label"] = "key"
    (box,) = [box for text, box in drawn(grid) if text == "key"]
    assert gap(box, lay_out(grid).point((2, 1))) < 42


def test_closed_sets_are_drawn_side_by_side_with_their_landmarks():
    roads = scenes.romania().graph
    draw_closed(roads, {"One": ["Arad", "Sibiu"], "None": []}, "Arad", marked=["Iasi"])
    first, second = plt.gcf().axes
    assert (first.get_title("left"), second.get_title("left")) == ("One: 2 expanded", "None")
    assert [text.get_text() for text in first.get_legend().texts] == ["closed", "start", "landmark"]
    with pytest.raises(ValueError, match="did you mean 'Arad'"):
        draw_closed(roads, {"One": ["Arid"]})


def test_degrees_from_osmnx_are_not_squashed():
    square = nx.MultiDiGraph(crs="epsg:4326")  # At 60° north, a degree east is half a degree north.
    for node, (x, y) in enumerate([(25, 60), (25.02, 60), (25.02, 60.01), (25, 60.01)]):
        square.add_node(node, x=x, y=y)
        square.add_edge(node, (node + 1) % 4, length=1112)
    across, down = np.ptp(lay_out(square).at, axis=0)
    assert across == pytest.approx(down, rel=0.01)


def test_a_dict_and_a_maze_that_has_been_through_networkx_are_drawn(tmp_path):
    assert {"A", "B", "5"} <= {text for text, _ in drawn({"A": {"B": 5}})}
    maze = load_maze("small_4x4")
    nx.write_graphml(maze, tmp_path / "maze.graphml")
    for graph in (nx.read_graphml(tmp_path / "maze.graphml"), nx.relabel_nodes(maze, str)):
        assert set(map(str, maze)) <= {text for text, _ in drawn(graph)}


def test_a_drawing_is_an_ordinary_figure(tmp_path):
    draw(scenes.romania())
    plt.savefig(tmp_path / "map.pdf")
    content = (tmp_path / "map.pdf").read_bytes()
    assert content.startswith(b"%PDF") and b"/Subtype /Image" not in content


def in_a_row(roads):
    graph = nx.Graph()
    graph.add_nodes_from((name, {"x": 5 * i, "y": 0}) for i, name in enumerate("ABCDE"))
    graph.add_weighted_edges_from([(a, b, 5) for a, b in pairwise("ABCDE")] + roads)
    return graph


def course_of(scene, tail, head):
    """Many points along a road as it is drawn."""
    bend = scene.bend(scene.index[tail], scene.index[head])
    corners = [scene.point(tail), *bend, scene.point(head)]
    return np.vstack([np.linspace(a, b, 100) for a, b in pairwise(corners)])


def test_no_road_runs_through_a_third_node():
    graph = in_a_row([("A", "C", 9), ("B", "D", 12), ("A", "E", 30), ("E", "C", 11)])
    scene = lay_out(graph)
    for tail, head in graph.edges:
        way = course_of(scene, tail, head)
        assert ((way > 0) & (way < (scene.width, scene.height))).all()
        for node in set(graph) - {tail, head}:
            assert np.hypot(*(way - scene.point(node)).T).min() > 12


@pytest.mark.parametrize("graph", [in_a_row([("A", "C", 9)]), {"A": {"C": 1}, "C": {"A": 3}}])
@pytest.mark.parametrize("tail, head", ["AC", "CA"])
def test_a_route_follows_the_bend_of_the_road_that_it_takes(graph, tail, head):
    (frames,) = step_through(dijkstra(graph, tail, head)).panels
    scene, frame = frames.scene, Frame(frames, frames.last)
    edge = scene.index[tail], scene.index[head]
    assert scene.bend(*edge) and frame.route[1:-1] == scene.bend(*edge)
    assert scene.road(*edge) in frame.part("links")
    lengths = next(x for x in scene.layers if x.kind == "words" and x.colour == "faint").items
    (word,) = [word for word in lengths if word.text == str(dijkstra(graph, tail, head).cost)]
    assert np.hypot(*(course_of(scene, tail, head) - word.at).T).min() < 1
