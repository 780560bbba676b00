"""Families whose trap is in the numbers: two are equal, or nearly so.

Two quantities that a solver must tell apart are built to differ by more than its tolerance.
"""

from math import gcd

import numpy as np

from fuzzyexact.oracle.cases.choices import pick
from fuzzyexact.oracle.cases.drafts import Draft, multiplies
from fuzzyexact.oracle.cases.families.structures import (
    keep_below,
    last_entry_serves,
    many_solutions,
    planted,
    scattered,
    unrelated,
)

_GAPS_TRIED = 25
_RATIO_PLACES = (3, 7, 4, 7, 5, 6)
# The few pairs of hundredths for which b + (a − b) falls short of a in float64.
_INEXACT_GAPS = [(a, b) for a in range(100) for b in range(a) if b / 100 + (a / 100 - b / 100) < a / 100]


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
    keep_below(draft, 1, tie)
    draft.b[1, -1] = tie - gap
    draft.A[1, column] = draft.tying(draft.b[1] + gap)[-1]
    if is_t_norm and not draft.sides[:2, -1].any() and tie + gap <= draft.unit:
        draft.A[0], draft.b[0, -1] = draft.A[1], tie + gap  # Two equal rows want different things.
    else:
        keep_below(draft, 0, peak)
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
    # The first row holds down only the first unknown, and no other row needs that one any higher.
    draft.A[0], draft.A[:, 0] = 0, np.minimum(draft.A[:, 0], high)
    draft.A[0, 0], draft.x[0, -1] = (high, draft.unit) if is_t_norm else (draft.unit, high)
    has_twin = len(draft.A) > 1 and (draft.sides[0, -1] < 0 or not is_t_norm)
    if has_twin:
        draft.A[1] = draft.A[0]
    draft.plant()
    draft.b[0, -1:] = draft.clipped(draft.b[0, -1:] + (-1 if has_twin else 1))


def _move_entries(draft: Draft) -> None:
    draft.A = draft.clipped(draft.A + (np.arange(len(draft.x)) + draft.sides[:, -1:]) % 3 - 1)


def near_ties(draft: Draft) -> None:
    """A system with exact ties, in which some values then move by one in the last decimal allowed."""
    _coarsen(draft)
    is_multiplied = multiplies(draft.composition)
    pick(draft.choose, [planted, entry_ties, many_solutions, *[distance_ties] * (not is_multiplied)])(draft)
    # Factors stay as they are, because two moved ones would put products only 1e-14 apart.
    if is_multiplied or not draft.choose(0, 2):
        draft.b = draft.clipped(draft.b + draft.sides)
    else:
        _move_entries(draft)
        pick(draft.choose, [unrelated, planted])(draft)


def near_entries(draft: Draft) -> None:
    """Consistent. Entries miss a tie by one in the last decimal allowed, unless they are factors."""
    _coarsen(draft)
    if not multiplies(draft.composition):
        _move_entries(draft)
    draft.plant()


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


def _can_share_a_column(draft: Draft) -> bool:
    return multiplies(draft.composition) and len(draft.A) > 1 and gcd(draft.unit, 1000) >= 4


def near_ratios(draft: Draft) -> None:
    """Two rows ask ratios as close as their decimals and the tolerance allow, as 0.5/0.501 and 0.499/0.5."""
    parts = gcd(draft.unit, 10 ** pick(draft.choose, _RATIO_PLACES))
    if not _can_share_a_column(draft):
        return near_ties(draft)
    first, second = draft.choose(parts // 2, parts), draft.choose(parts // 4, parts)
    while gcd(first, second) > 1:
        second -= 1
    # With these targets the cross products differ by exactly `apart`, and Δ is above four tolerances.
    apart = int(4 * draft.tolerance * parts * (first + second)) + 1
    target = apart * pow(second, -1, first) % first
    return _share_a_column(draft, [first, second], [target, (target * second - apart) // first], parts)


def served_near_ratios(draft: Draft) -> None:
    """Near ratios in a consistent system: another unknown serves the row whose ratio loses."""
    if not _can_share_a_column(draft) or len(draft.x) == 1:
        return near_entries(draft)
    draft.A[:, -1] = 0
    near_ratios(draft)
    draft.A[0, -1] = draft.unit
    return None


def small_values(draft: Draft) -> None:
    """Consistent, with every entry and unknown so small that their products are below 1e-6."""
    draft.A, draft.x = (draft.A // draft.step % 4, draft.x // draft.step % 3 + 1)
    draft.A[0, 0] = max(draft.A[0, 0], 1)
    finer, coarser = max(draft.unit // 10_000, 1), max(draft.unit // 1000, 1)
    if draft.composition.operator.is_commutative:
        draft.A, draft.x = draft.A * finer, draft.x * coarser
    else:
        # An implication divides the unknown's complement by the entry, so that is the smaller of the two.
        draft.A, draft.x = draft.A * coarser, draft.unit - draft.x * finer
    draft.A, draft.x = draft.clipped(draft.A), draft.clipped(draft.x)
    draft.plant()


def tiny_entry(draft: Draft) -> None:
    """The least positive entry, with a target of 0, holds an unknown at 0."""
    draft.x[0] = 0
    draft.A[0] = 0
    draft.plant()
    # Dividing by so small an entry would magnify a sound solver's rounding errors.
    draft.A[0, 0] = 1 if draft.composition.operator.is_lipschitz else draft.step
