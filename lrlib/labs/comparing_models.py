"""The labs of lesson 17."""

import math
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lrlib import data
from lrlib.common.types import Array
from lrlib.fitting import fit
from lrlib.labs.engine import Choice, Lab, Slider, Timeline, marks, style
from lrlib.locale import tr, translatable
from lrlib.logistic import log_loss, sigmoid

BERKELEY = data.berkeley()
ADMITTED, APPLIED = (counts.reshape(6, 2).T for counts in (BERKELEY.y, BERKELEY.trials))
RATES, PLACES = ADMITTED / APPLIED, np.arange(6.0)  # men, then women, by department
GENDERS = [(translatable("■ men"), style.GREEN, "s"), (translatable("◆ women"), style.PURPLE, "D")]


def log_odds(p: Array) -> Array:
    return np.log(p / (1 - p))


def name_genders(axes: Axes, across: float) -> None:
    for k, (name, colour, _) in enumerate(GENDERS):
        marks.label(axes, across, 0.94 - 0.09 * k, tr(name), colour, transform=axes.transAxes)


class Reversal(Lab):
    """The overall admission rates, as the women choose departments more or less like the men."""

    difference = Slider("how differently women apply", 0, 1, 1.0, 0.02)
    presets = {"Apply alike": {"difference": 0.0}}

    def draw(self, figure: Figure) -> None:
        left, middle, right = figure.subplots(1, 3, width_ratios=[3, 3, 1.3])
        left.set(ylim=(0, 0.9), ylabel=tr("share admitted"), title=tr("In each department"))
        middle.set(ylim=(0, 0.36), ylabel=tr("share of the group"), title=tr("Where they apply"))
        right.set(xlim=(-0.7, 1.7), ylim=(0, 0.9), ylabel=tr("share admitted"), title=tr("Overall"))
        right.set_xticks([0, 1], [tr("men"), tr("women")])
        for axes in (left, middle):
            axes.set(xlim=(-0.6, 5.6), xlabel=tr("department"))
            axes.set_xticks(PLACES, list("ABCDEF"))
        name_genders(left, 0.62)
        for k, (_, colour, _) in enumerate(GENDERS):
            left.bar(PLACES + 0.36 * k - 0.18, RATES[k], 0.34, color=colour)
        colours = [colour for _, colour, _ in GENDERS]
        self.choices = [marks.segments(middle, colour, lw=10) for colour in colours]
        self.totals = marks.segments(right, colours, lw=22)

    def update(self) -> str:
        men, women = APPLIED / APPLIED.sum(axis=1, keepdims=True)
        shares = np.array([men, men + self.difference * (women - men)])
        for k, bars in enumerate(self.choices):
            at = PLACES + 0.36 * k - 0.18
            bars.set_segments(marks.strokes(at, 0, at, shares[k]))
        overall = np.vecdot(shares, RATES)
        self.totals.set_segments(marks.strokes([0, 1], 0, [0, 1], overall))
        self.odds_ratio = float(np.exp(log_odds(overall) @ [1, -1]))
        return tr(
            "Overall, {men:.1%} of men and {women:.1%} of women are admitted. "
            "The odds ratio for men is {ratio:.2f}.",
            men=overall[0], women=overall[1], ratio=self.odds_ratio,
        )  # fmt: skip


MALE, DEPARTMENT = BERKELEY.X[:, 1:], 1.0 * (BERKELEY.X[:, :1] == PLACES[1:])
COLUMNS = {
    "1": [MALE[:, :0]],
    "gender": [MALE],
    "department": [DEPARTMENT],
    "gender + department": [MALE, DEPARTMENT],
    "gender * department": [MALE, DEPARTMENT, MALE * DEPARTMENT],
}


