"""Pairs of floats that enclose exact values, and arithmetic that keeps them enclosed.

Every operation rounds outward by a share of its own result, so 1e-200 and 2e-200 stay as far apart as 0.1
and 0.2 do, and an exact 0 stays exact. Nothing is assumed of the formula that is evaluated: it may cancel,
divide by nearly nothing, or jump. Where that leaves nothing known, the ends are infinite or NaN. Every
comparison with NaN is false, so a caller must act only on comparisons that come out true.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_SHARE = 2.0**-51  # Four times what rounding to nearest can lose, unless the result underflows.
_UNDERFLOW = 5e-324  # Twice what it can lose then. Sums and differences never do.


class Possibly(NamedTuple):
    """The outcome of comparing intervals. Where neither mask is set, they overlap."""

    true: NDArray[Any]
    false: NDArray[Any]

    def choose(self, if_true: Intervals, if_false: Intervals) -> Intervals:
        """Like `np.where`, with an interval around both choices where the outcome is open."""
        ends = []
        for widest, yes, no in (
            (np.minimum, if_true.low, if_false.low),
            (np.maximum, if_true.high, if_false.high),
        ):
            ends.append(np.where(self.true, yes, np.where(self.false, no, widest(yes, no))))
        return Intervals(ends[0], ends[1], lambda: self.choose(1 - if_true, 1 - if_false))


class Intervals:
    """An array of exact values, of which it is only known that `low` ≤ value ≤ `high`.

    Subtraction cannot recover how far below 1 a value very near 1 is. A source that knows may pass
    `complement`, which is then called for 1 − value. Sums, extremes and choices hand it on to their results.
    """

    __slots__ = ("_complement", "high", "low")

    def __init__(self, low: Any, high: Any, complement: Callable[[], Intervals] | None = None) -> None:
        self.low, self.high, self._complement = low, high, complement

    @staticmethod
    def of(value: Intervals | int) -> Intervals:
        """A formula's small constant as an interval of no width."""
        if isinstance(value, Intervals):
            return value
        return Intervals(np.float64(value), np.float64(value), lambda: Intervals.of(1 - value))

    @staticmethod
    def around(nearest: NDArray[Any], is_nonzero: NDArray[Any], dtype: Any = np.float64) -> Intervals:
        """Around values that round to `nearest` in the type `dtype`."""
        info = np.finfo(dtype)
        error = np.abs(nearest) * max(2 * float(info.eps), _SHARE)
        np.maximum(error, max(float(info.smallest_subnormal), _UNDERFLOW), out=error, where=is_nonzero)
        return Intervals(nearest - error, nearest + error)

    def __getitem__(self, index: Any) -> Intervals:
        return Intervals(self.low[index], self.high[index])

    def __neg__(self) -> Intervals:
        return Intervals(-self.high, -self.low)

    def __add__(self, other: Intervals | int) -> Intervals:
        other = Intervals.of(other)
        total = _outward(self.low + other.low, self.high + other.high)
        return Intervals(total.low, total.high, lambda: (1 - self) - other)

    def __sub__(self, other: Intervals | int) -> Intervals:
        other = Intervals.of(other)
        return _outward(self.low - other.high, self.high - other.low)

    def __rsub__(self, other: int) -> Intervals:
        if other != 1:
            return Intervals.of(other) - self
        ends = self._complement() if self._complement else Intervals.of(1) - self
        return Intervals(ends.low, ends.high, lambda: self)

    def extreme(self, pick: np.ufunc, other: Intervals) -> Intervals:
        """The minimum or the maximum of the two, as `pick` is `np.minimum` or `np.maximum`."""
        opposite = np.maximum if pick is np.minimum else np.minimum
        low, high = pick(self.low, other.low), pick(self.high, other.high)
        return Intervals(low, high, lambda: (1 - self).extreme(opposite, 1 - other))

    def __mul__(self, other: Intervals) -> Intervals:
        if (self.low >= 0).all() and (other.low >= 0).all():
            low, high = self.low * other.low, self.high * other.high
        else:
            corners = [left * right for left in (self.low, self.high) for right in (other.low, other.high)]
            low, high = np.minimum.reduce(corners), np.maximum.reduce(corners)
        return _outward(low, high, may_underflow=~(self._is_zero() | other._is_zero()))

    def __truediv__(self, divisor: int) -> Intervals:
        return _outward(self.low / divisor, self.high / divisor, may_underflow=~self._is_zero())

    def ratio(self, divisor: Intervals) -> Intervals:
        """The quotient by a divisor that is not negative. It is 0 where either is 0."""
        least = np.where(divisor.low > 0, divisor.low, np.nan)
        low = np.minimum(self.low / least, self.low / divisor.high)
        high = np.maximum(self.high / least, self.high / divisor.high)
        is_zero = self._is_zero() | divisor._is_zero()
        return _outward(np.where(is_zero, 0, low), np.where(is_zero, 0, high), may_underflow=~is_zero)

    def __le__(self, other: Intervals | int) -> Possibly:
        other = Intervals.of(other)
        return Possibly(self.high <= other.low, self.low > other.high)

    def __ge__(self, other: Intervals | int) -> Possibly:
        return Intervals.of(other) <= self

    def __gt__(self, other: Intervals | int) -> Possibly:
        at_most = self <= other
        return Possibly(at_most.false, at_most.true)

    def __lt__(self, other: Intervals | int) -> Possibly:
        return Intervals.of(other) > self

    def _is_zero(self) -> Any:
        return (self.low == 0) & (self.high == 0)


def _outward(low: Any, high: Any, may_underflow: Any = None) -> Intervals:
    """Ends that were just rounded to nearest, moved outward by more than that can have lost."""
    below, above = np.abs(low), np.abs(high)  # These are new arrays, so the rest can be done in place.
    below *= -_SHARE
    below += low
    above *= _SHARE
    above += high
    if may_underflow is not None:
        margin = np.where(may_underflow, _UNDERFLOW, 0.0)
        below -= margin
        above += margin
    return Intervals(below, above)
