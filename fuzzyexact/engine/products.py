"""The composition A∘x, comparisons with it, and its residual Aᵗ→c.

Decimals are combined whole, as machine integers. For other numbers, `terms` finds the greatest term of each
row. For the residual, each column is cut down to its frontier in the rising order of c, and a contest finds
the lowest cap among those few entries.

A question that only compares A∘x with something starts in floats, which settle all rows but the close
ones. If O is Lipschitz, one plain pass has a known error. If not, intervals are evaluated on the frontier.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from fuzzyexact.arrays.coded import Coded, at_least, constant, encode, stack, unify
from fuzzyexact.arrays.intervals import Intervals
from fuzzyexact.arrays.rationals import Array, Rationals, maximum
from fuzzyexact.arrays.scales import Mirror
from fuzzyexact.engine.filtering import (
    enclosed,
    enclosed_maxima,
    exactly,
    holds,
    row_maxima,
)
from fuzzyexact.engine.frontier import Frontier, rising
from fuzzyexact.engine.operators import OperatorFormulas
from fuzzyexact.engine.stretches import Binding, ColumnContest
from fuzzyexact.engine.terms import (
    by_order,
    estimated_image,
    float_error,
    greatest_terms,
    row_blocks,
    row_frontier,
)

_BLOCK = 2**18  # Entries at a time, so that temporaries stay in the cache.
_FEW_COLUMNS = 16  # Ranking a matrix of doubles costs about as much as so many passes over it.
_TABLE_SHARE = 4  # A table of all values of O pays if it is at most so many times the size of the result.


def _plain_sample(formulas: OperatorFormulas, left: Coded, right: Coded) -> Rationals | None:
    """A value of O, if all its values on these arrays are machine integers over one denominator."""
    if not (left.is_plain and right.is_plain):
        return None
    sample = formulas.combine(*(Coded(array.codes.flat[:1], array.scale).exact() for array in (left, right)))
    return sample if sample.is_plain else None


def apply(formulas: OperatorFormulas, matrix: Coded, x: Coded) -> Rationals:
    """A∘x, for further arithmetic."""
    if sample := _plain_sample(formulas, matrix, x):
        numerators = [
            formulas.combine(matrix[rows].exact(), x.exact()).numerators.max(axis=1)
            for rows in row_blocks(matrix.shape, _BLOCK)
        ]
        return Rationals(np.concatenate(numerators), sample.denominators, sample.bound)
    if select := by_order(formulas):
        return select(matrix, x).exact()
    values, places = greatest_terms(formulas, matrix, x, near_one=isinstance(x.scale, Mirror))
    return values[places]


def image(formulas: OperatorFormulas, matrix: Coded, x: Coded) -> Coded:
    """A∘x, as a result."""
    if _plain_sample(formulas, matrix, x):
        return encode(apply(formulas, matrix, x))
    if select := by_order(formulas):
        return select(matrix, x)
    return _encoded_image(formulas, matrix, x, near_one=isinstance(x.scale, Mirror))


def _encoded_image(formulas: OperatorFormulas, matrix: Coded, x: Coded, *, near_one: bool) -> Coded:
    values, places = greatest_terms(formulas, matrix, x, near_one=near_one)
    return (encode(1 - values).complement() if near_one else encode(values))[places]


def _enclosed_gaps(formulas: OperatorFormulas, matrix: Coded, x: Coded, target: Coded) -> Intervals | None:
    """Floats around target − A∘x, or None if the exact values are as cheap."""
    if target.is_plain and _plain_sample(formulas, matrix, x):
        return None
    if formulas.operator.is_lipschitz:
        gaps = target.estimates() - estimated_image(formulas, matrix, x.estimates())
        error = float_error(matrix, x, target)
        return Intervals(gaps - error, gaps + error)
    # The operators that come here are those of implications, whose vectors are complements.
    if select := by_order(formulas):
        return (1 - select(matrix, x).intervals()) - (1 - target.intervals())
    frontier = row_frontier(matrix, x)
    rests = enclosed(formulas.remainder, [frontier.entries, x[frontier.rows]])
    least = -enclosed_maxima(-rests, frontier.starts)
    # An end that is not known is NaN, but every value is a degree.
    return Intervals(np.fmax(least.low, 0), np.fmin(least.high, 1)) - (1 - target.intervals())


def worst_gap(formulas: OperatorFormulas, matrix: Coded, x: Coded, target: Coded) -> Fraction:
    """max_i |(A∘x)_i − target_i|."""
    if enclosure := _enclosed_gaps(formulas, matrix, x, target):
        sizes = maximum(enclosure, -enclosure)
        rows = np.flatnonzero(sizes.high >= sizes.low.max())
        matrix, target = matrix[rows], target[rows]
    gaps = apply(formulas, matrix, x) - target.exact()
    return row_maxima(maximum(gaps, -gaps)[None]).fractions()[0]


def falls_short(
    formulas: OperatorFormulas, matrix: Coded, x: Coded, target: Coded, tolerance: Fraction
) -> tuple[Array, Array]:
    """Whether A∘x is below the target by more than the tolerance in each row, and a rough measure of it."""
    if not (enclosure := _enclosed_gaps(formulas, matrix, x, target)):
        gaps = target.exact() - apply(formulas, matrix, x)
        return gaps > tolerance, gaps.numerators
    short, is_met = enclosure > Rationals.of(tolerance).intervals()
    unsure = np.flatnonzero(short == is_met)
    if len(unsure):
        short[unsure] = apply(formulas, matrix[unsure], x) < target[unsure].exact() - tolerance
    return short, enclosure.low


def reaches(formulas: OperatorFormulas, matrix: Coded, x: Coded, levels: Coded) -> Array:
    """Whether O(a_ij, x_j) ≥ level_i, for every i and j."""

    def is_enough(entry: Any, x: Any, level: Any) -> Any:
        return formulas.combine(entry, x) >= level

    result = np.empty(matrix.shape, bool)
    estimates, error = x.estimates(), float_error(matrix, x, levels)
    for rows in row_blocks(matrix.shape, _BLOCK // 4):
        block, wanted = matrix[rows], levels[rows]
        if formulas.selects:
            result[rows] = at_least(block, wanted[:, None]) & at_least(x, wanted[:, None])
            continue
        if formulas.operator.is_lipschitz:
            excess = formulas.combine(block.estimates(), estimates) - wanted.estimates()[:, None]
            result[rows], is_unsure = excess > 0, np.abs(excess) <= error
        elif block.is_plain and x.is_plain and wanted.is_plain:
            result[rows] = exactly(is_enough, [block, x, wanted[:, None]])
            continue
        else:
            result[rows], is_short = enclosed(is_enough, [block, x, wanted[:, None]])
            is_unsure = result[rows] == is_short
        i, j = np.divmod(np.flatnonzero(is_unsure), len(x))
        if len(i):
            result[rows][i, j] = holds(is_enough, [block[i, j], x[j], wanted[i]])
    return result


def is_past_jump(matrix: Coded, x: Coded) -> Array:
    """Whether anything above x_j is past the jump of Gödel's operator, that is, a_ij + x_j ≥ 1."""
    return at_least(matrix, x.complement())


