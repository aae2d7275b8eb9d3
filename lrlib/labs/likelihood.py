"""The labs of lesson 02."""

import numpy as np
from matplotlib.figure import Figure

from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.labs import tables
from lrlib.labs.engine import Choice, Lab, Pointer, Ruler, Slider, marks, style
from lrlib.labs.engine.style import number
from lrlib.labs.flights import Flights, flights_or
from lrlib.labs.one_feature import OneFeature, evenly
from lrlib.locale import tr
from lrlib.logistic import cost, log_likelihood, log_loss


class FitByHand(tables.TableLab):
    """A curve to fit by hand, and the loss of each flight."""

    intercept = Slider("intercept θ₀", -5, 3, 0.5, 0.05)
    slope = Slider("slope θ₁", -1, 0.3, -0.1, 0.01)
    presets = {
        "A coin toss": {"intercept": 0.0, "slope": 0.0},
        "Best fit": {"intercept": -1.1, "slope": -0.23},
        "Overconfident": {"intercept": -5.0, "slope": -1.0},
    }

    def suit(self, rows: tables.Rows) -> tuple[tables.Controls, tables.Presets]:
        rows.best_fit("FitByHand")
        level, slope = OneFeature(rows, "centred").best
        steep = np.copysign(max(abs(slope), 0.5 / rows.X.std()), slope)
        intercepts = Ruler(tr("intercept θ₀"), *tables.window([0, 4 * level], 0, 3), level + 1)
        slopes = Ruler(tr("slope θ₁"), *tables.window([-steep, 4 * steep], 0.05), 0.4 * steep)
        bold = {"intercept": intercepts.nearest(4 * level), "slope": slopes.nearest(4 * steep)}
        best = {"intercept": tables.brief(level), "slope": tables.brief(slope)}
        presets: tables.Presets = {**self.presets, "Best fit": best, "Overconfident": bold}
        return {"intercept": intercepts, "slope": slopes}, presets

    def draw(self, figure: Figure) -> None:
        self.problem = problem = flights_or(self.own, "centred")
        left, right = figure.subplots(1, 2)
        problem.draw_data(left)
        self.order = problem.sample[np.argsort(problem.x[problem.sample], kind="stable")]
        m, x = len(self.order), problem.x[self.order]
        self.ends = -m / 23, m + 3.5 * m / 23
        right.set(xlim=self.ends, ylim=(0, 11), ylabel=tr("loss"))
        if self.own:
            name, ticks = self.own.names[0], evenly(m, 3)
            left.set_title(tr("Your curve, centred on {mean}", mean=problem.told(problem.mean)))
            some = tr("The loss of {shown} of the {rows:,} rows", shown=m, rows=len(problem.y))
            right.set_title(tr("Each row's loss") if m == len(problem.y) else some)
            right.set_xlabel(tr("rows in order of {name}", name=name), **style.as_typed())
            right.set_xticks(ticks, map(problem.told, x[ticks]))
        else:
            left.set_title(tr("Your curve"))
            right.set(title=tr("Each flight's loss"), xlabel=tr("the flights, coldest first (°F)"))
            right.set_xticks(range(0, m, 2), [f"{t:.0f}" for t in x[::2]])
        self.curve, self.gaps = marks.line(left), problem.draw_gaps(left, lw=1)
        self.bars = marks.segments(right, [problem.colours[i] for i in self.order], lw=3)
        self.tips = [marks.points(right, k, animated=True, clip_on=False) for k in (0, 1)]
        self.mean = marks.line(right, lw=1.2, ls="--")
        self.mean_label = marks.label(
            right, self.ends[1], 0, tr("mean J"), va="bottom", ha="right", animated=True
        )
        self.lowest = problem.objective.cost(problem.best)

    def update(self) -> str:
        problem, theta = self.problem, np.array([self.intercept, self.slope])
        self.curve.set_data(*problem.curve(theta))
        self.gaps.set_segments(problem.gaps(theta))
        losses = problem.objective.loss(problem.X @ theta)
        self.losses, J = losses[self.order], losses.mean()
        places, tops = np.arange(len(self.order)), np.minimum(self.losses, 11)
        self.bars.set_segments(marks.strokes(places, 0, places, tops))
        for k, tips in enumerate(self.tips):
            own = problem.y[self.order] == k
            tips.set_data(places[own], tops[own])
        self.mean.set_data(self.ends, [J, J])
        self.mean_label.set(y=J + 0.1, visible=J < 10.3)
        score = tr("J = {J:.4f}; the best possible is {lowest:.4f}.", J=J, lowest=self.lowest)
        return sentences(score, self.worst(losses))

    def worst(self, losses: Array) -> str:
        if np.ptp(losses) < 1e-9:
            if self.own:
                return tr("Every row has the same loss.")
            return tr("Every flight has the same loss.")
        x, share = self.problem.x[losses.argmax()], losses.max() / losses.sum()
        if self.own:
            return tr(
                "The worst row, at {name} = {x}, has {share:.2%} of the total loss.",
                name=self.own.names[0], x=self.problem.told(x), share=share,
            )  # fmt: skip
        return tr(
            "The worst flight, at {x:.0f} °F, has {share:.0%} of the total loss.", x=x, share=share
        )


