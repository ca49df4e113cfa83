"""What the view decides in Python: words, tables, layouts and still pictures."""

import base64
import math
import random
import re
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest

from astar_lib import (
    astar,
    audit,
    bfs,
    dfs,
    dijkstra,
    greedy,
    load_map,
    load_maze,
    manhattan,
    random_maze,
    straight_line,
)
from astar_lib.search import best_first
from astar_lib.strategies import Strategy
from astar_lib.view import compare, draw, explore, playground, plot, predict, step_through, walk
from astar_lib.view.scene.map_scene import lay_out
from tests.support import scenes


def narrate(search):
    return step_through(search).panels[0].says


def places(graph):
    return dict(zip(graph, lay_out(graph).at, strict=True))


def texts():
    return [text for ax in plt.gcf().axes for text in ax.texts if text.get_text()]


def words():
    return [text.get_text() for text in texts()]


def test_narration_gives_the_reason_and_the_fate_of_each_neighbour(to_nice):
    says = narrate(to_nice)
    assert says[2] == (
        "Took Paris, which has the lowest F: 461 + 686 = 1147. Bordeaux and Lyon join the list, "
        "with F = 1682 and 1225. Brussels keeps G = 370: this route would cost 767. "
        "London stays closed."
    )
    assert "but Birmingham (1379) and Cologne (1386) might still lead" in says[4]
    assert "Nice ← Lyon ← Paris ← London" in says[7] and "1398 km" in says[7]


def test_narration_of_ties_improvements_reopening_and_no_route():
    says = narrate(dijkstra(load_map("london_munich"), "London", "Munich"))
    assert "ties with Cologne, and is taken first because it joined the list earlier" in says[4]
    assert "Frankfurt improves: G falls from 1033 to 771, and its parent is now Cologne" in says[5]
    graph = nx.Graph()
    graph.add_weighted_edges_from([("S", "A", 1), ("S", "B", 3), ("A", "B", 1), ("G", "H", 1)])
    says = narrate(astar(graph, "S", "G", {"A": 5, "B": 0}))
    assert "B was closed, but this route is cheaper, so it is reopened" in says[3]
    assert says[-1].endswith("there is no route from S to G.")


@pytest.mark.parametrize("search, holder", [(bfs, "queue"), (dfs, "stack")])
def test_bfs_and_dfs_are_not_narrated_as_f(search, holder):
    film = step_through(search(load_maze("small_4x4"), (4, 4), (1, 1))).panels[0]
    assert all(holder in text and "F =" not in text for text in film.says)
    assert film.table.title.lower() == holder


def test_every_neighbour_is_mentioned_in_any_search():
    for seed in range(15):
        chance = random.Random(seed)
        graph = nx.relabel_nodes(nx.gnm_random_graph(7, 11, seed, seed % 2), "n{}".format)
        nx.set_edge_attributes(graph, {edge: chance.randrange(5) for edge in graph.edges}, "weight")
        h, trip = {node: chance.randrange(9) for node in graph}, (graph, "n0", "n6")
        for search in (astar(*trip, h), greedy(*trip, h), dijkstra(*trip), bfs(*trip), dfs(*trip)):
            for node, text in zip(search.expanded, narrate(search)[1:], strict=True):
                assert text.startswith(f"Took {node}")
                assert node == "n6" or all(neighbour in text for neighbour in graph[node])


def test_narration_sums_up_many_neighbours_and_marks_numbered_nodes():
    graph = nx.complete_graph(5)
    says = narrate(dijkstra(graph, 0, 4, weight=None))
    assert "This route is not cheaper for #2, #3 and #4. #0 stays closed." in says[2]
    assert "#3 keeps G = 1: this route would cost 2." in says[3]


def test_a_long_route_is_given_by_its_ends():
    first = 3236096600
    last_words = narrate(bfs(nx.path_graph(range(first, first + 10)), first, first + 9))[-1]
    assert "lead back: #3236096609 ← … ← #3236096600. In reverse" in last_words


def test_walls_are_drawn_where_the_maze_has_them():
    maze, (figure, ax) = random_maze(5, 7, loop_percent=30, seed=2), plt.subplots()
    draw(maze, ax=ax)
    figure.canvas.draw()
    pixels, at = np.asarray(figure.canvas.buffer_rgba()), places(maze)
    for a, b in nx.grid_2d_graph(range(1, 6), range(1, 8)).edges:
        x, y = ax.transData.transform(np.add(at[a], at[b]) / 2).astype(int)
        assert (pixels[-1 - y, x, 0] > 128) == maze.has_edge(a, b)


