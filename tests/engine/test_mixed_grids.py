"""A and b each on a grid of their own, where no grid holds both."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference


@pytest.mark.usefixtures("route")
@pytest.mark.parametrize("composition", ["max-min", "min-max"])
def test_row_distances_when_the_common_denominator_is_too_long(composition):
    rng = np.random.default_rng(0)
    A = (rng.integers(0, 3**20, (6, 3)).astype(object) * Fraction(1, 3**20)).tolist()
    b = (rng.integers(0, 10**10, 6).astype(object) * Fraction(1, 10**10)).tolist()
    assert fx.system(A, b, composition).row_distances().tolist() == reference.row_distances(A, b, composition)
