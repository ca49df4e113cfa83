"""What the check says of slips, of harmless habits and of runaway code, in a real kernel."""

import pytest

from astar_lib.checker import cases
from astar_lib.heuristics import audit
from tests.support.course import maze_search_with, search_with

CHECK = "\nr = exercises.astar.check(my_astar)"
SUMMARY = "(r.status, r.mistake, str(r))"
HEAD = "def my_astar(graph, start, goal, heuristic):\n    "
STARTER = HEAD + "raise NotImplementedError\n"
F, TEST = "new_g + heuristic(neighbour, goal)", "neighbour not in g or new_g < g[neighbour]"
PUSH, RETURN = "heappush(open_list, (f, neighbour))", "return route[::-1]"
ROADS = "roads = load_map('london_nice')\ntable = roads.graph['estimates']\n"
F_SCORE = "def f_score(g, city, goal, heuristic):\n    return g + heuristic(city, goal)\n"
BARE_QUEUE = [
    ("[(0, start)]", "__import__('queue').PriorityQueue()\n    open_list.put(start, 0)"),
    ("while open_list", "while not open_list.empty()"),
    ("_, node = heappop(open_list)", "node = open_list.get()"),
    (PUSH, "open_list.put(neighbour, f)"),
]

SLIPS = {
    "the starter": (STARTER, "not attempted", []),
    "a gap": (HEAD + "...", "not attempted", ["still a ..."]),
    "no return": (HEAD + "pass", "wrong", ["without a `return`"]),
    "no function": ("my_astar = ['London', 'Nice']", "wrong", ["no brackets"]),
    "other parameters": ("def my_astar(graph, start, goal): pass", "wrong", ["its `def` line"]),
    "another name": (
        search_with(("my_astar", "a_star")) + STARTER,
        "wrong",
        ["You have also written `def a_star("],
    ),
    "a placeholder left": (
        search_with((PUSH, f"{PUSH}\n                raise NotImplementedError")),
        "crashed",
        ["Delete that line"],
    ),
    "print for return": (search_with((RETURN, "print(route)")), "wrong", ["Printing shows"]),
    "the cost": (search_with((RETURN, "return g[goal]")), "wrong", ["a number", "return g[goal]"]),
    "the start alone": (
        search_with(("node == goal", "node != goal"), ("route = [goal]", "route = [node]")),
        "wrong",
        ["is not a route", "One change to line 12 "],
    ),
    "a pair": (search_with((RETURN, "return route, 9")), "wrong", ["together with"]),
    "a misspelling": (search_with(("(f, n", "(ff, n")), "crashed", ["'ff' is not defined"]),
    "max": (
        search_with((F, "max(new_g, heuristic(neighbour, goal))")),
        "wrong",
        ["By the best route so far, its F is"],
    ),
    "half H": (search_with((F, F + " / 2")), "wrong", ["making H matter less than G"]),
    "int": (search_with((F, f"int({F})")), "wrong", ["stores 1 ", "its F is 1.2"]),
    "round": (search_with((F, f"round({F}, 2)")), "wrong", ["its F is 0.004"]),
    "G twice": (
        F_SCORE + search_with((F, "new_g + f_score(new_g, neighbour, goal, heuristic)")),
        "wrong",
        ["making H matter less than G", "f = new_g + f_score("],
    ),
    "the dict for G": (
        F_SCORE + search_with((F, "f_score(g, neighbour, goal, heuristic)")),
        "crashed",
        ["`g` is a whole dict"],
    ),
    "a small infinity": (
        search_with((TEST, "new_g < g.get(neighbour, 999)")),
        "wrong",
        ["is not in `open_list`", "new_g = 1045"],
    ),
    "G against F": (
        search_with((TEST, f"neighbour not in closed and ({TEST} + heuristic(neighbour, goal))")),
        "wrong",
        ["does not always keep the cheaper"],
    ),
    "F against G": (
        search_with(("or new_g < g", f"or {F} < g")),
        "wrong",
        ["does not always keep the cheaper"],
    ),
    "H taken away": (search_with((F, F.replace("+", "-"))), "wrong", ["or raise it?"]),
    "an empty route": (search_with((RETURN, "return []")), "wrong", ["no nodes in it"]),
    "a cap": (
        search_with(("while open_list", "while open_list and len(closed) < 10_000")),
        "wrong",
        ["on a large graph"],
    ),
    "no push": (search_with((PUSH, "pass")), "wrong", ["after it took S", "A is not in"]),
    "no G stored": (
        search_with(("g[neighbour] = new_g", "pass")),
        "crashed",
        ["`g` has no such key", "one line is added"],
    ),
    "append": (
        search_with((PUSH, "open_list.append((f, neighbour))")),
        "wrong",
        ["that a heap needs"],
    ),
    "node first": (
        search_with(("(f, neighbour)", "(neighbour, f)")),
        "crashed",
        ["One change to line 25 "],
    ),
    "put with two arguments": (search_with(*BARE_QUEUE), "wrong", ["names", "only a node"]),
    "H of one argument": (
        search_with(("(neighbour, goal)", "(neighbour)")),
        "crashed",
        ["given 1"],
    ),
    "H not called": (search_with(("(neighbour, goal)", "")), "crashed", ["has not been called"]),
    "H swapped": (search_with(("(neighbour, goal)", "(goal, neighbour)")), "wrong", ["swapped"]),
    "H of the start": (
        search_with(("(neighbour, goal)", "(start, goal)")),
        "wrong",
        ["asks only for"],
    ),
    "key for value": (
        search_with(("g[neighbour] = new_g", "g[new_g] = neighbour")),
        "crashed",
        ["One change to line 22 "],
    ),
    "H indexed": (search_with(("(neighbour, goal)", "[neighbour]")), "crashed", ["round brackets"]),
    "the notebook's map": (
        ROADS + search_with(("in graph[", "in roads[")),
        "crashed",
        ["reads `roads` from the"],
    ),
    "the notebook's table": (
        ROADS + search_with(("heuristic(neighbour, goal)", "table.get(neighbour, 0)")),
        "wrong",
        ["as Dijkstra does", "reads `table` from the"],
    ),
    "NetworkX": (
        f"import networkx as nx\n{HEAD}return nx.astar_path(graph, start, goal, heuristic)",
        "wrong",
        ["search, `astar_path`"],
    ),
    "the library": (
        f"from astar_lib import astar\n{HEAD}return astar(graph, start, goal, heuristic).path",
        "wrong",
        ["search, `astar`"],
    ),
    "exit": (HEAD + "exit()", "crashed", ["asked Python to exit"]),
    "a dead process": (HEAD + "import os; os._exit(1)", "crashed", ["stopped Python itself"]),
    "input": (HEAD + "input()", "crashed", ["cannot answer `input()`"]),
    "a generator": (f"stream = (n for n in [1])\n{HEAD}next(stream)", "crashed", ["copy `stream`"]),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_slips_get_true_words(kernel, slip):
    source, status, words = SLIPS[slip]
    found, _, text = kernel.afresh(source + CHECK, SUMMARY)
    assert found == status and all(word in text for word in words), text


@pytest.mark.parametrize("edit", [(F, F.replace("+", "*")), (TEST, "True")])
def test_no_mistake_is_named_without_evidence(kernel, edit):
    _, mistake, text = kernel.afresh(search_with(edit) + CHECK, SUMMARY)
    assert mistake in ("other", "endless") and "By the best route so far" in text, text


@pytest.mark.parametrize(
    "edit",
    [
        ("closed.add(node)", "closed.add(node); display(node); __import__('time').sleep(1)"),
        (PUSH, f"{PUSH}; print(neighbour, dict(graph[neighbour]))"),
        ("    g = {", "    __import__('networkx').has_path(graph, start, goal)\n    g = {"),
        pytest.param(
            ("    g = {", "    sum(range(20_000_000))\n    g = {"), marks=pytest.mark.slow
        ),
        ("    g = {", "    ...\n    g = {"),
        (RETURN, "return reversed(route)"),
        (RETURN, "return __import__('numpy').array(route[::-1])"),
    ],
)
def test_harmless_habits_pass_and_are_not_accused(kernel, edit):
    source = f"{search_with(edit)}{CHECK}\ns = exercises.astar.replay(my_astar)"
    passed, message = kernel.afresh(source, "(bool(r), s.view.message)")
    assert passed and "Every step shown is one that A* could take" in message


@pytest.mark.parametrize("a, b", [(0, 0), (0, 1), (1, 0), (1, 2), (2, 2), (2, 3), (3, 1), (3, 2)])
def test_only_equal_weights_of_g_and_h_pass(kernel, a, b):
    on_graphs = search_with((F, f"{a} * new_g + {b} * heuristic(neighbour, goal)"))
    in_mazes = maze_search_with(("(g[neighbour] + h, h,", f"({a} * g[neighbour] + {b} * h, h,"))
    checks = "(bool(exercises.astar.check(my_astar)), bool(exercises.maze_astar.check(maze_astar)))"
    assert kernel.afresh(on_graphs + in_mazes, checks) == (a == b != 0,) * 2


def test_dijkstra_may_go_on_past_the_goal_but_not_first_in_first_out(kernel):
    edits = [
        (", heuristic):", "):"),
        (F, "new_g"),
        ("if node == goal:", "if node == goal and False:"),
        ("return None", "return follow_parents(parents, goal) if goal in g else None"),
    ]
    fifo = [
        ("heappop(open_list)", "open_list.pop(0)"),
        (PUSH, "open_list.append((f, neighbour))"),
        ("if node in closed:", "if False:"),
    ]
    given = "from astar_lib.exercises.given import follow_parents\n"
    check = "str(exercises.dijkstra.check(my_astar))"
    assert "passed" in kernel.afresh(given + search_with(*edits), check)
    assert "the oldest entry first" in kernel.afresh(given + search_with(*edits, *fifo), check)


def test_a_missing_key_in_a_maze_is_shown_with_its_dict(kernel):
    source = maze_search_with(("[cell][side]", "[cell][side.lower()]"))
    text = kernel.afresh(source, "str(exercises.maze_astar.check(maze_astar))")
    assert "`maze.maze_map[cell]` has no such key" in text and "{'E': 0, 'W': 1" in text


@pytest.mark.parametrize(
    "edit, words",
    [
        (("route[::-1]", "route[::-1]"), "which is a best route"),
        (("route[::-1]", "route[-2::-1]"), "the start is missing"),
        (("(g[neighbour] + h, h,", "(h, h,"), " steps), but a best route is"),
    ],
)
def test_watch_praises_only_a_best_route(kernel, edit, words):
    maze = "from astar_lib import random_maze\nmaze = random_maze(15, 15, loop_percent=30, seed=4)"
    source = f"{maze_search_with(edit)}\n{maze}\ns = exercises.maze_astar.watch(maze_astar, maze)"
    assert words in kernel.afresh(source, "s.panels[0].says[-1]")


def test_a_heap_kept_between_calls_is_caught(kernel):
    kept = ("open_list = [(0, start)]", "heappush(open_list, (0, start))")
    assert kernel.afresh(f"open_list = []\n{search_with(kept)}{CHECK}", "r.mistake") == "state-kept"


def test_a_failure_gives_its_step_its_graph_and_folded_hints(kernel):
    text = kernel.afresh(search_with((F, "new_g")) + CHECK, "str(r)")
    assert "your search takes D (F = 17). A* takes T (F = 9)" in text
    assert kernel.run("", "(r.first_wrong_step, my_astar(*r.counterexample))") == (4, [*"SABT"])
    page = kernel.run("", "r._repr_html_()")
    assert page.count("<img") == 1 and "</details>" * 3 in page


def test_what_the_learner_prints_stays_text(kernel):
    page = kernel.afresh(HEAD + "print('<script>x</script>')" + CHECK, "r._repr_html_()")
    assert "<script>" not in page and "&lt;script&gt;" in page


def test_runaway_code_is_stopped_and_the_kernel_keeps_its_variables(kernel):
    source = f"kept = 42\n{HEAD}return my_astar(graph, start, goal, heuristic){CHECK}"
    assert kernel.afresh(source, "(r.mistake, kept)") == ("endless", 42)
    assert kernel.run("", "(r.status, r.heading)") == ("crashed", "✘ Stage 4, A*: did not finish")


def test_routes_are_judged_under_consistent_heuristics_only():
    ordinary, special, large, _ = cases.graphs()
    judged = [
        *cases.many_trips()[::15],
        *ordinary,
        *large,
        *special["start-is-goal"],
        *special["no-route"],
    ]
    assert all(audit(case.graph, case.goal, case.heuristic).consistent for case in judged)
