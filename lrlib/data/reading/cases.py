"""From a file's columns to the cases that a model is fitted to."""

import pandas as pd

from lrlib.common.text import sentences
from lrlib.data.coding import without_unused_levels
from lrlib.data.reading import column_selection as selection
from lrlib.data.reading.cells import quoted
from lrlib.data.reading.columns import Columns, FreeTextError
from lrlib.data.reading.options import Names, ReadError
from lrlib.locale import tr


def complete_cases(
    file: Columns, target: str | int, features: Names, counts: str | int | None = None
) -> pd.DataFrame:
    """The features, then any counts, then the target, in the rows that have them all."""
    if len(file.names) == 1:
        raise ValueError(tr("The file has one column. Separate cells by commas or tabs."))
    last, auto = file.find(() if counts is None else counts) + file.find(target), features is None
    chosen = [name for name in file.names if name not in last] if auto else file.find(features)
    if len({*chosen, *last}) < len(chosen) + len(last):
        raise ValueError(tr("{name!r} is the target. Use each column only once.", name=last[-1]))

    def leave_out(name: str, reason: str) -> None:
        file.notes.append(sentences(tr("Left out {name!r}.", name=name), reason))

    columns = {}
    for name in chosen + last:
        unasked = auto and name not in last
        try:
            column = read_unasked(file, name) if unasked else file.read(name, name == last[-1])
            columns[name] = column
        except FreeTextError as reason:
            if not unasked:
                raise ReadError(
                    sentences(tr("Column {name!r} cannot be used.", name=name), str(reason)),
                    (tr("Choose another column, or use {setting}."), "categories", [name]),
                ) from None
            leave_out(name, str(reason))
    frame = _without_gaps(pd.DataFrame(columns, copy=False), last, auto, file.notes)
    for name, column in frame.drop(columns=last).items():
        if (auto or column.dtype == "category") and (column == column.iloc[0]).all():
            leave_out(name, tr("It has the same value in every row kept."))
            del frame[name]
    if not (chosen := list(frame.columns.drop(last))):
        raise ValueError(sentences(tr("No feature is left. Name the ones to use."), *file.notes))
    if auto and chosen[0] == "column 0" and chosen[1:] and selection.could_be_id(frame[chosen[0]]):
        raise ReadError(
            tr("The first column has no name, and could be row numbers, an ID or a feature."),
            (tr("To leave it out, use {setting}."), "features", chosen[1:]),
            (tr("To keep it, use {setting}."), "features", chosen),
        )
    if auto and counts is None and (count := selection.column_of_counts(frame)):
        doubt = tr("Column {name!r} could be a feature, or say how many cases each row stands for.")
        raise ReadError(
            doubt.format(name=count),
            (tr("If it counts cases, use {setting}."), "weights", count),
            (tr("If it is a feature, use {setting}."), "features", chosen),
        )
    return file.noted(frame)


def read_unasked(file: Columns, name: str) -> pd.Series:
    """A column that nobody chose, unless there is a reason for it not to be a feature."""
    marked = name in file.categories + file.numbers
    if not marked and selection.is_named_as_id(name, file.raw[name]):
        raise FreeTextError(tr("It is named like row numbers, names or an ID."))
    if (reason := selection.reason_to_leave_out(column := file.read(name))) and not marked:
        raise FreeTextError(reason)
    return column


def _without_gaps(
    frame: pd.DataFrame, last: list[str], auto: bool, notes: list[str]
) -> pd.DataFrame:
    absent = frame.isna()
    if not (names := quoted(frame.columns[absent.any()], 20)):
        return frame
    dropped, labelled = absent.any(axis=1), absent[~absent[last].any(axis=1)]
    if dropped.all():
        raise ValueError(tr("Every row has a gap in {names}. Choose other columns.", names=names))
    if auto and (lost := labelled.any(axis=1).sum()) > max(5, len(labelled) / 4):
        worst, features = labelled.sum().idxmax(), frame.columns.drop(last)
        problem = tr("Missing values would cost {lost:,} of {m:,} rows, most in {name!r}.")
        raise ReadError(
            problem.format(lost=lost, m=len(labelled), name=worst),
            (tr("To do without it, use {setting}."), "features", list(features.drop(worst))),
            (tr("To do without those rows, use {setting}."), "features", list(features)),
        )
    note = tr("Dropped {n:,} of {m:,} rows for a missing value in {names}. Rows: {rows}.")
    rows = frame.index[dropped].tolist()
    notes.append(note.format(n=len(rows), m=len(frame), names=names, rows=quoted(rows)))
    return without_unused_levels(frame[~dropped])
