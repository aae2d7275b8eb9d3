"""The first rows as they were read, under a tick and a menu for each column."""

from pathlib import Path
from typing import Any

import anywidget
import pandas as pd
import traitlets

from lrlib.data.reading.cases import read_unasked
from lrlib.data.reading.cells import tidy
from lrlib.data.reading.column_selection import could_be_id
from lrlib.data.reading.columns import Columns, FreeTextError
from lrlib.labs.your_own_data.boxes import MARKS
from lrlib.locale import tr

FIRST_ROWS = 4


class Preview(anywidget.AnyWidget):
    """It sends {name, used} for a tick, {used} for every tick, and {name, mark} for a menu."""

    _esm = (Path(__file__).parent / "preview.js").read_text(encoding="utf-8")
    marks: Any = traitlets.Dict().tag(sync=True)
    words: Any = traitlets.Dict().tag(sync=True)  # the script fills in their braces
    rows: Any = traitlets.List().tag(sync=True)
    columns: Any = traitlets.List().tag(sync=True)

    def __init__(self) -> None:
        words = {
            "ticks": tr("features"),
            "menus": tr("read as"),
            "menu": tr("read {name} as"),
            "auto": tr("auto"),
            "autoAs": tr("auto: {kind}"),
            "number": tr("number"),
            "category": tr("category"),
            "text": tr("text"),
            "unclear": tr("unclear"),
            "row": tr("row {number}"),
            "gap": tr("missing"),
            "tally": tr("Columns: {columns}. Ticked as features: {ticked}."),
            "clear": tr("Untick all"),
        }
        super().__init__(words=words, marks={mark: tr(label) for mark, label in MARKS.items()})


def look_at(file: Columns, name: str) -> dict[str, Any]:
    """A column's first cells, what it was read as, and any reason not to tick it unasked."""
    notes, reason = list(file.notes), ""
    try:
        read_unasked(file, name)
    except FreeTextError as error:
        reason = str(error)
    except ValueError:
        pass  # it is ticked, so the report will say what is wrong
    try:
        column = file.read(name)
        kind = "category" if column.dtype == "category" else "number"
    except ValueError as error:
        column, kind = file.raw[name], "text" if isinstance(error, FreeTextError) else "unclear"
    file.notes[:] = notes  # the report has notes only on the columns in use
    if not reason and (gaps := column.isna().sum()) > max(5, len(column) / 4):
        reason = tr("It is missing in {gaps:,} of {rows:,} rows.", gaps=gaps, rows=len(column))
    if not reason and name == "column 0" and len(file.names) > 2 and could_be_id(column):
        reason = tr("It could be row numbers or an ID.")
    cells = [None if pd.isna(cell) else tidy(cell)[:40] for cell in column.head(FIRST_ROWS)]
    return {"name": name, "kind": kind, "cells": cells, "reason": reason}
