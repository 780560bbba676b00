"""The default strategy exposes faulty solvers within Hypothesis's default 100 examples."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import Phase, given, seed, settings

from fuzzyexact import reference, testing
from fuzzyexact.oracle.cases.growth import EDGES
from tests.oracle.float_solver import Sound
from tests.testing import faulty
from tests.testing.faulty import FAULTS, swapped_theorem_1

IS_LONG = settings().max_examples > 100
SEEDS = 50 if IS_LONG else 10


def run(test, composition, number, *phases):
    options = settings(max_examples=100, derandomize=False, phases=[Phase.generate, *phases])
    seed(number)(options(given(testing.systems(composition))(test)))()


@cache
def examples(composition, number):
    """Until one fails, a seed gives every test the same examples."""
    cases = []
    run(lambda case: cases.append(case), composition, number)
    return cases


def is_exposed(fault, number):
    solver, operation, composition = fault
    try:
        for case in examples(composition, number):
            testing.assert_agrees({operation: solver}, case)
    except AssertionError as error:
        assert "it raised" not in str(error), "a crash is not the fault under test"  # noqa: PT017
        return True
    return False


@cache
def share_exposed(fault):
    """`HYPOTHESIS_PROFILE=long pytest -s` prints the figures of docs/benchmarks.md."""
    count = sum(is_exposed(fault, number) for number in range(SEEDS))
    print(f"{count} of {SEEDS} seeds")
    return count / SEEDS


@cache
def shrunk(fault):
    solver, operation, composition = fault
    tried = []

    def agrees(case):
        tried.append(case)
        testing.assert_agrees({operation: solver}, case)

    with pytest.raises(AssertionError):
        run(agrees, composition, next(n for n in range(SEEDS) if is_exposed(fault, n)), Phase.shrink)
    return tried[-1]


@pytest.mark.parametrize("fault", FAULTS, ids=[solver.__name__ for solver, *_ in FAULTS])
def test_every_fault_is_exposed_on_most_seeds(fault):
    assert share_exposed(fault) >= 0.7


def test_the_transcription_and_five_others_are_exposed_on_nine_seeds_in_ten():
    transcription, *others = map(share_exposed, FAULTS)
    assert transcription >= 0.9
    assert sum(share >= 0.9 for share in others) >= 5


@pytest.mark.parametrize("composition", ["max-min", "max-product"])
class TestLargeAndNearCases:
    @pytest.mark.parametrize("edge", EDGES if IS_LONG else EDGES[-1:])
    @pytest.mark.parametrize("fault", [faulty.first_rows, faulty.bounded_by_first_rows, faulty.first_columns])
    def test_dropped_rows_and_columns_are_exposed(self, fault, edge, composition):
        assert share_exposed((fault(composition, edge), "is_consistent", composition)) >= 0.8

    def test_allclose_is_exposed(self, composition):
        assert share_exposed((faulty.by_allclose(composition), "is_consistent", composition)) >= 0.8

    def test_a_sound_solver_that_lists_naively_passes(self, composition):
        sound = Sound(composition)
        for operation in ("is_consistent", "minimal_approximate_solutions"):
            fault = getattr(sound, operation), operation, composition
            assert not any(is_exposed(fault, number) for number in range(SEEDS // 3))

    def test_most_examples_are_small_and_the_rest_pass_each_edge(self, composition):
        matrices = [case.A.to_numpy() for number in range(SEEDS) for case in examples(composition, number)]
        assert sum(len(A) <= 5 and len(A.T) <= 4 for A in matrices) > 0.6 * len(matrices)
        for measure in (len, lambda A: len(A.T), lambda A: len(np.unique(A))):
            sizes = set(map(measure, matrices))
            assert all(sizes & set(range(edge + 1, edge + 9)) for edge in EDGES)
        for lines in (matrices, [A.T for A in matrices]):
            assert any(len(A) == 257 and (A[:-1] == A[0]).all() and (A[-1] != A[0]).any() for A in lines)


@pytest.mark.parametrize("fault", FAULTS if IS_LONG else FAULTS[:3], ids=lambda fault: fault[0].__name__)
def test_a_failure_shrinks_to_a_tiny_system(fault):
    assert shrunk(fault).A.size <= 6


def test_the_transcription_fails_on_two_rows_of_one_entry():
    assert shrunk(FAULTS[0]).A.shape == (2, 1)


def test_theorem_1_with_its_quantifiers_swapped_is_exposed_on_27_seeds_of_30():
    A, b = np.array([[0.7, 1], [0.5, 0], [0, 0.3]]), np.array([0.6, 0.2, 0])
    assert (swapped_theorem_1(A, b), reference.distance(A, b)) == (0, Fraction(1, 5))
    fault = swapped_theorem_1, "distance", "max-min"
    assert sum(is_exposed(fault, number) for number in range(30)) >= 27
