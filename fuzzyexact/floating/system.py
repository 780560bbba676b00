"""`System`: A∘x = b on working values, its greatest candidates and its Chebyshev distance."""

import random
from functools import cached_property
from math import ulp

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.products import apply, blocks
from fuzzyexact.floating.rounding import SLACK, tidy
from fuzzyexact.floating.tnorms import Composition

_FIRST_ROWS = 4
_GUESSED_ROUNDS = 4


class System:
    def __init__(self, kind: Composition, A: Array, b: Array) -> None:
        self.kind, self.A, self.b = kind, A, b
        rows, self._columns = _binding_entries(A, b)
        self._entries, self._targets = A[rows, self._columns], b[rows]
        self._starts = np.searchsorted(self._columns, np.arange(A.shape[1]))

    def slack(self, tolerance: float) -> float:
        """Without arithmetic there is nothing to forgive."""
        return 0.0 if self.kind.selects and not tolerance else SLACK

    def outward(self, values: Array, tolerance: float) -> Array:
        return self.kind.reflect(tidy(values, self.slack(tolerance)))

    def greatest(self, tolerance: float, margin: float = 0.0) -> Array:
        """The greatest x with A∘x ≤ b + tolerance + margin. An entry within the slack of that is below it."""
        limits = self._targets + (tolerance + margin)
        free = self._entries <= limits + self.slack(tolerance)
        return np.minimum.reduceat(
            np.where(free, self.kind.top, self.kind.inverse(self._entries, limits)), self._starts
        )

    def image(self, tolerance: float) -> Array:
        """F(b + tolerance)."""
        return apply(self.kind, self.A, self.greatest(tolerance))

    def failing(self, tolerance: float, rows: Array | None = None) -> Array:
        """The rows, among those given, that the greatest candidate leaves too low (eq. 21)."""
        floor = self.b - tolerance - self.slack(tolerance)
        if rows is None:
            return np.flatnonzero(self.image(tolerance) < floor)
        return rows[apply(self.kind, self.A[rows], self.greatest(tolerance)) < floor[rows]]

    def is_consistent(self) -> bool:
        return not len(self.failing(0.0))

    def _distances_of(self, rows: Array) -> Array:
        """δ_i (eq. 23) of rows that fail at 0. It stays positive even if it underflows."""
        own, wanted = self.A[rows], self.b[rows, None]
        clashes = self.kind.clash(own.take(self._columns, axis=1), wanted, self._entries, self._targets)
        costs = np.maximum(wanted - own, np.maximum.reduceat(clashes, self._starts, axis=1))
        return np.maximum(costs.min(axis=1), ulp(0.0))

    def row_distances(self) -> Array:
        distances, rows = np.zeros(len(self.b)), self.failing(0.0)
        for some in blocks(len(rows), len(self._entries)):
            distances[rows[some]] = self._distances_of(rows[some])
        return distances

    @cached_property
    def distance(self) -> float:
        """Δ: raise d to δ_i of a failing row until none fails.

        The row with the greatest b_i is nearly always the last one needed. Where it is not, random picks
        halve the failing rows on average, which bounds the expected rounds by O(log n).
        """
        distance, rounds, rows = 0.0, 0, self.failing(0.0)
        while len(rows):
            rounds += 1
            guessing = rounds <= _GUESSED_ROUNDS or rounds % 2
            pick = int(self.b[rows].argmax()) if guessing else random.Random(rounds).randrange(len(rows))
            distance = max(distance, float(self._distances_of(rows[pick : pick + 1])[0]))
            rows = self.failing(distance, np.delete(rows, pick))
        return distance


def reported(distances: Array | float) -> Array:
    """Distances for the user: tidy, but 0 only where the system or the row holds."""
    return np.where(distances > SLACK, tidy(np.asarray(distances), SLACK), distances)


def _binding_entries(A: Array, b: Array) -> tuple[Array, Array]:
    """The rows and columns, by column, of some entries that include all that can limit an unknown.

    An entry cannot if a row with a lower b_i has one as high in its column. Comparing each doubling
    group of rows with all before it keeps about log₂ n of n random entries.
    """
    order, highest = np.argsort(b, kind="stable"), np.full(A.shape[1], -np.inf)
    found, start = [], 0
    while start < len(order):
        group = A[order[start : 2 * start + _FIRST_ROWS]]
        found.append(np.flatnonzero(group > highest) + start * A.shape[1])
        highest = np.maximum(highest, group.max(axis=0))
        start += len(group)
    places, columns = np.divmod(np.concatenate(found), A.shape[1])
    by_column = np.argsort(columns.astype(np.min_scalar_type(A.shape[1])), kind="stable")
    return order[places[by_column]], columns[by_column]
