"""`Band`: the set {x ≤ top : A∘x ≥ floor}, which every solution set is.

Equations, tolerances and inequalities all keep A∘x between a floor and a ceiling. The ceiling is easy: it
holds exactly when x is at most one vector, `top`. The floor leaves a choice, since any one column may lift a
row to it. Column j *serves* row i if it does so at x_j = top_j, and its *need* there is the least x_j that
is enough. The ranks of the needs make a `Covering`, whose covers below `top` are the band's members. This
module does the arithmetic on the way to that problem and back. The searching is all in `search`.

Where the operator jumps, a need can be strict, and the band is then open at some of its corners. Only the
closed corners are minimal members, and a band that is not empty may have none. Under Gödel's operator,
the same goes for images.

The least vectors A∘x over the band, its minimal *images*, are found without listing its members. Meeting a
need lifts the other rows too, and `ImageSearch` finds the least ways to combine those lifts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from fuzzyexact.arrays.coded import Coded, at_least, constant, unify
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.engine.needs import Needs, floor_of, needs_of, past_steps
from fuzzyexact.engine.operators import OperatorFormulas
from fuzzyexact.engine.products import falls_short, greatest_below, image, reaches
from fuzzyexact.engine.ranking import ranked, tabulated
from fuzzyexact.errors import InputError
from fuzzyexact.search import covers
from fuzzyexact.search.covering import Covering, doubled
from fuzzyexact.search.deadline import Deadline, check_time, next_result, off_thread
from fuzzyexact.search.images import ImageSearch, JumpImageSearch

Result = TypeVar("Result")

MAX_GENERATOR_ENTRIES = 20_000_000

_SMALL = 10**7  # Entries times the longer side, which bounds the tables that a search's set-up makes.


def abandonable(job: Callable[[], Result], matrix: Coded) -> Result:
    """The result of a job on a matrix. If that is large, a deadline can end the wait in mid-step."""
    return job() if matrix.codes.size * max(matrix.shape) <= _SMALL else off_thread(job)


class _ImageProblem(NamedTuple):
    """The search for a band's minimal images, and how to read its results."""

    search: ImageSearch
    known: Coded
    """A vector that the caller passed in, on the scale of the results."""
    is_doubled: bool = False
    """Whether the search runs on doubled ranks, of which the odd ones are open."""

    def closed(self, ranks: Array) -> Coded:
        """The vectors in a batch of results that have no open end."""
        if self.is_doubled:
            ranks = (ranks[~(ranks & 1).any(axis=1)] >> 1).astype(self.known.codes.dtype)
        return Coded(ranks, self.known.scale)


