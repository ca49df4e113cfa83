"""Each public call, as a cell in a real kernel, timed until its output has been sent."""

import json
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

from astar_lib.exercises.course import EXERCISES
from start import KERNEL_STARTUP
from tests.support.course import maze_search_with, real_kernel, search_with

from .timing import ROOT, first_on_path, print_row, take_turns

STOPWATCH = """
from time import perf_counter
clock = {}
get_ipython().events.register("pre_run_cell", lambda _: clock.update(began=perf_counter()))
get_ipython().events.register("post_run_cell", lambda _: clock.update(ended=perf_counter()))
"""
IMPORTS = """
from astar_lib import *
from astar_lib import exercises
from astar_lib.view import *
from astar_lib.teaching import practice, question
"""
INPUTS = (ROOT / "benchmarks/inputs.py").read_text("utf-8")
# For each kind of input, its size at a scale of 1 and of 10.
CELLS = "4,000 cells", "40,000 cells"
TOWNS = "20 towns", "200 towns"
STREETS = "2,000 places", "20,000 places"
BOARDS = "18 moves", "26 moves"
ONCE = ("the lesson's",)


class Call(NamedTuple):
    wait: str
    sizes: tuple[str, ...]
    cell: str  # `given` is an Inputs
    peer: str = ""
    peer_cell: str = ""
    before: str = ""  # run before each lap, and not timed


def beside_networkx(wait, sizes, ours, theirs, arguments):
    return Call(wait, sizes, f"r = {ours}({arguments})", "NetworkX", f"r = {theirs}({arguments})")


def astar_beside_networkx(wait, sizes, arguments):
    return beside_networkx(f"`astar`, {wait}", sizes, "astar", "nx.astar_path", arguments)


