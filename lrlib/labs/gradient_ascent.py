"""The labs of lesson 04."""

import numpy as np
from matplotlib.figure import Figure

from lrlib.common.types import Array
from lrlib.labs import tables
from lrlib.labs.engine import Lab, LogSlider, Pointer, Ruler, Slider, Timeline, marks, style
from lrlib.labs.engine.style import number
from lrlib.labs.flights import Flights, flights_or
from lrlib.labs.one_feature import OneFeature, evenly
from lrlib.locale import tr, translatable
from lrlib.logistic import residual
from lrlib.solvers import gradient_ascent, sgd


class Pulls(tables.TableLab):
    """Each flight's residual pulls on theta. Laid end to end, the pulls make the step."""

    STEP, MOST_LINKS = 4.0, 20
    frame = Timeline("step", last=20, default=0, milliseconds=600)
    intercept = Slider("start θ₀", -2.2, 1.1, 0.0, 0.01)
    slope = Slider("start θ₁", -2.25, 0.3, 0.0, 0.01)
    presets = {"Balanced": {"frame": 20}, "Too hopeful": {"intercept": -2.1, "slope": 0.0}}

    def suit(self, rows: tables.Rows) -> tuple[tables.Controls, tables.Presets]:
        rows.best_fit("Pulls")
        problem = OneFeature(rows)
        level, slope = problem.best
        too_low = np.array([min(level, 0) - 1, 0])
        chains = [self.chained(problem, at) for at in (np.zeros(2), too_low, problem.best)]
        across, up = (tables.window(each, 0.08, 0.3) for each in np.vstack(chains).T)
        intercepts, slopes = Ruler(tr("start θ₀"), *across, 0), Ruler(tr("start θ₁"), *up, 0)
        return {"intercept": intercepts, "slope": slopes}, {
            "Balanced": {"intercept": tables.brief(level), "slope": tables.brief(slope)},
            translatable("Intercept too low"): {"intercept": intercepts.nearest(too_low[0])},
        }

    def chained(self, problem: OneFeature, theta: Array) -> Array:
        """theta, and then the end of each pull when they are laid end to end, the 1s first."""
        X, y = problem.X, problem.y
        self.pulls = self.STEP * residual(X @ theta, y)[:, None] * X / len(y)
        return np.cumsum(np.vstack([theta, self.pulls[np.lexsort((problem.x, -y))]]), axis=0)

    def draw(self, figure: Figure) -> None:
        self.problem = problem = flights_or(self.own)
        left, right = figure.subplots(1, 2)
        problem.draw_data(left)
        shown, m = len(problem.sample), len(problem.y)
        some = tr("The residuals y − p of {shown} of the {rows:,} rows", shown=shown, rows=m)
        left.set_title(tr("The residuals y − p") if shown == m else some)
        problem.draw_surface(right, *self.ranges("intercept", "slope"))
        right.set_title(
            tr("Their pulls, end to end") if shown == m else tr("All the pulls, end to end")
        )
        # With many rows, one link of the chain is the sum of several pulls.
        zeros, ones = np.bincount(problem.y)
        first, then = (evenly(count + 1, self.MOST_LINKS + 1) for count in (ones, zeros))
        self.kept = np.r_[first, ones + then[1:]]
        colours = [style.CLASS_COLOURS[int(end <= ones)] for end in self.kept[1:]]
        self.curve, self.gaps = marks.line(left), problem.draw_gaps(left, lw=2)
        self.chain = marks.segments(right, colours, lw=3.2, zorder=6)
        self.joints = marks.dot(right, "white", ms=1.6, mew=0, zorder=6)
        self.trail, self.ring = marks.Trail(right, "gradient ascent"), marks.handle(right)
        self.arrow, self.draggable = marks.Arrow(right), [right]

    def update(self) -> str:
        problem, start = self.problem, [self.intercept, self.slope]
        trace = gradient_ascent(problem.objective, start, self.STEP, int(self.frame), tol=0)
        self.thetas, theta = trace.thetas, trace.theta
        joints = self.chained(problem, theta)[self.kept]
        self.curve.set_data(*problem.curve(theta))
        self.gaps.set_segments(problem.gaps(theta))
        self.chain.set_segments(marks.strokes(*joints[:-1].T, *joints[1:].T))
        self.joints.set_data(*joints.T)
        self.trail.set(self.thetas)
        self.ring.set_data(*self.thetas[:1].T)
        self.arrow.set(theta, joints[-1])
        both = np.array([self.pulls[problem.y == k].sum(axis=0) for k in (1, 0)])
        up, down = (style.pair(pull, style.checkable(sum, both)) for pull in both)
        pulls = {"up": up, "down": down, "move": style.pair(sum(both))}
        if self.own:
            return tr(
                "The rows with {label} pull by {up} and the rest by {down}, so θ moves by {move}.",
                label=self.own.classes[1], **pulls,
            )  # fmt: skip
        return tr(
            "The damaged flights pull by {up} and the rest by {down}, so θ moves by {move}.",
            **pulls,
        )

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(intercept=pointer.x, slope=pointer.y)


