"""Everything that a user hands to a fit, as rows that each have one class and a weight."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lrlib.common.types import Array
from lrlib.common.validation import as_table
from lrlib.fitting.columns import Columns, Rows, column_names
from lrlib.fitting.counts import as_counts, failures_and_successes, log_binomial_coefficients
from lrlib.fitting.labels import as_labels
from lrlib.locale import tr


class Data:
    """X, its columns, the classes, each row's class as a number from 0, and any weights.

    A row of trials becomes a row of failures and a row of successes, and rows of weight 0 go. So
    counts are separated just when these rows are, and nothing further on needs to know of trials.

    X is not searched for NaN here. No fit converges on one, so the search can wait until then.
    """

    def __init__(
        self, X: Any, y: Any, names: Sequence[str] | None, weights: Any = None, trials: Any = None
    ) -> None:
        table = as_table(X)
        if (m := len(table)) == 0:
            raise ValueError(tr("X has no rows. Give at least one row from each class."))
        require_one_index(X=X, y=y, weights=weights, trials=trials)
        self.rows: Rows = None
        self.weights = None if weights is None else as_counts(weights, m, "weights")
        self.saturated = 0.0  # the log-likelihood if each row had a probability of its own
        self.log_orderings = 0.0  # what the binomial coefficients add to any log-likelihood
        if trials is None:
            self.classes, self.codes = as_labels(y, m)
        else:
            self._split_trials(failures_and_successes(y, trials, m))
        if self.weights is not None and not self.weights.all():
            self._drop_weightless(self.weights)
        if self.rows is not None:
            table = table.take(self.rows, axis=0)
        self.cases = len(table) if self.weights is None else float(self.weights.sum())
        self.columns = Columns(table, column_names(X), names)
        self.X = self.columns.numbers(table, self.rows)
        self.categories = {self.columns.sources[j]: table.iloc[:, j] for j in self.columns.levels}

    def total(self, values: Array) -> float:
        """The sum over all the cases of a value for each row."""
        return float(values.sum() if self.weights is None else values @ self.weights)

    def _split_trials(self, outcomes: Array) -> None:
        self.log_orderings, m = self.total(log_binomial_coefficients(outcomes)), outcomes.shape[1]
        shares = np.where(outcomes > 0, outcomes / outcomes.sum(axis=0).clip(1), 1)
        self.saturated = self.total((outcomes * np.log(shares)).sum(axis=0))
        self.classes, self.codes = np.arange(2), np.arange(2, dtype=np.uint8).repeat(m)
        self.weights = (outcomes if self.weights is None else outcomes * self.weights).ravel()
        self.rows = np.arange(2 * m) % m

    def _drop_weightless(self, weights: Array) -> None:
        kept = np.flatnonzero(weights)
        self.rows = kept if self.rows is None else self.rows[kept]
        present = np.bincount(self.codes[kept], minlength=len(self.classes)) > 0
        if not present.any():
            raise ValueError(tr("Every row has a weight of zero, or zero trials. Nothing is left."))
        self.classes, self.weights = self.classes[present], weights[kept]
        self.codes = (present.cumsum() - 1).astype(np.uint8)[self.codes[kept]]
        if len(self.classes) == 1:
            raise ValueError(
                tr(
                    "Counting weights and trials, y has only one class, {label!r}. Add cases from "
                    "another class.",
                    label=self.classes.item(),
                )
            )


def require_one_index(**arguments: Any) -> None:
    """Rows are paired by position, so pandas objects must agree on which row is which."""
    indexes = [(name, value.index) for name, value in arguments.items() if hasattr(value, "iloc")]
    for name, index in indexes[1:]:
        first, expected = indexes[0]
        if len(index) != len(expected) or index.equals(expected):  # lengths have their own message
            continue
        if index.isin(expected).all() and expected.isin(index).all():
            raise ValueError(
                tr(
                    "{first} and {name} have the same index in different orders. Pass "
                    "{name}.loc[{first}.index] to pair rows by index, or {name}.to_numpy() to pair "
                    "them by position.",
                    first=first,
                    name=name,
                )
            )
        raise ValueError(
            tr(
                "{first} and {name} have different indexes, so their rows may not belong together. "
                "Drop rows from one data frame before you take both from it, or pass "
                "{name}.to_numpy() to pair them by position.",
                first=first,
                name=name,
            )
        )
