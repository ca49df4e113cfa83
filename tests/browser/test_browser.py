"""The widgets in real JupyterLab: clicks, drags, touches and keys, and what is painted."""

import re
from ast import literal_eval
from contextlib import contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from astar_lib.teaching import question
from astar_lib.view import playground, predict
from tests.support import scenes
from tests.support.course import search_with
from tests.support.lab import add_lag, run_all, run_cell

KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
SETUP = """
import os, tempfile
from astar_lib import *
from astar_lib import exercises
from astar_lib.teaching import practice
from astar_lib.view import *
roads, europe = load_map("london_nice"), load_map("europe")
search = astar(roads, "London", "Nice", roads.graph["estimates"])
trip = lambda goal: dijkstra(europe, "London", goal)
"""


@pytest.fixture(scope="module")
def page(lab):
    """One notebook for all the tests, because opening one takes longer than most of them do."""
    with lab.open(lab.write(SETUP, "", ""), has_touch=True) as page:
        run_cell(page, 0)
        yield page


@pytest.fixture
def show(page):
    """Run some code in the second cell, and return its steppers once the first is painted."""

    def run(source):
        steppers = run_cell(page, 1, source).locator(".astar-stepper")
        expect(steppers.locator(".astar-view").first).to_have_attribute("data-loads", "1")
        return steppers

    run_cell(page, 2, "os.environ['ASTAR_PROGRESS'] = tempfile.mkdtemp(dir='.')")  # no drawings
    yield run
    add_lag(page, 0)


def at_step(stepper, step):
    expect(stepper.locator(".astar-view")).to_have_attribute("data-step", str(step))


def pixels(stepper):
    return stepper.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")


def on_screen(stepper, scene, point):
    picture = stepper.locator(".astar-picture")
    picture.scroll_into_view_if_needed()
    return scenes.on_screen(picture.bounding_box(), scene, point)


def drag(page, start, end, steps=1):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)
    page.mouse.up()


def swipe(page, start, end):
    """Drag with a finger."""
    session = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
        x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_slider_repaints_the_map_and_the_list(show):
    stepper = show("step_through(search)")
    before = pixels(stepper)
    for _ in range(4):
        stepper.get_by_role("slider").press("ArrowRight")
    at_step(stepper, 4)
    third = stepper.locator("tbody tr").nth(2).locator("td")
    expect(third).to_have_text(["Nice", "1398", "0", "1398", "Lyon", "new"])
    assert pixels(stepper) != before


def test_controls_move_one_stepper_only_and_nothing_shifts(page, show):
    both = show("a = step_through(search); display(a); step_through(search)")
    first, second = both.nth(0), both.nth(1)
    at_step(second, 0)
    boxes = "v => [...v.querySelectorAll('.astar-picture, .astar-says, .astar-key')]"
    boxes += ".map(e => [e.offsetTop, e.offsetLeft, e.offsetHeight, e.scrollHeight])"
    layout = first.evaluate(boxes)
    for step in range(1, 8):
        first.get_by_label("Next step").click()
        at_step(first, step)
        assert first.evaluate(boxes) == layout
    expect(first.locator("[aria-live]")).to_contain_text("Nice ← Lyon ← Paris ← London")
    first.get_by_label("Previous step").click()
    first.locator(".astar-picture").press("ArrowLeft")
    expect(first.locator(".widget-readout")).to_have_text("5")
    first.get_by_label("First step").click()
    at_step(first, 0)
    run_cell(page, 2, "a.slider.value = 5")
    at_step(first, 5)
    first.get_by_role("button", name="Play").click()
    at_step(first, 7)
    at_step(second, 0)


def test_long_narration_is_neither_cut_off_nor_shifts_the_table(page, show):
    source = 'ends = make_grid(["." * 9, "....#....", "." * 9], True), (3, 9), (1, 1)\n'
    stepper, heights = show(source + "compare(astar(*ends, euclidean), dijkstra(*ends))"), set()
    for step in range(1, 20):
        stepper.get_by_label("Next step").click()
        at_step(stepper, step)
        sizes = "boxes => boxes.flatMap(box => [box.clientHeight, box.scrollHeight])"
        heights.update(stepper.locator(".astar-says").evaluate_all(sizes))
    assert len(heights) == 1


