"""The class list, and a file name for each student that is safe on every system."""

import hashlib
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from lrlib.course.homework.errors import HomeworkError
from lrlib.course.homework.sheets import UNHEADED, read_rows
from lrlib.locale import tr

WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def read_roster(path: Path, encoding: str) -> dict[str, str]:
    """Names by ID, both as written."""
    names: dict[str, str] = {}
    for row in read_rows(path, encoding):
        id, name = row["id"], row["name"]
        if row.get(UNHEADED.format(len(row))):
            raise HomeworkError(
                tr(
                    "In {path}, the row of {id!r} has more cells than there are headings. Put "
                    "quotes round a name that has a comma in it, or give the column a heading.",
                    path=path,
                    id=id,
                )
            )
        if not id:
            raise HomeworkError(
                tr("In {path}, the row of {name!r} has no id.", path=path, name=name)
            )
        if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", id):
            raise HomeworkError(
                tr(
                    "In {path}, a spreadsheet has rounded the id of {name!r} to {id}. Format that "
                    "column as text, and enter the IDs again.",
                    path=path,
                    name=name,
                    id=id,
                )
            )
        if names.setdefault(id, name) != name:
            raise HomeworkError(
                tr(
                    "In {path}, {first!r} and {second!r} share the id {id!r}.",
                    path=path,
                    first=names[id],
                    second=name,
                    id=id,
                )
            )
    if not names:
        raise HomeworkError(tr("{path} lists no students.", path=path))
    return names


def file_stem(id: str, taken: Collection[str]) -> str:
    """The ID itself if it can be. Windows and macOS take ab1 and AB1 for the same file."""
    stem = re.sub(r"[^\w.@-]|^[.@-]|\.$", "_", id)[:60]
    if WINDOWS_DEVICES.fullmatch(stem):
        stem = f"_{stem}"
    if stem == id and folded(stem) not in taken:
        return stem
    return f"{stem}-{hashlib.sha256(id.encode()).hexdigest()[:6]}"


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
