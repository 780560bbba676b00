"""What a verdict says besides yes or no, and answers in forms that are easily misread. Worked out by hand."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact.oracle import OPERATIONS, judge
from fuzzyexact.oracle.judging.verdicts import shown

SYSTEM = {"A": [[0.7, 0.4]], "b": [0.4]}
OPEN_END = {"A": [[0.5]], "lower": [0.5], "upper": [1]}  # Under max-epsilon, any x above 0.5.


def test_only_a_refutation_is_printed_as_one():
    assert str(judge("distance", SYSTEM, 0)) == "holds exactly"
    assert str(judge("distance", SYSTEM, 1)).startswith("refuted: the value is 0, not 1\n")


@pytest.mark.parametrize("answer", [2, -1, np.int64(2), 0.5, "true"])
def test_nothing_else_passes_for_true(answer):
    with pytest.raises(fx.InputError, match="where true or false belongs"):
        judge("is_consistent", SYSTEM, answer)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_an_array_without_axes_is_its_number(dtype):
    system = {"A": [[0.5]], "b": [0.6]}
    assert judge("distance", system, np.array(0.1, dtype)).status == "exact"
    assert judge("distance", system, np.array(0.101, dtype), tolerance=0).status == "refuted"
    with pytest.raises(fx.InputError, match="true where a number belongs"):
        judge("distance", system, np.array(True))


def test_the_right_answer_is_the_optimal_point_or_none():
    assert judge("minimizer", SYSTEM | {"costs": [3, 2]}, [1, 1]).expected == [0, Fraction(2, 5)]
    assert judge("minimizer_between", OPEN_END | {"costs": [1]}, [1], "max-epsilon").expected is None


@pytest.mark.parametrize("excess", [Fraction(1, 10**places) for places in range(1, 5)])
@pytest.mark.parametrize(("operation", "cost"), [("minimum_between", 1), ("maximum_between", -1)])
def test_a_witness_beside_an_open_end_is_strictly_better_than_the_claim(operation, cost, excess):
    claimed = Fraction(1, 2) + excess
    [x] = judge(operation, OPEN_END | {"costs": [cost]}, cost * claimed, "max-epsilon").vector
    assert Fraction(1, 2) < x < claimed


def test_a_point_within_the_tolerance_of_an_empty_set_still_gets_a_witness():
    verdict = judge("solution", {"A": [[0.75]], "b": [0.75]}, [0.7499], "min-godel", tolerance=0.001)
    assert verdict.witness == "row 1 of A∘x is 0.7499, not 0.75"


def test_a_line_shows_a_hundred_numbers_and_at_least_one_vector():
    zero, one = Fraction(0), Fraction(1)
    assert shown([[zero] * 101, [one] * 101]) == f"[[{'0, ' * 100}…], …]"
    box = {"lower": [zero] * 51, "upper": [one] * 51, "lower_open": [True] * 51, "upper_open": [False] * 51}
    assert shown(box) == "(0, 1] × " * 50 + "…"


@pytest.mark.parametrize("name", ["minimal_solutions", "solution_boxes"])
def test_an_answer_that_doubles_with_each_row_is_known_to_need_a_search(name):
    pairs = {"A": np.kron(np.eye(4), [1, 1]), "b": [1] * 4}
    assert len(judge(name, pairs, []).expected) == 2**4
    assert OPERATIONS[name].kind.needs_search
