"""SymPy expressions as an `Algebra`, and exact conversion to and from SymPy matrices."""

from fractions import Fraction
from math import nan
from numbers import Integral
from typing import Any

import sympy

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.numbers import shortest_decimal
from fuzzyexact.errors import InputError
from fuzzyexact.io import array
from fuzzyexact.reference.algebra import Algebra, Indices, Value, Vector

_DOUBLE_BITS = 53


def _exact_float(value: Any) -> Any:
    if value._prec == _DOUBLE_BITS and abs(value) < 2**1023:
        return sympy.Rational(*shortest_decimal(float(value)))
    return sympy.Rational(str(value))


def exact(expression: sympy.Basic) -> sympy.Basic:
    """The expression with each Float read as the decimal that prints it, as a Python float would be."""
    return expression.xreplace({value: _exact_float(value) for value in expression.atoms(sympy.Float)})


def fraction(value: sympy.Rational) -> Fraction:
    """A SymPy Rational as a Fraction."""
    return Fraction(int(value.p), int(value.q))


def _extreme(function: Any, pick: Any, values: Any) -> Value:
    """Max or Min, flattened and with its numbers folded. SymPy's own search for more is far too slow."""
    parts = {part for value in values for part in (value.args if isinstance(value, function) else [value])}
    numbers = [part for part in parts if part.is_Rational]
    if not numbers:
        return function(*parts, evaluate=False)
    best = pick(numbers)

    def cannot_beat_it(part: Value) -> bool:  # As Max(0, x) cannot beat 0 in a Min.
        limits = part.args if isinstance(part, sympy.Max | sympy.Min) else [part]
        return any(limit.is_Rational and pick(limit, best) == best for limit in limits)

    return function(best, *(part for part in parts if not cannot_beat_it(part)), evaluate=False)


class IfAttained(sympy.Function):  # type: ignore[misc]
    """IfAttained(shortfall, value) is the value where the shortfall is 0, and nan where Δ is not attained.

    A `Piecewise` would do, but SymPy multiplies out the cases inside its condition, which takes far too long.
    """

    is_real = True

    @classmethod
    def eval(cls, shortfall: sympy.Expr, value: sympy.Expr) -> sympy.Expr | None:
        """SymPy calls this to simplify. None leaves the function as it is."""
        if not shortfall.is_Number:
            return None
        return value if shortfall.is_zero else sympy.nan

    @staticmethod
    def _imp_(shortfall: float, value: float) -> float:
        """What `lambdify` calls."""
        return nan if shortfall else value


def _is_complement(value: Value) -> bool:
    """Whether the value is written as 1 − something."""
    constant, rest = value.as_coeff_Add()
    return bool(constant == 1 and rest.could_extract_minus_sign())


class Expressions(Algebra):
    """SymPy expressions. Complements are moved inward and cancelled, so a dual's formula reads as its own."""

    zero, one = sympy.S.Zero, sympy.S.One

    def if_le(self, x: Value, y: Value, then: Value, otherwise: Value) -> Value:
        if _is_complement(x) or _is_complement(y):
            x, y = self.complement(y), self.complement(x)
        if (y - x).has(sympy.Piecewise):  # SymPy would multiply out the cases of a condition.
            return otherwise + (then - otherwise) * sympy.Heaviside(y - x, 1)
        return sympy.Piecewise((then, x <= y), (otherwise, True))

    def min(self, x: Value, y: Value) -> Value:
        return _extreme(sympy.Min, min, (x, y))

    def max(self, x: Value, y: Value) -> Value:
        return _extreme(sympy.Max, max, (x, y))

    def complement(self, x: Value) -> Value:
        if isinstance(x, sympy.Max | sympy.Min):
            return (self.inf if isinstance(x, sympy.Max) else self.sup)(x.args, self.complement)
        if isinstance(x, sympy.Piecewise):
            return sympy.Piecewise(*((self.complement(value), condition) for value, condition in x.args))
        return self.one - x

    def ratio(self, x: Value, y: Value) -> Value:
        if y.has(sympy.Piecewise):
            return super().ratio(x, y)
        return self.if_le(y, self.zero, self.zero, x / y)

    def sup(self, indices: Indices, term: Vector) -> Value:
        return _extreme(sympy.Max, max, map(term, indices))

    def inf(self, indices: Indices, term: Vector) -> Value:
        return _extreme(sympy.Min, min, map(term, indices))


def symbols(name: str, rows: int, columns: int | None = None) -> sympy.Matrix:
    """A SymPy matrix of real symbols, numbered from 1 as in the papers.

    Args:
        name: What each symbol's name starts with.
        rows: The number of rows.
        columns: The number of columns. Without it the result is one column, and its symbols have one number.

    Returns:
        The matrix.

    Raises:
        InputError: If a size is not a positive integer.

    >>> symbols("a", 1, 2), symbols("b", 2).T
    (Matrix([[a_1_1, a_1_2]]), Matrix([[b_1, b_2]]))
    """
    shape = (rows,) if columns is None else (rows, columns)
    if not all(isinstance(size, Integral) and int(size) > 0 for size in shape):
        raise InputError(f"the shape {shape} must hold positive integers")

    def entry(*place: int) -> Any:
        return sympy.Symbol("_".join([name, *(str(k + 1) for k in place[: len(shape)])]), real=True)

    return sympy.Matrix(rows, columns or 1, entry)


def to_sympy(data: object) -> sympy.Matrix:
    """An array as a SymPy matrix of Rationals.

    Args:
        data: Anything that `fuzzyexact.array` takes.

    Returns:
        The matrix. A vector becomes a column.

    Raises:
        InputError: If the data are no array of degrees.

    >>> to_sympy([[0.1, "2/3"]])
    Matrix([[1/10, 2/3]])
    """
    return sympy.Matrix(array(data, name="data").tolist())


def from_sympy(matrix: sympy.MatrixBase) -> FuzzyArray:
    """A SymPy matrix of numbers as a FuzzyArray.

    Args:
        matrix: The matrix. A Float in it means the decimal that prints it.

    Returns:
        An array of the same shape.

    Raises:
        InputError: If it is no SymPy matrix, or an entry is not a rational number in [0, 1].

    >>> from_sympy(sympy.Matrix([[0.1, sympy.Rational(2, 3)]]))
    FuzzyArray([[0.1  2/3]])
    """
    if not isinstance(matrix, sympy.MatrixBase):
        raise InputError(f"matrix must be a SymPy matrix, not a {type(matrix).__name__}")
    return array(exact(matrix), name="matrix")