class FiveModels(Lab):
    """Five models of the admissions, each drawn as a line for men and a line for women."""

    formula = Choice("admitted ~", list(COLUMNS), "gender")
    presets = {
        "Add the department": {"formula": "gender + department"},
        "Add the interaction": {"formula": "gender * department"},
    }

    def draw(self, figure: Figure) -> None:
        axes = figure.subplots()
        axes.set(xlabel=tr("department"), ylabel=tr("log-odds of admission"))
        axes.set(xlim=(-0.4, 5.4), ylim=(-3.2, 2))
        axes.set_title(tr("The data (points) and the model (lines)"))
        axes.set_xticks(PLACES, list("ABCDEF"))
        name_genders(axes, 0.85)
        self.lines = []
        for rates, (_, colour, marker), dashes in zip(RATES, GENDERS, ["-", "--"], strict=True):
            marks.dot(axes, colour, marker=marker, ms=10).set_data(PLACES, log_odds(rates))
            self.lines.append(marks.line(axes, colour, ls=dashes))

    def update(self) -> str:
        X = np.hstack(COLUMNS[self.formula])
        self.model = fit(X, BERKELEY.y, trials=BERKELEY.trials)
        z = self.model.theta[0] + X @ self.model.theta[1:]
        for line, fitted in zip(self.lines, z.reshape(6, 2).T, strict=True):
            line.set_data(PLACES, fitted)
        count, deviance = len(self.model.theta), self.model.deviance
        return tr("Parameters: {count}. Deviance: {deviance:.2f}.", count=count, deviance=deviance)


ROWS, FRAMES, BATCH = 200, 20, 25  # each frame adds a batch of experiments


@cache
def drops(columns: int) -> tuple[Array, Array]:
    """How far columns of noise lower the deviance, on the fitted labels and on fresh ones."""
    rng, count = np.random.default_rng(17), FRAMES * BATCH
    y, fresh = 1.0 * (rng.random((2, count, ROWS, 1)) < 0.4)
    X = rng.normal(size=(count, ROWS, columns + 1))
    X[..., 0] = 1
    z = plain = np.broadcast_to(log_odds(y.mean(axis=1, keepdims=True)), y.shape)
    for _ in range(3):  # Newton's method, on every experiment at once
        p = sigmoid(z)
        z = z + X @ np.linalg.solve(X.mT @ (p * (1 - p) * X), X.mT @ (y - p))
    fitted, new = (2 * (log_loss(plain, v) - log_loss(z, v)).sum(axis=(1, 2)) for v in (y, fresh))
    return fitted, new


class UselessColumns(Lab):
    """The drop in deviance from columns of pure noise, on the fitted labels and on new ones."""

    frame = Timeline(f"experiments ÷ {BATCH}", FRAMES, FRAMES, milliseconds=200)
    columns = Slider("useless columns", 1, 8, 3, 1)
    presets = {"One column": {"columns": 1}, "Eight columns": {"columns": 8}}

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        left.set(xlim=(-2, 24), title=tr("On the labels that were fitted"))
        right.set(xlim=(-32, 12), title=tr("On new labels"))
        self.piles, self.means = [], []
        for axes, colour in ((left, style.AMBER), (right, style.SKY)):
            axes.set(xlabel=tr("drop in deviance"), ylabel=tr("experiments"))
            axes.set(ylim=(0, 0.75), yticks=[])
            marks.rule(axes, x=0, color=style.GREY)
            self.piles.append(marks.shade(axes, colour))
            self.means.append(marks.dot(axes, marker="^", ms=12, clip_on=False))
        self.curve = marks.line(left, lw=2)
        marks.label(left, 13, 0.68, tr("━ chi-squared"))
        marks.label(left, 13, 0.61, tr("▲ the mean"))

    def update(self) -> str:
        k, done = int(self.columns), int(self.frame) * BATCH
        samples, edges = [each[:done] for each in drops(k)], np.arange(-32.0, 25)
        x = np.geomspace(0.01, 24, 150)
        density = x ** (k / 2 - 1) * np.exp(-x / 2) / (2 ** (k / 2) * math.gamma(k / 2))
        zoom = 0.6 / max(np.histogram(each, edges)[0].max() for each in drops(k))
        self.curve.set_data(x, zoom * FRAMES * BATCH * density)
        for sample, pile, mean in zip(samples, self.piles, self.means, strict=True):
            heights = zoom * np.histogram(sample, edges)[0]
            pile.set_xy(np.c_[edges.repeat(2), np.r_[0, heights.repeat(2), 0]])
            mean.set_data([sample.mean() if done else np.nan], [0])
        if not done:
            return tr("No experiments yet. The curve shows what the theory expects.")
        fitted, new = (style.number(sample.mean(), ".1f") for sample in samples)
        return tr(
            "Mean drop in {done} experiments: {fitted} on fitted labels, {new} on new ones.",
            done=done,
            fitted=fitted,
            new=new,
        )
