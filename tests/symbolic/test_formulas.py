"""SymPy formulas, with numbers put in afterwards, against the engine."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational

import fuzzyexact as fx
from fuzzyexact import symbolic

COMPOSITIONS = ["max-min", "min-max", "max-product", "max-lukasiewicz"]
A, b, x = symbolic.symbols("a", 3, 2), symbolic.symbols("b", 3), symbolic.symbols("x", 2)
t = sympy.Symbol("t")
degrees = st.sampled_from([Rational(1, 2), Rational(0), Rational(1), Rational(1, 3), Rational(7, 10)])


@cache
def formulas(composition):
    return [
        symbolic.distance(A, b, composition),
        symbolic.error_of(A, b, x, composition),
        symbolic.row_distances(A, b, composition),
        symbolic.closure(A, b, composition),
        symbolic.compose(A, x, composition),
    ]


@pytest.mark.parametrize("composition", COMPOSITIONS)
@settings(max_examples=settings().max_examples // 2)
@given(st.lists(degrees, min_size=11, max_size=11))
def test_the_formulas_give_the_engines_values(composition, numbers):
    values = dict(zip([*A, *b, *x], numbers, strict=True))
    system, trial = fx.system(A.xreplace(values), b.xreplace(values), composition), numbers[-2:]
    distance, error, *vectors = (formula.xreplace(values) for formula in formulas(composition))
    assert (distance, error) == (system.distance(), system.error_of(trial))
    expected = system.row_distances(), system.closure(system.b), fx.compose(system.A, trial, composition)
    assert vectors == list(map(symbolic.to_sympy, expected))


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_formulas_with_cases_inside_cases(composition):
    matrix, side = sympy.Matrix([[t, Rational(1, 2)], [0, t]]), sympy.Matrix([Rational(7, 10), 1 - t])
    top = symbolic.extreme_approximation(matrix, side, composition)
    eta = symbolic.extreme_approximate_solution(matrix, side, composition)
    twice = symbolic.closure(matrix, symbolic.closure(matrix, side, composition), composition)
    for value in ({t: Rational(k, 10)} for k in (0, 3, 5, 10)):
        system = fx.system(matrix.xreplace(value), side.xreplace(value), composition)
        assert top.xreplace(value) == symbolic.to_sympy(system.extreme_approximation())
        assert eta.xreplace(value) == symbolic.to_sympy(system.approximate_solutions().extreme())
        assert twice.xreplace(value) == symbolic.to_sympy(system.closure(system.b))


def test_subs_and_lambdify_work_on_a_result():
    matrix = [[t, 0.5], [t, 0.25]]
    for composition in COMPOSITIONS:
        expected = fx.system([[0, 0.5], [0, 0.25]], [0.3, 0.9], composition)
        distance = symbolic.distance(matrix, [0.3, 0.9], composition)
        assert distance.subs(t, 0) == expected.distance()
        assert sympy.lambdify(t, distance, "math")(0.0) == pytest.approx(float(expected.distance()))
        closure = symbolic.closure(matrix, [0.3, 0.9], composition)
        assert closure.subs(t, 0) == symbolic.to_sympy(expected.closure([0.3, 0.9]))


def test_examples_1_and_3_of_the_paper():
    matrix = "0.06 0.87 0.95; 0.75 0.13 0.88; 0.82 0.06 0.19"
    e = symbolic.potential_solution(matrix, [t, 0.7, 0.7]).subs(t, Rational(2, 5))
    assert e == symbolic.to_sympy([0.7, 0.4, 0.4])
    assert symbolic.sigma_godel(t, 0.87, 0.36).subs(t, Rational(56, 100)) == Rational(1, 10)


def test_a_float_in_an_expression_is_its_decimal():
    assert symbolic.compose([[1]], [0.1 + t / 2], "max-product")[0] == Rational(1, 10) + t / 2
    assert symbolic.compose([[np.float32(0.1)]], [t], "max-product")[0] == t / 10
    assert symbolic.from_sympy(sympy.Matrix([sympy.Float("0.1", 40), 1 / 3])) == [[0.1], [1 / 3]]


@given(st.lists(st.lists(st.fractions(0, 1), min_size=2, max_size=2), min_size=1, max_size=3))
def test_conversion_loses_nothing(rows):
    matrix = symbolic.to_sympy(rows)
    assert [Fraction(int(entry.p), int(entry.q)) for entry in matrix] == [v for row in rows for v in row]
    assert symbolic.from_sympy(matrix).tolist() == rows


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: symbolic.distance(A, x), "b has 2 entries but A has 3 rows"),
        (lambda: symbolic.compose(A, b), "x has 3 entries but A has 2 columns"),
        (lambda: symbolic.distance([[t, 2]], [t]), r"A\[0, 1\] = 2 is outside"),
        (lambda: symbolic.distance([[t]], ["t + 1"]), r"b\[0\] = 't \+ 1' is not a number"),
        (lambda: symbolic.distance([[t]], [sympy.sqrt(2) / 2]), r"b\[0\] = sqrt\(2\)/2 .* not a rational"),
        (lambda: symbolic.distance([[sympy.I + b[0]]], [t]), r"A\[0, 0\] = .* is not a real number"),
        (lambda: symbolic.distance([t], [t]), "A must be a matrix"),
        (lambda: symbolic.sigma_godel(t, 2, t), "y = 2 is outside"),
        (lambda: symbolic.sigma_godel([t], t, t), "x = .* is a list"),
        (lambda: symbolic.from_sympy(A), r"matrix\[0, 0\] = a_1_1 .* not a rational"),
        (lambda: symbolic.from_sympy([[1]]), "must be a SymPy matrix"),
        (lambda: symbolic.symbols("a", 0), "positive integers"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fx.InputError, match=message):
        call()
