"""The generator reaches each kind of hard case early, on every seed, and keeps within its limits."""

from fractions import Fraction
from functools import cache
from random import Random

import numpy as np
import pytest

from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.oracle import SOLVER_OPERATIONS, check
from fuzzyexact.oracle.cases import families
from fuzzyexact.oracle.cases.case import fixed_cases
from fuzzyexact.oracle.cases.choices import Lengths
from fuzzyexact.oracle.cases.coverage import Coverage
from fuzzyexact.oracle.cases.drafts import draw_draft, multiplies
from fuzzyexact.oracle.cases.generation import generated_cases, small_cases
from fuzzyexact.oracle.cases.growth import EDGES, GROWTHS
from fuzzyexact.oracle.cases.recipes import SMALL
from tests.oracle.float_solver import Sound
from tests.testing.faulty import bounded_by_first_rows, by_allclose, first_columns, first_rows

ROUNDS = 60
SEEDS = range(5)
T_NORMS = ["max-min", "max-product", "max-lukasiewicz"]


@cache
def systems(composition, seed=0):
    return list(generated_cases([("distance", composition)], ROUNDS, seed))


def drafts(composition, family, count=12, units=(10**7, 100, 1, 12, 10**25)):
    random = Random(f"{composition} {family.__name__}")
    for number in range(count):
        shape = [Lengths(1, 4), Lengths(1, 3), Lengths(1, 2)]
        draft = draw_draft(random.randint, COMPOSITIONS[composition], units[number % len(units)], 1, shape)
        family(draft)
        yield draft


def plain(draft):
    A, b = draft.user_matrix(draft.A), draft.user_vectors(draft.b[:, -1])
    return A.tolist(), b.tolist(), draft.composition.name


def plain_case(case):
    return case.problem["A"].tolist(), case.problem["b"].tolist(), case.problem.composition


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_families_keep_their_promises(composition):
    for family in families.CONSISTENT:
        assert all(reference.is_consistent(*plain(each)) for each in drafts(composition, family)), family
    for family in families.INCONSISTENT:
        assert all(reference.distance(*plain(each)) > 0 for each in drafts(composition, family)), family
    for family in {*families.MIXED, *families.DECIDED_LAST}:
        for draft in drafts(composition, family):
            values = [*draft.A.flat, *draft.x.flat, *draft.b.flat]
            assert all(type(value) is int and 0 <= value <= draft.unit for value in values), family


@pytest.mark.parametrize("composition", COMPOSITIONS)
@pytest.mark.parametrize("growth", GROWTHS)
def test_growing_keeps_the_distance(composition, growth):
    for draft in drafts(composition, families.noisy, count=5):
        distance = reference.distance(*plain(draft))
        growth(draft, (7, 5, 3))
        assert draft.shape == (7, 5, 3)
        assert reference.distance(*plain(draft)) == distance


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_a_short_run_meets_every_family_and_size(composition):
    cases, coverage = systems(composition), Coverage()
    for case in cases:
        coverage.add(case)
    assert len(coverage.families) == len({*families.MIXED, *families.DECIDED_LAST})
    assert coverage.families.total() == ROUNDS
    assert min(coverage.rows, coverage.columns, coverage.values) > 256
    assert coverage.decimals == 7
    matrices = [case.problem["A"].to_numpy() for case in cases]
    for axis in (0, 1):
        assert {edge + 1 for edge in EDGES} <= {A.shape[axis] for A in matrices}
        assert any(
            A.shape[axis] == 257 and np.ptp(A.take(range(256), axis), axis).max() == 0 for A in matrices
        )
    assert any(0 < case.problem.system.distance() <= Fraction(1, 10**7) for case in cases)


@pytest.mark.parametrize("composition", [name for name, each in COMPOSITIONS.items() if multiplies(each)])
def test_near_ratios_are_inconsistent_by_more_than_the_default_tolerance(composition):
    distances = [
        reference.distance(*plain(draft))
        for draft in drafts(composition, families.near_ratios, 40, units=[10**7])
        if len(draft.A) > 1
    ]
    assert min(distances) < 2e-8
    assert all(4e-9 < distance < 2e-6 for distance in distances)


@pytest.mark.parametrize(("tolerance", "passes"), [("1e-9", True), (0, False)])
def test_an_exact_check_asks_ratios_that_a_slack_of_1e_12_cannot_part(tolerance, passes):
    solver = {"is_consistent": Sound("max-product").is_consistent}
    assert check(solver, compositions="max-product", tolerance=tolerance, cases=200).passed == passes


