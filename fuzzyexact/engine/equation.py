"""`Equation`: A∘x = b, and its Chebyshev distance Δ.

Allow every row an error d. The greatest x that keeps A∘x ≤ b + d is one residual away, and a row fails if
that x leaves it below b_i − d (eq. 21). The least d at which row i does not fail is δ_i, and Δ is the
greatest δ_i. One δ_i takes only the frontier of A: it is the least, over the columns, of what it costs to
serve the row from that column (eq. 23).

So Δ needs no n²m loop. Start from δ_i of one row, and raise it to that of a row that still fails, until
none does. The row that falls furthest short is nearly always the best guess. After a few rounds every other
pick is random, which halves the failing rows on average, so any input takes O(log n) expected rounds of
O(nm). For decimals under the minimum, one sweep of `crossings` finishes the last few rows, which is quicker
than the rounds. For long numbers, `guesses` runs the rounds in floats first, to pick the row.

Under Gödel's operator δ_i is an infimum, and a row can still fail at it. Such a row passes as soon as the
error is any greater, because some unknown then moves past the jump. The search for Δ counts it as passing.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from fuzzyexact.arrays.coded import Coded, at_least, constant, encode
from fuzzyexact.arrays.rationals import Array, Rationals, minimum
from fuzzyexact.engine.crossings import distances_on_a_grid
from fuzzyexact.engine.filtering import (
    Operands,
    holds,
    is_cheap,
    row_maxima,
    winners,
)
from fuzzyexact.engine.frontier import Frontier, rising
from fuzzyexact.engine.guesses import likely_worst
from fuzzyexact.engine.operators import OperatorFormulas
from fuzzyexact.engine.products import (
    column_frontier,
    falls_short,
    is_past_jump,
    lowest_caps,
    residuate,
    worst_gap,
)
from fuzzyexact.engine.stretches import Binding, ColumnContest, enclosed_column_maxima

DIRECT_TERMS = 8000  # Up to this many σ terms, evaluating them all at once beats any cleverness.
_GUESSED_ROUNDS = 4
_SWEPT_ROWS = range(3, 300)  # Fewer failing rows take a round or two; more are quicker thinned out first.
_EVERY_ROW = slice(None)


def _greatest(distances: Rationals, rows: Array) -> tuple[Fraction, int]:
    """The greatest of some rows' distances, and its row."""
    best = winners(distances, np.array([0, len(rows)]))
    return distances[best].fractions()[0], int(rows[best[0]])


