"""The levels of a text or category column. Only a data frame has one, so pandas is at hand."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrlib.common.text import listed
from lrlib.fitting.labels import alphabetical
from lrlib.locale import tr

MAX_LEVELS = 5_000
MAX_NUMERALS = 12  # text with more numbers than this is more likely a measurement than a category


def has_levels(column: Any) -> bool:
    from pandas.api.types import infer_dtype

    return infer_dtype(column) in ("string", "categorical")


def find_levels(column: Any, name: str) -> list[Any]:
    """The values that occur, the baseline first: in a category's own order, or alphabetically."""
    levels = column.dropna().unique().tolist()
    if len(levels) > MAX_LEVELS:
        raise ValueError(
            tr(
                "The column {name!r} has {count:,} levels, and the limit is {limit:,}. Leave it "
                "out if it holds names or IDs, or merge its levels.",
                name=name,
                count=len(levels),
                limit=MAX_LEVELS,
            )
        )
    if not hasattr(column, "cat"):
        _refuse_measurements(levels, name)
    elif column.cat.ordered or not column.cat.categories.is_monotonic_increasing:
        return column.cat.remove_unused_categories().cat.categories.tolist()
    return sorted(levels, key=alphabetical)


def _refuse_measurements(levels: list[str], name: str) -> None:
    from pandas import to_numeric

    numeral = ~np.isnan(to_numeric([level.replace(",", "") for level in levels], errors="coerce"))
    if numeral.sum() > max(MAX_NUMERALS, len(levels) / 2):
        raise ValueError(
            tr(
                "The column {name!r} is text, such as {example!r}, but most of it looks like "
                "numbers. Convert it with pandas.to_numeric, or if its values are categories, with "
                ".astype('category').",
                name=name,
                example=levels[numeral.argmin()],
            )
        )


def level_numbers(column: Any, levels: Sequence[Any], name: str) -> NDArray[np.intp]:
    """The position of each row's value among the levels, or -1 where it is missing."""
    from pandas import factorize

    codes, found = factorize(column)
    position = {level: k for k, level in enumerate(levels)}
    if unseen := [level for level in found.tolist() if level not in position]:
        raise ValueError(
            tr(
                "The column {name!r} has {unseen}, which the model was not fitted on. Its levels "
                "are {levels}.",
                name=name,
                unseen=listed(unseen, 5),
                levels=listed(levels),
            )
        )
    return np.array([*map(position.get, found.tolist()), -1])[codes]
