"""Verdicts where A∘x jumps, so that sets have open ends and a distance need not be attained."""

from fractions import Fraction as F
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference
from fuzzyexact.oracle import check, judge
from fuzzyexact.reference import brute_force
from fuzzyexact.testing import assert_claim, claim_cases
from tests.boundaries import holds
from tests.oracle.float_solver import Sound

JUMPING = ["min-godel", "max-epsilon"]
TIE = {"A": [[0.75]], "b": [0.75]}  # Under min-godel the image nears 0.75 from below, and then jumps to 1.
HALF_OPEN = {"A": [[0.75]], "upper": [0.8]}  # Under min-godel, 0 ≤ x < 0.75.
AT_THE_JUMP = {"A": [[0.75]], "b": [1]}  # Under min-godel, 0.75 ≤ x ≤ 1.
HAIR = 1e-12


@pytest.mark.parametrize("claim", claim_cases(Path(__file__).parent / "beyond_max_t.toml"))
def test_published_examples(claim):
    assert_claim(claim)


@pytest.mark.parametrize(
    ("operation", "inputs", "answer", "status", "words"),
    [
        ("distance", TIE, 0, "exact", "as an infimum that is not attained"),
        (
            "distance",
            TIE,
            0.1,
            "refuted",
            "0 is an infimum that no x attains, but an error of 0.05 is enough",
        ),
        ("distance_is_attained", TIE, False, "exact", ""),
        ("distance_is_attained", TIE, True, "refuted", "the error 0 is an infimum"),
        ("is_consistent", TIE, True, "refuted", "the error 0 is an infimum"),
        ("approximate_solution", TIE, "none", "exact", ""),
        ("approximation", TIE, "none", "exact", ""),
        ("approximation", TIE, [0.75], "refuted", "and there is none"),
        ("lowest_approximation", TIE, [0.75], "refuted", "and there is none"),
        ("maximal_approximate_solutions", TIE, [[0.74]], "refuted", "and there is none"),
        ("solutions_of_maximal_approximations", TIE, [], "exact", ""),
        ("weights", {"X": [[0.75]], "Y": [0.75]}, None, "exact", ""),
        ("weights", {"X": [[0.75]], "Y": [0.75]}, [0.75], "refuted", "and there is none"),
        (
            "learning_error",
            {"X": [[0.75]], "Y": [0.75]},
            0.1,
            "refuted",
            "the weights [[0.7]] err by at most",
        ),
        ("solution_between", HALF_OPEN, [0.7499], "exact", ""),
        ("solution_between", HALF_OPEN, [0.75], "refuted", "on an open end"),
        ("maximal_between", HALF_OPEN, [], "exact", ""),
        ("maximal_between", HALF_OPEN, [[0.75]], "refuted", "on an open end"),
        ("maximal_between", HALF_OPEN, [[0.74]], "refuted", "open there: [0.741] lies above it"),
        ("boxes_between", HALF_OPEN, [[[0], [0.75]]], "refuted", "right answer: [[0, 0.75)]"),
        ("boxes_between", HALF_OPEN, [[[0], [0.74]]], "refuted", "misses the solution [0.745]"),
        ("boxes_between", HALF_OPEN, {"lower": 0, "upper": 0.75, "upper_open": True}, "exact", ""),
        ("lowest_solution", {"A": [[0.123449]], "b": [1]}, [0.1234], "approximate", "wrong side of a jump"),
    ],
)
def test_a_verdict_explains_what_is_not_attained(operation, inputs, answer, status, words):
    verdict = judge(operation, inputs, answer, "min-godel")
    assert verdict.status == status
    assert words in str(verdict)


@pytest.mark.parametrize(
    ("operation", "inputs", "answer"),
    [
        ("solution", AT_THE_JUMP, lambda x: [x]),
        ("lowest_solution", AT_THE_JUMP, lambda x: [x]),
        ("solution_boxes", AT_THE_JUMP, lambda x: [[[x], [1]]]),
        ("weights", {"X": [[0.75]], "Y": [1]}, lambda x: [[x]]),
        ("minimizer", AT_THE_JUMP | {"costs": [1]}, lambda x: [x]),
    ],
)
def test_a_tolerance_does_not_reach_across_a_jump(operation, inputs, answer):
    assert judge(operation, inputs, answer(0.75 + HAIR), "min-godel", tolerance=1e-9)
    verdict = judge(operation, inputs, answer(0.75 - HAIR), "min-godel", tolerance=1e-9)
    assert not verdict
    assert "wrong side of a jump" in verdict.reason


def test_a_steep_image_does_not_refute_a_solution_within_the_tolerance():
    inputs = {"A": [[1e-7, 1e-7]], "b": [0.355]}  # One unknown must be 3.55e-8, and the other no less.
    assert judge("solution", inputs, [3.6e-8, 1], "min-goguen", tolerance=1e-9)
    assert not judge("solution", inputs, [3.8e-8, 1], "min-goguen", tolerance=1e-9)


def test_the_librarys_own_boxes_are_an_answer():
    boxes = fx.solve_inequalities(**HALF_OPEN, composition="min-godel").boxes()
    assert judge("boxes_between", HALF_OPEN, boxes, "min-godel").status == "exact"


