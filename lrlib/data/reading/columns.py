"""A file's raw columns, read on demand as numbers or as categories."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lrlib.common.text import sentences
from lrlib.data.reading.cells import (
    DATE,
    MISSING,
    NO_NUMBER,
    PADDED,
    key,
    quantity,
    quoted,
    tidy,
    usual_kind,
)
from lrlib.data.reading.column_selection import find_column, is_named_as_id
from lrlib.data.reading.decimals import mark_for, value
from lrlib.data.reading.options import Grid, Names, Options, ReadError, as_list
from lrlib.locale import tr

MAX_LEVELS = 100
# Letter case may be the meaning in a short code, as in the genotypes AA, Aa and aa.
_CODE = re.compile(r"(?!(no|ja|si|ok|[ynmft])$)([a-z]{1,2}|(([a-z])\4+)+)")
_NINES = {sign * (10**digits - 1) for sign in (1, -1) for digits in range(2, 8)}
_ABBREVIATION = re.compile(r"(?!(YES|NO|TRUE|MALE|LOW|HIGH)$)[A-Z]{2,4}")


class FreeTextError(ValueError):
    """The column is neither numbers nor a category. The message says why."""


@dataclass(slots=True, eq=False)
class _Cell:
    """One of a column's distinct cells, how often it occurs, and where it first does."""

    raw: Any
    text: str
    key: str
    n: int
    row: int


