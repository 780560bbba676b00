"""The fewest rows to drop from covering problems whose rows also cap the unknowns.

A row is met if some unknown reaches its need there and no unknown passes its cap there. This is put to a
MaxSAT solver. One variable for each row says "the row is kept", and as many of those as possible are to be
true. One variable for each step of each column says "x_j is at least this high". The clauses say that

- a step implies the one below it;
- a kept row rules out, in each column, the first step above its cap;
- a kept row has the step that it needs in at least one column.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.covering import Covering
from fuzzyexact.search.deadline import check_time
from fuzzyexact.search.maxsat import fewest_false


class CappedCovering(NamedTuple):
    """A covering problem with upper limits. Ranks are compared only within a column."""

    covering: Covering
    """The rows that need lifting, under their numbers in `caps`. A row may have no column that serves it."""
    caps: Array
    """The highest rank that each row of the system allows each unknown."""


def fewest_to_drop(problems: Sequence[CappedCovering]) -> list[int]:
    """A smallest set of rows without which each problem has a cover within its caps.

    Raises `TimeLimitError` past the deadline in force.

    Here row 0 needs x ≥ 2, and rows 1 and 2 each allow only x ≤ 1:

    >>> fewest_to_drop([CappedCovering(Covering(np.array([[2]]), np.array([0])), np.array([[2], [1], [1]]))])
    [0]
    """
    return fewest_false(len(problems[0].caps), _clauses(problems))


def _clauses(problems: Sequence[CappedCovering]) -> Iterator[list[int]]:
    """Variable i + 1 says that row i is kept. The steps take the numbers after those."""
    last = len(problems[0].caps)
    dropped = -np.arange(1, last + 1)
    for covering, caps in problems:
        needed_step = np.zeros(covering.needs.shape, np.int32)
        for j, needs in enumerate(covering.needs.T):
            check_time()
            served = np.flatnonzero(covering.table[:, j])
            levels, cap_level = np.unique(caps[:, j], return_inverse=True)
            # Needs that pass the same caps make one step, as the unknown may as well take the highest.
            # A strict need also passes a cap that it equals.
            strict = 0 if covering.strict is None else covering.strict[served, j]
            caps_passed = np.searchsorted(levels, needs[served].astype(np.int64) + strict)
            steps, step = np.unique(caps_passed, return_inverse=True)
            needed_step[served, j] = last + 1 + step
            yield from ([-variable - 1, variable] for variable in range(last + 1, last + len(steps)))
            first_above = np.searchsorted(steps, cap_level, side="right")
            yield from np.c_[dropped, -last - 1 - first_above][first_above < len(steps)].tolist()
            last += len(steps)
        for row, steps in zip(covering.rows.tolist(), needed_step, strict=True):
            yield [-row - 1, *steps[steps > 0].tolist()]
