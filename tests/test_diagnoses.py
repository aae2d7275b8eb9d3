"""The diagnoses that need no declared mistake."""

import numpy as np
import pytest

import lrlib
from lrlib import sigmoid
from lrlib.exercises import catalogue, check
from lrlib.exercises.checker import Attempt, Function
from tests.wrong_answers import ANSWERS, first_half, held_out, second_half, tuned  # noqa: F401

m = 23  # as the lessons define it
FUNCTIONS = {name: each for name, each in catalogue().items() if isinstance(each, Function)}


def gives_fractions(exercise):
    result = exercise.answer(*exercise.cases[-1])
    return np.asarray(result).dtype.kind == "f" if not isinstance(result, tuple) else False


every_function = pytest.mark.parametrize("exercise", FUNCTIONS.values(), ids=FUNCTIONS)
NUMERIC = {name: each for name, each in FUNCTIONS.items() if gives_fractions(each)}
del NUMERIC["indicators"]  # under 3 distinct results: too few to show a factor


def losses(theta, X, y, tiny=0.0):
    p = sigmoid(X @ theta)
    return -y * np.log(p + tiny) - (1 - y) * np.log(1 - p + tiny)


def climb(theta, X, y, step, steps):
    for _ in range(steps):
        theta = theta - step * lrlib.gradient(theta, X, y)
    return theta


def summed_hessian(theta, X, y, steps):
    for _ in range(steps):
        H = len(y) * lrlib.hessian(theta, X, y)
        theta = theta - np.linalg.solve(H, lrlib.gradient(theta, X, y))
    return theta


def forgets_to_return(theta, X, y):
    losses(theta, X, y).mean()


def returns_only_after_halving(J, theta, move):
    while J(theta + move) > J(theta):
        move = move / 2
        return move


SAMPLES = [
    ("cost", lambda t, X, y: -np.mean(np.log(sigmoid(X @ t) - 1)), "NaN", "sigmoid is missing"),
    ("cost", lambda *a: print(losses(*a).mean()), "prints, but returns nothing", "Not tried"),
    ("cost", forgets_to_return, "returns nothing", "prints"),
    ("cost", lambda *a: losses(*a, 1e-5).mean(), "inside a log", "too large"),
    ("cost", lambda *a: losses(*a, 1e-5).sum(), "a sum where a mean", "sign"),
    ("cost", lambda *a: losses(*a).sum() / m, "notebook's variable `m`", "factor"),
    ("cost", lambda *a: -losses(*a).sum() / m, "notebook's variable `m`", "factor"),
    ("cost", lambda *a: str(losses(*a).mean()), "text, not a number", "shape"),
    ("cost", lambda *a: losses(*a).sum() / n, "`n` is not defined", "notebook"),  # noqa: F821
    ("cost", lambda theta, X: 1.0, "arguments `theta, X, y`", "NaN"),
    (
        "gradient",
        lambda t, X, y: X.T @ (sigmoid(X @ t) - y)[:, None],
        "(2,) is wanted. Your result is m times too large",
        "numbers are right",
    ),
    ("gradient", lambda t, X, y: np.mat(X).T * y, "no `np.mat`", "raised"),  # noqa: NPY201
    ("ascent", lambda t, *a: climb(np.ones_like(t), *a), "`theta` make no difference", "`X`"),
    ("ascent", lambda *a: (climb(*a), 0.5), "Return only number 1", "shape"),
    ("ascent", lambda t, X, y, s, n: climb(t, X, y, s, n + 1), "`steps + 1`", "shape"),
    (
        "ascent",
        lambda t, X, y, s, n: (t - n * s * lrlib.gradient(t, X, y))[:, None],
        "Every step repeats the first",
        "numbers are right",
    ),
    ("signed_cost", lambda a, X, t: np.logaddexp(0, -t * X @ a).mean(), "brackets", "column"),
    ("sigmoid", lambda z: 1 / np.exp(1 + -z), "brackets", "odds"),
    ("newton", summed_hessian, "m times too short", "shape"),
    ("predict", lambda T, X, _: (X @ T.T).argmax(axis=1) + 1, "counted from 1", "axis"),
    ("line_search", returns_only_after_halving, "every path", "Not tried"),
    (
        "cost_and_gradient",
        lambda *a: (lrlib.cost(*a), 2 * lrlib.gradient(*a)),
        "Result 2 of your 2 is wrong. Every number is multiplied by 2",
        "Result 1",
    ),
]


@pytest.mark.parametrize(("name", "answer", "said", "unsaid"), SAMPLES)
def test_the_cause_is_named_and_no_other(name, answer, said, unsaid):
    feedback = check(name, answer)
    assert feedback.kind == "wrong" and said in feedback.words and unsaid not in feedback.words


@pytest.mark.parametrize(
    ("name", "answer", "diagnosis"), [pytest.param(*each, id=each[1].__name__) for each in ANSWERS]
)
def test_answers_from_public_posts(name, answer, diagnosis):
    code = answer.__code__
    assert check(name, answer).diagnosis == diagnosis
    assert answer.__code__ is code


@pytest.mark.parametrize("exercise", NUMERIC.values(), ids=NUMERIC)
def test_packaging_and_factors_are_found_in_every_exercise(exercise):
    for spoil, diagnosis in [
        (lambda value: 7 * value, "factor"),
        (lambda value: (value, "done"), "several_results"),
        (lambda value: (7 * value, "done"), "several_results+factor"),
        (lambda value: np.asarray(value).astype(str), "text"),
    ]:
        feedback = exercise.check(lambda *a, spoil=spoil: spoil(exercise.answer(*a)))
        assert feedback.diagnosis == diagnosis, feedback


@every_function
def test_a_result_that_says_nothing_gets_no_cause(exercise):
    noise = np.random.default_rng(0).normal(size=100)
    for value in (np.nan, noise, [], {}, object(), [[1], [2, 3], 4], np.zeros((0, 2))):
        diagnosis = exercise.judge_attempts(
            [Attempt(value) for _ in (*exercise.cases, *exercise.extremes)]
        ).diagnosis
        assert diagnosis in ("", "not_finite", "shape", "unknown", "result_count"), value


def test_a_slip_in_a_helper_is_found_on_its_own_line():
    listing = check("gradient", with_a_wrong_helper).listing
    assert listing.splitlines()[1].strip() == "return 1 / (1 - np.exp(-z))"


def own_sigmoid(z):
    return 1 / (1 - np.exp(-z))


def with_a_wrong_helper(theta, X, y):
    return X.T @ (own_sigmoid(X @ theta) - y) / len(y)


def test_the_notebooks_variable_is_left_as_it_was():
    check("cost", lambda *a: losses(*a).sum() / m)
    assert m == 23


def test_a_caret_is_not_a_power():
    assert check("three_more_steps", 10 ^ -8).diagnosis == "caret"
    assert check("three_more_steps", -13).diagnosis != "caret"
