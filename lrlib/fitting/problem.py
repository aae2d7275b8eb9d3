"""The summed cost of K classes with its derivatives, in one pass over the rows.

theta has a row for each class but the first, whose scores are 0.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrlib.common.types import Array
from lrlib.fitting.design import Design, with_ones


class Point(NamedTuple):
    theta: Array
    cost: float
    gradient: Array
    hessian: Array | None
    rounding: float = 1e-12  # the cost's relative error


class Problem:
    """The softmax cost, of which two classes are a special case.

    `counts` is each class's total weight. The penalty's Hessian is the Kronecker product of
    `coupling`, between classes, and `ridge`, between columns.
    """

    def __init__(
        self,
        design: Design,
        codes: NDArray[Any],
        weights: Array | None,
        counts: NDArray[Any],
        coupling: Array,
        ridge: Array | None,
    ) -> None:
        self.design, self.codes, self.counts = design, codes, counts
        self.weights, self.coupling, self.ridge = weights, coupling, ridge
        self.shape = (len(counts) - 1, design.d)
        self.least_weight = 1.0 if weights is None else weights.min()
        self.copies = 1 if len(counts) == 2 else len(counts)

    def terms(self, z: Array, rows: slice) -> tuple[float, Array, Array]:
        """The loss, the slopes P - Y, and P. Nothing small is found as 1 less something."""
        n = z.shape[1]
        own = self.codes[rows].astype(np.intp) * n + np.arange(n)
        P = np.concatenate([np.zeros((1, n)), z])
        P -= P.max(axis=0)
        behind = P.take(own)
        np.exp(P, out=P)
        right = P.take(own)
        P.put(own, 0)
        wrong = P.sum(axis=0)
        total = right + wrong
        P /= total
        slopes = P.copy()
        slopes.put(own, -wrong / total)
        P.put(own, right / total)
        return self.add_up(np.log1p(wrong + (right - 1)) - behind, rows), slopes[1:], P

    def add_up(self, losses: Array, rows: slice) -> float:
        return float(losses.sum() if self.weights is None else np.vdot(losses, self.weights[rows]))

    def weighted(self, values: Array, rows: slice, root: bool = False) -> Array:
        """The values times the rows' weights, or for a value to be squared, times their roots."""
        if self.weights is None:
            return values
        return values * (np.sqrt(self.weights[rows]) if root else self.weights[rows])

    def curvature(self, block: Array, P: Array, rows: slice) -> Array:
        K, d = len(P), self.design.d
        block = self.weighted(with_ones(block, d), rows, root=True)
        spread = (P[:, None] * block).reshape(K * d, -1)
        H, k = -(spread @ spread.T).reshape(K, d, K, d), np.arange(K)
        H[k, :, k] = 0
        H[k, :, k] = -H.sum(axis=2)  # p (1 - p) is p times the sum of the other probabilities
        return H[1:, :, 1:].reshape((K - 1) * d, -1)

    def curvature_factors(self, P: Array) -> Iterator[Array]:
        """Vectors whose outer products add up to each row's curvature in z."""
        for k, unit in enumerate(np.eye(len(P))):
            yield np.sqrt(P[k]) * (unit[1:, None] - P[1:])

    def at(self, theta: Array, hessian: bool = False) -> Point:
        cost, gradient = 0.0, np.zeros(self.shape)
        H = np.zeros((theta.size, theta.size)) if hessian else None
        for rows, block in self.design.blocks(self.copies):
            loss, slopes, P = self.terms(theta @ block, rows)
            cost += loss
            gradient += self.weighted(slopes, rows) @ block.T
            if H is not None:
                H += self.curvature(block, P, rows)
        return self.penalised(Point(theta, cost, gradient, H))

    def penalised(self, point: Point) -> Point:
        if self.ridge is None:
            return point
        pull, H = self.pull(point.theta), point.hessian
        if H is not None:
            H += (self.coupling[:, None, :, None] * self.ridge[:, None]).reshape(H.shape)
        cost = point.cost + float(np.vdot(pull, point.theta)) / 2
        return point._replace(cost=cost, gradient=point.gradient + pull)

    def pull(self, theta: Array) -> Array:
        """The gradient of the penalty."""
        return 0 * theta if self.ridge is None else self.coupling @ theta @ self.ridge

    def gaps(self, z: Array, move: Array) -> tuple[Array, Array]:
        """How far each class is behind the row's likeliest, and how much the move changes that."""
        z, move = np.insert(z, 0, 0, axis=0), np.insert(move, 0, 0, axis=0)
        top = z.argmax(axis=0), np.arange(z.shape[1])
        return z[top] - z, abs(move - move[top])

    def completely_separated(self, cost: float) -> bool:
        """A row that is not on its own side costs at least log 2 times its weight."""
        return self.ridge is None and cost < 0.69 * self.least_weight

    def origin(self) -> Array:
        """The best theta that has no slopes."""
        theta = np.zeros(self.shape)
        theta[:, 0] = np.log(self.counts[1:] / self.counts[0])
        return theta
