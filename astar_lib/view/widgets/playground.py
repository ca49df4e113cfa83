"""A grid to draw walls and mud on, whose search reruns at every edit."""

from contextlib import suppress
from functools import cached_property
from numbers import Integral

import ipywidgets as widgets
import networkx as nx
import traitlets

from ...heuristics import euclidean, manhattan, octile
from ...maps.grids import GROUND, MUD, WALL, make_grid, set_ground
from ...nodes import Cell
from ...numbers import number, together
from ...problem import zero
from ...record import Search
from ...search import astar, best_first
from ...strategies import ASTAR, BFS, DFS, DIJKSTRA, GREEDY, cheaper
from ..narration import plural
from ..playback import Playback, longest_in_cells
from ..scene.frames import Frames
from ..scene.grid_scene import grid_scene
from ..scene.map_scene import FULL_SIZE
from .lifetime import in_this_run
from .playground_file import Drawing, blank_drawing, drawing_file, load_drawing, save_drawing
from .stepper import Extension, Stepper, View, asset

LONGEST_SIDE = 60
BRUSHES = {"Wall": WALL, "Mud": MUD, "Erase": GROUND}
DRAWING_TOOLS = [*BRUSHES, "Start", "Goal", "Pan"]  # The browser handles Pan by itself.
STRATEGIES = {strategy.name: strategy for strategy in (ASTAR, GREEDY, DIJKSTRA, BFS, DFS)}
GRID_HEURISTICS = {"Manhattan": manhattan, "Euclidean": euclidean, "Octile": octile}
HELP = "Click or drag to draw. By keyboard: Tab to the grid, move with the arrows, press Enter."


class GridView(View):
    tool = traitlets.Int().tag(sync=True)  # Each click is sent with the tool that made it.


