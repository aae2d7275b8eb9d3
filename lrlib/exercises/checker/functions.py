"""Exercises whose answer is a function. A cause is named only if it explains every result."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from lrlib.common.text import width
from lrlib.exercises.checker.attempts import Attempt, attempt, attempts
from lrlib.exercises.checker.cases import Case, jittered, table_in
from lrlib.exercises.checker.comparing import is_finite
from lrlib.exercises.checker.exercise import Exercise, is_blank
from lrlib.exercises.checker.feedback import Feedback, Slip, wrong
from lrlib.exercises.checker.patterns import Evidence
from lrlib.exercises.checker.probes import Probes, parameters
from lrlib.exercises.checker.solutions import listing
from lrlib.exercises.checker.source import is_stub
from lrlib.exercises.checker.symptoms import no_result, symptom
from lrlib.locale import tr, translatable

SLOW = 0.1  # seconds a call: a slower function is not run hundreds of times to find its slip


@dataclass(kw_only=True)
class Function(Exercise):
    """`answer` and each mistake are functions. A diagnosis may hold {ratio}: yours over the key."""

    cases: Sequence[Case]  # arguments, smallest first
    extremes: Sequence[Case] = ()  # tried last, and nothing may overflow on them
    overflow: str = translatable("Something overflows at large scores.")
    tolerance: float = 1e-6
    # For homework. One unseen case, if `jittered` cases will not do; and the functions of lrlib
    # that do the whole job, besides one named like the answer. "cost(l2)" is cost with a penalty.
    fresh: Callable[[np.random.Generator], Case] | None = None
    library: Sequence[str] = ()

    def wording(self) -> list[str]:
        arguments = (each for case in [*self.cases, *self.extremes] for each in case)
        return [*super().wording(), self.overflow, *map(describe, filter(callable, arguments))]

    def for_marking(self, seed: int) -> Self:
        marked, rng = super().for_marking(seed), np.random.default_rng(seed)
        marked.cases = [*self.cases, *self.unseen(rng)]
        return marked

    def unseen(self, rng: np.random.Generator) -> list[Case]:
        made = [self.fresh(rng) if self.fresh else jittered(case, rng) for case in self.cases]
        return [case for case in made if is_finite(attempt(self.answer, case).value)]

    def judge(self, answer: Any) -> Feedback:
        if not callable(answer):
            words = tr("Give `check` the function itself: its name, with no brackets after it.")
            return wrong(Slip("not_a_function", words))
        return self.judge_attempts(attempts(answer, [*self.cases, *self.extremes]), answer)

    def judge_attempts(self, tried: list[Attempt], function: Any = None) -> Feedback:
        """From an attempt at each case and each extreme. With the function, more can be said."""
        if all(each.error == "NotImplementedError" for each in tried):
            return self.untried()
        if all(not each.error and is_blank(each.value) for each in tried):
            idle = is_stub(function) if function else not any(each.printed for each in tried)
            if idle:
                return self.untried()
        if self.marking and (name := self.borrowed(tried)):
            words = tr(
                "This calls the library's own `{name}`. The exercise is to write it yourself.",
                name=name,
            )
            return wrong(Slip("library_version", words))
        cases = [*self.cases, *self.extremes]
        for k, (case, got) in enumerate(zip(cases, tried, strict=True)):
            key, extreme = attempt(self.answer, case), k >= len(self.cases)
            if not got.matches(key, self.tolerance) or (extreme and got.overflowed):
                # Errors and NaN at the extremes would hide a pattern in the everyday cases.
                count = len(cases if extreme else self.cases)
                slips = self.diagnose(function, cases[:count], tried[:count], k)
                return wrong(*slips, listing=self.counterexample(case, got, key))
            if got.changed is not None:
                words = tr(
                    "Your function changes its input `{name}`, so the caller's own array is "
                    "changed too. `+=`, `-=` and `[...] =` write into the array itself: work "
                    "on a copy.",
                    name=parameters(self.answer)[got.changed],
                )
                return wrong(Slip("changes_input", words))
        return self.right()

    def borrowed(self, tried: list[Attempt]) -> str | None:
        """The name of a function of lrlib that did the learner's work."""
        names = {getattr(self.answer, "__name__", ""), *self.library} - {"<lambda>"}
        called = {call.rpartition(".")[2] for each in tried for call in each.library_calls}
        name = min(names & called, default=None)
        return name and name.removesuffix("(l2)")

    def diagnose(
        self, function: Any, cases: list[Case], tried: list[Attempt], first: int
    ) -> list[Slip]:
        """The slips, most certain first. `first` is the position of the first case that failed."""
        got = tried[first]
        if slips := no_result(tried, first):
            return slips
        evidence = self.evidence(cases, self.known_slips())
        if not evidence.passes(tried) and (slips := evidence.known_mistake(tried)):
            return slips
        if first >= len(self.cases):
            broken = not got.error and not is_finite(got.value)
            if got.overflowed or got.error == "OverflowError" or broken:
                return [Slip("overflow", tr(self.overflow))]
        names, slips = parameters(self.answer), evidence.explain(tried)
        if function and min(each.seconds for each in tried) < SLOW:
            probes = Probes(function, self.answer, names, cases, tried, evidence, self.wider_trial)
            # A sum over the notebook's m also looks like a wrong factor, which is not its cause.
            if outside := probes.cured_by(probes.with_globals_replaced()):
                return outside
            if not slips or slips[-1].name.startswith("result_"):
                slips = probes.investigate() or slips
        return slips or [symptom(got, evidence.keys[first].value, function, names)]

    def wider_trial(self, known: list[Case]) -> tuple[list[Case], Evidence]:
        cases = [*known, *self.unseen(np.random.default_rng(0))]
        return cases, self.evidence(cases, [])

    def evidence(self, cases: list[Case], mistakes: list[tuple[Slip, Any]]) -> Evidence:
        return Evidence(
            [attempt(self.answer, case) for case in cases],
            [(slip, attempts(each, cases)) for slip, each in mistakes],
            [table_in(case) for case in cases],
            self.tolerance,
        )

    def counterexample(self, case: Case, got: Attempt, key: Attempt) -> str:
        lines = list(map(named, parameters(self.answer), case))
        if not got.error:
            lines += [] if self.marking else [named(tr("expected"), key.value)]
            lines.append(named(tr("yours"), got.value))
        return "\n".join([got.crash, "", tr("It was given"), *lines]).strip()

    def worked(self) -> Feedback:
        return Feedback("solution", tr(self.reasoning), listing(self.answer))


def named(name: str, value: Any) -> str:
    if callable(value):
        return f"{name} = {tr(describe(value))}"
    with np.printoptions(precision=6, threshold=60, legacy="1.25"):
        text = (
            np.array2string(value, separator=", ") if isinstance(value, np.ndarray) else repr(value)
        )
    return f"{name} = " + text[:600].replace("\n", "\n" + " " * (width(name) + 3))


def describe(function: Callable[..., Any]) -> str:
    return (inspect.getdoc(function) or translatable("a function")).splitlines()[0]
