"""The exact least absolute and least squared error, for one output, from float64 arrays."""

from time import perf_counter

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

import fuzzyexact as fx
from benchmarks import families
from benchmarks.harness import duration, faster, limited, row, timed

MILP_SECONDS = 10


def noisy_doubles(rng, samples, inputs):
    X = rng.random((samples, inputs))
    y = np.minimum(X, rng.random(inputs)).max(axis=1) + rng.uniform(-0.1, 0.1, samples)
    return X, y.clip(0, 1)


def noisy_decimals(rng, samples, inputs):
    return families.planted(rng, samples, inputs, noise=0.1)


def least_absolute_error_by_milp(X, y):
    """A plain model: a term for each min(x_ij, w_j), and switches for each minimum and each maximum."""
    n, m = X.shape
    x, terms, samples = X.ravel(), sparse.eye(n * m), sparse.eye(n)
    weight_of, output_of = sparse.kron(np.ones((n, 1)), sparse.eye(m)), sparse.kron(samples, np.ones((m, 1)))
    # The unknowns: weights, terms, outputs, errors, whether x_ij is the minimum, whether it is the maximum.
    blocks, lower, upper = zip(
        ([-weight_of, terms, None, None, None, None], -np.inf, 0),
        ([-weight_of, terms, None, None, terms, None], 0, np.inf),
        ([None, terms, None, None, -sparse.diags(x), None], 0, np.inf),
        ([None, -terms, output_of, None, None, None], 0, np.inf),
        ([None, -terms, output_of, None, None, terms], -np.inf, 1),
        ([None, None, None, None, None, output_of.T], 1, 1),
        ([None, None, samples, samples, None, None], y, np.inf),
        ([None, None, -samples, samples, None, None], -y, np.inf),
        strict=True,
    )
    heights = [n * m] * 5 + [n] * 3
    limits = (np.concatenate(list(map(np.broadcast_to, side, heights))) for side in (lower, upper))
    widths = [m, n * m, n, n, n * m, n * m]
    return milp(
        np.repeat([0, 0, 0, 1 / n, 0, 0], widths),
        constraints=LinearConstraint(sparse.bmat(blocks), *limits),
        integrality=np.repeat([0, 0, 0, 0, 1, 1], widths),
        bounds=Bounds(0, np.r_[np.ones(m), x, np.ones(sum(widths[2:]))]),
        options={"time_limit": MILP_SECONDS, "mip_rel_gap": 0},
    )


def learning(X, y, loss):
    return timed(lambda: fx.learn(X, y, loss=loss).error, 0.3)


def against_milp(rng):
    for name, family in (("noisy", noisy_decimals), ("random", families.random)):
        X, y = family(rng, 50, 5)
        ours, start = learning(X, y, "absolute"), perf_counter()
        result = least_absolute_error_by_milp(X, y)
        seconds = perf_counter() - start
        assert result.mip_dual_bound - 1e-6 <= ours.answer <= result.fun + 1e-6
        baseline = "MILP in HiGHS" if result.success else "MILP in HiGHS, stopped unfinished"
        yield faster(f"absolute, two decimals, {name} 50×5", ours.seconds, baseline, seconds, 1000)


def reach(rng, samples):
    """The most inputs of random data for which the squared error is found, and how long that takes."""
    found = None
    for inputs in range(16, 27):
        X, y = families.random(rng, samples, inputs)
        start = perf_counter()
        try:
            fx.learn(X, y, loss="squared", timeout=10)
        except fx.FuzzyExactError:
            break
        found = f"{inputs} inputs, in {duration(perf_counter() - start)}"
    return row(f"squared, two decimals, random, the reach at {samples:,} samples", found or "under 16 inputs")


def run(rng):
    decimals = "two decimals", {"noisy": noisy_decimals, "random": families.random}
    doubles = "doubles", {"noisy": noisy_doubles, "random": families.doubles}
    for loss, (numbers, kinds), samples, inputs, goal in (
        ("absolute", decimals, 200, 10, 0.02),
        ("absolute", decimals, 100_000, 10, 0.2),
        ("absolute", decimals, 500, 20, 5),
        ("squared", doubles, 50, 5, 0.5),
        ("squared", decimals, 200, 10, 10),
        ("squared", decimals, 100_000, 10, None),
        ("squared", doubles, 1000, 10, None),
    ):
        for name, family in kinds.items():
            job = f"{loss}, {numbers}, {name} {samples:,}×{inputs}"
            seconds = learning(*family(rng, samples, inputs), loss).seconds
            yield limited(job, seconds, goal) if goal else row(job, duration(seconds))
    yield from against_milp(rng)
    for samples in (200, 5000):
        yield reach(rng, samples)
