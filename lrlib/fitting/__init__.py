"""The fits to trust. Code outside this package imports only the names below.

A fit goes from inputs.py through solver.py, which calls on redundancy.py, newton.py and
separation.py, to models.py. None of that needs speedups/.
"""

from lrlib.fitting.comparison import Comparison, compare
from lrlib.fitting.formula import fit_formula
from lrlib.fitting.labels import as_labels
from lrlib.fitting.models import BinaryModel, Model, fit
from lrlib.fitting.multiclass import OneVsRestModel, SoftmaxModel, fit_one_vs_rest, fit_softmax
from lrlib.fitting.separation import SeparationError
from lrlib.fitting.summary import Z_95

__all__ = [
    "Z_95",
    "BinaryModel",
    "Comparison",
    "Model",
    "OneVsRestModel",
    "SeparationError",
    "SoftmaxModel",
    "as_labels",
    "compare",
    "fit",
    "fit_formula",
    "fit_one_vs_rest",
    "fit_softmax",
]