class Band:
    """The x up to `top` for which A∘x is at least `target` less `tolerance`.

    Everything is worked out on first use. Only `is_empty` and `contains` accept an empty band. The methods
    that list yield batches with one vector in each row, and None in between while they work.

    Args:
        formulas: Those of the composition's operator.
        matrix: A.
        target: A vector with an entry for each row.
        tolerance: How far A∘x may stay below the target.
        top: The greatest x that the band's ceiling allows.
    """

    def __init__(
        self, formulas: OperatorFormulas, matrix: Coded, target: Coded, tolerance: Fraction, top: Coded
    ) -> None:
        self.formulas, self.matrix, self.top = formulas, matrix, top
        self._target, self._tolerance = target, tolerance

    def below(self, limits: Coded) -> Band:
        """The members with A∘x ≤ limits, for limits within the band's own."""
        top = greatest_below(self.formulas, self.matrix, limits)
        band = type(self)(self.formulas, self.matrix, self._target, self._tolerance, top)
        band._floor = self._floor
        return band

    def _reaches_floor(self, x: Coded) -> bool:
        return not falls_short(self.formulas, self.matrix, x, self._target, self._tolerance)[0].any()

    @cached_property
    def is_empty(self) -> bool:
        """Whether even `top` leaves some row below the floor."""
        return not self._reaches_floor(self.top)

    def contains(self, x: Coded) -> bool:
        """Whether x is a member."""
        return bool(at_least(self.top, x).all()) and self._reaches_floor(x)

    def raised(self, x: Coded, at_top: Array) -> Coded:
        """x, with the unknowns in a mask at their top."""
        x, top = unify([x, self.top])
        return Coded(np.where(at_top, top.codes, x.codes), top.scale)

    @cached_property
    def _floor(self) -> Coded:
        return floor_of(self._target, self._tolerance)

    @cached_property
    def _rows(self) -> Array:
        """The rows whose floor is above 0. Any x meets the others."""
        return np.flatnonzero(self._floor.codes)

    def _of_rows(self, rows: Array) -> tuple[Coded, Coded]:
        """Those rows of A, and their floor."""
        return self.matrix if len(rows) == len(self.matrix) else self.matrix[rows], self._floor[rows]

    @cached_property
    def _serves(self) -> Array:
        """Which columns serve each of `_rows`."""
        matrix, floor = self._of_rows(self._rows)
        return reaches(self.formulas, matrix, self.top, floor) if len(floor) else np.zeros(matrix.shape, bool)

    def _needs_of(self, rows: Array, serves: Array) -> Needs:
        return needs_of(self.formulas, *self._of_rows(rows), serves)

    @cached_property
    def _needs(self) -> Needs:
        return self._needs_of(self._rows, self._serves)

    @cached_property
    def covering(self) -> Covering:
        """The covering problem of the rows whose floor is above 0. See `degrees` for what its ranks mean."""
        return Covering(self._needs.values.codes, self._rows, self._needs.strict)

    def degrees(self, ranks: Array) -> Coded:
        """The degrees that some ranks of `covering.needs` stand for."""
        return Coded(ranks, self._needs.values.scale)

    @cached_property
    def lowest(self) -> Coded:
        """The infimum of each unknown over the band."""
        # Only a row that one column alone serves holds an unknown up, so the others need no ranking.
        alone = np.flatnonzero(covers.row_counts(self._serves) == 1)
        needs = self._needs_of(self._rows[alone], self._serves[alone]).values
        return Coded(needs.codes.max(axis=0, initial=0), needs.scale)

    def _started(self, search: Callable[[], Iterator[Result | None]]) -> Iterator[Result | None]:
        """What a search yields. Its first wait includes the set-up, so a deadline must be able to end it."""

        def start() -> tuple[Result | None, Iterator[Result | None]]:
            steps = search()
            return next_result(steps), steps

        first, rest = abandonable(start, self.matrix)
        yield first
        yield from rest

    def corner_batches(self) -> Iterator[tuple[Coded, Array] | None]:
        """Every corner once and in a fixed order, with a mask of the entries that x must exceed."""
        for ends in self._started(lambda: self.covering.corners()):
            yield None if ends is None else (self.degrees(ends.ranks), ends.is_open)

    def minimal_batches(self) -> Iterator[Coded | None]:
        """The minimal members, which are the closed corners, each once and in a fixed order."""
        for batch in self._started(lambda: self.covering.minimal()):
            yield None if batch is None else self.degrees(batch)

    def count_minimal(self, deadline: Deadline) -> int:
        """How many minimal members there are. Raises `TimeLimitError` past the deadline."""
        return deadline.run(lambda: abandonable(lambda: self.covering.count_minimal(), self.matrix))

    def _image_floor(self) -> tuple[Coded, Array]:
        """A vector below every image, and the rows of `covering.table` that must lift an image above it."""
        covering, even_only = self.covering, self.covering.has_strict_needs
        # The forced values lift some rows above their floor in every image.
        forced = self.degrees(covering.ends(covers.forced(covering.table, even_only=even_only)).ranks)
        floor, lifted = ranked(self._floor, image(self.formulas, self.matrix, forced))
        floor = Coded(np.maximum(floor.codes, lifted.codes), floor.scale)
        # A row leaves no choice worth making if one of its needs lifts nothing above that floor.
        table = covering.table[covers.open_rows(covering.table, even_only=even_only)]
        ends, free = covering.ends(table), greatest_below(self.formulas, self.matrix, floor)
        is_free = (table > 0) & at_least(free, self.degrees(ends.ranks))
        if even_only:
            is_free &= ~(ends.is_open & at_least(self.degrees(ends.ranks), free))
        check_time()
        return floor, table[~is_free.any(axis=1)]

    def _image_problem(self, known: Coded) -> _ImageProblem:
        floor, needs = self._image_floor()
        if self.formulas.selects or not len(needs):
            used = needs.any(axis=0)
            table, levels, floor, known = ranked(
                self.matrix[:, used], self.degrees(needs.max(axis=1)), floor, known
            )
            return _ImageProblem(
                ImageSearch(needs[:, used] > 0, levels.codes, table.codes, floor.codes), known
            )
        if not self.formulas.operator.attains_limits:
            return self._jump_problem(floor, needs, known)
        # Each distinct need becomes a column of its own, which holds all that it lifts.
        columns, choices = covers.distinct_needs(needs)
        if len(floor) * len(columns) > MAX_GENERATOR_ENTRIES:
            raise InputError(
                f"too large to search for minimal approximations: {len(floor):,} rows times {len(columns):,} "
                f"ways to satisfy them is beyond the limit of {MAX_GENERATOR_ENTRIES:,}"
            )
        matrix, x = self.matrix[:, columns], self.degrees(choices)
        lifts = tabulated(self.formulas.combine, matrix, x, reaches(self.formulas, matrix, x, floor))
        table, floor, known = ranked(lifts, floor, known)
        uncapped = np.full(len(needs), table.codes.max())
        return _ImageProblem(
            ImageSearch(needs[:, columns] == choices, uncapped, table.codes, floor.codes), known
        )

    def _jump_problem(self, floor: Coded, needs: Array, known: Coded) -> _ImageProblem:
        used = needs.any(axis=0)
        ranks, is_open = self.covering.ends(needs[:, used])
        jumps, levels, floor, known = ranked(
            self.matrix[:, used].complement(), self.degrees(ranks), floor, known
        )
        ends = [doubled(levels.codes, is_open), doubled(jumps.codes), doubled(floor.codes)]
        ends = [each.astype(np.result_type(*ends), copy=False) for each in ends]
        return _ImageProblem(JumpImageSearch(ranks > 0, *ends, even_only=True), known, is_doubled=True)

    def _quick_image(self) -> Coded:
        """A batch of one minimal image, in polynomial time, or of none if the one tried has an open end."""
        # Few choices are left below the image of any one member. The top meets every strict need.
        ranks, is_open = self.covering.ends(covers.any_cover(self.covering.table))
        member = self.degrees(ranks)
        if is_open.any():
            member = self.raised(member, is_open)
        problem = self.below(image(self.formulas, self.matrix, member))._image_problem(constant(0, 1))
        return problem.closed(np.asarray(next_result(problem.search.one())))

    def minimal_images(self) -> Iterator[Coded | None]:
        """The minimal vectors A∘x, each once. The first takes polynomial time, unless images can be open."""
        if self.formulas.after_step is None:
            return self._minimal_images()
        return _ClearBand(
            self.formulas, self.matrix, self._target, self._tolerance, self.top
        )._minimal_images()

    def _minimal_images(self) -> Iterator[Coded | None]:
        first = abandonable(self._quick_image, self.matrix)
        yield first if len(first) else None
        problem = abandonable(lambda: self._image_problem(first), self.matrix)
        for ranks in self._started(problem.search.all):
            if ranks is None:
                yield None
                continue
            batch = problem.closed(ranks)
            if len(first):
                batch = batch[(batch.codes != problem.known.codes).any(axis=1)]
            yield batch if len(batch) else None

    def minimal_with_minimal_images(self) -> Iterator[Coded | None]:
        """The minimal members x for which A∘x is a minimal image, an image at a time."""
        for images in self.minimal_images():
            if images is None:
                yield None
                continue
            for k in range(len(images)):
                yield from self.below(images[k]).minimal_batches()


class _ClearBand(Band):
    """Under an operator in steps, the members that stand clear of the open ends. They give every image."""

    def _needs_of(self, rows: Array, serves: Array) -> Needs:
        values, strict, _ = needs = super()._needs_of(rows, serves)
        return needs if strict is None else past_steps(values, strict, self.matrix)
