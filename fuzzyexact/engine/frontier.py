"""The few entries of a matrix that can decide a maximum down its columns.

Walk the rows from the one that binds most to the one that binds least. An entry matters only if it is a
record: greater than all before it in its column. Any other is outdone by an earlier one, under every
operator that rises with its arguments. Finding the records takes order alone, and leaves about ln n of n
random entries.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import isqrt

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.rationals import Array, narrowest

_STRIP = 256
_MANY = 10_000  # From this many entries, running maxima are quicker in strides.


@dataclass(frozen=True)
class Frontier:
    """The records of each column, listed column by column in the order of the walk."""

    entries: Coded
    rows: Array
    columns: Array
    starts: Array
    """Column j has the records from `starts[j]` to before `starts[j + 1]`, and at least one."""

    @staticmethod
    def of(matrix: Coded, order: Array) -> Frontier:
        """The frontier of a matrix whose rows are walked in the given order."""
        width = matrix.shape[1]
        tops = _running_maxima(_reordered(matrix.codes, order))
        is_record = np.empty(tops.shape, bool)
        is_record[0] = True
        np.not_equal(tops[1:], tops[:-1], out=is_record[1:])
        places = np.flatnonzero(is_record)
        steps = places // width
        columns = places - steps * width
        by_column = np.argsort(columns.astype(narrowest(width)), kind="stable")
        steps, columns = steps[by_column], columns[by_column]
        starts = np.r_[0, np.cumsum(np.bincount(columns, minlength=width))]
        return Frontier(Coded(tops[steps, columns], matrix.scale), order[steps], columns, starts)

    def only(self, records: Array) -> Frontier:
        """Some of the records, given by rising index. Each column must keep one."""
        starts = np.searchsorted(records, self.starts)
        return Frontier(self.entries[records], self.rows[records], self.columns[records], starts)

    def without_ties(self, keys: Array) -> Frontier:
        """Of records whose rows have equal keys, and so bind alike, only the last and greatest."""
        keys = keys[self.rows]
        is_last = np.r_[keys[1:] != keys[:-1], True]
        is_last[self.starts[1:] - 1] = True
        return self.only(np.flatnonzero(is_last))

    def within(self, columns: Array) -> Frontier:
        """The frontier of some columns alone."""
        lengths = self.starts[columns + 1] - self.starts[columns]
        starts = np.r_[0, np.cumsum(lengths)]
        places = np.repeat(np.arange(len(columns)), lengths)
        records = np.arange(len(places)) + (self.starts[columns] - starts[:-1])[places]
        return Frontier(self.entries[records], self.rows[records], places, starts)


def _reordered(codes: Array, order: Array) -> Array:
    """A copy with the rows in the given order, and each row in one piece of memory."""
    if not codes.flags.f_contiguous:
        return codes.take(order, 0)
    # A transposed matrix is read across its grain, which is quick only in strips that fit the cache.
    result = np.empty(codes.shape, codes.dtype)
    for start in range(0, codes.shape[1], _STRIP):
        result[:, start : start + _STRIP] = codes[order, start : start + _STRIP]
    return result


def _running_maxima(rows: Array) -> Array:
    """`maximum.accumulate` in place, which on large input is 10× faster as 2√n vectorised steps."""
    height, width = rows.shape
    if rows.size < _MANY or width < 8:
        return np.maximum.accumulate(rows, axis=0, out=rows)
    size = isqrt(height)
    # First accumulate within all blocks of `size` rows at once, then carry each block's last row forward.
    for offset in range(1, size):
        later = rows[offset::size]
        np.maximum(later, rows[offset - 1 :: size][: len(later)], out=later)
    for start in range(size, height, size):
        block = rows[start : start + size]
        np.maximum(block, rows[start - 1], out=block)
    return rows


def rising(vector: Coded) -> Array:
    """The indices that sort a vector."""
    return np.argsort(vector.codes, kind="stable")
