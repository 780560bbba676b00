"""`inputs = "rounded"` against the definitions.

Inputs that a verdict shows are checked in full. A refutation is checked against inputs that were really
rounded, and against the ends of the ranges.
"""

import os
from decimal import Decimal
from fractions import Fraction as F
from itertools import product
from math import floor
from random import Random

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.oracle import verify
from fuzzyexact.reference import brute_force

ROUNDS = 200 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 12
HAIR = F(1, 10**6)
PAPER = {"composition": "max-product", "A": ".91 .35; .62 .47; .28 .83", "b": ".66 .45 .48"}


def verdict_on(example, name, answer, **settings):
    return verify({"example": [{**example, **settings, "claims": {name: answer}}]}).findings[0].verdict


def rounded_verdict(example, name, answer):
    return verdict_on(example, name, answer, inputs="rounded")


def printed(values, places):
    """Exact values as a paper prints them."""
    if isinstance(values, list):
        return [printed(each, places) for each in values]
    return Decimal(floor(values * 10**places + F(1, 2))).scaleb(-places)


def drawn(random, *shape):
    """Values that crowd around a few tenths and their complements, and often lie at the end of a range."""
    if shape:
        return [drawn(random, *shape[1:]) for _ in range(shape[0])]
    offset = random.choice([F(-5, 100), F(5, 100) - HAIR, 0, F(random.randint(-49, 49), 1000)])
    return min(max(F(random.choice([0, 3, 4, 5, 6, 7, 10]), 10) + offset, F(0)), F(1))


def extreme(A, b, composition):
    return getattr(brute_force, f"{COMPOSITIONS[composition].extreme_name}_solution")(A, b, composition)


def shown_inputs(verdict, example, places):
    """The inputs of a verdict that needed rounding, once it is seen that they round to the printed ones."""
    assert verdict.holds, (example, verdict)
    for name in (verdict.inputs or {}).keys() & example.keys():
        assert printed(verdict.inputs[name], places[name]) == example[name]
        assert 0 <= np.min(verdict.inputs[name]) <= np.max(verdict.inputs[name]) <= 1
    return verdict.inputs


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_a_true_system_that_is_rounded_holds_and_the_inputs_shown_are_right(composition):
    random, used = Random(composition), 0
    greatest = f"{COMPOSITIONS[composition].extreme_name}_solution"
    for _ in range(ROUNDS):
        A = drawn(random, random.randint(1, 3), random.randint(1, 3))
        x, places = drawn(random, len(A[0])), {"A": random.choice([1, 1, 2]), "b": random.choice([1, 2])}
        b = brute_force.compose(A, x, composition)
        example = {"composition": composition, "A": printed(A, places["A"]), "b": printed(b, places["b"])}
        for name, answer in [
            ("is_consistent", True),
            ("solution", x),
            (greatest, extreme(A, b, composition)),
        ]:
            answer = answer if answer is True else printed(answer, 2)
            if found := shown_inputs(rounded_verdict(example, name, answer), example, places):
                used += 1
                assert brute_force.compose(found["A"], found["x"], composition) == found["b"]
                assert answer is True or printed(found["x"], 2) == answer
                assert name != greatest or extreme(found["A"], found["b"], composition) == found["x"]
    assert used


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_a_true_product_that_is_rounded_holds_and_one_choice_of_factors_serves_every_entry(composition):
    random, used, places = Random(composition), 0, {"A": 1, "B": 1}
    for _ in range(ROUNDS):
        A = drawn(random, random.randint(2, 3), random.randint(1, 3))
        B = drawn(random, len(A[0]), random.randint(2, 3))
        C = printed(brute_force.compose(A, B, composition), 2)
        example = {"composition": composition, "A": printed(A, 1), "B": printed(B, 1)}
        if found := shown_inputs(rounded_verdict(example, "compose", C), example, places):
            used += 1
            assert printed(brute_force.compose(found["A"], found["B"], composition), 2) == C
        example["B"] = C
        if found := shown_inputs(rounded_verdict(example, "is_consistent", True), example, {"A": 1, "B": 2}):
            assert brute_force.compose(found["A"], found["X"], composition) == found["B"]
    assert used


