"""`Equation`: A∘x = b, and its Chebyshev distance Δ."""

from __future__ import annotations

import random
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.rationals import Array, Rationals, maximum
from fuzzyexact.engine.filtering import ALL, Contest, Operand, row_maxima, winners
from fuzzyexact.engine.frontier import Frontier, rising
from fuzzyexact.engine.operators import CLASH_SLOPES, TNorm
from fuzzyexact.engine.products import falls_short, residuate, worst_gap

DIRECT_TERMS = 8000  # Up to this many σ terms, evaluating them all at once beats any cleverness.
_GUESSED_ROUNDS = 4


def _costs(own: Coded, level: Coded, clashes: Contest) -> Rationals:
    return maximum(maximum(level.exact() - own.exact(), 0), clashes.maxima())


class Equation:
    def __init__(self, tnorm: TNorm, matrix: Coded, target: Coded) -> None:
        self.tnorm, self.matrix, self.target = tnorm, matrix, target
        self._last: tuple[Fraction, Coded] | None = None

    def restricted(self, rows: Array) -> Equation:
        return Equation(self.tnorm, self.matrix[rows], self.target[rows])

    @cached_property
    def frontier(self) -> Frontier:
        """Shifting b keeps its order, so one frontier serves every tolerance."""
        return Frontier(self.matrix, rising(self.target))

    @cached_property
    def exact_target(self) -> Rationals:
        return self.target.exact()

    def greatest(self, tolerance: Fraction) -> Coded:
        """The greatest x with A∘x ≤ b + tolerance."""
        last = self._last  # Finding Δ ends with this very vector.
        if last is None or last[0] != tolerance:
            last = self._last = tolerance, residuate(self.tnorm, self.frontier, self.target, tolerance)
        return last[1]

    def failing(self, tolerance: Fraction) -> Array:
        """The rows with δ_i > tolerance: those that fail eq. 21 there."""
        return np.flatnonzero(self._falls_short(tolerance, ALL)[0])

    def _falls_short(self, tolerance: Fraction, rows: Any) -> tuple[Array, Array]:
        return falls_short(
            self.tnorm, self.matrix[rows], self.greatest(tolerance), self.target[rows], tolerance
        )

    def error(self, x: Coded) -> Fraction:
        return worst_gap(self.tnorm, self.matrix, x, self.target)

    def costs(self, rows: Array, columns: Array) -> Rationals:
        """For pairs (i, j), the least error at which column j serves row i.

        That is max over k of σ(a_ij, b_i, a_kj, b_k), the term of eq. 23 under the minimum.
        """
        records, pairs, starts = self.frontier.within(columns)
        own, level = self.matrix[rows, columns], self.target[rows]
        return _costs(own, level, self._clashes((own, pairs), (level, pairs), records, starts))

    def row_clashes(self, row: int) -> Contest:
        """For each column, how strongly each of its records opposes its serving a row."""
        own, level = (self.matrix[row], self.frontier.columns), (self.target[[row]], ALL)
        return self._clashes(own, level, ALL, self.frontier.starts)

    def _clashes(self, own: Operand, level: Operand, records: Any, starts: Array) -> Contest:
        opponents = [(self.frontier.entries, records), (self.target, self.frontier.rows[records])]
        return Contest(self.tnorm.clash, CLASH_SLOPES, [own, level, *opponents], starts)

    def row_distance(self, row: int) -> Fraction:
        costs = _costs(self.matrix[row], self.target[[row]], self.row_clashes(row))
        return -row_maxima(-costs[None]).fractions()[0]

    def direct_row_distances(self) -> Rationals | None:
        """Every δ_i straight from eq. 23, if the system is small."""
        n, m = self.matrix.shape
        if n * n * m > DIRECT_TERMS:
            return None
        a, b = self.matrix.exact(), self.exact_target
        if not (a.is_plain and b.is_plain):
            return None
        terms = self.tnorm.sigma(a[:, :, None], b[:, None, None], self.matrix.T.exact(), b)
        return -row_maxima(-row_maxima(terms))

    @cached_property
    def worst(self) -> tuple[Fraction, int]:
        """Δ, and a row with δ_i = Δ.

        Start from δ_i of the row with the greatest b_i, and raise it to that of a failing row until none
        fails. The row that falls furthest short is nearly always the best guess. After a few rounds
        every other pick is random, which halves the failing rows on average, so any input takes O(log n)
        expected rounds of O(nm).
        """
        if distances := self.direct_row_distances():
            row = int(winners(distances, np.array([0, len(distances)]))[0])
            return distances[row : row + 1].fractions()[0], row
        generator = random.Random(0)
        rows, row = np.arange(len(self.target)), int(self.target.codes.argmax())
        for rounds in count():
            distance = self.row_distance(row)
            short, amounts = self._falls_short(distance, rows if rounds else ALL)
            rows = rows[short]
            if not len(rows):
                break
            at_random = rounds >= _GUESSED_ROUNDS and rounds % 2 == 0
            row = int(rows[generator.randrange(len(rows)) if at_random else amounts[short].argmax()])
        return distance, row
