"""Many decimal texts at once, by way of the nearest double to each.

Rounding to the nearest double keeps order, so the doubles sort the texts, and only the few that the engine
asks for are ever parsed exactly. A text of up to 15 digits needs no parsing at all: it is the shortest
decimal of its double. The doubles also show whether a program wrote the texts with printf.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from fuzzyexact.arrays.intervals import Intervals
from fuzzyexact.arrays.rationals import Array, Rationals
from fuzzyexact.arrays.scales import Scale

SHORT_TEXT = 16  # Fifteen digits, which a double always keeps, and a point.

_DECIMAL_CHARACTERS = b"0123456789.eE+- "
_PRINTF_FORMATS = [
    f"%{flag}.{digits}{style}"
    for digits in range(15, 41)
    for flag, style in [("", "g"), ("", "e"), ("", "f"), ("#", "g")]
]
_BLOCK = 2**13
_OUTLINE = str.maketrans("123456789+", "000000000-")
_AS_INTEGERS = str.maketrans("e", ",", ".+-")
_POWERS_OF_FIVE = np.array([5**places for places in range(28)], np.uint64)  # Those below 2^63.


@dataclass(frozen=True, eq=False)
class DecimalTexts(Scale):
    """Code k is the decimal written in `texts[k]`. Their nearest doubles increase strictly."""

    texts: Array
    doubles: Array

    def exact(self, codes: Array) -> Rationals:
        """The values of some codes, parsed now."""
        distinct, index = np.unique(codes, return_inverse=True)
        pairs = [Decimal(text).as_integer_ratio() for text in self.texts[distinct]]
        return Rationals.from_pairs(pairs or [(0, 1)])[index.reshape(codes.shape)]

    def floats(self, codes: Array) -> Array:
        """The nearest double to the value of each code."""
        return self.doubles[codes]

    def intervals(self, codes: Array) -> Intervals:
        """Floats just below and above each value. A text whose double is 0 is 0 itself."""
        return Intervals.around(self.doubles[codes], self.doubles[codes] > 0)


def has_decimal_characters(text: str) -> bool:
    """Whether a text has only digits, points, signs, exponents and blanks.

    `float` also takes "nan", "1_0" and the digits of other scripts, which this keeps out.
    """
    return text.isascii() and not text.encode().translate(None, _DECIMAL_CHARACTERS)


def nearest_doubles(texts: Sequence[str]) -> Array:
    """The nearest double to each text, or NaN where it is no plain decimal."""
    if has_decimal_characters("".join(texts)):
        with suppress(ValueError):
            return np.fromiter(map(float, texts), np.float64, len(texts))
    known = {text: _nearest_double(text) for text in set(texts)}
    return np.fromiter(map(known.get, texts), np.float64, len(texts))


def _nearest_double(text: str) -> float:
    try:
        return float(text) if "/" not in text and has_decimal_characters(text) else np.nan
    except ValueError:
        return np.nan


def are_printed_doubles(texts: Sequence[str], doubles: Array) -> bool:
    """Whether one printf format of 15 to 40 digits gives each of the texts from its double."""
    return printf_format(texts, doubles) is not None


def printf_format(texts: Sequence[str], doubles: Array) -> str | None:
    """A format of 15 to 40 digits that gives each of the texts from its double, if there is one."""
    longest = max(texts, key=len)
    if len(longest) <= SHORT_TEXT or np.isnan(doubles).any():
        return None
    fitting = (form for form in _PRINTF_FORMATS if form % float(longest) == longest.strip().lower())
    # Most files that printf did not write show it at once.
    likely = (form for form in fitting if prints(form, texts[:99], doubles[:99]))
    return next((form for form in likely if prints(form, texts, doubles)), None)


def prints(form: str, texts: Sequence[str], doubles: Array) -> bool:
    """Whether a format gives each text from its nearest double.

    Programs print integer columns beside the others, so 0 and 1 fit every format.
    """
    for start in range(0, len(texts), _BLOCK):
        block, values = texts[start : start + _BLOCK], doubles[start : start + _BLOCK]
        left = np.flatnonzero(~_are_rounded_from(form, block, values)).tolist()
        distinct = dict(zip(map(block.__getitem__, left), values[left].tolist(), strict=True))
        for whole in ("0", "1"):
            distinct.pop(whole, None)
        written = ",".join([*distinct, ""]).replace(" ", "").lower()
        if f"{form}," * len(distinct) % tuple(distinct.values()) != written:
            return False
    return True


def _are_rounded_from(form: str, texts: Sequence[str], doubles: Array) -> Array:
    """Which texts are sure to be their doubles in a format such as savetxt's, found without printing them.

    A text D/10^p is the rounding of m/2^(k+p) if |D·2^k − m·5^p| < 2^k/2. The double is the nearest to the
    text, so that difference is at most 5^p/2, and arithmetic modulo 2^64 gives it exactly.
    """
    outline, written = f"{form}," % 0.0, ",".join([*texts, ""]).replace(" ", "")
    digits = outline.find("e") - 2
    if not 0 < digits < 19 or written.translate(_OUTLINE) != outline.replace("+", "-") * len(texts):
        return np.zeros(len(texts), bool)
    integers = np.loadtxt([written[:-1].translate(_AS_INTEGERS)], np.uint64, delimiter=",")
    numerators, places = integers[::2], digits + integers[1::2].astype(int)
    mantissas, exponents = np.frexp(doubles)
    shifts = 53 - exponents - places
    steps = np.uint64(1) << shifts.clip(0, 63).astype(np.uint64)
    scaled = np.ldexp(mantissas, 53).astype(np.uint64) * _POWERS_OF_FIVE.take(places, mode="clip")
    errors = np.abs((numerators * steps - scaled).view(np.int64)).view(np.uint64)
    in_reach = (doubles < 1) & (places < len(_POWERS_OF_FIVE)) & (shifts < 64)
    # Just below a power of ten, printf would have kept one more place.
    return in_reach & (numerators > np.uint64(10**digits)) & (errors < steps // np.uint64(2))
