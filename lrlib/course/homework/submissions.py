"""Finds what was handed in, and whose it is, however a learning platform has named it."""

import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import IO

from nbformat import NotebookNode, from_dict
from nbgrader.utils import compute_checksum, is_solution

from lrlib.course.homework.record import Student
from lrlib.course.homework.roster import folded
from lrlib.locale import tr

MAX_MEGABYTES = 50
UTF8_NAME = 0x800
SERIAL = re.compile(rb"lrlib-[0-9a-f]{12}")
CLUTTER = re.compile(r"(^|/)(\.|__MACOSX/|__pycache__/|Thumbs\.db$|desktop\.ini$)")


@dataclass
class Submission:
    file: str  # its path under submitted/
    saved: tuple[int, ...]  # when: year, month, day, hour, minute, second
    serial: str = ""
    cells: list[NotebookNode] = field(default_factory=list)  # of code, with no outputs
    fault: str = ""  # why it can't be read

    def begun(self) -> bool:
        """False for a handout that came back as it went out."""
        answers = [cell for cell in self.cells if is_solution(cell)]
        same = (compute_checksum(cell) == cell.metadata.nbgrader.checksum for cell in answers)
        return not answers or not all(same)


def collect(folder: Path, encoding: str) -> Iterator[Submission]:
    """Every file under the folder, and in its zip archives, which are read where they lie."""
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if not path.is_file() or CLUTTER.search(name):
            continue
        saved = datetime.fromtimestamp(path.stat().st_mtime).timetuple()[:6]
        try:
            with path.open("rb") as file:
                yield from read(file, name, saved, encoding)
        except OSError as error:
            yield Submission(
                name, saved, fault=tr("The file can't be opened: {error}.", error=error.strerror)
            )


def read(file: IO[bytes], name: str, saved: tuple[int, ...], encoding: str) -> Iterator[Submission]:
    """A platform's archive may hold a student's own, but no deeper one is opened."""
    if not name.lower().endswith(".zip") or name.lower().count(".zip/") > 1:
        yield parse(file.read(MAX_MEGABYTES * 10**6 + 1), name, saved)
        return
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        yield Submission(name, saved, fault=tr("The zip archive is damaged."))
        return
    for member in archive.infolist():
        if not member.is_dir() and not CLUTTER.search(member.filename):
            inner = f"{name}/{name_of(member, encoding)}"
            try:
                with archive.open(member) as packed:
                    yield from read(packed, inner, member.date_time, encoding)
            except Exception:  # each method of compression has errors of its own
                yield Submission(inner, saved, fault=tr("The file is damaged, or has a password."))


def name_of(member: zipfile.ZipInfo, encoding: str) -> str:
    """Unless an archive says that a name is in UTF-8, Python has read it as cp437."""
    with suppress(UnicodeError, LookupError):
        if not member.flag_bits & UTF8_NAME:
            return member.filename.encode("cp437").decode(encoding)
    return member.filename


def parse(content: bytes, name: str, saved: tuple[int, ...]) -> Submission:
    serial = SERIAL.search(content)
    found = Submission(name, saved, serial[0].decode() if serial else "")
    if len(content) > MAX_MEGABYTES * 10**6:
        found.fault = tr("The file is over the limit of {megabytes} MB.", megabytes=MAX_MEGABYTES)
        return found
    try:
        cells = json.loads(content)["cells"]
        found.cells = [bare(cell) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        found.fault = tr("The file is damaged, or is not a notebook.")
    return found


def bare(cell: dict) -> NotebookNode:
    """Only the source and the labels that we use, in the form that nbgrader expects."""
    old = cell.get("metadata", {}).get("nbgrader") or {}
    labels = {key: str(old.get(key, "")) for key in ("grade_id", "checksum")}
    kept = {"nbgrader": labels | {"solution": bool(old.get("solution"))}}
    source = "".join(cell["source"]).encode(errors="replace").decode()
    return from_dict({"cell_type": "code", "source": source, "metadata": kept})


def owner(found: Submission, students: list[Student]) -> Student | None:
    """The serial number decides, unless the path clearly names someone else: a friend's copy."""
    made_for = next((each for each in students if each.serial == found.serial), None)
    path = PurePosixPath(found.file)
    folders = [part.removesuffix(".zip") for part in path.parent.parts]
    text = words(str(path.with_suffix("")))
    by_name = [each for each in students if len(each.name) > 1 and words(each.name) in text]
    by_id = [each for each in students if len(each.id) > 2 and words(each.stem) in text]
    # A folder called 1 is as likely to be the first attempt as the student 1.
    exact = [s for s in students if s.stem == path.stem or (s.stem in folders and len(s.id) > 2)]
    if len(exact) == 1:
        return exact[0]
    if made_for in exact + by_id + by_name:
        return made_for
    return next((named[0] for named in (by_id, by_name) if len(named) == 1), made_for)


def words(text: str) -> str:
    """Spaced so that `in` finds only whole words. Chinese has no spaces, so each sign is one."""
    signs = "\u3400-\u9fff"
    return " " + " ".join(re.findall(rf"[{signs}]|[^\W_{signs}]+", folded(text))) + " "


def choose(files: list[Submission], student: Student) -> Submission:
    """The newest, unless it can't be read, is someone else's or is untouched."""
    return max(
        files,
        key=lambda f: (
            not f.fault,
            f.begun(),
            f.serial == student.serial,
            f.saved,
            len(f.file),
            f.file,
        ),
    )
