"""The table of coefficients, for a notebook and for a terminal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from lrlib.common.text import width
from lrlib.common.types import Array
from lrlib.locale import tr

Z_95 = 1.959963984540054  # the standard normal leaves 2.5% above this


@dataclass(repr=False)
class Summary:
    """Cells of text, the first row being the heading. It sets no colours, so any theme suits."""

    title: str
    rows: list[list[str]]
    notes: list[str]

    def __repr__(self) -> str:
        widths = [max(map(width, column)) for column in zip(*self.rows, strict=True)]
        lines = []
        for row in self.rows:
            gaps = [" " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
            numbers = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
            lines.append("  ".join([row[0] + gaps[0], *numbers]).rstrip())
        return "\n".join([self.title, *lines, *self.notes])

    def _repr_html_(self) -> str:
        from html import escape

        head, *body = ([escape(cell) for cell in row] for row in self.rows)
        style = "padding: 0.3em 0.6em; white-space: nowrap; max-width: none; text-align:"
        heading = "".join(f'<th scope="col" style="{style} right">{cell}</th>' for cell in head)
        rows = "".join(
            f'<tr><th scope="row" style="{style} left">{name}</th>'
            + "".join(f'<td style="{style} right">{cell}</td>' for cell in cells)
            + "</tr>"
            for name, *cells in body
        )
        return (  # the classes stop MathJax from reading a name with dollar signs as mathematics
            f'<div class="tex2jax_ignore mathjax_ignore" style="display: grid">'
            f'<p>{escape(self.title)}</p><div style="overflow-x: auto" tabindex="0">'
            f'<table style="margin: 0"><thead><tr>{heading}</tr></thead>'
            f"<tbody>{rows}</tbody></table></div>"
            f"<p>{'<br>'.join(map(escape, self.notes))}</p></div>"
        )


def summarise(
    title: str,
    names: Sequence[str],
    theta: Array,
    errors: Array,
    log_likelihood: float,
    deviance: float,
    aic: float,
    l2: float,
    redundant: Sequence[str],
) -> Summary:
    """A row for each coefficient. One without a valid standard error gets no test or interval."""
    tests = [] if l2 else [tr("std error"), "z", "p", tr("95% low"), tr("95% high")]
    ratios = [tr("odds ratio")] if l2 else [tr("odds ratio"), tr("ratio low"), tr("ratio high")]
    rows = [["", tr("coefficient"), *tests, *ratios]]
    for name, value, error in zip(names, theta.tolist(), errors.tolist(), strict=True):
        known = math.isfinite(error)
        if known and abs(value) <= 1e-10 * error:
            value = 0.0  # mere rounding, which would print differently on each machine
        if not known:
            cells = ["-"] * len(tests + ratios)
        else:
            cells = [_odds_ratio(value)] if l2 else _wald(value, error)
        rows.append([" ".join(name.split()), f"{value:.4g}", *cells])
    notes = [tr("Log-likelihood: {value:.3f}", value=log_likelihood)]
    if l2:
        notes.append(
            tr("The penalty l2 = {l2:g} shrinks the coefficients, so no tests are shown.", l2=l2)
        )
    else:
        notes.append(tr("Deviance: {deviance:.3f}, AIC: {aic:.3f}", deviance=deviance, aic=aic))
    if redundant:
        notes.append(
            tr(
                "Redundant, so their coefficients can't be told apart: {names}",
                names=", ".join(redundant),
            )
        )
    return Summary(title, rows, notes)


def _wald(value: float, error: float) -> list[str]:
    p = math.erfc(abs(value / error) / math.sqrt(2))
    interval = [value - Z_95 * error, value + Z_95 * error]
    return [
        f"{error:.4g}",
        f"{value / error:z.2f}",
        "<0.001" if p < 1e-3 else f"{p:.3f}",
        *(f"{end:.4g}" for end in interval),
        *map(_odds_ratio, [value, *interval]),
    ]


def _odds_ratio(value: float) -> str:
    return f"{math.exp(value):.4g}" if abs(value) < 700 else f"e^{value:.4g}"
