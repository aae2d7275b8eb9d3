"""Explains wrong results from the results alone. A pattern must hold on every input.

A result is read past its packaging (a tuple, text, a shape), and its numbers are then compared with
the key's and with each known mistake's. So slips of different kinds are found together.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lrlib.common.types import Array
from lrlib.exercises.checker.attempts import Attempt
from lrlib.exercises.checker.comparing import as_numbers, is_finite, is_text, result_numbers, same
from lrlib.exercises.checker.feedback import Slip
from lrlib.locale import tr, translatable

NEARLY = 2e-3
SIGN = Slip("sign", translatable("Every number has the wrong sign."))
CLOSE = Slip(
    "nearly",
    translatable(
        "Your numbers differ slightly from the formula's. Look for a small constant that you "
        "added, such as one inside a log, and for clipping or rounding."
    ),
)
ALSO = Slip("", translatable("That is not the only problem."))
# Beside another slip, these fit too many unrelated functions to be evidence.
BY_CHANCE = {"factor", "offset", "times_columns", "over_columns", "times_shape"}
SIZES = {
    ("rows", 1): translatable(
        "Your result is m times too large, where m is the number of rows. Is there a sum where a "
        "mean is needed?"
    ),
    ("rows", -1): translatable(
        "Your result is m times too small, where m is the number of rows. Do you divide by m once "
        "too often? `mean` already divides by it."
    ),
    ("columns", 1): translatable(
        "Your result is too large by a factor that equals the number of columns."
    ),
    ("columns", -1): translatable(
        "Your result is too small by a factor that equals the number of columns."
    ),
    ("shape", 1): translatable(
        "You divide by the number of columns, where the number of rows is needed."
    ),
    ("one_fewer", 1): translatable(
        "Your result is m/(m − 1) times too large, as if you divided by m − 1."
    ),
}


@dataclass
class Evidence:
    """What the key and the known mistakes give on some inputs, to hold a learner's results to."""

    keys: list[Attempt]
    mistakes: list[tuple[Slip, list[Attempt]]]
    tables: list[tuple[int, int] | None]  # the rows and columns of each input's data
    tolerance: float

    def passes(self, tried: Sequence[Attempt]) -> bool:
        return self.alike(tried, self.keys)

    def alike(self, tried: Sequence[Attempt], others: Sequence[Attempt]) -> bool:
        return all(a.matches(b, self.tolerance) for a, b in zip(tried, others, strict=True))

    def known_mistake(self, tried: Sequence[Attempt]) -> list[Slip]:
        if any(not each.error and is_finite(each.value) for each in tried):
            for slip, results in self.mistakes:
                if self.alike(tried, results):
                    return [self.with_ratio(slip, tried[0].value)]
        return []

    def explain(self, tried: Sequence[Attempt]) -> list[Slip]:
        if (slips := self.known_mistake(tried)) or any(each.error for each in tried):
            return slips
        values, keys = [each.value for each in tried], [each.value for each in self.keys]
        if isinstance(keys[0], tuple):
            return self.explain_parts(values, keys)
        for packaging, read in unwrapped(values, keys):
            if (numbers := self.compare(read, keys)) is not None:
                return packaging + (numbers or [Slip("", tr("Otherwise the numbers are right."))])
        for slip, results in self.mistakes:
            if all(not each.error and is_finite(each.value) for each in results):
                theirs = [each.value for each in results]
                for packaging, read in unwrapped(values, theirs):
                    numbers = self.compare(read, theirs)
                    if numbers is None or any(each.name in BY_CHANCE for each in numbers):
                        continue
                    if not (numbers and "{ratio}" in slip.words):
                        also = [ALSO] if packaging or numbers else []
                        return [self.with_ratio(slip, read[0]), *also, *packaging, *numbers]
        return []

    def explain_parts(self, values: list[Any], keys: list[Any]) -> list[Slip]:
        """For a function that returns several results."""
        count = len(keys[0])
        if not all(isinstance(each, tuple | list) and len(each) == count for each in values):
            words = tr("Your function must return {count} results.", count=count)
            return [Slip("result_count", words)]
        slips = []
        for k in range(count):
            part = Evidence([Attempt(key[k]) for key in keys], [], self.tables, self.tolerance)
            if not part.passes(tried := [Attempt(value[k]) for value in values]):
                words = tr("Result {number} of your {count} is wrong.", number=k + 1, count=count)
                slips += [Slip(f"result_{k + 1}", words), *part.explain(tried)]
        return slips

    def compare(self, values: list[Any], keys: list[Any]) -> list[Slip] | None:
        """The slips that turn the keys into the values: none if they agree, None if unknown."""
        if all(same(v, k, self.tolerance) for v, k in zip(values, keys, strict=True)):
            return []
        given, wanted = arrays(values), arrays(keys)
        if not given or not wanted or [g.shape for g in given] != [w.shape for w in wanted]:
            return None
        got, key = (np.concatenate([each.ravel() for each in side]) for side in (given, wanted))
        if not np.isfinite(got).all() or len(np.unique(key)) < 3 or not got.any():
            return None
        for tolerance, loosely in [(self.tolerance, []), (NEARLY, [CLOSE])]:
            for slips, made in self.changes(wanted, got, key):
                if same(got, made, tolerance):
                    return [*slips, *loosely]
        return None

    def changes(
        self, wanted: list[Array], got: Array, key: Array
    ) -> Iterator[tuple[list[Slip], Array]]:
        """Simple changes to the key's numbers, with the simplest first."""
        factors: list[tuple[list[Slip], Any]] = [([], 1)]
        if len(tables := [table for table in self.tables if table]) == len(wanted):
            m, d = np.repeat(tables, [each.size for each in wanted], axis=0).T.astype(float)
            sizes = {"rows": m, "columns": d, "shape": m / d, "one_fewer": m / (m - 1).clip(1)}
            for (size, power), words in SIZES.items():
                name = f"times_{size}" if power > 0 else f"over_{size}"
                if np.ptp(sizes[size]):  # or it is only a constant
                    factors.append(([Slip(name, tr(words))], sizes[size] ** power))
        for slips, factor in factors:
            yield slips, factor * key
            yield [*slips, SIGN], -factor * key
        for slips, factor in factors[:2]:
            ratio = got @ (factor * key) / np.sum((factor * key) ** 2)
            words = tr(
                "Every number is multiplied by {ratio:.3g}: look for a factor that is wrong.",
                ratio=ratio,
            )
            if abs(abs(ratio) - 1) > NEARLY:
                yield [*slips, Slip("factor", words)], ratio * factor * key
        if abs(offset := np.mean(got - key)) > NEARLY * np.abs(key).max():
            words = tr("Every number has {offset:.3g} added to it.", offset=offset)
            yield [Slip("offset", words)], key + offset

    def with_ratio(self, slip: Slip, value: Any) -> Slip:
        given, wanted = as_numbers(value), as_numbers(self.keys[0].value)
        ratio = tr("many")
        if given is not None and wanted is not None and given.size and wanted.any():
            ratio = f"{np.abs(given).max() / np.abs(wanted).max():.3g}"
        return slip._replace(words=slip.words.replace("{ratio}", ratio))


