"""How CG and BFGS choose a direction."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.labs.engine import Lab, Pointer, Slider, Timeline, marks, style
from lrlib.labs.engine.style import number
from lrlib.labs.flights import Flights
from lrlib.locale import tr, tr_count
from lrlib.solvers import minimize, newton

ANGLES = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def contour(H: Array) -> Array:
    """The points v where v'Hv = 1."""
    return CIRCLE @ np.linalg.inv(np.linalg.cholesky(H))


def line_searches(H: Array, start: Array, conjugate: bool) -> Array:
    """The lesson's loop on the bowl θ'Hθ/2, run until it is a thousand times nearer the bottom."""
    path, g, u = [start], H @ start, -H @ start
    while np.hypot(*path[-1]) > 1e-3 * np.hypot(*start):
        path.append(path[-1] - (g @ u) / (u @ H @ u) * u)
        g = H @ path[-1]
        u = -g + conjugate * (g @ H @ u) / (u @ H @ u) * u
    return np.array(path)


class Zigzag(Lab):
    """Perfect line searches on a bowl: steepest descent zigzags, and CG takes two steps."""

    size = (9.0, 3.5)
    ratio = Slider("condition number", 1, 40, 12, 1)
    across = Slider("start θ₀", -3.2, 3.2, -2.7, 0.01)
    up = Slider("start θ₁", -1.65, 1.65, 0.4, 0.01)
    presets = {
        "A round bowl": {"ratio": 1},
        "A narrow valley": {"ratio": 40, "up": 0.15},
        "A lucky start": {"up": 0.0},
    }

    def draw(self, figure: Figure) -> None:
        plain, stretched = figure.subplots(1, 2, width_ratios=[2, 1])
        plain.set(xlim=(-3.2, 3.2), ylim=(-1.65, 1.65), aspect=1, xlabel="θ₀", ylabel="θ₁")
        plain.set_title(tr("The bowl"))
        stretched.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect=1, xticks=[], yticks=[])
        stretched.set(title=tr("Stretched until round"), xlabel="θ₀", ylabel=tr("θ₁, stretched"))
        faint, self.radii = style.tint(style.SLATE, 0.35), np.arange(1, 6)[:, None, None] / 5
        self.contours = marks.segments(plain, [faint], linewidths=0.9, zorder=1)
        circles = marks.segments(stretched, [faint], linewidths=0.9, animated=False, zorder=1)
        circles.set_segments(list(self.radii * CIRCLE))
        self.trails = [
            [marks.line(axes, **style.SOLVERS[name], lw=1.8, ms=ms) for axes in figure.axes]
            for name, ms in (("gradient ascent", 3), ("CG", 7))
        ]
        for axes in figure.axes:
            marks.star(axes, [0, 0], animated=True, zorder=6)
        look: Any = {"ha": "right", "weight": "bold", "animated": True, "backgroundcolor": "white"}
        marks.label(plain, 3.1, 1.45, tr("steepest descent"), style.AMBER, **look)
        marks.label(plain, 3.1, -1.4, "CG", style.GREEN, **look)
        self.ring, self.draggable = marks.handle(plain), [plain]

    def update(self) -> str:
        H, start = np.diag([1.0, self.ratio]), np.array([self.across, self.up])
        stretch = np.sqrt(np.diag(H))
        reach = float(np.hypot(*(start * stretch))) or 1.0
        self.contours.set_segments(list(reach * self.radii * contour(H)))
        self.paths = [line_searches(H, start, conjugate) for conjugate in (False, True)]
        for (plain, stretched), path in zip(self.trails, self.paths, strict=True):
            plain.set_data(*path.T)
            stretched.set_data(*(path * stretch / reach).T)
        self.ring.set_data(*start[:, None])
        steepest, conjugate = (len(path) - 1 for path in self.paths)
        return tr_count(
            "To get a thousand times nearer, steepest descent takes {count} step "
            "and CG takes {cg}.",
            "To get a thousand times nearer, steepest descent takes {count} steps "
            "and CG takes {cg}.",
            steepest, cg=conjugate,
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(across=pointer.x, up=pointer.y)


class LearningTheBowl(Lab):
    """BFGS's guess at the bowl starts as a circle and approaches the Hessian's ellipse."""

    STEPS = 16
    frame = Timeline("step", last=STEPS, default=7, milliseconds=600)
    intercept = Slider("start θ₀", -3.4, 1.2, 0.9, 0.01)
    slope = Slider("start θ₁", -3.8, 0.6, 0.2, 0.01)
    presets = {
        "Knowing nothing": {"frame": 0},
        "One step": {"frame": 1},
        "At the end": {"frame": STEPS},
    }

    def draw(self, figure: Figure) -> None:
        self.flights = Flights()
        path, bowls, errors = figure.subplots(1, 3, width_ratios=[1.1, 1.15, 0.9])
        self.flights.draw_surface(path, *self.ranges("intercept", "slope"))
        bowls.set(xlim=(-4.2, 4.2), ylim=(-5, 5), aspect=1, xticks=[-3, 0, 3], yticks=[-3, 0, 3])
        bowls.set(xlabel=tr("move in θ₀"), ylabel=tr("move in θ₁"))
        path.set_title(tr("Path"))
        bowls.set_title(tr("Two bowls"))
        errors.set_title(tr("Errors"))
        marks.label(bowls, -4, 4.5, tr("BFGS's guess"), style.PINK, weight="bold")
        marks.label(bowls, 4.2, -4.5, tr("the Hessian"), style.PURPLE, weight="bold", ha="right")
        self.earlier = marks.segments(bowls, [style.tint(style.PINK, 0.3)], linewidths=0.9)
        self.guess = marks.line(bowls, style.PINK, lw=3.5)
        self.truth = marks.line(bowls, style.PURPLE, lw=1.8, ls="--")
        self.chart = marks.ErrorChart(errors, self.STEPS, floor=-9)
        self.lines = [self.chart.line("BFGS"), self.chart.line("Newton")]
        marks.label(errors, self.STEPS, 1.6, "BFGS", style.PINK, weight="bold", ha="right")
        marks.label(errors, 1, 1.6, tr("Newton"), style.PURPLE, weight="bold")
        self.trail, self.ring = marks.Trail(path, "BFGS"), marks.handle(path)
        self.draggable = [path]
        self.start: Any = None

    def run(self) -> None:
        """A trace keeps no matrices, so SciPy's own update is replayed along it."""
        from scipy.optimize import BFGS

        objective = self.flights.objective
        self.traces = [
            minimize(objective, self.start, "BFGS", self.STEPS),
            newton(objective, self.start, max_steps=self.STEPS),
        ]
        thetas, guess = self.traces[0].thetas, BFGS(init_scale=1.0, min_curvature=0)
        guess.initialize(2, "hess")
        self.guesses = [guess.get_matrix()]
        changes = np.diff([objective.gradient(theta) for theta in thetas], axis=0)
        for move, change in zip(np.diff(thetas, axis=0), changes, strict=True):
            guess.update(move, change)
            self.guesses.append(guess.get_matrix())
        self.ellipses = [contour(B) for B in self.guesses]

    def update(self) -> str:
        if self.start != [self.intercept, self.slope]:
            self.start = [self.intercept, self.slope]
            self.run()
        k = min(int(self.frame), self.traces[0].steps)
        thetas = self.traces[0].thetas[: k + 1]
        H = self.flights.objective.hessian(thetas[-1])
        self.trail.set(thetas)
        self.ring.set_data(*thetas[:1].T)
        self.earlier.set_segments(self.ellipses[:k])
        self.guess.set_data(*self.ellipses[k].T)
        self.truth.set_data(*contour(H).T)
        for line, trace in zip(self.lines, self.traces, strict=True):
            self.chart.plot(line, self.flights.errors(trace.thetas[: k + 1]))
        ratios = np.linalg.eigvals(np.linalg.solve(H, self.guesses[k])).real
        self.mismatch = max(ratios.max(), 1 / ratios.min())
        ended = k == self.traces[0].steps
        return sentences(
            tr("Step {step}, the last.", step=k) if ended else tr("Step {step}.", step=k),
            tr(
                "In the worst direction, the guessed curvature is wrong by a factor of {factor}.",
                factor=number(self.mismatch, ".2f"),
            ),
        )

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(intercept=pointer.x, slope=pointer.y)
