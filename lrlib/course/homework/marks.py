"""marks.csv. The lecturer may edit it, and marking again keeps what they changed or added.

An edit is a cell that differs from what we worked out. Each row names the version that it came
from, so an old copy that a spreadsheet saves over a newer one is still read rightly.
"""

import hashlib
import math
import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from lrlib.course.homework.record import load_json, replace, save_json
from lrlib.course.homework.roster import folded
from lrlib.course.homework.sheets import Row, as_csv, inert, read_rows

COLUMNS = ["id", "name", "total", "out_of", "status", "reason", "file", "feedback", "version"]
VERSIONS = "keys/versions.json"


def read_marks(folder: Path, encoding: str) -> list[Row]:
    sheet = folder / "marks.csv"
    return read_rows(sheet, encoding) if sheet.exists() and sheet.stat().st_size else []


def write_marks(folder: Path, rows: list[Row], questions: list[str], encoding: str) -> Path:
    """Brings the lecturer's edits into the rows, and returns where they could be written."""
    versions, old = load_json(folder / VERSIONS), read_marks(folder, encoding)
    edits, added = find_edits(old, rows, versions, questions)
    computed = [
        row | {"total": total(edited(row, edits), questions)} if row["id"] else row for row in rows
    ]
    version = "v" + hashlib.sha256(repr(computed).encode()).hexdigest()[:8]
    versions[version] = {row["feedback"]: row for row in computed}
    save_json(folder / VERSIONS, versions)
    extra = {name: "" for row in old for name in row if name not in (*COLUMNS, *questions)}
    rows[:] = [edited(row | {"version": version} | extra, edits) for row in computed]

    sheet, content = folder / "marks.csv", as_csv(rows + added)
    if sheet.exists() and sheet.read_bytes() == content:
        return sheet
    now = f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"
    if sheet.exists():
        replace(folder / "earlier" / f"marks-{now}.csv", sheet.read_bytes())
    try:
        replace(sheet, content)
    except PermissionError:  # Windows locks a file that is open in Excel
        replace(sheet := folder / f"marks-{now}.csv", content)
    return sheet


def find_edits(
    old: list[Row], rows: list[Row], versions: dict[str, dict[str, Row]], questions: list[str]
) -> tuple[dict[str, Row], list[Row]]:
    """Changed cells by student, and the rows that the lecturer added."""
    # Excel saves 007 as 7, but leaves the name of the page alone.
    pages = {row["feedback"] for row in rows if row["id"]}
    by_id = {inert(row["id"]): row["feedback"] for row in rows if row["id"]}
    edits, added = {}, []
    for row in old:
        page = row["feedback"] if row.get("feedback") in pages else by_id.get(row["id"])
        if page is None:
            if row.get("status") != "unmatched":
                added.append(row)
            continue
        was = versions.get(row.get("version", ""), {}).get(page)
        if was is None:  # that column is gone, so take the version that the row is most like
            known = [version[page] for version in versions.values() if page in version]
            was = min(reversed(known), key=lambda v: len(changed(row, v, questions)), default={})
        mine = changed(row, was, ["total", *questions])
        if "total" in mine and number(row["total"]) == number(total(was | row, questions)):
            del mine["total"]
        edits[page] = mine | {k: v for k, v in row.items() if k not in (*COLUMNS, *questions)}
    return edits, added


def changed(row: Row, was: Row, columns: Iterable[str]) -> Row:
    filled = (name for name in columns if row.get(name))
    return {k: row[k] for k in filled if k not in was or number(row[k]) != number(was[k])}


def edited(row: Row, edits: dict[str, Row]) -> Row:
    return row | edits.get(row["feedback"], {})


def total(row: Row, questions: list[str]) -> str:
    marks = (number(row.get(name, "")) for name in questions)
    return f"{sum(mark for mark in marks if math.isfinite(mark)):g}"


def number(cell: str) -> float:
    """NaN for a word such as "excused"."""
    try:
        return float(re.sub("[,。]", ".", folded(cell)))
    except ValueError:
        return math.nan
