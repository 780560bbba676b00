"""The engine against the reference, on neighbouring doubles from 1 down to the subnormals."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS

pytestmark = [pytest.mark.usefixtures("route"), pytest.mark.parametrize("composition", COMPOSITIONS)]

ANCHORS = [1, 0.75, 0.5, 0.3, 1e-8, 1e-16, 1e-17, 1e-154, 1e-162, 1e-300, 2.0**-1022, 1e-320, 5e-324, 0]


def neighbours(rng):
    """A few anchors, their product, and the doubles on either side of each."""
    anchors = rng.choice(ANCHORS, rng.integers(1, 4))
    values = np.r_[anchors, anchors[0] * anchors[-1]]
    return np.r_[values, np.nextafter(values, 0), np.nextafter(values, 1)]


def printed(values):
    """What doubles stand for, by way of their text."""
    return np.vectorize(lambda value: Fraction(repr(float(value))), [object])(values).tolist()


def systems(count, height=5, width=3):
    for seed in range(count):
        rng = np.random.default_rng(seed)
        values = neighbours(rng)
        yield rng.choice(values, (height, width)), rng.choice(values, height), rng.choice(values, (width, 2))


def test_distances_closures_and_products_equal_the_reference(composition):
    for A, b, X in systems(12):
        system, exact = fx.system(A, b, composition), (printed(A), printed(b), composition)
        distances = reference.row_distances(*exact)
        assert system.row_distances().tolist() == distances
        assert system.distance() == max(distances)
        assert system.is_consistent() == reference.is_consistent(*exact)
        assert system.closure(b).tolist() == reference.closure(*exact)
        product = reference.compose(printed(A), printed(X), composition)
        assert fx.compose(A, X, composition).tolist() == product
        wide = reference.compose(printed(X.T), printed(A.T), composition)
        assert fx.compose(X.T, A.T, composition).tolist() == wide
        assert system.error_of(X[:, 0]) == max(
            abs(row[0] - y) for row, y in zip(product, exact[1], strict=True)
        )


def test_gaussian_memberships_equal_the_reference(composition):
    rng = np.random.default_rng(0)
    A = np.exp(-((40 * (rng.random((8, 1)) - np.linspace(0, 1, 6))) ** 2) / 2)
    for b in (A[::-1, 2], (A.max(axis=1) + rng.normal(0, 0.02, 8)).clip(0, 1)):
        system, exact = fx.system(A, b, composition), (printed(A), printed(b), composition)
        assert system.row_distances().tolist() == reference.row_distances(*exact)
        assert system.closure(b).tolist() == reference.closure(*exact)
