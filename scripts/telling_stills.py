"""An IPython extension with which run_notebooks.py runs the lessons.

On a code host a stepper is only its still picture, and step 0 shows no search. So the published
picture is of a later step. The picture of step 0 goes in the output's metadata, from where
my_lessons.py puts it back in a student's copy.
"""

import math
from base64 import b64encode
from typing import Any

from astar_lib.view.scene.frames import description
from astar_lib.view.still import still
from astar_lib.view.widgets.stepper import Stepper

from .my_lessons import FIRST_STILL


def telling_frame(stepper: Stepper) -> int:
    """Where a tree is largest, or the first of several searches ends, or most of one is done."""
    first, *others = stepper.panels
    if others:
        return min(panel.last for panel in stepper.panels)
    if trees := first.positions:
        return max(trees, key=lambda frame: (len(trees[frame]), frame))
    return math.ceil(first.last * 2 / 3)


def with_telling_still(stepper: Stepper) -> Any:
    shown = stepper._repr_mimebundle_()
    if stepper.frame or not stepper.last:
        return shown
    (data, metadata), frame = shown, telling_frame(stepper)
    metadata[FIRST_STILL] = {"png": data["image/png"], **metadata["image/png"]}
    data["image/png"] = b64encode(still(stepper.panels, frame, stepper.still_note(frame))).decode()
    metadata["image/png"] = {"alt": description(stepper.panels, frame)}
    return data, metadata


def load_ipython_extension(shell: Any) -> None:
    shell.display_formatter.mimebundle_formatter.for_type(Stepper, with_telling_still)
