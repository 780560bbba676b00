"""The united and the tolerable set against their definitions."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzyexact as fx
from fuzzyexact.optimum_checker import check_optimum
from fuzzyexact.reference.brute_force import DEFINITIONS
from tests.boundaries import every_composition

QUARTERS = [Fraction(k, 4) for k in range(5)]
INTERVALS = st.lists(st.sampled_from(QUARTERS), min_size=2, max_size=2).map(sorted)
# With x and b in quarters, any entry that makes a term meet an end of b is a multiple of 1/12.
ENTRIES = [Fraction(k, 12) for k in range(13)]


def row_values(composition, intervals, x):
    definition = DEFINITIONS[composition]
    terms = [
        {definition.term(a, value) for a in ENTRIES if low <= a <= high}
        for (low, high), value in zip(intervals, x, strict=True)
    ]
    return {definition.outer(choice) for choice in product(*terms)}


@every_composition
@pytest.mark.parametrize(("kind", "quantifier"), [("united", any), ("tolerable", all)])
@settings(max_examples=settings().max_examples // 4)
@given(rows=st.lists(st.tuples(INTERVALS, INTERVALS, INTERVALS), min_size=1, max_size=2))
def test_members_are_those_of_the_definition(composition, kind, quantifier, rows):
    A_low, A_high = ([[entry[end] for entry in row[:2]] for row in rows] for end in (0, 1))
    b_low, b_high = ([row[2][end] for row in rows] for end in (0, 1))
    try:
        solutions = fx.solve_intervals(A_low, A_high, b_low, b_high, composition, kind)
    except fx.InputError:
        assert kind == "united"
        assert composition in ("min-godel", "min-goguen", "max-epsilon")
        return
    for x in product(QUARTERS, repeat=2):
        fits = (quantifier(b[0] <= v <= b[1] for v in row_values(composition, a, x)) for *a, b in rows)
        assert (x in solutions) == all(fits)
    if solutions:
        best, other = solutions.minimize([2, 3]), A_low if A_high == solutions.A else A_high
        assert (
            check_optimum(solutions.A, b_low, b_high, [2, 3], best.certificate(), A_for_upper=other)
            == best.value
        )


def test_an_implication_whose_entries_cannot_jump_has_a_united_set():
    assert fx.solve_intervals([[0.5]], [[1]], [0.4], [0.5], "min-goguen").bounds() == ([0.2], [0.5])
    with pytest.raises(fx.InputError, match=r"row 0 can jump over its interval as A\[0, 0\] moves"):
        fx.solve_intervals([[0]], [[1]], [0.4], [0.5], "min-goguen")


def test_ends_are_matched_by_label_and_must_be_in_order():
    low = fx.array([[0.1, 0.6]]).with_labels(None, ["hot", "wet"])
    high = fx.array([[0.7, 0.2]]).with_labels(None, ["wet", "hot"])
    assert fx.solve_intervals(low, high, [0.5], [0.5]).greatest()["wet"] == Fraction(1, 2)
    assert fx.solve_intervals(low.T, high.T, [0.5], [0.5], unknown="left").greatest() == [1, 0.5]
    with pytest.raises(fx.InputError, match=r"A_low\[0, 0\] = 0.7 is above A_high\[0, 0\] = 0.6"):
        fx.solve_intervals(high, low, [0.5], [0.5])
    with pytest.raises(fx.InputError, match=r"b_low\[0\] = 0.5 is above b_high\[0\] = 0.4"):
        fx.solve_intervals(low, high, [0.5], [0.4])
    with pytest.raises(fx.InputError, match="kind must be"):
        fx.solve_intervals(low, high, [0.5], [0.5], kind="both")
