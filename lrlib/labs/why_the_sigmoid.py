"""The labs of lesson 19."""

import math
from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

from lrlib import data
from lrlib.common.types import Array
from lrlib.labs.counts import DOSE, EXPOSED, KILLED, dose_axes, residuals
from lrlib.labs.engine import Choice, Lab, Pointer, Slider, marks, style
from lrlib.locale import tr
from lrlib.logistic import add_intercept, sigmoid, weight
from lrlib.objectives import LogLoss
from lrlib.solvers import newton


def normal_below(z: Array) -> Array:
    """The chance that a standard normal number is below z."""
    return np.array([math.erfc(-each / math.sqrt(2)) / 2 for each in np.ravel(z)])


class TwoBells(Lab):
    """Two bell curves, and the log-odds and the probability that Bayes' rule makes of them."""

    size = (9.0, 3.3)
    mean_0 = Slider("mean of the 0s", -3, 3, -1.0, 0.1)
    mean_1 = Slider("mean of the 1s", -3, 3, 1.0, 0.1)
    width_1 = Slider("sd of the 1s", 0.8, 2.5, 1.0, 0.1)
    share = Slider("share of 1s", 0.05, 0.95, 0.5, 0.05)
    presets = {
        "Far apart": {"mean_0": -2.5, "mean_1": 2.5},
        "Rare 1s": {"share": 0.1},
        "Unequal widths": {"width_1": 2.2},
    }

    def draw(self, figure: Figure) -> None:
        left, middle, right = figure.subplots(1, 3, sharex=True)
        left.set(xlim=(-6, 6), xticks=range(-6, 7, 3), ylim=(0, 0.52), yticks=[])
        left.set(xlabel="x", ylabel=tr("how many rows"), title=tr("The two classes"))
        middle.set(ylim=(-12, 12), xlabel="x", ylabel="z", title=tr("The log-odds of a 1"))
        right.set(ylim=(-0.04, 1.04), yticks=[0, 0.5, 1], xlabel="x", ylabel="p")
        right.set_title(tr("The probability of a 1"))
        marks.rule(middle, y=0)
        marks.rule(right, y=0.5)
        self.x, self.draggable, self.bells = np.linspace(-6, 6, 240), [left], []
        for k, colour in enumerate(style.CLASS_COLOURS[:2]):
            area = marks.shade(left, colour, 0.2)
            peak = marks.points(left, k, animated=True, ms=7)
            self.bells.append((area, marks.line(left, colour), marks.handle(left, colour), peak))
        self.log_odds, self.curve = marks.line(middle), marks.line(right)

    def update(self) -> str:
        means, widths = np.array([self.mean_0, self.mean_1]), np.array([1, self.width_1])
        peaks = np.array([1 - self.share, self.share]) / (widths * np.sqrt(2 * np.pi))
        logs = np.log(peaks) - ((self.x[:, None] - means) / widths) ** 2 / 2
        for k, (area, outline, *tops) in enumerate(self.bells):
            area.set_xy(np.c_[np.r_[-6, self.x, 6], np.r_[0, np.exp(logs[:, k]), 0]])
            outline.set_data(self.x, np.exp(logs[:, k]))
            for top in tops:
                top.set_data(means[[k]], peaks[[k]])
        z = logs[:, 1] - logs[:, 0]
        self.log_odds.set_data(self.x, z)
        self.curve.set_data(self.x, sigmoid(z))
        self.theta = np.polynomial.polynomial.polyfit(self.x, z, 2)
        first, *rest = self.theta.round(2)
        linear, square = (f"{'−' if each < 0 else '+'} {abs(each):.2f}" for each in rest)
        formula = f"{style.number(first, '.2f')} {linear} x"
        if self.width_1 == 1:
            return tr("The log-odds are a straight line: z = {formula}.", formula=formula)
        return tr("The log-odds are a parabola: z = {formula}.", formula=f"{formula} {square} x²")

    def drag(self, pointer: Pointer) -> None:
        if pointer.phase == "down":
            self.held = min(["mean_0", "mean_1"], key=lambda k: abs(self.settings[k] - pointer.x))
        self.slide_to(**{self.held: pointer.x})


def discriminant(features: Array, y: Array) -> Array:
    """theta from the classes' means, their shared covariance and their sizes."""
    means = np.array([features[y == k].mean(axis=0) for k in (0, 1)])
    centred = features - means[y.astype(int)]
    slopes = np.linalg.solve(centred.T @ centred / len(y), means[1] - means[0])
    return np.append(np.log(y.mean() / (1 - y.mean())) - slopes @ means.mean(axis=0), slopes)


