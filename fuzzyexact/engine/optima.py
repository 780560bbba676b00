"""The best point of a band, under each objective. All values here are the engine's.

Raising an unknown never breaks a row's floor, so whatever gains from rising goes to the top. What is left is
a choice among covers. A linear objective leaves that to `search.least_cost`; the others need one greedy pass.
A best point can be open in some unknowns. It is then a limit of members, but not a member.
"""

from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.coded import Coded, encode, unify
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.engine.band import Band
from fuzzyexact.search import covers
from fuzzyexact.search.least_cost import CheapestCover, PartProof


class Point(NamedTuple):
    """A member of a band, or a limit of members."""

    values: Coded
    is_open: Array
    """Where the unknown stands for the values just above its entry."""


def _point(band: Band, ranks: Array, at_top: Array) -> Point:
    """The point with some unknowns at the top, and the others at ranks of the covering's table."""
    ends = band.covering.ends(ranks)
    return Point(band.raised(band.degrees(ends.ranks), at_top), ends.is_open & ~at_top)


def member_near(band: Band, point: Point) -> Coded:
    """The point with its open unknowns at the top, which makes it a member."""
    return band.raised(point.values, point.is_open)


def over_one_denominator(values: list[Fraction]) -> Rationals:
    """Any rationals, in the form that `LeastLinear` and `weighted_sum` take."""
    denominator = lcm(*{value.denominator for value in values})
    numerators = [value.numerator * (denominator // value.denominator) for value in values]
    bound = max(denominator, *map(abs, numerators))
    return Rationals(np.array(numerators, narrowest(bound)), denominator, bound)


def weighted_sum(weights: Rationals, x: Coded) -> Fraction:
    """Σ weight_j·x_j."""
    return (weights * x.exact()).total()


class LeastLinear:
    """The search for the least Σ weight_j·x_j. If a deadline cuts `search` short, the rest still holds."""

    def __init__(self, band: Band, weights: Rationals) -> None:
        self._band, self._weights = band, weights
        self._is_free, table = self._weights.numerators <= 0, band.covering.table
        self._rows = np.flatnonzero(~table[:, self._is_free].any(axis=1))
        self._cover = CheapestCover(table[self._rows], self._price)

    def _price(self, columns: Array, ranks: Array) -> tuple[Rationals, Array]:
        band = self._band
        start, end = band.covering.ends(self._cover.forced[columns]), band.covering.ends(ranks)
        rise = band.degrees(end.ranks).exact() - band.degrees(start.ranks).exact()
        return self._weights[columns] * rise, end.is_open.astype(int) - start.is_open

    def search(self) -> None:
        """Find the optimum. Raises `TimeLimitError` past the deadline in force."""
        self._cover.search()

    def best(self) -> Point:
        """The cheapest point found so far."""
        return _point(self._band, self._cover.best(), self._is_free)

    def lower_bound(self) -> Fraction:
        """No member's sum is below this."""
        forced = _point(self._band, self._cover.forced, self._is_free).values
        return weighted_sum(self._weights, forced) + self._cover.lower_bound()

    def proofs(self) -> list[PartProof]:
        """For each independent part, why nothing is cheaper. It needs a finished `search`."""
        return list(self._cover.proofs(self._band.covering.rows[self._rows]))


def least_capped(band: Band, caps: list[Fraction]) -> Point:
    """A point with the least max_j min(cap_j, x_j): each row takes the column that keeps its term lowest."""
    table, width = band.covering.table, len(caps)
    i, j = np.nonzero(table)
    ends = band.covering.ends(table[i, j])
    # A cap outside [0, 1] orders the terms as the nearer end of that range does, for no need is below 0.
    clipped = Rationals.from_pairs(
        [min(max(cap, Fraction(0)), Fraction(1)).as_integer_ratio() for cap in caps]
    )
    needs, limits = unify([band.degrees(ends.ranks), encode(clipped)])
    terms = np.unique(np.r_[needs.codes, limits.codes], return_inverse=True)[1] * 2
    terms = np.minimum(terms[: len(i)] + ends.is_open, terms[len(i) :][j])
    order = np.lexsort((terms, i))
    chosen = order[np.searchsorted(i, np.arange(len(table)))]
    ranks = np.zeros(width, table.dtype)
    np.maximum.at(ranks, j[chosen], table[i[chosen], j[chosen]])
    return _point(band, ranks, np.zeros(width, bool))


def lowest_in(band: Band, column: int) -> Point:
    """The point with one unknown as low as it can be, and all the others at the top."""
    return _point(band, covers.forced(band.covering.table), np.arange(len(band.top)) != column)


def lexicographic(band: Band, order: list[int]) -> Point:
    """Lower each unknown in turn, as far as the rows allow that no other serves."""
    by_column = np.ascontiguousarray(band.covering.table.T)
    servers, ranks = covers.row_counts(by_column.T), np.zeros(len(by_column), by_column.dtype)
    for column in order:
        needs = by_column[column]
        ranks[column] = needs[servers == 1].max(initial=0)
        servers -= needs > ranks[column]
    return _point(band, ranks, np.zeros(len(ranks), bool))


def sparsest(band: Band) -> Coded:
    """A member with the fewest unknowns above 0. Those are at needs that they cannot do without."""
    serves = (band.covering.table > 0).astype(np.int8)

    def count(columns: Array, ranks: Array) -> tuple[Rationals, Array]:
        return Rationals(np.ones(len(columns), np.int8), 1, 1), np.zeros(len(columns), int)

    cover = CheapestCover(serves, count)
    cover.search()
    return member_near(band, lexicographic(band, np.argsort(cover.best(), kind="stable").tolist()))
