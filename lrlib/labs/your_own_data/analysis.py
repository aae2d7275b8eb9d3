"""Fits a table, and scores the fit on rows that it has not seen."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import GroupKFold, StratifiedKFold
from sklearn.preprocessing import StandardScaler

from lrlib.common.text import sentences
from lrlib.common.types import Array
from lrlib.data.coding import as_table
from lrlib.fitting import Z_95, SeparationError, fit, fit_softmax
from lrlib.locale import tr
from lrlib.scaling import to_raw_units

MAX_CLASSES, MAX_COEFFICIENTS, MAX_WORK = 20, 1000, 100_000_000
Indices = NDArray[np.intp]


@dataclass
class HeldOut:
    """Each row's probabilities, from a fit to the other parts and from their base rates alone."""

    y: Indices
    P: Array
    base: Array
    parts: int
    grouped: bool
    penalised: bool

    def __post_init__(self) -> None:
        truth, least = (np.arange(len(self.y)), self.y), np.finfo(float).eps  # as in log_loss
        ours, base = (-np.log(np.maximum(P[truth], least)) for P in (self.P, self.base))
        self.loss, self.base_loss = ours.mean(), base.mean()
        self.chance = Z_95 * np.std(base - ours, ddof=1) / len(ours) ** 0.5
        self.confusion = confusion_matrix(self.y, self.P.argmax(axis=1))

    def verdict(self) -> str:
        gain = self.base_loss - self.loss
        words = tr("The features help.") if gain > self.chance else tr("That gain could be chance.")
        if gain < 5e-4:
            words = tr("The model gains nothing.")
        losses = tr(
            "Held-out loss {loss:.3f}, against {base:.3f} for the base rate.",
            loss=self.loss,
            base=self.base_loss,
        )
        return sentences(losses, words)


class Analysis:
    """theta and errors have a row for each class but the first, which they are measured against.

    If no best fit exists, `separating` names the columns, and theta is penalised and has no errors.
    """

    def __init__(
        self,
        cases: pd.DataFrame,
        counted: bool = False,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        """`cases` has the target last. If they were `counted`, equal rows are not copies."""
        self.cases, self.counted, self.progress = cases, counted, progress
        self.table = as_table(cases)
        self.X, self.labels = self.table.X, cases.iloc[:, -1].astype("category").cat.as_ordered()
        self.y = self.labels.cat.codes.to_numpy(np.intp)
        self.classes = self.table.y[np.unique(self.y, return_index=True)[1]]
        self.counts = np.bincount(self.y)
        self.refuse_if_too_large()
        self.fit: Callable[..., Any] = fit if len(self.classes) == 2 else fit_softmax
        self.l2 = 1 / len(self.y)  # scikit-learn's default strength
        self.separating: list[str] | None = None
        self.levels: list[Any] = []  # those that lack a class, if no best fit exists
        self.groups = np.unique(self.X, axis=0, return_inverse=True)[1]
        with warnings.catch_warnings():
            # A fit warns its caller of redundant columns, which the report names.
            warnings.filterwarnings("ignore", category=UserWarning, module=__name__)
            self.fit_all_rows()
            self.held_out = self.cross_validate()

    def refuse_if_too_large(self) -> None:
        (m, features), K = self.X.shape, len(self.classes)
        if self.classes.dtype.kind in "iuf" and max(2, m / 2) < K:
            raise ValueError(
                tr(
                    "The target has {count} different numbers in {rows} rows, so they are not "
                    "classes. If it counts successes, choose “trials” in the menu under the column "
                    "of totals.",
                    count=K,
                    rows=m,
                )
            )
        if K > MAX_CLASSES:
            raise ValueError(
                tr(
                    "The target has {count} classes, and this form takes {most}. "
                    "Choose another target, or call lrlib.fit_softmax yourself.",
                    count=K,
                    most=MAX_CLASSES,
                )
            )
        if (count := (K - 1) * (features + 1)) > MAX_COEFFICIENTS or m * count > MAX_WORK:
            raise ValueError(
                tr(
                    "This needs {count:,} coefficients, and on {rows:,} rows this form takes "
                    "{most:,}. Choose fewer features, or call lrlib.fit or lrlib.fit_softmax "
                    "yourself.",
                    count=count,
                    rows=m,
                    most=min(MAX_COEFFICIENTS, MAX_WORK // m),
                )
            )

    def fit_all_rows(self) -> None:
        self.progress(tr("Fitting…"))
        try:
            model = self.fit(self.cases.iloc[:, :-1], self.labels)
            theta = model.theta
        except SeparationError as error:
            self.separating, self.levels = error.columns, error.levels
            scaler = StandardScaler().fit(self.X)  # or the penalty would depend on the units
            model = self.fit(scaler.transform(self.X), self.y, l2=self.l2)
            theta = to_raw_units(model.theta, scaler.mean_, scaler.scale_)
        others = len(self.classes) - 1
        contrast = np.eye(1) if others == 1 else np.c_[-np.ones(others), np.eye(others)]
        self.theta, self.redundant = contrast @ np.atleast_2d(theta), model.redundant
        self.errors = np.full(self.theta.shape, np.nan)
        if self.separating is None:
            blocks = model.covariance.reshape(2 * np.atleast_2d(theta).shape)
            self.errors = np.sqrt(np.einsum("ak,kjlj,al->aj", contrast, blocks, contrast))
            self.errors[np.isinf(self.errors)] = np.nan  # a redundant column's

    def repeats_look_like_copies(self) -> bool:
        """With only a few kinds of row, repeats are natural, and each kind must be learnt from."""
        sizes, m = np.bincount(self.groups), len(self.y)
        if self.counted or len(sizes) == m or 5 * sizes.max() > m:
            return False
        return 2 * len(sizes) >= m or any(len(np.unique(column)) > 10 for column in self.X.T)

    def cross_validate(self) -> HeldOut | None:
        """None if some class is too rare to be both held out and learnt from."""
        if (parts := min(5, int(self.counts.min()))) < 2:
            return None
        grouped = self.repeats_look_like_copies()
        splitter = (GroupKFold if grouped else StratifiedKFold)(parts, shuffle=True, random_state=0)
        splits = list(splitter.split(self.X, self.y, self.groups if grouped else None))
        if any(len(np.unique(self.y[train])) < len(self.classes) for train, _ in splits):
            return None
        if self.separating is None:
            with suppress(SeparationError):  # part of the rows can be separated when all are not
                return HeldOut(self.y, *self.predict(splits, 0), parts, grouped, penalised=False)
        return HeldOut(self.y, *self.predict(splits, self.l2), parts, grouped, penalised=True)

    def predict(self, splits: list[tuple[Indices, Indices]], l2: float) -> tuple[Array, Array]:
        P, base = np.zeros((2, len(self.y), len(self.classes)))
        for k, (train, test) in enumerate(splits, start=1):
            self.progress(tr("Holding out part {part} of {parts}…", part=k, parts=len(splits)))
            X = StandardScaler().fit(self.X[train]).transform(self.X) if l2 else self.X
            P[test] = self.fit(X[train], self.y[train], l2=l2).predict_proba(X[test])
            base[test] = np.bincount(self.y[train]) / len(train)
        return P, base

    def limits(self) -> Array:
        """The low and the high ends of the coefficients' 95% intervals."""
        return np.array([self.theta - Z_95 * self.errors, self.theta + Z_95 * self.errors])
