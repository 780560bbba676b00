"""Every float operation against the exact one. No case is filtered away."""

import os
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzyexact as fx
from benchmarks import families
from fuzzyexact import floating, testing
from fuzzyexact.compositions import COMPOSITIONS
from tests.boundaries import named
from tests.small_cases import SMALL_SYSTEM, SMALL_TRAINING_SET

pytestmark = pytest.mark.parametrize("composition", COMPOSITIONS)

# Ten compositions, two kernel modes and two routes make that 128,000 systems.
SYSTEMS = 3200 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 15
share = settings(max_examples=settings().max_examples // 3)
ON_SYSTEMS = {
    "is_consistent",
    "closure",
    "distance",
    "distance_is_attained",
    "row_distances",
    "solution",
    "approximate_solution",
    "greatest_solution",
    "greatest_approximation",
    "greatest_approximate_solution",
    "minimal_solutions",
    "minimal_approximations",
    "minimal_approximate_solutions",
}
TOLERANCE = 1e-9


def most_decimals(composition):
    return 3 if composition in ("max-product", "min-probabilistic-sum", "min-goguen") else 9


def decimal(strategy, composition, limits):
    places = (2, most_decimals(composition))
    return st.one_of([strategy(composition, **limits | {"decimals": d}) for d in places])


def assert_close(found, exact):
    np.testing.assert_allclose(found, fx.array(exact).to_numpy(), rtol=0, atol=TOLERANCE)


def assert_all_agree(case, composition):
    judged = testing.assert_agrees(floating, case)
    assert set(judged) == {named(floating, name, composition).__name__ for name in ON_SYSTEMS}


@settings(max_examples=SYSTEMS)
@given(data=st.data())
def test_decimal_systems(composition, kernel_mode, float_route, data):
    assert_all_agree(data.draw(decimal(testing.systems, composition, SMALL_SYSTEM)), composition)


@share
@given(data=st.data())
def test_neighbouring_decimals_are_not_taken_for_ties(composition, data):
    unit = 10 ** most_decimals(composition)
    centres = data.draw(st.lists(st.sampled_from([0, unit]) | st.integers(0, unit), min_size=1, max_size=3))
    near = [Fraction(k, unit) for c in centres for k in range(max(0, c - 2), min(unit, c + 2) + 1)]
    rows = data.draw(st.lists(st.tuples(*[st.sampled_from(near)] * 4), min_size=1, max_size=4))
    case = {"A": [row[1:] for row in rows], "b": [row[0] for row in rows], "composition": composition}
    assert_all_agree(case, composition)


@share
@given(data=st.data())
def test_composition(composition, float_route, data):
    inner, length = data.draw(st.integers(1, 4)), range(1, 5)
    A, B = (data.draw(testing.arrays(shape, decimals=9)) for shape in ((length, inner), (inner, length)))
    for left, right in ((A, B), (A[0], B), (A, B[:, 0])):
        found, exact = floating.compose(left, right, composition), fx.compose(left, right, composition)
        assert found.shape == exact.shape
        assert_close(found, exact)


@share
@given(data=st.data())
def test_learning(composition, data):
    case = data.draw(decimal(testing.training_sets, composition, SMALL_TRAINING_SET))
    assert testing.assert_agrees(floating, case) == ["learning_error", "weights"]
    found, exact = floating.learn(*case), fx.learn(*case)
    assert_close(found.output_errors, exact.output_errors)
    assert (found.weights is not None) == exact.distance_is_attained()
    if found.weights is not None:
        assert_close(found.weights, exact.weights)


@st.composite
def systems_of_doubles(draw):
    """Values that are equal, adjacent, a slack apart, or each other's products and means."""
    x, y = draw(st.floats(0, 1)), draw(st.floats(0, 1))
    related = [x, np.nextafter(x, 0), np.nextafter(x, 1), x + 2.0**-46, y, x * y, (x + y) / 2, 1 - x, 0, 1]
    entries = st.sampled_from([min(float(value), 1.0) for value in related])
    width = draw(st.integers(2, 4))
    rows = np.array(draw(st.lists(st.tuples(*[entries] * width), min_size=1, max_size=5)))
    return rows[:, 1:], rows[:, 0]


@share
@given(systems_of_doubles())
def test_on_any_doubles_every_answer_has_the_least_error(composition, float_route, system):
    if composition == "min-goguen":  # An x for a subnormal entry has too few digits.
        system = np.where(system[0] < 1e-290, 0, system[0]), system[1]
    problem, jumps = (*system, composition), not COMPOSITIONS[composition].operator.is_continuous
    exact = fx.system(*problem)
    least = exact.distance()
    assert floating.distance(*problem) == pytest.approx(float(least), abs=TOLERANCE)
    assert_close(floating.row_distances(*problem), exact.row_distances())

    corners = named(floating, "minimal_approximate_solutions", composition)(*problem)
    is_attained = floating.distance_is_attained(*problem)
    assert jumps or (is_attained and len(corners))
    for x in [floating.approximate_solution(*problem), *corners] if is_attained else []:
        assert exact.error_of(x) <= least + TOLERANCE

    images = named(floating, "minimal_approximations", composition)(*problem)
    assert jumps or len(images)
    for c in (
        [named(floating, "greatest_approximation", composition)(*problem), *images] if is_attained else []
    ):
        assert np.abs(c - system[1]).max() <= least + TOLERANCE
        assert fx.system(system[0], c, composition).distance() <= TOLERANCE

    solution, consistent = floating.solution(*problem), floating.is_consistent(*problem)
    assert consistent == (solution is not None) == (is_attained and floating.distance(*problem) == 0)
    assert exact.error_of(solution) <= TOLERANCE if consistent else not exact.is_consistent()


@share
@given(data=st.data())
def test_a_limit_keeps_some_of_the_list(composition, data):
    case = data.draw(testing.inconsistent_systems(composition, **SMALL_SYSTEM))
    for name in ("minimal_approximations", "minimal_approximate_solutions"):
        function = named(floating, name, composition)
        every = function(*case).tolist()
        for limit in (1, 2):
            some = function(*case, limit=limit).tolist()
            assert len(some) == min(limit, len(every))
            assert all(vector in every for vector in some)


@pytest.mark.parametrize("columns", [3, 8, 14, 30])
def test_tiny_memberships_keep_their_meaning(composition, columns):
    rng = np.random.default_rng(columns)
    for rows in [1, 2, 3, 5] * 8:
        problem = (*families.gaussian(rng, rows, columns), composition)
        exact, found = fx.system(*problem), floating.approximate_solution(*problem)
        assert floating.distance(*problem) == pytest.approx(float(exact.distance()), abs=TOLERANCE)
        assert found is None or exact.error_of(found) <= exact.distance() + Fraction(TOLERANCE)
        if composition == "max-product":
            assert floating.is_consistent(*problem) == exact.is_consistent()
            assert_close(found, exact.approximate_solutions().greatest())


def every_entry_binds(rng, n, m):
    b = np.linspace(0, 0.4, n)
    return np.sqrt(2 * b[:, None]) * (1 + rng.random(m) / 10), b


@pytest.mark.parametrize("shape", [(300, 3), (150, 40), (3, 400)])
@pytest.mark.parametrize(
    "family",
    [families.random, families.sparse_fine, families.sorted_rows, families.all_tied, every_entry_binds],
)
def test_large_systems(composition, family, shape):
    A, b = (part.round(3) for part in family(np.random.default_rng(0), *shape))
    A = (1 - A).round(3) if COMPOSITIONS[composition].complements_matrix else A
    b = (1 - b).round(3) if COMPOSITIONS[composition].complements_vectors else b
    for name in ("closure", "distance", "row_distances", "greatest_approximate_solution"):
        function = named(floating, name, composition)
        case = {"A": A, "b": b, "composition": composition}
        testing.assert_answer(function.__name__, case, function(A, b, composition))


@pytest.mark.parametrize("density", [1, 0.1])
@pytest.mark.parametrize(("n", "m", "p"), [(70, 200, 90), (600, 40, 70), (3, 900, 5), (40, 2, 1000)])
def test_large_compositions(composition, n, m, p, density):
    rng = np.random.default_rng(0)
    A, B = (rng.integers(0, 1001, shape) * (rng.random(shape) < density) / 1000 for shape in ((n, m), (m, p)))
    assert_close(floating.compose(A, B, composition), fx.compose(A, B, composition))
