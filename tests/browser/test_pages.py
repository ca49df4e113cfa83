"""Saved pages in Chromium, offline and at three sizes; and the two painters side by side."""

import io
import json
from base64 import b64decode
from functools import partial
from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from astar_lib import astar, bfs, dfs, dijkstra, greedy, load_maze, make_grid, octile
from astar_lib.view import compare, predict, step_through, walk
from astar_lib.view.painter import PIXELS_PER_INCH, Painter, png
from astar_lib.view.scene.frames import Frame, Frames, Look
from astar_lib.view.scene.map_scene import lay_out, name_size
from astar_lib.view.widgets.stepper import Extension, Stepper
from tests.support import scenes
from tests.support.lab import run_cell
from tests.support.slow import slow_except

ROOT = Path(__file__).parents[2]
HALL, LAPTOP, SMALL_LAPTOP = (1920, 1080), (1280, 720), (1366, 650)
TABLET, PHONE = (820, 1180), (390, 844)


@pytest.fixture
def show(browser, tmp_path):
    """Save a stepper and open it. Any error or request for the network fails the test."""
    page, faults = browser.new_page(offline=True), []
    page.add_init_script(RECORD_TEXT)
    page.on("pageerror", faults.append)
    page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or faults.append(r.url))

    def show(stepper, size=LAPTOP):
        stepper.save_html(tmp_path / "page.html")
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto((tmp_path / "page.html").as_uri())
        page.wait_for_selector(".astar-view[data-loads]")
        return page

    yield show
    page.close()
    assert not faults


def at_step(page, step):
    expect(page.locator(".astar-view")).to_have_attribute("data-step", str(step))


