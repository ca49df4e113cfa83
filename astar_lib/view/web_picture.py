"""Pictures that the browser paints, where matplotlib does not."""

from collections.abc import Sequence
from html import escape

from .scene.frames import Frames, description


def web_picture(panels: Sequence[Frames], frame: int) -> str:
    """One frame as HTML that the browser paints, with no Python behind it."""
    from .widgets.stepper import Stepper  # ipywidgets is slow to import.

    picture = Stepper(panels, frame).add_class("astar-picture-only")
    page = picture.page()
    picture.close()
    return embedded(page, description(panels, frame))


def embedded(page: str, title: str = "Picture") -> str:
    """A web page as a cell's output. An untrusted notebook shows only the sentence inside."""
    return (
        f'<iframe title="{escape(title)}" srcdoc="{escape(page)}" '
        'style="width:100%;height:480px;border:0">'
        "Run the cell to see its picture.</iframe>"
    )
