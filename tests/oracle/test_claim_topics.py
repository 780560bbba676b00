"""Claims about matrix equations, relations, mean errors and optima, each worked out from the definitions."""

from pathlib import Path

import pytest

import fuzzyexact as fx
from fuzzyexact.oracle import judge, verify
from fuzzyexact.testing.claims import assert_claim, claim_cases

MATRICES = {"A": "0.5 0.7 0.3", "B": "0.6 0.4"}
APART = {"A": "1; 1", "B": "0.2 0.5; 0.6 0.5"}
CYCLE = {"R": "0 0.8; 0.5 0"}
SIMILAR = {"R": "1 0.4 0.8; 0.4 1 0.4; 0.8 0.4 1", "level": 0.5}
NAMED = {"R": ",a,b,c\na,1,0.4,0.8\nb,0.4,1,0.4\nc,0.8,0.4,1", "level": 0.5}
EIGEN = {"R": "0.6 0.9; 0.2 0.3"}
SAMPLES = {"X": "1 0; 1 0; 1 0; 0 1", "Y": "0.6; 0.7; 0; 0.2"}
SQUARED, ABSOLUTE = SAMPLES | {"loss": "squared"}, SAMPLES | {"loss": "absolute"}
MIRRORED = {"X": "0 1; 0 1; 0 1; 1 0", "Y": "0.4; 0.3; 1; 0.8", "loss": "squared", "composition": "min-max"}
PRICED = {"A": "0.7 0.4", "b": "0.4", "costs": [1, 2]}


def verdict_on(example, name, answer):
    return verify({"example": [{**example, "claims": {name: answer}}]}).findings[0].verdict


@pytest.mark.parametrize("claim", claim_cases(Path(__file__).parent / "beyond_the_papers.toml"))
def test_published_claim(claim):
    assert_claim(claim)


def test_the_judge_takes_the_usual_names_for_a_matrix_equation():
    assert judge("greatest_solution", MATRICES, "1 0.4; 0.6 0.4; 1 1").status == "exact"


@pytest.mark.parametrize(
    ("example", "name", "answer"),
    [
        (MATRICES, "solution", "0 0.4; 0.6 0.1; 0.9 0"),
        (MATRICES | {"b": [0.9]}, "is_consistent", False),  # With b, it is a system as it always was.
        (APART, "distance", 0.2),
        (APART, "greatest_solution", "none"),
        (APART, "minimal_solutions", []),
        (APART, "greatest_approximate_solution", "0.4 0.7"),
        (APART, "minimal_approximate_solutions", "0.4 0.3"),
        (APART, "approximate_solution", "0.4 0.5"),
        ({"A": "0.3 0.6", "B": "0.3 0.5", "composition": "min-max"}, "lowest_solution", "0 0.5; 0 0"),
        ({"A": "1 0; 0 1", "B": "0.3 0.5"}, "minimal_solutions", [[0.3], [0.5]]),
        ({"A": "0.75", "B": "0.75", "composition": "min-godel"}, "distance_is_attained", False),
        (CYCLE, "transitive_closure", "0.5 0.8; 0.5 0.5"),
        (CYCLE | {"composition": "max-product"}, "transitive_closure", "0.4 0.8; 0.5 0.4"),
        (CYCLE | {"composition": "max-product"}, "is_symmetric", False),
        (CYCLE | {"k": 0}, "power", "1 0; 0 1"),
        (CYCLE | {"S": "1 0; 0.6 0"}, "union", "1 0.8; 0.6 0"),
        (CYCLE | {"S": "1 0; 0.6 0"}, "intersection", "0 0; 0.5 0"),
        (CYCLE | {"level": 0.5}, "cut", "0 1; 1 0"),
        (CYCLE | {"level": 0.5}, "strict_cut", "0 1; 0 0"),
        (CYCLE | {"level": 0.5}, "classes", "none"),
        (SIMILAR, "classes", [[2], [3, 1]]),
        (SIMILAR, "classes", [[0, 2], 1]),
        (NAMED, "classes", [["a", "c"], ["b"]]),
        (NAMED, "transitive_closure", ",b,c,a\nc,0.4,1,0.8\na,0.4,0.8,1\nb,1,0.4,0.4"),
        (APART | {"b": "0.2 0.6"}, "approximate_solution_boxes", [{"lower": [0.4], "upper": [0.4]}]),
        (EIGEN, "greatest_eigen_set", [0.6, 0.6]),
        (EIGEN | {"unknown": "right"}, "greatest_eigen_set", [0.6, 0.3]),
        ({"R": fx.from_triples([("a", "b", 0.8)])}, "on_one_set", "0 0.8; 0 0"),
        (ABSOLUTE, "learning_error", 0.175),
        (ABSOLUTE, "weights", [0.6, 0.2]),
        (SQUARED, "learning_error", "43/600"),
        (SQUARED, "output_errors", ["43/600"]),
        (SQUARED, "weights", ["13/30", 0.2]),
        ({"X": "1; 1", "Y": "0.2; 0.8", "loss": "absolute"}, "weights", 0.37),
        (PRICED | {"relation": ">="}, "minimum", 0.4),
        (PRICED | {"relation": "<="}, "maximizer", [0.4, 1]),
        (PRICED | {"within": 0.1}, "minimizer", [0.3, 0]),
        (PRICED | {"within": 0.1}, "greatest_solution", [0.5, 1]),
        (
            {"stack": [{"A": "1; 0", "b": "0.3"}, {"A": "0 0; 1 0.2", "b": "0.6 0.2"}], "unknown": "left"},
            "solution",
            "0.3 0.6",
        ),
        (
            {"stack": [{"A": "u,v\n1,0\n0,0", "b": "0.3 0"}, {"A": "v,u\n1,0\n0,0", "b": "0.6 0"}]},
            "solution",
            "0.3 0.6",
        ),
    ],
)
def test_a_right_claim_holds_exactly(example, name, answer):
    assert verdict_on(example, name, answer).status == "exact"


