"""The families of hard cases. Each is a function that shapes a draft in place.

Random systems are almost never consistent and seldom tie, so most families plant a solution and then set one
trap. None rejects a draft. Where a draft is too small for the trap, or the operator has no such trap, the
family gives something simpler. That lets Hypothesis drop rows and columns freely.
"""

from fuzzyexact.oracle.cases.families.structures import (
    Family,
    barely_inconsistent,
    blocked_columns,
    corrupted,
    inconsistent,
    last_column_serves,
    last_entry_serves,
    last_row_blocks,
    last_row_out_of_reach,
    many_solutions,
    noisy,
    planted,
    scattered,
    shared_rows,
    sparse,
    unrelated,
)
from fuzzyexact.oracle.cases.families.ties import (
    costly_tie,
    distance_ties,
    entry_ties,
    equal_ratios,
    least_miss,
    lone_tie,
    near_ratios,
    near_ties,
    rounding,
    served_near_ratios,
    small_values,
    tiny_entry,
)

__all__ = ["CONSISTENT", "DECIDED_LAST", "INCONSISTENT", "MIXED", "ROOM", "Family"]

CONSISTENT: list[Family] = [
    *(planted, scattered, many_solutions, equal_ratios, served_near_ratios),
    *(last_entry_serves, last_column_serves),
]
"""Families whose last output always has a solution."""

INCONSISTENT: list[Family] = [
    barely_inconsistent,
    *map(inconsistent, (unrelated, corrupted, noisy, blocked_columns, near_ratios, entry_ties, least_miss)),
    last_row_out_of_reach,
]
"""Families whose last output always has Δ > 0."""

MIXED: list[Family] = [
    *(unrelated, planted, rounding, least_miss, blocked_columns, many_solutions, near_ties, near_ratios),
    *(entry_ties, distance_ties, barely_inconsistent, scattered, noisy, equal_ratios, sparse, corrupted),
    *(tiny_entry, costly_tie, rounding, near_ties, blocked_columns, many_solutions, rounding, scattered),
    *(lone_tie, near_ties, blocked_columns, rounding, barely_inconsistent),
    *(small_values, served_near_ratios, served_near_ratios),
]
"""Families of all kinds, with the simplest first. Those whose traps seldom spring come more than once."""

DECIDED_LAST: list[Family] = [last_row_out_of_reach, last_entry_serves, last_row_blocks, last_column_serves]
"""Families in which the last row or column decides the answer, for making large."""

ROOM: dict[Family, tuple[int, int]] = {blocked_columns: (3, 2), shared_rows: (3, 3)}
"""The rows and columns that a trap needs, where that is more than most drafts have."""
