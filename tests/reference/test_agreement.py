"""The formulas against brute force, which shares none of their mathematics."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzzyexact import reference
from fuzzyexact.reference import brute_force

COMPOSITIONS = ["max-min", "min-max", "max-product", "max-lukasiewicz"]
OPERATIONS = [
    "is_consistent",
    "closure",
    "distance",
    "row_distances",
    "greatest_solution",
    "greatest_approximation",
    "greatest_approximate_solution",
    "minimal_solutions",
    "minimal_approximations",
    "minimal_approximate_solutions",
    "solutions_of_minimal_approximations",
]
every_composition = pytest.mark.parametrize("composition", COMPOSITIONS)


def named(operation, composition):
    if composition == "min-max":
        return operation.replace("greatest", "lowest").replace("minimal", "maximal")
    return operation


@st.composite
def systems(draw, composition):
    """A, b and a trial x, from a few values so that ties are common; b = A∘x one time in three."""
    values = draw(st.lists(st.fractions(0, 1, max_denominator=30), min_size=2, max_size=6, unique=True))
    degrees = st.sampled_from([*values, Fraction(0), Fraction(1)])
    n, m = draw(st.sampled_from([3, 2, 4, 1])), draw(st.sampled_from([3, 2, 1]))
    A = [[draw(degrees) for _ in range(m)] for _ in range(n)]
    x = [draw(degrees) for _ in range(m)]
    planted = draw(st.sampled_from([False, False, True]))
    return A, brute_force.compose(A, x, composition) if planted else [draw(degrees) for _ in range(n)], x


def error(A, b, x, composition="max-min"):
    return max(abs(p - q) for p, q in zip(brute_force.compose(A, x, composition), b, strict=True))


@every_composition
@given(data=st.data())
def test_every_operation_agrees(composition, data):
    A, b, x = data.draw(systems(composition))
    assert reference.compose(A, x, composition) == brute_force.compose(A, x, composition)
    for operation in OPERATIONS:
        name = named(operation, composition)
        assert getattr(reference, name)(A, b, composition) == getattr(brute_force, name)(A, b, composition), (
            name
        )


@every_composition
@given(data=st.data())
def test_theorem_3_recognises_the_approximations(composition, data):
    A, b, x = data.draw(systems(composition))
    distance = brute_force.distance(A, b, composition)
    top = getattr(brute_force, named("greatest_approximation", composition))(A, b, composition)
    bottom = getattr(brute_force, named("minimal_approximations", composition))(A, b, composition)[0]
    middle = [(p + q) / 2 for p, q in zip(top, bottom, strict=True)]
    for c in (b, top, bottom, middle, brute_force.compose(A, x, composition)):
        is_near = max(abs(p - q) for p, q in zip(b, c, strict=True)) == distance
        expected = is_near and brute_force.is_consistent(A, c, composition)
        assert reference.is_approximation(A, b, c, composition) == expected


@given(systems("max-min"))
def test_theorem_2_recognises_the_approximate_solutions(system):
    A, b, trial = system
    distance = brute_force.distance(A, b)
    lowest = brute_force.minimal_approximate_solutions(A, b)[0]
    for x in (trial, lowest, [value / 2 for value in lowest], list(map(max, lowest, trial))):
        assert reference.is_approximate_solution(A, b, x) == (error(A, b, x) == distance)


@every_composition
@given(data=st.data())
def test_method_1_attains_the_least_error(composition, data):
    X, y, _ = data.draw(systems(composition))
    outputs = [y, y[::-1]]
    Y = list(zip(*outputs, strict=True))
    least = brute_force.learning_error(X, Y, composition)
    assert reference.learning_error(X, Y, composition) == least
    W = reference.weights(X, Y, composition)
    assert max(error(X, b, w, composition) for b, w in zip(outputs, W, strict=True)) == least


@every_composition
@given(data=st.data())
def test_the_grid_misses_no_member_of_a_set(composition, data):
    A, b, x = data.draw(systems(composition))
    image = brute_force.compose(A, x, composition)
    bounds = A, list(map(min, b, image)), list(map(max, b, image)), composition
    top = getattr(brute_force, named("greatest_between", composition))(*bounds)
    bottoms = getattr(brute_force, named("minimal_between", composition))(*bounds)
    assert any(all(min(p, q) <= v <= max(p, q) for p, v, q in zip(y, x, top, strict=True)) for y in bottoms)
    values = list(zip(top, *bottoms, strict=True))
    assert brute_force.bounds_between(*bounds) == (list(map(min, values)), list(map(max, values)))
