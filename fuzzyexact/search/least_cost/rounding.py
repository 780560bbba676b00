"""`RoundedCosts`: costs of any size as machine integers that never overstate them."""

from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.least_cost.choices import Branch, Choices, Cost

_BITS = 40

CEILING = 2 ** (_BITS + 2)
"""More than any cover worth having costs. A million multipliers of this size still add up in 64 bits."""


class RoundedCosts:
    """Costs in whole numbers of `unit`, which is about 2⁻⁴⁰ of the cost of some cover."""

    def __init__(self, choices: Choices, known_cost: Cost) -> None:
        self._choices = choices
        exponent = known_cost.numerator.bit_length() - known_cost.denominator.bit_length() - _BITS
        self.unit = Fraction(2) ** exponent
        scaled = choices.costs * self.unit.denominator
        self._below = np.minimum(scaled // self.unit.numerator, CEILING).astype(np.int64)
        self._above = np.minimum(-(-scaled // self.unit.numerator), CEILING).astype(np.int64)

    def extra(self, branch: Branch) -> Array:
        """No more than what each undecided choice adds to the cost of a node."""
        paid = np.append(self._above, 0)[branch.lowest]
        return np.maximum(self._below - paid[self._choices.columns], 0)
