"""Programs in unusual styles, and slips in the lessons: the verdict, the words and the line."""

import re

import networkx as nx
import pytest

from astar_lib import exercises, load_maze
from astar_lib.checker import cases
from astar_lib.checker.analyse.methods import MISTAKES, Method
from astar_lib.checker.examination import Examination
from astar_lib.exercises.course import EXERCISES
from tests.support.course import (
    ROOT,
    corpus,
    defined,
    edited,
    function_for,
    maze_search_with,
    search_with,
)
from tests.support.slips import F_SCORE, RIGHT

# Each file is model-written. Its true words, and whether its replay opens on the line `# fault`.
WRONG = {
    "all_nodes_queued": ("that a heap needs", False),
    "early_break": ("It stopped after it took A", True),
    "fault_in_helper": ("no nodes in it", True),
    "key_changed_in_heap": ("that a heap needs", True),
    "loop_never_runs": ("The None came from", False),
    "matrix_with_zeros": ("not the shortest", False),
    "method_not_called": ("has not been called", True),
    "never_ends_without_route": ("far too much work", False),
    "no_visited_set": ("far too much work", False),
    "other_field": ("does not always keep the cheaper", True),
    "own_grid_h_squared": ("not the shortest", False),
    "own_grid_no_h": ("your code's own names", True),
    "self_loop": ("a road from a node to itself", False),
}
NEVER_SAID = "right on small", "same parts", "Step 2 reaches", "After step 2, B", "stores 1 "
F = "new_g + heuristic(neighbour, goal)"


def sample(name, variable="answer"):
    source = (ROOT / f"tests/data/answers/{name}.py").read_text("utf-8")
    return EXERCISES[defined(source, "EXERCISE")], defined(source, variable), source.splitlines()


def lit(replay):
    return replay.shown["code"][replay.shown["lit"][replay.frame]][1].strip()


def variables_at(replay, frame):
    return [replay.shown["variables"][number] for number in replay.shown["frames"][frame]]


@pytest.mark.parametrize(
    "name",
    [
        "dearer_entries_left",
        "heap_rebuilt",
        "last_leaf_popped",
        "own_grid",
        "own_heap",
        "recursive",
        "refilled_heap",
        "routes_of_pairs",
        "scratch_entry",
    ],
)
def test_right_programs_pass_and_their_steps_are_followed(name):
    exercise, answer, _ = sample(name)
    report = exercise.assess(answer)
    assert report and "followed step by step" in report.message, report
    assert exercise.replay(answer).slider.description == "Step"


@pytest.mark.parametrize("name", WRONG)
def test_wrong_programs_get_true_words(name):
    (exercise, answer, _), (words, opens_on_fault) = sample(name), WRONG[name]
    replay = exercise.replay(answer)
    message = replay.check.message
    assert not replay.check and words in message, message
    assert lit(replay).endswith("# fault") or not opens_on_fault
    assert not any(untrue in message for untrue in NEVER_SAID), message


def corpus_message(description):
    (cell,) = [cell for cell in corpus() if description in cell[2]]
    name, _, _, source = cell
    return EXERCISES[name].assess(defined(source, function_for(name))).message


def test_only_a_heap_that_is_out_of_its_own_order_is_said_to_be():
    assert "that a heap needs" in corpus_message("the priority in a list entry")
    assert "that a heap needs" not in corpus_message("an ordered dataclass whose first field is g")


def test_a_swapped_start_is_not_taken_for_names_of_the_learners_own():
    source = maze_search_with(("maze.rows, maze.cols", "maze.cols, maze.rows"))
    message = exercises.maze_astar.assess(defined(source, "maze_astar")).message
    assert "KeyError: (4, 3)" in message and "own names" not in message


@pytest.mark.parametrize("name", ["neighbours", "maze_astar"])
def test_a_maze_from_the_notebook_is_pointed_out(name):
    given = "from astar_lib import random_maze\nmine = random_maze(20, 20, seed=1)\n"
    source = given + maze_search_with(("maze.maze_map[cell]", "mine.maze_map[cell]"))
    assert "reads `mine` from the notebook" in EXERCISES[name].assess(defined(source, name)).message


def test_a_search_for_whether_there_is_a_route_is_not_taken_for_the_real_one():
    exercise, answer, _ = sample("route_test_first")
    assert exercise.assess(answer)


def test_a_route_that_is_only_backwards_earns_half_marks():
    _, _, lines = sample("dearer_entries_left")
    source = "\n".join(lines).replace("return route\n", "return route[::-1]\n")
    report = exercises.astar.assess(defined(source, "answer"))
    assert (report.mistake, report.share) == ("path-shape", 0.5)


