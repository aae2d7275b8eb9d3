"""The labs of lesson 12."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lrlib import data
from lrlib.categorical import softmax
from lrlib.common.types import Array
from lrlib.fitting import fit_one_vs_rest, fit_softmax
from lrlib.labs.engine import Choice, Lab, Pointer, Slider, Toggle, marks, style
from lrlib.labs.engine.fields import Regions
from lrlib.labs.engine.style import number
from lrlib.locale import tr, translatable
from lrlib.logistic import add_intercept, sigmoid
from lrlib.objectives import LogLoss, Softmax
from lrlib.solvers import newton

METHODS = ["one-vs-rest", "softmax"]
WEATHER = [
    translatable("drizzle"), translatable("fog"), translatable("rain"), translatable("snow"),
    translatable("sun"),
]  # fmt: skip
THREE_COLOURS = style.CLASS_COLOURS[:3]


class Shares(Lab):
    """Three scores are exponentiated, and each class gets its share of the total."""

    size = (9.0, 3.4)
    a = Slider("score of A", -4, 2, 1.8, 0.1)
    b = Slider("score of B", -4, 2, 1.2, 0.1)
    c = Slider("score of C", -4, 2, -0.2, 0.1)
    shift = Slider("add to all three", -1, 1, 0.0, 0.1)
    presets = {
        "All raised": {"shift": 1.0},
        "C catches up": {"c": 1.8},
        "C drops out": {"c": -4.0},
    }

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        left.set(xlim=(-5.3, 3.3), ylim=(-1.2, 23), xlabel=tr("score z"), ylabel=tr("exp(z)"))
        left.set_title(tr("Make each score positive"))
        scores = np.linspace(-5.3, 3.3, 100)
        left.plot(scores, np.exp(scores), color=style.FAINT, lw=3)
        marks.rule(left, y=0)
        self.stems = marks.segments(left, THREE_COLOURS, lw=5)
        self.rings = [marks.handle(left, colour) for colour in THREE_COLOURS]
        self.names = [
            marks.label(left, 0, 0, name, colour, weight="bold", ha="right", animated=True)
            for name, colour in zip("ABC", THREE_COLOURS, strict=True)
        ]
        right.set(ylim=(0, 1.05), ylabel=tr("probability"), title=tr("Divide by the total"))
        right.set_xticks(range(4), [*"ABC", tr("sum")])
        self.bars = right.bar(range(3), 0, color=THREE_COLOURS, animated=True)
        self.stack = right.bar([3] * 3, 0, color=THREE_COLOURS, ec="white", animated=True)
        self.draggable, self.held = [left], "a"

    def update(self) -> str:
        self.z = np.array([self.a, self.b, self.c]) + self.shift
        heights, self.p = np.exp(self.z), softmax(self.z)
        self.stems.set_segments(marks.strokes(self.z, 0, self.z, heights))
        for k, (z, height) in enumerate(zip(self.z, heights, strict=True)):
            self.rings[k].set_data([z], [height])
            ties = np.sum(np.abs(self.z[:k] - z) < 0.25)
            self.names[k].set_position((z - 0.08, height + 1.5 * (1 + ties)))
            self.bars[k].set_height(self.p[k])
            self.stack[k].set(y=self.p[:k].sum(), height=self.p[k])
        spec = style.checkable(lambda terms: [sum(terms), *terms / sum(terms)], heights)
        total = style.as_printed(heights, spec).sum()
        return tr(
            "{heights} ÷ {total} = {p}. A is {ratio} times as likely as B.",
            heights=style.pair(heights, spec), total=format(total, spec), p=style.pair(self.p),
            ratio=number(self.p[0] / self.p[1], ".2f"),
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        if pointer.phase == "down":
            self.held = "abc"[np.abs(self.z - pointer.x).argmin()]
        self.slide_to(**{self.held: pointer.x - self.shift})


class Masking(Lab):
    """One-vs-rest misses a small class that lies between two others. Softmax finds it."""

    middle = Slider("rows in the middle class", 5, 40, 10, 1)
    gap = Slider("distance to its neighbours", 1, 2.5, 2.0, 0.05)
    normalise = Toggle("divide one-vs-rest by its sum", False)
    presets = {
        "Divided by the sum": {"normalise": True},
        "Equal classes": {"middle": 40},
        "Crowded": {"gap": 1.0},
    }

    def draw(self, figure: Figure) -> None:
        self.x = np.linspace(-4.9, 4.9, 197)
        panels = figure.subplots(1, 2, sharey=True)
        self.panels = [MaskingPanel(axes, self.x) for axes in panels]
        for axes, title in zip(panels, METHODS, strict=True):
            axes.set_title(tr(title).capitalize())
        names = [tr("the rows"), tr("winner"), "0", "0.5", "1"]
        panels[0].set_yticks([-0.24, -0.07, 0, 0.5, 1], names)
        panels[0].set_ylabel(tr("probability"))
        panels[0].yaxis.set_label_coords(-0.11, 0.63)

    def update(self) -> str:
        table = data.masked_middle(int(self.middle), gap=self.gap)
        X, y, grid = add_intercept(table.X), table.y, add_intercept(self.x)
        apart = np.array([newton(LogLoss(X, y == k), [0, 0], tol=1e-5).theta for k in range(3)])
        together = newton(Softmax(X, y), np.zeros(6), tol=1e-5).theta.reshape(3, 2)
        scores = sigmoid(grid @ apart.T)
        if self.normalise:
            scores /= scores.sum(axis=1, keepdims=True)
        self.curves = [scores, softmax(grid @ together.T)]
        for panel, curves in zip(self.panels, self.curves, strict=True):
            panel.show(curves, table)
        self.found = [np.sum((X[y == 1] @ T.T).argmax(axis=1) == 1) for T in (apart, together)]
        return tr(
            "Of the {rows} middle rows, one-vs-rest finds {apart} and softmax finds {together}.",
            rows=self.middle, apart=self.found[0], together=self.found[1],
        )  # fmt: skip


class MaskingPanel:
    """A curve for each class, over a ribbon in the winner's colour and the rows themselves."""

    def __init__(self, axes: Axes, x: Array) -> None:
        self.x = x
        axes.set(xlim=(x[0], x[-1]), ylim=(-0.38, 1.14), xlabel=tr("feature x"))
        marks.rule(axes, y=0)
        self.curves = [marks.line(axes, colour) for colour in THREE_COLOURS]
        self.ribbons = [marks.line(axes, c, lw=9, solid_capstyle="butt") for c in THREE_COLOURS]
        self.rows = [marks.points(axes, k, ms=6, mew=0.4, animated=True) for k in range(3)]
        for k, colour in enumerate(THREE_COLOURS):
            name = tr("class {k}", k=k)
            marks.label(axes, 3.8 * (k - 1), 1.08, name, colour, ha="center", weight="bold")

    def show(self, curves: Array, table: data.Table) -> None:
        for k in range(3):
            self.curves[k].set_data(self.x, curves[:, k])
            self.ribbons[k].set_data(self.x, np.where(curves.argmax(axis=1) == k, -0.07, np.nan))
            x = table.X[table.y == k, 0]
            self.rows[k].set_data(x, np.full(len(x), -0.17 - 0.07 * k))


