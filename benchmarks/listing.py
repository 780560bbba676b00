"""Minimal solutions and minimal approximations: listing and counting."""

from contextlib import suppress
from itertools import islice
from time import perf_counter

import numpy as np

import fuzzyexact as fx
from benchmarks import families
from benchmarks.harness import duration, faster, peak_bytes, row, timed


def streamed(solutions, wanted):
    """How many solutions came in the batches that held the first `wanted`."""
    count = 0
    for batch in solutions.minimal_batches():
        count += len(batch)
        if count >= wanted:
            break
    return count


def hitman(A, wanted=None):
    from pysat.examples.hitman import Hitman

    with Hitman(bootstrap_with=[np.flatnonzero(row).tolist() for row in A], htype="lbx") as solver:
        return list(islice(solver.enumerate(), wanted))


def muflon(A, b):
    import muflon

    minimum = muflon.get_operator("T_M")
    greatest = np.where(b[:, None] >= A, 1, b[:, None]).min(axis=0)
    reduced = muflon.compute_reduced_matrix(A, greatest, b, minimum)
    found = muflon.find_minimal_component_solutions(A, b, reduced, lambda _, level: level, minimum)
    return [np.ravel(x) for x in found]


def each(job):
    """Seconds for each solution, for a job that returns how many it listed."""
    timing = timed(job)
    return timing.seconds / timing.answer


def rates(rng):
    A, b = families.zero_one(rng, 20, 14, 0.3)
    ours = {frozenset(np.flatnonzero(x.to_numpy())) for x in fx.MaxMinSystem(A, b).solutions().minimal()}
    assert ours == set(map(frozenset, hitman(A)))

    A, b = families.zero_one(rng, 60, 40)
    streamed(fx.MaxMinSystem(A, b).solutions(), 10**6)  # The first run after installing compiles.
    theirs = each(lambda: len(hitman(A, 5000)))
    batches = each(lambda: streamed(fx.MaxMinSystem(A, b).solutions(), 10**7))
    yield faster("a solution, in batches, 0/1(0.2) 60×40", batches, "Hitman", theirs, 600)
    singly = each(lambda: sum(1 for _ in islice(fx.MaxMinSystem(A, b).solutions().minimal(), 10**6)))
    yield faster("a solution, one at a time", singly, "Hitman", theirs, 30)


def independent_parts(rng):
    """The baseline is our own rate on one connected part."""
    A, b = families.zero_one(rng, 60, 40)
    connected = each(lambda: streamed(fx.MaxMinSystem(A, b).solutions(), 10**7))
    for n, m, parts in [(120, 80, 2), (120, 80, 4), (90, 90, 9)]:
        problem = families.independent_parts(rng, n, m, parts)
        ours = each(lambda problem=problem: streamed(fx.MaxMinSystem(*problem).solutions(), 10**7))
        job = f"a solution, in batches, {parts} independent parts, {n}×{m}"
        yield faster(job, ours, "0/1(0.2) 60×40", connected, 4)


def against_muflon(rng):
    A, b = families.zero_one(rng, 8, 16, 0.3)
    ours = timed(lambda: list(fx.MaxMinSystem(A, b).solutions().minimal()))
    theirs = timed(lambda: muflon(A, b))
    assert {tuple(x.to_numpy()) for x in ours.answer} == set(map(tuple, theirs.answer))
    yield faster(f"all {len(ours.answer):,} solutions, 0/1(0.3) 8×16", ours.seconds, "muflon", theirs.seconds)


def memory(rng):
    yield memory_row("one part", fx.MaxMinSystem(*families.zero_one(rng, 100, 70)).solutions())
    yield memory_row("4 parts", fx.MaxMinSystem(*families.independent_parts(rng, 120, 100)).solutions())


def memory_row(name, solutions):
    streamed(solutions, 10**6)
    few = peak_bytes(lambda: streamed(solutions, 10**6))
    counts = []
    many = peak_bytes(lambda: counts.append(streamed(solutions, 10**8)))
    assert counts[0] >= 10**8
    sizes = f"{many / 1e6:.1f} MB", f"for 10⁶, {few / 1e6:.1f} MB"
    job = f"peak memory for 10⁸ solutions, {name}"
    return row(job, *sizes, f"{many / few:.2f}×", "no growth", many < 1.1 * few)


def once(job):
    """The seconds taken, and the answer unless the job ran out of time."""
    start, answer = perf_counter(), None
    with suppress(fx.TimeLimitError):
        answer = job()
    return perf_counter() - start, answer


def planted_systems(rng):
    """Many systems, because a few in a thousand are far harder than the rest."""
    problems = [families.sparse_planted(rng, 200, 200) for _ in range(1000)]
    jobs = [
        ("all minimal approximations", lambda s: sum(1 for _ in s.minimal_approximations()), 0.1),
        ("`count_minimal(timeout=5)`", lambda s: s.approximate_solutions().count_minimal(timeout=5), 1),
    ]
    for name, job, goal in jobs:
        seconds, answers = zip(
            *(once(lambda p=p, job=job: job(fx.MaxMinSystem(*p))) for p in problems), strict=True
        )
        within, counts = sum(s < goal for s in seconds), [count for count in answers if count]
        worst = duration(max(seconds)) if all(answers) else "timed out"
        yield row(
            f"{name}, planted(0.1) 200×200 ({min(counts):.3g} to {max(counts):.3g} found)",
            f"median {duration(np.median(seconds))}, worst {worst}",
            ratio=f"{within:,} of {len(problems):,} in time",
            goal=f"each < {goal} s",
            met=within == len(problems),
        )


def one_level(rng):
    A, b = families.zero_one(rng, 10_000, 40, 0.5)
    ours = each(lambda: streamed(fx.MaxMinSystem(A, b).solutions(), 10**6))
    theirs = each(lambda: len(hitman(A, 1000)))
    yield faster("a solution, 10⁴ rows in one level, 0/1(0.5) 10,000×40", ours, "Hitman", theirs)


def run(rng):
    for part in (rates, independent_parts, against_muflon, memory, planted_systems, one_level):
        yield from part(rng)