def test_dijkstras_table_has_no_h(to_nice):
    assert step_through(to_nice).panels[0].table.heads == ["G", "H", "F"]
    assert step_through(dijkstra(to_nice.graph, "London", "Nice")).panels[0].table.heads == ["G"]


@pytest.mark.parametrize("name", ["london_nice", "london_munich", "europe"])
def test_every_label_is_there_and_none_overlaps(name):
    roads = load_map(name)
    for goal in list(roads)[::6]:
        draw(roads, heuristic=straight_line(roads), goal=goal)
        assert {*roads} - {goal} | {str(km) for *_, km in roads.edges(data="weight")} <= {*words()}
        assert sum(word.startswith("H ") for word in words()) == len(roads)
        plt.gcf().canvas.draw()
        boxes = [text.get_window_extent().padded(-1) for text in texts()]
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_cities_are_at_their_true_places():
    at = places(load_map("europe"))
    assert min(at, key=lambda city: at[city][0]) == "Birmingham"
    assert max(at, key=lambda city: at[city][0]) == "Munich"
    assert max(at, key=lambda city: at[city][1]) == "Nice"


@pytest.mark.parametrize("size", [1, 2, 12, 700])
def test_a_graph_with_no_coordinates_has_a_stable_layout(size):
    at = places(nx.path_graph(size))
    assert at == places(nx.path_graph(size))
    assert np.isfinite(list(at.values())).all() and len(set(at.values())) == size


def test_a_maze_shows_g_plus_h_while_there_is_room():
    draw(astar(load_maze("small_4x4"), (4, 4), (1, 1), manhattan), step=2)
    assert [words().count(word) for word in ("0+6", "1+5", "2+4", "∞")] == [1, 1, 2, 12]
    draw(astar(random_maze(40, 40, seed=1), (40, 40), (1, 1), manhattan))
    assert not any("+" in word for word in words())


def test_draw_uses_the_axes_that_it_is_given(to_nice):
    _, (left, right) = plt.subplots(1, 2)
    draw(to_nice, step=3, ax=right)
    assert (left.get_title("left"), right.get_title("left")) == ("", "A*: 3 expanded")
    with pytest.raises(ValueError, match="steps 0 to 7"):
        draw(to_nice, step=8)


def test_names_are_never_read_as_mathematics():
    draw(nx.Graph([(r"$\nope$", "B", {"weight": 1})]))
    plt.gcf().canvas.draw()
    assert r"$\nope$" in words()


def test_streets_carry_their_credit():
    draw(load_map("helsinki"))
    assert words() == ["© OpenStreetMap contributors (ODbL)"]


def test_an_audit_is_drawn_with_its_faults(to_nice):
    draw(audit(to_nice.graph, "Nice", {**to_nice.heuristic, "Lyon": 1000}))
    the_map, chart = plt.gcf().axes
    legend = [text.get_text() for text in the_map.get_legend().get_texts()]
    assert {"overestimates: 1", "inconsistent edges: 1"} <= set(legend)
    assert {"0", "1000", "H too high"} <= {text.get_text() for text in chart.texts}
    _, ax = plt.subplots()
    draw(audit(to_nice.graph, "Nice", to_nice.heuristic), ax=ax)
    assert "Admissible, consistent" in [part.get_title("left") for part in ax.child_axes]


def test_the_still_picture_shows_the_step_that_the_slider_is_at(to_nice):
    stepper = step_through(to_nice)
    first, _ = stepper._repr_mimebundle_()
    assert base64.b64decode(first["image/png"]).startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in first and "0x" not in first["text/plain"]
    stepper.slider.value = 4
    assert stepper._repr_mimebundle_()[0]["image/png"] != first["image/png"]


@pytest.mark.parametrize(
    "change",
    [
        lambda maze: maze.remove_edge((3, 4), (2, 4)),
        lambda maze: maze.remove_node((3, 4)),
        lambda maze: maze.remove_node((1, 1)),
        lambda maze: maze.add_edges_from([((3, 4), (3, 3)), ((4, 4), (4, 3))], weight=1),
        lambda maze: maze.edges[(3, 4), (2, 4)].clear(),
        lambda maze: maze.edges[(3, 4), (2, 4)].update(weight=2),
        lambda maze: maze.edges[(3, 4), (2, 4)].update(weight=float("inf")),
    ],
)
def test_a_search_is_not_drawn_over_a_graph_that_has_changed(change):
    maze = load_maze("small_4x4")
    before = bfs(maze, (4, 4), (1, 1))
    change(maze)
    with pytest.raises(ValueError, match="has changed"):
        step_through(before)


