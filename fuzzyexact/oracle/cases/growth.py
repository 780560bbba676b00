"""Making a small hard draft large, without changing its distance.

In a large random system hardly any one row or column matters, so a solver that drops some goes unnoticed.
Here the trap is set in a small draft, and harmless rows and columns go in front of it. They are either copies
of its first row and column, or a consistent system of their own with zeros beside it.
"""

from collections.abc import Callable
from math import gcd
from random import Random
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.oracle.cases.drafts import Draft
from fuzzyexact.oracle.cases.families import DECIDED_LAST, Family
from fuzzyexact.oracle.cases.families.structures import last_row_blocks

Shape = tuple[int, int, int]
"""The numbers of rows, columns and outputs."""
Growth = Callable[[Draft, Shape], None]

EDGES = (32, 64, 128, 256)
"""The sizes of common masks, blocks and narrow integers. Large cases go just past them."""
LONGEST = 300
"""No axis of a generated case is longer."""

_FILLER_VALUES = 1000


def flatten(draft: Draft) -> None:
    """Make all entries and unknowns one positive value, before a family sets its trap."""
    draft.A[:] = draft.x[:] = max(draft.A[0, 0], draft.unit - draft.gap)


def repeated(draft: Draft, shape: Shape) -> None:
    """Grow to the shape with copies of the first row, column and output, which all tie with one another."""
    lengths = zip(draft.shape, shape, strict=True)
    draft.select(*(np.maximum(np.arange(old - new, old), 0) for old, new in lengths))


def _behind_filler(draft: Draft, shape: Shape, arrange: Callable[[Array, Array], None]) -> None:
    """`arrange` gets the filler's matrix and unknowns, with all their values distinct, to change in place."""
    rows, columns, _ = draft.shape
    more_rows, more_columns = shape[0] - rows, shape[1] - columns
    repeated(draft, (rows, columns, shape[2]))
    # One seed stands for all the filler, which would be too many choices for Hypothesis to make.
    random, step = Random(draft.choose(0, 2**16)), draft.unit // gcd(draft.unit, _FILLER_VALUES)
    values = random.sample(range(step, draft.unit + 1, step), draft.unit // step)

    def filled(rows: int, columns: int, among: list[int]) -> Array:
        return np.resize(np.array(among, object), (rows, columns))

    A_last, x_last, b_last = draft.A, draft.x, draft.b
    draft.A, draft.x = filled(more_rows, more_columns, values), filled(more_columns, shape[2], values[-3:])
    draft.b = filled(more_rows, shape[2], [0])
    if draft.A.size:
        arrange(draft.A, draft.x)
        if draft.composition.operator.is_commutative:
            draft.x[0] = draft.unit  # The targets then differ as the entries do.
        draft.plant()
    draft.A = np.block(
        [[draft.A, filled(more_rows, columns, [0])], [filled(rows, more_columns, [0]), A_last]]
    )
    draft.x, draft.b = np.vstack([draft.x, x_last]), np.vstack([draft.b, b_last])
    draft.sides = np.vstack([filled(more_rows, shape[2], [0]), draft.sides])


def _filled_or_repeated(draft: Draft, shape: Shape, arrange: Callable[[Array, Array], None]) -> None:
    if shape[0] > draft.shape[0] and shape[1] > draft.shape[1]:
        _behind_filler(draft, shape, arrange)
    else:
        repeated(draft, shape)  # Without both rows and columns of its own, the filler would be all zeros.


def distinct(draft: Draft, shape: Shape) -> None:
    """Grow to the shape behind a consistent system whose entries all differ, as far as the decimals allow."""
    _filled_or_repeated(draft, shape, lambda A, x: None)


def single(draft: Draft, shape: Shape) -> None:
    """Like `distinct`, with one entry in each new row, so that the minimal solutions stay few."""

    def one_per_row(A: Array, x: Array) -> None:
        A *= np.arange(len(A))[:, None] % len(x) == np.arange(len(x))

    _filled_or_repeated(draft, shape, one_per_row)


def _leave_no_choice(A: Array, x: Array) -> None:
    """The first column alone serves the rows, and the first row holds all other columns at 0."""
    A[1:, 1:] = x[1:] = 0
    A[0, 0] *= len(x) == 1


def thin(draft: Draft, shape: Shape) -> None:
    """Grow behind one row and one column of distinct values, which give a search no more choices to try."""
    _behind_filler(draft, shape, _leave_no_choice)


def thin_tied(draft: Draft, shape: Shape) -> None:
    """Like `thin`, with one value throughout."""

    def tie(A: Array, x: Array) -> None:
        A[:] = A[0, 0]
        _leave_no_choice(A, x)

    _behind_filler(draft, shape, tie)


GROWTHS: list[Growth] = [repeated, distinct, single, thin, thin_tied]


class Large(NamedTuple):
    """A large case: its family, how it grows, which axes grow, and the size that they go just past."""

    family: Family
    growth: Growth
    axes: str
    """Some of n for the rows, m for the columns and p for the outputs."""
    edge: int

    def build(self, draft: Draft, room: int, most: Shape) -> None:
        """Set the trap in a small draft, and grow it. Its other axes get `room` more places for filler."""
        is_decided_last = self.family in DECIDED_LAST
        if is_decided_last and self.growth is repeated:
            flatten(draft)
        self.family(draft)

        def grown(axis: str, length: int) -> int:
            if axis not in self.axes:
                return length + room * (self.growth is not repeated)
            # Whatever decides the answer comes after the edge.
            return max(self.edge + (1 if is_decided_last else length), length)

        rows, columns, outputs = map(min, map(grown, "nmp", draft.shape), most)
        self.growth(draft, (rows, columns, outputs))
        if self.family is last_row_blocks:
            # The row that is blocked goes first, as far as can be from the row that blocks it.
            order = np.r_[np.roll(np.arange(rows - 1), 1), rows - 1]
            draft.select(order, np.arange(columns), np.arange(outputs))
