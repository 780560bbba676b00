"""Every δ_i under the minimum, in one sweep down each column.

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

import numpy as np

from fuzzyexact.arrays.coded import Coded, encode, unify
from fuzzyexact.arrays.rationals import Array, Rationals, maximum, minimum, narrowest
from fuzzyexact.arrays.scales import Grid
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.filtering import ROUNDING, group_maxima
from fuzzyexact.engine.frontier import Frontier, rising


def _stretches(crossings: Array, starts: Array, height: int) -> Array:
    """How many rows lie before each record's crossing and after the last, column by column."""
    return np.insert(crossings, starts[1:], height) - np.insert(crossings, starts[:-1], 0)


def distances_on_a_grid(equation: Equation) -> Coded | None:
    """Every δ_i, if A and b have a small common denominator."""
    if not (equation.matrix.is_plain and equation.target.is_plain):
        return None
    matrix, target = unify([equation.matrix, equation.target])
    if not isinstance(matrix.scale, Grid):
        return None
    one, (height, width), order = matrix.scale.denominator, matrix.shape, rising(target)
    A, b = (array.codes.astype(narrowest(4 * one)) for array in (matrix, target))
    records = Frontier.of(Coded(A - b[:, None], matrix.scale), order)
    # Everything from here on is doubled, so that halves are integers.
    gaps, levels, targets = 2 * records.entries.codes, b[records.rows], b[order]
    lengths = _stretches(np.searchsorted(targets, levels + gaps), records.starts, height)
    passed = np.repeat(np.insert(np.maximum(gaps, 0), records.starts[:-1], 0), lengths).reshape(width, height)
    ahead = np.repeat(np.insert(levels, records.starts[1:], targets[-1]), lengths).reshape(width, height)
    costs = np.maximum(np.maximum(passed, targets - ahead), 2 * (targets - A[order].T))
    distances = np.empty_like(b)
    distances[order] = costs.min(axis=0)
    return encode(Rationals(distances, 2 * one, 2 * one))


class Crossings:
    """The δ_i of some rows, given in the rising order of their targets, for numbers of any kind."""

    def __init__(self, equation: Equation, rows: Array) -> None:
        self._matrix, self._rows, self._targets = equation.matrix, rows, equation.target[rows]
        # A record of the gaps is also a record of the entries, so only those are decoded.
        records = equation.frontier
        levels = equation.target[records.rows].exact()
        exact_gaps = maximum(records.entries.exact() - levels, 0)
        self._gaps, ranks = encode(Rationals.concatenate([exact_gaps, Rationals.of(0)])).distinct()
        tops = np.maximum.accumulate(ranks[:-1] + records.columns * len(self._gaps))
        kept = np.flatnonzero(np.diff(tops, prepend=-1))
        records, gaps = records.only(kept), exact_gaps[kept]
        # No target is above 1, so a crossing beyond 1 may as well be at 1.
        turns, targets = unify([encode(minimum(levels[kept] + gaps + gaps, 1)), self._targets])
        lengths = _stretches(np.searchsorted(targets.codes, turns.codes, "right"), records.starts, len(rows))
        stretches = np.repeat(np.arange(len(lengths), dtype=narrowest(len(lengths))), lengths)
        self._stretch = stretches.reshape(-1, len(rows)).T
        self._passed = self._gaps[np.insert(ranks[kept], records.starts[:-1], 0)]
        self._ahead = equation.target[np.insert(records.rows, records.starts[1:], rows[-1])]
        self._estimates = self._passed.estimates(), self._ahead.estimates()
        self._slack = 2 * (equation.matrix.scale.error + equation.target.scale.error) + ROUNDING

    def distances(self, block: slice) -> Rationals:
        """The δ_i of a block of the rows."""
        entries, targets = self._matrix[self._rows[block]], self._targets[block]
        stretch = self._stretch[block].astype(np.intp, order="C")
        i, j = np.divmod(np.flatnonzero(self._candidates(entries, targets, stretch)), entries.shape[1])
        at, target = stretch[i, j], targets[i].exact()
        clashes = maximum(self._passed[at].exact(), (target - self._ahead[at].exact()) / 2)
        costs = maximum(clashes, target - entries[i, j].exact())
        return -group_maxima(-costs, np.searchsorted(i, np.arange(len(targets) + 1)))

    def _candidates(self, entries: Coded, targets: Coded, stretch: Array) -> Array:
        """A mask of a few entries in each row, of which one is sure to be the cheapest."""
        target = targets.estimates()[:, None]
        passed, ahead = (estimates.take(stretch) for estimates in self._estimates)
        terms = passed, (target - ahead) / 2, target - entries.estimates()
        costs = np.maximum(np.maximum(terms[0], terms[1]), terms[2])
        candidates: Array = costs <= costs.min(axis=1, keepdims=True) + self._slack
        costs -= self._slack
        trails = [term < costs for term in terms]
        # Each term falls as its merit rises.
        merits = -self._passed.codes.take(stretch), self._ahead.codes.take(stretch), entries.codes
        for leader, merit in enumerate(merits):
            is_led = candidates & trails[leader - 1] & trails[leader - 2]
            rows = np.flatnonzero(np.count_nonzero(is_led, axis=1) > 1)
            if len(rows):
                is_led, merit = is_led[rows], merit[rows]
                best = np.where(is_led, merit, merit.min() - 1).argmax(axis=1)
                candidates[rows] &= ~is_led
                candidates[rows, best] = True
        return candidates
