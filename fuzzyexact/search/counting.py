"""Counting minimal covers without listing them.

The count is a product over the blocks of open rows. Three methods suit three kinds of block: `remembering`
one that falls apart as choices are made, `eliminating` one with many levels that are loosely tied, and
`searching` one dense level. Nothing cheap tells the kinds apart, so the methods take turns of equal length,
and the first to finish gives the count. That costs at most three times what the best one would.

Each method yields None while it works and then the count, or ends without one if the block does not suit it.
"""

from collections import deque
from collections.abc import Iterator
from time import monotonic

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.covers import blocks, open_rows, search_steps
from fuzzyexact.search.deadline import check_time
from fuzzyexact.search.elimination import eliminating
from fuzzyexact.search.remembering import remembering

_TURN = 0.02  # Seconds.


def searching(needs: Array, *, even_only: bool = False) -> Iterator[int | None]:
    """The compiled search with nothing written out: the quickest on one dense level."""
    total = 0
    base = np.zeros(needs.shape[1], needs.dtype)
    for batch in search_steps(needs, base, even_only=even_only, count_only=True):
        total += 0 if batch is None else len(batch)
        yield None
    yield total


# Each with the seconds before it joins in. Loading the compiled search takes about half a second.
METHODS = [(remembering, 0.0), (eliminating, 0.0), (searching, 0.5)]


def _race(needs: Array, even_only: bool) -> int:
    racers = deque((method(needs, even_only=even_only), monotonic() + delay) for method, delay in METHODS)
    while True:
        steps, start = racer = racers.popleft()
        end = monotonic() + _TURN
        if racers and monotonic() < start:
            racers.append(racer)
            continue
        for count in steps:
            if count is not None:
                return count
            check_time()
            if monotonic() > end:
                racers.append(racer)
                break


def count_minimal_covers(needs: Array, *, even_only: bool = False) -> int:
    """How many covers `minimal_covers` would list. Raises `TimeLimitError` past the deadline in force.

    >>> count_minimal_covers(np.kron(np.eye(50, dtype=int), [1, 1, 1])) == 3**50
    True
    """
    needs, total = needs[open_rows(needs, even_only=even_only)], 1
    # Small blocks go first: if one has no even cover, the large ones need not be counted.
    for rows, columns in sorted(blocks(needs > 0), key=lambda block: len(block[1])):
        total *= _race(needs[np.ix_(rows, columns)], even_only)
        if not total:
            break
    return total
