"""The reasons and witnesses of refutations, and the reference's second opinion. Worked out by hand."""

from fractions import Fraction as F

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact.oracle import OPERATIONS, judge

SYSTEM = {"A": [[0.7, 0.4]], "b": [0.4]}
CHAIN = {"R": [[0, 0.5], [0, 0.2]]}


@pytest.mark.parametrize(
    ("operation", "inputs", "answer", "words"),
    [
        (
            "compose",
            {"A": [[0.1, 0.2], [0.7, 0.4]], "B": [1, 0.3]},
            [0.2, 0],
            "row 2 of A∘B is max(0.7, 0.3)",
        ),
        ("strict_cut", CHAIN | {"level": 0.5}, [[0, 1], [0, 0]], "holds the entries above 0.5"),
        ("cut", CHAIN | {"level": 0.5}, [[0, 0], [0, 0]], "holds the entries at or above 0.5"),
        ("power", CHAIN | {"k": 2}, [[0, 0.5], [0, 0.2]], "row 1 of R is x = [0, 0.5]"),
        ("power", CHAIN | {"k": 1}, [[0, 0], [0, 0.2]], "R^1 is R"),
        ("greatest_eigen_set", CHAIN, [1, 1], "x∘R"),
        ("greatest_right_eigen_set", CHAIN, [1, 1], "R∘x"),
        (
            "subproduct",
            {"A": [[0.7]], "B": [[0.4]], "implication": "godel"},
            [[1]],
            "min(0.7 → 0.4) = min(0.4)",
        ),
        ("superproduct", {"A": [[0.4]], "B": [[0.7]], "implication": "godel"}, [[1]], "min(0.7 → 0.4)"),
        ("matrix_approximate_solution", {"A": [[0.5]], "B": [[0.7]]}, [[0]], "best approximate solution for"),
    ],
)
def test_a_refutation_shows_its_working(operation, inputs, answer, words):
    verdict = judge(operation, inputs, answer)
    assert not verdict
    assert words in str(verdict)


def test_a_cut_that_is_no_equivalence_has_no_classes():
    assert judge("classes", CHAIN | {"level": 0.5}, [[1, 2]]).expected is None


@pytest.mark.parametrize(("answer", "is_open_end"), [([0.75], True), ([0.9], False)])
def test_only_an_open_end_of_the_approximations_is_called_one(answer, is_open_end):
    # The first row sets Δ = 1/2. The second then takes the values from 0.25 up to, but without, 0.75.
    system = {"A": [[0], [0.75], [0.75]], "b": [0.5, 0.75, 0.4]}
    verdict = judge("approximation", system, [1, *answer, *answer], "min-godel")
    assert not verdict
    assert ("open end" in str(verdict)) == is_open_end


@pytest.mark.parametrize("operation", ["minimal_solutions", "matrix_minimal_solutions"])
def test_a_list_that_was_cut_short_gives_no_total(operation, monkeypatch):
    for module in "set_kinds", "topics.matrices":
        monkeypatch.setattr(f"fuzzyexact.oracle.judging.{module}.LISTED", 2)
    is_matrix, corners = "matrix" in operation, np.eye(5)[:2]
    inputs = {"A": np.ones((1, 5))} | ({"B": [[1]]} if is_matrix else {"b": [1]})
    verdict = judge(operation, inputs, (corners[:, :, None] if is_matrix else corners).tolist())
    assert "the list has 2 of at least 3" in verdict.reason


@pytest.mark.parametrize(("tolerance", "holds"), [(F(1, 10), True), (F(99, 1000), False)])
def test_a_point_may_cost_as_much_more_as_the_tolerance(tolerance, holds):
    # The cheapest point is (0.4, 0), which costs 0.4. The other corner is far from it, and costs 0.5.
    assert bool(judge("minimizer", SYSTEM | {"costs": [1, 1.25]}, [0, 0.4], tolerance=tolerance)) == holds


@pytest.mark.parametrize(
    ("deviations", "rounding", "norm", "holds"),
    [
        ([[0.3, 0.4]], 0, F(1, 2), True),
        ([[0.25, 0.35]], 0.05, F(1, 2), True),
        ([[0.25, 0.35]], 0.05, F(51, 100), False),
        ([[F(1, 2), F(1, 2)]], 0, F(70710678118654752440084436210484903928483593768847, 10**50), True),
    ],
)
def test_a_norm_is_held_between_those_that_the_deviations_allow(deviations, rounding, norm, holds):
    inputs = {"deviations": deviations, "rounding": rounding}
    assert bool(judge("reconstruction_error", inputs, norm, tolerance=0)) == holds


@pytest.mark.parametrize(
    ("operation", "inputs", "composition", "right"),
    [
        ("distance", ([[0.7]], [0.9]), "max-min", F(1, 5)),
        ("solution", ([[0.7]], [0.5]), "max-min", [F(1, 2)]),
        ("minimum", ([[0.7, 0.4]], [0.4], [3, 2]), "max-min", F(4, 5)),
        ("maximum", ([[0.7, 0.4]], [0.4], [3, 2]), "max-min", F(16, 5)),
        ("minimal_between", ([[0.25]], [0.25], [0.5]), "min-max", [[F(1, 2)]]),
        ("greatest_between", ([[1]], [0.25], [0.5]), "max-min", [F(1, 2)]),
    ],
)
def test_the_reference_confirms_the_answers_of_the_vectors(operation, inputs, composition, right):
    arrays = [*map(fx.array, inputs[:2]), *map(np.array, inputs[2:])]
    assert OPERATIONS[operation].confirm(*arrays, composition=composition) == right
