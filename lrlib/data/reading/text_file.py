"""A CSV, TSV or other delimited file as a Grid."""

import codecs
import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lrlib.common.text import sentences
from lrlib.data.reading.cells import PADDED, WORD, quantity, tidy, usual_kind
from lrlib.data.reading.column_selection import find_column
from lrlib.data.reading.decimals import mark_for, marks_in
from lrlib.data.reading.footer_rows import data_rows
from lrlib.data.reading.layout import Rows, find_layout, names_for, sample_size
from lrlib.data.reading.options import Grid, Options, ReadError
from lrlib.locale import tr

SEPARATORS = "\t;,|"
_GAPS = ["", "NA", "NaN", "nan", "N/A", "?", "NULL"]


def read_text(content: bytes, options: Options, path: Path | None) -> Grid:
    data, notes = _as_utf8(content, options.encoding), list[str]()
    try:
        text = _Text(data, path if options.encoding == "utf-8" else None, options)
        rows = [list(map(tidy, row)) for row in islice(text.records(), sample_size(text.width))]
        header, start = find_layout(rows, options.header, notes)
        if _has_row_names(header, rows[start:], text.separator != "," or b'\n"' in data[:100_000]):
            header = ["", *header]
            notes.append(tr("The header is one name short, so the first column is row names."))
        names = names_for(header, rows[start:])
        whole, marks = text.parse(rows[start:], start, names)
    except csv.Error as error:
        raise ValueError(tr("A quotation mark is not closed ({why}).", why=error)) from None
    frame = data_rows(whole, header, min(marks, default="."), options.keep_rows, notes)
    width = len(header) or Counter(map(len, filter(any, rows[start:]))).most_common(1)[0][0]
    if width < len(names) or frame.iloc[:, -1].isna().any():
        text.refuse_uneven_rows(frame, header or ["?"] * width)
    return Grid(frame, names, header, marks, notes)


def _as_utf8(content: bytes, encoding: str) -> bytes:
    try:
        plain = encoding == "utf-8" and content.isascii()  # nothing to check or convert
        if b"\0" in (data := content if plain else content.decode(encoding).encode()):
            raise UnicodeError
    except (LookupError, UnicodeError):
        problem = tr("The file is not {encoding} text.", encoding=encoding.upper())
        raise ReadError(
            sentences(problem, tr("It has NUL characters.") * (b"\0" in content)),
            (tr("For Chinese, use {setting}."), "encoding", "gbk"),
            (tr("For Western European languages, use {setting}."), "encoding", "cp1252"),
            (tr("For Excel's Unicode text, use {setting}."), "encoding", "utf-16"),
        ) from None
    data = data.removeprefix(codecs.BOM_UTF8)
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _has_row_names(header: list[str], body: Rows, may_be_numbers: bool) -> bool:
    """R puts no name above its row names. Digits before a comma may be half of a decimal."""
    body = list(filter(any, body))
    if not header or {len(row) for row in body} != {len(header) + 1}:
        return False
    firsts = [row[0] for row in body]
    like_names = (may_be_numbers and all(map(str.isdigit, firsts))) or usual_kind(firsts) == WORD
    return like_names and len(set(firsts)) == len(body) and any(row[-1] for row in body)


def _split(lines: list[str], separator: str, quote: str) -> tuple[float, int]:
    """A score for splitting many rows alike and leaving no other separator, and the width."""
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    rows = list(islice(filter(any, reader), 200))
    widths = Counter(len(row) for row in rows if any(row[1:]))
    if 3 * widths.total() <= len(rows):
        return 0, 1
    width, agreeing = widths.most_common(1)[0]
    cells = [cell for row in rows for cell in row]
    clean = sum(set(cell).isdisjoint(SEPARATORS) or bool(quantity(cell)) for cell in cells)
    return agreeing / len(rows) * (0.1 + clean / len(cells)), width


