"""Minimal solutions and approximations: floats become ranks, which the searches in `search/` take.

Values that rounding cannot tell apart share a rank. Where an operator jumps, a row can need an unknown to be
*above* a value. That need stands a little above the value, and results that rest on it are left out: they
are corners of the set, but not members of it.
"""

from collections.abc import Iterator
from functools import partial
from math import prod

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.arrays.whole_numbers import whole_number
from fuzzyexact.errors import InputError
from fuzzyexact.floating.products import apply
from fuzzyexact.floating.rounding import MAX_DRIFT, SLACK, ranked, tidy
from fuzzyexact.floating.system import FloatSystem
from fuzzyexact.search import covers
from fuzzyexact.search.deadline import Deadline, check_time, off_thread
from fuzzyexact.search.images import ImageSearch

MAX_ENTRIES = 20_000_000

_SMALL = 2000  # Entries of A.
_JUST_ABOVE = 8 * SLACK  # Far enough that it does not share a rank with the value below it.

Batches = Iterator[Array | None]
"""Matrices with a result in each row, and None now and then while a search finds nothing."""


class FloatBand:
    """The x whose error is at most a tolerance, as a table of what each row needs of each unknown."""

    def __init__(self, system: FloatSystem, tolerance: float, doubt: float = 0.0) -> None:
        """`doubt` is how far rounding may have moved the tolerance."""
        self._system, self._tolerance = system, tolerance
        form = system.form
        self._floor = np.maximum(system.b - tolerance, form.bottom)
        self._slack = np.broadcast_to(form.slack(system.b, tolerance) + doubt, system.b.shape)
        top, wide = system.greatest(tolerance), system.greatest(tolerance + doubt)
        self._ceiling = np.where(wide - top <= MAX_DRIFT, top, wide)

        rows = np.flatnonzero(self._floor > form.bottom + self._slack)
        A, floor, slack = system.A[rows], self._floor[rows], self._slack[rows]
        i, j = np.nonzero(form.combine(A, wide) >= (floor - slack)[:, None])
        least, radii, is_open = self._least(A[i, j], floor[i], slack[i])
        ranks, levels, radii = ranked(least, radii)
        self._needs = np.zeros(A.shape, ranks.dtype)
        self._needs[i, j] = ranks + 1
        self._levels, self._radii = np.append(form.bottom, levels), np.append(0.0, radii)
        self._is_open = np.append(False, np.bincount(ranks[~is_open], minlength=len(levels)) == 0)

    def _least(self, entries: Array, floors: Array, slacks: Array) -> tuple[Array, Array, Array]:
        """What each entry needs to reach its floor, how far off that may be, and whether it is open."""
        form = self._system.form
        if self._system.is_continuous:
            least = form.need(entries, floors)
            return least, form.need(entries, floors + slacks) - least, np.zeros(len(least), bool)
        least = form.need(entries, tidy(floors, slacks))
        is_open = form.combine(entries, least - slacks) == form.bottom
        return least + _JUST_ABOVE * is_open, slacks, is_open

    def minimal_solutions(self) -> Batches:
        """In the user's values."""
        system = self._system
        levels, ceiling = (system.user_unknowns(v, self._tolerance) for v in (self._levels, self._ceiling))
        limited = np.maximum if system.form.composition.complements_vectors else np.minimum
        for batch in covers.minimal_covers(self._needs):
            yield None if batch is None else limited(levels[_closed(batch, self._is_open)], ceiling)

    def _unknowns(self, ranks: Array, columns: Array | slice) -> Array:
        """The values for some ranks, above the most that rounding may have kept from them."""
        values = np.minimum(self._levels[ranks], self._ceiling[columns])
        return np.array([values, values + self._radii[ranks] * self._system.is_continuous])

    def _choices(self, needs: Array) -> tuple[Array, Array, Array]:
        """Which choices satisfy each row, up to what level, and how high each choice lifts every row."""
        form, A = self._system.form, self._system.A
        if form.selects and self._system.is_continuous:  # The minimum: a row needs the same of every column.
            used = needs.any(axis=0)
            return needs[:, used] > 0, self._levels[needs.max(axis=1)], np.array([A[:, used]] * 2)
        columns, ranks = covers.distinct_needs(needs)
        if len(A) * len(columns) > MAX_ENTRIES:
            raise InputError(
                f"too large to search for minimal approximations: {len(A):,} rows times {len(columns):,} "
                f"ways to satisfy them is beyond the limit of {MAX_ENTRIES:,}"
            )
        lifts = form.combine(A[:, columns], self._unknowns(ranks, columns)[:, None])
        return needs[:, columns] == ranks, np.full(len(needs), form.top), lifts

    def minimal_images(self, only_one: bool) -> Batches:
        """The minimal vectors A∘x, in the user's values. Without open needs, one takes polynomial time."""
        system = self._system
        forced = self._unknowns(covers.forced(self._needs), slice(None))
        floor = np.maximum([apply(system.form.combine, system.A, x) for x in forced], self._floor)
        satisfying, levels, lifts = self._choices(self._needs[covers.open_rows(self._needs)])
        check_time()
        values, highs = np.hstack([floor, [levels] * 2, lifts.reshape(2, -1)])
        radii = np.maximum(highs - values, system.form.slack(values, self._tolerance))
        radii[: len(system.b)] = np.maximum(radii[: len(system.b)], self._slack)
        ranks, values, _ = ranked(values, radii)
        floor, levels, table = np.split(ranks, np.cumsum([len(system.b), len(levels)]))
        is_open, values = (
            np.isin(values, self._levels[self._is_open]),
            system.user_images(values, self._tolerance),
        )
        search = ImageSearch(satisfying, levels, table.reshape(lifts.shape[1:]), floor)
        for batch in search.one() if only_one and not is_open.any() else search.all():
            yield None if batch is None else values[_closed(batch, is_open)]


def _closed(batch: Array, is_open: Array) -> Array:
    """The rows of ranks that hold no open rank."""
    return batch[~is_open[batch].any(axis=1)] if is_open.any() else batch


def listed(
    batches: Batches, shape: tuple[int, ...], axis: int, limit: int | None, deadline: Deadline
) -> Array:
    """The first `limit` rows of a search, or all. Each is as long as an axis of A, whose shape is given."""
    wanted = np.inf if limit is None else whole_number(limit, "limit", 1)
    # On a large matrix one step of the set-up can outlast the timeout, so the wait must be able to end.
    collect, is_large = partial(_collected, batches, shape[axis], wanted), prod(shape) > _SMALL
    return deadline.run(lambda: off_thread(collect) if is_large else collect())[:limit]


def _collected(batches: Batches, width: int, wanted: float) -> Array:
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
        check_time()
    return np.concatenate(found)
