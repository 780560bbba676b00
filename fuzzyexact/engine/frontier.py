"""The few entries of a matrix that can decide a maximum down its columns.

Walk the rows from the one that binds most to the one that binds least. An entry matters only if it
beats all before it in its column, whatever the t-norm. Finding these records takes order alone, and
leaves about ln n of n random entries.
"""

from math import isqrt

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.rationals import Array, narrowest


class Frontier:
    """The records of each column, listed column by column in the order of the walk."""

    def __init__(self, matrix: Coded, order: Array) -> None:
        width = matrix.shape[1]
        tops = _running_maxima(
            matrix.codes[order] if matrix.codes.flags.f_contiguous else matrix.codes.take(order, 0)
        )
        is_record = np.ones(tops.shape, bool)
        np.not_equal(tops[1:], tops[:-1], out=is_record[1:])
        steps, columns = np.divmod(np.flatnonzero(is_record), width)
        by_column = np.argsort(columns.astype(narrowest(width)), kind="stable")
        steps, self.columns = steps[by_column], columns[by_column]
        self.rows: Array = order[steps]
        self.entries = Coded(tops[steps, self.columns], matrix.scale)
        self.starts = np.searchsorted(self.columns, np.arange(width + 1))

    def within(self, columns: Array) -> tuple[Array, Array, Array]:
        """The records of some columns, the position of each one's column among these, and their starts."""
        lengths = self.starts[columns + 1] - self.starts[columns]
        starts = np.r_[0, np.cumsum(lengths)]
        places = np.repeat(np.arange(len(columns)), lengths)
        return np.arange(len(places)) + (self.starts[columns] - starts[:-1])[places], places, starts


def _running_maxima(rows: Array) -> Array:
    """`maximum.accumulate` in place, which on large input is 10× faster as 2√n vectorised steps."""
    n, width = rows.shape
    if rows.size < 10_000 or width < 8:
        return np.maximum.accumulate(rows, axis=0, out=rows)
    size = isqrt(n)
    for offset in range(1, size):
        later = rows[offset::size]
        np.maximum(later, rows[offset - 1 :: size][: len(later)], out=later)
    for start in range(size, n, size):
        block = rows[start : start + size]
        np.maximum(block, rows[start - 1], out=block)
    return rows


def rising(vector: Coded) -> Array:
    """The indices that sort a vector."""
    return np.argsort(vector.codes, kind="stable")