@pytest.mark.parametrize(
    ("example", "name", "answer"),
    [
        (SQUARED, "weights", [0.43, 0.2]),
        (MIRRORED, "weights", [0.57, 0.8]),
        (SQUARED, "learning_error", 0.0717),
        ({"A": "0.9", "B": "0.3 0.6", "composition": "max-product"}, "greatest_solution", "0.33 0.67"),
        ({"A": "0.9", "B": "0.3 0.6", "composition": "max-product"}, "minimal_solutions", ["0.33 0.67"]),
    ],
)
def test_a_rounded_claim_holds_approximately(example, name, answer):
    assert verdict_on(example, name, answer).status == "approximate"


@pytest.mark.parametrize(
    ("example", "name", "answer", "text"),
    [
        (MATRICES, "is_consistent", False, "X = [[1, 0.4], [0.6, 0.4], [1, 1]] gives A∘X = [[0.6, 0.4]]"),
        (MATRICES, "solution", "0 0.5; 0.6 0; 0 0", "for column 2 of B"),
        (MATRICES, "greatest_solution", "1 0.4; 0.6 0.4; 1 0.9", "is not the greatest solution for column 2"),
        (MATRICES, "greatest_solution", "1 0.6 1; 0.4 0.4 1", "where 3×2 would be right"),
        (
            MATRICES,
            "minimal_solutions",
            ["0 0.4; 0.6 0; 0 0"],
            "1 of 2 and misses [[0, 0], [0.6, 0.4], [0, 0]]",
        ),
        (MATRICES, "minimal_solutions", ["0 0.4; 0.6 0; 0 0"] * 2, "listed more than once"),
        (MATRICES, "minimal_solutions", ["0 0.4; 0.6 0.4; 0 0"], "matrix 1 of the list is not minimal"),
        ({"A": ",u,v\nr,0.9,0.2", "B": ",c\nv,0.1\nu,0.7"}, "compose", 0.2, "max(0.7, 0.1) = 0.7"),
        (APART, "distance", 0.1, "no X has so small an error in column 1 of B"),
        (APART, "distance", 0.3, "an error of 0.2 is enough"),
        (CYCLE, "transitive_closure", "0 0.8; 0.5 0", "1 → 2 → 1 has the value 0.5, from R(1, 2) = 0.8"),
        (CYCLE, "transitive_closure", "1 0.8; 0.5 1", "no path from 1 does better than x = [0.5, 0.8]"),
        ({"R": "1 0.2; 0.5 1", "composition": "min-max"}, "transitive_closure", "1 0.2; 0.5 1", "1 → 2 → 1"),
        (CYCLE | {"k": 3}, "power", "0 0.8; 0.5 0", "row 1 of R^2 is x = [0.5, 0], and column 2 of x∘R is"),
        (CYCLE, "is_transitive", True, "ask for at least 0.5, but R(1, 1) = 0"),
        (SIMILAR, "is_reflexive", False, "its diagonal is [1, 1, 1]"),
        (SIMILAR, "classes", [[1, 2], [3]], "R(1, 2) = 0.4, and the level is 0.5"),
        (SIMILAR, "classes", [[1, 3]], "each of the 3 elements once"),
        (SIMILAR, "class_count", 3, "they are [[1, 3], [2]]"),
        (CYCLE | {"level": 0.5}, "classes", [[1, 2]], "not reflexive"),
        (EIGEN, "greatest_eigen_set", [0.6, 0.9], "column 2 of x∘R is max(0.6, 0.3) = 0.6, not 0.9"),
        (EIGEN, "greatest_eigen_set", [0.5, 0.5], "x = [0.6, 0.6] gives x∘R = [0.6, 0.6]"),
        (
            {"A": "0.8 0.2", "B": "0.4; 0.9", "implication": "godel"},
            "superproduct",
            1,
            "0.9 → 0.2) = min(1, 0.2)",
        ),
        (SQUARED, "weights", [0.44, 0.2], "but the weights [[13/30, 0.2]]"),
        (MIRRORED, "weights", [0.56, 0.8], "which is not the least"),
        (ABSOLUTE, "weights", [0.35, 0.2], "mean absolute error 0.2375"),
        (ABSOLUTE, "learning_error", 0.35, "whose mean absolute error is 0.175"),
    ],
)
def test_a_wrong_claim_is_refuted_with_its_working(example, name, answer, text):
    verdict = verdict_on(example, name, answer)
    assert verdict.status == "refuted"
    assert text in str(verdict)


