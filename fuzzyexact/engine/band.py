"""`Band`: the set {x ≤ top : A∘x ≥ floor}, which every solution set is."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

import numpy as np

from fuzzyexact.arrays.coded import Coded, constant, encode, unify
from fuzzyexact.arrays.rationals import Array, Rationals, maximum
from fuzzyexact.engine.operators import TNorm
from fuzzyexact.engine.products import apply, falls_short, greatest_below, reaches
from fuzzyexact.errors import InputError
from fuzzyexact.search import covers
from fuzzyexact.search.covering import Covering
from fuzzyexact.search.deadline import Deadline
from fuzzyexact.search.images import ImageSearch

MAX_GENERATOR_ENTRIES = 20_000_000


class Band:
    """The upper limit on A∘x is the same as a limit `top` on x. Only `is_empty` accepts an empty band.

    The floor is `target` less `tolerance`. It is worked out only if needed, which is slow on long floats.
    """

    def __init__(self, tnorm: TNorm, matrix: Coded, target: Coded, tolerance: Fraction, top: Coded) -> None:
        self.tnorm, self.matrix, self.top = tnorm, matrix, top
        self._target, self._tolerance = target, tolerance

    def below(self, limits: Coded) -> Band:
        """The members with A∘x ≤ limits, for limits within the band's own."""
        top = greatest_below(self.tnorm, self.matrix, limits)
        return Band(self.tnorm, self.matrix, self._target, self._tolerance, top)

    def _lifts(self, x: Coded) -> bool:
        return not falls_short(self.tnorm, self.matrix, x, self._target, self._tolerance)[0].any()

    @cached_property
    def is_empty(self) -> bool:
        return not self._lifts(self.top)

    def contains(self, x: Coded) -> bool:
        return bool((x.exact() <= self.top.exact()).all()) and self._lifts(x)

    @cached_property
    def _floor(self) -> Rationals:
        return maximum(self._target.exact() - self._tolerance, 0)

    @cached_property
    def _covering(self) -> tuple[Coded, Coded, Array]:
        """The rows of A whose floor is above 0, that floor, and which columns can lift each to it."""
        rows = np.flatnonzero(self._floor > 0)
        matrix = self.matrix if len(rows) == len(self.matrix) else self.matrix[rows]
        if not len(rows):
            return matrix, self._target[rows], np.zeros(matrix.shape, bool)
        floor = encode(self._floor[rows])
        return matrix, floor, reaches(self.tnorm, matrix, self.top, floor)

    def _needs_of(self, matrix: Coded, floor: Coded, covering: Array) -> Coded:
        """The table of `covers`. Code 0 stands for 0."""
        zero = constant(0, self.matrix.shape[1])
        if not len(matrix):
            return zero[None][:0]
        if self.tnorm.selects:
            floor, _ = unify([floor, zero])
            return Coded(covering * floor.codes[:, None], floor.scale)
        i, j = np.nonzero(covering)
        least, _ = unify([encode(self.tnorm.least(matrix[i, j].exact(), floor[i].exact())), zero])
        needs = np.zeros(covering.shape, least.codes.dtype)
        needs[i, j] = least.codes
        return Coded(needs, least.scale)

    @cached_property
    def _needs(self) -> Coded:
        return self._needs_of(*self._covering)

    @cached_property
    def covering(self) -> Covering:
        return Covering(self._needs.codes, np.flatnonzero(self._floor > 0))

    def _vector(self, ranks: Array) -> Coded:
        return Coded(ranks, self._needs.scale)

    @cached_property
    def lowest(self) -> Coded:
        matrix, floor, covering = self._covering
        alone = np.flatnonzero(covers.row_counts(covering) == 1)
        needs = self._needs_of(matrix[alone], floor[alone], covering[alone])
        return Coded(covers.forced(needs.codes), needs.scale)

    def minimal_batches(self) -> Iterator[Coded | None]:
        for batch in self.covering.minimal():
            yield None if batch is None else self._vector(batch)

    def count_minimal(self, deadline: Deadline) -> int:
        return deadline.run(self.covering.count_minimal)

    def _image_search(self) -> tuple[ImageSearch, Coded]:
        """The search for minimal A∘x, and its floor, on whose scale its results are."""
        tnorm, needs = self.tnorm, self._needs.codes
        floor = encode(maximum(self._floor, apply(tnorm, self.matrix, self._vector(covers.forced(needs)))))
        needs = needs[covers.open_rows(needs)]
        free, wanted = unify([greatest_below(tnorm, self.matrix, floor), self._vector(needs)])
        needs = needs[~((needs > 0) & (wanted.codes <= free.codes)).any(axis=1)]
        if tnorm.selects or not len(needs):
            used = needs.any(axis=0)
            table, levels, floor, _ = unify(
                [self.matrix[:, used], self._vector(needs.max(axis=1)), floor, constant(0, 1)]
            )
            return ImageSearch(needs[:, used] > 0, levels.codes, table.codes, floor.codes), floor
        # Each distinct need becomes a column of its own, holding its whole generator.
        columns, values = covers.distinct_needs(needs)
        if len(floor) * len(columns) > MAX_GENERATOR_ENTRIES:
            raise InputError(
                f"too large to search for minimal approximations: {len(floor):,} rows times {len(columns):,} "
                f"ways to satisfy them is beyond the limit of {MAX_GENERATOR_ENTRIES:,}"
            )
        k, choice = np.nonzero(reaches(tnorm, self.matrix[:, columns], self._vector(values), floor))
        lifted = tnorm.combine(self.matrix[k, columns[choice]].exact(), self._vector(values[choice]).exact())
        entries, floor, _ = unify([encode(lifted), floor, constant(0, 1)])
        generators = np.zeros((len(floor), len(columns)), entries.codes.dtype)
        generators[k, choice] = entries.codes
        tops = np.full(len(needs), generators.max())
        return ImageSearch(needs[:, columns] == values, tops, generators, floor.codes), floor

    def minimal_images(self) -> Iterator[Coded | None]:
        """Batches of minimal vectors A∘x, with None while working. The first takes polynomial time."""
        some = self._vector(covers.any_cover(self._needs.codes))
        search, floor = self.below(encode(apply(self.tnorm, self.matrix, some)))._image_search()
        for codes in search.one():
            yield None if codes is None else (first := Coded(codes, floor.scale))
        search, floor = self._image_search()
        estimates, slack = first.estimates(), first.scale.error + floor.scale.error
        for codes in search.all():
            if codes is None:
                yield None
                continue
            # Minimal vectors do not lie below one another, so one that does is the first again.
            batch = Coded(codes, floor.scale)
            again = np.asarray((batch.estimates() <= estimates + slack).all(axis=1))
            if again.any():
                again[again] = (batch[again].exact() <= first.exact()).all(axis=1)
            yield None if again.all() else batch[~again]
