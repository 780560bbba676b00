"""The few operations that the formulas are written in.

A formula takes its constants from an `Algebra` and never branches in Python, so one source runs on
Fractions, SymPy terms, piecewise-linear functions and the solver terms of proofs/. Values bring their own
+, − and ×. A vector is a function of an index, and a matrix a function of two.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias

Value: TypeAlias = Any
Index: TypeAlias = Any
Indices: TypeAlias = Any  # A non-empty set of indices: a range, or in a proof a set of unknown size.
Vector: TypeAlias = Callable[[Index], Value]
Matrix: TypeAlias = Callable[[Index, Index], Value]


class Algebra(ABC):
    """Ordered numbers of some kind. Only `if_le` has to be given; override the rest for neater terms."""

    zero: Value
    one: Value

    @abstractmethod
    def if_le(self, x: Value, y: Value, then: Value, otherwise: Value) -> Value:
        """`then` if x ≤ y, else `otherwise`."""

    def min(self, x: Value, y: Value) -> Value:
        """The lesser of x and y."""
        return self.if_le(x, y, x, y)

    def max(self, x: Value, y: Value) -> Value:
        """The greater of x and y."""
        return self.if_le(x, y, y, x)

    def positive(self, x: Value) -> Value:
        """x⁺."""
        return self.max(x, self.zero)

    def complement(self, x: Value) -> Value:
        """Notation 7: x° = 1 − x."""
        return self.one - x

    def half(self, x: Value) -> Value:
        """x / 2."""
        return x / 2

    def ratio(self, x: Value, y: Value) -> Value:
        """x / y for y > 0, and 0 for y = 0."""
        return self.if_le(y, self.zero, self.zero, x / self.divisor(y))

    def divisor(self, y: Value) -> Value:
        """y if it is positive, else 1. Both branches of `if_le` are worked out, so none may divide by 0."""
        return self.if_le(y, self.zero, self.one, y)

    def sup(self, indices: Indices, term: Vector) -> Value:
        """The maximum of term(i) over the indices."""
        return reduce(self.max, map(term, indices))

    def inf(self, indices: Indices, term: Vector) -> Value:
        """The minimum of term(i) over the indices."""
        return reduce(self.min, map(term, indices))


class Exact(Algebra):
    """The algebra of Fractions."""

    zero, one = Fraction(0), Fraction(1)

    def if_le(self, x: Fraction, y: Fraction, then: Fraction, otherwise: Fraction) -> Fraction:
        return then if x <= y else otherwise
