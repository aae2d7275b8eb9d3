"""The labs of lesson 18."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lrlib import data
from lrlib.common.types import Array
from lrlib.fitting import fit
from lrlib.labs.engine import Choice, Lab, LogSlider, Pointer, Slider, Toggle, marks, style
from lrlib.locale import tr
from lrlib.logistic import sigmoid

BANK = data.bank()
Y = BANK.y


@cache
def scores() -> Array:
    return fit(BANK.X, Y).decision_function(BANK.X)


def sweep(z: Array, y: Array) -> tuple[Array, Array, Array, Array]:
    """Each distinct score from the top, with the false-alarm rate, recall and precision there."""
    levels, places = np.unique(-z, return_inverse=True)
    hits, alarms = (np.bincount(places, each).cumsum() for each in (y, 1 - y))
    return -levels, alarms / alarms[-1], hits / hits[-1], hits / (hits + alarms)


def area(z: Array, y: Array) -> float:
    _, alarms, recall, _ = sweep(z, y)
    return float(np.trapezoid(np.append(0, recall), np.append(0, alarms)))


def unit_square(axes: Axes, title: str, xlabel: str, ylabel: str) -> None:
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    axes.set(title=title, xlabel=xlabel, ylabel=ylabel)


class WhomToCall(Lab):
    """Accuracy, precision, recall and F1 at one threshold, and the precision-recall curve."""

    size = (9.0, 3.4)
    threshold = Slider("call if p is above", 0, 1, 0.1, 0.01)
    presets = {
        "At one half": {"threshold": 0.5},
        "Call nobody": {"threshold": 1.0},
        "Call everybody": {"threshold": 0.0},
        "Best F1": {"threshold": 0.19},
    }

    def draw(self, figure: Figure) -> None:
        left, middle, right = figure.subplots(1, 3, width_ratios=[4, 3, 3.4])
        self.p, self.draggable = sigmoid(scores()), [left]
        left.set(xlim=(-0.04, 1.04), ylim=(-0.4, 1.4), xlabel="p", title=tr("Each customer"))
        left.set_yticks([0, 1], [tr("said no"), tr("said yes")])
        heights = Y + np.random.default_rng(0).uniform(-0.33, 0.33, len(Y))
        for k in (0, 1):
            marks.points(left, k, self.p[k == Y], heights[k == Y], ms=3.5, mew=0, alpha=0.6)
        self.cut, self.ring = marks.line(left, lw=1.6), marks.handle(left)
        middle.set(xlim=(0, 1), ylim=(3.6, -0.6), xticks=[0, 0.5, 1], title=tr("Four measures"))
        middle.set_yticks(range(4), [tr("accuracy"), tr("precision"), tr("recall"), "F1"])
        self.bars = marks.segments(middle, [style.GREY, *[style.SLATE] * 3], lw=22)
        unit_square(right, tr("Every threshold"), tr("recall"), tr("precision"))
        marks.rule(right, y=Y.mean(), color=style.GREY, ls=":")
        marks.label(right, 0, 0.05, tr("calling at random"), style.GREY, size=10)
        right.plot(*sweep(scores(), Y)[2:], color=style.SLATE, lw=1.8)
        self.dot = marks.dot(right, style.AMBER, ms=12)

    def update(self) -> str:
        called = self.p > self.threshold
        hits, calls, ones = Y[called].sum(), called.sum(), Y.sum()
        precision, recall = hits / max(calls, 1), hits / ones
        self.measures = [np.mean(called == Y), precision, recall, 2 * hits / (calls + ones)]
        self.cut.set_data([self.threshold] * 2, [-0.4, 1.4])
        self.ring.set_data([self.threshold], [0.5])
        self.bars.set_segments(marks.strokes(0, range(4), self.measures, range(4)))
        self.dot.set_data([recall], [precision if calls else np.nan])
        accuracy, f1 = self.measures[::3]
        if not calls:
            return tr(
                "No calls. Accuracy {accuracy:.3f}, recall 0. Precision is not defined.",
                accuracy=accuracy,
            )
        return tr(
            "Calls: {calls:,}. Accuracy {accuracy:.3f}, precision {precision:.3f}, "
            "recall {recall:.3f}, F1 {f1:.3f}.",
            calls=calls, accuracy=accuracy, precision=precision, recall=recall, f1=f1,
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(threshold=pointer.x)


def evenly(rows: NDArray[np.intp], share: float) -> NDArray[np.intp]:
    """This share of the rows, evenly spread from the lowest score to the highest."""
    ranked, count = rows[np.argsort(scores()[rows], kind="stable")], round(share * len(rows))
    return ranked[((np.arange(count) + 0.5) * len(rows) / count).astype(int)]


class Thinning(Lab):
    """The ROC curve and the precision-recall curve of one model, as the 1s become rarer."""

    kept = Slider("share of the 1s kept", 0.05, 1, 1.0, 0.05)
    presets = {"One in ten": {"kept": 0.1}}

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        unit_square(left, tr("ROC curve"), tr("share of the 0s called"), tr("recall"))
        unit_square(right, tr("Precision-recall curve"), tr("recall"), tr("precision"))
        _, alarms, recall, precision = sweep(scores(), Y)
        left.plot([0, 1], [0, 1], color=style.GREY, ls=":", lw=1)
        left.plot(alarms, recall, color=style.FAINT, lw=5)
        right.plot(recall, precision, color=style.FAINT, lw=5)
        marks.label(left, 0.6, 0.18, tr("━ all the 1s"), style.GREY)
        marks.label(left, 0.6, 0.08, tr("━ the 1s kept"), style.SLATE)
        self.roc, self.trade = (marks.line(axes, style.SLATE, lw=1.8) for axes in (left, right))

    def update(self) -> str:
        rows = np.r_[np.flatnonzero(Y == 0), evenly(np.flatnonzero(Y), self.kept)]
        z, y = scores()[rows], Y[rows]
        _, alarms, recall, precision = sweep(z, y)
        self.roc.set_data(alarms, recall)
        self.trade.set_data(recall, precision)
        self.area, self.precision = area(z, y), precision[np.argmax(recall >= 0.5)]
        return tr(
            "{share:.1%} of the rows are 1s. The ROC area is {area:.2f}. "
            "At recall 0.5, the precision is {precision:.2f}.",
            share=y.mean(), area=self.area, precision=self.precision,
        )  # fmt: skip


class Rebalancing(Lab):
    """The scores and the calibration of a fit whose classes were rebalanced."""

    method = Choice("method", ["weight the 1s", "drop 0s"])
    factor = LogSlider("factor a", 1, 20, 1.0)
    corrected = Toggle("subtract log a", False)
    BALANCE = round(float(1 / Y.mean() - 1), 2)
    presets = {
        "Balanced": {"factor": BALANCE},
        "Corrected": {"factor": BALANCE, "corrected": True},
    }

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        left.set(xlim=(-5, 2), ylim=(-5, 5), title=tr("Each customer's score"))
        left.set(xlabel=tr("z from the plain fit"), ylabel=tr("z after rebalancing"))
        across = tr("mean p of a tenth of the rows")
        unit_square(right, tr("Calibration"), across, tr("share that said yes"))
        for axes in (left, right):
            axes.axline((0, 0), slope=1, color=style.GREY, ls=":", lw=1.2)
        marks.label(left, 0.2, -0.7, tr("no change"), style.GREY)
        marks.label(right, 0.5, 0.9, tr("calibrated"), style.GREY)
        self.cloud = marks.dot(left, style.SLATE, ms=4, mew=0, alpha=0.6)
        self.curve = marks.line(right, style.SLATE, marker="o", ms=7, lw=1.6)

    def update(self) -> str:
        weights = np.where(Y, self.factor, 1.0)
        if self.method == "drop 0s":
            weights = 1.0 * Y
            weights[evenly(np.flatnonzero(Y == 0), 1 / self.factor)] = 1
        z = fit(BANK.X, Y, weights=weights).decision_function(BANK.X)
        z -= self.corrected * np.log(self.factor)
        tenths, p = np.array_split(np.argsort(z, kind="stable"), 10), sigmoid(z)
        self.cloud.set_data(scores()[::10], z[::10])
        self.curve.set_data(*np.transpose([(p[rows].mean(), Y[rows].mean()) for rows in tenths]))
        self.area, self.mean_p = area(z, Y), float(p.mean())
        return tr(
            "The ROC area is {area:.3f}. The mean of p is {mean:.3f}, "
            "and the true share of 1s is {share:.3f}.",
            area=self.area, mean=self.mean_p, share=Y.mean(),
        )  # fmt: skip
