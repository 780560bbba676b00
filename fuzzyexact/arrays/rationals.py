"""Vectorised exact arithmetic.

Each `Rationals` carries a bound on its integers. Every operation works out the bound of its result
first and computes in the narrowest type that holds it, Python's integers if need be. So nothing
overflows, and two-decimal data runs at the speed of bytes.

`minimum`, `maximum`, `where` and `ratio` take float arrays and `Intervals` too. So a formula is written
once, and gives a quick estimate, a sure enclosure or the exact value, according to its arguments.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import repeat
from math import lcm
from operator import add, floordiv, le, lt, mul, sub, truediv
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fuzzyexact.arrays.intervals import Intervals, Possibly
from fuzzyexact.arrays.pacing import in_slices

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
    """Numerators over one shared denominator (an int) or over their own (an array). Not reduced.

    No numerator or denominator is greater in size than `bound`.

    >>> (Rationals.from_pairs([(1, 3), (1, 2)]) - Fraction(1, 6)).fractions()
    [Fraction(1, 6), Fraction(1, 3)]
    """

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
        return _scalar(value.numerator, value.denominator)

    @staticmethod
    def from_pairs(pairs: Sequence[tuple[int, int]]) -> Rationals:
        """Degrees given as (numerator, denominator)."""
        numerators, denominators = zip(*pairs, strict=True)
        bound = max(denominators)
        dtype = narrowest(bound)
        return Rationals(np.array(numerators, dtype), np.array(denominators, dtype), bound)

    @staticmethod
    def concatenate(parts: Sequence[Rationals]) -> Rationals:
        """The parts end to end. They keep a shared denominator if one's is a multiple of all the others'."""
        shared = [part.denominators for part in parts if isinstance(part.denominators, int)]
        common = max(shared, default=1)
        if len(shared) == len(parts) and all(common % each == 0 for each in shared):
            factors = [common // each for each in shared]
            bound = max(part.bound * factor for part, factor in zip(parts, factors, strict=True))
            scaled = map(_scaled, (part.numerators for part in parts), factors, repeat(narrowest(bound)))
            return Rationals(np.concatenate(list(scaled)), common, bound)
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
        """The values in lowest terms, as a flat list."""
        below = self.denominators
        denominators = repeat(below) if isinstance(below, int) else self.split(object)[1].ravel().tolist()
        return list(map(Fraction, self.numerators.ravel().tolist(), denominators))

    def total(self) -> Fraction:
        """The sum of a vector that is not empty."""
        if isinstance(self.denominators, int):
            total = self.numerators.sum(dtype=narrowest(self.bound * len(self)))
            return Fraction(int(total), self.denominators)
        sums: dict[int, int] = defaultdict(int)
        for numerator, denominator in zip(self.numerators.tolist(), self.denominators.tolist(), strict=True):
            sums[denominator] += numerator
        terms = [Fraction(numerator, denominator) for denominator, numerator in sums.items()]
        while len(terms) > 1:  # Adding in pairs keeps most of the denominators short.
            terms = [sum(terms[k : k + 2], Fraction(0)) for k in range(0, len(terms), 2)]
        return terms[0]

    def floats(self) -> Array:
        """The nearest float64 to each value."""
        numerators, denominators = self.split(np.float64 if self.bound <= EXACT_IN_FLOAT else object)
        return in_slices(truediv, numerators, denominators).astype(np.float64, copy=False)

    def intervals(self) -> Intervals:
        """Floats just below and above each value."""
        return Intervals.around(self.floats(), self.numerators != 0)

    def sort_keys(self) -> Array:
        """Integers that compare as the values do."""
        if isinstance(self.denominators, int):
            return self.numerators
        # Different fractions are at least 1/q² apart, for the greatest denominator q.
        numerators, denominators = self.split(object)
        return in_slices(floordiv, in_slices(mul, numerators, denominators.max() ** 2), denominators)

    def __neg__(self) -> Rationals:
        return Rationals(-self.numerators, self.denominators, self.bound)

    def __add__(self, other: Exact) -> Rationals:
        left, right, denominators, bound = _over_one_denominator(self, other, terms=2)
        return Rationals(in_slices(add, left, right), denominators, bound)

    def __sub__(self, other: Exact) -> Rationals:
        left, right, denominators, bound = _over_one_denominator(self, other, terms=2)
        return Rationals(in_slices(sub, left, right), denominators, bound)

    def __rsub__(self, other: Exact) -> Rationals:
        return Rationals.of(other) - self

    def __mul__(self, other: Rationals) -> Rationals:
        bound = self.bound * other.bound
        dtype = narrowest(bound)
        numerators = _scaled(self.numerators, other.numerators, dtype)
        if isinstance(self.denominators, int) and isinstance(other.denominators, int):
            return Rationals(numerators, self.denominators * other.denominators, bound)
        return Rationals(numerators, _denominator_products(self, other, dtype), bound)

    def __truediv__(self, divisor: int) -> Rationals:
        bound = self.bound * divisor
        dtype = narrowest(bound)
        below = self.denominators if isinstance(self.denominators, int) else self.denominators.astype(dtype)
        return Rationals(self.numerators.astype(dtype, copy=False), below * divisor, bound)

    def __le__(self, other: Exact) -> Array:
        return in_slices(le, *_comparable(self, Rationals.of(other)))

    def __lt__(self, other: Exact) -> Array:
        return in_slices(lt, *_comparable(self, Rationals.of(other)))

    def __ge__(self, other: Exact) -> Array:
        return ~(self < other)

    def __gt__(self, other: Exact) -> Array:
        return ~(self <= other)


Exact: TypeAlias = Rationals | Fraction | int


@lru_cache(64)  # Formulas ask for 0, 1 and the tolerance over and over.
def _scalar(numerator: int, denominator: int) -> Rationals:
    bound = max(abs(numerator), denominator)
    numerators = np.array([numerator], narrowest(bound))
    numerators.setflags(write=False)
    return Rationals(numerators, denominator, bound)


def _over_one_denominator(left: Exact, right: Exact, terms: int = 1) -> tuple[Array, Array, int | Array, int]:
    """Both numerators, in a type that holds a sum of `terms` of them; the denominators; the bound."""
    left, right = Rationals.of(left), Rationals.of(right)
    if isinstance(left.denominators, int) and isinstance(right.denominators, int):
        common = lcm(left.denominators, right.denominators)
        first, second = common // left.denominators, common // right.denominators
        bound = terms * max(left.bound * first, right.bound * second)
        dtype = narrowest(bound)
        return _scaled(left.numerators, first, dtype), _scaled(right.numerators, second, dtype), common, bound
    bound = terms * left.bound * right.bound
    dtype = narrowest(bound)
    return *_cross_products(left, right, dtype), _denominator_products(left, right, dtype), bound


def _comparable(left: Rationals, right: Rationals) -> tuple[Array, Array]:
    """The numerators of `_over_one_denominator`, without the cost of multiplying out the denominators."""
    if _share_denominators(left, right):
        return _over_one_denominator(left, right)[:2]
    return _cross_products(left, right, narrowest(left.bound * right.bound))


def _cross_products(left: Rationals, right: Rationals, dtype: type) -> tuple[Array, Array]:
    """Each side's numerators times the other's denominators."""
    return _scaled(left.numerators, right.denominators, dtype), _scaled(
        right.numerators, left.denominators, dtype
    )


def _denominator_products(left: Rationals, right: Rationals, dtype: type) -> Array:
    """For two sides of which at least one has an array of denominators."""
    own, other = (right, left) if isinstance(left.denominators, int) else (left, right)
    products = _scaled(np.asarray(own.denominators), other.denominators, dtype)
    shape = np.broadcast(left.numerators, right.numerators).shape
    return products if products.shape == shape else np.broadcast_to(products, shape)


def _scaled(integers: Array, factors: int | Array, dtype: type) -> Array:
    integers = integers.astype(dtype, copy=False)
    if isinstance(factors, int):
        return integers if factors == 1 else in_slices(mul, integers, factors)
    return in_slices(mul, integers, factors.astype(dtype, copy=False))


def _either_is(kind: type, left: Any, right: Any) -> bool:
    return isinstance(left, kind) or isinstance(right, kind)


def _share_denominators(left: Exact, right: Exact) -> bool:
    return not (_has_own_denominators(left) or _has_own_denominators(right))


def _has_own_denominators(value: Exact) -> bool:
    return isinstance(value, Rationals) and not isinstance(value.denominators, int)


def where(condition: Array | Possibly, if_true: Any, if_false: Any) -> Any:
    """`np.where` for any kind of number."""
    if isinstance(condition, Possibly):
        return condition.choose(Intervals.of(if_true), Intervals.of(if_false))
    if not _either_is(Rationals, if_true, if_false):
        return np.where(condition, if_true, if_false)
    if _share_denominators(if_true, if_false):
        yes, no, denominator, bound = _over_one_denominator(if_true, if_false)
        return Rationals(np.where(condition, yes, no), denominator, bound)
    if_true, if_false = Rationals.of(if_true), Rationals.of(if_false)
    bound = max(if_true.bound, if_false.bound)
    (p, q), (r, s) = if_true.split(narrowest(bound)), if_false.split(narrowest(bound))
    return Rationals(np.where(condition, p, r), np.where(condition, q, s), bound)


def _extreme(pick: np.ufunc, left: Any, right: Any) -> Any:
    if _either_is(Rationals, left, right):
        if _share_denominators(left, right):
            first, second, denominator, bound = _over_one_denominator(left, right)
            return Rationals(pick(first, second), denominator, bound)
        first, second = _comparable(Rationals.of(left), Rationals.of(right))
        return where(pick(first, second) == first, left, right)
    if _either_is(Intervals, left, right):
        return Intervals.of(left).extreme(pick, Intervals.of(right))
    return pick(left, right)


def minimum(left: Any, right: Any) -> Any:
    """`np.minimum` for any kind of number."""
    return _extreme(np.minimum, left, right)


def maximum(left: Any, right: Any) -> Any:
    """`np.maximum` for any kind of number."""
    return _extreme(np.maximum, left, right)


def is_below(left: Any, right: Any) -> Any:
    """left < right. Intervals also compare what the two leave of 1, which tells apart values near 1."""
    if not _either_is(Intervals, left, right):
        return left < right
    near_zero, near_one = left < right, 1 - right < 1 - left
    return Possibly(near_zero.true | near_one.true, near_zero.false | near_one.false)


def ratio(dividend: Any, divisor: Any) -> Any:
    """The quotient by a divisor that is not negative, and 0 where the divisor is 0."""
    if isinstance(dividend, Intervals):
        return dividend.ratio(divisor)
    if not _either_is(Rationals, dividend, divisor):
        return dividend / np.where(divisor > 0, divisor, np.inf)
    above, below, _, bound = _over_one_denominator(dividend, divisor)
    above, below = np.broadcast_arrays(above, below)
    return Rationals(np.where(below > 0, above, 0), np.where(below > 0, below, 1), bound)
