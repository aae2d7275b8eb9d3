"""The one look of the course. Colours are told apart by the colour-blind, and shapes back them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.font_manager import fontManager

from lrlib import locale
from lrlib.common.types import Array

INK, GREY, FAINT = "#1F2430", "#6B7280", "#D5D9E0"
BLUE, VERMILION, GREEN, PINK, AMBER = "#0072B2", "#D55E00", "#009E73", "#C2639B", "#C98500"
PURPLE, SKY, SLATE = "#5B2E91", "#3A9BD5", "#35507A"

CLASS_COLOURS = [BLUE, VERMILION, GREEN, PINK, AMBER]
CLASS_MARKERS = ["o", "^", "s", "D", "P"]

SOLVERS: dict[str, dict[str, Any]] = {
    "gradient ascent": {"color": AMBER, "marker": "o"},
    "Newton": {"color": PURPLE, "marker": "D"},
    "SGD": {"color": SKY, "marker": "."},
    "CG": {"color": GREEN, "marker": "v"},
    "BFGS": {"color": PINK, "marker": "s"},
    "L-BFGS": {"color": SLATE, "marker": "P"},
}
LOG_LOSS, SQUARED_ERROR = SLATE, PINK

FONTS, CHINESE = locale.FOLDER / "fonts", "Noto Sans SC Subset"
for file in sorted(FONTS.glob("*.otf")):
    fontManager.addfont(file)

# Matplotlib's own font and ours. Then, for rarer characters, those of Linux, Windows and macOS.
FAMILIES = [
    *("DejaVu Sans", CHINESE),
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "WenQuanYi Zen Hei"),
    *("Microsoft YaHei", "SimHei", "Yu Gothic", "Malgun Gothic"),
    *("PingFang SC", "Hiragino Sans GB", "Heiti TC", "Arial Unicode MS"),
]

RC: dict[Any, Any] = {
    "font.family": FAMILIES[:2],  # by name: "sans-serif" would follow the user's settings
    "font.size": 11,
    "text.color": INK,
    "axes.titlesize": 11.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titlepad": 12,  # room for a ring on the top edge
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "lines.linewidth": 2.4,
    "lines.solid_capstyle": "round",
}


def as_typed() -> dict[str, Any]:
    """Text settings for a user's own words. Naming a font that is absent would log a warning."""
    installed = {font.name for font in fontManager.ttflist}
    return {"parse_math": False, "family": [name for name in FAMILIES if name in installed]}


def tint(colour: str, strength: float) -> Array:
    """The colour thinned with white: 0 is white and 1 is the colour itself."""
    return 1 - strength * (1 - np.array(to_rgb(colour)))


def number(value: float, spec: str = ".3g") -> str:
    """A number as a book would print it: a real minus sign, and 3×10⁻⁵ for 3e-05."""
    digits, _, power = format(value, "z" + spec).partition("e")
    return digits.replace("-", "−") + (f"×{power_of_ten(int(power))}" if power else "")


def power_of_ten(power: int) -> str:
    raised = str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"10{raised}" if power else "1"


def pair(values: Any, spec: str = ".2f") -> str:
    return f"({', '.join(number(value, spec) for value in values)})"


def as_printed(values: Any, spec: str) -> Array:
    return np.reshape([float(format(each, spec)) for each in np.ravel(values)], np.shape(values))


def checkable(
    operation: Callable[[Array], Any], terms: Any, answer: str = ".2f", least: int = 0
) -> str:
    """A format for the terms of a calculation, such that a reader who works it from the printed
    terms gets the printed answer. It has the answer's digits, or `least`, and more if need be."""
    right = as_printed(operation(np.asarray(terms)), answer)
    for spec in (f".{digits}{answer[-1]}" for digits in range(least or int(answer[1:-1]), 18)):
        if np.array_equal(as_printed(operation(as_printed(terms, spec)), answer), right):
            break
    return spec
