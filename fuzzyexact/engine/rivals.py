"""Every δ_i under the product and Łukasiewicz's operator, by thinning out each column's records.

The rivals of a column are the records that clash most with some possible row. Under Łukasiewicz's operator
a clash depends only on a_kj − b_k, so each column has one. Under the product, draw each record as the point
(a_kj, b_k). Its clash with a row (a_ij, b_i) falls with the slope of the line to it from (−a_ij, −b_i). The
strongest is where the tangent from there meets the lower convex hull, so the rivals are the corners of the
hull, and a binary search along it finds the tangent.

That search runs for every entry in plain floats. It only proposes, but the clash with any record is a lower
bound on the cost. The few columns that this does not rule out are searched again exactly.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.rationals import Array, Rationals
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.filtering import Contest, Operands, enclosed, exactly, group_maxima, holds
from fuzzyexact.engine.operators import LUKASIEWICZ, PRODUCT


def _widest_gaps(entries: Coded, levels: Coded, starts: Array) -> Array:
    """The record of each column whose entry most exceeds its target."""
    return Contest(lambda entry, level: entry - level, [entries, levels], starts).winners()


def _depth(left_x: Any, left_y: Any, x: Any, y: Any, right_x: Any, right_y: Any) -> Any:
    """How far a point lies below the chord between two others, times the chord's width."""
    return (x - left_x) * (right_y - left_y) - (y - left_y) * (right_x - left_x)


def _lower_hulls(entries: Coded, levels: Coded, starts: Array) -> Array:
    """The records on each column's lower convex hull, by Quickhull on all columns at once.

    Between two known corners, the points that are not below the chord drop out and the deepest is a corner.
    """

    def triangles(points: Array) -> Operands:
        after = np.searchsorted(corners, points)
        return [axis[at] for at in (corners[after - 1], points, corners[after]) for axis in (entries, levels)]

    corners = np.union1d(starts[:-1], starts[1:] - 1)
    points = np.delete(np.arange(len(entries)), corners)
    while len(points):
        points = points[holds(lambda *triangle: _depth(*triangle) > 0, triangles(points))]
        if len(points):
            chords = np.flatnonzero(np.diff(np.searchsorted(corners, points), prepend=-1, append=-1))
            deepest = Contest(_depth, triangles(points), chords).winners()
            corners, points = np.sort(np.r_[corners, points[deepest]]), np.delete(points, deepest)
    return corners


def _next_is_stronger(
    entry: Any, target: Any, rival_entry: Any, rival_target: Any, next_entry: Any, next_target: Any
) -> Any:
    """Whether the hull's edge from a rival to the next is flatter than the line to it from the row."""
    rise, run = next_target - rival_target, next_entry - rival_entry
    return rise * (entry + rival_entry) < run * (target + rival_target)


_THINNINGS = {PRODUCT: _lower_hulls, LUKASIEWICZ: _widest_gaps}


class Rivals:
    """The δ_i of some rows."""

    def __init__(self, equation: Equation, rows: Array) -> None:
        self._equation, self._rows = equation, rows
        records = equation.frontier
        thinning = _THINNINGS[equation.formulas]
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
        costs = exactly(sigma, self._with_strongest(entries[i, j], targets[i], j))
        return -group_maxima(-costs, np.searchsorted(i, np.arange(len(rows) + 1)))

    def _guessed(self, entries: Coded, targets: Coded) -> Array:
        """For each entry of some rows, a rival that is probably the strongest."""
        own = entries.estimates(), targets.estimates()[:, None]

        def moves_on(rival: Array, following: Array) -> Array:
            rivals = (axis.take(at) for at in (rival, following) for axis in self._estimates)
            return np.asarray(_next_is_stronger(*own, *rivals))

        return self._search(np.arange(entries.shape[1]), moves_on)

    def _with_strongest(self, entries: Coded, targets: Coded, columns: Array) -> Operands:
        """The four arguments of σ for some entries, each against the strongest rival in its column."""

        def moves_on(rival: Array, following: Array) -> Array:
            result = following > rival
            rivals = [axis[at[result]] for at in (rival, following) for axis in (self._entries, self._levels)]
            result[result.copy()] = holds(_next_is_stronger, [entries[result], targets[result], *rivals])
            return result

        strongest = self._search(columns, moves_on)
        return [entries, targets, self._entries[strongest], self._levels[strongest]]

    def _search(self, columns: Array, moves_on: Callable[[Array, Array], Array]) -> Array:
        """In each column, the first rival from which one does not move on to the following."""
        low, high = self._starts[columns], self._starts[columns + 1] - 1
        while (low < high).any():
            middle = (low + high) >> 1
            # A search that has ended compares a rival with itself, which never moves on.
            following = np.minimum(middle + 1, high)
            later = moves_on(middle, following)
            low, high = np.where(later, following, low), np.where(later, high, middle)
        return low
