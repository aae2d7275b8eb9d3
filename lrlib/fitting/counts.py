"""Rows that stand for many cases: weights, and successes out of trials."""

import math
from typing import Any

import numpy as np

from lrlib.common.types import Array
from lrlib.locale import tr


def as_counts(values: Any, m: int, name: str, whole: bool = False) -> Array:
    """A number, 0 or more, for each of m rows. A single number serves them all."""
    try:
        counts = np.ma.filled(values.astype(float), np.nan) if np.ma.isMA(values) else values
        counts = np.array(counts, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            tr("{name} must hold numbers, with none missing: {error}.", name=name, error=error)
        ) from None
    if counts.shape not in [(), (m,), (m, 1)]:
        raise ValueError(
            tr(
                "X has {m} rows but {name} has the shape {shape}. Give one number for each row.",
                m=m,
                name=name,
                shape=counts.shape,
            )
        )
    counts = counts.ravel() if counts.ndim else np.full(m, counts)
    if (bad := ~((counts >= 0) & (counts < 1e100))).any():
        raise ValueError(
            tr(
                "{name} must be 0 or more and below 1e100, but is {value:g} in row {row}, counting "
                "from 0.",
                name=name,
                value=counts[bad][0],
                row=bad.argmax(),
            )
        )
    if not whole:
        return counts
    if (bad := abs(counts - (rounded := counts.round())) > 1e-6 * counts.clip(max=1e3)).any():
        raise ValueError(
            tr(
                "{name} must hold whole numbers, but is {value:g} in row {row}, counting from 0. "
                "With trials, y counts the successes: multiply proportions by trials.",
                name=name,
                value=counts[bad][0],
                row=bad.argmax(),
            )
        )
    return rounded


def failures_and_successes(y: Any, trials: Any, m: int) -> Array:
    """Two rows, each with a number for each row of X."""
    n, successes = as_counts(trials, m, "trials", whole=True), as_counts(y, m, "y", whole=True)
    if (over := successes > n).any():
        raise ValueError(
            tr(
                "y counts {successes:.0f} successes in row {row}, counting from 0, but trials is "
                "only {trials:.0f}. trials counts successes and failures together.",
                successes=successes[over][0],
                row=over.argmax(),
                trials=n[over][0],
            )
        )
    return np.array([n - successes, successes])


def log_binomial_coefficients(outcomes: Array) -> Array:
    """For each row, the log of the number of orders in which its outcomes could have come."""
    counts = np.array([*outcomes, outcomes.sum(axis=0)])
    if (most := counts.max()) < counts.size:  # then it is quicker to look them up
        failures, successes, trials = _log_factorial(np.arange(most + 1))[counts.astype(np.intp)]
    else:
        failures, successes, trials = _log_factorial(counts.ravel()).reshape(3, -1)
    return trials - successes - failures


def _log_factorial(counts: Array) -> Array:
    return np.fromiter(map(math.lgamma, counts + 1), float)
