"""Everything that a report depends on: a file, its columns' parts, and the reader's options."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from os import PathLike
from typing import Any

import pandas as pd

from lrlib.data import FILES
from lrlib.data.coding import one_row_each
from lrlib.data.reading.cases import complete_cases
from lrlib.data.reading.column_selection import column_of_counts
from lrlib.data.reading.columns import Columns
from lrlib.data.reading.options import ReadError
from lrlib.data.reading.source import open_file
from lrlib.locale import tr, translatable


class Upload(BytesIO):
    """A file sent from the browser. It is kept in memory only."""

    def __init__(self, name: str, content: bytes) -> None:
        super().__init__(content)
        self.name = name


Source = str | PathLike[str] | Upload


@dataclass(frozen=True)
class Choices:
    source: Source
    target: str
    features: Sequence[str]
    options: dict[str, Any] = field(default_factory=dict)
    counts: dict[str, str] = field(default_factory=dict)  # "weights" or "trials", and its column

    def read(self, file: Columns | None = None) -> pd.DataFrame:
        """A row for each case, with the target last."""
        file = file or open_file(self.source, **self.options)
        cases = complete_cases(file, self.target, self.features, *self.counts.values())
        if not self.counts and (name := column_of_counts(cases)) and name not in file.numbers:
            raise ReadError(
                tr(
                    "Column {name!r} could be a feature, or say how many cases each row stands "
                    "for.",
                    name=name,
                ),
                (tr("If it counts cases, use {setting}."), "weights", name),
                (tr("If it is a feature, use {setting}."), "numbers", [name]),
            )
        return one_row_each(cases, *self.counts) if self.counts else cases


WEATHER, MEASURED = FILES / "seattle_weather_2012.csv", ["temp_max_c", "temp_min_c", "wind_m_s"]
EXAMPLES = {
    translatable("Penguin sex"): Choices(
        FILES / "penguins.csv", "sex", ["species", "bill_length_mm", "bill_depth_mm", "body_mass_g"]
    ),
    translatable("Five kinds of day"): Choices(WEATHER, "weather", MEASURED),
    translatable("No best fit"): Choices(
        FILES / "penguins.csv", "species", ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]
    ),
    translatable("A giveaway"): Choices(WEATHER, "weather", ["precipitation_mm", *MEASURED]),
    translatable("Beetles"): Choices(
        FILES / "beetles.csv", "killed", ["log_dose"], counts={"trials": "exposed"}
    ),
    translatable("Spam"): Choices(
        FILES / "spam.csv",
        "spam",
        ["capital_letters", "pct_dollar", "pct_exclamation", "pct_money", "pct_000", "pct_make"],
    ),
}
