"""Minimal covers of a table of needs. Holds no arithmetic, so the float path may use it too.

`needs[i, j]` is the least value of x_j that satisfies row i, as a positive integer rank, or 0 if none
does. A vector x of ranks is a cover if each row has a j with 0 < needs[i, j] ≤ x_j.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.search.cover_kernel import BITS, CRITICAL, END, FINISHED, POOL_FULL, SEARCH, STAGE

MAX_MASK_BITS = 2**33

_BATCH_BYTES = 2**20
_PLAIN_WORK = 150_000  # About as long uncompiled as loading the compiled kernel takes.
_DOMINANCE_WORK = 20_000_000


def row_counts(table: Array) -> Array:
    """`count_nonzero` along the rows, which on short ones is 3× slower."""
    return np.einsum("ij->i", (table != 0).view(np.uint8), dtype=np.int32)


def covered(needs: Array, x: Array) -> Array:
    return row_counts((needs > 0) & (needs <= x)) > 0


def forced(needs: Array) -> Array:
    """The lowest value of each unknown over all covers: what the rows that it alone covers need."""
    return needs[row_counts(needs) == 1].max(axis=0, initial=0)


def condensed(needs: Array) -> Array:
    """A table with the same covers: a row for each forced value, and the rows that those leave uncovered."""
    x = forced(needs)
    columns = np.flatnonzero(x)
    return np.concatenate([x * (columns[:, None] == np.arange(len(x))), needs[~covered(needs, x)]])


def _implied(needs: Array, by_column: Array, row: int) -> tuple[Array, Array]:
    """The columns that can satisfy a row, and for each the rows that it then satisfies too."""
    columns = np.flatnonzero(needs[row])
    others = by_column[columns]
    return columns, (others > 0) & (others <= needs[row, columns, None])


def open_rows(needs: Array) -> Array:
    """The rows that leave a choice, highest need first, without most of those that others imply."""
    rows = np.flatnonzero(~covered(needs, forced(needs)))
    needs = needs[rows]
    counts = row_counts(needs)
    order = np.lexsort((counts, -needs.max(axis=1, initial=0)))
    by_column, kept, work = np.ascontiguousarray(needs.T), np.ones(len(rows), bool), 0
    for k in order[np.argsort(counts[order], kind="stable")].tolist():
        if kept[k]:
            _, satisfied = _implied(needs, by_column, k)
            kept &= ~satisfied.all(axis=0)
            kept[k] = True
            work += satisfied.size + 5000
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
            unseen[rows] = False
            columns = table[rows].any(axis=0) & ~used
            used |= columns
            rows = np.flatnonzero(by_column[columns].any(axis=0) & unseen)
        yield np.flatnonzero(before & ~unseen), np.flatnonzero(used)


def any_cover(needs: Array) -> Array:
    """Some cover with few unknowns above 0, in polynomial time."""
    x = forced(needs)
    needs = needs[~covered(needs, x)]
    by_column, waiting = np.ascontiguousarray(needs.T), needs.max(axis=1, initial=0)
    while waiting.any():
        row = int(waiting.argmax())
        columns, satisfied = _implied(needs, by_column, row)
        best = row_counts(satisfied & (waiting > 0)).argmax()
        x[columns[best]] = needs[row, columns[best]]
        waiting[satisfied[best]] = 0
    return x


def distinct_needs(needs: Array) -> tuple[Array, Array]:
    """Every pair of a column and a value that some row needs there."""
    ordered = np.sort(needs.T, axis=1)
    columns, places = np.nonzero(np.diff(ordered, prepend=0))
    return columns, ordered[columns, places]


class _Choices(NamedTuple):
    masks: Array
    tight: Array
    stages: Array
    columns: Array
    values: Array


def _packed(table: Array) -> Array:
    """At most `BITS` Boolean columns as a word for each row."""
    octets = np.zeros((len(table), 8), np.uint8)
    octets[:, : -(-table.shape[1] // 8)] = np.packbits(table, axis=1, bitorder="little")
    return octets.view("<i8")[:, 0]


def _choices(needs: Array) -> _Choices:
    levels = needs.max(axis=1)
    if ((needs == 0) | (needs == levels[:, None])).all():
        # A row needs the same from every column, as in max-min: choose columns, level by level.
        columns = np.flatnonzero(needs.any(axis=0))
        masks = np.array(
            [_packed(needs[:, columns[at : at + BITS]] > 0) for at in range(0, len(columns), BITS)]
        )
        return _Choices(masks, masks, levels.astype(np.int64), columns, np.zeros_like(columns))
    columns, values = distinct_needs(needs)
    if len(needs) * len(columns) > MAX_MASK_BITS:
        raise InputError(
            f"too large to list: {len(needs):,} rows times {len(columns):,} ways to satisfy them "
            f"is beyond the limit of {MAX_MASK_BITS:,}"
        )
    masks, tight = np.empty((2, -(-len(columns) // BITS), len(needs)), np.int64)
    for w, at in enumerate(range(0, len(columns), BITS)):
        part, offered = needs[:, columns[at : at + BITS]], values[at : at + BITS]
        masks[w], tight[w] = _packed((part > 0) & (part <= offered)), _packed(part == offered)
    return _Choices(
        masks, tight, np.zeros(len(needs), np.int64), np.ascontiguousarray(columns), values.astype(np.int64)
    )


def search_steps(needs: Array, base: Array, *, count_only: bool = False) -> Iterator[Array]:
    """Run the kernel on open rows in slices of a few milliseconds. A slice's batch may be empty."""
    choices = _choices(needs)
    n, deepest = len(needs), min(needs.shape) + 1
    pool = np.zeros((4 * n + 1, 2), np.int32)
    pool[:n, 0] = np.arange(n)
    nodes = np.zeros((deepest, 5), np.int64)
    nodes[0, [CRITICAL, END, STAGE]] = n, n, choices.stages[0]
    sets = np.zeros((deepest, 3, len(choices.masks)), np.int64)
    sets[0, 0] = -1
    x, depth, status, work = base.copy(), -1, None, choices.masks.size
    # Batches start small, so that a caller who wants a few does not wait for thousands.
    rows = 16
    while status != FINISHED:
        kernel = SEARCH.select(large=work > _PLAIN_WORK)
        budget = 5000 if kernel is SEARCH.source else 5_000_000
        out = np.empty((2**40, 0) if count_only else (rows, len(x)), x.dtype)
        status, depth, found = kernel(*choices, base, pool, nodes, sets, x, depth, out, budget)
        work += budget
        if status == POOL_FULL:
            pool = np.concatenate([pool, pool])
        if found == rows:
            rows = max(rows, min(4 * rows, _BATCH_BYTES // x.nbytes))
        yield out[:found] if count_only or 2 * found > len(out) else out[:found].copy()


def minimal_covers(needs: Array) -> Iterator[Array | None]:
    """Batches of minimal covers, one a row, without duplicates and always in the same order.

    Every row must have a positive need. Yields None now and then while it finds nothing.
    """
    base, rows = forced(needs), open_rows(needs)
    if not len(rows):
        yield base[None]
        return
    for batch in search_steps(needs[rows], base):
        yield batch if len(batch) else None
