"""Bands and outliers under the operators of the implications, against brute force.

Gödel's operator jumps, so its bands have open ends. Both small and large routes are taken.
"""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import fuzzyexact as fx
from benchmarks import families
from fuzzyexact import reference
from fuzzyexact.compositions import composition_named
from fuzzyexact.engine.band import Band
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.engine.outliers import outliers
from fuzzyexact.engine.products import greatest_below
from fuzzyexact.equations.complements import engine_matrix, engine_vectors, user_vectors
from fuzzyexact.reference import brute_force
from fuzzyexact.search.deadline import Deadline
from tests.search.test_large_routes import force_large_routes, neighbours

each_composition = pytest.mark.parametrize("name", ["min-godel", "max-epsilon", "min-goguen"])


def quarters(rng, n, m):
    return rng.integers(0, 5, (n, m)) / 4, rng.integers(0, 5, n) / 4


def problems(monkeypatch, family, count, n, m):
    """Exact A and b. The second half is solved by the routes for large input."""
    for seed in range(count):
        if seed == count // 2:
            force_large_routes(monkeypatch)
        yield [fx.array(part) for part in family(np.random.default_rng(seed), n, m)]


def equation_of(name, A, b):
    composition = composition_named(name)
    return Equation(
        FORMULAS[composition.operator], engine_matrix(composition, A), engine_vectors(composition, b)
    )


def vectors(name, batches):
    composition = composition_named(name)
    return [x for batch in batches if batch is not None for x in user_vectors(composition, batch).tolist()]


def one_sided_band(name, A, b):
    """A∘x ≥ b or, under a minimum, A∘x ≤ b. With no ceiling, every strict need stays in play."""
    equation = equation_of(name, A, b)
    top = greatest_below(equation.formulas, equation.matrix, fx.array(np.ones(len(b))).coded)
    return Band(equation.formulas, equation.matrix, equation.target, Fraction(0), top)


@each_composition
def test_corners_and_minimal_members(monkeypatch, name):
    mirrored, open_corners = composition_named(name).complements_vectors, 0
    for A, b in problems(monkeypatch, quarters, 60, 3, 3):
        boxes = brute_force.boxes_between(
            A.tolist(), **{"upper" if mirrored else "lower": b.tolist()}, composition=name
        )
        expected = sorted(
            (list(box.upper), list(box.upper_open)) if mirrored else (list(box.lower), list(box.lower_open))
            for box in boxes
        )
        band = one_sided_band(name, A, b)
        assert band.is_empty == (not expected)
        if expected:
            batches = [batch for batch in band.corner_batches() if batch]
            masks = [mask for _, is_open in batches for mask in is_open.tolist()]
            assert sorted(zip(vectors(name, (x for x, _ in batches)), masks, strict=True)) == expected
            closed = [x for x, is_open in expected if not any(is_open)]
            assert sorted(vectors(name, band.minimal_batches())) == closed
            assert band.count_minimal(Deadline(None, "counting")) == len(closed)
            ends = [
                (max if mirrored else min)(column) for column in zip(*(x for x, _ in expected), strict=True)
            ]
            assert vectors(name, [band.lowest[None]]) == [ends]
            open_corners += len(expected) - len(closed)
    assert bool(open_corners) != composition_named(name).operator.is_continuous


def minimal_images_by_definition(name, A, b):
    """From every x on the sixteenths, for data on the quarters and an operator that only selects.

    A minimal vector with an entry off the quarters stands for an open end.
    """
    A, b = (np.rint(16 * part.to_numpy()).astype(int) for part in (A, b))
    x = np.indices([17] * A.shape[1]).reshape(A.shape[1], -1).T[:, None]
    if name == "min-godel":
        images, sign = np.where(x >= A, 16, x).min(axis=2), -1
    else:
        images, sign = np.where(x > A, x, 0).max(axis=2), 1
    images = np.unique(sign * images[(sign * images >= sign * b).all(axis=1)], axis=0)
    least = sign * images[(images[:, None] >= images).all(axis=2).sum(axis=1) == 1]
    return sorted((least[(least % 4 == 0).all(axis=1)] / 16).tolist())


@pytest.mark.parametrize("name", ["min-godel", "max-epsilon"])
def test_minimal_images_are_the_closed_ones(monkeypatch, name):
    # Under a jump the search keeps a level for each column, so no limit on a table of choices applies.
    monkeypatch.setattr("fuzzyexact.engine.band.MAX_GENERATOR_ENTRIES", 0)
    counts = set()
    for A, b in problems(monkeypatch, quarters, 200, 4, 3):
        if not (band := one_sided_band(name, A, b)).is_empty:
            expected = minimal_images_by_definition(name, A, b)
            assert sorted(vectors(name, band.minimal_images())) == expected
            counts.add(len(expected))
    assert counts >= {0, 1, 2}


def test_the_open_images_of_independent_parts_are_never_combined():
    # Each part's first row is lifted to ½ along with its second, or to just above ½ along with its third.
    A = 1 - np.kron(np.eye(60), [[1, 0.5], [1, 0], [0, 1]])
    band = one_sided_band("max-epsilon", fx.array(A), fx.array([0.5, 0, 0] * 60))
    assert vectors("max-epsilon", Deadline(30, "listing").paced(band.minimal_images())) == [
        [0.5, 0.5, 0] * 60
    ]


@pytest.mark.parametrize("family", [quarters, neighbours, families.gaussian, families.random])
@each_composition
def test_approximations_and_their_solutions(monkeypatch, name, family):
    side = composition_named(name).corner_name
    for A, b in problems(monkeypatch, family, 16, 5, 4):
        arguments = A.tolist(), b.tolist(), name
        equation, distance = equation_of(name, A, b), reference.distance(*arguments)
        band = Band(
            equation.formulas, equation.matrix, equation.target, distance, equation.greatest(distance)
        )
        assert band.is_empty != reference.distance_is_attained(*arguments)
        if not band.is_empty:
            solutions = getattr(reference, f"{side}_approximate_solutions")(*arguments)
            images = getattr(reference, f"{side}_approximations")(*arguments)
            assert sorted(vectors(name, band.minimal_batches())) == solutions
            assert sorted(vectors(name, band.minimal_images())) == images
            reaching = [x for x in solutions if reference.compose(A.tolist(), x, name) in images]
            assert sorted(vectors(name, band.minimal_with_minimal_images())) == reaching


@pytest.mark.parametrize("family", [quarters, neighbours])
@each_composition
def test_outliers(monkeypatch, name, family):
    for A, b in problems(monkeypatch, family, 10, 5, 2):
        least_errors = {(): (0, False)}
        for rows in (rows for size in range(1, 6) for rows in combinations(range(5), size)):
            part = A[list(rows)].tolist(), b[list(rows)].tolist(), name
            least_errors[rows] = reference.distance(*part), not reference.distance_is_attained(*part)
        for tolerance in (Fraction(0), least_errors[0, 1, 2][0]):
            met = [rows for rows, error in least_errors.items() if error <= (tolerance, False)]
            found = outliers([equation_of(name, A, b)], tolerance, None).tolist()
            assert tuple(i for i in range(5) if i not in found) in met
            assert 5 - len(found) == max(map(len, met))
