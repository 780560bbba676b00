"""`System`: the equations A∘x = b under any composition, which reach the engine by complement."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix, FuzzyVector, as_degree, format_number
from fuzzyexact.arrays.axes import stronger
from fuzzyexact.arrays.coded import Coded, at_least
from fuzzyexact.compositions import Composition
from fuzzyexact.engine.band import Band
from fuzzyexact.engine.conflicts import conflict
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.operators import FORMULAS
from fuzzyexact.engine.outliers import outliers
from fuzzyexact.engine.products import greatest_below, image
from fuzzyexact.engine.row_distances import row_distances
from fuzzyexact.equations.arguments import Side, equation_axis, matrix_and_sides
from fuzzyexact.equations.certificates import certificate
from fuzzyexact.equations.complements import (
    engine_matrix,
    engine_unknowns,
    engine_vectors,
    user_unknowns,
    user_vectors,
)
from fuzzyexact.equations.row_indices import RowIndices
from fuzzyexact.equations.solution_sets import Solutions, solution_set
from fuzzyexact.errors import EmptySetError
from fuzzyexact.io import vector_for
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT, Deadline

if TYPE_CHECKING:
    from fuzzyexact.equations.derivations import Derivation

Set = TypeVar("Set", bound=Solutions, covariant=True)


class System(Generic[Set]):
    """A system of n equations in m unknowns. Build one with `fuzzyexact.system`, which lists the arguments.

    As on solution sets, `extreme_…` and `corner_…` serve every composition, and the subclasses give them
    their usual names. Equation numbers are Baaj's; Table 4 there gives the min-max counterparts. x∘A = b is
    held as a system of Aᵗ, so a row always means an equation.

    >>> from fuzzyexact import system
    >>> s = system([[0.9], [0.8], [0.7], [0.6]], [0.5, 0.5, 0.2, 0.5])
    >>> s.distance(), s.error_of([0.5]), s.conflict(), s.outliers()
    (Fraction(3, 20), Fraction(3, 10), [0, 2], [2])
    """

    def __init__(self, A: Any, b: Any, composition: Composition, *, unknown: Side = "right") -> None:
        self.meaning = composition
        """The composition as a value. Not part of the public interface."""
        self._unknown = unknown
        self._A, sides = matrix_and_sides(A, equation_axis(unknown, composition), b=b)
        self._b = sides["b"]
        self._rows = stronger(self._A.axis_labels[0], self._b.axis_labels[0])
        self._formulas = FORMULAS[composition.operator]
        self.equation = Equation(
            self._formulas, engine_matrix(composition, self._A), engine_vectors(composition, self._b)
        )

    @property
    def A(self) -> FuzzyMatrix:
        """The matrix, with an equation in each row. For x∘A = b it is the transpose of the one given."""
        return self._A

    @property
    def b(self) -> FuzzyVector:
        """The right-hand side, in the order of the equations."""
        return self._b

    @property
    def composition(self) -> str:
        """The name of the composition. It starts with "left-" for an x∘A that is not Aᵗ∘x."""
        return self.meaning.name

    @property
    def unknown(self) -> Side:
        """Where x stands: "right" in A∘x = b, and "left" in x∘A = b."""
        return self._unknown

    @property
    def row_labels(self) -> tuple[str, ...] | None:
        """The names of the equations, from A or else from b, or None."""
        return self._rows or None

    def __repr__(self) -> str:
        n, m = self._A.shape
        return f"<{self.composition} system: {n}×{m}>"

    def _vector(self, data: Any, name: str, axis: int) -> Coded:
        """A user's vector with an entry for each equation (axis 0) or unknown (axis 1), for the engine."""
        matrix = FuzzyArray(self._A.coded, (self._rows, self._A.axis_labels[1]))
        matrix_name = "Aᵗ" if self._unknown == "left" else "A"
        translate = engine_unknowns if axis else engine_vectors
        return translate(self.meaning, vector_for(data, name, matrix, matrix_name, axis))

    def _image(self, x: Coded) -> Coded:
        return image(self._formulas, self.equation.matrix, x)

    def _closure(self, vector: Coded) -> Coded:
        return self._image(greatest_below(self._formulas, self.equation.matrix, vector))

    def _band(self, tolerance: Fraction) -> Band:
        equation = self.equation
        return Band(self._formulas, equation.matrix, equation.target, tolerance, equation.greatest(tolerance))

    @cached_property
    def _best_band(self) -> Band:
        band = self._band(self.distance())
        band.is_empty = not self.distance_is_attained()  # This is known already, so nothing needs testing.
        return band

    def _why_not_attained(self) -> str:
        return (
            f"Δ = {format_number(self.distance())} is an infimum that no x attains, so there are no "
            "approximate solutions; solutions(tolerance) has members for any greater tolerance"
        )

    def _best_batches(
        self, search: Callable[[], Iterator[Coded | None]], job: str, timeout: float | None
    ) -> Iterator[Coded]:
        return Deadline(timeout, job).paced(search() if self.distance_is_attained() else iter(()))

    def is_consistent(self) -> bool:
        """Whether some x solves the system: F(b) = b (Proposition 1). Takes O(nm) time."""
        return not len(self.equation.failing(Fraction(0)))

    def closure(self, c: Any) -> FuzzyVector:
        """F(c) = A∘(Aᵗ→c) (eq. 9). Takes O(nm) time.

        Args:
            c: A vector with an entry for each equation.

        Returns:
            The greatest attainable vector below c or, under a min-… composition, U(c), the lowest above it.

        Raises:
            InputError: c is not a vector of degrees that matches the equations.
        """
        return user_vectors(self.meaning, self._closure(self._vector(c, "c", 0)), self._rows)

    def distance(self) -> Fraction:
        """Δ, the infimum of max_i |(A∘x)_i − b_i| over all x (Theorem 1).

        Takes a few passes over A, and O(nm log n) expected time on any input.
        """
        return self.equation.worst[0]

    def distance_is_attained(self) -> bool:
        """Whether some x has an error of exactly Δ. Only under min-godel and max-epsilon can none have.

        >>> from fuzzyexact import system
        >>> s = system([[0.75]], [0.75], "min-godel")
        >>> s.distance(), s.distance_is_attained(), s.is_consistent()
        (Fraction(0, 1), False, False)
        """
        return self.equation.is_attained

    def row_distances(self) -> FuzzyVector:
        """Each δ_i (eq. 23); Δ is the greatest. For max-min, takes O(nm + n log n) time.

        δ_i is not blame: one bad row can raise it for all the others. See `conflict` and `outliers`.
        """
        return FuzzyArray(row_distances(self.equation), (self._rows,))

    def error_of(self, x: Any) -> Fraction:
        """How far any x is from solving the system. Takes O(nm) time.

        Args:
            x: A vector with an entry for each unknown.

        Returns:
            max_i |(A∘x)_i − b_i|.

        Raises:
            InputError: x is not a vector of degrees that matches the unknowns.
        """
        return self.equation.error(self._vector(x, "x", 1))

    def solutions(self, tolerance: Any = 0) -> Set:
        """The x with |(A∘x)_i − b_i| ≤ tolerance in every row.

        Args:
            tolerance: A degree.

        Returns:
            A solution set, which may be empty.

        Raises:
            InputError: The tolerance is not a degree.
        """
        return cast(Set, solution_set(self.meaning, self._A, self._band(as_degree(tolerance, "tolerance"))))

    def approximate_solutions(self) -> Set:
        """Λ_b (Definition 3): the x whose error is Δ. It is empty just if Δ is not attained."""
        why_empty = "" if self.distance_is_attained() else self._why_not_attained()
        return cast(Set, solution_set(self.meaning, self._A, self._best_band, why_empty))

    def is_approximation(self, c: Any) -> bool:
        """Whether c is in C_b (Definition 2). Takes O(nm) time.

        Args:
            c: A vector with an entry for each equation.

        Returns:
            Whether c is attainable, and at distance Δ from b.

        Raises:
            InputError: c is not a vector of degrees that matches the equations.
        """
        vector, distance = self._vector(c, "c", 0), self.distance()
        errors = vector.exact() - self.equation.exact_target
        near = (errors <= distance).all() and (errors >= -distance).all()
        return bool(near and at_least(self._closure(vector), vector).all())

    def extreme_approximation(self) -> FuzzyVector:
        """The greatest Chebyshev approximation F(b + Δ) (Proposition 5), or the lowest under min-….

        Raises:
            EmptySetError: Δ is not attained.
        """
        if not self.distance_is_attained():
            raise EmptySetError(self._why_not_attained())
        return user_vectors(self.meaning, self._image(self._best_band.top), self._rows)

    def corner_approximations(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[FuzzyVector]:
        """The minimal Chebyshev approximations C_b,min (eq. 26), or the maximal ones under min-….

        Args:
            timeout: The longest wait for the next one, in seconds, or None for no limit.

        Returns:
            A lazy iterator without duplicates. The first takes polynomial time unless the set has open
            ends. The others can take exponential time.

        Raises:
            TimeLimitError: A wait exceeded the timeout.
        """
        return chain.from_iterable(self.corner_approximation_batches(timeout=timeout))

    def corner_approximation_batches(
        self, *, timeout: float | None = DEFAULT_TIMEOUT
    ) -> Iterator[FuzzyMatrix]:
        """Like `corner_approximations`, and in the same order, but as matrices with one in each row.

        Args:
            timeout: The longest wait for the next batch, in seconds, or None for no limit.

        Returns:
            A lazy iterator.

        Raises:
            TimeLimitError: A wait exceeded the timeout.
        """
        batches = self._best_batches(
            self._best_band.minimal_images, "finding the next approximation", timeout
        )
        return (user_vectors(self.meaning, batch, None, self._rows) for batch in batches)

    def corner_approximation(self, *, timeout: float | None = DEFAULT_TIMEOUT) -> FuzzyVector:
        """One minimal Chebyshev approximation (maximal under min-…).

        Args:
            timeout: The limit in seconds, or None. Only min-godel and max-epsilon can take exponential time.

        Returns:
            A vector with an entry for each equation.

        Raises:
            EmptySetError: Δ is not attained, or every corner of the approximations is an open end.
            TimeLimitError: None was found in time.
        """
        for approximation in self.corner_approximations(timeout=timeout):
            return approximation
        only_open = (
            f"no approximation is {self.meaning.approximation_names[1]}, as their set is open at every corner"
        )
        raise EmptySetError(only_open if self.distance_is_attained() else self._why_not_attained())

    def solutions_of_corner_approximations(
        self, *, timeout: float | None = DEFAULT_TIMEOUT
    ) -> Iterator[FuzzyVector]:
        """Λ_b,min (Definition 5): the minimal x in Λ_b for which A∘x is a minimal approximation.

        This can be fewer than `approximate_solutions().minimal()`. For min-max it is Υ_d,max
        (Definition 10).

        Args:
            timeout: The longest wait for the next one, in seconds, or None for no limit.

        Returns:
            A lazy iterator.

        Raises:
            TimeLimitError: A wait exceeded the timeout.
        """
        search, labels = self._best_band.minimal_with_minimal_images, self._A.axis_labels[1]
        batches = self._best_batches(search, "finding the next solution", timeout)
        return chain.from_iterable(user_unknowns(self.meaning, batch, None, labels) for batch in batches)

    def conflict(self) -> RowIndices:
        """Rows that alone force the whole distance, none of which can be left out.

        If Δ is not attained, they force that too.

        There are at most m + 1, and none if the system is consistent. Costs about as much as `distance`.
        """
        return RowIndices(conflict([self.equation]), self.row_labels)

    def outliers(self, tolerance: Any = 0, *, timeout: float | None = DEFAULT_TIMEOUT) -> RowIndices:
        """A smallest set of rows without which the distance is at most `tolerance`. This is NP-hard.

        Args:
            tolerance: A degree.
            timeout: The limit in seconds, or None for no limit.

        Returns:
            The indices of the rows, with their names in `labels`.

        Raises:
            InputError: The tolerance is not a degree.
            TimeLimitError: No set was proved smallest in time.
        """
        return RowIndices(
            outliers([self.equation], as_degree(tolerance, "tolerance"), timeout), self.row_labels
        )

    def explain(self) -> "Derivation":
        """The worked solution, from the candidate to the minimal solutions, as a textbook would print it.

        It is abridged beyond 12 equations or 12 unknowns, and its searches then have short time limits.

        Returns:
            A derivation, with `str()`, `markdown()` and `latex()`. A notebook shows it typeset.

        >>> from fuzzyexact import system
        >>> "Δ = max(0.16, 0) = 0.16" in str(system([[0.5], [0.21]], [0.58, 0.05]).explain())
        True
        """
        from fuzzyexact.equations.derivations import derive  # This loads the reference, which few need.

        return derive(self)

    def certificate(self) -> dict[str, Any]:
        """A JSON-ready proof of the distance, which `fuzzyexact.checker` checks against `A` and `b`.

        Costs about as much as `distance`.
        """
        return certificate(self.meaning, [self.equation])