def boxes(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map(e => e.getBoundingClientRect())")


def on_screen(page, scene, point):
    (box,) = boxes(page, ".astar-picture")
    return scenes.on_screen(box, scene, point)


def five_ways():
    search = scenes.maze(8)
    trip, h = (search.graph, search.start, search.goal), search.heuristic
    return compare(search, greedy(*trip, h), dijkstra(*trip), bfs(*trip), dfs(*trip), step=14)


STEPPERS = {
    "romania": lambda: step_through(scenes.romania(), step=4),
    "towns60": lambda: step_through(scenes.towns(60), step=12),
    "helsinki": lambda: step_through(scenes.helsinki(), step=600),
    "five ways": five_ways,
}


@pytest.mark.parametrize("name", slow_except(STEPPERS, "five ways"))
def test_a_page_fills_a_screen_and_stacks_on_a_phone(show, name):
    page = show(STEPPERS[name]())
    for width, height in (HALL, LAPTOP, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        parts = boxes(page, ".astar-bar, .astar-picture, .astar-list, .astar-key")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        lists = page.locator(".astar-rows")
        assert lists.evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)"), width
        if (width, height) == PHONE:
            assert all(box["width"] > 0.9 * width for box in parts)
        else:
            assert 0.95 * height < max(box["bottom"] for box in parts) <= height + 1
            assert max(box["right"] for box in boxes(page, ".astar-list")) > 0.95 * width


RECORD_TEXT = """
    window.written = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const size = parseFloat(this.font.match(/[\\d.]+px/));
        written.push({ text, x, y, size, width: this.measureText(text).width });
        fillText.call(this, text, x, y);
    };
"""
SMALLEST_FONT = """() => Math.min(...[...document.querySelectorAll(".astar-view *:not(style)")]
    .filter((e) => e.innerText).map((e) => parseFloat(getComputedStyle(e).fontSize)))"""


def written(page, action):
    """The lines of text that an action paints on the canvas."""
    page.evaluate("written.length = 0")
    action()
    return page.evaluate("written")


def assert_in_view(page, top, bottom):
    for part in (".astar-buttons", ".astar-picture", "tbody tr:first-child", ".astar-says"):
        found = boxes(page, part)
        assert found and all(top <= box["top"] < box["bottom"] <= bottom + 1 for box in found), part


@pytest.mark.parametrize("name", slow_except(scenes.CROWDED, "germany"))
def test_a_crowded_map_has_no_small_or_overlapping_text(show, name):
    page = show(step_through(scenes.CROWDED[name](), step=3))
    for width, height in (SMALL_LAPTOP, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(setTimeout))")
        lines = written(page, lambda: page.keyboard.press("ArrowRight"))
        assert len(lines) > 10 and min(line["size"] for line in lines) >= 10
        assert page.evaluate(SMALLEST_FONT) >= 10
        for a, b in combinations(lines, 2):
            apart = abs(a["x"] - b["x"]) >= (a["width"] + b["width"]) / 2
            assert apart or abs(a["y"] - b["y"]) >= 8, (a, b)
        assert_in_view(page, 0, height)


def test_with_room_to_spare_the_browser_leaves_out_no_label(show):
    for search in scenes.romania(), scenes.CROWDED["germany"]():
        stepper = step_through(search)
        page = show(stepper, SMALL_LAPTOP)
        lines = {line["text"] for line in written(page, partial(page.keyboard.press, "End"))}
        assert {word for name in search.graph for word in name.split()} <= lines


def test_zooming_shows_a_length_that_had_no_room(show):
    page = show(step_through(scenes.CROWDED["germany"](), step=6))  # at Düsseldorf
    to_duisburg, zoom_in = "27", page.get_by_label("Zoom in").click
    assert to_duisburg not in {line["text"] for line in page.evaluate("written")}
    zoom_in()
    assert to_duisburg in {line["text"] for line in written(page, zoom_in)}
    (zoom,), (picture,) = boxes(page, ".astar-zoom"), boxes(page, ".astar-picture")
    assert zoom["bottom"] <= picture["top"]


@pytest.mark.slow
def test_in_jupyterlab_on_a_small_screen_the_whole_stepper_is_in_view(lab):
    setup = f"import sys; sys.path.append({str(ROOT)!r})\n"
    setup += "from tests.support import scenes; from astar_lib.view import *\n"
    setup += "from astar_lib import StateSpace, dfs"
    with lab.run(setup, "", "") as page:
        page.set_viewport_size({"width": SMALL_LAPTOP[0], "height": SMALL_LAPTOP[1]})
        for source in (
            "step_through(scenes.CROWDED['germany'](), step=3)",
            "predict(scenes.CROWDED['cluster']())",
            "compare(scenes.towns(20), scenes.towns(20), step=3)",
            "compare(*[scenes.maze(15)] * 5, step=9)",
        ):
            area = run_cell(page, 1, source)
            area.locator(".astar-view[data-loads]").wait_for()
            area.locator(".astar-stepper").evaluate("box => box.scrollIntoView()")
            (pane,) = boxes(page, ".jp-WindowedPanel-outer")
            assert_in_view(page, pane["top"] - 1, pane["bottom"])
        page.set_viewport_size({"width": LAPTOP[0], "height": LAPTOP[1]})
        narrow_tree = "step_through(dfs(StateSpace(lambda n: [n + 1]), 1, 6), step=-1)"
        area = run_cell(page, 1, narrow_tree)
        expect(area.locator(".astar-tally")).to_have_text("6 expanded · route: 5 steps")
        heading = area.locator(".astar-head > *")
        assert heading.evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


def test_on_a_phone_the_controls_stay_in_view_and_the_quiz_suits_a_thumb(show):
    page = show(five_ways(), PHONE)
    page.locator(".astar-says").last.scroll_into_view_if_needed()
    assert boxes(page, ".astar-bar")[0]["top"] == 0 and boxes(page, ".astar-head")[0]["top"] < 0
    page = show(predict(scenes.romania()), PHONE)
    page.get_by_role("button", name="Arad").click()
    buttons = boxes(page, "tbody button")
    assert len(buttons) == 3 and all(min(box["width"], box["height"]) >= 44 for box in buttons)


def test_two_fingers_zoom_and_a_tap_names_a_node(show):
    stepper = step_through(scenes.romania(), step=2)
    page, scene = show(stepper, TABLET), stepper.panels[0].scene
    x, y = on_screen(page, scene, scene.point("Sibiu"))
    touch = page.context.new_cdp_session(page)
    touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})

    def fingers(kind, *offsets):
        points = [{"x": x + dx, "y": y, "id": i} for i, dx in enumerate(offsets)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    fingers("touchStart", 0)
    fingers("touchEnd")
    assert page.locator(".astar-tip").inner_text() == "Sibiu · just taken · G 140, H 253, F 393"
    fingers("touchStart", 0, 40)
    for gap in (60, 90, 120):
        fingers("touchMove", 0, gap)
    fingers("touchEnd")
    expect(page.locator(".astar-zoomed")).to_have_count(1)


@pytest.mark.parametrize("move", ["Previous step", "ArrowLeft"])
def test_play_stops_at_any_other_move(show, move):
    page = show(step_through(scenes.maze(8), step=5))
    page.clock.install()
    page.get_by_label("Play").click()
    if move == "ArrowLeft":
        page.keyboard.press(move)
    else:
        page.get_by_label(move).click()
    step = page.locator(".astar-view").get_attribute("data-step")
    page.clock.run_for(5000)
    at_step(page, step)
    assert page.get_by_label("Play").count() == 1


def test_keys_work_at_once_and_the_list_says_what_is_below(show):
    page = show(STEPPERS["helsinki"]())
    for key, step in [("ArrowRight", 601), ("PageDown", 602), ("PageUp", 601)]:
        page.keyboard.press(key)
        at_step(page, step)
    expect(page.locator(".astar-rest")).to_contain_text("more below")
    page.wait_for_function(
        """() => {
            document.querySelector(".astar-rows").scrollBy(0, 1000);
            return !document.querySelector(".astar-rest").textContent;
        }"""
    )
    assert page.locator("tbody tr").count() == len(scenes.helsinki().steps[601].open_list)


@pytest.mark.parametrize("panels", [1, 2])
def test_names_stay_text(show, panels):
    name = "</script><b>東京 $x"
    graph = nx.Graph([(name, "B", {"weight": 2}), ("B", "C", {"weight": 3})])
    page = show(compare(*[dijkstra(graph, name, "C"), bfs(graph, name, "C")][:panels]))
    expect(page.locator("tbody td.astar-name")).to_have_text([name] * panels)
    page.keyboard.press("End")
    at_step(page, 3)
    assert name in page.title() and page.locator("b").count() == panels  # the titles


def test_hovering_names_a_node_and_zooming_keeps_it_under_the_pointer(show):
    search = scenes.helsinki()
    stepper = step_through(search, step=600)
    page, scene = show(stepper), stepper.panels[0].scene
    page.mouse.move(*on_screen(page, scene, scene.point(search.expanded[599])))
    before = page.locator(".astar-picture canvas").screenshot()
    page.keyboard.down("Control")
    for _ in range(6):
        page.mouse.wheel(0, -40)
    page.keyboard.up("Control")
    expect(page.locator(".astar-zoomed")).to_have_count(1)
    page.mouse.move(*on_screen(page, scene, scene.point(search.expanded[599])), steps=2)
    expect(page.locator(".astar-tip")).to_contain_text(f"{search.expanded[599]} · just taken · G")
    assert page.locator(".astar-picture canvas").screenshot() != before


def test_a_click_on_any_name_picks_that_city(show):
    quiz = predict(scenes.romania())
    page, scene = show(quiz), quiz.panels[0].scene
    for node, (_, _, (x, y), _) in scene.labels.items():
        across, _ = name_size(scene.names[node], "")
        for dx in (-0.8 * across, 0, 0.8 * across) if scene.names[node] != "Arad" else ():
            page.mouse.click(*on_screen(page, scene, np.add(scene.at[node], (x + dx, y))))
            assert page.locator(".astar-message").inner_text().startswith(scene.names[node])


def test_a_name_that_is_left_out_does_not_catch_the_pointer(show):
    (frames,) = step_through(scenes.CROWDED["towns60"]()).panels
    page = show(Stepper([frames], 0, Extension(EXPOSE)), PHONE)
    (box,), camera = boxes(page, ".astar-picture"), page.evaluate("view.panels[0].picture.camera")
    assert page.evaluate("view.panels[0].picture.frame.labels.size") < len(frames.scene.names)
    for name, point in zip(frames.scene.names, frames.scene.at, strict=True):
        x, y = np.multiply(point, camera["scale"]) + (camera["left"], camera["top"])
        page.mouse.move(box["x"] + x, box["y"] + y)
        assert page.locator(".astar-tip").inner_text().startswith(name)


def test_a_saved_quiz_starts_afresh_hides_its_answers_and_can_be_restarted(show, to_nice):
    quiz = predict(to_nice)
    quiz.pick("London")
    page = show(quiz)
    message = page.locator(".astar-message")
    page.keyboard.press("End")
    at_step(page, 0)
    page.get_by_role("button", name="London").dblclick()
    expect(message).to_have_text("Yes, London. Which is next?")
    assert page.locator("th").all_inner_texts() == ["Open list", "G", "H", "via"]
    page.get_by_role("button", name="Birmingham").click()
    expect(message).to_contain_text("Dijkstra's choice")
    for city in to_nice.expanded[1:]:
        page.get_by_role("button", name=city).click()
    expect(message).to_contain_text("6 of 7 right at the first try")
    page.get_by_role("button", name="Start again").click()
    at_step(page, 0)


def test_a_page_marks_the_harder_quiz_as_python_does(show, to_nice):
    quiz = predict(to_nice, numbers=True)
    page = show(quiz)
    message, field = page.locator(".astar-message"), page.get_by_label("Your answer")
    for asked, question in enumerate(quiz.questions[:16]):
        for reply in sorted(question.replies, key=lambda reply: reply.right):
            if quiz.view.asked > asked:
                break  # Next to the start, the last move alone is the right G.
            if question.typed:
                quiz.answer(int(reply.answer))
                field.fill(f"{reply.answer:,.0f} km" if reply.right else f"{reply.answer:.0f}")
                field.press("Enter")
            elif reply.right:
                quiz.pick(city := quiz.panels[0].scene.nodes[reply.answer])
                page.get_by_role("button", name=city).click()
            assert message.inner_text() == quiz.view.message
    field.fill("370 + 211")
    field.press("Enter")
    expect(message).to_contain_text("Type one number.")


def test_the_slider_can_count_fewer_stops_than_there_are_frames(show, to_nice):
    frames = Frames(lay_out(to_nice.graph, figure="G 100"))
    for line in range(100):
        frames.add({"Paris": Look("open", "London", f"G {line}")}, says=f"line {line}")
    script = (
        "const extend = (view) => button(view.bar, 'On', '', () => view.goToFrame(view.frame + 1));"
    )
    page = show(Stepper([frames], 19, Extension(script), stops=range(0, 100, 20)))
    at_step(page, 0)
    page.get_by_label("On", exact=True).click()
    at_step(page, 1)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".astar-says")).to_have_text("line 40")


