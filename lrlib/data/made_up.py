"""Small invented data sets, each built to show one thing."""

import numpy as np
from numpy.typing import ArrayLike

from lrlib.data.table import Table
from lrlib.locale import tr


def with_outlier(position: float = 15.0) -> Table:
    """Seven rows that rise with x, and a 0 far to the right. Squared error gets two minima."""
    return _table([-2, -1, -1, 0, 1, 1, 2, position], [0, 0, 1, 0, 1, 1, 1, 0])


def six_points() -> Table:
    """An easy problem on which full Newton steps run away from the start (0, 2)."""
    return _table([-3, -2, -1, 1, 2, 3], [0, 0, 1, 0, 1, 1])


def four_points() -> Table:
    """Separated classes: no best fit exists."""
    return _table([-2, -1, 1, 2], [0, 0, 1, 1])


def masked_middle(middle: int = 10, spread: float = 0.3, gap: float = 2.0) -> Table:
    """A small class between two of 40 rows each. One-vs-rest overlooks it."""
    from scipy.special import ndtri

    side, centre = (ndtri((np.arange(n) + 0.5) / n) for n in (40, middle))
    x = np.concatenate([side - gap, spread * centre, side + gap])
    return _table(x, np.repeat([0, 1, 2], [40, middle, 40]))


def blobs(
    centres: ArrayLike = ((-1.0, -0.7), (1.0, 0.7)),
    sizes: ArrayLike = 30,
    spread: float = 1.0,
    seed: int = 0,
) -> Table:
    """A round cloud of points about each centre, with one size for all or a size for each."""
    centres = np.asarray(centres, dtype=float)
    y = np.repeat(np.arange(len(centres)), np.asarray(sizes))
    return _table(np.random.default_rng(seed).normal(centres[y], spread), y)


def rings(size: int = 40, noise: float = 0.45, seed: int = 0) -> Table:
    """Class 1 in a ring round class 0, with size rows of each. No straight line will do."""
    rng, y = np.random.default_rng(seed), np.repeat([0, 1], size)
    angle, radius = rng.uniform(0, 2 * np.pi, len(y)), rng.normal(1.0 + 1.3 * y, noise)
    return _table(np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), y)


def exclusive_or(size: int = 10, seed: int = 0) -> Table:
    """One cloud mirrored into the four corners. Class 1 is where x1 and x2 differ in sign."""
    cloud = np.random.default_rng(seed).normal(1.0, 0.27, (size, 2))
    X = np.vstack([cloud * signs for signs in [(1, 1), (-1, -1), (1, -1), (-1, 1)]])
    return _table(X, np.repeat([0, 1], 2 * size))


def _table(features: ArrayLike, labels: ArrayLike) -> Table:
    y = np.asarray(labels)
    X = np.column_stack([np.asarray(features, dtype=float)])
    return Table(X, y, [f"x{j + 1}" for j in range(X.shape[1])], [tr("Made up for this course.")])
