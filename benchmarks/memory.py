"""The memory that fit needs beyond X, and how it and the time grow with the rows."""

import tracemalloc
from functools import partial

import lrlib
from benchmarks.fits import draw
from benchmarks.timing import milliseconds, print_table, race


def main() -> None:
    X, y = draw(1_000_000, 50, "correlated")
    fits = {m: partial(lrlib.fit, X[:m], y[:m]) for m in (100_000, 1_000_000)}
    times, rows = race({str(m): fit for m, fit in fits.items()}), []
    for m, fit in fits.items():
        tracemalloc.start()  # numpy reports its arrays to it
        fit()
        extra, size = tracemalloc.get_traced_memory()[1], X[:m].nbytes
        tracemalloc.stop()
        megabytes = [f"{count / 1e6:.0f}" for count in (size, extra)]
        rows.append([f"{m:,} × 50", *megabytes, f"{extra / size:.2f}", milliseconds(times[str(m)])])
    print_table(["fit", "X, MB", "Extra at the peak, MB", "Share of X", "ms"], rows)


if __name__ == "__main__":
    main()
