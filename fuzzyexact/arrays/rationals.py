"""Vectorised exact arithmetic.

Each `Rationals` carries a bound on its integers. Every operation works out the bound of its result
first and computes in the narrowest type that holds it, Python's integers if need be. So nothing
overflows, and two-decimal data runs at the speed of bytes.

`minimum`, `maximum`, `where` and `ratio` take float arrays too: one formula then serves both a
float estimate and its exact confirmation.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

EXACT_IN_FLOAT = 2**53


def narrowest(bound: int) -> Any:
    """The smallest type that holds every integer from -bound to bound."""
    if bound < 2**15:
        return np.int8 if bound < 2**7 else np.int16
    if bound < 2**63:
        return np.int32 if bound < 2**31 else np.int64
    return object


class Rationals:
    """Numerators over one shared denominator (an int) or over their own (an array). Not reduced."""

    __slots__ = ("bound", "denominators", "numerators")

    def __init__(self, numerators: Array, denominators: int | Array, bound: int) -> None:
        self.numerators = numerators
        self.denominators = denominators
        self.bound = bound

    @staticmethod
    def of(value: Rationals | Fraction | int) -> Rationals:
        """A scalar as an array of one element, which broadcasts."""
        if isinstance(value, Rationals):
            return value
        bound = max(abs(value.numerator), value.denominator)
        return Rationals(np.array([value.numerator], narrowest(bound)), value.denominator, bound)

    @staticmethod
    def from_pairs(pairs: Sequence[tuple[int, int]]) -> Rationals:
        """Degrees given as (numerator, denominator)."""
        numerators, denominators = zip(*pairs, strict=True)
        bound = max(denominators)
        dtype = narrowest(bound)
        return Rationals(np.array(numerators, dtype), np.array(denominators, dtype), bound)

    @staticmethod
    def concatenate(parts: Sequence[Rationals]) -> Rationals:
        bound = max(part.bound for part in parts)
        numerators, denominators = zip(*(part.split(narrowest(bound)) for part in parts), strict=True)
        return Rationals(np.concatenate(numerators), np.concatenate(denominators), bound)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.numerators.shape

    @property
    def is_plain(self) -> bool:
        """Whether these are machine integers over one denominator, the fastest form."""
        return isinstance(self.denominators, int) and self.bound < 2**63

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, index: Any) -> Rationals:
        below = self.denominators
        return Rationals(
            self.numerators[index], below if isinstance(below, int) else below[index], self.bound
        )

    def split(self, dtype: Any) -> tuple[Array, Array]:
        """Numerators and denominators as two arrays of one shape."""
        denominators = np.broadcast_to(np.asarray(self.denominators, dtype), self.shape)
        return self.numerators.astype(dtype, copy=False), denominators

    def fractions(self) -> list[Fraction]:
        numerators, denominators = self.split(object)
        return list(map(Fraction, numerators.ravel().tolist(), denominators.ravel().tolist()))

    def floats(self) -> Array:
        """The nearest float64 to each value."""
        numerators, denominators = self.split(np.float64 if self.bound <= EXACT_IN_FLOAT else object)
        return (numerators / denominators).astype(np.float64, copy=False)

    def __neg__(self) -> Rationals:
        return Rationals(-self.numerators, self.denominators, self.bound)

    def __add__(self, other: Operand) -> Rationals:
        left, right, denominators, bound = _over_one_denominator(self, other, terms=2)
        return Rationals(left + right, denominators, bound)

    def __sub__(self, other: Operand) -> Rationals:
        left, right, denominators, bound = _over_one_denominator(self, other, terms=2)
        return Rationals(left - right, denominators, bound)

    def __rsub__(self, other: Operand) -> Rationals:
        return Rationals.of(other) - self

    def __mul__(self, other: Rationals) -> Rationals:
        bound = self.bound * other.bound
        dtype = narrowest(bound)
        numerators = self.numerators.astype(dtype, copy=False) * other.numerators.astype(dtype, copy=False)
        if isinstance(self.denominators, int) and isinstance(other.denominators, int):
            return Rationals(numerators, self.denominators * other.denominators, bound)
        return Rationals(numerators, self.split(dtype)[1] * other.split(dtype)[1], bound)

    def __truediv__(self, divisor: int) -> Rationals:
        bound = self.bound * divisor
        dtype = narrowest(bound)
        below = self.denominators if isinstance(self.denominators, int) else self.denominators.astype(dtype)
        return Rationals(self.numerators.astype(dtype, copy=False), below * divisor, bound)

    def __le__(self, other: Operand) -> Array:
        left, right, _, _ = _over_one_denominator(self, other)
        return left <= right

    def __lt__(self, other: Operand) -> Array:
        left, right, _, _ = _over_one_denominator(self, other)
        return left < right

    def __ge__(self, other: Operand) -> Array:
        return ~(self < other)

    def __gt__(self, other: Operand) -> Array:
        return ~(self <= other)


Operand: TypeAlias = Rationals | Fraction | int


def _over_one_denominator(a: Operand, b: Operand, terms: int = 1) -> tuple[Array, Array, int | Array, int]:
    """Both numerators, in a type that holds a sum of `terms` of them; the denominators; the bound."""
    a, b = Rationals.of(a), Rationals.of(b)
    if isinstance(a.denominators, int) and isinstance(b.denominators, int):
        common = lcm(a.denominators, b.denominators)
        factor_a, factor_b = common // a.denominators, common // b.denominators
        bound = terms * max(a.bound * factor_a, b.bound * factor_b)
        dtype = narrowest(bound)
        return _scaled(a.numerators, factor_a, dtype), _scaled(b.numerators, factor_b, dtype), common, bound
    bound = terms * a.bound * b.bound
    (p, q), (r, s) = a.split(narrowest(bound)), b.split(narrowest(bound))
    return p * s, r * q, q * s, bound


def _scaled(numerators: Array, factor: int, dtype: type) -> Array:
    numerators = numerators.astype(dtype, copy=False)
    return numerators if factor == 1 else numerators * factor


def _are_exact(a: Any, b: Any) -> bool:
    return isinstance(a, Rationals) or isinstance(b, Rationals)


def _share_denominators(a: Operand, b: Operand) -> bool:
    return not any(isinstance(x, Rationals) and not isinstance(x.denominators, int) for x in (a, b))


def where(condition: Array, a: Any, b: Any) -> Any:
    if not _are_exact(a, b):
        return np.where(condition, a, b)
    if _share_denominators(a, b):
        left, right, denominator, bound = _over_one_denominator(a, b)
        return Rationals(np.where(condition, left, right), denominator, bound)
    a, b = Rationals.of(a), Rationals.of(b)
    bound = max(a.bound, b.bound)
    (p, q), (r, s) = a.split(narrowest(bound)), b.split(narrowest(bound))
    return Rationals(np.where(condition, p, r), np.where(condition, q, s), bound)


def _extreme(pick: np.ufunc, a: Any, b: Any) -> Any:
    if not _are_exact(a, b):
        return pick(a, b)
    left, right, denominators, bound = _over_one_denominator(a, b)
    picked = pick(left, right)
    return (
        Rationals(picked, denominators, bound)
        if isinstance(denominators, int)
        else where(picked == left, a, b)
    )


def minimum(a: Any, b: Any) -> Any:
    return _extreme(np.minimum, a, b)


def maximum(a: Any, b: Any) -> Any:
    return _extreme(np.maximum, a, b)


def ratio(a: Any, b: Any) -> Any:
    """a / b for b ≥ 0, and 0 where b is 0."""
    if not _are_exact(a, b):
        return a / np.where(b > 0, b, np.inf)
    left, right, _, bound = _over_one_denominator(a, b)
    left, right = np.broadcast_arrays(left, right)
    return Rationals(np.where(right > 0, left, 0), np.where(right > 0, right, 1), bound)
