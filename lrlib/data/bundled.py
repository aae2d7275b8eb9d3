"""The real data sets of the course. The first note of each is its credit."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrlib.common.types import Array
from lrlib.data.table import Table
from lrlib.locale import tr

FILES = Path(__file__).parent / "files"


class Counts(NamedTuple):
    """A table in which y counts the successes among each row's trials."""

    X: Array
    y: NDArray[np.int_]
    trials: NDArray[np.int_]
    feature_names: list[str]
    notes: list[str]


def challenger() -> Table:
    """Launch temperature, and whether an O-ring was damaged, on 23 space shuttle flights."""
    credit = "Dalal, Fowlkes and Hoadley (1989); Draper, UCI, doi:10.24432/C5PW2T; CC BY 4.0."
    return _read("challenger.csv", "damaged", ["temperature_f"], credit)


def penguins(features: Sequence[str] = ("bill_length_mm", "bill_depth_mm")) -> Table:
    """Three species of penguin. Also on offer: flipper_length_mm and body_mass_g."""
    credit = "Gorman and Palmer Station LTER; Horst, Hill and Gorman (2020); CC0."
    return _read("penguins.csv", "species", features, credit)


def spam() -> Table:
    """Six measurements of 4,601 emails. Many rows repeat, which matters for a held-out split."""
    credit = "Hopkins, Reeber, Forman and Suermondt (1999), UCI, doi:10.24432/C53G6X; CC BY 4.0."
    shares = ["pct_dollar", "pct_exclamation", "pct_money", "pct_000", "pct_make"]
    return _read("spam.csv", "spam", ["capital_letters", *shares], credit)


def weather(features: Sequence[str] = ("temp_max_c", "temp_min_c", "wind_m_s")) -> Table:
    """Five kinds of day in Seattle in 2012. Precipitation is left out: it gives the label away."""
    credit = tr("NOAA, public domain; labels by the Vega project.")
    return _read("seattle_weather_2012.csv", "weather", features, credit)


def bank() -> Table:
    """Whether each of 4,119 customers took a bank's offer, and what was known before the call."""
    rows, numbers = _rows("bank.csv"), ["age", "calls", "interest_rate"]
    levels = [("contact", "telephone"), *(("last_campaign", v) for v in ("nonexistent", "success"))]
    X = [[*(float(row[n]) for n in numbers), *(row[n] == v for n, v in levels)] for row in rows]
    y = np.array([row["subscribed"] == "yes" for row in rows], int)
    credit = "Moro, Cortez and Rita (2014), UCI, doi:10.24432/C5K306; CC BY 4.0."
    return Table(np.array(X), y, [*numbers, *map("=".join, levels)], [credit], "subscribed")


def beetles() -> Counts:
    """Eight groups of beetles: the log of the dose of a poison, and how many of the group died."""
    credit = tr("Bliss (1935), Annals of Applied Biology 22, as tabulated by Dobson.")
    table = _read("beetles.csv", "killed", ["log_dose", "exposed"], credit)
    return Counts(table.X[:, :1], table.y, table.X[:, 1].astype(int), ["log_dose"], table.notes)


def berkeley() -> Counts:
    """Admissions to six departments, numbered from 0. Each has a row for men, then for women."""
    rows = _rows("berkeley.csv")
    X = np.array([["ABCDEF".index(row["department"]), row["gender"] == "male"] for row in rows])
    y, trials = (np.array([int(row[name]) for row in rows]) for name in ("admitted", "applied"))
    credit = "Bickel, Hammel and O'Connell (1975), Science 187."
    return Counts(X.astype(float), y, trials, ["department", "male"], [credit])


def digits() -> Table:
    """Handwritten digits, 8 by 8 pixels, each pixel from 0 to 16."""
    credit = tr("Alpaydin and Kaynak (1998), UCI, as shipped with scikit-learn.")
    return _from_scikit_learn("load_digits", credit)


def breast_cancer() -> Table:
    """Thirty measurements of 569 tumours, labelled benign or malignant."""
    credit = tr("Wolberg, Street and Mangasarian (1995), UCI, as shipped with scikit-learn.")
    return _from_scikit_learn("load_breast_cancer", credit)


def _rows(file: str) -> list[dict[str, str]]:
    return list(csv.DictReader((FILES / file).read_text(encoding="utf-8").splitlines()))


def _read(file: str, target: str, features: Sequence[str], credit: str) -> Table:
    rows = _rows(file)
    if unknown := [name for name in features if name not in rows[0]]:
        raise ValueError(
            tr(
                "{file} has no column {name!r}. It has {columns}.",
                file=file,
                name=unknown[0],
                columns=", ".join(rows[0]),
            )
        )
    whole = [row for row in rows if all(row[name] not in ("", "NA") for name in features)]
    X = np.array([[float(row[name]) for name in features] for row in whole])
    y = np.array([int(row[target]) if row[target].isdigit() else row[target] for row in whole])
    notes = [credit]
    if dropped := len(rows) - len(whole):
        notes.append(tr("Dropped {dropped} rows with a missing measurement.", dropped=dropped))
    return Table(X, y, list(features), notes, target)


def _from_scikit_learn(loader: str, credit: str) -> Table:
    from sklearn import datasets

    bunch = getattr(datasets, loader)()
    names = [str(name) for name in bunch.feature_names]
    return Table(bunch.data, bunch.target_names[bunch.target], names, [credit])
