"""From a spam filter's probabilities to decisions, judged on held-out emails."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lrlib import data
from lrlib.common.types import Array
from lrlib.fitting import fit
from lrlib.labs import tables
from lrlib.labs.engine import Lab, LogSlider, Pointer, Slider, marks, style
from lrlib.locale import tr, tr_count, translatable
from lrlib.logistic import log_loss, sigmoid


def held_out_spam() -> tuple[Array, Array]:
    """The lesson's held-out scores and labels. Identical rows stay on one side of the split."""
    from sklearn.model_selection import GroupShuffleSplit

    table = data.spam()
    X, groups = np.sqrt(table.X), np.unique(table.X, axis=0, return_inverse=True)[1]
    train, test = next(GroupShuffleSplit(test_size=0.25, random_state=0).split(X, groups=groups))
    return fit(X[train], table.y[train]).decision_function(X[test]), table.y[test]


def held_out(rows: tables.Rows) -> tuple[Array, Array]:
    """The scores and labels of a random quarter of each class, from a fit to the other rows."""
    if (fewest := np.bincount(rows.y).min()) < 4:
        raise ValueError(
            tr(
                "Threshold holds out a quarter of the rows, so it needs at least 4 of each class. "
                "One class of this table has {fewest}.",
                fewest=fewest,
            )
        )
    shuffled = np.random.default_rng(0).permutation(len(rows.y))
    test = np.zeros(len(rows.y), dtype=bool)
    test[shuffled[np.argsort(rows.y[shuffled], kind="stable")][::4]] = True
    return rows.best_fit("Threshold", ~test).decision_function(rows.X[test]), rows.y[test]