def test_an_operator_that_jumps_gets_distances_that_are_not_attained():
    for name, composition in COMPOSITIONS.items():
        small = [plain_case(case) for case in systems(name) if case.size <= 5]
        missed = [reference.distance(*each) for each in small if not reference.distance_is_attained(*each)]
        assert not missed if composition.operator.is_continuous else min(missed) == 0 < max(missed)


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_lists_are_asked_of_large_systems_too(composition):
    name = "maximal_solutions" if COMPOSITIONS[composition].complements_vectors else "minimal_solutions"
    cases = generated_cases([(name, composition)], ROUNDS, 0)
    shapes = [case.problem["A"].shape for case in cases if case.problem.system.is_consistent()]
    assert (np.max(shapes, axis=0) > 64).all()


def is_exposed(is_consistent, cases):
    return any(
        is_consistent(case.problem["A"].to_numpy(), case.problem["b"].to_numpy())
        != case.problem.system.is_consistent()
        for case in cases
    )


@pytest.mark.parametrize("composition", T_NORMS)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_short_run_exposes_dropped_rows_dropped_columns_and_allclose(composition, seed):
    cases = systems(composition, seed)
    for fault in (first_rows, bounded_by_first_rows, first_columns):
        for edge in EDGES:
            assert is_exposed(fault(composition, edge), cases), (fault, edge)
    assert is_exposed(by_allclose(composition), cases)
    assert not is_exposed(Sound(composition).is_consistent, cases)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_short_run_has_tiny_products_and_near_ratios_in_consistent_systems(seed):
    cases = [case for case in systems("max-product", seed) if case.problem.system.is_consistent()]
    inputs = [(case.problem["A"].to_numpy(), case.problem["b"].to_numpy()) for case in cases]
    assert any(0 < b.max() < 1e-6 for _, b in inputs)
    least_two = [np.sort(Sound("max-product").implies(A, b[:, None]), axis=0)[:2] for A, b in inputs]
    assert any(1e-9 < gap < 1e-5 for ratios in least_two for gap in np.ptp(ratios, axis=0))


@pytest.mark.parametrize("fault", [first_rows("max-min", 32), by_allclose("max-min")])
def test_check_fails_them_by_default(fault):
    assert not check({"is_consistent": fault}).passed


@pytest.mark.parametrize(("composition", "t_norm"), [("max-min", "T_M"), ("max-product", "T_P")])
def test_muflon_is_exposed(composition, t_norm):
    muflon = pytest.importorskip("muflon")

    def is_consistent(A, b):
        greatest = Sound(composition).top(A, b)
        reduced = muflon.compute_reduced_matrix(A, greatest, b, muflon.get_operator(t_norm))
        return bool((reduced.any(axis=1) | (b == 0)).all())

    def accepts_wrongly(case):
        A, b = (case.problem[name].to_numpy() for name in "Ab")
        return not case.problem.system.is_consistent() and is_consistent(A, b)

    assert all(any(map(accepts_wrongly, systems(composition, seed))) for seed in SEEDS)


@pytest.mark.parametrize(("max_size", "decimals"), [(1, 0), (2, 1), (7, 2), (40, 4)])
def test_limits_hold_for_every_kind_of_input(max_size, decimals):
    one_for_each = {operation.form: name for name, operation in reversed(SOLVER_OPERATIONS.items())}
    pairs = [
        (name, "max-product" if "max-product" in SOLVER_OPERATIONS[name].compositions else "max-min")
        for name in one_for_each.values()
    ]
    cases = list(generated_cases(pairs, ROUNDS, 1, max_size, decimals))
    assert max(case.size for case in cases) == max_size
    assert max(case.decimals for case in cases) == decimals
    assert all(
        case.size <= max_size and case.decimals <= decimals for case in fixed_cases(pairs, max_size, decimals)
    )
    assert all(
        case.entries <= SMALL and case.decimals <= decimals
        for like in cases[: len(pairs)]
        for case in small_cases(like, 5, decimals)
    )


def test_the_seed_decides_the_cases():
    def requests(seed):
        return [case.request() for case in generated_cases([("weights", "min-max")], 9, seed)]

    assert requests(1) == requests(1) != requests(2)
