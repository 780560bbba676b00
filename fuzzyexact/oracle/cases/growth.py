"""Making a small hard draft large, without changing its distance.

In a large random system hardly any one row or column matters, so a solver that drops some goes unnoticed.
Here the trap is set in a small draft, and harmless rows and columns go in front of it. They are either copies
of its first row and column, or a consistent system of their own with zeros beside it.
"""

from collections.abc import Callable
from math import gcd
from random import Random

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.oracle.cases.drafts import Draft

Shape = tuple[int, int, int]
"""The numbers of rows, columns and outputs."""
Growth = Callable[[Draft, Shape], None]

EDGES = (32, 64, 128, 256)
"""The sizes of common masks, blocks and narrow integers. Large cases go just past them."""

_FILLER_VALUES = 1000


def flatten(draft: Draft) -> None:
    """Make all entries and unknowns one positive value, before a family sets its trap."""
    draft.A[:] = draft.x[:] = max(draft.A[0, 0], draft.unit - draft.gap)


def repeated(draft: Draft, shape: Shape) -> None:
    """Grow to the shape with copies of the first row, column and output, which all tie with one another."""
    lengths = zip(draft.shape, shape, strict=True)
    draft.select(*(np.maximum(np.arange(old - new, old), 0) for old, new in lengths))


def _behind_filler(draft: Draft, shape: Shape, *, one_per_row: bool) -> None:
    rows, columns, _ = draft.shape
    more_rows, more_columns = shape[0] - rows, shape[1] - columns
    if not more_rows or not more_columns:
        repeated(draft, shape)  # The filler needs both rows and columns of its own.
        return
    repeated(draft, (rows, columns, shape[2]))
    # One seed stands for all the filler, which would be too many choices for Hypothesis to make.
    random, step = Random(draft.choose(0, 2**16)), draft.unit // gcd(draft.unit, _FILLER_VALUES)
    values = random.sample(range(step, draft.unit + 1, step), draft.unit // step)

    def filled(rows: int, columns: int, among: list[int]) -> Array:
        return np.resize(np.array(among, object), (rows, columns))

    A, x = filled(more_rows, more_columns, values), filled(more_columns, shape[2], values[-3:])
    if one_per_row:
        A *= np.arange(more_rows)[:, None] % more_columns == np.arange(more_columns)
    if draft.composition.operator.is_commutative:
        x[0] = draft.unit  # The targets then differ as the entries do.
    A_last, x_last, b_last = draft.A, draft.x, draft.b
    draft.A, draft.x = A, x
    draft.plant()
    draft.A = np.block(
        [[draft.A, filled(more_rows, columns, [0])], [filled(rows, more_columns, [0]), A_last]]
    )
    draft.x, draft.b = np.vstack([draft.x, x_last]), np.vstack([draft.b, b_last])
    draft.sides = np.vstack([filled(more_rows, shape[2], [0]), draft.sides])


def distinct(draft: Draft, shape: Shape) -> None:
    """Grow to the shape behind a consistent system whose entries all differ, as far as the decimals allow."""
    _behind_filler(draft, shape, one_per_row=False)


def single(draft: Draft, shape: Shape) -> None:
    """Like `distinct`, with one entry in each new row, so that the minimal solutions stay few."""
    _behind_filler(draft, shape, one_per_row=True)


GROWTHS: list[Growth] = [repeated, distinct, single]
