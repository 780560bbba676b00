"""One number at a time: what it means as input, and how it prints."""

import re
from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Rational
from typing import Any

import numpy as np

from fuzzyexact.arrays.limits import MAX_DIGITS, MAX_EXPONENT
from fuzzyexact.errors import InputError

OUT_OF_RANGE = "is outside [0, 1]"
NOT_A_NUMBER = "is not a number"

_OVERSHOOT = 16  # Units in the last place of 1 by which float arithmetic may miss 0 or 1.
_TOO_LONG = f"is longer than the limit of {MAX_DIGITS:,} digits"
_HUGE_EXPONENT = f"has an exponent beyond the limit of ±{MAX_EXPONENT:,}"

_DECIMAL = r"([+−-]?)(?=\.?[0-9])([0-9]*+)\.?([0-9]*+)(?:[eE]([+−-]?[0-9]++))?"
_NUMBER = re.compile(rf"{_DECIMAL}(?:\s*+/\s*+{_DECIMAL})?")
PLAIN_DIGITS = 600  # Python may be set to refuse int(text) from 640 digits; Decimal never does.


class BadNumber(ValueError):
    """Its text completes a sentence about the value; the caller knows the place."""


def shortest_decimal(value: float | np.floating[Any]) -> tuple[int, int]:
    """The shortest decimal that prints a finite float at its own precision, over a power of ten."""
    text = float.__repr__(value) if isinstance(value, float) else np.format_float_scientific(value)
    mantissa, _, exponent = text.partition("e")
    whole, _, decimals = mantissa.partition(".")
    places = len(decimals) - int(exponent or 0)
    digits = int(whole + decimals)
    return (digits, 10**places) if places >= 0 else (digits * 10**-places, 1)


def _decimal_pair(value: Decimal) -> tuple[int, int]:
    if not value.is_finite():
        raise BadNumber(NOT_A_NUMBER if value.is_nan() else OUT_OF_RANGE)
    return _text_pair(str(value))


def is_number(text: str) -> bool:
    """Whether text is spelled as a number, whatever its value."""
    return bool(_NUMBER.fullmatch(text))


def _digits_pair(sign: str, whole: str, decimals: str, exponent: str | None) -> tuple[int, int]:
    power = Decimal(exponent.replace("−", "-")) if exponent else 0
    if not -MAX_EXPONENT <= power <= MAX_EXPONENT:
        raise BadNumber(_HUGE_EXPONENT)
    text, places = whole + decimals, len(decimals) - int(power)
    digits = int(text) if len(text) <= PLAIN_DIGITS else int(Decimal(text))
    digits = digits if sign in "+" else -digits
    return (digits, 10**places) if places >= 0 else (digits * 10**-places, 1)


def _text_pair(text: str) -> tuple[int, int]:
    if len(text) > MAX_DIGITS:
        raise BadNumber(_TOO_LONG)
    text = text.strip()
    match = _NUMBER.fullmatch(text)
    if not match:
        raise BadNumber(_why_not_a_number(text))
    p, q = _digits_pair(*match.groups()[:4])
    if match[5] is None:
        return p, q
    r, s = _digits_pair(*match.groups()[4:])
    if r == 0:
        raise BadNumber("divides by zero")
    return (p * s, q * r) if r > 0 else (-p * s, -q * r)


def _why_not_a_number(text: str) -> str:
    if not text:
        return "is empty"
    if text.endswith("%"):
        return f"{NOT_A_NUMBER}: write a percentage as a decimal"
    if text in ("..", "...", "…"):
        return f"{NOT_A_NUMBER}: it stands for entries that were left out"
    return NOT_A_NUMBER


def number_pair(value: Any, binary: bool = False) -> tuple[int, int]:
    """Any accepted number as Python integers (numerator, denominator > 0), maybe not reduced."""
    if type(value) is Fraction or type(value) is int:
        numerator, denominator = value.as_integer_ratio()
        return int(numerator), int(denominator)  # A Fraction keeps NumPy integers that it is given.
    if isinstance(value, str):
        return _text_pair(value)
    if isinstance(value, float | np.floating):
        if not -inf < value < inf:
            raise BadNumber(NOT_A_NUMBER if np.isnan(value) else OUT_OF_RANGE)
        return value.as_integer_ratio() if binary else shortest_decimal(value)
    if isinstance(value, Rational) and not isinstance(value, np.timedelta64):
        return int(value.numerator), int(value.denominator)
    if isinstance(value, np.bool_):
        return int(value), 1
    if isinstance(value, Decimal):
        return _decimal_pair(value)
    raise BadNumber(
        f"is a {type(value).__name__}, not a rational number" if value is not None else NOT_A_NUMBER
    )


def degree_pair(value: Any, binary: bool = False, decimals: int | None = None) -> tuple[int, int]:
    """`number_pair` for a number in [0, 1].

    A number just outside counts as the bound if it is a float within rounding error of it, or if it is to
    be rounded to `decimals` places and then gives the bound.

    Raises:
        BadNumber: It is no number, or is outside [0, 1].
    """
    numerator, denominator = number_pair(value, binary)
    if 0 <= numerator <= denominator:
        return numerator, denominator
    bound = int(numerator > 0)
    is_float = isinstance(value, float | np.floating)
    if is_float and abs(value - bound) <= _OVERSHOOT * np.spacing(np.ones_like(value)):
        return bound, 1
    if decimals is not None and round(Fraction(numerator, denominator), decimals) == bound:
        return bound, 1
    raise BadNumber(OUT_OF_RANGE)


def as_degree(value: Any, name: str) -> Fraction:
    """A scalar argument in [0, 1], by the same rules as an array's entries."""
    try:
        return Fraction(*degree_pair(value))
    except BadNumber as problem:
        raise InputError(f"{name} = {quoted(value)} {problem}") from None


def printable(label: str) -> str:
    """A label with control characters escaped, so that it stays text in a terminal."""
    return label if label.isprintable() else repr(label)[1:-1]


def counted(count: int, noun: str) -> str:
    """A count with its noun, in the singular or plural."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(value: Any) -> str:
    """A value for an error message: short, and with control characters escaped."""
    if isinstance(value, Rational) and not isinstance(value, np.timedelta64):
        p, q = int(value.numerator), int(value.denominator)
        text = "a long number" if max(abs(p), q) > 10**PLAIN_DIGITS else str(Fraction(p, q))
    elif isinstance(value, str):
        text = repr(str(value[:100]))
    else:
        text = "[…]" if isinstance(value, list | tuple) else "{…}" if isinstance(value, dict) else str(value)
        text = printable(text[:100])
    return text if len(text) <= 60 else f"{text[:57]}…"


def _as_quotient(value: Fraction) -> str:
    # Decimal prints integers of any length, where str() stops at 4,300 digits.
    return f"{Decimal(value.numerator):f}/{Decimal(value.denominator):f}"


def format_number(value: Fraction) -> str:
    """A number as exact text.

    Args:
        value: Any rational number.

    Returns:
        A decimal where it terminates, else a fraction.

    >>> format_number(Fraction(4, 25)), format_number(Fraction(19, 59))
    ('0.16', '19/59')
    """
    places = value.denominator.bit_length()  # At least the powers of 2 and of 5 in it.
    digits, remainder = divmod(abs(value.numerator) * 10**places, value.denominator)
    if remainder:
        return _as_quotient(value)
    text = f"{Decimal(digits):f}".rjust(places + 1, "0")
    sign = "-" if value < 0 else ""
    return f"{sign}{text[:-places]}.{text[-places:]}".rstrip("0").rstrip(".")
