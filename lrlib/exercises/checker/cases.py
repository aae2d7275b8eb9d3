"""Inputs on which to try a learner's function."""

from typing import Any

import numpy as np

from lrlib.common.types import Array
from lrlib.logistic import add_intercept

Case = tuple[Any, ...]


def problems() -> list[tuple[Array, Array, Array]]:
    """(theta, X, y), smallest first. Nothing is symmetric, m is never d, and theta is never 0."""
    made = [(np.array([0.5, -1.0]), add_intercept([2.0, -1.0, 0.0]), np.array([1.0, 1.0, 0.0]))]
    rng = np.random.default_rng(1)
    for m, d in [(4, 3), (3, 5), (23, 2), (12, 4)]:
        X = add_intercept(rng.normal(0.3, 1, (m, d - 1)).round(1))
        theta = rng.uniform(0.2, 1, d).round(1) * (-1) ** np.arange(d)
        made.append((theta, X, 1.0 * (np.arange(m) % 3 == 1)))
    return made


def jittered(value: Any, rng: np.random.Generator) -> Any:
    """The same kind of input, with each measurement shrunk by up to a fifth.

    Signs, probabilities, symmetry and positive definiteness survive. Whole numbers stay as they
    are, since they may be labels, counts or the ones.
    """
    if isinstance(value, tuple | list):
        return type(value)(jittered(each, rng) for each in value)
    if not isinstance(value, float | np.ndarray) or np.asarray(value).dtype.kind != "f":
        return value
    numbers = np.asarray(value)
    if numbers.shape == (len(np.atleast_1d(numbers)),) * 2 and np.allclose(numbers, numbers.T):
        scale = rng.uniform(0.9, 1, len(numbers))
        return numbers * np.outer(scale, scale)
    shrunk = numbers * np.where(numbers == numbers.round(), 1, rng.uniform(0.8, 1, numbers.shape))
    return shrunk.item() if isinstance(value, float) else shrunk


def table_in(case: Case) -> tuple[int, int] | None:
    """The rows and columns of the data: the first matrix with a column of ones, or else any."""
    tables = [each for each in case if isinstance(each, np.ndarray) and each.ndim == 2]
    tables.sort(key=lambda table: not np.all(table[:, :1] == 1))
    return (tables[0].shape[0], tables[0].shape[1]) if tables else None
