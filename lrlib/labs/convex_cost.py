"""The labs of lesson 03."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.lib.stride_tricks import sliding_window_view

from lrlib import data
from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.labs.engine import Lab, Pointer, Slider, marks, style
from lrlib.labs.engine.fields import Surface
from lrlib.locale import tr, tr_count, translatable
from lrlib.logistic import add_intercept, sigmoid
from lrlib.objectives import LogLoss, SquaredError
from lrlib.solvers import gradient_descent, newton

LOSSES = [
    (SquaredError, translatable("Squared error"), style.SQUARED_ERROR),
    (LogLoss, translatable("Log loss"), style.LOG_LOSS),
]


class Chord(Lab):
    """A chord across squared error and across log loss, for one row with label 1."""

    one_end = Slider("one end, z", -8, 6, -0.5, 0.1)
    other_end = Slider("other end, z", -8, 6, 4.0, 0.1)
    presets = {"Cut it": {"one_end": -7.0, "other_end": 1.0}}

    def draw(self, figure: Figure) -> None:
        self.draggable = list(figure.subplots(1, 2))
        self.losses = [kind([[1]], [1]).loss for kind, _, _ in LOSSES]
        z, self.parts = np.linspace(-8.3, 6.3, 300), []
        for axes, loss, (_, name, colour) in zip(self.draggable, self.losses, LOSSES, strict=True):
            top = loss(z).max()
            axes.set(xlim=(-8.4, 6.4), ylim=(-0.06 * top, 1.1 * top))
            axes.set_title(tr("{loss}, for y = 1", loss=tr(name)))
            axes.set(xlabel=tr("score z      (wrong ← → right)"), ylabel=tr("loss"))
            axes.plot(z, loss(z), color=colour)
            bulge = marks.shade(axes, style.AMBER, 0.55)
            self.parts.append((bulge, marks.line(axes, lw=1.6), marks.handle(axes)))

    def update(self) -> str:
        z, self.cuts = np.linspace(self.one_end, self.other_end, 150), []
        for loss, (bulge, chord, ends) in zip(self.losses, self.parts, strict=True):
            curve = loss(z)
            straight = np.linspace(curve[0], curve[-1], len(z))
            bulge.set_xy(marks.between(z, np.maximum(curve, straight), straight))
            chord.set_data(z, straight)
            ends.set_data(z[[0, -1]], curve[[0, -1]])
            self.cuts.append(bool(np.any(curve > straight + 1e-12)))
        verdicts = (
            tr("{loss} rises above its chord, so it is not convex.", loss=tr(name))
            if cut
            else tr("{loss} stays under its chord.", loss=tr(name))
            for cut, (_, name, _) in zip(self.cuts, LOSSES, strict=True)
        )
        return sentences(*verdicts)

    def drag(self, pointer: Pointer) -> None:
        if pointer.phase == "down":
            self.held = min(self.controls, key=lambda end: abs(self.settings[end] - pointer.x))
        self.slide_to(**{self.held: pointer.x})


def objectives(position: float) -> list[LogLoss]:
    table = data.with_outlier(position)
    return [kind(add_intercept(table.X), table.y) for kind, _, _ in LOSSES]


def surface(axes: Axes, title: str, n: int, animated: bool = False) -> Surface:
    axes.set(xlim=(-2, 2), ylim=(-0.5, 2.2), title=title)
    axes.set(xlabel=tr("intercept θ₀"), ylabel=tr("slope θ₁"))
    return Surface(axes, n, animated)


def shade_and_find_minima(shading: Surface, objective: LogLoss) -> Array:
    """Newton polishes each dip of the grid. The minima come back in order of slope."""
    costs = shading.costs(objective).reshape(len(shading.ys), -1)
    # Equal areas for the shades, so that a shallow basin shows as well as a deep one.
    levels = np.quantile(costs, np.linspace(0, 1, 13) ** 1.7) + np.linspace(-1e-9, 1e-9, 13)
    shading.set(costs, levels)
    walled = np.pad(costs, 1, constant_values=-1)  # so that no dip is found at an edge
    dips = costs == sliding_window_view(walled, costs.shape).min(axis=(0, 1))
    runs = (newton(objective, dip, max_steps=12) for dip in shading.grid[dips.ravel()])
    minima = np.unique([run.theta.round(4) for run in runs if run.converged], axis=0)
    return minima[np.argsort(minima[:, 1])]


class TwoSurfaces(Lab):
    """Descent from one start on the squared-error surface and on the log-loss surface."""

    intercept = Slider("start θ₀", -2, 2, -0.8, 0.01)
    slope = Slider("start θ₁", -0.5, 2.2, 0.6, 0.01)
    presets = {
        "From (0, 0)": {"intercept": 0.0, "slope": 0.0},
        "From (0, 0.5)": {"intercept": 0.0, "slope": 0.5},
    }

    def draw(self, figure: Figure) -> None:
        self.draggable, self.objectives = list(figure.subplots(1, 2)), objectives(15)
        self.parts = []
        for axes, objective, (_, name, _) in zip(
            self.draggable, self.objectives, LOSSES, strict=True
        ):
            minima = shade_and_find_minima(surface(axes, tr(name), 160), objective)
            marks.star(axes, minima, ms=20)
            for at in minima:
                height = tr("cost {cost:.3f}", cost=objective.cost(at))
                marks.label(axes, at[0] + 0.22, at[1] - 0.17, height, size=10)
            self.parts.append((marks.Trail(axes, "gradient ascent", ms=0), marks.handle(axes)))

    def update(self) -> str:
        start = [self.intercept, self.slope]
        self.traces = [
            gradient_descent(objective, start, step, max_steps=400, tol=3e-4)
            for objective, step in zip(self.objectives, (0.5, 0.25), strict=True)
        ]
        for trace, (trail, ring) in zip(self.traces, self.parts, strict=True):
            trail.set(trace.thetas)
            ring.set_data(*trace.thetas[:1].T)
        squared, logistic = (style.pair(run.theta, ".1f") for run in self.traces)
        return sentences(
            tr("On squared error, descent ends at {theta}.", theta=squared)
            if self.traces[0].converged
            else tr(
                "On squared error, descent is still moving slowly, near {theta}.", theta=squared
            ),
            tr("On log loss it ends at {theta}.", theta=logistic)
            if self.traces[1].converged
            else tr("On log loss it is still moving slowly, near {theta}.", theta=logistic),
        )

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(intercept=pointer.x, slope=pointer.y)


class Outlier(Lab):
    """As one row moves away from the rest, squared error gains a second minimum."""

    position = Slider("the outlier's x", 3, 15, 12, 0.25)
    presets = {"Close by": {"position": 3.0}, "Far out": {"position": 15.0}}

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2, width_ratios=[6, 5])
        left.set(xlim=(-3, 16), ylim=(-0.1, 1.25), xticks=range(0, 16, 5), yticks=[0, 0.5, 1])
        left.set(xlabel="x", ylabel="p", title=tr("The curve at each minimum"))
        table = data.with_outlier()
        x, y = table.X[:-1, 0], table.y[:-1]
        for k in (0, 1):
            marks.points(left, k, x[y == k], marks.stacked(x, y)[y == k])
        for (_, name, colour), at in zip(LOSSES, (4, 12), strict=True):
            marks.label(left, at, 1.17, ("╍ " if at == 4 else "━ ") + tr(name).lower(), colour)
        self.shading = surface(right, tr("Squared error"), 70, animated=True)
        self.stars = marks.star(right, color=style.SQUARED_ERROR, ms=20, animated=True)
        self.squared = marks.segments(left, style.SQUARED_ERROR, lw=2.4, linestyles="--")
        self.logistic, self.ring = marks.line(left, style.LOG_LOSS), marks.handle(left)
        self.outlier = marks.points(left, 0, animated=True)
        self.draggable = [left]

    def update(self) -> str:
        squared, logistic = objectives(self.position)
        self.minima = shade_and_find_minima(self.shading, squared)
        self.best = newton(logistic, [0, 0]).theta
        x = np.linspace(-3, 16, 120)
        rows = add_intercept(x)
        self.stars.set_data(*self.minima.T)
        self.squared.set_segments([np.c_[x, sigmoid(rows @ at)] for at in self.minima])
        self.logistic.set_data(x, sigmoid(rows @ self.best))
        for mark in (self.ring, self.outlier):
            mark.set_data([self.position], [0])
        return sentences(
            tr_count(
                "Squared error has one minimum.",
                "Squared error has {count} minima.",
                len(self.minima),
            ),
            tr("Log loss has one, with slope {slope}.", slope=style.number(self.best[1], ".3f")),
        )

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(position=pointer.x)
