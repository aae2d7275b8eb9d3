"""The exercises of lesson 05."""

from lrlib.common.types import Array
from lrlib.exercises.checker import Choice, Function, Mistake, Number, problems

INTERCEPT, SLOPE, MEAN, SD = -1.1076, -1.6024, 69.565, 6.902


def standardise(features: Array) -> Array:
    return (features - features.mean(axis=0)) / features.std(axis=0)


EXERCISES = [
    Number(
        name="safe_bound",
        answer=2 / (5 / 4),
        figures=None,
        hints=[
            "First find C, the limit on the cost's curvature.",
            "C is the largest eigenvalue of XᵀX/(4m), and the bound is 2/C.",
        ],
        reasoning="C = 5/4, since p (1 − p) is at most 1/4. So 2/C = 8/5.",
        mistakes=[
            Mistake(
                "That is the bound for linear regression. You forgot that p (1 − p) is at most "
                "1/4.",
                2 / 5,
            ),
            Mistake("That is 1/C, the recommended step. Larger ones are safe too.", 4 / 5),
            Mistake("That is C itself. More curvature should mean a smaller step.", 5 / 4),
        ],
    ),
    Choice(
        name="step_nine",
        answer="c",
        hints=["Is the bound sufficient, or necessary?", "Set the first lab's step size to 9."],
        reasoning="The bound assumes the sharpest curvature anywhere. Near the best fit the cost "
        "curves less, and 9 converges.",
        mistakes=[
            Mistake(
                "The residuals are bounded, so even steps that fail do not send θ to infinity.", "a"
            ),
            Mistake(
                "Cycling needs a step that is too large for the curvature at the bottom. Is 9?", "b"
            ),
        ],
    ),
    Number(
        name="raw_units",
        answer=(INTERCEPT - SLOPE * MEAN / SD, SLOPE / SD),
        figures=4,
        hints=[
            "Put x = (T − mean)/sd into θ₀ + θ₁x.",
            "Multiply out. What multiplies T is the slope, and everything else is the intercept.",
        ],
        reasoning="Divide the slope by the standard deviation. Then subtract that new slope times "
        "the mean from the intercept.",
        mistakes=[
            Mistake(
                "The slope is right, but you forgot the centring. The raw intercept is the score "
                "at 0 °F (−18 °C), not on an average day.",
                (INTERCEPT, SLOPE / SD),
            ),
            Mistake(
                "The slope is right, but the mean went into the intercept with the wrong sign.",
                (INTERCEPT + SLOPE * MEAN / SD, SLOPE / SD),
            ),
            Mistake(
                "The intercept's correction needs the slope per degree, not per standard "
                "deviation.",
                (INTERCEPT - SLOPE * MEAN, SLOPE / SD),
            ),
        ],
    ),
    Function(
        name="standardise",
        answer=standardise,
        cases=[(X[:, 1:] * 3 + 10,) for _, X, _ in problems()[1:]],
        hints=[
            "Each column needs its own mean and its own standard deviation.",
            "With `axis=0`, `mean` and `std` give one number for each column.",
        ],
        reasoning="Centring makes each column perpendicular to the ones column, and scaling makes "
        "the columns equally long.",
        mistakes=[
            Mistake(
                "You used one mean and one standard deviation for the whole table. Each column "
                "needs its own.",
                lambda F: (F - F.mean()) / F.std(),
            ),
            Mistake(
                "That is the wrong axis: you standardised the rows.", lambda F: standardise(F.T).T
            ),
            Mistake(
                "You divided by the variance, which is the square of the standard deviation.",
                lambda F: standardise(F) / F.std(axis=0),
            ),
            Mistake(
                "The columns are scaled but not centred, so the valley stays narrow.",
                lambda F: F / F.std(axis=0),
            ),
            Mistake(
                "Your standard deviation divides by m − 1, as pandas does. `np.std` divides by m.",
                lambda F: (F - F.mean(axis=0)) / F.std(axis=0, ddof=1),
            ),
            Mistake("The columns are centred but not scaled.", lambda F: F - F.mean(axis=0)),
        ],
    ),
]
