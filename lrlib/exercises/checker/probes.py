"""Explains a wrong function by trying it again, with its inputs or its notebook changed."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from operator import itemgetter
from typing import Any

import numpy as np

from lrlib.exercises.checker.attempts import Attempt, attempt, attempts
from lrlib.exercises.checker.cases import Case, table_in
from lrlib.exercises.checker.comparing import is_finite, result_numbers, same
from lrlib.exercises.checker.feedback import Slip
from lrlib.exercises.checker.patterns import ALSO, BY_CHANCE, Evidence
from lrlib.exercises.checker.repairs import repair
from lrlib.exercises.checker.source import global_names, own_functions
from lrlib.locale import tr

Adapted = tuple[Slip, Callable[..., Any]]


@dataclass
class Probes:
    function: Callable[..., Any]
    key: Callable[..., Any]
    names: list[str]  # of the key's parameters
    cases: list[Case]
    tried: list[Attempt]
    evidence: Evidence
    wider_trial: Callable[[list[Case]], tuple[list[Case], Evidence]]

    def investigate(self) -> list[Slip]:
        return (
            self.unrepeatable()
            or self.cured_by(self.with_inputs_rearranged())
            or self.scaled_argument()
            or self.unused_argument()
            or self.edit_or_shape()
            or self.one_size_only()
        )

    def edit_or_shape(self) -> list[Slip]:
        """An edit that cures it says more than a shape that does: it gives the line."""
        # An edit that passes by luck is unlikely to pass on unseen inputs too.
        edit = repair(self.function, *self.wider_trial(self.cases))
        if edit and ALSO not in edit:
            return edit
        return self.cured_by(self.with_inputs_reshaped()) or edit

    def cured_by(self, adaptations: Iterator[Adapted]) -> list[Slip]:
        """The one that makes the function right, or leaves only slips that we can name."""
        partly: list[Slip] = []
        for slip, adapted in adaptations:
            again = attempts(adapted, self.cases, probing=True)
            if self.evidence.passes(again):
                return [slip]
            if not partly and not self.evidence.alike(again, self.tried):
                others = self.evidence.explain(again)
                vague = (name in BY_CHANCE or name.startswith("result_") for name, _, _ in others)
                if others and not any(vague):
                    partly = [slip, ALSO, *others]
        return partly

    def notebook_variables(self) -> Iterator[tuple[dict[str, Any], str]]:
        for each in own_functions(self.function):
            for name in global_names(each):
                if isinstance(each.__globals__.get(name), int | float | list | np.ndarray):
                    yield each.__globals__, name

    def with_globals_replaced(self) -> Iterator[Adapted]:
        picks: list[Callable[[Case], Any]] = [itemgetter(k) for k in range(len(self.names))]
        if all(map(table_in, self.cases)):
            picks += [partial(size_of_table, 0), partial(size_of_table, 1)]
        for namespace, name in self.notebook_variables():
            words = tr(
                "Your function uses the notebook's variable `{name}`, which does not change "
                "with the input. Get that value from the function's own arguments.",
                name=name,
            )
            for pick in picks:
                if np.ndim(namespace[name]) == np.ndim(np.array(pick(self.cases[0]), dtype=object)):
                    replaced = partial(with_global, self.function, namespace, name, pick)
                    yield Slip("global_variable", words), replaced

    def with_inputs_rearranged(self) -> Iterator[Adapted]:
        function, names = self.function, self.names
        theirs = parameters(function)
        if theirs != names and len(theirs) == len(names) <= 5:
            words = tr(
                "Your arguments are in another order. They must be `{names}`.",
                names=", ".join(names),
            )
            for order in permutations(range(len(names))):
                yield Slip("argument_order", words), partial(reordered, function, order)
        for k, name in enumerate(names):
            if all(dimensions(case[k]) == 2 and np.all(case[k][:, 0] == 1) for case in self.cases):
                words = tr(
                    "You add an intercept, but `{name}` already has its column of ones.", name=name
                )
                without = partial(changing, function, k, lambda table: table[:, 1:])
                yield Slip("second_intercept", words), without

    def with_inputs_reshaped(self) -> Iterator[Adapted]:
        function, names = self.function, self.names
        flat = [k for k, each in enumerate(self.cases[0]) if dimensions(each) == 1]
        for chosen in dict.fromkeys([*((k,) for k in flat), tuple(flat)]):
            listed = ", ".join(f"`{names[k]}`" for k in chosen)
            words = tr(
                "Your code needs a column, of shape (n, 1), for {listed}. Here vectors are "
                "flat, of shape (n,). Mixing the two makes numpy pair every entry with every "
                "other.",
                listed=listed,
            )
            yield Slip("needs_columns", words), partial(with_columns, function, chosen)
        for k, name in enumerate(names):
            if all(dimensions(case[k]) == 2 for case in self.cases):
                words = tr(
                    "Your code treats the rows of `{name}` as columns. Check each `.T`.", name=name
                )
                yield Slip("input_transposed", words), partial(changing, function, k, np.transpose)

    def unused_argument(self) -> list[Slip]:
        """An argument whose values change the key's result, and never the learner's."""
        results = [result_numbers(each.value) for each in self.tried]
        if any(each is None or not is_finite(each) for each in results):
            return []
        if all(each is not None and np.all(each == np.round(each)) for each in results):
            return []  # labels and zeros can stay the same by chance
        slips = []
        for k, name in enumerate(self.names):
            if all(nudged(case[k]) is not None for case in self.cases):
                keys, again = (
                    attempts(partial(changing, each, k, nudged), self.cases, probing=True)
                    for each in (self.key, self.function)
                )
                alike = (same(a.value, b.value, 0) for a, b in zip(again, self.tried, strict=True))
                if not self.evidence.passes(keys) and all(alike):
                    words = tr(
                        "The values in `{name}` make no difference to your result.", name=name
                    )
                    slips.append(Slip("unused_argument", words))
        return slips

    def scaled_argument(self) -> list[Slip]:
        """A setting, such as a step size or a count, that acts as if it had another value."""
        for k, name in enumerate(self.names):
            changes: list[tuple[str, Callable[[Any], Any]]] = []
            if all(type(case[k]) is int for case in self.cases):
                changes = [(f"{name} + 1", lambda n: n + 1), (f"{name} - 1", lambda n: n - 1)]
            elif all(type(case[k]) in (int, float) for case in self.cases):
                changes = [(f"2 * {name}", lambda v: 2 * v), (f"{name} / 2", lambda v: v / 2)]
            for formula, change in changes:
                keys = attempts(partial(changing, self.key, k, change), self.cases, probing=True)
                if not any(each.error for each in keys) and self.evidence.alike(self.tried, keys):
                    words = tr(
                        "Your result would be right for `{formula}` in place of `{name}`.",
                        formula=formula,
                        name=name,
                    )
                    return [Slip("changed_setting", words)]
        return []

    def one_size_only(self) -> list[Slip]:
        """Right on every input with a certain number of columns, and on no other."""
        sizes: dict[bool, list[int]] = {True: [], False: []}
        for case, got, key in zip(self.cases, self.tried, self.evidence.keys, strict=True):
            sizes[got.matches(key, self.evidence.tolerance)].append(size_of_table(1, case))
        right, others = sizes[True], sizes[False]
        if len(set(right)) != 1 or len(set(others)) < 2 or right[0] in others:
            return []
        words = tr(
            "Of the inputs that we tried, your function is right only on those with {count} "
            "columns. It must work for any number of columns.",
            count=right[0],
        )
        return [Slip("one_size", words)]

    def unrepeatable(self) -> list[Slip]:
        again = attempt(self.function, self.cases[0], probing=True).value  # None after an error
        if not is_finite(again) or same(again, self.tried[0].value, 1e-9):
            return []
        words = tr(
            "Your function gives another result when it is called again with the same input. "
            "Does it use random numbers, or keep something from one call to the next?"
        )
        return [Slip("unrepeatable", words)]


def parameters(function: Callable[..., Any]) -> list[str]:
    with suppress(ValueError, TypeError):  # some built-in functions have no signature
        return list(inspect.signature(function).parameters)
    return []


def dimensions(value: Any) -> int:
    return value.ndim if isinstance(value, np.ndarray) else 0


def size_of_table(axis: int, case: Case) -> int:
    return (table_in(case) or (0, 0))[axis]


def nudged(value: Any) -> Any:
    """Another valid value of the same shape, or None if we know of none."""
    if type(value) in (int, float):
        return value + 1
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "fi" or not value.size:
        return None
    if value.ndim == 1 and np.all(value == np.round(value)):  # labels: change one, keep the set
        return np.where(np.arange(len(value)) == value.argmin(), value.max(), value)
    return value * np.linspace(0.7, 0.9, value.size).reshape(value.shape)


def changing(function: Callable[..., Any], k: int, change: Callable[[Any], Any], *case: Any) -> Any:
    return function(*case[:k], change(case[k]), *case[k + 1 :])


def reordered(function: Callable[..., Any], order: tuple[int, ...], *case: Any) -> Any:
    return function(*(case[k] for k in order))


def with_columns(function: Callable[..., Any], chosen: tuple[int, ...], *case: Any) -> Any:
    result = function(*(each[:, None] if k in chosen else each for k, each in enumerate(case)))
    return np.squeeze(result) if isinstance(result, np.ndarray) else result


def with_global(
    function: Callable[..., Any],
    namespace: dict[str, Any],
    name: str,
    pick: Callable[[Case], Any],
    *case: Any,
) -> Any:
    before, namespace[name] = namespace[name], pick(case)
    try:
        return function(*case)
    finally:
        namespace[name] = before
