"""The lessons' plots of results, and their listings of source code."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from textwrap import dedent

from IPython.display import Markdown

from .scene.palette import SERIES


def plot(
    series: Mapping[str, Sequence[tuple]], x: str, y: str, joined: bool = True, log: bool = False
) -> None:
    """Plot each named list of (x, y) or (x, y, label) points, as a line or as loose dots.

    With `log`, each step up the y axis is ten times the last. Without matplotlib, print a table.
    """
    try:
        import matplotlib.pyplot as plt

        from .painter import describe
    except ImportError:
        from tabulate import tabulate

        print("matplotlib could not be loaded, so here are the plot's numbers.\n")
        rows = [(name, *point) for name, points in series.items() for point in points]
        print(tabulate(rows, ["", x, y, ""]))
        return

    figure, words = plt.figure(figsize=(7, 3.4)), f"A plot of {y} against {x}."
    ax = figure.add_subplot(xlabel=x, ylabel=y)
    for (name, points), (colour, marker) in zip(series.items(), cycle(SERIES)):
        xs, ys, *labels = zip(*points, strict=True)
        ax.plot(xs, ys, c=colour, marker=marker, ls="-" if joined else "", mfc="none", label=name)
        for across, up, label in points if labels else ():
            ax.annotate(label, (across, up), (5, 6), textcoords="offset points")
        words += f" {name} goes from {ys[0]:,.6g} at {xs[0]} to {ys[-1]:,.6g} at {xs[-1]}."
    describe(figure, words)
    if log:
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter("{x:,.10g}")
        ax.yaxis.set_minor_formatter("")
    else:
        ax.set_ylim(0, ax.get_ylim()[1] * 1.05)
    ax.grid(alpha=0.25)
    ax.spines[["top", "right"]].set_visible(False)
    if len(series) > 1:
        ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def source(*things: Callable[..., object]) -> Markdown:
    """The real source code of some functions, for a lesson to show."""
    code = "\n\n".join(dedent(inspect.getsource(thing)) for thing in things)
    return Markdown(f"```python\n{code}```")
