"""Cuts the pictures' Chinese font from Noto Sans CJK, which is too large to ship whole."""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from lrlib.common.text import width
from lrlib.labs.engine.style import CHINESE, FONTS

SIMPLIFIED = 2  # the place of the SC face in each collection
WATERMELON = "蜷黏"  # in Zhou Zhihua's table, the first that many students will try
FAMILY_NAMES = (1, 16)  # in a font's table of names


def commonest() -> str:
    """GB 2312's punctuation and full-width letters, then its first level: 3,755 characters."""
    rows = (0xA1, 0xA3, *range(0xB0, 0xD8))
    codes = (bytes([row, place]) for row in rows for place in range(0xA1, 0xFF))
    return "".join(code.decode("gb2312") for code in codes if code <= b"\xd7\xf9")


def cut(source: Path, also: str) -> None:
    """With ASCII, since Matplotlib sets a label that has $...$ in it from one font."""
    wanted = commonest() + WATERMELON + "".join(letter for letter in also if width(letter) == 2)
    options = subset.Options(layout_features=[], hinting=False, name_IDs=["*"])
    for weight in ("Regular", "Bold"):
        file = source / f"NotoSansCJK-{weight}.ttc"
        face = TTFont(file, fontNumber=SIMPLIFIED, recalcTimestamp=False)
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=range(0x20, 0x100), text=wanted + "−")
        cutter.subset(face)
        for record in face["name"].names:
            if record.nameID in FAMILY_NAMES:
                record.string = CHINESE  # a name of its own, so a whole Noto can still back it up
        face.save(FONTS / f"NotoSansSC-{weight}.otf")
