"""Baaj's propositions, as properties of the engine."""

from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact.reference import brute_force
from tests.boundaries import arrays, cases, listed

MAX_T = st.sampled_from(["max-min", "max-product", "max-lukasiewicz"])


def gap(u, v):
    return max(abs(p - q) for p, q in zip(u, v, strict=True))


@given(cases(), st.data())
def test_proposition_1_fixed_points_are_the_consistent_right_hand_sides(case, data):
    for c in (case.b, data.draw(arrays(case.palette, len(case.b))).exact):
        assert (case.system.closure(c) == c) == brute_force.is_consistent(case.A, c, case.composition)


@given(cases(composition=MAX_T), st.data())
def test_proposition_2_closure_lowers_is_idempotent_and_increasing(case, data):
    closure = case.system.closure
    higher = list(map(max, case.b, data.draw(arrays(case.palette, len(case.b))).exact))
    assert closure(case.b) <= case.b
    assert closure(closure(case.b)) == closure(case.b)
    assert closure(case.b) <= closure(higher)


@given(cases(composition=MAX_T))
def test_proposition_5_the_greatest_approximation_is_one_and_tops_the_others(case):
    top = case.system.greatest_approximation()
    assert brute_force.is_consistent(case.A, top.tolist(), case.composition)
    assert gap(top, case.b) == case.system.distance()
    assert all(top >= c for c in brute_force.minimal_approximations(*case.problem))


@given(cases(composition=MAX_T), st.data())
def test_propositions_8_and_9_describe_the_approximate_solutions(case, data):
    system, distance = case.system, case.system.distance()
    eta = system.approximate_solutions().greatest()
    assert fx.compose(case.A, eta, case.composition) == system.greatest_approximation()
    drawn = data.draw(arrays(case.palette, len(eta))).exact
    for x in (drawn, list(map(min, drawn, eta))):
        image = brute_force.compose(case.A, x, case.composition)
        described = eta >= x and all(b - distance <= c for b, c in zip(case.b, image, strict=True))
        assert described == (gap(image, case.b) == distance)


@given(cases(composition=st.just("min-max")))
def test_proposition_17_the_complement_has_the_same_distance(case):
    dual = fx.MaxMinSystem(case.system.A.complement(), case.system.b.complement())
    assert dual.distance() == case.system.distance() == brute_force.distance(*case.problem)
    mirrored = (c.complement() for c in dual.minimal_approximations())
    assert listed(mirrored) == brute_force.maximal_approximations(*case.problem)


@given(cases())
def test_theorem_3_a_near_vector_is_an_approximation_only_if_attainable(case):
    system = case.system
    for low in system.corner_approximations():
        middle = [(p + q) / 2 for p, q in zip(low, system.extreme_approximation(), strict=True)]
        assert system.is_approximation(middle) == brute_force.is_consistent(case.A, middle, case.composition)
