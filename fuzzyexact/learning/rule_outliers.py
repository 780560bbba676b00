"""The fewest observations to drop from a stacked min-max system, each with all its rows.

Row i must have min_j max(a_ij, x_j) between a floor b_i − t and a ceiling b_i + t. So every column with an
entry below the floor needs x_j at the floor or above, and some column with an entry within the ceiling needs
x_j within it too. A lowest such x takes only floors and 0 as values, so a Boolean for "x_j reaches this
floor" says all that matters. With one more for "this observation is kept", that is a problem for MaxSAT.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.coded import Coded, constant, encode, unify
from fuzzyexact.arrays.rationals import Array, maximum, minimum
from fuzzyexact.search.deadline import check_time
from fuzzyexact.search.maxsat import fewest_false


def fewest_observations_to_drop(
    A: Coded, b: Coded, observation_of_row: Array, tolerance: Fraction
) -> list[int]:
    """A smallest set of observations without which the min-max system A∘x = b is met within a tolerance.

    Raises:
        TimeLimitError: The deadline in force has passed.
    """
    limits = encode(maximum(b.exact() - tolerance, 0)), encode(minimum(b.exact() + tolerance, 1))
    entries, floors, ceilings, one = (each.codes for each in unify([A, *limits, constant(1, 1)]))
    count, kept = int(observation_of_row[-1]) + 1, observation_of_row + 1

    def clauses() -> Iterator[list[int]]:
        first, is_met = count + 1, ceilings == one[0]
        # For each row and column, the variable that says that x_j is past the row's ceiling, or 0 for none.
        past = np.zeros(entries.shape, np.int64)
        for j, column in enumerate(entries.T):
            check_time()
            needy, usable = column < floors, column <= ceilings
            levels, level_of_row = np.unique(floors[needy], return_inverse=True)
            yield from ([-higher, higher - 1] for higher in range(first + 1, first + len(levels)))
            yield from np.unique(np.c_[-kept[needy], first + level_of_row], axis=0).tolist()
            above = np.searchsorted(levels, ceilings, "right")
            is_met = is_met | (usable & (above == len(levels)))
            past[usable, j] = first + above[usable]
            first += len(levels)
        for row in np.flatnonzero(~is_met):
            yield [-int(kept[row]), *(-past[row][past[row] > 0]).tolist()]

    return fewest_false(count, clauses())