class TwoRoutes(Lab):
    """The boundaries of discriminant analysis and of logistic regression, as one row moves."""

    CENTRES = np.array([[-1.0, 0.0], [1.0, 0.0]])
    across = Slider("the row's x₁", -10, 16, 1.0, 0.5)
    up = Slider("the row's x₂", -4.6, 5.1, 0.0, 0.1)
    presets = {
        "Far out": {"across": 15.0, "up": -4.0},
        "On the wrong side": {"across": -8.0, "up": 4.0},
    }

    def draw(self, figure: Figure) -> None:
        axes = figure.subplots()
        axes.set(xlim=(-10, 16), ylim=(-4.6, 5.1), xlabel="x₁", ylabel="x₂", aspect="equal")
        self.table, self.draggable = data.blobs(self.CENTRES, 20, seed=7), [axes]
        for k in (0, 1):
            marks.points(axes, k, *self.table.X[self.table.y == k].T, ms=6)
        self.lines = [marks.line(axes, style.GREEN, ls="--"), marks.line(axes, style.INK)]
        axes.legend(
            [*self.lines, marks.rule(axes, x=0, color=style.GREY, ls=":", lw=1.4)],
            [tr("discriminant analysis"), tr("logistic regression"), tr("the true boundary")],
            loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False,
        )  # fmt: skip
        for key in axes.get_legend().get_lines():  # type: ignore[union-attr]
            key.set_animated(False)
        self.ring, self.row = marks.handle(axes), marks.points(axes, 1, animated=True)

    def error_rate(self, theta: Array) -> float:
        """The exact share of new rows from the two clouds that fall on the wrong side."""
        distances = add_intercept(self.CENTRES) @ theta / np.hypot(*theta[1:])
        return float(normal_below(distances * [1, -1]).mean())

    def update(self) -> str:
        features = np.vstack([self.table.X, [self.across, self.up]])
        y = np.append(self.table.y, 1.0)
        logistic = newton(LogLoss(add_intercept(features), y), np.zeros(3)).theta
        self.thetas = [discriminant(features, y), logistic]
        for line, (offset, a, b) in zip(self.lines, self.thetas, strict=True):
            along = np.outer([-50, 50], [-b, a]) / np.hypot(a, b)
            line.set_data(*(along - offset * np.array([a, b]) / (a * a + b * b)).T)
        for mark in (self.ring, self.row):
            mark.set_data([self.across], [self.up])
        self.errors = list(map(self.error_rate, self.thetas))
        return tr(
            "Errors on new rows: discriminant analysis {bells:.1%}, logistic regression "
            "{logistic:.1%}, the true boundary {true:.1%}.",
            bells=self.errors[0],
            logistic=self.errors[1],
            true=self.error_rate(np.array([0, 1.0, 0])),
        )

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(across=pointer.x, up=pointer.y)


Curve = Callable[[Array], Array]
LINKS: dict[str, tuple[Curve, Curve, str]] = {  # the curve, its slope and its colour
    "logit": (sigmoid, weight, style.SLATE),
    "probit": (normal_below, lambda z: np.exp(-z * z / 2) / np.sqrt(2 * np.pi), style.AMBER),
    "cloglog": (lambda z: -np.expm1(-np.exp(z)), lambda z: np.exp(z - np.exp(z)), style.GREEN),
}


def fit_link(link: str) -> Array:
    """The beetles' theta, by lesson 06's reweighted least squares with the link's own slope."""
    curve, slope, _ = LINKS[link]
    X, y, n, theta = add_intercept(DOSE), KILLED, EXPOSED, np.zeros(2)
    for _ in range(25):
        p, steep = curve(X @ theta), slope(X @ theta)
        pull = steep / (p * (1 - p))
        theta = theta + np.linalg.solve((X.T * (n * steep * pull)) @ X, X.T @ (pull * (y - n * p)))
    return theta


class Links(Lab):
    """Three S-shaped curves, each fitted to the beetles, and what each one misses."""

    link = Choice("curve", list(LINKS))
    dose = Slider("log dose", 1.55, 1.92, 1.79, 0.01)
    presets = {"The closest": {"link": "cloglog"}, "A tiny dose": {"dose": 1.58}}

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        self.x = np.linspace(1.54, 1.93, 150)
        self.fits = {link: fit_link(link) for link in LINKS}
        left.set(xlim=(1.54, 1.93), ylim=(-0.05, 1.05), title=tr("The fitted curves"))
        left.set(xlabel=tr("log dose"), ylabel=tr("share killed"))
        dose_axes(right, tr("Deviance residuals"), tr("residual"), (-2.4, 2.4))
        marks.rule(right, y=0)
        for k, (link, (_, _, colour)) in enumerate(LINKS.items()):
            left.plot(self.x, self.p(link, self.x), color=colour, lw=1, alpha=0.7)
            marks.label(left, 1.555, 0.95 - 0.1 * k, f"━ {tr(link)}", colour)
        marks.dot(left).set_data(DOSE, KILLED / EXPOSED)
        self.curve, self.ring = marks.line(left, lw=3), marks.handle(left)
        self.misses, self.draggable = marks.segments(right, lw=9), [left]

    def p(self, link: str, doses: Array) -> Array:
        return LINKS[link][0](add_intercept(doses) @ self.fits[link])

    def update(self) -> str:
        fitted, probe = self.p(self.link, DOSE), np.array([self.dose])
        misses = residuals(np.log(fitted / (1 - fitted)))
        self.deviance = float(misses @ misses)
        self.curve.set_data(self.x, self.p(self.link, self.x))
        self.misses.set_segments(marks.strokes(DOSE, 0, DOSE, misses))
        for mark in (self.curve, self.misses):
            mark.set_color(LINKS[self.link][2])
        self.ring.set_data(probe, self.p(self.link, probe))
        self.chances = [float(self.p(link, probe)[0]) for link in LINKS]
        logit, probit, cloglog = (
            style.number(p, ".2g" if p < 0.1 else ".3f") for p in self.chances
        )
        return tr(
            "The {link} curve has deviance {deviance:.2f}. At the ring, p is "
            "{logit} (logit), {probit} (probit) or {cloglog} (cloglog).",
            link=tr(self.link), deviance=self.deviance, logit=logit, probit=probit, cloglog=cloglog,
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(dose=pointer.x)
