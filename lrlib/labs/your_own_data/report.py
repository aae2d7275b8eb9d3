"""An analysis as HTML. Every word from the file passes through `tag`, which escapes it."""

import warnings
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from lrlib.common.text import listed, sentences
from lrlib.labs.engine.live import png
from lrlib.labs.engine.style import number
from lrlib.labs.your_own_data.analysis import Analysis
from lrlib.labs.your_own_data.choices import Choices
from lrlib.labs.your_own_data.picture import Findings
from lrlib.labs.your_own_data.recipe import recipe
from lrlib.locale import tr

MOST_LEVELS, MOST_ROWS_TO_SKIP = 5, 20


def tag(name: str, text: object, attributes: str = "") -> str:
    return f"<{name} {attributes}>{escape(str(text))}</{name}>"


def notice(text: str) -> str:
    return tag("p", text, 'class="lrlib-notice" role="alert"')


def table(heading: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    top = "".join(tag("th", cell, 'scope="col"') for cell in heading)
    body = "".join(
        "<tr>" + tag("th", name, 'scope="row"') + "".join(tag("td", c) for c in cells) + "</tr>"
        for name, *cells in rows
    )
    return f"<table><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"


class Report:
    def __init__(self, choices: Choices, analysis: Analysis) -> None:
        self.choices, self.analysis, self.findings = choices, analysis, Findings(analysis)
        with warnings.catch_warnings(record=True) as caught:
            warnings.filterwarnings("always", "Glyph .* missing")
            self.png = png(self.findings)
        self.lacks_a_font = any("Glyph" in str(each.message) for each in caught)

    def html(self) -> str:
        description = escape(tr(Findings.description()))
        return "".join(
            [
                *map(notice, self.cautions()),
                f'<img src="data:image/png;base64,{self.png}" alt="{description}">',
                tag("h4", tr("What was read")),
                "<ul>" + "".join(tag("li", note) for note in self.notes()) + "</ul>",
                *self.coefficients(),
                tag("h4", tr("On held-out rows")),
                *self.held_out(),
                tag("h4", tr("The same in code")),
                tag("pre", recipe(self.choices, self.analysis)),
            ]
        )

    def cautions(self) -> Iterable[str]:
        if (columns := self.analysis.separating) is not None:
            yield tr(
                "No best fit exists: some classes are separated by {columns}. This is a "
                "penalised fit, so it has no intervals. Look for a column that gives the answer "
                "away, a rare level, or too few rows for so many features.",
                columns=listed(columns),
            )
        for level in self.analysis.levels[:MOST_LEVELS]:
            cases = self.analysis.cases
            rows = sorted(set(cases.index[cases[level.column] == level.level]))
            cause = tr(
                "Where {column!r} is {level!r}, the target is never {lacks!r}. "
                "Number of such rows: {rows:,}. That alone rules out a best fit.",
                column=level.column, level=level.level, lacks=level.lacks, rows=level.rows,
            )  # fmt: skip
            skip = tr(
                "To fit without those rows, add “{rows}” to the box “skip rows”.",
                rows="; ".join(map(str, rows)),
            )
            untick = tr("To fit without the column, untick {column!r}.", column=level.column)
            yield sentences(cause, skip if len(rows) <= MOST_ROWS_TO_SKIP else "", untick)
        if redundant := self.analysis.redundant:
            yield tr(
                "{columns}: each is constant or can be made from the others, so they "
                "have no coefficients of their own. Untick the spare ones.",
                columns=listed(redundant),
            )
        if self.lacks_a_font:
            yield tr(
                "Matplotlib found no font for some letters, which show as boxes in the picture. "
                "The tables have them all."
            )

    def notes(self) -> list[str]:
        found = self.analysis
        counts = ", ".join(f"{k} ({n:,})" for k, n in zip(found.classes, found.counts, strict=True))
        notes = [
            tr(
                "{rows:,} rows. The classes of {target} are {counts}.",
                rows=len(found.y),
                target=self.choices.target,
                counts=counts,
            )
        ]
        if not found.counted and (repeats := len(found.y) - len(np.unique(found.groups))):
            notes += [
                tr(
                    "Rows with the same features as an earlier row: {count:,}. If they are copies "
                    "rather than new cases, the intervals are too narrow.",
                    count=repeats,
                )
            ]
        return notes + found.table.notes

    def coefficients(self) -> Iterable[str]:
        found, penalised = self.analysis, self.analysis.separating is not None
        yield tag("h4", tr("Penalised coefficients") if penalised else tr("Coefficients"))
        if penalised:
            m = len(found.y)
            yield tag("p", tr("The penalty is l2 = 1/{rows:,}, on standardised features.", rows=m))
        interval = tr("95% interval")
        heading = [tr("coefficient"), interval, tr("odds ratio per unit"), interval]
        keep = slice(None, None, 2 if penalised else 1)
        names = [tr("intercept"), *found.table.feature_names]
        for k, *numbers in zip(found.classes[1:], found.theta, *found.limits(), strict=True):
            rows = [
                [name, *(["–"] * 4 if name in found.redundant else cells(*row))[keep]]
                for name, *row in zip(names, *numbers, strict=True)
            ]
            rows[0][-len(heading[keep]) // 2 :] = []  # the intercept is no ratio
            compared = tr("{name} against {reference}", name=k, reference=found.classes[0])
            yield table([compared, *heading[keep]], rows)

    def held_out(self) -> Iterable[str]:
        found, held_out = self.analysis, self.analysis.held_out
        if held_out is None:
            too_few = tr(
                "A class has too few distinct rows to be both learnt from and held out. The "
                "rarest is {name}, with {count}. Add rows, or merge it with another class.",
                name=found.classes[found.counts.argmin()],
                count=found.counts.min(),
            )
            yield tag("p", too_few)
            return
        words = [
            held_out.verdict(),
            tr("Each of {parts} parts was held out in turn.", parts=held_out.parts),
        ]
        if held_out.grouped:
            words += [tr("Rows with the same features were kept together.")]
        if held_out.penalised and found.separating is None:
            words += [tr("Some of those fits were separated, so all were penalised.")]
        words += [
            tr(
                "The likeliest class was right for {right:.1%} of rows. "
                "Always saying {name} is right for {share:.1%}.",
                right=np.trace(held_out.confusion) / len(found.y),
                name=found.classes[found.counts.argmax()],
                share=found.counts.max() / len(found.y),
            )
        ]
        yield tag("p", sentences(*words))
        yield table(
            [tr("true ↓   predicted →"), *found.classes],
            ([k, *row] for k, row in zip(found.classes, held_out.confusion, strict=True)),
        )


def cells(value: float, low: float, high: float) -> list[str]:
    if np.isnan(low):
        return [number(value), "–", odds_ratio(value), "–"]
    return [
        number(value),
        tr("{low} to {high}", low=number(low), high=number(high)),
        odds_ratio(value),
        tr("{low} to {high}", low=odds_ratio(low), high=odds_ratio(high)),
    ]


def odds_ratio(coefficient: float) -> str:
    """With enough digits that a small effect per unit does not print as 1."""
    if abs(coefficient) > 700:
        return f"e^{number(coefficient)}"
    zeros = int(-np.log10(np.clip(abs(coefficient), 1e-12, 1)))
    return number(np.exp(coefficient), f".{3 + zeros}g")
