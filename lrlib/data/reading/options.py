"""What the caller has said about a file, and the error that asks for more."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any, BinaryIO, Literal, NamedTuple

import pandas as pd

from lrlib.common.text import sentences
from lrlib.locale import tr

Source = str | PathLike[str] | BinaryIO
Header = int | Literal["auto"] | None
Names = Iterable[str | int] | None


class Grid(NamedTuple):
    """Numbers or raw cells, by position, and by row number as a spreadsheet shows it."""

    frame: pd.DataFrame
    names: list[str]
    header: list[str]
    marks: set[str]
    notes: list[str]


@dataclass(kw_only=True)
class Options:
    encoding: str = "utf-8"
    header: Header = "auto"
    decimal: str | None = None
    sheet: str | int | None = None
    missing: Iterable[str | float] = ()
    not_missing: Iterable[str] = ()
    categories: Iterable[str | int] = ()
    numbers: Iterable[str | int] = ()
    skip_rows: Collection[int] = ()
    keep_rows: Collection[int] = ()

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(tr("decimal must be '.' or ',', not {mark!r}.", mark=self.decimal))
        if isinstance(self.header, bool):
            self.header = 0 if self.header else None
        for name in ("missing", "not_missing", "categories", "numbers", "skip_rows", "keep_rows"):
            setattr(self, name, as_list(getattr(self, name)))


class ReadError(ValueError):
    """Each remedy is a sentence with a {setting}, and the argument and value that go there."""

    def __init__(self, problem: str, *remedies: tuple[str, str, Any]) -> None:
        self.problem, self.remedies = problem, remedies
        advice = [words.format(setting=f"{name}={value!r}") for words, name, value in remedies]
        super().__init__(sentences(problem, *advice))


def as_list(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
