"""The engine under all ten compositions, against the reference and the checker."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import checker, reference
from fuzzyexact.arrays.printing import entry_texts
from fuzzyexact.compositions import ALL_COMPOSITIONS
from fuzzyexact.engine import products
from fuzzyexact.engine.conflicts import conflict, obstacle
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.engine.row_distances import row_distances

pytestmark = [pytest.mark.usefixtures("route"), pytest.mark.parametrize("name", ALL_COMPOSITIONS)]

PALETTES = [
    np.arange(5) / 4,
    np.arange(11) / 10,
    np.array([0, 5e-324, 1e-200, 1e-17, 0.3, 0.1 + 0.2, 0.7, 1 - 2.0**-53, 1]),
    np.arange(8) / 7,
]
CASES = 12


def problems():
    rng = np.random.default_rng(0)
    for k in range(CASES):
        palette, height, width = PALETTES[k % len(PALETTES)], rng.integers(1, 8), rng.integers(1, 4)
        yield [fx.array(rng.choice(palette, shape)) for shape in ((height, width), height, (width, 3))]


def vectors(coded, name):
    return coded.complement() if ALL_COMPOSITIONS[name].complements_vectors else coded


def equation_of(A, b, name):
    composition = ALL_COMPOSITIONS[name]
    matrix = A.coded.complement() if composition.complements_matrix else A.coded
    return Equation(FORMULAS[composition.operator], matrix, vectors(b.coded, name))


def test_distances_and_products_equal_the_reference(name):
    for A, b, X in problems():
        equation, problem = equation_of(A, b, name), (A.tolist(), b.tolist(), name)
        distances = reference.row_distances(*problem)
        assert row_distances(equation).exact().fractions() == distances
        assert equation.worst[0] == max(distances) == distances[equation.worst[1]]
        assert equation.is_attained == reference.distance_is_attained(*problem)
        expected = np.array(reference.compose(A.tolist(), X.tolist(), name))
        unknowns = vectors(X.coded, name)
        product = products.compose(equation.formulas, equation.matrix, unknowns)
        assert vectors(product, name).exact().fractions() == expected.ravel().tolist()
        assert equation.error(unknowns[:, 0]) == abs(expected[:, 0] - b.tolist()).max()
        reached = products.reaches(equation.formulas, equation.matrix, unknowns[:, 0], equation.target)
        is_flipped = ALL_COMPOSITIONS[name].complements_vectors
        assert (
            reached.any(axis=1)
            == (expected[:, 0] <= b.tolist() if is_flipped else expected[:, 0] >= b.tolist())
        ).all()


def test_the_checker_accepts_the_obstacle(name):
    for A, b, _ in problems():
        equation = equation_of(A, b, name)
        distance, found = equation.worst[0], obstacle([equation])
        certificate = {
            "format": "fuzzyexact-certificate",
            "version": 1,
            "composition": name,
            "distance": str(distance),
            "solutions": [entry_texts(vectors(equation.greatest(distance), name)).tolist()],
            "obstacle": found
            and found._asdict() | {"blockers": [k if k >= 0 else None for k in found.blockers.tolist()]},
        }
        if not ALL_COMPOSITIONS[name].operator.is_continuous:
            approached = [] if equation.is_attained else equation.approached(distance).tolist()
            certificate |= {"attained": equation.is_attained, "approached": [approached]}
        checker.check(A.tolist(), b.tolist(), certificate)


def test_a_conflict_forces_the_bound_and_needs_every_row(name):
    def bound(rows):
        if not rows:
            return Fraction(0), False
        problem = A[rows].tolist(), b[rows].tolist(), name
        return reference.distance(*problem), not reference.distance_is_attained(*problem)

    for A, b, _ in problems():
        rows, whole = conflict([equation_of(A, b, name)]).tolist(), bound(list(range(len(b))))
        assert bound(rows) == whole
        assert all(bound([row for row in rows if row != gone]) < whole for gone in rows)
