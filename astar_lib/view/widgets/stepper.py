"""The stepper: an ipywidgets slider, over panels that the browser paints."""

import json
import zlib
from base64 import b64encode
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from os import PathLike
from pathlib import Path
from uuid import uuid4

import ipywidgets as widgets
import msgspec
import traitlets
from anywidget import AnyWidget

from ...readers.files import write_files
from ...record import Search
from ...spaces import StateSpace
from ..playback import Playback, require_search, resolve_step, shared_scene
from ..scene.frames import Frames, browser_data, description
from ..scene.grid_scene import agent_layers
from ..scene.map_scene import FULL_SIZE
from ..scene.tree_scene import tree_frames
from ..still import still
from .lifetime import close_on_rerun

SCRIPTS = "frames", "paint", "names", "picture", "open_list", "controls", "stepper"
TREE_SIZE = 560, 480
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def asset(*names: str) -> str:
    """The text of some files in static/, joined."""
    folder = files("astar_lib.view") / "static"
    return "\n".join((folder / name).read_text("utf-8") for name in names)


@dataclass(frozen=True)
class Extension:
    """What another widget adds to the stepper. Its script defines `extend(view)`."""

    script: str = ""
    data: Mapping[str, object] = field(default_factory=dict)  # for the script, as JSON


class View(AnyWidget):
    """The buttons and the panels. They run in the browser, and never wait for the kernel."""

    _esm = traitlets.Unicode().tag(sync=True)
    content = traitlets.Bytes().tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)
    # The browser links these two to the slider. Python sets only the slider: if it set these too,
    # the link would echo each change late and undo the next one.
    step = traitlets.Int().tag(sync=True)
    limit = traitlets.Int().tag(sync=True)  # the last step that may be shown


class Saver(AnyWidget):
    """Never shown. Its script stores the widgets in `parts` whenever the notebook is saved."""

    _esm = traitlets.Unicode(asset("saving.js")).tag(sync=True)
    parts = traitlets.List(traitlets.Unicode()).tag(sync=True)


class Slider(widgets.IntSlider):
    def get_state(self, key: object = None, drop_defaults: bool = False) -> dict[str, object]:
        """Send `max` ahead of `value`, or the browser would clamp the new value to the old max."""
        return dict(sorted(super().get_state(key, drop_defaults).items()))


