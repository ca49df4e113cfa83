"""Lesson 09's checks: right answers in several styles pass, and wrong ones are told the truth."""

import nbformat
import pytest

from astar_lib import StateSpace, astar, exercises
from astar_lib.exercises import lesson_09, puzzles
from astar_lib.exercises.puzzles import SOLVED, slides
from tests.exercises.solutions import answer_to
from tests.support.course import search_with


@pytest.mark.parametrize(
    "name, edits",
    [
        ("jug_moves", [("return [", "return {"), ("    ]", "    } - {state}")]),
        ("jug_moves", [("return [", "yield from [")]),
        ("jug_moves", [("return [", "return dict.fromkeys(["), ("    ]", "    ], 1)")]),
        ("jug_goal", [("big == 2 or small == 2", "state.count(2)")]),
        ("vault_moves", [("has_key or beside == KEY", "int(has_key or beside == KEY)")]),
        ("misplaced", [("return count", "return np.int64(count)")]),
        ("tile_distance", [("total = 0", "total = 0.0")]),
        ("ida_star", [("bound += 1", "bound += 2")]),  # F keeps its parity in this puzzle.
        ("ida_star", [("not in route", "not in route[-2:]")]),
    ],
)
def test_another_right_answer_passes(name, edits, request):
    if name != "ida_star":
        request.getfixturevalue("few_boards")
    report = getattr(exercises, name).assess(answer_to(name, *edits))
    assert report.passed, report


@pytest.mark.parametrize(
    "name, old, new, words",
    [
        ("jug_moves", "(big, 0),", "", "From (0, 3) you can empty the small jug"),
        ("jug_moves", "(4, small)", "(5, small)", "at most 4 litres"),
        ("jug_moves", "(4, small)", "[4, small]", "Make each state a tuple"),
        ("jug_moves", "(4, small)", "('fill', (4, small))", "each of them two numbers"),
        ("jug_moves", "(4, small)", "(big + 1, small)", "completely full or empty"),
        ("jug_moves", "min(big, 3 - small)", "3 - small", "less than 0"),
        ("jug_moves", "(big - to_small,", "(0,", "stays the same"),
        ("jug_moves", "min(big, 3 - small)", "min(big, 3 - small, 1)", "Pouring continues"),
        ("jug_moves", "return [", "[", "returned `None`"),
        ("jug_goal", " or small == 2", "", "(4, 2) it returned `False`, but one jug holds"),
        (
            "jug_goal",
            "big == 2 or",
            "big or",
            "(4, 0) it returned `4`, which Python treats as True, but",
        ),
        ("vault_moves", "beside != DOOR or has_key", "True", "That cell is the door"),
        ("vault_moves", "DOOR or has_key", "DOOR", "((1, 5), True) you can step to (1, 6)"),
        ("vault_moves", "has_key or beside == KEY", "beside == KEY", "Where has it gone?"),
        ("vault_moves", "beside == KEY", "cell == KEY", "when you arrive"),
        ("vault_moves", "beside == KEY", "True", "does not go to it"),
        ("vault_moves", "(beside, has_key or beside == KEY)", "beside", "`(cell, has_key)`"),
        ("vault_moves", "VAULT[cell]", "VAULT", "one step to a cell in `VAULT[(3, 4)]`"),
        ("misplaced", "tile != 0 and ", "", "says 2, but the board can be solved in 1 move."),
        ("misplaced", "tile != 0 and ", "", "if the gap counts as a tile"),
        ("misplaced", "tile != wanted", "tile == wanted", "on their goal squares"),
        (
            "misplaced",
            "board, goal):\n        if",
            "board, [*range(1, 9), 0]):\n        if",
            "last",
        ),
        ("misplaced", "count += 1", "count = 1", "says 1, and 2 tiles are misplaced"),
        ("misplaced", "return count", "return count - 1", "says -1, and no tile is misplaced"),
        ("misplaced", "return count", "return str(count)", "must be a finite number"),
        ("tile_distance", "range(1, 9)", "range(9)", "if the gap counts as a tile"),
        ("tile_distance", "range(1, 9)", "range(1, 8)", "says 3, and the tiles' steps add up to 4"),
        ("tile_distance", "abs(row - home_row)", "3 * abs(row - home_row)", "It is not admissible"),
        ("tile_distance", "goal.index(tile)", "tile - 1", "goal with the gap last"),
        ("tile_distance", "goal.index(tile)", "tile", "Do you use the `goal` that is passed in?"),
        ("misplaced", "zip(board, goal)", "zip(board, range(9))", "Do you use the `goal`"),
        (
            "misplaced",
            "zip(board, goal):\n        if tile != 0 and",
            "[*zip(board, goal)][1:]:\n        if",
            "or the gap, belong",
        ),
        (
            "jug_moves",
            "state):",
            "state, seen=set()):\n    if state in seen: return []\n    seen.add(state)",
            "remembers",
        ),
        ("tile_distance", "return total", "return total + 0 / (total - 5)", "ZeroDivisionError"),
    ],
)
def test_a_slip_is_named(name, old, new, words, few_boards):
    report = getattr(exercises, name).assess(answer_to(name, (old, new)))
    assert report.status in ("wrong", "crashed") and words in report.message, report


