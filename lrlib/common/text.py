"""Wording that messages share, and the room that it takes."""

import re
from collections.abc import Sequence
from typing import Any
from unicodedata import combining, east_asian_width

from lrlib.locale import tr


def listed(names: Sequence[Any], most: int = 20) -> str:
    shown = ", ".join(map(repr, names[:most]))
    if len(names) <= most:
        return shown
    return tr("{names} and {count} more", names=shown, count=len(names) - most)


def sentences(*parts: str) -> str:
    """Whole sentences in a row, without the empty ones. A Chinese full stop has its own space."""
    return "".join(part + " " * (width(part[-1]) == 1) for part in parts if part).rstrip(" ")


def width(text: str) -> int:
    """Counted in Latin letters. A Chinese character takes the room of two, and an accent none."""
    return sum(1 + (east_asian_width(each) in "WF") for each in text if not combining(each))


def wrapped(text: str, room: int) -> str:
    """Lines within a width. They break at a space, or between Chinese characters."""
    chinese, opening, closing = "\u4e00-\u9fff", "（“", "，。、；：？！）”"
    word = rf"[{opening}]*(?:[{chinese}]|[^\s{chinese}{opening}{closing}]+)?[{closing}]*\s*"
    lines = [""]
    for piece in re.findall(word, text):
        if lines[-1] and width(lines[-1] + piece.rstrip()) > room:
            lines.append("")
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines).rstrip()
