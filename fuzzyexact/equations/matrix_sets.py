"""Sets of matrices whose rows (or columns) each range over a solution set of their own."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray, matched
from fuzzyexact.arrays.coded import stack, unify
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.equations.solution_sets import Solutions
from fuzzyexact.errors import InputError
from fuzzyexact.io import array


class Layout:
    """How one vector for each column of B makes up the unknown of A∘X = B, or its transpose."""

    def __init__(self, A: FuzzyArray, B: FuzzyArray, name: str, *, as_rows: bool) -> None:
        first, second = (B, A) if as_rows else (A, B)
        check_size(first.shape[1], second.shape[1], name)
        self._A, self._B, self._name, self._as_rows = A, B, name, as_rows

    def join(self, vectors: Sequence[FuzzyArray]) -> FuzzyArray:
        rows = FuzzyArray(stack([x.coded for x in vectors]), (self._B.labels[1], self._A.labels[1]))
        return rows if self._as_rows else rows.T

    def split(self, data: Any) -> list[FuzzyArray]:
        matrix = array(data, name=self._name)
        if matrix.ndim == 1:
            rows = FuzzyArray(matrix.coded[None], (None, *matrix.labels))
        else:
            rows = matrix if self._as_rows else matrix.T
        shape = self._B.shape[1], self._A.shape[1]
        if rows.shape != shape:
            wanted = shape if self._as_rows else shape[::-1]
            raise InputError(f"{self._name} must have shape {wanted}, not {matrix.shape}")
        return list(matched(rows, self._name, self._B, "the right-hand side", axis=1))


class MatrixSolutions:
    """What all sets of matrices share. `parts` holds the solution set of each row or column."""

    def __init__(self, parts: Sequence[Solutions], layout: Layout) -> None:
        self.parts, self._layout = tuple(parts), layout

    def is_empty(self) -> bool:
        return not all(self.parts)

    def __bool__(self) -> bool:
        return not self.is_empty()

    def __contains__(self, matrix: Any) -> bool:
        return all(x in part for x, part in zip(self._layout.split(matrix), self.parts, strict=True))

    def extreme(self) -> FuzzyArray:
        """The one greatest matrix or, for min-max, the one lowest. Raises `EmptySetError` if none."""
        return self._layout.join([part.extreme() for part in self.parts])

    def bounds(self) -> tuple[FuzzyArray, FuzzyArray]:
        """The lowest and the highest value that each entry takes in the set."""
        lowest, highest = zip(*(part.bounds() for part in self.parts), strict=True)
        return self._layout.join(lowest), self._layout.join(highest)

    def determined(self) -> Array:
        """A Boolean ndarray: whether each entry has one value throughout the set."""
        lowest, highest = unify([bound.coded for bound in self.bounds()])
        return np.equal(lowest.codes, highest.codes)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.parts)} solution sets>"


class MatrixSet(MatrixSolutions):
    """Matrices under a max-T composition."""

    greatest = MatrixSolutions.extreme


class MinMaxMatrixSet(MatrixSolutions):
    """Matrices under min-max composition."""

    lowest = MatrixSolutions.extreme
