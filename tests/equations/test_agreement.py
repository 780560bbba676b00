"""The engine, the papers' formulas and brute force give the same answers."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact import reference, testing
from fuzzyexact.reference import brute_force
from tests.boundaries import arrays, cases, compositions, listed, named, palettes

pytestmark = pytest.mark.usefixtures("route")

ANSWERS = {
    "is_consistent": lambda s: s.is_consistent(),
    "closure": lambda s: s.closure(s.b).tolist(),
    "distance": lambda s: s.distance(),
    "row_distances": lambda s: s.row_distances().tolist(),
    "greatest_solution": lambda s: s.solutions().extreme().tolist() if s.solutions() else None,
    "greatest_approximation": lambda s: s.extreme_approximation().tolist(),
    "greatest_approximate_solution": lambda s: s.approximate_solutions().extreme().tolist(),
}
LISTS = {
    "minimal_solutions": lambda s: listed(s.solutions().corners()),
    "minimal_approximate_solutions": lambda s: listed(s.approximate_solutions().corners()),
    "minimal_approximations": lambda s: listed(s.corner_approximations()),
    "solutions_of_minimal_approximations": lambda s: listed(s.solutions_of_corner_approximations()),
}


def assert_agreement(case, answers, judges):
    for name, answer in answers.items():
        for judge in judges:
            assert answer(case.system) == named(judge, name, case.composition)(*case.problem), name


@given(cases())
def test_distances_and_extremes_equal_the_formulas_and_brute_force(case):
    assert_agreement(case, ANSWERS, [reference, brute_force])


@given(cases(rows=8, columns=6))
def test_larger_systems_equal_the_formulas(case):
    assert_agreement(case, ANSWERS, [reference])


@given(compositions.flatmap(testing.tied_systems))
def test_systems_whose_distance_lands_on_a_tie_equal_brute_force(case):
    for name, answer in ANSWERS.items():
        assert answer(fx.system(*case)) == named(brute_force, name, case.composition)(*case), name


@given(cases())
def test_lists_equal_corollary_2_and_brute_force(kernel_mode, case):
    assert_agreement(case, LISTS, [reference, brute_force])


@given(cases(), st.data())
def test_inequalities_equal_brute_force(kernel_mode, case, data):
    limits = st.one_of(st.none(), arrays(case.palette, len(case.b)))
    lower, upper = data.draw(limits), data.draw(limits)
    found = fx.solve_inequalities(case.system.A, lower and lower.raw, upper and upper.raw, case.composition)
    problem = (case.A, lower and lower.exact, upper and upper.exact, case.composition)
    corners = named(brute_force, "minimal_between", case.composition)(*problem)
    assert listed(found.corners()) == corners
    assert found.count_corners() == len(corners)
    assert found.is_empty() == (not corners)
    if corners:
        assert found.extreme().tolist() == named(brute_force, "greatest_between", case.composition)(*problem)
        assert tuple(bound.tolist() for bound in found.bounds()) == brute_force.bounds_between(*problem)


@given(cases(), st.data())
def test_membership_is_the_definition(case, data):
    x = data.draw(arrays(case.palette, len(case.A[0])))
    image = brute_force.compose(case.A, x.exact, case.composition)
    error = max(abs(c - b) for c, b in zip(image, case.b, strict=True))
    distance = brute_force.distance(*case.problem)
    assert case.system.error_of(x.raw) == error
    assert (x.raw in case.system.solutions()) == (error == 0)
    assert (x.raw in case.system.approximate_solutions()) == (error == distance)
    assert case.system.is_approximation(image) == (error == distance)
    assert x.raw in case.system.solutions(tolerance=error)
    if error:
        assert x.raw not in case.system.solutions(tolerance=error * (1 - Fraction(1, 10**40)))


@given(compositions, st.lists(st.integers(1, 9), min_size=3, max_size=3), palettes(), st.data())
def test_products_are_their_definitions(composition, sizes, palette, data):
    n, m, p = sizes
    A = data.draw(arrays(palette, n, m))
    B = data.draw(arrays(data.draw(st.one_of(st.just(palette), palettes())), m, p))
    assert fx.compose(A.raw, B.raw, composition).tolist() == brute_force.compose(
        A.exact, B.exact, composition
    )
    pairs = [
        [list(zip(row, column, strict=True)) for column in zip(*B.exact, strict=True)] for row in A.exact
    ]
    godel = [[min(1 if a <= b else b for a, b in cell) for cell in row] for row in pairs]
    epsilon = [[max(b if a < b else 0 for a, b in cell) for cell in row] for row in pairs]
    assert fx.godel_product(A.raw, B.raw).tolist() == godel
    assert fx.epsilon_product(A.raw, B.raw).tolist() == epsilon


@given(cases(rows=7, columns=4))
def test_a_conflict_forces_the_distance_and_needs_each_row(case):
    def distance_of(rows):
        return rows and reference.distance(
            [case.A[i] for i in rows], [case.b[i] for i in rows], case.composition
        )

    rows, distance = case.system.conflict(), reference.distance(*case.problem)
    assert (distance_of(rows) or 0) == distance
    assert len(rows) <= len(case.A[0]) + 1
    for dropped in rows:
        assert (distance_of([i for i in rows if i != dropped]) or 0) < distance