class Jitter(Lab):
    """Stochastic gradient steps, with their batch size and the decay of their step size."""

    STEPS, STEP = 150, 2.0
    batch_size = Slider("rows in a batch", 1, 23, 4, 1)
    decay = Slider("decay", 0, 3, 0.0, 0.05)
    presets = {
        "One row": {"batch_size": 1},
        "All rows": {"batch_size": 23},
        "Decaying": {"decay": 0.1},
        "Frozen early": {"decay": 3.0},
    }

    def draw(self, figure: Figure) -> None:
        self.flights = flights = Flights()
        left, right = figure.subplots(1, 2)
        flights.draw_surface(left, (-3.4, 1.2), (-4.2, 0.6))
        left.set_title(tr("{steps} steps of SGD", steps=self.STEPS))
        self.chart = chart = marks.ErrorChart(right, self.STEPS, floor=-4, every=1)
        right.set_title(tr("Does it converge?"))
        full = gradient_ascent(flights.objective, [0, 0], self.STEP, self.STEPS, tol=0)
        errors = flights.errors(full.thetas)
        chart.plot(chart.line("gradient ascent", ms=0, animated=False), errors[errors > 1e-4])
        marks.label(right, 3, -3.6, tr("all rows,\nno decay"), style.AMBER)
        self.trail, self.error = marks.Trail(left, "SGD", lw=1, ms=0), chart.line("SGD", ms=0)
        marks.star(left, flights.best, animated=True, zorder=5.5)

    def update(self) -> str:
        flights = self.flights
        trace = sgd(
            flights.objective, [0, 0], self.STEP, int(self.batch_size), self.decay, self.STEPS
        )
        errors = flights.errors(trace.thetas)
        self.trail.set(trace.thetas)
        self.chart.plot(self.error, errors)
        self.distance = errors[-40:].mean()
        self.stride = np.hypot(*np.diff(trace.thetas[-41:], axis=0).T).mean()
        return tr(
            "Over the last 40 steps, θ's moves average {stride}, and it stays about {distance} "
            "from the best fit.",
            stride=number(self.stride, ".2g"), distance=number(self.distance, ".2g"),
        )  # fmt: skip


class Differences(Lab):
    """The slope of a chord against the formula's slope, as the chord shrinks."""

    AT = -0.5  # not 0, where a symmetry would make every chord exact
    h = LogSlider("nudge h", 1e-15, 2, 2.0, step=0.1)
    presets = {"Just right": {"h": 1e-5}, "Too small": {"h": 1e-15}}

    def cost(self, change: float) -> float:
        return self.flights.objective.cost(np.array([0, self.AT + change]))

    def estimates(self, nudges: Array) -> Array:
        return np.array([(self.cost(h) - self.cost(-h)) / (2 * h) for h in nudges])

    def digits_off(self, nudges: Array) -> Array:
        return np.log10(np.maximum(np.abs(self.estimates(nudges) - self.exact), 1e-13))

    def draw(self, figure: Figure) -> None:
        self.flights = Flights()
        self.exact = self.flights.objective.gradient(np.array([0, self.AT]))[1]
        left, right = figure.subplots(1, 2)
        self.changes = changes = np.linspace(-2.4, 2.4, 100)
        left.set(xlim=(-2.4, 2.4), ylim=(0.2, 1.5), title=tr("A chord from −h to +h"))
        left.set(xlabel=tr("change in θ₁, from θ = (0, −0.5)"), ylabel=tr("cost J"))
        left.plot(changes, [self.cost(s) for s in changes], color=style.LOG_LOSS)
        left.plot(changes, self.cost(0) + self.exact * changes, color=style.GREY, ls="--", lw=1.4)
        marks.label(left, -0.6, 0.42, tr("the formula's tangent"), style.GREY, size=10)
        powers = np.linspace(-15, 0.3, 154)
        right.set(xlim=(-15.6, 1), ylim=(-13.5, 0.5), title=tr("Chord's slope minus formula's"))
        right.set(xlabel=tr("nudge h"), ylabel=tr("size of the difference"))
        for axis, ticks in ((right.xaxis, range(-15, 1, 5)), (right.yaxis, range(-12, 1, 4))):
            axis.set_ticks(ticks, map(style.power_of_ten, ticks))
        right.plot(powers, self.digits_off(10**powers), color=style.GREY, lw=1.2)
        marks.label(right, -15, -9, tr("rounding\nerror"), style.GREY)
        marks.label(right, -2.6, -9, tr("the curve\nbends"), style.GREY)
        self.chord, self.ends = marks.line(left, style.AMBER), marks.dot(left, style.AMBER)
        self.ring, self.draggable = marks.handle(right, style.AMBER), [right]

    def update(self) -> str:
        h = np.array([self.h])
        estimate, low, high = self.estimates(h)[0], self.cost(-self.h), self.cost(self.h)
        self.chord.set_data(self.changes, (low + high) / 2 + estimate * self.changes)
        self.ends.set_data([-self.h, self.h], [low, high])
        self.ring.set_data(np.log10(h), self.digits_off(h))
        self.gap = abs(estimate - self.exact)
        return tr(
            "The chord's slope is {estimate:.10f}. The formula gives {exact:.10f}.",
            estimate=estimate, exact=self.exact,
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(h=10 ** min(pointer.x, 1))
