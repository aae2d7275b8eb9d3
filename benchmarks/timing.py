"""Timing rivals in turn, so that a busy moment slows them all alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median
from time import perf_counter, sleep


def seconds(call: Callable[[], object]) -> float:
    began = perf_counter()
    call()
    return perf_counter() - began


def settled_seconds(call: Callable[[], object]) -> float:
    """A turn on quiet cores. After a call, BLAS's threads spin for 0.1 s and slow the next."""
    sleep(0.15)
    times = [seconds(call)]
    while sum(times) < 0.05:
        times.append(seconds(call))
    return median(times)


def race(
    rivals: Mapping[str, Callable[[], object]],
    budget: float = 1.0,
    rounds: int = 3,
    turn: Callable[[Callable[[], object]], float] = seconds,
) -> dict[str, float]:
    """Each rival's median seconds, over at least `rounds` rounds and `budget` seconds."""
    laps: list[list[float]] = []
    while len(laps) < rounds or sum(map(sum, laps)) < budget:
        laps.append([turn(call) for call in rivals.values()])
    return dict(zip(rivals, map(median, zip(*laps, strict=True)), strict=True))


def milliseconds(time: float) -> str:
    return f"{1000 * time:,.{2 if time < 0.01 else 0}f}"


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, each row as soon as it is known."""
    print("| " + " | ".join(heading) + " |\n" + "|---" * len(heading) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
