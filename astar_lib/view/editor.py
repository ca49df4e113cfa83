"""A grid to draw walls and mud on, whose search reruns at every edit."""

from typing import Any

import ipywidgets as widgets
import networkx as nx

from ..heuristics import Cell, euclidean, manhattan, octile
from ..maps.grids import GROUND, MUD, WALL, make_grid
from ..search import astar, bfs, dfs, dijkstra, greedy
from .film import Film, film_of
from .narration import plural
from .stepper import Stepper

LONGEST_SIDE = 60
BRUSHES = {"Wall": WALL, "Mud": MUD, "Erase": GROUND}
INFORMED: dict[str, Any] = {"A*": astar, "Greedy": greedy}
UNINFORMED = {"Dijkstra": dijkstra, "BFS": bfs, "DFS": dfs}
HEURISTICS = {"Manhattan": manhattan, "Euclidean": euclidean, "Octile": octile}
HELP = "Click or drag to draw. By keyboard: Tab to the grid, move with the arrows, press Enter."


class Playground(Stepper):
    """`.graph`, `.start`, `.goal` and `.search` are always the world as it now stands."""

    mode = "edit"
    graph: nx.DiGraph

    def __init__(self, rows: int, cols: int) -> None:
        if not (2 <= rows <= LONGEST_SIDE and 2 <= cols <= LONGEST_SIDE):
            raise ValueError(f"A playground has from 2 to {LONGEST_SIDE} rows and columns.")
        self.ground = [[GROUND] * cols for _ in range(rows)]
        self.start: Cell = (rows - rows // 4, 1 + cols // 8)
        self.goal: Cell = (1 + rows // 4, cols - cols // 8)
        self.holding = "Wall"
        self.tool = widgets.ToggleButtons(options=[*BRUSHES, "Start", "Goal"])
        self.tool.style.button_width = "70px"
        self.algorithm = widgets.Dropdown(options=[*INFORMED, *UNINFORMED], description="Search")
        self.heuristic = widgets.Dropdown(options=list(HEURISTICS), description="Heuristic")
        self.weight = widgets.FloatSlider(1, min=0, max=5, step=0.25, description="Weight")
        self.weight.continuous_update = False
        self.diagonal = widgets.Checkbox(description="Diagonal moves", indent=False)
        film, summary = self.run()
        super().__init__([film], len(film.taken))
        self.view.message = f"{summary} {HELP}"
        settings = [self.algorithm, self.heuristic, self.weight]
        bars = [widgets.HBox([self.tool, self.diagonal]), widgets.HBox(settings)]
        self.children = [*bars, *self.children]
        for control in (*settings, self.diagonal):
            control.observe(lambda change: self.refresh(), "value")
        self.view.on_msg(self.on_stroke)

    def on_stroke(self, view: Any, content: dict[str, Any], buffers: Any) -> None:
        """Apply the cells of a click or a drag. A drag from the start or the goal moves it."""
        for row, col, begins in content["cells"]:
            cell, ends = (row, col), {self.start: "Start", self.goal: "Goal"}
            if begins:
                self.holding = ends.get(cell, self.tool.value)
            if cell in ends:
                continue
            if self.holding in BRUSHES:
                self.ground[row - 1][col - 1] = BRUSHES[self.holding]
            elif self.ground[row - 1][col - 1] != WALL:
                setattr(self, self.holding.lower(), cell)
        self.refresh()
        view.send("done")

    def refresh(self) -> None:
        film, summary = self.run()
        self.show([film])
        self.view.message = summary

    def run(self) -> tuple[Film, str]:
        """Search the world as it stands, and say how the route compares with the best."""
        self.graph = make_grid(["".join(row) for row in self.ground], self.diagonal.value)
        trip, name = (self.graph, self.start, self.goal), self.algorithm.value
        estimate, weight = HEURISTICS[self.heuristic.value], self.weight.value
        self.heuristic.disabled = self.weight.disabled = name not in INFORMED
        if name in INFORMED:
            self.search = INFORMED[name](*trip, lambda cell, goal: weight * estimate(cell, goal))
        else:
            self.search = UNINFORMED[name](*trip)
        work = f"{name} expanded {plural(len(self.search.taken), 'cell')}"
        if self.search.found:
            cost = self.search.cost
            best = cost if name == "Dijkstra" else astar(*trip, octile).cost
            above = f"{cost / best - 1:.1%} above the best, {round(best, 2):g}"
            verdict = above if cost > best + 1e-9 else "the best there is"
            summary = f"{work}. Its route costs {round(cost, 2):g}, which is {verdict}."
        else:
            summary = f"Walls cut the goal off from the start. {work}, all that it could reach. "
            summary += "Erase a wall to open a way."
        return film_of(self.search), summary


def playground(rows: int = 20, cols: int = 24) -> Playground:
    """A world to edit: draw walls and mud, move the ends, and change the search."""
    return Playground(rows, cols)