def _separator(lines: list[str], quote: str) -> str:
    """A space stands for any run of spaces and tabs, as where columns were lined up by eye."""
    scores = {each: _split(lines, each, quote)[0] for each in SEPARATORS + "，；"}
    best, tabbed = max(scores, key=scores.__getitem__), [line for line in lines if "\t" in line]
    words = [len(line.split()) for line in tabbed]  # a header may be one name short
    uneven = all(len({cut(line).count("\t") for line in tabbed}) > 1 for cut in (str, str.rstrip))
    by_eye = best == "\t" and uneven and set(words[1:]) == {max(words)}
    return " " if by_eye or not scores[best] else best


class _Text:
    """`path`, if given, holds the same text. pandas reads a path on several cores."""

    def __init__(self, data: bytes, path: Path | None, options: Options) -> None:
        head = "".join(lines := list(map(bytes.decode, io.BytesIO(data).readlines(100_000))))
        single = re.findall(r"(?m)(?:^|[\t;,|])'[^'\n]*'(?=$|[\t;,|])", head)
        self.quote = "'" if 2 * len(single) > len(lines) + head.count('"') else '"'
        self.options, self.data, self.separator = options, data, _separator(lines, self.quote)
        self.width = _split(lines, self.separator, self.quote)[1]
        # A spreadsheet that did not split the rows saves them with separators of its own after.
        spare = SEPARATORS.replace(self.separator, "") + " "
        if self.separator == " " or 2 * len(re.findall(f"[{spare}]\n", head)) > len(lines):
            self.data = b"\n".join(line.rstrip(spare.encode()) for line in data.split(b"\n"))
            self.data = self.data.replace(b"\t", b" ") if self.separator == " " else self.data
        if (skip := set(options.skip_rows)) or not self.separator.isascii():
            kept = [[] if n in skip else row for n, row in enumerate(self.records(), start=1)]
            self.separator = self.separator if self.separator.isascii() else "\t"  # for pandas
            csv.writer(text := io.StringIO(), lineterminator="\n", **self.dialect()).writerows(kept)
            self.data = text.getvalue().encode()
        self.path = path if self.data is data else None

    def dialect(self) -> dict[str, Any]:
        return {"delimiter": self.separator, "quotechar": self.quote, "skipinitialspace": True}

    def records(self, strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(map(bytes.decode, io.BytesIO(self.data)), strict=strict, **self.dialect())

    def parse(self, body: Rows, start: int, names: list[str]) -> tuple[pd.DataFrame, set[str]]:
        """Let pandas convert the columns whose first rows show it to be safe. Others stay text."""
        sample = list(zip_longest(*body, [""] * len(names), fillvalue=""))
        kinds, given = [usual_kind(cells) for cells in sample], self.options.decimal
        marks = {given} if given else marks_in(sample) or set("." if self.separator == "," else "")
        mark, known = min(marks, default="."), [name for name in names if name]
        categories = {find_column(name, known) for name in self.options.categories}
        digits = {
            j: [parts[1] for parts in map(quantity, dict.fromkeys(sample[j])) if parts]
            for j, name in enumerate(names)
            if not kinds[j] and name not in categories and not any(map(PADDED.match, sample[j]))
        }
        types = {
            j: "category" if kinds[j] == WORD and any(c) and 2 * len(set(c)) < len(c) else "object"
            for j, c in enumerate(sample)
        }
        frame = self.read(start, mark, types, plain=digits)

        def is_safe(j: int, column: pd.Series) -> bool:
            if column.dtype.kind == "i":  # codes of one width may have leading zeros further down
                width = min(map(len, digits[j]))
                return len(body) >= len(frame) or width < 3 or column.min() >= 10 ** (width - 1)
            if column.dtype.kind != "f" or np.isinf(column).any():
                return False
            with suppress(ReadError):
                if given or any(mark in each for each in digits[j]):
                    return (given or mark_for(names[j], digits[j], marks)) == mark
                # A gap makes whole numbers floats, but so does a 1.234 or 1.000 further down.
                return not (column > np.floor(column)).any() and not may_have_thousands()
            return False

        may_have_thousands = cache(lambda: f"{mark}000".encode() in self.data)
        safe = [j for j in digits if is_safe(j, frame[j])]
        return frame if len(safe) == len(digits) else self.read(start, mark, types, safe), marks

    def read(
        self, start: int, mark: str, types: dict[int, str], plain: Collection[int]
    ) -> pd.DataFrame:
        """The rows from `start` on. pandas' own skipping is trusted with one plain line at most."""
        read = partial(
            pd.read_csv, header=None, names=range(len(types)), decimal=mark, skip_blank_lines=False,
            dtype={j: name for j, name in types.items() if j not in plain}, keep_default_na=False,
            na_values={j: _GAPS if j in plain else [""] for j in types}, **self.dialect(),
        )  # fmt: skip
        stream, frame = io.BytesIO(self.data), None
        list(islice(csv.reader(map(bytes.decode, stream), **self.dialect()), start))
        above, quote = self.data[: stream.tell()], self.quote.encode()
        if self.path and above.count(b"\n") <= 1 and above.count(quote) % 2 == 0:
            # Read in parts, a damaged file can be judged unevenly. Then it is read as a whole.
            with (
                warnings.catch_warnings(action="error", category=pd.errors.DtypeWarning),
                suppress(pd.errors.ParserError, pd.errors.DtypeWarning, TypeError),
            ):
                frame = read(self.path, skiprows=start, compression=None)
        try:
            frame = read(stream, low_memory=False) if frame is None else frame
        except pd.errors.ParserError as error:
            self.refuse_stray_quotes()
            lengths = self.lengths().iloc[start:]
            _refuse(lengths, lengths > len(types), len(types))
            raise ValueError(tr("The file does not split into columns: {why}", why=error)) from None
        if quote in self.data and self.data.rstrip(b"\n").count(b"\n") >= start + len(frame):
            self.refuse_stray_quotes()
        return frame.set_axis(frame.index + start + 1)

    def lengths(self) -> pd.Series:
        """How many cells each row has, by its number."""
        return pd.Series(np.fromiter(chain([0], map(len, self.records())), int))[1:]

    def refuse_stray_quotes(self) -> None:
        """A cell may span lines, but one that opens with a bare quotation mark swallows rows."""
        n = 0
        with suppress(csv.Error):
            for row in self.records(strict=True):
                if any("\n" in cell and cell.strip(self.separator) != cell for cell in row):
                    break
                n += 1
            else:
                return
        problem = tr("In row {row} a quotation mark is not closed.", row=n + 1)
        advice = tr("Remove it, or if it is a ditto mark, write out the value that it stands for.")
        raise ValueError(sentences(problem, advice))

    def refuse_uneven_rows(self, frame: pd.DataFrame, header: list[str]) -> None:
        """pandas pads a short row, and a long one may have moved its values along."""
        lengths = self.lengths().loc[frame.index]
        filled, named = frame.notna().to_numpy(bool), max(j for j, n in enumerate(header, 1) if n)
        shifted = filled[:, named:].any(axis=1) & (lengths > len(header))
        if not filled[:, named - 1].all():
            shifted |= filled[:, named - 1] & (lengths > max(len(header), lengths.median()))
        needed = min(named, np.flatnonzero(filled.any(axis=0))[-1] + 1)
        short = (lengths < needed) & (filled.sum(axis=1) > 1)
        # Some programs leave off every empty cell at the end of a row.
        short &= short.sum() <= max(2, len(frame) / 4)
        _refuse(lengths, (shifted | short) & ~frame.index.isin(self.options.keep_rows), len(header))


def _refuse(lengths: pd.Series, uneven: pd.Series, width: int) -> None:
    if not (rows := lengths.index[uneven].tolist()):
        return
    n, found = lengths[rows[0]], tr("Row {row} has {n} cells where {width} are expected.")
    problem = sentences(
        found.format(row=rows[0], n=n, width=width),
        tr("A separator inside a value needs quotation marks round the value.") * int(n > width),
        tr("In all, {n:,} rows are uneven.", n=len(rows)) * (len(rows) > 1),
    )
    if len(rows) > max(2, len(lengths) / 4):  # far too many to do without
        raise ValueError(
            sentences(problem, tr("Put one and the same separator between all cells."))
        )
    skip = tr("Correct the row, or leave it out with {setting}."), "skip_rows", rows[:100]
    keep = tr("If only its last cells are empty, use {setting}."), "keep_rows", rows[:100]
    raise ReadError(problem, skip, *[keep] * int(n < width))
