"""From a frame of cases, with the target last, to a Table."""

import numpy as np
import pandas as pd

from lrlib.data.table import Table
from lrlib.locale import tr

MAX_CLASSES, MAX_VALUES = 100, 100_000_000


def one_row_each(cases: pd.DataFrame, kind: str) -> pd.DataFrame:
    """Spell out the last column but one, which holds "weights" or "trials", as rows."""
    counts, y = cases.iloc[:, -2], cases.iloc[:, -1]
    for column in [counts, y] if kind == "trials" else [counts]:
        if column.dtype.kind not in "iuf" or (column < 0).any() or any(column % 1):
            problem = tr("{name!r} must hold counts: whole numbers, none below zero.")
            raise ValueError(problem.format(name=column.name))
    rows = cases.drop(columns=[counts.name])
    if kind == "trials":
        if (over := y > counts).any():
            problem = tr("In row {row}, {name!r} is more than {trials!r}.")
            raise ValueError(problem.format(row=over.idxmax(), name=y.name, trials=counts.name))
        rows = pd.concat([rows, rows])
        rows[y.name] = np.repeat([0, 1], len(y))
        counts = pd.concat([counts - y, y])
    _refuse_if_huge(int(counts.sum()), rows.shape[1])
    rows = rows.take(np.repeat(np.arange(len(rows)), counts.to_numpy(np.intp)))
    rows = without_unused_levels(rows)
    note = tr(
        "Made {m:,} rows, one for each case that {name!r} counts.",
        m=len(rows),
        name=cases.columns[-2],
    )
    rows.attrs["notes"] = [*cases.attrs.get("notes", []), note]
    return rows


def without_unused_levels(frame: pd.DataFrame) -> pd.DataFrame:
    frame = frame.copy()
    for name in frame.select_dtypes("category"):
        frame[name] = frame[name].cat.remove_unused_categories()
    return frame


def as_table(cases: pd.DataFrame) -> Table:
    """A column for each number, and an indicator for each level but the first."""
    notes, names, recipe = list(cases.attrs.get("notes", [])), [], []
    for name, column in cases.iloc[:, :-1].items():
        if column.dtype == "category":
            reference, *others = column.cat.categories.tolist()
            names += [f"{name}={level}" for level in others]
            recipe += [(column.cat.codes.to_numpy(), k + 1) for k in range(len(others))]
            notes.append(
                tr("Coded {name!r} as indicators against {level!r}.", name=name, level=reference)
            )
        else:
            names.append(str(name))
            recipe.append((column.to_numpy(), 0))
    _refuse_if_huge(len(cases), len(names))
    X = np.empty((len(cases), len(names)), order="F")
    for j, (values, level) in enumerate(recipe):
        X[:, j] = values == level if level else values
    return Table(X, _classes(cases.iloc[:, -1]), names, notes, str(cases.columns[-1]))


def _classes(y: pd.Series) -> np.ndarray:
    if y.dtype == "category":
        return np.array(y.cat.categories.tolist())[y.cat.codes]
    distinct = y.unique()
    whole = bool(((distinct == np.round(distinct)) & (np.abs(distinct) < 2**53)).all())
    if len(distinct) > min(MAX_CLASSES if whole else 10, max(10, len(y) / 2)):
        raise ValueError(
            tr(
                "{name!r} has {n:,} different values in {m:,} rows, too many to be classes. "
                "Choose another target, or if it counts successes, give their trials.",
                name=y.name,
                n=len(distinct),
                m=len(y),
            )
        )
    return y.to_numpy(int if whole else float)


def _refuse_if_huge(rows: int, columns: int) -> None:
    if rows * columns > MAX_VALUES:
        problem = tr("{m:,} rows of {d:,} are over the limit of {most:,} values.")
        raise ValueError(problem.format(m=rows, d=columns, most=MAX_VALUES))
