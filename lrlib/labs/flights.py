"""The Challenger flights as the labs of many lessons draw them."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from lrlib import data
from lrlib.common.types import Array
from lrlib.labs.engine import marks, style
from lrlib.labs.one_feature import OneFeature
from lrlib.labs.tables import Rows
from lrlib.locale import tr
from lrlib.solvers import newton


class Flights(OneFeature):
    """The O-ring problem with temperature in "raw", "centred" or "standardised" units."""

    unit = "°F"

    def __init__(self, units: str = "standardised") -> None:
        X, y, names, _ = data.challenger()
        super().__init__(Rows(X, y, names, ["0", "1"], "damaged"), units)
        self.temperature = self.x
        self.degrees = self.grid = np.linspace(30, 90, 181)

    def solve(self) -> Array:
        """As the lessons do it."""
        return newton(self.objective, [0, 0], tol=0, max_steps=9).theta

    def errors(self, thetas: Array) -> Array:
        """How far each theta is from the best one, in the units chosen."""
        return np.hypot(*(thetas - self.best).T)

    def draw_data(self, axes: Axes, coldest: float = 48, named: bool = True) -> list[Line2D]:
        """Returns the markers: no damage, then damage."""
        axes.set(xlim=(coldest, 86), ylim=(-0.16, 1.16), yticks=[0, 0.5, 1])
        axes.set(xlabel=tr("launch temperature (°F)"), ylabel=tr("probability of damage"))
        if named:
            marks.label(axes, coldest + 1, -0.09, tr("no damage"), style.BLUE)
            marks.label(axes, 85.5, 1.09, tr("damage"), style.VERMILION, ha="right")
        return self.draw_rows(axes, marks.stacked(self.x, self.y))


def celsius(fahrenheit: float) -> str:
    return style.number((fahrenheit - 32) / 1.8, ".1f")


def flights_or(own: Rows | None, units: str = "standardised") -> OneFeature:
    return OneFeature(own, units) if own else Flights(units)
