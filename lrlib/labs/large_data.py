"""The labs of lesson 14. None of them needs Dask."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from lrlib.common.text import sentences
from lrlib.labs.engine import Choice, Lab, LogSlider, Pointer, Slider, marks, style
from lrlib.labs.engine.style import number
from lrlib.labs.flights import Flights
from lrlib.labs.quasi_newton.problems import random_problem, solve
from lrlib.locale import tr, tr_count, translatable
from lrlib.objectives import Functions
from lrlib.solvers import newton


def in_units(value: float, unit: str) -> str:
    """80000 bytes as 80 kB, and 0.002 seconds as 2 ms."""
    return EngFormatter(unit)(float(f"{value:.2g}"))


def duration(seconds: float) -> str:
    for words, length in (
        (translatable("{time:,g} years"), 31_557_600),
        (translatable("{time:,g} days"), 86_400),
        (translatable("{time:,g} hours"), 3600),
        (translatable("{time:,g} min"), 60),
    ):
        if seconds >= 2 * length:
            return tr(words, time=float(f"{seconds / length:.2g}"))
    return in_units(seconds, "s")


class Bars:
    """Named bars on a log axis, each with its value written at its end."""

    def __init__(
        self, axes: Axes, colours: Mapping[str, str], ticks: Mapping[float, str], top: float
    ) -> None:
        self.rows, self.floor = np.arange(len(colours)), np.log10(min(ticks))
        axes.set(xlim=(self.floor, np.log10(top)), ylim=(len(colours) - 0.4, -0.8))
        axes.set_xticks(np.log10(list(ticks)), list(ticks.values()))
        axes.set_yticks(self.rows, list(colours), color=style.INK, size=11)
        axes.tick_params(axis="y", length=0)
        self.bars = marks.segments(axes, list(colours.values()), linewidths=22, capstyle="butt")
        self.labels = [marks.label(axes, animated=True) for _ in colours]

    def set(self, values: Sequence[float], words: Sequence[str]) -> None:
        ends = np.maximum(np.log10(values), self.floor + 0.03)
        self.bars.set_segments(marks.strokes(self.floor, self.rows, ends, self.rows))
        for label, end, row, text in zip(self.labels, ends, self.rows, words, strict=True):
            label.set(position=(end, row), text=f" {text}")


class WhatFits(Lab):
    """The bytes and the work for X, the gradient, the Hessian and the m-by-m mistake."""

    size, LAPTOP = (9.0, 3.2), 16e9
    m = LogSlider("rows m", 100, 1e9, 1e7, 0.1)
    d = LogSlider("columns d", 10, 1e6, 50, 0.1)
    presets = {
        "Many rows": {"m": 1e9},
        "Many columns": {"m": 1e4, "d": 1e5},
        "The diagonal trap": {"m": 1e5, "d": 10},
    }

    def draw(self, figure: Figure) -> None:
        memory, work = figure.subplots(1, 2, width_ratios=[1.35, 1])
        stored = {
            "X, m × d": style.SLATE,
            tr("gradient, d"): style.AMBER,
            "H, d × d": style.PURPLE,
            "W, m × m": style.GREY,
        }
        ticks = {10.0**k: in_units(10.0**k, "B") for k in (0, 6, 12, 18)}
        self.memory = Bars(memory, stored, ticks, 1e23)
        memory.set(title=tr("Memory"), xlabel=tr("bytes (log scale)"))
        memory.axvspan(np.log10(self.LAPTOP), 23, color=style.tint(style.VERMILION, 0.1), zorder=0)
        marks.label(memory, 22.8, -0.57, tr("too big for 16 GB"), style.VERMILION, ha="right")
        jobs = {tr("gradient"): style.AMBER, tr("form H"): style.PURPLE, tr("solve"): style.PURPLE}
        ticks = {10.0**k: style.power_of_ten(k) for k in (0, 6, 12, 18)}
        self.work = Bars(work, jobs, ticks, 1e28)
        work.set(title=tr("Work for one step"), xlabel=tr("multiplications (log scale)"))

    def update(self) -> str:
        m, d = round(self.m), round(self.d)
        self.bytes = {"X": 8.0 * m * d, "g": 8.0 * d, "H": 8.0 * d * d, "W": 8.0 * m * m}
        sizes, work = list(self.bytes.values()), [2.0 * m * d, 1.0 * m * d * d, d**3 / 3]
        self.memory.set(sizes, [in_units(size, "B") for size in sizes])
        self.work.set(work, [number(each, ".0e") for each in work])
        verdicts = {
            (True, True): tr("X fits in 16 GB, and so does H."),
            (True, False): tr("X fits in 16 GB, but H does not."),
            (False, True): tr("H fits in 16 GB, but X does not."),
            (False, False): tr("Neither X nor H fits in 16 GB."),
        }
        return sentences(
            tr("There are {m:,} rows and {d:,} columns.", m=m, d=d),
            verdicts[self.bytes["X"] <= self.LAPTOP, self.bytes["H"] <= self.LAPTOP],
        )


class TwoBlocks(Lab):
    """Two workers share the flights. Only answers weighted by their rows give the right fit."""

    size = (9.0, 3.4)
    cold = Slider("flights on worker A", 1, 22, 4, 1)
    weights = Choice("weight the answers", ["equally", "by rows"])
    presets = {"Nearly even": {"cold": 11}, "Weighted by rows": {"weights": "by rows"}}

    def draw(self, figure: Figure) -> None:
        self.flights = flights = Flights()
        curves, says = figure.subplots(1, 2, width_ratios=[1.6, 1])
        flights.draw_data(curves, named=False)
        curves.plot(*flights.curve(flights.best), color=style.FAINT, lw=8)
        curves.set_title(tr("The combined fit, and one machine's in grey"))
        self.order = np.argsort(flights.temperature, kind="stable")
        self.degrees = flights.temperature[self.order]
        self.curve, self.ring = marks.line(curves, style.PURPLE), marks.handle(curves)
        self.cut = marks.rule(curves, x=0, color=style.INK, ls=":", lw=1.5, animated=True)
        self.names = [
            marks.label(curves, 0, 0, text, colour, ha=side, weight="bold", animated=True)
            for text, colour, side in (("A  ", style.GREEN, "right"), ("  B", style.PINK, "left"))
        ]
        says.set(xlim=(0.3, 23.7), ylim=(0, 0.52), xticks=[1, 12, 23])
        says.set_title(tr("Each flight's weight"))
        says.set(xlabel=tr("flights, coldest first"), ylabel=tr("weight in the cost"))
        marks.rule(says, y=1 / len(self.order), color=style.GREY, ls="--")
        marks.label(
            says, 12, 0.49, tr("dashed: equal weights, 1/23"), style.GREY, ha="center", size=10
        )
        self.bars = marks.segments(says, linewidths=7, capstyle="butt")
        self.draggable = [curves]

    def update(self) -> str:
        cold, m = int(self.cold), len(self.order)
        a, b = (self.flights.objective.batch(rows) for rows in np.split(self.order, [cold]))
        share = cold / m if self.weights == "by rows" else 0.5
        combined = Functions(
            lambda theta: share * a.cost(theta) + (1 - share) * b.cost(theta),
            lambda theta: share * a.gradient(theta) + (1 - share) * b.gradient(theta),
            lambda theta: share * a.hessian(theta) + (1 - share) * b.hessian(theta),
        )
        self.theta = newton(combined, self.flights.best).theta
        self.curve.set_data(*self.flights.curve(self.theta))
        cut = self.degrees[cold - 1 : cold + 1].mean()
        self.cut.set_xdata([cut, cut])
        self.ring.set_data([cut], [0.5])
        for name in self.names:
            name.set_position((cut, 1.11))
        says = np.repeat([share / cold, (1 - share) / (m - cold)], [cold, m - cold])
        places = np.arange(m) + 1
        self.bars.set_segments(marks.strokes(places, 0, places, says))
        self.bars.set_color([style.GREEN] * cold + [style.PINK] * (m - cold))
        return tr_count(
            "A has {count} flight and B has {rest}. Together they find θ = {theta}. "
            "One machine finds {best}.",
            "A has {count} flights and B has {rest}. Together they find θ = {theta}. "
            "One machine finds {best}.",
            cold, rest=m - cold, theta=style.pair(self.theta), best=style.pair(self.flights.best),
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(cold=int(np.sum(self.degrees < pointer.x)))


class ClusterClock(Lab):
    """Where a fit's time goes on a model cluster: waiting, sending and computing."""

    size, SOLVERS = (9.0, 3.2), ["gradient ascent", "L-BFGS", "Newton"]
    WORKERS, ROWS, BYTES_A_SECOND, PRODUCTS_A_SECOND = 100, 1e5, 1e8, 1e10
    d = LogSlider("columns d", 10, 1e5, 20, 0.1)
    delay = LogSlider("delay per round (s)", 1e-4, 1, 0.05, 0.1)
    presets = {"Many columns": {"d": 1e4}, "A fast network": {"delay": 1e-4}}

    def draw(self, figure: Figure) -> None:
        problem = random_problem(2000, 20, widest=3)
        traces = [solve(problem, solver, tol=1e-6) for solver in self.SOLVERS]
        self.gradients = np.array([trace.evaluations[-1] for trace in traces])
        self.hessians = np.array([0, 0, traces[-1].steps])
        totals, shares = figure.subplots(1, 2, width_ratios=[1.5, 1])
        rounds = [tr("{count} rounds", count=count) for count in self.gradients + self.hessians]
        names = {
            f"{tr(solver)}\n{words}": style.SOLVERS[solver]["color"]
            for solver, words in zip(self.SOLVERS, rounds, strict=True)
        }
        ticks = {1e-3: "1 ms", 1: "1 s", 60: tr("1 min"), 3600: tr("1 h"), 86400: tr("1 day")}
        self.totals = Bars(totals, names, ticks, 1e8)
        totals.set(title=tr("Time for the whole fit"), xlabel=tr("time (log scale)"))
        shares.set(xlim=(0, 100), ylim=totals.get_ylim(), yticks=[])
        shares.set(title=tr("Where it goes"), xlabel=tr("share of the time (%)"))
        self.parts = []
        for x, side, part, colour in (
            (1, "left", tr("waiting"), style.GREY),
            (46, "center", tr("sending"), style.VERMILION),
            (100, "right", tr("computing"), style.GREEN),
        ):
            marks.label(shares, x, -0.55, part, colour, ha=side, weight="bold", size=10.5)
            self.parts.append(marks.segments(shares, colour, linewidths=22, capstyle="butt"))

    def update(self) -> str:
        d, gradients, hessians = round(self.d), self.gradients, self.hessians * 1.0
        sent = 8 * (gradients * (d + 1) + hessians * d * (d + 1) / 2)
        products = gradients * 2 * self.ROWS * d + hessians * (self.ROWS * d**2 + d**3 / 3)
        waiting = (gradients + hessians) * self.delay
        self.seconds = np.array(
            [waiting, self.WORKERS * sent / self.BYTES_A_SECOND, products / self.PRODUCTS_A_SECOND]
        )
        totals, rows = self.seconds.sum(axis=0), self.totals.rows
        self.totals.set(totals, [duration(total) for total in totals])
        shares = 100 * self.seconds / totals
        for part, share, end in zip(self.parts, shares, shares.cumsum(axis=0), strict=True):
            part.set_segments(marks.strokes(end - share, rows, end, rows))
        self.winner = self.SOLVERS[totals.argmin()]
        return tr(
            "With {d:,} columns, {solver} is quickest. "
            "Each worker sends {newton} for Newton and {lbfgs} for L-BFGS.",
            d=d, solver=tr(self.winner),
            newton=in_units(sent[2], "B"), lbfgs=in_units(sent[1], "B"),
        )  # fmt: skip
