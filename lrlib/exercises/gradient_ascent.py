"""The exercises of lesson 04."""

import numpy as np

from lrlib.common.types import Array
from lrlib.exercises.checker import Choice, Function, Mistake, Number, problems
from lrlib.logistic import sigmoid, weight


def gradient(theta: Array, X: Array, y: Array) -> Array:
    p = sigmoid(X @ theta)
    return X.T @ (p - y) / len(y)


def ascent(theta: Array, X: Array, y: Array, step: float, steps: int) -> Array:
    for _ in range(steps):
        theta = theta + step * X.T @ (y - sigmoid(X @ theta)) / len(y)
    return theta


def one_at_a_time(theta: Array, X: Array, y: Array, step: float, steps: int) -> Array:
    for j in [*range(len(theta))] * steps:
        theta[j] -= step * gradient(theta, X, y)[j]
    return theta


EXERCISES = [
    Function(
        name="gradient",
        answer=gradient,
        cases=problems(),
        library=["signed_gradient", "softmax_gradient"],
        hints=[
            "Find all m probabilities at once. The result has one entry for each column of X.",
            "`X.T @ v` adds up the rows of X, each multiplied by its entry of v. Which v do you "
            "need?",
        ],
        reasoning="Each row contributes (p − y) x, and J takes the mean of the rows.",
        mistakes=[
            Mistake(
                "The sign is flipped. This points up the log-likelihood, and J is its negative.",
                lambda *a: -gradient(*a),
            ),
            Mistake(
                "This is {ratio} times too large: you summed over the rows where J takes the mean.",
                lambda theta, X, y: len(y) * gradient(theta, X, y),
            ),
            Mistake(
                "This is the gradient of the log-likelihood: a sum, with the other sign. J = −ℓ/m.",
                lambda theta, X, y: -len(y) * gradient(theta, X, y),
            ),
            Mistake(
                "The sigmoid is missing: you compare the label with the score, as in linear "
                "regression.",
                lambda theta, X, y: X.T @ (X @ theta - y) / len(y),
            ),
            Mistake(
                "You kept the sigmoid's slope p (1 − p), as squared error does. In log loss it "
                "cancels.",
                lambda theta, X, y: X.T @ ((sigmoid(X @ theta) - y) * weight(X @ theta)) / len(y),
            ),
            Mistake(
                "This would suit labels of −1 and +1, but y is 0 or 1: here the rows with label 0 "
                "add nothing.",
                lambda theta, X, y: -X.T @ (y * sigmoid(-y * (X @ theta))) / len(y),
            ),
            Mistake(
                "You recoded the labels as −1 and +1, but p − y needs them as 0 and 1.",
                lambda theta, X, y: X.T @ (sigmoid(X @ theta) - (2 * y - 1)) / len(y),
            ),
            Mistake(
                "A column of shape (m, 1) met a row of shape (m,), and numpy broadcast them to m "
                "by m. Keep p and y both flat.",
                lambda theta, X, y: X.T @ (sigmoid(X @ theta) - y[:, None]) / len(y),
                lambda theta, X, y: X.T @ (sigmoid(X @ theta)[:, None] - y) / len(y),
            ),
            Mistake(
                "You averaged along the wrong axis. The mean is over the rows, and leaves one "
                "number for each column.",
                lambda theta, X, y: np.mean(X.T * (sigmoid(X @ theta) - y), axis=0),
                lambda theta, X, y: np.sum(X.T * (sigmoid(X @ theta) - y), axis=0) / len(y),
                lambda *a: gradient(*a).mean(),
            ),
            Mistake(
                "You divided by the number of columns. The mean is over the rows.",
                lambda theta, X, y: gradient(theta, X, y) * len(y) / len(theta),
            ),
        ],
    ),
    Function(
        name="ascent",
        answer=ascent,
        cases=[
            (*problem, 0.5, steps)
            for problem, steps in zip(problems(), (1, 2, 3, 5, 8), strict=True)
        ],
        library=["gradient_ascent", "gradient_descent", "sgd"],
        hints=[
            "The probabilities change whenever theta does.",
            "In a loop: find p, then the mean gradient Xᵀ(y − p)/m, then add step times that to "
            "theta.",
        ],
        reasoning="Each pass finds the residuals again, and moves all of theta at once.",
        mistakes=[
            Mistake(
                "You move in the wrong direction, so the fit gets worse. Go up ℓ, or down J.",
                lambda theta, X, y, step, steps: ascent(theta, X, y, -step, steps),
            ),
            Mistake(
                "Your steps follow the sum over the rows, so they are m times too long for the "
                "mean.",
                lambda theta, X, y, step, steps: ascent(theta, X, y, step * len(y), steps),
            ),
            Mistake(
                "Every step repeats the first. The gradient must be found again inside the loop.",
                lambda theta, X, y, step, steps: ascent(theta, X, y, step * steps, 1),
            ),
            Mistake(
                "That is one step, however many are asked for. Is `return` inside the loop?",
                lambda theta, X, y, step, _: ascent(theta, X, y, step, 1),
            ),
            Mistake(
                "The step size is never used.",
                lambda theta, X, y, _, steps: ascent(theta, X, y, 1, steps),
            ),
            Mistake(
                "You move the parameters one by one, so the later ones see a theta that has "
                "already changed. They must move together.",
                one_at_a_time,
            ),
        ],
    ),
    Number(
        name="step_on_the_mean",
        answer=0.1 * 23,
        figures=None,
        hints=[
            "How do the gradients of the sum and of the mean compare?",
            "The move is step × gradient. If the gradient is 23 times smaller, what keeps the "
            "move the same?",
        ],
        reasoning="The mean's gradient is 23 times smaller, so the step must be 23 times larger.",
        mistakes=[
            Mistake(
                "You divided. The mean's gradient is the smaller one, so it needs the larger step.",
                0.1 / 23,
            ),
            Mistake("The two gradients point the same way, but they are not the same length.", 0.1),
        ],
    ),
    Choice(
        name="why_seven",
        answer="c",
        hints=[
            "At the best fit, every entry of the gradient is 0.",
            "Write out the entry for the intercept, whose column is all ones.",
        ],
        reasoning="The intercept's entry of the gradient is the mean of p − y. It is 0 at the best "
        "fit, so the probabilities add up to the number of 1s.",
        mistakes=[
            Mistake("It holds for any data, as long as the model has an intercept.", "a"),
            Mistake("Each damaged flight gets less than 1. The others supply the rest.", "b"),
        ],
    ),
]
