"""Menus and sliders that rerun a search in the same stepper."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as widgets

from ..record import Search
from .film import Film
from .stepper import Stepper, films_of


def explore(run: Callable[..., Search | Sequence[Search]], **choices: Iterable[Any]) -> Stepper:
    """Call `run` with one of each argument's choices, and show the search or searches it returns.

    Numbers get a slider and anything else a dropdown. Each starts at the argument's default.
    """
    controls = {}
    for name, values in choices.items():
        options = [(str(value), value) for value in values]
        numeric = all(isinstance(value, int | float) for _, value in options)
        control = widgets.SelectionSlider if numeric else widgets.Dropdown
        controls[name] = control(options=options, description=name)
        default = inspect.signature(run).parameters[name].default
        if default is not inspect.Parameter.empty:
            controls[name].value = default
        if numeric:
            controls[name].continuous_update = False

    def films() -> list[Film]:
        result = run(**{name: control.value for name, control in controls.items()})
        return films_of([result] if isinstance(result, Search) else result)

    def rerun(change: Any) -> None:
        # An error in a widget's callback would go unseen, with the old picture left standing.
        stepper.view.add_class("astar-stale")
        try:
            stepper.show(films())
            stepper.view.message = ""
        except Exception as error:
            stepper.view.message = f"That choice failed, so this is still the last one: {error}"
        stepper.view.remove_class("astar-stale")

    stepper = Stepper(films())
    stepper.slider.value = stepper.slider.max
    stepper.children = [widgets.HBox(list(controls.values())), *stepper.children]
    for control in controls.values():
        control.observe(rerun, "value")
    return stepper
