"""Two classes along one feature, as the labs of many lessons draw them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from lrlib.common.types import Array
from lrlib.labs.engine import Ruler, marks, style
from lrlib.labs.engine.fields import Surface
from lrlib.labs.tables import Rows, marker_look, name_axes, window
from lrlib.locale import tr
from lrlib.logistic import add_intercept, log_loss, sigmoid
from lrlib.objectives import LogLoss
from lrlib.solvers import newton

MOST_STROKES, GROUPS = 40, 60


class OneFeature:
    """The problem in "raw", "centred" or "standardised" units, and the pictures of it."""

    unit = ""  # of the feature, if it is known

    def __init__(self, rows: Rows, units: str = "standardised", margin: float = 0.06) -> None:
        self.table, self.units, self.x, self.y = rows, units, rows.X[:, 0], rows.y
        self.mean = 0.0 if units == "raw" else float(self.x.mean())
        self.scale = float(self.x.std()) if units == "standardised" else 1.0
        self.X = self.rows(self.x)
        self.objective = LogLoss(self.X, self.y)
        self.colours = [style.CLASS_COLOURS[k] for k in self.y]
        self.span = window(self.x, margin)
        self.grid = np.linspace(*self.span, 400)
        self.told = Ruler("", *self.span, 0).told
        # The rows that get a stroke each: all, or an even sample of both classes.
        ordered = np.lexsort((self.x, self.y))
        self.sample = np.sort(ordered[evenly(len(ordered), MOST_STROKES)])
        self.best = self.solve()

    def solve(self) -> Array:
        """The best theta. It is found in standardised units, where no offset can hide it."""
        centre, spread = self.x.mean(), self.x.std()
        plain = LogLoss(add_intercept((self.x - centre) / spread), self.y)
        intercept, slope = newton(plain, [0, 0], tol=1e-15, max_steps=50).theta
        return np.array(
            [intercept + slope * (self.mean - centre) / spread, slope * self.scale / spread]
        )

    def rows(self, x: Any) -> Array:
        return add_intercept((np.atleast_1d(x) - self.mean) / self.scale)

    def curve(self, theta: Any) -> tuple[Array, Array]:
        """Values of the feature and their probabilities, ready for set_data."""
        return self.grid, sigmoid(self.rows(self.grid) @ np.clip(theta, -1e200, 1e200))

    def errors(self, thetas: Array) -> Array:
        """How far each theta is from the best one, in standardised units."""
        intercepts, slopes = np.clip(thetas - self.best, -1e200, 1e200).T
        return np.hypot(intercepts + slopes * self.X[:, 1].mean(), slopes * self.X[:, 1].std())

    def draw_gaps(self, axes: Axes, **look: Any) -> Any:
        return marks.segments(axes, [self.colours[i] for i in self.sample], **look)

    def gaps(self, theta: Any) -> Any:
        """A stroke from each sampled row's label to its probability."""
        x, y = self.x[self.sample], self.y[self.sample]
        return marks.strokes(x, y, x, sigmoid(self.X[self.sample] @ theta))

    def draw_rows(self, axes: Axes, heights: Array, **look: Any) -> list[Line2D]:
        for k in (0, 1):
            marks.rule(axes, y=k)
        classes = enumerate([self.y == 0, self.y == 1])
        return [marks.points(axes, k, self.x[own], heights[own], **look) for k, own in classes]

    def draw_data(self, axes: Axes, *, named: bool = True) -> list[Line2D]:
        """Returns the markers of class 0, then of class 1."""
        classes, edge = self.table.classes, 0.3 if named else 0.18
        axes.set(xlim=self.span, ylim=(-edge, 1 + edge), yticks=[0, 0.5, 1])
        name_axes(axes, self.table.names[0], f"p({classes[1]})")
        look = {"transform": axes.get_yaxis_transform(), "size": 10, **style.as_typed()}
        for k in (0, 1) if named else ():
            marks.label(axes, 0.02, (-0.23, 1.23)[k], classes[k], style.CLASS_COLOURS[k], **look)
        heights = marks.stacked(self.x, self.y, tallest=0.14)
        return self.draw_rows(axes, heights, **marker_look(len(self.y)))

    def draw_surface(
        self, axes: Axes, intercepts: tuple[float, float], slopes: tuple[float, float]
    ) -> None:
        if self.units == "standardised":
            up = tr("slope θ₁ (per standard deviation)")
        elif self.unit:
            up = tr("slope θ₁ (per {unit})", unit=self.unit)
        else:
            up = tr("slope θ₁ (per unit)")
        axes.set(xlim=intercepts, ylim=slopes, xlabel=tr("intercept θ₀"), ylabel=up)
        surface = Surface(axes, n=300 if self.units == "raw" else 120)
        surface.set(self.costs(surface.grid))
        marks.star(axes, self.best)

    def costs(self, thetas: Array) -> Array:
        """The cost of many thetas, near enough for a map: neighbouring rows count as one."""
        total = np.zeros(len(thetas))
        for k in (0, 1):
            own = np.sort(self.X[self.y == k, 1])
            for group in np.array_split(own, min(len(own), GROUPS)):
                total += len(group) * log_loss(thetas @ [1, group.mean()], k)
        return total / len(self.y)


def evenly(count: int, most: int) -> Any:
    """At most so many of the numbers below `count`, with the first and the last among them."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
