"""From checked rows to the best coefficients, or to the reason why there are none."""

import warnings
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrlib.common.text import listed
from lrlib.common.types import Array
from lrlib.common.validation import check_penalty
from lrlib.fitting.design import Design, median_row
from lrlib.fitting.inputs import Data
from lrlib.fitting.newton import Result, careful_newton
from lrlib.fitting.problem import Problem
from lrlib.fitting.redundancy import ColumnSpace
from lrlib.fitting.separation import explain, split_by_one_column, split_by_several
from lrlib.fitting.solution import Solution
from lrlib.locale import tr, translatable

MAX_COEFFICIENTS = 8_000


class Target(NamedTuple):
    """What to fit to X: each row's class as a number from 0, and the classes' labels."""

    codes: NDArray[np.uint8]
    classes: list[Any]
    coupling: Array  # how the penalty ties the classes' coefficients together
    covariance: bool  # whether it is wanted


class Solver:
    """Fits labels to one X. One-vs-rest asks many times, and the work on X alone is shared."""

    def __init__(self, data: Data, l2: float) -> None:
        check_penalty(l2)
        self.data, self.l2, self.centre = data, float(l2), median_row(data.X)
        self.redundant: list[str] = []

    @cached_property
    def space(self) -> ColumnSpace:
        return ColumnSpace(self.data.X, self.centre, self.data.columns.epsilon, self.l2)

    @cached_property
    def design(self) -> Design:
        return Design(self.data.X, self.centre, self.space.epsilon, self.space.basis())

    def solve(
        self, codes: NDArray[Any], classes: list[Any], softmax: bool = False, errors: bool = True
    ) -> Solution:
        """Each class against the first. Without `errors`, a penalised fit has no covariance."""
        K, d = len(classes), self.data.X.shape[1] + 1
        if (count := (K - 1) * d) > MAX_COEFFICIENTS:
            raise ValueError(
                tr(
                    "{K} classes and {columns:,} columns need {count:,} coefficients, and the "
                    "limit is {limit:,}. Keep fewer columns, or use fit_one_vs_rest.",
                    K=K,
                    columns=d - 1,
                    count=count,
                    limit=MAX_COEFFICIENTS,
                )
            )
        # Softmax's penalty falls on all K rows of theta, shifted to sum to zero.
        coupling = np.eye(K - 1) - 1 / K if softmax else np.ones((1, 1))
        target = Target(codes.view(np.uint8), classes, coupling, errors or not self.l2)
        with np.errstate(all="ignore"):  # an overflow fails the tests of convergence
            return self._solve(target)

    def _solve(self, target: Target) -> Solution:
        data, columns = self.data, self.data.columns
        columns.require_finite(data.X, data.rows)
        if not self.l2 and (split := split_by_one_column(data.X, target.codes, columns.epsilon)):
            raise explain(split, data, target.codes, target.classes, each=True)
        # Weights have no bearing on separation, and could hide it in rounding. So they come later.
        problem = self._problem(self.design, target, None)
        result, overlap = self._minimise(problem, target)
        if not (self.l2 or overlap):
            theta, sure = self.design.unmix(result.theta), problem.completely_separated(result.cost)
            if split := split_by_several(self.space, target.codes, theta, sure):
                raise explain(split, data, target.codes, target.classes, each=False)
        for weights in _by_degrees(data.weights):
            problem = self._problem(self.design, target, weights)
            result, _ = careful_newton(problem, result.theta)
        if not result.converged:
            raise ValueError(
                tr(
                    "The fit did not converge: rounding error hides the way down. Look for "
                    "absurdly large values in X or in any weights, or use a larger l2."
                )
            )
        result = result if target.covariance else result._replace(covariance_factor=None)
        solution = Solution(problem, result, self.centre, columns.origin)
        if self.space.dropped and target.covariance:
            solution.allow_for(self.space.null_space(), target.coupling * data.cases * self.l2)
            self.redundant = [columns.names[j] for j in np.flatnonzero(solution.unknown[1:])]
        return solution

    def _minimise(self, problem: Problem, target: Target) -> tuple[Result, bool]:
        """The result, and whether it proves that the classes overlap."""
        return careful_newton(problem, problem.origin())

    def _problem_type(self, classes: int) -> type[Problem]:
        return Problem

    def _problem(self, design: Design, target: Target, weights: Array | None) -> Problem:
        codes, K = target.codes, len(target.classes)
        if weights is None:
            counts = np.array([np.count_nonzero(codes == k) for k in range(K)])
        else:
            counts = np.bincount(codes, weights)
        ridge = None
        if self.l2 and design.basis is None:
            ridge = np.diag(np.append(0, np.full(design.d - 1, counts.sum() * self.l2)))
        elif self.l2 and design.basis is not None:
            factor = design.basis[1:] * self.l2**0.5
            ridge = counts.sum() * (factor.T @ factor)
        return self._problem_type(K)(design, codes, weights, counts, target.coupling, ridge)

    def warn(self) -> None:
        """Name any redundant columns, at the line that called the fit."""
        if not self.redundant:
            return
        if self.space.by_coarse_rounding:
            message = translatable(
                "Redundant columns: {names}. To the few digits that their type holds, each is "
                "constant or can be made from the others, so the fit leaves the later ones out. If "
                "they are meant to differ, compute them again in float64. Otherwise drop the spare "
                "columns."
            )
        else:
            message = translatable(
                "Redundant columns: {names}. Each is constant or can be made from the others, so "
                "their coefficients can't be told apart. The probabilities are still right. Drop "
                "the spare columns, or use a penalty such as l2=0.01."
            )
        warnings.warn(tr(message, names=listed(self.redundant)), stacklevel=3)


def _by_degrees(weights: Array | None) -> Iterator[Array]:
    """From equal weights to these. In one leap, heavy rows can throw light ones out of sight."""
    if weights is not None:
        stages = int(np.ptp(np.log10(weights))) + 1
        yield from (weights ** (stage / stages) for stage in range(1, stages + 1))
