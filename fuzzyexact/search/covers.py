"""Listing the minimal covers of a table of needs, as `covering` defines them.

`needs[i, j]` is the least rank of x_j that serves row i, or 0 if none does. A vector x of ranks is a cover
if each row has a j with 0 < needs[i, j] ≤ x_j. The listing takes four steps:

1. A row that only one column serves *forces* that unknown up to its need.
2. Rows that the forced values serve are dropped, and so are rows that are served whenever some other row
   is. The rest are the *open rows*.
3. The open rows fall into *blocks* that share no column. `cover_kernel` searches each block by itself,
   among its *choices*: the pairs of a column and a value that some row needs there.
4. `combining` puts the blocks' answers together.

With `even_only`, a cover that holds an odd rank is left out. Odd ranks are then neither forced nor offered
as choices, while their rows stay. A choice must still be exactly what some row needs, so every cover found
is minimal among all covers, not just among the even ones.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.search.combining import IndependentPart, combinations
from fuzzyexact.search.cover_kernel import ALLOWED, BITS, CRITICAL, END, FINISHED, POOL_FULL, RUNNER, STAGE
from fuzzyexact.search.deadline import check_time

MAX_MASK_BITS = 2**33

_BATCH_BYTES = 2**20
_LONGEST_CHUNK = 2**14
_DOMINANCE_WORK = 20_000_000  # Entries to compare in looking for rows that others imply.
_LOWEST_BITS = np.array([2**count - 1 for count in range(BITS + 1)], np.int64)
_CALL_WORK = 5000  # What a round of NumPy calls costs, counted in entries.


def row_counts(table: Array) -> Array:
    """`count_nonzero` along the rows, which on short ones is 3× slower."""
    return np.einsum("ij->i", (table != 0).view(np.uint8), dtype=np.int32)


def forced(needs: Array, *, even_only: bool = False) -> Array:
    """The lowest value of each unknown over all covers: what the rows that it alone serves need."""
    x = needs[row_counts(needs) == 1].max(axis=0, initial=0)
    return x * (x & 1 == 0) if even_only else x


def _unserved(needs: Array, x: Array) -> Array:
    """The rows that x does not serve."""
    return np.flatnonzero(row_counts((needs > 0) & (needs <= x)) == 0)


def _implied(needs: Array, by_column: Array, row: int) -> tuple[Array, Array]:
    """The columns that can serve a row, and for each the rows that it then serves too."""
    columns = np.flatnonzero(needs[row])
    others = by_column[columns]
    return columns, (others > 0) & (others <= needs[row, columns, None])


def open_rows(needs: Array, *, even_only: bool = False) -> Array:
    """The rows that leave a choice, highest need first, without most of those that others imply."""
    rows = _unserved(needs, forced(needs, even_only=even_only))
    needs = needs[rows]
    counts = row_counts(needs)
    order = np.lexsort((counts, -needs.max(axis=1, initial=0)))
    by_column, kept, work = np.ascontiguousarray(needs.T), np.ones(len(rows), bool), 0
    # Rows with few columns are the likeliest to imply others, so they are tried first.
    for row in order[np.argsort(counts[order], kind="stable")].tolist():
        if kept[row]:
            check_time()
            _, served = _implied(needs, by_column, row)
            kept &= ~served.all(axis=0)
            kept[row] = True
            work += served.size + _CALL_WORK
            if work > _DOMINANCE_WORK:
                break
    return rows[order[kept[order]]]


def blocks(table: Array) -> Iterator[tuple[Array, Array]]:
    """The rows and columns of each group of rows that shares no column with the others."""
    by_column = np.ascontiguousarray(table.T)
    unseen = np.ones(len(table), bool)
    while unseen.any():
        before, used = unseen.copy(), np.zeros(table.shape[1], bool)
        rows = np.array([unseen.argmax()])
        while len(rows):
            check_time()
            unseen[rows] = False
            columns = table[rows].any(axis=0) & ~used
            used |= columns
            rows = np.flatnonzero(by_column[columns].any(axis=0) & unseen)
        yield np.flatnonzero(before & ~unseen), np.flatnonzero(used)


def any_cover(needs: Array) -> Array:
    """Some cover with few unknowns above 0, in polynomial time."""
    x = forced(needs)
    needs = needs[_unserved(needs, x)]
    by_column, waiting = np.ascontiguousarray(needs.T), needs.max(axis=1, initial=0)
    while waiting.any():
        check_time()
        # The row with the highest need takes the column that serves the most other waiting rows.
        row = int(waiting.argmax())
        columns, served = _implied(needs, by_column, row)
        best = row_counts(served & (waiting > 0)).argmax()
        x[columns[best]] = needs[row, columns[best]]
        waiting[served[best]] = 0
    return x


def distinct_needs(needs: Array, *, even_only: bool = False) -> tuple[Array, Array]:
    """The choices: every pair of a column and a value that some row needs there, as two vectors."""
    ordered = np.sort((needs * (needs & 1 == 0) if even_only else needs).T, axis=1)
    columns, places = np.nonzero(np.diff(ordered, prepend=ordered.dtype.type(0)))
    return columns, ordered[columns, places]


def row_levels(needs: Array, *, even_only: bool = False) -> Array | None:
    """Each row's one need, if it needs the same from all its columns, as in max-min, and may be given it."""
    levels = needs.max(axis=1)
    if (even_only and (levels & 1).any()) or ((needs > 0) & (needs != levels[:, None])).any():
        return None
    return np.asarray(levels)


