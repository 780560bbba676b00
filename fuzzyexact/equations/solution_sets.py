"""Solution sets {x : lower ≤ A∘x ≤ upper}. Equations, tolerances and inequalities all give one."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from typing import Any

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.coded import constant
from fuzzyexact.compositions import Composition, composition_named
from fuzzyexact.engine.band import Band
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.engine.products import greatest_below
from fuzzyexact.equations.complements import engine_matrix, engine_vectors, user_vectors
from fuzzyexact.errors import EmptySetError
from fuzzyexact.io import as_matrix, vector_for
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline


class Solutions:
    """What all solution sets share.

    A set is a union of boxes with one corner in common. Code that serves every composition calls that
    corner `extreme()` and the opposite ones `corners()`; the subclasses give them their usual names.
    """

    def __init__(self, kind: Composition, A: FuzzyArray, band: Band) -> None:
        self._kind, self._A, self._band = kind, A, band

    @property
    def A(self) -> FuzzyArray:
        """The matrix. Its columns are the unknowns."""
        return self._A

    @property
    def composition(self) -> str:
        return self._kind.name

    def is_empty(self) -> bool:
        """Takes O(nm) time, like `x in solutions`, `bounds` and the greatest or lowest element."""
        return self._band.is_empty

    def __bool__(self) -> bool:
        return not self.is_empty()

    def __contains__(self, x: Any) -> bool:
        return self._band.contains(engine_vectors(self._kind, vector_for(x, "x", self._A, "A", axis=1)))

    def _occupied(self) -> Band:
        if self.is_empty():
            raise EmptySetError(
                "the solution set is empty; for a system of equations, approximate_solutions() never is"
            )
        return self._band

    def extreme(self) -> FuzzyArray:
        """The one greatest element or, for min-max, the one lowest. Raises `EmptySetError` if none."""
        return user_vectors(self._kind, self._occupied().top, self._A.labels[1])

    def bounds(self) -> tuple[FuzzyArray, FuzzyArray]:
        """The lowest and the highest value that each unknown takes in the set.

        An unknown is determined where the two agree. Raises `EmptySetError` on an empty set.

        >>> solve_inequalities([[0.9, 0.9, 0], [0, 0, 0.8]], lower=[0.5, 0.3], upper=[0.6, 1]).bounds()
        (FuzzyArray([0  0  0.3]), FuzzyArray([0.6  0.6  1]))
        """
        near, far = self.extreme(), user_vectors(self._kind, self._band.lowest, self._A.labels[1])
        return (near, far) if self._kind.complements_vectors else (far, near)

    def corner_batches(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[FuzzyArray]:
        """The minimal elements (maximal for min-max) as matrices with one in each row.

        Lazy, free of duplicates, always in the same order, and in constant memory. There can be
        exponentially many. Raises `TimeLimitError` if a wait for the next exceeds `timeout` seconds.
        """
        deadline = Deadline(timeout, "finding the next solution")
        batches = deadline.paced(iter(()) if self.is_empty() else self._band.minimal_batches())
        return (user_vectors(self._kind, batch, None, self._A.labels[1]) for batch in batches)

    def corners(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[FuzzyArray]:
        """The minimal elements (maximal for min-max) one at a time; otherwise like the batches."""
        return chain.from_iterable(self.corner_batches(timeout=timeout))

    def count_corners(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> int:
        """How many minimal elements (maximal for min-max) there are, without listing them.

        Exponential at worst: raises `TimeLimitError` after `timeout` seconds.
        """
        deadline = Deadline(timeout, "counting")
        return 0 if self.is_empty() else self._band.count_minimal(deadline)

    def __repr__(self) -> str:
        side = self._kind.extreme_name
        content = "empty" if self.is_empty() else f"{side} {self.extreme()}"
        return f"<{self._kind.name} solution set: {content}>"


class SolutionSet(Solutions):
    """Solutions under a max-T composition: the boxes from each minimal element up to the greatest.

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
    """Solutions under min-max composition: the boxes from the lowest element up to each maximal one.

    >>> solutions = solve_inequalities([[0.3, 0.6]], upper=[0.6], composition="min-max")
    >>> solutions.lowest(), list(solutions.maximal())
    (FuzzyArray([0  0]), [FuzzyArray([0.6  1]), FuzzyArray([1  0.6])])
    """

    lowest = Solutions.extreme
    maximal = Solutions.corners
    maximal_batches = Solutions.corner_batches
    count_maximal = Solutions.count_corners


def solution_set(kind: Composition, A: FuzzyArray, band: Band) -> Any:
    return (MinMaxSolutionSet if kind.complements_vectors else SolutionSet)(kind, A, band)


def solve_inequalities(A: Any, lower: Any = None, upper: Any = None, composition: str = "max-min") -> Any:
    """The set {x : lower ≤ A∘x ≤ upper}, a `SolutionSet` or, for min-max, a `MinMaxSolutionSet`.

    A is n×m; each limit has n entries, or is None for no limit. Takes O(nm) time.

    >>> solve_inequalities([[0.7, 0.4]], lower=[0.8]).is_empty()
    True
    """
    kind, matrix = composition_named(composition), as_matrix(A, "A")
    limits = [
        FuzzyArray(constant(absent, len(matrix)))
        if limit is None
        else vector_for(limit, name, matrix, "A", axis=0)
        for limit, name, absent in ((lower, "lower", 0), (upper, "upper", 1))
    ]
    floor, ceiling = (
        engine_vectors(kind, limit) for limit in (limits[::-1] if kind.complements_vectors else limits)
    )
    a = engine_matrix(kind, matrix)
    top = greatest_below(FORMULAS[kind.operator], a, ceiling)
    return solution_set(kind, matrix, Band(FORMULAS[kind.operator], a, floor, Fraction(0), top))
