"""The labs of lesson 10."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from lrlib.common.types import Array
from lrlib.labs.engine import Choice, Lab, Pointer, Slider, Toggle, marks, style
from lrlib.labs.engine.fields import Surface
from lrlib.labs.engine.style import number, pair
from lrlib.labs.flights import Flights
from lrlib.locale import tr, translatable
from lrlib.logistic import log_loss, residual
from lrlib.objectives import LogLoss, SignedLogLoss
from lrlib.solvers import gradient_ascent, newton

ZERO_ONE, SIGNED, MIXED = "0 and 1", "−1 and +1", "mixed up"
FORMULAS = {
    ZERO_ONE: translatable(r"loss $= -y\,\log p - (1-y)\,\log(1-p)$,   with $y = 0$ or $1$"),
    SIGNED: translatable(r"loss $= \log(1 + e^{-tz})$,   with $t = -1$ or $+1$"),
    MIXED: translatable(r"loss $= -t\,\log p - (1-t)\,\log(1-p)$,   with $t = -1$ or $+1$"),
}


class MixedUp(SignedLogLoss):
    """The mistake that LogLoss refuses to make: labels of -1 and +1 in the formulas for 0 and 1."""

    def loss(self, z: Array) -> Array:
        return log_loss(z, self.y)

    def slope(self, z: Array) -> Array:
        return -residual(z, self.y)


class Coding(Lab):
    """Two codings of the labels give one cost and one fit. Mixing them gives neither."""

    size, STEPS, STEP = (9.0, 3.9), 20, 2.0
    coding = Choice("labels", [ZERO_ONE, SIGNED, MIXED], SIGNED, redraws=True)
    intercept = Slider("start θ₀", -4, 1.5, 0.9, 0.01)
    slope = Slider("start θ₁", -4, 1, -0.6, 0.01)
    presets = {
        "Zero and one": {"coding": ZERO_ONE},
        "Signed": {"coding": SIGNED},
        "Mixed up": {"coding": MIXED},
    }

    def draw(self, figure: Figure) -> None:
        self.flights = flights = Flights()
        kind = {ZERO_ONE: LogLoss, SIGNED: SignedLogLoss, MIXED: MixedUp}[self.coding]
        self.objective = kind(flights.X, np.take(kind.labels, flights.y))
        paths, curves, costs = figure.subplots(1, 3, width_ratios=[1.2, 1, 0.9])
        figure.suptitle(tr(FORMULAS[self.coding]), size=14)
        paths.set(xlim=(-4, 1.5), ylim=(-4, 1), xlabel=tr("intercept θ₀"), ylabel=tr("slope θ₁"))
        Surface(paths).show(self.objective)
        flights.draw_data(curves, named=False)
        if self.coding != ZERO_ONE:  # the same picture on a new scale, as E[t] = 2p - 1
            curves.set_yticks([0, 0.5, 1], ["−1", "0", "+1"])
        if self.coding != MIXED:
            marks.star(paths, flights.best)
        meaning = {ZERO_ONE: tr("mean of y:  p"), SIGNED: tr("mean of t:  2p − 1"), MIXED: "2p − 1"}
        curves.set_ylabel(meaning[self.coding])
        costs.set(xlim=(-0.5, self.STEPS + 0.5), xlabel=tr("step"), ylabel=tr("cost J"))
        costs.set_ylim((-10, 2.5) if self.coding == MIXED else (0, 1.5))
        marks.rule(costs, y=0)
        paths.set_title(tr("Paths"))
        curves.set_title(tr("Final curves"))
        costs.set_title(tr("Costs"))
        self.trails, self.falls = [], []
        for height, name in ((0.93, "gradient ascent"), (0.85, "Newton")):
            self.trails.append(marks.Trail(paths, name))
            self.falls.append(marks.line(costs, lw=1.8, ms=4, **style.SOLVERS[name]))
            colour = style.SOLVERS[name]["color"]
            marks.label(costs, 1, height, tr(name), colour, ha="right", transform=costs.transAxes)
        self.curves = [
            marks.line(curves, style.AMBER, lw=4),
            marks.line(curves, style.PURPLE, ls="--"),
        ]
        self.ring, self.draggable = marks.handle(paths), [paths]

    def update(self) -> str:
        start = [self.intercept, self.slope]
        self.traces = ascent, newtons = [
            gradient_ascent(self.objective, start, self.STEP, self.STEPS),
            newton(self.objective, start, max_steps=self.STEPS),
        ]
        for k, trace in enumerate(self.traces):
            self.trails[k].set(trace.thetas)
            self.curves[k].set_data(*self.flights.curve(trace.theta))
            self.falls[k].set_data(np.arange(len(trace.costs)), np.maximum(trace.costs, -1e3))
        self.ring.set_data([self.intercept], [self.slope])
        if self.coding == MIXED:
            return tr(
                "The cost has no minimum, so both solvers diverge. After {steps} steps, "
                "gradient ascent has reached a cost of {cost}.",
                steps=ascent.steps, cost=number(ascent.costs[-1]),
            )  # fmt: skip
        return tr(
            "Newton ends at θ = {newton}, with J = {cost:.6f}. "
            "After {steps} steps, ascent is at {ascent}.",
            newton=pair(newtons.theta, ".4f"), cost=newtons.costs[-1],
            steps=ascent.steps, ascent=pair(ascent.theta, ".4f"),
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(intercept=pointer.x, slope=pointer.y)


class Margins(Lab):
    """The logistic, hinge and 0-1 losses against the margin, and how hard each one pulls."""

    LOOKS = (
        ("0-1", style.GREY, "s", 3.5),
        (translatable("hinge"), style.GREEN, "^", 2.2),
        (translatable("logistic"), style.LOG_LOSS, "o", 3),
    )
    margin = Slider("margin u = t z", -3, 4, -1.9, 0.01)
    bits = Toggle("logistic loss in bits (÷ log 2)", False)
    presets = {
        "Badly wrong": {"margin": -2.5},
        "Barely right": {"margin": 0.2},
        "Safely right": {"margin": 2.0},
        "In bits": {"margin": 0.0, "bits": True},
    }

    def at(self, u: Array) -> Array:
        """The losses at these margins, then the pulls. Each has a row for 0-1, hinge, logistic."""
        unit = np.log(2) if self.bits else 1
        losses = [u <= 0, np.maximum(0, 1 - u), log_loss(u, 1) / unit]
        return np.array([losses, [np.zeros_like(u), u < 1, residual(u, 1) / unit]])

    def panel(self, axes: Axes, title: str, top: float, places: list[tuple[float, float]]) -> None:
        axes.set(xlim=(-3.1, 4.1), ylim=(-0.05 * top, top))
        axes.set(xlabel=tr("margin u = t z"), title=title)
        axes.axvspan(-3.1, 0, color=style.tint(style.GREY, 0.08), lw=0, zorder=0)
        marks.label(axes, -0.15, 0.95 * top, tr("wrong"), style.GREY, ha="right")
        marks.label(axes, 0.15, 0.95 * top, tr("right"), style.GREY)
        for (name, colour, marker, width), place in zip(self.LOOKS, places, strict=True):
            marks.label(axes, *place, tr(name), colour, weight="bold")
            self.lines.append(marks.line(axes, colour, lw=width))
            self.dots.append(marks.dot(axes, colour, marker=marker, ms=10))
        self.rules.append(marks.line(axes, style.INK, lw=1, ls=":", zorder=2))

    def draw(self, figure: Figure) -> None:
        self.lines: list[Line2D] = []
        self.dots: list[Line2D] = []
        self.rules: list[Line2D] = []
        self.draggable = losses, pulls = list(figure.subplots(1, 2))
        self.us = np.union1d(np.linspace(-3.1, 4.1, 73), [-1e-9, 1e-9, 1 - 1e-9, 1 + 1e-9])
        self.panel(losses, tr("Loss"), 4.6, [(-3, 0.75), (-1.55, 3.2), (2.3, 0.5)])
        title = tr("Pull: minus the slope of the loss")
        self.panel(pulls, title, 1.6, [(-3, 0.1), (1.1, 0.95), (2.3, 0.25)])
        losses.set_ylabel(tr("loss"))
        pulls.set(ylabel=tr("pull"), yticks=[0, 0.5, 1, 1.5])
        self.ring = marks.handle(losses)
        self.ring.set_markersize(19)

    def update(self) -> str:
        self.losses, self.pulls = here = self.at(np.array([self.margin]))[..., 0]
        curves = self.at(self.us).reshape(len(self.lines), -1)
        for line, dot, curve, value in zip(self.lines, self.dots, curves, here.flat, strict=True):
            line.set_data(self.us, curve)
            dot.set_data([self.margin], [value])
        for rule in self.rules:
            rule.set_data([self.margin] * 2, [-1, 5])
        self.ring.set_data([self.margin], self.losses[-1:])
        return tr(
            "At margin {margin}: 0-1 loss {loss[0]:.3g}, pull {pull[0]:.2g}; "
            "hinge loss {loss[1]:.3g}, pull {pull[1]:.2g}; "
            "logistic loss {loss[2]:.3g}, pull {pull[2]:.2g}.",
            margin=number(self.margin), loss=self.losses, pull=self.pulls,
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(margin=pointer.x)
