"""The default strategy exposes faulty solvers within Hypothesis's default 100 examples."""

from functools import cache

import pytest
from hypothesis import Phase, given, seed, settings

from fuzzyexact import testing
from tests.testing.faulty import FAULTS

SEEDS = 20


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
def test_every_fault_is_exposed_on_most_seeds_and_shrinks_to_a_tiny_system(fault):
    assert share_exposed(fault) >= 0.7
    assert shrunk(fault).A.size <= 6


def test_the_transcription_fails_on_two_rows_of_one_entry():
    assert shrunk(FAULTS[0]).A.shape == (2, 1)
