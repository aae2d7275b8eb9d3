"""How far the curve fitted to the flights can be trusted."""

from contextlib import suppress
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.fitting import Z_95, SeparationError, fit
from lrlib.labs import tables
from lrlib.labs.engine import Lab, Pointer, Ruler, Slider, Timeline, marks, style
from lrlib.labs.engine.style import number
from lrlib.labs.flights import Flights, celsius
from lrlib.labs.one_feature import OneFeature
from lrlib.locale import tr, tr_count, translatable
from lrlib.logistic import add_intercept, sigmoid
from lrlib.objectives import LogLoss
from lrlib.solvers import newton

DEGREES = np.linspace(28, 86, 88)


def score_limits(theta: Array, covariance: Array, rows: Array) -> Array:
    """Three rows: the low end of the score's 95% interval, the score, and the high end."""
    errors = np.sqrt(np.sum(rows @ covariance * rows, axis=1))
    return rows @ theta + np.outer([-Z_95, 0, Z_95], errors)


def chance(p: float, digits: int) -> str:
    ends: dict[float, str] = {0: tr("nearly 0"), 1: tr("nearly 1")}
    return ends.get(round(p, digits), f"{p:.{digits}f}")


class Band:
    """A moving curve, in its shaded interval."""

    def __init__(self, axes: Axes, x: Array) -> None:
        self.x, self.shade, self.curve = x, marks.shade(axes, style.SLATE, 0.2), marks.line(axes)

    def set(self, limits: Array) -> None:
        low, middle, high = limits
        self.shade.set_xy(marks.between(self.x, low, high))
        self.curve.set_data(self.x, middle)


class LeftOut(Lab):
    """The flights with damage show no pattern until those without it are put beside them."""

    size = (9.0, 3.4)
    restored = Slider("undamaged flights shown", 0, 16, 16, 1)
    presets = {"Damage only": {"restored": 0}, "Half of them": {"restored": 8}}

    def draw(self, figure: Figure) -> None:
        self.flights, (left, right) = Flights("raw"), figure.subplots(1, 2)
        self.flights.draw_data(left, named=False)[0].remove()
        self.undamaged = self.flights.draw_data(right)[0]
        left.set_title(tr("The flights with damage"))
        right.set_title(tr("With the others put back"))
        for axes in (left, right):
            marks.rule(axes, x=65, color=style.GREY, ls=":")
        self.undamaged.set_animated(True)
        self.places = np.array(self.undamaged.get_data())
        self.curve = marks.line(right)

    def update(self) -> str:
        flights = self.flights
        shown = (flights.y == 1) | (np.cumsum(flights.y == 0) <= self.restored)
        self.undamaged.set_data(*self.places[:, : int(self.restored)])
        y, cold = flights.y[shown], flights.temperature[shown] < 65
        self.curve.set_visible(self.restored > 0)
        if self.restored:
            self.theta = newton(LogLoss(flights.X[shown], y), [0, 0]).theta
            self.curve.set_data(*flights.curve(self.theta))
        counts = tr(
            "Damage on {cold_damaged} of {cold} flights below 65 °F (18 °C), "
            "and on {warm_damaged} of {warm} above.",
            cold_damaged=y[cold].sum(), cold=cold.sum(),
            warm_damaged=y[~cold].sum(), warm=np.sum(~cold),
        )  # fmt: skip
        no_curve = tr("With only one label there is no curve to fit.")
        return sentences(counts, "" if self.restored else no_curve)


