"""Matrix equations A∘X = B and X∘A = B: a system for each column, or each row, of B."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, cast, overload

from fuzzyexact.arrays import FuzzyArray, FuzzyMatrix, as_degree, format_number, matched
from fuzzyexact.arrays.axes import stronger
from fuzzyexact.compositions import Composition
from fuzzyexact.engine.conflicts import conflict
from fuzzyexact.engine.outliers import outliers
from fuzzyexact.equations.arguments import (
    IF_CROSSED,
    ImplicationName,
    MaxName,
    MinName,
    Side,
    composition_for,
    equation_axis,
)
from fuzzyexact.equations.certificates import best_tolerances, certificate
from fuzzyexact.equations.complements import user_unknowns
from fuzzyexact.equations.matrix_sets import MatrixSet, MatrixSolutions, MinMaxMatrixSet, UnknownMatrix
from fuzzyexact.equations.named_systems import system_under
from fuzzyexact.equations.row_indices import RowIndices
from fuzzyexact.errors import EmptySetError
from fuzzyexact.io import as_matrix
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT

if TYPE_CHECKING:  # With a default, which older Pythons lack, annotations can say just `Fit`.
    import typing_extensions

    Matrices = typing_extensions.TypeVar(
        "Matrices", bound=MatrixSolutions, covariant=True, default=MatrixSolutions
    )
else:
    Matrices = TypeVar("Matrices")


class SharedSystems(Generic[Matrices]):
    """The systems A∘x = b for each column b of B, judged by the worst. The rows of B are in A's order."""

    def __init__(
        self, A: FuzzyArray, B: FuzzyArray, composition: Composition, unknown: UnknownMatrix
    ) -> None:
        self._composition, self._unknown = composition, unknown
        # The rows are aligned already. With their labels on A alone, no system compares them again.
        matrix = FuzzyArray(A.coded, (stronger(A.axis_labels[0], B.axis_labels[0]), A.axis_labels[1]))
        targets = FuzzyArray(B.coded.T, (None, matrix.axis_labels[0]))
        self.systems = tuple(system_under(composition, matrix, b) for b in targets)
        self._equations = [each.equation for each in self.systems]

    @property
    def composition(self) -> str:
        """The name of the composition."""
        return self._composition.name

    def _distance(self) -> Fraction:
        return max(each.distance() for each in self.systems)

    def distance_is_attained(self) -> bool:
        """Whether some matrix has just the least error. Under min-godel and max-epsilon none may have."""
        # Under most compositions no system can miss its distance, and then none needs solving here.
        missed = [each.distance() for each in self.systems if not each.distance_is_attained()]
        return not missed or max(missed) < self._distance()

    def _best_vectors(self) -> list[FuzzyArray]:
        """Each system's extreme vector at its own distance or, if that is not attained, at the worst."""
        if not self.distance_is_attained():
            raise EmptySetError(
                f"the least error, {format_number(self._distance())}, is an infimum that no matrix attains; "
                "any greater tolerance can be met"
            )
        return [
            user_unknowns(self._composition, equation.greatest(tolerance))
            for equation, tolerance in zip(self._equations, best_tolerances(self._equations), strict=True)
        ]

    def _within(self, tolerance: Any) -> Matrices:
        parts = [each.solutions(tolerance) for each in self.systems]
        side = MinMaxMatrixSet if self._composition.complements_unknown else MatrixSet
        return cast(Matrices, side(parts, self._unknown))

    def conflict(self) -> RowIndices:
        """Rows (samples) that alone force the whole distance, none of which can be left out."""
        return RowIndices(conflict(self._equations), self.systems[0].row_labels)

    def outliers(self, tolerance: Any = 0, *, timeout: float | None = DEFAULT_TIMEOUT) -> RowIndices:
        """A smallest set of rows (samples) without which the distance of every system is within a tolerance.

        Args:
            tolerance: A degree.
            timeout: The limit in seconds, or None for no limit. The problem is NP-hard.

        Returns:
            The indices of the rows, with their names in `labels`.

        Raises:
            InputError: The tolerance is not a degree.
            TimeLimitError: No set was proved smallest in time.
        """
        rows = outliers(self._equations, as_degree(tolerance, "tolerance"), timeout)
        return RowIndices(rows, self.systems[0].row_labels)

    def certificate(self) -> dict[str, Any]:
        """A JSON-ready proof of the distance, for `fuzzyexact.checker`."""
        return certificate(self._composition, self._equations)


