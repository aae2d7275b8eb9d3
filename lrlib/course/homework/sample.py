"""Each student's own penguins, and the questions on them."""

import textwrap
from typing import Any

import numpy as np

import lrlib
from lrlib.course.homework.record import Question
from lrlib.exercises.checker import Mistake, Number
from lrlib.locale import tr, translatable

ROWS = 30
INTRODUCTION = translatable(
    "These {rows} penguins were drawn for you alone, and so was `my_theta`. After its column of "
    "ones, `my_X` holds the length of the flipper in cm, minus 19. `my_y` is 1 for a Chinstrap and "
    "0 for an Adélie. Answer with a number, or with code that computes it, to at least three "
    "significant figures."
)
# The first lesson after which each can be asked, and its wording.
ASKED = {
    "my_score": (0, translatable(r"What is the mean of the entries of $X\theta$, at `my_theta`?")),
    "my_probability": (
        1,
        translatable("At `my_theta`, what is the mean of the rows' probabilities $p$?"),
    ),
    "my_cost": (2, translatable("What is the cost $J$ at `my_theta`?")),
    "my_gradient": (
        4,
        translatable(r"What is $\nabla J$ at `my_theta`? Give a list of two numbers."),
    ),
    "my_newton_step": (
        6,
        translatable(
            "Where does one full step of Newton's method from `my_theta` land? Give a list of two "
            "numbers."
        ),
    ),
    "my_standard_error": (
        13,
        translatable("What is the standard error of the slope, at the best fit?"),
    ),
}


def draw(rng: np.random.Generator) -> dict[str, list[Any]]:
    """Drawn again until a best fit exists, and every known slip gives a wrong answer."""
    penguins = lrlib.data.penguins(["flipper_length_mm"])
    while True:
        rows = rng.choice(np.flatnonzero(penguins.y != "Gentoo"), ROWS, replace=False)
        x, y = (penguins.X[rows, 0] / 10 - 19).round(1), 1 * (penguins.y[rows] == "Chinstrap")
        if not 5 <= y.sum() <= ROWS - 5 or x[y == 1].min() >= x[y == 0].max():
            continue
        if x[y == 1].mean() <= x[y == 0].mean():
            continue
        theta = rng.uniform([-2, 0.2], [-0.2, 2]).round(2)
        sample = {"x": x.tolist(), "y": y.tolist(), "theta": theta.tolist()}
        if all(map(tells_apart, keys(sample).values())):
            return sample


def tells_apart(key: Number) -> bool:
    near_zero = np.abs(key.answer).min() < 0.005
    return not near_zero and not any(key.check(wrong) for _, wrong in key.wrong_answers())


def as_code(sample: dict[str, list[Any]]) -> str:
    lines = [
        f"# {lrlib.data.penguins().notes[0]}",
        f"my_X = lrlib.add_intercept({sample['x']})",
        f"my_y = np.array({sample['y']})",
        f"my_theta = np.array({sample['theta']})",
    ]
    return "\n".join(textwrap.fill(line, 88, subsequent_indent="    ") for line in lines)


def questions(lessons: list[str]) -> list[Question]:
    """The last three that the class is ready for. With no lessons, it is ready for the cost."""
    reached = max((int(stem[:2]) for stem in lessons if stem[:2].isdigit()), default=2)
    names = [name for name, (lesson, _) in ASKED.items() if lesson <= reached][-3:]
    section = tr("Your own sample")
    return [
        Question(
            name,
            section,
            f"**{k}.** {tr(ASKED[name][1])}",
            f"answer_{name}",
            f"answer_{name} = None",
        )
        for k, name in enumerate(names, 1)
    ]


def keys(sample: dict[str, list[Any]]) -> dict[str, Number]:
    X, y, theta = lrlib.add_intercept(sample["x"]), np.array(sample["y"]), np.array(sample["theta"])
    z, cost = X @ theta, lrlib.cost(theta, X, y)
    gradient = lrlib.gradient(theta, X, y)
    move = np.linalg.solve(lrlib.hessian(theta, X, y), gradient)
    variance = np.linalg.inv(ROWS * lrlib.hessian(lrlib.fit(X[:, 1], y).theta, X, y))[1, 1]
    summed = translatable("You summed over the rows, where the mean is wanted.")
    flipped = translatable("The sign is flipped. J is the negative of the mean log-likelihood.")
    both = translatable("That belongs to the log-likelihood: a sum, with the other sign. J = −ℓ/m.")
    score = translatable("That is the mean score. Put each score through the sigmoid first.")
    of_zero = translatable("That is the probability of a 0. The sigmoid has exp(−z).")
    uphill = translatable("You stepped uphill. The move solves H Δ = −g, so check the sign.")
    unmoved = translatable("That is the move. Add it to theta to see where it lands.")
    descent = translatable("That is a step of gradient descent. The Hessian is missing.")
    squared = translatable("That is the variance. Take its square root.")
    per_row = translatable("The Hessian of J is a mean. Multiply it by m first.")
    p = lrlib.sigmoid(z).mean()
    answers = {
        "my_score": (z.mean(), {summed: z.sum()}),
        "my_probability": (p, {score: z.mean(), of_zero: 1 - p}),
        "my_cost": (cost, {summed: ROWS * cost, flipped: -cost, both: -ROWS * cost}),
        "my_gradient": (
            gradient,
            {summed: ROWS * gradient, flipped: -gradient, both: -ROWS * gradient},
        ),
        "my_newton_step": (
            theta - move,
            {uphill: theta + move, unmoved: -move, descent: theta - gradient},
        ),
        "my_standard_error": (
            variance**0.5,
            {squared: variance, per_row: (ROWS * variance) ** 0.5},
        ),
    }
    return {
        name: Number(
            name=name,
            answer=answer,
            hints=[],
            reasoning="",
            mistakes=[Mistake(why, wrong) for why, wrong in slips.items()],
        )
        for name, (answer, slips) in answers.items()
    }
