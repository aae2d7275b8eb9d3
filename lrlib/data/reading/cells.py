"""What a single cell says: nothing, a date, a number or a word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from lrlib.common.text import listed

SHEET_ERRORS = {"#n/a", "#nv", "#div/0!", "#value!", "#wert!", "#ref!", "#name?", "#num!", "#null!"}
MISSING = {"", "?", "na", "n/a", "n.a", "k.a", "nan", "null", "<na>", "\\n", *SHEET_ERRORS}
# In a column of text these are real levels: no garage, a negative test.
NO_NUMBER = {"none", "-", "--", "–", "—", *MISSING}
DATE, WORD = "<date>", "<word>"
PADDED = re.compile(r"0\d+$")

_MONTH = r"(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    r"([a-z]{2,10},? )?(\d{1,4}([-/.])\d\d?\3\d{1,4}|(19|20)\d\d[-/][01]?\d|[01]?\d/(19|20)\d\d"
    rf"|\d\d?\.?[-/ ]?{_MONTH}([-/ ]?\d+)?|{_MONTH}[-/ ]\d+|\d\d?:\d\d(:\d\d)?)([T, ].*)?"
    r"|\d+[年月]\d+[月日].*",
    re.IGNORECASE,
)
_QUANTITY = re.compile(
    r"([-+]?)([$€£¥₹]?) ?([-+]?)([.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][-+]?\d+)?)(-?) ?"
    r"((?!(?:st|nd|rd|th)$)(?:[%°℃$€£¥]|[^\W\d_])(?:[^\W\d_]|/){0,9})?"
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TO_ASCII = _FULL_WIDTH | str.maketrans("−–’\uffe5", "--'¥")


def tidy(cell: object) -> str:
    """The cell as text, without spare spaces."""
    if not (text := f"{cell:.15g}" if isinstance(cell, float) else str(cell)).isascii():
        text = unicodedata.normalize("NFC", text.replace("\u200b", "").replace("\ufeff", ""))
    return " ".join(text.split())


def key(text: str) -> str:
    """What two spellings of one label have in common."""
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".")


def quantity(text: str) -> tuple[int, str, str] | None:
    """The sign, digits and unit of text such as -1.5, $1,200, (30) or 12,5 kg."""
    text = text if text.isascii() else text.translate(_TO_ASCII)
    if text[:1] == "(" and text[-1] == ")":
        text = "-" + text[1:-1]
    if not (match := _QUANTITY.fullmatch(text)):
        return None
    before, currency, between, digits, after, unit = match.groups("")
    sign = before + between + after
    return None if len(sign) > 1 else (-1 if sign == "-" else 1, digits, currency + unit)


@lru_cache(maxsize=2**15)  # the first rows are looked at several times
def kind(text: str) -> str | None:
    """DATE, WORD, a number's unit ("" if it has none), or None for a missing value."""
    if key(text) in NO_NUMBER:
        return None
    if _DATE.fullmatch(text):
        return DATE
    return parts[2] if (parts := quantity(text)) else WORD


def usual_kind(texts: Iterable[str]) -> str:
    """The kind of at least half the cells that hold something, or else WORD."""
    kinds: Counter[str | None] = Counter()
    for text, count in Counter(texts).items():
        kinds[kind(text)] += count
    del kinds[None]
    return next((str(k) for k, n in kinds.most_common(1) if 2 * n >= kinds.total()), WORD)


def quoted(items: Iterable[object], most: int = 5) -> str:
    """The first few items, for a message."""
    return listed([item[:60] if isinstance(item, str) else item for item in items], most)
