"""`Band`: the set {x ≤ top : A∘x ≥ floor}, which every solution set is.

Equations, tolerances and inequalities all keep A∘x between a floor and a ceiling. The ceiling is easy: it
holds exactly when x is at most one vector, `top`. The floor leaves a choice, since any one column may lift a
row to it. Column j *serves* row i if it does so at x_j = top_j, and its *need* there is the least x_j that
is enough. The ranks of the needs make a `Covering`, whose covers below `top` are the band's members. This
module does the arithmetic on the way to that problem and back. The searching is all in `search`.

The least vectors A∘x over the band, its minimal *images*, are found without listing its members. Meeting a
need lifts the other rows too, and `ImageSearch` finds the least ways to combine those lifts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from operator import sub
from typing import TypeVar

import numpy as np

from fuzzyexact.arrays.coded import Coded, at_least, constant
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.engine.operators import OperatorFormulas
from fuzzyexact.engine.products import falls_short, greatest_below, image, reaches
from fuzzyexact.engine.ranking import ranked, tabulated
from fuzzyexact.errors import InputError
from fuzzyexact.search import covers
from fuzzyexact.search.covering import Covering
from fuzzyexact.search.deadline import Deadline, check_time, next_result, off_thread
from fuzzyexact.search.images import ImageSearch

Result = TypeVar("Result")

MAX_GENERATOR_ENTRIES = 20_000_000

_SMALL = 10_000  # Entries. On so few, no step of a search's set-up takes long.


def abandonable(job: Callable[[], Result], matrix: Coded) -> Result:
    """The result of a job on a matrix. If that is large, a deadline can end the wait in mid-step."""
    return job() if matrix.codes.size <= _SMALL else off_thread(job)


def floor_of(target: Coded, tolerance: Fraction) -> Coded:
    """The target less the tolerance, or 0 where that is negative, on a scale where code 0 stands for 0."""
    if not tolerance:
        return ranked(target)[0]
    margin = constant(tolerance, 1)
    return ranked(tabulated(sub, target, margin, ~at_least(margin, target)))[0]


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
        band = Band(self.formulas, self.matrix, self._target, self._tolerance, top)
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

    def _needs_of(self, rows: Array, serves: Array) -> Coded:
        """The needs of some rows, with code 0 where a column does not serve."""
        if self.formulas.selects:
            return Coded(serves * self._floor.codes[rows, None], self._floor.scale)
        matrix, floor = self._of_rows(rows)
        return ranked(tabulated(self.formulas.least, matrix, floor[:, None], serves))[0]

    @cached_property
    def _needs(self) -> Coded:
        return self._needs_of(self._rows, self._serves)

    @cached_property
    def covering(self) -> Covering:
        """The covering problem of the rows whose floor is above 0. See `degrees` for what its ranks mean."""
        return Covering(self._needs.codes, self._rows)

    def degrees(self, ranks: Array) -> Coded:
        """The degrees that some ranks of `covering` stand for."""
        return Coded(ranks, self._needs.scale)

    @cached_property
    def lowest(self) -> Coded:
        """The infimum of each unknown over the band."""
        # Only a row that one column alone serves holds an unknown up, so the others need no ranking.
        alone = np.flatnonzero(covers.row_counts(self._serves) == 1)
        needs = self._needs_of(self._rows[alone], self._serves[alone])
        return Coded(needs.codes.max(axis=0, initial=0), needs.scale)

    def _started(self, search: Callable[[], Iterator[Array | None]]) -> Iterator[Array | None]:
        """What a search yields. Its first wait includes the set-up, so a deadline must be able to end it."""

        def start() -> tuple[Array | None, Iterator[Array | None]]:
            steps = search()
            return next_result(steps), steps

        first, rest = abandonable(start, self.matrix)
        yield first
        yield from rest

    def minimal_batches(self) -> Iterator[Coded | None]:
        """The minimal members, each once and in a fixed order."""
        for batch in self._started(lambda: self.covering.minimal()):
            yield None if batch is None else self.degrees(batch)

    def count_minimal(self, deadline: Deadline) -> int:
        """How many minimal members there are. Raises `TimeLimitError` past the deadline."""
        return deadline.run(lambda: abandonable(lambda: self.covering.count_minimal(), self.matrix))

    def _image_search(self, known: Coded) -> tuple[ImageSearch, Coded]:
        """The search for minimal images, and the vector `known` on the scale of its results."""
        formulas, needs = self.formulas, self.covering.needs
        # The forced values lift some rows above their floor in every image.
        floor, lifted = ranked(self._floor, image(formulas, self.matrix, self.degrees(covers.forced(needs))))
        floor = Coded(np.maximum(floor.codes, lifted.codes), floor.scale)
        # A row leaves no choice worth making if one of its needs lifts nothing above that floor.
        needs, free = needs[covers.open_rows(needs)], greatest_below(formulas, self.matrix, floor)
        needs = needs[~((needs > 0) & at_least(free, self.degrees(needs))).any(axis=1)]
        check_time()
        if formulas.selects or not len(needs):
            used = needs.any(axis=0)
            table, levels, floor, known = ranked(
                self.matrix[:, used], self.degrees(needs.max(axis=1)), floor, known
            )
            return ImageSearch(needs[:, used] > 0, levels.codes, table.codes, floor.codes), known
        # Each distinct need becomes a column of its own, which holds all that it lifts.
        columns, ranks = covers.distinct_needs(needs)
        if len(floor) * len(columns) > MAX_GENERATOR_ENTRIES:
            raise InputError(
                f"too large to search for minimal approximations: {len(floor):,} rows times {len(columns):,} "
                f"ways to satisfy them is beyond the limit of {MAX_GENERATOR_ENTRIES:,}"
            )
        matrix, x = self.matrix[:, columns], self.degrees(ranks)
        lifts = tabulated(formulas.combine, matrix, x, reaches(formulas, matrix, x, floor))
        table, floor, known = ranked(lifts, floor, known)
        uncapped = np.full(len(needs), table.codes.max())
        return ImageSearch(needs[:, columns] == ranks, uncapped, table.codes, floor.codes), known

    def _one_image(self) -> Coded:
        """A batch of one minimal image. Few choices are left below the image of any one cover."""
        cover = self.degrees(covers.any_cover(self.covering.needs))
        search, zero = self.below(image(self.formulas, self.matrix, cover))._image_search(constant(0, 1))
        return Coded(np.asarray(next_result(search.one())), zero.scale)

    def minimal_images(self) -> Iterator[Coded | None]:
        """The minimal vectors A∘x, each once. The first takes polynomial time."""
        found = abandonable(self._one_image, self.matrix)
        yield found
        search, first = abandonable(lambda: self._image_search(found), self.matrix)
        for codes in self._started(search.all):
            others = None if codes is None else codes[(codes != first.codes).any(axis=1)]
            yield Coded(others, first.scale) if others is not None and len(others) else None

    def minimal_with_minimal_images(self) -> Iterator[Coded | None]:
        """The minimal members x for which A∘x is a minimal image, an image at a time."""
        for images in self.minimal_images():
            if images is None:
                yield None
                continue
            for k in range(len(images)):
                yield from self.below(images[k]).minimal_batches()
