"""Pictures of graphs and searches, and the stepper with everything that is built on it."""

from .agent import walk
from .editor import playground
from .menus import explore
from .pictures import draw, plot
from .quiz import predict
from .stepper import compare, step_through

__all__ = ["compare", "draw", "explore", "playground", "plot", "predict", "step_through", "walk"]
