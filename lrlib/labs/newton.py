"""The labs of lesson 06."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product, takewhile
from typing import Any

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.labs import tables
from lrlib.labs.engine import (
    Choice,
    Lab,
    LogSlider,
    Pointer,
    Ruler,
    Slider,
    Timeline,
    Toggle,
    marks,
    style,
)
from lrlib.labs.engine.style import number
from lrlib.labs.flights import Flights, flights_or
from lrlib.labs.one_feature import OneFeature
from lrlib.locale import tr, tr_count, translatable
from lrlib.objectives import Functions
from lrlib.scaling import safe_step, to_raw_units
from lrlib.solvers import gradient_ascent, newton
from lrlib.trace import Trace

RACERS = ["gradient ascent", "Newton"]
Formula = Callable[[Array, Array, Array], Any]


class Parabola(Lab):
    """The parabola that matches the cost at one point, and the jump to its bottom."""

    size = (9.0, 3.4)
    slope = Slider("where we stand, θ₁", -6, 1, -2.8, 0.01)
    presets = {"Nearly there": {"slope": -1.1}, "On the straight": {"slope": -4.5}}

    def cost(self, slope: float) -> float:
        return self.flights.objective.cost(np.array([self.flights.best[0], slope]))

    def draw(self, figure: Figure) -> None:
        self.flights, axes = Flights(), figure.subplots()
        self.slopes, best = np.linspace(-6.5, 2.5, 200), self.flights.best[1]
        axes.set(xlim=(-6.5, 2.5), ylim=(0.25, 1.05), ylabel=tr("cost J"))
        axes.set_xlabel(tr("slope θ₁ (standardised, with θ₀ held at its best value)"))
        axes.plot(self.slopes, [self.cost(s) for s in self.slopes], color=style.GREY, lw=3.5)
        marks.star(axes, [best, self.cost(best)])
        marks.label(axes, -6.4, self.cost(-6.4) - 0.1, tr("the cost"), style.GREY)
        axes.set_title(
            tr("The dashed parabola has the cost's height, slope and curvature at the ring")
        )
        self.model = marks.line(axes, style.PURPLE, lw=1.8, ls="--")
        self.riser = marks.line(axes, style.PURPLE, lw=1, ls=":")
        self.bottom, self.ring = marks.Trail(axes, "Newton", lw=0, ms=0), marks.handle(axes)
        self.draggable = [axes]

    def update(self) -> str:
        objective, best = self.flights.objective, self.flights.best
        theta = np.array([best[0], self.slope])
        J = objective.cost(theta)
        g, H = objective.gradient(theta)[1], objective.hessian(theta)[1, 1]
        landing, floor = self.slope - g / H, J - g**2 / (2 * H)
        self.model.set_data(self.slopes, floor + H / 2 * (self.slopes - landing) ** 2)
        self.riser.set_data([landing] * 2, [floor, self.cost(landing)])
        self.bottom.set(np.array([[landing, floor]]))
        self.ring.set_data([self.slope], [J])
        self.before, self.after = abs(self.slope - best[1]), abs(landing - best[1])
        errors = {"before": number(self.before, ".2g"), "after": number(self.after, ".2g")}
        return sentences(
            tr("The parabola's bottom is at θ₁ = {slope}.", slope=number(landing, ".2f")),
            tr("It overshoots: the error grows from {before} to {after}.", **errors)
            if self.after > self.before
            else tr("The error falls from {before} to {after}.", **errors),
        )

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(slope=pointer.x)


def has_diverged(errors: Array) -> bool:
    return bool(errors[-1] > max(100, 3 * errors[0]))


class Race(tables.TableLab):
    """Gradient ascent races Newton's method: paths, fitted curves and errors.

    Give it gradient= and hessian=, functions of (theta, X, y), to race on your own code.
    """

    STEPS, FINISH = 30, 1e-10
    frame = Timeline("step", last=STEPS, default=STEPS, milliseconds=300)
    units = Choice("units", ["standardised", "raw"], redraws=True)
    halving = Toggle("step halving", True)
    step = Slider("ascent's step α", 0.2, 20, 1.5, 0.1)
    intercept = Slider("start θ₀", -3.4, 1.2, 0.9, 0.01)
    slope = Slider("start θ₁", -3.8, 0.6, -0.9, 0.01)
    # Raw degrees put all three on other scales.
    raw_step = LogSlider("ascent's step α", 1e-4, 0.1, 1e-3)
    raw_intercept = Slider("start θ₀", -4, 24, 0.0, 0.1)
    raw_slope = Slider("start θ₁", -0.38, 0.08, 0.0, 0.001)
    presets = {
        "On your marks": {"frame": 0},
        "Well tuned": {"step": 8.7},
        "Too large a step": {"step": 16.0},
        "Raw degrees": {"units": "raw"},
        "Newton unguarded": {"halving": False, "intercept": -3.2, "slope": 0.0},
    }

    def __init__(
        self,
        preset: str | None = None,
        gradient: Formula | None = None,
        hessian: Formula | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(preset, **settings)
        self.formulas = {name: f for name, f in (("gradient", gradient), ("hessian", hessian)) if f}

    def suit(self, rows: tables.Rows) -> tuple[tables.Controls, tables.Presets]:
        rows.best_fit("Race")
        scaled, raw = OneFeature(rows), OneFeature(rows, "raw")
        objective, best = scaled.objective, scaled.best
        edge = 2 / np.linalg.eigvalsh(objective.hessian(best))[-1]  # longer steps never converge
        step = LogSlider.around(tr("ascent's step α"), 1.6, 0.2, 2 * edge)
        across, up = (tables.window([0, each], 0.6, 2) for each in best)
        intercept, slope = Ruler(tr("start θ₀"), *across, 0), Ruler(tr("start θ₁"), *up, 0)
        safe, leeway = safe_step(raw.X), 0.6 * max(abs(best[1]), 1) / scaled.scale
        raw_across = tables.window([0, raw.best[0]], 0.3, max(1, leeway * abs(scaled.mean)))
        controls: tables.Controls = {
            "step": step,
            "intercept": intercept,
            "slope": slope,
            "raw_step": LogSlider.around(tr("ascent's step α"), safe, safe / 5, 30 * safe),
            "raw_intercept": Ruler(tr("start θ₀"), *raw_across, 0),
            "raw_slope": Ruler(tr("start θ₁"), *tables.window([0, raw.best[1]], 0, leeway), 0),
        }

        def miss(size: float) -> float:
            trace = gradient_ascent(objective, [0, 0], size, self.STEPS, tol=1e-13)
            return float(np.log(scaled.errors(trace.thetas[-1:])[0] + self.FINISH) + trace.steps)

        presets: tables.Presets = {
            "On your marks": {"frame": 0},
            "Well tuned": {
                "step": min((each for each in step.notches if 2 < each < edge), key=miss)
            },
            "Too large a step": {"step": step.nearest(1.4 * edge)},
            translatable("Raw units"): {"units": "raw"},
        }
        for start in product(intercept.ends(), [0.0, *slope.ends()]):
            with np.errstate(all="ignore"):
                thetas = newton(objective, start, halving=False, max_steps=self.STEPS).thetas
            if has_diverged(scaled.errors(thetas)):
                far = dict(zip(("intercept", "slope"), start, strict=True))
                return controls, presets | {"Newton unguarded": {"halving": False, **far}}
        return controls, presets

    def in_use(self) -> list[str]:
        return ["raw_" * (self.units == "raw") + name for name in ("step", "intercept", "slope")]

    def hidden(self) -> set[str]:
        return self.controls.keys() - {"frame", "units", "halving", *self.in_use()}

    def draw(self, figure: Figure) -> None:
        self.problem = problem = flights_or(self.own, self.units)
        paths, curves, errors = figure.subplots(1, 3, width_ratios=[1.3, 1, 0.95])
        problem.draw_surface(paths, *self.ranges(*self.in_use()[1:]))
        problem.draw_data(curves, named=False)
        curves.plot(*problem.curve(problem.best), color=style.FAINT, lw=7)
        self.chart = marks.ErrorChart(errors, self.STEPS)
        if self.own:
            tables.number_in_full(paths)
            errors.set_ylabel(tr("distance from the best θ (standardised)"), size=10)
        paths.set_title(tr("Paths"))
        curves.set_title(tr("Fitted curves"))
        errors.set_title(tr("Errors"))
        self.trails = [marks.Trail(paths, name) for name in RACERS]
        self.curves = [
            marks.line(curves, style.AMBER, lw=3),
            marks.line(curves, style.PURPLE, ls="--"),
        ]
        self.lines = [self.chart.line(name) for name in RACERS]
        self.names = [
            marks.label(errors, 0, 0, text, colour, weight="bold", size=10.5, animated=True)
            for text, colour in ((tr("ascent"), style.AMBER), (tr("Newton"), style.PURPLE))
        ]
        self.ring, self.draggable = marks.handle(paths), [paths]
        self.raced: Any = None

    def race(self) -> list[Trace]:
        step, *start = (self.settings[name] for name in self.in_use())
        ours, X, y = self.problem.objective, self.problem.X, self.problem.objective.y

        def on_the_rows(formula: Formula) -> Callable[[Array], Array]:
            return lambda theta: np.asarray(formula(theta.copy(), X.copy(), y.copy()), dtype=float)

        own: dict[str, Any] = {name: on_the_rows(each) for name, each in self.formulas.items()}
        objective = replace(Functions(ours.cost, ours.gradient, ours.hessian), **own)
        with np.errstate(all="ignore"):  # a runaway overflows a textbook formula; the readout tells
            return [
                gradient_ascent(objective, start, step, self.STEPS, tol=1e-13),
                newton(objective, start, self.halving, self.STEPS, tol=1e-13),
            ]

    def update(self) -> str:
        if (setting := self.settings | {"frame": 0}) != self.raced:  # scrubbing reruns nothing
            self.raced, self.traces = setting, self.race()
        shown = [trace.thetas[: int(self.frame) + 1] for trace in self.traces]
        self.errors = [self.problem.errors(thetas) for thetas in shown]
        for k, thetas in enumerate(shown):
            self.trails[k].set(thetas)
            self.curves[k].set_data(*self.problem.curve(thetas[-1]))
            self.chart.plot(self.lines[k], self.errors[k])
        self.ring.set_data(*shown[0][:1].T)
        self.place_names()
        solvers = tr("Gradient ascent"), tr("Newton")
        return sentences(
            tr("Step {step}.", step=self.frame),
            *map(self.commentary, solvers, self.traces, self.errors),
        )

    def place_names(self) -> None:
        """Beside the newest point of each line, or above the line where there is no room."""
        places: list[list[float]] = []
        for errors in self.errors:
            across = min(len(errors) + 0.5, 0.62 * self.STEPS)
            under = errors[min(int(across), len(errors) - 1) :]
            places.append([across, float(self.chart.heights(under.max())) + 0.8])
        lower, upper = sorted(places, key=lambda place: place[1])
        if upper[1] - lower[1] < 1.1 and abs(upper[0] - lower[0]) < 0.4 * self.STEPS:
            lower[1] -= 1.8
        for name, place in zip(self.names, places, strict=True):
            name.set_position((place[0], place[1]))

    def commentary(self, solver: str, trace: Trace, errors: Array) -> str:
        if errors[-1] < self.FINISH:
            return tr_count(
                "{solver} was within 10⁻¹⁰ after {count} step.",
                "{solver} was within 10⁻¹⁰ after {count} steps.",
                int(np.argmax(errors < self.FINISH)),
                solver=solver,
            )
        if has_diverged(errors):
            words = translatable(
                "{solver} has diverged: it jumped to where the cost hardly curves, "
                "and is {away} away."
            )
        elif trace.status in ("singular", "uphill") and len(errors) == len(trace.thetas):
            words = translatable("{solver} is {away} away, and its Hessian gives no step downhill.")
        elif np.sum(np.diff(trace.costs[: len(errors)]) > 1e-9) > 1:
            words = translatable("{solver} keeps overshooting, and is {away} away.")
        else:
            words = translatable("{solver} is {away} from the best θ.")
        away = number(errors[-1], ".2g") if errors[-1] < 1e100 else tr("over 10¹⁰⁰")
        return tr(words, solver=solver, away=away)

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(**dict(zip(self.in_use()[1:], (pointer.x, pointer.y), strict=True)))


class CorrectDigits(Lab):
    """The correct digits at each step. Newton doubles their number; ascent adds them slowly."""

    frame = Timeline("step", last=6, default=6, milliseconds=900)
    presets = {"From the start": {"frame": 0}}

    def correct(self, text: str) -> str:
        """The text up to its first wrong digit."""
        same = takewhile(lambda pair: pair[0] == pair[1], zip(text, self.best, strict=True))
        return text[: len(list(same))]

    def draw(self, figure: Figure) -> None:
        raw, scaled = Flights("raw"), Flights()
        ascent = gradient_ascent(scaled.objective, [0, 0], 2 * safe_step(scaled.X), 6, tol=0).thetas
        runs = [
            to_raw_units(ascent, scaled.mean, scaled.scale),
            newton(raw.objective, [0, 0], max_steps=6, tol=0).thetas,
        ]
        axes, self.best = figure.subplots(), f"{raw.best[0]:15.12f}"
        axes.set(xlim=(0, 27), ylim=(-7.5, 2.2), aspect=1)
        axes.set_axis_off()
        self.digits = [[f"{theta[0]:15.12f}" for theta in thetas] for thetas in runs]
        font = FontProperties(family="DejaVu Sans Mono", weight="bold")
        self.layers = []
        for left, name, column in zip((4, 16), RACERS, self.digits, strict=True):
            colour = style.SOLVERS[name]["color"]
            heading = tr("θ₀ by {solver}", solver=tr(name))
            marks.label(axes, left, 1.5, heading, colour, weight="bold", size=13)
            axes.add_collection(
                PathCollection([TextPath((left, -7.4), self.best, 1, font)], fc=style.INK, lw=0)
            )
            # The whole number in grey, and its correct digits in colour on top.
            for shade, cut in ((style.tint(style.GREY, 0.4), False), (colour, True)):
                texts = [self.correct(text) if cut else text for text in column]
                glyphs = [
                    TextPath((left, -1.03 * k), text or "·", 1 if text else 0.001, font)
                    for k, text in enumerate(texts)
                ]
                layer = PathCollection([], fc=shade, lw=0, animated=True)
                self.layers.append((axes.add_collection(layer), glyphs))
        for k in range(7):
            heading = tr("step {step}", step=k)
            marks.label(axes, 2.8, 0.35 - 1.03 * k, heading, style.GREY, ha="right")
        marks.label(axes, 2.8, -7.05, tr("best"), ha="right", weight="bold")

    def update(self) -> str:
        k = int(self.frame)
        for layer, glyphs in self.layers:
            layer.set_paths(glyphs[: k + 1])
        self.right = [len(self.correct(run[k]).replace(".", "")) for run in self.digits]
        return tr(
            "Correct digits at step {step}: {ascent} for gradient ascent, and {newton} for Newton.",
            step=k, ascent=self.right[0], newton=self.right[1],
        )  # fmt: skip