def with_a_wrong_figure():
    frames = Frames(lay_out(nx.DiGraph({"A": ["B"], "B": ["C"]}), figure="G 10"), "Yours", "A", "C")
    frames.add({"B": Look("open", "A", "G 10", wrong=True)}, ["A", "B"])
    return Stepper([frames])


HILLS = {"S": {"A": 1, "B": 4}, "A": {"B": 1, "S": 3}, "B": {"A": 2, "T": 5}}
PAINTED = STEPPERS | {
    "figures in cells": lambda: step_through(scenes.maze(5), step=6),
    "a large maze": lambda: step_through(scenes.maze(40), step=300),
    "mud": lambda: step_through(
        astar(make_grid(["..~.", ".#~."], True), (2, 1), (2, 4), octile), step=3
    ),
    "a tree": lambda: step_through(scenes.puzzle(), step=40),
    "a walk": lambda: walk(load_maze("small_4x4"), [(4, 4), (3, 4), (3, 3), (2, 3)], (1, 1)),
    "bent roads": lambda: step_through(astar(HILLS, "S", "T", lambda a, b: 0), step=3),
    "a wrong figure": with_a_wrong_figure,
}
EXPOSE = "function extend(view) { Object.assign(window, { view, Frame }); }"
PARTS = """([number, names]) => {
    const { frames } = view.panels[0];
    return names.map((name) => new Frame(frames, number).part(name));
}"""
CANVAS = """() => {
    const { picture, frames: { scene } } = view.panels[0];
    const { width, height } = scene;
    cancelAnimationFrame(picture.walking);
    picture.camera = { zoom: 1, scale: 1, detail: 1, size: 1, left: 0, top: 0, width, height };
    picture.cachedLayers.clear();
    picture.paint();
    const pen = picture.canvas.getContext("2d");
    Object.assign(pen, { globalCompositeOperation: "destination-over", globalAlpha: 1 });
    pen.fillStyle = picture.palette[scene.background];
    pen.fillRect(0, 0, width, height);
    return picture.canvas.toDataURL().split(",")[1];
}"""


