"""Families whose trap is in which rows and columns serve or block one another."""

from collections.abc import Callable
from functools import wraps

import numpy as np

from fuzzyexact.oracle.cases.choices import pick
from fuzzyexact.oracle.cases.drafts import Draft

Family = Callable[[Draft], None]


def unrelated(draft: Draft) -> None:
    """The targets have nothing to do with the matrix."""


def planted(draft: Draft) -> None:
    """b = A∘x."""
    draft.plant()


def scattered(draft: Draft) -> None:
    """Consistent, with many different values, since products and sums of 0, 1 and repeats seldom round."""
    count = draft.unit // draft.step
    # A stride near the golden section spreads evenly. The keys are values and not positions, so that
    # shrinking can drop a row or column and keep the rest.
    keys = (draft.gap + 7 * draft.b[:, -1:] + 4 * draft.x[:, -1]) // draft.step + draft.sides[:, -1:]
    draft.A = (draft.A // draft.step + keys * 618 * count // 1001) % count * draft.step + draft.step
    keys = (3 * draft.gap + 5 * draft.x) // draft.step
    draft.x = (draft.x // draft.step + keys * 618 * count // 1001) % count * draft.step + draft.step
    draft.plant()


def sparse(draft: Draft) -> None:
    """Mostly zeros, so that single entries decide. Half of these have their targets moved."""
    rows, columns = np.indices(draft.A.shape)
    draft.A[(rows + columns + draft.A // draft.step) % 3 != 0] = 0
    pick(draft.choose, [planted, noisy])(draft)


def many_solutions(draft: Draft) -> None:
    """Each row can be served by several columns, which makes for many minimal solutions."""
    is_used = draft.A // draft.step % 3 != 1
    if draft.composition.operator.is_commutative and draft.choose(0, 2) < 2:
        draft.A, draft.x[:] = is_used * draft.b[:, -1:], draft.unit
    else:
        draft.A, draft.x[:] = is_used.astype(object) * draft.unit, max(draft.x.max(), draft.gap)
    draft.plant()


def corrupted(draft: Draft) -> None:
    """Consistent but for one unrelated target."""
    target = draft.b[0, -1]
    draft.plant()
    draft.b[0, -1] = target


def noisy(draft: Draft) -> None:
    """Planted, with targets then moved by the gap."""
    draft.plant()
    draft.b = draft.clipped(draft.b + draft.sides * draft.gap)


def keep_below(draft: Draft, row: int, peak: int) -> None:
    """Lower a row until no x takes it above `peak`. Under an implication only zeros hold a row down."""
    draft.A[row] = np.minimum(draft.A[row], peak if draft.composition.operator.is_commutative else 0)


def inconsistent(family: Family) -> Family:
    """The same family, but where Δ would be 0 the first row is put out of reach or given a rival."""

    @wraps(family)
    def build(draft: Draft) -> None:
        family(draft)
        if not draft.is_exactly_solvable():
            return
        target = max(draft.b[0, -1], draft.gap)
        if len(draft.A) > 1 and (draft.sides[1, -1] or not draft.composition.operator.is_commutative):
            draft.A[1], draft.b[1, -1] = draft.A[0], target - draft.gap
        else:
            keep_below(draft, 0, target - draft.gap)
        draft.b[0, -1] = target

    return build


@inconsistent
def barely_inconsistent(draft: Draft) -> None:
    """Planted, with one target then moved by a single step."""
    draft.gap = draft.step
    draft.plant()
    draft.b[0, -1:] = draft.clipped(draft.b[0, -1:] + (draft.sides[0, -1] or 1) * draft.step)


def blocked_columns(draft: Draft) -> None:
    """Every column could serve the first row, and each is held down by a different one of the others."""
    rows, columns, _ = draft.shape
    if rows == 1:
        return
    target = max(draft.b[0, -1], 2 * draft.gap if 2 * draft.gap <= draft.unit else draft.gap)
    draft.b[:, -1] = np.minimum(draft.b[:, -1], target - draft.gap)
    draft.b[0, -1] = target
    strong = np.maximum(draft.A, target)
    for row in range(1, rows):
        keep_below(draft, row, draft.b[row, -1])
    groups = min(rows - 1, columns)
    blocks = np.arange(rows - 1)[:, None] % groups == np.arange(columns) % groups
    draft.A[0], draft.A[1:] = strong[0], np.where(blocks, strong[1:], draft.A[1:])


def last_row_out_of_reach(draft: Draft) -> None:
    """Consistent but for the last row, which no x takes high enough."""
    peak = min(draft.A[-1].max(), draft.unit - draft.gap)
    keep_below(draft, -1, peak)
    draft.plant()
    keep_below(draft, -1, peak)  # Planting may have rounded the row up.
    draft.b[-1, -1] = draft.A[-1].max() + draft.gap


def last_row_blocks(draft: Draft) -> None:
    """Consistent but for the last row, which repeats the first with a lower target."""
    draft.x[0, -1] = draft.A[0, 0] = max(draft.A[0, 0], draft.unit - draft.gap // 2)
    draft.A[-1] = draft.A[0]
    draft.plant()
    draft.b[-1, -1] = max(draft.b[0, -1] - draft.gap, 0)


def last_entry_serves(draft: Draft) -> None:
    """Consistent. The last row and the last unknown depend on the entry that they share, and on no other."""
    draft.A[-1], draft.A[:, -1] = 0, 0
    draft.A[-1, -1], draft.x[-1, -1] = draft.unit, draft.gap
    draft.plant()


def last_column_serves(draft: Draft) -> None:
    """Consistent, and only the last column can serve any row."""
    for row in range(len(draft.A)):
        keep_below(draft, row, max(draft.unit - 2 * draft.gap, 0))
    draft.A[:, -1], draft.x[-1, -1] = draft.unit, draft.unit - draft.gap
    draft.plant()


def shared_rows(draft: Draft) -> None:
    """A set cover: each column serves some of the rows, at one level, and does nothing for the others."""
    serves = np.array([[draft.choose(0, 1) for _ in row] for row in draft.A], object)
    draft.A = serves * draft.unit
    draft.x[:] = max(draft.x.max(), draft.step)
    draft.plant()
