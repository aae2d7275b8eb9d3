"""The exercises: `check` an answer, ask for a `hint`, read the `solution`, see your `progress`."""

import difflib
import pkgutil
import re
from collections import Counter
from functools import cache
from importlib import import_module, resources
from typing import Any

from lrlib.common.text import sentences
from lrlib.exercises.checker import Exercise, Feedback
from lrlib.exercises.checker.exercise import collecting, declared
from lrlib.exercises.checker.feedback import LOOKS
from lrlib.locale import tr

__all__ = [
    "Feedback",
    "catalogue",
    "check",
    "collecting",
    "find",
    "hint",
    "lesson_exercises",
    "progress",
    "solution",
]

_hints_given: Counter[str] = Counter()
_verdicts: dict[str, str] = {}


def check(name: str, answer: Any = None) -> Feedback:
    """Whether the answer is right and, if it is not, what can be said about why."""
    feedback = find(name).check(answer)
    _verdicts[name] = feedback.kind
    return feedback


def hint(name: str) -> Feedback:
    """The next hint: first a nudge, then the method. Asking again goes round once more."""
    hints = find(name).hints
    if not hints:
        return Feedback("hint", tr("This exercise has no hints."))
    k = _hints_given[name] % len(hints)
    _hints_given[name] += 1
    if k + 1 < len(hints):
        then = tr("({k} of {count}. Ask again for the next.)", k=k + 1, count=len(hints))
    else:
        then = tr('({k} of {k}. Next: `solution("{name}")`.)', k=k + 1, name=name)
    return Feedback("hint", sentences(tr(hints[k]), then))


def solution(name: str) -> Feedback:
    """The worked answer, with its reasoning."""
    return find(name).worked()


def progress() -> Feedback:
    """The last verdict on each exercise of this notebook, since its kernel started."""
    # A lesson may ask again for an earlier one's exercise, so the lesson is the commonest module.
    lessons = Counter(_lessons()[name] for name in _verdicts if name in _lessons())
    lesson = [e.name for module, _ in lessons.most_common(1) for e in lesson_exercises(module)]
    kinds = {name: _verdicts.get(name, "untried") for name in [*lesson, *declared, *_verdicts]}
    if not kinds:
        words = tr("Nothing is checked yet. Run the cells above this one first.")
        return Feedback("progress", words)
    passed, width = list(kinds.values()).count("right"), max(map(len, kinds))
    rows = "\n".join(f"{name:{width}}  {tr(LOOKS[kind][0])}" for name, kind in kinds.items())
    words = tr("You have passed {passed} of {count} exercises.", passed=passed, count=len(kinds))
    return Feedback("progress", words, rows)


def find(name: str) -> Exercise:
    """Your own exercise of that name, or else the course's. Only its lesson is imported."""
    if not isinstance(name, str):
        raise TypeError(tr('The name of the exercise comes first, in quotes: check("cost", cost).'))
    if name in declared:
        return declared[name]
    if name not in _lessons():
        (nearest,) = difflib.get_close_matches(name.lower(), [*_lessons(), *declared], 1, 0)
        raise ValueError(
            tr(
                "There is no exercise called {name!r}. Did you mean {nearest!r}?",
                name=name,
                nearest=nearest,
            )
        )
    return {each.name: each for each in lesson_exercises(_lessons()[name])}[name]


def lesson_exercises(module: str) -> list[Exercise]:
    """The exercises of one lesson, whose module is named like its notebook, without the number."""
    return import_module(f"{__name__}.{module}").EXERCISES


def modules() -> list[str]:
    return list(dict.fromkeys(_lessons().values()))


def catalogue() -> dict[str, Exercise]:
    """Every exercise of the course, by name."""
    return {each.name: each for module in modules() for each in lesson_exercises(module)}


@cache
def _lessons() -> dict[str, str]:
    """The module of each exercise, read from the source: importing some would load SciPy."""
    found = (info.name for info in pkgutil.iter_modules(__path__) if not info.ispkg)
    folder = resources.files(__name__)
    return {
        name: module
        for module in found
        for name in re.findall(r'\bname="(\w+)"', (folder / f"{module}.py").read_text("utf-8"))
    }
