"""Δ(t) against the paper's example and brute force."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational

import fuzzyexact as fx
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.reference import brute_force
from fuzzyexact.symbolic import distance_curve

t, u = sympy.symbols("t u")
EXAMPLE_4 = "0.03 0.38 0.26; 0.98 0.10 0.03; 0.77 0.15 0.85"
NOT_LINEAR_IN_A = ["max-product", "min-probabilistic-sum", "min-goguen"]


def test_example_4_with_a_free_first_entry():
    curve = distance_curve(EXAMPLE_4, [t, 0.13, 0.87])
    assert [(piece, where.as_set()) for piece, where in curve.piecewise.args] == [
        (Rational(13, 50) - t, sympy.Interval(0, Rational(6, 25))),
        (Rational(1, 50), sympy.Interval(Rational(6, 25), Rational(2, 5))),
        (t - Rational(19, 50), sympy.Interval(Rational(2, 5), 1)),
    ]
    assert curve(0.54) == Fraction(4, 25)
    assert curve.consistent == sympy.EmptySet
    assert curve.piecewise.subs(t, 2) is sympy.nan


@st.composite
def moving_systems(draw, composition):
    """Each entry is a pair: its values at t = 0 and t = 1. Half of the systems are consistent at t = 0."""
    degrees = st.sampled_from(draw(st.lists(st.fractions(0, 1, max_denominator=12), min_size=3, max_size=6)))
    n, m = draw(st.sampled_from([3, 4, 2, 1])), draw(st.sampled_from([3, 2, 1]))

    def moved(value, may_move=True):
        return value, draw(degrees) if may_move and draw(st.booleans()) else value

    A = [[draw(degrees) for _ in range(m)] for _ in range(n)]
    planted = brute_force.compose(A, [draw(degrees) for _ in range(m)], composition)
    b = planted if draw(st.booleans()) else [draw(degrees) for _ in range(n)]
    pairs = [[moved(a, composition not in NOT_LINEAR_IN_A) for a in row] for row in A]
    return np.array(pairs, object), np.array([moved(value) for value in b], object)


def at(ends, time):
    return ends[..., 0] + (ends[..., 1] - ends[..., 0]) * time


@pytest.mark.parametrize("composition", COMPOSITIONS)
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data())
def test_it_is_the_distance_at_the_knots_and_between(composition, data):
    A, b = data.draw(moving_systems(composition))
    curve = distance_curve(at(A, t), at(b, t), t, composition, interval=(0, 1))
    knots, piecewise, consistent, attained = curve.knots, curve.piecewise, curve.consistent, curve.attained
    share = data.draw(st.fractions("1/97", "96/97", max_denominator=97))
    stretches = [(start, end) for start, end in pairwise(knots) if start[0] < end[0]]
    between = {p + (q - p) * share: v + (w - v) * share for (p, v), (q, w) in stretches}
    ends = {time for time, _ in knots} | {Fraction(end) for end in consistent.boundary | attained.boundary}
    for time in ends | between.keys():
        system = at(A, time), at(b, time), composition
        expected = brute_force.distance(*system)
        assert (
            curve(time) == piecewise.xreplace({t: Rational(time)}) == between.get(time, expected) == expected
        )
        assert (time in consistent) == brute_force.is_consistent(*system)
        assert (time in attained) == brute_force.distance_is_attained(*system)
    if not curve.jumps:
        slopes = [(w - v) / (q - p) for (p, v), (q, w) in pairwise(knots)]
        assert all(left != right for left, right in pairwise(slopes))
        assert len(piecewise.args) == len(slopes)


def test_the_value_at_a_jump():
    # 0 → x is 1, but t → x is x for every x below a positive t, and x = 0 fits.
    curve = distance_curve([[t]], [0], composition="min-godel")
    assert (curve.jumps, curve.knots) == ([0], [(0, 1), (0, 0), (1, 0)])
    assert curve.consistent == sympy.Interval.Lopen(0, 1)
    # The rows want 1 and 0. Only for t < 1/2 is there an x with t ≤ x < 1/2, and x = t then has the error t.
    # From t = 1/2 on, row 0 is 1 only if row 1 is too, so both are x, which must stay below 1/2.
    curve = distance_curve([[t], [0.5]], [1, 0], composition="min-godel")
    assert [curve(time) for time in (0.25, 0.5, 1)] == [0.25, 0.5, 0.5]
    assert curve.attained == sympy.Interval.Ropen(0, Rational(1, 2))


def test_a_distance_of_0_need_not_be_consistent():
    curve = distance_curve([[0.75]], [t], composition="min-godel")
    assert curve(0.75) == 0
    assert curve.consistent == sympy.Interval.Ropen(0, Rational(3, 4)) | sympy.FiniteSet(1)


def test_the_consistent_set_is_an_interval_or_a_point():
    # One unknown x gives (min(x, 1/4), x), which is (1/4, t) for t ≥ 1/4, and (t, t) for t ≤ 1/4.
    assert distance_curve([[0.25], [1]], [0.25, t]).consistent == sympy.Interval(Rational(1, 4), 1)
    assert distance_curve([[0.25], [1]], [t, t]).consistent == sympy.Interval(0, Rational(1, 4))
    # Row 0 makes x = 1/2, and min(t, 1/2) = 1 − t only at t = 1/2.
    assert distance_curve([[1], [t]], [0.5, 1 - t]).consistent == sympy.FiniteSet(Rational(1, 2))


def test_the_domain_is_where_every_entry_is_a_degree():
    assert distance_curve([[t / 100]], [0.5]).domain == sympy.Interval(0, 100)
    assert distance_curve([[0.1 + t]], [0.7 - 2 * t]).domain == sympy.Interval(
        Rational(-1, 10), Rational(7, 20)
    )
    point = distance_curve([[t]], [1 + t])
    assert (point.knots, point(0), point.piecewise.subs(t, 0)) == ([(0, 1)], 1, 1)


def test_b_may_be_a_row_or_a_column():
    b = sympy.Matrix([0.54, t, 0.87])
    assert distance_curve(EXAMPLE_4, b).knots == distance_curve(EXAMPLE_4, b.T).knots
    assert distance_curve(EXAMPLE_4, b)(0.13) == Fraction(4, 25)


@pytest.mark.parametrize(
    ("A", "b", "options", "message"),
    [
        ([[t**2]], [0.5], {}, r"A\[0, 0\] = t\*\*2 is not of the form"),
        ([[0.5]], [sympy.sqrt(2) * t], {}, r"b\[0\] = sqrt\(2\)\*t is not of the form"),
        ([[t]], [u], {}, "exactly one SymPy symbol, but they hold t, u"),
        ([[t]], [u], {"t": t}, r"b\[0\] = u is not of the form"),
        ([[t]], [0.5], {"t": "t"}, "t must be a SymPy Symbol"),
        ([[0.5]], ["t"], {}, r"b\[0\] = 't' is not a number"),
        ([[0.5]], [0.5], {"t": t}, "no entry depends on t"),
        ([[1.5]], [t], {}, r"A\[0, 0\] = 1.5 is outside"),
        ([[(t + 1) * 2 - t * (u + 2) + t * u]], [t], {"t": t}, r"A\[0, 0\] = 2 is outside"),
        ([[t]], [t + 2], {}, r"no value of t puts both b\[0\] and A\[0, 0\]"),
        ([[t]], [0.5], {"interval": (0, 2)}, r"A\[0, 0\] is outside \[0, 1\] at t = 2"),
        ([[t]], [0.5], {"interval": (1, 0)}, "after its end"),
        ([[t]], [0.5], {"interval": 1}, "must be a pair"),
        ([[t]], [0.5, t], {}, "b has 2 entries but A has 1 row"),
        ([[t, t], [t]], [0.5, t], {}, "ragged"),
        *(([[t], [0.5]], [0.5, 0.2], {"composition": c}, "not piecewise linear") for c in NOT_LINEAR_IN_A),
        ([[t]], [0.5], {"composition": "max"}, "composition must be one of"),
    ],
)
def test_bad_input_is_named(A, b, options, message):
    with pytest.raises(fx.InputError, match=message):
        distance_curve(A, b, **options)


def test_it_has_no_value_outside_its_domain():
    with pytest.raises(fx.InputError, match=r"t = 1.5 is outside the domain"):
        distance_curve([[t]], [0.5])(1.5)
