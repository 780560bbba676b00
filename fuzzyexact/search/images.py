"""Minimal right-hand sides: the least vectors A∘x over all covers x, found without listing covers.

Everything is an integer rank, so the float path may use this too. Row i is served by choosing any column j
with `covers[i, j]`. That lifts the vector c = A∘x to at least min(table[:, j], levels[i]), which is the
choice's *generator*. A vector *holds* a generator if it lies above it. The vectors wanted are the minimal
ones, from `floor` up, that hold a generator of every row. `JumpImageSearch` has generators of another shape.

One of them is found from above, in polynomial time: start from the join of all generators, and lower one
coordinate after another as far as it will go.

All of them are found from below, depth first: take a row of which c holds no generator, and join c with
each of its generators in turn. A branch ends early if it comes to hold a generator that an earlier branch
has tried, so nothing is found twice. It also ends if some raised coordinate is needless, and no waiting row
could come to need it, so everything found is minimal.

With strict needs, an odd rank stands for a value just above the even one below it (see `covering`). A vector
that holds one can always be lowered a little, so `even_only` leaves it out. A branch then also ends at an
odd coordinate that no waiting row could raise.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.combining import IndependentPart, combinations
from fuzzyexact.search.covers import blocks
from fuzzyexact.search.deadline import check_time

_PAIRS_AT_ONCE = 2**21
_LONGEST_CHUNK = 1024


class ImageSearch:
    """The search for minimal right-hand sides.

    Args:
        covers: Which columns can serve each row. Every row must have one.
        levels: The level that each row asks for, or asks of each column. The search is quickest with the
            highest rows first.
        table: How high each column can lift each coordinate of the result.
        floor: The least value of each coordinate.
        even_only: Whether `all` leaves out the vectors that hold an odd rank.

    >>> search = ImageSearch(np.array([[True, True]]), np.array([2]), np.diag([3, 1]), np.array([0, 0]))
    >>> [batch.tolist() for batch in search.all() if batch is not None]
    [[[2, 0]], [[0, 1]]]
    """

    def __init__(
        self, covers: Array, levels: Array, table: Array, floor: Array, *, even_only: bool = False
    ) -> None:
        self._floor, self._even_only = floor, even_only
        self._top = levels.max(initial=0)
        used = covers.any(axis=0)
        levels = levels[:, None] if levels.ndim == 1 else levels[:, used]
        covers, table = covers[:, used], table[:, used]
        # Only coordinates that some generator lifts take part.
        self._moving = np.flatnonzero(self._highest(table, covers, levels) > floor)
        self._covers, self._levels = covers, levels
        self._table, self._start = table[self._moving], floor[self._moving]

    @staticmethod
    def _lifts(table: Array, levels: Array) -> Array:
        """How high columns lift coordinates, when they are chosen at some levels."""
        return np.minimum(table, levels)

    def _highest(self, table: Array, covers: Array, levels: Array) -> Array:
        """The join of the generators of some choices."""
        return self._lifts(table, (covers * levels).max(axis=0, initial=0)).max(axis=1, initial=0)

    def _whole(self, c: Array) -> Array:
        """A batch of one vector, from its moving coordinates."""
        whole = self._floor[None].copy()
        whole[0, self._moving] = c
        return whole

    def _reach(self, c: Array) -> Array:
        """For each column, the highest level whose generator lies below c."""
        room = (self._top - np.minimum(c, self._top))[:, None]
        return self._top - ((self._table > c[:, None]) * room).max(axis=0, initial=0)

    def _held(self, reach: Array) -> Array:
        """Which generators of each row are held."""
        return self._covers & (reach >= self._levels)

    def _lifts_less(self, coordinates: Array, values: Array) -> Array:
        """For each coordinate and column, whether a generator at the level of its value stays below that."""
        return self._table[coordinates] < values[:, None]

    def _asks_for(self, rows: Array, held: Array, values: Array) -> Array:
        """For each row and value, whether the row's held levels are all such as can lift to that value."""
        return self._levels[rows] >= values

    def _needless(self, c: Array, held: Array, coordinates: Array) -> Array:
        """Those of the coordinates that could drop with each served row keeping a generator."""
        # Rows that hold few generators are the likeliest to need a coordinate, so they go first.
        counts = held.sum(axis=1)
        rows = np.argsort(counts, kind="stable")[np.count_nonzero(counts == 0) :]
        start, step = 0, 64
        while start < len(rows) and len(coordinates):
            check_time()
            some = rows[start : start + step]
            lower = self._lifts_less(coordinates, c[coordinates])
            # For each row and coordinate, how many held columns stay below the coordinate's value.
            alternatives = held[some].astype(np.float32) @ lower.T.astype(np.float32)
            needed = ((alternatives == 0) & self._asks_for(some, held[some], c[coordinates])).any(axis=0)
            coordinates = coordinates[~needed]
            start, step = start + step, max(64, min(4 * step, _PAIRS_AT_ONCE // (len(coordinates) + 1)))
        return coordinates

    def one(self) -> Iterator[Array | None]:
        """None while working, then a batch of one minimal vector. Each step settles a coordinate for good."""
        c = np.maximum(self._start, self._highest(self._table, self._covers, self._levels))
        unsettled = np.flatnonzero(c > self._start)
        while len(unsettled):
            held = self._held(self._reach(c))
            c = np.maximum(self._start, self._highest(self._table, held, self._levels))
            unsettled = self._needless(c, held, unsettled[c[unsettled] > self._start[unsettled]])
            if len(unsettled):
                k, unsettled = unsettled[0], unsettled[1:]
                cheapest = np.where(held, self._lifts(self._table[k], self._levels), self._top).min(axis=1)
                c[k] = max(self._start[k], cheapest.max())
            yield None
        yield self._whole(c)

    def all(self) -> Iterator[Array | None]:
        """Every minimal vector once, in batches with one a row, and None in between while working.

        Rows that lift different coordinates choose independently, so their answers are combined freely.
        """
        highest = (self._covers * self._levels).max(axis=0, initial=0)
        lifts = self._lifts(self._table, highest) > self._start[:, None]
        groups = sorted(blocks(np.concatenate([self._covers, lifts])), key=lambda block: len(block[0]))
        if len(groups) <= 1:
            yield from self._search()
        else:
            yield from combinations(self._floor, [self._part(*group) for group in groups], _LONGEST_CHUNK)

    def _part(self, members: Array, columns: Array) -> IndependentPart:
        """The search within a block, whose members are rows followed by coordinates."""
        check_time()
        rows, coordinates = np.split(members, [np.searchsorted(members, len(self._covers))])
        coordinates = coordinates - len(self._covers)
        covers, table = self._covers[np.ix_(rows, columns)], self._table[np.ix_(coordinates, columns)]
        levels = self._levels[rows, 0] if self._levels.shape[1] == 1 else self._levels[np.ix_(rows, columns)]
        search = type(self)(covers, levels, table, self._start[coordinates], even_only=self._even_only)
        return IndependentPart(self._moving[coordinates], search._search)

    def _search(self) -> Iterator[Array | None]:
        # `barred[j]` is the lowest level at which an earlier branch has tried column j.
        unbarred = np.full(self._covers.shape[1], int(self._top) + 1)
        stack: list[Iterator[tuple[Array, Array]]] = [iter([(self._start, unbarred)])]
        while stack:
            yield None
            node = next(stack[-1], None)
            if node is None:
                stack.pop()
                continue
            c, barred = node
            reach = self._reach(c)
            if (reach >= barred).any():
                continue
            held = self._held(reach)
            waiting = np.flatnonzero(~held.any(axis=1))
            hoped = self._highest(self._table, self._covers[waiting], self._levels[waiting])
            if self._even_only and (c[c >= hoped] & 1).any():
                continue
            if len(self._needless(c, held, np.flatnonzero(c > np.maximum(self._start, hoped)))):
                continue
            if len(waiting):
                stack.append(self._children(c, barred, waiting[0]))
            else:
                yield self._whole(c)

    def _children(self, c: Array, barred: Array, row: int) -> Iterator[tuple[Array, Array]]:
        levels = np.broadcast_to(self._levels[row], barred.shape)
        for j in np.flatnonzero(self._covers[row] & (barred > levels)):
            yield np.maximum(c, self._lifts(self._table[:, j], levels[j])), barred
            barred = barred.copy()
            barred[j] = levels[j]


class JumpImageSearch(ImageSearch):
    """The same search under Gödel's operator. `table` holds jumps, and a row has a level for each column.

    A column lifts a coordinate to its own level if that is above their jump, and otherwise not at all.

    >>> jumps = np.array([[0, 0], [1, 4]])
    >>> search = JumpImageSearch(np.array([[True, True]]), np.array([[2, 3]]), jumps, np.array([0, 0]))
    >>> [batch.tolist() for batch in search.all() if batch is not None]
    [[[2, 2]], [[3, 0]]]
    """

    @staticmethod
    def _lifts(table: Array, levels: Array) -> Array:
        return (levels > table) * levels

    def _reach(self, c: Array) -> Array:
        return np.maximum(self._table, c[:, None]).min(axis=0, initial=self._top)

    def _lifts_less(self, coordinates: Array, values: Array) -> Array:
        return self._table[coordinates] >= values[:, None]

    def _asks_for(self, rows: Array, held: Array, values: Array) -> Array:
        # A held generator at a higher level cannot be lifting the coordinate, so only equal levels count.
        levels = self._levels[rows]
        highest = (held * levels).max(axis=1, keepdims=True)
        are_alike = (~held | (levels == highest)).all(axis=1, keepdims=True)
        return are_alike & (highest == values)