def test_predict_answers_each_wrong_pick_by_its_reason(to_nice):
    quiz = predict(to_nice)
    conversation = [
        ("Nice", "has not been reached"),
        ("London", "Yes"),
        ("Birmingham", "lowest G, which is Dijkstra's choice. Its F is 1379; is there a lower"),
        ("London", "is closed"),
        ("Paris", "Yes"),
        ("Lyon", "lowest H, which is greedy"),
        ("Bordeaux", "may jump to any open node. Its F is 1682"),
        *[("Brussels", "Yes"), ("Lyon", "Yes")],
        ("Nice", "the same rule decides"),
        *[("Birmingham", "Yes"), ("Cologne", "Yes")],
        ("Nice", "3 of 7 right at the first try"),
    ]
    for node, reply in conversation:
        quiz.pick(node)
        assert reply in quiz.view.message


def test_predict_hides_the_order_and_accepts_a_tie(to_nice):
    film = predict(to_nice).panels[0]
    names = [film.scene.names[row.node] for row in film.table.rows]
    assert names == sorted(names) and "F" not in film.table.heads
    assert "might still" not in film.says[4]
    quiz = predict(astar(load_maze("small_4x4"), (4, 4), (1, 1), manhattan))
    for cell in [(4, 4), (3, 4), (3, 3)]:
        quiz.pick(cell)
    assert (quiz.score, quiz.slider.max) == (3, 3)
    assert "takes (2, 4), because it joined the list earlier" in quiz.view.message


@pytest.mark.parametrize(
    "route, ending",
    [
        ([(4, 4), (3, 4), (3, 3)], "every step was possible. But the goal is (1, 1)."),
        ({(4, 4): (3, 4), (3, 4): (4, 3)}, "(4, 3) is not next to (3, 4)."),
        ([(4, 4), (4, 3)], "the step from (4, 4) to (4, 3) goes through a wall."),
        ([(4, 4), (5, 4)], "(5, 4) is not on the map."),
        (None, "it is empty."),
    ],
)
def test_the_agent_says_why_it_stops(route, ending):
    assert walk(load_maze("small_4x4"), route, (1, 1)).panels[0].says[-1].endswith(ending)


def test_explore_reruns_and_owns_up_to_a_failure(to_nice):
    roads = to_nice.graph
    stepper = explore(lambda goal: dijkstra(roads, "London", goal), goal=["Nice", "Paris", "Rome"])
    menu = stepper.children[0].children[0]
    menu.value = "Paris"
    assert (stepper.slider.value, stepper.slider.max) == (4, 4)
    menu.value = "Rome"
    assert "'Rome' is not on this map" in stepper.view.message


def test_the_playground_reports_the_gap_to_the_best_and_a_walled_in_goal():
    world = playground(8, 8)
    world.on_message(world.view, {"cells": [[row, 5, 1] for row in range(1, 8)]}, [])
    assert world.search.cost == nx.dijkstra_path_length(world.graph, world.start, world.goal) == 12
    world.algorithm.value = "Greedy"
    assert "costs 12, which is the lowest" in world.view.message
    world.on_message(world.view, {"cells": [[row, 6, 1] for row in range(1, 8)]}, [])
    assert "costs 16, which is about 33% above the best, 12" in world.view.message
    world.on_message(world.view, {"cells": [[row, 4, 0] for row in range(1, 9)]}, [])
    assert world.search.path is None and "block every route" in world.view.message


def test_predict_blames_nearness_only_when_the_search_jumps():
    quiz = predict(dijkstra(load_map("london_munich"), "London", "Munich"))
    for node in ["London", "Paris"]:
        quiz.pick(node)
    assert quiz.view.message.startswith("Not Paris")
    for node in ["Brussels", "Paris", "Frankfurt"]:
        quiz.pick(node)
    assert quiz.view.message.startswith("Frankfurt is next to Paris")