class Repeats(Lab):
    """The likelihood, its log and the mean loss, as the same 23 flights are repeated."""

    size = (9.0, 3.2)
    copies = Slider("copies of the data", 1, 120, 40, 1)
    presets = {"Once": {"copies": 1}, "Just alive": {"copies": 73}, "Underflow": {"copies": 74}}

    def draw(self, figure: Figure) -> None:
        flights, self.counts = Flights(), list(range(1, 121))
        repeated = [(np.tile(flights.X, (n, 1)), np.tile(flights.y, n)) for n in self.counts]
        chances = np.exp(-flights.objective.loss(flights.X @ flights.best))
        self.products = np.prod(chances) ** np.array(self.counts)
        self.sums = np.array([log_likelihood(flights.best, *rows) for rows in repeated])
        self.means = np.array([cost(flights.best, *rows) for rows in repeated])
        powers = np.log10(self.products, where=self.products > 0, out=np.full(120, -400.0))
        self.heights = [powers, self.sums, self.means]
        panels = figure.subplots(1, 3)
        titles = [tr("The product L"), tr("The sum of logs ℓ"), tr("The mean loss J")]
        limits = [(-420, 15), (-1300, 45), (0, 1)]
        for axes, title, ylim in zip(panels, titles, limits, strict=True):
            axes.set(xlim=(-4, 124), ylim=ylim, title=title, xlabel=tr("copies of the data"))
        ticks = [0, -100, -200, -300]
        panels[0].set_yticks([*ticks, -400], [*map(style.power_of_ten, ticks), tr("exactly 0")])
        smallest = np.finfo(float).smallest_subnormal
        marks.rule(panels[0], y=np.log10(smallest), color=style.GREY, ls=":")
        marks.label(panels[0], -1, -345, tr("smallest float"), style.GREY, size=10)
        self.lines = [marks.line(axes, style.LOG_LOSS) for axes in panels]
        self.heads = [marks.dot(axes, style.LOG_LOSS) for axes in panels]

    def update(self) -> str:
        n = int(self.copies)
        for line, head, heights in zip(self.lines, self.heads, self.heights, strict=True):
            line.set_data(self.counts[:n], heights[:n])
            head.set_data([n], [heights[n - 1]])
        product = self.products[n - 1]
        values = {"rows": 23 * n, "ell": number(self.sums[n - 1], ".1f"), "J": self.means[n - 1]}
        if not product:
            return tr(
                "With {rows:,} rows L has underflowed to 0, ℓ = {ell}, and J = {J:.4f}.", **values
            )
        L = number(product, ".0e")
        return tr("With {rows:,} rows L = {L}, ℓ = {ell}, and J = {J:.4f}.", L=L, **values)


class Branches(Lab):
    """The loss built up from log p: flipped for a label of 1, then mirrored for a label of 0."""

    size = (9.0, 3.2)
    stage = Choice("show", ["log p", "flip it", "mirror it"], "mirror it", redraws=True)
    p = Slider("predicted p", 0.01, 0.99, 0.7, 0.01)
    presets = {"From the start": {"stage": "log p"}, "A coin toss": {"p": 0.5}, "Sure": {"p": 0.99}}

    def draw(self, figure: Figure) -> None:
        axes = figure.subplots()
        self.sign = -1 if self.stage == "log p" else 1
        self.labels = [1, 0] if self.stage == "mirror it" else [1]
        axes.set(xlim=(0, 1), ylim=(-0.3, 5) if self.sign == 1 else (-5, 0.3))
        axes.set_xlabel(tr("predicted p"))
        axes.set_ylabel(tr("loss") if self.sign == 1 else tr("log-probability of the label"))
        marks.rule(axes, y=0)
        p = np.linspace(0.002, 0.998, 500)
        formulas = ["−log(1 − p)", "−log p" if self.sign == 1 else "log p"]
        for k in self.labels:
            colour = style.CLASS_COLOURS[k]
            axes.plot(p, self.sign * log_loss(np.log(p / (1 - p)), k), color=colour)
            name = tr("if y = {label}:  {formula}", label=k, formula=formulas[k])
            marks.label(
                axes, [0.94, 0.06][k], 3.6 * self.sign, name, colour, ha=["right", "left"][k]
            )
        self.guide = marks.line(axes, style.GREY, lw=1.2, ls="--")
        self.dots = [marks.points(axes, k, animated=True, ms=12) for k in self.labels]
        self.draggable = [axes]

    def update(self) -> str:
        z = np.log(self.p / (1 - self.p))
        self.values = [self.sign * float(log_loss(z, k)) for k in self.labels]
        self.guide.set_data([self.p] * 2, [-5, 5])
        for dot, value in zip(self.dots, self.values, strict=True):
            dot.set_data([self.p], [value])
        p, one = self.p, self.values[0]
        if self.stage == "log p":
            return tr("log {p:.2f} = {log}. It can never be above 0.", p=p, log=number(one))
        if self.stage == "flip it":
            return tr("With p = {p:.2f}, the loss is {one:.2f} if the label is 1.", p=p, one=one)
        return tr(
            "With p = {p:.2f}, the loss is {one:.2f} if the label is 1, "
            "and {zero:.2f} if the label is 0.",
            p=p, one=one, zero=self.values[1],
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(p=pointer.x)
