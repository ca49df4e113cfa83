"""Pictures of graphs and searches, and the widgets that step through them.

The words that this package uses:

scene    a map, grid or tree, as layers of shapes and text (scene/layers.py)
panel    a scene and all its frames, held in a `Frames` (scene/frames.py)
frame    the state of every node at one moment: a step of a search, or a line of a replay
figure   a number as it is printed, such as G or H (but `Figure` is matplotlib's)
key      the legend under a picture
still    the PNG that stands in for a widget

Each name is imported when it is first used, because ipywidgets is slow to load and the checker
needs only this package's wording.
"""

from importlib import import_module
from typing import Any

MODULE_OF = {
    "compare": ".widgets.stepper",
    "draw": ".drawing",
    "draw_closed": ".drawing",
    "draw_distances": ".drawing",
    "draw_tree": ".drawing",
    "explore": ".widgets.explore",
    "playground": ".widgets.playground",
    "plot": ".plots",
    "predict": ".widgets.predict",
    "source": ".plots",
    "step_through": ".widgets.stepper",
    "trace_table": ".table",
    "walk": ".widgets.walk",
}
__all__ = list(MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(MODULE_OF[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
