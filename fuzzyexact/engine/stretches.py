"""The maximum of a formula down each column of a frontier, without evaluating it on every record.

If the columns rise with b, nearly every entry is a record. But a record binds more as its entry rises and
its target falls. So none in a *stretch* of a column binds more than the stretch's last entry would with its
first target. If even that does not beat the best of the stretches' last records, the whole stretch can go.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays.intervals import Intervals
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.engine.filtering import Contest, Operands, enclosed, enclosed_maxima, holds
from fuzzyexact.engine.frontier import Frontier

_LENGTHS = (64, 8)  # They are tried in turn.
_LEAST_STRETCHES = 4  # For each column on average. Fewer leave too little to drop.
_FEW = 8000  # So many records take less time than one more contest.


class Binding(NamedTuple):
    """A formula that never falls as a record's entry rises or its target falls."""

    formula: Callable[..., Any]
    operands: Callable[[Frontier], Operands]
    """Its arguments for any records."""


class _Stretches:
    def __init__(self, frontier: Frontier, length: int) -> None:
        is_first = np.zeros(len(frontier.rows), bool)
        is_first[::length] = is_first[frontier.starts[:-1]] = True
        firsts = np.flatnonzero(is_first)
        self._frontier, self._lengths = frontier, np.diff(firsts, append=len(is_first))
        self._ends = firsts + self._lengths - 1
        self.lasts = frontier.only(self._ends)
        self.utmost = replace(self.lasts, rows=frontier.rows[firsts])

    def contending(self, binding: Binding) -> Frontier:
        """Records among which each column's maximum is sure to be."""
        (formula, operands), lasts = binding, self.lasts
        best = Contest(formula, operands(lasts), lasts.starts).winners()
        to_beat = best[lasts.columns]
        leaders = operands(replace(lasts, entries=lasts.entries[to_beat], rows=lasts.rows[to_beat]))
        count = len(leaders)
        may_win = holds(
            lambda *both: formula(*both[:count]) < formula(*both[count:]), [*leaders, *operands(self.utmost)]
        )
        is_kept = may_win.repeat(self._lengths)
        is_kept[self._ends[best]] = True
        return self._frontier.only(np.flatnonzero(is_kept))


def _is_long(frontier: Frontier, length: int) -> bool:
    return len(frontier.rows) > max(_FEW, _LEAST_STRETCHES * length * (len(frontier.starts) - 1))


def enclosed_column_maxima(binding: Binding, frontier: Frontier) -> Intervals:
    """Floats around the maximum in each column."""

    def maxima(records: Frontier) -> Intervals:
        return enclosed_maxima(enclosed(binding.formula, binding.operands(records)), records.starts)

    for length in _LENGTHS:
        if _is_long(frontier, length):
            stretches = _Stretches(frontier, length)
            return Intervals(maxima(stretches.lasts).low, maxima(stretches.utmost).high)
    return maxima(frontier)


class ColumnContest(Contest):
    """A contest among the records of each column."""

    def __init__(self, binding: Binding, frontier: Frontier) -> None:
        for length in _LENGTHS:
            if _is_long(frontier, length):
                frontier = _Stretches(frontier, length).contending(binding)
        super().__init__(binding.formula, binding.operands(frontier), frontier.starts)
        self._rows = frontier.rows

    def winning_rows(self) -> Array:
        """The row of a record that takes the maximum in each column."""
        return self._rows[self.winners()]
