"""Minimal right-hand sides: the least vectors A∘x over all covers x, found without listing covers.

Everything is an integer rank, so the float path may use this too. Row i is satisfied by choosing any
column j with `covers[i, j]`, which lifts the vector c to at least min(table[:, j], levels[i]), that
choice's generator. The search starts at c = floor and looks for the minimal c that hold a generator
of every row.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.covers import blocks

_PAIRS_AT_ONCE = 2**21
_BATCH_ENTRIES = 2**18
_KEPT = 1000  # Up to this many vectors of an independent part are found once and kept.


class ImageSearch:
    """Rows should come highest level first, and each must have a column."""

    def __init__(self, covers: Array, levels: Array, table: Array, floor: Array) -> None:
        self._floor = floor
        self._top = levels.max(initial=0)
        used = covers.any(axis=0)
        covers, table = covers[:, used], table[:, used]
        # Only coordinates that some generator lifts take part.
        self._moving = np.flatnonzero(self._highest(table, covers, levels) > floor)
        self._covers, self._levels = covers, levels
        self._table, self._start = table[self._moving], floor[self._moving]

    @staticmethod
    def _highest(table: Array, covers: Array, levels: Array) -> Array:
        """The join of the generators of some choices."""
        return np.minimum(table, (covers * levels[:, None]).max(axis=0, initial=0)).max(axis=1, initial=0)

    def _whole(self, c: Array) -> Array:
        whole = self._floor.copy()
        whole[self._moving] = c
        return whole

    def _reach(self, c: Array) -> Array:
        """For each column, the highest level whose generator lies below c."""
        room = (self._top - np.minimum(c, self._top))[:, None]
        return self._top - ((self._table > c[:, None]) * room).max(axis=0, initial=0)

    def _held(self, reach: Array) -> Array:
        return self._covers & (reach >= self._levels[:, None])

    def _needless(self, c: Array, held: Array, coordinates: Array) -> Array:
        """Those of the coordinates that could drop with each satisfied row keeping a generator."""
        counts = held.sum(axis=1)
        rows = np.argsort(counts, kind="stable")[np.count_nonzero(counts == 0) :]
        start, step = 0, 64
        while start < len(rows) and len(coordinates):
            some = rows[start : start + step]
            lower = self._table[coordinates] < c[coordinates, None]
            alternatives = held[some].astype(np.float32) @ lower.T.astype(np.float32)
            needed = ((alternatives == 0) & (self._levels[some, None] >= c[coordinates])).any(axis=0)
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
                cheapest = np.minimum(np.where(held, self._table[k], self._top).min(axis=1), self._levels)
                c[k] = max(self._start[k], cheapest.max())
            yield None
        yield self._whole(c)[None]

    def all(self) -> Iterator[Array | None]:
        """Every minimal vector once, in batches with one a row, and None in between while working.

        Rows that lift different coordinates choose independently, so their answers are combined freely.
        """
        highest = (self._covers * self._levels[:, None]).max(axis=0, initial=0)
        lifts = np.minimum(self._table, highest) > self._start[:, None]
        kept, unfinished = [], np.zeros(len(self._covers), bool)
        for members, _ in blocks(np.concatenate([self._covers, lifts])):
            rows, coordinates = np.split(members, [np.searchsorted(members, len(self._covers))])
            coordinates, found = coordinates - len(self._covers), []
            for c in self._part(rows)._search():
                found += [] if c is None else [c[coordinates]]
                if len(found) > _KEPT:
                    unfinished[rows] = True
                    break
                yield None
            else:
                kept.append((self._moving[coordinates], found))
        template, combined = self._combinations(kept)
        places = np.concatenate([self._moving[:0], *(coordinates for coordinates, _ in kept)])
        for c in self._part(np.flatnonzero(unfinished))._search():
            if c is None:
                yield None
                continue
            for choice in product(*(found for _, found in kept)):
                whole = self._whole(c)
                whole[places] = np.concatenate([c[:0], *choice])
                yield np.where(combined, template, whole)

    def _combinations(self, kept: list[tuple[Array, list[Array]]]) -> tuple[Array, Array]:
        """Move out of `kept` the parts that fill a batch: their combinations, and where they apply."""
        taken, size = [], 1
        while kept and size * len(kept[-1][1]) * len(self._floor) <= _BATCH_ENTRIES:
            taken.append((*kept.pop(), size))
            size *= len(taken[-1][1])
        template, combined = np.tile(self._floor, (size, 1)), np.zeros(len(self._floor), bool)
        for coordinates, found, stride in taken:
            template[:, coordinates] = np.array(found)[np.arange(size) // stride % len(found)]
            combined[coordinates] = True
        return template, combined

    def _part(self, rows: Array) -> ImageSearch:
        return ImageSearch(self._covers[rows], self._levels[rows], self._table, self._start)

    def _search(self) -> Iterator[Array | None]:
        # A node bars the generators of earlier siblings, under whom their vectors were found.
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
            if len(self._needless(c, held, np.flatnonzero(c > np.maximum(self._start, hoped)))):
                continue
            if len(waiting):
                stack.append(self._children(c, barred, waiting[0]))
            else:
                yield self._whole(c)

    def _children(self, c: Array, barred: Array, row: int) -> Iterator[tuple[Array, Array]]:
        level = self._levels[row]
        for j in np.flatnonzero(self._covers[row] & (barred > level)):
            yield np.maximum(c, np.minimum(self._table[:, j], level)), barred
            barred = barred.copy()
            barred[j] = level
