"""Naming the columns and classes that are separated."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrlib.common.text import listed, sentences
from lrlib.common.types import Array
from lrlib.fitting.inputs import Data
from lrlib.fitting.labels import USE_TRIALS
from lrlib.fitting.margins import Margins
from lrlib.fitting.redundancy import ColumnSpace
from lrlib.locale import tr, translatable

Split = tuple[list[int], int, list[int]]  # these columns split this class from these classes
BY_ONE = translatable(
    "No best fit exists: the column {columns} separates {one} from {rest}, but for any rows on the "
    "boundary itself."
)
BY_EACH = translatable(
    "No best fit exists: the columns {columns} each separate {one} from {rest}, but for any rows "
    "on the boundary itself."
)
BY_ALL = translatable(
    "No best fit exists: the columns {columns} together separate {one} from {rest}, but for any "
    "rows on the boundary itself."
)


class SeparatedLevel(NamedTuple):
    """A level of a category, in whose rows one class never occurs."""

    column: str
    level: Any
    rows: int
    lacks: Any


class SeparationError(ValueError):
    """No best fit exists, because some columns split the classes.

    `columns` names them. `levels` lists any levels of categories that do it alone.
    """

    def __init__(
        self, message: str, columns: Sequence[str] = (), levels: Sequence[SeparatedLevel] = ()
    ) -> None:
        super().__init__(message)
        self.columns, self.levels = list(columns), list(levels)


def explain(
    split: Split, data: Data, codes: NDArray[Any], classes: list[Any], each: bool
) -> SeparationError:
    """Among the classes, None stands for the rest of one-vs-rest."""
    names = [tr("the rest") if k is None else tr("class {label!r}", label=k) for k in classes]
    columns, one, others = [data.columns.names[j] for j in split[0]], split[1], split[2]
    if len(classes) == 2:
        one, others = 1, [0]
    rest = names[others[0]]
    for k in others[1:]:
        rest = tr("{classes} and {last_class}", classes=rest, last_class=names[k])
    if len(others) == len(classes) - 1 > 1:
        rest = tr("the rest")
    cause = BY_ONE if len(columns) == 1 else BY_EACH if each else BY_ALL
    said = [
        tr(cause, columns=listed(columns), one=names[one], rest=rest),
        tr("Larger coefficients would always fit better."),
    ]
    levels = list(_separated_levels(data.categories, codes, classes))
    for column, level, rows, lacks in levels[:3]:
        absent = names[classes.index(lacks)]
        said.append(
            tr(
                "The level {level!r} of {column!r}, in {rows:,} of the rows, never occurs with "
                "{absent}.",
                level=level,
                column=column,
                rows=rows,
                absent=absent,
            )
        )
    if levels:
        said.append(tr("Such a level can be merged with another, or its rows left out."))
    if data.classes.dtype.kind in "iuf" and not {*data.classes.tolist()} <= {-1, 0, 1, 2}:
        said.append(tr(USE_TRIALS))
    said.append(tr("A penalty such as l2=0.01 keeps the coefficients finite."))
    return SeparationError(sentences(*said), columns, levels)


def _separated_levels(
    categories: dict[str, Any], codes: NDArray[Any], classes: list[Any]
) -> Iterator[SeparatedLevel]:
    for name, column in categories.items():
        numbers, levels = column.factorize()
        counts = np.zeros((len(levels), len(classes)), int)
        np.add.at(counts, (numbers, codes), 1)
        for level, own in zip(levels.tolist(), counts, strict=True):
            if not own.all():
                yield SeparatedLevel(name, level, int(own.sum()), classes[own.argmin()])


def split_by_one_column(X: NDArray[Any], codes: NDArray[Any], epsilon: Array) -> Split | None:
    """The columns in which a threshold parts one class from the rest. Comparisons are exact."""
    K = int(codes.max()) + 1
    low, high = np.full((K, X.shape[1]), np.inf), np.full((K, X.shape[1]), -np.inf)
    for start in range(0, len(X), 8192):
        block, labels = X[start : start + 8192], codes[start : start + 8192]
        for k in np.unique(labels):
            own = block[labels == k]
            low[k], high[k] = np.minimum(low[k], own.min(0)), np.maximum(high[k], own.max(0))
    varies = high.max(0) - low.min(0) > 4 * epsilon * abs(high.max(0))
    for k in range(K) if K > 2 else [1]:
        rest = [other for other in range(K) if other != k]
        apart = varies & ((high[k] <= low[rest].min(0)) | (low[k] >= high[rest].max(0)))
        if apart.any():
            return np.flatnonzero(apart).tolist(), k, rest
    return None


def split_by_several(
    space: ColumnSpace, codes: NDArray[Any], theta: Array, sure: bool
) -> Split | None:
    """Follow a runaway theta to a split, then try to do with fewer columns.

    If it is `sure`, theta itself puts every row on its own side.
    """
    K, columns = len(theta) + 1, space.columns
    if sure:
        split: Split | None = columns, 0, [*range(1, K)]
    else:
        split = _split(space, codes, columns, theta)
    if split is None:
        return None
    sizes = abs(theta * space.scale).max(axis=0)[1:]
    ranked = sorted(split[0], key=lambda j: -sizes[j])
    tries = [ranked[:n] for n in (2, 4, 8, 16) if n < len(ranked) and n * (K - 1) <= 32]
    split = next(filter(None, (_split(space, codes, fewer) for fewer in tries)), split)
    if len(split[0]) * (K - 1) <= 16:
        for spare in reversed(ranked):
            if spare in split[0] and len(split[0]) > 1:
                split = _split(space, codes, [j for j in split[0] if j != spare]) or split
    return split


def _split(
    space: ColumnSpace, codes: NDArray[Any], columns: list[int], theta: Array | None = None
) -> Split | None:
    if codes.max() == 1 and len(columns) < 2:
        exact = split_by_one_column(space.X[:, columns], codes, space.epsilon[columns])
        return exact and (columns, *exact[1:])
    margins = Margins(space, codes, columns)
    direction = None if theta is None else margins.direction_near(theta, margins.slack)
    direction = margins.any_direction() if direction is None else direction
    if direction is None:
        return None
    gains, slopes = margins.of(direction), abs(direction @ margins.whiten.T).max(axis=0)[1:]
    parted = np.eye(gains.shape[1], dtype=bool)[codes].T @ (gains > gains.max() / 1000)
    parted |= parted.T
    one = int(parted.sum(axis=1).argmax())
    needed = sorted(np.compress(slopes > margins.slack * slopes.max(), columns).tolist())
    return needed, one, np.flatnonzero(parted[one]).tolist()
