"""Every δ_i under the operators other than the minimum, by a binary search in each column.

The rivals of a column are records along which the clash with any row first rises and then falls, and which
include the strongest. Under Łukasiewicz's operator a clash depends only on a_kj − b_k, so each column has
one. Under Gödel's it is the lesser of a rising and a falling term, so all the records will do.

Under the product, draw each record as the point (a_kj, b_k). Its clash with a row (a_ij, b_i) falls with
the slope of the line to it from (−a_ij, −b_i). The strongest is where the tangent from there meets the
lower convex hull, so the rivals are the corners of the hull. Goguen's operator is the same with the points
(a_kj, a_kj·b_k), seen from (−a_ij, −a_ij·(2 − b_i)). Turned, it has the product's points, seen from the other
side, at (2 − a_ij, 2 − b_i). Under Gödel's operator turned, the strongest is the record with the widest
a_kj − b_k among those that are no lower than a_ij.

The search runs for every entry in plain floats. It only proposes, but the clash with any record is a lower
bound on the cost. The few columns that this does not rule out are searched again exactly.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fuzzyexact.arrays.coded import Coded, encode
from fuzzyexact.arrays.rationals import Array, Rationals, is_below
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.filtering import Contest, Operands, enclosed, holds
from fuzzyexact.engine.frontier import records_by_column
from fuzzyexact.engine.operators import (
    GODEL,
    GOGUEN,
    LUKASIEWICZ,
    PRODUCT,
    TURNED_GODEL,
    TURNED_GOGUEN,
    godel_ways_out,
)


def _widest_gaps(entries: Coded, levels: Coded, starts: Array) -> Array:
    """The record of each column whose entry most exceeds its target."""
    return Contest(lambda entry, level: entry - level, [entries, levels], starts).winners()


def _wider_than_all_later(entries: Coded, levels: Coded, starts: Array) -> Array:
    """The records whose entry exceeds its target by more than any higher record of their column does."""
    gaps = encode((entries.exact() - levels.exact() + 1) / 2).distinct()[1]
    columns_from_the_end = np.repeat(np.arange(len(starts) - 1), np.diff(starts)[::-1])
    return len(gaps) - 1 - records_by_column(gaps[::-1], columns_from_the_end)[::-1]


@dataclass(frozen=True)
class _Hull:
    """The geometry of an operator that multiplies or divides. Both formulas take an entry and its target."""

    height: Callable[[Any, Any], Any]
    """How high a record is drawn, above its entry."""
    drop: Callable[[Any, Any], Any]
    """How far below 0 a row looks from."""

    def _depth(self, *triangle: Any) -> Any:
        """How far the second of three records lies below the others' chord, times the chord's width."""
        left_x, x, right_x = triangle[::2]
        left_y, y, right_y = map(self.height, triangle[::2], triangle[1::2])
        return (x - left_x) * (right_y - left_y) - (y - left_y) * (right_x - left_x)

    def corners(self, entries: Coded, levels: Coded, starts: Array) -> Array:
        """The records on each column's lower convex hull, by Quickhull on all columns at once.

        Between two known corners, only points below the chord stay, and the deepest is a corner.
        """

        def triangles(points: Array) -> Operands:
            after = np.searchsorted(corners, points)
            return [
                axis[at] for at in (corners[after - 1], points, corners[after]) for axis in (entries, levels)
            ]

        corners = np.union1d(starts[:-1], starts[1:] - 1)
        points = np.delete(np.arange(len(entries)), corners)
        while len(points):
            points = points[holds(lambda *triangle: self._depth(*triangle) > 0, triangles(points))]
            if len(points):
                chords = np.flatnonzero(np.diff(np.searchsorted(corners, points), prepend=-1, append=-1))
                deepest = Contest(self._depth, triangles(points), chords).winners()
                corners, points = np.sort(np.r_[corners, points[deepest]]), np.delete(points, deepest)
        return corners

    def next_is_stronger(
        self, entry: Any, target: Any, rival_entry: Any, rival_target: Any, next_entry: Any, next_target: Any
    ) -> Any:
        """Whether the hull's edge from a rival to the next is flatter than the line to it from the row."""
        height = self.height(rival_entry, rival_target)
        rise, run = self.height(next_entry, next_target) - height, next_entry - rival_entry
        return rise * (entry + rival_entry) < run * (self.drop(entry, target) + height)


def _next_is_stronger_under_godel(
    entry: Any, target: Any, rival_entry: Any, rival_target: Any, next_entry: Any, next_target: Any
) -> Any:
    """Whether a rival's rising term is still below the next one's falling term."""
    rising, _ = godel_ways_out(entry, target, rival_entry, rival_target)
    _, falling = godel_ways_out(entry, target, next_entry, next_target)
    return rising < falling


