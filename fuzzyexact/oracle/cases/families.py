"""The families of hard cases. Each is a function that shapes a draft in place.

Random systems are almost never consistent and seldom tie, so most families plant a solution and then set one
trap. None rejects a draft. Where a draft is too small for the trap, or the operator has no such trap, the
family gives something simpler. That lets Hypothesis drop rows and columns freely.

Two quantities that a solver must tell apart are built to differ by well over 1e-9, the default tolerance.
"""

from collections.abc import Callable
from functools import wraps
from math import gcd

import numpy as np

from fuzzyexact.oracle.cases.choices import pick
from fuzzyexact.oracle.cases.drafts import Draft, multiplies

Family = Callable[[Draft], None]

_GAPS_TRIED = 25
# The few pairs of hundredths for which b + (a − b) falls short of a in float64.
_INEXACT_GAPS = [(a, b) for a in range(100) for b in range(a) if b / 100 + (a / 100 - b / 100) < a / 100]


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


def _keep_below(draft: Draft, row: int, peak: int) -> None:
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
            _keep_below(draft, 0, target - draft.gap)
        draft.b[0, -1] = target

    return build


@inconsistent
def barely_inconsistent(draft: Draft) -> None:
    """Planted, with one target then moved by a single step."""
    draft.gap = draft.step
    draft.plant()
    draft.b[0, -1:] = draft.clipped(draft.b[0, -1:] + (draft.sides[0, -1] or 1) * draft.step)


def entry_ties(draft: Draft) -> None:
    """Entries equal to their row's target. Under an operator that jumps there, Δ is often not attained."""
    pick(draft.choose, [planted, unrelated])(draft)
    ties = draft.tying(draft.b[:, -1:])
    # Some rows have no higher entry, so that the tie alone decides whether they are served.
    draft.A = np.where(draft.sides[:, -1:] < 0, np.minimum(draft.A, ties), draft.A)
    rows = np.flatnonzero(draft.sides[:, -1] <= 0)
    draft.A[rows, rows % len(draft.x)] = ties[rows, 0]


def lone_tie(draft: Draft) -> None:
    """Δ is 0, and one tie decides whether a solution exists. Under an operator that jumps, none does."""
    last_entry_serves(draft)
    draft.A[-1, -1] = draft.tying(draft.b[-1])[-1]


def _tie_and_peak(draft: Draft, column: int, gap: int) -> tuple[int, int]:
    """The entry that will equal b_k + Δ, and the most that the row which forces Δ will reach."""
    peak = min(draft.A[0, column], draft.unit - gap) if draft.composition.operator.is_commutative else 0
    return max(min(draft.b[1, -1], draft.unit - gap), gap), peak


