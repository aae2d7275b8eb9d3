"""A sheet of an Excel or OpenDocument workbook as a Grid."""

import html
import io
import math
import re
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

import pandas as pd
import python_calamine as calamine

from lrlib.common.text import sentences
from lrlib.data.reading.cells import key, quoted, tidy
from lrlib.data.reading.decimals import marks_in
from lrlib.data.reading.footer_rows import data_rows
from lrlib.data.reading.layout import find_layout, names_for, sample_size
from lrlib.data.reading.options import Grid, Options
from lrlib.locale import tr

MAX_CELLS = 10_000_000


def read_workbook(content: bytes, options: Options) -> Grid:
    notes: list[str] = []
    try:
        rows = _rows(content, options.sheet, notes)
    except (calamine.CalamineError, BadZipFile, KeyError) as error:
        problem = tr("The file cannot be opened as a spreadsheet ({why}).", why=error)
        advice = tr("Unpack a zip archive, remove any password, or save it again as .xlsx or .csv.")
        raise ValueError(sentences(problem, advice)) from None
    for n in set(options.skip_rows) & set(range(1, len(rows) + 1)):
        rows[n - 1] = [None] * len(rows[0])
    top = next((i for i, row in enumerate(rows) if any(row)), 0)
    first = rows[: top + sample_size(max(map(len, rows), default=0))]
    sample = [["" if cell is None else tidy(cell) for cell in row] for row in first]
    header, start = find_layout(sample, options.header, notes)
    body = pd.DataFrame(rows[start:], index=range(start + 1, len(rows) + 1), dtype=object)
    # Only numbers stored as text can show which decimal mark their writer uses.
    typed = ([tidy(c) for c in cells if isinstance(c, str)] for _, cells in body[:500].items())
    marks, body = set(options.decimal or marks_in(typed)), body.infer_objects()
    frame = data_rows(body, header, min(marks, default="."), options.keep_rows, notes)
    return Grid(frame, names_for(header, sample[start:]), header, marks, notes)


def _rows(content: bytes, wanted: str | int | None, notes: list[str]) -> list[list[Any]]:
    def is_wanted(i: int, name: str) -> bool:
        return wanted in (None, i) or key(str(wanted)) == key(name)

    if is_ods := b"opendocument" in content[:100]:  # calamine loads every sheet as it opens these
        xml = ZipFile(io.BytesIO(content)).read("content.xml")
        for i, table in enumerate(xml.split(b'<table:table table:name="')[1:]):
            if is_wanted(i, name := html.unescape(table[: table.find(b'"')].decode())):
                _refuse_if_huge(name, *_last_cell(table))
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    every, shown = book.sheet_names, calamine.SheetVisibleEnum.Visible
    names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == shown] or every
    if wanted is not None:
        names = [n for i, n in enumerate(every) if is_wanted(i, n)][:1]
    if not names:
        problem = tr("There is no sheet {name!r}. The sheets are {names}.")
        raise ValueError(problem.format(name=wanted, names=quoted(every, 20)))
    if content.startswith(b"PK"):
        _refuse_stray_cells(ZipFile(io.BytesIO(content)), names)
    merges = not is_ods  # calamine reads them from Excel only
    # Pyodide has an older calamine, which loads them unasked.
    asked: Any = {"load_merged_cells": merges} if hasattr(calamine, "MergedCellsNotLoaded") else {}
    sheets = [book.get_sheet_by_name(name, **asked) for name in names]
    # The first sheet that is not much smaller than the largest, as one of notes would be.
    sizes = [each.height * max(each.width - 1, 0) for each in sheets]
    sheet = next(each for each, n in zip(sheets, sizes, strict=True) if 2 * n >= max(sizes))
    _refuse_if_huge(sheet.name, *(last + 1 for last in sheet.end or (0, 0)))
    if wanted is None and len(every) > 1:
        notes.append(tr("Read sheet {name!r}, of {names}.", name=sheet.name, names=quoted(every)))
    rows = [list(map(_cell, row)) for row in sheet.to_python(skip_empty_area=False)]
    # A cell merged down a column gives its value to each of its rows.
    for (top, left), (bottom, right) in (merges and sheet.merged_cell_ranges) or []:
        for row in rows[top + 1 : bottom + 1]:
            if left == right < len(row):
                row[left] = rows[top][left]
    return rows


def _refuse_stray_cells(archive: ZipFile, names: list[str]) -> None:
    """calamine makes room for every cell up to the last, so find that one in the XML first."""
    if not {"xl/_rels/workbook.xml.rels", "xl/workbook.xml"} <= set(archive.namelist()):
        return
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): link.get("Target", "").split("xl/")[-1] for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if (name := sheet.get("name", "")) in names:
            link = next(value for tag, value in sheet.items() if tag.endswith("}id"))
            far = 0, 0
            with archive.open(f"xl/{files[link]}") as xml:
                # The stated size includes empty cells with a style, so it can only acquit.
                stated = re.findall(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', part := xml.read(2**22))
                while part and not (stated and math.prod(_extent(stated)) <= MAX_CELLS):
                    far = _extent(re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*><[^/]', part), *far)
                    _refuse_if_huge(name, *far)
                    part = xml.read(2**22)


def _extent(cells: list[tuple[bytes, bytes]], height: int = 0, width: int = 0) -> tuple[int, int]:
    for letters, row in dict(cells).items():
        column = sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters)))
        height, width = max(height, int(row)), max(width, column)
    return height, width


def _last_cell(table: bytes) -> tuple[int, int]:
    """Its row and column in OpenDocument's XML, where one element may stand for a run."""
    above = table[: table.rfind(b"office:value-type") + 1]
    left = above[above.rfind(b"<table:table-row") :]
    down = sum(int(n) - 1 for n in re.findall(rb'rows-repeated="(\d+)', above))
    across = sum(int(n) - 1 for n in re.findall(rb'columns-repeated="(\d+)', left))
    return above.count(b"</table:table-row>") + down + 1, left.count(b"<table:table-cell") + across


def _refuse_if_huge(name: str, height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        problem = tr(
            "Sheet {name!r} reaches row {m:,} and column {d:,}, over the limit of {most:,} cells. "
            "Clear any stray cells, choose another sheet, or save it as CSV."
        )
        raise ValueError(problem.format(name=name, m=height, d=width, most=MAX_CELLS))


def _cell(cell: object) -> float | str | None:
    if isinstance(cell, int | float):
        return str(cell).upper() if isinstance(cell, bool) else float(cell)
    return str(cell).strip() or None
