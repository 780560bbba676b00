"""Solvers with one fault each, of the kinds that float code has. Each names the operation it gets wrong."""

from itertools import product

import numpy as np

from tests.oracle.float_solver import Sound


def _greatest(A, c, slack=1e-12):
    return np.where(c[:, None] + slack >= A, 1, c[:, None]).min(axis=0)


def _image(A, x):
    return np.minimum(A, x).max(axis=1, initial=0)


def _sigma(A, b, divisor=2):
    """σ(b_i, a_kj, b_k), by i, k and j."""
    return np.minimum(np.maximum(b[:, None] - b, 0)[:, :, None] / divisor, np.maximum(A - b[:, None], 0))


def _theorem_1(A, b, divisor=2):
    return np.maximum(b[:, None] - A, _sigma(A, b, divisor).max(axis=1)).min(axis=1).max()


def swapped_theorem_1(A, b):
    """Takes min_j before max_k, as if one row had to block every column."""
    return np.maximum((b[:, None] - A)[:, None], _sigma(A, b)).min(axis=2).max()


def transcription(A, b):
    """Baaj's formulas for η, typed into float64 as they stand."""
    ceiling = np.minimum(b + _theorem_1(A, b), 1)
    return _greatest(A, _image(A, _greatest(A, ceiling, slack=0)), slack=0)


def strict_implication(A, b):
    e = _greatest(A, b, slack=-1e-12)
    return e if (_image(A, e) == b).all() else None


def no_halving(A, b):
    return _theorem_1(A, b, divisor=1)


def half_the_residual(A, b):
    return (b - _image(A, _greatest(A, b))).max() / 2


def no_shift(A, b):
    return _greatest(A, b)


def loose_tolerance(A, b):
    return np.allclose(_image(A, _greatest(A, b)), b, atol=0.015)


def unpruned_covers(A, b):
    """A solution for each choice of columns, without dropping those that are not minimal."""
    covering = (np.minimum(A, _greatest(A, b)) == b[:, None])[b > 0]
    choices = product(*map(np.flatnonzero, covering))
    return sorted({tuple(_image(np.eye(A.shape[1])[list(columns)].T, b[b > 0])) for columns in choices})


def complement_and_back(G, d):
    """Compares the min-max image with d after a round trip through 1 − x."""
    return bool((1 - _image(1 - G, _greatest(1 - G, 1 - d)) == d).all())


def product_by_equality(A, b):
    e = np.where(b[:, None] >= A, 1, b[:, None] / np.maximum(A, 1e-300)).min(axis=0)
    return bool(((A * e).max(axis=1) == b).all())


def unclipped_residuum(A, b):
    e = (1 - A + b[:, None]).min(axis=0)
    return e if np.allclose(np.maximum(A + e - 1, 0).max(axis=1), b) else None


FAULTS = [
    (transcription, "greatest_approximate_solution", "max-min"),
    (strict_implication, "greatest_solution", "max-min"),
    (swapped_theorem_1, "distance", "max-min"),
    (no_halving, "distance", "max-min"),
    (half_the_residual, "distance", "max-min"),
    (no_shift, "greatest_approximate_solution", "max-min"),
    (loose_tolerance, "is_consistent", "max-min"),
    (unpruned_covers, "minimal_solutions", "max-min"),
    (complement_and_back, "is_consistent", "min-max"),
    (product_by_equality, "is_consistent", "max-product"),
    (unclipped_residuum, "greatest_solution", "max-lukasiewicz"),
]


def first_rows(composition, count):
    """Verifies its candidate on the first rows only."""
    sound = Sound(composition)
    return lambda A, b: sound.equal(sound.closure(A, b)[:count], b[:count])


def bounded_by_first_rows(composition, count):
    sound = Sound(composition)
    return lambda A, b: sound.equal(sound.image(A, sound.top(A[:count], b[:count])), b)


def first_columns(composition, count):
    return lambda A, b: Sound(composition).is_consistent(A[:, :count], b)


def by_allclose(composition):
    return lambda A, b: bool(np.allclose(Sound(composition).closure(A, b), b))
