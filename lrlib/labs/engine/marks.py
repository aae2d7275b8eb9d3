"""Points, lines and labels in the course's style. Pass animated=True for any that will move."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from lrlib.common.types import Array
from lrlib.labs.engine import style
from lrlib.locale import tr


def line(axes: Axes, colour: str = style.INK, **look: Any) -> Line2D:
    """An empty moving line. Fill it with set_data."""
    look = {"color": colour, "animated": True, "zorder": 3, **look}
    return axes.plot([], [], **look)[0]


def dot(axes: Axes, colour: str = style.INK, **look: Any) -> Line2D:
    """Empty moving markers."""
    plain = {"ls": "", "marker": "o", "ms": 9, "mec": "white", "mew": 1, "zorder": 6}
    return line(axes, colour, **plain | look)


def handle(axes: Axes, colour: str = style.INK) -> Line2D:
    """A ring. Throughout the course it marks what can be dragged."""
    return dot(axes, colour, ms=15, mfc="#FFFFFFAA", mec=colour, mew=2.2, zorder=4, clip_on=False)


def points(axes: Axes, k: int, x: ArrayLike = (), y: ArrayLike = (), **look: Any) -> Line2D:
    """Rows of class k in that class's colour and shape. They stay put unless animated=True."""
    plain = {"marker": style.CLASS_MARKERS[k], "ms": 8, "mew": 0.7, "animated": False, "zorder": 5}
    marks = dot(axes, style.CLASS_COLOURS[k], **plain | look)
    marks.set_data(np.asarray(x), np.asarray(y))
    return marks


def stacked(x: Array, y: Array, tallest: float = np.inf) -> Array:
    """Heights for rows drawn at their 0/1 labels, stacked outwards where rows coincide."""
    places: defaultdict[Any, Iterator[int]] = defaultdict(count)
    below = np.array([next(places[row]) for row in zip(x, y, strict=True)])
    return y + (2 * y - 1) * min(0.045, tallest / max(below.max(), 1)) * below


def label(
    axes: Axes, x: float = 0, y: float = 0, text: str = "", colour: str = style.INK, **look: Any
) -> Text:
    """Words beside what they name, in its colour."""
    look = {"color": colour, "va": "center", "zorder": 7, **look}
    return axes.text(x, y, text, **look)


def segments(axes: Axes, colour: Any = style.GREY, **look: Any) -> LineCollection:
    """Empty moving strokes or bars. Fill them with set_segments(strokes(...))."""
    made = LineCollection([], **{"colors": colour, "animated": True, "zorder": 2} | look)
    axes.add_collection(made, autolim=False)
    return made


