"""Tables of a formula's values as ranks, which is all that the searches need of them.

Working out a million quotients of long decimals exactly takes seconds, and a search only compares them. So
on a large table the formula is evaluated in intervals of floats, which put nearly all its values in order.
Exact arithmetic is spent only on the values whose intervals overlap, and on those that end up in an answer.

Tiny entries can make millions of intervals overlap: c/(1 − a) is c to the last digit, for any a below 1e-17.
For a table of needs, `ranked_needs` orders such a crowd by its entries instead.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays.coded import Coded, Merged, at_least, constant, encode, unify
from fuzzyexact.arrays.intervals import Intervals
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.arrays.scales import Grid, Scale
from fuzzyexact.search.deadline import check_time

_EVALUATED_AT_ONCE = 10_000  # Up to this many values, exact arithmetic on all of them takes milliseconds.
_BLOCK = 2**15  # Intervals at a time, so that temporaries stay in the cache.


def _as_degrees(values: Intervals) -> Intervals:
    """An end that is not known is NaN, but every degree lies from 0 to 1. Adding 0 turns −0 into 0."""
    return Intervals(np.fmax(values.low, 0) + 0.0, np.fmin(values.high, 1) + 0.0)


@dataclass(frozen=True, eq=False)
class _Unevaluated(Scale):
    """Code k is formula(left[k], right[k]). These codes are in no order until `unify` has sorted them."""

    formula: Callable[[Any, Any], Any]
    left: Coded
    right: Coded

    @property
    def error(self) -> float:
        return 2.0**-44

    def exact(self, codes: Array) -> Rationals:
        values: Rationals = self.formula(self.left[codes].exact(), self.right[codes].exact())
        return values

    def ends(self, codes: Array) -> tuple[Intervals, Intervals]:
        """Intervals around each value, and around 1 minus it."""
        with np.errstate(all="ignore"):
            values = self.formula(self.left[codes].intervals(), self.right[codes].intervals())
            return _as_degrees(values), _as_degrees(1 - values)

    def intervals(self, codes: Array) -> Intervals:
        return self.ends(codes)[0]

    def estimates(self, codes: Array) -> Array:
        ends = self.intervals(codes)
        estimates: Array = (ends.low + ends.high) / 2
        wide = ends.high - ends.low > self.error
        if wide.any():
            estimates[wide] = self.floats(codes[wide])
        return estimates


class SparseTable(NamedTuple):
    """An array that is 0 outside the Boolean mask `where`, and has `values` inside it, row by row."""

    values: Coded
    where: Array


def tabulated(formula: Callable[[Any, Any], Any], left: Coded, right: Coded, where: Array) -> SparseTable:
    """formula(left, right) at the entries of a mask, to which both broadcast. Pass the result to `ranked`."""
    left, right = (
        Coded(np.broadcast_to(side.codes, where.shape)[where], side.scale) for side in (left, right)
    )
    check_time()
    if not len(left):
        return SparseTable(constant(0, 0), where)
    pair_of_entry = np.arange(len(left))
    if len(left) > _EVALUATED_AT_ONCE and left.is_plain:
        if right.is_plain and formula(left[:1].exact(), right[:1].exact()).is_plain:
            return SparseTable(encode(formula(left.exact(), right.exact())), where)
        # Short decimals repeat, and equal values are just what intervals cannot put in order.
        left, right, pair_of_entry = _distinct_pairs(left, right)
    if len(left) <= _EVALUATED_AT_ONCE:
        return SparseTable(encode(formula(left.exact(), right.exact()))[pair_of_entry], where)
    return SparseTable(Coded(pair_of_entry, _Unevaluated(formula, left, right)), where)


def _distinct_pairs(left: Coded, right: Coded) -> tuple[Coded, Coded, Array]:
    """The different pairs in two vectors, and the position of each entry's pair among them."""
    (lefts, left_index), (rights, right_index) = left.distinct(), right.distinct()
    numbers = left_index.astype(np.int64) * len(rights) + right_index
    # On a grid, `distinct` needs no sorting if the numbers are small.
    pairs, positions = Coded(numbers, Grid(len(lefts) * len(rights))).distinct()
    return lefts[pairs.codes // len(rights)], rights[pairs.codes % len(rights)], positions


def ranked(*tables: SparseTable | Coded) -> list[Coded]:
    """Each table in full, all on one scale, on which code 0 stands for 0.

    >>> from fractions import Fraction
    >>> half, third = constant(Fraction(1, 2), 1), constant(Fraction(1, 3), 1)
    >>> products, other = ranked(tabulated(lambda a, x: a * x, half, third, np.array([False, True])), third)
    >>> products.exact().fractions(), bool(products.codes[1] < other.codes[0])
    ([Fraction(0, 1), Fraction(1, 6)], True)
    """
    check_time()
    *unified, _ = unify(
        [table if isinstance(table, Coded) else table.values for table in tables] + [constant(0, 1)]
    )
    for k, table in enumerate(tables):
        if isinstance(table, SparseTable):
            codes = np.zeros(table.where.shape, unified[k].codes.dtype)
            codes[table.where] = unified[k].codes
            unified[k] = Coded(codes, unified[k].scale)
    check_time()
    return unified


def ranked_needs(least: Callable[[Any, Any], Any], matrix: Coded, floor: Coded, where: Array) -> Coded:
    """Like `ranked` on one table of least(entry, floor), which must be positive inside the mask.

    For a floor below 1, the formula must fall strictly as the entry rises. Values with one floor are then in
    the reverse order of their entries, however close they are.
    """
    table = tabulated(least, matrix, floor[:, None], where)
    values = table.values.scale
    if not isinstance(values, _Unevaluated):
        return ranked(table)[0]
    everything = np.arange(len(values.left))
    order, starts = _overlapping_runs(values, everything)
    run = np.cumsum(starts) - 1
    firsts, floors = np.flatnonzero(starts), values.right[order]
    has_one_floor = np.minimum.reduceat(floors.codes, firsts) == np.maximum.reduceat(floors.codes, firsts)
    has_one_floor &= ~at_least(floors[firsts], constant(1, 1))
    crowded = np.flatnonzero(np.diff(firsts, append=len(order))[run] > 1)
    # Within a run, the keys rise with the values. No code is too long to be exact as a float.
    keys, mixed = -values.left.codes[order[crowded]].astype(np.float64), ~has_one_floor[run[crowded]]
    check_time()
    if mixed.any():
        keys[mixed] = encode(values.exact(order[crowded[mixed]])).codes
    by_value = np.lexsort((keys, run[crowded]))
    order[crowded], keys = order[crowded[by_value]], keys[by_value]
    starts[crowded[1:]] |= keys[1:] != keys[:-1]
    ranks = np.empty(len(order), narrowest(len(order)))
    ranks[order] = np.cumsum(starts)
    codes = np.zeros(where.shape, ranks.dtype)
    codes[where] = ranks[table.values.codes]
    return Coded(codes, Merged((constant(0, 1), Coded(everything, values)), np.r_[0, order[starts] + 1]))


def _overlapping_runs(values: _Unevaluated, codes: Array) -> tuple[Array, Array]:
    """An order of the values, and a mask of the places where one is surely above all those before it."""
    low, high = np.empty((2, len(codes)))
    for block in np.split(codes, range(_BLOCK, len(codes), _BLOCK)):
        check_time()
        # The odds v/(1 − v) rise with v, and tell values apart near 1 as well as near 0. Rounding them
        # can make two equal, but never swaps them.
        ends, rest = values.ends(block)
        with np.errstate(divide="ignore", over="ignore"):
            low[block], high[block] = ends.low / rest.high, ends.high / rest.low
    order = np.argsort(low)
    return order, np.r_[True, low[order[1:]] > np.maximum.accumulate(high[order[:-1]])]
