"""What can be seen of a failure without knowing its cause."""

import inspect
from typing import Any

import numpy as np

from lrlib.exercises.checker.attempts import Attempt
from lrlib.exercises.checker.comparing import is_text, result_numbers
from lrlib.exercises.checker.feedback import Slip
from lrlib.exercises.checker.patterns import wrong_shape
from lrlib.locale import tr


def no_result(tried: list[Attempt], first: int) -> list[Slip]:
    """Why the attempt at `first` gave nothing to compare, where that is plain."""
    got = tried[first]
    if got.endless:
        words = tr(
            "Your function was still in a loop after several seconds, so we stopped it. Does "
            "anything inside the loop change the values that decide when it ends?"
        )
        return [Slip("endless_loop", words)]
    if got.missing.startswith("np."):
        words = tr("This version of numpy has no `{name}`.", name=got.missing)
        return [Slip("not_in_numpy", words)]
    if got.missing:
        words = tr(
            "The name `{name}` is not defined. Check its spelling, or define it first.",
            name=got.missing,
        )
        return [Slip("undefined_name", words)]
    if got.error == "UnboundLocalError":
        return [Slip("undefined_name", tr("A variable is used before it has been given a value."))]
    if got.error or got.value is not None:
        return []
    if any(each.value is not None for each in tried):
        words = tr("On this input your function returns nothing. Does every path end in `return`?")
        return [Slip("no_return", words)]
    if got.printed:
        words = tr(
            "Your function prints, but returns nothing. Use `return` to give the result back."
        )
        return [Slip("prints", words)]
    words = tr("Your function returns nothing. End it with `return` and the result.")
    return [Slip("no_return", words)]


def symptom(got: Attempt, key: Any, function: Any, names: list[str]) -> Slip:
    if got.error:
        if not accepts(function, len(names)):
            words = tr("Your function must take the arguments `{names}`.", names=", ".join(names))
            return Slip("signature", words)
        return Slip("crash", tr("Your function raised an error."))
    given, wanted = result_numbers(got.value), result_numbers(key)
    if wanted is not None and is_text(got.value):
        return Slip("text", tr("You return text, where numbers are wanted."))
    if given is not None and wanted is not None:
        if not np.isfinite(given).all():
            words = tr(
                "Your result is NaN or infinite. That comes from a log or root of a negative "
                "number, a log of 0, a division by 0 or an overflow."
            )
            return Slip("not_finite", words, got.undefined)
        if given.shape != wanted.shape:
            return wrong_shape(given, wanted)
    return Slip("unknown", tr("Here is the smallest input on which your result is wrong."))


def accepts(function: Any, count: int) -> bool:
    if inspect.isfunction(function):
        try:
            inspect.signature(function).bind(*range(count))
        except TypeError:
            return False
    return True
