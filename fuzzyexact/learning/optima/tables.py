"""G(S, t), the loss when the inputs in the set S have the weight t, for many sets and levels at once.

A set is an integer with a bit for each input. *Cell* l is the stretch from value l − 1 to value l.

A sample's entries cut the way up from its floor into *pieces*. Its output can climb a piece if S holds one of
the inputs whose entries reach the top of it, which form the piece's *mask*. While t passes through the piece,
the sample's loss changes by a polynomial in t. So within a cell, G is a polynomial too, and each coefficient
is a sum over the masks that meet S. One subset-sum transform gives that sum for every S.

Only differences between sets at one level are ever used. So the tables leave out the sum over all masks, and
hold minus the sum over those that miss S. Everything is computed in integers. Machine integers may wrap
around on the way, which does no harm to sums and products whose final value fits.
"""

from collections.abc import Iterator

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.learning.optima.reduction import RankedSamples
from fuzzyexact.search.deadline import check_time

BLOCK = 2**16
"""Entries at a time, so that temporaries stay in the cache and a time limit is noticed."""

_LIMB = 32  # Long integers are summed in parts of so many bits, which leaves room for 2³¹ terms.


class Pieces:
    """The pieces of all samples, and the sums over them.

    Args:
        samples: The training data.
        power: 1 for the absolute error, or 2 for the squared error.
    """

    def __init__(self, samples: RankedSamples, power: int) -> None:
        self._power, self._inputs = power, samples.entries.shape[1]
        # Sorting an entry together with its input's number is much quicker than `argsort`.
        keys = np.ascontiguousarray(samples.entries, np.int64) * 32 + np.arange(self._inputs)
        keys = np.sort(keys, axis=1)[:, ::-1]
        tops, masks = keys >> 5, np.cumsum(1 << (keys & 31), axis=1)
        bottoms = np.column_stack([tops[:, 1:], samples.floors])
        is_piece = bottoms < tops
        self._bottoms, self._tops, masks = bottoms[is_piece], tops[is_piece], masks[is_piece]
        self._targets = np.repeat(samples.targets, is_piece.sum(axis=1))
        is_used = np.zeros(2**self._inputs, bool)
        is_used[masks] = True
        self._masks, self._mask_numbers = np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[masks]

    @property
    def mask_count(self) -> int:
        """How many different masks the pieces have."""
        return len(self._masks)

    def losses(self, values: Array) -> Array:
        """G for every set at every one of `values`, which are machine integers that replace the samples'."""
        cells = np.arange(len(values))
        total = self._by_mask(self._power, values, cells)
        for degree in reversed(range(self._power)):
            total *= values
            total += self._by_mask(degree, values, cells)
        return self._by_set(total)

    def climbers(self, cell_count: int) -> Array:
        """For every set and cell, how many samples' outputs climb through the cell."""
        # Each adds t² to the squared loss, whatever the values are.
        return self._by_set(self._by_mask(2, np.zeros(cell_count, np.int32), np.arange(cell_count)))

    def polynomials(self, values: Array, sets: Array, cells: Array) -> list[Array]:
        """G's coefficients from the constant up, for some sets and rising cells, in Python's integers."""
        coefficients = []
        for degree in range(self._power + 1):
            rest, total, shift = self._by_mask(degree, values, cells), np.zeros((), object), 0
            while np.abs(rest).max() >> _LIMB:
                limb = (rest & (2**_LIMB - 1)).astype(np.int64)
                total = total + (self._by_set(limb)[sets].astype(object) << shift)
                rest, shift = rest >> _LIMB, shift + _LIMB
            coefficients.append(total + (self._by_set(rest.astype(np.int64))[sets].astype(object) << shift))
        return coefficients

    def _changes(self, degree: int, values: Array, block: slice) -> Iterator[tuple[Array, Array | int]]:
        """For a block of pieces: the ranks past which the coefficient of t^degree changes, and by what."""
        bottoms, tops, targets = self._bottoms[block], self._tops[block], self._targets[block]
        if self._power == 1 and degree < 2:
            # The error falls until t meets the target, and then rises. Each bend adds slope·(t − value).
            for ranks, slope in ((bottoms, -1), (np.clip(targets, bottoms, tops), 2), (tops, -1)):
                yield ranks, slope if degree else -slope * values[ranks]
            return
        # Each end adds or takes away (t − target)² − (value − target)².
        for ranks, sign in ((bottoms, 1), (tops, -1)):
            if degree == 2:
                yield ranks, sign
            elif degree == 1:
                yield ranks, -2 * sign * values[targets]
            else:
                yield ranks, sign * values[ranks] * (2 * values[targets] - values[ranks])

    def _by_mask(self, degree: int, values: Array, cells: Array) -> Array:
        """The coefficient of t^degree that each mask's pieces add up to, in each of the cells."""
        first_cell_past = np.searchsorted(cells, np.arange(len(values)), "right")
        width = len(cells) + 1  # The last column takes the changes past all the cells.
        sums = np.zeros(len(self._masks) * width, values.dtype)
        for start in range(0, len(self._tops), BLOCK):
            check_time()
            block = slice(start, start + BLOCK)
            rows = self._mask_numbers[block] * width
            for ranks, change in self._changes(degree, values, block):
                np.add.at(sums, rows + first_cell_past[ranks], np.asarray(change, values.dtype))
        table = sums.reshape(-1, width)
        return np.cumsum(table, axis=1, out=table)[:, :-1]

    def _by_set(self, by_mask: Array) -> Array:
        """For every set, minus the sum of the rows whose masks miss it."""
        table = np.zeros((2**self._inputs, by_mask.shape[1]), by_mask.dtype)
        table[len(table) - 1 - self._masks] = -by_mask
        _sum_over_supersets(table)
        return table


def _sum_over_supersets(table: Array) -> None:
    """Replace the row of each set by the sum of the rows of all the sets that hold it."""
    half = len(table) // 2
    if half and table.size > BLOCK:  # Finishing each half first keeps most of the work in the cache.
        _sum_over_supersets(table[:half])
        _sum_over_supersets(table[half:])
        check_time()
        table[:half] += table[half:]
        return
    while half:
        pairs = table.reshape(-1, 2, half * table.shape[1])
        pairs[:, 0] += pairs[:, 1]
        half //= 2
