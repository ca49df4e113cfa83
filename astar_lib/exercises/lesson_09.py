"""Lesson 09: puzzles."""

import tracemalloc
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from math import isfinite
from numbers import Real
from typing import Any, NoReturn

from ..heuristics import manhattan
from ..nodes import Cell, Node, is_hashable
from ..numbers import number, together
from ..search import bfs
from ..spaces import StateSpace
from .judges import listed, near
from .kit import (
    Answer,
    Exercise,
    Report,
    Slips,
    Verdict,
    named_slip,
    passed,
    require_function,
    require_no_memory,
    show,
    try_examples,
    wrong,
)
from .puzzles import (
    DOOR,
    ENTRANCE,
    KEY,
    SOLVED,
    TEXTBOOK,
    TREASURE,
    VAULT,
    Board,
    boards_at,
    misplaced_tiles,
    side_by_side,
    slides,
    tile_distances,
    true_distances,
)

NOTEBOOK = "09_puzzles"

Jugs = tuple[int, int]
VaultState = tuple[Cell, bool]
Moves = dict[Node, str]  # each state that a move leads to, and that move in words
TileEstimate = Callable[[Board, Board], float]

BATCH, BATCH_SECONDS = 5_000, 5  # boards sent to a heuristic at once, and its time for them
MOST_BYTES = 100_000  # for IDA* on the textbook's board


def space_of(rules: Callable[[Node], Moves]) -> StateSpace:
    return StateSpace(lambda state: list(rules(state)))


def reachable(rules: Callable[[Node], Moves], start: Node) -> list[Node]:
    return bfs(space_of(rules), start, lambda state: False).expanded


def require_moves(
    function: object,
    rules: Callable[[Node], Moves],
    start: Node,
    advice: Callable[[Node, Any], str],
) -> int:
    """Check a successor function in every reachable state, and return the number of states.

    `advice` gets a state and a successor that the rules do not allow, and says what is wrong.
    """
    answer, states = require_function(function, ["state"]), reachable(rules, start)
    examples = [((state,), answer(state, fresh=True)) for state in states]
    for (state,), got in examples:
        moves = rules(state)
        if not isinstance(got, list | tuple | set | frozenset | Mapping):
            reject(f"For {state} it returned `{show(got)}`, which is not a list of states.")
        given = {"It returned": show(got)}
        for after in got:
            if not is_hashable(after):
                reject(
                    f"For {state}, one successor is `{show(after)}`, which cannot be a key in a "
                    "dict. Make each state a tuple, with no list inside it.",
                    **given,
                )
            if after not in moves and after != state:  # A move that changes nothing is harmless.
                lead = f"No single move leads from {state} to `{show(after)}`."
                reject(f"{lead}\n{advice(state, after)}", **given)
            if isinstance(got, Mapping) and not near(got[after], 1):
                reject("A dict gives each successor's cost, and every move here costs 1.", **given)
        for after, move in moves.items():
            if after not in got and after != state:
                reject(f"A move is missing. From {state} you can {move}.", **given)
    require_no_memory(answer, examples, same_items)
    return len(states)


def same_items(got: object, expected: Iterable) -> bool:
    return set(map(repr, listed(got) or [])) == set(map(repr, listed(expected) or []))


def reject(message: str, **details: str) -> NoReturn:
    raise Verdict(wrong(message, **details))


