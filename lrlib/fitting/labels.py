"""Turning labels of any type into class numbers, or saying why that can't be done."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrlib.common.text import sentences
from lrlib.locale import tr, translatable

MAX_CLASSES = 200
USE_TRIALS = translatable(
    "If y counts successes, pass fit the number of attempts in each row as trials=. "
    "If it holds proportions, also multiply it by those numbers."
)


def alphabetical(label: Any) -> Any:
    """A sort key under which 'no' comes before 'Yes'."""
    return (label.strip().casefold(), label) if isinstance(label, str) else label


def as_labels(y: Any, m: int) -> tuple[NDArray[Any], NDArray[np.uint8]]:
    """The classes in order, and the position of each row's label among them."""
    labels = np.asarray(y)
    if labels.dtype.kind in "US" and isinstance(y, list | tuple):
        labels = np.asarray(y, dtype=object)  # or numpy would turn NaN into the word 'nan'
    if labels.ndim == 0 or labels.shape[1:] not in [(), (1,)]:
        raise ValueError(
            tr(
                "y must be one column of labels, but its shape is {shape}. If it has a 0/1 column "
                "for each class, pass y.argmax(axis=1). If it counts successes and failures, pass "
                "the successes, and their sum as trials=.",
                shape=labels.shape,
            )
        )
    if len(labels) != m:
        raise ValueError(
            tr(
                "X has {m} rows but y has {labels}. Give one label for each row.",
                m=m,
                labels=len(labels),
            )
        )
    labels = labels.ravel()
    masked = np.ma.is_masked(y) if hasattr(y, "recordmask") else False
    classes = _distinct(labels)
    if masked or any(map(_is_missing, classes)):
        row = y.mask.argmax() if masked else [*map(_is_missing, labels)].index(True)
        raise ValueError(
            tr(
                "y has a missing or infinite label in row {row}, counting from 0. Drop such rows "
                "from X and y.",
                row=row,
            )
        )
    if len(classes) == 1:
        raise ValueError(
            tr("y has only one class, {label!r}. Add rows from another class.", label=classes[0])
        )
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            sentences(
                tr(
                    "y has {count:,} classes, and the limit is {limit}.",
                    count=len(classes),
                    limit=MAX_CLASSES,
                ),
                tr(USE_TRIALS),
                tr("If it is a measurement, cut it into a few classes first."),
            )
        )
    try:
        ordered = np.array(sorted(classes), dtype=None if labels.dtype == object else labels.dtype)
    except TypeError:
        types = ", ".join(sorted({type(label).__name__ for label in classes}))
        raise ValueError(
            tr("y mixes labels of type {types}. Make them all one type.", types=types)
        ) from None
    codes = (labels >= ordered[1]).view(np.uint8)
    for label in ordered[2:]:
        codes += labels >= label
    if (key := _own_order(y)) or ordered.dtype.kind == "U":
        keys = list(map(key or alphabetical, ordered))
        order = np.array(sorted(range(len(keys)), key=lambda k: keys[k]))
        return ordered[order], order.argsort().astype(np.uint8)[codes]
    return ordered, codes


def _own_order(y: Any) -> Callable[[Any], int] | None:
    """A sort key, if y is an ordered categorical."""
    kind = y.dtypes.iloc[0] if hasattr(y, "iloc") and y.ndim == 2 else getattr(y, "dtype", None)
    return kind.categories.get_loc if kind is not None and getattr(kind, "ordered", False) else None


def _distinct(labels: NDArray[Any]) -> list[Any]:
    if labels.dtype == object:
        return list(set(labels))
    differs = labels != labels[0]
    second = differs.argmax()
    if second and np.count_nonzero(labels == labels[second]) == np.count_nonzero(differs):
        return labels[[0, second]].tolist()  # two classes, found without sorting
    return np.unique(labels).tolist()


def _is_missing(label: Any) -> bool:
    """NaN and NaT differ from themselves, and pandas' NA won't say whether it does."""
    return label is None or str(label == label) != "True" or label in (np.inf, -np.inf)
