"""Every δ_i against eq. 23, on input that defeats floats or has long frontiers."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

import fuzzyexact as fx
from fuzzyexact import reference
from fuzzyexact.compositions import COMPOSITIONS

# One composition for each operator, and min-max for numbers that are complemented.
NAMES = [*{each.operator: name for name, each in reversed(COMPOSITIONS.items())}.values(), "min-max"]
pytestmark = pytest.mark.parametrize("composition", NAMES)


def assert_equal_to_the_formula(A, b, composition):
    assert fx.system(A, b, composition).row_distances().tolist() == reference.row_distances(A, b, composition)


@pytest.mark.usefixtures("route")
def test_fractions_too_close_for_floats_to_order(composition):
    rng = np.random.default_rng(0)
    for _ in range(20):
        # Sevenths tie in many ways. The nudges break the ties, in an order that rounding does not keep.
        sevenths, nudges = (
            rng.integers(1, 7, (4, 6)).astype(object),
            rng.integers(-4, 5, (4, 6)).astype(object),
        )
        values = sevenths * Fraction(1, 7) + nudges * Fraction(1, 10**17)
        assert_equal_to_the_formula(values[:, 1:].tolist(), values[:, 0].tolist(), composition)


@pytest.mark.usefixtures("route")
@pytest.mark.parametrize("power", [0.5, 1, 2], ids=["concave", "straight", "convex"])
@pytest.mark.parametrize("denominator", [1000, 3**40])
def test_sorted_rows_of_any_curvature(composition, power, denominator):
    steps = np.linspace(0.05, 1, 14)
    values = np.c_[0.8 * steps**power, steps, np.sort(np.random.default_rng(0).random(14))]
    rows = [
        [Fraction(round(value * 1000) * (denominator // 1000), denominator) for value in row]
        for row in values
    ]
    # Rows with high targets and low entries lean on different records.
    rows += [[rows[-1][0], row[1], row[2]] for row in rows[3::3]]
    assert_equal_to_the_formula([row[1:] for row in rows], [row[0] for row in rows], composition)


def test_memory_is_linear_when_every_entry_is_a_record(composition):
    steps = np.arange(1, 3001) / 10_000
    system = fx.system(np.c_[steps * 3, steps * 2].round(4), (steps**2 * 10).round(8), composition)
    tracemalloc.start()
    system.row_distances()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1000 * system.A.size
