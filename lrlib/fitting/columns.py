"""Turning a table's columns into numbers, in the same way to fit and to predict."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrlib.common.text import listed, sentences
from lrlib.common.types import Array
from lrlib.common.validation import as_table
from lrlib.fitting.levels import find_levels, has_levels, level_numbers
from lrlib.locale import tr, translatable

MAX_COLUMNS = 5_000
DOUBLE_EPSILON = 2.0**-52
EPSILONS = {np.dtype(kind): float(np.finfo(kind).eps) for kind in (np.float16, np.float32)}

Rows = NDArray[np.intp] | None  # where each row stood in the user's table, if any were moved


class Columns:
    """The columns that a model was fitted on, so that new rows can be read in the same way.

    The table's own columns are the `sources`. Those in `levels` become a 0/1 column for each level
    but the first. `names`, `epsilon` (the relative rounding error) and `origin` (a number to
    subtract) describe the columns that result.
    """

    def __init__(self, table: Any, own_names: list[str] | None, names: Sequence[str] | None):
        _check_width(count := table.shape[1])
        given = None if names is None else [str(name) for name in np.atleast_1d(names)]
        if given is not None and len(given) != count:
            raise ValueError(
                tr(
                    "X has {count} columns but {names} feature_names. Name each.",
                    count=count,
                    names=len(given),
                )
            )
        self.keys = own_names or given
        self.names = self.sources = given or self.keys or [f"x{j + 1}" for j in range(count)]
        self.levels: dict[int, list[Any]] = {}
        frame, types = hasattr(table, "iloc"), _number_types(table)
        self.epsilon = np.array([EPSILONS.get(kind, DOUBLE_EPSILON) for kind in types])
        self.origin = np.zeros(count)  # nanosecond timestamps have more digits than a float
        for j, kind in enumerate(types):
            if kind.kind in "iu":
                first = getattr(table, "iat", table)[0, j]
                if isinstance(first, np.integer) and abs(int(first)) > 2**50:
                    self.origin[j] = first
            elif frame and kind.kind in "OU" and has_levels(table.iloc[:, j]):
                self.levels[j] = find_levels(table.iloc[:, j], self.sources[j])
        self.source_of: Sequence[int] = range(count)
        if self.levels:
            self._widen()

    def _widen(self) -> None:
        groups = [
            [f"{name}={level}" for level in self.levels[j][1:]] if j in self.levels else [name]
            for j, name in enumerate(self.sources)
        ]
        _check_width(sum(map(len, groups)))
        self.names = [name for group in groups for name in group]
        self.source_of = [j for j, group in enumerate(groups) for _ in group]
        self.epsilon, self.origin = self.epsilon[self.source_of], self.origin[self.source_of]

    def numbers(self, table: Any, rows: Rows = None) -> NDArray[Any]:
        """The coded table less the origin. Plain numbers of one type are not copied."""
        frame = hasattr(table, "iloc")
        types = {getattr(kind, "char", "O") for kind in (table.dtypes if frame else [table.dtype])}
        plain = len(types) == 1 and types.pop() in "?bBhHiIlLqQefd"
        if plain and not self.levels and not self.origin.any():
            return np.asarray(table)
        X, at = np.zeros((len(table), len(self.names)), order="F"), 0
        for j, name in enumerate(self.sources):
            column = table.iloc[:, j] if frame else table[:, j]
            if j in self.levels:
                codes = level_numbers(column, self.levels[j], name)
                if (codes < 0).any():
                    raise self._not_finite(np.nan, codes.argmin(), j, rows)
                others = np.flatnonzero(codes)
                X[others, at + codes[others] - 1] = 1
                at += len(self.levels[j]) - 1
            else:
                X[:, at] = as_floats(column, name, self.origin[at])
                at += 1
        return X

    def require_finite(self, X: NDArray[Any], rows: Rows = None) -> None:
        if X.size and not (-np.inf < X.min() and X.max() < np.inf):
            row, j = np.argwhere(~np.isfinite(X))[0]
            raise self._not_finite(X[row, j], row, self.source_of[j], rows)

    def _not_finite(self, value: float, row: Any, j: int, rows: Rows) -> ValueError:
        if np.isnan(value):
            fault = translatable(
                "X has a missing value (NaN) in row {row}, column {j} ({name!r}), counting from 0."
            )
        else:
            fault = translatable(
                "X has an infinite value in row {row}, column {j} ({name!r}), counting from 0."
            )
        fault = tr(fault, row=row if rows is None else rows[row], j=j, name=self.sources[j])
        return ValueError(sentences(fault, tr("Drop such rows, or fill in the values.")))

    def read(self, X: Any) -> NDArray[Any]:
        """A data frame is matched by name. A flat list is one row, unless there is one feature."""
        if self.levels and isinstance(X, list | tuple):
            X = np.array(X, dtype=object)  # or numpy would turn the numbers among words into words
        table, count = as_table(X), len(self.sources)
        if count > 1 and np.ndim(X) == 1:
            table = table.T
        found = column_names(table) if column_names(X) or count > 1 else None
        if self.keys and found and found != self.keys:
            for key in self.keys:
                if found.count(key) != 1 or self.keys.count(key) != 1:
                    raise ValueError(
                        tr(
                            "X needs one column named {key!r}, but it has {count}. Give it the "
                            "columns that were fitted: {columns}.",
                            key=key,
                            count=found.count(key),
                            columns=listed(self.keys),
                        )
                    )
            table = table.iloc[:, [found.index(key) for key in self.keys]]
        if table.shape[1] != count:
            raise ValueError(
                tr(
                    "X has {found} columns but the model was fitted on {count}. Give it {columns}, "
                    "with no column of ones.",
                    found=table.shape[1],
                    count=count,
                    columns=listed(self.sources),
                )
            )
        self.require_finite(numbers := self.numbers(table))
        return numbers


def column_names(X: Any) -> list[str] | None:
    """The names that a data frame or a series carries."""
    if hasattr(X, "columns"):
        return [str(name) for name in X.columns]
    return None if getattr(X, "name", None) is None else [str(X.name)]


def as_floats(column: Any, name: str, origin: float = 0.0) -> Array:
    values = np.asarray(column)
    if values.dtype.kind in "iu" and origin:  # in two halves, each of which a float holds exactly
        return (values >> 32) * 2.0**32 - origin + (values & 0xFFFFFFFF)
    if values.dtype.kind == "O" and hasattr(column, "isna"):
        values = np.where(column.isna(), np.nan, values)
    try:
        if values.dtype.kind not in "cmM":
            return values.astype(float) - origin
        cause = f"dtype={values.dtype}"
    except (TypeError, ValueError, OverflowError) as error:
        cause = str(error)
    raise ValueError(
        tr(
            "The column {name!r} of X must hold real numbers, but does not: {cause}. To fit words, "
            "pass a data frame in which that column is all text. Give dates as days since some "
            "start.",
            name=name,
            cause=cause,
        )
    )


def _check_width(count: int) -> None:
    if count > MAX_COLUMNS:
        raise ValueError(
            tr(
                "X has {count:,} columns, counting one for each level of a category, and the limit "
                "is {limit:,}. Keep fewer, or pass X.T if its rows and columns are swapped.",
                count=count,
                limit=MAX_COLUMNS,
            )
        )


def _number_types(table: Any) -> list[Any]:
    """Each column's numpy type. pandas keeps that of a nullable column in numpy_dtype."""
    if not hasattr(table, "iloc"):
        return [table.dtype] * table.shape[1]
    return [getattr(kind, "numpy_dtype", kind) for kind in table.dtypes]
