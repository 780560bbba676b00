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


def sorted_doubles(rng, n, m):
    """Sorted input in full precision, where no two rows tie."""
    return np.sort(rng.random((n, m)), axis=0), np.sort(rng.random(n)) * 0.8


def all_tied(rng, n, m):
    return np.full((n, m), 0.5), np.full(n, 0.75)


def gaussian(rng, n, m, combine=np.minimum):
    """Memberships of n points in m evenly spaced Gaussian sets. From m = 40 they run down to subnormals."""
    A = np.exp(-((m * (rng.random((n, 1)) - np.linspace(0, 1, m))) ** 2) / 2)
    b = combine(A, rng.random(m)).max(axis=1) + rng.normal(0, 0.02, n)
    return A, b.clip(0, 1)


def star(rng, n, m):
    """The first row could be met in any column, and each other row blocks one of them.

    With n = m + 1, a conflict needs every row.
    """
    A, b = rng.random((n, m)) / 10, rng.random(n) / 100
    A[0], b[0] = 0.9 + rng.random(m) / 10, 0.9
    others = np.arange(1, n)
    A[others, (others - 1) % m] += 0.9
    return A, b


def independent_parts(rng, n, m, parts=4, density=0.2):
    """A block-diagonal 0/1 system. Every row has a 1, so it is consistent."""
    A = np.zeros((n, m))
    for rows, columns in zip(np.array_split(range(n), parts), np.array_split(range(m), parts), strict=True):
        A[np.ix_(rows, columns)] = rng.random((len(rows), len(columns))) < density
        A[rows, rng.choice(columns, len(rows))] = 1
    return A, np.ones(n)


def demands(rng, n, m, density=1.0):
    """For A∘x ≥ b: each b_i is a share of its row's maximum, so x = 1 meets them all. See `costs`."""
    A, _ = planted(rng, n, m, density)
    return A, np.floor(np.rint(A.max(axis=1) * 100) * rng.random(n)) / 100


def costs(rng, m):
    """A cost for each unknown, to go with `demands`."""
    return rng.integers(1, 101, m)