SEARCHES = [
    astar_beside_networkx("perfect maze", CELLS, "*given.maze_trip, manhattan"),
    astar_beside_networkx("maze with loops", CELLS, "*given.loops_trip, manhattan"),
    astar_beside_networkx("diagonal moves", CELLS, "*given.grid_trip, octile"),
    astar_beside_networkx("roads", STREETS, "*given.streets_trip, given.line"),
    Call(
        "`astar`, 8-puzzle",
        BOARDS,
        "r = astar(StateSpace(puzzles.slides), given.board, puzzles.SOLVED, tiles_apart)",
        "nographs",
        "r = solve_with_nographs(given.board)",
    ),
    beside_networkx("`dijkstra`", STREETS, "dijkstra", "nx.dijkstra_path", "*given.streets_trip"),
    Call("`greedy`", CELLS, "r = greedy(*given.maze_trip, manhattan)"),
    Call("`bfs`", CELLS, "r = bfs(*given.maze_trip)"),
    Call("`dfs`", CELLS, "r = dfs(*given.maze_trip)"),
    Call(
        "`.steps[k].open_list`", CELLS, "r.steps[99].open_list", before="r = bfs(*given.maze_trip)"
    ),
    Call("`straight_line`", STREETS, "r = straight_line(given.streets)"),
    Call("`audit`", STREETS, "r = audit(given.streets, max(given.streets), given.line)"),
]
MAPS = [
    Call(
        "`random_maze`",
        CELLS[:1],  # pyamaze would take minutes on the larger one.
        "r = random_maze(given.side, given.side)",
        "pyamaze",
        "pyamaze_without_drawing(given.side)",
    ),
    Call("`random_maze`, loops", CELLS, "r = random_maze(given.side, given.side, loop_percent=50)"),
    Call("`make_grid`", CELLS, "r = make_grid(given.picture, diagonal=True)"),
    Call("`load_grid`", CELLS, "r = load_grid(given.folder / 'grid.txt')"),
    Call("`load_maze`", CELLS, "r = load_maze(given.folder / 'maze.csv')"),
    Call("`save_maze`", CELLS, "save_maze(given.maze, given.folder / 'maze.csv')"),
    Call("`load_map`, CSV", STREETS, "r = load_map(given.folder / 'roads.csv')"),
    beside_networkx(
        "`load_map`, GraphML",
        STREETS,
        "load_map",
        "nx.read_graphml",
        "given.folder/'roads.graphml'",
    ),
    Call("`load_map`, Helsinki", ONCE, "r = load_map('helsinki')"),
]
# A new map for each lap, so that no lap gains from a layout that an earlier one made.
ON_TOWNS = """
seed += 1
roads = towns(len(given.towns), seed)
r = astar(roads, *given.towns_trip[1:], straight_line(roads))
"""
ON_MAZE = "r = astar(*given.maze_trip, manhattan)"
ON_PUZZLE = "r = astar(StateSpace(puzzles.slides), given.board, puzzles.SOLVED, tiles_apart)"
PICTURES = [
    Call("`step_through`, map", TOWNS, "step_through(r)", before=ON_TOWNS),
    Call("`step_through`, maze", CELLS, "step_through(r)", before=ON_MAZE),
    Call("`step_through`, tree", BOARDS, "step_through(r)", before=ON_PUZZLE),
    Call("`compare`", TOWNS, "compare(r, r)", before=ON_TOWNS),
    Call("`predict`", TOWNS, "predict(r, numbers=True)", before=ON_TOWNS),
    Call("`explore`", TOWNS, "explore(lambda k: r, k=[1, 2])", before=ON_TOWNS),
    Call("`walk`", CELLS, "walk(r.graph, r.path)", before=ON_MAZE),
    Call("`playground`", ("19 × 19", "60 × 60"), "playground(*[19 if scale == 1 else 60] * 2)"),
    Call(
        "`.save_html`",
        CELLS,
        "s.save_html(given.folder / 'page.html')",
        before=f"{ON_MAZE}; s = step_through(r)",
    ),
    Call("`draw`, map", TOWNS, "draw(r)", before=ON_TOWNS),
    Call("`draw`, maze", CELLS, "draw(r)", before=ON_MAZE),
    Call("`draw_tree`", BOARDS, "draw_tree(r)", before=ON_PUZZLE),
    Call("`draw_distances`", CELLS, "draw_distances(given.maze, (9, 9), (1, 1))"),
    Call("`trace_table`", TOWNS, "trace_table(r)", before=ON_TOWNS),
    Call(
        "`plot`",
        ("100 points", "1,000 points"),
        "plot({'y': [(x, x * x) for x in range(100 * scale)]}, 'x', 'y')",
    ),
    Call("`source`", ONCE, "source(astar)"),
    Call("`question`", ONCE, "question(seed)", before="seed += 1"),
    Call("`practice`", ONCE, "practice(seed)", before="seed += 1"),
]
F_SCORE = "def f_score(g, city, goal, heuristic):\n    return g + heuristic(city, goal)\n"
RIGHT = F_SCORE + search_with()
WRONG = RIGHT + "def blind(graph, start, goal, heuristic):\n"
WRONG += "    return my_astar(graph, start, goal, lambda city, goal: 0)\n"
NO_H, NO_UPDATE = (" + heuristic(neighbour, goal)", ""), (" or new_g < g[neighbour]", "")
ASTAR_CHECK = "exercises.astar.check(my_astar)"
NAMES_GRID = "import networkx as nx\ngrid = nx.grid_2d_graph(120, 120)\n" + search_with(
    ("    g = {start: 0}", "    graph = grid if graph is None else graph\n    g = {start: 0}")
)


def model(name):
    return f"from heapq import *\nfrom math import inf\n{EXERCISES[name].source}"


