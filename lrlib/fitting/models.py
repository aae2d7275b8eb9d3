"""The fit to trust: it finds the best theta, or says why there is none."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrlib.categorical import softmax
from lrlib.common.text import listed, sentences
from lrlib.common.types import Array
from lrlib.fitting.inputs import Data
from lrlib.fitting.labels import USE_TRIALS
from lrlib.fitting.solution import Solution, linear_scores
from lrlib.fitting.solver import Solver
from lrlib.fitting.speedups import make_solver
from lrlib.fitting.summary import Summary, summarise
from lrlib.locale import tr


class Model:
    """What all fitted models share. theta has the intercept first, and is in the units of X."""

    theta: Array
    log_likelihood: float

    def __init__(self, solver: Solver, centred: Array) -> None:
        self.classes, self.l2, self.redundant = solver.data.classes, solver.l2, solver.redundant
        self.feature_names = list(solver.data.columns.names)
        self._columns, self._centre, self._centred = solver.data.columns, solver.centre, centred
        self.levels = {self._columns.sources[j]: [*own] for j, own in self._columns.levels.items()}

    def _read(self, X: ArrayLike) -> NDArray[Any]:
        return self._columns.read(X)

    def coded(self, X: ArrayLike) -> Array:
        """The rows of X as the numbers that theta multiplies: a column for each feature name."""
        return self._read(X) + self._columns.origin

    def _z(self, X: ArrayLike) -> Array:
        """Scores measured from the middle of the data, where a huge offset costs no digits."""
        return linear_scores(self._read(X), self._centre, self._centred)

    def _log_odds(self, X: ArrayLike) -> Array:
        """A column for each class, whose softmax is the probabilities. The first class has 0."""
        return np.insert(self._z(X), 0, 0, axis=1)

    def predict_proba(self, X: ArrayLike) -> Array:
        """A row of probabilities for each row of X, in the order of `classes`."""
        return softmax(self._log_odds(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class for each row of X."""
        return self.classes[self._log_odds(X).argmax(axis=1)]

    def __repr__(self) -> str:
        classes, features = listed(self.classes.tolist(), 5), listed(self.feature_names, 5)
        return tr(
            "{model}(classes {classes}; features {features}; l2={l2:g})",
            model=type(self).__name__,
            classes=classes,
            features=features,
            l2=self.l2,
        )


class LikelihoodModel(Model):
    """A model that maximises one likelihood, and so has a deviance, tests and comparisons."""

    def __init__(self, solver: Solver, solution: Solution) -> None:
        super().__init__(solver, solution.centred)
        data, self._solution = solver.data, solution
        self.log_likelihood = solution.log_likelihood + data.log_orderings
        self.deviance = max(0.0, 2 * (data.saturated - solution.log_likelihood))
        self._parameters = solution.rank * (len(self.classes) - 1)
        self.aic = np.nan if self.l2 else 2 * self._parameters - 2 * self.log_likelihood
        self._fitted_on = None if self.l2 else data  # for compare. It is not a copy.

    def __getstate__(self) -> dict[str, Any]:
        """A saved model does not carry its rows to whoever is given it."""
        return vars(self) | {"_fitted_on": None}

    def _summarise(self, title: str, names: list[str], theta: Array, errors: Array) -> Summary:
        return summarise(
            title, names, theta, errors,
            self.log_likelihood, self.deviance, self.aic, self.l2, self.redundant,
        )  # fmt: skip


class BinaryModel(LikelihoodModel):
    """P(the last of the two classes) = sigmoid(theta[0] + x . theta[1:])."""

    def __init__(self, solver: Solver, solution: Solution) -> None:
        super().__init__(solver, solution)
        self.theta, self.standard_errors = solution.theta[0], solution.standard_errors()[0]

    @cached_property
    def covariance(self) -> Array:
        """The covariance of theta: the inverse of m times the Hessian of the cost."""
        return self._solution.covariance(np.eye(1))

    def decision_function(self, X: ArrayLike) -> Array:
        """z, the log-odds of the last class, for each row of X."""
        return self._z(X)[:, 0]

    def summary(self) -> Summary:
        """Each coefficient with its standard error, z, p, odds ratio and 95% intervals."""
        no, yes = self.classes.tolist()
        title = tr("Log-odds of {yes!r} against {no!r}", yes=yes, no=no)
        names = [tr("intercept"), *self.feature_names]
        return self._summarise(title, names, self.theta, self.standard_errors)


def fit(
    X: ArrayLike,
    y: ArrayLike,
    l2: float = 0.0,
    feature_names: Sequence[str] | None = None,
    *,
    weights: ArrayLike | None = None,
    trials: ArrayLike | None = None,
) -> BinaryModel:
    """Logistic regression of any two labels y on raw features X, with no column of ones.

    A row stands for `weights` cases. Given `trials`, y counts the successes out of that many.
    """
    solver = make_solver(Data(X, y, feature_names, weights, trials), l2)
    solution = solve_two_classes(solver)
    solver.warn()
    return BinaryModel(solver, solution)


def solve_two_classes(solver: Solver) -> Solution:
    classes = solver.data.classes.tolist()
    if len(classes) > 2:
        problem = tr(
            "fit takes two classes, but y has {count}: {classes}.",
            count=len(classes),
            classes=listed(classes, 5),
        )
        counts = tr(USE_TRIALS) if solver.data.classes.dtype.kind in "iuf" else ""
        advice = tr("Use fit_softmax or fit_one_vs_rest for several classes.")
        raise ValueError(sentences(problem, counts, advice))
    return solver.solve(solver.data.codes, classes)
