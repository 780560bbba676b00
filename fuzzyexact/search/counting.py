"""Counting minimal covers without listing them.

Three methods suit three kinds of table, and nothing cheap tells the kinds apart, so they take turns.
"""

from collections import deque
from collections.abc import Iterator
from time import monotonic

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.covers import blocks, open_rows, search_steps
from fuzzyexact.search.deadline import Deadline
from fuzzyexact.search.elimination import eliminating
from fuzzyexact.search.remembering import remembering

_TURN = 0.02


def searching(needs: Array) -> Iterator[int | None]:
    """The compiled search with nothing written out: the quickest on one dense level."""
    total = 0
    for batch in search_steps(needs, np.zeros(needs.shape[1], needs.dtype), count_only=True):
        total += len(batch)
        yield None
    yield total


# Each with the seconds before it joins in. Loading the compiled search takes about half a second.
METHODS = [(remembering, 0.0), (eliminating, 0.0), (searching, 0.5)]


def _race(needs: Array, deadline: Deadline) -> int:
    racers = deque((method(needs), monotonic() + delay) for method, delay in METHODS)
    while True:
        steps, start = racer = racers.popleft()
        end = monotonic() + _TURN
        if racers and monotonic() < start:
            racers.append(racer)
            continue
        for count in steps:
            if count is not None:
                return count
            deadline.check()
            if monotonic() > end:
                racers.append(racer)
                break


def count_minimal_covers(needs: Array, deadline: Deadline) -> int:
    needs, total = needs[open_rows(needs)], 1
    for rows, columns in blocks(needs > 0):
        total *= _race(needs[np.ix_(rows, columns)], deadline)
    return total