def _treacherous_gap(draft: Draft, column: int) -> int:
    """The drawn gap or one soon after it, preferring one at which float64 falls short of the tie."""
    unit, step = draft.unit, draft.step
    for later in range(_GAPS_TRIED):
        gap = ((draft.gap // step - 1 + later) % max(1, unit // step // 2) + 1) * step
        tie, peak = _tie_and_peak(draft, column, gap)
        if (tie - gap) / unit + ((peak + gap) / unit - peak / unit) < tie / unit:
            return gap
    return draft.gap


def distance_ties(draft: Draft) -> None:
    """Δ is the gap, and an entry of the second row ties with b_k + Δ.

    The hidden x misses no row by more than the gap, and the first row lets no vector do better.
    """
    if len(draft.A) == 1:
        return
    is_t_norm = draft.composition.operator.is_commutative
    column = int(draft.x[:, -1].argmax())
    if is_t_norm:
        draft.x[column, -1] = draft.unit
    else:
        draft.A[:, column] = 0  # That unknown is left to the second row, which sits on the jump.
    draft.plant()
    gap = _treacherous_gap(draft, column)
    tie, peak = _tie_and_peak(draft, column, gap)
    if not draft.sides[1, -1]:  # The other rows tie too. Their rounding can make up for that of the first.
        draft.b = draft.clipped(draft.b + draft.sides * gap)
    _keep_below(draft, 1, tie)
    draft.b[1, -1] = tie - gap
    draft.A[1, column] = draft.tying(draft.b[1] + gap)[-1]
    if is_t_norm and not draft.sides[:2, -1].any() and tie + gap <= draft.unit:
        draft.A[0], draft.b[0, -1] = draft.A[1], tie + gap  # Two equal rows want different things.
    else:
        _keep_below(draft, 0, peak)
        draft.b[0, -1] = peak + gap


def costly_tie(draft: Draft) -> None:
    """A tie at Δ on an unknown that another row needs high, so that missing it costs a lot."""
    if len(draft.A) == 1 or draft.unit % 100:
        return distance_ties(draft)
    entry, target = pick(draft.choose, _INEXACT_GAPS)
    return _share_a_column(draft, [100, entry], [100, target], 100)


def rounding(draft: Draft) -> None:
    """What floats get wrong: a tie at Δ or, where the operator multiplies, a consistent system."""
    (scattered if multiplies(draft.composition) else distance_ties)(draft)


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
        _keep_below(draft, row, draft.b[row, -1])
    groups = min(rows - 1, columns)
    blocks = np.arange(rows - 1)[:, None] % groups == np.arange(columns) % groups
    draft.A[0], draft.A[1:] = strong[0], np.where(blocks, strong[1:], draft.A[1:])


def _coarsen(draft: Draft) -> None:
    """Round to one or two decimals, so that a later move in the last decimal is the only small difference."""
    parts = 10 if multiplies(draft.composition) else 100
    draft.A, draft.x, draft.b = (draft.rounded_up(each, parts) for each in (draft.A, draft.x, draft.b))
    if draft.unit % parts == 0:
        draft.step = draft.unit // parts
        draft.gap = max(draft.gap // draft.step, 1) * draft.step


def least_miss(draft: Draft) -> None:
    """Consistent but for one in the last decimal of a large target, which a relative tolerance hides."""
    _coarsen(draft)
    high, is_t_norm = draft.unit - draft.gap, draft.composition.operator.is_commutative
    _keep_below(draft, 0, high)
    draft.A[0, 0], draft.x[0, -1] = (high, draft.unit) if is_t_norm else (draft.unit, high)
    has_twin = len(draft.A) > 1 and (draft.sides[0, -1] < 0 or not is_t_norm)
    if has_twin:
        draft.A[1] = draft.A[0]
    draft.plant()
    draft.b[0, -1:] = draft.clipped(draft.b[0, -1:] + (-1 if has_twin else 1))


def near_ties(draft: Draft) -> None:
    """A system with exact ties, in which some values then move by one in the last decimal allowed."""
    _coarsen(draft)
    is_multiplied = multiplies(draft.composition)
    pick(draft.choose, [planted, entry_ties, many_solutions, *[distance_ties] * (not is_multiplied)])(draft)
    # Factors stay as they are, because two moved ones would put products only 1e-14 apart.
    if is_multiplied or not draft.choose(0, 2):
        draft.b = draft.clipped(draft.b + draft.sides)
    else:
        draft.A = draft.clipped(draft.A + (np.arange(len(draft.x)) + draft.sides[:, -1:]) % 3 - 1)
        pick(draft.choose, [unrelated, planted])(draft)


def _share_a_column(draft: Draft, entries: list[int], targets: list[int], parts: int) -> None:
    """Leave the first unknown to the first two rows, which ask the ratios `targets / entries` of it."""
    draft.A[:2], draft.A[:, 0] = 0, 0
    draft.plant()
    step = draft.unit // parts
    draft.A[:2, 0], draft.b[:2, -1] = ([step * value for value in each] for each in (entries, targets))
    if not draft.composition.operator.is_commutative:
        # Goguen's implication divides, so its unknown is the product of the entry and the target.
        draft.b[:2, -1] = draft.unit - draft.b[1::-1, -1]


def equal_ratios(draft: Draft) -> None:
    """Two rows ask the same ratio of one unknown, which often has no finite decimal, as 0.1/0.3 = 0.2/0.6."""
    parts = gcd(draft.unit, 100)
    if not multiplies(draft.composition) or len(draft.A) == 1 or parts < 2:
        return scattered(draft)
    below = draft.choose(2, min(parts, 13))
    above, factors = draft.choose(1, below - 1), [draft.choose(1, parts // below) for _ in range(2)]
    return _share_a_column(draft, [below * f for f in factors], [above * f for f in factors], parts)


def near_ratios(draft: Draft) -> None:
    """Two rows ask ratios as close as their decimals allow, as 0.5/0.501 and 0.499/0.5."""
    parts = gcd(draft.unit, pick(draft.choose, [1000, 10_000]))
    if not multiplies(draft.composition) or len(draft.A) == 1 or parts < 4:
        return near_ties(draft)
    first, second = draft.choose(parts // 2, parts), draft.choose(parts // 4, parts)
    while gcd(first, second) > 1:
        second -= 1
    # With these targets the cross products differ by exactly 1.
    target = pow(second, -1, first)
    return _share_a_column(draft, [first, second], [target, (target * second - 1) // first], parts)


def tiny_entry(draft: Draft) -> None:
    """The least positive entry, with a target of 0, holds an unknown at 0."""
    draft.x[0] = 0
    draft.A[0] = 0
    draft.plant()
    # Dividing by so small an entry would magnify a sound solver's rounding errors.
    draft.A[0, 0] = 1 if draft.composition.operator.is_lipschitz else draft.step


def last_row_out_of_reach(draft: Draft) -> None:
    """Consistent but for the last row, which no x takes high enough."""
    peak = min(draft.A[-1].max(), draft.unit - draft.gap)
    _keep_below(draft, -1, peak)
    draft.plant()
    draft.b[-1, -1] = min(draft.A[-1].max() + draft.gap, draft.unit)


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
        _keep_below(draft, row, max(draft.unit - 2 * draft.gap, 0))
    draft.A[:, -1], draft.x[-1, -1] = draft.unit, draft.unit - draft.gap
    draft.plant()


CONSISTENT: list[Family] = [planted, scattered, many_solutions, equal_ratios, last_entry_serves]
"""Families whose last output always has a solution."""

INCONSISTENT: list[Family] = [
    barely_inconsistent,
    *map(inconsistent, (unrelated, corrupted, noisy, blocked_columns, near_ratios, entry_ties)),
]
"""Families whose last output always has Δ > 0."""

MIXED: list[Family] = [
    *(unrelated, planted, rounding, least_miss, blocked_columns, many_solutions, near_ties, near_ratios),
    *(entry_ties, distance_ties, barely_inconsistent, scattered, noisy, equal_ratios, sparse, corrupted),
    *(tiny_entry, costly_tie, rounding, near_ties, blocked_columns, many_solutions, rounding, scattered),
    *(lone_tie, near_ties, blocked_columns, rounding, barely_inconsistent),
]
"""Families of all kinds, with the simplest first. Those whose traps seldom spring come more than once."""

DECIDED_LAST: list[Family] = [last_row_out_of_reach, last_entry_serves, last_row_blocks, last_column_serves]
"""Families in which the last row or column decides the answer, for making large."""

ROOM: dict[Family, tuple[int, int]] = {blocked_columns: (3, 2)}
"""The rows and columns that a trap needs, where that is more than most drafts have."""
