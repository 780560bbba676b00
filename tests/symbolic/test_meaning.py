"""A conjecture means what its author wrote, or is refused. Nothing false is called proved."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import symbolic
from fuzzyexact.reference import brute_force
from fuzzyexact.symbolic import (
    UndecidedError,
    any_of,
    below,
    closure,
    compose,
    distance,
    distance_is_attained,
    equal,
    if_then_else,
    implication,
    implies,
    maximum,
    minimum,
    prove,
)


def test_the_minimum_of_two_vectors_is_taken_entry_by_entry():
    def claim(A, x):
        return below(minimum(x, compose(A, x)), minimum(x, compose(A, compose(A, x))))

    A, x = prove(claim, A=(2, 2), x=2).counterexample.values()
    once = brute_force.compose(A, x)
    assert any(min(v, p) > min(v, q) for v, p, q in zip(x, once, brute_force.compose(A, once), strict=True))


def test_several_arguments_broadcast_and_one_is_reduced():
    assert prove(lambda A, x: maximum(A, x, 0.5)[1, 0] == maximum([A[1, 0], x[0], 0.5]), A=(2, 2), x=2)
    assert prove(lambda x: equal(minimum(x, 1), x), x=3)
    assert prove(lambda x, y: minimum([x, y]) == minimum(minimum(x, y)), x=2, y=2)
    assert not prove(lambda x: maximum(x, 0)[0] == maximum(x), x=2)


def associativity(composition):
    def claim(A, B, C):
        left = compose(compose(A, B, composition), C, composition)
        return equal(left, compose(A, compose(B, C, composition), composition))

    return claim


@pytest.mark.parametrize("composition", ["max-min", "min-max", "max-lukasiewicz", "min-bounded-sum"])
def test_composition_is_associative(composition):
    assert prove(associativity(composition), A=(2, 2), B=(2, 2), C=(2, 2))


@pytest.mark.parametrize("composition", ["min-godel", "min-goguen", "min-lukasiewicz", "max-epsilon"])
def test_composition_by_an_implication_is_not(composition):
    A, B, C = prove(associativity(composition), A=(2, 2), B=(2, 2), C=(2, 2)).counterexample.values()
    left = brute_force.compose(brute_force.compose(A, B, composition), C, composition)
    assert left != brute_force.compose(A, brute_force.compose(B, C, composition), composition)


def test_a_vector_on_the_left_is_the_antecedent():
    def transposes(composition):
        return lambda x, A: equal(compose(x, A, composition), compose(A.T, x, composition))

    assert prove(transposes("max-min"), x=2, A=(2, 3))
    assert not prove(transposes("min-godel"), x=2, A=(2, 3))
    assert prove(lambda x, A: equal(compose(x, A, "min-godel"), implication(x, A[0])), x=1, A=(1, 3))


@pytest.mark.parametrize(
    ("name", "otherwise"),
    [("godel", lambda a, x: x), ("goguen", lambda a, x: x / a), ("lukasiewicz", lambda a, x: 1 - a + x)],
)
def test_each_implication_is_its_definition(name, otherwise):
    def claim(a, x):
        defined = if_then_else(a[0] <= x[0], 1, otherwise(a[0], x[0]))
        return (implication(a[0], x[0], name) == defined) & (compose([a], x, f"min-{name}")[0] == defined)

    assert prove(claim, a=1, x=1)


def test_if_then_else_takes_a_claim_for_each_entry():
    assert prove(lambda x, y: equal(if_then_else(list(map(below, x, y)), x, y), minimum(x, y)), x=2, y=2)


@pytest.mark.parametrize(
    "claim",
    [
        lambda x: 1 / (7 * x - 1) == 1 / (7 * x - 1),
        lambda x: 0 * (1 / (7 * x - 1)) == 0,
        lambda x: (x >= 0) | (1 / (7 * x - 1) > 0),
        lambda x: 1 / (7 * x - 1) > 0,
        lambda x: 1 / (2 * x * x - 1) != 0,
        lambda x: implies(1 / (7 * x - 1) > 0, x >= 0),
        lambda x: if_then_else(x > 0, 1 / (7 * x - 1), 0) * 0 == 0,
        lambda x: if_then_else(7 * x != 1, 0, 1 / (7 * x - 1)) * 0 == 0,
        lambda x: distance([[minimum(maximum(1 / (7 * x - 1), 0), 1)]], [x]) >= 0,
    ],
)
def test_a_claim_that_can_divide_by_zero_is_undecided(claim):
    with pytest.raises(UndecidedError, match="divides by zero"):
        prove(claim, x=())


def test_a_guarded_division_is_decided():
    assert prove(lambda x: implies(7 * x != 1, (7 * x - 1) / (7 * x - 1) == 1), x=())
    assert prove(lambda x: if_then_else(x == 0, 2, x / x) == 1, x=()).counterexample == {"x": 0}


@pytest.mark.parametrize("composition", ["min-godel", "max-epsilon"])
def test_an_extreme_element_needs_an_attained_distance(composition):
    def is_best(A, b):
        x = symbolic.extreme_approximate_solution(A, b, composition)
        return symbolic.error_of(A, b, x, composition) == distance(A, b, composition)

    with pytest.raises(UndecidedError, match="not attained"):
        prove(is_best, A=(2, 1), b=2)
    assert prove(lambda A, b: implies(distance_is_attained(A, b, composition), is_best(A, b)), A=(2, 1), b=2)


def test_the_unknowns_of_two_calls_are_not_confused():
    def nested(x):
        prove(lambda y: x == y, y=())

    with pytest.raises(fx.InputError, match="another call of prove"):
        prove(nested, x=())


@pytest.mark.parametrize(
    "claim", [lambda x: x < 0 if x in {0.5, 1} else x >= 0, lambda x: {0.5: 2}.get(x + 0, x) <= 1]
)
def test_a_set_or_dict_cannot_branch_on_a_term(claim):
    with pytest.raises(TypeError, match="cannot branch"):
        prove(claim, x=())


def test_results_for_a_column_are_columns():
    assert prove(lambda A, b: minimum(b - closure(A, b)) >= 0, A=(2, 2), b=(2, 1))


def test_exact_floats_and_fractions_are_taken():
    assert prove(lambda x: x != 2.0**-20, x=()).counterexample == {"x": Fraction(1, 2**20)}
    assert prove(lambda x: 3 * x * Fraction(1, 3) < 1, x=()).counterexample == {"x": 1}


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        (lambda x: 3 * x[0] * (1 / 3) < 1, "looks rounded"),
        (lambda x: minimum(x[0], 0.3) < 0.1 + 0.2, "looks rounded"),
        (lambda x: (np.float32([0.1, 0.1]) + x)[0] > 0.1, "looks rounded"),
        (lambda x: below(x[2:] + 1, x[2:]), "is empty"),
        (lambda x: maximum() >= 0, "is empty"),
        (lambda x: maximum(maximum(x[:, None], x)) >= 0, "meets a vector"),
        (lambda x: maximum(maximum(x, [0, 0, 0])) >= 0, "cannot match"),
        (lambda x: if_then_else(x[0], 1, 0) >= 0, "a claim about the unknowns is needed"),
        (lambda x: any_of(entry >= 0 for entry in x), "a claim about the unknowns is needed"),
    ],
)
def test_what_would_be_read_as_something_else_is_refused(claim, message):
    with pytest.raises(fx.InputError, match=message):
        prove(claim, x=2)
