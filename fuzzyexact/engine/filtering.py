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
Operand = tuple[Source, Any]
"""A vector and the index into it of each entry, or `ALL`."""

ROUNDING = 2.0**-48  # More than a formula of a few operations on degrees can lose.
ALL = slice(None)
_FEW = 15_000  # Entries that take little time even as Python's integers.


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


def _at(source: Source, index: Any, entries: Array) -> Source:
    """An operand at some entries. A single value serves all."""
    return source if len(source) == 1 else source[entries if index is ALL else index[entries]]


class Contest:
    """The values of a formula at entries that compete in groups, less those that clearly lose.

    Group g has the entries from `starts[g]` to before `starts[g + 1]`, and at least one.
    """

    def __init__(
        self,
        formula: Callable[..., Any],
        slopes: Sequence[int],
        operands: Sequence[Operand],
        starts: Array,
    ) -> None:
        self._entries: Array | None = None
        if all(is_plain(source) for source, _ in operands) and (
            starts[-1] <= _FEW or formula(*(exact(source[:1]) for source, _ in operands)).is_plain
        ):
            arguments = [source[index] for source, index in operands]
        else:
            enclosures = [[end[index] for end in enclosure(source)] for source, index in operands]
            low, high = enclose(formula, slopes, enclosures)
            self._entries = np.flatnonzero(high >= _spread(np.maximum.reduceat(low, starts[:-1]), starts))
            arguments = [_at(source, index, self._entries) for source, index in operands]
            starts = np.searchsorted(self._entries, starts)
        self._values, self._starts = formula(*map(exact, arguments)), starts

    def maxima(self) -> Rationals:
        return group_maxima(self._values, self._starts)

    def winners(self) -> Array:
        """An entry that takes the maximum in each group."""
        best = winners(self._values, self._starts)
        return best if self._entries is None else self._entries[best]


def _spread(values: Array, starts: Array) -> Array:
    """A value for each group, as one for each entry."""
    return np.repeat(values, starts[1:] - starts[:-1])


def winners(values: Rationals, starts: Array) -> Array:
    """The index of the first greatest value in each group."""
    if isinstance(values.denominators, int):
        tops = np.maximum.reduceat(values.numerators, starts[:-1])
        alive = np.flatnonzero(values.numerators == _spread(tops, starts))
        return alive[np.searchsorted(alive, starts[:-1])]
    # Over separate denominators only pairs can be compared, so play a knock-out.
    alive = np.arange(starts[-1])
    while len(alive) >= len(starts):
        left = np.searchsorted(alive, starts)
        second = np.flatnonzero((np.arange(len(alive)) - _spread(left[:-1], left)) & 1)
        alive = np.delete(alive, second - (values[alive[second]] > values[alive[second - 1]]))
    return alive


def group_maxima(values: Rationals, starts: Array) -> Rationals:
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
