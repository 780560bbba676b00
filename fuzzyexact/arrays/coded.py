"""`Coded`: exact degrees as an ndarray of codes and their scale. The engine works on these.

Codes on one scale compare as their degrees do. This module brings values onto a scale (`encode`), brings
several arrays onto the same one (`unify`), and compares across scales (`at_least`). Each lets intervals of
floats order whatever they can, and decodes only the values whose intervals overlap.

Floats are dense near 0 and sparse near 1. The complements of tiny memberships would all overlap there, so
arrays on a `Mirror` are ordered by way of their originals.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import gcd, lcm
from operator import floordiv
from typing import Any

import numpy as np

from fuzzyexact.arrays.intervals import Intervals
from fuzzyexact.arrays.pacing import in_slices, sorting_order
from fuzzyexact.arrays.rationals import EXACT_IN_FLOAT, Array, Rationals, narrowest
from fuzzyexact.arrays.scales import Grid, Mirror, Scale, SortedValues

_MERGED_EAGERLY = 100  # Up to this many values, decoding them all is cheaper than being clever.
_REDUCED_EAGERLY = 500  # Of more fractions than this, a sample decides whether to reduce them.
_SAMPLE = 32
_GCD = np.frompyfunc(gcd, 2, 1)  # On Python's integers, NumPy's own swallows Ctrl-C.


class Coded:
    """An array of degrees. It is indexed and transposed like its `codes`.

    >>> Coded(np.array([1, 3]), Grid(4)).complement().exact().fractions()
    [Fraction(3, 4), Fraction(1, 4)]
    """

    __slots__ = ("codes", "scale")

    def __init__(self, codes: Array, scale: Scale) -> None:
        self.codes = codes
        self.scale = scale

    @property
    def shape(self) -> tuple[int, ...]:
        return self.codes.shape

    @property
    def T(self) -> Coded:
        return Coded(self.codes.T, self.scale)

    @property
    def is_plain(self) -> bool:
        """Whether the codes are numerators over one denominator, so that decoding costs nothing."""
        return isinstance(self.scale, Grid)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: Any) -> Coded:
        return Coded(self.codes[index], self.scale)

    def exact(self) -> Rationals:
        """The degrees themselves."""
        return self.scale.exact(self.codes)

    def estimates(self) -> Array:
        """Floats within `scale.error` of the degrees."""
        return self.scale.estimates(self.codes)

    def intervals(self) -> Intervals:
        """Floats just below and above each degree."""
        ends = self.scale.intervals(self.codes)
        return Intervals(ends.low, ends.high, lambda: self.scale.complement_intervals(self.codes))

    def complement(self) -> Coded:
        """1 minus each degree."""
        return Coded(*self.scale.complement(self.codes))

    def distinct(self) -> tuple[Coded, Array]:
        """The different values in increasing order, and the position of each entry among them."""
        codes = self.codes
        if isinstance(self.scale, Grid) and self.scale.denominator < codes.size:
            present = np.zeros(self.scale.denominator + 1, bool)
            present[codes] = True
            positions = (np.cumsum(present) - 1).astype(codes.dtype)
            return Coded(np.flatnonzero(present).astype(codes.dtype), self.scale), positions[codes]
        values, index = np.unique(codes, return_inverse=True)
        return Coded(values, self.scale), index.reshape(codes.shape)


def constant(value: Fraction | int, length: int) -> Coded:
    """A vector that holds one degree throughout."""
    return encode(Rationals.of(value))[np.zeros(length, np.intp)]


def encode(values: Rationals) -> Coded:
    """Degrees on a grid if they have a small common denominator, else as ranks in a table."""
    if _is_worth_reducing(values):
        values = _reduced(values)
    if isinstance(values.denominators, int) and values.denominators <= EXACT_IN_FLOAT:
        codes = values.numerators.astype(narrowest(values.denominators), copy=False)
        return Coded(codes, Grid(values.denominators))
    numerators, denominators = values.numerators.ravel(), values.denominators
    flat = Rationals(
        numerators, denominators if isinstance(denominators, int) else denominators.ravel(), values.bound
    )
    nearest = flat.floats()
    # Rounding to nearest keeps order, so only values that round alike need a closer look.
    ranks, positions = _ranks(Intervals(nearest, nearest), flat.__getitem__)
    return Coded(ranks.reshape(values.shape), SortedValues(flat[positions], nearest[positions]))


def _is_worth_reducing(degrees: Rationals) -> bool:
    """Whether to look for smaller denominators, which for long ones is the dearest part of `encode`."""
    if isinstance(degrees.denominators, int):
        return degrees.denominators >= 2**31
    size = degrees.numerators.size
    if size <= _REDUCED_EAGERLY or degrees.bound < 2**63:
        return True
    sample = degrees[np.unravel_index(np.arange(0, size, size // _SAMPLE + 1), degrees.shape)]
    # Left as they are, the integers are then under twice as long as they need be, so they cannot pile up.
    least = _reduced(sample)
    return least.is_plain or least.bound**2 <= degrees.bound


def _reduced(degrees: Rationals) -> Rationals:
    """Degrees over their least common denominator if it is small or one was shared, else in lowest terms."""
    if isinstance(degrees.denominators, int):
        divisor = gcd(degrees.denominators, *degrees.numerators.ravel().tolist())
        least = degrees.denominators // divisor
        numerators = degrees.numerators.astype(narrowest(degrees.bound), copy=False)
        numerators = numerators if divisor == 1 else in_slices(floordiv, numerators, divisor)
        return Rationals(numerators.astype(narrowest(least), copy=False), least, least)
    numerators, denominators = degrees.split(narrowest(degrees.bound))
    divisors = in_slices(_GCD if numerators.dtype == object else np.gcd, numerators, denominators)
    numerators, denominators = (in_slices(floordiv, part, divisors) for part in (numerators, denominators))
    if common := _small_multiple(set(denominators.ravel().tolist())):
        return Rationals(
            numerators.astype(np.int64) * (common // denominators.astype(np.int64)), common, common
        )
    return Rationals(numerators, denominators, int(denominators.max()))


def _small_multiple(denominators: Iterable[int]) -> int | None:
    """The least common multiple, if it can be a grid's denominator."""
    common = 1
    for denominator in denominators:
        common = lcm(common, denominator)
        if common > EXACT_IN_FLOAT:
            return None
    return common


