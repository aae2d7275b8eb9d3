"""Whether a point or a comma marks the decimals, so that 1.234 is never the wrong number."""

import re
from collections.abc import Iterable, Sequence

from lrlib.data.reading.cells import DATE, WORD, quantity, usual_kind
from lrlib.data.reading.options import ReadError
from lrlib.locale import tr

_THOUSANDS = {".": ",", ",": "."}
_GROUPED = r"[1-9]\d{0,2}([T' ]\d{3})+|[1-9]\d?(T\d\d)+T\d{3}"
_NUMBER = rf"(\d*|{_GROUPED})(D\d*)?([eE][-+]?\d+)?"
_VALID = {
    mark: re.compile(_NUMBER.replace("D", re.escape(mark)).replace("T", re.escape(other)))
    for mark, other in _THOUSANDS.items()
}
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def value(parts: tuple[int, str, str] | None, mark: str) -> float:
    """A quantity as a spreadsheet stores it, or NaN if it cannot be written with this mark."""
    if parts is None or not _VALID[mark].fullmatch(parts[1]):
        return float("nan")
    digits = parts[1].replace(_THOUSANDS[mark], "").replace("'", "").replace(" ", "")
    return parts[0] * float(digits.replace(",", ".")) / (100 if parts[2] == "%" else 1)


def proofs(texts: Iterable[str]) -> list[str]:
    """The decimal mark of each number that can be read in one way only, such as 12,5."""
    point, comma = _VALID["."].fullmatch, _VALID[","].fullmatch
    readings = ((point(q[1]), comma(q[1])) for q in map(quantity, texts) if q)
    return ["." if first else "," for first, second in readings if bool(first) != bool(second)]


def marks_in(columns: Iterable[Sequence[str]]) -> set[str]:
    """The decimal marks that a file's columns of numbers prove."""
    numeric = (cells for cells in columns if usual_kind(cells) not in (WORD, DATE))
    return set(proofs(set().union(*numeric)))


def mark_for(name: str, numbers: Sequence[str], in_file: set[str]) -> str:
    """A column's decimal mark, from its own digits or else from the marks in the file."""
    own = proofs(numbers[:: len(numbers) // 1000 + 1]) or proofs(numbers)
    mark = max(".,", key=own.count)
    unclear = list(filter(_EITHER.fullmatch, numbers))
    if not unclear or (own and (in_file <= {mark} or len(own) >= len(unclear))):
        return mark
    mark = min(in_file, default=".")
    if own or len(in_file) != 1 or (mark in unclear[0] and _like_thousands(numbers, unclear)):
        problem = tr("{cell!r} in column {name!r} could have a decimal mark or a thousands mark.")
        raise ReadError(
            problem.format(cell=unclear[0], name=name),
            (tr("If the file writes a half as 0.5, use {setting}."), "decimal", "."),
            (tr("If it writes 0,5, use {setting}."), "decimal", ","),
        )
    return mark


def _like_thousands(numbers: Sequence[str], unclear: Sequence[str]) -> bool:
    """950 beside 1.200 or 1.234: decimals would be padded alike, and be of a like size."""
    whole = [float(digits) for digits in numbers if digits.isdecimal() and float(digits)]
    padded = any(digits.endswith("0") for digits in unclear)
    return bool(whole) and (padded or min(whole) > max(float(d[:-4]) for d in unclear) + 1)
