"""The stepper: a slider with its buttons, over a view that the browser paints."""

import html
import math
from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files
from os import PathLike
from pathlib import Path
from string import Template
from typing import Any

import ipywidgets as widgets
import traitlets
from anywidget import AnyWidget

from ..record import Search
from .board import FULL_SIZE, MOST_LABELLED, is_grid
from .film import Film, film_of
from .payload import pack
from .still import still


def asset(*names: str) -> str:
    return "\n".join(files("astar_lib.view").joinpath(name).read_text("utf-8") for name in names)


SCRIPT = asset("paint.js", "table.js", "edit.js", "buttons.js", "stepper.js")


class Part(AnyWidget):
    """The view, or a pair of buttons. They live in the browser, so a busy kernel stalls none."""

    _esm = SCRIPT
    _css = asset("stepper.css")
    part = traitlets.Enum(["view", "back", "forward"], "view").tag(sync=True)
    step = traitlets.Int().tag(sync=True)
    limit = traitlets.Int().tag(sync=True)  # the last step that may be shown
    films = traitlets.Bytes().tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)


class Stepper(widgets.VBox):
    """Films under one slider. Set `.slider.value` to move it from Python."""

    mode = "watch"
    children: Sequence[widgets.Widget]

    def __init__(self, films: Sequence[Film], step: int = 0) -> None:
        stretch = widgets.Layout(flex="1 1 auto", width="auto")
        self.slider = widgets.IntSlider(description="Step", layout=stretch)
        self.slider.style.description_width = "initial"
        self.play = widgets.Play(show_repeat=False)
        self.view, back, forward = Part(), Part(part="back"), Part(part="forward")
        self.show(films, step)
        for widget, value, limit in (
            (self.play, "value", "max"),
            *((part, "step", "limit") for part in (self.view, back, forward)),
        ):
            widgets.dlink((self.slider, "max"), (widget, limit))
            setattr(widget, value, step)
            widgets.jslink((self.slider, "value"), (widget, value))
        controls = widgets.HBox([back, self.play, forward, self.slider])
        super().__init__([controls.add_class("astar-controls"), self.view])
        self.add_class("astar-stepper")

    def show(self, films: Sequence[Film], step: int | None = None) -> None:
        """Swap the films, and go to a step: the last, unless told another."""
        self.films, last = films, max(len(film.taken) for film in films)
        self.columns = min(len(films), 2 if films[0].board.kind == "places" else 3)
        step = last if step is None else step
        # The films and their step go in one message, once the slider has room for that step.
        self.slider.max = max(self.slider.max, last)
        with self.view.hold_sync():
            self.view.films, self.view.step = pack(films, self.columns, self.mode), step
        # Play lingers on a short search, and gets through a long one in about twenty seconds.
        self.play.interval = 1500 if last <= 15 else max(50, min(500, 20_000 // last))
        self.play.step = math.ceil(last / 400) or 1
        self.slider.max, self.slider.value = last, step

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write one web page that steps the same films offline, with no Python behind it."""
        first = self.films[0]
        title = f"{', '.join(film.title for film in self.films)}: {first.start} to {first.goal}"
        page = Template(asset("page.html")).substitute(
            title=html.escape(title),
            css=asset("stepper.css"),
            script=SCRIPT,
            films=b64encode(pack(self.films, self.columns, "watch")).decode(),
            step=self.slider.value,
            limit=max(len(film.taken) for film in self.films),
            interval=self.play.interval,
            stride=self.play.step,
        )
        Path(path).expanduser().write_text(page, encoding="utf-8")

    def __repr__(self) -> str:
        titles = ", ".join(film.title for film in self.films)
        return f"<Stepper: {titles}. Run the cell to bring it to life.>"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        picture = b64encode(still(self.films, self.slider.value, self.columns)).decode()
        return {**super()._repr_mimebundle_(**kwargs), "image/png": picture}


def panel_size(searches: Sequence[Search]) -> tuple[int, int]:
    """Three to a row, unless there are only two or their places have names to fit in."""
    if len(searches) == 1:
        return FULL_SIZE
    graph = searches[0].graph
    named = len(graph) <= MOST_LABELLED and not is_grid(graph)
    if named:
        return 420, 380
    return (420, 320 if is_grid(graph) else 380) if len(searches) == 2 else (276, 276)


def films_of(searches: Sequence[Search], titles: Sequence[str] = ()) -> list[Film]:
    if not searches or not all(isinstance(search, Search) for search in searches):
        raise ValueError("Give me searches, such as astar(graph, start, goal, heuristic) returns.")
    if titles and len(titles) != len(searches):
        raise ValueError(f"There are {len(searches)} searches but {len(titles)} titles.")
    films = [film_of(search, panel_size(searches)) for search in searches]
    for film, title in zip(films, titles, strict=False):
        film.title = str(title)
    return films


def step_through(search: Search) -> Stepper:
    """Show a search one expansion at a time: the map, the open list, and why."""
    return Stepper(films_of([search]))


def compare(*searches: Search, titles: Sequence[str] = ()) -> Stepper:
    """Show several searches side by side under one slider."""
    return Stepper(films_of(searches, titles))
