"""Sets of matrices whose rows (or columns) each range over a solution set of their own."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from typing import Any

import numpy as np

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix, matched
from fuzzyexact.arrays.coded import stack, unify
from fuzzyexact.arrays.fuzzy_array import as_row
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.equations.solution_sets import Solutions
from fuzzyexact.errors import InputError
from fuzzyexact.io import array
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline


class UnknownMatrix:
    """How one vector for each column of B makes up the unknown of A∘X = B or, `as_rows`, its transpose."""

    def __init__(self, A: FuzzyArray, B: FuzzyArray, name: str, *, as_rows: bool) -> None:
        first, second = (B, A) if as_rows else (A, B)
        self._shape = first.shape[1], second.shape[1]
        self._labels = first.axis_labels[1], second.axis_labels[1]
        self._name, self._as_rows = name, as_rows
        check_size(*self._shape, name)

    def join(self, vectors: Sequence[FuzzyArray]) -> FuzzyArray:
        """The labelled matrix that these vectors make up."""
        rows = stack([x.coded for x in vectors])
        return FuzzyArray(rows if self._as_rows else rows.T, self._labels)

    def split(self, data: Any) -> list[FuzzyArray]:
        """The vectors of a user's matrix, matched by label on both axes. One vector may stand alone."""
        matrix = given = array(data, name=self._name)
        if given.ndim == 1:
            matrix = as_row(given) if self._as_rows else as_row(given).T
        if matrix.shape != self._shape:
            raise InputError(f"{self._name} must have shape {self._shape}, not {given.shape}")
        unknown = FuzzyArray(matrix.coded, self._labels)
        for axis in (0, 1):
            matrix = matched(matrix, self._name, unknown, "the unknown matrix", axis, own_axis=axis)
        return list(FuzzyArray(matrix.coded if self._as_rows else matrix.coded.T))


class MatrixSolutions:
    """What all sets of matrices share. `parts` holds the solution set of each row or column.

    >>> from fuzzyexact import MatrixSystem
    >>> solutions = MatrixSystem([[0.9, 0.2]], [[0.6, 0.9]]).solutions()
    >>> [[0.6, 1], [0, 0]] in solutions, solutions.determined().tolist()
    (True, [[True, False], [False, False]])
    """

    def __init__(self, parts: Sequence[Solutions], unknown: UnknownMatrix) -> None:
        self.parts, self._unknown = tuple(parts), unknown

    def is_empty(self) -> bool:
        """Whether some row or column has no solution."""
        return not all(self.parts)

    def __bool__(self) -> bool:
        return not self.is_empty()

    def __contains__(self, matrix: Any) -> bool:
        return all(x in part for x, part in zip(self._unknown.split(matrix), self.parts, strict=True))

    def extreme(self) -> FuzzyMatrix:
        """The one greatest matrix or, under a min-… composition, the one lowest.

        Raises:
            EmptySetError: The set is empty.
        """
        return self._unknown.join([part.extreme() for part in self.parts])

    def bounds(self) -> tuple[FuzzyMatrix, FuzzyMatrix]:
        """The range of each entry over the set.

        Returns:
            A matrix of the lowest values, and one of the highest.

        Raises:
            EmptySetError: The set is empty.
        """
        lowest, highest = zip(*(part.bounds() for part in self.parts), strict=True)
        return self._unknown.join(lowest), self._unknown.join(highest)

    def determined(self) -> Array:
        """Whether each entry has one value throughout the set.

        Returns:
            A Boolean ndarray.

        Raises:
            EmptySetError: The set is empty.
        """
        lowest, highest = unify([bound.coded for bound in self.bounds()])
        return np.equal(lowest.codes, highest.codes)

    def corners(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[FuzzyMatrix]:
        """The minimal matrices (maximal under min-…): every way to take one corner of each part.

        Args:
            timeout: The longest wait for the next matrix, in seconds, or None for no limit.

        Returns:
            A lazy iterator without duplicates, in constant memory. The last part changes fastest.

        Raises:
            TimeLimitError: A wait exceeded the timeout.

        >>> from fuzzyexact import MatrixSystem
        >>> solutions = MatrixSystem([[0.5, 0.7, 0.3]], [[0.6, 0.4]]).solutions()
        >>> [X.T for X in solutions.minimal()][0], solutions.count_minimal()
        (FuzzyArray([[0    0.6  0]
                    [0.4  0    0]]), 2)
        """
        return Deadline(timeout, "finding the next solution").paced(self._corners())

    def _corners(self) -> Iterator[FuzzyArray]:
        searches = [part.corners(timeout=None) for part in self.parts]
        chosen = [corner for search in searches for corner in islice(search, 1)] if self else []
        while len(chosen) == len(searches):
            yield self._unknown.join(chosen)
            # As on an odometer, a part that has run out starts again and moves the one before it on.
            for k in reversed(range(len(searches))):
                if (corner := next(searches[k], None)) is not None:
                    chosen[k] = corner
                    break
                searches[k] = self.parts[k].corners(timeout=None)
                chosen[k] = next(searches[k])
            else:
                return

    def count_corners(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> int:
        """How many minimal matrices (maximal under min-…) there are, without listing them.

        Args:
            timeout: The limit in seconds, or None for no limit. Counting is exponential at worst.

        Returns:
            The exact count.

        Raises:
            TimeLimitError: The count was not finished in time.
        """
        deadline = Deadline(timeout, "counting")
        return prod(part.count_by(deadline) for part in self.parts) if self else 0

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.parts)} solution sets>"


class MatrixSet(MatrixSolutions):
    """Matrices under a max-… composition, of which one is the greatest."""

    greatest = MatrixSolutions.extreme
    minimal = MatrixSolutions.corners
    count_minimal = MatrixSolutions.count_corners


class MinMaxMatrixSet(MatrixSolutions):
    """Matrices under a min-… composition, of which one is the lowest."""

    lowest = MatrixSolutions.extreme
    maximal = MatrixSolutions.corners
    count_maximal = MatrixSolutions.count_corners
