"""`FloatSystem`: A∘x = b on working values, its greatest candidates and its Chebyshev distance.

At a tolerance d there is one greatest x that keeps every row within b_i + d. A row *fails* if even that x
leaves it below b_i − d. δ_i is the tolerance from which row i no longer fails, and Δ is the greatest δ_i.
"""

import random
from functools import cached_property

import numpy as np

from fuzzyexact.arrays.axes import Labels
from fuzzyexact.arrays.labelled_floats import labelled
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.floating.forms import LEAST_POSITIVE, FloatForm
from fuzzyexact.floating.limits import Limits, limits_of
from fuzzyexact.floating.products import apply, blocks
from fuzzyexact.floating.rounding import SLACK, tidy

_GUESSED_ROUNDS = 4
_FEW = 24  # With this few rows, or entries a column, splitting costs more than it saves.
_STEP = 4 * SLACK  # A change of tolerance that no comparison forgives.


class FloatSystem:
    """A∘x = b. A and b are working values of the form, and so are results unless a method says otherwise."""

    def __init__(self, form: FloatForm, A: Array, b: Array, labels: Labels = (None, None)) -> None:
        self.form, self.A, self.b = form, A, b
        self.row_labels, self.column_labels = labels
        self.is_continuous = form.composition.operator.is_continuous
        self._limits = limits_of(form, A, b)

    def greatest(self, tolerance: float) -> Array:
        """The greatest x with A∘x ≤ b + tolerance."""
        return self._limits.greatest(tolerance)

    def user_unknowns(self, values: Array, tolerance: float) -> Array:
        """Values of x that were found at a tolerance, as the user gets them."""
        return self.form.vectors(self.form.tidy_unknowns(values, tolerance))

    def user_images(self, values: Array, tolerance: float) -> Array:
        """The same for values of A∘x."""
        return self.form.vectors(self.form.tidy(values, tolerance))

    def extreme_solution(self, tolerance: float) -> Array:
        """`greatest`, in the user's values."""
        return labelled(self.user_unknowns(self.greatest(tolerance), tolerance), (self.column_labels,))

    def extreme_image(self, tolerance: float) -> Array:
        """F(b + tolerance), in the user's values."""
        image = apply(self.form.combine, self.A, self.greatest(tolerance))
        return labelled(self.user_images(image, tolerance), (self.row_labels,))

    def _fail(self, limits: Limits, rows: Array | slice, tolerance: float) -> Array:
        """Which of some rows fail at a tolerance (Baaj's eq. 21)."""
        image, targets = apply(self.form.combine, self.A[rows], limits.greatest(tolerance)), self.b[rows]
        return image < targets - tolerance - self.form.slack(targets, tolerance)

    def _exceed(self, limits: Limits, rows: Array, tolerance: float) -> Array:
        """Which of some rows have δ_i above a tolerance. Past a jump, a row can fail at its own δ_i."""
        return self._fail(limits, rows, tolerance if self.is_continuous else tolerance + _STEP)

    def failing(self, tolerance: float) -> Array:
        """The rows that fail at a tolerance."""
        return np.flatnonzero(self._fail(self._limits, slice(None), tolerance))

    def _distances(self, limits: Limits, rows: Array) -> Array:
        """δ_i of rows that fail at 0. Without a jump it is positive, even if it underflows."""
        distances = limits.distances(self.A[rows], self.b[rows])
        return distances + 2 * LEAST_POSITIVE if self.is_continuous else distances

    def row_distances(self) -> Array:
        """Like quicksort: the δ_i of a random row divides the other rows, and the entries that they need."""
        distances, parts = np.zeros(len(self.b)), [(self._limits, self.failing(0.0))]
        while parts:
            limits, rows = parts.pop()
            if min(len(rows), len(limits.entries) / self.A.shape[1]) <= _FEW:
                for some in blocks(len(rows), len(limits.entries)):
                    distances[rows[some]] = self._distances(limits, rows[some])
                continue
            pick = random.Random(len(rows)).randrange(len(rows))
            distances[rows] = pivot = float(self._distances(limits, rows[[pick]])[0])
            rows, (early, late) = np.delete(rows, pick), limits.split(pivot)
            above = self._exceed(limits, rows, pivot)
            parts.append((late, rows[above]))
            # Rows that tie with the pivot keep its distance, or many ties would never divide.
            if (just_below := pivot - _STEP) > 0:
                rows = rows[~above]
                parts.append((early, rows[~self._fail(limits, rows, just_below)]))
        return distances

    @cached_property
    def _worst(self) -> tuple[float, int]:
        """Δ and a row that has it: raise the tolerance to δ_i of a failing row until none fails.

        The row with the greatest b_i is nearly always the last one needed. Where it is not, random picks
        halve the failing rows on average, which bounds the expected rounds by O(log n).
        """
        worst, rounds, rows = (0.0, 0), 0, self.failing(0.0)
        while len(rows):
            rounds += 1
            guessing = rounds <= _GUESSED_ROUNDS or rounds % 2
            pick = int(self.b[rows].argmax()) if guessing else random.Random(rounds).randrange(len(rows))
            worst = max(worst, (float(self._distances(self._limits, rows[[pick]])[0]), int(rows[pick])))
            rows = np.delete(rows, pick)
            rows = rows[self._exceed(self._limits, rows, worst[0])]
        return worst

    @property
    def distance(self) -> float:
        """Δ, before it is tidied for the user."""
        return self._worst[0]

    @cached_property
    def distance_is_attained(self) -> bool:
        """Whether some x has the error Δ."""
        return self.is_continuous or not len(self.failing(self.distance))

    def distance_doubt(self) -> float:
        """How far rounding may have moved Δ."""
        distance, row = self._worst
        if not distance:
            return 0.0
        doubt = self.form.doubt(self.b[[row]])
        if doubt is None:
            return SLACK if self.is_continuous else 0.0  # Forgiving more could carry a cap past a jump.
        return max(0.0, float(self._limits.distances(self.A[[row]], self.b[[row]] + doubt)[0]) - distance)


def reported(distances: Array | float) -> Array:
    """Distances for the user: tidy, but never turned into 0."""
    return np.where(distances > SLACK, tidy(np.asarray(distances), SLACK), distances)
