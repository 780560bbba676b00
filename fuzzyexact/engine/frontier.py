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
_TALL = 32  # With so many rows for each column, most rows hold no record.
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
        width, order = matrix.shape[1], _without_outdone_rows(matrix.codes, order)
        tops = _running_maxima(_reordered(matrix.codes, order))
        is_record = np.empty(tops.shape, bool)
        is_record[0] = True
        np.not_equal(tops[1:], tops[:-1], out=is_record[1:])
        places = np.flatnonzero(is_record)
        steps = places // width
        columns = places - steps * width
        by_column = columns.astype(narrowest(width)).argsort(kind="stable")
        entries, columns = Coded(tops.take(places[by_column]), matrix.scale), columns[by_column]
        return Frontier(entries, order[steps[by_column]], columns, columns.searchsorted(np.arange(width + 1)))

    def only(self, records: Array) -> Frontier:
        """Some of the records, given by rising index. Each column must keep one."""
        starts = records.searchsorted(self.starts)
        return Frontier(self.entries[records], self.rows[records], self.columns[records], starts)

    def without_ties(self, keys: Array) -> Frontier:
        """Of records whose rows have equal keys, and so bind alike, only the last and greatest."""
        keys = keys[self.rows]
        is_last = np.empty(len(keys), bool)
        np.not_equal(keys[1:], keys[:-1], out=is_last[:-1])
        is_last[self.starts[1:] - 1] = True
        return self if is_last.all() else self.only(np.flatnonzero(is_last))

    def within(self, columns: Array) -> Frontier:
        """The frontier of some columns alone."""
        lengths = self.starts[columns + 1] - self.starts[columns]
        starts = np.r_[0, np.cumsum(lengths)]
        places = np.repeat(np.arange(len(columns)), lengths)
        records = np.arange(len(places)) + (self.starts[columns] - starts[:-1])[places]
        return Frontier(self.entries[records], self.rows[records], places, starts)


def _without_outdone_rows(codes: Array, order: Array) -> Array:
    """The order, less the rows that the first few outdo in every column. That takes no copy of the matrix."""
    if codes.size < _MANY or len(order) < _TALL * codes.shape[1]:
        return order
    first = order[: isqrt(codes.size)]
    is_kept = (codes > codes[first].max(axis=0)).any(axis=1)
    is_kept[first] = True
    return order[is_kept[order]]


def _reordered(codes: Array, order: Array) -> Array:
    """A copy with the rows in the given order, and each row in one piece of memory."""
    if not codes.flags.f_contiguous:
        return codes.take(order, 0)
    # A transposed matrix is read across its grain, which is quick only in strips that fit the cache.
    result = np.empty((len(order), codes.shape[1]), codes.dtype)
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
    codes = vector.codes
    if codes.itemsize > 2 and len(codes) >= _MANY:
        # On wide codes a stable sort is several times slower, and only ties need it.
        order = codes.argsort()
        if np.diff(codes[order]).all():
            return order
    return codes.argsort(kind="stable")