def lowest_caps(
    formulas: OperatorFormulas, frontier: Frontier, limits: Coded, margin: Fraction
) -> ColumnContest:
    """The caps that each column's records put on its unknown, taken from a number so that the lowest wins.

    That number is 1 if the limits are complements, whose caps can crowd near 1, and otherwise 0.
    """
    origin = int(isinstance(limits.scale, Mirror))
    caps = Binding(
        lambda entry, limit, margin: origin - formulas.residuum(entry, limit + margin),
        lambda records: [records.entries, limits[records.rows], Rationals.of(margin)],
    )
    return ColumnContest(caps, frontier)


def residuate(
    formulas: OperatorFormulas, frontier: Frontier, limits: Coded, margin: Fraction = Fraction(0)
) -> Coded:
    """Aᵗ→(c + margin), the greatest x with A∘x ≤ c + margin, from A's frontier in the rising order of c."""
    caps = lowest_caps(formulas, frontier, limits, margin).maxima()
    return encode(caps).complement() if isinstance(limits.scale, Mirror) else encode(-caps)


def column_frontier(matrix: Coded, limits: Coded) -> Frontier:
    """The entries of each column that can cap its unknown when A∘x must stay below the limits."""
    return Frontier.of(matrix, rising(limits)).without_ties(limits.codes)


def greatest_below(formulas: OperatorFormulas, matrix: Coded, limits: Coded) -> Coded:
    """Aᵗ→c, the greatest x with A∘x ≤ c."""
    return residuate(formulas, column_frontier(matrix, limits), limits)


