"""`fit` and `fit_softmax` as a scikit-learn estimator. `import lrlib` does not load this."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import assert_all_finite
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.fitting import SeparationError, fit, fit_softmax
from lrlib.locale import tr

L2_IF_SEPARATED = 1e-8


class Classifier(ClassifierMixin, BaseEstimator):
    """Logistic regression for two or more classes. `model_` is the lrlib model inside.

    scikit-learn expects a classifier to fit separated classes, for which no best fit exists. They
    get a ConvergenceWarning that names the columns, and the fit under a very small penalty.
    """

    def __init__(self, l2: float = 0.0) -> None:
        self.l2 = l2

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        labels = column_or_1d(y, warn=True)
        X, y = self._checked(X, reset=True), y if hasattr(y, "iloc") else labels
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        fitter = fit if len(self.classes_) <= 2 else fit_softmax
        try:
            self.model_ = fitter(X, y, self.l2, weights=sample_weight)
        except SeparationError as error:
            remedy = tr("Classifier has used l2={l2:g}.", l2=L2_IF_SEPARATED)
            warnings.warn(sentences(str(error), remedy), ConvergenceWarning, stacklevel=2)
            self.model_ = fitter(X, y, L2_IF_SEPARATED, weights=sample_weight)
        # scikit-learn's scorers assume numpy's order of the classes, which is not always ours.
        self.classes_, self._order = np.unique(self.model_.classes, return_index=True)
        theta = self._in_order(np.atleast_2d(self.model_.theta).T).T
        self.intercept_, self.coef_ = theta[:, 0], theta[:, 1:]
        return self

    def decision_function(self, X: Any) -> Array:
        X = self._checked(X)
        z = self.model_.decision_function(X)
        z = self._in_order(z.reshape(len(z), -1))
        return z[:, 0] if len(self.classes_) == 2 else z

    def predict_proba(self, X: Any) -> Array:
        X = self._checked(X)
        return self.model_.predict_proba(X)[:, self._order]

    def predict(self, X: Any) -> NDArray[Any]:
        X = self._checked(X)
        return self.model_.predict(X)

    def _in_order(self, scores: Array) -> Array:
        """A column for each of `classes_`, or of two classes, one for the log-odds of the last."""
        if scores.shape[1] == 1:
            return scores * (self._order[1] - self._order[0])
        scores = scores[:, self._order]
        return np.diff(scores) if len(self._order) == 2 else scores

    def _checked(self, X: Any, reset: bool = False) -> Any:
        """A data frame stays one, so that the fit can code its text and categories."""
        if not reset:
            check_is_fitted(self)
        return validate_data(self, X, reset=reset, skip_check_array=hasattr(X, "iloc"))
