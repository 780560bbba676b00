"""The δ_i under the minimum, in one sweep down each column.

Call a_kj − b_k the gap of an entry. Walking a column in the rising order of b, let M_q be the records of
the gaps, set by rows whose targets are z_q. The greatest clash with a row whose target is t is the maximum
over q of min(M_q, (t − z_q)/2). That is a rising term against a falling one, so the maximum lies at their
crossing, which passes record q when t reaches z_q + 2M_q. The cost of serving the row from that column is
then the greatest of three terms: the last gap passed, half the way from the next record's target to t, and
t less the row's own entry.

Decimals take all three terms whole, as machine integers. For other numbers, floats find the cheapest
columns. Many of these can tie, but among columns in which the same term leads, order alone tells which is
cheapest.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzyexact.arrays.coded import Coded, encode, unify
from fuzzyexact.arrays.rationals import Array, Rationals, maximum, minimum, narrowest
from fuzzyexact.arrays.scales import Grid
from fuzzyexact.engine.filtering import ROUNDING, first_maxima, group_maxima
from fuzzyexact.engine.frontier import Frontier, records_by_column

# Gaps counted in such steps fit 64 bits, even with each column lifted above the last.
_FINEST_STEP = 2.0**-30


def _gap_records(frontier: Frontier, gaps: Array) -> Array:
    """The records whose gaps are records too, given the gaps as ranks or other integers from 0.

    The targets rise along the walk, so no entry outside the frontier has a record gap.
    """
    return records_by_column(gaps, frontier.columns)


def _possible_gap_records(frontier: Frontier, target: Coded, slack: float) -> Frontier:
    """Each column's first record, and those whose gap is not clearly below 0 or below an earlier one."""
    gaps = frontier.entries.estimates() - target[frontier.rows].estimates()
    # In whole steps, each wider than the slack, a gap that is two steps lower is surely lower.
    steps = np.floor(gaps / max(2 * slack, _FINEST_STEP)).astype(np.int64)
    lift = frontier.columns * (int(steps.max(initial=0)) + 1)
    is_kept = steps + lift + 1 >= np.maximum.accumulate(np.maximum(steps, 0) + lift)
    is_kept[frontier.starts[:-1]] = True
    return frontier.only(np.flatnonzero(is_kept))


def _stretches(records: Frontier, crossings: Array, height: int) -> tuple[Array, Array]:
    """The crossings cut each column's rows into stretches, one more than it has records.

    Returns the length of each stretch, and the number of the stretch that ends at each record's crossing.
    """
    before = np.arange(len(crossings)) + records.columns
    # A column's last stretch ends where the next column starts.
    starts, columns = np.empty(len(crossings) + len(records.starts), np.intp), np.arange(len(records.starts))
    starts[records.starts + columns] = columns * height
    starts[before + 1] = records.columns * height + crossings
    return starts[1:] - starts[:-1], before


def _laid_out(values: Array, places: Array, filler: Any, size: int) -> Array:
    result = np.full(size, filler, values.dtype)
    result[places] = values
    return result


def distances_on_a_grid(matrix: Coded, target: Coded, frontier: Frontier, rows: Array) -> Rationals | None:
    """The δ_i of some rows, given in the rising order of their targets, if all numbers share a grid."""
    if not (matrix.is_plain and target.is_plain):
        return None
    on_grid = unify([matrix[rows], frontier.entries, target])
    if not isinstance(grid := on_grid[0].scale, Grid):
        return None
    own, entries, b = (array.codes.astype(narrowest(3 * grid.denominator), copy=False) for array in on_grid)
    # Gaps and costs are doubled, so that halves are integers.
    targets, levels = b[rows], b[frontier.rows]
    gaps = 2 * np.maximum(entries - levels, 0)
    kept = _gap_records(frontier, gaps)
    gaps, levels = gaps[kept], levels[kept]
    lengths, before = _stretches(frontier.only(kept), np.searchsorted(targets, levels + gaps), len(rows))
    passed = np.repeat(_laid_out(gaps, before + 1, 0, len(lengths)), lengths).reshape(own.T.shape)
    ahead = np.repeat(_laid_out(levels, before, targets[-1], len(lengths)), lengths).reshape(own.T.shape)
    costs = np.maximum(passed, np.subtract(targets, ahead, out=ahead), out=passed)
    own_costs = np.subtract(targets, own.T, out=ahead)
    own_costs *= 2
    np.maximum(costs, own_costs, out=costs)
    return Rationals(costs.min(axis=0), 2 * grid.denominator, 2 * grid.denominator)