def compose(formulas: OperatorFormulas, left: Coded, right: Coded) -> Coded:
    """A∘B for two matrices."""
    if right.shape[1] == 1:
        return image(formulas, left, right[:, 0])[:, None]
    if formulas.selects:
        left, right = unify([left, right])
        return Coded(_compose_codes(np.minimum, left.codes, right.codes), left.scale)
    if not formulas.operator.attains_limits:
        if right.shape[1] > _FEW_COLUMNS or (left.is_plain and right.is_plain):
            return _compose_past_jumps(left, right)
        return _by_columns(formulas, left, right)
    if sample := _plain_sample(formulas, left, right):

        def combine(left_codes: Array, right_codes: Array) -> Array:
            return formulas.combine(left.scale.exact(left_codes), right.scale.exact(right_codes)).numerators

        return encode(
            Rationals(_compose_codes(combine, left.codes, right.codes), sample.denominators, sample.bound)
        )
    if left.is_plain and right.is_plain:
        # Quotients of short decimals have no common denominator, but there are few enough to rank them all.
        (entries, left_ranks), (unknowns, right_ranks) = left.distinct(), right.distinct()
        if len(entries) * len(unknowns) <= len(left) * right.shape[1] * _TABLE_SHARE:
            table = encode(formulas.combine(entries[:, None].exact(), unknowns.exact()))
            offsets = left_ranks.astype(np.intp) * len(unknowns)
            codes = _compose_codes(lambda row, column: table.codes.take(row + column), offsets, right_ranks)
            return Coded(codes, table.scale)
    if len(left) >= right.shape[1]:
        return _by_columns(formulas, left, right)
    # Each vector of the result has a cost of its own, so a wide result is made row by row.
    if formulas.operator.is_commutative:
        return compose(formulas, right.T, left.T).T
    turned = replace(
        formulas,
        combine=lambda x, entry: formulas.combine(entry, x),
        remainder=lambda x, entry: formulas.remainder(entry, x),
        tradeoff=None,
    )
    return stack([_encoded_image(turned, right.T, left[i], near_one=True) for i in range(len(left))])


def _by_columns(formulas: OperatorFormulas, left: Coded, right: Coded) -> Coded:
    return stack([image(formulas, left, right[:, k]) for k in range(right.shape[1])]).T


def _compose_past_jumps(left: Coded, right: Coded) -> Coded:
    """A∘B under Gödel's operator, which needs only the order of A's entries and the complements of B's."""
    left, jumps, one = unify([left, right.complement(), constant(1, 1)])
    # The codes are now integers. Counted down from that of 1, they rise with B and are 0 where it is.
    top = one.codes[0]
    heights = _compose_codes(lambda entry, x: (entry > top - x) * x, left.codes, top - jumps.codes)
    return Coded(top - heights, jumps.scale).complement()


def _compose_codes(combine: Callable[[Array, Array], Array], left: Array, right: Array) -> Array:
    """The maximum over k of combine(left[i, k], right[k, j]), for a `combine` that rises with both."""
    if len(left) > 4 * right.shape[1]:  # Few long rows vectorise better than many short ones.
        return _compose_codes(lambda second, first: combine(first, second), right.T, left.T).T
    if len(left) * right.size <= _BLOCK:
        return combine(left[:, :, None], right).max(axis=1)
    right = np.ascontiguousarray(right)
    ceiling = right.max(axis=0)
    orders = np.argsort(left, axis=1, kind="stable" if left.itemsize <= 2 else None)[:, ::-1]
    step = max(1, _BLOCK // 2 // right[0].nbytes)

    def block_maxima(rows: Array, start: int) -> Array:
        chosen = orders[rows, start : start + step]
        pairs = zip(left[rows[:, None], chosen, None], chosen, strict=True)
        return np.array([combine(factors, right.take(at, 0)).max(axis=0) for factors, at in pairs])

    # Taking a row's entries from the greatest down, stop once the next cannot raise any result.
    rows = np.arange(len(left))
    best = block_maxima(rows, 0)
    for start in range(step, len(right), step):
        rows = rows[(combine(left[rows, orders[rows, start], None], ceiling) > best[rows]).any(axis=1)]
        if not len(rows):
            break
        best[rows] = np.maximum(best[rows], block_maxima(rows, start))
    return best
