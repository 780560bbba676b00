"""Solution sets {x : lower ≤ A∘x ≤ upper}. Equations, tolerances and inequalities all give one."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import Composition
from fuzzyexact.engine.band import Band
from fuzzyexact.equations.complements import engine_vectors, user_vectors
from fuzzyexact.errors import EmptySetError
from fuzzyexact.io import vector_for
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline


class Solutions:
    """What all solution sets share.

    A set is a union of boxes with one corner in common. Code that serves every composition calls that
    corner `extreme()` and the opposite ones `corners()`; the subclasses give them their usual names.
    """

    def __init__(self, composition: Composition, A: FuzzyArray, band: Band) -> None:
        self._composition, self._A, self._band = composition, A, band

    @property
    def A(self) -> FuzzyArray:
        """The matrix. Its columns are the unknowns."""
        return self._A

    @property
    def composition(self) -> str:
        """The name of the composition."""
        return self._composition.name

    def is_empty(self) -> bool:
        """Whether no x is in the set. Takes O(nm) time, as do `x in solutions`, `bounds` and `extreme`."""
        return self._band.is_empty

    def __bool__(self) -> bool:
        return not self.is_empty()

    def __contains__(self, x: Any) -> bool:
        return self._band.contains(
            engine_vectors(self._composition, vector_for(x, "x", self._A, "A", axis=1))
        )

    def _occupied(self) -> Band:
        if self.is_empty():
            raise EmptySetError(
                "the solution set is empty; for a system of equations, approximate_solutions() never is"
            )
        return self._band

    def extreme(self) -> FuzzyArray:
        """The one greatest element or, under a min-… composition, the one lowest.

        Raises:
            EmptySetError: The set is empty.
        """
        return user_vectors(self._composition, self._occupied().top, self._A.axis_labels[1])

    def bounds(self) -> tuple[FuzzyArray, FuzzyArray]:
        """The lowest and the highest value that each unknown takes in the set.

        Returns:
            A vector of the lowest values, and one of the highest. An unknown is determined where they agree.

        Raises:
            EmptySetError: The set is empty.

        >>> from fuzzyexact import solve_inequalities
        >>> solve_inequalities([[0.9, 0.9, 0], [0, 0, 0.8]], lower=[0.5, 0.3], upper=[0.6, 1]).bounds()
        (FuzzyArray([0  0  0.3]), FuzzyArray([0.6  0.6  1]))
        """
        near, far = self.extreme(), user_vectors(self._composition, self._band.lowest, self._A.axis_labels[1])
        return (near, far) if self._composition.complements_vectors else (far, near)

    def corner_batches(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[FuzzyArray]:
        """The minimal elements (maximal under min-…) as matrices with one in each row.

        Args:
            timeout: The longest wait for the next batch, in seconds, or None for no limit.

        Returns:
            A lazy iterator: free of duplicates, always in the same order, and in constant memory. There can
            be exponentially many elements.

        Raises:
            TimeLimitError: A wait exceeded the timeout.
        """
        deadline = Deadline(timeout, "finding the next solution")
        batches = deadline.paced(iter(()) if self.is_empty() else self._band.minimal_batches())
        return (user_vectors(self._composition, batch, None, self._A.axis_labels[1]) for batch in batches)

    def corners(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[FuzzyArray]:
        """The minimal elements (maximal under min-…) one at a time; otherwise like the batches."""
        return chain.from_iterable(self.corner_batches(timeout=timeout))

    def count_corners(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> int:
        """How many minimal elements (maximal under min-…) there are, without listing them.

        Args:
            timeout: The limit in seconds, or None for no limit. Counting is exponential at worst.

        Returns:
            The exact count.

        Raises:
            TimeLimitError: The count was not finished in time.
        """
        deadline = Deadline(timeout, "counting")
        return 0 if self.is_empty() else self._band.count_minimal(deadline)

    def __repr__(self) -> str:
        side = self._composition.extreme_name
        content = "empty" if self.is_empty() else f"{side} {self.extreme()}"
        return f"<{self._composition.name} solution set: {content}>"


class SolutionSet(Solutions):
    """Solutions under a max-… composition: the boxes from each minimal element up to the greatest.

    >>> from fuzzyexact import solve_inequalities
    >>> solutions = solve_inequalities([[0.7, 0.4], [0.2, 0.9]], lower=[0.4, 0], upper=[0.6, 0.5])
    >>> solutions.greatest(), list(solutions.minimal()), solutions.count_minimal()
    (FuzzyArray([0.6  0.5]), [FuzzyArray([0.4  0]), FuzzyArray([0  0.4])], 2)
    >>> [0.1, 0.45] in solutions
    True
    """

    greatest = Solutions.extreme
    minimal = Solutions.corners
    minimal_batches = Solutions.corner_batches
    count_minimal = Solutions.count_corners


class MinMaxSolutionSet(Solutions):
    """Solutions under a min-… composition: the boxes from the lowest element up to each maximal one.

    >>> from fuzzyexact import solve_inequalities
    >>> solutions = solve_inequalities([[0.3, 0.6]], upper=[0.6], composition="min-max")
    >>> solutions.lowest(), list(solutions.maximal())
    (FuzzyArray([0  0]), [FuzzyArray([0.6  1]), FuzzyArray([1  0.6])])
    """

    lowest = Solutions.extreme
    maximal = Solutions.corners
    maximal_batches = Solutions.corner_batches
    count_maximal = Solutions.count_corners


def solution_set(composition: Composition, A: FuzzyArray, band: Band) -> Solutions:
    """The engine's band as a set with the names of the composition's side."""
    return (MinMaxSolutionSet if composition.complements_vectors else SolutionSet)(composition, A, band)
