"""Fits for K classes. theta has a row for each class."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lrlib.categorical import log_softmax
from lrlib.common.types import Array
from lrlib.fitting.inputs import Data
from lrlib.fitting.models import LikelihoodModel, Model
from lrlib.fitting.solution import Solution, linear_scores
from lrlib.fitting.solver import Solver
from lrlib.fitting.speedups import make_solver
from lrlib.fitting.summary import Summary
from lrlib.locale import tr
from lrlib.logistic import log_sigmoid, sigmoid


class OneVsRestModel(Model):
    """K yes/no models. predict_proba divides their scores by the sum."""

    def __init__(self, solver: Solver, solutions: list[Solution]) -> None:
        super().__init__(solver, np.vstack([solution.centred for solution in solutions]))
        self.theta = np.vstack([solution.theta for solution in solutions])
        z = linear_scores(solver.data.X, self._centre, self._centred)
        log_p = log_softmax(log_sigmoid(z))
        self.log_likelihood = solver.data.total(log_p[np.arange(len(z)), solver.data.codes])

    def decision_function(self, X: ArrayLike) -> Array:
        """z for each class against the rest: a column per class."""
        return self._z(X)

    def scores(self, X: ArrayLike) -> Array:
        """sigmoid(z) for each class. A row of these need not sum to 1."""
        return sigmoid(self._z(X))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class with the largest z, which decides even where several scores round to 1."""
        return self.classes[self._z(X).argmax(axis=1)]

    def _log_odds(self, X: ArrayLike) -> Array:
        return log_sigmoid(self._z(X))


class SoftmaxModel(LikelihoodModel):
    """P = softmax(z). The rows of theta sum to zero."""

    def __init__(self, solver: Solver, solution: Solution) -> None:
        super().__init__(solver, solution)
        self._to_zero_sum = np.eye(len(self.classes))[:, 1:] - 1 / len(self.classes)
        self.theta = self._to_zero_sum @ solution.theta
        # A large penalised fit can finish without its Hessian. Keep the rows in case it is wanted.
        self._data = deepcopy(solver.data) if solution.covariance_factor is None else None

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_data": None}

    @cached_property
    def covariance(self) -> Array:
        """The covariance of theta.ravel()."""
        if data := self._data:
            solver = make_solver(data, self.l2)
            self._solution = solver.solve(data.codes, data.classes.tolist(), softmax=True)
            self._data = None
        if self._solution.covariance_factor is None:
            raise ValueError(
                tr("A saved model has no rows. Ask for its covariance before saving it.")
            )
        return self._solution.covariance(self._to_zero_sum)

    def decision_function(self, X: ArrayLike) -> Array:
        """z = theta . x for each class: a column per class."""
        return self._z(X) @ self._to_zero_sum.T

    def summary(self) -> Summary:
        """The log-odds of each class against the first."""
        first, *others = self.classes.tolist()
        names = [f"{k}: {name}" for k in others for name in [tr("intercept"), *self.feature_names]]
        theta = self._solution.theta.ravel()
        errors = np.zeros(len(theta)) if self.l2 else self._solution.standard_errors().ravel()
        title = tr("Log-odds of each class against {first!r}", first=first)
        return self._summarise(title, names, theta, errors)


def fit_one_vs_rest(
    X: ArrayLike,
    y: ArrayLike,
    l2: float = 0.0,
    feature_names: Sequence[str] | None = None,
    *,
    weights: ArrayLike | None = None,
) -> OneVsRestModel:
    """One logistic regression for each class, against all the others together."""
    data = Data(X, y, feature_names, weights)
    solver = make_solver(data, l2)
    solutions = [
        solver.solve(data.codes == k, [None, label], errors=False)
        for k, label in enumerate(data.classes.tolist())
    ]
    solver.warn()
    return OneVsRestModel(solver, solutions)


def fit_softmax(
    X: ArrayLike,
    y: ArrayLike,
    l2: float = 0.0,
    feature_names: Sequence[str] | None = None,
    *,
    weights: ArrayLike | None = None,
) -> SoftmaxModel:
    """One model of all the classes at once, also called multinomial logistic regression."""
    data = Data(X, y, feature_names, weights)
    solver = make_solver(data, l2)
    solution = solver.solve(data.codes, data.classes.tolist(), softmax=True, errors=False)
    solver.warn()
    return SoftmaxModel(solver, solution)
