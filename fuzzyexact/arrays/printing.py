"""Many numbers at once as exact text: what `format_number` gives, without a Fraction for each."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import log10

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.limits import MAX_DIGITS
from fuzzyexact.arrays.numbers import PLAIN_DIGITS, format_number
from fuzzyexact.arrays.rationals import Array, Rationals
from fuzzyexact.arrays.scales import Floats, Grid
from fuzzyexact.errors import InputError

_SHORT = 10**60  # A multiple of every denominator below 2**60 that gives decimals.
_PADDED = 10**15


def entry_texts(values: Coded) -> Array:
    """Every entry's exact text, in an object array of the same shape."""
    texts, index = _distinct_texts(values)
    return np.array(texts, object)[index]


def readable_texts(values: Coded) -> Array:
    """`entry_texts`, for saving: a value too long to be read back is refused."""
    texts, index = _distinct_texts(values)
    if max(map(len, texts)) > MAX_DIGITS:
        raise InputError(
            f"a value is longer than the limit of {MAX_DIGITS:,} digits, so could not be read back"
        )
    return np.array(texts, object)[index]


def readable_lines(matrix: Coded, separator: str) -> list[str]:
    """The rows of `readable_texts`, each joined by one character."""
    if not (isinstance(matrix.scale, Grid) and _PADDED % matrix.scale.denominator == 0):
        return list(map(separator.join, readable_texts(matrix).tolist()))
    # Short texts are laid out padded with zero bytes, which needs no Python object for each entry.
    texts, index = _distinct_texts(matrix)
    cells = np.array([text + separator for text in texts], bytes).take(index)
    cells[:, -1] = np.array([text + "\n" for text in texts], bytes).take(index[:, -1])
    return cells.tobytes().translate(None, b"\0").decode().splitlines()


def _distinct_texts(values: Coded) -> tuple[list[str], Array]:
    distinct, index = values.distinct()
    if values.scale == Floats(np.dtype(np.float64)):
        texts = map(repr, distinct.codes.tolist())
        return [f"{Decimal(text):f}" if "e" in text else text.removesuffix(".0") for text in texts], index
    return _texts(distinct.exact()), index


def _texts(values: Rationals) -> list[str]:
    below = values.denominators
    if isinstance(below, int) and _SHORT % below == 0:
        power = next(10**places for places in range(61) if 10**places % below == 0)
        return list(map(_printer(power), (values.numerators.astype(object) * (power // below)).tolist()))
    if values.bound >= 2**60:
        printer = cache(_printer)
        numerators, denominators = (part.tolist() for part in values.split(object))
        return [printer(q)(p) for p, q in zip(numerators, denominators, strict=True)]
    numerators, denominators = values.split(np.int64)
    divisors = np.gcd(numerators, denominators)
    pairs = zip((numerators // divisors).tolist(), (denominators // divisors).tolist(), strict=True)
    return [f"{p}/{q}" if _SHORT % q else format_number(Fraction(p, q)) for p, q in pairs]


def _printer(denominator: int) -> Callable[[int], str]:
    """How to print numerators over a denominator. Most are powers of ten, which only place a point."""
    places = round(log10(denominator))
    if places > PLAIN_DIGITS or denominator != 10**places:
        return lambda numerator: format_number(Fraction(numerator, denominator))

    def with_point(numerator: int) -> str:
        digits = str(numerator).zfill(places + 1)
        return f"{digits[0]}.{digits[1:]}".rstrip("0").rstrip(".")

    return with_point