def test_a_right_g_with_a_stale_entry_is_not_called_a_missing_update():
    push = "heappush(open_list, (f, neighbour))"
    source = search_with((push, f"if all(n != neighbour for _, n in open_list): {push}"))
    assert exercises.astar.assess(defined(source, "my_astar")).mistake == "heap-order"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_key_lowered_in_a_heap_is_caught_whatever_the_random_graphs(monkeypatch, seed):
    trips = cases.many_trips(seed)
    monkeypatch.setattr(cases, "many_trips", lambda: trips)
    exercise, answer, _ = sample("key_changed_in_heap")
    assert exercise.assess(answer).mistake == "heap-order"


def test_a_graph_is_cut_down_for_as_long_as_the_failure_remains():
    crowded = next(case for case in cases.many_trips()[1:] if case.start == "S")
    small = cases.shrunk(crowded, lambda case: nx.has_path(case.graph, case.start, case.goal))
    assert len(small.graph.edges) == len(small.graph) - 1 < 8


def test_a_goal_tested_with_is_fails_on_a_small_graph_at_that_test():
    function = defined(search_with(("node == goal", "node is goal")), "my_astar")
    replay = exercises.astar.replay(function)
    assert lit(replay) == "if node is goal:" and len(replay.check.counterexample.graph) == 4


def test_a_cap_on_steps_is_blamed_although_only_a_large_graph_shows_it():
    source = search_with(("while open_list", "while open_list and len(closed) < 1000"))
    message = exercises.astar.assess(defined(source, "my_astar")).message
    assert "on a large graph" in message and "One change to line 8 " in message


def test_a_cap_on_steps_is_found_in_a_search_that_is_a_little_slow():
    dawdle = "while len(graph) > 1000 and process_time() < began + 0.05: pass"
    source = search_with(
        ("    g = {", f"    began = process_time()\n    {dawdle}\n    g = {{"),
        ("while open_list", "while open_list and len(closed) < 5000"),
    )
    function = defined(f"from time import process_time\n{source}", "my_astar")
    assert "on a large graph" in exercises.astar.assess(function).message


def test_a_crash_for_want_of_a_route_opens_on_the_loop_that_went_on():
    edits = [
        ("while open_list", "while True"),
        ("_, node = heappop", "lowest = min([f for f, _ in open_list])\n        _, node = heappop"),
    ]
    replay = exercises.astar.replay(defined(search_with(*edits), "my_astar"))
    assert replay.check.mistake == "no-route" and lit(replay) == "while True:"


def test_a_wrong_number_in_a_maze_is_labelled_with_its_letter():
    function = defined(maze_search_with(("(g[neighbour] + h, h,", "(h, h,")), "maze_astar")
    replay = exercises.maze_astar.replay(function)
    marked = {figure for *_, figure, is_wrong, _ in replay.panels[0].changes if is_wrong}
    assert marked and all(re.fullmatch(r"F \d+", figure) for figure in marked)


def test_a_graph_is_passed_as_it_was_given_or_else_as_the_lessons_have_it():
    exercise, answer, _ = sample("own_dict")
    _, roads, _ = sample("own_dict", "GRAPH")
    in_the_lessons_manner = defined(RIGHT["dijkstra"], "my_dijkstra")
    for function in answer, in_the_lessons_manner:
        replay = exercise.replay(function, roads, "P", "Z")
        assert "P → R → Q → Z (4), which is a best route" in replay.view.message
        assert "fails the check" not in replay.view.message
        assert replay.slider.description == "Step"


def test_a_lambda_adapts_any_signature():
    _, _, lines = sample("own_dict")
    source = "\n".join(lines).replace("answer(graph, start, goal)", "own(start, goal, graph)")
    lengths = "{a: {b: graph[a][b]['weight'] for b in graph[a]} for a in graph}"
    source += f"\nadapter = lambda graph, start, goal: own(start, goal, {lengths})\n"
    assert "followed step by step" in exercises.dijkstra.assess(defined(source, "adapter")).message


def test_a_node_keeps_the_g_that_it_was_taken_with():
    exercise, answer, _ = sample("dearer_entries_left")
    assert exercise.replay(answer).panels[0].looks["Brussels"].figure.startswith("G 370")


def test_a_goal_that_was_only_seen_is_not_painted_as_taken():
    early = "parents[neighbour] = node\n                if neighbour == goal: return [start, goal]"
    edits = [("parents[neighbour] = node", early), ("[start, goal]", "follow(parents, goal)")]
    source = "from astar_lib.exercises.given import follow_parents as follow\n" + search_with(
        *edits
    )
    replay = exercises.astar.replay(defined(source, "my_astar"))
    assert replay.check.mistake == "stops-early" and lit(replay).startswith("if neighbour == goal")
    assert replay.panels[0].looks["T"].state not in ("current", "closed")