class Playground(Stepper):
    """`.graph`, `.start`, `.goal` and `.search` always follow the latest edit.

    To keep drawing quick, an edit changes `grid` in place.
    """

    view_type = GridView

    def __init__(self, rows: int, cols: int) -> None:
        if not all(isinstance(n, Integral) and 2 <= n <= LONGEST_SIDE for n in (rows, cols)):
            raise ValueError(f"A playground's sides are whole numbers from 2 to {LONGEST_SIDE}.")
        self.blank = blank_drawing(int(rows), int(cols))
        self.file = drawing_file(self.blank, sum(isinstance(w, Playground) for w in in_this_run))
        self.history: list[Drawing] = []  # the drawing before each stroke, for Undo
        self.stroke_tool = "Wall"
        self.tool = widgets.ToggleButtons(options=DRAWING_TOOLS, style={"button_width": "70px"})
        self.algorithm = widgets.Dropdown(options=list(STRATEGIES), description="Search")
        self.heuristic = widgets.Dropdown(options=list(GRID_HEURISTICS), description="Heuristic")
        self.weight = widgets.FloatSlider(
            1, min=0, max=5, step=0.25, description="Weight", continuous_update=False
        )
        self.diagonal = widgets.Checkbox(description="Diagonal moves", indent=False)
        self.menus = [self.algorithm, self.heuristic, self.weight, self.diagonal]
        drawing, choices = load_drawing(self.file, self.blank)
        for menu in self.menus:
            with suppress(KeyError, traitlets.TraitError):
                menu.value = choices[menu.description]
            menu.observe(self.on_setting, "value")
        self.set_drawing(drawing)
        frames = self.run()
        extension = Extension(asset("playground.js"), data={"longest": f"{self.summary()} {HELP}"})
        super().__init__([frames], frames.last, extension)
        advice = HELP if drawing == self.blank else "This is your last drawing. Clear removes it."
        self.view.message = f"{self.summary()} {advice}"
        self.hidden_parts.append(widgets.jsdlink((self.tool, "index"), (self.view, "tool")))
        self.add_menus([self.tool, self.diagonal], [self.algorithm, self.heuristic, self.weight])

    @property
    def drawing(self) -> Drawing:
        return Drawing(["".join(row) for row in self.ground], self.start, self.goal)

    def set_drawing(self, drawing: Drawing) -> None:
        self.ground = [list(row) for row in drawing.rows]
        self.start, self.goal = drawing.start, drawing.goal
        self.grid = self.new_grid()

    @cached_property
    def graph(self) -> nx.DiGraph:
        """A copy of `grid` that edits leave alone, so an earlier search can still be drawn."""
        return self.new_grid()

    @cached_property
    def search(self) -> Search:
        return self.search_of(self.graph)

    def new_grid(self) -> nx.DiGraph:
        return make_grid(self.drawing.rows, self.diagonal.value)

    def on_setting(self, change: object) -> None:
        self.grid = self.new_grid()
        self.save_and_show()

    def save_and_show(self) -> None:
        save_drawing(self.file, self.drawing, {menu.description: menu.value for menu in self.menus})
        self.show([self.run()], message=self.summary())

    def on_message(self, view: View, content: dict, buffers: object) -> None:
        """Apply the cells drawn, then any Undo or Clear."""
        cells, button = content["cells"], content.get("button")
        for row, col, tool in cells:
            self.apply((row, col), tool)
        if button == "Undo":
            self.undo()
        elif button == "Clear":
            self.history.append(self.drawing)
            self.set_drawing(self.blank)
        self.save_and_show()
        view.send("done")

    def apply(self, cell: Cell, tool: int | None) -> None:
        """Draw on one cell. Only the first cell of a stroke comes with its tool."""
        ends = {self.start: "Start", self.goal: "Goal"}
        if tool is not None:
            self.history.append(self.drawing)
            self.stroke_tool = ends.get(cell, DRAWING_TOOLS[tool])  # Dragging an end moves it.
        if cell in ends:
            return
        if brush := BRUSHES.get(self.stroke_tool):
            row, col = cell
            self.ground[row - 1][col - 1] = brush
            set_ground(self.grid, cell, brush, self.diagonal.value)
        elif cell in self.grid:
            setattr(self, self.stroke_tool.lower(), cell)

    def undo(self) -> None:
        """Take back the last stroke, or Clear, that changed anything."""
        while self.history:
            if (earlier := self.history.pop()) != self.drawing:
                self.set_drawing(earlier)
                return

    def run(self) -> Frames:
        """Search the grid as it now is, and narrate the search."""
        for cached in ("graph", "search"):
            self.__dict__.pop(cached, None)
        search = self.search_of(self.grid)
        self.heuristic.disabled = self.weight.disabled = not search.strategy.uses_h
        self.playback = Playback(search)
        rows, cols = (range(1, len(side) + 1) for side in (self.ground, self.ground[0]))
        figure = longest_in_cells([self.playback])
        frames = self.playback.frames(grid_scene(self.grid, rows, cols, FULL_SIZE, figure))
        self.playback.narrate(frames)
        return frames

    def search_of(self, graph: nx.DiGraph) -> Search:
        strategy = STRATEGIES[self.algorithm.value]
        estimate, weight = GRID_HEURISTICS[self.heuristic.value], self.weight.value

        def weighted(cell: Cell, goal: Cell) -> float:
            return estimate(cell, goal) if weight == 1 else weight * estimate(cell, goal)

        heuristic = weighted if strategy.uses_h else zero
        return best_first(strategy, graph, self.start, self.goal, heuristic)

    def summary(self) -> str:
        """The work done, and how the route compares with the best."""
        search = self.playback.search
        cells = len(set(search.expanded))
        work = f"{search.name} expanded {plural(cells, 'cell')}"
        if cells < len(search.taken):
            work += f" ({plural(len(search.taken), 'expansion')}, because some were reopened)"
        if not search.found:
            return (
                f"Walls block every route to the goal. {work}, all that it could reach. Erase a "
                "wall to make a route."
            )
        best = search.cost
        if not self.is_sure_to_be_best():
            best = astar(self.grid, self.start, self.goal, octile).cost
        if not cheaper(best, search.cost):
            return f"{work}. Its route costs {number(search.cost)}, which is the lowest possible."
        cost, least = together(search.cost, best)
        share = search.cost / best - 1
        excess = f"about {share:.0%}" if share >= 0.01 else "less than 1%"
        return f"{work}. Its route costs {cost}, which is {excess} above the best, {least}."

    def is_sure_to_be_best(self) -> bool:
        """Is the route sure to be optimal? If not, a second search has to find out."""
        overestimates = self.diagonal.value and self.heuristic.value == "Manhattan"
        admissible = self.weight.value <= 1 and not overestimates
        strategy = self.playback.search.strategy
        return strategy is DIJKSTRA or (strategy is ASTAR and admissible)

    def page_state(self) -> dict[str, object]:
        return super().page_state() | {"message": self.summary()}


def playground(rows: int = 20, cols: int = 24) -> Playground:
    """A world to edit: draw walls and mud, move the ends, and change the search."""
    return Playground(rows, cols)
