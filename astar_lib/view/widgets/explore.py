"""Menus and sliders that rerun a search in the same stepper."""

from collections.abc import Callable, Collection, Iterable, Sequence
from inspect import Parameter, Signature

import ipywidgets as widgets

from ...nodes import spelt_like
from ...record import Search
from ..scene.frames import Frames
from .stepper import Stepper, panels_of

SearchFunction = Callable[..., Search | Sequence[Search]]


def explore(run: SearchFunction, /, *unnamed: object, **choices: Iterable[object]) -> Stepper:
    """Call `run` with one of each argument's choices, and show the search or searches it returns.

    Numbers get a slider and anything else a dropdown. Each starts at the argument's default.
    """
    if unnamed or not callable(run):
        raise ValueError(
            "explore needs a function that returns a search, and then a list of choices for each "
            "of its arguments, by name: explore(trip, goal=['Nice', 'Lyon'])."
        )
    defaults = defaults_of(run, choices)
    controls = {name: control_for(name, values, defaults[name]) for name, values in choices.items()}

    def panels() -> list[Frames]:
        result = run(**{name: control.value for name, control in controls.items()})
        return panels_of(result if isinstance(result, Sequence) else [result])

    def rerun(change: object) -> None:
        # Jupyter hides an error in a widget's callback, so it is shown as the message.
        stepper.view.add_class("astar-stale")
        try:
            stepper.show(panels())
        except Exception as error:
            stepper.view.message = (
                f"That choice failed, so the picture still shows the previous choice: {error}"
            )
        stepper.view.remove_class("astar-stale")

    stepper = Stepper(panels(), frame=None)
    stepper.add_menus(list(controls.values()))
    for control in controls.values():
        control.observe(rerun, "value")
    return stepper


def defaults_of(run: SearchFunction, names: Collection[str]) -> dict[str, object]:
    """The default of each named argument. Refuse names that `run` could not be called with."""
    signature = Signature.from_callable(run)
    known = signature.parameters
    try:
        signature.bind(**dict.fromkeys(names))
    except TypeError as error:
        for name in names:
            if name not in known:
                close = spelt_like(name, known)
                advice = f": did you mean {close[0]}?" if close else f". It takes {signature}."
                raise ValueError(f"Your function has no argument called {name}{advice}") from None
        raise ValueError(f"Your function needs choices for each argument: {error}.") from None
    return {name: known[name].default if name in known else Parameter.empty for name in names}


def control_for(name: str, choices: Iterable[object], default: object) -> widgets.ValueWidget:
    values = list(choices) if isinstance(choices, Iterable) and not isinstance(choices, str) else []
    if not values:
        raise ValueError(f"{name} needs a list of choices, not {choices!r}.")
    options = [(getattr(value, "__name__", str(value)), value) for value in values]
    settings: dict[str, object] = {"options": options, "description": name}
    settings["index"] = values.index(default) if default in values else 0
    if all(isinstance(value, int | float) for value in values):
        return widgets.SelectionSlider(**settings, continuous_update=False)
    return widgets.Dropdown(**settings)