def is_pair(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2


def jug_rules(state: Jugs) -> Moves:
    big, small = state
    to_small, to_big = min(big, 3 - small), min(small, 4 - big)
    return {
        (big - to_small, small + to_small): "pour the big jug into the small one",
        (big + to_big, small - to_big): "pour the small jug into the big one",
        (4, small): "fill the big jug",
        (big, 3): "fill the small jug",
        (0, small): "empty the big jug",
        (big, 0): "empty the small jug",
    }


def jug_advice(state: Jugs, after: Any) -> str:
    if not (is_pair(after) and all(isinstance(litres, Real) for litres in after)):
        return "The list should hold states, each of them two numbers: `(big, small)`."
    if min(after) < 0:
        return "A jug cannot hold less than 0 litres."
    if after[0] > 4 or after[1] > 3:
        return "The first jug holds at most 4 litres, and the second at most 3."
    if after[0] == state[0] or after[1] == state[1]:
        return (
            "A move that changes only one jug leaves it completely full or empty. "
            "The first holds 4 litres, and the second 3."
        )
    if sum(after) != sum(state):
        return "Only pouring changes both jugs, and the total amount of water stays the same."
    return "Pouring continues until one jug is empty or the other is full."


def judge_jug_moves(function: object) -> Report:
    count = require_moves(function, jug_rules, (0, 0), jug_advice)
    return passed(f"The moves are right in all {count} states that can be reached.")


jug_moves = Exercise(
    "The jugs' moves",
    judge_jug_moves,
    in_kernel=True,
    marks=3,
    hints=[
        "There are six moves: fill either jug, empty either jug, and pour either jug into the "
        "other. Filling the big jug gives `(4, small)`.",
        "How much can go from the big jug to the small one? No more than the big one holds, and "
        "no more than the free space in the small one.",
        "That amount is `min(big, 3 - small)`. Take it from one jug and add it to the other.",
    ],
    solution="""
def jug_moves(state):
    big, small = state
    to_small = min(big, 3 - small)
    to_big = min(small, 4 - big)
    return [
        (4, small),
        (big, 3),
        (0, small),
        (big, 0),
        (big - to_small, small + to_small),
        (big + to_big, small - to_big),
    ]
""",
)


def judge_jug_goal(function: object) -> Report:
    answer, states = require_function(function, ["state"]), reachable(jug_rules, (0, 0))
    results = {state: answer(state, fresh=True) for state in states}
    for state, got in results.items():
        if bool(got) == (2 in state):
            continue
        said = f"For {state} it returned `{show(got)}`"
        if not isinstance(got, bool):
            said += f", which Python treats as {bool(got)}"
        holds = "one jug holds" if 2 in state else "neither jug holds"
        return wrong(f"{said}, but {holds} exactly 2 litres.")
    examples = [((state,), 2 in state) for state in states]
    require_no_memory(answer, examples, lambda got, is_goal: bool(got) == is_goal)
    goals = sum(map(bool, results.values()))
    return passed(f"Right: {goals} of the {len(states)} states that can be reached are goals.")


jug_goal = Exercise(
    "The jugs' goal test",
    judge_jug_goal,
    in_kernel=True,
    hints=[
        "Return True or False. The 2 litres can be in either jug. What the other one holds does "
        "not matter.",
        "Compare each jug with 2, and join the two comparisons with `or`.",
    ],
    solution="""
def has_two_litres(state):
    big, small = state
    return big == 2 or small == 2
""",
)


def vault_rules(state: VaultState) -> Moves:
    cell, has_key = state
    cells = [beside for beside in VAULT[cell] if has_key or beside != DOOR]
    return {(beside, has_key or beside == KEY): f"step to {beside}" for beside in cells}


def vault_advice(state: VaultState, after: Any) -> str:
    if not (is_pair(after) and is_pair(after[0]) and after[1] in (True, False)):
        return "The list should hold states, each a cell and True or False: `(cell, has_key)`."
    (cell, had_key), (beside, _) = state, after
    if beside not in VAULT[cell]:
        return f"A move is one step to a cell in `VAULT[{cell}]`."
    if beside == DOOR and not had_key:
        return "That cell is the door. What do you need before you can step into it?"
    if had_key:
        return "You had the key before that step. Where has it gone?"
    if beside == KEY:
        return "The key is in that cell, and you pick it up when you arrive."
    return f"The key is at {KEY}. You did not have it, and this step does not go to it."


def judge_vault_moves(function: object) -> Report:
    count = require_moves(function, vault_rules, (ENTRANCE, False), vault_advice)
    best = bfs(space_of(vault_rules), (ENTRANCE, False), (TREASURE, True))
    return passed(
        f"The moves are right in all {count} states that can be reached, on a map of only "
        f"{len(VAULT)} cells. The treasure is {best.cost} moves away."
    )


vault_moves = Exercise(
    "The key and the door",
    judge_vault_moves,
    in_kernel=True,
    marks=3,
    hints=[
        "Loop over `VAULT[cell]`. Each cell there gives one new state, unless it is the door and "
        "you have no key.",
        "After the step you have the key if you had it already, or if the new cell is `KEY`.",
    ],
    solution="""
def vault_moves(state):
    cell, has_key = state
    states = []
    for beside in VAULT[cell]:
        if beside != DOOR or has_key:
            states.append((beside, has_key or beside == KEY))
    return states
""",
)


def estimates_in_batches(answer: Answer) -> Iterator[dict[Board, float]]:
    """The learner's H for every board that can be solved, in batches, the easiest first."""
    answer(SOLVED, SOLVED, fresh=True)
    boards = list(true_distances())
    for first in range(0, len(boards), BATCH):
        batch = boards[first : first + BATCH]
        outcome = answer.run([(board, SOLVED) for board in batch], seconds=BATCH_SECONDS)
        if outcome.broke:
            board = batch[min(len(outcome.values), len(batch) - 1)]
            answer(board, SOLVED, where=f"on the board {board}")  # Is this board the trouble?
            why = f"crashed with {outcome.crash.text}" if outcome.crash else outcome.stuck
            advice = "A heuristic is called for every state, so it must be quick."
            reject(
                f"Your function was stopped after {first + len(outcome.values):,} of the "
                f"{len(boards):,} boards: it {why}.\n{advice} One loop over the tiles is enough."
            )
        estimates = dict(zip(batch, outcome.values, strict=True))
        for board, h in estimates.items():
            if not isinstance(h, Real) or not isfinite(h):
                reject(f"For {board} it returned `{show(h)}`, but H must be a finite number.")
        yield estimates


def judge_estimate(
    function: object, right: TileEstimate, explain: Callable[[Board], str], slips: Slips
) -> Report:
    """Compare a heuristic with the `right` one, whose value for a board `explain` puts in words.

    `slips` has some well-known wrong heuristics, each with what to say of an answer that equals it.
    """
    answer, truth = require_function(function, ["board", "goal"]), true_distances()
    tried: dict[Board, float] = {}

    def fault(message: str, board: Board) -> Report:
        examples = [((other, SOLVED), right(other, SOLVED)) for other in tried]
        if words := named_slip(slips, examples, list(tried.values()), near):
            message += f"\nOn all {len(tried):,} boards tried, your H is {words}"
        return wrong(message, **{"The board, and the goal": side_by_side([board, SOLVED])})

    for estimates in estimates_in_batches(answer):
        tried |= estimates
        for board, h in estimates.items():
            if h > truth[board] + 1e-9:
                said, true = together(h, truth[board])
                needs = {0: "is solved already", 1: "can be solved in 1 move"}
                return fault(
                    f"It is not admissible. For this board it says {said}, but the board "
                    f"{needs.get(truth[board], f'can be solved in {true} moves')}.",
                    board,
                )
    safe = f"It is admissible on all {len(truth):,} boards that can be solved"
    for board, h in tried.items():
        if not near(h, right(board, SOLVED)):
            said = together(h, right(board, SOLVED))[0]
            return fault(
                f"This is not the heuristic that was asked for.\n{safe}. But for this board it "
                f"says {said}, and {explain(board)}.",
                board,
            )
    if not (report := try_other_goals(answer, right)):
        return report
    mean, true_mean = sum(tried.values()) / len(truth), sum(truth.values()) / len(truth)
    return passed(
        f"Right, for other goals too. {safe}. On average it says {number(mean, 1)}, and the true "
        f"distance is {number(true_mean, 1)}."
    )


def try_other_goals(answer: Answer, right: TileEstimate) -> Report:
    lead = "It is right for the lesson's goal, but this example has another goal."
    advice = f"{lead} What do you assume about where the tiles, or the gap, belong?"
    slips: Slips = {
        lambda h, board, goal: right(board, SOLVED): f"{lead} Do you use the `goal` that is "
        "passed in?"
    }
    goals = [GAP_LAST, TEXTBOOK, (8, 7, 6, 0, 4, 1, 2, 5, 3)]
    pairs = [(board, goal) for goal in goals for board in [goal, *slides(goal), SOLVED]]
    examples = [(pair, right(*pair)) for pair in pairs]
    return try_examples(answer, ["board", "goal"], examples, lambda *_: advice, near, slips)


def steps_to_go(tile: int, board: Board) -> float:
    return manhattan(divmod(board.index(tile), 3), divmod(SOLVED.index(tile), 3))


def out_of_place(board: Board) -> list[int]:
    return [tile for tile in sorted(board) if tile and steps_to_go(tile, board)]


def explain_count(board: Board) -> str:
    tiles = out_of_place(board)
    if not tiles:
        return "no tile is misplaced"
    if len(tiles) == 1:
        return f"one tile is misplaced (tile {tiles[0]})"
    return f"{len(tiles)} tiles are misplaced ({', '.join(map(str, tiles))})"


def explain_distance(board: Board) -> str:
    steps = [f"tile {tile} needs {steps_to_go(tile, board)}" for tile in out_of_place(board)]
    total = f"the tiles' steps add up to {tile_distances(board, SOLVED)}"
    return f"{total} ({', '.join(steps)})" if steps else total


def places_apart(board: Board, goal: Board) -> int:
    return sum(abs(board.index(tile) - goal.index(tile)) for tile in board if tile)


GAP_LAST = (1, 2, 3, 4, 5, 6, 7, 8, 0)
GAP_TOO = "what you get if the gap counts as a tile. How many tiles does one move slide?"
OTHER_GOAL = "right for a goal with the gap last. Where does `goal` have it?"

COUNT_SLIPS: Slips = {
    lambda h, board, goal: h + (board[0] != 0): GAP_TOO,
    lambda h, board, goal: misplaced_tiles(board, GAP_LAST): OTHER_GOAL,
    lambda h, board, goal: 8 - h: "the number of tiles that are on their goal squares.",
    lambda h, *boards: tile_distances(*boards): "the sum of the tiles' distances. "
    "Keep that for the next exercise.",
}
DISTANCE_SLIPS: Slips = {
    lambda h, board, goal: h + steps_to_go(0, board): GAP_TOO,
    lambda h, board, goal: tile_distances(board, GAP_LAST): OTHER_GOAL,
    lambda h, *boards: misplaced_tiles(*boards): "the number of misplaced tiles. "
    "How far must each of them move?",
    lambda h, *boards: places_apart(*boards): "the tiles' distances along the tuple. "
    "How far apart on the board are positions 0 and 3?",
}

misplaced = Exercise(
    "Misplaced tiles",
    partial(judge_estimate, right=misplaced_tiles, explain=explain_count, slips=COUNT_SLIPS),
    in_kernel=True,
    marks=2,
    hints=[
        "`zip(board, goal)` pairs what is on each square with what should be there.",
        "Count the pairs that differ, but not the one in which the board has its 0.",
    ],
    solution="""
def misplaced(board, goal):
    count = 0
    for tile, wanted in zip(board, goal):
        if tile != 0 and tile != wanted:
            count += 1
    return count
""",
)

tile_distance = Exercise(
    "Manhattan distance for tiles",
    partial(judge_estimate, right=tile_distances, explain=explain_distance, slips=DISTANCE_SLIPS),
    in_kernel=True,
    marks=3,
    hints=[
        "Take the tiles 1 to 8 in turn. `board.index(tile)` is where a tile is, and "
        "`goal.index(tile)` is where it belongs.",
        "`divmod(position, 3)` turns a position into a row and a column. For every tile, add the "
        "difference in rows and the difference in columns.",
    ],
    solution="""
def tile_distance(board, goal):
    total = 0
    for tile in range(1, 9):
        row, col = divmod(board.index(tile), 3)
        home_row, home_col = divmod(goal.index(tile), 3)
        total += abs(row - home_row) + abs(col - home_col)
    return total
""",
)


def judge_ida_star(function: object) -> Report:
    answer = require_function(function, ["start", "goal", "heuristic"])
    easy = [board for depth in (2, 1, 0, 7) for board in boards_at(depth, 4)]
    hard = [board for depth in (12, 16, 20) for board in boards_at(depth, 4)] + [TEXTBOOK]
    trips = [(board, SOLVED, tile_distances) for board in easy]
    trips += [(SOLVED, board, misplaced_tiles) for board in boards_at(9, 3)]
    examples = [(trip, require_solution(answer, *trip)) for trip in trips]
    require_no_memory(answer, examples, lambda got, route: len(listed(got) or []) == len(route))
    if measure(answer, boards_estimated, easy[-1]) < 2:
        return wrong(
            "Its routes are right so far, but it does not call the given `heuristic` for the "
            "boards on those routes.\nWhere does your H come from?"
        )
    for board in hard:
        require_solution(answer, board, SOLVED, tile_distances)
    peak, moves = measure(answer, peak_bytes, TEXTBOOK), true_distances()[TEXTBOOK]
    if peak > MOST_BYTES:
        return wrong(
            "Its routes are right, but it uses too much memory.\nOn the textbook's board it held "
            f"{peak // 1000:,} kB at one time, and the limit is {MOST_BYTES // 1000} kB. What "
            "does it keep, apart from the boards on the route that it is trying?"
        )
    return passed(
        f"It found a shortest route for all {len(trips) + len(hard)} puzzles tried, and solved the "
        f"textbook's in {moves} moves with less than {MOST_BYTES // 1000} kB of memory."
    )


def require_solution(answer: Answer, start: Board, goal: Board, heuristic: TileEstimate) -> list:
    """The learner's route, provided that it is a shortest one. One end must be the solved board."""
    fewest = true_distances()[start if goal == SOLVED else goal]
    where = f"on the {fewest}-move puzzle from {start} to {goal}"
    try:
        route = answer(start, goal, heuristic, where=where, fresh=True, seconds=BATCH_SECONDS)
    except Verdict as failure:
        if failure.report.was_stopped:
            failure.report.message += (
                "\nDoes the bound rise? Does it go back when G + H is above the bound? Does it "
                "skip the boards that are already on its route?"
            )
        raise
    shown = {"The start, and the goal": side_by_side([start, goal]), "It returned": show(route)}
    if not isinstance(route, list | tuple) or not route or not all(map(is_board, route)):
        reject("It should return a list of boards, each a tuple, from start to goal.", **shown)
    if (route[0], route[-1]) != (start, goal):
        reject("The list should begin with the start and end with the goal.", **shown)
    for before, after in pairwise(route):
        if after not in slides(before):
            shown["Not one move apart"] = side_by_side([before, after])
            reject("Two boards that follow each other in the list are not one move apart.", **shown)
    if len(route) - 1 > fewest:
        reject(
            f"It solved this board in {len(route) - 1} moves, but it can be done in {fewest}.\n"
            "Does the bound ever rise by more than it must? Is a board ever skipped that is not "
            "on the current route?",
            **shown,
        )
    return list(route)


def is_board(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 9 and all(tile in value for tile in SOLVED)


def measure(answer: Answer, probe: Callable[..., int], board: Board) -> int:
    """Run `probe` in the answer's own process, on a new copy of the search and this board."""
    return answer(board, where=f"on the board {board}", fresh=True, seconds=60, through=probe)


def boards_estimated(search: Callable[..., object], board: Board) -> int:
    """The number of different boards that the search asks its heuristic about."""
    asked = set()

    def heuristic(board: Board, goal: Board) -> int:
        asked.add(tuple(board))
        return tile_distances(board, goal)

    search(board, SOLVED, heuristic)
    return len(asked)


def peak_bytes(search: Callable[..., object], board: Board) -> int:
    """The most memory that the search holds at once."""
    tracemalloc.start()
    try:
        search(board, SOLVED, tile_distances)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


ida_star = Exercise(
    "IDA* (optional)",
    judge_ida_star,
    in_kernel=True,
    marks=0,
    hints=[
        "Write a recursive helper function that takes the route so far and the bound. G is "
        "`len(route) - 1`, and the board to expand is `route[-1]`.",
        "The helper returns None if G + H is above the bound, and returns the route if it has "
        "reached "
        "the goal. Otherwise it calls itself for each of `slides(board)` that is not in the route.",
        "Call the helper in a loop, with a higher bound each time. Every F here is a whole "
        "number, so adding 1 to the bound misses nothing.",
    ],
    solution="""
def ida_star(start, goal, heuristic):
    def deepen(route, bound):
        board = route[-1]
        if len(route) - 1 + heuristic(board, goal) > bound:
            return None
        if board == goal:
            return route
        for after in slides(board):
            if after not in route:
                found = deepen([*route, after], bound)
                if found:
                    return found
        return None

    bound = heuristic(start, goal)
    while True:
        found = deepen([start], bound)
        if found:
            return found
        bound += 1
""",
)
