"""Argument checks for the formulas, kept here so that each formula's own lines are mathematics."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.locale import tr

Formula = TypeVar("Formula", bound=Callable[..., Any])


def checked(formula: Formula) -> Formula:
    """Hand a formula float arrays of matching shapes, so that numpy never broadcasts a mistake."""

    @wraps(formula)
    def call(theta: ArrayLike, X: ArrayLike, y: ArrayLike, *args: float, **kwargs: float) -> Any:
        X, y = checked_rows(X, y)
        check_penalty(*args, **kwargs)
        return formula(checked_theta(theta, X), X, y, *args, **kwargs)

    return cast(Formula, call)


def check_penalty(l2: float = 0.0) -> None:
    if not 0 <= l2 < np.inf:
        raise ValueError(
            tr("l2 must be a finite number, 0 or more, not {l2}. Use 0 for no penalty.", l2=l2)
        )


def check_positive(**settings: float) -> None:
    for name, value in settings.items():
        if not 0 < value < np.inf:
            raise ValueError(
                tr("{name} must be a positive number, not {value}.", name=name, value=value)
            )


def checked_rows(
    X: ArrayLike, y: ArrayLike, labels: tuple[int, int] = (0, 1)
) -> tuple[Array, Array]:
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    if X.ndim != 2:
        raise ValueError(
            tr("X must be m rows by d columns, not {shape}. Use add_intercept(X).", shape=X.shape)
        )
    if y.ndim != 1:
        raise ValueError(
            tr("The labels must have shape (m,), not {y_shape}. Use y.ravel().", y_shape=y.shape)
        )
    if len(y) != len(X) or len(y) == 0:
        raise ValueError(
            tr(
                "X has {rows} rows and there are {labels} labels. Give at least one row, and one "
                "label for each row.",
                rows=len(X),
                labels=len(y),
            )
        )
    no, yes = labels
    if not (known := (y == no) | (y == yes)).all():
        raise ValueError(
            tr(
                "The labels must be {no} or {yes}, but one is {label!r}. Recode them with "
                "np.where(y == the_positive_label, {yes}, {no}), or use fit, which takes any two.",
                no=no,
                yes=yes,
                label=y[~known].tolist()[0],
            )
        )
    return X, y.astype(float, copy=False)


def checked_theta(theta: ArrayLike, X: Array) -> Array:
    theta = np.asarray(theta, dtype=float)
    if theta.ndim != 1:
        raise ValueError(
            tr("theta must have shape (d,), not {shape}. Use np.ravel(theta).", shape=theta.shape)
        )
    if len(theta) != X.shape[1]:
        fault = tr(
            "theta has {entries} entries but X has {columns} columns.",
            entries=len(theta),
            columns=X.shape[1],
        )
        if len(theta) == X.shape[1] + 1:
            raise ValueError(sentences(fault, tr("Use add_intercept(X).")))
        raise ValueError(sentences(fault, tr("Give one per column, intercept first.")))
    return theta


def as_table(X: Any) -> Any:
    """A data frame as it is, and anything else as an array with rows and columns."""
    if hasattr(X, "toarray"):
        raise ValueError(tr("X is a sparse matrix. Pass X.toarray()."))
    if hasattr(X, "categories") and hasattr(X, "codes") and X.ndim == 1:  # a bare Categorical
        from pandas import Series

        X = Series(X)
    if hasattr(X, "iloc"):
        return X.to_frame() if X.ndim == 1 else X
    if np.ma.isMaskedArray(X):
        X = np.where(X.mask, np.nan, X.data) if X.mask.any() else X.data
    try:
        X = np.asarray(X)
    except ValueError:
        raise ValueError(
            tr("The rows of X differ in length. Give each the same columns.")
        ) from None
    if X.ndim == 0 and X.dtype == object:
        raise ValueError(
            tr(
                "X is a {kind}. Pass an array, a list or a data frame.",
                kind=type(X.item()).__name__,
            )
        )
    if X.ndim > 2:
        raise ValueError(
            tr("X must be rows by columns, not {shape}. Use X.reshape(len(X), -1).", shape=X.shape)
        )
    return X if X.ndim == 2 else X.reshape(-1, 1)