def _ranks(enclosures: Intervals, exact: Callable[[Array], Rationals]) -> tuple[Array, Array]:
    """Each value's rank, and the position of a value of each rank. `exact` decodes some positions."""
    order = np.argsort(enclosures.low)
    overlaps = enclosures.low[order[1:]] <= np.maximum.accumulate(enclosures.high[order[:-1]])
    unsure = np.flatnonzero(np.r_[overlaps, False] | np.r_[False, overlaps])
    is_new = np.ones(len(order), bool)
    if len(unsure):
        # The runs of overlapping intervals are in order already, so one sort settles them all in place.
        keys = exact(order[unsure]).sort_keys()
        by_value = sorting_order(keys)
        order[unsure], keys = order[unsure[by_value]], keys[by_value]
        is_new[unsure[1:]] = keys[1:] != keys[:-1]
    ranks = np.empty(len(order), narrowest(len(order)))
    ranks[order] = np.cumsum(is_new) - 1
    return ranks, order[is_new]


@dataclass(frozen=True, eq=False)
class Merged(Scale):
    """Code k is the value at `positions[k]` in some vectors laid end to end. Decoded only on demand."""

    parts: tuple[Coded, ...]
    positions: Array

    @cached_property
    def error(self) -> float:
        return max(part.scale.error for part in self.parts)

    @cached_property
    def _estimates(self) -> Array:
        return np.concatenate([part.estimates() for part in self.parts])[self.positions]

    def _joined(self, parts: list[Intervals]) -> Intervals:
        low, high = (
            np.concatenate([part.low for part in parts]),
            np.concatenate([part.high for part in parts]),
        )
        return Intervals(low, high)[self.positions]

    @cached_property
    def _intervals(self) -> Intervals:
        return self._joined([part.intervals() for part in self.parts])

    @cached_property
    def _complement_intervals(self) -> Intervals:
        return self._joined([1 - part.intervals() for part in self.parts])

    def estimates(self, codes: Array) -> Array:
        return self._estimates[codes]

    def intervals(self, codes: Array) -> Intervals:
        return self._intervals[codes]

    def complement_intervals(self, codes: Array) -> Intervals:
        return self._complement_intervals[codes]

    @cached_property
    def _starts(self) -> Array:
        return np.cumsum([0, *map(len, self.parts)])

    def _pieces(self, codes: Array) -> tuple[list[Coded], Array]:
        """The values in use, part by part, and the place of each code among them."""
        if not codes.size:
            return [self.parts[0][:0]], codes
        wanted, index = np.unique(self.positions[codes], return_inverse=True)
        owners, firsts = np.unique(np.searchsorted(self._starts, wanted, "right") - 1, return_index=True)
        places = zip(owners.tolist(), np.split(wanted, firsts[1:]), strict=True)
        return [self.parts[owner][at - self._starts[owner]] for owner, at in places], index.reshape(
            codes.shape
        )

    def exact(self, codes: Array) -> Rationals:
        pieces, index = self._pieces(codes)
        return Rationals.concatenate([piece.exact() for piece in pieces])[index]

    def floats(self, codes: Array) -> Array:
        pieces, index = self._pieces(codes)
        return np.concatenate([piece.scale.floats(piece.codes) for piece in pieces])[index]


