"""Five solvers on one problem, with a scoreboard."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lrlib import data
from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.labs.engine import Choice, Lab, Timeline, marks, style
from lrlib.labs.engine.canvas import PAINTING
from lrlib.labs.engine.style import number
from lrlib.labs.flights import Flights
from lrlib.labs.quasi_newton.problems import random_problem, solve
from lrlib.locale import tr, translatable
from lrlib.logistic import add_intercept
from lrlib.objectives import LogLoss
from lrlib.scaling import standardise
from lrlib.trace import Trace

RUNNERS = ["gradient ascent", "CG", "BFGS", "L-BFGS", "Newton"]
# For each measure: its heading on the scoreboard, its axis, and the words for the winner.
MEASURES = {
    "steps": (
        translatable("steps"),
        translatable("steps (log scale)"),
        translatable("{solver} wins, in {amount} steps."),
    ),
    "evaluations": (
        translatable("evaluations"),
        translatable("evaluations (log scale)"),
        translatable("{solver} wins, in {amount} evaluations."),
    ),
    "time": (
        translatable("ms"),
        translatable("milliseconds (log scale)"),
        translatable("{solver} wins, in {amount} ms."),
    ),
}


def spam(units: Callable[[Array], Array]) -> LogLoss:
    emails = data.spam()
    return LogLoss(add_intercept(units(emails.X)), emails.y)


# How to make each problem, and the power of ten that its gradient norm must reach.
PROBLEMS: dict[str, tuple[Callable[[], LogLoss], int]] = {
    "spam, standardised": (lambda: spam(standardise), -6),
    "O-rings, raw degrees": (lambda: Flights("raw").objective, -6),
    "2000 × 20, scales 1 to 100": (lambda: random_problem(2000, 20, widest=100), -6),
    "2000 × 1000, penalty 0.1": (lambda: random_problem(2000, 1000, l2=0.1), -6),
    "spam, raw, to 10⁻¹²": (lambda: spam(np.asarray), -12),
}


def timed(problem: LogLoss, solver: str, tol: float) -> Trace:
    """On one core, so that times compare. A short run is easily disturbed, so it gets three."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        runs = [solve(problem, solver, tol)]
        if runs[0].seconds[-1] < 0.15:
            runs += [solve(problem, solver, tol) for _ in range(2)]
    return min(runs, key=lambda trace: trace.seconds[-1])


