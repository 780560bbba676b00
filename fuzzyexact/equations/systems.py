"""Systems of equations A∘x = b. One class does the work; min-max reaches it by complement."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any, ClassVar, Generic, TypeVar

from fuzzyexact import compositions
from fuzzyexact.arrays import FuzzyArray, as_degree
from fuzzyexact.arrays.coded import Coded, encode
from fuzzyexact.arrays.rationals import Rationals
from fuzzyexact.compositions import Composition, composition_named
from fuzzyexact.engine.band import Band
from fuzzyexact.engine.conflicts import conflict
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.engine.outliers import outliers
from fuzzyexact.engine.products import apply, greatest_below
from fuzzyexact.engine.row_distances import row_distances
from fuzzyexact.equations.certificates import certificate
from fuzzyexact.equations.complements import engine_matrix, engine_vectors, user_vectors
from fuzzyexact.equations.row_indices import RowIndices
from fuzzyexact.equations.solution_sets import MinMaxSolutionSet, Solutions, SolutionSet, solution_set
from fuzzyexact.io import as_matrix, vector_for
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline

Set = TypeVar("Set", bound=Solutions)


class System(Generic[Set]):
    """What all systems share. A has n rows and m columns, and b has n entries.

    As on solution sets, `extreme_…` and `corner_…` serve every composition, and the subclasses give them
    their usual names. Equation numbers are Baaj's; Table 4 there gives the min-max counterparts.
    """

    kind: ClassVar[Composition]

    def __init__(self, A: Any, b: Any) -> None:
        self._A = as_matrix(A, "A")
        self._b = vector_for(b, "b", self._A, "A", axis=0)
        self.equation = Equation(
            FORMULAS[self.kind.operator],
            engine_matrix(self.kind, self._A),
            engine_vectors(self.kind, self._b),
        )

    @property
    def A(self) -> FuzzyArray:
        return self._A

    @property
    def b(self) -> FuzzyArray:
        return self._b

    @property
    def composition(self) -> str:
        return self.kind.name

    @property
    def row_labels(self) -> tuple[str, ...] | None:
        return self._A.labels[0] or self._b.labels[0]

    def __repr__(self) -> str:
        n, m = self._A.shape
        return f"<{type(self).__name__}: {n}×{m}>"

    def _right_side(self, c: Any) -> Coded:
        rows = self._A if self._A.labels[0] else self._b
        return engine_vectors(self.kind, vector_for(c, "c", rows, "A" if rows is self._A else "b", axis=0))

    def _image(self, x: Coded) -> Rationals:
        return apply(FORMULAS[self.kind.operator], self.equation.matrix, x)

    def _closure(self, c: Coded) -> Rationals:
        return self._image(greatest_below(FORMULAS[self.kind.operator], self.equation.matrix, c))

    def _band(self, tolerance: Fraction) -> Band:
        equation = self.equation
        return Band(equation.tnorm, equation.matrix, equation.target, tolerance, equation.greatest(tolerance))

    @cached_property
    def _best_band(self) -> Band:
        band = self._band(self.distance())
        band.is_empty = False  # Proposition 7.
        return band

    def is_consistent(self) -> bool:
        """Whether some x solves the system: F(b) = b (Proposition 1). Takes O(nm) time."""
        return not len(self.equation.failing(Fraction(0)))

    def closure(self, c: Any) -> FuzzyArray:
        """F(c) = A∘(Aᵗ→c) (eq. 9): the greatest attainable vector below c. Takes O(nm) time.

        For min-max it is U(c), the lowest attainable vector above c.
        """
        return user_vectors(self.kind, encode(self._closure(self._right_side(c))), self.row_labels)

    def distance(self) -> Fraction:
        """Δ, the least of max_i |(A∘x)_i − b_i| over all x (Theorem 1).

        Takes a few passes over A, and O(nm log n) expected time on any input.
        """
        return self.equation.worst[0]

    def row_distances(self) -> FuzzyArray:
        """Each δ_i (eq. 23); Δ is the greatest. For max-min, takes O(nm + n log n) time.

        δ_i is not blame: one bad row can raise it for all the others. See `conflict` and `outliers`.
        """
        return FuzzyArray(row_distances(self.equation), (self.row_labels,))

    def error_of(self, x: Any) -> Fraction:
        """max_i |(A∘x)_i − b_i| for any x. Takes O(nm) time."""
        return self.equation.error(engine_vectors(self.kind, vector_for(x, "x", self._A, "A", axis=1)))

    def solutions(self, tolerance: Any = 0) -> Set:
        """The x with |(A∘x)_i − b_i| ≤ tolerance in every row. The set may be empty."""
        return solution_set(self.kind, self._A, self._band(as_degree(tolerance, "tolerance")))

    def approximate_solutions(self) -> Set:
        """Λ_b (Definition 3): the x whose error is Δ. Never empty."""
        return solution_set(self.kind, self._A, self._best_band)

    def is_approximation(self, c: Any) -> bool:
        """Whether c is in C_b (Definition 2): attainable, and at distance Δ from b. Takes O(nm) time."""
        vector, distance = self._right_side(c), self.distance()
        errors = vector.exact() - self.equation.exact_target
        near = (errors <= distance).all() and (errors >= -distance).all()
        return bool(near and (self._closure(vector) >= vector.exact()).all())

    def extreme_approximation(self) -> FuzzyArray:
        """The greatest Chebyshev approximation F(b + Δ) (Proposition 5), or the lowest for min-max."""
        return user_vectors(self.kind, encode(self._image(self._best_band.top)), self.row_labels)

    def corner_approximations(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[FuzzyArray]:
        """The minimal Chebyshev approximations C_b,min (eq. 26), or the maximal ones for min-max.

        Lazy and free of duplicates. The first takes polynomial time, the others can take exponential
        time: raises `TimeLimitError` if a wait for the next exceeds `timeout` seconds.
        """
        return chain.from_iterable(self.corner_approximation_batches(timeout=timeout))

    def corner_approximation_batches(
        self, *, timeout: float | None = DEFAULT_TIMEOUT
    ) -> Iterator[FuzzyArray]:
        """The same vectors in the same order, as matrices with one in each row."""
        batches = Deadline(timeout, "finding the next approximation").paced(self._best_band.minimal_images())
        return (user_vectors(self.kind, batch, None, self.row_labels) for batch in batches)

    def corner_approximation(self) -> FuzzyArray:
        """One minimal Chebyshev approximation (maximal for min-max), in polynomial time."""
        return next(self.corner_approximations(timeout=None))

    def solutions_of_corner_approximations(
        self, *, timeout: float | None = DEFAULT_TIMEOUT
    ) -> Iterator[FuzzyArray]:
        """Λ_b,min (Definition 5): the minimal x in Λ_b for which A∘x is a minimal approximation.

        This can be fewer than `approximate_solutions().minimal()`. For min-max it is Υ_d,max
        (Definition 10). Lazy, with `timeout` as for the approximations.
        """
        for c in self.corner_approximations(timeout=timeout):
            band = self._best_band.below(engine_vectors(self.kind, c))
            yield from solution_set(self.kind, self._A, band).corners(timeout=timeout)

    def conflict(self) -> RowIndices:
        """Rows that alone force the whole distance, none of which can be left out.

        There are at most m + 1, and none if the system is consistent. Costs about as much as `distance`.
        """
        return RowIndices(conflict([self.equation]), self.row_labels)

    def outliers(self, tolerance: Any = 0, *, timeout: float | None = DEFAULT_TIMEOUT) -> RowIndices:
        """A smallest set of rows without which the distance is at most `tolerance`.

        NP-hard: raises `TimeLimitError` if no set is proved smallest within `timeout` seconds.

        >>> system([[0.9], [0.8], [0.7], [0.6]], [0.5, 0.5, 0.2, 0.5]).outliers()
        [2]
        """
        return RowIndices(
            outliers([self.equation], as_degree(tolerance, "tolerance"), timeout), self.row_labels
        )

    def certificate(self) -> dict[str, Any]:
        """A JSON-ready proof of the distance, for `fuzzyexact.checker`. Costs about as much as Δ."""
        return certificate(self.kind, [self.equation], [self.approximate_solutions().extreme()])


class MaxTSystem(System[SolutionSet]):
    """A system max_j T(a_ij, x_j) = b_i, for a t-norm T."""

    greatest_approximation = System.extreme_approximation
    minimal_approximations = System.corner_approximations
    minimal_approximation_batches = System.corner_approximation_batches
    minimal_approximation = System.corner_approximation
    solutions_of_minimal_approximations = System.solutions_of_corner_approximations


class MaxMinSystem(MaxTSystem):
    """The system max_j min(a_ij, x_j) = b_i. This is Baaj's Example 4:

    >>> s = MaxMinSystem([[0.03, 0.38, 0.26], [0.98, 0.1, 0.03], [0.77, 0.15, 0.85]], [0.54, 0.13, 0.87])
    >>> s.is_consistent(), s.distance(), s.row_distances()
    (False, Fraction(4, 25), FuzzyArray([0.16  0  0.02]))
    >>> s.greatest_approximation(), list(s.minimal_approximations())
    (FuzzyArray([0.38  0.29  0.85]), [FuzzyArray([0.38  0.1  0.71])])
    >>> s.approximate_solutions().greatest()
    FuzzyArray([0.29  1  1])
    """

    kind = compositions.MAX_MIN


class MaxProductSystem(MaxTSystem):
    """The system max_j a_ij·x_j = b_i.

    >>> MaxProductSystem([[1], [0.8]], [0.7, 0.56]).solutions().greatest()
    FuzzyArray([0.7])
    """

    kind = compositions.MAX_PRODUCT


class MaxLukasiewiczSystem(MaxTSystem):
    """The system max_j max(a_ij + x_j − 1, 0) = b_i.

    >>> MaxLukasiewiczSystem([[0.4, 0.8]], [0]).solutions().greatest()
    FuzzyArray([0.6  0.2])
    """

    kind = compositions.MAX_LUKASIEWICZ


class MinMaxSystem(System[MinMaxSolutionSet]):
    """The system min_j max(a_ij, x_j) = b_i, solved as the max-min system of the complements.

    >>> s = MinMaxSystem([[0.9], [0.1], [0.1], [0.7]], [0.8, 0.2, 0.2, 0.7])
    >>> s.distance(), s.lowest_approximation()
    (Fraction(1, 10), FuzzyArray([0.9  0.1  0.1  0.7]))
    """

    kind = compositions.MIN_MAX
    lowest_approximation = System.extreme_approximation
    maximal_approximations = System.corner_approximations
    maximal_approximation_batches = System.corner_approximation_batches
    maximal_approximation = System.corner_approximation
    solutions_of_maximal_approximations = System.solutions_of_corner_approximations


_CLASSES = {
    cls.kind.name: cls for cls in (MaxMinSystem, MinMaxSystem, MaxProductSystem, MaxLukasiewiczSystem)
}


def system(A: Any, b: Any, composition: str = "max-min") -> System[Any]:
    """The system of the class that a composition's name stands for.

    >>> system([[0.5]], [0.25], "max-product")
    <MaxProductSystem: 1×1>
    """
    return _CLASSES[composition_named(composition).name](A, b)
