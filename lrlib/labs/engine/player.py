"""Plays a lab's timeline."""

from collections.abc import Callable

import ipywidgets as widgets

from lrlib.labs.engine.controls import Timeline, button
from lrlib.labs.engine.model import LabModel
from lrlib.locale import tr


class Player:
    """The browser sends ticks, so the kernel is never held up. Whether they count is decided here,
    so one that was on its way cannot undo a preset."""

    def __init__(self, lab: LabModel, timeline: Timeline, set_clock: Callable[[int], None]) -> None:
        self.lab, self.timeline, self.set_clock = lab, timeline, set_clock
        self.playing, self.reached = False, 0
        self.buttons = {
            "play": button("", self.restart, icon="play", tooltip=tr("Play from the start")),
            "pause": button("", self.toggle),
            "back": button("−1", lambda: self.step(-1), tooltip=tr("Go back by one")),
            "on": button("+1", lambda: self.step(1), tooltip=tr("Go on by one")),
        }
        self.run(False)
        lab.listeners.append(self.yield_to_others)

    def row(self, slider: widgets.Widget) -> widgets.Widget:
        return widgets.HBox([*self.buttons.values(), slider]).add_class("lrlib-timeline")

    @property
    def frame(self) -> int:
        return self.lab.settings[self.timeline.name]

    def run(self, playing: bool) -> None:
        self.playing, self.reached = playing and self.frame < self.timeline.high, self.frame
        self.set_clock(self.timeline.milliseconds if self.playing else 0)
        paused = not self.playing and self.frame < self.timeline.high
        pause = self.buttons["pause"]
        pause.icon = "forward" if paused else "pause"
        pause.tooltip = tr("Continue") if paused else tr("Pause")

    def go_to(self, frame: int, playing: bool) -> None:
        self.reached = frame
        self.lab.slide_to(**{self.timeline.name: frame})
        self.run(playing)

    def restart(self) -> None:
        self.go_to(0, playing=True)

    def toggle(self) -> None:
        self.run(not self.playing)

    def step(self, by: int) -> None:
        self.go_to(self.frame + by, playing=False)

    def tick(self) -> None:
        if self.playing:
            self.go_to(self.frame + 1, playing=True)

    def yield_to_others(self) -> None:
        """Stop if anything else has moved the timeline."""
        if self.frame != self.reached:
            self.run(False)