class WeatherMap(Lab):
    """Five kinds of Seattle day, and what one-vs-rest and softmax predict for a movable one."""

    size = (9.0, 3.7)
    high = Slider("day's high (°C)", -3, 36, 4.5, 0.5)
    low = Slider("night's low (°C)", -5, 20, 0.5, 0.5)
    wind = Slider("wind (m/s)", 1, 8, 4.5, 0.1)
    method = Choice("map by", METHODS, "softmax", redraws=True)
    presets = {
        "A summer day": {"high": 25.0, "low": 13.0, "wind": 2.5},
        "A winter gale": {"high": 2.0, "low": -2.0, "wind": 6.0},
        "The other map": {"method": "one-vs-rest"},
    }

    def draw(self, figure: Figure) -> None:
        self.table = table = data.weather()
        self.models = [fit(table.X, table.y) for fit in (fit_one_vs_rest, fit_softmax)]
        left, right = figure.subplots(1, 2, width_ratios=[1.15, 1])
        left.set(xlim=(-3, 36), xlabel=tr("day's high (°C)"))
        left.set(ylim=(-5, 20), ylabel=tr("night's low (°C)"))
        left.set_title(
            tr("One-vs-rest's winner; days of similar wind")
            if self.method == "one-vs-rest"
            else tr("Softmax's winner; days of similar wind")
        )
        self.regions = Regions(left, 5, n=50)
        marks.shade(left, style.tint(style.GREY, 0.08)).set_xy([(-3, -3), (20, 20), (-3, 20)])
        impossible = tr("a low cannot be\nabove the high")
        marks.label(left, -2, 17, impossible, style.GREY, size=10, animated=True)
        self.days = [marks.points(left, k, ms=5.5, mew=0.3, animated=True) for k in range(5)]
        self.ring, self.draggable = marks.handle(left), [left]
        self.ring.set_zorder(6)
        places, colours = np.arange(5), style.CLASS_COLOURS
        right.set(ylim=(-0.09, 1), ylabel=tr("probability at the ring"))
        right.set_title(tr("One-vs-rest (hollow), softmax (solid)"))
        right.set_xticks(places, [tr(kind) for kind in WEATHER])
        for k in range(5):
            marks.points(right, k, [k], [-0.045])
        self.bars = [
            right.bar(places - 0.2, 0, 0.34, fc="white", ec=colours, lw=1.8, animated=True),
            right.bar(places + 0.2, 0, 0.36, color=colours, animated=True),
        ]

    def update(self) -> str:
        X, y, grid = self.table.X, self.table.y, self.regions.grid
        mapped = self.models[METHODS.index(self.method)]
        self.regions.set(mapped.predict_proba(np.insert(grid, 2, self.wind, axis=1)))
        for days, kind in zip(self.days, WEATHER, strict=True):
            days.set_data(*X[(y == kind) & (np.abs(X[:, 2] - self.wind) <= 1), :2].T)
        self.ring.set_data([self.high], [self.low])
        day = [self.high, self.low, self.wind]
        self.p = [model.predict_proba(day)[0] for model in self.models]
        for bars, p in zip(self.bars, self.p, strict=True):
            for bar, height in zip(bars, p, strict=True):
                bar.set_height(height)
        if self.low > self.high:
            return tr("No day has its low above its high, yet both models answer with no warning.")
        apart, together = (tr(WEATHER[p.argmax()]) for p in self.p)
        return tr(
            "One-vs-rest, divided by its sum, says {apart} ({p:.2f}). "
            "Softmax says {together} ({q:.2f}).",
            apart=apart, p=self.p[0].max(), together=together, q=self.p[1].max(),
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(high=pointer.x, low=pointer.y)
