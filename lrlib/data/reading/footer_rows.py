"""Rows that are about the data, not part of it: footnotes, totals and repeats of the header."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from functools import cache, partial
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from lrlib.data.reading.cells import WORD, key, kind, quantity, quoted, tidy, usual_kind
from lrlib.data.reading.decimals import value
from lrlib.data.reading.options import ReadError
from lrlib.locale import tr

_LABEL = re.compile(
    r"(\S+ ){0,2}((sub)?total[es]?|sum|\w*summe|(ins)?gesamt|\w*ergebnis|mean|average|avg|median"
    r"|mittelwert|durchschnitt)(\W+\w+){0,2}\W?"
    r"|.*([合总總小共] ?[计計]|总和|汇总|平均|均值|中位|最[大小高低]|标准差|方差).*"
    r"|(count|variance|m[aáií][nx](im\w+)?"
    r"|(low|high|small|larg)est|s\.?d|std?\W*(dev.*)?|standard ?[dae].*):?"
)
_PROSE = re.compile(r"[#*]|.+(: |\uff1a)")
_LETTER = re.compile(r"[^\W\d]")
_SPREADS = [partial(spread, ddof=ddof) for spread in (np.std, np.var) for ddof in (1, 0)]
_NAMED: list[Any] = [np.sum, np.mean, *_SPREADS, np.min, np.max, np.median, len]  # as in _LABEL
_STATISTICS = [*_NAMED, partial(np.quantile, q=0.25), partial(np.quantile, q=0.75), np.ptp]
_USUAL = _STATISTICS[:3]  # the others need a label or a neighbour, as a real row may equal them
_HEAD, _FOOT, _LONG = 3, 12, 50_000  # rows


def data_rows(
    frame: pd.DataFrame, header: list[str], mark: str, keep: Collection[int], notes: list[str]
) -> pd.DataFrame:
    def without(rows: Any, note: str) -> pd.DataFrame:
        if rows := [int(row) for row in rows if row not in keep]:
            cells = quoted(map(tidy, frame.loc[rows[0]].dropna()))
            notes.append(note.format(cells=cells, rows=quoted(rows)))
        return frame.drop(index=rows) if rows else frame

    if (empty := frame.isna().to_numpy(bool).all(axis=1)).all():
        raise ValueError(tr("The file has no rows of data."))
    frame = frame[~empty] if empty.any() else frame
    named = {j: name for j, name in enumerate(header) if _LETTER.search(name)}
    if named and all(frame[j].dtype.kind not in "iuf" for j in named):
        same = np.array([_where(frame[j], name.__eq__) for j, name in named.items()])
        # If every name also occurs in other rows, as "smoker" may, then the names are levels.
        if len(rows := frame.index[same.all(axis=0)]) in same.sum(axis=1):
            frame = without(rows, tr("Skipped the repeated header ({cells}). Rows: {rows}."))
    while len(frame) > 2 and frame.index[-1] not in keep and _ends_in_footnote(frame):
        frame = without(frame.index[-1:], tr("Skipped a footnote ({cells}). Rows: {rows}."))
    rows = _Summaries(frame, mark).find(keep)
    return without(rows, tr("Skipped totals or other summaries ({cells}). Rows: {rows}."))


def _where(column: pd.Series, test: Callable[[str], object]) -> np.ndarray:
    cells = column.cat.categories if column.dtype == "category" else column.tail(_LONG).unique()
    found = [c for c in cells if isinstance(c, str) and _LETTER.search(c) and test(tidy(c))]
    return column.isin(found).to_numpy() if found else np.zeros(len(column), bool)


def _ends_in_footnote(frame: pd.DataFrame) -> bool:
    cells = frame.iloc[-1].dropna()
    text, column = tidy(cells.iloc[0]), frame[cells.index[0]].tail(500)
    prose = _PROSE.match(text) and not any(quantity(tidy(cell)) for cell in cells)
    remark = len(cells) < frame.shape[1] and (len(cells) == 1 or prose or text.endswith(":"))
    return bool(remark) and kind(text) == WORD and column.eq(cells.iloc[0]).sum() == 1


class _Summaries:
    """A word alone never loses a row: its numbers must be what the data work out to."""

    def __init__(self, frame: pd.DataFrame, mark: str) -> None:
        self.frame, self.mark, self.m, self.found = frame, mark, len(frame), list[int]()
        self.numbers = {j: frame[j].to_numpy() for j in frame if frame[j].dtype.kind in "iuf"}
        texts, self.labels = frame.columns.drop(list(self.numbers)), dict[int, str]()
        self.words = [j for j in texts if usual_kind(map(tidy, frame[j][:50].dropna())) == WORD]
        self.among_levels = set[str]()
        for j in texts:
            called = _where(frame[j], lambda text: _LABEL.fullmatch(key(text)))
            if called[:-_FOOT].sum() <= 0.34 * self.m and called.mean() <= 0.6:  # or else levels
                self.labels |= zip(np.flatnonzero(called).tolist(), frame[j][called], strict=True)
            if frame[j][:500].duplicated().mean() > 0.3:
                self.among_levels.update(frame[j][called])
        self.shown = cache(self.numbers_in)
        self.uses = Counter(self.labels.values())
        self.unlabelled = np.delete(np.arange(self.m), list(self.labels))

    def find(self, keep: Collection[int]) -> pd.Index:
        ends = [*range(min(_HEAD, self.m)), *range(max(self.m - _FOOT, 4), self.m)]
        levels = set[str | None]()  # labels that have turned out to be data
        for i in sorted({*ends, *self.labels}):
            label = self.labels.get(i)
            if self.frame.index[i] in keep or (label and label in levels):
                continue
            if self.is_labelled_summary(i, label) if label else self.is_unlabelled_summary(i):
                self.found.append(i)
            else:
                levels.add(label)
        return self.frame.index[self.found]

    def is_labelled_summary(self, i: int, label: str) -> bool:
        above, new = np.delete(np.arange(i), self.found), self.new(i, self.unlabelled)
        spans = [above, above[above > max(self.found, default=-1)], self.unlabelled]
        recurs, whole = self.uses[label] > 1, self.frame.iloc[i].notna().all()
        at_foot, has_level = i >= self.m - _FOOT and not recurs, self.has_level(i)
        expected = (at_foot and i - 1 in self.found) or label in map(self.labels.get, self.found)
        # By itself, "Max" may be a person, and "Highest" among other levels may be one too.
        alone, ordinary = not (at_foot and i + 1 in self.labels), whole and not any(new)
        blends_in = key(label) in ("max", "min") or (ordinary and label in self.among_levels)
        like_data = (alone and blends_in) or (whole and has_level)
        statistics = _NAMED if at_foot else _USUAL if expected or any(new) else []
        works_out = any(self.works_out(i, rows, statistics) for rows in spans)
        if works_out and (expected or not like_data):
            return True
        is_level = recurs and (has_level or not new or not all(new))
        if (like_data or is_level or ordinary) and not (expected or works_out):
            return False
        self.ask(i, [k for k, each in self.labels.items() if each == label])

    def is_unlabelled_summary(self, i: int) -> bool:
        if (i < _HEAD and not self.words) or self.has_level(i):
            return False
        rest = slice(i + 1, None) if i < _HEAD else np.delete(np.arange(i), self.found)
        if i >= _HEAD and i - 1 in self.found:
            if any(self.works_out(k, slice(i, k), _USUAL) for k in self.labels if k > i):
                return False  # it lies between two subtotals
            return self.works_out(i, rest, _STATISTICS) or self.ask(i, [i])
        if len(shown := self.shown(i)) < 2:
            return False
        if i >= _HEAD and self.works_out(i, rest, _USUAL) and any(new := self.new(i, rest)):
            return all(new) or self.ask(i, [i])
        # Otherwise it takes a name of its own, and columns too varied to agree by chance.
        if not (varied := [j for j in shown if self.words and self.frame[j][:500].nunique() > 9]):
            return False
        # A country's row adds up its regions' rounded amounts, though not their rates.
        sums = (np.nansum(self.column(j)[rest]) / shown[j] for j in varied if shown[j])
        is_total = self.m < _LONG and sum(abs(ratio - 1) < 0.005 for ratio in sums) > 1
        if is_total or (i < _HEAD and self.works_out(i, rest, _USUAL)):
            self.ask(i, [k for k in range(i + 1) if i < _HEAD or k == i])
        if i >= self.m - 4:
            pair = range(i, self.m)[:2]
            if all(any(self.works_out(k, rest, [f]) for k in pair) for f in (np.min, np.max)):
                self.ask(i, list(pair))
            if len(varied) > 1 and self.works_out(i, rest, _STATISTICS):
                self.ask(i, [i])
        return False

    def ask(self, i: int, rows: list[int]) -> NoReturn:
        cells, rows = (
            quoted(map(tidy, self.frame.iloc[i].dropna())),
            self.frame.index[rows].tolist(),
        )
        problem = tr("Row {row} could be data or a summary: {cells}.")
        raise ReadError(
            problem.format(row=self.frame.index[i], cells=cells),
            (tr("If it is a total or the like, use {setting}."), "skip_rows", rows),
            (tr("If it is data, use {setting}."), "keep_rows", rows),
        )

    def has_level(self, i: int) -> bool:
        """Row i shares a word with another. In a long table a number will do, which saves time."""
        row, near = self.frame.iloc[i].dropna(), self.frame.iloc[max(i - 500, 0) : i + 500]
        if self.m <= _LONG or i in self.labels:
            row = row[row.index.isin(self.words) & (row != self.labels.get(i))]
        return any(near[j].eq(cell).sum() > 1 for j, cell in row.items())

    def new(self, i: int, rows: Any) -> list[bool]:
        """For each of row i's numbers, whether these rows lack it, as they do a class of 0.56."""
        return [x not in self.column(j)[rows] for j, x in self.shown(i).items()]

    def works_out(self, i: int, rows: Any, statistics: list[Any]) -> bool:
        """Each of row i's numbers is one and the same statistic of these rows, once rounded."""

        def agrees(statistic: Any, column: np.ndarray, x: float) -> bool:
            decimals = max(
                2 * (i not in self.labels), len(f"{x:.9f}".rstrip("0").partition(".")[2])
            )
            known, rounding = column[np.isfinite(column)], 0.501 / 10**decimals + 1e-9 * abs(x)
            return len(known) > 1 and abs(statistic(known) - x) <= rounding

        return bool(shown := self.shown(i)) and any(
            all(agrees(f, self.column(j)[rows], x) for j, x in shown.items()) for f in statistics
        )

    def numbers_in(self, i: int) -> dict[int, float]:
        """Row i's numbers. Those in text come last, as their columns are slow to convert."""
        row = self.frame.iloc[i].dropna().drop(self.words, errors="ignore")
        cells = sorted(row.items(), key=lambda item: item[0] not in self.numbers)
        return {j: self.number(cell) for j, cell in cells if quantity(tidy(cell))}

    def column(self, j: int) -> np.ndarray:
        if j not in self.numbers:
            codes, cells = pd.factorize(self.frame[j])
            self.numbers[j] = np.array([*map(self.number, cells), np.nan])[codes]
        return self.numbers[j]

    def number(self, cell: Any) -> float:
        return value(quantity(tidy(cell)), self.mark) if isinstance(cell, str) else cell
