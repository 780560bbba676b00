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
_BLOCK = 2**15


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
    """Whether one printf format of 15 to 40 digits gives each of the texts from its double.

    Programs print integer columns beside the others, so 0 and 1 fit every format.
    """
    longest = max(texts, key=len)
    if len(longest) <= SHORT_TEXT or np.isnan(doubles).any():
        return False
    fitting = (form for form in _PRINTF_FORMATS if form % float(longest) == longest.strip().lower())
    # Most files that printf did not write show it at once.
    return any(_prints(form, texts[:99], doubles[:99]) and _prints(form, texts, doubles) for form in fitting)


def _prints(form: str, texts: Sequence[str], doubles: Array) -> bool:
    for start in range(0, len(texts), _BLOCK):
        block = slice(start, start + _BLOCK)
        distinct = dict(zip(texts[block], doubles[block].tolist(), strict=True))
        for whole in ("0", "1"):
            distinct.pop(whole, None)
        written = ",".join([*distinct, ""]).replace(" ", "").lower()
        if f"{form}," * len(distinct) % tuple(distinct.values()) != written:
            return False
    return True
