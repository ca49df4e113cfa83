"""The picture in a report: the failing graph, with the learner's route beside the best one."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from ..view.board import lay_out
from ..view.film import Film, estimates_shown
from ..view.pen import pen_at, png, sheet
from ..view.still import paint
from .cases import Case
from .report import Panel


def proof(case: Case, routes: Sequence[Panel], weight: str | None) -> bytes:
    board, routes = lay_out(case.graph, (380, 290)), routes or [("", [], [])]
    width = max(board.width, 300) + 16
    figure = sheet(width * len(routes), board.height + 26, zoom=1)
    page = pen_at(figure, 0, 0, width * len(routes), board.height + 26)
    for index, (caption, route, closed) in enumerate(routes):
        film = Film(board, start=case.start, goal=case.goal, weight=weight)
        film.nodes, film.parents = list(closed), [None] * len(closed)
        film.joined = film.left = [0] * len(closed)
        if case.heuristic and board.kind == "places":
            film.notes = estimates_shown(board, case.heuristic, case.goal)
        nodes = list(takewhile(case.graph.has_node, route))
        good = len(list(takewhile(lambda move: case.graph.has_edge(*move), pairwise(nodes))))
        film.route, film.fault = nodes[: good + 1], nodes[good : good + 2]
        page.text((index * width + 6, 13), caption, 13, ha="left", weight="bold")
        paint(pen_at(figure, index * width, 26, board.width, board.height), film, 0)
    return png(figure)
