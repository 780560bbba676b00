"""Minimal solutions and approximations: floats become ranks, which the engine's searches take."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.floating.inputs import whole_number
from fuzzyexact.floating.products import apply
from fuzzyexact.floating.rounding import MAX_DRIFT, ranked
from fuzzyexact.floating.system import System
from fuzzyexact.search import covers
from fuzzyexact.search.deadline import Deadline
from fuzzyexact.search.images import ImageSearch

MAX_ENTRIES = 20_000_000


class Band:
    """The x whose error is at most a tolerance, as a table of what each row needs of each unknown."""

    def __init__(self, system: System, tolerance: float) -> None:
        self._system, self._tolerance = system, tolerance
        kind, slack = system.kind, system.slack(tolerance)
        self._floor = np.maximum(system.b - tolerance, kind.bottom)
        top, wide = system.greatest(tolerance), system.greatest(tolerance, margin=slack)
        self._ceiling = np.where(wide - top <= MAX_DRIFT, top, wide)

        rows = np.flatnonzero(self._floor > kind.bottom + slack)
        A, floor = system.A[rows], self._floor[rows]
        i, j = np.nonzero(kind.combine(A, wide) >= floor[:, None] - slack)
        least = kind.inverse(A[i, j], floor[i])
        ranks, levels, radii = ranked(least, kind.inverse(A[i, j], floor[i] + slack) - least)
        self._needs = np.zeros(A.shape, ranks.dtype)
        self._needs[i, j] = ranks + 1
        self._levels, self._radii = np.append(kind.bottom, levels), np.append(0.0, radii)

    def minimal_solutions(self) -> Iterator[Array | None]:
        """Batches of rows in the user's values, with None in between while working."""
        levels, ceiling = (self._system.outward(v, self._tolerance) for v in (self._levels, self._ceiling))
        limited = np.maximum if self._system.kind.mirrored else np.minimum
        for batch in covers.minimal_covers(self._needs):
            yield None if batch is None else limited(levels[batch], ceiling)

    def _unknowns(self, ranks: Array, columns: Any) -> Array:
        """The values for some ranks, above the most that rounding may have kept from them."""
        values = np.minimum(self._levels[ranks], self._ceiling[columns])
        return np.array([values, values + self._radii[ranks]])

    def _choices(self, needs: Array) -> tuple[Array, Array, Array]:
        """Which choices satisfy each row, up to what level, and how high each choice lifts every row."""
        kind, A = self._system.kind, self._system.A
        if kind.selects:
            used = needs.any(axis=0)
            return needs[:, used] > 0, self._levels[needs.max(axis=1)], np.array([A[:, used]] * 2)
        columns, ranks = covers.distinct_needs(needs)
        if len(A) * len(columns) > MAX_ENTRIES:
            raise InputError(
                f"too large to search for minimal approximations: {len(A):,} rows times {len(columns):,} "
                f"ways to satisfy them is beyond the limit of {MAX_ENTRIES:,}"
            )
        lifts = kind.combine(A[:, columns], self._unknowns(ranks, columns)[:, None])
        return needs[:, columns] == ranks, np.full(len(needs), kind.top), lifts

    def minimal_images(self, only_one: bool) -> Iterator[Array | None]:
        """Like `minimal_solutions`, for the minimal vectors A∘x. One alone takes polynomial time."""
        system = self._system
        forced = self._unknowns(covers.forced(self._needs), slice(None))
        floor = np.maximum([apply(system.kind, system.A, x) for x in forced], self._floor)
        satisfying, levels, lifts = self._choices(self._needs[covers.open_rows(self._needs)])
        values, highs = np.hstack([floor, [levels] * 2, lifts.reshape(2, -1)])
        ranks, values, _ = ranked(values, np.maximum(highs - values, system.slack(self._tolerance)))
        floor, levels, table = np.split(ranks, np.cumsum([len(system.b), len(levels)]))
        values = system.outward(values, self._tolerance)
        search = ImageSearch(satisfying, levels, table.reshape(lifts.shape[1:]), floor)
        for batch in search.one() if only_one else search.all():
            yield None if batch is None else values[batch]


def listed(batches: Iterator[Array | None], width: int, limit: int | None, timeout: float | None) -> Array:
    """The first `limit` rows of a search, or all."""
    deadline = Deadline(timeout, "listing")
    wanted = np.inf if limit is None else whole_number(limit, "limit", 1)
    found, count = [np.empty((0, width))], 0
    for batch in batches:
        if batch is not None:
            found.append(batch)
            count += len(batch)
        if min(count, wanted) * width > MAX_ENTRIES:
            raise InputError(
                f"too many to list: over {MAX_ENTRIES // width:,} vectors of {width:,}; "
                "pass a limit below that, or use the exact side's lazy iterators"
            )
        if count >= wanted:
            break
        deadline.check()
    return np.concatenate(found)[:limit]
