"""Probabilities over the board, for any two of the three classes or for all of them."""

import numpy as np
from matplotlib.axes import Axes

from lrlib.common.types import Array
from lrlib.labs.engine import style
from lrlib.labs.engine.fields import Field, Probabilities, as_path


class Confidence(Field):
    """Each class's colour where it wins, one shade deeper at each tenth from 0.6 to 0.9."""

    def __init__(self, axes: Axes) -> None:
        super().__init__(axes, 56, animated=True)
        self.fill = self.layer(linewidths=0, antialiaseds=False)
        self.borders = self.layer(facecolors="none", edgecolors=style.INK, linewidths=1.8, zorder=1)

    def set(self, classes: list[int], Z: Array) -> None:
        paths, colours, borders = [], [], []
        by_class = np.ascontiguousarray(Z.T)
        for column, k in enumerate(classes):
            own, rivals = by_class[column], np.delete(by_class, column, axis=0)
            best = rivals.max(axis=0)
            log_odds = own - best - np.log(np.exp(rivals - best).sum(axis=0))
            paths += self.bands(own - best, [0, np.inf])
            paths += self.bands(log_odds, Probabilities.LEVELS[6:])
            colours += [style.tint(style.CLASS_COLOURS[k], s) for s in Probabilities.STRENGTHS]
            borders.append(as_path(self.contours(own - best).lines(0.0)))
        self.fill.set(paths=paths, facecolor=colours)
        self.borders.set_paths(borders[:-1])  # the others have drawn the last class's border
