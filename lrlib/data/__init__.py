"""Data sets: real ones that ship with the course, small made-up ones, and your own files."""

from lrlib.data.bundled import (
    FILES,
    bank,
    beetles,
    berkeley,
    breast_cancer,
    challenger,
    digits,
    penguins,
    spam,
    weather,
)
from lrlib.data.made_up import (
    blobs,
    exclusive_or,
    four_points,
    masked_middle,
    rings,
    six_points,
    with_outlier,
)
from lrlib.data.reading import column_names, read_frame, read_table
from lrlib.data.table import Table

__all__ = [
    "FILES",
    "Table",
    "bank",
    "beetles",
    "berkeley",
    "blobs",
    "breast_cancer",
    "challenger",
    "column_names",
    "digits",
    "exclusive_or",
    "four_points",
    "masked_middle",
    "penguins",
    "read_frame",
    "read_table",
    "rings",
    "six_points",
    "spam",
    "weather",
    "with_outlier",
]
