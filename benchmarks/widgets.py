"""The widgets in real JupyterLab, timed in the page from the key or click to the painted frame."""

from contextlib import ExitStack
from functools import partial
from statistics import median

from tests.support.course import search_with
from tests.support.lab import chromium, jupyterlab, run_cell

from .timing import first_on_path, print_row, take_turns

SETUP = """
import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interact
from astar_lib import *
from astar_lib import exercises
from astar_lib.view import *
roads, streets = load_map("london_nice"), load_map("helsinki")
maze = random_maze(200, 200, seed=seed)
ends = [streets.graph["landmarks"][name] for name in ("Old Church", "Botanic Garden")]
"""
SEARCHES = {
    "9 cities": 'astar(roads, "London", "Nice", roads.graph["estimates"])',
    "200 x 200 maze": "astar(maze, (200, 200), (1, 1), manhattan)",
    "Helsinki": "astar(streets, *ends, straight_line(streets))",
}
OURS = "s = step_through(search); s.slider.value = len(search.expanded) // 2; s"
PEER = """
@interact(step=IntSlider(len(search.expanded) // 2, max=len(search.expanded)))
def redraw(step):
    draw(search, step)
    plt.show()
"""
MENUS = """
europe = load_map("europe")
def both(start, goal):
    return dijkstra(europe, start, goal), astar(europe, start, goal, straight_line(europe))
explore(both, start=sorted(europe), goal=sorted(europe))
"""
# The least that any edit can cost: a click goes to Python, and one number comes back.
ECHO = """
import anywidget, traitlets
class Echo(anywidget.AnyWidget):
    count = traitlets.Int().tag(sync=True)
    _esm = '''export default { render({ model, el }) {
        const view = Object.assign(document.createElement("p"), { className: "astar-view" });
        const show = () => (view.textContent = view.dataset.loads = model.get("count"));
        show();
        model.on("change:count", show);
        view.onpointerdown = () => model.send({});
        el.append(view);
    } }'''
echo = Echo()
echo.on_msg(lambda *message: setattr(echo, "count", echo.count + 1))
echo
"""

# From the next key or click in `area` until the frame after its picture has changed. A task queued
# from an animation frame runs once that frame has been painted.
STOPWATCH = """(area, ready) => {
    const mark = () => {
        const view = area.querySelector(".astar-view"), image = area.querySelector("img");
        return view ? view.dataset[ready] : image?.complete && image.src;
    };
    const before = mark();
    window.lap = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("The picture did not change.")), 30000);
        let began;
        const start = (event) => (began ??= event.timeStamp);
        const causes = ["keydown", "pointerdown", "input"];
        for (const name of causes) area.addEventListener(name, start, true);
        const watch = () => {
            if (!mark() || mark() === before) return requestAnimationFrame(watch);
            setTimeout(() => resolve((performance.now() - began) / 1000));
        };
        watch();
    });
}"""


# From running the selected cell again until its stepper has been painted.
OPENING = """async (area) => {
    const began = performance.now(), old = area.querySelector(".astar-view");
    jupyterapp.commands.execute("notebook:run-cell");
    while ([null, old].includes(area.querySelector(".astar-view[data-step]"))) {
        await new Promise(requestAnimationFrame);
    }
    await new Promise((resolve) => setTimeout(resolve));
    return (performance.now() - began) / 1000;
}"""


def opening(page, area, search):
    """Seconds to open a stepper on a new search."""
    run_cell(page, 2, f"search = {search}")
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    return area.evaluate(OPENING)


def timed(page, area, actions, ready="step"):
    laps = []
    for action in actions:
        area.evaluate(STOPWATCH, ready)
        action()
        laps.append(page.evaluate("window.lap"))
        # The slider ignores clicks for 300 ms after one. The rest varies the phase of the frame.
        page.wait_for_timeout(400 + 7 * len(laps) % 17)
    return laps


