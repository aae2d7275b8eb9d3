"""Exercises whose answer is a value: a number, a letter, or a setting that the checker tries."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lrlib.common.types import Array
from lrlib.exercises.checker.comparing import as_numbers
from lrlib.exercises.checker.exercise import Exercise
from lrlib.exercises.checker.feedback import Feedback, Slip, wrong
from lrlib.locale import tr

EXACT = 9  # significant figures: only the rounding of floats is forgiven


def plain(typed: Any) -> Any:
    """Text with the full-width signs of a Chinese keyboard, and a real minus sign, as ASCII."""
    if isinstance(typed, list | tuple):
        return [plain(each) for each in typed]
    if not isinstance(typed, str):
        return typed
    return unicodedata.normalize("NFKC", typed).replace("−", "-").replace("。", ".")


def read_numbers(answer: Any, like: Any) -> Array | Feedback:
    """The answer as numbers in the shape of the key, or feedback on what is wanted."""
    numbers = as_numbers(plain(answer))
    if numbers is None or numbers.size != np.size(like) or np.isnan(numbers).any():
        words = tr(
            "The answer here is a list of {count} numbers, and yours is:", count=np.size(like)
        )
        if np.size(like) == 1:
            words = tr("The answer here is a single number, and yours is:")
        return wrong(Slip("not_numbers", words, repr(answer)[:200]))
    return numbers.reshape(np.shape(like))


@dataclass(kw_only=True)
class Number(Exercise):
    """A number, or a tuple of them, to the precision that the question asks for."""

    figures: int | None = 3  # significant figures, or None for an exact answer
    decimals: int | None = None  # decimal places, in place of `figures`

    def judge(self, answer: Any) -> Feedback:
        if isinstance(given := read_numbers(answer, self.answer), Feedback):
            return given
        if self.agree(given, self.answer):
            return self.right()
        # A slip is still recognised when it has been rounded more than was asked.
        for agree in (self.agree, roughly):
            if agree(given, self.answer):
                return wrong(self.imprecise())
            for slip, value in [*self.known_slips(), *self.common_slips()]:
                if agree(given, value):
                    return wrong(slip)
        if (right := self.agreeing(given, self.answer)).any():
            places = ", ".join(str(k + 1) for k in np.flatnonzero(~right))
            words = tr(
                "Some of your numbers are right. Counting from 1, check these: {places}.",
                places=places,
            )
            return wrong(Slip("some_entries", words))
        return self.unknown()

    def agree(self, given: Array, key: Any) -> bool:
        return bool(self.agreeing(given, key).all())

    def agreeing(self, given: Array, key: Any) -> np.ndarray:
        """Which entries round to the same digits, or are within half a unit of the last one."""
        key = np.asarray(key, dtype=float)
        if self.decimals is None:
            unit = np.minimum(*(last_digit(each, self.figures or EXACT) for each in (given, key)))
        else:
            unit = np.array(10.0**-self.decimals)
        with np.errstate(all="ignore"):
            near = np.abs(given - key) <= 0.500001 * unit
            alike = np.isfinite(key) & (np.round(given / unit) == np.round(key / unit))
        return near | alike | (given == key)

    def imprecise(self) -> Slip:
        if self.decimals == 1:
            words = tr("That is close. It must be right to one decimal place.")
        elif self.decimals is not None:
            words = tr(
                "That is close. It must be right to {decimals} decimal places.",
                decimals=self.decimals,
            )
        elif self.figures:
            words = tr(
                "That is close. It must be right to {figures} significant figures.",
                figures=self.figures,
            )
        else:
            words = tr("That is close, but this question has an exact answer.")
        return Slip("precision", words)

    def common_slips(self) -> Iterator[tuple[Slip, Array]]:
        key = np.asarray(self.answer, dtype=float)
        yield Slip("sign", tr("The size is right, but the sign is not.")), -key
        if key.ndim == 1:
            yield Slip("order", tr("The numbers are right, but in reverse order.")), key[::-1]
        if np.all(np.abs(key) < 1):
            words = tr("That is 100 times too large. Give a plain number, not a percentage.")
            yield Slip("percentage", words), 100 * key
        if key.ndim == 0 and 0 < key < 0.5 and roughly(key, 10.0 ** (k := round(np.log10(key)))):
            words = tr("In Python `^` is not a power. Write `10**-3` or `1e-3` for 10⁻³.")
            yield Slip("caret", words), np.array(10 ^ k)

    def worked(self) -> Feedback:
        key = np.ravel(self.answer)
        if self.decimals is None:
            numbers = [f"{each:.{(self.figures or EXACT) + 2}g}" for each in key]
        else:
            numbers = [f"{each:.{self.decimals}f}" for each in key]
        return self.reasoned(tr("{numbers}.", numbers=", ".join(numbers)))


def last_digit(numbers: Array, figures: int) -> Array:
    """The place value of the last significant figure."""
    size = np.where((numbers == 0) | np.isinf(numbers), 0.1, np.abs(numbers))
    return 10 ** (np.floor(np.log10(size)) - figures + 1)


def roughly(given: Array, key: Any) -> bool:
    """Within 1%, or the same to two significant figures."""
    key = np.asarray(key, dtype=float)
    room = np.maximum(0.01 * np.abs(key), last_digit(key, 2) / 2)
    return bool(np.isfinite(key).all() and np.all(np.abs(given - key) <= room))


@dataclass(kw_only=True)
class Choice(Exercise):
    """A letter. The lesson lists the options, and each wrong one has its own diagnosis."""

    def judge(self, answer: Any) -> Feedback:
        if (letter := as_letter(answer)) == as_letter(self.answer):
            return self.right()
        slips = {as_letter(option): slip for slip, option in self.known_slips()}
        if letter in slips:
            return wrong(slips[letter])
        if not slips:
            return self.unknown()
        letters = ", ".join(f'"{each}"' for each in sorted([as_letter(self.answer), *slips]))
        return wrong(Slip("not_an_option", tr("Answer with one of {letters}.", letters=letters)))

    def worked(self) -> Feedback:
        return self.reasoned(tr("({letter}).", letter=self.answer))


def as_letter(answer: Any) -> str:
    return plain(str(answer)).strip(" \t\n()[].,'\"“”\u2018’【】「」、").lower()


@dataclass(kw_only=True)
class Experiment(Exercise):
    """Any numbers that make something happen. `run` tries them, and returns the fault or None."""

    run: Callable[[Array], str | None]

    def judge(self, answer: Any) -> Feedback:
        if isinstance(given := read_numbers(answer, self.answer), Feedback):
            return given
        if not np.isfinite(given).all():
            return wrong(Slip("not_numbers", tr("The numbers must be finite.")))
        if not (fault := tr(self.run(given) or "")):
            return self.right()
        slips = {slip.words: slip for slip, _ in self.known_slips()}
        return wrong(slips.get(fault, Slip("experiment", fault)))

    def worked(self) -> Feedback:
        return self.reasoned(tr("One answer is {answer}.", answer=self.answer))