class Columns:
    def __init__(self, grid: Grid, options: Options) -> None:
        self.decimal, self.marks, self.notes = options.decimal, grid.marks, grid.notes
        used = [j for j in grid.frame if any(grid.header[j : j + 1]) or grid.frame[j].count()]
        self.raw = grid.frame.set_axis(grid.names, axis=1).iloc[:, used[0] : used[-1] + 1]
        self.names = list(self.raw.columns)
        self.categories, self.numbers = self.find(options.categories), self.find(options.numbers)
        self.missing = {key(tidy(each)): each for each in options.missing}
        self.not_missing = {key(tidy(each)): each for each in options.not_missing}
        self.unmatched = self.missing | self.not_missing

    def find(self, wanted: Names | int) -> list[str]:
        return list(dict.fromkeys(find_column(name, self.names) for name in as_list(wanted)))

    def frame(self, wanted: Names) -> pd.DataFrame:
        found = {}
        for name in self.names if wanted is None else self.find(wanted):
            try:
                found[name] = self.read(name)
            except FreeTextError as reason:
                found[name] = self.raw[name].astype(object)
                self.notes.append(
                    sentences(tr("Kept the text of {name!r}.", name=name), str(reason))
                )
        return self.noted(pd.DataFrame(found))

    def noted(self, frame: pd.DataFrame) -> pd.DataFrame:
        spare = [f"No cell of the columns read holds {each!r}." for each in self.unmatched.values()]
        frame.attrs["notes"] = self.notes + spare
        return frame

    def read(self, name: str, is_target: bool = False) -> pd.Series:
        """Each distinct cell is judged once, which is what keeps a long file quick."""
        raw, asked = self.raw[name], name in self.categories
        if raw.dtype.kind in "iuf" and not asked:
            return self.checked(self.without_codes(raw, min(self.marks, default=".")))
        first = [] if asked else list(map(tidy, raw.iloc[:: len(raw) // 1500 + 1].dropna()))
        if usual_kind(first) == DATE:
            raise FreeTextError(tr("It holds dates or times."))
        if len({key(text) for text in set(first) if not quantity(text)}) > 5 * MAX_LEVELS:
            raise FreeTextError(tr("It has more than {most} different values.", most=MAX_LEVELS))
        codes, distinct = pd.factorize(raw)
        rows = raw.index[np.searchsorted(np.maximum.accumulate(codes), range(len(distinct)))]
        texts, counts = list(map(tidy, distinct)), np.bincount(codes + 1)[1:].tolist()
        cells = list(map(_Cell, distinct, texts, map(key, texts), counts, rows))
        for each in self.unmatched.keys() & (cell.key for cell in cells):
            del self.unmatched[each]
        known = [cell for cell in cells if cell.key not in self.missing]
        if not asked and (numbers := self.as_numbers(name, known, is_target)) is not None:
            values = np.array([*(numbers.get(cell, np.nan) for cell in cells), np.nan])
            return self.checked(pd.Series(values[codes], raw.index, name=name))
        positions, levels = self.as_levels(name, known)
        codes = np.array([*(positions.get(cell, -1) for cell in cells), -1], np.int32)[codes]
        return pd.Series(pd.Categorical.from_codes(codes, pd.Index(levels)), raw.index, name=name)

    def without_codes(self, numbers: pd.Series, mark: str, unit: str = "") -> pd.Series:
        """-9,9 and -9.90 are one code, whichever way the file writes it."""
        for text, parts in ((text, parts) for text in self.missing if (parts := quantity(text))):
            readings = [value((*parts[:2], parts[2] or unit), each) for each in mark + ".,"]
            if (found := numbers == next(filter(np.isfinite, readings), np.nan)).any():
                numbers, _ = numbers.mask(found), self.unmatched.pop(text, None)
        return numbers

    def checked(self, numbers: pd.Series) -> pd.Series:
        """Ask about a -999 or a 99 that lies far from all the other values."""
        values = numbers.to_numpy()
        for end in {np.fmin.reduce(values), np.fmax.reduce(values)} & _NINES:
            if (text := f"{end:.0f}") in self.not_missing:
                self.unmatched.pop(text, None)
                continue
            rest = numbers[~numbers.isin(_NINES)]
            low, high = rest.min(), rest.max()
            if low < high and (end < 0 <= low or max(low - end, end - high) > 2 * (high - low)):
                cell = _Cell(end, text, text, 1, numbers.index[values == end][0])
                raise _missing_or_not(str(numbers.name), [cell])
        return numbers

    def as_numbers(self, name: str, cells: list[_Cell], is_target: bool) -> dict[Any, Any] | None:
        """The value of each cell, or None if the column is a category."""
        gaps, units = MISSING | (NO_NUMBER - self.not_missing.keys()), Counter[str]()
        parts = {cell: found for cell in cells if (found := quantity(cell.text))}
        for cell, found in parts.items():
            units[found[2]] += cell.n
        unit = "" if is_target else max(units, key=lambda u: (units[u], not u), default="")
        parts = {cell: found for cell, found in parts.items() if found[2] == unit}
        words = [cell for cell in cells if cell not in parts and cell.key not in gaps]
        count, others = units[unit], sum(cell.n for cell in words)
        repeats = len(parts) <= 10 and count >= 2 * len(parts)
        if name not in self.numbers:
            # Levels such as 0, 1, 2 and 3+ are few, and recur. A slip among numbers does not.
            said = any(cell.key in self.not_missing for cell in words)
            graded = 3 * others >= count or all(re.search(r"\d", cell.text) for cell in words)
            if (len(parts) <= 10 and others >= count) or (
                repeats and (said or (others > 2 and graded))
            ):
                return None
            if not is_target and (padded := [cell for cell in parts if PADDED.match(cell.text)]):
                recur = len(padded[0].text) > 3 and count >= 2 * len(parts)
                if recur or is_named_as_id(name, self.raw[name]):
                    return None
                raise ReadError(
                    f"{_found(name, padded)}, with a leading zero.",
                    ("If these are codes, use {setting}.", "categories", [name]),
                    ("If they are amounts, use {setting}.", "numbers", [name]),
                )
        if (unit or repeats) and (none := [c for c in cells if c.key == "none" and c not in words]):
            raise _missing_or_not(name, none)
        typed = [found[1] for cell, found in parts.items() if isinstance(cell.raw, str)]
        mark = self.decimal or mark_for(name, typed, self.marks)
        values = {c: value(p, mark) if isinstance(c.raw, str) else c.raw for c, p in parts.items()}
        if bad := words + [cell for cell, number in values.items() if not math.isfinite(number)]:
            if len(bad) > 5 and others > count / 20:
                raise FreeTextError(
                    tr("It mixes numbers with text such as {cell}.", cell=quoted([bad[0].text]))
                )
            raise ReadError(
                f"{_found(name, bad)}, among numbers written like 1{mark}5{unit}.",
                ("Correct it, or if it is not known, use {setting}.", "missing", _texts(bad)),
                ("If the column is a category, use {setting}.", "categories", [name]),
            )
        if unit:
            example = next(iter(values))
            self.notes.append(f"Read {example.text!r} in {name!r} as {values[example]:g}.")
        if not self.missing:
            return values
        known = self.without_codes(pd.Series(list(values.values()), dtype=float), mark, unit)
        return dict(zip(values, known, strict=True))

    def as_levels(self, name: str, cells: list[_Cell]) -> tuple[dict[_Cell, int], list[Any]]:
        """Each cell's position among the levels, and the levels in order."""
        asked, gaps = name in self.categories, MISSING - self.not_missing.keys()
        keys = {cell: cell.key for cell in cells if cell.key not in gaps}
        if not asked and len(set(keys.values())) > MAX_LEVELS:
            raise FreeTextError(tr("It has more than {most} different values.", most=MAX_LEVELS))
        if keys and (na := [c for c in cells if c.key in gaps and c.key in ("na", "nan", "null")]):
            among_codes = 3 * sum(bool(_ABBREVIATION.fullmatch(c.text)) for c in keys) > len(keys)
            like_a_level = any(c.text.istitle() for c in na) and 2 * len(keys) < len(self.raw)
            if among_codes or like_a_level or sum(c.n for c in na) >= max(3, len(self.raw) / 5):
                raise _missing_or_not(name, na)
        if ditto := [cell for cell in keys if cell.key in ('"', "''", "〃", "”", "ditto", "同上")]:
            raise ValueError(f"{_found(name, ditto)}. Write out what such ditto marks stand for.")
        spelt = {cell.key: cell.text.rstrip(".") for cell in keys if _CODE.fullmatch(cell.key)}
        if cased := [c for c in keys if c.key in spelt and c.text.rstrip(".") != spelt[c.key]]:
            if not asked:
                raise ReadError(
                    f"{_found(name, cased)}, and elsewhere the same in another letter case.",
                    ("Spell them alike, or if they differ, use {setting}.", "categories", [name]),
                )
            keys = {cell: cell.text for cell in keys}
        spellings: dict[str, Counter[str]] = {}
        for cell, each in keys.items():
            spellings.setdefault(each, Counter())[cell.text] += cell.n
        whole = all(re.fullmatch(r"-?[1-9]\d{0,17}|0", each) for each in spellings)
        order = sorted(spellings, key=int if whole else lambda each: (each.casefold(), each))
        levels = [spellings[each].most_common(1)[0][0] for each in order]
        if not cased and len(keys) > len(order) and levels != sorted(levels):
            levels = order  # "Yes" would sort before "no", and so swap the classes.
        for each, level in zip(order, levels, strict=True):
            if len(spellings[each]) > 1:
                self.notes.append(f"Read {quoted(spellings[each])} in {name!r} as {level!r}.")
        place = {each: k for k, each in enumerate(order)}
        return {c: place[each] for c, each in keys.items()}, list(
            map(int, order) if whole else levels
        )


def _texts(cells: list[_Cell]) -> list[str]:
    return [cell.text for cell in cells[:10]]


def _found(name: str, cells: list[_Cell]) -> str:
    return f"Column {name!r} has {quoted([cells[0].text])} in row {cells[0].row}"


def _missing_or_not(name: str, cells: list[_Cell]) -> ReadError:
    return ReadError(
        f"{_found(name, cells)}, which could be a gap or a value: a name, a number or none at all.",
        ("If it is a value, use {setting}.", "not_missing", _texts(cells)),
        ("If it means not known, use {setting}.", "missing", _texts(cells)),
    )
