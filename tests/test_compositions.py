"""A composition that is only half added gives right answers or an error, never a wrong answer."""

from fractions import Fraction

import pytest

import fuzzyexact as fx
from fuzzyexact import checker, floating, reference
from fuzzyexact.compositions import COMPOSITIONS, LUKASIEWICZ, Composition, Operator

A, b = [[0.25], [0.5]], [0.5, 0.5]


def test_a_new_dual_is_solved_but_not_vouched_for(monkeypatch):
    dual = Composition("max-difference", LUKASIEWICZ, "max_j max(x_j − a_ij, 0)", complements_matrix=True)
    monkeypatch.setitem(COMPOSITIONS, dual.name, dual)
    # The rows want x = 0.75 and x = 1, so the best x misses each by 1/8.
    problem = A, b, dual.name
    assert fx.system(*problem).distance() == reference.distance(*problem) == Fraction(1, 8)
    assert floating.distance(*problem) == 0.125
    with pytest.raises(KeyError, match="max-difference"):
        reference.brute_force.distance(*problem)
    with pytest.raises(ValueError, match="unknown composition"):
        checker.check(A, b, fx.system(*problem).certificate())
    with pytest.raises(fx.InputError, match="does not commute"):
        fx.system(A, [0.5], dual.name, unknown="left")


@pytest.mark.parametrize("solve", [fx.system, fx.compose, floating.distance, reference.distance])
def test_a_new_operator_without_formulas_fails_everywhere(monkeypatch, solve):
    monkeypatch.setitem(COMPOSITIONS, "max-mean", Composition("max-mean", Operator("mean"), ""))
    with pytest.raises(KeyError, match="mean"):
        solve([[0.5]], [0.5], "max-mean")
