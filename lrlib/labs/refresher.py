"""The labs of the refresher."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lrlib.common.types import Array
from lrlib.labs.engine import Lab, Pointer, Slider, marks, style
from lrlib.labs.engine.style import number, pair
from lrlib.locale import tr
from lrlib.logistic import add_intercept

SIZE = (9.0, 2.7)  # low, so that a topic's text, picture and exercise share a screen
H = np.array([[2.0, 1.0], [1.0, 2.0]])


def plane(axes: Axes, across: float, up: float, title: str) -> None:
    """Axes about the origin, on which lengths and angles are true."""
    axes.set(xlim=(-across, across), ylim=(-up, up), aspect=1, title=title)
    marks.rule(axes, x=0)
    marks.rule(axes, y=0)


class LeastSquares(Lab):
    """A line through four points, with a square drawn on each residual."""

    size = SIZE
    x, y = np.array([0.0, 2.0, 4.0, 6.0]), np.array([1.0, 3.0, 2.0, 4.0])
    intercept = Slider("intercept θ₀", 0.5, 2.5, 2.0, 0.1)
    slope = Slider("slope θ₁", 0, 0.6, 0.1, 0.05)
    presets = {
        "Through two points": {"intercept": 1.0, "slope": 0.5},
        "Best line": {"intercept": 1.3, "slope": 0.4},
    }

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        left.set(xlim=(-0.7, 10), ylim=(0, 6.3), aspect=1, xlabel="x", ylabel="y")
        left.set_title(tr("A square on each residual"))
        marks.dot(left, animated=False).set_data(self.x, self.y)
        self.line = marks.line(left)
        self.squares = [marks.shade(left, style.SQUARED_ERROR, 0.45) for _ in self.x]
        self.X = add_intercept(self.x)
        right.set(xlim=(0, 21), ylim=(-1, 1), yticks=[], xlabel=tr("sum of squares"))
        right.set_title(tr("Their total area"))
        right.spines["left"].set_visible(False)
        (self.bar,) = right.barh([0], [0], 0.6, color=style.SQUARED_ERROR, animated=True)
        (least,) = np.linalg.lstsq(self.X, self.y)[1]
        marks.rule(right, x=least, color=style.INK, ls="--", animated=True, zorder=3)
        marks.label(right, least + 0.4, 0.65, tr("the smallest possible"))

    def update(self) -> str:
        self.residuals = self.y - self.X @ [self.intercept, self.slope]
        ends = np.array([-0.7, 10])
        self.line.set_data(ends, self.intercept + self.slope * ends)
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
        for square, x, y, r in zip(self.squares, self.x, self.y, self.residuals, strict=True):
            square.set_xy([x, y] + corners * [abs(r), -r])
        self.total = self.residuals @ self.residuals
        self.bar.set_width(self.total)
        return tr(
            "The residuals are {residuals}. Their squares add to {total:.2f}.",
            residuals=pair(self.residuals), total=self.total,
        )  # fmt: skip


class SumOfRows(Lab):
    """Two rows as arrows. Each is multiplied by a number, and they are laid end to end."""

    size = SIZE
    X = np.array([[1.0, 2.0], [1.0, -1.0]])
    COLOURS = (style.GREEN, style.PURPLE)
    first = Slider("r₁", -1.5, 1.5, 1.0, 0.1)
    second = Slider("r₂", -2, 2, 2.0, 0.1)
    presets = {"Only row 1": {"first": 1.0, "second": 0.0}, "Subtract": {"first": 1, "second": -1}}

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        plane(left, 5, 3.3, tr("The rows of X"))
        plane(right, 7.9, 5.2, tr("r₁x₁, then r₂x₂, and their sum in black"))
        self.rows = [marks.Arrow(left, colour) for colour in self.COLOURS]
        for name, row, colour in zip(("x₁", "x₂"), self.X, self.COLOURS, strict=True):
            marks.label(left, row[0] + 0.5, row[1], f"{name} = {pair(row, 'g')}", colour)
        self.parts = [marks.Arrow(right, colour) for colour in self.COLOURS]
        self.whole = marks.Arrow(right)

    def update(self) -> str:
        r = np.array([self.first, self.second])
        terms, self.sum = r[:, None] * self.X, self.X.T @ r
        joints = np.cumsum([[0, 0], *terms], axis=0)
        for k in (0, 1):
            self.rows[k].set([0, 0], self.X[k])
            self.parts[k].set(joints[k], joints[k + 1])
        self.whole.set([0, 0], self.sum)
        first, second, total = (pair(each, ".1f") for each in (*terms, self.sum))
        return tr(
            "r₁x₁ is {first} and r₂x₂ is {second}. Their sum, Xᵀr, is {total}.",
            first=first, second=second, total=total,
        )  # fmt: skip


class ChainRule(Lab):
    """The slopes of an inner and an outer function, and their product: the slope of the chain."""

    size = SIZE
    x = Slider("x", -2, 2, 1.0, 0.05)
    presets = {"At zero": {"x": 0.0}, "On the left": {"x": -1.0}}

    def draw(self, figure: Figure) -> None:
        x, a = np.linspace(-2.3, 2.3, 150), np.linspace(0, 4.5, 150)
        panels = figure.subplots(1, 3)
        curves = [(x, x**2), (a, 1 / (1 + a)), (x, 1 / (1 + x**2))]
        titles = [tr("Inner: a = x²"), tr("Outer: f = 1/(1 + a)"), tr("The chain: f = 1/(1 + x²)")]
        self.tangents, self.dots = [], []
        letters = ["xa", "af", "xf"]
        for axes, curve, title, names in zip(panels, curves, titles, letters, strict=True):
            axes.plot(*curve, color=style.GREY)
            axes.set(title=title, xlabel=names[0], ylabel=names[1], xlim=axes.get_xlim())
            axes.set_ylim(curve[1].max() * np.array([-0.1, 1.15]))
            self.tangents.append(marks.line(axes, style.AMBER))
            self.dots.append(marks.dot(axes, style.AMBER))
        self.dots[0], self.draggable = marks.handle(panels[0]), [panels[0]]

    def update(self) -> str:
        a = self.x**2
        f, inner, outer = 1 / (1 + a), 2 * self.x, -1 / (1 + a) ** 2
        self.slopes, reach = [inner, outer, inner * outer], np.array([-0.7, 0.7])
        for k, (across, up) in enumerate([(self.x, a), (a, f), (self.x, f)]):
            self.dots[k].set_data([across], [up])
            self.tangents[k].set_data(across + reach, up + self.slopes[k] * reach)
        first, second, product = map(number, self.slopes)
        return tr(
            "The inner slope is {inner} and the outer is {outer}. Their product is {product}.",
            inner=first, outer=second, product=product,
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(x=pointer.x)


class TaylorParabola(Lab):
    """The exponential, with the line and the parabola that match it at 0."""

    size = SIZE
    move = Slider("move Δ", -2, 2, 1.5, 0.05)
    presets = {"A small move": {"move": 0.2}, "Half of that": {"move": 0.1}}

    def heights(self, move: float | Array) -> Array:
        return np.array([np.exp(move), 1 + move, 1 + move + move**2 / 2])

    def draw(self, figure: Figure) -> None:
        axes, moves = figure.subplots(), np.linspace(-2.1, 2.1, 150)
        axes.set(xlim=(-2.1, 2.9), ylim=(-1.6, 8.8), xlabel=tr("move Δ, from x = 0"), ylabel="f")
        axes.set_title(tr("Near 0 the three agree"))
        looks = [(tr("the curve eˣ"), style.GREY, "-"), (tr("the line"), style.AMBER, ":")]
        looks.append((tr("the parabola"), style.PURPLE, "--"))
        for curve, (name, colour, dashes) in zip(self.heights(moves), looks, strict=True):
            axes.plot(moves, curve, color=colour, ls=dashes)
            marks.label(axes, 2.16, curve[-1], name, colour)
        self.dots = [marks.dot(axes, colour) for _, colour, _ in looks]
        self.ring, self.draggable = marks.handle(axes), [axes]

    def update(self) -> str:
        heights = self.heights(self.move)
        for dot, height in zip(self.dots, heights, strict=True):
            dot.set_data([self.move], [height])
        self.ring.set_data([self.move], heights[:1])
        self.errors = np.abs(heights[1:] - heights[0])
        line, parabola = map(number, self.errors)
        return tr(
            "The line is wrong by {line}, and the parabola is wrong by {parabola}.",
            line=line, parabola=parabola,
        )  # fmt: skip

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(move=pointer.x)


class QuadraticForm(Lab):
    """The contours of a bowl, its gradient at one point, and the two slopes that make it up."""

    size = SIZE
    first = Slider("v₁", -1, 1, 1.0, 0.05)
    second = Slider("v₂", -1, 1, 0.0, 0.05)
    presets = {"The bottom": {"first": 0.0}, "Level in v₂": {"second": -0.5}}

    def height(self, v: Array) -> Array:
        return np.sum(v @ H * v, axis=-1) / 2

    def draw(self, figure: Figure) -> None:
        above, *sides = figure.subplots(1, 3, width_ratios=[1.2, 1, 1])
        plane(above, 4.4, 4.4, tr("The gradient"))
        above.set(xlabel="v₁", ylabel="v₂")
        grid = np.meshgrid(*[np.linspace(-4.4, 4.4, 80)] * 2)
        levels = (0.866 * np.arange(1, 7)) ** 2
        heights = self.height(np.stack(grid, -1))
        above.contour(*grid, heights, levels, colors=style.FAINT, linewidths=1.2)
        self.arrow, self.ring, self.draggable = marks.Arrow(above), marks.handle(above), [above]
        self.slices = []
        for axes, name in zip(sides, ("v₁", "v₂"), strict=True):
            axes.set(xlim=(-2, 2), ylim=(-0.6, 5), xlabel=name, ylabel="f")
            axes.set_title(tr("Change only {name}", name=name))
            curve, tangent = marks.line(axes, style.GREY), marks.line(axes, style.AMBER)
            self.slices.append((curve, tangent, marks.dot(axes, style.AMBER)))

    def update(self) -> str:
        v, along = np.array([self.first, self.second]), np.linspace(-2, 2, 60)
        f, self.gradient, reach = self.height(v), H @ v, np.array([-0.6, 0.6])
        self.ring.set_data(*v[:, None])
        self.arrow.set(v, v + self.gradient)
        for j, (curve, tangent, dot) in enumerate(self.slices):
            curve.set_data(along, self.height(v + np.outer(along - v[j], np.eye(2)[j])))
            tangent.set_data(v[j] + reach, f + self.gradient[j] * reach)
            dot.set_data([v[j]], [f])
        return tr("At v = {v}, the two slopes are Hv = {Hv}.", v=pair(v), Hv=pair(self.gradient))

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(first=pointer.x, second=pointer.y)


class Stretches(Lab):
    """A symmetric matrix stretches a circle into an ellipse, whose axes it does not turn."""

    size = SIZE
    angle = Slider("direction of v (°)", 0, 180, 100, 1)
    presets = {"The long axis": {"angle": 45}, "The short axis": {"angle": 135}}

    def direction(self, degrees: float | Array) -> Array:
        return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        plane(left, 4.4, 2.5, tr("H stretches the circle"))
        degrees = np.arange(361.0)
        circle = self.direction(degrees)
        left.plot(*circle, color=style.GREY, lw=1.2)
        left.plot(*H @ circle, color=style.PURPLE, lw=1.2)
        marks.label(left, 2.6, -1.2, "v", weight="bold")
        marks.label(left, 2.6, -1.9, "Hv", style.PURPLE, weight="bold")
        right.set(xlim=(-4, 184), ylim=(0, 3.7), xticks=range(0, 181, 45))
        right.set(xlabel=tr("direction of v (°)"), title=tr("vᵀHv stays between the eigenvalues"))
        right.plot(degrees, np.sum(circle * (H @ circle), axis=0), color=style.PURPLE)
        for eigenvalue in np.linalg.eigvalsh(H):
            marks.rule(right, y=eigenvalue, color=style.GREY, ls="--")
        self.image, self.arrow = marks.Arrow(left, style.PURPLE), marks.Arrow(left)
        self.ring, self.draggable = marks.handle(right), [right]

    def update(self) -> str:
        v = self.direction(self.angle)
        self.arrow.set([0, 0], v)
        self.image.set([0, 0], H @ v)
        self.value = v @ H @ v
        self.ring.set_data([self.angle], [self.value])
        vectors = {"v": pair(v), "Hv": pair(H @ v)}
        return tr("For v = {v}, Hv = {Hv} and vᵀHv = {value:.2f}.", value=self.value, **vectors)

    def drag(self, pointer: Pointer) -> None:
        self.slide_to(angle=pointer.x)