def _next_is_stronger_under_turned_goguen(
    entry: Any, target: Any, rival_entry: Any, rival_target: Any, next_entry: Any, next_target: Any
) -> Any:
    """Whether the hull's edge from a rival to the next is flatter than the line from it to the row."""
    rise, run = (1 - rival_target) - (1 - next_target), (1 - rival_entry) - (1 - next_entry)
    return rise * ((1 - entry) + (1 - rival_entry)) < run * ((1 - target) + (1 - rival_target))


class _Rivalry(NamedTuple):
    rivals: Callable[[Coded, Coded, Array], Array]
    """Picks them from the records' entries, their targets and the start of each column."""
    next_is_stronger: Callable[..., Any]
    """Takes the entry and target of a row, of a rival and of the next rival."""


_PRODUCT_HULL = _Hull(height=lambda entry, target: target, drop=lambda entry, target: target)
_GOGUEN_HULL = _Hull(
    height=lambda entry, target: entry * target, drop=lambda entry, target: entry * (2 - target)
)
_RIVALRIES = {
    PRODUCT: _Rivalry(_PRODUCT_HULL.corners, _PRODUCT_HULL.next_is_stronger),
    GOGUEN: _Rivalry(_GOGUEN_HULL.corners, _GOGUEN_HULL.next_is_stronger),
    GODEL: _Rivalry(lambda entries, levels, starts: np.arange(len(entries)), _next_is_stronger_under_godel),
    LUKASIEWICZ: _Rivalry(_widest_gaps, lambda *arguments: False),
    TURNED_GOGUEN: _Rivalry(_PRODUCT_HULL.corners, _next_is_stronger_under_turned_goguen),
    TURNED_GODEL: _Rivalry(
        _wider_than_all_later, lambda entry, target, rival_entry, *_: is_below(rival_entry, entry)
    ),
}


class Rivals:
    """The δ_i of some rows."""

    def __init__(self, equation: Equation, rows: Array) -> None:
        self._equation, self._rows = equation, rows
        records = equation.frontier
        thinning, self._next_is_stronger = _RIVALRIES[equation.formulas]
        rivals = records.only(thinning(records.entries, equation.target[records.rows], records.starts))
        self._entries, self._levels, self._starts = (
            rivals.entries,
            equation.target[rivals.rows],
            rivals.starts,
        )
        self._estimates = self._entries.estimates(), self._levels.estimates()

    def distances(self, block: slice) -> Rationals:
        """The δ_i of a block of the rows."""
        sigma, rows = self._equation.formulas.sigma, self._rows[block]
        entries, targets = self._equation.matrix[rows], self._equation.target[rows]
        guesses = self._guessed(entries, targets)
        least = enclosed(
            sigma, [entries, targets[:, None], self._entries[guesses], self._levels[guesses]]
        ).low
        i, j = np.arange(len(rows)), np.nan_to_num(least, nan=1).argmin(axis=1)
        enough = enclosed(sigma, self._with_strongest(entries[i, j], targets, j)).high
        i, j = np.divmod(np.flatnonzero(~(least > enough[:, None])), entries.shape[1])
        operands, starts = self._with_strongest(entries[i, j], targets[i], j), np.arange(len(rows) + 1)
        return -Contest(lambda *operands: -sigma(*operands), operands, i.searchsorted(starts)).maxima()

    def _guessed(self, entries: Coded, targets: Coded) -> Array:
        """For each entry of some rows, a rival that is probably the strongest."""
        own = entries.estimates(), targets.estimates()[:, None]

        def moves_on(rival: Array, following: Array) -> Array:
            rivals = (axis.take(at) for at in (rival, following) for axis in self._estimates)
            return np.asarray(self._next_is_stronger(*own, *rivals))

        return self._search(np.arange(entries.shape[1]), moves_on)

    def _with_strongest(self, entries: Coded, targets: Coded, columns: Array) -> Operands:
        """The four arguments of σ for some entries, each against the strongest rival in its column."""

        def moves_on(rival: Array, following: Array) -> Array:
            result = following > rival
            rivals = [axis[at[result]] for at in (rival, following) for axis in (self._entries, self._levels)]
            result[result.copy()] = holds(self._next_is_stronger, [entries[result], targets[result], *rivals])
            return result

        strongest = self._search(columns, moves_on)
        return [entries, targets, self._entries[strongest], self._levels[strongest]]

    def _search(self, columns: Array, moves_on: Callable[[Array, Array], Array]) -> Array:
        """In each column, the first rival from which one does not move on to the following."""
        low, high = self._starts[columns], self._starts[columns + 1] - 1
        while (low < high).any():
            middle = (low + high) >> 1
            # A search that has ended compares a rival with itself, and stays there whatever the answer.
            following = np.minimum(middle + 1, high)
            later = moves_on(middle, following)
            low, high = np.where(later, following, low), np.where(later, high, middle)
        return low