@pytest.mark.parametrize("composition", JUMPING)
def test_open_boxes_are_judged_as_a_finer_grid_judges_them(composition):
    random, flaws, quarters = Random(composition), [], [F(k, 4) for k in range(5)]
    points = [list(x) for x in product([F(k, 8) for k in range(9)], repeat=2)]
    for _ in range(80):
        A, (lower, upper) = (
            [random.choices(quarters, k=2)],
            sorted([v] for v in random.choices(quarters, k=2)),
        )
        lower, upper = random.choice([(lower, upper), ([0], upper), (lower, [1])])
        boxes = [list(map(list, box)) for box in brute_force.boxes_between(A, lower, upper, composition)]
        for box in boxes[:1]:  # Cut in two, with the cut in one half, in both or in neither.
            if box[1][0] - box[0][0] > F(1, 4):
                other = [list(part) for part in box]
                box[1][0] = other[0][0] = box[0][0] + F(1, 4)
                box[3][0], other[2][0] = random.choices([True, False], k=2)
                boxes.append(other)
            if box[0][1] < box[1][1] and random.random() < 0.5:
                box[random.choice([2, 3])][1] ^= True
            if random.random() < 0.3:
                box[2:] = [False] * 2, [False] * 2
        members = [x for x in points if lower <= brute_force.compose(A, x, composition) <= upper]
        verdict = judge("boxes_between", {"A": A, "lower": lower, "upper": upper}, boxes, composition)
        assert verdict.holds == (members == [x for x in points if any(holds(box, x) for box in boxes)])
        if verdict.vector:
            is_member = lower <= brute_force.compose(A, verdict.vector, composition) <= upper
            assert is_member != any(holds(box, verdict.vector) for box in boxes)
        flaws.append(verdict.flaw)
    assert set(flaws) == {None, "missing", "outside"}


@pytest.mark.parametrize("composition", JUMPING)
def test_no_member_beside_an_open_end_passes_for_a_corner(composition):
    random, word, refuted = Random(composition), fx.compositions.COMPOSITIONS[composition].corner_name, 0
    names = [f"{word}_approximate_solutions", f"{word}_approximations", f"solutions_of_{word}_approximations"]
    for _ in range(100):
        A, b = ([F(random.randrange(5), 4) for _ in range(size)] for size in (4, 2))
        inputs = {"A": [A[:2], A[2:]], "b": b}
        boxes = fx.system(*inputs.values(), composition).approximate_solutions().boxes()
        box = next((box for box in boxes if not box.is_closed()), None)
        if box is None:
            continue
        x = [(low + high) / 2 for low, high in zip(box.lower, box.upper, strict=True)]
        for name, extra in zip(names, [x, brute_force.compose(inputs["A"], x, composition), x], strict=True):
            right = getattr(brute_force, name)(*inputs.values(), composition)
            assert judge(name, inputs, right, composition).status == "exact"
            verdict = judge(name, inputs, [*right, extra], composition)
            assert not verdict
            assert verdict.flaw != "not extreme" or verdict.vector != extra
            refuted += "the set is open there" in verdict.reason
    assert refuted >= 3


def test_check_catches_a_solver_that_takes_every_distance_for_attained():
    report = check({"distance_is_attained": lambda A, b, composition: True}, cases=0, max_size=2)
    assert {failure.composition for failure in report.failures} == set(JUMPING)


FIRST_FOUR = {
    "max-min": lambda A, B: np.minimum(A[..., None], B).max(axis=1),
    "min-max": lambda A, B: np.maximum(A[..., None], B).min(axis=1),
    "max-product": lambda A, B: (A[..., None] * B).max(axis=1),
    "max-lukasiewicz": lambda A, B: (A[..., None] + B - 1).clip(0).max(axis=1),
}


@pytest.mark.parametrize(
    "compose",
    [
        lambda A, B, composition: FIRST_FOUR[composition](A, B),
        lambda A, B, composition: FIRST_FOUR.get(composition, FIRST_FOUR["max-lukasiewicz"])(A, B),
    ],
)
def test_a_function_for_the_first_four_compositions_still_passes(compose):
    report = check({"compose": compose}, operations="compose", cases=3)
    assert report
    assert {composition for _, composition in report.held} == FIRST_FOUR.keys()
    assert "Unsupported compositions (6)" in str(report)
    assert not check({"compose": compose}, compositions="min-godel", cases=0, max_size=3)


def test_a_function_that_gets_a_further_composition_wrong_fails_unasked():
    def compose(A, B, composition):
        return reference.compose(np.maximum(A, 0.5) if composition == "min-goguen" else A, B, composition)

    assert {each.composition for each in check(compose, cases=0, max_size=4).failures} == {"min-goguen"}


@pytest.mark.parametrize("helper", [np.minimum, min, lambda first, second: first])
def test_a_helper_named_minimum_is_not_taken_for_the_operation(helper):
    solver = type("Solver", (), {"distance": Sound().distance, "minimum": staticmethod(helper)})
    assert check(solver, compositions="max-min", cases=0, max_size=2)
