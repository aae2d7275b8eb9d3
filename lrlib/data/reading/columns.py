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
_LETTERED = re.compile(r"\d\d?[^\W\d_]")  # class 2a, or 2 years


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
            except FreeTextError as why:
                found[name] = self.raw[name].astype(object)
                self.notes.append(sentences(tr("Kept the text of {name!r}.", name=name), str(why)))
        return self.noted(pd.DataFrame(found))

    def noted(self, frame: pd.DataFrame) -> pd.DataFrame:
        spare = tr("No cell of the columns read holds {value!r}.")
        frame.attrs["notes"] = [
            *self.notes,
            *(spare.format(value=v) for v in self.unmatched.values()),
        ]
        return frame

    def read(self, name: str, is_target: bool = False) -> pd.Series:
        """Each distinct cell is judged once, which is what keeps a long file quick."""
        raw, asked = self.raw[name], name in self.categories
        if raw.dtype.kind in "iuf" and not asked:
            return self.without_codes(raw, min(self.marks, default="."))
        first = [] if asked else list(map(tidy, raw.iloc[:: len(raw) // 1500 + 1].dropna()))
        if usual_kind(first) == DATE:
            raise FreeTextError(tr("It holds dates or times."))
        _refuse_free_text({key(text) for text in set(first) if not quantity(text)}, 5 * MAX_LEVELS)
        codes, distinct = pd.factorize(raw)
        rows = raw.index[np.searchsorted(np.maximum.accumulate(codes), range(len(distinct)))]
        texts, counts = list(map(tidy, distinct.tolist())), np.bincount(codes + 1)[1:].tolist()
        cells = list(map(_Cell, distinct.tolist(), texts, map(key, texts), counts, rows.tolist()))
        for each in self.unmatched.keys() & (cell.key for cell in cells):
            del self.unmatched[each]
        known = [cell for cell in cells if cell.key not in self.missing]
        if not asked and (found := self.as_numbers(name, known, is_target)):
            values = np.array([*map(found[0].get, cells), None], float)[codes]
            return self.without_codes(pd.Series(values, raw.index, name=name), *found[1:])
        positions, levels = self.as_levels(name, known)
        codes = np.array([*(positions.get(cell, -1) for cell in cells), -1], np.int32)[codes]
        return pd.Series(pd.Categorical.from_codes(codes, pd.Index(levels)), raw.index, name=name)

    def without_codes(self, numbers: pd.Series, mark: str, unit: str = "") -> pd.Series:
        """-9,9 and -9.90 are one missing code. An unnamed -999 far from the rest may be another."""
        for text, parts in ((text, parts) for text in self.missing if (parts := quantity(text))):
            readings = [value((*parts[:2], parts[2] or unit), each) for each in mark + ".,"]
            if (found := numbers == next(filter(np.isfinite, readings), np.nan)).any():
                numbers, _ = numbers.mask(found), self.unmatched.pop(text, None)
        values = numbers.to_numpy()
        for end in {np.fmin.reduce(values), np.fmax.reduce(values)} & _NINES:
            self.unmatched.pop(text := f"{end:.0f}", None)
            low, high = numbers[~numbers.isin(_NINES)].agg(["min", "max"])
            far = end < 0 <= low or max(low - end, end - high) > 2 * (high - low)
            usual = np.mean(values == end) > 0.5  # then it is a state, such as "never called"
            if far and low < high and not usual and text not in self.not_missing:
                cell = _Cell(end, text, text, 1, numbers.index[values == end][0])
                raise _gap_or_value(str(numbers.name), [cell])
        return numbers

    def as_numbers(self, name: str, cells: list[_Cell], is_target: bool) -> tuple[Any, ...] | None:
        """The value of each cell, the decimal mark and the unit, or None for a category."""
        gaps, units = MISSING | (NO_NUMBER - self.not_missing.keys()), Counter[str]()
        parts = {cell: found for cell in cells if (found := quantity(cell.text))}
        for cell, found in parts.items():
            units[found[2]] += cell.n
        unit = "" if is_target else max(units, key=lambda u: (units[u], not u), default="")
        parts = {cell: found for cell, found in parts.items() if found[2] == unit}
        words = [cell for cell in cells if cell not in parts and cell.key not in gaps]
        if name not in self.numbers and self.is_category(name, list(parts), words, is_target):
            return None
        none = [cell for cell in cells if cell.key == "none" and "none" in gaps]
        if none and (unit or len(parts) <= min(10, units[unit] / 2)):
            raise _gap_or_value(name, none)
        typed = [found[1] for cell, found in parts.items() if isinstance(cell.raw, str)]
        mark = self.decimal or mark_for(name, typed, self.marks)
        values = {c: value(p, mark) if isinstance(c.raw, str) else c.raw for c, p in parts.items()}
        if bad := words + [cell for cell, number in values.items() if not math.isfinite(number)]:
            if len(bad) > 5 and _count(words) > units[unit] / 20:
                text = quoted([bad[0].text])
                raise FreeTextError(tr("It mixes numbers with text such as {cell}.", cell=text))
            problem = tr("Correct it if it is a number. The others are written like {example}.")
            raise _doubt(
                name, bad, problem.format(example=f"1{mark}5{unit}"), "missing", "categories"
            )
        if unit:
            (cell, x), note = next(iter(values.items())), tr("Read {cell!r} in {name!r} as {x:g}.")
            self.notes.append(note.format(cell=cell.text, name=name, x=x))
        return values, mark, unit

    def is_category(
        self, name: str, numbers: list[_Cell], words: list[_Cell], is_target: bool
    ) -> bool:
        """Levels such as 0, 1, 2 and 3+ are few, and recur. A slip among numbers does not."""
        count, others = _count(numbers), _count(words)
        few, recur = len(numbers) <= 10, count >= 2 * len(numbers)
        said = any(cell.key in self.not_missing for cell in words)
        graded = others > 2 and (
            3 * others >= count or all(re.search(r"\d", c.text) for c in words)
        )
        if few and (others >= count or (recur and (said or graded))):
            return True
        padded = [c for c in numbers if c.text[0] == "0" and c.text[1:].isdigit() and not is_target]
        codes = numbers if few and all(_LETTERED.fullmatch(c.text) for c in numbers) else padded
        if not codes:
            return False
        if (recur and len(codes[0].text) > 3) or is_named_as_id(name, self.raw[name]):
            return True
        raise _doubt(name, codes, tr("That could be a code or an amount."), "categories", "numbers")

    def as_levels(self, name: str, cells: list[_Cell]) -> tuple[dict[_Cell, int], list[Any]]:
        """Each cell's position among the levels, and the levels in order."""
        gaps = MISSING - self.not_missing.keys()
        keys = {cell: cell.key for cell in cells if cell.key not in gaps}
        spelt = {cell.key: cell.text.rstrip(".") for cell in keys if _CODE.fullmatch(cell.key)}
        cased = [c for c in keys if c.key in spelt and c.text.rstrip(".") != spelt[c.key]]
        if name not in self.categories:
            _refuse_free_text(set(keys.values()), MAX_LEVELS)
            if cased:
                problem = tr(
                    "It also occurs in another letter case. If they are one, spell them alike."
                )
                raise _doubt(name, cased, problem, "categories")
        if keys and (na := [c for c in cells if c.key in gaps & {"na", "nan", "null"}]):
            among_codes = 3 * sum(bool(_ABBREVIATION.fullmatch(c.text)) for c in keys) > len(keys)
            like_a_level = any(c.text.istitle() for c in na) and 2 * len(keys) < len(self.raw)
            if among_codes or like_a_level or _count(na) >= max(3, len(self.raw) / 5):
                raise _gap_or_value(name, na)
        if ditto := [cell for cell in keys if cell.key in ('"', "''", "〃", "”", "ditto", "同上")]:
            raise _doubt(name, ditto, tr("Write out what such ditto marks stand for."))
        keys = {cell: cell.text for cell in keys} if cased else keys
        spellings: dict[str, Counter[str]] = {}
        for cell, each in keys.items():
            spellings.setdefault(each, Counter())[cell.text] += cell.n
        whole = all(re.fullmatch(r"-?[1-9]\d{0,17}|0", each) for each in spellings)
        order = sorted(spellings, key=int if whole else lambda each: (each.casefold(), each))
        levels: list[Any] = [spellings[each].most_common(1)[0][0] for each in order]
        if whole or (len(keys) > len(order) and levels != sorted(levels)):
            levels = list(map(int if whole else str, order))  # "Yes" would sort before "no"
        for each, level in zip(order, levels, strict=True):
            if len(spellings[each]) > 1:
                note = tr("Read {cells} in {name!r} as {level!r}.")
                self.notes.append(
                    note.format(cells=quoted(spellings[each]), name=name, level=level)
                )
        place = {each: k for k, each in enumerate(order)}
        return {cell: place[each] for cell, each in keys.items()}, levels


def _count(cells: list[_Cell]) -> int:
    return sum(cell.n for cell in cells)


def _refuse_free_text(words: set[str], most: int) -> None:
    if len(words) > most:
        raise FreeTextError(tr("It has more than {most} different values.", most=MAX_LEVELS))


def _gap_or_value(name: str, cells: list[_Cell]) -> ReadError:
    problem = tr("That could be a gap or a value: a name, a number or none at all.")
    return _doubt(name, cells, problem, "not_missing", "missing")


def _doubt(name: str, cells: list[_Cell], problem: str, *options: str) -> ReadError:
    """Names the first of these cells, then the problem, then the options that settle it."""
    texts, found = (
        [cell.text for cell in cells[:10]],
        tr("Column {name!r} has {cell} in row {row}."),
    )
    remedies = [
        (tr("If it is a value, use {setting}."), "not_missing", texts),
        (tr("If it means not known, use {setting}."), "missing", texts),
        (tr("If the column is a category, use {setting}."), "categories", [name]),
        (tr("If it holds amounts, use {setting}."), "numbers", [name]),
    ]
    found = found.format(name=name, cell=quoted(texts[:1]), row=cells[0].row)
    return ReadError(sentences(found, problem), *(each for each in remedies if each[1] in options))
