"""The search for a separating direction: a change in theta that helps some rows and harms none."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrlib.common.types import Array
from lrlib.fitting.linalg import invert_upper, qr_triangle
from lrlib.fitting.redundancy import ColumnSpace, shrink_outliers
from lrlib.locale import tr
from lrlib.logistic import add_intercept


class Margins:
    """Each row's score for its own class less its score for each class, using some columns.

    Directions are in whitened coordinates, where any one of size 1 moves some margin by about 1.
    A margin may fall by `slack`, which allows for rounding.
    """

    def __init__(self, space: ColumnSpace, codes: NDArray[Any], columns: list[int]) -> None:
        self.used = [0, *(j + 1 for j in columns)]
        self.scale = space.scale[self.used]
        A = shrink_outliers(add_intercept(space.X[:, columns] - space.centre[columns]) / self.scale)
        self.R = qr_triangle(np.array_split(A, len(A) // 8192 + 1)) / len(A) ** 0.5
        self.whiten = invert_upper(self.R)
        self.A, self.codes, self.unit = A @ self.whiten, codes, np.eye(int(codes.max()) + 1)[:, 1:]
        self.slack = np.clip(
            4 * (space.rounding_error[self.used] @ abs(self.whiten)).sum(), 1e-9, 1e-4
        )

    def of(self, direction: Array) -> Array:
        z = self.A @ (self.unit @ direction).T
        return z[np.arange(len(z)), self.codes, None] - z

    def slopes(self, places: NDArray[np.intp]) -> Array:
        """The gradients of the margins at these places in the flattened table."""
        row, other = np.divmod(places, len(self.unit))
        slopes = (self.unit[self.codes[row]] - self.unit[other])[:, :, None] * self.A[row, None]
        return slopes.reshape(len(row), -1)

    def direction_near(self, theta: Array, slack: float) -> Array | None:
        """A short cut. Margins that a runaway theta left small are ties: hold them at exactly 0."""
        theta = (theta[:, self.used] * self.scale) @ self.R.T
        tied, gram = self.of(theta) < 6, np.zeros((theta.size, theta.size))
        for _ in range(20):
            places = np.flatnonzero(tied)
            for slopes in map(self.slopes, np.array_split(places, len(places) // 4096 + 1)):
                gram += slopes.T @ slopes
            values, vectors = np.linalg.eigh(gram)
            free = vectors[:, values <= max(1e-13, slack**2) * values[-1]]
            direction = (free @ (theta.ravel() @ free)).reshape(theta.shape)
            if not direction.any():
                break
            direction /= abs(direction).max()
            if not (tied := self.of(direction) < -slack).any():
                return direction
        return None

    def any_direction(self) -> Array | None:
        """A linear program decides. Few margins bind, so each joins only once it fails."""
        from scipy.optimize import linprog  # slow to import, and most fits never come here

        K = len(self.unit)
        total = (K * self.unit[self.codes] - 1).T @ self.A / len(self.A)
        direction, joined = np.sign(total + (total == 0)), np.zeros(len(self.A) * K, bool)
        while abs(direction).max() > 0.5:  # a true direction can always be stretched to the bounds
            margins = self.of(direction).ravel()
            failed = np.flatnonzero((margins < -2 * self.slack) & ~joined)
            if not len(failed):
                return direction
            worst = failed[np.argsort(margins[failed])]
            joined[worst[:: len(worst) // (50 + 4 * total.size) + 1]] = True
            slopes = self.slopes(np.flatnonzero(joined))
            answer = linprog(
                -total.ravel(), -slopes, np.full(len(slopes), self.slack), bounds=(-1, 1),
                options={"presolve": False, "primal_feasibility_tolerance": 1e-9},
            )  # fmt: skip
            if not answer.success:
                raise ValueError(
                    tr(
                        "The test for separation failed: {message} Try l2=0.01.",
                        message=answer.message,
                    )
                )
            direction = answer.x.reshape(total.shape)
        return None
