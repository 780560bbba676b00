"""The data that fuzzy systems really produce, against its goals. `sweep` looks for further cliffs."""

from functools import partial

import numpy as np

import fuzzyexact as fx
from benchmarks import baselines, families
from benchmarks.harness import faster, peak_bytes, row, timed, times, within
from benchmarks.jobs import JOBS
from benchmarks.operations import OF_SYSTEMS
from fuzzyexact.compositions import COMPOSITIONS


def run_on(operation, problem, composition):
    try:
        return str(operation(fx.system(*problem, composition)))
    except fx.EmptySetError as reason:  # Under Gödel's operator the answer can be that there is none.
        return str(reason)


def seconds(operation, problem, composition, budget=0.1):
    return timed(partial(run_on, operation, problem, composition), budget).seconds


def memory(job, ours, baseline, theirs, goal):
    ratio = ours / theirs
    sizes = f"{ours / 1e6:.3g} MB", f"{baseline}, {theirs / 1e6:.3g} MB"
    return row(job, *sizes, f"{times(ratio)} as much", f"≤ {goal}×", ratio <= goal)


def gaussian_data(rng):
    problems = families.gaussian(rng, 100_000, 50), families.doubles(rng, 100_000, 50)
    for composition in COMPOSITIONS:
        job, learn = f"`learn`, {composition}, Gaussian 100,000×50", OF_SYSTEMS["`learn`, `determined`"]
        ours, theirs = (seconds(learn, problem, composition, 0.01) for problem in problems)
        yield within(job, ours, "doubles", theirs, 3)
        ours, theirs = (peak_bytes(partial(run_on, learn, problem, composition)) for problem in problems)
        yield memory(job, ours, "doubles", theirs, 3)
    problems = families.gaussian(rng, 4000, 50), families.doubles(rng, 4000, 50)
    for composition in COMPOSITIONS:
        timings = {
            name: [seconds(JOBS[name].run, problem, composition, 0.02) for problem in problems]
            for name in OF_SYSTEMS
            if composition in JOBS[name].compositions and "checker" not in name
        }
        name = max(timings, key=lambda name: timings[name][0] / timings[name][1])
        job = f"the worst of {len(timings)} operations, {composition}, Gaussian 4,000×50: {name}"
        yield within(job, timings[name][0], "doubles", timings[name][1], 3)


def star(rng):
    problem = families.star(rng, 1501, 1500)
    ours, theirs = (
        seconds(OF_SYSTEMS[name], problem, "max-product") for name in ("`conflict`", "`distance`")
    )
    yield within("`conflict`, max-product, star 1,501×1,500", ours, "`distance`", theirs, 5)


def sorted_input(rng):
    operation = OF_SYSTEMS["`row_distances`"]
    problems = families.sorted_doubles(rng, 10_000, 10), families.sorted_doubles(rng, 1000, 10)
    for composition in ("max-product", "max-lukasiewicz"):
        job = f"`row_distances`, {composition}, sorted doubles 10,000×10"
        ours, theirs = (seconds(operation, problem, composition) for problem in problems)
        yield within(job, ours, "a tenth of the rows", theirs, 15)
        ours, theirs = (peak_bytes(partial(run_on, operation, problem, composition)) for problem in problems)
        yield memory(job, ours, "a tenth of the rows", theirs, 11)


def doubles(rng):
    long = families.doubles(rng, 20_000, 60)
    problems = long, [part.round(4) for part in long]
    for name in ("`closure`", "`row_distances`"):
        for composition in COMPOSITIONS:
            ours, theirs = (seconds(OF_SYSTEMS[name], problem, composition) for problem in problems)
            yield within(f"{name}, {composition}, doubles 20,000×60", ours, "four decimals", theirs, 5)


def sparse_seeds(rng):
    timings = []
    for generator in rng.spawn(24):
        A, b = families.sparse_fine(generator, 1000, 1000)
        built = fx.array(A), fx.array(b)
        jobs = partial(run_on, OF_SYSTEMS["`distance`"], built, "max-min"), partial(baselines.one_pass, A, b)
        # They take turns, or the worst seed would be whichever met a slow moment of the machine on our side.
        timings.append(np.min([[timed(job, 0.02).seconds for job in jobs] for _ in range(8)], axis=0))
    ours, theirs = timings[np.argmax([ours / theirs for ours, theirs in timings])]
    yield faster("Δ, sparse fine 1,000×1,000, built, the worst of 24 seeds", ours, "one pass", theirs, 1)


def run(rng):
    for part in (gaussian_data, star, sorted_input, doubles, sparse_seeds):
        yield from part(rng)
