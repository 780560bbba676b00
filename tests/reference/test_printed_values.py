"""Both halves of the reference against values printed in Baaj's paper, and at their edges."""

from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS
from fuzzyexact.reference import brute_force

EXAMPLE_1 = "0.06 0.87 0.95; 0.75 0.13 0.88; 0.82 0.06 0.19"
EXAMPLE_4 = "0.03 0.38 0.26; 0.98 0.10 0.03; 0.77 0.15 0.85", "0.54 0.13 0.87"
EXAMPLE_7 = "0.7 0.4 0.4; 1 0.2 0.5; 0.2 0.3 0.8", "0.7 1 0.3"
EXAMPLE_12 = (
    "0.4 1 1 1; 1 1 1 1; 0.4 1 1 0.8; 1 1 1 0.8; 1 1 1 1; 1 0.7 1 1; 1 1 1 0.1; 1 0.7 1 0.1",
    "0.3 1 0.3 0.8 1 0.8 0.3 0.3",
    "min-max",
)
both = pytest.mark.parametrize("module", [reference, brute_force], ids=["formulas", "brute force"])


@both
@pytest.mark.parametrize(
    ("operation", "arguments", "printed"),
    [
        ("greatest_solution", (EXAMPLE_1, "0.4 0.7 0.7"), [0.7, 0.4, 0.4]),
        ("closure", (EXAMPLE_1, "0.36 0.57 0.24"), [0.36, 0.36, 0.24]),
        ("row_distances", EXAMPLE_4, [0.16, 0, 0.02]),
        ("greatest_approximation", EXAMPLE_4, [0.38, 0.29, 0.85]),
        ("greatest_approximate_solution", EXAMPLE_4, [0.29, 1, 1]),
        ("minimal_approximate_solutions", EXAMPLE_4, [[0, 0.38, 0.71]]),
        ("minimal_approximations", EXAMPLE_4, [[0.38, 0.10, 0.71]]),
        ("minimal_solutions", EXAMPLE_7, [[1, 0, 0.3], [1, 0.3, 0]]),
        ("lowest_approximation", EXAMPLE_12, [0.4, 1, 0.4, 0.8, 1, 0.7, 0.2, 0.2]),
        ("maximal_approximations", EXAMPLE_12, [[0.4, 1, 0.4, 0.8, 1, 0.9, 0.4, 0.4]]),
    ],
)
def test_the_papers_values(module, operation, arguments, printed):
    assert getattr(module, operation)(*arguments) == fx.array(printed).tolist()


def test_notation_5_on_example_4():
    # b − Δ is (0.38, −0.03, 0.71). Row 0 is blocked in columns 0 and 2, and row 2 in column 1.
    assert reference.blocked_rows(*EXAMPLE_4) == [[0], [2], [0]]
    thresholds = [reference.threshold(*EXAMPLE_4, T) for T in ([], [1], [0, 2], [0, 1], [0, 1, 2])]
    assert thresholds == fx.array([0.71, 0.71, 0.38, 0, 0]).tolist()


@both
@pytest.mark.parametrize("composition", COMPOSITIONS)
@pytest.mark.parametrize("A", ["0 0; 0 0", "1 1; 1 1", "0 1; 0.5 0.25"])
def test_no_float_or_integer_slips_into_a_result(module, composition, A):
    for operation in (module.compose, module.closure, module.row_distances, module.learning_error):
        assert set(map(type, np.array(operation(A, [0, 0.5], composition), object).flat)) == {Fraction}


@both
@pytest.mark.parametrize(
    ("operation", "arguments", "message"),
    [
        ("distance", ([[2]], [1]), r"A\[0, 0\] = 2 is outside"),
        ("distance", ([[1]], [1, 1]), "b has 2 entries but A has 1 row"),
        ("distance", ([[1]], [1], "min"), "composition must be one of"),
        ("minimal_solutions", ([[1]], [1], "min-max"), "lowest_… and maximal_…"),
        ("maximal_solutions", ([[1]], [1], "max-min"), "greatest_… and minimal_…"),
    ],
)
def test_bad_input_is_named(module, operation, arguments, message):
    with pytest.raises(fx.InputError, match=message):
        getattr(module, operation)(*arguments)


def test_labelled_vectors_are_paired_by_label_when_the_matrix_has_none():
    b = fx.from_triples([("oak", "b", 0.25), ("fern", "b", 0.5)])
    c = b[[1, 0]]
    assert reference.is_approximation([[1, 0], [0, 1]], b, c)
    assert brute_force.greatest_between([[1, 0], [0, 1]], b, c) == [0.25, 0.5]
