"""Your own CSV file or spreadsheet as a data frame or a Table. pandas loads when one is read."""

from typing import TYPE_CHECKING, Any

from lrlib.data.table import Table
from lrlib.locale import tr

if TYPE_CHECKING:
    import pandas as pd

    from lrlib.data.reading.options import Names, Source


def read_frame(path: "Source", columns: "Names" = None, **options: Any) -> "pd.DataFrame":
    """A local file, or an open binary one, as numbers and categories. See attrs["notes"].

    Columns are names in any letter case, or positions from 0. A missing value is NaN.
    A file that could be read in two ways is a ValueError, which names the option to pass:

    encoding: such as "gbk".  header: the number of rows above the names, or None.
    decimal: "." or ",".  sheet: a name or a position.
    missing, not_missing: values that do, or do not, mean "not known".
    categories, numbers: columns to be read as such.
    skip_rows, keep_rows: rows that are not, or are, data. The file's first row is 1.
    """
    from lrlib.data.reading.source import open_file

    return open_file(path, **options).frame(columns).reset_index(drop=True)


def read_table(
    path: "Source",
    target: str | int,
    features: "Names" = None,
    *,
    weights: str | int | None = None,
    trials: str | int | None = None,
    **options: Any,
) -> Table:
    """read_frame, with its options, then coding. notes says what was left out or recoded.

    Without features, every usable column is taken. A category becomes indicators, and a row
    with a missing value is dropped. Counts become a row for each case: `weights` is a column of
    how many cases a row stands for, and `trials` one out of which the target counts successes.
    """
    from lrlib.data.coding import as_table, one_row_each
    from lrlib.data.reading.cases import complete_cases
    from lrlib.data.reading.source import open_file

    if weights is not None and trials is not None:
        raise ValueError(tr("Give weights or trials, not both."))
    kind, counts = ("weights", weights) if trials is None else ("trials", trials)
    cases = complete_cases(open_file(path, **options), target, features, counts)
    return as_table(cases if counts is None else one_row_each(cases, kind))


def column_names(path: "Source", **options: Any) -> list[str]:
    """The names that read_frame and read_table know the file's columns by, in order."""
    from lrlib.data.reading.source import open_file

    return open_file(path, **options).names