def stepping(page, area):
    """Median seconds for an arrow key, and for a click far along the slider."""
    handle, track = area.get_by_role("slider"), area.locator(".noUi-base")
    handle.focus()
    page.wait_for_timeout(1500)
    keys = [lambda key=key: page.keyboard.press(key) for key in ["ArrowRight", "ArrowLeft"] * 12]
    width = track.bounding_box()["width"]
    spots = [{"x": width * share, "y": 2} for share in [0.15, 0.85, 0.3, 0.7] * 3]
    jumps = [lambda spot=spot: track.click(position=spot) for spot in spots]
    return median(timed(page, area, keys)), median(timed(page, area, jumps))


def edits(page, search):
    """Open a playground, and return its output with 24 clicks that each add a wall."""
    area = run_cell(page, 1, "playground(30, 30)")
    area.get_by_label("Search").select_option(search)
    area.get_by_label("Diagonal moves").set_checked(search == "Dijkstra")
    picture = area.locator(".astar-picture")
    page.wait_for_timeout(1500)
    box = picture.bounding_box()
    x = box["width"] * (0.5 if search == "A*" else 0.65)  # A playground keeps its last drawing.
    spots = [{"x": x, "y": box["height"] * (0.1 + 0.035 * i)} for i in range(24)]
    return area, [partial(picture.click, position=spot) for spot in spots]


def choices(page):
    """Open lesson 02's menus, and return the output with the choice of each other goal."""
    area = run_cell(page, 1, MENUS)
    menu = area.get_by_label("goal")
    menu.wait_for()
    others = range(menu.locator("option").count() - 1, 1, -1)
    return area, [partial(menu.select_option, index=index) for index in others]


def echoes(page):
    area = run_cell(page, 1, ECHO)
    return area, [area.locator(".astar-view").click] * 24


RELOADS = {
    "a widget that only counts clicks in Python": echoes,
    "playground edit, A\\*, four moves": partial(edits, search="A*"),
    "playground edit, Dijkstra, eight moves": partial(edits, search="Dijkstra"),
    "`explore`'s menu": choices,
}


def reloading(pages):
    for name, prepare in RELOADS.items():
        areas, actions = zip(*map(prepare, pages), strict=True)
        pages[0].wait_for_timeout(1500)
        laps = [[] for _ in pages]
        for turn in zip(*actions, strict=True):
            for page, area, action, own in zip(pages, areas, turn, laps, strict=True):
                own += timed(page, area, [action], ready="loads")
        print_row(name, "", *map(median, laps))


def steps(pages):
    for name, search in SEARCHES.items():
        for page in pages:
            run_cell(page, 2, f"search = {search}")
        areas = [run_cell(page, 1, OURS) for page in pages]
        views = list(zip(pages, areas, strict=True))
        timers = [partial(opening, *view, search) for view in views]
        print_row("opening a stepper", name, *take_turns(timers, rounds=5))
        times = [stepping(*view) for view in views]
        times.append(stepping(pages[0], run_cell(pages[0], 1, PEER)))
        for move, *each in zip(("a step", "a jump along the slider"), *times, strict=True):
            print_row(move, name, *each, peer="`interact` with `draw`")


def replay_line(page):
    run_cell(page, 2, search_with())
    cell = "exercises.astar.replay(my_astar, maze, (200, 200), (1, 1), manhattan)"
    area = run_cell(page, 1, cell)
    area.get_by_label("Next step").click()
    page.wait_for_timeout(1500)
    return median(timed(page, area, [partial(page.keyboard.press, "ArrowDown")] * 16, "frame"))


def run(libraries, seed):
    with chromium() as browser, ExitStack() as stack:
        pages = []
        for library in libraries:
            lab = stack.enter_context(jupyterlab(browser))
            setup = f"{first_on_path(library)}seed = {seed}{SETUP}"
            pages.append(stack.enter_context(lab.run(setup, "", "")))
        steps(pages)
        print_row("a line of a replay", "200 x 200 maze", *map(replay_line, pages))
        reloading(pages)
