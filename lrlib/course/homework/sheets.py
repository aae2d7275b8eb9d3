"""Spreadsheets in which every cell is text, so that 007 stays 007 and nothing is a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from lrlib.course.homework.errors import HomeworkError
from lrlib.locale import tr

Row = dict[str, str]
UNHEADED = "(column {})"
HEADINGS = {
    "id": {"id", "studentid", "idnumber", "studentnumber", "学号"},
    "name": {"name", "studentname", "fullname", "姓名"},
}


def read_rows(path: Path, encoding: str) -> list[Row]:
    """The rows under the first heading that has an id and a name. Titles above it are passed."""
    for grid in grids(path, encoding):
        for k, cells in enumerate(grid):
            names = [heading(cell) for cell in cells]
            if names.count("id") == names.count("name") == 1:
                width = max(map(len, grid[k:]))
                names += [""] * (width - len(names))
                names = [
                    name if name and name not in names[:j] else name + UNHEADED.format(j + 1)
                    for j, name in enumerate(names)
                ]
                rows = (
                    dict(zip(names, map(str.strip, row), strict=False)) for row in grid[k + 1 :]
                )
                return [{"id": "", "name": ""} | row for row in rows if any(row.values())]
    raise HomeworkError(tr("{path} needs one column headed id and one headed name.", path=path))


def heading(cell: str) -> str:
    letters = re.sub(r"[\W_]", "", cell).casefold()
    return next((name for name in HEADINGS if letters in HEADINGS[name]), cell.strip())


def grids(path: Path, encoding: str) -> Iterator[list[list[str]]]:
    """Each sheet of a workbook, or a text file as each separator would split it."""
    content = path.read_bytes()
    try:
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                yield [list(map(as_shown, row)) for row in sheet.to_python()]
            return
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            encoding = "utf-16"
        text = content.decode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else encoding)
        for separator in ",;\t":
            lines = io.StringIO(text, newline="")
            yield list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except UnicodeError:
        raise HomeworkError(
            tr(
                "{path} is not in {encoding}. Save it as CSV UTF-8, or name its encoding: "
                "--encoding gbk for Chinese Windows, --encoding cp1252 for Western Windows.",
                path=path,
                encoding=encoding,
            )
        ) from None
    except (CalamineError, csv.Error, LookupError) as error:
        raise HomeworkError(tr("Could not read {path}: {error}", path=path, error=error)) from None


def as_shown(cell: object) -> str:
    """A workbook holds the ID 12 as 12.0. Past 15 digits it has lost some, and that must show."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def as_csv(rows: list[Row]) -> bytes:
    """The byte-order mark is what tells Excel that this is UTF-8."""
    columns = list(dict.fromkeys(name for row in rows for name in row))
    text = io.StringIO()
    lines = [columns, *([row.get(name, "") for name in columns] for row in rows)]
    csv.writer(text).writerows(map(inert, line) for line in lines)
    return text.getvalue().encode("utf-8-sig", "replace")


def inert(cell: str) -> str:
    """After an apostrophe, a spreadsheet takes a cell for text."""
    formula = re.match(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]", cell)
    return f"'{cell}" if formula and not re.fullmatch(r"-\d+([.,]\d+)?", cell) else cell