class Equation:
    """max_j O(a_ij, x_j) = b_i, for the operator O whose formulas are given."""

    def __init__(self, formulas: OperatorFormulas, matrix: Coded, target: Coded) -> None:
        self.formulas, self.matrix, self.target = formulas, matrix, target
        self._last: tuple[Fraction, Coded] | None = None

    def restricted(self, rows: Array) -> Equation:
        """The equation of some rows alone."""
        return Equation(self.formulas, self.matrix[rows], self.target[rows])

    @cached_property
    def frontier(self) -> Frontier:
        """Shifting b keeps its order, so one frontier serves every tolerance."""
        return column_frontier(self.matrix, self.target)

    @cached_property
    def exact_target(self) -> Rationals:
        """b, decoded."""
        return self.target.exact()

    def greatest(self, tolerance: Fraction) -> Coded:
        """The greatest x with A∘x ≤ b + tolerance."""
        last = self._last  # Finding Δ ends with this very vector.
        if last is None or last[0] != tolerance:
            last = self._last = tolerance, residuate(self.formulas, self.frontier, self.target, tolerance)
        return last[1]

    def failing(self, tolerance: Fraction) -> Array:
        """The rows that fail eq. 21: those with δ_i > tolerance, and those that have it as a mere infimum."""
        return np.flatnonzero(self._falls_short(tolerance, _EVERY_ROW)[0])

    def _falls_short(self, tolerance: Fraction, rows: Array | slice) -> tuple[Array, Array]:
        return falls_short(
            self.formulas, self.matrix[rows], self.greatest(tolerance), self.target[rows], tolerance
        )

    def approached(self, tolerance: Fraction) -> Array:
        """The columns whose greatest value rises as soon as the tolerance does, if O has jumps to pass."""
        if self.formulas.operator.attains_limits:
            return np.empty(0, np.intp)
        top, frontier = self.greatest(tolerance), self.frontier
        # An unknown stays put at 1, and at the jump of a row whose own limit is still below it.
        records = np.flatnonzero(is_past_jump(frontier.entries, top[frontier.columns]))
        columns, firsts = np.unique(frontier.columns[records], return_index=True)
        records = records[firsts]  # These have the lowest limits.
        stays = at_least(top, constant(1, 1))
        if len(records):
            operands: Operands = [self.target[frontier.rows[records]], Rationals.of(tolerance), top[columns]]
            stays[columns[holds(lambda target, margin, x: target + margin < x, operands)]] = True
        return np.flatnonzero(~stays)

    def _pass_just_above(self, tolerance: Fraction, rows: Array) -> Array:
        """Which of some failing rows pass at any greater tolerance."""
        columns = self.approached(tolerance)
        if not len(columns):
            return np.zeros(len(rows), bool)
        top = self.greatest(tolerance)[columns]
        is_high_enough = at_least(encode(minimum(top.exact() + tolerance, 1)), self.target[rows, None])
        return np.any(is_high_enough & is_past_jump(self.matrix[rows][:, columns], top), axis=1)

    def binding_rows(self, tolerance: Fraction) -> Array:
        """For each column, a row that sets its greatest value."""
        return lowest_caps(self.formulas, self.frontier, self.target, tolerance).winning_rows()

    @cached_property
    def is_attained(self) -> bool:
        """Whether some x has the error Δ."""
        return self.formulas.operator.attains_limits or not len(self.failing(self.worst[0]))

    def error(self, x: Coded) -> Fraction:
        """max_i |(A∘x)_i − b_i|."""
        return worst_gap(self.formulas, self.matrix, x, self.target)

    def _against(self, formula: Callable[..., Any], entries: Coded, row: int) -> Binding:
        """σ or the clash of a row with the records, given the row's entries in their columns."""
        b = self.target
        return Binding(formula, lambda each: [entries[each.columns], b[[row]], each.entries, b[each.rows]])

    def opponents(self, row: int, columns: Array) -> Array:
        """For each of some columns, the row that most opposes its serving `row`."""
        clash = self._against(self.formulas.clash, self.matrix[row, columns], row)
        return ColumnContest(clash, self.frontier.within(columns)).winning_rows()

    def row_distance(self, row: int) -> Fraction:
        """δ_i for one row."""
        formulas, frontier = self.formulas, self.frontier
        entries, target = self.matrix[row], self.target[[row]]
        sigma = self._against(formulas.sigma, entries, row)
        if not is_cheap(formulas.clash, sigma.operands(frontier)):
            # Only the columns that may be the cheapest need their exact cost.
            costs = enclosed_column_maxima(sigma, frontier)
            columns = np.flatnonzero(~(costs.low > np.fmin.reduce(costs.high)))
            entries, frontier = entries[columns], frontier.within(columns)
        clashes = ColumnContest(self._against(formulas.clash, entries, row), frontier).maxima()
        return -row_maxima(-formulas.cost(entries.exact(), target.exact(), clashes)[None]).fractions()[0]

    def direct_row_distances(self) -> Rationals | None:
        """Every δ_i straight from eq. 23, if the system is small and its numbers are short."""
        height, width = self.matrix.shape
        if height * height * width > DIRECT_TERMS:
            return None
        A, b = self.matrix.exact(), self.exact_target
        if not (A.is_plain and b.is_plain):
            return None
        terms = self.formulas.sigma(A[:, :, None], b[:, None, None], self.matrix.T.exact(), b)
        return -row_maxima(-row_maxima(terms))

    def swept_row_distances(self, rows: Array) -> Rationals | None:
        """The δ_i of some rows in the rising order of b, if one sweep in machine integers gives them all."""
        if not self.formulas.selects:
            return None
        return distances_on_a_grid(self.matrix, self.target, self.frontier, rows)

    @cached_property
    def worst(self) -> tuple[Fraction, int]:
        """Δ, and a row with δ_i = Δ."""
        if distances := self.direct_row_distances():
            return _greatest(distances, np.arange(len(distances)))
        generator = random.Random(0)
        rows, row = np.arange(len(self.target)), int(self.target.codes.argmax())
        for rounds in count():
            distance = self.row_distance(row)
            short, amounts = self._falls_short(distance, rows if rounds else _EVERY_ROW)
            if not self.formulas.operator.attains_limits and short.any():
                short[short.copy()] = ~self._pass_just_above(distance, rows[short])
            rows = rows[short]
            if not len(rows):
                break
            if len(rows) in _SWEPT_ROWS:
                in_order = rows[rising(self.target[rows])]
                if distances := self.swept_row_distances(in_order):
                    return _greatest(distances, in_order)
            at_random = rounds >= _GUESSED_ROUNDS and rounds % 2 == 0
            row = int(rows[generator.randrange(len(rows)) if at_random else amounts[short].argmax()])
            if not self.greatest(distance).is_plain:
                row = likely_worst(self.formulas, self.matrix, self.target, self.frontier, rows, row)
        return distance, row
