"""The labs of lesson 05."""

import numpy as np
from matplotlib.figure import Figure

from lrlib.common.text import sentences
from lrlib.labs.engine import Choice, Lab, Pointer, Slider, Timeline, marks, style
from lrlib.labs.engine.style import number
from lrlib.labs.flights import Flights
from lrlib.locale import tr, tr_count
from lrlib.scaling import safe_step
from lrlib.solvers import gradient_descent


class StepSize(Lab):
    """Gradient descent is slow, converges or cycles, as its step size grows."""

    size = (9.0, 3.8)
    STEPS = 60
    step = Slider("step size α", 0.2, 30, 11.0, 0.1)
    intercept = Slider("start θ₀", -5, 2, 0.0, 0.01)
    slope = Slider("start θ₁", -7, 1, 0.0, 0.01)
    presets = {
        "Timid": {"step": 0.3},
        "The bound": {"step": 8.0},
        "Past the bound": {"step": 12.0},
        "Cycling": {"step": 16.0},
        "Wild": {"step": 22.0},
    }

    def draw(self, figure: Figure) -> None:
        self.flights = flights = Flights()
        panels = figure.subplot_mosaic("AB;AC", height_ratios=[9, 1])
        left, right, self.ruler = panels.values()
        flights.draw_surface(left, *self.ranges("intercept", "slope"))
        left.set_title(tr_count("{count} step", "{count} steps", self.STEPS))
        self.chart = marks.ErrorChart(right, self.STEPS, floor=-9)
        right.set_title(tr("How near θ gets"))
        self.bound = 2 * safe_step(flights.X)
        self.edge = 2 / np.linalg.eigvalsh(flights.objective.hessian(flights.best))[-1]
        self.ruler.set(xlim=(0, 30), ylim=(0, 1), yticks=[], xlabel=tr("step size α"))
        ticks = [0, self.bound, self.edge, 30]
        self.ruler.set_xticks(ticks, [f"{tick:.4g}" for tick in ticks])
        self.ruler.spines[:].set_visible(False)
        zones = [
            (tr("safe"), style.GREEN),
            (tr("lucky"), style.AMBER),
            (tr("never converges"), style.GREY),
        ]
        for (name, colour), low, high in zip(zones, ticks, ticks[1:], strict=False):
            self.ruler.axvspan(low, high, color=style.tint(colour, 0.3))
            marks.label(self.ruler, (low + high) / 2, 0.45, name, ha="center", size=10)
        self.needle = marks.dot(self.ruler, marker="v", ms=11, clip_on=False)
        self.trail, self.ring = marks.Trail(left, "gradient ascent", lw=1.2), marks.handle(left)
        self.error, self.draggable = self.chart.line("gradient ascent", ms=3), [left, self.ruler]

    def update(self) -> str:
        flights, start = self.flights, [self.intercept, self.slope]
        trace = gradient_descent(flights.objective, start, self.step, self.STEPS, tol=1e-11)
        self.errors = errors = flights.errors(trace.thetas)
        self.trail.set(trace.thetas)
        self.ring.set_data(*trace.thetas[:1].T)
        self.chart.plot(self.error, errors)
        self.needle.set_data([self.step], [1.15])
        self.rises = int(np.sum(np.diff(trace.costs) > 1e-12))
        if not self.rises:
            return sentences(tr("The cost never rose."), self.ending())
        rose = tr_count(
            "The cost rose on {count} step.", "The cost rose on {count} steps.", self.rises
        )
        return sentences(rose, self.ending())

    def ending(self) -> str:
        if self.errors[-1] < 1e-6:
            steps = np.argmax(self.errors < 1e-6)
            return tr("θ was within a millionth of the best after {steps} steps.", steps=steps)
        if self.step > self.edge:
            return tr("θ crosses the valley for ever, but it does not go to infinity.")
        away = number(self.errors[-1], ".2g")
        return tr(
            "After {steps} steps θ is still {away} from the best.", steps=self.STEPS, away=away
        )

    def drag(self, pointer: Pointer) -> None:
        if pointer.axes is self.ruler:
            self.slide_to(step=pointer.x)
        else:
            self.slide_to(intercept=pointer.x, slope=pointer.y)


class Valley(Lab):
    """The same problem in raw, centred and standardised units: a gorge, a valley and a bowl."""

    frame = Timeline("step", last=50, default=50, milliseconds=120)
    units = Choice("units", ["raw", "centred", "standardised"], "centred", redraws=True)
    presets = {"A gorge": {"units": "raw"}, "A bowl": {"units": "standardised"}}

    def draw(self, figure: Figure) -> None:
        self.flights = flights = Flights(self.units)
        left, right = figure.subplots(1, 2)
        centre, reach = flights.best, 1.25 * np.hypot(*flights.best)
        across, up = reach * np.array([-1.3, 1.3]), reach * np.array([-1, 1])
        flights.draw_surface(left, tuple(centre[0] + across), tuple(centre[1] + up))
        left.set(aspect=1, title=tr("Both axes to one scale"))
        flights.draw_data(right)
        right.set_title(tr("The curve so far"))
        right.plot(*flights.curve(flights.best), color=style.GREY, ls="--", lw=1.4)
        marks.label(right, 58.5, 0.7, tr("best fit"), style.GREY, ha="right")
        self.step = safe_step(flights.X)
        self.trace = gradient_descent(flights.objective, [0, 0], self.step, max_steps=50, tol=0)
        self.condition = np.linalg.cond(flights.objective.hessian(flights.best))
        self.trail = marks.Trail(left, "gradient ascent")
        self.curve = marks.line(right, style.AMBER)

    def update(self) -> str:
        thetas = self.trace.thetas[: int(self.frame) + 1]
        self.trail.set(thetas)
        self.curve.set_data(*self.flights.curve(thetas[-1]))
        errors = self.flights.errors(thetas)
        self.progress = 1 - errors[-1] / errors[0]
        return sentences(
            tr("Condition number {condition:,.0f}.", condition=self.condition),
            tr_count(
                "After {count} step of size 1/C = {size:.2g}, θ has come {share:.2%} of the way.",
                "After {count} steps of size 1/C = {size:.2g}, θ has come {share:.2%} of the way.",
                len(thetas) - 1, size=self.step, share=self.progress,
            ),
        )  # fmt: skip
