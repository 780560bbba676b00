"""The default strategy exposes faulty solvers within Hypothesis's default 100 examples."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import Phase, given, seed, settings

from fuzzyexact import reference, testing
from tests.testing.faulty import FAULTS, swapped_theorem_1

IS_LONG = settings().max_examples > 100
SEEDS = 20 if IS_LONG else 10


def last_failure(fault, number, *phases):
    """The failing case that Hypothesis reports with a seed, or None."""
    solver, operation, composition = fault
    tried = []

    @seed(number)
    @settings(max_examples=100, derandomize=False, phases=[Phase.generate, *phases])
    @given(testing.systems(composition))
    def agrees(case):
        tried.append(case)
        testing.assert_agrees({operation: solver}, case)

    try:
        agrees()
    except AssertionError as error:
        assert "it raised" not in str(error), "a crash is not the fault under test"  # noqa: PT017
        return tried[-1]
    return None


@cache
def share_exposed(fault):
    return sum(last_failure(fault, number) is not None for number in range(SEEDS)) / SEEDS


@cache
def shrunk(fault):
    return next(filter(None, (last_failure(fault, number, Phase.shrink) for number in range(SEEDS))))


def test_the_transcription_and_five_others_are_exposed_on_nine_seeds_in_ten():
    transcription, *others = map(share_exposed, FAULTS)
    assert transcription >= 0.9
    assert sum(share >= 0.9 for share in others) >= 5


@pytest.mark.parametrize("fault", FAULTS, ids=[solver.__name__ for solver, *_ in FAULTS])
def test_every_fault_is_exposed_on_most_seeds(fault):
    assert share_exposed(fault) >= 0.7


@pytest.mark.parametrize("fault", FAULTS if IS_LONG else FAULTS[:3], ids=lambda fault: fault[0].__name__)
def test_a_failure_shrinks_to_a_tiny_system(fault):
    assert shrunk(fault).A.size <= 6


def test_the_transcription_fails_on_two_rows_of_one_entry():
    assert shrunk(FAULTS[0]).A.shape == (2, 1)


def test_theorem_1_with_its_quantifiers_swapped_is_exposed_on_27_seeds_of_30():
    A, b = np.array([[0.7, 1], [0.5, 0], [0, 0.3]]), np.array([0.6, 0.2, 0])
    assert (swapped_theorem_1(A, b), reference.distance(A, b)) == (0, Fraction(1, 5))
    fault = swapped_theorem_1, "distance", "max-min"
    assert sum(last_failure(fault, number) is not None for number in range(30)) >= 27
