"""The checker on answers as learners write them, none of which the exercises declare."""

import math
import runpy
import subprocess
import sys

import numpy as np
import pytest
from scipy.special import expit

import lrlib
from lrlib.exercises import check, collecting, hint, progress, solution
from lrlib.exercises.checker import Number
from tests.lessons import LESSONS


def loop_gradient(theta, X, y):
    total = [0.0] * len(theta)
    for x, label in zip(X, y, strict=True):
        p = 1 / (1 + math.exp(-sum(a * b for a, b in zip(theta, x, strict=True))))
        total = [t + (p - label) * each / len(y) for t, each in zip(total, x, strict=True)]
    return total


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("sigmoid", lambda z: 1 / (1 + np.exp(-z))),
        ("stable_sigmoid", expit),
        ("sigmoid", lambda z: (1 + np.tanh(z / 2)) / 2),
        ("sigmoid", lambda z: 1 / (1 + np.exp(-np.clip(z, -500, 500)))),
        ("cost", lrlib.cost),
        ("cost", lambda t, X, y: np.mean(np.log1p(np.exp(X @ t)) - y * (X @ t), keepdims=True)),
        ("gradient", loop_gradient),
        ("gradient", lrlib.gradient),
        (
            "hessian",
            lambda t, X, y: (X.T @ np.diag(expit(X @ t) * expit(-X @ t)) @ X / len(y)).tolist(),
        ),
        ("predict", lambda T, X, classes: [classes[np.argmax(T @ x)] for x in X]),
        ("predict", lambda T, X, classes: classes[expit(X @ T.T).argmax(axis=1)]),
        ("odds_factor", 0.098),
        ("even_odds", "64.8"),
        ("first_newton_step", (-0.783, -1.032)),
        ("raw_units", np.array([15.04, -0.2322])),
        ("squared_error_slope", -4.5e-5),
        ("cost_of_three", 0.415),
        ("concave_below", "−0.693"),
        ("why_seven", " (C) "),
        ("bad_start", [-0.5, 0.39]),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert check(name, answer).passed, check(name, answer)


def branching(z):
    return 1 / (1 + np.exp(-z)) if z > 0 else np.exp(z) / (1 + np.exp(z))


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("stable_sigmoid", lambda z: 1 / (1 + np.exp(-z)), "overflows"),
        ("stable_sigmoid", lambda z: np.exp(z) / (1 + np.exp(z)), "overflows"),
        ("sigmoid", lambda z: 1 / (1 + np.exp(z)), "sign"),
        ("sigmoid", branching, "not on an array"),
        ("gradient", lambda t, X, y: (expit(X @ t) - y) @ X, "3 times too large"),
        ("gradient", lambda *a: lrlib.gradient(*a)[:, None], "shape (2, 1)"),
        ("gradient", np.zeros(2), "function itself"),
        ("even_odds", 65, "one decimal place"),
        ("even_odds", 62.6, "z = 1/2"),
        ("step_on_the_mean", 0.0043, "You divided"),
        ("softmax", lambda Z: (E := np.exp(Z - Z[:, :1])) / E.sum(1, keepdims=True), "overflows"),
        ("odds_factor", 7.93, "multiplied"),
        ("cost_of_three", 0.180, "base 10"),
        ("raw_units", 15.04, "a list of 2 numbers"),
        ("why_seven", "d", '"a", "b", "c"'),
    ],
)
def test_mistakes_are_named(name, answer, words):
    feedback = check(name, answer)
    assert not feedback.passed and words in feedback.message


def test_an_unknown_mistake_gets_the_smallest_input_and_no_diagnosis():
    message = check("gradient", lambda theta, X, y: np.sin(X.T @ y + theta)).message
    assert "smallest input" in message and "theta = [ 0.5, -1. ]" in message
    assert "expected = " in message and "yours = " in message
    # Like the sum-for-mean mistake on the first case, but not on the others.
    assert "summed" not in check("gradient", lambda *a: 3 * lrlib.gradient(*a)).message


def test_an_exception_shows_the_learners_line():
    def broken(theta, X, y):
        return np.linalg.solve(X, theta)

    message = check("gradient", broken).message
    assert "return np.linalg.solve(X, theta)" in message and "LinAlgError" in message


def test_changed_arguments_are_named_and_do_not_last():
    def vandal(theta, X, y):
        answer = lrlib.gradient(theta, X, y)
        X[:] = 0
        return answer

    assert "changes its input `X`" in check("gradient", vandal).message
    assert (
        "times too large"
        in check("gradient", lambda t, X, y: len(y) * lrlib.gradient(t, X, y)).message
    )


