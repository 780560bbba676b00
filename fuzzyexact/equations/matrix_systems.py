"""Matrix equations A∘X = B and X∘A = B: a system for each column, or each row, of B."""

from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np

from fuzzyexact.arrays import FuzzyArray, as_degree, matched
from fuzzyexact.arrays.limits import check_size
from fuzzyexact.compositions import composition_named
from fuzzyexact.engine.conflicts import conflict
from fuzzyexact.engine.outliers import outliers
from fuzzyexact.equations.certificates import certificate
from fuzzyexact.equations.complements import user_vectors
from fuzzyexact.equations.matrix_sets import Layout, MatrixSet, MinMaxMatrixSet
from fuzzyexact.equations.row_indices import RowIndices
from fuzzyexact.equations.systems import system
from fuzzyexact.errors import InputError
from fuzzyexact.io import array, as_matrix
from fuzzyexact.search.deadline import DEFAULT_TIMEOUT


class SharedSystems:
    """The systems A∘x = b for each column b of B, judged by the worst of them."""

    def __init__(self, A: FuzzyArray, B: FuzzyArray, composition: str, layout: Layout) -> None:
        self._kind, self._layout = composition_named(composition), layout
        self.systems = tuple(system(A, b, composition) for b in B.T)
        self._equations = [each.equation for each in self.systems]

    @property
    def composition(self) -> str:
        return self._kind.name

    def _distance(self) -> Fraction:
        return max(each.distance() for each in self.systems)

    def _best_vectors(self) -> list[FuzzyArray]:
        return [each.approximate_solutions().extreme() for each in self.systems]

    def _within(self, tolerance: Any) -> Any:
        parts = [each.solutions(tolerance) for each in self.systems]
        return (MinMaxMatrixSet if self._kind.complements_vectors else MatrixSet)(parts, self._layout)

    def conflict(self) -> RowIndices:
        """Rows (samples) that alone force the whole distance, none of which can be left out."""
        return RowIndices(conflict(self._equations), self.systems[0].row_labels)

    def outliers(self, tolerance: Any = 0, *, timeout: float | None = DEFAULT_TIMEOUT) -> RowIndices:
        """A smallest set of rows (samples) without which the distance is at most `tolerance`.

        NP-hard: raises `TimeLimitError` if no set is proved smallest within `timeout` seconds.
        """
        rows = outliers(self._equations, as_degree(tolerance, "tolerance"), timeout)
        return RowIndices(rows, self.systems[0].row_labels)

    def certificate(self) -> dict[str, Any]:
        """A JSON-ready proof of the distance, for `fuzzyexact.checker`."""
        return certificate(self._kind, self._equations, self._best_vectors())


class MatrixSystem(SharedSystems):
    """The equation A∘X = B or, with `unknown="left"`, X∘A = B.

    The second is solved as Aᵗ∘Xᵗ = Bᵗ, so its `systems`, conflicts, outliers and certificate speak of the
    transposes. Each method costs what it does on a system, once for each of `systems`.

    >>> s = MatrixSystem([[0.9, 0.2], [0.3, 0.8]], [[0.6, 0.2], [0.3, 0.9]])
    >>> s.distance(), s.best_solution()
    (Fraction(1, 10), FuzzyArray([[0.6  0.3]
                [0.3  1  ]]))
    """

    def __init__(
        self, A: Any, B: Any, composition: str = "max-min", *, unknown: Literal["right", "left"] = "right"
    ) -> None:
        if unknown not in ("right", "left"):
            raise InputError(f'unknown must be "right" (A∘X = B) or "left" (X∘A = B), not {unknown!r}')
        known, target, mark = as_matrix(A, "A"), as_matrix(B, "B"), ""
        if unknown == "left":
            known, target, mark = known.T, target.T, "ᵗ"
        target = matched(target, f"B{mark}", known, f"A{mark}", axis=0)
        super().__init__(known, target, composition, Layout(known, target, "X", as_rows=unknown == "left"))

    def __repr__(self) -> str:
        return f"<MatrixSystem: {len(self.systems)} {self.composition} systems>"

    def is_consistent(self) -> bool:
        return all(each.is_consistent() for each in self.systems)

    def distance(self) -> Fraction:
        """The least, over all X, of the greatest error in any entry."""
        return self._distance()

    def best_solution(self) -> FuzzyArray:
        """The greatest X (lowest for min-max) that brings each of `systems` to its own distance."""
        return self._layout.join(self._best_vectors())

    def solutions(self, tolerance: Any = 0) -> Any:
        """The X whose error is at most `tolerance`: a `MatrixSet` or `MinMaxMatrixSet`, maybe empty."""
        return self._within(tolerance)

    def approximate_solutions(self) -> Any:
        """The X whose error is the distance. Never empty."""
        return self._within(self.distance())


class Inverse(NamedTuple):
    matrix: FuzzyArray
    error: Fraction
    """The greatest difference between the product and the identity. No matrix has a smaller one."""


def _inverse(A: Any, composition: str, unknown: Literal["right", "left"]) -> Inverse:
    matrix, axis = as_matrix(A, "A"), int(unknown == "left")
    check_size(matrix.shape[axis], matrix.shape[axis], "the identity")
    ones = array(np.eye(matrix.shape[axis], dtype=bool)).coded
    identity = user_vectors(composition_named(composition), ones, matrix.labels[axis], matrix.labels[axis])
    equation = MatrixSystem(matrix, identity, composition, unknown=unknown)
    return Inverse(equation.best_solution(), equation.distance())


def post_inverse(A: Any, composition: str = "max-min") -> Inverse:
    """An m×n matrix X that brings A∘X as near to the composition's identity as any can.

    For min-max the identity has 0 on the diagonal and 1 elsewhere. Takes n distances, so O(n²m) time.

    >>> post_inverse([[0.9, 0.2], [0.1, 1]]).error
    Fraction(1, 5)
    """
    return _inverse(A, composition, "right")


def pre_inverse(A: Any, composition: str = "max-min") -> Inverse:
    """An m×n matrix X that brings X∘A as near to the identity as any can; see `post_inverse`.

    >>> pre_inverse([[0, 1], [1, 0], [0.5, 0.5]])
    Inverse(matrix=FuzzyArray([[0  1  0]
                [1  0  0]]), error=Fraction(0, 1))
    """
    return _inverse(A, composition, "left")
