"""Ways to reach the bottom of an objective. Each takes it and a start, and returns a Trace.

A Run holds the current theta, cost and gradient. It gives a reason to stop once the gradient norm
is within tol, the steps are used up, or a number is no longer finite.
"""

import numpy as np
from numpy.typing import ArrayLike

from lrlib.common.types import Array
from lrlib.common.validation import check_positive
from lrlib.locale import tr
from lrlib.objectives import LogLoss, Objective, Softmax
from lrlib.trace import Run, Trace


def gradient_descent(
    objective: Objective, start: ArrayLike, step: float, max_steps: int = 1000, tol: float = 1e-8
) -> Trace:
    """Repeat theta <- theta - step * (the gradient of J)."""
    check_positive(step=step)
    run = Run(objective, start, max_steps, tol)
    while not run.reason:
        run.visit(run.theta - step * run.gradient)
    return run.trace()


def gradient_ascent(
    objective: Objective, start: ArrayLike, step: float, max_steps: int = 1000, tol: float = 1e-8
) -> Trace:
    """Climb l/m. As l/m = -J, each step up it is the same step down J: one loop serves both."""
    return gradient_descent(objective, start, step, max_steps, tol)


def sgd(
    objective: LogLoss | Softmax,
    start: ArrayLike,
    step: float,
    batch_size: int = 1,
    decay: float = 0.0,
    max_steps: int = 1000,
    tol: float = 1e-8,
    seed: int = 0,
) -> Trace:
    """Step k follows the gradient of a few random rows, with size step / (1 + decay * k)."""
    check_positive(step=step, batch_size=batch_size, decay=decay or 1)
    run = Run(objective, start, max_steps, tol)
    rng, m, k = np.random.default_rng(seed), len(objective.y), 0
    while not run.reason:
        batch = objective.batch(rng.choice(m, min(batch_size, m), replace=False))
        run.visit(run.theta - step / (1 + decay * k) * batch.gradient(run.theta))
        k += 1
    return run.trace()


def newton(
    objective: Objective,
    start: ArrayLike,
    halving: bool = True,
    max_steps: int = 100,
    tol: float = 1e-8,
) -> Trace:
    """Solve H move = -gradient and take that move, halved until the cost does not rise."""
    run = Run(objective, start, max_steps, tol)
    while not run.reason:
        try:
            move = np.linalg.solve(objective.hessian(run.theta), -run.gradient)
        except np.linalg.LinAlgError:
            reason = tr("not converged: the Hessian is singular, so there is no Newton step")
            run.stop("singular", reason)
            break
        if halving and np.isfinite(move).all():
            if move @ run.gradient >= 0:
                run.stop("uphill", tr("not converged: the Newton step does not point downhill"))
                break
            move = halve_until_lower(run, move)
        run.visit(run.theta + move)
    return run.trace()


def halve_until_lower(run: Run, move: Array) -> Array:
    """No fixed count of halvings is enough. This ends because a tiny move leaves theta as it is."""
    ceiling = run.cost + 1e-14 * abs(run.cost)  # near the bottom, only rounding changes the cost
    while not run.evaluate(run.theta + move)[0] <= ceiling and move.any():
        move = move / 2
    return move


def minimize(
    objective: Objective,
    start: ArrayLike,
    method: str = "L-BFGS",
    max_steps: int = 1000,
    tol: float = 1e-8,
) -> Trace:
    """SciPy's CG, BFGS or L-BFGS, under our stopping rule. Its own verdict is kept beside ours."""
    from scipy import optimize  # slow to import, and nothing else here needs it

    names = {"CG": "CG", "BFGS": "BFGS", "L-BFGS": "L-BFGS-B", "L-BFGS-B": "L-BFGS-B"}
    if (name := names.get(method.upper())) is None:
        raise ValueError(
            tr("method must be 'CG', 'BFGS' or 'L-BFGS', not {method!r}.", method=method)
        )
    run = Run(objective, start, max_steps, tol)
    if run.reason:
        return run.trace()
    rule = {"gtol": tol, "norm": 2}
    if name == "L-BFGS-B":  # it tests the gradient's largest entry, where we test the norm
        rule = {"gtol": tol / len(run.theta) ** 0.5, "ftol": 0, "maxfun": np.inf}

    def record(theta: Array) -> None:
        if not run.reason:
            run.visit(theta)

    result = optimize.minimize(
        run.evaluate, run.theta, jac=True, method=name, callback=record,
        options={"maxiter": max_steps, **rule},
    )  # fmt: skip
    run.stop("stalled", tr("not converged: SciPy stopped with '{message}'", message=result.message))
    return run.trace(bool(result.success))