class ConfidenceBand(tables.TableLab):
    """The 95% interval of the score at each temperature, and the same interval as a probability."""

    MARGIN = 0.4  # how far the picture goes past a table's rows, as a share of their range
    temperature = Slider("temperature (°F)", 30, 85, 31, 1)
    copies = Slider("times as many flights", 1, 16, 1, 1)
    presets = {
        "Among the flights": {"temperature": 70},
        "The coldest flight": {"temperature": 53},
        "28 January 1986": {"temperature": 31},
        "Four times the flights": {"copies": 4},
    }

    def suit(self, rows: tables.Rows) -> tuple[tables.Controls, tables.Presets]:
        rows.best_fit("ConfidenceBand")
        x = rows.X[:, 0]
        low, high = tables.window(x, 0.9 * self.MARGIN)
        place = Ruler(rows.names[0], low, high, float(np.quantile(x, 0.9)))
        copies = Slider(tr("times as many rows"), 1, 16, 1, 1)
        return {"temperature": place, "copies": copies}, {
            translatable("Among the rows"): {"temperature": place.nearest(float(np.median(x)))},
            translatable("The lowest row"): {"temperature": place.nearest(x.min())},
            translatable("Beyond the rows"): {"temperature": place.high},
            translatable("Four times the rows"): {"copies": 4},
        }

    def draw(self, figure: Figure) -> None:
        left, right = self.draggable = list(figure.subplots(1, 2))
        problem = OneFeature(self.own, margin=self.MARGIN) if self.own else Flights("raw")
        self.problem, self.covariance = problem, fit(problem.X[:, 1], problem.y).covariance
        if isinstance(problem, Flights):
            self.x, unseen = DEGREES, [(0, problem.x.min())]
            problem.draw_data(right, DEGREES[0], named=False)
            left.set(xlabel=right.get_xlabel(), ylim=(-9.5, 17.5))
            marks.label(
                left, 40.5, -6, tr("no flight had\nbeen this cold"), style.SLATE, ha="center"
            )
        else:
            self.x = problem.grid
            unseen = [(self.x[0], problem.x.min()), (problem.x.max(), self.x[-1])]
            problem.draw_data(right, named=False)
            widest = score_limits(problem.best, self.covariance, problem.rows(self.x))
            left.set(xlim=problem.span, ylim=tables.window([0, *widest.flat], 0.05))
            tables.name_axes(left, tr("{name} (blue: no rows)", name=right.get_xlabel()), "")
        left.set(xlim=right.get_xlim(), ylabel=tr("score z (log-odds)"))
        left.set_title(tr("The score, ± 1.96 standard errors"))
        right.set_title(tr("The same band, through the sigmoid"))
        marks.rule(left, y=0, color=style.GREY)
        for axes, span in product(self.draggable, unseen):
            axes.axvspan(*span, color=style.tint(style.SKY, 0.12), zorder=0)
        self.bands = [Band(axes, self.x) for axes in self.draggable]
        self.bars = [
            marks.line(a, style.PURPLE, marker="_", ms=11, mew=2.4) for a in self.draggable
        ]
        self.rings = [marks.handle(axes, style.PURPLE) for axes in self.draggable]

    def update(self) -> str:
        problem = self.problem
        fitted, m = (problem.best, self.covariance / self.copies), len(problem.y) * self.copies
        band = score_limits(*fitted, problem.rows(self.x))
        z = score_limits(*fitted, problem.rows(self.temperature))[:, 0]
        self.p = low, best, high = sigmoid(z)
        for k, (limits, here) in enumerate([(band, z), (sigmoid(band), self.p)]):
            self.bands[k].set(limits)
            self.bars[k].set_data([self.temperature] * 2, here[::2])
            self.rings[k].set_data([self.temperature], [here[1]])
        if self.own:
            digits = int(np.clip(2 - np.log10(high - low + 1e-9), 2, 6))  # enough to show its width
            bottom, middle, top = (chance(p, digits) for p in self.p)
            return tr(
                "At {name} = {value}, the fit's p is {p}. "
                "From {rows:,} rows, the 95% interval is {low} to {high}.",
                name=self.own.names[0], value=problem.told(self.temperature), p=middle,
                rows=m, low=bottom, high=top,
            )  # fmt: skip
        bottom, middle = (f"{p:.{4 if p > 0.99 else 2}f}" for p in (low, best))
        top = tr("nearly 1") if high > 0.995 else f"{high:.2f}"
        return tr(
            "At {degrees} °F ({celsius} °C) the fit says p = {p}. "
            "From {flights} flights, the 95% interval is {low} to {high}.",
            degrees=self.temperature, celsius=celsius(self.temperature), p=middle,
            flights=m, low=bottom, high=top,
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(temperature=pointer.x)


class Bootstrap(Lab):
    """Curves fitted to resamples of the flights make a fan, and their slopes a histogram."""

    RESAMPLES, EDGES = 200, np.linspace(-0.8, 0.1, 19)
    frame = Timeline("resample", last=RESAMPLES, default=RESAMPLES, milliseconds=120)
    presets = {
        "The real flights": {"frame": 0},
        "One resample": {"frame": 1},
        "Separated": {"frame": 36},
    }

    def refit(self) -> None:
        """Entry 0 is the flights themselves. A separated resample has NaN for its theta."""
        x, y = self.flights.temperature, self.flights.y
        drawn = np.random.default_rng(0).integers(len(y), size=(self.RESAMPLES, len(y)))
        self.rows = np.vstack([np.arange(len(y)), drawn])
        self.thetas = np.full((len(self.rows), 2), np.nan)
        for k, rows in enumerate(self.rows):
            with suppress(SeparationError):
                self.thetas[k] = fit(x[rows], y[rows]).theta
        self.fitted = np.isfinite(self.thetas[:, 1])
        heights = sigmoid(np.nan_to_num(self.thetas) @ add_intercept(DEGREES).T)
        self.curves = np.stack(np.broadcast_arrays(DEGREES, heights), axis=-1)

    def draw(self, figure: Figure) -> None:
        self.flights = flights = Flights("raw")
        self.refit()
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        self.points = flights.draw_data(left, DEGREES[0], named=False)
        left.set_title(tr("A curve for each resample (the newest is bold)"))
        left.set_ylim(-0.3, 1.25)  # room for the stacks of repeated flights
        for points in self.points:
            points.set_animated(True)
        self.fan = marks.segments(left, (style.SLATE, 0.16), lw=1)
        self.newest = marks.line(left, style.PURPLE)
        right.set(xlim=(-0.9, 0.12), ylim=(0, 52), title=tr("Their slopes"))
        right.set(xlabel=tr("slope θ₁ (per °F)"), ylabel=tr("resamples"))
        self.bars = right.stairs(
            np.zeros(18), self.EDGES, fill=True, color=style.tint(style.SLATE, 0.5), animated=True
        )
        reach = Z_95 * fit(flights.temperature, flights.y).standard_errors[1]
        ends = flights.best[1] + np.array([-reach, reach])
        right.plot(ends, [47, 47], color=style.INK, lw=1.6, marker="|", ms=9, mew=1.6)
        marks.star(right, [flights.best[1], 47])
        marks.label(
            right, ends[0] - 0.04, 47, tr("95% interval\nfrom the Hessian"), ha="right", size=10
        )
        self.mark = marks.dot(right, style.PURPLE, clip_on=False)

    def update(self) -> str:
        k = int(self.frame)
        so_far = 1 + np.flatnonzero(self.fitted[1 : k + 1])
        x, y = self.flights.temperature[self.rows[k]], self.flights.y[self.rows[k]]
        for label, points in enumerate(self.points):
            points.set_data(x[y == label], marks.stacked(x, y)[y == label])
        self.fan.set_segments(list(self.curves[so_far]))
        if self.fitted[k]:
            self.newest.set(data=self.curves[k].T, ls="-")
        else:  # ever steeper curves fit ever better, and tend to this step
            cliff = (x[y == 1].max() + x[y == 0].min()) / 2
            self.newest.set(data=([DEGREES[0], cliff, cliff, DEGREES[-1]], [1, 1, 0, 0]), ls="--")
        slopes = self.thetas[:, 1]
        self.bars.set_data(np.histogram(slopes[so_far], self.EDGES)[0])
        self.mark.set_data([slopes[k]], [0])
        self.separated = k - len(so_far)
        slope = number(slopes[k], ".2f")
        if k == 0:
            return tr("The {count} real flights give the slope {slope}.", count=len(y), slope=slope)
        return sentences(
            tr("Resample {k} has slope {slope}.", k=k, slope=slope)
            if self.fitted[k]
            else tr("Resample {k} is separated, and has no best fit.", k=k),
            tr_count(
                "So far: {count} curve, and {separated} separated.",
                "So far: {count} curves, and {separated} separated.",
                len(so_far),
                separated=self.separated,
            ),
        )
