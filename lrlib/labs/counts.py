"""The labs of lesson 16."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lrlib import data
from lrlib.common.types import Array
from lrlib.fitting import Z_95, fit
from lrlib.labs.engine import Choice, Lab, Pointer, Slider, marks, style
from lrlib.locale import tr
from lrlib.logistic import add_intercept, log_sigmoid, sigmoid

BEETLES = data.beetles()
DOSE, KILLED, EXPOSED = BEETLES.X[:, 0], BEETLES.y, BEETLES.trials
DOSES = np.linspace(1.67, 1.9, 120)


def dose_axes(axes: Axes, title: str, ylabel: str, ylim: tuple[float, float]) -> None:
    axes.set(xlim=DOSES[[0, -1]], xticks=[1.7, 1.75, 1.8, 1.85], xlabel=tr("log dose"))
    axes.set(ylim=ylim, ylabel=ylabel, title=title)


def deviances(z: Array) -> Array:
    """Each group's part of the deviance, at these scores."""
    seen = np.array([KILLED, EXPOSED - KILLED])
    saturated = np.log(np.maximum(seen, 1) / EXPOSED)  # a count of 0 multiplies its log by 0
    return 2 * (seen * (saturated - log_sigmoid(np.array([z, -z])))).sum(axis=0)


def residuals(z: Array) -> Array:
    return np.sign(KILLED - EXPOSED * sigmoid(z)) * np.sqrt(deviances(z).clip(0))


class ThreeTables(Lab):
    """One experiment, fitted as a row for each beetle, as eight counts and as eight shares."""

    table = Choice("the table holds", ["beetles", "counts", "shares"])
    times = Slider("times as many beetles", 1, 5, 1, 1)
    presets = {"Eight counts": {"table": "counts"}, "Eight shares": {"table": "shares"}}

    def draw(self, figure: Figure) -> None:
        axes = figure.subplots()
        dose_axes(axes, tr("The fit, with its 95% band"), tr("probability of death"), (-0.2, 1.2))
        axes.set_yticks([0, 0.5, 1])
        self.band = marks.shade(axes, style.SLATE, 0.22)
        self.curve = marks.line(axes, style.SLATE)
        self.singles = [marks.points(axes, k, ms=4, mew=0, animated=True) for k in (0, 1)]
        self.groups = marks.dot(axes)
        self.groups.set_data(DOSE, KILLED / EXPOSED)
        self.scatter = np.random.default_rng(0).uniform(-1, 1, (2, 5 * EXPOSED.sum()))

    def update(self) -> str:
        x, y = np.tile(DOSE, 2), np.repeat([1, 0], len(DOSE))
        cases = int(self.times) * np.r_[KILLED, EXPOSED - KILLED]
        each_x, each_y = np.repeat(x, cases), np.repeat(y, cases)
        if self.table == "beetles":
            self.model = fit(each_x, each_y)
        elif self.table == "counts":
            self.model = fit(DOSE, self.times * KILLED, trials=self.times * EXPOSED)
        else:
            self.model = fit(x, y, weights=np.r_[KILLED / EXPOSED, 1 - KILLED / EXPOSED])
        across, up = self.scatter[:, : len(each_y)]
        for k, single in enumerate(self.singles):
            places = each_x + 0.008 * across, each_y + (2 * k - 1) * (0.11 + 0.06 * up)
            single.set_data(*(place[each_y == k] for place in places))
            single.set_visible(self.table == "beetles")
        self.groups.set(visible=self.table != "beetles", ms=6 if self.table == "shares" else 11)
        rows = add_intercept(DOSES)
        z = rows @ self.model.theta
        reach = Z_95 * np.sqrt(np.vecdot(rows @ self.model.covariance, rows))
        self.curve.set_data(DOSES, sigmoid(z))
        self.band.set_xy(marks.between(DOSES, sigmoid(z - reach), sigmoid(z + reach)))
        count = len(each_y) if self.table == "beetles" else len(DOSE)
        slope, error = self.model.theta[1], self.model.standard_errors[1]
        return tr(
            "{count:,} rows. The slope is {slope:.2f}, with standard error {error:.2f}.",
            count=count,
            slope=slope,
            error=error,
        )


class Shortfall(Lab):
    """A curve placed by hand, and each group's part of the deviance."""

    middle = Slider("log dose that kills half", 1.72, 1.82, 1.795, 0.001)
    slope = Slider("slope θ₁", 10, 70, 45.0, 0.5)
    presets = {
        "Best fit": {"middle": 1.772, "slope": 34.5},
        "Too gentle": {"middle": 1.772, "slope": 18.0},
    }
    TOP = 30

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        dose_axes(left, tr("Your curve, and the eight shares"), tr("share killed"), (-0.05, 1.05))
        dose_axes(right, tr("Each group's part of the deviance"), tr("deviance"), (0, self.TOP))
        self.curve, self.ring = marks.line(left, style.SLATE), marks.handle(left)
        self.gaps = marks.segments(left, style.AMBER, lw=3)
        marks.dot(left).set_data(DOSE, KILLED / EXPOSED)
        self.bars = marks.segments(right, style.AMBER, lw=16)
        self.beyond = marks.dot(right, style.AMBER, marker="^", ms=17, mew=0)
        self.draggable = [left]

    def update(self) -> str:
        z = self.slope * (DOSE - self.middle)
        parts = deviances(z)
        self.deviance, tall = float(parts.sum()), parts > 0.93 * self.TOP
        self.curve.set_data(DOSES, sigmoid(self.slope * (DOSES - self.middle)))
        self.ring.set_data([self.middle], [0.5])
        self.gaps.set_segments(marks.strokes(DOSE, KILLED / EXPOSED, DOSE, sigmoid(z)))
        self.bars.set_segments(marks.strokes(DOSE, 0, DOSE, np.minimum(parts, 0.93 * self.TOP)))
        self.beyond.set_data(DOSE[tall], np.full(tall.sum(), 0.96 * self.TOP))
        return tr("The deviance is {deviance:.1f}.", deviance=self.deviance)

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(middle=pointer.x)


def powers(doses: Array, degree: int) -> Array:
    return ((doses[:, None] - DOSE.mean()) / DOSE.std()) ** np.arange(1, degree + 1)


class Bend(Lab):
    """A fitted curve beside its deviance residuals, as powers of the log dose are added."""

    degree = Slider("highest power", 1, 4, 1, 1)
    presets = {"Add a square": {"degree": 2}, "Add two more": {"degree": 4}}

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        dose_axes(left, tr("The fit"), tr("share killed"), (-0.05, 1.05))
        dose_axes(right, tr("Its deviance residuals"), tr("residual"), (-2.4, 2.4))
        marks.rule(right, y=0, color=style.GREY)
        self.curve, self.stems = marks.line(left, style.SLATE), marks.segments(right, style.AMBER)
        marks.dot(left).set_data(DOSE, KILLED / EXPOSED)
        self.heads = marks.dot(right, style.AMBER, ms=11)

    def update(self) -> str:
        degree = int(self.degree)
        self.model = fit(powers(DOSE, degree), KILLED, trials=EXPOSED)
        z = self.model.decision_function(powers(DOSE, degree))
        self.residuals = residuals(z)
        self.curve.set_data(DOSES, self.model.predict_proba(powers(DOSES, degree))[:, 1])
        self.stems.set_segments(marks.strokes(DOSE, 0, DOSE, self.residuals))
        self.heads.set_data(DOSE, self.residuals)
        return tr(
            "The deviance is {deviance:.2f}, on {left} degrees of freedom.",
            deviance=self.model.deviance,
            left=len(DOSE) - degree - 1,
        )