def test_it_steps_while_the_kernel_is_busy_and_marks_an_improvement(page, show):
    source = 'step_through(dijkstra(load_map("london_munich"), "London", "Munich"))'
    stepper = show(source)
    page.evaluate(f"void {KERNEL}.requestExecute({{code: 'import time; time.sleep(600)'}})")
    page.wait_for_function(f"{KERNEL}.status === 'busy'")
    for _ in range(5):
        stepper.get_by_label("Next step").click()
    row = stepper.locator("tbody tr").first
    expect(row).to_contain_text("improved")
    expect(row.locator("s")).to_have_text("1033")
    assert page.evaluate(f"{KERNEL}.status") == "busy"
    page.evaluate(f"{KERNEL}.interrupt()")


def test_a_large_maze_shows_the_head_of_its_list_and_the_agent_walks(page, show):
    source = "maze = random_maze({0}, {0}, loop_percent=50, seed=1)\n"
    source += "step_through(astar(maze, ({0}, {0}), (1, 1), manhattan))"
    large = show(source.format(100))
    large.get_by_label("Last step").click()
    expect(large.locator(".astar-rest")).to_contain_text("more")
    assert 10 < large.locator("tbody tr").count() < 40
    small = show(source.format(12))
    frames = small.evaluate(
        """async (stepper) => {
            stepper.querySelector("[title='Last step']").click();
            const seen = new Set();
            for (let i = 0; i < 30; i++) {
                await new Promise(requestAnimationFrame);
                seen.add(stepper.querySelector("canvas").toDataURL());
            }
            return seen.size;
        }"""
    )
    assert frames > 2


def test_predict_by_touch_mouse_and_keyboard(page, show, to_nice):
    quiz, scene = show("predict(search)"), predict(to_nice).panels[0].scene
    verdict = quiz.get_by_role("status")
    page.touchscreen.tap(*on_screen(quiz, scene, scene.point("London")))
    at_step(quiz, 1)
    expect(quiz.locator("tbody button")).to_have_text(["Birmingham", "Brussels", "Paris"])
    quiz.get_by_label("Last step").click()
    page.mouse.click(*on_screen(quiz, scene, scene.point("Birmingham")))
    expect(verdict).to_contain_text("Dijkstra's choice")
    at_step(quiz, 1)
    quiz.get_by_role("button", name="Birmingham").focus()
    for step, downs in enumerate([2, 2, 4, 1, 2, 2], 2):
        for _ in range(downs):
            page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        at_step(quiz, step)
    expect(verdict).to_contain_text("6 of 7 right")


def test_a_quizs_slider_stays_put_until_there_is_a_step_to_go_to(page, show):
    quiz = show("predict(search)")
    track, handle = quiz.locator(".noUi-base"), quiz.locator(".noUi-origin")
    track.scroll_into_view_if_needed()
    before = handle.evaluate("handle => handle.style.transform")
    track.click(force=True)
    assert handle.evaluate("handle => handle.style.transform") == before
    quiz.get_by_role("button", name="London").click()
    at_step(quiz, 1)
    track.click(position={"x": 20, "y": 1})
    at_step(quiz, 0)


