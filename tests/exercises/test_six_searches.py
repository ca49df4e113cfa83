"""One mistake has one name, and earns one share of the marks, in each of the six searches."""

import pytest

from astar_lib import exercises
from tests.exercises.solutions import answer_to
from tests.support.course import defined

SEARCHES = ["dijkstra", "astar", "maze_astar", "bfs", "iterative_deepening", "bidirectional"]
FORMS = {
    "backwards": (lambda route: route and route[::-1], "path-shape"),
    "with its cost": (
        lambda route: (route, len(route)) if route else (None, float("inf")),
        "other",
    ),
    "an empty list for no route": (lambda route: route or [], "no-route"),
    "None for a route of one node": (lambda r: r if r and len(r) > 1 else None, "start-is-goal"),
}


def returning(form, search):
    return lambda *trip: form(search(*trip))


@pytest.mark.parametrize(
    "form", [pytest.param(f, marks=[pytest.mark.slow] * (f != "with its cost")) for f in FORMS]
)
@pytest.mark.parametrize("name", SEARCHES)
def test_a_best_route_in_the_wrong_form_earns_half(name, form):
    change, mistake = FORMS[form]
    report = getattr(exercises, name).assess(returning(change, answer_to(name)))
    assert (report.mistake, report.earned) == (mistake, 0.5), report


@pytest.mark.parametrize(
    "name, other",
    [("iterative_deepening", "bfs"), ("bidirectional", "dijkstra"), ("dijkstra", "bfs")],
)
def test_another_search_in_the_wrong_form_earns_nothing(name, other):
    answer = returning(FORMS["with its cost"][0], answer_to(other))
    assert getattr(exercises, name).assess(answer).earned == 0


def test_a_search_with_no_open_list_has_a_replay_and_shows_only_the_failing_calls_printing():
    source = exercises.iterative_deepening.source.replace(
        "    limit = 0\n",
        "    if start == goal:\n        return [strat]\n    print('trip')\n    limit = 0\n",
    )
    answer = defined(source, "iterative_deepening")
    report = exercises.iterative_deepening.assess(answer)
    assert report.mistake == "start-is-goal" and "trip" not in str(report.details)
    line = exercises.iterative_deepening.replay(answer).opening_line
    assert source.splitlines()[line - 1].strip() in ("if start == goal:", "return [strat]")