def near(value):
    return {min(max(F(value) + offset, F(0)), F(1)) for offset in (F(-5, 100), F(5, 100) - HAIR)}


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_consistency_and_its_denial_agree_with_the_ends_of_the_ranges(composition):
    random, places = Random(composition), {"A": 1, "b": 1}
    for _ in range(ROUNDS):
        A, b = printed(drawn(random, 2, 1), 1), printed(drawn(random, 2), 1)
        example = {"composition": composition, "A": A, "b": b}
        corners = product(*map(near, (A[0][0], A[1][0], *b)))
        seen = {bool(extreme([[a], [c]], [s, t], composition)) for a, c, s, t in corners}
        for answer in (True, False):
            verdict = rounded_verdict(example, "is_consistent", answer)
            if (verdict.holds or answer in seen) and (found := shown_inputs(verdict, example, places)):
                assert bool(extreme(found["A"], found["b"], composition)) == answer


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_inequalities(composition):
    random, places = Random(composition), {"A": 1, "lower": 1, "upper": 2}
    for _ in range(ROUNDS // 2):
        A, x = drawn(random, 2, 2), drawn(random, 2)
        b = brute_force.compose(A, x, composition)
        limits = {
            name: printed(b, places[name]) for name in random.sample(["lower", "upper"], random.randint(1, 2))
        }
        example = {"composition": composition, "A": printed(A, 1), **limits}
        if found := shown_inputs(rounded_verdict(example, "solution", printed(x, 2)), example, places):
            image = brute_force.compose(found["A"], found["x"], composition)
            assert np.all(np.array(found.get("lower", 0)) <= image)
            assert np.all(np.array(found.get("upper", 1)) >= image)


def test_a_paper_that_rounds_is_refuted_with_a_hint_and_holds_with_the_setting():
    refuted = verdict_on(PAPER, "is_consistent", True)
    assert (refuted.status, refuted.reason) == ("refuted", "there is no solution")
    assert 'set inputs = "rounded"' in str(refuted)
    verdict = rounded_verdict(PAPER, "is_consistent", True)
    assert verdict.status == "approximate"
    assert brute_force.compose(verdict.inputs["A"], verdict.inputs["x"], "max-product") == verdict.inputs["b"]
    assert "witness: A = [[0.9" in str(verdict)
    assert verdict.to_json()["inputs"].keys() == {"A", "b", "x"}


@pytest.mark.parametrize(
    ("example", "name", "answer", "status"),
    [
        (PAPER, "greatest_solution", ".73 .58", "approximate"),
        (PAPER, "solution", ".73 .58", "approximate"),
        (PAPER, "distance", 0, "approximate"),
        (PAPER, "is_consistent", False, "exact"),
        (PAPER, "solution", ".75 .58", "refuted"),
        (PAPER | {"b": ".66 .49 .48"}, "is_consistent", True, "refuted"),
        (
            PAPER | {"A": ".9100 .35; .62 .47; .28 .83", "b": ".6600 .45 .48"},
            "is_consistent",
            True,
            "refuted",
        ),
        (PAPER | {"decimals": 4}, "is_consistent", True, "refuted"),
        (PAPER | {"A": ".91 .62 .28; .35 .47 .83", "unknown": "left"}, "solution", ".73 .58", "approximate"),
        # No number rounds to both 0.4 and 0.5, but one rounds to both 0.4 and 0.44.
        ({"A": "0.4", "b": "0.5"}, "is_consistent", True, "refuted"),
        ({"A": "0.4", "b": "0.44"}, "is_consistent", True, "approximate"),
        ({"A": "1; 1", "b": "0.41 0.42"}, "is_consistent", True, "refuted"),
        ({"A": "2/5", "b": "0.44"}, "is_consistent", True, "refuted"),
        ({"A": "0.5", "b": "0.5"}, "is_consistent", False, "approximate"),
        ({"A": "0.6", "b": "0.5"}, "is_consistent", False, "refuted"),
        # These rows give x or 1, so they jump over 0.7, though the ends of their range lie on both sides.
        ({"composition": "min-godel", "A": "0.5", "b": "0.7"}, "is_consistent", True, "refuted"),
        ({"composition": "min-godel", "A": "0.5", "b": "0.5"}, "is_consistent", True, "approximate"),
        ({"composition": "min-godel", "A": [[0.5]], "B": [[0.5]]}, "compose", 0.7, "refuted"),
        ({"composition": "min-godel", "A": "0.5; 0.5", "b": "0.5 1"}, "is_consistent", True, "approximate"),
        # Each entry alone could be right, but one number cannot be both 0.46 and 0.54.
        ({"A": [[0.5]], "B": [[0.9, 0.8]]}, "compose", "0.46 0.54", "refuted"),
        ({"A": [[0.5]], "B": [[0.9, 0.8]]}, "compose", "0.46 0.46", "approximate"),
        ({"A": "0.5", "B": "0.46 0.54"}, "is_consistent", True, "approximate"),
        ({"A": "0.5", "B": "0.46 0.54"}, "greatest_solution", "0.46 1", "approximate"),
        # It is a solution, but the second unknown is never held down.
        ({"A": "0.9 0.2", "b": "0.5"}, "greatest_solution", "0.5 0.5", "refuted"),
        ({"A": "0.9 0.5", "b": "0.5"}, "greatest_solution", "0.5 0.5", "approximate"),
        ({"A": "0.9 0.5", "x": "0.3 0.7"}, "image", 0.52, "approximate"),
        ({"X": "0.9 0.5; 0.1 0.1", "W": "0.3 0.7"}, "predictions", "0.52; 0.1", "approximate"),
        ({"stack": [{"A": "0.40", "b": "0.44"}]}, "is_consistent", True, "refuted"),
        ({"A": "0.4", "b": "0.44", "relation": ">="}, "is_consistent", True, "approximate"),
        ({"A": "0.4", "b": "0.44"}, "solution", "0.5 0.5", "refuted"),
    ],
)
def test_cases_worked_out_from_the_definition(example, name, answer, status):
    assert rounded_verdict(example, name, answer).status == status


def test_a_refutation_says_whether_rounding_was_ruled_out():
    assert "no rounding of the inputs explains it" in rounded_verdict(PAPER, "solution", ".75 .58").reason
    undecided = rounded_verdict(PAPER, "distance", 0.2)
    assert undecided.reason.startswith("for the inputs as printed")
    assert "cannot decide" in undecided.hint


def test_an_error_that_rounding_does_not_explain_gets_no_hint():
    assert verdict_on(PAPER | {"b": ".66 .49 .48"}, "is_consistent", True).hint == ""


def test_an_answer_with_fewer_places_than_the_inputs_names_the_setting():
    third = {"composition": "max-product", "A": "0.903", "b": "0.301"}
    assert "set decimals = 2" in str(verdict_on(third, "greatest_solution", 0.33))
    assert verdict_on(third, "greatest_solution", 0.33, decimals=2).status == "approximate"
    assert verdict_on(third, "greatest_solution", 0.34).hint == ""


@pytest.mark.parametrize(
    ("example", "columns"),
    [
        ({"A": "0.7 0.4 0.5", "b": "0.4"}, "0.4 0; 0 0.4; 0 0"),  # The wrong shape, and incomplete.
        ({"A": "0.1 0.7 0.5", "b": "0.4"}, [[0, 0], [0.4, 0], [0, 0.4]]),
        ({"A": "0.7 0.1", "b": "0.4"}, "0.4; 0"),
        ({"A": "1 0 0; 0 .4 .4; 0 .2 0", "b": ".6 .4 0"}, [[0.6], [0], [0.4]]),
        ({"A": "1 1 0; 0 0 1", "b": ".6 .4"}, ["0.6 0", "0 0.6", "0.4 0.4"]),
    ],
)
def test_a_list_in_columns_gets_a_hint_and_no_verdict(example, columns):
    with pytest.raises(fx.InputError, match="transpose"):
        verdict_on(example, "minimal_solutions", columns)
    known = verdict_on(example, "minimal_solutions", columns, expect={"minimal_solutions": "refuted"})
    assert "transpose" in known.hint


def test_a_square_list_in_columns_gets_the_hint_only_if_its_transpose_is_right():
    example = {"A": "0.7 0.6", "b": "0.4", "composition": "max-lukasiewicz"}
    with pytest.raises(fx.InputError, match="transpose"):
        verdict_on(example, "minimal_solutions", "0 0.7; 0.8 0")
    assert verdict_on(example, "minimal_solutions", "0 0.7; 0.9 0").status == "refuted"


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_the_true_greatest_solution_of_rounded_inequalities_or_its_absence_holds(composition):
    random, places = Random(composition), {"A": 1, "lower": 1, "upper": 1}
    name = f"{COMPOSITIONS[composition].extreme_name}_between"
    for _ in range(ROUNDS):
        A = drawn(random, random.randint(1, 3), 2)
        lower, upper = map(list, zip(*(sorted(drawn(random, 2)) for _ in A), strict=True))
        right = getattr(brute_force, name)(A, lower, upper, composition)
        example = {"A": printed(A, 1), "lower": printed(lower, 1), "upper": printed(upper, 1)}
        answer = printed(right, 2) if right else []
        verdict = rounded_verdict(example | {"composition": composition}, name, answer)
        if found := shown_inputs(verdict, example, places):
            truth = getattr(brute_force, name)(found["A"], found["lower"], found["upper"], composition)
            assert printed(truth or [], 2) == answer
