"""`System`: A∘x = b on working values, its greatest candidates and its Chebyshev distance."""

import random
from functools import cached_property

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.limits import Limits, limits_of
from fuzzyexact.floating.products import apply, blocks
from fuzzyexact.floating.rounding import SLACK, tidy
from fuzzyexact.floating.tnorms import Composition

_GUESSED_ROUNDS = 4
_FEW = 24  # With this few rows, or entries a column, splitting costs more than it saves.


class System:
    def __init__(self, kind: Composition, A: Array, b: Array) -> None:
        self.kind, self.A, self.b = kind, A, b
        self._limits = limits_of(kind, A, b)

    def slack(self, tolerance: float) -> float:
        """Without arithmetic there is nothing to forgive."""
        return 0.0 if self.kind.selects and not tolerance else SLACK

    def outward(self, values: Array, tolerance: float) -> Array:
        return self.kind.reflect(tidy(values, self.slack(tolerance)))

    def greatest(self, tolerance: float, margin: float = 0.0) -> Array:
        """The greatest x with A∘x ≤ b + tolerance + margin."""
        return self._limits.greatest(tolerance + margin, self.slack(tolerance))

    def image(self, tolerance: float) -> Array:
        """F(b + tolerance)."""
        return apply(self.kind, self.A, self.greatest(tolerance))

    def _fail(self, limits: Limits, rows: Array | slice, tolerance: float) -> Array:
        """Which of some rows the greatest candidate leaves too low (eq. 21)."""
        slack = self.slack(tolerance)
        image = apply(self.kind, self.A[rows], limits.greatest(tolerance, slack))
        return image < self.b[rows] - tolerance - slack

    def _unsatisfied(self) -> Array:
        return np.flatnonzero(self._fail(self._limits, slice(None), 0.0))

    def is_consistent(self) -> bool:
        return not len(self._unsatisfied())

    def _distance_of(self, limits: Limits, row: int) -> float:
        return float(limits.distances(self.A[row, None], self.b[row, None])[0])

    def row_distances(self) -> Array:
        """Like quicksort: the δ_i of a random row divides the other rows, and the entries that they need."""
        distances, parts = np.zeros(len(self.b)), [(self._limits, self._unsatisfied())]
        while parts:
            limits, rows = parts.pop()
            if min(len(rows), len(limits.entries) / self.A.shape[1]) <= _FEW:
                for some in blocks(len(rows), len(limits.entries)):
                    distances[rows[some]] = limits.distances(self.A[rows[some]], self.b[rows[some]])
                continue
            pick = random.Random(len(rows)).randrange(len(rows))
            distances[rows] = pivot = self._distance_of(limits, rows[pick])
            rows, (early, late) = np.delete(rows, pick), limits.split(pivot, SLACK)
            above = self._fail(limits, rows, pivot)
            parts.append((late, rows[above]))
            # Rows that tie with the pivot keep its distance, or many ties would never divide.
            if (just_below := pivot - 4 * SLACK) > 0:
                rows = rows[~above]
                parts.append((early, rows[~self._fail(limits, rows, just_below)]))
        return distances

    @cached_property
    def distance(self) -> float:
        """Δ: raise d to δ_i of a failing row until none fails.

        The row with the greatest b_i is nearly always the last one needed. Where it is not, random picks
        halve the failing rows on average, which bounds the expected rounds by O(log n).
        """
        distance, rounds, rows = 0.0, 0, self._unsatisfied()
        while len(rows):
            rounds += 1
            guessing = rounds <= _GUESSED_ROUNDS or rounds % 2
            pick = int(self.b[rows].argmax()) if guessing else random.Random(rounds).randrange(len(rows))
            distance = max(distance, self._distance_of(self._limits, rows[pick]))
            rows = np.delete(rows, pick)
            rows = rows[self._fail(self._limits, rows, distance)]
        return distance


def reported(distances: Array | float) -> Array:
    """Distances for the user: tidy, but 0 only where the system or the row holds."""
    return np.where(distances > SLACK, tidy(np.asarray(distances), SLACK), distances)
