"""Input families. Each takes a generator and a shape, and returns A and b."""

from fractions import Fraction

import numpy as np


def random(rng, n, m):
    return rng.integers(0, 101, (n, m)) / 100, rng.integers(0, 101, n) / 100


def planted(rng, n, m, density=1.0, unit=100, noise=0.02, combine=np.minimum):
    A = rng.integers(0, unit + 1, (n, m)) * (rng.random((n, m)) < density) / unit
    x = rng.integers(0, unit + 1, m) / unit
    reach = round(noise * unit)
    b = np.rint(combine(A, x).max(axis=1) * unit) + rng.integers(-reach, reach + 1, n)
    return A, b.clip(0, unit) / unit


def sparse_planted(rng, n, m):
    return planted(rng, n, m, 0.1)


def fine(rng, n, m, density=1.0):
    return planted(rng, n, m, density, unit=10_000, noise=0.03)


def sparse_fine(rng, n, m):
    return fine(rng, n, m, 0.1)


def doubles(rng, n, m):
    return rng.random((n, m)), rng.random(n)


def fractions(rng, n, m):
    q = rng.integers(1, 1001, (n, m + 1))
    p = rng.integers(0, q + 1)
    rows = [list(map(Fraction, *pair)) for pair in zip(p.tolist(), q.tolist(), strict=True)]
    return [row[1:] for row in rows], [row[0] for row in rows]


def zero_one(rng, n, m, density=0.2):
    return (rng.random((n, m)) < density).astype(float), np.ones(n)


def sorted_rows(rng, n, m):
    """Every column rises with b, so that every entry is a record."""
    return np.sort(rng.integers(0, 10_001, (n, m)), axis=0) / 10_000, np.sort(
        rng.integers(0, 8001, n)
    ) / 10_000


def all_tied(rng, n, m):
    return np.full((n, m), 0.5), np.full(n, 0.75)
