"""The form's boxes for the reader's options: what is typed in them, and advice that names them."""

import re
from functools import partial
from typing import Any

import ipywidgets as widgets

from lrlib.common.text import sentences
from lrlib.data.reading.options import ReadError
from lrlib.labs.engine.controls import labelled
from lrlib.locale import tr, translatable

ENCODINGS = ["utf-8", "gbk", "cp1252", "utf-16", "big5", "shift_jis", "euc-kr", "cp1250", "cp1251"]
# How a column can be marked, by the argument that does the same in code.
MARKS = {
    "numbers": translatable("number"),
    "categories": translatable("category"),
    "weights": translatable("counts"),
    "trials": translatable("trials"),
}
_LISTS = {"missing", "not_missing", "skip_rows", "keep_rows"}
_RANGE = re.compile(r"\s*[-–—~\uff0d\uff5e]+\s*")
# A comma between two digits is part of a number, such as -9,9. Any other ends an entry.
_SEPARATOR = r";\uff1b\uff0c、"
_ENTRY = re.compile(
    rf"""\s*(?:["'“\u2018](.*?)["'”’]\s*(?=[,{_SEPARATOR}]|$)|((?:[^,{_SEPARATOR}]|(?<=\d),(?=\d))+))"""
)


text_box = partial(labelled, widgets.Text, continuous_update=False)
menu = partial(labelled, widgets.Dropdown)


def entries(typed: str) -> list[str]:
    """A list as people type one: a; b or a, b or, copied from Python, missing=['a', 'b']."""
    if bracketed := re.fullmatch(r"\s*(?:\w+ ?= ?)?\[(.*)\]\s*", typed):
        typed = bracketed[1]
    found = (quoted or bare.strip() for quoted, bare in _ENTRY.findall(typed))
    return list(filter(None, found))


def row_numbers(typed: str, box: str) -> list[int]:
    rows: list[int] = []
    for entry in " ".join(entries(_RANGE.sub("-", typed))).replace(",", " ").split():
        if not (span := re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", entry)):
            raise ValueError(
                tr(
                    "The box “{box}” takes row numbers, such as 8; 12-15, not {entry!r}.",
                    box=box,
                    entry=entry,
                )
            )
        first, last = sorted(map(int, span.groups(span[1])))
        rows += range(first, last + 1)
    return rows


class Boxes(dict[str, Any]):
    """A widget for each option, by its name in read_frame."""

    def __init__(self) -> None:
        headers = [(tr("auto"), "auto"), (tr("None"), None), *((str(h), h) for h in range(200))]
        decimals = [(tr("auto"), ""), (tr("point"), "."), (tr("comma"), ",")]
        super().__init__(
            encoding=menu(tr("encoding"), options=ENCODINGS),
            header=menu(tr("header"), options=headers),
            decimal=menu(tr("decimal"), options=decimals),
            sheet=text_box(tr("sheet"), placeholder=tr("its name")),
            missing=text_box(tr("missing"), placeholder=tr("-999; refused")),
            not_missing=text_box(tr("not missing"), placeholder="NA"),
            skip_rows=text_box(tr("skip rows"), placeholder="8; 9"),
            keep_rows=text_box(tr("keep rows"), placeholder="8; 9"),
        )
        self.defaults = {name: box.value for name, box in self.items()}

    def reset(self) -> None:
        for name, box in self.items():
            box.value = self.defaults[name]

    def given(self) -> dict[str, Any]:
        """The options that differ from the reader's defaults."""
        found = {name: box.value for name, box in self.items() if box.value != self.defaults[name]}
        for name in found.keys() & _LISTS:
            typed, box = found[name], self[name].description
            found[name] = row_numbers(typed, box) if name.endswith("_rows") else entries(typed)
        return found

    def advice(self, error: ReadError) -> str:
        """The error's remedies as things to do in the form."""
        said = [words.format(setting=self.setting(*setting)) for words, *setting in error.remedies]
        return sentences(error.problem, *said)

    def setting(self, name: str, value: Any) -> str:
        if name in MARKS:
            column = value if isinstance(value, str) else value[0]
            return tr("“{mark}” in the menu under {column!r}", mark=tr(MARKS[name]), column=column)
        box = self[name]
        if name in _LISTS:
            typed = [str(v) if entries(str(v)) == [str(v)] else f'"{v}"' for v in value]
            shown = "; ".join([*filter(None, [box.value.strip()]), *typed])
        else:
            labels = {each[1]: each[0] for each in box.options if isinstance(each, tuple)}
            shown = labels.get(value, value)
        return tr("“{value}” in the box “{box}”", value=shown, box=box.description)
