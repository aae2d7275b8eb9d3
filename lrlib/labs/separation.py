"""The labs of lesson 08."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from lrlib import data
from lrlib.common.types import Array
from lrlib.features import polynomial_features
from lrlib.labs.engine import Lab, LogSlider, Pointer, Slider, Toggle, marks, style
from lrlib.labs.engine.fields import Probabilities
from lrlib.labs.engine.style import number
from lrlib.locale import tr, translatable
from lrlib.logistic import add_intercept, cost
from lrlib.objectives import LogLoss
from lrlib.solvers import newton

APART = {"across": 0.4, "up": 0.2}
# The edge that the point crosses has odd ends, so that no notch of a slider lies exactly on it.
ZEROS = [(-0.613, 1.407), (-0.281, -1.296), (-1.3, 0.5), (-1.1, -0.6), (-1.9, 1.1), (-1.7, -1.5)]
ZEROS += [(-2.6, 0.2), (-2.0, -0.3), (-2.4, -0.9), (-1.4, 1.7)]
ONES = [(0.9, 1.3), (1.1, -1.1), (1.4, 0.2), (1.9, 1.6), (2.0, -0.5), (2.6, 0.6), (1.8, -1.6)]
ONES += [(2.1, 0.8), (2.5, -0.9), (1.4, 0.9)]


class DragApart(Lab):
    """Drag one point until the classes are separated, and the cost has no minimum."""

    size, LONGEST = (9.0, 3.9), 12
    across = Slider("the point's x₁", -3, 3, -1.45, 0.01)
    up = Slider("the point's x₂", -2.2, 2.2, 0.0, 0.01)
    presets = {
        "Deep inside": {"across": -2.2, "up": 0.4},
        "On the brink": {"across": -0.45, "up": 0.0},
        "Separated": APART,
    }

    def penalty(self) -> float:
        return 0.0

    def draw(self, figure: Figure) -> None:
        plane, valley = figure.subplots(1, 2, width_ratios=[1.2, 1])
        plane.set(xlim=(-3, 3), ylim=(-2.2, 2.2), xlabel="x₁", ylabel="x₂")
        plane.set_title(tr("Drag the ring"))
        self.field = Probabilities(plane, n=3)  # the scores are linear, so the corners are enough
        self.outlines = [marks.line(plane, style.CLASS_COLOURS[k], lw=1.1) for k in (0, 1)]
        self.points = [marks.points(plane, k, ms=9, animated=True, clip_on=False) for k in (0, 1)]
        self.ring, self.draggable = marks.handle(plane), [plane]
        valley.set(xlim=(0, self.LONGEST), ylim=(-0.04, 0.75))
        valley.set_title(tr("The cost as θ is scaled up"))
        valley.set(xlabel=tr("steepness: the length of (θ₁, θ₂)"), ylabel=tr("cost J"))
        marks.rule(valley, y=0)
        self.lengths = self.LONGEST * np.linspace(0, 1, 100) ** 2
        self.valley = marks.line(valley, style.LOG_LOSS, lw=3)
        self.star = marks.star(valley, animated=True, ms=20, zorder=6)
        self.away = marks.Arrow(valley)
        self.verdict = marks.label(valley, weight="bold", ha="center", animated=True)

    def update(self) -> str:
        from scipy.spatial import ConvexHull

        rows = np.array([*ZEROS, *ONES, (self.across, self.up)])
        y = np.arange(len(rows)) >= len(ZEROS)
        self.objective = objective = LogLoss(add_intercept(rows), y, self.penalty())
        self.theta = theta = newton(objective, np.zeros(3)).theta
        z, self.steepness = objective.X @ theta, float(np.hypot(*theta[1:]))
        self.endless = bool(np.all((z > 0) == y)) and not objective.l2
        self.field.set(add_intercept(self.field.grid) @ theta * (1e3 if self.endless else 1))
        for k in (0, 1):
            corners = rows[y == k][ConvexHull(rows[y == k]).vertices]
            self.outlines[k].set_data(*np.vstack([corners, corners[0]]).T)
            self.points[k].set_data(*rows[y == k].T)
        self.ring.set_data([self.across], [self.up])
        self.losses = objective.loss(np.outer(self.lengths, z / self.steepness)).mean(axis=1)
        self.valley.set_data(self.lengths, self.losses + objective.l2 / 2 * self.lengths**2)
        self.mark_the_bottom(objective.cost(theta))
        if self.endless:
            return tr("Separated. A steeper curve always costs less, so there is no best fit.")
        return tr(
            "The best fit has steepness {steepness} and cost {cost:.3f}. "
            "It gets {right} of {rows} right.",
            steepness=number(self.steepness), cost=objective.cost(theta),
            right=np.sum((z > 0) == y), rows=len(y),
        )  # fmt: skip

    def mark_the_bottom(self, height: float) -> None:
        gone, end = self.endless or self.steepness > self.LONGEST, self.LONGEST
        self.star.set_visible(not gone)
        self.star.set_data([self.steepness], [height])
        level = float(np.asarray(self.valley.get_ydata())[-20]) + 0.07 if gone else np.nan
        self.away.set((0.66 * end, level), (0.96 * end, level))
        self.verdict.set_text(tr("no minimum") if self.endless else tr("best fit"))
        beside = (float(np.clip(self.steepness, 0.1 * end, 0.9 * end)), height - 0.07)
        if height < 0.12:
            beside = (beside[0], height + 0.07)
        self.verdict.set_position((0.8 * end, level + 0.06) if gone else beside)

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(across=pointer.x, up=pointer.y)


class BottomRestored(DragApart):
    """On separated classes, a penalty on steepness gives the cost a minimum again."""

    across = Slider("the point's x₁", -3, 3, APART["across"], 0.01)
    up = Slider("the point's x₂", -2.2, 2.2, APART["up"], 0.01)
    l2 = LogSlider("penalty l2", 1e-4, 3, 0.01)
    presets = {"Faint": {"l2": 1e-4}, "Heavy": {"l2": 1.0}}

    def penalty(self) -> float:
        return self.l2

    def draw(self, figure: Figure) -> None:
        super().draw(figure)
        valley = figure.axes[1]
        self.parts = [
            marks.line(valley, style.GREY, lw=1.5, ls=":"),
            marks.line(valley, style.GREEN, lw=1.8, ls="--"),
        ]
        valley.set_title(tr("Loss (dotted) + penalty (dashed)"))
        self.verdict.set_visible(False)

    def update(self) -> str:
        readout = super().update()
        self.parts[0].set_data(self.lengths, self.losses)
        self.parts[1].set_data(self.lengths, np.asarray(self.valley.get_ydata()) - self.losses)
        return readout


class Overfit(Lab):
    """A polynomial boundary, with its loss on the training rows and on rows held out."""

    size, CEILING = (9.0, 3.7), 1.0
    DEGREES, POWERS = np.arange(1, 9), np.arange(-6, 0.5, 0.5)
    SETS = (
        (translatable("training"), style.GREY, "o"),
        (translatable("held out"), style.GREEN, "s"),
    )
    degree = Slider("degree", 1, 8, 6, 1)
    l2 = LogSlider("penalty l2", 1e-6, 1, 1e-5, step=0.5)
    reveal = Toggle("show the held-out rows", False)
    presets = {
        "Too stiff": {"degree": 1},
        "Just enough": {"degree": 2},
        "Memorised": {"l2": 1e-6, "reveal": True},
        "Tamed": {"l2": 0.01},
        "Smothered": {"l2": 1.0},
    }

    def draw(self, figure: Figure) -> None:
        from sklearn.model_selection import train_test_split

        rings = data.rings(size=150, noise=0.55, seed=2)
        train, held, *labels = train_test_split(
            rings.X, rings.y, train_size=60, stratify=rings.y, random_state=0
        )
        plane, by_degree, by_penalty = figure.subplots(1, 3, width_ratios=[1.55, 1, 1])
        plane.set(xlim=(-4, 4), ylim=(-4, 4), xlabel="x₁", ylabel="x₂")
        plane.set_title(tr("The fitted boundary"))
        self.field, self.hidden_rows = Probabilities(plane, n=90), []
        for k in (0, 1):
            marks.points(plane, k, *train[labels[0] == k].T, ms=7, animated=True)
            hollow = marks.points(plane, k, *held[labels[1] == k].T, ms=4, animated=True, zorder=4)
            hollow.set(mfc="none", mec=style.CLASS_COLOURS[k])
            self.hidden_rows.append(hollow)
        self.fit_all([train, held, self.field.grid], labels)
        by_degree.set(xlim=(0.5, 8.5), xticks=self.DEGREES)
        by_degree.set(xlabel=tr("degree"), ylabel=tr("mean loss"))
        by_penalty.set(xlim=(-6.4, 0.4), xlabel=tr("penalty l2"))
        by_penalty.set_xticks([-6, -4, -2, 0], [style.power_of_ten(k) for k in (-6, -4, -2, 0)])
        self.charts = [
            self.chart(by_degree, tr("At this penalty")),
            self.chart(by_penalty, tr("At this degree")),
        ]
        for left, (name, colour, _) in zip((0.8, 4.6), self.SETS, strict=True):
            marks.label(by_degree, left, 1.11, tr(name), colour, weight="bold", size=10.5)
        marks.label(by_penalty, -6.2, 1.11, tr("▲ above the plot"), style.GREEN, size=10.5)

    def chart(self, axes: Axes, title: str) -> list[Line2D]:
        axes.set(ylim=(-0.03, 1.17), yticks=[0, 0.5, 1], title=title)
        lines = [marks.line(axes, c, lw=1.8, marker=m, ms=4) for _, c, m in self.SETS]
        here = marks.line(axes, style.AMBER, alpha=0.3, lw=9, zorder=2, solid_capstyle="butt")
        return [*lines, here, marks.dot(axes, style.GREEN, marker="^", ms=10)]

    def fit_all(self, tables: list[Array], labels: list[Array]) -> None:
        """Every notch of both sliders is fitted beforehand, each fit starting from the last."""
        columns = [polynomial_features(table, int(self.DEGREES[-1])) for table in tables]
        mean, scale = columns[0].mean(axis=0), columns[0].std(axis=0)
        train, held, self.grid = (add_intercept((each - mean) / scale) for each in columns)
        self.thetas: dict[tuple[int, int], Array] = {}
        self.table = np.empty((len(self.DEGREES), len(self.POWERS), 2))
        for i, degree in enumerate(self.DEGREES):
            d = (degree + 1) * (degree + 2) // 2  # the columns come in order of degree
            theta: Array = np.zeros(d)
            for j, power in reversed(list(enumerate(self.POWERS))):
                objective = LogLoss(train[:, :d], labels[0], 10**power)
                self.thetas[i, j] = theta = newton(objective, theta).theta
                pairs = zip((train, held), labels, strict=True)
                self.table[i, j] = [cost(theta, X[:, :d], y) for X, y in pairs]

    def update(self) -> str:
        i, j = int(self.degree) - 1, int(np.argmin(np.abs(self.POWERS - np.log10(self.l2))))
        theta = self.thetas[i, j]
        self.field.set(self.grid[:, : len(theta)] @ theta)
        for rows in self.hidden_rows:
            rows.set_visible(self.reveal)
        cuts = [(self.DEGREES, self.table[:, j], i), (self.POWERS, self.table[i], j)]
        for (*lines, here, beyond), (xs, losses, k) in zip(self.charts, cuts, strict=True):
            for line, loss in zip(lines, losses.T, strict=True):
                line.set_data(xs, np.minimum(loss, self.CEILING))
            here.set_data([xs[k]] * 2, [-0.03, 1.04])
            beyond.set_data(xs, np.where(losses[:, 1] > self.CEILING, self.CEILING, np.nan))
        self.training, self.held_out = self.table[i, j]
        return tr(
            "Degree {degree} ({parameters} parameters), l2 = {l2}. Mean loss {training:.2f} on the "
            "training rows and {held_out:.2f} on the held-out rows.",
            degree=self.degree, parameters=len(theta), l2=number(10 ** self.POWERS[j], ".2g"),
            training=self.training, held_out=self.held_out,
        )  # fmt: skip