def rounded(value):
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 4))


def blurred(image):
    """The painters smooth edges and space letters a little differently, and a blur hides that."""
    image = Image.open(io.BytesIO(image)).convert("RGB")
    return np.asarray(image.filter(ImageFilter.GaussianBlur(3)), dtype=int)


@pytest.mark.parametrize("name", slow_except(PAINTED, "romania", "mud", "a tree"))
def test_the_two_painters_agree(show, name):
    made = PAINTED[name]()
    frames, scene = made.panels[0], made.panels[0].scene
    if scene.radius and len(scene.labels) < len(scene.nodes):  # The browser would add names.
        scene.layers = [layer for layer in scene.layers if layer.items != "names"]
    page = show(Stepper([frames], made.frame, Extension(EXPOSE)))
    names = sorted({layer.items for layer in frames.layers if isinstance(layer.items, str)})
    if scene.radius:  # On a map, the browser places these itself. The pixels show where.
        names = [name for name in names if name not in ("names", "figures", "wrong")]
    for number in {0, min(2, frames.last), made.frame, frames.last}:
        for name, items in zip(names, page.evaluate(PARTS, [number, names]), strict=True):
            assert sorted(rounded(items)) == sorted(rounded(Frame(frames, number).part(name)))

    def by_matplotlib(number):
        figure = Figure(np.divide((scene.width + 0.01, scene.height + 0.01), PIXELS_PER_INCH))
        Painter(figure.add_axes((0, 0, 1, 1)), scene.width, scene.height).frame(frames, number)
        return blurred(png(figure))

    in_browser = blurred(b64decode(page.evaluate(CANVAS)))
    assert abs(in_browser - by_matplotlib(made.frame)).max() < 45
    if made.frame:  # The measure is fine enough to notice a single step.
        assert abs(in_browser - by_matplotlib(made.frame - 1)).max() > 45
