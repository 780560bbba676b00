"""Failures show the input, both answers and the first cell that differs."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import floating, reference, testing
from tests.testing import faulty

TIE = {"A": [[0.5], [0.21]], "b": [0.58, 0.05]}
SHORT = 0.05 + (0.21 - 0.05)
TWO_WAYS = {"A": [[1, 1]], "b": [0.5]}


def message(check, *arguments, **options):
    with pytest.raises(AssertionError) as failure:
        check(*arguments, **options)
    return [line.strip() for line in str(failure.value).splitlines()]


def test_a_wrong_solver():
    lines = message(testing.assert_agrees, {"greatest_approximate_solution": faulty.transcription}, TIE)
    assert lines[0].startswith("greatest_approximate_solution under max-min: ")
    assert lines[1:7] == [
        "A: [[0.5 ]",
        "[0.21]]",
        "b: [0.58  0.05]",
        f"answer: [{SHORT}]",
        "exact: [1]",
        f"differs: answer[0] is {SHORT}, not 1",
    ]


@pytest.mark.parametrize("form", [list, np.array, fx.array])
def test_the_first_cell_beyond_the_tolerance_is_named(form):
    factors = {"A": [[1, 0], [0, 1]], "B": [[0.1, 0.2], [0.3, 0.4]]}
    lines = message(testing.assert_answer, "compose", factors, form([[0.1 + 1e-12, 0.2], [0.35, 0.45]]))
    assert "differs: answer[1, 0] is 0.35, not 0.3" in lines
    assert "exact: [[0.1, 0.2], [0.3, 0.4]]" in lines


@pytest.mark.parametrize(
    ("operation", "answer", "line"),
    [
        ("distance", 0.17, "exact: 0.16"),
        ("distance", float("nan"), "answer: nan"),
        ("distance", "far", "exact: 0.16"),
        ("distance", None, "exact: 0.16"),
        ("is_consistent", True, "exact: false"),
        ("row_distances", np.array([0.16, np.nan]), "differs: answer[1] is nan, not 0"),
        ("row_distances", [0.16], "exact: [0.16, 0]"),
        ("row_distances", [0.16, None], "exact: [0.16, 0]"),
        ("row_distances", [0.16, -1], "differs: answer[1] is -1, not 0"),
        ("row_distances", [0.16, np.inf], "differs: answer[1] is inf, not 0"),
        ("greatest_solution", [0.05], "answer: [0.05]"),
    ],
)
def test_any_wrong_answer_is_a_failure_not_an_error(operation, answer, line):
    assert line in message(testing.assert_answer, operation, TIE, answer)


def test_a_list_may_be_lazy_and_in_any_order_but_not_incomplete():
    testing.assert_answer("minimal_solutions", TWO_WAYS, iter([[0.5, 0], [0, 0.5]]))
    testing.assert_answer("minimal_solutions", TWO_WAYS, [[0, 0.5], [0.5, 0]])
    assert "misses [0, 0.5]" in message(testing.assert_answer, "minimal_solutions", TWO_WAYS, [[0.5, 0]])[0]


def test_any_valid_solution_passes():
    testing.assert_answer("solution", TWO_WAYS, [0.123, 0.5])
    assert "not a solution" in message(testing.assert_answer, "solution", TWO_WAYS, [0.123, 0.4])[0]


def test_the_tolerance():
    testing.assert_answer("distance", TIE, 0.16 + 9e-10)
    testing.assert_answer("distance", TIE, 0.1601, tolerance=1e-3)
    testing.assert_answer("distance", TIE, Fraction(4, 25), tolerance=0)
    assert "exact: 0.16" in message(testing.assert_answer, "distance", TIE, 0.16 + 2e-9)
    assert "exact: 0.16" in message(testing.assert_answer, "distance", TIE, 0.21 - 0.05, tolerance=0)


def test_an_exact_solver_gets_fractions():
    case = {"A": [[0.9], [0.6]], "b": ["1/3", 0.5], "composition": "max-product"}
    assert "minimal_approximations" in testing.assert_agrees(reference, case, tolerance=0, fractions=True)
    assert "under max-product" in message(testing.assert_agrees, floating, case, tolerance=0)[0]


def test_a_crash_shows_the_input_and_keeps_its_traceback():
    def distance(A, b):
        return A[5]

    with pytest.raises(AssertionError, match=r"(?s)it raised IndexError.*b: \[0.58  0.05\]") as failure:
        testing.assert_agrees(distance, TIE)
    assert isinstance(failure.value.__cause__, IndexError)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: testing.assert_agrees(np, TIE), "nothing was checked"),
        (lambda: testing.assert_agrees(floating.distance, {"X": [[1]], "Y": [1]}), "nothing was checked"),
        (lambda: testing.assert_agrees(floating, ([[1]], [1])), "case must come from a strategy"),
        (lambda: testing.assert_answer("distanse", TIE, 0), "distance"),
        (lambda: testing.assert_answer("distance", {"A": [[1]]}, 0), "needs b"),
        (lambda: testing.assert_answer("distance", TIE, 0, tolerance=-1), "tolerance"),
    ],
)
def test_a_mistake_in_the_test_is_an_error(call, cause):
    with pytest.raises(fx.InputError, match=cause):
        call()


def test_a_matrix_equation_takes_the_usual_names_as_the_judge_does():
    equation = {"A": [[0.5]], "B": [[0.75, 0.25]]}
    testing.assert_answer("distance", equation, 0.25)
    with pytest.raises(AssertionError, match=r"0\.25, not 0\.1"):
        testing.assert_answer("distance", equation, 0.1)
