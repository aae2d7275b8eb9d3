"""What every kind of exercise has, and the record of those that a lecturer declares."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Self

from lrlib.common.text import sentences
from lrlib.exercises.checker.feedback import Feedback, Slip, wrong
from lrlib.locale import tr

declared: dict[str, "Exercise"] = {}


@contextmanager
def collecting() -> Iterator[dict[str, "Exercise"]]:
    """A dict that ends up with the exercises declared in the block. `check` then forgets them."""
    before = dict(declared)
    found: dict[str, Exercise] = {}
    declared.clear()
    try:
        yield found
    finally:
        found.update(declared)
        declared.clear()
        declared.update(before)


class Mistake:
    """A diagnosis that does not give the answer away, and the wrong answers that earn it."""

    def __init__(self, why: str, *answers: Any) -> None:
        self.why, self.answers = why, answers


@dataclass(kw_only=True)
class Exercise(ABC):
    name: str
    answer: Any
    question: str = ""  # Markdown, for homework that is declared away from any notebook
    hints: Sequence[str] = ()  # a nudge, then the method
    reasoning: str = ""  # shown with the solution, and to whoever gets it right
    mistakes: Sequence[Mistake] = ()
    marking: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        declarer = sys._getframe(2).f_globals.get("__name__", "")
        if not declarer.startswith("lrlib."):
            declared[self.name] = self

    @abstractmethod
    def judge(self, answer: Any) -> Feedback: ...

    @abstractmethod
    def worked(self) -> Feedback: ...

    def wording(self) -> list[str]:
        """The English that is declared here. It is translated when it is shown."""
        return [self.question, *self.hints, self.reasoning, *(each.why for each in self.mistakes)]

    def check(self, answer: Any) -> Feedback:
        return self.untried() if is_blank(answer) else self.judge(answer)

    def for_marking(self, seed: int) -> Self:
        """A copy whose feedback keeps the answer back. A function also gets unseen inputs."""
        marked = copy(self)
        marked.marking = True
        return marked

    def mark(self, answer: Any, seed: int) -> Feedback:
        return self.for_marking(seed).check(answer)

    def untried(self) -> Feedback:
        if self.marking or not self.hints:
            return Feedback("untried", tr("Put your answer in place of `None`."))
        words = tr('Put your answer in place of `None`, or try `hint("{name}")`.', name=self.name)
        return Feedback("untried", words)

    def right(self) -> Feedback:
        return Feedback("right", "" if self.marking else tr(self.reasoning))

    def reasoned(self, answer: str) -> Feedback:
        return Feedback("solution", sentences(answer, tr(self.reasoning)))

    def unknown(self) -> Feedback:
        words = tr("That is not the answer, and we cannot tell what went wrong.")
        if self.hints and not self.marking:
            words = sentences(words, tr('Try `hint("{name}")`.', name=self.name))
        return wrong(Slip("unknown", words))

    def wrong_answers(self) -> list[tuple[str, Any]]:
        return [(slip.words, answer) for slip, answer in self.known_slips()]

    def known_slips(self) -> list[tuple[Slip, Any]]:
        return [
            (Slip(f"mistake_{k}", tr(mistake.why)), answer)
            for k, mistake in enumerate(self.mistakes, 1)
            for answer in mistake.answers
        ]


def is_blank(answer: Any) -> bool:
    if isinstance(answer, list | tuple):
        return all(map(is_blank, answer))
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip())
