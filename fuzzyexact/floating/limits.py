"""`Limits`: the entries of a system that can hold an unknown down, grouped by column.

An entry y in a row that wants z keeps T(y, x_j) within z + d. Of a column's entries one binds at each d, and
as d rises that role passes to higher entries.
"""

from math import ulp
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.products import block_length
from fuzzyexact.floating.tnorms import Composition

_FIRST_ROWS = 4


class Limits(NamedTuple):
    """Each column has at least one entry."""

    kind: Composition
    entries: Array
    targets: Array
    counts: Array
    starts: Array

    def _each(self, tolerance: float, slack: float) -> Array:
        levels = self.targets + tolerance
        return np.where(
            self.entries <= levels + slack, self.kind.top, self.kind.inverse(self.entries, levels)
        )

    def greatest(self, tolerance: float, slack: float) -> Array:
        """The greatest x with A∘x ≤ b + tolerance. An entry within the slack of that is below it."""
        return np.minimum.reduceat(self._each(tolerance, slack), self.starts)

    def distances(self, rows: Array, wanted: Array) -> Array:
        """δ_i (eq. 23) of rows of A that fail at 0. It stays positive even if it underflows."""
        wanted = wanted[:, None]
        clashes = self.kind.clash(rows.repeat(self.counts, axis=1), wanted, self.entries, self.targets)
        costs = np.maximum(wanted - rows, np.maximum.reduceat(clashes, self.starts, axis=1))
        return np.maximum(costs.min(axis=1), ulp(0.0))

    def split(self, tolerance: float, slack: float) -> tuple["Limits", "Limits"]:
        """The entries that can bind up to a tolerance, and those that can from there on."""
        each = self._each(tolerance, slack)
        least = np.minimum.reduceat(each, self.starts).repeat(self.counts)
        ties = np.where(each == least, self.entries, -np.inf)
        highest = np.maximum.reduceat(ties, self.starts).repeat(self.counts)
        places = np.flatnonzero(ties == highest)
        binding = np.zeros(len(each), bool)
        binding[places[np.searchsorted(places, self.starts)]] = True
        return self._only(binding | (self.entries < highest)), self._only(binding | (self.entries > highest))

    def _only(self, kept: Array) -> "Limits":
        counts = np.add.reduceat(kept, self.starts, dtype=np.intp)
        return Limits(self.kind, self.entries[kept], self.targets[kept], counts, counts.cumsum() - counts)


def limits_of(kind: Composition, A: Array, b: Array) -> Limits:
    """An entry never binds if a row with a lower b_i has as high an excess a_ij − b_i in its column.

    Comparing each group of rows with all before it keeps about log₂ n of n random entries.
    """
    if kind.shifts:
        rows, columns = (A - b[:, None]).argmax(axis=0), np.arange(A.shape[1])
        return Limits(kind, A[rows, columns], b[rows], np.ones_like(columns), columns)
    width, order = A.shape[1], np.argsort(b, kind="stable")
    kept, highest, start = np.empty(A.shape, bool), np.full(width, -np.inf), 0
    while start < len(order):
        rows = order[start : start + min(start + _FIRST_ROWS, block_length(width))]
        excess = A[rows]
        excess -= b[rows, None]
        np.greater(excess, highest, out=kept[start : start + len(rows)])
        highest = np.maximum(highest, excess.max(axis=0, initial=0))
        start += len(rows)
    places, firsts = np.flatnonzero(kept.T), len(order) * np.arange(width + 1)
    ends = np.searchsorted(places, firsts)
    counts = np.diff(ends)
    places -= firsts[:-1].repeat(counts)
    rows = order[places]
    return Limits(kind, A[rows, np.arange(width).repeat(counts)], b[rows], counts, ends[:-1])
