"""Every value in Baaj's Examples 1–6, 10 and 11. Examples 7–9 and 12 are in tests/learning."""

from fractions import Fraction

import numpy as np

import fuzzyexact as fx
from fuzzyexact.engine.operators import MINIMUM
from tests.boundaries import floats_of

A1, B1 = fx.array([[0.06, 0.87, 0.95], [0.75, 0.13, 0.88], [0.82, 0.06, 0.19]]), [0.4, 0.7, 0.7]
A4, B4 = fx.array([[0.03, 0.38, 0.26], [0.98, 0.1, 0.03], [0.77, 0.15, 0.85]]), [0.54, 0.13, 0.87]
GAMMA = fx.array([[s1, 1, 1, r2, 1, r3] for r3 in (1, 0.3) for r2 in (1, 0.8) for s1 in (0.1, 1)])


def sigma_g(x, y, z):
    return MINIMUM.sigma(*(fx.array([value]).coded.exact() for value in (1, x, y, z))).fractions()[0]


def box(A, b, composition):
    solutions = fx.system(A, b, composition).solutions()
    assert solutions.count_corners() == 1
    return solutions.bounds()


def test_example_1():
    system = fx.MaxMinSystem(A1, B1)
    assert fx.godel_product(A1.T, B1) == system.solutions().greatest() == [0.7, 0.4, 0.4]
    assert fx.compose(A1, [0.7, 0.4, 0.4]) == B1
    assert system.is_consistent()


def test_example_2():
    system, c = fx.MaxMinSystem(A1, B1), [0.36, 0.57, 0.24]
    assert system.closure(B1) == B1
    assert fx.godel_product(A1.T, c) == [0.24, 0.36, 0.36]
    assert system.closure(c) == [0.36, 0.36, 0.24]
    assert not fx.MaxMinSystem(A1, c).is_consistent()


def test_example_3():
    assert sigma_g(0.56, 0.87, 0.36) == Fraction(1, 10)
    assert fx.godel_product([[0.87]], [0.36]) == [0.36]
    assert fx.godel_product([[0.87]], [0.46]) == [0.46]


def test_example_4():
    system = fx.MaxMinSystem(A4, B4)
    sigmas = [[sigma_g(0.54, a, b) for a in row] for row, b in zip(A4, B4, strict=True)]
    assert fx.array(sigmas) == [[0, 0, 0], [0.205, 0, 0], [0, 0, 0]]
    assert fx.array([fx.MaxMinSystem([[a]], [0.54]).distance() for a in A4[0]]) == [0.51, 0.16, 0.28]
    assert system.row_distances() == [0.16, 0, 0.02]
    assert system.distance() == Fraction(16, 100)


def test_example_5():
    system = fx.MaxMinSystem(A4, B4)
    assert system.closure([0.7, 0.29, 1]) == system.greatest_approximation() == [0.38, 0.29, 0.85]
    assert system.is_approximation([0.38, 0.29, 0.85])


def test_example_6():
    system = fx.MaxMinSystem(A4, B4)
    assert system.approximate_solutions().greatest() == [0.29, 1, 1]
    above = fx.solve_inequalities(A4, lower=[0.38, 0, 0.71])
    assert floats_of(above.minimal()) == [[0, 0.38, 0.71], [0.71, 0.38, 0]]
    assert floats_of(system.approximate_solutions().minimal()) == [[0, 0.38, 0.71]]
    assert floats_of(system.minimal_approximations()) == [[0.38, 0.1, 0.71]]
    assert system.minimal_approximation() == [0.38, 0.1, 0.71]


def test_example_10():
    Y = fx.array([0.3, 1, 0.3, 0.8, 0.3, 0.7, 0.3, 0.7])
    assert box(GAMMA, Y, "min-max") == ([0.3, 0, 0, 0, 0, 0.7], [0.3, 1, 1, 0.8, 1, 0.7])
    assert Y.complement() == [0.7, 0, 0.7, 0.2, 0.7, 0.3, 0.7, 0.3]
    assert GAMMA.complement()[6] == [0.9, 0, 0, 0.2, 0, 0.7]
    dual = box(GAMMA.complement(), Y.complement(), "max-min")
    assert dual == ([0.7, 0, 0, 0.2, 0, 0.3], [0.7, 1, 1, 1, 1, 0.3])


def test_example_11():
    system = fx.MinMaxSystem(GAMMA, [0.3, 1, 0.3, 0.8, 0.7, 0.7, 0.3, 0.7])
    lowest, maximal = [0.5, 1, 0.5, 0.8, 0.5, 0.5, 0.5, 0.5], [0.5, 1, 0.5, 1, 0.5, 0.9, 0.5, 0.9]
    assert not system.is_consistent()
    assert system.distance() == Fraction(1, 5)
    assert system.lowest_approximation() == lowest
    assert floats_of(system.maximal_approximations()) == [maximal]
    assert box(GAMMA, lowest, "min-max") == ([0.5, 0, 0, 0, 0, 0.5], [0.5, 1, 1, 0.8, 1, 0.5])
    assert box(GAMMA, maximal, "min-max") == ([0.5, 0, 0, 1, 0, 0.9], [0.5, 1, 1, 1, 1, 0.9])
    assert floats_of(system.solutions_of_maximal_approximations()) == [[0.5, 1, 1, 1, 1, 0.9]]


def test_definition_5_keeps_fewer_than_the_minimal_approximate_solutions():
    # Δ = 1/2. Both vectors are minimal, but only the first gives the minimal image (0.5, 0).
    system = fx.MaxMinSystem([[0.5, 0.5], [0.5, 0]], np.array([1, 0]))
    assert floats_of(system.approximate_solutions().minimal()) == [[0, 0.5], [0.5, 0]]
    assert floats_of(system.solutions_of_minimal_approximations()) == [[0, 0.5]]


def test_min_max_has_the_mirrored_names():
    """By hand: both unknowns must be at least 0.6, and one must be just that."""
    system = fx.MinMaxSystem([[0.3, 0.2]], [0.6])
    solutions = system.solutions()
    assert (solutions.lowest(), solutions.count_maximal()) == ([0.6, 0.6], 2)
    assert floats_of(x for batch in solutions.maximal_batches() for x in batch) == [[0.6, 1], [1, 0.6]]
    assert system.maximal_approximation() == [0.6]
    assert list(system.maximal_approximation_batches()) == [[[0.6]]]
