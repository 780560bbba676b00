"""The values that a printed number can stand for.

Halves round up, so 0.35 stands for 0.345 ≤ a < 0.355. A search wants closed ranges, and gets them by moving
each open end inward by a step. A small enough step loses nothing: see `search.steps`.
"""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from fuzzyexact.arrays import FuzzyArray, format_number
from fuzzyexact.io import cell_texts
from fuzzyexact.oracle.judging.precision import ONE, ZERO, Precision
from fuzzyexact.oracle.judging.problems import Problem

_AS_PRINTED = Precision(places=0)
_UNIT_SLACK = Fraction(1, 2)


class Range(NamedTuple):
    """The values from `low` to `high`, of which `printed` is the one to prefer."""

    low: Fraction
    high: Fraction
    printed: Fraction
    is_open: bool = False
    """Whether `high` is left out."""

    def closed(self, step: Fraction, is_complemented: bool) -> "Range":
        """The range without an open end and, if asked, with 1 − v for each value v."""
        high = self.high - step * self.is_open
        if is_complemented:
            return Range(1 - high, 1 - self.low, 1 - self.printed)
        return Range(self.low, high, self.printed)

    def nearest(self, value: Fraction) -> Fraction:
        """The value of a closed range that is nearest to another."""
        return min(max(value, self.low), self.high)


ANY_DEGREE = Range(ZERO, ONE, ZERO)

Table = list[list[Range]]


def around(value: Fraction, slack: Fraction, is_rounded: bool = True) -> Range:
    """The degrees that round to a value or, if it is not rounded, that are within a tolerance of it."""
    is_open = is_rounded and bool(slack) and value + slack <= 1
    return Range(max(value - slack, ZERO), min(value + slack, ONE), value, is_open)


def _written_cells(written: Any) -> Iterator[str | Decimal]:
    """The cells whose digits are known, since they came as text."""
    if isinstance(written, list | tuple):
        for part in written:
            yield from _written_cells(part)
    elif isinstance(written, Decimal):
        yield written
    elif isinstance(written, str):
        for part in cell_texts(written):
            yield from part if isinstance(part, list) else [part]


def _digits(array: FuzzyArray, written: Any) -> tuple[Fraction, set[Fraction]]:
    """Half a unit in the last place that an array prints, and the values that it gives as fractions."""
    numbers = list(map(_AS_PRINTED.read, set(map(str, _written_cells(written)))))
    fractions = {each.value for each in numbers if not each.slack} - {
        each.value for each in numbers if each.slack
    }
    values = set(array.coded.distinct()[0].exact().fractions()) - fractions
    numbers += [_AS_PRINTED.read(format_number(value)) for value in values]
    slack = min((each.slack for each in numbers if each.slack), default=_UNIT_SLACK)
    return slack, fractions | {each.value for each in numbers if not each.slack and each.value % slack}


class PrintedInputs:
    """The ranges of a problem's inputs. Each array is taken to be rounded to the most places that it shows.

    Args:
        problem: The inputs as printed.
        written: For each input, what the user wrote. Only that shows the last zero of 0.50.
        decimals: The fewest places to assume, if the user says.
    """

    def __init__(self, problem: Problem, written: Mapping[str, Any], decimals: int | None) -> None:
        arrays = {name: value for name, value in problem.inputs.items() if isinstance(value, FuzzyArray)}
        self._digits = {name: _digits(array, written.get(name)) for name, array in arrays.items()}
        self._widest = _UNIT_SLACK / 10 ** (decimals or 0)

    def of(self, name: str, rows: list[list[Fraction]]) -> Table:
        """The range of each of these values of an input."""
        slack, fractions = self._digits[name]
        if slack >= _UNIT_SLACK:  # Bare zeros and ones show no places, so they have those of the others.
            slack = min(other for other, _ in self._digits.values())
        slack = min(slack, self._widest)
        slack *= slack < _UNIT_SLACK
        return [[around(value, slack * (value not in fractions)) for value in row] for row in rows]
