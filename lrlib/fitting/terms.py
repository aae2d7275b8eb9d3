"""A formula's terms as columns of numbers. No row is ever dropped or filled with zeros."""

import re
import warnings
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from formulaic import Formula, SimpleFormula
from formulaic.errors import DataMismatchWarning, FormulaicError
from formulaic.materializers import PandasMaterializer
from formulaic.parser.algos import tokenize
from formulaic.transforms import C
from numpy.typing import NDArray

from lrlib.common.text import listed
from lrlib.common.types import Array
from lrlib.fitting.columns import as_floats
from lrlib.fitting.levels import find_levels, has_levels, level_numbers
from lrlib.locale import tr

# In a Python expression: `a name`, Q('a name'), text to skip, or a word that is neither an
# attribute, a function nor a keyword argument.
NAME = re.compile(r"""`(.*?)`|Q\('(.*?)'\)|'.*?'|".*?"|(?<![\w.])(\w+)(?![\w(]|=[^=])""")


def as_frame(frame: Any) -> pd.DataFrame:
    """A data frame, from one, from one of its rows, or from a dict of columns or of values."""
    if isinstance(frame, pd.DataFrame):
        return frame
    if isinstance(frame, pd.Series | Mapping):
        one_row = all(np.ndim(value) == 0 for _, value in frame.items())
        return pd.DataFrame([dict(frame)] if one_row else dict(frame))
    raise ValueError(
        tr(
            "A formula needs a data frame with named columns, not {kind}.",
            kind=type(frame).__name__,
        )
    )


def column(frame: pd.DataFrame, name: str) -> pd.Series:
    names = frame.columns.tolist()
    if names.count(name) != 1:
        raise ValueError(
            tr(
                "The frame needs one column named {name!r}, but it has {count}. Its columns are "
                "{columns}. In a formula, put a name with spaces in `backticks`.",
                name=name,
                count=names.count(name),
                columns=listed(names),
            )
        )
    return frame[name]


def parse(formula: str, frame: pd.DataFrame, counts: list[str]) -> tuple[Any, Any]:
    """The two sides. A dot stands for all the columns but the response and the `counts`."""
    others = [name for name in frame.columns if name not in counts]
    try:
        parsed: Any = Formula(formula, _context={"__formulaic_variables_available__": others})
    except (FormulaicError, SyntaxError) as error:
        raise ValueError(
            tr("The formula {formula!r} can't be read: {error}", formula=formula, error=error)
        ) from None
    left, right = getattr(parsed, "lhs", None), getattr(parsed, "rhs", None)
    if not (isinstance(left, SimpleFormula) and isinstance(right, SimpleFormula)):
        raise ValueError(
            tr("The formula {formula!r} must have two sides, as in 'y ~ a + b'.", formula=formula)
        )
    if "1" not in map(str, right):
        raise ValueError(
            tr("Every model has an intercept. Take '- 1' or '0 +' out of the formula.")
        )
    for base, operator in pairwise(tokenize(formula)):
        if operator.token in ("^", "**") and base.token not in (")", "."):
            raise ValueError(
                tr(
                    "In a formula, a power of {name} is just {name} again. For its square, write "
                    "I({name} ** 2).",
                    name=base.token,
                )
            )
    return left, right


def response(left: Any, frame: pd.DataFrame) -> Any:
    """A column as it is, so that its labels can be words, or else the value of an expression."""
    if len(left) == 1 and _columns_named(left, frame) == [name := left[0].factors[0].expr]:
        return column(frame, name)
    y = Terms(left).learn(frame, np.ones(len(frame), bool))[0]
    if y.shape[1] != 1:
        raise ValueError(
            tr(
                "The left side of the formula must be one column. For counts, put the successes "
                "there and pass the number of attempts as trials=."
            )
        )
    return y