CHECKS = [
    Call("a small check, `f_score`", ONCE, "exercises.f_score.check(f_score)", before=F_SCORE),
    Call("a passing A\\*", ONCE, "exercises.astar.check(my_astar)", before=RIGHT),
    Call("a passing A\\* that names a large grid", ONCE, ASTAR_CHECK, before=NAMES_GRID),
    *(
        Call(f"a passing `{name}`", ONCE, f"exercises.{name}.check({name})", before=model(name))
        for name in ("iterative_deepening", "bidirectional")
    ),
    Call("a failing A\\*", ONCE, "exercises.astar.check(blind)", before=WRONG),
    Call("a failing A\\*, with one slip", ONCE, ASTAR_CHECK, before=search_with(NO_H)),
    Call("a failing A\\*, with two", ONCE, ASTAR_CHECK, before=search_with(NO_H, NO_UPDATE)),
    Call(
        "a passing maze search",
        ONCE,
        "exercises.maze_astar.check(maze_astar)",
        before=maze_search_with(),
    ),
    Call(
        "`replay` after its check",
        ONCE,
        "exercises.astar.replay(my_astar)",
        before=RIGHT + "exercises.astar.check(my_astar)",
    ),
    Call(
        "`replay` on a map of your own",
        TOWNS,
        "exercises.astar.replay(my_astar, r.graph, r.start, r.goal, r.heuristic)",
        before=RIGHT + ON_TOWNS,
    ),
    Call(
        "`replay` in a maze of your own",
        ("400 cells", "4,000 cells"),
        "exercises.maze_astar.replay(maze_astar, r)",
        before=maze_search_with() + "r = random_maze(*[20 if scale == 1 else 63] * 2, seed=seed)",
    ),
    Call(
        "`watch`",
        CELLS,
        "exercises.maze_astar.watch(maze_astar, given.maze)",
        before=maze_search_with(),
    ),
    Call("`progress`", ONCE, "exercises.progress()"),
]


@contextmanager
def kernel_with(library, **variables):
    with real_kernel(**variables) as kernel:
        kernel.run(first_on_path(library) + STOPWATCH)
        yield kernel


def lap(kernel, cell, before="", pause=0.0):
    kernel.run(f"r = None\n{before}")
    time.sleep(pause)
    return kernel.run(cell, "clock['ended'] - clock['began']")


def time_calls(calls, libraries, seed, rounds, pause=0.0):
    with ExitStack() as stack:
        kernels = [stack.enter_context(kernel_with(library)) for library in libraries]
        for kernel in kernels:
            kernel.run(f"{IMPORTS}{INPUTS}\nseed = {seed}")
            kernel.run("inputs = {scale: Inputs(scale, seed) for scale in (1, 10)}")
        for call in calls:
            for scale, size in zip((1, 10), call.sizes, strict=False):
                before = f"scale = {scale}; given = inputs[scale]\n{call.before}"
                timers = [partial(lap, kernel, call.cell, before, pause) for kernel in kernels]
                if call.peer:
                    timers.append(partial(lap, kernels[0], call.peer_cell, before))
                print_row(call.wait, size, *take_turns(timers, rounds), peer=call.peer)


def first_picture(library, **variables):
    """From a new kernel, through lesson 00's first cell that shows a stepper."""
    cells = json.loads((ROOT / "notebooks/00_start_here.ipynb").read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    last = next(index for index, source in enumerate(sources) if "step_through(" in source)
    with kernel_with(library, **variables) as kernel:
        return lap(kernel, "\n".join(sources[: last + 1]))


def shutdown(library):
    """The first half of a restart, in a kernel that has a checker waiting."""
    with kernel_with(library) as kernel:
        kernel.run(f"{IMPORTS}{F_SCORE}exercises.f_score.check(f_score)")
        began = time.perf_counter()
        kernel.manager.request_shutdown()
        kernel.manager.provisioner.process.wait()
        return time.perf_counter() - began


def searches(libraries, seed):
    time_calls(SEARCHES, libraries, seed, rounds=15)


def maps(libraries, seed):
    time_calls(MAPS, libraries, seed, rounds=3)


def pictures(libraries, seed):
    timers = [partial(first_picture, library) for library in libraries]
    timers.append(partial(first_picture, ROOT, PYTHONSTARTUP=str(KERNEL_STARTUP)))
    plain, released, prepared = take_turns(timers, rounds=7)
    print_row("lesson 00's first picture", "a new kernel under `start.py`", prepared, released)
    print_row("lesson 00's first picture", "any other new kernel", plain, released)
    time_calls(PICTURES, libraries, seed, rounds=3)


def checks(libraries, seed):
    # The pause stands for a student's typing, during which the next child process starts.
    time_calls(CHECKS, libraries, seed, rounds=5, pause=0.5)
    timers = [partial(shutdown, library) for library in libraries]
    print_row("stopping a kernel", "after a check", *take_turns(timers, rounds=5))
