"""The labs of lesson 07."""

import numpy as np
from matplotlib.figure import Figure

from lrlib import data
from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.fitting import fit
from lrlib.labs.engine import (
    Choice,
    Lab,
    LogSlider,
    Pointer,
    Slider,
    Timeline,
    Toggle,
    marks,
    style,
)
from lrlib.labs.engine.style import number
from lrlib.locale import tr, tr_count
from lrlib.logistic import add_intercept, log_loss, sigmoid
from lrlib.objectives import LogLoss
from lrlib.solvers import newton


class Runaway(Lab):
    """Full Newton steps jump across a convex valley and out of it. Halved steps converge."""

    STEPS, LOST, CORNER = 8, 100, np.array([7.3, 4.45])
    frame = Timeline("step", last=STEPS, default=STEPS, milliseconds=700)
    start = Slider("start θ₁", -2.5, 3.5, 1.7, 0.01)
    halving = Toggle("step halving", False)
    presets = {
        "A good start": {"start": 1.5},
        "Just too far": {"start": 1.7},
        "From 2": {"start": 2.0},
        "From 2, halved": {"start": 2.0, "halving": True},
    }

    def on_the_cost(self, slopes: Array) -> Array:
        costs = self.objective.loss(np.outer(slopes, self.objective.X[:, 1])).mean(axis=1)
        return np.column_stack([slopes, costs])

    def draw(self, figure: Figure) -> None:
        six = data.six_points()
        self.objective = LogLoss(add_intercept(six.X), six.y)
        self.best, self.xs = newton(self.objective, [0, 0]).theta[1], np.linspace(-3.6, 3.6, 241)
        valley, curves = figure.subplots(1, 2, width_ratios=[1.7, 1])
        valley.set(xlim=(-3, 7.5), ylim=(0, 4.6), title=tr("One valley, one bottom"))
        valley.set(xlabel=tr("slope θ₁ (the intercept stays at 0)"), ylabel=tr("cost J"))
        valley.plot(*self.on_the_cost(np.linspace(-3, 7.5, 200)).T, color=style.FAINT, lw=6)
        marks.star(valley, self.on_the_cost(np.array([self.best])))
        curves.set(xlim=(-3.6, 3.6), ylim=(-0.1, 1.1), yticks=[0, 0.5, 1])
        curves.set(xlabel="x", ylabel=tr("probability"), title=tr("The curve so far"))
        curves.plot(self.xs, sigmoid(self.best * self.xs), color=style.FAINT, lw=7)
        for k in (0, 1):
            marks.points(curves, k, six.X[six.y == k, 0], six.y[six.y == k], ms=10, animated=True)
        self.curve = marks.line(curves, style.PURPLE)
        self.trail, self.ring = marks.Trail(valley, "Newton", ms=6), marks.handle(valley)
        self.exit = marks.Arrow(valley, style.PURPLE)
        self.crosses = marks.dot(valley, marker="X", ms=12, color=style.GREY)
        self.counts = [
            marks.label(valley, 0, 0, k, style.PURPLE, weight="bold", ha="center", animated=True)
            for k in "1234"
        ]
        self.draggable = [valley]

    def fly(self, path: Array) -> None:
        """Draw the path while it is in view, and an arrow along the leap that leaves."""
        inside = np.all(path <= self.CORNER, axis=1)
        seen = path if inside.all() else path[: np.argmin(inside)]
        self.trail.set(seen)
        tip = seen[-1]
        if not inside.all():
            leap = path[len(seen)] - tip
            rising = leap > 0
            tip = tip + leap * np.min((self.CORNER - tip)[rising] / leap[rising])
        self.exit.set(seen[-1], tip)
        for k, count in enumerate(self.counts, start=1):
            slope, cost = seen[min(k, len(seen) - 1)]
            count.set_position((slope + 0.3 * np.sign(slope), cost - 0.25))
            count.set_visible(k < len(seen) and abs(slope - self.best) > 0.4)

    def update(self) -> str:
        trace = newton(self.objective, [0, self.start], self.halving, int(self.frame))
        lost = np.abs(trace.thetas[:, 1]) > self.LOST
        self.slopes = slopes = trace.thetas[: np.argmax(lost) + 1 if lost.any() else None, 1]
        # Each evaluation beyond one a step was a move refused, twice as long as the next.
        moves = zip(slopes, np.diff(slopes), np.diff(trace.evaluations), strict=False)
        self.refused = np.array([at + move * 2**k for at, move, n in moves for k in range(1, n)])
        path = self.on_the_cost(slopes)
        self.fly(path)
        self.ring.set_data(*path[:1].T)
        self.crosses.set_data(*self.on_the_cost(self.refused).T)
        self.curve.set_data(self.xs, sigmoid(slopes[-1] * self.xs))
        told = " → ".join(number(slope) for slope in slopes[:6])
        if len(slopes) > 6:
            told += " → …" * (len(slopes) > 7) + f" → {number(slopes[-1])}"
        if lost.any():
            verdict = tr("Diverged: each step is longer than the last.")
        elif trace.converged:
            verdict = tr("Converged.")
        else:
            verdict = tr("J = {cost} so far.", cost=number(path[-1, 1]))
        refusals = tr_count(
            "{count} move was refused (✕).", "{count} moves were refused (✕).", len(self.refused)
        )
        return sentences(tr("Slope {slopes}.", slopes=told), verdict, refusals * self.halving)

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(start=pointer.x)