class Terms:
    """One side of a formula, and what it learnt from the rows that were fitted."""

    def __init__(self, side: Any) -> None:
        self.spec = side
        self.source_levels: dict[str, list[Any]] = {}

    def learn(self, frame: pd.DataFrame, used: NDArray[Any]) -> tuple[Array, dict[str, pd.Series]]:
        """X, with zeros in the rows that are not used, and each category's values in the rest."""
        rows = np.flatnonzero(used)
        frame = frame if used.all() else frame.take(rows)
        self.sources = _columns_named(self.spec, frame)
        for name in self.sources:
            if has_levels(values := column(frame, name)):
                self.source_levels[name] = find_levels(values, name)
        X, self.spec, factors = self._build(frame, rows)
        self.names = self.spec.column_names[X.shape[1] < len(self.spec.column_names) :]
        if not used.all():
            X, some = np.zeros((len(used), X.shape[1])), X
            X[rows] = some
        return X, {name: pd.Series(factors[name]) for name in self.levels()}

    def read(self, X: Any) -> Array:
        frame = as_frame(X)
        return self._build(frame, np.arange(len(frame)))[0]

    def levels(self) -> dict[str, list[Any]]:
        states = getattr(self.spec, "encoder_state", {}).items()
        return {name: own["categories"] for name, (_, own) in states if "categories" in own}

    def _build(self, frame: pd.DataFrame, rows: NDArray[Any]) -> tuple[Array, Any, dict[str, Any]]:
        """X without the intercept, formulaic's record of how it was made, and each factor."""
        tidy = {name: self._tidy(column(frame, name), name, rows) for name in self.sources}
        builder = PandasMaterializer(pd.DataFrame(tidy, range(len(frame))), {"C": _category})

        def factors() -> dict[str, Any]:
            return {name: own.values.__wrapped__ for name, own in builder.factor_cache.items()}

        try:
            with np.errstate(all="ignore"), warnings.catch_warnings():
                warnings.simplefilter("error", DataMismatchWarning)
                matrix: Any = builder.get_model_matrix(self.spec, output="numpy", na_action="raise")
        except DataMismatchWarning:
            for name, levels in self.levels().items():
                level_numbers(pd.Series(factors()[name]), levels, name)
            raise ValueError(tr("A column has values that its levels= leaves out.")) from None
        except (FormulaicError, TypeError) as error:
            raise ValueError(tr("The formula can't be worked out: {error}", error=error)) from None
        intercept = "1" in map(str, matrix.model_spec.formula)
        return np.asarray(matrix.__wrapped__, float)[:, intercept:], matrix.model_spec, factors()

    def _tidy(self, values: pd.Series, name: str, rows: NDArray[Any]) -> Any:
        """The fitted levels of a category. Numbers as floats, whose powers can't wrap round."""
        if (missing := values.isna().to_numpy()).any():
            raise ValueError(
                tr(
                    "The column {name!r} has a missing value in row {row}, counting from 0. Drop "
                    "such rows, or fill in the values.",
                    name=name,
                    row=rows[missing.argmax()],
                )
            )
        if levels := self.source_levels.get(name):
            ordered = getattr(values.dtype, "ordered", False)
            return pd.Categorical.from_codes(level_numbers(values, levels, name), levels, ordered)
        return values.to_numpy(bool) if values.dtype.kind == "b" else as_floats(values, name)


def _columns_named(side: Any, frame: pd.DataFrame) -> list[str]:
    """formulaic's own list misses x in poly(x, 2), and names such as scale or Sepal.Length."""
    names = set()
    for factor in (factor for term in side for factor in term.factors):
        if factor.eval_method.value == "lookup":
            names.add(factor.expr)
        elif factor.eval_method.value == "python":
            words = {"".join(groups) for groups in NAME.findall(factor.expr)}
            names |= words & {*frame.columns}
    return sorted(names)


def _category(values: Any, *args: Any, **options: Any) -> Any:
    """formulaic's C, with the levels that `fit` would find, and 2 rather than 2.0 as a name."""
    values = pd.Series(values)
    if values.dtype.kind == "f" and ((values % 1 == 0) & (values.abs() < 2**53)).all():
        values = values.astype(np.int64)
    values = values.astype("category")
    return C(values.cat.set_categories(find_levels(values, str(values.name))), *args, **options)
