"""`Covering`: which values of the unknowns lift every row high enough. Every solution set yields one.

A row of A∘x is a maximum over the columns, so it is high enough as soon as one column serves it. Column j
serves row i once x_j reaches some value, its *need* there. A *cover* is an x that serves every row, and a
*corner* is a cover in which no unknown can be lowered. Only the order of the needs matters, so they are
integer ranks, and the caller keeps the degrees that they stand for.

A *strict* need asks for x_j > v where the others ask for x_j ≥ v. The searches see it as a rank just
above v's: every rank is doubled, and 1 is added to the strict ones. A corner with an odd rank is *open* in
that unknown. It bounds a box of covers without being in it, so only the closed corners are minimal covers.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array, narrowest
from fuzzyexact.search import covers
from fuzzyexact.search.counting import count_minimal_covers


def doubled(ranks: Array, is_open: Array | None = None) -> Array:
    """Twice each rank, plus 1 where it stands for a value just above it."""
    twice = 2 * ranks.astype(narrowest(2 * int(ranks.max(initial=0)) + 1))
    return twice if is_open is None else twice + is_open


class LowerEnds(NamedTuple):
    """Lower limits on the unknowns, as two arrays of one shape."""

    ranks: Array
    is_open: Array
    """Where the unknown must be above its limit, not just at it."""


@dataclass(frozen=True, eq=False)
class Covering:
    """A covering problem. Listing and counting take one in which every row has a column that serves it.

    Here the first row asks for x₀ ≥ 2 or x₁ > 1, and the second for x₀ ≥ 1:

    >>> problem = Covering(np.array([[2, 1], [1, 0]]), np.array([4, 7]), np.array([[0, 1], [0, 0]], bool))
    >>> [(ends.ranks.tolist(), ends.is_open.tolist()) for ends in problem.corners() if ends]
    [([[2, 0], [1, 1]], [[False, False], [False, True]])]
    >>> problem.count_minimal()
    1
    """

    needs: Array
    """The rank that column j needs to serve row i, at [i, j]. A 0 that is not strict says that it cannot."""
    rows: Array
    """The number that each row has in the system."""
    strict: Array | None = None
    """Whether each need is strict, in the shape of `needs`. None says that none is."""

    @cached_property
    def has_strict_needs(self) -> bool:
        """Whether some corner might be open."""
        return self.strict is not None and bool(self.strict.any())

    @cached_property
    def table(self) -> Array:
        """The needs as the searches take them: with a rank of its own for each strict one, if any is."""
        return doubled(self.needs, self.strict) if self.has_strict_needs else self.needs

    def ends(self, x: Array) -> LowerEnds:
        """What ranks of `table` mean in the ranks of `needs`."""
        if not self.has_strict_needs:
            return LowerEnds(x, np.broadcast_to(False, x.shape))
        return LowerEnds((x >> 1).astype(self.needs.dtype), x & 1 == 1)

    def lowest(self) -> LowerEnds:
        """The infimum of each unknown over all covers."""
        return self.ends(covers.forced(self.table))

    def corners(self) -> Iterator[LowerEnds | None]:
        """Every corner once, open or closed, in batches with one in each row and in a fixed order.

        None comes in between while the search works, so that the caller can look at the clock.
        """
        for batch in covers.minimal_covers(self.table):
            yield None if batch is None else self.ends(batch)

    def minimal(self) -> Iterator[Array | None]:
        """The ranks of the closed corners, which are the minimal covers. Otherwise like `corners`."""
        for batch in covers.minimal_covers(self.table, even_only=self.has_strict_needs):
            yield None if batch is None else self.ends(batch).ranks

    def count_minimal(self) -> int:
        """How many closed corners there are. Raises `TimeLimitError` past the deadline in force."""
        return count_minimal_covers(self.table, even_only=self.has_strict_needs)
