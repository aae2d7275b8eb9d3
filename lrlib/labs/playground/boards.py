"""The playground's data sets, and the changes that the pointer makes to them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrlib import data
from lrlib.common.types import Array
from lrlib.labs.tables import Rows, window
from lrlib.locale import translatable

# (row, x, y, class) puts a row there, whether it is old or new. (row,) removes it.
Edits = tuple[tuple[Any, ...], ...]


@dataclass(frozen=True)
class Board:
    load: Callable[[], data.Table]
    across: tuple[float, float] = (-5.5, 5.5)
    up: tuple[float, float] = (-3.8, 3.8)
    labels: tuple[str, str] = ("x₁", "x₂")

    @cached_property
    def table(self) -> data.Table:
        return self.load()

    def place(self, x: float, y: float) -> list[float]:
        """The nearest spot on the board, with no more digits than a pointer can choose."""
        return [
            round(min(max(float(at), low), high), 2 - int(np.floor(np.log10((high - low) / 2))))
            for at, (low, high) in ((x, self.across), (y, self.up))
        ]


def board_of(rows: Rows) -> Board:
    table = data.Table(rows.X, rows.y, rows.names, [])
    across, up = window(rows.X[:, 0], 0.08), window(rows.X[:, 1], 0.15)
    return Board(lambda: table, across, up, (rows.names[0], rows.names[1]))


def with_an_outlier() -> data.Table:
    table = data.blobs([(-1.6, -0.3), (0.2, 0.3)], 12, spread=0.55, seed=1)
    return table._replace(X=np.vstack([table.X, [5, 0.5]]), y=np.append(table.y, 0))


BOARDS = {
    "blobs": Board(partial(data.blobs, [(-1.3, -0.7), (1.3, 0.7)], 25, 1.15, seed=4)),
    "overlapping": Board(partial(data.blobs, [(-0.5, -0.2), (0.5, 0.2)], 35, 1.1)),
    "separable": Board(partial(data.blobs, [(-2, -0.9), (2, 0.9)], 20, 0.7)),
    "rings": Board(data.rings),
    "an outlier": Board(with_an_outlier),
    "imbalanced": Board(partial(data.blobs, [(-0.6, -0.3), (1.2, 0.6)], [80, 6])),
    "three classes": Board(partial(data.blobs, [(-1.5, -0.8), (1.5, -0.8), (0, 1.2)], 25)),
    "penguins": Board(
        data.penguins,
        (30, 61),
        (12.5, 22.5),
        (translatable("bill length (mm)"), translatable("bill depth (mm)")),
    ),
    "empty": Board(partial(data.blobs, sizes=0)),
}


def edited(table: data.Table, edits: Edits) -> tuple[list[int], Array, NDArray[np.intp]]:
    """The row numbers, positions and classes of the points on the board."""
    classes = np.unique(table.y, return_inverse=True)[1]
    rows = dict(enumerate(np.column_stack([table.X, classes]).tolist()))
    rows |= {row: point for row, *point in edits}
    kept = {row: point for row, point in rows.items() if point}
    points = np.reshape(list(kept.values()), (-1, 3))
    return list(kept), points[:, :2], points[:, 2].astype(int)