def test_the_playground_by_touch_mouse_and_keyboard(page, show):
    world = show("world = playground(8, 8); world")
    status = world.get_by_role("status")
    expect(status).to_contain_text("costs 8")
    at_step(world, 9)
    scene = playground(8, 8).panels[0].scene

    def at(*cell):
        return on_screen(world, scene, scene.point(cell))

    swipe(page, at(1, 4), at(8, 4))
    expect(status).to_contain_text("block every route")
    # The kernel is busy, so it hears of the next tool before it has dealt with the click.
    page.evaluate(f"void {KERNEL}.requestExecute({{code: 'import time; time.sleep(1)'}})")
    world.get_by_role("button", name="Mud").click()
    page.touchscreen.tap(*at(6, 4))
    world.get_by_role("button", name="Erase").click()
    expect(status).to_contain_text("costs 12")
    drag(page, at(3, 7), at(6, 7))
    expect(status).to_contain_text("costs 9")
    world.get_by_role("button", name="First step").click()
    world.get_by_role("button", name="Next step").click()
    expect(world.locator(".astar-says")).to_contain_text("the only entry")
    at_step(world, 1)
    world.get_by_role("button", name="Start").press("Enter")
    world.locator(".astar-picture").focus()
    page.keyboard.press("ArrowLeft")
    expect(world.locator(".astar-spoken")).to_have_text("row 6, column 6")
    page.keyboard.press("Enter")
    expect(status).to_contain_text("costs 1,")
    world.get_by_label("Search").select_option("BFS")
    expect(world.locator("th").first).to_have_text("Queue")
    last = world.locator(".widget-readout").last.inner_text()
    at_step(world, last)
    state = "world.start, world.goal, len(world.graph), world.graph.nodes[6, 4]"
    expect(run_cell(page, 2, state)).to_contain_text("((6, 6), (6, 7), 57, {'mud': True})")


def test_the_grid_holds_still_while_it_is_drawn_on(page, show):
    show("playground()")
    status, picture = page.locator(".astar-message"), page.locator(".astar-picture")
    before = picture.bounding_box()
    page.get_by_label("Diagonal moves").check()
    for share in np.linspace(0.15, 0.85, 15):
        picture.click(position={"x": before["width"] * 0.72, "y": before["height"] * share})
    expect(status).to_contain_text("costs 23.8")
    assert picture.bounding_box() == before


def test_no_message_of_the_quiz_is_cut_off(page, show):
    show("quiz = predict(search, numbers=True); quiz")
    message = page.locator(".astar-message")
    run_cell(page, 2, "quiz.pick('London'); quiz.view.message = 'A long reply. ' * 30")
    expect(message).to_contain_text("A long reply")
    assert message.evaluate("box => box.scrollHeight <= box.clientHeight + 1")


def test_quick_choices_leave_the_slider_at_the_end_of_the_last_search(page, show):
    show('explore(trip, goal=["Nice", "Paris"])')
    menu, says = page.get_by_label("goal", exact=True), page.locator(".astar-says")
    for pause in range(0, 60, 15):
        menu.select_option(label="Paris")
        page.wait_for_timeout(pause)
        menu.select_option(label="Nice")
        page.wait_for_timeout(600)  # for any late message to do its harm
        expect(says).to_contain_text(re.compile("Took Nice.* It is the goal"))


def test_keys_on_a_menu_do_not_reach_the_notebook(page, show):
    show('explore(trip, goal=["Nice", "Munich"])')
    page.get_by_label("goal", exact=True).focus()
    page.keyboard.press("m")
    expect(page.locator(".astar-says")).to_contain_text("Took Munich")
    for key in "ddabx":
        page.keyboard.press(key)
    page.keyboard.press("ArrowUp")
    expect(page.locator(".astar-says")).to_contain_text("Took Nice")
    assert page.locator(".jp-Cell").count() == page.locator(".jp-CodeCell").count() == 3


