"""The engine, the papers' formulas and brute force give the same answers."""

from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact import checker, compiling, reference, testing
from fuzzyexact.reference import brute_force
from tests.boundaries import arrays, cases, compositions, every_composition, listed, named, palettes
from tests.small_cases import SMALL_SYSTEM

pytestmark = pytest.mark.usefixtures("route")

# Each test in the table runs under all ten compositions, so it takes a share of the examples.
share = settings(max_examples=settings().max_examples // 4)


def extreme_of(solutions):
    return solutions.extreme().tolist() if solutions else None


HALF = Fraction(1, 2)
ANSWERS = {
    "is_consistent": lambda s: s.is_consistent(),
    "closure": lambda s: s.closure(s.b).tolist(),
    "distance": lambda s: s.distance(),
    "distance_is_attained": lambda s: s.distance_is_attained(),
    "row_distances": lambda s: s.row_distances().tolist(),
    "greatest_solution": lambda s: extreme_of(s.solutions()),
    "greatest_approximation": lambda s: (
        s.extreme_approximation().tolist() if s.distance_is_attained() else None
    ),
    "greatest_approximate_solution": lambda s: extreme_of(s.approximate_solutions()),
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


@given(cases(rows=8, columns=6))
def test_larger_systems_equal_the_formulas(case):
    assert_agreement(case, ANSWERS, [reference])


@given(compositions.flatmap(lambda name: testing.tied_systems(name, **SMALL_SYSTEM)))
def test_systems_whose_distance_lands_on_a_tie_equal_brute_force(case):
    for name, answer in ANSWERS.items():
        assert answer(fx.system(*case)) == named(brute_force, name, case.composition)(*case), name


def distances_and_extremes(case, data):
    assert_agreement(case, ANSWERS, [reference, brute_force])


def lists(case, data):
    assert_agreement(case, LISTS, [reference, brute_force])


def inequalities(case, data):
    limits = st.one_of(st.none(), arrays(case.palette, len(case.b)))
    lower, upper = data.draw(limits), data.draw(limits)
    found = fx.solve_inequalities(case.system.A, lower and lower.raw, upper and upper.raw, case.composition)
    problem = (case.A, lower and lower.exact, upper and upper.exact, case.composition)
    corners, boxes = (
        named(brute_force, "minimal_between", case.composition)(*problem),
        brute_force.boxes_between(*problem),
    )
    assert listed(found.corners()) == corners
    assert found.count_corners() == len(corners)
    assert sorted(map(ends_of, found.boxes())) == sorted(map(ends_of, boxes))
    assert extreme_of(found) == named(brute_force, "greatest_between", case.composition)(*problem)
    if boxes:
        assert tuple(bound.tolist() for bound in found.bounds()) == brute_force.bounds_between(*problem)


def ends_of(box):
    return [list(part) for part in (box.lower, box.upper, box.lower_open, box.upper_open)]


def membership(case, data):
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


def least_error_of(case, rows):
    """Δ of some rows, and whether it is missed. Missing a distance is worse than attaining it."""
    problem = [case.A[i] for i in rows], [case.b[i] for i in rows], case.composition
    return (
        (reference.distance(*problem), not reference.distance_is_attained(*problem)) if rows else (0, False)
    )


def conflict(case, data):
    rows, whole = case.system.conflict(), least_error_of(case, range(len(case.b)))
    assert least_error_of(case, rows) == whole
    assert len(rows) <= len(case.A[0]) + 1
    for dropped in rows:
        assert least_error_of(case, [i for i in rows if i != dropped]) < whole


def outliers(case, data):
    tolerance, everything = data.draw(st.sampled_from([0, case.b[0] / 2])), range(len(case.b))
    subsets = [rows for size in range(len(case.b) + 1) for rows in combinations(everything, size)]
    fitting = [rows for rows in subsets if least_error_of(case, rows) <= (tolerance, False)]
    removed = case.system.outliers(tolerance)
    assert tuple(i for i in everything if i not in removed) in fitting
    assert len(removed) == len(case.b) - len(fitting[-1])


def certificate(case, data):
    proof = case.system.certificate()
    assert checker.check(case.A, case.b, proof, case.composition) == brute_force.distance(*case.problem)
    assert proof.get("attained", True) == brute_force.distance_is_attained(*case.problem)


def matrix_equation(case, data):
    B = [list(row) for row in zip(case.b, data.draw(arrays(case.palette, len(case.b))).exact, strict=True)]
    found, problem = fx.MatrixSystem(case.A, B, case.composition), (case.A, B, case.composition)
    weights = brute_force.weights(*problem)
    assert (
        found.distance()
        == checker.check(case.A, B, found.certificate())
        == brute_force.learning_error(*problem)
    )
    assert found.distance_is_attained() == bool(found.approximate_solutions()) == (weights is not None)
    assert weights is None or found.best_solution().T.tolist() == weights
    limits = [
        ([max(b - HALF, 0) for b in column], [min(b + HALF, 1) for b in column])
        for column in zip(*B, strict=True)
    ]
    columns = [
        named(brute_force, "minimal_between", case.composition)(case.A, *ends, case.composition)
        for ends in limits
    ]
    within = found.solutions(0.5)
    assert listed(X.T for X in within.corners()) == sorted(map(list, product(*columns)))
    assert within.count_corners() == len(columns[0]) * len(columns[1])


@every_composition
@pytest.mark.parametrize(
    "holds",
    [
        distances_and_extremes,
        lists,
        inequalities,
        membership,
        conflict,
        outliers,
        certificate,
        matrix_equation,
    ],
)
@share
@given(data=st.data())
def test_every_operation_equals_brute_force(composition, holds, data):
    with compiling.forced(compiled=data.draw(st.booleans())):
        holds(data.draw(cases(rows=7 if holds is conflict else 4, composition=st.just(composition))), data)


def test_an_infimum_has_no_approximate_solution():
    s = fx.system([[0.75]], [0.75], "min-godel")
    assert (s.distance(), s.is_consistent(), s.conflict(), list(s.approximate_solutions().boxes())) == (
        0,
        False,
        [0],
        [],
    )
    for element in (s.approximate_solutions().lowest, s.lowest_approximation, s.maximal_approximation):
        with pytest.raises(fx.EmptySetError, match="Δ = 0 is an infimum that no x attains"):
            element()
    assert [str(box) for box in s.solutions(0.1).boxes()] == ["[0.65, 0.75)"]
    with pytest.raises(fx.EmptySetError, match="no approximation is maximal"):
        fx.system([[0.75, 0], [0, 0]], [0.75, 0.9], "min-godel").maximal_approximation()
