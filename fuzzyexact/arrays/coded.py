"""`Coded`: exact degrees as an ndarray of codes and their scale. The engine works on these."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from typing import Any

import numpy as np

from fuzzyexact.arrays.rationals import EXACT_IN_FLOAT, Array, Rationals, narrowest
from fuzzyexact.arrays.scales import Grid, Mirror, Scale, Table

_MERGED_EAGERLY = 1000  # Up to this many values, decoding them all is cheaper than being clever.
_GCD = np.frompyfunc(gcd, 2, 1)  # On Python's integers, NumPy's own swallows Ctrl-C.


class Coded:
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

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: Any) -> Coded:
        return Coded(self.codes[index], self.scale)

    def exact(self) -> Rationals:
        return self.scale.exact(self.codes)

    def estimates(self) -> Array:
        return self.scale.estimates(self.codes)

    def complement(self) -> Coded:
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
    return encode(Rationals.of(value))[np.zeros(length, np.intp)]


def encode(values: Rationals) -> Coded:
    """Degrees on a grid if they have a small common denominator, else as ranks in a table."""
    # Beyond 32 bits it pays to look for a smaller denominator.
    if isinstance(values.denominators, int) and values.denominators < 2**31:
        codes = values.numerators.astype(narrowest(values.denominators), copy=False)
        return Coded(codes, Grid(values.denominators))
    numerators, denominators = values.split(narrowest(values.bound))
    divisors = (_GCD if numerators.dtype == object else np.gcd)(numerators, denominators)
    numerators, denominators = numerators // divisors, denominators // divisors
    common = _small_multiple(set(denominators.ravel().tolist()))
    if common:
        codes = numerators.astype(np.int64) * (common // denominators.astype(np.int64))
        return Coded(codes.astype(narrowest(common)), Grid(common))
    flat = Rationals(numerators.ravel(), denominators.ravel(), int(denominators.max()))
    ranks, positions = _ranks(flat.floats(), 0, flat.__getitem__)  # Rounding to nearest keeps order.
    return Coded(ranks.reshape(values.shape), Table(flat[positions]))


def _small_multiple(denominators: Iterable[int]) -> int | None:
    common = 1
    for denominator in denominators:
        common = lcm(common, denominator)
        if common > EXACT_IN_FLOAT:
            return None
    return common


def _ranks(estimates: Array, error: float, exact: Callable[[Array], Rationals]) -> tuple[Array, Array]:
    """Each value's rank, and the position of a value of each rank.

    The estimates sort all values but those too close to tell apart, which alone are made exact.
    """
    order = np.argsort(estimates)
    close = np.diff(estimates[order]) <= 2 * error
    unsure = np.flatnonzero(np.r_[close, False] | np.r_[False, close])
    is_new = np.ones(len(order), bool)
    if len(unsure):
        pairs = list(zip(*(part.tolist() for part in exact(order[unsure]).split(object)), strict=True))
        keys = {pair: (pair[0] / pair[1], Fraction(*pair)) for pair in set(pairs)}
        rank_of_key = {key: rank for rank, key in enumerate(sorted(set(keys.values())))}
        rank_of_pair = {pair: rank_of_key[key] for pair, key in keys.items()}
        local = np.array([rank_of_pair[pair] for pair in pairs])
        order[unsure] = order[unsure][np.argsort(local)]
        is_new[unsure] = np.diff(np.sort(local), prepend=-1) > 0
    ranks = np.empty(len(order), narrowest(len(order)))
    ranks[order] = np.cumsum(is_new) - 1
    return ranks, order[is_new]


@dataclass(frozen=True, eq=False)
class Merged(Scale):
    """Code k is the value at `positions[k]` in some vectors laid end to end. Decoded only on demand."""

    parts: tuple[Coded, ...]
    positions: Array

    @property
    def error(self) -> float:
        return max(part.scale.error for part in self.parts)

    @cached_property
    def _estimates(self) -> Array:
        return np.concatenate([part.estimates() for part in self.parts])[self.positions]

    def estimates(self, codes: Array) -> Array:
        return self._estimates[codes]

    def exact(self, codes: Array) -> Rationals:
        wanted, index = np.unique(self.positions[codes], return_inverse=True)
        starts = np.cumsum([0, *map(len, self.parts)])
        pieces = np.split(wanted, np.searchsorted(wanted, starts[1:-1]))
        values = [
            part[at - start].exact() for part, at, start in zip(self.parts, pieces, starts, strict=False)
        ]
        return Rationals.concatenate(values)[index.reshape(codes.shape)]


def unify(arrays: Sequence[Coded]) -> list[Coded]:
    """The same values on one scale, so that their codes can be compared."""
    scales = {array.scale for array in arrays}
    if len(scales) == 1:
        return list(arrays)
    grids = [scale.denominator for scale in scales if isinstance(scale, Grid)]
    if len(grids) == len(scales) and (common := _small_multiple(grids)):
        return [_refined(array, common) for array in arrays]
    values, positions = zip(*(array.distinct() for array in arrays), strict=True)
    merged = _merge(values)
    parts = np.split(merged.codes, np.cumsum([len(part) for part in values[:-1]]))
    return [Coded(part[index], merged.scale) for part, index in zip(parts, positions, strict=True)]


def _refined(array: Coded, denominator: int) -> Coded:
    assert isinstance(array.scale, Grid)
    factor = denominator // array.scale.denominator
    codes = array.codes if factor == 1 else array.codes.astype(narrowest(denominator)) * factor
    return Coded(codes, Grid(denominator))


def _merge(vectors: Sequence[Coded]) -> Coded:
    total = sum(map(len, vectors))
    if total <= _MERGED_EAGERLY:
        return encode(Rationals.concatenate([vector.exact() for vector in vectors]))
    # Decoding what was merged before keeps repeated merges from nesting ever deeper.
    parts = tuple(encode(vector.exact()) if _is_merged(vector.scale) else vector for vector in vectors)
    everything = np.arange(total)
    unsorted = Merged(parts, everything)
    ranks, positions = _ranks(unsorted.estimates(everything), unsorted.error, unsorted.exact)
    return Coded(ranks, Merged(parts, positions))


def _is_merged(scale: Scale) -> bool:
    return isinstance(scale.original if isinstance(scale, Mirror) else scale, Merged)


def concatenate(arrays: Sequence[Coded]) -> Coded:
    unified = unify(arrays)
    return Coded(np.concatenate([array.codes for array in unified]), unified[0].scale)


def stack(rows: Sequence[Coded]) -> Coded:
    return concatenate([row[None] for row in rows])