def test_a_zoomed_playground_walls_only_the_cells_touched_and_undoes_them(page, show):
    world = show("world = playground(); world")
    status, picture = world.get_by_role("status"), world.locator(".astar-picture")
    picture.scroll_into_view_if_needed()
    picture.press("+")
    picture.press("+")
    box = picture.bounding_box()
    x, y = box["x"] + box["width"] * 0.3, box["y"] + box["height"] * 0.6

    def walls():
        cells = "[(r, c) for r in range(1, 21) for c in range(1, 25) if (r, c) not in world.graph]"
        page.wait_for_timeout(500)  # for any late message to do its harm
        output = run_cell(page, 2, f"print({cells})")
        expect(output).to_contain_text("]")  # A cell can finish before its output is on the page.
        printed = literal_eval(output.inner_text())
        picture.scroll_into_view_if_needed()
        return printed

    page.mouse.move(x, y)
    page.mouse.down()
    expect(status).not_to_contain_text("Click or drag")  # The new search arrives in mid-stroke.
    page.mouse.move(x + 2 * box["width"], y, steps=5)  # far beyond the picture's edge
    page.mouse.up()
    stroke = walls()
    assert len({row for row, _ in stroke}) == 1 and 3 <= len(stroke) <= 7
    expect(picture).to_have_class(re.compile("astar-zoomed"))

    before = pixels(world)
    world.get_by_role("button", name="Pan").click()
    expect(world.locator(".astar-panning")).to_be_attached()
    swipe(page, (x, y), (x + 60, y - 60))
    assert walls() == stroke and pixels(world) != before
    world.get_by_role("button", name="Clear").click()
    assert walls() == []
    world.get_by_role("button", name="Undo").click()
    assert walls() == stroke
    picture.press("Control+z")
    assert walls() == []


def test_a_right_answer_is_marked_right_however_slow_the_network(page, show):
    quiz = show("practice(1)")
    box, score = quiz.get_by_label("Your answer"), quiz.get_by_text("Score:")
    add_lag(page, 400)
    box.press_sequentially(" ".join(question(1).search.expanded).lower())
    box.press("Enter")
    expect(score).to_have_text("Score: 1 of 1 right at the first try. In a row: 1 (A*).")
    quiz.get_by_role("button", name="Greedy").click()
    expect(box).to_have_value("")
    expect(quiz.get_by_text("Every step is right")).to_have_count(0)
    box.press_sequentially("".join(question(1, "greedy").search.expanded))
    quiz.get_by_role("button", name="Check").tap()
    expect(score).to_contain_text("In a row: 2 (Greedy, A*).")
    quiz.get_by_role("button", name="Show the answer").click()
    expect(quiz.locator(".astar-verdict table")).to_be_visible()


STEPPER_AND_QUIZ = "display(step_through(search), predict(search, numbers=True))"


def assert_the_keys_work(page):
    stepper, quiz = (page.locator(".astar-stepper").nth(i) for i in (0, 1))
    at_step(stepper, 0)
    step = 0
    for part in (".astar-picture", "[role=slider]", "[title='Next step']"):
        for key, by in [("ArrowRight", 1), ("ArrowRight", 1), ("ArrowLeft", -1)]:
            stepper.locator(part).press(key)
            at_step(stepper, step := step + by)
    quiz.get_by_role("button", name="London").press("Enter")
    page.keyboard.type("191\n")
    expect(quiz.locator(".astar-message")).to_contain_text("Yes: 0 + 191 = 191.")


def test_the_keys_work_in_jupyterlab(page, show):
    show(STEPPER_AND_QUIZ)
    assert_the_keys_work(page)


@pytest.mark.slow
def test_the_keys_work_in_notebook_7(lab):
    with lab.open(lab.write(SETUP + STEPPER_AND_QUIZ, ""), app="notebook") as page:
        run_all(page)
        assert_the_keys_work(page)


REPLAY = f"{search_with()}\nexercises.astar.replay(my_astar)"


def test_in_a_replay_the_keys_go_by_line_and_the_slider_by_step(page, show):
    replay = show(REPLAY)
    replay.get_by_label("Next step").click()
    expect(replay.locator(".astar-lit")).to_contain_text("heappop(open_list)")
    for _ in range(10):
        page.keyboard.press("ArrowDown")
    expect(replay.locator(".astar-lit")).to_contain_text("heappush(open_list, (f, neighbour))")
    expect(replay.locator(".astar-fresh")).to_have_text("(1379, 'Birmingham')")
    replay.get_by_label("Previous line").click()
    expect(replay.locator("[data-name=f] .astar-fresh")).to_have_text("1379")
    expect(replay.locator(".astar-slider .widget-readout")).to_have_text("1")