class ThreeLosses(Lab):
    """The textbook, clipped and stable losses of a 0, as its score grows."""

    COLOURS = (style.VERMILION, style.AMBER, style.LOG_LOSS)
    score = Slider("score z", 0, 50, 35.7, 0.1)
    epsilon = LogSlider("clip at a", 1e-15, 1e-3, 1e-15, step=1)
    presets = {
        "All agree": {"score": 10.0},
        "The last bit": {"score": 36.7},
        "Over the edge": {"score": 37.0},
        "A coarse clip": {"score": 37.0, "epsilon": 1e-7},
    }

    def losses(self, z: Array) -> list[Array]:
        p = sigmoid(z)
        with np.errstate(divide="ignore"):
            return [-np.log(1 - p), -np.log(1 - np.minimum(p, 1 - self.epsilon)), log_loss(z, 0)]

    def draw(self, figure: Figure) -> None:
        self.draggable = wide, close = list(figure.subplots(1, 2))
        wide.set(xlim=(0, 51), ylim=(0, 55), title=tr("The loss when y = 0"))
        close.set(xlim=(33, 38), ylim=(33, 38.4), title=tr("The grey box, close up"))
        wide.fill_between([33, 38], 33, 38.4, color=style.FAINT, alpha=0.6, lw=0)
        self.zs = np.concatenate([[0], np.linspace(1, 33, 65), np.linspace(33, 38, 700), [51]])
        textbook, _, stable = self.losses(self.zs)
        self.clips, self.dots, self.rules = [], [], []
        for axes in self.draggable:
            axes.set(xlabel=tr("score z"), ylabel=tr("loss"))
            axes.plot(self.zs, stable, color=style.tint(style.LOG_LOSS, 0.45), lw=6)
            axes.plot(self.zs, np.minimum(textbook, 1e3), color=style.VERMILION, lw=1.8)
            self.clips.append(marks.line(axes, style.AMBER, ls="--", lw=2))
            self.rules.append(marks.line(axes, style.GREY, lw=1, ls=":"))
            self.dots.append(
                [marks.dot(axes, c, marker=m) for c, m in zip(self.COLOURS, "^so", strict=True)]
            )
        marks.label(wide, 34.5, 52, tr("textbook: infinite"), style.VERMILION, ha="right")
        marks.label(wide, 51, 41, tr("stable"), style.LOG_LOSS, ha="right")
        self.name = marks.label(wide, 51, 0, tr("clipped"), style.AMBER, ha="right", animated=True)
        self.ring = marks.handle(wide)

    def update(self) -> str:
        clipped = self.losses(self.zs)[1]
        self.values = [float(loss[0]) for loss in self.losses(np.array([self.score]))]
        for clip, rule, dots in zip(self.clips, self.rules, self.dots, strict=True):
            clip.set_data(self.zs, clipped)
            rule.set_data([self.score] * 2, [0, 55])
            for dot, value in zip(dots, self.values, strict=True):
                dot.set_data([self.score], [value])
        self.name.set_y(clipped[-1] - 3)
        self.ring.set_data([self.score], self.values[-1:])
        told = [f"{value:.3f}" if np.isfinite(value) else tr("infinite") for value in self.values]
        return tr(
            "At z = {z:g} the float 1 − p is {rest}. "
            "Textbook loss {textbook}, clipped {clipped}, stable {stable}.",
            z=self.score, rest=number(float(1 - sigmoid(self.score))),
            textbook=told[0], clipped=told[1], stable=told[2],
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(score=pointer.x)


class SortedScores(Lab):
    """Labels and predictions against sorted score, with the labels sorted too or left behind."""

    EVERY = 50
    labels = Choice("labels", ["sorted with the scores", "left in file order"])
    flipped = Toggle("ruin the model: use −θ", False)
    presets = {
        "Labels left behind": {"labels": "left in file order"},
        "Left behind, ruined": {"labels": "left in file order", "flipped": True},
        "Sorted together": {},
        "Together, ruined": {"flipped": True},
    }

    def draw(self, figure: Figure) -> None:
        emails, axes = data.spam(), figure.subplots()
        self.z = fit(emails.X, emails.y).decision_function(emails.X[:: self.EVERY])
        self.y, self.places = emails.y[:: self.EVERY], np.arange(1, len(self.z) + 1)
        axes.set(xlim=(0, len(self.z) + 1), ylim=(-0.2, 1.2), yticks=[0, 0.5, 1])
        axes.set_xlabel(tr("emails, from the lowest score to the highest"))
        axes.set_ylabel(tr("probability of spam"))
        axes.set_title(tr("A stroke joins each wrong prediction to its label"))
        marks.rule(axes, y=0.5)
        marks.label(axes, 1, 1.12, tr("spam"), style.VERMILION)
        marks.label(axes, 1, -0.12, tr("not spam"), style.BLUE)
        self.points = [marks.points(axes, k, ms=7.5, animated=True) for k in (0, 1)]
        self.curve, self.misses = marks.line(axes), marks.segments(axes, lw=1.2)

    def update(self) -> str:
        z = -self.z if self.flipped else self.z
        order = np.argsort(z, kind="stable")
        p = sigmoid(z[order])
        shown = self.y[order] if self.labels == "sorted with the scores" else self.y
        wrong = (p > 0.5) != shown
        for k, points in enumerate(self.points):
            points.set_data(self.places[shown == k], shown[shown == k])
        self.curve.set_data(self.places, p)
        self.misses.set_segments(marks.strokes(self.places, p, self.places, shown)[wrong])
        self.apparent, self.true = int(wrong.sum()), int(np.sum((z > 0) != self.y))
        return tr_count(
            "The picture shows {count} mistake in {emails} emails. The model makes {true}.",
            "The picture shows {count} mistakes in {emails} emails. The model makes {true}.",
            self.apparent, emails=len(z), true=self.true,
        )  # fmt: skip
