"""A line is blamed only if an edit there passed, and steps are described only on two witnesses."""

import nbformat
import pytest

from astar_lib import exercises
from astar_lib.exercises.course import EXERCISES
from tests.support.course import ROOT, defined, edited, function_for, opening_line, search_with
from tests.support.slips import RIGHT, indentation_slips, slips

F, PUSH = "new_g + heuristic(neighbour, goal)", "heappush(open_list, (f, neighbour))"
COPY = "    graph = {a: {b: dict(graph[a][b]) for b in graph[a]} for a in graph}\n    g = {"


def examined(source, name="astar", function=None):
    """The report's text, and the blamed line with the kind of edit that mended it."""
    report, finding = EXERCISES[name].observe(defined(source, function or function_for(name)), None)
    return report.message, finding.blame and (finding.blame.place.text, finding.blame.kind)


def test_a_parent_set_outside_its_test_is_blamed_on_its_indentation():
    parent, push = "parents[neighbour] = node", "heappush(open_list, (new_g, neighbour))"
    swap = f"{parent}\n                {push}", f"{push}\n            {parent}"
    message, blamed = examined(edited(RIGHT["dijkstra"], [swap]), "dijkstra")
    assert blamed == (parent, "indentation") and "test" not in message


def test_a_push_level_with_its_loop_raises_no_question_about_the_pop():
    source = search_with((f"        {PUSH}\n                closed.discard(neighbour)", PUSH))
    message, blamed = examined(source)
    assert blamed == (PUSH, "indentation")
    assert "newest" not in message and message.count("?") == 1


def test_names_that_only_unreachable_lines_use_are_there_for_the_edits():
    source = search_with(("    return route[::-1]", "return route[::-1]"))
    assert examined(source)[1] == ("return route[::-1]", "indentation")


def test_a_line_that_never_ran_is_named_and_the_replay_says_so():
    source = search_with(("closed.add(node)\n", "\n"))
    head, loop = source.split("        for neighbour in graph[node]:\n")
    body, _ = loop.split("\n\n")
    moved = "".join(
        f"    {line}\n" for line in ["        for neighbour in graph[node]:", *body.splitlines()]
    )
    message, blamed = examined(head + moved)
    assert blamed == ("for neighbour in graph[node]:", "indentation")
    assert "That line never runs here" in message


def test_a_missing_line_is_said_to_be_missing():
    message, blamed = examined(search_with(("parents[neighbour] = node", "")))
    assert blamed[1] == "addition" and "one line is added after" in message


def test_two_slips_at_once_blame_no_line_and_state_the_first_wrong_value():
    source = search_with(
        ('graph[node][neighbour]["weight"]', "1"),
        ("route[::-1]", "route[::-1] if len(route) < 4 else route"),
    )
    source = edited(source, [(F, "new_g")])
    message, blamed = examined(source)
    assert blamed is None and "pass" not in message


def test_an_edit_that_only_the_quick_test_likes_is_not_reported():
    capped = "while open_list", "while open_list and len(closed) < 1000"
    message, blamed = examined(search_with(capped, (F, "new_g")))
    assert blamed is None and "the cause may be elsewhere" in message


def test_an_edit_that_does_harm_leaves_no_doubt_on_the_report():
    source = search_with(
        (F, "new_g"), ("    g = {", "    if not graph: __import__('os')._exit(1)\n    g = {")
    )
    report = exercises.astar.assess(defined(source, "my_astar"))
    assert report.mistake == "heuristic-unused" and not report.doubt


def test_a_method_of_a_class_can_be_blamed():
    heap = "class Heap(list):\n    def put(self, f, node):\n        self.append((f, node))\n"
    source = heap + search_with(
        ("[(0, start)]", "Heap([(0, start)])"), (PUSH, "open_list.put(f, neighbour)")
    )
    assert examined(source)[1] == ("self.append((f, node))", "change")


def test_a_helper_that_fails_its_own_exercise_is_blamed_before_its_call():
    source = edited(RIGHT["astar"], [("return g + heuristic(city, goal)", "return g")])
    assert examined(source)[1] == ("return g", "change")


def test_a_crash_in_an_adapter_is_the_lambdas():
    source = search_with(("return route[::-1]", "return g[goal], route[::-1]"))
    message, blamed = examined(
        source + "adapter = lambda *trip: my_astar(*trip)[1]\n", function="adapter"
    )
    assert "Your lambda crashed" in message and blamed is None


def test_steps_are_not_described_where_the_log_of_roads_is_silent():
    message, _ = examined(search_with((F, F + " * 3"), ("    g = {", COPY)))
    assert "not the shortest" in message and "tep" not in message


