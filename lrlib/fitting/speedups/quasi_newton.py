"""The optimiser for ordinary data: quasi-Newton steps, and a Hessian only when it will pay.

Like `careful_newton`, it ends on a Newton step that moves no score, which is the proof.
"""

import math

import numpy as np

from lrlib.common.types import Array
from lrlib.fitting.linalg import inverse_factor
from lrlib.fitting.newton import Result, line_search
from lrlib.fitting.problem import Point
from lrlib.fitting.speedups.design import scores
from lrlib.fitting.speedups.hessian_schedule import hessian_is_due, hessian_price, sample_size
from lrlib.fitting.speedups.preconditioners import (
    Move,
    Preconditioner,
    at_origin,
    from_factor,
    lbfgs_step,
    subsample,
)
from lrlib.fitting.speedups.problem import COARSE, FastProblem


def quasi_newton(problem: FastProblem, hessians: int, strength: float = 0.0) -> Result:
    """Minimise the cost, or give up after this many Hessians or at any sign of trouble.

    `strength` is a curvature that the penalty guarantees. Given one, a dear last Hessian is skipped
    when the gradient alone shows that the cost can fall no further.
    """
    price = hessian_price(problem)
    lazy = strength > 0 and price > 3
    tolerance = 1e-6 if price == 1 and math.prod(problem.shape) < 30 else 1e-4
    if sampled := problem.sampled:  # stop at the sample's own error
        tolerance = 4 * (math.prod(problem.shape) / problem.design.m) ** 0.5
    point, preconditioner = warm_start(problem, price)
    if price == 1:
        point = unchecked_newton(problem, point, tolerance)
    moves: list[Move] = []
    gains: list[float] = []  # twice the fall in cost that each step promised
    while math.isfinite(point.cost) and not problem.completely_separated(point.cost):
        factors = None
        if point.hessian is not None:
            factors, hessians = inverse_factor(point.hessian), hessians - 1
            if problem.single and not survives_single_precision(point.hessian, factors):
                problem.single, hessians = False, hessians + 1
                point = problem.at(point.theta, hessian=True)
                continue
            preconditioner, moves, gains = from_factor(factors[0]) if factors else None, [], []
        if preconditioner is None or hessians < 0:
            break
        step = -lbfgs_step(preconditioner, moves[-20:], point.gradient)
        gains.append(gain := -float(np.vdot(step, point.gradient)))
        if factors and gain <= point.cost * tolerance**2:
            if not sampled and rounding_matters(problem, point, factors[1]):
                break
            if sampled or moves_nothing(problem, point.theta, step, tolerance):
                return Result(point.theta + step, point.cost - gain / 2, True, factors[0])
        goal = point.cost * (1e-13 if lazy else tolerance**2 / 300)
        if lazy and point.rounding == COARSE:  # with no Hessian to come, the end must be exact
            problem.single = gain > 1000 * goal
        elif lazy and gain <= goal and (point.gradient**2).sum() <= 1000 * goal * strength:
            return Result(point.theta + step, point.cost - gain / 2, True)
        exact = price == 1 or hessian_is_due(gains, goal, price, lazy)
        step = stretched(problem, point, step, gain)
        if (new := line_search(problem, point, step, exact)) is None:
            break
        if not exact:
            moved, turned = new.theta - point.theta, new.gradient - point.gradient
            if (bend := float(np.vdot(moved, turned))) > 0:
                moves.append((moved, turned, bend))
        point = new
    return Result(point.theta, point.cost)


def unchecked_newton(problem: FastProblem, point: Point, tolerance: float) -> Point:
    """A few Newton steps with no checks, which on a small table cost more than the steps do."""
    for _ in range(5):
        assert point.hessian is not None
        try:
            step = np.linalg.solve(point.hessian, -point.gradient.ravel()).reshape(problem.shape)
        except np.linalg.LinAlgError:
            break
        gain = -float(np.vdot(step, point.gradient))
        if not gain > point.cost * tolerance**2 / 30:
            break
        new = problem.at(point.theta + stretched(problem, point, step, gain), hessian=True)
        if not new.cost < point.cost:
            break
        point = new
    return point


def stretched(problem: FastProblem, point: Point, step: Array, gain: float) -> Array:
    """A step from the origin falls short, by as much as discriminant analysis shows."""
    if point.theta[:, 1:].any():
        return step
    return step / max(0.5, 1 - gain / problem.counts.sum() / len(step))


def survives_single_precision(hessian: Array, factors: tuple[Array, Array] | None) -> bool:
    """Seven digits leave five in the inverse, if no column is near the others or out of range."""
    diagonal = hessian.diagonal()
    return bool(
        factors and factors[1].max() < 100 and 1e-20 < diagonal.min() <= diagonal.max() < 1e30
    )


def moves_nothing(problem: FastProblem, theta: Array, step: Array, tolerance: float) -> bool:
    def is_still(_: slice, block: Array) -> bool:
        move = scores(step, block)
        if abs(move).max() <= tolerance:
            return True
        gap, moved = problem.gaps(scores(theta, block), move)
        # A row far from the boundary may move more, but not much: it can outweigh a whole column.
        return bool((moved <= tolerance * np.maximum(gap.clip(1, 2), gap / 40)).all())

    return all(problem.design.over_blocks(is_still))


def rounding_matters(problem: FastProblem, point: Point, inflation: Array) -> bool:
    """Might rounding in X be all that tells two columns apart, or makes the classes overlap?"""
    assert point.hessian is not None
    diagonal = point.hessian.diagonal().reshape(problem.shape)
    size = np.sqrt(diagonal[:, 1:] / diagonal[:, :1])
    rounding_error = problem.design.rounding_error(size) / size
    return not (rounding_error * inflation.reshape(problem.shape)[:, 1:] < 1e-3).all()


def warm_start(problem: FastProblem, price: float) -> tuple[Point, Preconditioner | None]:
    """Fit a share of the rows first, if there are plenty. Keep the result only if it helps."""
    counts = problem.counts
    if size := sample_size(problem, price):
        rough = quasi_newton(share := subsample(problem, size), 12)
        if rough.covariance_factor is not None:
            problem.single = share.single
            point = problem.at(rough.theta)
            if point.cost < -counts @ np.log(counts / counts.sum()):
                return point, from_factor(rough.covariance_factor)
    preconditioner = at_origin(problem) if price > 1 else None
    return problem.at(problem.origin(), hessian=preconditioner is None), preconditioner
