"""What the labs that take `table=` share: checking a table, naming its parts, and its ranges."""

import sys
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray

from lrlib.common.text import sentences, width
from lrlib.common.types import Array
from lrlib.data import Table
from lrlib.fitting import BinaryModel, SeparationError, as_labels, fit
from lrlib.labs.engine import Lab, style
from lrlib.labs.engine.controls import Control
from lrlib.locale import tr, translatable

MOST_ROWS, MOST_COLUMNS, LARGEST = 5000, 200, 1e20
Controls = dict[str, Control[Any]]
Presets = dict[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Rows:
    """A checked table. y counts the classes from 0, and the names are cut to fit a picture."""

    X: Array
    y: NDArray[Any]
    names: list[str]
    labels: list[str]
    target: str

    @property
    def classes(self) -> list[str]:
        return [f"{self.target} = {label}" for label in self.labels]

    def best_fit(self, lab: str, among: Any = slice(None)) -> BinaryModel:
        try:
            return fit(self.X[among], self.y[among])
        except SeparationError:
            raise SeparationError(
                tr(
                    "{lab} needs a best fit, and none exists: the classes are separated in the "
                    "{rows:,} rows that it fits. Choose other features, or add rows where the "
                    "classes overlap. Lesson 08 explains separation.",
                    lab=lab,
                    rows=len(self.y[among]),
                )
            ) from None


def shortened(name: object, room: int) -> str:
    """A name on one line, with its middle left out if it is wider than `room` Latin letters."""
    text = " ".join(str(name).split())
    half = len(text) * (room - 1) // max(2 * width(text), 1)
    return text if width(text) <= room else f"{text[:half]}…{text[-half:]}"


def checked(table: Table, lab: str, columns: int | None, most_classes: int) -> Rows:
    if not isinstance(table, Table):
        raise TypeError(
            tr(
                "table must be a Table, such as read_table returns, not a {kind}.",
                kind=type(table).__name__,
            )
        )
    X, y = np.column_stack([np.array(table.X, dtype=float)]), np.asarray(table.y)
    (m, d), names = X.shape, [shortened(name, 24) for name in table.feature_names]
    if y.shape != (m,) or len(names) != d:
        raise ValueError(
            tr("The table needs one label for each row, and one name for each column.")
        )
    if d != (columns or min(d, MOST_COLUMNS)):
        exactly = translatable(
            "The number of feature columns for {lab} is exactly {limit}, and this table "
            "has {d}: {names}."
        )
        at_most = translatable(
            "The number of feature columns for {lab} is at most {limit}, and this table "
            "has {d}: {names}."
        )
        wanted, limit = (exactly, columns) if columns else (at_most, MOST_COLUMNS)
        fault = tr(wanted, lab=lab, limit=limit, d=d, names=shortened(", ".join(names), 120))
        raise ValueError(sentences(fault, tr("Choose them with read_table(..., features=[...]).")))
    if m > MOST_ROWS:
        raise ValueError(
            tr(
                "{lab} takes at most {limit:,} rows, and this table has {m:,}. For an even sample, "
                "pass table._replace(X=table.X[::{every}], y=table.y[::{every}]).",
                lab=lab,
                limit=MOST_ROWS,
                m=m,
                every=-(-m // MOST_ROWS),
            )
        )
    if not np.isfinite(X).all() or any(label is None or label != label for label in y):
        raise ValueError(tr("The table has missing or infinite values. Drop those rows."))
    labels = [shortened(label, 13) for label in np.unique(y)]
    if not 2 <= len(labels) <= most_classes:
        wanted = tr("2 or 3") if most_classes == 3 else "2"
        raise ValueError(
            tr(
                "{lab} takes {wanted} classes, and this table has {count:,}: {labels}. Choose "
                "another target, or other rows.",
                lab=lab,
                wanted=wanted,
                count=len(labels),
                labels=shortened(", ".join(labels), 120),
            )
        )
    for name, column in zip(names, X.T, strict=True) if columns else ():
        size, spread = np.abs(column).max(), np.ptp(column)
        if spread <= 1e-11 * size:
            raise ValueError(
                tr(
                    "{name!r} has the same value in every row, to 11 digits, so {lab} cannot draw "
                    "it.",
                    name=name,
                    lab=lab,
                )
            )
        if size > LARGEST or spread < 1 / LARGEST:
            raise ValueError(
                tr(
                    "{name!r} is too large or too small for {lab}. Change its units.",
                    name=name,
                    lab=lab,
                )
            )
    classes, codes = as_labels(table.y, m)  # in the order that `fit` gives them
    labels = [shortened(label, 13) for label in classes]
    return Rows(X, codes.astype(int), names, labels, shortened(table.target_name, 15))


class TableLab(Lab):
    """A lab that can run on a user's table. `own` holds its rows, or None on the lesson's data."""

    COLUMNS: ClassVar[int | None] = 1  # None for any number
    MOST_CLASSES: ClassVar[int] = 2  # or 3

    def __init__(
        self, preset: str | None = None, *, table: Table | None = None, **settings: Any
    ) -> None:
        self.given, self.own = table, None
        if table is not None:
            self.own = checked(table, type(self).__name__, self.COLUMNS, self.MOST_CLASSES)
            controls, self.presets = self.suit(self.own)
            for name, control in controls.items():
                control.name = name
            self.controls = self.controls | controls
        super().__init__(preset, **settings)

    @abstractmethod
    def suit(self, rows: Rows) -> tuple[Controls, Presets]:
        """The controls that change for these rows, and all the presets."""

    def arguments(self) -> list[str]:
        """The table goes by its name in the notebook, or by a placeholder if it has none."""
        if self.given is None:
            return super().arguments()
        variables = list(vars(sys.modules["__main__"]).items())
        names = (name for name, value in variables if value is self.given and name[0] != "_")
        return [f"table={next(names, 'your_table')}", *super().arguments()]


def window(values: ArrayLike, share: float, least: float = 0.0) -> tuple[float, float]:
    """The range of some values, widened at each end by a share of itself, and by `least`."""
    low, high = float(np.min(values)), float(np.max(values))
    margin = max(share * (high - low), least)
    return low - margin, high + margin


def brief(value: float) -> float:
    return float(f"{value:.4g}")


def marker_look(rows: int) -> dict[str, Any]:
    """Smaller markers for more rows."""
    if rows <= 100:
        return {"ms": 7}
    return {"ms": 5, "mew": 0.3} if rows <= 600 else {"ms": 3, "mew": 0}


def name_axes(axes: Axes, across: str, up: str) -> None:
    """Label axes, whose limits are set already, with the user's words."""
    axes.set_xlabel(across, **style.as_typed())
    axes.set_ylabel(up, **style.as_typed())
    number_in_full(axes)


def number_in_full(axes: Axes) -> None:
    """Ticks with no factor or offset in a corner, and only as many as have room."""

    def told(span: float, tick: float, _: int) -> str:
        return style.number(tick if abs(tick) > 1e-9 * span else 0, ".11g")

    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(partial(told, float(np.ptp(axis.get_view_interval()))))
    longest = max(len(label.get_text()) for label in axes.get_xticklabels())
    letters = 110 * axes.get_position().width
    axes.locator_params(axis="x", nbins=int(np.clip(letters / (longest + 3), 2, 6)))


def name_classes(figure: Figure, rows: Rows) -> None:
    """A key above the picture."""
    looks = zip(rows.classes, style.CLASS_COLOURS, style.CLASS_MARKERS, strict=False)
    keys = [Line2D([], [], ls="", color=colour, marker=marker) for _, colour, marker in looks]
    # The names go in afterwards, as a legend would drop one that starts with an underscore.
    legend = figure.legend(
        keys, ["?"] * len(keys), loc="outside upper left", ncols=3, frameon=False, borderpad=0,
        handletextpad=0, columnspacing=1,
    )  # fmt: skip
    for text, name in zip(legend.get_texts(), rows.classes, strict=True):
        text.set(text=name, size=10, **style.as_typed())
