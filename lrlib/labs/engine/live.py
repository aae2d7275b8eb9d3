"""Puts a lab on the screen: ipywidgets for its controls, and a view for its frames."""

import traceback
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.display import display
from matplotlib.axes import Axes

from lrlib.labs.engine.canvas import PAINTING, encode
from lrlib.labs.engine.controls import Pointer, Timeline, button
from lrlib.labs.engine.model import LabModel
from lrlib.labs.engine.player import Player
from lrlib.locale import tr

HERE = Path(__file__).parent
KEYS_JS = (HERE / "keys.js").read_text(encoding="utf-8")


class View(anywidget.AnyWidget):
    """Shows frames, and reports the pointer, the clock and its own width in screen pixels."""

    _esm = KEYS_JS + (HERE / "view.js").read_text(encoding="utf-8")
    _css = (HERE / "view.css").read_text(encoding="utf-8")
    frame = traitlets.Bytes().tag(sync=True)
    readout = traitlets.Unicode().tag(sync=True)
    failed = traitlets.Bool().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
    aspect = traitlets.Float().tag(sync=True)
    drag_areas: Any = traitlets.List().tag(sync=True)
    pixels = traitlets.Int(900).tag(sync=True)
    tick_milliseconds = traitlets.Int(0).tag(sync=True)  # 0 stops the clock


class Live:
    """Keeps a lab and its widgets in step, whichever of them changes."""

    def __init__(self, lab: LabModel) -> None:
        self.lab, self.refreshing = lab, False
        self.held: Axes | None = None
        self.view = View(description=tr(lab.description()), aspect=lab.size[0] / lab.size[1])
        self.view.observe(lambda _: self.refresh(), "pixels")
        self.view.on_msg(self.on_message)
        made = {name: control.widget(lab) for name, control in lab.controls.items()}
        self.inputs = {name: widget for name, widget in made.items() if widget is not None}
        self.rows, self.players = dict(self.inputs), []
        for name, widget in self.inputs.items():
            widget.observe(partial(self.on_control, name), "value")
            if isinstance(timeline := lab.controls[name], Timeline):
                player = Player(lab, timeline, partial(self.view.set_trait, "tick_milliseconds"))
                self.players.append(player)
                self.rows[name] = player.row(widget)
        self.buttons = {
            name: button(tr(name), partial(self.on_preset, name)) for name in lab.presets
        }
        self.buttons["Reset"] = button(tr("Reset"), self.on_preset).add_class("lrlib-reset")
        controls = widgets.Box(list(self.rows.values())).add_class("lrlib-controls")
        presets = widgets.Box(list(self.buttons.values())).add_class("lrlib-presets")
        self.box = lab_box(self.view, controls, presets)
        lab.listeners.append(self.refresh)
        self.refresh()

    @contextmanager
    def telling_errors(self) -> Iterator[None]:
        """Jupyter hides an error in a widget's callback, so the readout tells it."""
        try:
            yield
        except Exception as error:
            function = traceback.extract_tb(error.__traceback__)[-1].name
            self.view.failed = True
            self.view.readout = tr(
                "The picture could not be updated: {function}() raised {kind} ({error}). "
                "Change a control, or press Reset.",
                function=function,
                kind=type(error).__name__,
                error=error,
            )

    def on_control(self, name: str, change: dict[str, Any]) -> None:
        if not self.refreshing:
            with self.telling_errors():
                self.lab.set(**{name: change["new"]})

    def on_preset(self, preset: str | None = None) -> None:
        for player in self.players:
            player.run(False)
        with self.telling_errors():
            if preset is None:
                self.lab.reset()
            else:
                self.lab.choose(preset)

    def on_message(self, _: View, event: dict[str, Any], buffers: Any) -> None:
        with self.telling_errors(), PAINTING:
            if event["phase"] == "tick":
                for player in self.players:
                    player.tick()
            else:
                self.on_pointer(**event)
        self.view.send("ready")  # the view holds its next event until now: no backlog

    def on_pointer(self, phase: str, across: float, down: float, shift: bool, touch: bool) -> None:
        at = self.lab.canvas.to_pixels(across, down)
        if phase == "down":
            self.held = next((a for a in self.lab.draggable if a.bbox.contains(*at)), None)
        if self.held is not None:
            x, y = self.held.transData.inverted().transform(at).tolist()
            self.lab.drag(Pointer(phase, self.held, x, y, shift, touch))

    def refresh(self) -> None:
        with PAINTING:
            with self.telling_errors():
                # One frame pixel to a screen pixel is both the sharpest and the least work.
                dpi = min(max(self.view.pixels, 450), 2000) / self.lab.size[0]
                frame, readout = self.lab.canvas.frame(dpi)
                with self.view.hold_sync():
                    self.view.frame, self.view.readout, self.view.failed = frame, readout, False
                    self.view.drag_areas = self.lab.canvas.drag_areas(self.lab.draggable)
            self.refreshing, hidden = True, self.lab.hidden()
            try:
                for name, widget in self.inputs.items():
                    self.lab.controls[name].show(self.lab, widget)
                    self.rows[name].layout.display = "none" if name in hidden else None
            finally:
                self.refreshing = False


def lab_box(*rows: widgets.Widget) -> widgets.VBox:
    """MathJax is kept out of it, or it would read a name with dollar signs as mathematics."""
    box = widgets.VBox(rows).add_class("lrlib-lab")
    return box.add_class("tex2jax_ignore").add_class("mathjax_ignore")


def png(lab: LabModel) -> str:
    return b64encode(encode(lab.canvas.still(), "PNG", compress_level=4)).decode()


def show(kind: type[LabModel], still: str | None, live: widgets.Widget | None) -> None:
    """Display a still and its widget as one output. Without a kernel, the still is what shows."""
    bundle = live._repr_mimebundle_() if live else {}
    description = tr(kind.description())
    bundle |= {"text/plain": f"[{description}]"} | ({"image/png": still} if still else {})
    picture = {"width": round(kind.size[0] * 100), "alt": description}
    display(bundle, raw=True, metadata={"image/png": picture, "lrlib": {"lab": kind.slug()}})
