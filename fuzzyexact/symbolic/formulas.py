"""The reference's formulas over symbolic entries.

Entries are numbers and SymPy expressions, and a result is an expression or a column Matrix. Inside a
conjecture they are numbers and solver terms, and a result is a term or an array of terms. A has n rows and m
columns. A result is right wherever every entry lies in [0, 1].
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import sympy

from fuzzyexact.errors import InputError
from fuzzyexact.reference import tnorms
from fuzzyexact.reference.algebra import Algebra, Indices, Value, Vector
from fuzzyexact.reference.formulas import System, tabulated
from fuzzyexact.symbolic.entries import matrix_and_vectors, scalar
from fuzzyexact.symbolic.expressions import Expressions
from fuzzyexact.symbolic.terms import Term, alg, is_degree, real


class _Kind(NamedTuple):
    """A kind of symbolic number: its algebra, and the ways into it and out of it."""

    algebra: Algebra
    entry: Callable[[Any], Value]
    result: Callable[[Value], Any]
    column: Callable[[list[Any]], Any]

    def vector(self, values: Vector, indices: Indices) -> Any:
        return self.column([self.result(values(i)) for i in indices])


def _shown_to_be_a_degree(term: Term) -> Term:
    """Every formula gives a degree, but a quotient's form does not show it. This changes no value."""
    return term if is_degree(term) else alg.min(alg.positive(term), alg.one)


_SYMPY = _Kind(Expressions(), lambda value: sympy.sympify(value, strict=True), lambda v: v, sympy.Matrix)
_TERMS = _Kind(alg, real, _shown_to_be_a_degree, lambda terms: np.array(terms, object))


def _kind_of(entries: list[Any]) -> _Kind:
    are_terms = {isinstance(entry, Term) for entry in entries if not isinstance(entry, Fraction)}
    if len(are_terms) > 1:
        raise InputError("SymPy symbols cannot stand in a conjecture: give each unknown a shape in prove()")
    return _TERMS if True in are_terms else _SYMPY


def _read(A: Any, composition: str, **vectors: tuple[Any, int]) -> tuple[_Kind, System, Vector]:
    """The system whose right-hand side is the first vector, and the last vector."""
    arrays = matrix_and_vectors(A, **vectors)
    kind = _kind_of([entry for values in arrays for entry in values.flat])
    rows = [list(map(kind.entry, row)) for row in arrays[0]]
    first, last = (list(map(kind.entry, arrays[k])) for k in (1, -1))
    return kind, tabulated(kind.algebra, rows, first, composition), last.__getitem__


def sigma_godel(x: Any, y: Any, z: Any) -> Any:
    """σ_G(x, y, z) = min((x − z)⁺ / 2, (y − z)⁺), Baaj's eq. 16.

    >>> sigma_godel(*sympy.symbols("x y z"))
    Min(Max(0, x - z)/2, Max(0, y - z))
    """
    entries = [scalar(x, "x"), scalar(y, "y"), scalar(z, "z")]
    kind = _kind_of(entries)
    return tnorms.sigma_godel(kind.algebra, *map(kind.entry, entries))


def compose(A: Any, x: Any, composition: str = "max-min") -> Any:
    """A∘x, for x of m entries. Its size is O(nm).

    >>> compose([[0.5, 1]], sympy.symbols("x y"))
    Matrix([[Max(Min(1/2, x), Min(1, y))]])
    """
    kind, s, values = _read(A, composition, x=(x, 1))
    return kind.vector(s.compose(values), s.rows)


def error_of(A: Any, b: Any, x: Any, composition: str = "max-min") -> Any:
    """‖b − A∘x‖, the greatest error of any row. Its size is O(nm).

    >>> error_of([[1]], [0.5], [sympy.Symbol("x")], "max-product")
    Max(1/2 - x, x - 1/2)
    """
    kind, s, values = _read(A, composition, b=(b, 0), x=(x, 1))
    return kind.result(s.error(s.compose(values)))


def potential_solution(A: Any, b: Any, composition: str = "max-min") -> Any:
    """e = Aᵗ → b (eq. 2), the greatest solution if there is any; for min-max r, the lowest. Size O(nm).

    >>> potential_solution([[0.5]], [sympy.Symbol("b")])
    Matrix([[Piecewise((1, b >= 1/2), (b, True))]])
    """
    kind, s, _ = _read(A, composition, b=(b, 0))
    return kind.vector(s.potential_solution(s.b), s.columns)


def closure(A: Any, b: Any, composition: str = "max-min") -> Any:
    """F(b) = A∘(Aᵗ → b) (eq. 9), or U(b) for min-max. It is b if the system is consistent. Size O(n²m).

    >>> closure([[0.5]], [sympy.Symbol("b")])
    Matrix([[Min(1/2, Piecewise((1, b >= 1/2), (b, True)))]])
    """
    kind, s, _ = _read(A, composition, b=(b, 0))
    return kind.vector(s.closure(s.b), s.rows)


def row_distances(A: Any, b: Any, composition: str = "max-min") -> Any:
    """Every δ_i (eq. 23), or ∇_i (eq. 69) for min-max. Size O(n²m).

    >>> row_distances([[0.5]], [sympy.Symbol("b")])
    Matrix([[Max(0, b - 1/2)]])
    """
    kind, s, _ = _read(A, composition, b=(b, 0))
    return kind.vector(s.row_distance, s.rows)


def distance(A: Any, b: Any, composition: str = "max-min") -> Any:
    """Δ (Theorem 1), or ∇ (Corollary 8) for min-max. Size O(n²m).

    >>> t = sympy.Symbol("t")
    >>> distance([[0.5], [0.21]], [t, 0.05]).subs(t, sympy.Rational(58, 100))
    4/25
    """
    kind, s, _ = _read(A, composition, b=(b, 0))
    return kind.result(s.distance())


def extreme_approximation(A: Any, b: Any, composition: str = "max-min") -> Any:
    """F(b̄(Δ)), the greatest Chebyshev approximation; for min-max the lowest. It holds nm copies of Δ a row.

    >>> extreme_approximation([[0.5], [0.21]], [0.58, 0.05]).T
    Matrix([[1/2, 21/100]])
    """
    kind, s, _ = _read(A, composition, b=(b, 0))
    return kind.vector(s.extremal_approximation(), s.rows)


def extreme_approximate_solution(A: Any, b: Any, composition: str = "max-min") -> Any:
    """η, the greatest approximate solution; for min-max ν, the lowest. It holds n²m copies of Δ a column.

    >>> extreme_approximate_solution([[0.5], [0.21]], [0.58, 0.05])
    Matrix([[1]])
    """
    kind, s, _ = _read(A, composition, b=(b, 0))
    return kind.vector(s.extremal_approximate_solution(), s.columns)
