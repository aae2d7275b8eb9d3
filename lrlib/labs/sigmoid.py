"""The labs of lesson 01."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lrlib import data
from lrlib.common.text import sentences
from lrlib.labs import tables
from lrlib.labs.engine import Choice, Lab, LogSlider, Pointer, Ruler, Slider, marks, style
from lrlib.labs.engine.fields import Probabilities
from lrlib.labs.engine.style import number
from lrlib.labs.flights import Flights
from lrlib.locale import tr
from lrlib.logistic import add_intercept, sigmoid
from lrlib.objectives import LogLoss
from lrlib.scaling import standardise
from lrlib.solvers import newton


class Squash(Lab):
    """A straight score, the probability that the sigmoid makes of it, and a least-squares line."""

    intercept = Slider("intercept θ₀", -5, 5, -1, 0.05)
    slope = Slider("slope θ₁", -1, 1, -0.1, 0.01)
    presets = {
        "Flat": {"slope": 0.0},
        "A good fit": {"intercept": -1.1, "slope": -0.23},
        "A cliff": {"intercept": -5.0, "slope": -1.0},
    }

    def draw(self, figure: Figure) -> None:
        self.flights = flights = Flights("centred")
        left, right = figure.subplots(1, 2, width_ratios=[2, 3])
        left.set(xlim=(38, 86), ylim=(-8, 8), title=tr("A straight score"))
        left.set(xlabel=tr("launch temperature (°F)"), ylabel=tr("score z"))
        marks.rule(left, y=0)
        flights.draw_data(right, coldest=38)
        right.set(ylim=(-0.4, 1.5), title=tr("and its sigmoid"))
        for band in ((-0.4, 0), (1, 1.5)):
            right.axhspan(*band, color=style.tint(style.GREY, 0.1), zorder=0)
        self.straight = flights.rows(flights.degrees) @ np.linalg.lstsq(flights.X, flights.y)[0]
        right.plot(flights.degrees, self.straight, color=style.SQUARED_ERROR, ls="--", lw=1.8)
        marks.label(right, 43.5, 1.39, tr("least-squares line"), style.SQUARED_ERROR)
        self.score, self.curve = marks.line(left), marks.line(right)
        self.zero, self.half = marks.dot(left), marks.dot(right)

    def update(self) -> str:
        flights, theta = self.flights, np.array([self.intercept, self.slope])
        self.score.set_data(flights.degrees, flights.rows(flights.degrees) @ theta)
        self.curve.set_data(*flights.curve(theta))
        crossing = flights.mean - self.intercept / self.slope if self.slope else np.nan
        self.zero.set_data([crossing], [0])
        self.half.set_data([crossing], [0.5])
        if not self.slope:
            return tr(
                "With no slope, every launch gets the same p = {p:.2f}.", p=sigmoid(self.intercept)
            )
        return sentences(
            tr("z = 0, and so p = ½, at {degrees} °F.", degrees=number(crossing, ".1f")),
            tr("Colder launches are riskier.")
            if self.slope < 0
            else tr("Warmer launches are riskier."),
        )


class ThreeScales(Lab):
    """One fitted curve as probability, odds or log-odds, and what doubling the odds does to it."""

    scale = Choice("show", ["probability", "odds", "log-odds"], redraws=True)
    temperature = Slider("temperature (°F)", 56, 82, 68, 0.5)
    presets = {
        "A rare event": {"temperature": 82.0},
        "A likely event": {"temperature": 56.0},
        "Straightened": {"scale": "log-odds"},
    }

    def draw(self, figure: Figure) -> None:
        self.flights = flights = Flights("raw")
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        scales: dict[str, Any] = {
            "probability": (sigmoid, (-0.04, 1.04), tr("probability of damage")),
            "odds": (np.exp, (-0.7, 18), tr("odds of damage")),
            "log-odds": (np.asarray, (-5, 4), tr("log-odds of damage")),
        }
        self.convert, limits, height = scales[self.scale]
        left.set(xlim=(51, 84), ylim=limits, xlabel=tr("launch temperature (°F)"))
        left.set(ylabel=height, title=tr("The fitted curve as {scale}", scale=tr(self.scale)))
        z = flights.rows(flights.degrees) @ flights.best
        left.plot(flights.degrees, self.convert(z), style.INK)
        self.colder = np.log(2) / -flights.best[1]
        right.set(xlim=(-0.6, 1.6), ylim=(0, 1))
        right.set(ylabel=tr("probability"), title=tr("Doubling the odds"))
        places = [tr("at the ring"), tr("{degrees:.0f} °F colder", degrees=self.colder)]
        right.set_xticks([0, 1], places)
        right.bar([0, 1], 1, width=0.6, color=style.tint(style.BLUE, 0.25))
        self.bars = right.bar([0, 1], 0, width=0.6, color=style.VERMILION, animated=True)
        marks.label(right, 0, 0.94, tr("no damage"), style.BLUE, ha="center", size=10)
        self.stair = marks.line(left, style.VERMILION, lw=1.6, zorder=2)
        self.here, self.there = marks.handle(left), marks.dot(left, style.VERMILION)
        self.draggable = [left]

    def update(self) -> str:
        at = self.temperature - np.array([0, self.colder])
        z = self.flights.rows(at) @ self.flights.best
        self.p, self.odds, shown = sigmoid(z), np.exp(z), self.convert(z)
        self.here.set_data(at[:1], shown[:1])
        self.there.set_data(at[1:], shown[1:])
        self.stair.set_data(at[[0, 1, 1]], shown[[0, 0, 1]])
        for bar, p in zip(self.bars, self.p, strict=True):
            bar.set_height(p)
        odds = style.checkable(lambda before: 2 * before, self.odds[0], ".3g")
        p = style.checkable(lambda both: both[1] / both[0], self.p, least=3)
        return tr(
            "The odds double, from {odds} to {doubled:.3g}. "
            "The probability goes from {p} to {then}: × {factor:.2f}.",
            odds=format(self.odds[0], odds), doubled=self.odds[1],
            p=format(self.p[0], p), then=format(self.p[1], p), factor=self.p[1] / self.p[0],
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(temperature=pointer.x)


class Boundary(tables.TableLab):
    """Probabilities over two features. Scaling theta sharpens them and leaves the boundary."""

    COLUMNS = 2
    factor = LogSlider("multiply θ by", 0.1, 10, 1.0)
    intercept = Slider("θ₀", -3, 3, 0.0, 0.1)
    first = Slider("θ₁", -2, 2, 1.5, 0.1)
    second = Slider("θ₂", -2, 2, 1.0, 0.1)
    presets = {"Timid": {"factor": 0.2}, "Bold": {"factor": 10.0}, "Shifted": {"intercept": 2.0}}

    def suit(self, rows: tables.Rows) -> tuple[tables.Controls, tables.Presets]:
        """θ weighs the standardised columns. A faint penalty gives it a start on any table."""
        objective = LogLoss(add_intercept(standardise(rows.X)), rows.y, 1e-3)
        best = newton(objective, np.zeros(3)).theta
        reach = max(2, 1.5 * np.abs(best).max())
        shift = float(np.clip(np.hypot(*best[1:]), 0.2, reach))
        intercept = Ruler("θ₀", -2 * reach, 2 * reach, best[0])
        first, second = (Ruler(name, -reach, reach, best[j]) for j, name in ((1, "θ₁"), (2, "θ₂")))
        shifted = {"intercept": intercept.nearest(best[0] + shift)}
        controls: tables.Controls = {"intercept": intercept, "first": first, "second": second}
        return controls, {**self.presets, "Shifted": shifted}

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        left.set_title(tr("From above: a shade for each tenth of p"))
        right.set(ylim=(-0.08, 1.08), yticks=[0, 0.5, 1], ylabel="p")
        right.set(xlabel=tr("distance from the boundary"), title=tr("From the side"))
        if own := self.own:
            points, self.y, look = own.X, own.y, tables.marker_look(len(own.y))
            mean, scale = points.mean(axis=0), points.std(axis=0)
            self.reach = max(5, np.hypot(*standardise(points).T).max())
            left.set(xlim=tables.window(points[:, 0], 0.06), ylim=tables.window(points[:, 1], 0.06))
            tables.name_axes(left, *own.names)
            tables.name_classes(figure, own)
            right.set_xlabel(tr("distance from the boundary (standardised)"))
        else:
            (points, self.y, *_), look = data.blobs(), {"ms": 7}
            mean, scale, self.reach = np.zeros(2), np.ones(2), 5
            left.set(xlim=(-4.6, 4.6), ylim=(-3.4, 3.4), aspect=1, xlabel="x₁", ylabel="x₂")
        right.set_xlim(-self.reach, self.reach)
        marks.rule(right, x=0)
        self.shading, self.profile = Probabilities(left, n=12), marks.line(right)
        self.X = add_intercept((points - mean) / scale)
        self.grid = add_intercept((self.shading.grid - mean) / scale)
        self.sideways = [marks.points(right, k, animated=True, **look) for k in (0, 1)]
        for k in (0, 1):
            marks.points(left, k, *points[self.y == k].T, animated=True, **look)

    def update(self) -> str:
        theta = self.factor * np.array([self.intercept, self.first, self.second])
        self.shading.set(self.grid @ theta)
        steepness, self.z = np.hypot(*theta[1:]), self.X @ theta
        across = np.linspace(-self.reach, self.reach, 301)
        scores = steepness * across if steepness else np.full_like(across, theta[0])
        self.profile.set_data(across, sigmoid(scores))
        for k, marked in enumerate(self.sideways):
            marked.set_data(self.z[self.y == k] / (steepness or np.nan), self.y[self.y == k])
        if not steepness:
            return tr(
                "With both slopes 0 there is no boundary: p = {p:.2f} everywhere.",
                p=sigmoid(theta[0]),
            )
        counts = tr(
            "θ = {theta} puts {right:,} of {rows:,} points on their own side, "
            "and gives {unsure:,} a p between 0.1 and 0.9.",
            theta=style.pair(theta, ".3g"),
            right=np.sum((self.z > 0) == self.y),
            rows=len(self.y),
            unsure=np.sum(np.abs(sigmoid(self.z) - 0.5) < 0.4),
        )
        return sentences(counts, tr("θ applies to the standardised columns.") if self.own else "")
