"""Exact maxima and comparisons, without exact arithmetic on the entries that floats can settle.

A formula is first evaluated on `Intervals`, which enclose its exact values whatever the formula is. In a
`Contest`, an entry whose interval lies below that of another cannot be the maximum, and is dropped. In
`holds`, a comparison of intervals that do not overlap is settled. The same formula then runs on `Rationals`
for the entries that remain. Values that are small integers over one denominator skip the floats.
"""

from collections.abc import Callable, Sequence
from operator import floordiv, lshift
from typing import Any

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.intervals import Intervals
from fuzzyexact.arrays.pacing import in_slices
from fuzzyexact.arrays.rationals import Array, Rationals

Operands = Sequence[Coded | Rationals]
"""A formula's arguments: vectors of one length, or single values that serve every entry."""

ROUNDING = 2.0**-48  # More than a few additions or multiplications of degrees can lose in floats.
_FEW_PLAIN = 15_000  # So many machine integers take little time, even if their products outgrow 64 bits.
_FINE_BITS = 1200  # Binary places that are enough to see the least double.
_FEW_LOSERS = 1.25  # With no more entries for each group, intervals cost more than they can save.
_FEW = 30  # So many values of any kind take less time to decode than intervals take to set up.


def exactly(formula: Callable[..., Any], operands: Operands) -> Any:
    """The formula on `Rationals`."""
    return formula(*(each.exact() if isinstance(each, Coded) else each for each in operands))


def enclosed(formula: Callable[..., Any], operands: Operands) -> Any:
    """The formula on `Intervals`."""
    with np.errstate(all="ignore"):  # Infinite and undefined ends only mean that nothing is known.
        return formula(*(each.intervals() for each in operands))


def is_cheap(formula: Callable[..., Any], operands: Operands) -> bool:
    """Whether evaluating the formula exactly everywhere is quicker than filtering first."""
    size = max(map(len, operands))
    if size <= _FEW:
        return True
    if not all(each.is_plain for each in operands):
        return False
    return size <= _FEW_PLAIN or exactly(formula, [each[:1] for each in operands]).is_plain


def _at(operands: Operands, entries: Array) -> Operands:
    return [each if len(each) == 1 else each[entries] for each in operands]


def holds(comparison: Callable[..., Any], operands: Operands) -> Array:
    """The exact truth, at each entry, of a formula that ends in a comparison."""
    result: Array
    result, is_false = enclosed(comparison, operands)
    unsure = np.flatnonzero(result == is_false)
    if len(unsure):
        result[unsure] = exactly(comparison, _at(operands, unsure))
    return result


class Contest:
    """The values of a formula at entries that compete in groups, less those that clearly lose.

    Group g has the entries from `starts[g]` to before `starts[g + 1]`, and at least one.
    """

    def __init__(self, formula: Callable[..., Any], operands: Operands, starts: Array) -> None:
        self._entries: Array | None = None
        has_enough_losers = starts[-1] > _FEW_LOSERS * (len(starts) - 1)
        if has_enough_losers and not is_cheap(formula, operands):
            self._entries = contenders(enclosed(formula, operands), starts)
            operands, starts = _at(operands, self._entries), np.searchsorted(self._entries, starts)
        self._formula, self._operands, self._starts = formula, operands, starts

    def maxima(self) -> Rationals:
        """The greatest value in each group."""
        return group_maxima(exactly(self._formula, self._operands), self._starts)

    def winners(self) -> Array:
        """An entry that takes the maximum in each group."""
        best = self._starts[:-1]
        if self._starts[-1] > len(best):  # A sole contender wins whatever its exact value is.
            best = winners(exactly(self._formula, self._operands), self._starts)
        return best if self._entries is None else self._entries[best]


def enclosed_maxima(values: Intervals, starts: Array) -> Intervals:
    """Floats around the greatest value in each group."""
    # A value of which nothing is known leaves the lower end standing, but not the upper.
    return Intervals(np.fmax.reduceat(values.low, starts[:-1]), np.maximum.reduceat(values.high, starts[:-1]))


def contenders(values: Intervals, starts: Array) -> Array:
    """Entries among which each group's maximum is sure to be."""
    floors = _spread(np.fmax.reduceat(values.low, starts[:-1]), starts)
    # An entry that can at best equal the floor adds nothing, if one that is sure to reach the floor stays.
    # This drops ties at exactly 0 or 1, which are common.
    reaches_floor = values.low == floors
    follows_another = np.concatenate([[False], reaches_floor[:-1]])
    follows_another[starts[:-1]] = False
    return np.flatnonzero(~(values.high <= floors) | (reaches_floor & ~follows_another))


def _spread(values: Array, starts: Array) -> Array:
    """A value for each group, as one for each entry."""
    return values.repeat(starts[1:] - starts[:-1])


def first_maxima(values: Array, starts: Array) -> Array:
    """The index of the first greatest value in each group of an ndarray."""
    alive = np.flatnonzero(values == _spread(np.maximum.reduceat(values, starts[:-1]), starts))
    return alive[alive.searchsorted(starts[:-1])]


def winners(values: Rationals, starts: Array) -> Array:
    """The index of the first greatest value in each group."""
    if isinstance(values.denominators, int):
        return first_maxima(values.numerators, starts)
    # Over separate denominators only pairs can be compared, so play a knock-out.
    alive = np.arange(starts[-1])
    if values.bound.bit_length() > _FINE_BITS:
        # Rounding down keeps order, and one long division is cheaper than a comparison's long products.
        numerators, denominators = values.split(object)
        floors = in_slices(floordiv, in_slices(lshift, numerators, _FINE_BITS), denominators)
        alive = np.flatnonzero(floors == _spread(np.maximum.reduceat(floors, starts[:-1]), starts))
    while len(alive) >= len(starts):
        left = np.searchsorted(alive, starts)
        second = np.flatnonzero((np.arange(len(alive)) - _spread(left[:-1], left)) & 1)
        alive = np.delete(alive, second - (values[alive[second]] > values[alive[second - 1]]))
    return alive


def group_maxima(values: Rationals, starts: Array) -> Rationals:
    """The greatest value in each group."""
    if isinstance(values.denominators, int):
        return Rationals(
            np.maximum.reduceat(values.numerators, starts[:-1]), values.denominators, values.bound
        )
    return values[winners(values, starts)]


def row_maxima(values: Rationals) -> Rationals:
    """The maxima along the last axis."""
    if isinstance(values.denominators, int):
        return Rationals(values.numerators.max(axis=-1), values.denominators, values.bound)
    *outer, width = values.shape
    best = winners(values[np.ones(values.shape, bool)], np.arange(0, values.numerators.size + 1, width))
    return values[np.unravel_index(best.reshape(outer), values.shape)]
