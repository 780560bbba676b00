"""The sweep under the minimum, where floats cannot tell which of a cost's three terms leads."""

from fractions import Fraction

import numpy as np

import fuzzyexact as fx
from fuzzyexact import reference


def test_terms_that_differ_by_less_than_rounding():
    rng = np.random.default_rng(0)
    for _ in range(150):
        # For the second row, each of the three terms is near `step` in some column.
        step, low = (Fraction(int(rng.integers(1, 20)), 83) for _ in range(2))
        entries = [[low + step, low + step, 1 - step, low], [low + step, 1 - step, 1 - step, low + step]]
        A = np.array(entries)[:, rng.integers(0, 4, 5)] + rng.integers(-9, 10, (2, 5)) * Fraction(1, 10**18)
        b = [low, low + 2 * step]
        assert fx.system(A.tolist(), b).row_distances().tolist() == reference.row_distances(A.tolist(), b)
