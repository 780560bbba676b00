"""`Equation`: A∘x = b, and its Chebyshev distance Δ."""

from __future__ import annotations

import random
from fractions import Fraction
from functools import cached_property

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.rationals import Array, Rationals, maximum, minimum
from fuzzyexact.engine.filtering import group_maxima, row_maxima, winners
from fuzzyexact.engine.frontier import Frontier, rising
from fuzzyexact.engine.products import apply, residuate
from fuzzyexact.engine.tnorms import CLASH_SLOPES, TNorm

DIRECT_TERMS = 8000  # Up to this many σ terms, evaluating them all at once beats any cleverness.
_GUESSED_ROUNDS = 4


class Equation:
    def __init__(self, tnorm: TNorm, matrix: Coded, target: Coded) -> None:
        self.tnorm, self.matrix, self.target = tnorm, matrix, target
        self.exact_target = target.exact()

    def restricted(self, rows: Array) -> Equation:
        return Equation(self.tnorm, self.matrix[rows], self.target[rows])

    @cached_property
    def frontier(self) -> Frontier:
        """Shifting b keeps its order, so one frontier serves every tolerance."""
        return Frontier(self.matrix, rising(self.target))

    def floor(self, tolerance: Fraction) -> Rationals:
        return maximum(self.exact_target - tolerance, 0)

    def greatest(self, tolerance: Fraction) -> Coded:
        """The greatest x with A∘x ≤ b + tolerance."""
        return residuate(self.tnorm, self.frontier, minimum(self.exact_target + tolerance, 1))

    def failing(self, tolerance: Fraction, rows: Array | None = None) -> Array:
        """The rows, among those given, with δ_i > tolerance: those that fail eq. 21 there."""
        x = self.greatest(tolerance)
        if rows is None:
            return np.flatnonzero(apply(self.tnorm, self.matrix, x) < self.exact_target - tolerance)
        return rows[apply(self.tnorm, self.matrix[rows], x) < self.exact_target[rows] - tolerance]

    def costs(self, rows: Array, columns: Array) -> tuple[Rationals, Array]:
        """For pairs (i, j), the error at which column j serves row i, and the row k that most opposes it.

        The error is max over k of σ(a_ij, b_i, a_kj, b_k), the term of eq. 23 under the minimum.
        """
        frontier, own = self.frontier, self.matrix[rows, columns]
        records, pairs = frontier.within(columns)
        opponents = frontier.rows[records]
        operands = [
            (own, pairs),
            (self.target[rows], pairs),
            (frontier.entries, records),
            (self.target, opponents),
        ]
        clashes, strongest = group_maxima(self.tnorm.clash, CLASH_SLOPES, operands, pairs)
        return maximum(maximum(self.exact_target[rows] - own.exact(), 0), clashes), opponents[strongest]

    def row_costs(self, row: int) -> tuple[Rationals, Array]:
        width = self.matrix.shape[1]
        return self.costs(np.full(width, row), np.arange(width))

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

        Raise d to δ_i of a failing row until none fails. The row with the greatest b_i is nearly always
        the best guess. After a few rounds every other pick is random, which halves the failing rows on
        average, so any input takes O(log n) expected rounds of O(nm).
        """
        if distances := self.direct_row_distances():
            row = int(winners(distances, np.zeros(len(distances), np.intp))[0])
            return distances[row : row + 1].fractions()[0], row
        distance, row, rounds = Fraction(0), 0, 0
        generator = random.Random(0)
        rows = self.failing(distance)
        while len(rows):
            rounds += 1
            at_random = rounds > _GUESSED_ROUNDS and rounds % 2
            row = int(rows[generator.randrange(len(rows)) if at_random else self.target.codes[rows].argmax()])
            distance = -row_maxima(-self.row_costs(row)[0][None]).fractions()[0]
            rows = self.failing(distance, rows)
        return distance, row
