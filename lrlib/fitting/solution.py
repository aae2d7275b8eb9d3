"""The optimiser's answer, in the units of X."""

import numpy as np

from lrlib.common.types import Array
from lrlib.fitting.linalg import invert_upper, qr_triangle
from lrlib.fitting.newton import Result
from lrlib.fitting.problem import Problem


class Solution:
    """The coefficients of each class against the first, and their uncertainty.

    `centred` is theta for X - centre. `covariance_factor` has a layer for each class, a row for
    each coefficient, and rows whose dot products are the covariances.
    """

    def __init__(self, problem: Problem, result: Result, centre: Array, origin: Array) -> None:
        design, theta, factor = problem.design, result.theta, result.covariance_factor
        self.log_likelihood = float(np.vdot(problem.pull(theta), theta)) / 2 - result.cost
        self.rank, self.offset = design.d, centre + origin
        self.centred = design.unmix(theta)
        self.centred[:, 0] += self.centred[:, 1:] @ (centre - design.centre)
        self.theta = self.centred.copy()
        self.theta[:, 0] -= self.centred[:, 1:] @ self.offset
        self.unknown = np.zeros(len(centre) + 1, bool)
        if factor is not None:
            factor = factor.reshape(*problem.shape, -1)
            factor = factor if design.basis is None else design.basis @ factor
            factor[:, 0] -= (design.centre + origin) @ factor[:, 1:]
        self.covariance_factor = factor

    def allow_for(self, null: Array, penalty: Array) -> None:
        """Along the rows of `null` the data say nothing. Only a penalty can limit the variance."""
        size = abs(null[:, 0]) + abs(null[:, 1:]) @ abs(self.offset)
        null[:, 0] -= null[:, 1:] @ self.offset
        if not penalty.any():
            null[:, 0] *= abs(null[:, 0]) > 1e-9 * size
            self.unknown = np.any(null, axis=0)
        else:
            assert self.covariance_factor is not None
            null /= abs(null[:, 1:]).max(axis=1, keepdims=True)
            null = invert_upper(qr_triangle([null[:, 1:].T])).T @ null
            extra = np.kron(np.linalg.inv(np.linalg.cholesky(penalty)), null).T
            self.covariance_factor = np.dstack(
                [self.covariance_factor, extra.reshape(*self.theta.shape, -1)]
            )

    def standard_errors(self) -> Array:
        assert self.covariance_factor is not None
        top = abs(self.covariance_factor).max(axis=2, keepdims=True) + 1e-300
        unit = self.covariance_factor / top  # or the squares could overflow
        return np.where(self.unknown, np.inf, top[..., 0] * np.sqrt(np.vecdot(unit, unit)))

    def covariance(self, mix: Array) -> Array:
        """The covariance of (mix @ theta).ravel()."""
        assert self.covariance_factor is not None
        factor = np.concatenate(np.tensordot(mix, self.covariance_factor, 1))
        with np.errstate(over="ignore", invalid="ignore"):
            return factor @ factor.T + np.diag(np.where(np.tile(self.unknown, len(mix)), np.inf, 0))


def linear_scores(X: Array, centre: Array, centred: Array) -> Array:
    """z, finite at any distance: a row whose scores pass 1e300 is drawn in along its own line."""
    with np.errstate(all="ignore"):
        z = (X - centre) @ centred[:, 1:].T + centred[:, 0]
        if (far := ~(abs(z) < 1e300).all(axis=1)).any():
            rows = X[far] / 2 - centre / 2
            heading = rows / abs(rows).max(axis=1, keepdims=True) @ centred[:, 1:].T
            z[far] = heading / (abs(heading).max(axis=1, keepdims=True) + 1e-300) * 1e300
    return z