@pytest.mark.parametrize("call", [check, hint, solution])
def test_a_mistyped_name_suggests_the_nearest(call):
    with pytest.raises(ValueError, match="Did you mean 'gradient'"):
        call("gradeint")


def test_a_learners_text_stays_text():
    assert "<b>x" not in check("even_odds", "<b>x</b>")._repr_html_()


@pytest.mark.parametrize(
    ("name", "answer", "passes"),
    [
        ("three_more_steps", 3e-9, False),
        ("three_more_steps", 1.2e-8, False),
        ("three_more_steps", 0.1**8, True),
        ("raw_units", [15.1, -0.2322], False),
        ("raw_units", [15.0, -0.2322], False),
        ("even_odds", 64.7, False),
        ("even_odds", 64.77, True),
        ("hessian_bytes", 80_400, False),
        ("odds_factor", 0.1, False),
        ("softmax_by_hand", [0.67, 0.24, 0.09], False),
        ("why_seven", "（c）", True),
        ("why_seven", "Ｃ。", True),  # noqa: RUF001
        ("even_odds", "６４．８", True),  # noqa: RUF001
    ],
)
def test_the_precision_asked_for_in_any_keyboards_signs(name, answer, passes):
    assert check(name, answer).passed == passes


OWN = """
from lrlib.exercises.checker import Function, Number
Number(name="own_odds", answer=0.25, figures=None)
Function(name="own_double", answer=lambda x: 2 * x, cases=[(1.5,), (2.5,), (4.0,)])
"""


def test_a_lecturers_own_exercises_are_found(tmp_path):
    (tmp_path / "own.py").write_text(OWN, "utf-8")
    with collecting() as found:
        runpy.run_path(tmp_path / "own.py")
        assert check("own_odds", 1 / 4).passed and not check("own_odds", 4).passed
        assert check("own_double", lambda x: -2 * x).diagnosis == "sign"
        assert "no hints" in hint("own_odds").message
        assert solution("own_double").listing == "lambda x: 2 * x"
    assert list(found) == ["own_odds", "own_double"]
    with pytest.raises(ValueError, match="no exercise"):
        check("own_odds", 0.25)


def test_a_lecturers_own_exercise_replaces_the_courses():
    with collecting():
        Number(name="even_odds", answer=18.2)
        assert check("even_odds", 18.2).passed
    assert not check("even_odds", 18.2).passed


def test_progress_lists_the_lesson_and_is_the_same_on_a_second_run(monkeypatch):
    def run_all():
        check("hessian", lrlib.hessian)
        check("three_more_steps", 0.1)
        check("gradient", None)
        return progress().message

    monkeypatch.setattr("lrlib.exercises._verdicts", {})
    with collecting():
        assert "Nothing is checked" in progress().message
        assert (first := run_all()) == run_all()
    assert [" ".join(line.split()) for line in first.splitlines()] == [
        "Progress. You have passed 1 of 5 exercises.",
        "hessian ✓ Right.",
        "newton ○ Not tried yet.",
        "first_newton_step ○ Not tried yet.",
        "three_more_steps ✗ Not yet.",
        "gradient ○ Not tried yet.",
    ]


def test_the_early_lessons_exercises_load_nothing_heavy():
    modules = [name[3:] for name in LESSONS if name[:2] <= "07" or name[:2] == "10"]
    script = f"""
import sys
from lrlib.exercises import check, lesson_exercises, progress
check("cost", None)
assert "lrlib.exercises.newton" not in sys.modules
for module in {modules}:
    for each in lesson_exercises(module):
        assert check(each.name, each.answer) and not check(each.name, lambda *_: 1.5)
progress()
assert not {{"scipy", "sklearn", "pandas"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "power",
    [
        lambda z: np.exp(z),
        lambda z: np.e**z,
        lambda z: np.power(np.e, z),
        lambda z: np.expm1(z) + 1,
    ],
)
def test_an_overflow_is_seen_in_a_browser_where_numpy_reports_none(monkeypatch, power):
    def textbook(z):
        with np.errstate(all="ignore"):
            return 1 / (1 + power(-z))

    monkeypatch.setattr(sys, "platform", "emscripten")
    assert check("stable_sigmoid", textbook).diagnosis == "overflow"
    assert check("stable_sigmoid", lrlib.sigmoid).passed
    assert isinstance(np.exp, np.ufunc)
