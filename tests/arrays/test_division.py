"""Division at its edges: by 0, by more than 1, and where the denominators outgrow their type."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from fuzzyexact.arrays.intervals import Intervals
from fuzzyexact.arrays.rationals import Rationals, narrowest, ratio


@pytest.mark.parametrize("denominator", [2**7 - 1, 2**15 - 1, 2**31 - 1, 2**63 - 1])
def test_halving_widens_separate_denominators(denominator):
    numerators, denominators = np.array([[1, 2], [denominator, 3]], narrowest(denominator))
    halves = Rationals(numerators, denominators, denominator) / 2
    assert halves.fractions() == [Fraction(1, 2 * denominator), Fraction(1, 3)]


def test_an_exact_ratio_is_zero_where_the_divisor_is():
    dividends = Rationals.from_pairs([(1, 2), (-1, 3), (1, 2)])
    divisors = Rationals.from_pairs([(0, 1), (0, 1), (3, 2)])
    assert ratio(dividends, divisors).fractions() == [0, 0, Fraction(1, 3)]


def test_a_ratio_of_intervals_encloses_every_corner_for_divisors_up_to_two():
    # A clash under the product has either sign, and is divided by the sum of two entries.
    for dividend, divisor in product(
        [(-1, -0.5), (-0.5, 0.25), (0.25, 1)], [(0.25, 0.5), (0.5, 2), (1.5, 2)]
    ):
        result = ratio(*(Intervals(*np.array(ends)[:, None]) for ends in (dividend, divisor)))
        corners = [Fraction(above) / Fraction(below) for above, below in product(dividend, divisor)]
        assert result.low.item() <= min(corners)
        assert result.high.item() >= max(corners)
