"""`Draft`: a matrix, hidden unknowns and targets, from which every kind of input is made.

A draft is in the engine's form max_j O(a_ij, x_j), and is complemented only on its way out. So a trap is
written once and serves every composition. Values are whole numerators over one denominator, `unit`, which
keeps them exact and within the allowed decimals.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.compositions import Composition
from fuzzyexact.equations import compose, system
from fuzzyexact.equations.complements import engine_vectors
from fuzzyexact.oracle.cases.choices import (
    Choose,
    Lengths,
    as_degrees,
    draw_columns,
    draw_palette,
    draw_positions,
    draw_rows,
)

TOLERANCE = Fraction(1, 10**9)
"""The default tolerance. What a solver must tell apart is built to differ by more."""

_CLOSEST_FACTORS = 1000
"""Values that will be multiplied are a thousandth or more apart. Otherwise their products could differ by
less than a sound float solver's tolerance."""


@cache
def multiplies(composition: Composition) -> bool:
    """Whether the operator multiplies or divides, so that A∘x can have more decimals than A and x."""
    terms = compose([[0.3], [0.7]], [[0.1, 0.9]], composition.name)
    return any((10 * term).denominator > 1 for row in terms.tolist() for term in row)


@cache
def _root(unit: int) -> int:
    """A divisor of `unit` near its square root, so that two factors can share the decimals."""
    candidates = [*range(1, 32), *(10**places for places in range(len(str(unit))))]
    return max(each for each in candidates if unit % each == 0 and each * each <= unit)


@dataclass
class Draft:
    """Raw material for every family, so that shrinking can change the family and keep the rest.

    There is a column of `x`, `b` and `sides` for each output. A trap is set in the last one.
    """

    composition: Composition
    choose: Choose
    unit: int
    """The numerator that stands for 1."""
    step: int
    """A small difference between two values of this draft."""
    gap: int
    """A larger one, from `step` to about half of `unit`."""
    A: Array
    x: Array
    b: Array
    sides: Array
    """Whether each target, if it is moved, goes down (−1), up (1) or stays (0)."""
    tolerance: Fraction = TOLERANCE
    """The solver need not tell apart two ratios that are this near."""

    def user_matrix(self, numerators: Array) -> FuzzyArray:
        """Entries of A, as a solver gets them."""
        flipped = self.composition.complements_matrix
        return as_degrees(self.unit - numerators if flipped else numerators, self.unit)

    def user_vectors(self, numerators: Array) -> FuzzyArray:
        """Unknowns or targets, as a solver gets them."""
        flipped = self.composition.complements_vectors
        return as_degrees(self.unit - numerators if flipped else numerators, self.unit)

    def clipped(self, numerators: Array) -> Array:
        """The values, brought into [0, 1]."""
        return np.minimum(np.maximum(numerators, 0), self.unit)

    def rounded_up(self, numerators: Array, parts: int) -> Array:
        """The values as multiples of 1/parts, or as they are if `unit` has no such parts."""
        step = self.unit // parts
        return numerators if self.unit % parts else -(-numerators // step) * step

    def tying(self, targets: Array) -> Array:
        """The entries of A at which a solver's formulas change branch, for these targets.

        A t-norm reaches a target from a = b upwards. An implication compares a with the target's complement.
        """
        return targets if self.composition.operator.is_commutative else self.unit - targets

    def is_exactly_solvable(self) -> bool:
        """Whether Δ is 0 for the last output."""
        A, b = self.user_matrix(self.A), self.user_vectors(self.b[:, -1])
        return system(A, b, self.composition.name).distance() == 0

    def _terms(self) -> tuple[Array, Array]:
        """Each O(a_ij, x_jk), rounded down to a numerator, and for each a_ij whether one was rounded."""
        entries, entry_at = np.unique(self.A, return_inverse=True)
        unknowns, unknown_at = np.unique(self.x, return_inverse=True)
        # A column composed with a row is the operator's table.
        column, row = self.user_matrix(entries[:, None]), self.user_vectors(unknowns[None])
        table = engine_vectors(self.composition, compose(column, row, self.composition.name))
        numerators, denominators = table.exact().split(object)
        scaled = numerators * self.unit
        cells = entry_at.reshape(*self.A.shape, 1), unknown_at.reshape(1, *self.x.shape)
        return (scaled // denominators)[cells], (scaled % denominators != 0)[cells].any(axis=2)

    def plant(self) -> None:
        """Set b to A∘x exactly. Where a term would have too many decimals, x and then A are made coarser."""
        terms, inexact = self._terms()
        if inexact.any():
            self.x = self.rounded_up(self.x, _root(self.unit))
            terms, inexact = self._terms()
        # The last resort always works, since O(1, x) is x.
        for parts in (self.unit // _root(self.unit), 10, 5, 2, 1):
            if not inexact.any():
                break
            self.A = np.where(inexact, self.rounded_up(self.A, parts), self.A)
            terms, inexact = self._terms()
        self.b = terms.max(axis=1)

    def select(self, rows: Array, columns: Array, outputs: Array) -> None:
        """Keep the given positions of each axis, in the given order. A position may come many times."""
        self.A, self.x = self.A[np.ix_(rows, columns)], self.x[np.ix_(columns, outputs)]
        self.b, self.sides = self.b[np.ix_(rows, outputs)], self.sides[np.ix_(rows, outputs)]

    @property
    def shape(self) -> tuple[int, int, int]:
        """The numbers of rows, columns and outputs."""
        return len(self.A), len(self.x), self.x.shape[1]

    def rotate(self) -> None:
        """Turn each axis by a drawn amount, so that a trap is not always in the same place."""
        self.select(*(np.roll(np.arange(length), self.choose(0, 11)) for length in self.shape))


def draw_draft(
    choose: Choose, composition: Composition, unit: int, step: int, shape: tuple[Lengths, ...]
) -> Draft:
    """A draft whose entries come from a few values, and whose targets are unrelated to its unknowns.

    Args:
        choose: The source of choices.
        composition: The meaning of A∘x.
        unit: The denominator of every value.
        step: A divisor of `unit`. The drawn values are multiples of it.
        shape: The lengths allowed for the rows, the columns and the outputs.

    Returns:
        The draft, for a family to shape.
    """
    rows, columns, outputs = shape
    width, depth = columns.most, outputs.most
    kept_columns, kept_outputs = draw_columns(choose, columns), draw_columns(choose, outputs)
    close = max(step, unit // _CLOSEST_FACTORS) if multiplies(composition) else step
    palette = draw_palette(choose, unit, step, close)
    if not composition.operator.is_commutative:
        # An implication changes branch where a + x = 1, so more of the values get their complements.
        palette[6:8] = unit - palette[3:5]
    gap = step * choose(1, max(1, unit // step // 2))
    x = palette[draw_positions(choose, width * depth)].reshape(width, depth)
    table = draw_rows(
        choose, rows, lambda: draw_positions(choose, width + depth) + [choose(0, 2) for _ in range(depth)]
    )
    entries, targets, sides = np.split(table, [width, width + depth], axis=1)
    moves = np.array([-1, 1, 0], object)[sides]
    draft = Draft(composition, choose, unit, close, gap, palette[entries], x, palette[targets], moves)
    draft.select(np.arange(len(table)), np.array(kept_columns), np.array(kept_outputs))
    return draft
