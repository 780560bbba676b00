"""The few entries of a matrix that can decide a maximum down its columns.

Walk the rows from the one that binds most to the one that binds least. An entry matters only if it is a
record: greater than all before it in its column. Any other is outdone by an earlier one, under every
operator that rises with its arguments. Finding the records takes order alone, and leaves about ln n of n
random entries.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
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
        places = np.flatnonzero(_is_record(matrix.codes, order))
        steps = places // width
        columns = places - steps * width
        by_column = columns.astype(narrowest(width)).argsort(kind="stable")
        rows, columns = order[steps[by_column]], columns[by_column]
        return Frontier(matrix[rows, columns], rows, columns, columns.searchsorted(np.arange(width + 1)))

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


def _is_record(codes: Array, order: Array) -> Array:
    """A mask of the records, with the rows in the given order: where the running maximum rises."""
    height, width = len(order), codes.shape[1]
    if height * width < _MANY:
        tops = np.maximum.accumulate(codes.take(order, 0))
        is_record = np.ones(tops.shape, bool)
        np.not_equal(tops[1:], tops[:-1], out=is_record[1:])
        return is_record
    # `accumulate` is 10× slower than 2√n vectorised steps. Cut the walk into groups, of which `tops[k]` holds
    # each one's k-th row. First accumulate within all groups at once, then carry each one's maxima forward.
    size = isqrt(height)
    groups = order.take(np.arange(height + -height % size), mode="clip").reshape(-1, size)
    tops = _reordered(codes, groups.T.ravel()).reshape(size, -1, width)
    for run in (tops, lasts := tops[-1]):
        for before, after in pairwise(run):
            np.maximum(before, after, out=after)
    np.maximum(tops[:-1, 1:], lasts[:-1], out=tops[:-1, 1:])
    is_record = np.empty((len(groups), size, width), bool)
    is_record[0, 0] = True
    np.not_equal(tops[0, 1:], lasts[:-1], out=is_record[1:, 0])
    np.not_equal(tops[1:], tops[:-1], out=is_record.swapaxes(0, 1)[1:])
    return is_record.reshape(-1, width)[:height]


def records_by_column(values: Array, columns: Array) -> Array:
    """Where integers from 0 up exceed all before them in their column. The columns come in rising order."""
    # Lifting each column above the one before lets a single running maximum serve them all.
    lift = int(values.max()) + 1
    dtype = narrowest(lift * (int(columns[-1]) + 2))
    tops = np.maximum.accumulate(values.astype(dtype) + columns.astype(dtype) * lift)
    return np.flatnonzero(np.concatenate([[True], tops[1:] != tops[:-1]]))


def rising(vector: Coded) -> Array:
    """The indices that sort a vector."""
    codes = vector.codes
    if codes.itemsize > 2 and len(codes) >= _MANY:
        # On wide codes a stable sort is several times slower, and only ties need it.
        order = codes.argsort()
        if np.diff(codes[order]).all():
            return order
    return codes.argsort(kind="stable")
