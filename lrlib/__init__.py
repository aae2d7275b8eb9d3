"""Logistic regression, small enough to read: formulas, objectives, solvers, then fits."""

from lrlib import data
from lrlib.categorical import softmax
from lrlib.data import read_frame, read_table
from lrlib.features import polynomial_features
from lrlib.fitting import SeparationError, compare, fit, fit_formula, fit_one_vs_rest, fit_softmax
from lrlib.locale import set_language
from lrlib.logistic import add_intercept, cost, gradient, hessian, log_likelihood, sigmoid
from lrlib.objectives import Functions, LogLoss, SignedLogLoss, Softmax, SquaredError
from lrlib.scaling import standardise, to_raw_units
from lrlib.solvers import gradient_ascent, gradient_descent, minimize, newton, sgd
from lrlib.trace import Trace

__all__ = [
    "Functions",
    "LogLoss",
    "SeparationError",
    "SignedLogLoss",
    "Softmax",
    "SquaredError",
    "Trace",
    "add_intercept",
    "compare",
    "cost",
    "data",
    "fit",
    "fit_formula",
    "fit_one_vs_rest",
    "fit_softmax",
    "gradient",
    "gradient_ascent",
    "gradient_descent",
    "hessian",
    "log_likelihood",
    "minimize",
    "newton",
    "polynomial_features",
    "read_frame",
    "read_table",
    "set_language",
    "sgd",
    "sigmoid",
    "softmax",
    "standardise",
    "to_raw_units",
]
