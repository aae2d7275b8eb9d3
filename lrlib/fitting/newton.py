"""Newton's method, for as long as rounding lets it see.

A last step that moves no score proves convergence. It also proves that the classes overlap: it
corrects each row's |y - p| to a weight that is still positive, and with those weights the rows'
pulls cancel exactly, as separated rows' never can.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lrlib.common.types import Array
from lrlib.fitting.columns import DOUBLE_EPSILON
from lrlib.fitting.linalg import inverse_factor, invert_upper, qr_triangle
from lrlib.fitting.problem import Point, Problem

UNDERFLOW = 745  # beyond this score a row has no weight, so only relative changes matter


class Result(NamedTuple):
    theta: Array
    cost: float
    converged: bool = False
    covariance_factor: Array | None = None  # F, where F F' is the inverse Hessian


def careful_newton(
    problem: Problem, start: Array, hopeless: Callable[[Array], bool] = lambda theta: False
) -> tuple[Result, bool]:
    """The result, and whether it proves that the classes overlap in spite of all rounding.

    Now and then it asks whether theta has shown the search to be `hopeless`.
    """
    point, before = problem.at(start, hessian=True), np.inf
    for count in range(1000):  # a far-out row or a tiny penalty can hold each step to 1 in z
        if point.hessian is None or problem.completely_separated(point.cost):
            break
        if count in (0, 3, 7, 12, 20, 30, 50) and hopeless(point.theta):
            break
        try:
            if inverse := inverse_factor(point.hessian, limit=1e11):
                factor = inverse[0]
            else:  # QR never forms the Hessian, so it loses half as many digits
                factor = invert_upper(qr_triangle(_hessian_factor(problem, point.theta)))
        except np.linalg.LinAlgError:
            break
        step = -(factor @ (point.gradient.ravel() @ factor)).reshape(problem.shape)
        moved, pulls, residuals = _measure(problem, point.theta, step)
        settled = moved < 1e-8 or before / 2 < moved < 0.1  # only rounding slows Newton this near
        if settled or (abs(point.gradient) <= 1e-11 * pulls).all():
            doubt = _doubt(problem, point.theta, factor, DOUBLE_EPSILON * pulls)
            if settled or doubt > max(moved, 0.5):
                error_in_X = np.append(0, problem.design.rounding_error(pulls))
                doubt += _doubt(problem, point.theta, factor, np.outer(residuals, error_in_X))
                last = problem.at(point.theta + step) if settled else point
                return Result(last.theta, last.cost, True, factor), settled and doubt < 0.5
        new = line_search(problem, point, step * min(1, 5 * UNDERFLOW / moved), hessian=True)
        if new is None:
            break
        point, before = new, moved
    return Result(point.theta, point.cost), False


def line_search(problem: Problem, point: Point, step: Array, hessian: bool) -> Point | None:
    """Shorten the step until the cost does not rise by more than its rounding."""
    for attempt in range(40):
        new = problem.at(point.theta + step, hessian and not attempt)
        if new.cost <= point.cost * (1 + max(point.rounding, new.rounding)):
            return problem.at(new.theta, hessian) if hessian and attempt else new
        step = step / (2 + attempt)
    return None


def _hessian_factor(problem: Problem, theta: Array) -> Iterator[Array]:
    """Blocks of a matrix whose square is the Hessian."""
    for rows, block in problem.design.blocks(problem.copies):
        for factor in problem.curvature_factors(problem.terms(theta @ block, rows)[2]):
            factor = problem.weighted(factor, rows, root=True)
            factor *= abs(factor) > 1e-60 * abs(factor).max()  # products near underflow are slow
            yield (factor[:, None] * block).reshape(theta.size, -1).T
    if problem.ridge is not None:
        ridge = np.zeros(problem.ridge.shape)
        ridge[1:, 1:] = np.linalg.cholesky(problem.ridge[1:, 1:])
        yield np.kron(np.linalg.cholesky(problem.coupling), ridge).T


def _measure(problem: Problem, theta: Array, step: Array) -> tuple[float, Array, Array]:
    """The step's largest move in z, and the summed sizes of the gradient's terms and of P - Y."""
    moved, pulls = 0.0, np.zeros(problem.shape)
    for rows, block in problem.design.blocks():
        z = theta @ block
        gap, change = problem.gaps(z, step @ block)
        moved = np.maximum(moved, (change / np.maximum(1, gap / UNDERFLOW)).max())
        pulls += abs(problem.weighted(problem.terms(z, rows)[1], rows)) @ abs(block).T
    return moved, pulls + abs(problem.pull(theta)), pulls[:, 0]


def _doubt(problem: Problem, theta: Array, factor: Array, error: Array) -> float:
    """The most that an error of this size in the gradient could change the step's move in z."""
    doubt = 0.0
    for _, block in problem.design.blocks(problem.copies):
        reach = block.T @ factor.reshape(*problem.shape, -1) @ factor.T
        z, change = theta @ block, abs(reach) @ error.ravel()
        gap = problem.gaps(z, change)[0].min(axis=0)
        doubt = np.maximum(doubt, (change / np.maximum(1, gap / UNDERFLOW)).max())
    return doubt
