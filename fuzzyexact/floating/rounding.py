"""What keeps rounding from deciding a tie. docs/floating.md gives the rule and why it is enough."""

import numpy as np

from fuzzyexact.arrays.rationals import Array

SLACK = 2.0**-46
"""Over ten times the rounding error of any sum here, and far below the gaps between decimal results."""

RELATIVE_SLACK = 2.0**-49
"""The same for products and quotients, as a share of their size. It is sixteen roundings, and still a fifth
of the least gap between two ratios of seven-decimal numbers."""

MAX_DRIFT = 1e-10
"""The most that an unknown is moved to settle a tie, where dividing by a small entry magnifies the slack."""

_GRID = 2e9  # Sums and halves of nine-decimal numbers are multiples of its reciprocal.


def tidy(values: Array, slack: Array | float) -> Array:
    """Results without their rounding noise: 0.16 for 0.15999999999999998. None moves by more than `slack`."""
    nearest = np.rint(values * _GRID) / _GRID + 0.0  # Adding 0 turns −0 into 0.
    return np.where(np.abs(nearest - values) <= slack, nearest, values)


def ranked(values: Array, radii: Array) -> tuple[Array, Array, Array]:
    """Ranks from 0, shared by values within each other's radius; and each rank's value and radius."""
    order = np.argsort(values)
    values, radii = values[order], np.minimum(radii[order], MAX_DRIFT)
    rises = np.ones(len(values), bool)
    rises[1:] = np.diff(values) > radii[1:] + radii[:-1]
    ranks = np.empty(len(values), np.int32)
    ranks[order] = np.cumsum(rises) - 1
    starts = np.flatnonzero(rises)
    return ranks, np.maximum.reduceat(values, starts), np.maximum.reduceat(radii, starts)
