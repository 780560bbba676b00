"""Timing, and rows of the table. A suite is a module whose `run(rng)` yields rows of `COLUMNS`."""

import tracemalloc
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

COLUMNS = ("Job", "Ours", "Baseline", "Ratio", "Goal", "")


class Timing(NamedTuple):
    seconds: float
    answer: Any


def timed(job: Callable[[], Any], seconds: float = 1) -> Timing:
    """The best of the runs that fit in `seconds` after a warm-up. A job of over 3 s is run once."""
    start = perf_counter()
    answer = job()
    times = [perf_counter() - start]
    if times[0] < 3:
        times = []
        while sum(times) < seconds and len(times) < 500:
            start = perf_counter()
            job()
            times.append(perf_counter() - start)
    return Timing(min(times), answer)


def peak_bytes(job: Callable[[], Any]) -> int:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"


def heading(suite: str, columns: tuple[str, ...]) -> str:
    return f"\n### {suite}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|"


def row(
    job: str, ours: str, baseline: str = "", ratio: str = "", goal: str = "", met: bool | None = None
) -> str:
    verdict = "" if met is None else "met" if met else "**missed**"
    return f"| {job} | {ours} | {baseline} | {ratio} | {goal} | {verdict} |"


def assert_close(ours: Any, theirs: Any) -> None:
    np.testing.assert_allclose(np.asarray(ours, float), np.asarray(theirs, float), rtol=0, atol=1e-9)


def faster(job: str, ours: float, baseline: str, theirs: float, goal: float | None = None) -> str:
    """A row for being at least `goal` times as fast as a baseline."""
    ratio = theirs / ours
    target = ("", None) if goal is None else (f"≥ {goal}×", ratio >= goal)
    return row(job, duration(ours), f"{baseline}, {duration(theirs)}", f"{times(ratio)} as fast", *target)


def within(job: str, ours: float, baseline: str, theirs: float, goal: float | None = None) -> str:
    """A row for taking at most `goal` times as long as a baseline."""
    ratio = ours / theirs
    target = ("", None) if goal is None else (f"≤ {goal}×", ratio <= goal)
    return row(job, duration(ours), f"{baseline}, {duration(theirs)}", f"{times(ratio)} as long", *target)


def limited(job: str, ours: float, goal: float) -> str:
    """A row for taking at most `goal` seconds."""
    return row(job, duration(ours), goal=f"≤ {goal} s", met=ours <= goal)


def race(
    job: str, ours: Callable[[], Any], baseline: str, theirs: Callable[[], Any], goal: float | None = None
) -> str:
    """Time both, check that they give the same answer, and compare."""
    mine, other = timed(ours), timed(theirs)
    assert_close(mine.answer, other.answer)
    return faster(job, mine.seconds, baseline, other.seconds, goal)
