"""Many numbers at once as exact text: what `format_number` gives, without a Fraction for each."""

from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.limits import MAX_DIGITS
from fuzzyexact.arrays.numbers import format_number
from fuzzyexact.arrays.rationals import Array, Rationals
from fuzzyexact.arrays.scales import Floats
from fuzzyexact.errors import InputError

_SHORT = 10**60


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


def _distinct_texts(values: Coded) -> tuple[list[str], Array]:
    distinct, index = values.distinct()
    if values.scale == Floats(np.dtype(np.float64)):
        texts = map(repr, distinct.codes.tolist())
        return [
            format_number(Fraction(text)) if "e" in text else text.removesuffix(".0") for text in texts
        ], index
    return _texts(distinct.exact()), index


def _texts(values: Rationals) -> list[str]:
    below = values.denominators
    if isinstance(below, int) and _SHORT % below == 0:
        places = next(places for places in range(1, 61) if 10**places % below == 0)
        factor = 10**places // below
        padded = (str(p * factor).zfill(places + 1) for p in values.numerators.tolist())
        return [f"{text[0]}.{text[1:]}".rstrip("0").rstrip(".") for text in padded]
    if values.bound >= 2**60:
        return list(map(format_number, values.fractions()))
    numerators, denominators = values.split(np.int64)
    divisors = np.gcd(numerators, denominators)
    pairs = zip((numerators // divisors).tolist(), (denominators // divisors).tolist(), strict=True)
    return [f"{p}/{q}" if _SHORT % q else format_number(Fraction(p, q)) for p, q in pairs]
