"""The decimals that many floats stand for: what `shortest_decimal` gives, without printing each.

Scale a float so that the most digits it can need lie before the point. The reals that round to it then
form a short interval, and its decimal is the roundest integer in there, or the nearest of several. A
float for which that is too close to call is printed after all.
"""

import numpy as np

from fuzzyexact.arrays.numbers import shortest_decimal
from fuzzyexact.arrays.rationals import Array

_MOST_DIGITS = {np.dtype(np.float64): 17, np.dtype(np.float32): 9}
_EXACT_POWERS = np.array([float(10**places) for places in range(23)])
_POWERS = np.array([10**places for places in range(23)], object)
_MARGIN = 1e-9  # Far above the rounding of an offset, which is below 1e-12.
_FEW = 100


def shortest_decimals(values: Array) -> tuple[Array, Array]:
    """Python's integers above and below the line, for a vector of floats in [0, 1]."""
    numerators, denominators = np.empty((2, len(values)), object)
    unsure = np.ones(len(values), bool)
    if len(values) > _FEW and values.dtype in _MOST_DIGITS:
        digits, places, unsure = _in_bulk(values, _MOST_DIGITS[values.dtype])
        numerators[:], denominators[:] = digits, _POWERS[places]
    for k in np.flatnonzero(unsure).tolist():
        numerators[k], denominators[k] = shortest_decimal(values[k])
    return numerators, denominators


def _halves(x: Array) -> tuple[Array, Array]:
    """Two floats of 26 bits that add up to x (Veltkamp)."""
    spread = x * (2.0**27 + 1)
    high = spread - (spread - x)
    return high, x - high


def _exact_product(x: Array, y: Array) -> tuple[Array, Array]:
    """The rounded product, and exactly what rounding lost (Dekker)."""
    product, (a, b), (c, d) = x * y, _halves(x), _halves(y)
    return product, a * c - product + a * d + b * c + b * d


def _in_bulk(values: Array, most: int) -> tuple[Array, Array, Array]:
    x = values.astype(np.float64)
    places = most - 1 - np.floor(np.log10(x.clip(10.0 ** (most - 23)))).astype(np.intp)
    power = _EXACT_POWERS[places.clip(max=22, out=places)]
    scaled, lost = _exact_product(x, power)
    # Below a power of two the floats are closer, so its interval is lopsided.
    unsure = (scaled <= 10.0 ** (most - 1)) | (scaled >= 10.0**most) | (np.frexp(x)[0] == 0.5)
    reach = np.spacing(values).astype(np.float64) * power / 2
    steps = [10**k for k in range(most - np.finfo(values.dtype).precision + 1)]
    base = scaled.astype(np.int64) // steps[-1] * steps[-1]
    offset = (scaled.astype(np.int64) - base) + scaled % 1 + lost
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