class _ChoiceMasks(NamedTuple):
    """The kernel's first five arguments, which `cover_kernel` describes."""

    masks: Array
    tight: Array
    stages: Array
    columns: Array
    values: Array


def _packed(table: Array) -> Array:
    """At most `BITS` Boolean columns as a word for each row."""
    check_time()
    octets = np.zeros((len(table), 8), np.uint8)
    octets[:, : -(-table.shape[1] // 8)] = np.packbits(table, axis=1, bitorder="little")
    return octets.view("<i8")[:, 0]


def _masks_of_values(needs: Array, columns: Array, values: Array) -> Array:
    """The choices that serve each row, and those that it needs in full, as two tables of words.

    A column's choices rise in value, so those that serve a row are a run of bits up to the column's last.
    """
    masks = np.zeros((2, -(-len(columns) // BITS), len(needs)), np.int64)
    starts = np.searchsorted(columns, np.arange(needs.shape[1] + 1)).tolist()
    for column, (start, end) in enumerate(pairwise(starts)):
        own = needs[:, column]
        firsts = np.where(own > 0, start + np.searchsorted(values[start:end], own), end)
        for word in range(start // BITS, -(-end // BITS)):
            check_time()
            lower = _LOWEST_BITS.take(firsts - word * BITS, mode="clip")
            masks[0, word] |= _LOWEST_BITS[min(end - word * BITS, BITS)] & ~lower
        rows = np.flatnonzero(firsts < end)
        rows = rows[values[firsts[rows]] == own[rows]]
        masks[1, firsts[rows] // BITS, rows] |= 1 << firsts[rows] % BITS
    return masks


def _choices(needs: Array, even_only: bool) -> _ChoiceMasks:
    levels = row_levels(needs, even_only=even_only)
    if levels is not None:
        # One choice for each column is then enough: it takes the level of the stage that makes it.
        columns = np.flatnonzero(needs.any(axis=0))
        masks = np.array(
            [_packed(needs[:, columns[at : at + BITS]] > 0) for at in range(0, len(columns), BITS)]
        )
        return _ChoiceMasks(masks, masks, levels.astype(np.int64), columns, np.zeros_like(columns))
    columns, values = distinct_needs(needs, even_only=even_only)
    if len(needs) * len(columns) > MAX_MASK_BITS:
        raise InputError(
            f"too large to list: {len(needs):,} rows times {len(columns):,} ways to satisfy them "
            f"is beyond the limit of {MAX_MASK_BITS:,}"
        )
    masks, tight = _masks_of_values(needs, columns, values)
    return _ChoiceMasks(
        masks, tight, np.zeros(len(needs), np.int64), np.ascontiguousarray(columns), values.astype(np.int64)
    )


def search_steps(
    needs: Array, base: Array, *, even_only: bool = False, count_only: bool = False
) -> Iterator[Array | None]:
    """Run the kernel in slices of a few milliseconds, and yield what each finds: a batch, or None.

    Args:
        needs: Open rows, in the order that `open_rows` gives them.
        base: The forced values, which serve none of those rows.
        even_only: Whether to leave out the covers that hold an odd rank.
        count_only: Whether to write nothing. The batches then have their lengths, but no columns.
    """
    choices = _choices(needs, even_only)
    n, deepest = len(needs), min(needs.shape) + 1
    pool = np.zeros((4 * n + 1, 2), np.int32)
    pool[:n, 0] = np.arange(n)
    nodes = np.zeros((deepest, 5), np.int64)
    nodes[0, [CRITICAL, END, STAGE]] = n, n, choices.stages[0]
    sets = np.zeros((deepest, 3, len(choices.masks)), np.int64)
    sets[0, ALLOWED] = -1
    x, depth, status = base.copy(), -1, None
    # Batches start small, so that a caller who wants a few does not wait for thousands.
    rows = 16
    while status != FINISHED:
        out = np.empty((2**40, 0) if count_only else (rows, len(x)), x.dtype)
        status, depth, found = RUNNER.advance((*choices, base, pool, nodes, sets, x), depth, out)
        if status == POOL_FULL:
            pool = np.concatenate([pool, pool])
        if found == rows:
            rows = max(rows, min(4 * rows, _BATCH_BYTES // x.nbytes))
        if not found:
            yield None
        else:
            # A short batch is copied, so that it does not keep the whole buffer alive.
            yield out[:found] if count_only or 2 * found > len(out) else out[:found].copy()


def minimal_covers(needs: Array, *, even_only: bool = False) -> Iterator[Array | None]:
    """Batches of minimal covers, one in each row, without duplicates and always in the same order.

    Every row must have a positive need. Yields None now and then while it finds nothing.

    >>> [batch.tolist() for batch in minimal_covers(np.array([[2, 1], [0, 1]])) if batch is not None]
    [[[0, 1]]]
    """
    base, needs = forced(needs, even_only=even_only), needs[open_rows(needs, even_only=even_only)]
    if not len(needs):
        yield base[None]
        return
    groups = sorted(blocks(needs > 0), key=lambda block: len(block[1]))
    if len(groups) == 1:
        yield from search_steps(needs, base, even_only=even_only)
        return
    search = partial(search_steps, even_only=even_only)
    parts = [
        IndependentPart(columns, partial(search, needs[np.ix_(rows, columns)], base[columns]))
        for rows, columns in groups
    ]
    yield from combinations(base, parts, _LONGEST_CHUNK)
