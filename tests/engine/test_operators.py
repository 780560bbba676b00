"""The engine under every composition, against the reference and the checker, on values that often tie."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import checker, reference
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.engine.products import reaches

PALETTES = [
    np.arange(5) / 4,
    np.arange(11) / 10,
    np.array([0, 5e-324, 1e-200, 1e-17, 0.3, 0.1 + 0.2, 0.7, 1 - 2.0**-53, 1]),
    np.arange(8) / 7,
]


def problems(count=12):
    rng = np.random.default_rng(0)
    for k in range(count):
        palette, height, width = PALETTES[k % len(PALETTES)], rng.integers(1, 8), rng.integers(1, 4)
        yield [fx.array(rng.choice(palette, shape)) for shape in ((height, width), height, (width, 3))]


@pytest.mark.usefixtures("route")
@pytest.mark.parametrize("name", COMPOSITIONS)
def test_distances_and_products_equal_the_reference(name):
    for A, b, X in problems():
        system, problem = fx.system(A, b, name), (A.tolist(), b.tolist(), name)
        distances = reference.row_distances(*problem)
        assert system.row_distances().tolist() == distances
        assert system.distance() == max(distances)
        assert system.distance_is_attained() == reference.distance_is_attained(*problem)
        checker.check(*problem[:2], system.certificate())
        product = reference.compose(A.tolist(), X.tolist(), name)
        assert fx.compose(A, X, name).tolist() == product
        excess = np.array(product)[:, 0] - b.tolist()
        assert system.error_of(X[:, 0]) == abs(excess).max()
        equation, x = system.equation, X[:, 0].coded
        if COMPOSITIONS[name].complements_vectors:
            x, excess = x.complement(), -excess
        assert (
            reaches(equation.formulas, equation.matrix, x, equation.target).any(axis=1) == (excess >= 0)
        ).all()


def assert_is_a_conflict(A, b, name):
    def bound(rows):
        if not rows:
            return Fraction(0), False
        problem = A[rows].tolist(), b[rows].tolist(), name
        return reference.distance(*problem), not reference.distance_is_attained(*problem)

    rows, whole = list(fx.system(A, b, name).conflict()), bound(list(range(len(b))))
    assert bound(rows) == whole
    assert all(bound([row for row in rows if row != gone]) < whole for gone in rows)


@pytest.mark.usefixtures("route")
@pytest.mark.parametrize("name", COMPOSITIONS)
def test_a_conflict_forces_the_bound_and_needs_every_row(name):
    for A, b, _ in problems():
        assert_is_a_conflict(A, b, name)


def test_conflicts_at_the_jumps_of_godels_operator():
    rng = np.random.default_rng(0)
    for _ in range(150):
        A, b = (fx.array(rng.integers(0, 9, shape) / 8) for shape in ((4, 3), 4))
        assert_is_a_conflict(A, b, "min-godel")
