"""The picture of an audit: the map with every fault marked, beside a chart of H against truth."""

import math
from collections import defaultdict
from dataclasses import replace

from ..heuristics import Audit, Point
from ..numbers import number, together
from .evidence import route_panels
from .scene.frames import Frames
from .scene.layers import Layer, Scene, Word, circle, cross
from .scene.layout import grid_of

WIDTH, MARGIN = 400, 48  # of the chart, in pixels
GAP_MEANING = "larger dot: H further below the true cost"


class Chart(Frames):
    def description(self, frame: int) -> str:
        return "A chart of each node's H against its true distance to the goal."


def audit_panels(audit: Audit) -> list[Frames]:
    graph, h = audit.graph, audit.estimates
    estimates = {} if grid_of(graph) else dict(zip(h, together(*h.values()), strict=True))
    (panel,) = route_panels(graph, (460, 400), None, audit.goal, estimates, (), audit.weight)
    scene = panel.scene
    radius = scene.grid.unit * 0.25 if scene.grid else 10 if scene.kind == "places" else 2.5
    lines = [scene.road(scene.index[a], scene.index[b]) for a, b in audit.inconsistent_edges]
    meaning, dash = f"inconsistent edges: {len(lines)}", (radius * 0.4, radius * 0.7)
    roads = Layer("lines", lines, "fault", size=radius * 0.35, dash=dash, key=meaning)
    scene.layers.insert([layer.kind for layer in scene.layers].index("words"), roads)
    over = [scene.point(node) for node in audit.overestimates]
    meaning = f"overestimates: {len(over)}"
    panel.extras = [Layer("stamps", over, "ink", "fault", 0.5, cross(radius * 1.1), key=meaning)]
    if scene.grid and not over:
        panel.extras = gap_dots(audit, scene, scene.grid.unit * 0.4)
    verdicts = {"admissible": audit.admissible, "consistent": audit.consistent}
    title = ", ".join(word if holds else f"not {word}" for word, holds in verdicts.items())
    panel.title = title.capitalize()
    return [panel, chart_of(audit, max(scene.height, 300))]


def gap_dots(audit: Audit, scene: Scene, largest: float) -> list[Layer]:
    """A dot on each cell, whose area shows how far its H is below the truth."""
    gaps = {node: audit.truth[node] - h for node, h in audit.estimates.items()}
    gaps = {node: gap for node, gap in gaps.items() if 0 < gap < math.inf}
    widest, by_radius = max(gaps.values(), default=1), defaultdict(list)
    for node, gap in gaps.items():
        by_radius[round(largest * math.sqrt(gap / widest), 1) or 0.1].append(scene.point(node))
    dots = Layer("stamps", [], fill="estimate", alpha=0.5, grows=True, key=GAP_MEANING)
    return [replace(dots, items=at, shape=circle(radius)) for radius, at in by_radius.items()]


def chart_of(audit: Audit, height: int) -> Chart:
    pairs = {node: (audit.truth[node], h) for node, h in audit.estimates.items()}
    pairs = {node: pair for node, pair in pairs.items() if math.isfinite(sum(pair))}
    top = 1.08 * max(map(max, pairs.values()), default=0) or 1
    power = 10 ** math.floor(math.log10(top / 6))
    step = next(power * times for times in (1, 2, 5, 10) if top / (power * times) <= 6)

    def at(truth: float, h: float) -> Point:
        across, up = (WIDTH - 1.5 * MARGIN) / top, (height - 1.5 * MARGIN) / top
        return MARGIN + truth * across, height - MARGIN - h * up

    ticks = {step * i: number(step * i) for i in range(int(top / step) + 1)}
    words = [Word(at(x, 0), text, (0, 14)) for x, text in ticks.items()]
    words += [Word(at(top / 2, 0), "true distance to the goal", (0, 33))]
    words += [Word(at(0, top), "H", (0, -12))]
    beside = [Word(at(0, y), text, (-8, 0)) for y, text in ticks.items()]
    over = {pairs[node] for node in audit.overestimates if node in pairs}
    right, wrong = ([at(*pair) for pair in sorted(p)] for p in (set(pairs.values()) - over, over))
    radius = 4.5 if len(pairs) < 50 else 2.5
    layers = [
        Layer("lines", [[at(0, 0), at(top, top), at(0, top)]], fill="fault", alpha=0.08),
        Layer("lines", [[at(0, top), at(0, 0), at(top, 0)], [at(0, 0), at(top, top)]], "faint"),
        Layer("stamps", right, fill="estimate", shape=circle(radius)),
        Layer("stamps", wrong, fill="fault", shape=cross(radius * 1.6)),
        Layer("words", words, "ink", size=12),
        Layer("words", beside, "ink", size=12, align="right"),
        Layer("words", [Word(at(0.25 * top, 0.9 * top), "H too high")], "fault", size=13),
    ]
    chart = Chart(Scene("streets", WIDTH, height, [], [], [], 0, layers), "H and the true distance")
    chart.add({})
    return chart