class SolverRace(Lab):
    """Gradient ascent, CG, BFGS, L-BFGS and Newton race by steps, evaluations or time."""

    FRAMES = 30
    frame = Timeline("clock", last=FRAMES, default=FRAMES, milliseconds=200)
    problem = Choice("problem", list(PROBLEMS), redraws=True)
    measure = Choice("count", list(MEASURES), redraws=True)
    presets = {
        "On your marks": {"frame": 0},
        "Count the evaluations": {"measure": "evaluations"},
        "Many columns": {"problem": "2000 × 1000, penalty 0.1", "measure": "time"},
        "Bad units": {"problem": "2000 × 20, scales 1 to 100", "measure": "time"},
        "Too much to ask": {"problem": "spam, raw, to 10⁻¹²"},
    }

    def __init__(self, preset: str | None = None, **settings: Any) -> None:
        self.raced: dict[str, dict[str, Trace]] = {}
        super().__init__(preset, **settings)

    def set(self, **changes: Any) -> None:
        """A problem is raced when first chosen, and a live copy shows each result as it comes."""
        with PAINTING:
            super().set(**changes)
            if self.waiting():
                self.race()

    def race(self) -> None:
        make, power = PROBLEMS[self.problem]
        problem, traces = make(), self.raced.setdefault(self.problem, {})
        for solver in self.waiting():
            traces[solver] = timed(problem, solver, 10.0**power)
            self.canvas.forget()
            for listener in self.listeners:
                listener()

    @property
    def traces(self) -> dict[str, Trace]:
        return self.raced.get(self.problem, {})

    def waiting(self) -> list[str]:
        return RUNNERS[len(self.traces) :]

    def spent(self, trace: Trace) -> Array:
        """What each iterate had cost, in the chosen measure."""
        steps = np.arange(trace.steps + 1.0)
        counts = {"steps": steps, "evaluations": trace.evaluations, "time": 1000 * trace.seconds}
        return counts[self.measure]

    def ranking(self) -> list[str]:
        """The solvers that finished, cheapest first."""
        finished = (solver for solver, trace in self.traces.items() if trace.converged)
        return sorted(finished, key=lambda solver: self.spent(self.traces[solver])[-1])

    def amount(self, trace: Trace) -> str:
        total = self.spent(trace)[-1]
        return f"{total:,.{int(self.measure == 'time' and total < 100)}f}"

    def draw(self, figure: Figure) -> None:
        chart, board = figure.subplots(1, 2, width_ratios=[1, 1.2])
        unit, across, self.victory = MEASURES[self.measure]
        self.power = PROBLEMS[self.problem][1]
        self.chart = marks.ErrorChart(chart, 1, floor=self.power - 3)
        # Both axes hold logarithms. The start, at step 0, lies off the left edge.
        self.logs = {s: np.log10(np.maximum(self.spent(t), 1e-3)) for s, t in self.traces.items()}
        self.first = min((np.floor(x[1]) for x in self.logs.values()), default=0)
        self.last = max((x[-1] + 0.1 for x in self.logs.values()), default=1)
        powers = np.arange(self.first, self.last)
        chart.set_xticks(powers, [f"{10**power:,g}" for power in powers])
        chart.set(xlim=(self.first - 0.05, self.last), ylabel=tr("gradient norm"))
        chart.set(xlabel=tr(across), title=tr(self.problem))
        marks.rule(chart, y=self.power, color=style.INK, ls="--")
        marks.label(chart, self.last, self.power - 1, tr("finish line ↑"), va="top", ha="right")
        self.lines = {solver: self.chart.line(solver, lw=1.5) for solver in self.traces}
        self.clock = marks.rule(chart, x=0, color=style.GREY, animated=True)
        self.draw_board(board, tr(unit))

    def draw_board(self, board: Axes, unit: str) -> None:
        board.set(xlim=(0, 1), ylim=(5.5, -0.9))
        board.set_axis_off()
        columns = (0.42, 0.65, 0.83, 1.0)
        headings = [unit, tr("gradient\nnorm"), tr("SciPy's\nsuccess"), tr("place")]
        for x, words in zip(columns, headings, strict=True):
            marks.label(board, x, 0.3, words, style.GREY, ha="right", va="bottom", size=10)
        marks.rule(board, y=0.45)
        ordinals = [tr("1st"), tr("2nd"), tr("3rd"), tr("4th"), tr("5th")]
        self.covers, places = {}, dict(zip(self.ranking(), ordinals, strict=False))
        for row, (solver, trace) in enumerate(self.traces.items(), 1):
            look, place = style.SOLVERS[solver], places.get(solver, tr("did not\nfinish"))
            board.plot(0.02, row, **look, ms=8)
            name = tr("ascent") if solver == "gradient ascent" else tr(solver)
            marks.label(board, 0.06, row, name, look["color"], weight="bold")
            flag = {None: "–", True: tr("True"), False: tr("False")}[trace.scipy_success]
            cells = [self.amount(trace), number(trace.gradient_norms[-1], ".1e"), flag, place]
            ink = style.INK if trace.converged else style.VERMILION
            weight = "bold" if place == ordinals[0] else "normal"
            for x, words in zip(columns, cells, strict=True):
                marks.label(board, x, row, words, ink, ha="right", weight=weight, linespacing=1)
            self.covers[solver] = board.axhspan(
                row - 0.48, row + 0.5, 0.26, 1.01, color="white", animated=True, clip_on=False
            )

    def update(self) -> str:
        now = self.first + (self.last - self.first) * self.frame / self.FRAMES
        self.clock.set_xdata([now, now])
        for solver, x in self.logs.items():
            shown = max(1, int(np.sum(x <= now)))
            heights = self.chart.heights(self.traces[solver].gradient_norms[:shown])
            self.lines[solver].set_data(x[:shown], heights)
            self.lines[solver].set_markevery([*range(min(shown, 10)), shown - 1])
            self.covers[solver].set_visible(shown < len(x))
        if waiting := self.waiting():
            return tr(
                "Running {solver}: solver {place} of {all}…",
                solver=tr(waiting[0]), place=len(self.traces) + 1, all=len(RUNNERS),
            )  # fmt: skip
        home = [solver for solver in self.ranking() if self.logs[solver][-1] <= now]
        goal = style.power_of_ten(self.power)
        if not home:
            return tr("No solver has reached a gradient norm of {goal} yet.", goal=goal)
        return sentences(
            tr(self.victory, solver=tr(home[0]), amount=self.amount(self.traces[home[0]])),
            tr(
                "{home} of {all} reached a gradient norm of {goal}.",
                home=len(home), all=len(RUNNERS), goal=goal,
            ),
        )  # fmt: skip
