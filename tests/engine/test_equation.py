"""Δ where the first guess at the worst row is wrong, against eq. 23."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_a_noisy_planted_system_has_the_distance_of_its_worst_row(monkeypatch, composition):
    monkeypatch.setattr("fuzzyexact.engine.equation.DIRECT_TERMS", 0)
    rng = np.random.default_rng(0)
    for denominator in (40, 1000, 2**52):
        A = rng.integers(0, denominator, (16, 3)).astype(object) * Fraction(1, denominator)
        exact = reference.compose(A.tolist(), [Fraction(k, 4) for k in (1, 2, 3)], composition)
        b = [min(max(value + Fraction(int(rng.integers(-4, 5)), 40), 0), 1) for value in exact]
        distances = reference.row_distances(A.tolist(), b, composition)
        system = fx.system(A.tolist(), b, composition)
        assert system.distance() == max(distances) == distances[system.equation.worst[1]]
