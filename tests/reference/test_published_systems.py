"""Systems under the implications and the duals, with the answers that other software's tests give for them.

The first is Example 7 of Perfilieva and Nosková (2008), Fuzzy Sets and Systems 159:2256, as the tests of FC²
(github.com/notentered/fcsquare) quote it. The other systems are from those tests, and the products from the
tests of github.com/notentered/fccore and github.com/beerda/lfl.
"""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference
from fuzzyexact.reference import brute_force

both = pytest.mark.parametrize("module", [reference, brute_force], ids=["formulas", "brute force"])
SYSTEMS = [
    (
        "min-goguen",
        [[0.3, 0.5, 0.8]],
        [0.5],
        [0.15, 0.25, 0.4],
        [[0.15, 1.0, 1.0], [1.0, 0.25, 1.0], [1.0, 1.0, 0.4]],
    ),
    ("min-godel", [[0.3, 0.5, 0.8]], [0.5], [0.3, 0.5, 0.5], [[1.0, 1.0, 0.5]]),
    ("min-godel", [[0.2, 0.3]], [0.5], None, []),
    ("min-goguen", [[0.0, 0.8]], [0.5], [0.0, 0.4], [[1.0, 0.4]]),
    ("min-lukasiewicz", [[0.4, 0.8]], [1.0], [0.4, 0.8], [[1.0, 1.0]]),
    (
        "max-epsilon",
        [[0.9649, 0.9572, 0.1419], [0.1576, 0.4854, 0.4218], [0.9706, 0.8003, 0.9157]],
        [0.9595, 0.9595, 0.9595],
        [0.9595, 0.9595, 0.9595],
        [[0.0, 0.9595, 0.0], [0.0, 0.0, 0.9595]],
    ),
]


def exact(values):
    return fx.array(values).tolist()


@both
@pytest.mark.parametrize(("composition", "A", "b", "extreme", "corners"), SYSTEMS)
def test_both_ends_of_the_solutions(module, composition, A, b, extreme, corners):
    if composition.startswith("min-"):
        found = module.lowest_solution(A, b, composition), module.maximal_solutions(A, b, composition)
    else:
        found = module.greatest_solution(A, b, composition), module.minimal_solutions(A, b, composition)
    assert found == (extreme and exact(extreme), sorted(map(exact, corners)))
    assert module.is_consistent(A, b, composition) == bool(extreme)


@both
def test_the_products_of_fccore(module):
    A, B = "0.8147 0.1270; 0.9058 0.9134", "0.6324 0.2785; 0.0975 0.5469"
    assert module.compose(A, B, "min-godel") == exact("0.0975 0.2785; 0.0975 0.2785")
    printed = exact("0.212118 0.604444; 0.921843 0.932035")
    assert abs(np.array(module.compose(A, B, "min-probabilistic-sum")) - printed).max() <= Fraction(1, 10**6)


@both
def test_the_subproduct_of_lfl(module):
    A = [
        [0.4, 0.9, 1, 0.9, 1, 0.6],
        [0.9, 0.5, 0, 0, 0, 0.2],
        [0, 0.9, 0.5, 1, 0.9, 1],
        [0.2, 1, 0, 0.2, 0.5, 0],
        [0.3, 1, 0.6, 1, 0.9, 0.9],
    ]
    B = "0.1 0.9 0.2 0; 0.8 0.4 1 1; 0 0 0.8 0.6; 0.4 0 1 1; 0.9 0.1 1 1; 0.2 0 0.6 1"
    product = "0 0 0.8 0.6; 0.2 0.8 0.3 0.1; 0.2 0 0.6 1; 0.8 0.4 1 0.8; 0.3 0 0.7 0.7"
    assert module.compose(A, B, "min-lukasiewicz") == exact(product)


@both
def test_a_distance_that_is_not_attained(module):
    # 3/4 → x is x below 3/4 and 1 from there on, so it comes arbitrarily close to 3/4 and never gets there.
    system = [[0.75]], [0.75], "min-godel"
    assert module.distance(*system) == 0
    assert not module.distance_is_attained(*system)
    assert not module.is_consistent(*system)
    assert module.lowest_approximate_solution(*system) is module.lowest_approximation(*system) is None
    assert module.maximal_approximate_solutions(*system) == module.maximal_approximations(*system) == []
    assert module.weights(*system) is None


@both
def test_an_output_that_misses_its_own_distance_is_held_to_the_least_error(module):
    # Output 0 is the system above, twice. Output 1 asks one value to be 0 and 1/2, which forces 1/4.
    assert module.weights([[0.75], [0.75]], [[0.75, 0], [0.75, 0.5]], "min-godel") == exact([[0.5], [0.25]])
