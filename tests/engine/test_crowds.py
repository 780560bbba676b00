"""A∘x against the reference, where the terms of a row agree in more digits than a float has."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference

pytestmark = pytest.mark.usefixtures("route")


def crowd(rng, centre, shape):
    """Values just above a centre. They tie often, and some are too close even for subnormals."""
    steps, exponents = rng.integers(0, 4, shape).astype(object), rng.choice([20, 21, 60, 330], shape)
    return centre + np.vectorize(Fraction)(steps, 10 ** exponents.astype(object))


@pytest.mark.parametrize(
    "name", ["min-probabilistic-sum", "min-bounded-sum", "max-product", "max-lukasiewicz"]
)
@pytest.mark.parametrize("centre", [Fraction(0), Fraction(1, 7), Fraction(2, 3)])
def test_crowded_terms_equal_the_reference(monkeypatch, name, centre):
    monkeypatch.setattr("fuzzyexact.engine.crowds._FEW_PAIRS", 0)
    for seed in range(4):
        rng = np.random.default_rng(seed)
        A, x = crowd(rng, centre, (12, 8)), crowd(rng, Fraction(5, 8), (8, 1))
        for matrix in (A.tolist(), (1 - A).tolist()):
            assert fx.compose(matrix, x.tolist(), name).tolist() == reference.compose(
                matrix, x.tolist(), name
            )
