"""Values and shapes, drawn from a source of choices so that they tie often and shrink well.

A source is one function that picks a whole number between two limits: `Random.randint`, or a draw by
Hypothesis. Hypothesis shrinks a failure by lowering those numbers. So a lower choice always means a simpler
result here, and one choice seldom changes what the later ones mean.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.coded import encode
from fuzzyexact.arrays.rationals import Array, Rationals

Choose = Callable[[int, int], int]
"""Picks a whole number from the first argument to the second, both included."""

Option = TypeVar("Option")

_FREE_VALUES = 6
_HIGHEST_FLAG = 15


class Lengths(NamedTuple):
    """The least and the greatest length that an axis may have."""

    least: int
    most: int


def pick(choose: Choose, options: Sequence[Option]) -> Option:
    """One of the options, of which the first should be the simplest."""
    return options[choose(0, len(options) - 1)]


def draw_palette(choose: Choose, unit: int, step: int = 1, neighbour: int = 1) -> Array:
    """Ten numerators to take entries from, since independent draws would hardly ever tie.

    Args:
        choose: The source of choices.
        unit: The numerator that stands for 1.
        step: The free values are multiples of this.
        neighbour: How far the one close value lies above the first free value.

    Returns:
        0, `unit`, six free values that may repeat, a value close to the first of them, and its complement.
    """
    free = [step * choose(0, unit // step) for _ in range(_FREE_VALUES)]
    free = free[: _FREE_VALUES - choose(0, _FREE_VALUES - 1)] * _FREE_VALUES
    return np.array([0, unit, *free[:_FREE_VALUES], min(free[0] + neighbour, unit), unit - free[0]], object)


def draw_positions(choose: Choose, count: int) -> list[int]:
    """`count` positions in a palette."""
    return [choose(0, _FREE_VALUES + 3) for _ in range(count)]


def _kept(flags: Sequence[int], least: int) -> list[int]:
    """The positions of the flags above 0, made up to `least` with the last of the others."""
    by_preference = sorted(range(len(flags)), key=lambda i: (not flags[i], -i))
    return sorted(by_preference[: max(least, sum(map(bool, flags)))])


def draw_columns(choose: Choose, lengths: Lengths) -> list[int]:
    """Which of `lengths.most` drawn columns are used. Shrinking can drop any one, and no other draw moves."""
    least, most = lengths
    if least == most:
        return list(range(most))
    count, flags = choose(least, most), [choose(0, _HIGHEST_FLAG) for _ in range(most)]
    return [most - count + j for j in _kept(flags[most - count :], least)]


def draw_rows(choose: Choose, lengths: Lengths, draw_row: Callable[[], list[int]]) -> Array:
    """A table of rows. Hypothesis cannot delete a run of many draws, so a flag on each row can drop it."""
    least, most = lengths
    if least == most:
        return np.array([draw_row() for _ in range(most)])
    flagged = [(choose(0, _HIGHEST_FLAG), draw_row()) for _ in range(choose(max(least, 2), most))]
    return np.array([flagged[i][1] for i in _kept([flag for flag, _ in flagged], least)])


def as_degrees(numerators: Array, unit: int) -> FuzzyArray:
    """The exact array of `numerators / unit`."""
    common = int(np.gcd.reduce(numerators.ravel(), initial=unit))
    return FuzzyArray(encode(Rationals(numerators // common, unit // common, unit // common)))