def strokes(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> Any:
    """Segments from (x0, y0) to (x1, y1). Any of the four may be a single number."""
    return np.stack(np.broadcast_arrays(x0, y0, x1, y1), axis=-1).reshape(-1, 2, 2)


def shade(axes: Axes, colour: Any, alpha: float | None = None) -> Polygon:
    """An empty moving area. Fill it with set_xy, as from `between`."""
    return axes.fill([0], [0], color=colour, alpha=alpha, lw=0, animated=True)[0]


def between(x: Array, one: Array, other: Array) -> Array:
    """The outline of the area between two curves."""
    return np.c_[np.r_[x, x[::-1]], np.r_[one, other[::-1]]]


def rule(axes: Axes, x: float | None = None, y: float | None = None, **look: Any) -> Line2D:
    """A faint reference line right across the axes, at this x or this y."""
    plain: dict[str, Any] = {"color": style.FAINT, "lw": 1, "zorder": 1} | look
    return axes.axvline(x, **plain) if x is not None else axes.axhline(y or 0, **plain)


def star(axes: Axes, at: ArrayLike = (np.nan, np.nan), **look: Any) -> Line2D:
    """The mark of a minimum."""
    look = {"marker": "*", "ms": 15, "mew": 0.6, "animated": False, "zorder": 2, **look}
    mark = dot(axes, **look)
    mark.set_data(*np.reshape(at, (-1, 2)).T)
    return mark


def aim(mark: Line2D, direction: Array) -> None:
    """Make a dot an arrowhead that points this way on the screen."""
    turn = Affine2D().rotate(float(np.arctan2(direction[1], direction[0])))
    head = [(1, 0), (-1, 0.75), (-0.5, 0), (-1, -0.75), (1, 0)]
    mark.set_marker(MarkerStyle(head, transform=turn))


class Arrow:
    """A moving arrow."""

    def __init__(self, axes: Axes, colour: str = style.INK) -> None:
        self.axes, self.shaft = axes, line(axes, colour, lw=2.2, zorder=7)
        self.head = dot(axes, colour, ms=13, mew=0, zorder=7)

    def set(self, tail: ArrayLike, tip: ArrayLike) -> None:
        ends = np.array([tail, tip], dtype=float)
        on_screen = np.diff(self.axes.transData.transform(ends), axis=0)[0]
        self.shaft.set_data(*ends.T)
        self.head.set_data(*ends[1:].T)
        self.head.set_visible(bool(np.hypot(*on_screen) > 0.06 * self.axes.figure.dpi))
        aim(self.head, on_screen)


class ErrorChart:
    """Distance from the optimum against step number, on a log axis."""

    def __init__(self, axes: Axes, steps: float, floor: int = -12, every: int = 3) -> None:
        self.axes, self.floor = axes, floor
        powers = range(0, floor - 1, -every)
        axes.set(xlim=(-0.02 * steps, 1.02 * steps), ylim=(floor - 0.04 * -floor, 0.25 * -floor))
        axes.set(xlabel=tr("step"), ylabel=tr("distance from the best θ"))
        axes.set_yticks(powers, [style.power_of_ten(power) for power in powers])
        axes.grid(axis="y", color=style.FAINT, lw=0.6)

    def line(self, solver: str, **look: Any) -> Line2D:
        return line(self.axes, **{"lw": 1.8, "ms": 4, **style.SOLVERS[solver], **look})

    def heights(self, errors: Array) -> Array:
        """Errors as heights on the chart, resting on its floor or its ceiling if past them."""
        return np.log10(np.clip(errors, 10.0**self.floor, 10.0 ** (0.14 * -self.floor)))

    def plot(self, curve: Line2D, errors: Array) -> None:
        curve.set_data(np.arange(len(errors)), self.heights(errors))


class Trail:
    """A solver's path. If the newest iterate is off the axes, an arrow at the edge points to it."""

    def __init__(self, axes: Axes, solver: str, **look: Any) -> None:
        own: dict[str, Any] = {"lw": 1.8, "ms": 4, "zorder": 5, **style.SOLVERS[solver], **look}
        self.axes, self.path = axes, line(axes, **own)
        self.head = dot(axes, own["color"], marker=own["marker"].replace(".", "o"), zorder=6)
        self.arrow = dot(axes, own["color"], ms=17, clip_on=False, zorder=8)

    def set(self, thetas: Array) -> None:
        low, high = np.transpose([self.axes.get_xlim(), self.axes.get_ylim()])
        centre, half = (low + high) / 2, (high - low) / 2
        offsets = (thetas - centre) / half
        reach = np.abs(offsets).max(axis=1, keepdims=True, initial=1)
        near = centre + half * offsets * np.minimum(1, 1e3 / reach)  # Agg overflows far away
        self.path.set_data(*near.T)
        self.head.set_data(*near[-1:].T)
        self.arrow.set_visible(bool(len(thetas) and reach[-1, 0] > 1))
        if self.arrow.get_visible():
            # Aim from the last iterate in view, so that the arrow sits where the path leaves.
            origin = np.vstack([[0, 0], offsets[reach[:, 0] <= 1]])[-1]
            way = offsets[-1] / reach[-1] - origin / reach[-1]
            exits = (np.sign(way) - origin)[way != 0] / way[way != 0]
            edge = np.clip(origin + exits.min() * way, -0.94, 0.94)
            self.arrow.set_data(*(centre + half * edge)[:, None])
            aim(self.arrow, way * self.axes.bbox.size)
