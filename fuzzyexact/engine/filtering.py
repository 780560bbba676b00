"""Exact maxima of a formula, without exact arithmetic on entries that are clearly out of the race.

Every formula is monotone in each argument. Moving each float estimate outward by its error
therefore encloses the exact value, even across the jump of an implication. Floats only ever rule
entries out; what remains is decided exactly.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.rationals import Array, Rationals
from fuzzyexact.arrays.scales import Grid

Source = Coded | Rationals

ROUNDING = 2.0**-48  # More than a formula of a few operations on degrees can lose.


def exact(source: Source) -> Rationals:
    return source.exact() if isinstance(source, Coded) else source


def is_plain(source: Source) -> bool:
    return isinstance(source.scale, Grid) if isinstance(source, Coded) else source.is_plain


def enclosure(source: Source) -> tuple[Array, Array]:
    """Floats below and above each degree."""
    if isinstance(source, Coded):
        estimates, error = source.estimates(), 2 * source.scale.error
    else:
        estimates, error = source.floats(), 2.0**-51
    return np.maximum(estimates - error, 0), np.minimum(estimates + error, 1)


def enclose(
    formula: Callable[..., Any], slopes: Sequence[int], enclosures: Sequence[Sequence[Array]]
) -> tuple[Array, Array]:
    """Floats below and above a formula's exact values."""
    lowering, raising = zip(
        *(ends[::slope] for ends, slope in zip(enclosures, slopes, strict=True)), strict=True
    )
    return formula(*lowering) - ROUNDING, formula(*raising) + ROUNDING


def group_maxima(
    formula: Callable[..., Any],
    slopes: Sequence[int],
    operands: Sequence[tuple[Source, Array]],
    groups: Array,
) -> tuple[Rationals, Array]:
    """In each group, the greatest value of the formula, and the entry that takes it.

    An operand is a vector and the index into it of each entry. `groups` is sorted and skips no number.
    """
    entries = np.arange(len(groups))
    if not all(is_plain(source) for source, _ in operands):
        enclosures = [[end[index] for end in enclosure(source)] for source, index in operands]
        low, high = enclose(formula, slopes, enclosures)
        entries = np.flatnonzero(high >= np.maximum.reduceat(low, _starts(groups))[groups])
        operands = [(source, index[entries]) for source, index in operands]
    values = formula(*(exact(source[index]) for source, index in operands))
    best = winners(values, groups[entries])
    return values[best], entries[best]


def _starts(groups: Array) -> Array:
    return np.searchsorted(groups, np.arange(groups[-1] + 1))


def winners(values: Rationals, groups: Array) -> Array:
    """The index of the first greatest value in each group."""
    if isinstance(values.denominators, int):
        tops = np.maximum.reduceat(values.numerators, _starts(groups))
        alive = np.flatnonzero(values.numerators == tops[groups])
        return alive[_starts(groups[alive])]
    # Over separate denominators only pairs can be compared, so play a knock-out.
    alive = np.arange(len(groups))
    while len(alive) > groups[-1] + 1:
        left = groups[alive]
        second = np.flatnonzero((np.arange(len(alive)) - _starts(left)[left]) & 1)
        alive = np.delete(alive, second - (values[alive[second]] > values[alive[second - 1]]))
    return alive


def row_maxima(values: Rationals) -> Rationals:
    """The maxima along the last axis."""
    if isinstance(values.denominators, int):
        return Rationals(values.numerators.max(axis=-1), values.denominators, values.bound)
    *outer, width = values.shape
    best = winners(values[np.ones(values.shape, bool)], np.arange(values.numerators.size) // width)
    return values[np.unravel_index(best.reshape(outer), values.shape)]
