"""Counting minimal covers by variable elimination, where each row needs one level from every column.

A minimal cover is built level by level, from the highest down: each level adds a minimal set of columns
for those of its rows that the higher levels left uncovered. So the levels affect one another only through
which rows are uncovered.

Write u for "this row is uncovered". It is a product over the higher levels of "this level misses the row",
and "covered" is 1 − u. A level's number of choices is therefore a sum of terms, in each of which a row
contributes either 1 or u. Give each row a bit that says which. The whole count is then a sum, over all
settings of the bits, of a product of small tables, one for each group of rows that share a level and some
columns. The bits are summed out one at a time, each time multiplying just the tables that hold the bit. If
few rows are tied together the tables stay small, however many states a search would meet.
"""

from collections.abc import Generator, Iterator
from math import prod

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.covers import blocks, minimal_covers, row_levels

_MAX_BITS = 20  # Of one table.
_MAX_GROUP = 9  # Rows in one group. Each of its subsets takes a search.

Factor = tuple[list[int], Array]
"""Rows in rising order, and a table with an axis of length 2 for each."""


def _factor(table: Array, group: Array, below: Array) -> Generator[None, None, Factor]:
    """The table of a group of rows of one level, over their bits and those of the rows they reach below."""
    columns = table[group].any(axis=0)
    own, lower = table[np.ix_(group, columns)].astype(np.int8), table[np.ix_(below, columns)]
    # At first an axis says whether a row of the group is uncovered, or whether a row below gets covered.
    counts = np.zeros((2,) * len(group) + (2 ** len(below),), np.int64)
    for uncovered in np.ndindex(counts.shape[:-1]):
        for batch in minimal_covers(own[np.array(uncovered, bool)]):
            if batch is not None:
                np.add.at(counts[uncovered], ((batch > 0) @ lower.T) @ (1 << np.arange(len(below)))[::-1], 1)
            yield None
    counts = counts.reshape((2,) * (len(group) + len(below)))
    # Now each axis becomes the row's bit. For a row of the group, the count is no + (yes − no)·u. For a row
    # below, bit 0 takes every choice, and bit 1 only those that miss the row.
    for axis in range(counts.ndim):
        no, yes = np.moveaxis(counts, axis, 0)
        counts = np.stack([no, yes - no] if axis < len(group) else [no + yes, no], axis)
    rows = np.r_[group, below]
    return sorted(rows.tolist()), counts.transpose(np.argsort(rows)).astype(object)


def _order(scopes: list[set[int]]) -> Generator[None, None, list[int] | None]:
    """Rows in an order that keeps the tables small, if a greedy choice finds one."""
    tied: dict[int, set[int]] = {}
    for scope in scopes:
        for row in scope:
            tied.setdefault(row, set()).update(scope)
    order = []
    while tied:
        row = min(tied, key=lambda row: len(tied[row]))
        scope = tied.pop(row)
        if len(scope) > _MAX_BITS:
            return None
        for other in scope - {row}:
            tied[other] = (tied[other] | scope) - {row}
        order.append(row)
        yield None
    return order


def eliminating(needs: Array, *, even_only: bool = False) -> Iterator[int | None]:
    """None while working, then the count. Ends without one if the method does not suit the table."""
    levels, table = row_levels(needs, even_only=even_only), needs > 0
    if levels is None:
        return
    groups = []
    for level in np.unique(levels):
        rows = np.flatnonzero(levels == level)
        for block, columns in blocks(table[rows]):
            below = np.flatnonzero(table[:, columns].any(axis=1) & (levels < level))
            if len(block) > _MAX_GROUP or len(block) + len(below) > _MAX_BITS:
                return
            groups.append((rows[block], below))
            yield None
    order = yield from _order([{*group.tolist(), *below.tolist()} for group, below in groups])
    if order is None:
        return
    factors = []
    for group, below in groups:
        factors.append((yield from _factor(table, group, below)))
    for row in order:
        joined = [factor for factor in factors if row in factor[0]]
        factors = [factor for factor in factors if row not in factor[0]]
        scope = sorted({other for members, _ in joined for other in members})
        product = np.ones((), object)
        for members, values in sorted(joined, key=lambda factor: len(factor[0])):
            product = product * values.reshape([1 + (other in members) for other in scope])
            yield None
        total = np.asarray(product.sum(axis=scope.index(row)), object)
        factors.append(([other for other in scope if other != row], total))
    yield prod(values.item() for _, values in factors)