def _is_mostly_mirrored(arrays: Sequence[Coded]) -> bool:
    """Whether more of the values that could crowd are on a `Mirror` than on other scales."""
    sizes = (
        array.codes.size if isinstance(array.scale, Mirror) else -array.codes.size
        for array in arrays
        if not array.is_plain
    )
    return sum(sizes) > 0


def _on_one_scale_cheaply(arrays: Sequence[Coded]) -> list[Coded] | None:
    """`unify`, if it needs no sorting."""
    scales = {array.scale for array in arrays}
    if len(scales) == 1:
        return list(arrays)
    grids = [scale.denominator for scale in scales if isinstance(scale, Grid)]
    if len(grids) == len(scales) and (common := _small_multiple(grids)):
        return [_refined(array, common) for array in arrays]
    return None


def unify(arrays: Sequence[Coded]) -> list[Coded]:
    """The same values on one scale, so that their codes can be compared."""
    if unified := _on_one_scale_cheaply(arrays):
        return unified
    # Arrays that share a scale are taken together, or the values in two of them would be decoded as ties.
    groups: dict[Scale, list[int]] = {}
    for k, array in enumerate(arrays):
        groups.setdefault(array.scale, []).append(k)
    values, positions = zip(
        *(_distinct([arrays[k] for k in group]) for group in groups.values()), strict=True
    )
    merged, unified = _merge(values), list(arrays)
    for group, codes, indices in zip(groups.values(), _split(merged.codes, values), positions, strict=True):
        for k, index in zip(group, indices, strict=True):
            unified[k] = Coded(codes[index], merged.scale)
    return unified


def _distinct(arrays: Sequence[Coded]) -> tuple[Coded, list[Array]]:
    """`Coded.distinct` for several arrays on one scale."""
    first = arrays[0]
    codes = first.codes if len(arrays) == 1 else np.concatenate([array.codes.ravel() for array in arrays])
    values, index = Coded(codes, first.scale).distinct()
    return values, [index] if len(arrays) == 1 else _split(index, arrays)


def _split(flat: Array, like: Sequence[Coded]) -> list[Array]:
    """A vector cut into pieces with the shapes of some arrays."""
    ends = accumulate(array.codes.size for array in like)
    return [
        flat[end - array.codes.size : end].reshape(array.shape) for array, end in zip(like, ends, strict=True)
    ]


def _refined(array: Coded, denominator: int) -> Coded:
    assert isinstance(array.scale, Grid)
    factor = denominator // array.scale.denominator
    codes = array.codes if factor == 1 else array.codes.astype(narrowest(denominator)) * factor
    return Coded(codes, Grid(denominator))


def _merge(vectors: Sequence[Coded]) -> Coded:
    """The vectors end to end, on a new scale."""
    total = sum(map(len, vectors))
    if total <= _MERGED_EAGERLY:
        return encode(Rationals.concatenate([vector.exact() for vector in vectors]))
    # Decoding what was merged before keeps repeated merges from nesting ever deeper.
    parts = tuple(encode(vector.exact()) if _is_merged(vector.scale) else vector for vector in vectors)
    everything = np.arange(total)
    unsorted = Merged(parts, everything)
    if _is_mostly_mirrored(parts):
        enclosures = -unsorted.complement_intervals(everything)
    else:
        enclosures = unsorted.intervals(everything)
    ranks, positions = _ranks(enclosures, unsorted.exact)
    return Coded(ranks, Merged(parts, positions))


def _is_merged(scale: Scale) -> bool:
    return isinstance(scale.original if isinstance(scale, Mirror) else scale, Merged)


def at_least(left: Coded, right: Coded) -> Array:
    """Whether left ≥ right, entry by entry and with broadcasting. Unlike `unify`, it sorts nothing."""
    if unified := _on_one_scale_cheaply([left, right]):
        return unified[0].codes >= unified[1].codes
    if _is_mostly_mirrored([left, right]):
        left, right = right.complement(), left.complement()
    result, is_less = left.intervals() >= right.intervals()
    if (is_unsure := result == is_less).any():
        unsure = np.unravel_index(np.flatnonzero(is_unsure), result.shape)
        first, second = (
            side.scale.exact(np.broadcast_to(side.codes, result.shape)[unsure]) for side in (left, right)
        )
        result[unsure] = first >= second
    return result


def concatenate(arrays: Sequence[Coded]) -> Coded:
    """The arrays end to end along their first axis."""
    unified = unify(arrays)
    return Coded(np.concatenate([array.codes for array in unified]), unified[0].scale)


def stack(rows: Sequence[Coded]) -> Coded:
    """The matrix with these rows."""
    return concatenate([row[None] for row in rows])
