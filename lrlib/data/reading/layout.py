"""Where the table starts: past any title, at a header if it has one, and past a row of units."""

from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from lrlib.data.reading.cells import MISSING, WORD, key, kind, quoted, usual_kind
from lrlib.data.reading.options import Header, ReadError
from lrlib.locale import tr

Rows = list[list[str]]
MAX_COLUMNS = 5000
_YEARS = "".join(f" {year}" for year in range(1800, 2101))


class _Votes(NamedTuple):
    """How many cells of a row are like the rest of their column, and how many are not."""

    like: int
    unlike: int
    numbers: int
    not_numbers: int


def sample_size(width: int) -> int:
    """How many rows to judge a file by."""
    if width > MAX_COLUMNS:
        raise ValueError(
            tr("Keep at most {most:,} of the {n:,} columns.", n=width, most=MAX_COLUMNS)
        )
    return min(500, max(60, 20_000 // max(width, 1)))


def find_layout(rows: Rows, header: Header, notes: list[str]) -> tuple[list[str], int]:
    """The header's cells, if any, and the position of the first row of data."""
    if not (filled := [i for i, row in enumerate(rows) if any(row)]):
        raise ValueError(tr("The file is empty."))
    votes = dict(zip(filled, _vote([rows[i] for i in filled]), strict=False))
    width = sorted(sum(map(bool, rows[i])) for i in filled)[len(filled) * 3 // 4]
    wide = {i: vote for i, vote in votes.items() if 2 * sum(map(bool, rows[i])) > width}
    if header == "auto":
        header = _find_header(rows, wide)
    if header is not None and header not in filled:
        raise ValueError(tr("No names follow the first {n!r} rows. Try another header.", n=header))
    top = next((i for i in votes if i in wide or votes[i].like), 0) if header is None else header
    if above := [" ".join(filter(None, rows[i])) for i in filled if i < top]:
        notes.append(tr("Skipped the text above the table: {cells}.", cells=quoted(above)))
    if header is None:
        notes.append(tr("The file has no header, so the columns are named by position, from 0."))
        return [], top
    below = next((i for i in votes if i > top), None)
    if below is not None and votes[below].not_numbers and not votes[below].like:
        units = quoted(filter(None, rows[below]))
        notes.append(tr("Skipped row {row}, taken for units: {cells}.", row=below + 1, cells=units))
        top = below
    return rows[header], top + 1


def _vote(rows: Rows) -> list[_Votes]:
    columns, votes = [], []
    for cells in zip_longest(*rows, fillvalue=""):
        counts = Counter(key(cell) for cell in cells if cell)
        repeats = 3 * sum(n for n in counts.values() if n > 1) > counts.total()
        columns.append((usual_kind(cells[len(cells) // 2 :]), counts if repeats else Counter()))
    for row in rows[:200]:
        numbers, levels = [], []
        for cell, (usual, seen) in zip(row, columns, strict=False):
            if usual != WORD and (found := kind(cell)) is not None:
                # In a column of 2, 4 and "more", the word recurs too often to be a name.
                recurs = 0 < len(seen) <= 10 and seen[key(cell)] > max(2, len(rows) / 20)
                numbers.append(found == usual or recurs)
            elif usual == WORD and seen and key(cell) not in MISSING:
                levels.append(seen[key(cell)] > 1)
        both = numbers + levels
        votes.append(_Votes(sum(both), both.count(False), sum(numbers), numbers.count(False)))
    return votes


def _find_header(rows: Rows, votes: dict[int, _Votes]) -> int | None:
    """The likeliest of the rows above the first row of data."""
    candidates, doubtful, width = list[int](), list[int](), Counter(len(rows[i]) for i in votes)
    for i, vote in votes.items():
        years, unlike = _has_years(rows[i]), vote.unlike > vote.like or not vote.like
        if unlike or (vote.not_numbers and not vote.numbers) or (years and vote.unlike):
            # Names hardly start with a number, as "150,4,setosa,versicolor,virginica" does.
            odd = vote.numbers and not years and kind(rows[i][0]) == ""
            (doubtful if odd else candidates).append(i)
            continue
        counting = [cell for cell in rows[i] if cell] == list(map(str, range(len(rows[i]))))
        if vote.like == vote.numbers and (vote.unlike or counting or years):
            doubtful.append(i)
        # "Rows: 344" above a narrow table is half like data, so look a little further.
        if vote.like > vote.unlike or vote.like > 1:
            break

    def merit(i: int) -> tuple[int, ...]:
        names = {cell for cell in rows[i] if cell and not cell.endswith(":")}
        prose = rows[i][0].startswith("# ") or len(names) > width.most_common(1)[0][0]
        next_to_table = i + 1 < len(rows) and any(rows[i + 1])
        return not prose, votes[i].not_numbers, len(names) + (rows[i][0] == ""), next_to_table

    if doubtful and not candidates:
        i, problem = doubtful[0], tr("Row {row} could be column names, data or neither: {cells}.")
        raise ReadError(
            problem.format(row=i + 1, cells=quoted(rows[i])),
            (tr("Use {setting} if it is names."), "header", i),
            (tr("Use {setting} if it is data."), "header", None),
            (tr("Use {setting} if it is neither."), "skip_rows", [i + 1]),
        )
    return max(candidates, key=merit, default=None)


def _has_years(row: list[str]) -> bool:
    """Its only numbers are a run such as 1990, 1991, 1992."""
    numbers = [cell for cell in row if kind(cell) == ""]
    return len(numbers) > 2 and f" {' '.join(numbers)} " in _YEARS


def names_for(header: list[str], body: Rows) -> list[str]:
    """A name of its own for each column of the file, and "" for those in an empty margin."""
    header = [name[1:-1] if name[:1] == name[-1:] == "'" else name for name in header]
    columns = list(zip_longest(header, *body, fillvalue=""))
    left = next((j for j, cells in enumerate(columns) if any(cells)), 0)
    counts, filler = Counter(header), "unnamed" if header else "column"
    return [""] * left + [
        f"{filler} {j}" if not name else f"{name} (column {j})" if counts[name] > 1 else name
        for j, (name, *_) in enumerate(columns[left:])
    ]
