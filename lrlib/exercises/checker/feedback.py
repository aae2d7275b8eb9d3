"""What the learner reads, as plain text and as HTML that suits light and dark themes."""

import re
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from lrlib.common.text import sentences
from lrlib.locale import tr, translatable

LOOKS = {
    "right": (translatable("✓ Right."), "#009E73"),
    "wrong": (translatable("✗ Not yet."), "#D55E00"),
    "untried": (translatable("○ Not tried yet."), "#8A919E"),
    "hint": (translatable("Hint."), "#3A9BD5"),
    "solution": (translatable("Solution."), "#3A9BD5"),
    "progress": (translatable("Progress."), "#3A9BD5"),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    kind: str
    words: str
    listing: str = ""  # code or numbers, set in a fixed-width block under the words
    diagnosis: str = ""  # the name of what is wrong, for code to read; "+" joins several

    @property
    def passed(self) -> bool:
        return self.kind == "right"

    @property
    def message(self) -> str:
        return f"{sentences(tr(LOOKS[self.kind][0]), self.words)}\n{self.listing}".strip()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        heading, colour = LOOKS[self.kind]
        words = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(self.words, quote=False))
        listing = f'<pre style="margin: 6px 0 0">{escape(self.listing)}</pre>' * bool(self.listing)
        box = f"border-left: 4px solid {colour}; padding: 6px 12px; max-width: 62em"
        classes = "lrlib-feedback tex2jax_ignore mathjax_ignore"
        return f'<div class="{classes}" style="{box}"><b>{tr(heading)}</b> {words}{listing}</div>'


class Slip(NamedTuple):
    """One thing that is wrong: a name that is the same for every learner, and whole sentences."""

    name: str
    words: str
    listing: str = ""


def wrong(*slips: Slip, listing: str = "") -> Feedback:
    names, words, listings = zip(*slips, strict=True)
    lines = [each for each in dict.fromkeys(listings) if each not in listing]
    shown = "\n\n".join([*lines, listing]).rstrip()
    said = sentences(*map(tr, dict.fromkeys(words)))  # a slip that is a constant is still English
    return Feedback("wrong", said, shown, "+".join(filter(None, names)))