def test_every_sum_on_helsinki_adds_up_and_every_fall_falls():
    frames = step_through(scenes.helsinki()).panels[0]
    text = " ".join(frames.says)
    sums = re.findall(r"([\d.]+) \+ ([\d.]+) = (\d+\.?\d*\d|\d)", text)
    falls = re.findall(r"falls from ([\d.]+) to (\d+\.?\d*\d|\d)", text)
    assert len(sums) == frames.last and len(falls) > 100
    for g, h, f in sums + [row.figures for row in frames.table.rows]:
        assert Decimal(g) + Decimal(h) == Decimal(f) and len(f) <= 6
    assert all(float(old) > float(new) for old, new in falls)


def test_a_route_is_counted_in_steps_only_if_each_costs_one():
    for lengths, result in [((0.5, 1.5), "route: cost 2"), ((1, 1), "route: 2 steps")]:
        search = dijkstra({"A": {"B": lengths[0]}, "B": {"C": lengths[1]}}, "A", "C")
        assert step_through(search).panels[0].result == result


def test_a_strategy_of_ones_own_is_shown_by_its_priority(to_nice):
    mine = Strategy("Mine", lambda g, h, arrival: g + 2 * h)
    says = narrate(best_first(mine, to_nice.graph, "London", "Nice", to_nice.heuristic))
    assert says[2].startswith("Took Paris, which has the lowest priority: 1833.")


def test_a_search_that_does_not_reopen_says_what_it_turns_down():
    graph = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"T": 4}}
    says = narrate(astar(graph, "S", "T", {"A": 5, "B": 0, "T": 0}, reopen=False))
    assert "cheaper (2 instead of 3), but B is closed and this search does not reopen" in says[3]


def test_the_harder_quiz_asks_for_g_and_f_and_knows_the_slips(to_nice):
    quiz = predict(to_nice, numbers=True)
    quiz.pick("London")
    while quiz.questions[quiz.view.asked].typed:
        quiz.answer(quiz.questions[quiz.view.asked].replies[0].answer)
    quiz.pick("Paris")
    assert quiz.view.message.endswith("What is the G of Bordeaux now?") and quiz.score == 8
    conversation = [
        (584, "only the last move"),
        (1682, "That is G + H"),
        (1045, "Yes: 461 + 584 = 1045. The H of Bordeaux is 637. What is its F?"),
        (1731, "That adds the H of Paris"),
        *[(1682, "Yes"), (926, "Yes"), (1225, "G of Brussels")],
        (767, "What G did Brussels have already?"),
        (370, "it keeps 370, because 461 + 306 = 767 is not lower"),
    ]
    for figure, reply in conversation:
        quiz.answer(figure)
        assert reply in quiz.view.message
    assert quiz.score == 10


@pytest.mark.parametrize("length", [Fraction(1, 3), Decimal("1.5"), np.float32(0.1), 2**0.5])
def test_the_harder_quiz_takes_any_kind_of_number(length):
    graph = {"S": {"A": length, "Dead end": 1}, "A": {"T": length}}
    h = {"A": 0, "T": 0, "Dead end": math.inf} if isinstance(length, float) else lambda a, b: 0
    quiz = predict(astar(graph, "S", "T", h), numbers=True)
    quiz.pick("S")
    quiz.answer(round(float(length), 3))
    assert quiz.score == 2


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda s: predict(s.graph), "This needs a search"),
        (lambda s: compare([s, s]), "not this list"),
        (lambda s: explore(lambda goal: s, gaol=[1]), "did you mean goal"),
        (lambda s: explore(s.graph, "London", "Nice"), "needs a function"),
        (lambda s: predict(bfs(s.graph, "London", "Nice"), numbers=True), "not use G or F"),
    ],
)
def test_misuse_is_refused_in_a_learners_words(to_nice, call, words):
    with pytest.raises(ValueError, match=words):
        call(to_nice)


def test_a_walk_can_be_given_its_last_sentence():
    says = walk(load_maze("small_4x4"), [(4, 4), (3, 4)], ending="Too short.").panels[0].says
    assert says[-1] == "The agent steps from (4, 4) to (3, 4). Too short."


def test_a_logarithmic_plot_has_plain_numbers():
    plot({"BFS": [(1, 10), (2, 20_000)]}, "depth", "expanded", log=True)
    plt.gcf().canvas.draw()
    assert {"10", "1,000"} <= {label.get_text() for label in plt.gca().get_yticklabels()}


def test_a_drawing_is_saved_as_the_reference_says(to_nice, tmp_path):
    assert draw(to_nice) is None
    plt.savefig(tmp_path / "route.svg")
    assert "Birmingham" in (tmp_path / "route.svg").read_text("utf-8")
