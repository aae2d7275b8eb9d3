"""The likelihood-ratio test of one model against a larger one."""

import math
from typing import NamedTuple

import numpy as np

from lrlib.categorical import log_softmax
from lrlib.common.text import listed
from lrlib.fitting.design import median_row
from lrlib.fitting.inputs import Data
from lrlib.fitting.models import LikelihoodModel
from lrlib.fitting.redundancy import ColumnSpace
from lrlib.fitting.solution import linear_scores
from lrlib.locale import tr


class Comparison(NamedTuple):
    """The fall in deviance, the number of extra parameters, and the chance of so large a fall."""

    statistic: float
    df: int
    p: float

    def __repr__(self) -> str:
        return f"Comparison(statistic={self.statistic:.3f}, df={self.df}, p={self.p:.3g})"


def compare(smaller: LikelihoodModel, larger: LikelihoodModel) -> Comparison:
    """Do the larger model's extra columns lower the deviance by more than chance would?"""
    few, many = _rows_of(smaller), _rows_of(larger)
    if not _same_rows(few, many):
        raise ValueError(
            tr(
                "The models were not fitted on the same rows. Give both the same y, weights and "
                "trials, in the same order. Drop rows with missing values before either fit."
            )
        )
    df = larger._parameters - smaller._parameters
    if outside := _columns_outside(few, many):
        if df < 0 and not _columns_outside(many, few):
            raise ValueError(
                tr("The first model is the larger one. Call compare(smaller, larger).")
            )
        raise ValueError(
            tr(
                "The models are not nested: {columns} of the first can't be made from the columns "
                "of the second. If they are fitted on the same rows, compare their aic.",
                columns=listed(outside),
            )
        )
    if df <= 0:
        raise ValueError(
            tr("The second model adds nothing to the first, so there is nothing to test.")
        )
    statistic = max(0.0, 2 * (larger.log_likelihood - smaller.log_likelihood))
    return Comparison(statistic, df, chi_squared_tail(statistic, df))


def chi_squared_tail(x: float, df: int) -> float:
    """P(a chi-squared variable exceeds x). Each two degrees of freedom add a term to the sum."""
    if (half := x / 2) == 0:
        return 1.0
    powers = np.arange(df % 2 / 2, df / 2).tolist()
    terms = (math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    return min(1.0, df % 2 * math.erfc(half**0.5) + sum(terms))


def _rows_of(model: LikelihoodModel) -> Data:
    if not isinstance(model, LikelihoodModel):
        raise ValueError(
            tr(
                "compare needs fit, fit_formula or fit_softmax, not {kind}.",
                kind=type(model).__name__,
            )
        )
    if model.l2:
        raise ValueError(
            tr(
                "A model has the penalty l2={l2:g}, under which the test does not hold. Fit both "
                "with l2=0, or compare their losses on held-out rows.",
                l2=model.l2,
            )
        )
    if (data := model._fitted_on) is None:
        raise ValueError(tr("A saved or copied model no longer has its rows. Fit it again."))
    z = np.insert(linear_scores(data.X, model._centre, model._centred), 0, 0, axis=1)
    again = data.total(log_softmax(z)[np.arange(len(z)), data.codes])
    if not math.isclose(again, model._solution.log_likelihood, rel_tol=1e-5):
        raise ValueError(tr("The array X has been changed since a model was fitted. Fit it again."))
    return data


def _same_rows(one: Data, other: Data) -> bool:
    weights = [1.0 if data.weights is None else data.weights for data in (one, other)]
    return (
        np.array_equal(one.codes, other.codes)
        and np.allclose(weights[0], weights[1], rtol=1e-12, atol=0)
        and math.isclose(one.log_orderings, other.log_orderings, abs_tol=1e-9)
    )


def _columns_outside(few: Data, many: Data) -> list[str]:
    """Nesting is a matter of what the columns span, whatever their names, units or coding."""
    X, start = np.hstack([many.X, few.X], dtype=float), many.X.shape[1]
    epsilon = np.append(many.columns.epsilon, few.columns.epsilon)
    space = ColumnSpace(X, median_row(X), epsilon, 0.0)
    return [few.columns.names[j - start] for j in space.columns if j >= start]
