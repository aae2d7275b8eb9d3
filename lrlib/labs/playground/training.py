"""Runs the playground's chosen solver on its points, and says how that went."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.optimize  # noqa: F401 - lrlib would load these two in the middle of a drag
import sklearn.preprocessing  # noqa: F401
from numpy.typing import NDArray

import lrlib
from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.labs.engine.style import number
from lrlib.locale import tr, tr_count

STEPS, TOLERANCE = 60, 1e-6


@dataclass
class Outcome:
    trace: lrlib.Trace
    classes: list[int]
    scores: Array  # on the grid, with a column for each class
    right: int
    separated: bool
    cycling: bool


def expand(points: Array, grid: Array, degree: int, scaling: bool) -> tuple[Array, Array]:
    """The columns for the points and for the grid, both scaled by the points' mean and spread."""

    def scaled(columns: Array) -> Array:
        own = columns[: len(points)]
        varies = np.ptp(own, axis=0) > 1e-12 * np.abs(own).max(axis=0)
        spread = np.where(varies, own.std(axis=0), 1)
        return (columns - own.mean(axis=0)) / spread if scaling else columns

    both = scaled(np.vstack([points, grid]))
    if degree > 1:
        both = scaled(lrlib.polynomial_features(both, degree))
    both = lrlib.add_intercept(both)
    return both[: len(points)], both[len(points) :]


def train(
    X: Array, grid: Array, labels: NDArray[np.intp], loss: str, solver: str, step: float, l2: float
) -> Outcome:
    classes, y = np.unique(labels, return_inverse=True)
    two = len(classes) == 2
    kind = {"log loss": lrlib.LogLoss, "squared error": lrlib.SquaredError}[loss]
    objective: Any = (kind if two else lrlib.Softmax)(X, y, l2)
    start = np.zeros(X.shape[1] * (1 if two else 3))
    limits: dict[str, Any] = {"max_steps": STEPS, "tol": TOLERANCE}
    if solver == "Newton":
        trace = lrlib.newton(objective if l2 else without_flat_ways(objective), start, **limits)
    elif solver == "gradient ascent":
        trace = lrlib.gradient_ascent(objective, start, step, **limits)
    elif solver == "SGD":
        trace = lrlib.sgd(objective, start, step, batch_size=5, **limits)
    else:
        trace = lrlib.minimize(objective, start, solver, **limits)
    Theta = np.array([0 * start, trace.theta]) if two else trace.theta.reshape(3, -1)
    Z = X @ Theta.T
    winning = np.sum(np.take_along_axis(Z, y[:, None], axis=1) > Z, axis=1) == len(classes) - 1
    # A theta that gets every row right proves separation, and saves asking `fit`.
    separated = l2 == 0 and (bool(winning.all()) or no_best_fit(X, y))
    cycling = solver != "SGD" and np.sum(np.diff(trace.costs[-20:]) > 1e-9) >= 4
    right = int(np.sum(Z.argmax(axis=1) == y))
    return Outcome(trace, classes.tolist(), grid @ Theta.T, right, separated, bool(cycling))


def without_flat_ways(objective: Any) -> Any:
    """If the points leave a mix of columns unused, as two points do, the Hessian is singular.
    Curvature is added along each such mix. The gradient is zero there, so no step goes that way.
    """
    X = objective.X
    sizes = np.where(X.any(axis=0), np.abs(X).max(axis=0), 1)  # so that units do not count
    values, vectors = np.linalg.eigh((X / sizes).T @ (X / sizes))
    flat = vectors[:, values < 1e-14 * values[-1]] * sizes[:, None]

    def hessian(theta: Array) -> Array:
        each_class = np.eye(len(theta) // len(sizes))
        return objective.hessian(theta) + np.kron(each_class, flat @ flat.T)

    return lrlib.Functions(objective.cost, objective.gradient, hessian) if flat.size else objective


def no_best_fit(X: Array, y: NDArray[np.intp]) -> bool:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of redundant columns
        try:
            (lrlib.fit if y.max() == 1 else lrlib.fit_softmax)(X[:, 1:], y)
        except ValueError as refusal:  # for any other cause, the trace tells its own story
            return isinstance(refusal, lrlib.SeparationError)
    return False


def trouble(outcome: Outcome, scaling: bool) -> str:
    """What to print across the picture, if anything has gone wrong."""
    trace = outcome.trace
    if outcome.cycling or trace.status == "diverged" or trace.costs[-1] > 2 * trace.costs[0]:
        if scaling:
            return tr("Diverging: the steps overshoot. Try a smaller step.")
        return tr("Diverging: the steps overshoot. Try a smaller step, or scaling.")
    if outcome.separated:
        return tr("Separated: θ can grow for ever, so no best fit exists. Try the penalty.")
    if trace.status == "singular":
        return tr("Newton is stuck: the Hessian is singular. Try the penalty.")
    if trace.status == "uphill":
        return tr("Newton is stuck: the cost is not a bowl here. Try another solver.")
    return ""


def report(outcome: Outcome, solver: str, points: int) -> str:
    trace, name = outcome.trace, tr(solver)
    name = name[0].upper() + name[1:]
    if not trace.converged:
        ending = tr_count(
            "{solver} had not converged after {count} step.",
            "{solver} had not converged after {count} steps.",
            trace.steps, solver=name,
        )  # fmt: skip
    elif outcome.separated:
        ending = tr_count(
            "{solver} stopped on flat ground after {count} step.",
            "{solver} stopped on flat ground after {count} steps.",
            trace.steps, solver=name,
        )  # fmt: skip
    else:
        ending = tr_count(
            "{solver} converged after {count} step.",
            "{solver} converged after {count} steps.",
            trace.steps, solver=name,
        )  # fmt: skip
    result = tr(
        "The cost is {cost}, and {right:,} of {points:,} points are right.",
        cost=number(trace.costs[-1]), right=outcome.right, points=points,
    )  # fmt: skip
    return sentences(ending, result)
