"""The same fit from a formula such as "y ~ a * C(b)", whose columns formulaic builds."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrlib.fitting.counts import as_counts
from lrlib.fitting.inputs import Data, require_one_index
from lrlib.fitting.models import BinaryModel, solve_two_classes
from lrlib.fitting.solution import Solution
from lrlib.fitting.solver import Solver
from lrlib.fitting.speedups import make_solver
from lrlib.locale import tr


class FormulaModel(BinaryModel):
    """It predicts on a data frame with the columns that the formula's right side names."""

    def __init__(self, solver: Solver, solution: Solution, formula: str, terms: Any) -> None:
        super().__init__(solver, solution)
        self.formula, self.levels, self._terms = formula, terms.levels(), terms

    def _read(self, X: ArrayLike) -> NDArray[Any]:
        return super()._read(self._terms.read(X))


def fit_formula(
    formula: str,
    frame: Any,
    l2: float = 0.0,
    weights: ArrayLike | str | None = None,
    trials: ArrayLike | str | None = None,
) -> FormulaModel:
    """`fit`, on the columns of a data frame that a formula names. So may `weights` and `trials`."""
    from lrlib.fitting import terms  # it loads pandas, SciPy and formulaic

    frame = terms.as_frame(frame)
    counts = {"weights": weights, "trials": trials}
    left, right = terms.parse(formula, frame, [c for c in counts.values() if isinstance(c, str)])
    used = np.ones(len(frame), bool)
    for name, given in counts.items():
        if given is not None:
            counts[name] = given = terms.column(frame, given) if isinstance(given, str) else given
            used &= as_counts(given, len(frame), name) > 0
    require_one_index(frame=frame, **counts)
    if not used.any():
        raise ValueError(tr("The frame has no rows, or none with a weight and trials above zero."))
    features = terms.Terms(right)
    X, categories = features.learn(frame, used)
    data = Data(X, terms.response(left, frame), features.names, **counts)
    rows = slice(None) if data.rows is None else used.cumsum()[data.rows] - 1
    data.categories = {name: values.iloc[rows] for name, values in categories.items()}
    solver = make_solver(data, l2)
    solution = solve_two_classes(solver)
    solver.warn()
    return FormulaModel(solver, solution, formula, features)
