"""The labs of lesson 20."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lrlib import data
from lrlib.common.types import Array
from lrlib.labs.engine import Lab, Pointer, Slider, Timeline, Toggle, marks, style
from lrlib.labs.engine.fields import Probabilities
from lrlib.locale import tr, translatable
from lrlib.logistic import add_intercept, log_loss, sigmoid
from lrlib.objectives import LogLoss
from lrlib.solvers import newton

POINTS = data.exclusive_or()
X, Y = add_intercept(POINTS.X), POINTS.y
UNIT_COLOURS = [style.GREEN, style.PURPLE]
STARTS, STEP = 20, 3.0
SHOWN = np.arange(26) ** 2  # the steps that get a frame: most happens early


def score(U: Array, theta: Array, rows: Array) -> Array:
    return theta[0] + sigmoid(rows @ U.T) @ theta[1:]


class TwoSpaces:
    """The rows as they are, under the hidden units' lines, and as the output unit sees them."""

    def __init__(self, left: Axes, right: Axes) -> None:
        left.set(xlim=(-2, 2), ylim=(-2, 2), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        left.set(xlabel="x₁", ylabel="x₂", title=tr("The data"), aspect="equal")
        right.set(xlim=(-0.1, 1.1), ylim=(-0.1, 1.1), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        right.set(title=tr("The new features"), aspect="equal")
        right.set_xlabel(tr("hidden unit a₁"), color=UNIT_COLOURS[0])
        right.set_ylabel(tr("hidden unit a₂"), color=UNIT_COLOURS[1])
        self.plane, self.square = Probabilities(left, 50), Probabilities(right, 2)
        self.plane.boundary.set_visible(False)  # it would be taken for a unit's line
        self.lines = [marks.line(left, colour, lw=2.2) for colour in UNIT_COLOURS]
        for k in (0, 1):
            marks.points(left, k, *POINTS.X[k == Y].T, ms=7, animated=True)
        self.images = [marks.points(right, k, ms=7, animated=True) for k in (0, 1)]

    def set(self, U: Array, theta: Array) -> int:
        """Show a network, and count the rows that it puts on their own side."""
        self.plane.set(score(U, theta, add_intercept(self.plane.grid)))
        self.square.set(add_intercept(self.square.grid) @ theta)
        for line, (offset, *normal) in zip(self.lines, U, strict=True):
            length = np.hypot(*normal)
            across = np.divide(normal, max(length, 1e-9))
            along = np.outer([-4, 4], [-across[1], across[0]])
            line.set_data(*(along - offset * across / max(length, 1e-9)).T)
            line.set_visible(bool(length > 1e-6))
        for k, image in enumerate(self.images):
            image.set_data(*sigmoid(X[k == Y] @ U.T).T)
        return rows_right(score(U, theta, X))


def rows_right(z: Array) -> int:
    return int(np.count_nonzero((2 * Y - 1) * z > 1e-9))


class TwoLines(Lab):
    """Two lines placed by hand, and the rows as the two features that they make describe them."""

    size = (9.0, 3.9)
    first_angle = Slider("green: direction (°)", 0, 355, 20, 5)
    first_distance = Slider("green: distance", 0, 1.8, 0.9, 0.05)
    second_angle = Slider("purple: direction (°)", 0, 355, 110, 5)
    second_distance = Slider("purple: distance", 0, 1.8, 0.5, 0.05)
    presets = {
        "A cross": {
            "first_angle": 0, "first_distance": 0.0, "second_angle": 90, "second_distance": 0.0,
        },
        "A strip": {
            "first_angle": 45, "first_distance": 0.7, "second_angle": 225, "second_distance": 0.7,
        },
    }  # fmt: skip

    def draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        self.spaces, self.draggable = TwoSpaces(left, right), [left]
        self.rings = [marks.handle(left, colour) for colour in UNIT_COLOURS]

    def update(self) -> str:
        angles = np.radians([self.first_angle, self.second_angle])
        distances = np.array([self.first_distance, self.second_distance])
        normals = np.column_stack([np.cos(angles), np.sin(angles)])
        self.feet, U = distances[:, None] * normals, 4 * np.column_stack([-distances, normals])
        # The penalty keeps a best fit in existence once the classes are separated.
        output = LogLoss(add_intercept(sigmoid(X @ U.T)), Y, l2=0.002)
        theta = newton(output, np.zeros(3)).theta
        self.right = self.spaces.set(U, theta)
        for ring, foot in zip(self.rings, self.feet, strict=True):
            ring.set_data(*foot[:, None])
        if not theta.any():
            return tr("These two features are no help: the best fit gives p = 0.5 to every row.")
        return tr(
            "Logistic regression on these features gets {right} of {rows} rows right.",
            right=self.right,
            rows=len(Y),
        )

    def drag(self, pointer: Pointer) -> None:
        if pointer.phase == "down":
            nearest = np.hypot(*(self.feet - (pointer.x, pointer.y)).T).argmin()
            self.held = ("first", "second")[nearest]
        angle = np.degrees(np.arctan2(pointer.y, pointer.x)) % 360
        distance = float(np.hypot(pointer.x, pointer.y))
        self.slide_to(**{f"{self.held}_angle": angle, f"{self.held}_distance": distance})


@cache
def training(units: int, zeros: bool = False) -> tuple[Array, Array, Array]:
    """U, theta and the rows' scores at each frame of gradient descent, for all starts at once."""
    sources = [np.random.default_rng(seed) for seed in range(1, STARTS + 1)]
    U = np.array([rng.normal(0, 1 - zeros, (units, 3)) for rng in sources])
    theta = np.array([rng.normal(0, 1 - zeros, (units + 1, 1)) for rng in sources])
    frames = []
    for k in range(SHOWN[-1] + 1):
        A = 1 / (1 + np.exp(-U @ X.T))
        z = theta[:, :1] + theta[:, 1:].mT @ A
        if k in SHOWN:
            frames.append((U, theta[..., 0], z[:, 0]))
        r = STEP / len(Y) * (Y - sigmoid(z))
        U = U + (r * theta[:, 1:] * A * (1 - A)) @ X
        theta = theta + np.concatenate([r.sum(axis=2, keepdims=True), A @ r.mT], axis=1)
    Us, thetas, scores = (np.stack(each, axis=1) for each in zip(*frames, strict=True))
    return Us, thetas, scores


def cost_chart(axes: Axes, title: str) -> None:
    axes.set(xlim=(0, SHOWN[-1]), ylim=(0, 0.9), yticks=[0, 0.3, 0.6, 0.9])
    axes.set(xlabel=tr("step"), ylabel=tr("cost J"), title=title)
    marks.rule(axes, y=np.log(2), color=style.GREY, ls=":")
    marks.label(axes, 0.98 * SHOWN[-1], 0.75, tr("p = 0.5 for all"), style.GREY, ha="right")


class Learning(Lab):
    """Gradient descent moves the two hidden units' lines until the classes can be separated."""

    size = (9.0, 3.1)
    frame = Timeline("frame", len(SHOWN) - 1, len(SHOWN) - 1, milliseconds=250)
    start = Slider("random start no.", 1, STARTS, 1, 1)
    zeros = Toggle("start from all zeros", False)
    presets = {
        "Before training": {"frame": 0},
        "An unlucky start": {"start": 6},
        "All zeros": {"zeros": True},
    }

    def draw(self, figure: Figure) -> None:
        left, middle, right = figure.subplots(1, 3)
        self.spaces = TwoSpaces(left, middle)
        cost_chart(right, tr("The cost"))
        right.set_box_aspect(1)
        self.curve = marks.line(right, style.AMBER)
        self.now = marks.dot(right, style.AMBER, clip_on=False)

    def update(self) -> str:
        Us, thetas, scores = (each[int(self.start) - 1] for each in training(2, self.zeros))
        k, costs = int(self.frame), log_loss(scores, Y).mean(axis=1)
        self.right, self.cost = self.spaces.set(Us[k], thetas[k]), float(costs[k])
        self.curve.set_data(SHOWN[: k + 1], costs[: k + 1])
        self.now.set_data([SHOWN[k]], [min(self.cost, 0.9)])
        if self.zeros:
            words = translatable(
                "Step {k}. The cost is {cost:.3f}. Nothing has moved, and every row has p = 0.5."
            )
        else:
            words = translatable(
                "Step {k}. The cost is {cost:.3f}, and {right} of {rows} rows are right."
            )
        return tr(words, k=SHOWN[k], cost=self.cost, right=self.right, rows=len(Y))

    def hidden(self) -> list[str]:
        return ["start"] if self.zeros else []


class ManyStarts(Lab):
    """The cost from twenty random starts, as the hidden layer grows."""

    units = Slider("hidden units", 1, 6, 2, 1)
    presets = {"One unit": {"units": 1}, "Six units": {"units": 6}}

    def draw(self, figure: Figure) -> None:
        axes = figure.subplots()
        cost_chart(axes, tr("Gradient descent from {starts} random starts", starts=STARTS))
        self.curves = marks.segments(axes, lw=1.6, alpha=0.8)
        marks.label(axes, 0.3 * SHOWN[-1], 0.85, tr("━ ends with every row right"), style.GREEN)
        marks.label(axes, 0.66 * SHOWN[-1], 0.85, tr("╍ ends with some wrong"), style.PINK)

    def update(self) -> str:
        scores = training(int(self.units))[2]
        won = [rows_right(z) == len(Y) for z in scores[:, -1]]
        self.successes = sum(won)
        self.curves.set_segments([np.c_[SHOWN, J] for J in log_loss(scores, Y).mean(axis=2)])
        self.curves.set_color([style.GREEN if each else style.PINK for each in won])
        self.curves.set_linestyle(["-" if each else "--" for each in won])
        return tr(
            "Of {starts} starts, {won} end with every row right.", starts=STARTS, won=sum(won)
        )
