"""Scales: what the codes of an array stand for. A greater code always stands for a greater degree.

Most of the mathematics needs only order, so it runs on the codes and decodes the few it must add up.
Between the two lie `estimates`, which are quick and have an absolute error, and `intervals`, which are narrow
in proportion to each value and so tell tiny values apart.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fuzzyexact.arrays.intervals import Intervals
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.arrays.shortest import shortest_decimals

_AS_RATIO = np.frompyfunc(lambda value: value.as_integer_ratio(), 1, 2)


class Scale:
    """A rising map from codes to degrees. A subclass needs only `exact`; the rest it may do faster."""

    @property
    def error(self) -> float:
        """How far an estimate can be from the exact value."""
        return 2.0**-52

    def exact(self, codes: Array) -> Rationals:
        """The value of each code."""
        raise NotImplementedError

    def floats(self, codes: Array) -> Array:
        """The nearest float64 to each value."""
        distinct, index = np.unique(codes, return_inverse=True)
        return self.exact(distinct).floats()[index.reshape(codes.shape)]

    def estimates(self, codes: Array) -> Array:
        """Like `floats`, but cheap and only within `error`."""
        return self.floats(codes)

    def intervals(self, codes: Array) -> Intervals:
        """Floats just below and above each value."""
        return self.exact(codes).intervals()

    def complement_intervals(self, codes: Array) -> Intervals:
        """Floats below and above 1 minus each value. A scale that can crowd near 1 makes them narrow."""
        return 1 - self.intervals(codes)

    def complement(self, codes: Array) -> tuple[Array, Scale]:
        """Codes and a scale for 1 minus each value."""
        return -codes, Mirror(self)


@dataclass(frozen=True)
class Grid(Scale):
    """Code k is k / denominator. The denominator is small enough to be exact as a float."""

    denominator: int

    def exact(self, codes: Array) -> Rationals:
        return Rationals(codes, self.denominator, self.denominator)

    def floats(self, codes: Array) -> Array:
        return codes / float(self.denominator)

    def complement_intervals(self, codes: Array) -> Intervals:
        # Subtracting in floats would leave 1 − 1 overlapping every tiny value.
        return self.intervals(self.denominator - codes)

    def complement(self, codes: Array) -> tuple[Array, Scale]:
        return self.denominator - codes, self


@dataclass(frozen=True)
class Floats(Scale):
    """The codes are floats, each standing for its shortest decimal or, if `binary`, for itself."""

    dtype: np.dtype[Any]
    binary: bool = False

    @property
    def error(self) -> float:
        return max(float(np.finfo(self.dtype).eps), super().error)

    def exact(self, codes: Array) -> Rationals:
        distinct, index = np.unique(codes, return_inverse=True)
        numerators, common = (_binary_fractions if self.binary else shortest_decimals)(distinct)
        numerators = numerators.astype(narrowest(common), copy=False)
        return Rationals(numerators[index.reshape(codes.shape)], common, common)

    def floats(self, codes: Array) -> Array:
        return codes.copy() if self.dtype == np.float64 else super().floats(codes)

    def estimates(self, codes: Array) -> Array:
        return codes.astype(np.float64, copy=False)

    def intervals(self, codes: Array) -> Intervals:
        return Intervals.around(self.estimates(codes), codes > 0, self.dtype)


def _binary_fractions(values: Array) -> tuple[Array, int]:
    """The floats' own values, as Python's integers over one power of two."""
    above, below = _AS_RATIO(values)
    common = below.max(initial=1)
    return above * (common // below), common


@dataclass(frozen=True, eq=False)
class SortedValues(Scale):
    """Code k is the k-th of some increasing values: fractions with no small common denominator."""

    values: Rationals
    nearest: Array
    """The nearest float to each value."""

    @cached_property
    def _intervals(self) -> Intervals:
        return Intervals.around(self.nearest, self.values.numerators != 0)

    @cached_property
    def _complement_intervals(self) -> Intervals:
        return (1 - self.values).intervals()

    def exact(self, codes: Array) -> Rationals:
        return self.values[codes]

    def floats(self, codes: Array) -> Array:
        return self.nearest[codes]

    def intervals(self, codes: Array) -> Intervals:
        return self._intervals[codes]

    def complement_intervals(self, codes: Array) -> Intervals:
        return self._complement_intervals[codes]


@dataclass(frozen=True)
class Mirror(Scale):
    """Code -k is 1 minus what k is on another scale, which keeps the complement exact and cheap."""

    original: Scale

    @property
    def error(self) -> float:
        return self.original.error + super().error

    def exact(self, codes: Array) -> Rationals:
        return 1 - self.original.exact(-codes)

    def estimates(self, codes: Array) -> Array:
        return 1 - self.original.estimates(-codes)

    def intervals(self, codes: Array) -> Intervals:
        return self.original.complement_intervals(-codes)

    def complement_intervals(self, codes: Array) -> Intervals:
        return self.original.intervals(-codes)

    def complement(self, codes: Array) -> tuple[Array, Scale]:
        return -codes, self.original
