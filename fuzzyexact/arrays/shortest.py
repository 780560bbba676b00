"""The decimals that many floats stand for: what `shortest_decimal` gives, without printing each.

Scale a float by a power of ten, so that the most digits it can need lie before the point. The reals that
round to it then form a short interval, and its decimal is the roundest integer in there, or the nearest of
several. The scaling is done in pairs of floats, which keep about 31 digits. A float for which the choice is
too close to call is printed after all.

This is here because `repr` takes several times as long, and decoding is most of the work on doubles.
"""

from fractions import Fraction
from functools import cache
from operator import mul

import numpy as np

from fuzzyexact.arrays.numbers import shortest_decimal
from fuzzyexact.arrays.pacing import in_slices
from fuzzyexact.arrays.rationals import Array

_MOST_DIGITS = {np.dtype(np.float64): 17, np.dtype(np.float32): 9}
_MOST_PLACES = 325  # Enough to bring 17 digits of the least normal double before the point.
_MARGIN = 1e-9  # Far above the rounding of an offset, which is below 1e-12.
_FEW = 100  # Printing this many is quicker than setting up the arrays.


def shortest_decimals(values: Array) -> tuple[Array, int]:
    """The shortest decimals of a vector of floats in [0, 1], as Python's integers over one power of ten."""
    numerators = np.empty(len(values), object)
    unsure, denominator = np.ones(len(values), bool), 1
    if in_bulk := len(values) > _FEW and values.dtype in _MOST_DIGITS:
        digits, places, unsure = _digits_and_places(values, _MOST_DIGITS[values.dtype])
        places[unsure] = 0
        denominator = 10 ** int(places.max())
    printed = list(map(shortest_decimal, values[unsure]))
    common = max([denominator, *(below for _, below in printed)])
    if in_bulk:
        factors = np.array([common // 10**k for k in range(places.max() + 1)], object)
        numerators = in_slices(mul, digits.astype(object), factors[places])
    numerators[unsure] = [above * (common // below) for above, below in printed]
    return numerators, common


@cache
def _powers_of_ten() -> tuple[Array, Array, Array]:
    """Each 10^k as (head + tail)·2^exponent, so that none overflows and each keeps 106 bits."""
    exponents = [(10**k).bit_length() for k in range(_MOST_PLACES + 1)]
    scaled = [Fraction(10**k, 2**exponent) for k, exponent in enumerate(exponents)]
    tails = [float(power - Fraction(float(power))) for power in scaled]
    return np.array(scaled, float), np.array(tails), np.array(exponents, np.intc)


def _halves(values: Array) -> tuple[Array, Array]:
    """Two floats of 26 bits that add up to each value (Veltkamp)."""
    spread = values * (2.0**27 + 1)
    high = spread - (spread - values)
    return high, values - high


def _exact_product(left: Array, right: Array) -> tuple[Array, Array]:
    """The rounded product, and exactly what rounding lost (Dekker)."""
    product, (a, b), (c, d) = left * right, _halves(left), _halves(right)
    return product, a * c - product + a * d + b * c + b * d


def _digits_and_places(values: Array, most_digits: int) -> tuple[Array, Array, Array]:
    """Each value as digits/10^places, and which of these results must not be trusted."""
    info = np.finfo(values.dtype)
    # The subnormals are spaced like the least normal floats, so they take the same places and reach.
    normal = np.maximum(values, info.smallest_normal).astype(np.float64)
    places = most_digits - 1 - np.floor(np.log10(normal)).astype(np.intp)
    mantissas, exponents = np.frexp(normal)
    is_subnormal = values < normal
    mantissas[is_subnormal] = np.ldexp(values[is_subnormal].astype(np.float64), -exponents[is_subnormal])
    heads, tails, shifts = (part[places] for part in _powers_of_ten())
    units = np.ldexp(1.0, exponents + shifts)
    product, lost = _exact_product(mantissas, heads)
    scaled, lost = product * units, (lost + mantissas * tails) * units
    # Below a power of two the floats are closer, so its interval is lopsided.
    unsure = (mantissas == 0.5) | (values == 0)
    unsure |= ((scaled <= 10.0 ** (most_digits - 1)) & ~is_subnormal) | (scaled >= 10.0**most_digits)
    reach = heads * units * (float(info.eps) / 4)  # Half the way to the next float, after scaling.
    steps = [10**k for k in range(most_digits - info.precision + 1)]
    whole = scaled.astype(np.int64)
    base = whole // steps[-1] * steps[-1]
    offset = (whole - base) + (scaled - np.floor(scaled)) + lost
    digits = base
    for step in steps:  # The last is wider than any interval, which so holds at most one of its multiples.
        nearest = np.rint(offset / step) * step
        gap = np.abs(nearest - offset)
        unsure |= (np.abs(gap - reach) < _MARGIN) | (step / 2 - gap < _MARGIN)
        digits = np.where(gap < reach, base + nearest.astype(np.int64), digits)
    for zeros in (16, 8, 4, 2, 1):
        ends_so = np.flatnonzero((digits % 10**zeros == 0) & ~unsure)
        digits[ends_so] //= 10**zeros
        places[ends_so] -= zeros
    return digits, places, unsure
