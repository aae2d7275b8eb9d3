"""The exercises of lesson 08."""

from collections.abc import Callable

import numpy as np

from lrlib.common.types import Array
from lrlib.exercises.checker import Choice, Function, Mistake, Number, problems
from lrlib.logistic import add_intercept, gradient, slopes

ROWS, LABELS = add_intercept([-1.0, 1.0, 2.0]), np.array([0.0, 0.0, 1.0])
THETAS = [(-3, 2), (0, 1), (-5, 2), (3, -2), (-0.3, 0.2), (-1, 1), (-2, 1), (0, 0)]


def separates(theta: Array, X: Array, y: Array) -> bool:
    z = X @ theta
    return bool(np.all(np.where(y == 1, z > 0, z < 0)))


def penalised_gradient(theta: Array, X: Array, y: Array, l2: float) -> Array:
    pull = l2 * theta  # a new array, so the next line leaves the caller's theta alone
    pull[0] = 0
    return gradient(theta, X, y) + pull


def adding(term: Callable[[Array, int], Array]) -> Callable[..., Array]:
    """The gradient of the mean loss, plus l2 times term(theta, m)."""
    return lambda theta, X, y, l2: gradient(theta, X, y) + l2 * term(theta, len(y))


EXERCISES = [
    Function(
        name="separates",
        answer=separates,
        cases=[
            *((np.array(theta, dtype=float), ROWS, LABELS) for theta in THETAS),
            *problems()[1:3],
            *((theta, X, 1.0 * (X @ theta > 0)) for theta, X, _ in problems()[3:4]),
        ],
        hints=[
            "Only the signs of the scores matter.",
            "Every row with y = 1 needs z > 0, and every row with y = 0 needs z < 0.",
        ],
        reasoning="If this is ever True, twice that theta costs less, and so on for ever.",
        mistakes=[
            Mistake(
                "You count a row with z = 0 as being on its own side. Its loss stays at log 2 "
                "however theta is scaled.",
                lambda theta, X, y: np.all((X @ theta > 0) == y),
                lambda theta, X, y: np.all((X @ theta >= 0) == y),
                lambda theta, X, y: np.all((2 * y - 1) * (X @ theta) >= 0),
            ),
            Mistake(
                "You return True if any one row is on its own side. All of them must be.",
                lambda theta, X, y: np.any((2 * y - 1) * (X @ theta) > 0),
            ),
            Mistake(
                "You look only at the 1s. The 0s must be on their side too.",
                lambda theta, X, y: np.all((X @ theta)[y == 1] > 0),
            ),
            Mistake(
                "You compare the score with 1/2. It is p that is 1/2 on the boundary.",
                lambda theta, X, y: np.all((X @ theta > 0.5) == y),
            ),
        ],
    ),
    Function(
        name="penalised_gradient",
        answer=penalised_gradient,
        cases=[(*each, l2) for each, l2 in zip(problems(), (0.5, 3, 0.1, 0.7, 0), strict=True)],
        library=["gradient(l2)"],
        hints=[
            "The gradient of a sum is the sum of the gradients. What is the slope of l2 θ²/2?",
            "Add l2 times theta to the old gradient, in every place but the first.",
        ],
        reasoning="Each slope is pulled towards 0 in proportion to its size. The intercept is not "
        "penalised.",
        mistakes=[
            Mistake(
                "You penalise the intercept too. The penalty's sum starts at j = 1.",
                adding(lambda theta, _: theta),
            ),
            Mistake(
                "The penalty's part is twice too large. The 1/2 in it cancels the 2 from the "
                "square.",
                adding(lambda theta, _: 2 * slopes(theta)),
            ),
            Mistake(
                "The penalty's part is half what it should be. Differentiating the square brings "
                "down a 2.",
                adding(lambda theta, _: slopes(theta) / 2),
            ),
            Mistake(
                "You divided the penalty by m, as some books do. Ours is added after the mean.",
                adding(lambda theta, m: slopes(theta) / m),
            ),
            Mistake(
                "The penalty's part is m times too large. It is added once, after the mean.",
                adding(lambda theta, m: slopes(theta) * m),
            ),
            Mistake(
                "The penalty's sign is flipped, so it rewards large slopes. It adds to J.",
                adding(lambda theta, _: -slopes(theta)),
            ),
            Mistake("`l2` is never used.", adding(lambda theta, _: 0 * theta)),
            Mistake(
                "You set the intercept to 0 before finding the scores. It stays out of the "
                "penalty, but not out of the model. Work on a copy.",
                lambda theta, X, y, l2: gradient(slopes(theta), X, y, l2),
            ),
        ],
    ),
    Choice(
        name="four_point_estimate",
        answer="c",
        hints=[
            "Take any slope that you think is best, and double it.",
            "A best fit is a theta whose cost is the lowest of all. Infinity is not a value of "
            "theta.",
        ],
        reasoning="For every slope, a larger one has a lower cost. The cost nears 0 and never "
        "reaches it.",
        mistakes=[
            Mistake(
                "That is where the solver stopped with one tolerance. Another tolerance gives "
                "another number.",
                "a",
            ),
            Mistake("That is the best fit of another problem: the one with l2 = 0.01.", "b"),
            Mistake("They all draw the same boundary, but their costs are not the same.", "d"),
        ],
    ),
    Number(
        name="l2_from_c",
        answer=1 / (200 * 0.5),
        figures=None,
        hints=[
            "scikit-learn weights the sum of the losses by C. We take the mean of the losses, and "
            "weight the penalty.",
            "Divide its objective by C m, and see what multiplies half the squared slopes.",
        ],
        reasoning="l2 = 1/(C m). With C fixed, more rows mean a weaker penalty.",
        mistakes=[
            Mistake("That is 1/C. You forgot that our loss is a mean and theirs is a sum.", 2),
            Mistake(
                "A larger C means a weaker penalty, so C belongs in the denominator.",
                0.5 / 200,
                0.5,
            ),
            Mistake("m is on the wrong side: more rows make their penalty count for less.", 400),
            Mistake("That is 1/l2: the numerator and the denominator are swapped.", 100),
        ],
    ),
    Choice(
        name="pick_by_held_out",
        answer="b",
        hints=[
            "Which loss says how a model does on rows that it has not seen?",
            "Choose by that loss alone.",
        ],
        reasoning="Only the held-out loss tells us about new rows, and this model's is the lowest.",
        mistakes=[
            Mistake(
                "It has the best training loss, but a model that only memorises the labels would "
                "have that too.",
                "a",
            ),
            Mistake(
                "Its two losses agree, but both are poor: the model is too simple to follow the "
                "data.",
                "c",
            ),
        ],
    ),
]
