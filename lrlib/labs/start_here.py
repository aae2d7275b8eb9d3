"""The lab of lesson 00."""

from matplotlib.figure import Figure

from lrlib.common.text import sentences
from lrlib.labs.engine import Lab, Pointer, Slider, marks, style
from lrlib.labs.flights import Flights, celsius
from lrlib.locale import tr
from lrlib.logistic import sigmoid


class Forecast(Lab):
    """The chance of O-ring damage against launch temperature, with a movable probe."""

    size = (9.0, 3.2)
    temperature = Slider("temperature (°F)", 31, 85, 65, 1)
    presets = {"A warm day": {"temperature": 80}, "28 January 1986": {"temperature": 31}}

    def draw(self, figure: Figure) -> None:
        self.flights, axes = Flights(), figure.subplots()
        self.coldest = self.flights.temperature.min()
        self.flights.draw_data(axes, coldest=29)
        axes.axvspan(29, self.coldest - 0.6, color=style.tint(style.GREY, 0.1), zorder=0)
        marks.label(axes, 41, 0.3, tr("no flight had\nbeen this cold"), style.GREY, ha="center")
        axes.plot(*self.flights.curve(self.flights.best), color=style.INK)
        self.guide, self.probe = marks.line(axes, style.GREY, lw=1.2, ls="--"), marks.handle(axes)
        self.draggable = [axes]

    def update(self) -> str:
        at = self.temperature
        self.p = sigmoid(self.flights.rows(at) @ self.flights.best).item()
        self.guide.set_data([at, at, 0], [0, self.p, self.p])
        self.probe.set_data([at], [self.p])
        chance = tr(
            "At {degrees} °F ({celsius} °C) the curve puts the chance of damage at {p:.2%}.",
            degrees=at, celsius=celsius(at), p=self.p,
        )  # fmt: skip
        doubt = tr("No flight was this cold, so no data support the curve here.")
        return sentences(chance, doubt if at < self.coldest else "")

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(temperature=pointer.x)
