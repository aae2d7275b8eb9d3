"""The record of a solver's run, and the rules for ending one."""

from dataclasses import dataclass
from time import perf_counter
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lrlib.common.types import Array
from lrlib.locale import tr, translatable
from lrlib.objectives import Objective

Status = Literal["converged", "diverged", "limit", "singular", "uphill", "stalled"]


@dataclass(frozen=True, repr=False)
class Trace:
    """Entry k of each array describes iterate k. Entry 0 is the start."""

    thetas: Array
    costs: Array
    gradient_norms: Array
    evaluations: Array  # points at which cost and gradient had been asked for, so far
    seconds: Array
    status: Status  # why the run ended, for code to read
    reason: str  # the same, for a person
    scipy_success: bool | None = None

    @property
    def converged(self) -> bool:
        """The gradient norm met the tolerance. Nothing else counts."""
        return self.status == "converged"

    @property
    def theta(self) -> Array:
        return self.thetas[-1]

    @property
    def steps(self) -> int:
        return len(self.thetas) - 1

    def __repr__(self) -> str:
        return tr("Trace({steps} steps, {reason})", steps=self.steps, reason=self.reason)


class Run:
    """Watches a solver: counts what it asks of the objective and keeps the iterates it reports."""

    def __init__(self, objective: Objective, start: ArrayLike, max_steps: int, tol: float) -> None:
        theta = np.array(start, dtype=float)
        if theta.ndim != 1 or not np.isfinite(theta).all():
            raise ValueError(
                tr("The start must be a flat list of finite numbers, not {start!r}.", start=start)
            )
        if not (0 <= max_steps < np.inf and tol >= 0):
            raise ValueError(tr("max_steps and tol must be finite and not negative."))
        self.objective, self.max_steps, self.tol = objective, max_steps, tol
        self.rows: list[tuple[Array, float, float, int, float]] = []
        self.evaluations, self.began, self.reason = 0, perf_counter(), ""
        self.last: tuple[bytes, float, Array] = (b"", np.nan, theta)
        self.visit(theta)

    def evaluate(self, theta: Array) -> tuple[float, Array]:
        """Cost and gradient. Asking twice in a row about one point counts once."""
        if theta.tobytes() != self.last[0]:
            with np.errstate(all="ignore"):  # an overflow ends the run, and is told in words
                cost, gradient = self.objective.cost(theta), self.objective.gradient(theta)
            if np.shape(gradient) != theta.shape:
                message = translatable("The gradient has shape {found}, not {shape}.")
                raise ValueError(tr(message, found=np.shape(gradient), shape=theta.shape))
            self.last = theta.tobytes(), float(cost), np.asarray(gradient, dtype=float)
            self.evaluations += 1
        return self.last[1:]

    def visit(self, theta: Array) -> None:
        """Record the next iterate, and give a reason if the run must end there."""
        cost, gradient = self.evaluate(theta)
        norm = float(np.hypot.reduce(np.abs(gradient)))  # squares would overflow or underflow
        if not np.isfinite([cost, norm, *theta]).all():
            self.stop("diverged", tr("diverged: the numbers are no longer finite"))
            if self.rows:
                return
        elif norm <= self.tol:
            self.stop("converged", tr("converged: gradient norm at most {tol:g}", tol=self.tol))
        elif len(self.rows) >= self.max_steps:
            reason = tr("not converged: reached the limit of {n} steps", n=self.max_steps)
            self.stop("limit", reason)
        self.theta, self.cost, self.gradient = theta, cost, gradient
        self.rows.append((theta, cost, norm, self.evaluations, perf_counter() - self.began))

    def stop(self, status: Status, reason: str) -> None:
        """End the run. The first reason given stands."""
        if not self.reason:
            self.status, self.reason = status, reason

    def trace(self, scipy_success: bool | None = None) -> Trace:
        thetas, costs, norms, evaluations, seconds = map(np.array, zip(*self.rows, strict=True))
        ending = self.status, self.reason, scipy_success
        return Trace(thetas, costs, norms, evaluations, seconds, *ending)