def test_one_witness_does_not_fail_right_routes():
    edits = [(", heuristic):", "):"), (F, "new_g"), ("if node in closed:", "if False:")]
    edits += [
        ("heappop(open_list)", "open_list.pop(0)"),
        (PUSH, "open_list.append((f, neighbour))"),
    ]
    edits += [
        ("if node == goal:", "if False:"),
        ("return None", "return back(parents, goal) if goal in g else None"),
    ]
    source = "from astar_lib.exercises.given import follow_parents as back\n" + search_with(*edits)
    assert not exercises.dijkstra.assess(defined(source, "my_astar"))
    copied = exercises.dijkstra.assess(defined(edited(source, [("    g = {", COPY)]), "my_astar"))
    assert copied and "only the routes" in copied.message


def test_a_first_search_for_whether_there_is_a_route_is_not_held_against_the_real_one():
    reach = """    todo, met = [start], {start}
    while todo:
        town = todo.pop()
        todo += [other for other in graph[town] if other not in met]
        met.update(todo)
    if goal not in met:
        return None
    g = {"""
    assert exercises.astar.assess(defined(search_with(("    g = {", reach)), "my_astar"))


def test_a_none_that_a_lambda_only_passes_on_is_not_said_to_come_from_it():
    source = search_with(("return route[::-1]", "break"), (F, "new_g"), ("    return None", ""))
    message, _ = examined(source + "adapter = lambda *trip: my_astar(*trip)\n", function="adapter")
    assert "`my_astar` reached its end without a `return`" in message


def test_a_helper_with_no_return_is_blamed_and_not_its_call():
    helper = "def priority(so_far, city, goal, heuristic):\n    so_far + heuristic(city, goal)\n"
    source = helper + search_with((F, "priority(new_g, neighbour, goal, heuristic)"))
    assert examined(source)[1] == ("so_far + heuristic(city, goal)", "change")


def test_a_route_with_its_cost_earns_half_although_no_route_gives_two_nones():
    edits = ("route[::-1]", "route[::-1], g[goal]"), ("return None", "return None, None")
    assert exercises.astar.assess(defined(search_with(*edits), "my_astar")).share == 0.5


def test_a_search_that_never_ends_on_one_rare_trip_fails():
    spin = "    while (start, goal) == ('K', 'M'): pass\n    g = {"
    assert exercises.astar.assess(defined(search_with(("    g = {", spin)), "my_astar")).was_stopped


def test_printed_text_is_short():
    source = search_with(
        (F, "new_g"), ("closed.add(node)", "closed.add(node); print(node * 300, *g, sep='\\n')")
    )
    printed = exercises.astar.assess(defined(source, "my_astar")).details[
        "The last lines that it printed"
    ]
    assert len(printed.splitlines()) <= 4 and max(map(len, printed.splitlines())) <= 101


@pytest.mark.parametrize(
    "number, line",
    [
        (1, "if neighbour == goal:"),
        (2, "f = cost + road"),
        (3, "parents.setdefault"),
        (4, "if all("),
    ],
)
def test_the_clinics_patients_open_on_their_faults(number, line):
    cells = nbformat.read(ROOT / "notebooks/08_bug_clinic.ipynb", as_version=4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    source = "from heapq import heappop, heappush\nfrom math import inf\n"
    for name in "route_to", f"patient_{number}":
        source += (
            f"def {name}"
            + code.partition(f"def {name}")[2].partition("\ndef ")[0].partition("\n\n\n")[0]
            + "\n"
        )
    replay = EXERCISES[f"repair_{number}"].replay(defined(source, f"patient_{number}"))
    assert source.splitlines()[replay.opening_line - 1].strip().startswith(line)
    assert "pass" in replay.view.message


@pytest.mark.slow
@pytest.mark.parametrize("kind", [slips, indentation_slips])
def test_nine_in_ten_slips_in_the_lessons_open_on_their_line(kind):
    lines = [(line, opening_line(n, defined(s, function_for(n)))) for n, line, s in kind()]
    opened = [line == opening for line, opening in lines if opening is not None]
    assert sum(opened) >= 0.9 * len(opened)


@pytest.mark.parametrize(
    "old, new",
    [("closed.add(node)", "closed.add(goal)"), ("[neighbour] = node", "[neighbour] = new_g")],
)
def test_a_wrong_name_is_not_called_wrong_indentation_or_a_missing_line(old, new):
    text, kind = examined(search_with((old, new)))[1]
    assert new in text and kind == "change"