def arrays(values: list[Any]) -> list[Array]:
    """Each value as numbers, or nothing if any of them is not."""
    made = [numbers for value in values if (numbers := result_numbers(value)) is not None]
    return made if len(made) == len(values) else []


def unwrapped(values: list[Any], keys: list[Any]) -> Iterator[tuple[list[Slip], list[Any]]]:
    """Each way of reading the results, with the slips that it overlooks."""
    yield from reshaped(values, keys)
    if all(map(is_text, values)) and not is_text(keys[0]):
        words = tr("You return text, not a number. Leave out `str` and any formatting.")
        yield [Slip("text", words)], [as_numbers(each) for each in values]
    if all(isinstance(each, tuple | dict) for each in values):
        parts = [list(each.values() if isinstance(each, dict) else each) for each in values]
        for k in range(min(map(len, parts)) if max(map(len, parts)) < 5 else 0):
            words = tr(
                "You return several things. Return only number {number}, counting from 1.",
                number=k + 1,
            )
            if len(parts[0]) == 1:
                words = tr("Your result is wrapped in a tuple or a dict. Is there a stray comma?")
            for slips, read in reshaped([each[k] for each in parts], keys):
                yield [Slip("several_results", words), *slips], read


def reshaped(values: list[Any], keys: list[Any]) -> Iterator[tuple[list[Slip], list[Any]]]:
    yield [], values
    given, wanted = arrays(values), arrays(keys)
    if not given or not wanted:
        if all(isinstance(each, np.ndarray) and each.ndim > 1 for each in values):
            yield [wrong_shape(values[0], keys[0])], [each.squeeze() for each in values]
        return
    shape = wrong_shape(given[0], wanted[0])
    ways: list[tuple[list[Slip], Callable[[Array], Any]]] = [([shape], np.squeeze)]
    if all(each.ndim == 2 for each in given):
        ways.append(([Slip("transposed", tr("Your rows and columns are swapped."))], np.transpose))
    if all(g.squeeze().ndim > w.ndim for g, w in zip(given, wanted, strict=True)):
        words = tr("You return every step on the way, and only the last is wanted.")
        ways.append(([Slip("history", words)], lambda a: a[-1].squeeze()))
        words = tr("You return the separate terms, before they are combined.")
        for axis in (0, -1):
            for reduce in (np.sum, np.mean):
                ways.append(([shape, Slip("not_summed", words)], partial(reduce, axis=axis)))
    if all(each.size for each in given):
        for slips, way in ways:
            yield slips, [way(each) for each in given]


def wrong_shape(value: Any, key: Any) -> Slip:
    shapes = {"shape": np.shape(value), "wanted": np.shape(key)}
    if np.ndim(key):
        words = tr("Your result has shape {shape}, where {wanted} is wanted.", **shapes)
    else:
        words = tr("Your result has shape {shape}, and one number is wanted.", **shapes)
    return Slip("shape", words)
