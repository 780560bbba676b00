"""The routes that bands and outliers take on large input, forced on cases that the reference can solve."""

import threading
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import fuzzyexact as fx
from benchmarks import families
from fuzzyexact import compositions, reference
from fuzzyexact.engine.band import Band
from fuzzyexact.engine.needs import floor_of, needs_of
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.engine.products import reaches
from tests.boundaries import listed

COMPOSITIONS = ["max-min", "max-product", "max-lukasiewicz"]


@pytest.fixture(autouse=True)
def large_routes(monkeypatch):
    force_large_routes(monkeypatch)


def force_large_routes(monkeypatch):
    monkeypatch.setattr("fuzzyexact.engine.ranking._EVALUATED_AT_ONCE", 0)
    monkeypatch.setattr("fuzzyexact.engine.band._SMALL", 0)
    monkeypatch.setattr("fuzzyexact.engine.outliers._BLOCK", 3)
    monkeypatch.setattr("fuzzyexact.engine.outliers._FIRST_ENTRIES", 8)
    monkeypatch.setattr("fuzzyexact.arrays.coded._MERGED_EAGERLY", 0)


def neighbours(rng, n, m):
    """Values from 1 down to subnormals, many of them equal or one unit in the last place apart."""
    centres = rng.choice([1.0, 0.7, 1 / 3, 1e-17, 1e-160, 1e-310, 1e-323], 2)
    values = rng.choice([*centres, *np.nextafter(centres, 0), 0], (n, m + 1))
    return values[:, 1:], values[:, 0] * rng.choice([1, 0.5], n)


def exact_problem(family, seed, n, m):
    A, b = family(np.random.default_rng(seed), n, m)
    return (A, b), (fx.array(A).tolist(), fx.array(b).tolist())


@pytest.mark.parametrize(
    "family", [neighbours, families.gaussian, families.star, families.fractions, families.random]
)
@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_minimal_solutions_and_approximations(family, composition):
    for seed in range(8):
        given, (A, b) = exact_problem(family, seed, 6, 4)
        system = fx.system(*given, composition)
        expected = reference.minimal_approximate_solutions(A, b, composition)
        solutions = system.approximate_solutions()
        assert listed(solutions.minimal()) == expected
        assert solutions.count_minimal() == len(expected)
        assert solutions.bounds()[0].tolist() == [min(column) for column in zip(*expected, strict=True)]
        assert all(x in solutions for x in solutions.minimal())
        approximations = reference.minimal_approximations(A, b, composition)
        assert listed(system.minimal_approximations()) == approximations
        reaching = [x for x in expected if reference.compose(A, x, composition) in approximations]
        assert listed(system.solutions_of_minimal_approximations()) == reaching


@pytest.mark.parametrize("family", [neighbours, families.gaussian, families.star, families.random])
@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_outliers(family, composition):
    for seed in range(4):
        given, (A, b) = exact_problem(family, seed, 5, 3)
        subsets = [rows for size in range(1, 6) for rows in combinations(range(5), size)]
        distances = {(): Fraction(0)} | {
            rows: reference.distance([A[i] for i in rows], [b[i] for i in rows], composition)
            for rows in subsets
        }
        for tolerance in (0, distances[0, 1, 2]):
            found = fx.system(*given, composition).outliers(tolerance)
            assert distances[tuple(i for i in range(5) if i not in found)] <= tolerance
            assert 5 - len(found) == max(len(rows) for rows in distances if distances[rows] <= tolerance)


@pytest.mark.parametrize(
    "search",
    [
        lambda system, timeout: next(system.approximate_solutions().minimal(timeout=timeout)),
        lambda system, timeout: system.approximate_solutions().count_minimal(timeout=timeout),
        lambda system, timeout: next(system.minimal_approximations(timeout=timeout)),
        lambda system, timeout: system.minimal_approximation(timeout=timeout),
        lambda system, timeout: next(fx.learn(system.A, system.b).optimal_weights().minimal(timeout=timeout)),
    ],
    ids=["listing", "counting", "approximations", "one approximation", "matrices"],
)
def test_a_timeout_ends_the_wait_for_set_up_and_spoils_nothing(monkeypatch, search):
    problem = [[0.5, 0.5], [0.9, 0]], [0.4, 0.1]
    system, released, needs_of = fx.system(*problem), threading.Event(), Band._needs_of
    monkeypatch.setattr(Band, "_needs_of", lambda *arguments: released.wait(20) and needs_of(*arguments))
    with pytest.raises(fx.TimeLimitError):
        search(system, 0.01)
    released.set()
    assert search(system, None) == search(fx.system(*problem), None)


@pytest.mark.parametrize("operator", [compositions.PRODUCT, compositions.LUKASIEWICZ, compositions.GOGUEN])
@pytest.mark.parametrize("complemented", [False, True])
def test_crowded_needs_are_ranked_as_their_exact_values_are(operator, complemented):
    formulas = FORMULAS[operator]
    for seed in range(20):
        rng = np.random.default_rng(seed)
        A = np.c_[neighbours(rng, 8, 5)[0], 10.0 ** -rng.integers(0, 320, (8, 5))]
        matrix = fx.array(A).coded.complement() if complemented else fx.array(A).coded
        floor = floor_of(
            fx.array(rng.choice([1, 0.7, np.nextafter(0.7, 0), 0.1, 1e-200], 8)).coded, Fraction(0)
        )
        serves = reaches(formulas, matrix, fx.array(np.ones(10)).coded, floor)
        if serves.any():
            needs, (i, j) = needs_of(formulas, matrix, floor, serves).values, np.nonzero(serves)
            expected = formulas.least(matrix[i, j].exact(), floor[i].exact()).fractions()
            assert needs[i, j].exact().fractions() == expected
            assert needs[i, j].distinct()[0].exact().fractions() == sorted(set(expected))
            assert np.array_equal(needs.codes > 0, serves)
