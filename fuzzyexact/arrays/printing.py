"""Many numbers at once as exact text: what `format_number` gives, without a Fraction for each."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import log10

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.decimal_texts import DecimalTexts, are_printed_doubles, nearest_doubles
from fuzzyexact.arrays.limits import MAX_DIGITS
from fuzzyexact.arrays.numbers import PLAIN_DIGITS, format_number
from fuzzyexact.arrays.rationals import Array, Rationals
from fuzzyexact.arrays.scales import Floats, Grid
from fuzzyexact.errors import InputError

_SHORT = 10**60  # A multiple of every denominator below 2**60 that gives decimals.
_NORMAL_FORM = re.compile(r"0\.\d++|[1-9]\.\d++e-0?[1-9]\d*+")
_PADDED = 10**15


def entry_texts(values: Coded) -> Array:
    """Every entry's exact text, in an object array of the same shape."""
    texts, index = _distinct_texts(values)
    return np.array(texts, object)[index]


def readable_texts(values: Coded) -> Array:
    """`entry_texts`, for saving: the texts read back as the same values, or are refused as too long."""
    texts, index = _distinct_texts(values)
    if max(map(len, texts)) > MAX_DIGITS:
        raise InputError(
            f"a value is longer than the limit of {MAX_DIGITS:,} digits, so could not be read back"
        )
    if not isinstance(values.scale, Floats) or values.scale.binary:
        _keep_from_passing_for_doubles(texts)
    return np.array(texts, object)[index]


def _keep_from_passing_for_doubles(texts: list[str]) -> None:
    """0.10000000000000001 is how printf spells the double 0.1. With a zero more it is read exactly."""
    doubles = nearest_doubles(texts)
    while are_printed_doubles(texts, doubles):
        changed = (k for k, double in enumerate(doubles.tolist()) if texts[k] != _positional(repr(double)))
        if (k := next(changed, None)) is None:
            return
        texts[k] += "0"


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
        return list(map(_positional, map(repr, distinct.codes.tolist()))), index
    if isinstance(values.scale, DecimalTexts):
        written = values.scale.texts[distinct.codes]
        return [_positional(t if _NORMAL_FORM.fullmatch(t) else f"{Decimal(t):f}") for t in written], index
    return _texts(distinct.exact()), index


def _positional(text: str) -> str:
    """A degree as `repr` spells it, but with no exponent and no trailing zeros."""
    digits, _, exponent = text.partition("e-")
    if exponent:
        return _leading_zeros(exponent) + digits.replace(".", "").rstrip("0")
    return text.rstrip("0").rstrip(".") or "0" if "." in text else text


@cache
def _leading_zeros(exponent: str) -> str:
    return "0." + "0" * (int(exponent) - 1)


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
