"""How far an asserted number may lie from the right one."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays.numbers import number_pair

ZERO, ONE = Fraction(0), Fraction(1)

# One decimal is too coarse to pass for rounding, and four is what numerical software prints.
_LEAST_PLACES, _MOST_PLACES = 2, 4
# A float printed in full has up to 17 digits, of which 15 mean something.
_FLOAT_DIGITS, _FLOAT_PLACES = 17, 15


def _value(cell: Any) -> Fraction:
    return Fraction(*number_pair(cell))


# A solver's answers to one problem hold the same few numbers many times over.
_remembered = lru_cache(maxsize=4096)(_value)


class Number(NamedTuple):
    """An asserted number, which stands for anything within `slack` of `value`."""

    value: Fraction
    slack: Fraction

    def admits(self, right: Fraction) -> bool:
        """Whether this can stand for the right value."""
        return self.value == right or abs(self.value - right) <= self.slack


@dataclass(frozen=True)
class Precision:
    """Exact by default. A number may be off by `tolerance` or, given `places`, be rounded as printed."""

    tolerance: Fraction = ZERO
    places: int | None = None
    """A decimal printed with fewer places than this is read as if zeros followed."""

    def read(self, cell: Any) -> Number:
        """A cell with the slack that this precision gives it. Raises `BadNumber` if it is no number."""
        if type(cell) is Decimal and cell.is_finite():
            value = _remembered(str(cell))  # Its text is quicker to hash.
        else:
            value = _remembered(cell) if isinstance(cell, float) else _value(cell)
        return Number(value, self.tolerance or self._rounding(cell, value))

    def _rounding(self, cell: Any, value: Fraction) -> Fraction:
        if self.places is None or not isinstance(cell, str | Decimal | float | np.floating):
            return ZERO
        text = str(cell).strip().replace("−", "-")
        if "/" in text:
            return ZERO
        _, digits, exponent = Decimal(text).as_tuple()
        printed = -int(exponent)
        if printed < self.places and value.denominator == 1:
            return ZERO  # A bare 0 or 1 says more than "about": it says consistent, or unconstrained.
        if printed > _FLOAT_PLACES and len(digits) <= _FLOAT_DIGITS and len(digits) > _FLOAT_PLACES:
            printed -= len(digits) - _FLOAT_PLACES
        return Fraction(1, 2 * 10 ** max(printed, self.places))

    def __str__(self) -> str:
        if self.tolerance:
            return f"within {float(self.tolerance):g}"
        return "exactly" if self.places is None else "to the printed precision"


def places_of(data: Iterable[Fraction]) -> int:
    """The fewest places to which an answer about these data may be rounded: theirs, from 2 to 4."""
    # A fraction such as 1/3 was not written as a decimal, so it says nothing about places.
    denominators = [
        each for each in {value.denominator for value in data} if 10 ** each.bit_length() % each == 0
    ]
    for places in range(_LEAST_PLACES, _MOST_PLACES):
        if all(10**places % denominator == 0 for denominator in denominators):
            return places
    return _MOST_PLACES
