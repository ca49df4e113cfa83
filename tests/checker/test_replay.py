"""What a replay holds, and how it behaves in a browser."""

import pytest
from playwright.sync_api import expect

from astar_lib import exercises, random_maze
from astar_lib.checker import search_exercise
from tests.support.course import defined, maze_search_with, search_with

F, PUSH = "new_g + heuristic(neighbour, goal)", "heappush(open_list, (f, neighbour))"
REPLAY = "\ns = exercises.astar.replay(my_astar)"
LIT = "s.shown['code'][s.shown['lit'][s.frame]][1].strip()"
VARIABLES = """
def at(frame):
    variables = [s.shown["variables"][number] for number in s.shown["frames"][frame]]
    return {variable.name: [tuple(item) for item in variable.items] for variable in variables}
"""


@pytest.mark.parametrize(
    "edit, line",
    [
        ((F, "new_g + 2 * heuristic(neighbour, goal)"), "f = new_g + 2 *"),
        (("(f, neighbour)", "(new_g, neighbour)"), "heappush(open_list, (new_g"),
        (("g[neighbour] = new_g", "g[neighbour] = new_g + 1"), "g[neighbour] = new_g + 1"),
        (
            ("parents[neighbour] = node", "parents.setdefault(neighbour, node)"),
            "parents.setdefault",
        ),
        ((" or new_g < g[neighbour]", ""), "if neighbour not in g:"),
        (("if node == goal", "if node != goal"), "if node != goal"),
        (("parents[neighbour] = node", "parents[node] = neighbour"), "parents[node] = neighbour"),
        ((f"f = {F}", "h = 3\n                f = new_g + h"), "h = 3"),
        (("(f, neighbour)", "(new_g + new_g, neighbour)"), "heappush(open_list, (new_g + new_g"),
        (('["weight"]', '["km"]'), "new_g = g[node]"),
        (("route.append(parents[route[-1]])", "pass"), "while parents"),
    ],
)
def test_it_opens_on_the_line_that_matters(kernel, edit, line):
    assert kernel.afresh(search_with(edit) + REPLAY, LIT).startswith(line)


def test_the_slider_counts_expansions_and_the_heap_is_in_the_order_it_would_come_out(kernel):
    source = search_with() + REPLAY + VARIABLES
    assert kernel.afresh(source, "(s.slider.value, s.slider.max, s.first_wrong_step)") == (
        0,
        7,
        None,
    )
    before = kernel.run("", "at(s.stops[2] - 1)")
    entries = ["(1147, 'Paris')", "(1193, 'Brussels')", "(1379, 'Birmingham')"]
    assert [text for text, *_ in before["open_list"]] == entries
    after = kernel.run("", "at(s.stops[2])")
    assert after["node"] == [("'Paris'", True, "")] and after["goal"] == [("'Nice'", False, "")]


def test_a_spoilt_heap_is_shown_as_it_really_comes_out(kernel):
    source = search_with((PUSH, "open_list.append((f, neighbour))")) + REPLAY + VARIABLES
    entries = kernel.afresh(source, "at(s.frame)['open_list']")
    assert [text for text, *_ in entries] == ["(10, 'T')", "(3, 'A')"]


def test_a_wrong_g_is_shown_beside_the_right_one(kernel):
    source = search_with(('graph[node][neighbour]["weight"]', "1")) + REPLAY + VARIABLES
    table, look = kernel.afresh(source, "at(s.panels[0].last)['g'], tuple(s.panels[0].looks['T'])")
    assert ("'T': 1", False, "G should be 10") in table and look == (
        "current",
        "S",
        "G 1, should be 10",
        True,
    )


@pytest.mark.parametrize(
    "arguments, words",
    [
        (
            "{1: {2: 5, 3: 1}, 3: {2: 1}}, 1, 2, lambda *_: 0",
            "1 → 3 → 2 (2), which is a best route",
        ),
        ("load_maze('small_4x4'), (4, 4), (1, 1), manhattan", "Every step shown is one"),
        ("streets, *list(streets)[::900][:2]", "The recording ends after"),
        (
            "{'S': {'A': 1, 'T': 5}, 'A': {'T': 1}}, 'S', 'T', {'S': 0, 'A': 9, 'T': 0}",
            "consistent",
        ),
    ],
)
def test_it_runs_on_the_learners_own_graph(kernel, arguments, words):
    source = f"{search_with()}from astar_lib import manhattan\nstreets = load_map('helsinki')\n"
    source += f"s = exercises.astar.replay(my_astar, {arguments})"
    message, step = kernel.afresh(source, "(s.view.message, s.first_wrong_step)")
    assert words in message and step is None, message


def test_a_helper_has_its_lines_and_variables_too(kernel):
    source = maze_search_with() + "s = exercises.maze_astar.replay(maze_astar)"
    functions = kernel.afresh(source, "sorted(set(s.shown['functions']))")
    assert functions == ["forward_route", "maze_astar", "my_manhattan", "neighbours"]


def test_a_saved_page_opens_on_the_line_and_keeps_text_as_text(kernel, browser, tmp_path):
    markup = "</script><img src=x onerror=document.title=1>"
    source = search_with((F, "new_g"), ("    g = {", f"    note = {markup!r}\n    g = {{"))
    kernel.afresh(f"{source}{REPLAY}\ns.save_html({str(tmp_path / 'replay.html')!r})")
    page = browser.new_page(offline=True)
    page.goto((tmp_path / "replay.html").as_uri())
    expect(page.locator(".astar-lit")).to_contain_text("f = new_g")
    expect(page.locator("[data-name=note]")).to_contain_text(markup)
    expect(page.locator(".astar-code")).to_contain_text(markup)
    assert page.locator("img").count() == 0
    page.keyboard.press("ArrowDown")
    expect(page.locator(".astar-item em")).to_have_text(["F should be 9", "F should be 17"])
    page.get_by_text("Go to step 4").click()
    expect(page.locator("[data-name=node] .astar-item")).to_have_text("'D'")
    page.close()


def test_a_large_maze_of_ones_own_gets_time_in_proportion(monkeypatch):
    monkeypatch.setattr(search_exercise, "NODES_IN_USUAL_TIME", 100)
    burn = "began = process_time()\n    while len(maze) == 700 and process_time() < began + 3: pass"
    source = maze_search_with(("parents = {}", f"parents = {{}}\n    {burn}"))
    function = defined(f"from time import process_time\n{source}", "maze_astar")
    walked = exercises.maze_astar.watch(function, random_maze(7, 100, seed=1))
    assert "which is a best route" in walked.panels[0].says[-1]


@pytest.mark.parametrize("cols, is_large", [(100, False), (200, True)])
def test_a_passing_search_that_is_stopped_on_a_large_maze_may_only_be_slow(
    monkeypatch, cols, is_large
):
    monkeypatch.setattr(search_exercise, "MOST_SECONDS", 0.2)
    source = maze_search_with(("parents = {}", "parents = {}\n    while maze.rows == 7: pass"))
    report = exercises.maze_astar.watch(defined(source, "maze_astar"), random_maze(7, cols, seed=1))
    assert "did not finish" in report.message
    assert ("is just too large" in report.message) == is_large