class Crossings:
    """The δ_i of some rows, given in the rising order of their targets, for numbers of any kind."""

    def __init__(self, matrix: Coded, target: Coded, frontier: Frontier, rows: Array) -> None:
        self._matrix, self._rows, self._targets = matrix, rows, target[rows]
        self._slack = 2 * (matrix.scale.error + target.scale.error) + ROUNDING
        frontier = _possible_gap_records(frontier, target, self._slack)
        levels = target[frontier.rows].exact()
        gaps = maximum(frontier.entries.exact() - levels, 0)
        distinct_gaps, ranks = encode(Rationals.concatenate([gaps, Rationals.of(0)])).distinct()
        kept = _gap_records(frontier, ranks[:-1])
        records, gaps = frontier.only(kept), gaps[kept]
        # No target is above 1, so a crossing beyond 1 may as well be at 1.
        turns, targets = unify([encode(minimum(levels[kept] + gaps + gaps, 1)), self._targets])
        lengths, before = _stretches(records, np.searchsorted(targets.codes, turns.codes, "right"), len(rows))
        stretches = np.repeat(np.arange(len(lengths), dtype=narrowest(len(lengths))), lengths)
        self._stretch = stretches.reshape(-1, len(rows)).T
        self._passed = distinct_gaps[_laid_out(ranks[kept], before + 1, 0, len(lengths))]
        self._ahead = target[_laid_out(records.rows, before, rows[-1], len(lengths))]
        self._estimates = self._passed.estimates(), self._ahead.estimates()

    def distances(self, block: slice) -> Rationals:
        """The δ_i of a block of the rows."""
        entries, targets = self._matrix[self._rows[block]], self._targets[block]
        stretch = self._stretch[block].astype(np.intp, order="C")
        i, j = self._candidates(entries, targets, stretch)
        at, target = stretch[i, j], targets[i].exact()
        costs = maximum(self._passed[at].exact(), (target - self._ahead[at].exact()) / 2)
        # An entry whose own term trails could as well be any higher one. Making all those alike saves
        # decoding them, which is the dearest step.
        own, estimate = entries[i, j], targets[i].estimates()
        passed, ahead = (estimates[at] for estimates in self._estimates)
        trails = estimate - own.estimates() < np.maximum(passed, (estimate - ahead) / 2) - self._slack
        costs = maximum(costs, target - own.scale.exact(np.where(trails, own.codes.max(), own.codes)))
        return -group_maxima(-costs, np.searchsorted(i, np.arange(len(targets) + 1)))

    def _candidates(self, entries: Coded, targets: Coded, stretch: Array) -> tuple[Array, Array]:
        """The rows and columns of a few entries, among which each row's cheapest is sure to be."""
        target = targets.estimates()[:, None]
        passed, ahead = (estimates.take(stretch) for estimates in self._estimates)
        terms = passed, (target - ahead) / 2, target - entries.estimates()
        costs = np.maximum(np.maximum(terms[0], terms[1]), terms[2])
        is_cheap = costs <= costs.min(axis=1, keepdims=True) + self._slack
        costs -= self._slack
        trails = [term < costs for term in terms]
        # Each term falls as its merit rises.
        merits: list[Callable[[Array], Array]] = [
            lambda places: -self._passed.codes[stretch.take(places)],
            lambda places: self._ahead.codes[stretch.take(places)],
            entries.codes.take,
        ]
        width, best = entries.shape[1], []
        for leader, merit_at in enumerate(merits):
            is_led = is_cheap & trails[leader - 1] & trails[leader - 2]
            is_cheap ^= is_led
            places = np.flatnonzero(is_led)
            if len(places):
                starts = places.searchsorted(np.arange(len(target) + 1) * width)
                starts = starts[np.diff(starts, prepend=-1) > 0]
                best.append(places[first_maxima(merit_at(places), starts)])
        return np.divmod(np.sort(np.concatenate([np.flatnonzero(is_cheap), *best])), width)
