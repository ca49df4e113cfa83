"""Count the names that a real browser paints on a map, in JupyterLab on a small laptop."""

from itertools import combinations
from pathlib import Path

import pytest

from tests.support import scenes
from tests.support.lab import run_cell
from tests.support.slow import slow_except

SETUP = f"""
import sys; sys.path.append({str(Path(__file__).parents[2])!r})
from tests.support.scenes import *
from astar_lib.view import *
from astar_lib.view.widgets.stepper import Extension, Stepper, panels_of
def exposed(search):
    script = "function extend(view) {{ window.picture = view.panels[0].picture; }}"
    return Stepper(panels_of([search]), 0, Extension(script))
"""
# Each canvas keeps the texts of its latest painting.
RECORD = """() => {
    const pen = CanvasRenderingContext2D.prototype, { fillText, clearRect } = pen;
    pen.clearRect = function (...box) { this.canvas.written = []; clearRect.apply(this, box); };
    pen.fillText = function (text, x, y) {
        const { width } = this.measureText(text), bold = this.font.includes("bold");
        this.canvas.written?.push({ text, x, y, width, bold });
        fillText.call(this, text, x, y);
    };
}"""


@pytest.fixture(scope="module")
def show(lab):
    with lab.open(lab.write(SETUP, ""), viewport={"width": 1366, "height": 650}) as page:
        page.evaluate(RECORD)
        run_cell(page, 0)

        def show(source):
            stepper = run_cell(page, 1, source).locator(".astar-stepper")
            stepper.locator(".astar-view[data-loads]").wait_for()
            stepper.evaluate("box => box.scrollIntoView()")
            return stepper

        yield show


def painted(stepper, graph, panel=0):
    """The nodes whose names are whole inside a panel's picture, with no text over another."""
    canvas = stepper.locator(".astar-picture > canvas").nth(panel)
    lines, width, height = canvas.evaluate(
        """async (canvas) => {
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
            return [canvas.written, canvas.clientWidth, canvas.clientHeight];
        }"""
    )
    for a, b in combinations(lines, 2):
        assert abs(a["x"] - b["x"]) >= (a["width"] + b["width"]) / 2 or abs(a["y"] - b["y"]) >= 8
    names = [line for line in lines if line["bold"]]
    assert all(abs(n["x"] - width / 2) <= (width - n["width"]) / 2 + 1 for n in names)
    assert all(4 < name["y"] < height - 3 for name in names)
    texts = [name["text"] for name in names]
    return set(graph) & {*texts, *map(" ".join, zip(texts, texts[1:], strict=False))}


def in_view(stepper):
    script = (
        "() => picture.panel.scene.names.filter((_, i) => picture.isInView(picture.frame.at[i]))"
    )
    return set(stepper.evaluate(script))


def says_there_are_more(stepper):
    note = stepper.locator(".astar-key").evaluate("e => getComputedStyle(e, '::after').content")
    return "more names" in note


TWENTY = ["from_files('us20', 'Los Angeles', 'New York')", "romania()", "towns(20)"]
TWENTY += ["CROWDED['germany']()", "CROWDED['cluster']()"]
TWENTY += [f"clustered(20, seed={seed})" for seed in range(5)]


@pytest.mark.parametrize("search", slow_except(TWENTY, TWENTY[0], TWENTY[-1]))
def test_up_to_twenty_towns_every_name_is_painted(show, search):
    graph = eval(search, vars(scenes)).graph
    for source in (f"step_through({search}, step=2)", f"compare(*[{search}] * 2, step=-1)"):
        stepper = show(source)
        assert painted(stepper, graph) == set(graph)
        assert not says_there_are_more(stepper)


MANY = ["from_files('uk60', 'Manchester', 'Bristol')", "towns(60)", "clustered(90, seed=1)"]


@pytest.mark.parametrize("source", slow_except(MANY, MANY[0]))
def test_among_more_towns_the_steps_own_are_named_and_zooming_only_adds(show, source):
    search = eval(source, vars(scenes))
    stepper = show(f"exposed({source})")
    for step in search.steps[1:5]:
        stepper.get_by_label("Next step").click()
        named = painted(stepper, search.graph)
        own = {search.start, search.goal, search.expanded[step.index - 1]}
        assert own | {entry.node for entry in step.entries} <= named
        assert says_there_are_more(stepper) == (len(named) < len(search.graph))

    for _ in range(3):
        stepper.get_by_label("Zoom in").click()
        before, named = named, painted(stepper, search.graph)
        assert before & in_view(stepper) <= named
    assert named == in_view(stepper) and not says_there_are_more(stepper)


def test_among_streets_the_ends_are_named_and_bare_numbers_are_not(show):
    stepper = show("step_through(helsinki(), step=600)")
    search = scenes.helsinki()
    names = [*map(str, search.graph), "Old Church", "Botanic Garden"]
    assert painted(stepper, names) == {"Old Church", "Botanic Garden"}
    assert says_there_are_more(stepper)