@pytest.mark.parametrize(
    ("example", "name", "message"),
    [
        (MATRICES, "row_distances", "cannot be claimed of a matrix equation"),
        (MATRICES, "left_matrix_distance", 'claim distance, with unknown = "left"'),
        (MATRICES | {"B": "1 1; 1 1"}, "distance", "B has 2 rows but A has 1"),
        (CYCLE, "power", "power needs k"),
        (CYCLE | {"power": 2}, "power", "its exponent as k"),
        ({"R": "1 0 0; 0 1 0"}, "transitive_closure", "must relate one set to itself"),
        (CYCLE | {"composition": "min-godel"}, "transitive_closure", "does not apply to min-godel"),
        (CYCLE | {"composition": "min-max"}, "greatest_eigen_set", "needs one of max-min, max-product"),
        ({"A": "1 1", "B": "1; 1", "implication": "zadeh"}, "subproduct", "implication must be one of"),
        (SAMPLES | {"loss": "mse"}, "learning_error", "loss must be one of"),
        (SQUARED | {"composition": "max-product"}, "learning_error", "it is for max-min, min-max"),
        (PRICED | {"within": 0.1, "relation": "<="}, "minimum", "within needs b"),
        (PRICED | {"within": 0.1, "inputs": "rounded"}, "minimum", "cannot go with within"),
        (PRICED | {"inputs": "round"}, "minimum", 'inputs must be "exact" or "rounded"'),
    ],
)
def test_a_bad_claim_names_the_cause(example, name, message):
    with pytest.raises(fx.InputError, match=message):
        verdict_on(example, name, 0)