@pytest.mark.slow
def test_one_board_in_181440_is_found_and_no_cause_is_guessed():
    hardest = (8, 7, 6, 0, 4, 1, 2, 5, 3)
    report = exercises.misplaced.assess(lambda board, goal: 32 * (board == hardest))
    assert report.message.endswith("says 32, but the board can be solved in 31 moves.")
    assert list(report.details.values()) == ["8 7 6    · 1 2\n· 4 1    3 4 5\n2 5 3    6 7 8"]


def test_a_slow_heuristic_is_told_from_an_endless_one(few_boards, monkeypatch):
    monkeypatch.setattr(lesson_09, "BATCH_SECONDS", 0.3)
    slow = exercises.misplaced.assess(lambda board, goal: min(range(200_000)))
    assert "it must be quick" in slow.message
    endless = answer_to("misplaced", ("return count", "while count == 3: pass\n    return 0"))
    assert exercises.misplaced.assess(endless).mistake == "endless"


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("return route\n", "return route[::-1]\n", "begin with the start"),
        ("return route\n", "return route[:1] + route[2:]\n", "not one move apart"),
        ("return route\n", "return len(route)\n", "a list of boards"),
        ("heuristic(board, goal)", "tile_distances(board, goal)", "Where does your H come from?"),
        ("bound += 1", "bound += 9", "but it can be done in"),
    ],
)
def test_a_wrong_ida_star(old, new, words):
    assert words in exercises.ida_star.assess(answer_to("ida_star", (old, new))).message


def test_astar_is_not_taken_for_ida_star():
    def plain_astar(start, goal, heuristic):
        return astar(StateSpace(slides), start, goal, heuristic).path

    assert "kB at one time" in exercises.ida_star.assess(plain_astar).message


def saved_lesson(folder, *cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, folder / "03.ipynb")
    return folder / "03.ipynb"


def test_the_learners_astar_comes_with_its_helpers_and_nothing_else(tmp_path, capsys):
    notebook = saved_lesson(
        tmp_path,
        "%matplotlib inline\nFACTOR = 1\nprint('noise')",
        "def broken(:",
        "def f_score(g, city, goal, heuristic):\n    return g + FACTOR * heuristic(city, goal)",
        "def my_astar(graph, start, goal, heuristic):\n    raise NotImplementedError",
        search_with(
            ("new_g + heuristic(neighbour, goal)", "f_score(new_g, neighbour, goal, heuristic)")
        ),
        "route = 1 / 0",
    )
    my_astar = exercises.your_astar(notebook)
    assert capsys.readouterr().out == f"This is your my_astar, as saved in {notebook}.\n"
    assert "f_score" in my_astar.__code__.co_names
    route = my_astar(StateSpace(slides), puzzles.TEXTBOOK, SOLVED, puzzles.tile_distances)
    assert len(route) == 27


@pytest.mark.parametrize(
    "cell, reason",
    [
        (None, "There is no"),
        ("x = 1", "no cell that defines my_astar"),
        ("from no_such_module import my_astar", "failed with ModuleNotFoundError"),
        ("def my_astar(graph, start, goal, heuristic):\n    ...", "does not pass"),
        (
            search_with(("g = {start: 0}", "g = {n: 1e99 for n in graph} | {start: 0}")),
            "cannot list",
        ),
    ],
    ids=["no file", "no function", "error", "unfinished", "lists every node"],
)
def test_the_model_answer_stands_in_and_says_why(cell, reason, tmp_path, capsys):
    my_astar = exercises.your_astar(saved_lesson(tmp_path, cell) if cell else tmp_path / "none")
    printed = capsys.readouterr().out
    assert "not your own A*" in printed and reason in printed
    assert my_astar(StateSpace(lambda n: [n + 1]), 0, 2, puzzles.no_estimate) == [0, 1, 2]
