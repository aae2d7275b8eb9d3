"""Log loss on rows that are spread over a Dask cluster. `import lrlib` never loads this."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import Any

import numpy as np

from lrlib import logistic
from lrlib.common.types import Array
from lrlib.common.validation import check_penalty, checked_theta
from lrlib.locale import tr

IN_BROWSER = sys.platform == "emscripten"

try:
    import dask
    import dask.array as da

    if not IN_BROWSER:
        from dask.distributed import Client, LocalCluster
except ImportError as error:
    raise ModuleNotFoundError(
        tr(
            'This needs Dask. Run: pip install "dask[array,distributed]" (or install lrlib with '
            "its dask extra)."
        )
    ) from error


def cost_and_gradient(theta: Array, X: Array, y: Array, l2: float) -> Array:
    return np.append(logistic.cost(theta, X, y, l2), logistic.gradient(theta, X, y, l2))


def half_hessian(theta: Array, X: Array, y: Array, l2: float) -> Array:
    return logistic.hessian(theta, X, y, l2)[np.triu_indices(len(theta))]


class ChunkedLogLoss:
    """LogLoss for Dask arrays. X has its ones column, and its chunks may be of any sizes.

    Persist X and y first if they fit in the workers' memory. If not, each round reads them again.
    `rounds` counts the passes over the data, and `bytes_sent` the size of the chunks' answers.
    """

    def __init__(self, X: da.Array, y: da.Array, l2: float = 0.0) -> None:
        check_penalty(l2)
        if not (isinstance(X, da.Array) and isinstance(y, da.Array)):
            raise ValueError(
                tr("X and y must be Dask arrays. Use da.from_array, or lrlib.LogLoss.")
            )
        if np.isnan(X.size + y.size):
            raise ValueError(
                tr("The chunk sizes are unknown. Call compute_chunk_sizes() on X and y.")
            )
        if X.ndim != 2 or y.shape != X.shape[:1] or X.size == 0:
            raise ValueError(
                tr(
                    "X has shape {shape} and y {y_shape}. Give m rows by d columns, and m labels.",
                    shape=X.shape,
                    y_shape=y.shape,
                )
            )
        rows = tuple(size for size in X.chunks[0] if size)
        self.X, self.y, self.l2 = X.rechunk((rows, -1)), y.rechunk((rows,)), l2
        self.rounds = self.bytes_sent = 0
        self.last: tuple[bytes, Array] = b"", np.empty(0)

    def average(self, formula: Callable[..., Array], theta: Array, size: int) -> Array:
        """One round: a formula's `size` numbers, each chunk weighted by its share of the rows."""
        m, l2 = len(self.y), self.l2  # the shares sum to 1, so the penalty counts once

        def part(X: Array, y: Array) -> Array:
            with np.errstate(all="ignore"):  # as on one machine, the solver reports an overflow
                return len(y) / m * formula(theta, X, y[:, 0], l2)[None]

        parts = da.map_blocks(
            part, self.X, self.y[:, None], chunks=(1, size), meta=np.empty((0, 0))
        )
        total = parts.sum(axis=0).compute()
        self.rounds, self.bytes_sent = self.rounds + 1, self.bytes_sent + parts.nbytes
        return total

    def evaluate(self, theta: Array) -> Array:
        """Solvers ask for the cost and the gradient in turn, so one round fetches both."""
        theta = checked_theta(theta, self.X)
        if theta.tobytes() != self.last[0]:
            self.last = theta.tobytes(), self.average(cost_and_gradient, theta, 1 + len(theta))
        return self.last[1]

    def cost(self, theta: Array) -> float:
        return float(self.evaluate(theta)[0])

    def gradient(self, theta: Array) -> Array:
        return self.evaluate(theta)[1:].copy()

    def hessian(self, theta: Array) -> Array:
        theta = checked_theta(theta, self.X)
        H, (j, k) = np.empty((len(theta), len(theta))), np.triu_indices(len(theta))
        H[j, k] = H[k, j] = self.average(half_hessian, theta, len(j))
        return H


class NoCluster:
    """Stands in for a client in a browser tab, which has no processes and no sockets."""

    def persist(self, arrays: Any) -> Any:
        return dask.persist(arrays)[0]


@contextmanager
def caller_kept_out() -> Iterator[None]:
    """Workers that start within this neither run the caller's script nor change its environment.

    A new process first runs `__main__` again, and Dask sets its thread counts in `os.environ`.
    """
    script, environment = sys.modules["__main__"], dict(os.environ)
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script
        for name in os.environ.keys() - environment.keys():
            del os.environ[name]
        os.environ.update(environment)


@caller_kept_out()
def start_cluster(memory_limit: str) -> "LocalCluster":
    return LocalCluster(
        n_workers=2, threads_per_worker=1, memory_limit=memory_limit, host="127.0.0.1",
        silence_logs=logging.CRITICAL,  # a task's errors still reach the caller
        # With no dashboard the scheduler still takes a web port. Any free one will do.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )  # fmt: skip


@contextmanager
def connect(
    address: str | None = None, memory_limit: str = "1GB"
) -> "Iterator[Client | NoCluster]":
    """A client of the scheduler at this address, or else of two new processes on this machine.

    A cluster that this starts, it also closes. The memory limit is for each of its workers.
    """
    if IN_BROWSER:
        print(
            tr("A browser cannot start or join a cluster, so this tab works on each chunk in turn.")
        )
        yield NoCluster()
        return
    with ExitStack() as stack:
        cluster = address or stack.enter_context(start_cluster(memory_limit))
        yield stack.enter_context(Client(cluster))
