"""Which column a name means, and which columns are not features."""

import difflib
import re
from numbers import Integral

import numpy as np
import pandas as pd

from lrlib.common.text import sentences
from lrlib.data.reading.cells import key, quoted, tidy
from lrlib.locale import tr

_ID = re.compile(
    r"(.* )?(id|uuid|zip|zip ?code|postcode|plz)|id .*|.*(编号|序号|学号|工号)"
    r"|((first|last|full|sur|vor|nach) ?)?name|姓名"
)
_ID_IF_DISTINCT = re.compile(
    r"(.* )?(no|nr|number|code|key|phone)|.*nummer|(user|customer|patient)id|unnamed.*|#|index"
    r"|row ?(name|label)?s?|.*([证考单卡账院历]号|手机号?|电话|[号编代]码|[\u4e00-\u9fff]id)"
)
_ID_IF_RISING = re.compile(
    r"n|i|row ?num\w*|obs\w*|case|record|serial|sample|subject|student|patient"
    r"|participant|respondent|person"
)
_DATE = re.compile(r"\b(date|timestamp)\b|datum$|日期$")
_COUNT = re.compile(r"counts?|freq(uency)?|f ?weights?|anzahl|häufigkeit|[人频例]数")
_COUNT_IF_PAIRED = re.compile(r"n|weights?|wt|cases|number|total")


def find_column(wanted: str | int, names: list[str]) -> str:
    """The column at this position, or with this name in any letter case."""
    if isinstance(wanted, Integral) and -len(names) <= int(wanted) < len(names):
        return names[int(wanted)]
    text = tidy(wanted)
    for spelling in (str, key, _words):
        if len(found := [name for name in names if spelling(name) == spelling(text)]) == 1:
            return found[0]
    close = [name for name in names if name.startswith(f"{text} (column ")]
    close = close or difflib.get_close_matches(text, names)
    choice = tr("Give one of {names}, or a position from 0 to {last}.")
    problem = sentences(
        tr("There is no column {name!r}.", name=wanted),
        tr("Did you mean {names}?", names=quoted(close)) if close else "",
        choice.format(names=quoted(names, 30), last=len(names) - 1),
        tr(
            "If the file's names are in another row, pass header= with the number of rows above it."
        ),
    )
    raise ValueError(problem)


def is_named_as_id(name: str, cells: pd.Series) -> bool:
    """Values alone prove nothing: hours of study may well run 1, 2, 3."""
    if _ID_IF_DISTINCT.fullmatch(words := _words(name)):
        return cells.nunique() > 0.9 * len(cells) and not (cells.dtype == float and any(cells % 1))
    return bool(_ID.fullmatch(words) or (_ID_IF_RISING.fullmatch(words) and could_be_id(cells)))


def could_be_id(cells: pd.Series) -> bool:
    """Whole numbers that count up, or that are long and hardly ever repeat."""
    first = pd.to_numeric(cells.head(100).astype(object), errors="coerce").dropna()
    if len(first) < 3 or any(first % 1) or first.nunique() < 0.9 * len(first):
        return False
    return bool(np.median(np.diff(first)) == 1 or first.median() > 1e5)


def reason_to_leave_out(column: pd.Series) -> str | None:
    """Why a column that nobody asked for should not be a feature, if it should not."""
    if 2 * (present := column.count()) <= len(column):
        return tr("It is half empty or more.") if present else tr("It is empty.")
    if column.dtype == "category":
        distinct = len(column.cat.categories) >= min(present, max(4, present // 2 + 1))
        return tr("It looks like names or IDs.") if distinct else None
    low, high = np.nanmin(values := column.to_numpy()), np.nanmax(values)
    if low > 19e6 and high < 21e6:
        days = pd.to_datetime(
            column.dropna().map("{:.15g}".format), format="%Y%m%d", errors="coerce"
        )
        return tr("It looks like dates.") if days.notna().all() else None
    return (
        tr("It looks like dates.") if low > 1e4 and _DATE.search(_words(str(column.name))) else None
    )


def column_of_counts(cases: pd.DataFrame) -> str | None:
    """One named so, or one without which each kind of case has just one row for each class."""
    first, (*features, target) = cases.head(5000), cases.columns
    plain = [name for name in features if name == "n" or _COUNT.fullmatch(_words(name))]
    numbers = first[features if len(features) < 30 else plain].select_dtypes("number")
    whole = numbers.loc[:, ((numbers % 1 == 0) & (numbers >= 0)).all()]
    named = [name for name in whole if _COUNT_IF_PAIRED.fullmatch(_words(name))]
    suspects = (
        [name for name in whole if name in plain] or named or whole.nunique().nlargest(1).index
    )
    for name in suspects if len(features) > 1 else []:
        rest = first.drop(columns=name)
        paired = rest.drop(columns=target).duplicated(keep=False).mean()
        if name in plain or (paired >= (0.4 if named else 1) and not rest.duplicated().any()):
            return str(name)
    return None


def _words(name: str) -> str:
    """PassengerId and passenger_id both become "passenger id"."""
    return tidy(re.sub(r"[_.\-]", " ", key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))
