"""An analysis at a glance: the strongest effects, the confusion matrix and the calibration."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from sklearn.calibration import calibration_curve

from lrlib.common.text import width
from lrlib.labs.engine import Lab, marks, style
from lrlib.labs.your_own_data.analysis import Analysis, HeldOut
from lrlib.labs.your_own_data.choices import EXAMPLES
from lrlib.locale import tr

MOST_EFFECTS, MOST_LABELLED_CLASSES = 10, 6


def as_typed(size: float = 10) -> dict[str, Any]:
    return {**style.as_typed(), "size": size, "color": style.INK}


def shortened(name: object, most: int) -> str:
    """A long name loses its middle, since names often differ only at the end."""
    text = str(name)
    room = most * 2 // 3 if len(text.encode()) > 2 * len(text) else most  # Chinese letters are wide
    return text if len(text) <= room else f"{text[: room // 2]}…{text[-(room // 2) :]}"


class Findings(Lab):
    """A fit to a data file: odds ratios, the held-out confusion matrix, and calibration."""

    size = (9.0, 3.3)

    def __init__(self, analysis: Analysis | None = None) -> None:
        super().__init__()
        self.analysis = analysis or Analysis(EXAMPLES["Penguin sex"].read())

    def draw(self, figure: Figure) -> None:
        if (held_out := self.analysis.held_out) is None:
            self.draw_effects(figure.subplots())
            return
        effects, confusion, calibration = figure.subplots(1, 3, width_ratios=[1.35, 1, 1])
        self.draw_effects(effects)
        self.draw_confusion(confusion, held_out)
        self.draw_calibration(calibration, held_out)

    def draw_effects(self, axes: Axes) -> None:
        """Units differ, so a measurement moves by its standard deviation, and an indicator by 1."""
        found, X = self.analysis, self.analysis.X
        names, others = found.table.feature_names, found.classes[1:]
        step = np.where(((X == 0) | (X == 1)).all(axis=0), 1, X.std(axis=0)) / np.log(10)
        middle = (found.theta[:, 1:] * step).ravel()
        low, high = (found.limits()[:, :, 1:] * step).reshape(2, -1)
        # By the interval's nearer end: a huge estimate that could be nothing is not a finding.
        strength = np.abs(middle) - (high - middle)
        if found.separating is not None:  # with no intervals, keep rare levels from crowding in
            strength = np.abs(found.theta[:, 1:] * X.std(axis=0)).ravel()
        known = np.flatnonzero([name not in found.redundant for name in names] * len(others))
        shown = np.sort(known[np.argsort(-strength[known], kind="stable")[:MOST_EFFECTS]])
        labels = [
            f"{shortened(k, 12)}: " * (len(others) > 1) + shortened(name, 26)
            for k in others
            for name in names
        ]
        rows = np.arange(len(shown))
        axes.hlines(rows, low[shown], high[shown], color=style.SLATE, lw=2)
        axes.plot(middle[shown], rows, "o", color=style.SLATE, ms=7, mec="white")
        marks.rule(axes, x=0, color=style.GREY)
        axes.set_yticks(rows, [labels[j] for j in shown], **as_typed(9.5))
        axes.set_ylim(max(len(shown), 1) - 0.4, -0.6)
        self.label_ratios(axes)
        title = tr("Odds ratios") if found.separating is None else tr("Penalised fit")
        if len(shown) < len(known):
            title = tr("{title}, top {count}", title=title, count=len(shown))
        axes.set_title(title)
        first, second = (shortened(name, 14) for name in found.classes[:2])
        if len(others) == 1:
            label = tr("odds of {name}, per level\nor per standard deviation", name=second)
        else:
            label = tr("odds relative to {name}, per level\nor per standard deviation", name=first)
        axes.set_xlabel(label, **as_typed())

    @staticmethod
    def label_ratios(axes: Axes) -> None:
        """The axis holds log10 of the ratio, which no coefficient can overflow."""
        low, high = axes.get_xlim()
        axes.set_xlim(low := min(low, -0.35), high := max(high, 0.35))
        powers = MaxNLocator(4, integer=True).tick_values(low, high)
        ticks = {
            p: f"×{10**p:g}" if abs(p) < 3 else f"×{style.power_of_ten(int(p))}" for p in powers
        }
        if high - low < 2:
            ticks = {np.log10(ratio): f"×{ratio:g}" for ratio in (0.05, 0.2, 0.5, 1, 2, 5, 20)}
        inside = [tick for tick in ticks if low <= tick <= high]
        axes.set_xticks(inside, [ticks[tick] for tick in inside], size=9)

    def draw_confusion(self, axes: Axes, held_out: HeldOut) -> None:
        counts, K = held_out.confusion, len(self.analysis.classes)
        shares = counts / counts.sum(axis=1, keepdims=True)
        colours = np.where(np.eye(K)[..., None], to_rgb(style.BLUE), to_rgb(style.VERMILION))
        axes.imshow(np.dstack([colours, 0.55 * shares]), aspect="auto")
        names = [shortened(name, 12 if K == 2 else 9) for name in self.analysis.classes]
        look = as_typed(9.5 if K <= MOST_LABELLED_CLASSES else 7)
        turn = 90 * (max(map(width, names)) > 2)  # one Chinese character fits upright
        axes.set_yticks(range(K), names, rotation=turn * (K == 2), va="center", **look)
        axes.set_xticks(range(K), names, rotation=turn * (K > 2), **look)
        axes.set(title=tr("Held-out rows"), xlabel=tr("predicted"), ylabel=tr("true"))
        size = 11 if K == 2 else 9 if counts.max() < 1000 else 6.5
        for j, k in np.ndindex(K, K) if K <= MOST_LABELLED_CLASSES else ():
            marks.label(axes, k, j, str(counts[j, k]), ha="center", size=size)

    def draw_calibration(self, axes: Axes, held_out: HeldOut) -> None:
        P, y = held_out.P, held_out.y
        happened, p = P.argmax(axis=1) == y, P.max(axis=1)
        labels = tr("p of the likeliest class"), tr("share that were right")
        if P.shape[1] == 2:
            name = shortened(self.analysis.classes[1], 14)
            happened, p = y, P[:, 1]
            labels = tr("p of {name}", name=name), tr("share that were {name}", name=name)
        bins = int(np.clip(len(y) // 40, 2, 10))
        share, said = calibration_curve(happened, p, n_bins=bins, strategy="quantile")
        axes.plot([0, 1], [0, 1], color=style.FAINT, lw=1.5, ls="--")
        axes.plot(said, share, color=style.SLATE, lw=1.6, marker="o", mec="white")
        axes.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], title=tr("Calibration"))
        axes.set_xlabel(labels[0], **as_typed(11))
        axes.set_ylabel(labels[1], **as_typed(11))

    def update(self) -> str:
        held_out = self.analysis.held_out
        return held_out.verdict() if held_out else tr("A class has too few rows to hold any out.")