class Stepper(widgets.VBox):
    """Panels under one slider. Set `.slider.value` to move it from Python.

    It opens at `frame`, and None means the last. Each step of the slider is a frame, unless `stops`
    lists the frames at which it stops.
    """

    view_type = View  # A subclass names a View of its own if it has more state to share.
    children: Sequence[widgets.Widget]

    def __init__(
        self,
        panels: Sequence[Frames],
        frame: int | None = 0,
        extension: Extension | None = None,
        stops: Sequence[int] = (),
    ) -> None:
        self.extension, self.stops = extension or Extension(), list(stops)
        scripts = asset(*(f"{name}.js" for name in SCRIPTS))
        # Every stepper brings all the styles, because the last one on a page overrides the others.
        css = asset("stepper.css", "widgets.css", "replay.css")
        styles = f"const STYLES = {json.dumps(css)};"
        self.view = self.view_type(_esm="\n".join([styles, scripts, self.extension.script]))
        self.view.on_msg(self.on_message)
        self.slider = Slider(description="Step").add_class("astar-slider")
        self.show(panels, frame)
        self.view.limit, self.view.step = self.slider.max, self.slider.value
        self.hidden_parts = [  # widgets that are not children, but are saved and closed with it
            widgets.jslink((self.slider, "max"), (self.view, "limit")),
            widgets.jslink((self.slider, "value"), (self.view, "step")),
        ]
        super().__init__([self.slider, self.view])
        self.add_class("astar-stepper")
        close_on_rerun(self)

    def add_menus(self, *rows: Sequence[widgets.Widget]) -> None:
        """Put rows of ipywidgets controls above the slider."""
        bars = [widgets.HBox(row).add_class("astar-menus") for row in rows]
        self.children = [*bars, *self.children]

    def show(self, panels: Sequence[Frames], frame: int | None = None, message: str = "") -> None:
        """Replace the panels, and go to `frame`, or by default to the last."""
        self.panels, self.last = panels, max(panel.last for panel in panels)
        self.opening_frame = self.last if frame is None else frame
        with self.view.hold_sync():
            self.view.content, self.view.message = self.pack(), message
        self.go_to(self.step_of(self.opening_frame), self.step_of(self.last))

    def on_message(self, view: View, content: dict, buffers: object) -> None:
        """A subclass acts here on what its script sends."""

    def go_to(self, step: int, limit: int) -> None:
        with self.slider.hold_sync():
            self.slider.max, self.slider.value = limit, step

    def step_of(self, frame: int) -> int:
        return max(0, bisect_right(self.stops, frame) - 1) if self.stops else frame

    @property
    def frame(self) -> int:
        """The frame that the slider stands for."""
        step = self.slider.value
        if step == self.step_of(self.opening_frame):
            return self.opening_frame
        return self.stops[step] if self.stops else step

    def pack(self) -> bytes:
        """Everything that the browser needs, as one compressed message."""
        content = {
            **browser_data(self.panels),
            "stops": self.stops,
            "opening_frame": self.opening_frame,
            "limit": self.step_of(self.last),
            "data": self.extension.data,
        }
        as_json = msgspec.json.encode(content, enc_hook=float)  # The hook is for NumPy's numbers.
        return zlib.compress(as_json, level=1)

    def page_state(self) -> dict[str, object]:
        """The state in which a saved web page opens."""
        return {"step": self.slider.value, "limit": self.slider.max, "message": self.view.message}

    def page(self) -> str:
        """One web page that works offline, with no Python behind it."""
        from jinja2 import Template  # Only a saved page needs it, and it is slow to import.

        first = self.panels[0]
        trip = " to ".join(first.scene.names[end] for end in first.ends.values())
        return Template(asset("page.html"), autoescape=True).render(
            title=f"{self.titles()}: {trip}",
            picture_only="astar-picture-only" in self._dom_classes,
            script=f"{self.view._esm}\n{asset('page.js')}",
            state=self.page_state(),
            content=b64encode(self.view.content).decode(),
        )

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write this as a web page that works offline."""
        path = Path(path).expanduser()
        is_page = path.suffix.lower() in (".html", ".htm")
        if not is_page and (path.exists() or path.suffix == ".ipynb"):
            raise ValueError(
                f"save_html writes a web page, so give it a name that ends in .html, not {path}."
            )
        write_files({path: self.page().encode()})

    def titles(self) -> str:
        return ", ".join(panel.title for panel in self.panels)

    def parts(self) -> list[widgets.Widget]:
        """Every widget in this one, beginning with itself, its view and its slider."""
        found: list[widgets.Widget] = [self, self.view, self.slider, *self.hidden_parts]
        for part in found:  # The list grows as it is read.
            found += getattr(part, "children", ())
            found += [getattr(part, name) for name in ("layout", "style") if part.has_trait(name)]
        return list(dict.fromkeys(found))

    def close(self) -> None:
        """Close every part as well, because ipywidgets keeps each widget until it is closed."""
        if self.comm:
            super().close()
            self.__dict__.pop("_repr_mimebundle_", None)  # ipywidgets has just set this to None.
            for part in self.parts():
                part.close()

    def __repr__(self) -> str:
        return f"<Stepper: {self.titles()}. Run the cell to use it.>"

    # ipywidgets 7 would call this in place of the next method, and leave out the still picture.
    _ipython_display_ = None

    def _repr_mimebundle_(self, **options: object) -> dict | tuple[dict, dict]:
        """The widget, and a still picture for wherever widgets cannot run."""
        bundle: dict[str, object] = {"text/plain": repr(self)}
        metadata = {}
        if picture := still(self.panels, self.frame, self.still_note(self.frame)):
            bundle["image/png"] = b64encode(picture).decode()
            metadata["image/png"] = {"alt": description(self.panels, self.frame)}
        if self.comm:  # It has not been closed.
            close_on_rerun(self)
            self.add_saver()
            version = {"version_major": 2, "version_minor": 0}
            bundle[WIDGET_VIEW] = {**version, "model_id": self.model_id}
            # Colab loads its widget manager only if the output has anywidget's metadata.
            metadata |= (self.view._repr_mimebundle_() or ({}, {}))[1]
        return (bundle, metadata) if metadata else bundle

    def still_note(self, frame: int) -> str:
        step = f" of step {self.step_of(frame):,}" if self.last else ""
        return f"This is a still picture{step}. Run the cell to use the controls."

    def add_saver(self) -> None:
        """Add the Saver, once. It must be called after all the menus have been added."""
        if not isinstance(self.hidden_parts[-1], Saver):
            own_id = uuid4().hex
            ids = [*(part.model_id for part in self.parts()), own_id]
            self.hidden_parts.append(Saver(model_id=own_id, parts=ids, layout=self.layout))


def panels_of(searches: Sequence[Search], spoilers: bool = True) -> list[Frames]:
    """A panel for each search: its map or, in a state space, its tree."""
    if not searches:
        raise ValueError("There is no search to show.")
    for search in searches:
        require_search(search)
    size = {1: FULL_SIZE, 2: (500, 320)}.get(len(searches), (290, 290))
    playbacks = [Playback(search, spoilers) for search in searches]
    panels, scenes = [], {}
    for playback in playbacks:
        search = playback.search
        if isinstance(search.graph, StateSpace):
            steps = range(len(search.taken) + 1)
            panels.append(tree_frames(playback, TREE_SIZE if size == FULL_SIZE else size, steps))
            continue
        key = search.graph, search.weight
        if key not in scenes:
            same = [p for p in playbacks if (p.search.graph, p.search.weight) == key]
            scenes[key] = shared_scene(same, size)
        panel = playback.frames(scenes[key])
        if panel.scene.grid:
            panel.extras = agent_layers(panel.scene, since=panel.last)
        panels.append(panel)
    for playback, panel in zip(playbacks, panels, strict=True):
        playback.narrate(panel)
    return panels


def step_through(search: Search, *, step: int = 0) -> Stepper:
    """Show a search one expansion at a time: the map, the open list, and why."""
    return compare(search, step=step)


def compare(*searches: Search, titles: Sequence[str] = (), step: int = 0) -> Stepper:
    """Show several searches side by side under one slider. `step=-1` opens it at the end."""
    if titles and len(titles) != len(searches):
        raise ValueError(f"There are {len(searches)} searches but {len(titles)} titles.")
    panels = panels_of(searches)
    for panel, title in zip(panels, titles, strict=False):
        panel.title = str(title)
    return Stepper(panels, resolve_step(max(panel.last for panel in panels), step))