@pytest.mark.parametrize(
    "call",
    [
        f"new_g + {F_SCORE}",
        "f_score(g, neighbour, goal, heuristic)",
        "f_score(g[node], neighbour, goal, heuristic)",
        "f_score(new_g, goal, neighbour, heuristic)",
    ],
)
def test_a_helper_that_passes_its_own_check_is_not_blamed(call):
    function = defined(edited(RIGHT["astar"], [(F_SCORE, call)]), "my_astar")
    assert lit(exercises.astar.replay(function)).startswith(f"f = {call}")


@pytest.mark.parametrize(
    "edit, line",
    [
        (("priority(new_g,", "priority(g[node],"), "f = priority("),
        (("return g + heuristic", "return g + 2 * heuristic"), "return g + 2 *"),
    ],
)
def test_any_other_helper_is_blamed_only_if_it_misused_what_it_was_given(edit, line):
    source = edited(RIGHT["astar"], [("f_score", "priority"), edit])
    assert lit(exercises.astar.replay(defined(source, "my_astar"))).startswith(line)


def test_inside_a_helper_the_open_list_is_still_in_view():
    replay = exercises.astar.replay(defined(RIGHT["astar"], "my_astar"))
    shown = variables_at(replay, replay.shown["functions"].index("f_score"))
    assert shown[0].function == "f_score"
    assert [(v.function, v.name) for v in shown if v.role] == [("my_astar", "open_list")]


def test_a_comprehension_is_one_line_and_hides_no_variable():
    edit = "closed.add(node)", "closed.add(node)\n        spare = [node for node in range(3000)]"
    replay = exercises.astar.replay(defined(search_with(edit), "my_astar"))
    nodes = {v.items[0].text for v in replay.shown["variables"] if v.name == "node"}
    assert replay.slider.max == 7 and all(text.startswith("'") for text in nodes)


def test_an_imported_infinity_is_not_listed_as_a_variable():
    edit = "neighbour not in g or new_g < g[neighbour]", "new_g < g.get(neighbour, inf)"
    function = defined("from math import inf\n" + search_with(edit), "my_astar")
    names = {variable.name for variable in exercises.astar.replay(function).shown["variables"]}
    assert "g" in names and "inf" not in names


def test_a_place_of_the_notebooks_own_is_explained():
    source = search_with((F, "new_g + heuristic(neighbour, 'Nice')"))
    assert "uses its own maps" in exercises.astar.assess(defined(source, "my_astar")).message


def test_long_routes_that_differ_are_not_shortened_alike():
    exercise, answer, _ = sample("own_grid_h_squared")
    sentence = next(s for s in exercise.assess(answer).message.splitlines() if "returned" in s)
    mine, best = sentence.split("returned ")[1].split(", but a best route is ")
    assert mine.rpartition(" (")[0] != best.rpartition(" (")[0]


def test_watch_shows_no_marks_for_code():
    function = defined(maze_search_with(("route[::-1]", "route[-2::-1]")), "maze_astar")
    ending = exercises.maze_astar.watch(function, load_maze("small_4x4")).panels[0].says[-1]
    assert "[(" in ending and "`" not in ending


def test_a_replay_reuses_a_check_only_while_nothing_has_changed(monkeypatch):
    checks, conduct = [], Examination.conduct
    monkeypatch.setattr(Examination, "conduct", lambda self: checks.append(1) or conduct(self))
    function = defined("WEIGHT = 1\n" + search_with((F, F + " * WEIGHT")), "my_astar")
    assert exercises.astar.assess(function) and exercises.astar.replay(function).check
    assert len(checks) == 1
    function.__globals__["WEIGHT"] = 2
    assert exercises.astar.replay(function).check.mistake == "heuristic-inflated"


def test_the_table_of_methods_gives_each_wrong_route():
    roads = {"S": {"A": 1, "B": 5, "T": 9}, "A": {"B": 1}, "B": {"T": 1}, "T": {}}
    methods = [MISTAKES[key].applied_to(Method()) for key in ("stops early", "keeps the first")]
    routes = ["".join(method.route(roads, "S", "T", {})) for method in [Method(), *methods]]
    assert routes == ["SABT", "ST", "ST"]
    turns = Method().follow(roads, "S", "T", {}, order="SB")
    assert [Method().passed_over(turn) for turn in turns][1].node == "A"