def draw_roc(axes: Axes, z: Array, y: Array) -> None:
    from sklearn.metrics import roc_auc_score, roc_curve

    axes.set(xlim=(-0.04, 1.02), ylim=(0, 1.03), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    axes.set(xlabel=tr("share of real mail flagged"), ylabel=tr("share of spam flagged"))
    axes.set_title(tr("ROC curve"))
    axes.plot([0, 1], [0, 1], color=style.FAINT, lw=1.5, ls="--")
    axes.plot(*roc_curve(y, z)[:2], color=style.SLATE, lw=2)
    area = tr("area {area:.3f}", area=roc_auc_score(y, z))
    marks.label(axes, 0.98, 0.08, area, style.SLATE, ha="right")


class Threshold(tables.TableLab):
    """A threshold cuts the held-out emails into four groups, and error costs say where it goes."""

    COLUMNS, CUTS = None, np.arange(1, 100) / 100
    threshold = Slider("threshold", 0.01, 0.99, 0.5, 0.01)
    alarm_cost = LogSlider("price of a false alarm (a miss is 1)", 0.1, 20, 10.0)
    presets = {
        "By the formula": {"threshold": 0.91},
        "Equal costs": {"alarm_cost": 1.0},
        "Flag nearly all": {"threshold": 0.07},
    }

    def suit(self, rows: tables.Rows) -> tuple[tables.Controls, tables.Presets]:
        self.scored = z, y = held_out(rows)
        low = np.clip(np.floor(100 * np.quantile(sigmoid(z[y == 1]), 0.02)), 1, 99) / 100
        # Open where flagging all and flagging none cost about alike, so that the model matters.
        price = float(np.clip(2 * np.mean(y) / np.mean(1 - y), 0.02, 50))
        prices = LogSlider.around(tr(self.controls["alarm_cost"].label), price, 0.01, 100)
        return {"alarm_cost": prices}, {
            **self.presets,
            "By the formula": {"threshold": round(prices.default / (1 + prices.default), 2)},
            "Flag nearly all": {"threshold": float(low)},
        }

    def draw(self, figure: Figure) -> None:
        z, y = self.scored if self.own else held_out_spam()
        p, self.sizes = sigmoid(z), np.bincount(y)
        # For each cut: how many rows of each class lie above it.
        self.flagged = np.array([np.sum(p[y == k] > self.CUTS[:, None], axis=1) for k in (0, 1)]).T
        table, costs, roc = figure.subplots(1, 3, width_ratios=[1.6, 1, 1])
        bins = [np.histogram(p[y == k], 25, (0, 1)) for k in (0, 1)]
        for k, (counts, edges) in enumerate(bins):
            colour = style.CLASS_COLOURS[k]
            table.stairs((2 * k - 1) * counts, edges, fill=True, color=colour, alpha=0.6)
        draw_roc(roc, z, y)
        if own := self.own:
            self.top = 1.3 * max(counts.max() for counts, _ in bins)
            table.set_title(tr("{rows:,} held-out rows", rows=len(y)))
            tables.name_axes(table, f"p({own.classes[1]})", "   ←   →   ".join(own.labels))
            table.yaxis.set_major_locator(MaxNLocator(6, integer=True))
            table.yaxis.set_major_formatter(lambda count, _: f"{abs(count):.0f}")
            roc.set(xlabel=tr("false positive rate"), ylabel=tr("true positive rate"))
        else:
            self.top = 330
            table.set(xlabel=tr("p(spam)"), title=tr("Held-out emails"))
            table.set_yticks([-200, -100, 0, 100, 200], ["200", "100", "0", "100", "200"])
            table.set_ylabel(tr("real mail   ←   →   spam       "))
        table.set(xlim=(0, 1), ylim=(-self.top, self.top))
        self.counts = [
            marks.label(table, x, height * self.top, "", colour, ha=side, size=10.5, animated=True)
            for height, colour in ((-0.894, style.BLUE), (0.894, style.VERMILION))
            for x, side in ((0.02, "left"), (0.99, "right"))
        ]
        costs.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel=tr("threshold"), title=tr("Total cost"))
        costs.set(ylim=(0, 1.5), yticks=[0, 0.5, 1, 1.5], ylabel=tr("cost ÷ cost with no model"))
        marks.rule(costs, y=1)
        self.curve = marks.line(costs, style.SLATE)
        self.formula = marks.star(costs, animated=True, zorder=7)
        self.cut = marks.line(table, lw=1.6)
        self.rings = [marks.handle(axes) for axes in (table, costs)]
        self.point, self.draggable = marks.dot(roc), [table, costs]

    def update(self) -> str:
        here, (real, spam) = round(self.threshold * 100) - 1, self.sizes
        alarms, caught = self.flagged[here]
        self.table = [real - alarms, alarms, spam - caught, caught]
        false_alarms = tr_count("{count} false alarm", "{count} false alarms", alarms)
        passed = translatable("{count} passed") if self.own else translatable("{count} delivered")
        self.counts[0].set_text(tr(passed, count=real - alarms))
        self.counts[1].set_text(false_alarms)
        self.counts[2].set_text(tr("{count} missed", count=spam - caught))
        self.counts[3].set_text(tr("{count} caught", count=caught))
        self.costs = self.alarm_cost * self.flagged[:, 0] + spam - self.flagged[:, 1]
        heights = self.costs / min(self.alarm_cost * real, spam)
        rule = self.alarm_cost / (1 + self.alarm_cost)
        self.curve.set_data(self.CUTS, heights)
        self.formula.set_data([rule], [np.interp(rule, self.CUTS, heights)])
        self.cut.set_data([self.threshold] * 2, [-0.773 * self.top, 0.773 * self.top])
        self.rings[0].set_data([self.threshold], [0])
        height = min(heights[here], 1.42)  # past the top, the ring becomes an arrowhead
        self.rings[1].set(data=([self.threshold], [height]), marker="o" if height < 1.42 else "^")
        self.point.set_data([alarms / real], [caught / spam])
        return tr(
            "{alarms} × {price:.12g} + {misses} cost {total:,.12g}. "
            "The formula (★) puts the threshold at {rule:.2f}.",
            alarms=false_alarms, price=self.alarm_cost, total=self.costs[here], rule=rule,
            misses=tr_count("{count} miss", "{count} misses", spam - caught),
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(threshold=pointer.x)


class Calibration(Lab):
    """Distorting the scores ruins the probabilities, and leaves the ROC curve as it was."""

    scale = Slider("multiply every score by", 0.2, 4, 1.0, 0.1)
    shift = Slider("then add", -3, 3, 0.0, 0.1)
    presets = {"Overconfident": {"scale": 4.0}, "Timid": {"scale": 0.3}, "Alarmist": {"shift": 2.0}}

    def draw(self, figure: Figure) -> None:
        self.z, self.y = held_out_spam()
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        left.set(xlim=(-0.03, 1.03), ylim=(-0.12, 1.12))
        left.set_title(tr("Calibration, in ten groups of emails"))
        left.set(xlabel=tr("mean p(spam) in the group"), ylabel=tr("share that was spam"))
        left.plot([0, 1], [0, 1], color=style.FAINT, lw=1.5, ls="--")
        marks.label(left, 0.0, 1.08, tr("more spam than it said"), style.GREY, size=10)
        marks.label(
            left, 1.0, -0.075, tr("less spam than it said"), style.GREY, size=10, ha="right"
        )
        self.curve = marks.line(left, style.SLATE, lw=1.6, marker="o", ms=7, mec="white")
        draw_roc(right, self.z, self.y)
        self.point = marks.dot(right)

    def update(self) -> str:
        from sklearn.calibration import calibration_curve
        from sklearn.metrics import roc_auc_score

        z = self.scale * self.z + self.shift
        self.share, self.said = calibration_curve(
            self.y, sigmoid(z), n_bins=10, strategy="quantile"
        )
        self.curve.set_data(self.said, self.share)
        self.point.set_data(*([np.mean(z[self.y == k] > 0)] for k in (0, 1)))
        self.loss, self.area = log_loss(z, self.y).mean(), roc_auc_score(self.y, z)
        return tr(
            "Held-out loss {loss:.3f}, and area under the ROC curve {area:.3f}. "
            "The black dot is the threshold ½.",
            loss=self.loss, area=self.area,
        )  # fmt: skip
