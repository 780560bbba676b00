"""The numbers of a derivation, in the max form.

Every cell of a table comes from the formulas of `reference`. In a small system, so does everything else. In a
large one the reference would take n²m steps, so the engine picks the rows and columns to show, and supplies
whatever ranges over all of them.
"""

from fractions import Fraction
from functools import cache, cached_property
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.engine.filtering import winners
from fuzzyexact.engine.products import image
from fuzzyexact.equations.systems import System
from fuzzyexact.reference.algebra import Exact, Vector
from fuzzyexact.reference.formulas import MaxForm, MaxT, max_form, reduced

MOST_IN_FULL = 12
"""The most equations, and the most unknowns, that are all shown."""
_FIRST_SHOWN = 5
_MOST_SIGMA_TABLES = 5


class Working:
    """All the working of a small system. A tolerance δ of 0 gives the candidate and its test."""

    is_abridged = False

    def __init__(self, form: MaxForm) -> None:
        self.form = form
        self.row_distance = cache(form.row_distance)

    @cached_property
    def rows(self) -> list[int]:
        """The equations to show."""
        return list(self.form.rows)

    @cached_property
    def columns(self) -> list[int]:
        """The unknowns to show."""
        return list(self.form.columns)

    @cached_property
    def worst_row(self) -> int:
        """A row with δ_i = Δ."""
        return max(self.rows, key=self.row_distance)

    @cached_property
    def distance(self) -> Fraction:
        """Δ."""
        return Fraction(self.row_distance(self.worst_row))

    def extreme(self, tolerance: Fraction) -> tuple[Vector, Vector]:
        """The greatest x with A∘x ≤ b + δ, and A∘x."""
        top = self.form.potential_solution(self.form.upper(tolerance))
        return top, self.form.compose(top)

    def failing(self, tolerance: Fraction) -> list[int]:
        """The rows, shown or not, that this x leaves below b − δ."""
        reached, lower = self.extreme(tolerance)[1], self.form.lower(tolerance)
        return [i for i in self.rows if reached(i) < lower(i)]

    def sigma_tables(self) -> dict[int, list[int]]:
        """For each row i whose σ table is shown, the rows k in that table."""
        heads = self.rows if len(self.rows) <= _MOST_SIGMA_TABLES else [self.worst_row]
        return dict.fromkeys(heads, self.rows)

    def sigma(self, i: int, j: int, k: int) -> Fraction:
        """σ_ijk."""
        A, b = self.form.A, self.form.b
        return Fraction(self.form.T.sigma(A(i, j), b(i), A(k, j), b(k)))

    def gap(self, i: int, j: int) -> Fraction:
        """The first term of eq. 23, which only a t-norm has."""
        form = self.form
        return Fraction(form.algebra.positive(form.b(i) - form.A(i, j)) if isinstance(form, MaxT) else 0)


class AbridgedWorking(Working):
    """The first few rows and columns of a large system, and those that decide the answer."""

    is_abridged = True

    def __init__(self, system: System[Any]) -> None:
        self._equation = equation = system.equation
        matrix, target = FuzzyArray(equation.matrix), FuzzyArray(equation.target)
        indices = map(range, matrix.shape)
        entries = cache(lambda i, j: matrix[i, j]), cache(target.__getitem__)
        self.form = max_form(equation.formulas.operator)(Exact(), *indices, *entries)
        self.row_distance = cache(equation.row_distance)
        self.distance, self.worst_row = equation.worst
        self._failing, self._greatest = cache(equation.failing), cache(equation.greatest)
        self._opponents = equation.opponents(self.worst_row, np.arange(matrix.shape[1]))
        deciding = [self.worst_row]
        for tolerance in self.distance, Fraction(0):
            self._greatest(tolerance)  # The engine keeps only its latest, which `failing` is about to use.
            deciding += self.failing(tolerance)[:1]
        self.rows = _shown(matrix.shape[0], deciding)
        self.columns = _shown(matrix.shape[1], [self._cheapest_column()])

    def _cheapest_column(self) -> int:
        """The column that gives the worst row its δ_i."""
        A, b, row, opponents = self._equation.matrix, self._equation.target, self.worst_row, self._opponents
        operands = (
            A[row],
            b[np.full(len(opponents), row)],
            A[opponents, np.arange(len(opponents))],
            b[opponents],
        )
        costs = self._equation.formulas.sigma(*(operand.exact() for operand in operands))
        return int(winners(-costs, np.array([0, len(opponents)]))[0])

    def extreme(self, tolerance: Fraction) -> tuple[Vector, Vector]:
        top = self._greatest(tolerance)
        reached = image(self._equation.formulas, self._equation.matrix[np.array(self.rows)], top)
        return FuzzyArray(top).__getitem__, dict(zip(self.rows, FuzzyArray(reached), strict=True)).__getitem__

    def failing(self, tolerance: Fraction) -> list[int]:
        rows: list[int] = self._failing(tolerance).tolist()
        return rows

    def sigma_tables(self) -> dict[int, list[int]]:
        return {self.worst_row: sorted(set(self._opponents[self.columns].tolist()))}


def _shown(count: int, deciding: list[int]) -> list[int]:
    return sorted({*range(count if count <= MOST_IN_FULL else _FIRST_SHOWN), *deciding})


def working_of(system: System[Any]) -> Working:
    """The working of a system, abridged if it is large."""
    if max(system.A.shape) > MOST_IN_FULL:
        return AbridgedWorking(system)
    return Working(reduced(Exact(), system.A.tolist(), system.b.tolist(), system.meaning))
