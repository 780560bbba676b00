"""`Limits`: the entries of a system that can hold an unknown down, grouped by column.

At a tolerance d, each entry caps its column's unknown, so that its row stays within its target plus d. Only
the lowest cap of a column binds. Most entries never give it, whatever d is, and are dropped at the start.
"""

from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.forms import FloatForm
from fuzzyexact.floating.products import block_length

_FIRST_ROWS = 4


class Limits(NamedTuple):
    """Column j has `counts[j]` entries from `starts[j]` on, at least one, in rising order of target."""

    form: FloatForm
    entries: Array
    targets: Array
    counts: Array
    starts: Array

    def _caps(self, tolerance: float) -> Array:
        return self.form.cap(self.entries, self.targets + tolerance, self.form.slack(self.targets, tolerance))

    def greatest(self, tolerance: float) -> Array:
        """The greatest x with A∘x ≤ b + tolerance."""
        return np.minimum.reduceat(self._caps(tolerance), self.starts)

    def distances(self, rows: Array, targets: Array) -> Array:
        """δ_i (Baaj's eq. 23) for some rows of A and their targets."""
        targets = targets[:, None]
        clashes = self.form.clash(rows.repeat(self.counts, axis=1), targets, self.entries, self.targets)
        worst = np.maximum.reduceat(clashes, self.starts, axis=1)
        return np.maximum(np.maximum(self.form.shortfall(rows, targets), worst).min(axis=1), 0)

    def split(self, tolerance: float) -> tuple["Limits", "Limits"]:
        """The entries that can bind up to a tolerance, and those that can from there on."""
        caps, turns = self._caps(tolerance), self.form.handover * self.entries
        least = np.minimum.reduceat(caps, self.starts).repeat(self.counts)
        ties = np.where(caps == least, turns, -np.inf)
        current = np.maximum.reduceat(ties, self.starts).repeat(self.counts)
        places = np.flatnonzero(ties == current)
        binding = np.zeros(len(caps), bool)
        binding[places[np.searchsorted(places, self.starts)]] = True
        return self._only(binding | (turns < current)), self._only(binding | (turns > current))

    def _only(self, kept: Array) -> "Limits":
        counts = np.add.reduceat(kept, self.starts, dtype=np.intp)
        return Limits(self.form, self.entries[kept], self.targets[kept], counts, counts.cumsum() - counts)


def limits_of(form: FloatForm, A: Array, b: Array) -> Limits:
    """Drop each entry for which a row with a lower target has one as strong in the same column.

    Comparing each group of rows with all before it keeps about log₂ n of n random entries.
    """
    if form.shifts:
        rows, columns = (A - b[:, None]).argmax(axis=0), np.arange(A.shape[1])
        return Limits(form, A[rows, columns], b[rows], np.ones_like(columns), columns)
    width, order = A.shape[1], np.argsort(b, kind="stable")
    kept, strongest, start = np.empty(A.shape, bool), np.full(width, -np.inf), 0
    while start < len(order):
        rows = order[start : start + min(start + _FIRST_ROWS, block_length(width))]
        strengths = form.strengths(A[rows], b[rows, None])
        np.greater(strengths, strongest, out=kept[start : start + len(rows)])
        strongest = np.maximum(strongest, strengths.max(axis=0, initial=form.idle_strength))
        start += len(rows)
    places, firsts = np.flatnonzero(kept.T), len(order) * np.arange(width + 1)
    ends = np.searchsorted(places, firsts)
    counts = np.diff(ends)
    places -= firsts[:-1].repeat(counts)
    rows = order[places]
    return Limits(form, A[rows, np.arange(width).repeat(counts)], b[rows], counts, ends[:-1])
