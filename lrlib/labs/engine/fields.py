"""Shading for functions of two variables: cost surfaces, probabilities and class regions.

They are filled contours rather than images, which Matplotlib would resample on every frame.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from numpy.typing import ArrayLike

from lrlib.common.types import Array
from lrlib.labs.engine import style
from lrlib.logistic import slopes
from lrlib.objectives import LogLoss


class Field:
    """A grid over the axes, whose limits must be set already. `grid` has a row for each point."""

    def __init__(self, axes: Axes, n: int, animated: bool) -> None:
        self.axes, self.animated = axes, animated
        self.xs, self.ys = np.linspace(*axes.get_xlim(), n), np.linspace(*axes.get_ylim(), n)
        self.grid = np.stack(np.meshgrid(self.xs, self.ys), axis=-1).reshape(-1, 2)

    def layer(self, **look: Any) -> PathCollection:
        made = PathCollection([], animated=self.animated, **{"zorder": 0} | look)
        self.axes.add_collection(made, autolim=False)
        return made

    def contours(self, values: Array) -> Any:
        z = values.reshape(len(self.ys), len(self.xs))
        kinds = {"fill_type": "ChunkCombinedCode", "line_type": "ChunkCombinedCode"}
        return contour_generator(self.xs, self.ys, z, **kinds)  # type: ignore[arg-type]

    def bands(self, values: Array, levels: ArrayLike) -> list[Path]:
        found = self.contours(values)
        return [as_path(found.filled(*pair)) for pair in pairwise(np.asarray(levels))]


def as_path(contour: Any) -> Path:
    (vertices,), (codes,) = contour
    return Path(np.empty((0, 2))) if vertices is None else Path(vertices, codes)


class Surface(Field):
    """A cost over (intercept, slope), as a contour map that is lightest at the bottom."""

    # Heights above the lowest point, as shares of the range: close together near the floor.
    LEVELS = np.array([0, *np.geomspace(0.002, 0.7, 11), 1.01])

    def __init__(self, axes: Axes, n: int = 120, animated: bool = False) -> None:
        super().__init__(axes, n, animated)
        colours = [style.tint(style.SLATE, s) for s in np.linspace(0, 0.24, len(self.LEVELS) - 1)]
        lines = style.tint(style.SLATE, 0.38)
        self.fill = self.layer(facecolors=colours, edgecolors=[lines], linewidths=0.5)

    def costs(self, objective: LogLoss) -> Array:
        """The objective's cost at every point of `grid`."""
        penalty = objective.l2 / 2 * np.sum(slopes(self.grid) ** 2, axis=1)
        return objective.loss(self.grid @ objective.X.T).mean(axis=1) + penalty

    def show(self, objective: LogLoss) -> None:
        self.set(self.costs(objective))

    def set(self, costs: Array, levels: ArrayLike | None = None) -> None:
        """Shade any costs given on `grid`. Levels, if given, are 13 costs in rising order."""
        if levels is None:
            levels = costs.min() - 1e-12 + self.LEVELS * (np.ptp(costs) + 1e-9)
        self.fill.set_paths(self.bands(costs, levels))


class Probabilities(Field):
    """P(y = 1) over two features, in tenths from blue to vermilion, with the line where it is 1/2.

    It moves, so points that should show on top of it must be animated too.
    """

    STRENGTHS = np.linspace(0.04, 0.36, 5)
    TENTHS = np.arange(1, 10) / 10
    LEVELS = np.array([-np.inf, *np.log(TENTHS / (1 - TENTHS)), np.inf])

    def __init__(self, axes: Axes, n: int = 60) -> None:
        super().__init__(axes, n, animated=True)
        colours = [style.tint(style.BLUE, s) for s in self.STRENGTHS[::-1]]
        colours += [style.tint(style.VERMILION, s) for s in self.STRENGTHS]
        self.fill = self.layer(facecolors=colours, linewidths=0, antialiaseds=False)
        self.boundary = self.layer(facecolors="none", edgecolors=style.INK, linewidths=2, zorder=1)

    def set(self, z: Array) -> None:
        """Shade the scores z, given on `grid`."""
        self.fill.set_paths(self.bands(z, self.LEVELS))
        self.boundary.set_paths([as_path(self.contours(z).lines(0.0))])


class Regions(Field):
    """Where each of K classes has the highest score. It moves, like Probabilities."""

    def __init__(self, axes: Axes, classes: int, n: int, animated: bool = True) -> None:
        super().__init__(axes, n, animated)
        colours = [style.tint(colour, 0.2) for colour in style.CLASS_COLOURS[:classes]]
        self.fill = self.layer(facecolors=colours, edgecolors="white", linewidths=1.5)

    def set(self, Z: Array) -> None:
        """Shade the scores Z, with a row for each point of `grid` and a column for each class."""
        by_class = np.ascontiguousarray(Z.T)
        leads = (z - np.delete(by_class, k, axis=0).max(axis=0) for k, z in enumerate(by_class))
        self.fill.set_paths([self.bands(lead, [0, np.inf])[0] for lead in leads])