def test_a_later_stepper_does_not_move_a_replays_map_over_its_code(page, show):
    replay = show(REPLAY)
    at_step(run_cell(page, 2, "step_through(search)"), 0)
    code = replay.locator(".astar-code").bounding_box()
    picture = replay.locator(".astar-picture").bounding_box()
    assert picture["x"] >= code["x"] + code["width"]


def test_after_any_click_the_keys_go_to_the_stepper_until_escape(page, show):
    stepper = show("step_through(search, step=4)")
    for part in (".noUi-base", "tbody tr", ".astar-says", ".astar-key", ".widget-label"):
        page.locator(".jp-Cell").nth(1).focus()
        stepper.locator(part).first.click()
        page.wait_for_timeout(400)  # The slider glides to a click.
        page.keyboard.press("End")
        page.keyboard.press("ArrowLeft")
        at_step(stepper, 6)
        page.keyboard.press("Home")
        at_step(stepper, 0)
    page.keyboard.press("Escape")
    expect(page.locator(".jp-Cell").nth(1)).to_be_focused()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".jp-Cell").nth(2)).to_have_class(re.compile("jp-mod-active"))


@contextmanager
def window(page, width, height):
    before = page.viewport_size
    page.set_viewport_size({"width": width, "height": height})
    try:
        yield
    finally:
        page.set_viewport_size(before)


def test_two_panels_show_their_whole_sentences_and_five_rows(page, show):
    ends = "europe, 'London', 'Nice'"
    grid = "make_grid(['.' * 9] * 9, True), (9, 9), (1, 1)"
    with window(page, 1366, 650):
        for trip, h in [(ends, "straight_line(europe)"), (grid, "euclidean")]:
            stepper = show(f"compare(dijkstra({trip}), astar({trip}, {h}), step=-1)")
            frame = stepper.locator(".astar-panels").bounding_box()
            for says in stepper.locator(".astar-says").all():
                expect(says).to_contain_text("route")
                box = says.bounding_box()
                assert says.evaluate("box => box.scrollHeight <= box.clientHeight + 1")
                assert box["y"] + box["height"] <= frame["y"] + frame["height"] + 1
            for rows in stepper.locator(".astar-rows").all():
                assert rows.evaluate("box => box.scrollWidth <= box.clientWidth")
                heading = rows.locator("thead").bounding_box()["height"]
                assert rows.bounding_box()["height"] >= 6 * heading


@pytest.mark.parametrize("source", ["step_through(search)", REPLAY], ids=["stepper", "replay"])
def test_on_a_phone_the_slider_is_long_and_every_control_takes_a_tap(page, show, source):
    stepper = show(source)
    page.evaluate("jupyterapp.shell.collapseLeft()")
    with window(page, 390, 844):
        track = stepper.locator(".noUi-base")
        page.wait_for_function("box => box.clientWidth < 300", arg=stepper.element_handle())
        assert (width := track.bounding_box()["width"]) > 180
        track.tap(position={"x": width * 3 / 7, "y": 2})
        at_step(stepper, 3)
        for label, step in [("Next step", 4), ("Previous step", 3), ("First step", 0)]:
            stepper.get_by_label(label).tap()
            at_step(stepper, step)
        stepper.get_by_label("Zoom in").tap()
        expect(stepper.locator(".astar-zoomed")).to_have_count(1)
    page.evaluate("jupyterapp.shell.expandLeft()")


def test_the_playgrounds_tools_take_taps(page, show):
    world = show("playground(8, 8)")
    status, scene = world.get_by_role("status"), playground(8, 8).panels[0].scene
    world.get_by_role("button", name="Goal").tap()
    page.touchscreen.tap(*on_screen(world, scene, scene.point((6, 4))))
    expect(status).to_contain_text("costs 2,")
    world.get_by_role("button", name="Clear").tap()
    expect(status).to_contain_text("costs 8,")
    world.get_by_role("button", name="Undo").tap()
    expect(status).to_contain_text("costs 2,")
    world.get_by_label("Diagonal moves").tap()
    expect(world.get_by_label("Diagonal moves")).to_be_checked()