class MatrixSystem(SharedSystems[Matrices]):
    """The equation A∘X = B or X∘A = B.

    The second is solved row by row, so its `systems`, conflicts, outliers and certificate speak of the
    transposes. Each method costs what it does on a system, once for each of `systems`.

    Args:
        A: The known factor.
        B: The product, with the rows of A or, for X∘A = B, its columns.
        composition: The name of a composition.
        unknown: "right" for A∘X = B, or "left" for X∘A = B.

    Raises:
        InputError: An entry is not a degree, or shapes or labels do not match.

    >>> s = MatrixSystem([[0.9, 0.2], [0.3, 0.8]], [[0.6, 0.2], [0.3, 0.9]])
    >>> s.distance(), s.best_solution()
    (Fraction(1, 10), FuzzyArray([[0.6  0.3]
                [0.3  1  ]]))
    """

    @overload
    def __init__(
        self: MatrixSystem[MatrixSolutions],
        A: Any,
        B: Any,
        composition: ImplicationName | Literal["max-epsilon"],
        *,
        unknown: Literal["left"],
    ) -> None: ...
    @overload
    def __init__(
        self: MatrixSystem[MatrixSet], A: Any, B: Any, composition: MaxName = ..., *, unknown: Side = ...
    ) -> None: ...
    @overload
    def __init__(
        self: MatrixSystem[MinMaxMatrixSet], A: Any, B: Any, composition: MinName, *, unknown: Side = ...
    ) -> None: ...
    @overload
    def __init__(
        self: MatrixSystem[MatrixSolutions], A: Any, B: Any, composition: str, *, unknown: Side = ...
    ) -> None: ...
    def __init__(self, A: Any, B: Any, composition: str = "max-min", *, unknown: Side = "right") -> None:
        chosen = composition_for(composition, unknown)
        axis, known = equation_axis(unknown, chosen), as_matrix(A, "A")
        target = as_matrix(B, "B")
        target = matched(target, "B", known, "A", axis, own_axis=axis, if_crossed=IF_CROSSED[axis])
        if axis:
            known, target = known.T, target.T
        super().__init__(known, target, chosen, UnknownMatrix(known, target, "X", as_rows=bool(axis)))

    def __repr__(self) -> str:
        return f"<MatrixSystem: {len(self.systems)} {self.composition} systems>"

    def is_consistent(self) -> bool:
        """Whether some X solves the equation."""
        return all(each.is_consistent() for each in self.systems)

    def distance(self) -> Fraction:
        """The infimum, over all X, of the greatest error in any entry."""
        return self._distance()

    def best_solution(self) -> FuzzyMatrix:
        """The greatest X (lowest under min-…) that brings each of `systems` to its own distance.

        A system whose distance is not attained is brought to that of the whole equation.

        Raises:
            EmptySetError: The distance of the whole equation is not attained.
        """
        return self._unknown.join(self._best_vectors())

    def solutions(self, tolerance: Any = 0) -> Matrices:
        """The X whose error is at most `tolerance`.

        Args:
            tolerance: A degree.

        Returns:
            A `MatrixSet` or, under a min-… composition, a `MinMaxMatrixSet`. It may be empty.

        Raises:
            InputError: The tolerance is not a degree.
        """
        return self._within(tolerance)

    def approximate_solutions(self) -> Matrices:
        """The X whose error is the distance. It is empty just if that is not attained."""
        return self._within(self.distance())
