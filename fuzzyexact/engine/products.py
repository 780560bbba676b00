"""Max-T composition A∘x and its residual Aᵗ→c."""

from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.coded import Coded, encode, stack, unify
from fuzzyexact.arrays.rationals import Array, Rationals, maximum
from fuzzyexact.engine.filtering import (
    ALL,
    ROUNDING,
    Contest,
    Operand,
    enclose,
    enclosure,
    exact,
    is_plain,
    row_maxima,
)
from fuzzyexact.engine.frontier import Frontier, rising
from fuzzyexact.engine.operators import COMBINE_SLOPES, TNorm

_BLOCK = 2**18  # Entries at a time, so that temporaries stay in the cache.


def _plain_sample(tnorm: TNorm, left: Coded, right: Coded) -> Rationals | None:
    """A value of T, if all its values on these arrays are machine integers over one denominator."""
    if not (is_plain(left) and is_plain(right)):
        return None
    sample = tnorm.combine(*(Coded(array.codes.flat[:1], array.scale).exact() for array in (left, right)))
    return sample if sample.is_plain else None


def _blocks(matrix: Coded, entries: int) -> Iterator[Coded]:
    step = max(1, entries // matrix.shape[1])
    return (matrix[start : start + step] for start in range(0, len(matrix), step))


def apply(tnorm: TNorm, matrix: Coded, x: Coded) -> Rationals:
    """A∘x."""
    if sample := _plain_sample(tnorm, matrix, x):
        blocks = _blocks(matrix, _BLOCK)
        numerators = [tnorm.combine(block.exact(), x.exact()).numerators.max(axis=1) for block in blocks]
        return Rationals(np.concatenate(numerators), sample.denominators, sample.bound)
    frontier = Frontier(matrix.T, rising(x)[::-1])
    operands = [(frontier.entries, ALL), (x, frontier.rows)]
    return Contest(tnorm.combine, COMBINE_SLOPES, operands, frontier.starts).maxima()


def _estimated_gaps(tnorm: TNorm, matrix: Coded, x: Coded, target: Coded) -> tuple[Array, float] | None:
    """target − A∘x in floats, and how far off that can be. None if the exact values are as cheap."""
    if is_plain(target) and _plain_sample(tnorm, matrix, x):
        return None
    estimates = x.estimates()
    tops = [tnorm.combine(block.estimates(), estimates).max(axis=1) for block in _blocks(matrix, _BLOCK // 8)]
    # A t-norm moves by no more than its arguments do.
    slack = matrix.scale.error + x.scale.error + target.scale.error + ROUNDING
    return target.estimates() - np.concatenate(tops), slack


def worst_gap(tnorm: TNorm, matrix: Coded, x: Coded, target: Coded) -> Fraction:
    """max_i |(A∘x)_i − target_i|."""
    if estimated := _estimated_gaps(tnorm, matrix, x, target):
        sizes, slack = np.abs(estimated[0]), estimated[1]
        rows = np.flatnonzero(sizes >= sizes.max() - 2 * slack)
        matrix, target = matrix[rows], target[rows]
    gaps = apply(tnorm, matrix, x) - target.exact()
    return row_maxima(maximum(gaps, -gaps)[None]).fractions()[0]


def falls_short(
    tnorm: TNorm, matrix: Coded, x: Coded, target: Coded, tolerance: Fraction
) -> tuple[Array, Array]:
    """Whether A∘x is below the target by more than the tolerance in each row, and roughly by how much."""
    if not (estimated := _estimated_gaps(tnorm, matrix, x, target)):
        gaps = target.exact() - apply(tnorm, matrix, x)
        return gaps > tolerance, gaps.numerators
    excess, slack = estimated[0] - float(tolerance), estimated[1]
    short, unsure = excess > 0, np.flatnonzero(np.abs(excess) <= slack)
    if len(unsure):
        short[unsure] = apply(tnorm, matrix[unsure], x) < target[unsure].exact() - tolerance
    return short, excess


def residuate(tnorm: TNorm, frontier: Frontier, limits: Coded, margin: Fraction = Fraction(0)) -> Coded:
    """Aᵗ→(c + margin), the greatest x with A∘x ≤ c + margin, from A's frontier in the rising order of c."""
    operands: list[Operand] = [(frontier.entries, ALL), (limits, frontier.rows), (Rationals.of(margin), ALL)]
    negated = Contest(lambda a, c, d: -tnorm.residuum(a, c + d), (1, -1, -1), operands, frontier.starts)
    return encode(-negated.maxima())


def greatest_below(tnorm: TNorm, matrix: Coded, limits: Coded) -> Coded:
    """Aᵗ→c."""
    return residuate(tnorm, Frontier(matrix, rising(limits)), limits)


def reaches(tnorm: TNorm, matrix: Coded, x: Coded, levels: Coded) -> Array:
    """Whether T(a_ij, x_j) ≥ level_i, for every i and j."""
    if tnorm.selects:
        matrix, x, levels = unify([matrix, x, levels])
        return np.minimum(matrix.codes, x.codes) >= levels.codes[:, None]
    low, high = enclose(tnorm.combine, COMBINE_SLOPES, [enclosure(matrix), enclosure(x)])
    least, greatest = enclosure(levels[:, None])
    result = low >= greatest
    i, j = np.nonzero(~result & (high >= least))
    result[i, j] = tnorm.combine(matrix[i, j].exact(), x[j].exact()) >= exact(levels[i])
    return result


def compose(tnorm: TNorm, left: Coded, right: Coded) -> Coded:
    """A∘B for two matrices."""
    if right.shape[1] == 1:
        return encode(apply(tnorm, left, right[:, 0]))[:, None]
    if len(left) > 4 * right.shape[1]:  # Few long rows vectorise better than many short ones.
        return compose(tnorm, right.T, left.T).T
    if tnorm.selects:
        left, right = unify([left, right])
        return Coded(_compose_codes(np.minimum, left.codes, right.codes), left.scale)
    if sample := _plain_sample(tnorm, left, right):

        def combine(a: Array, b: Array) -> Array:
            return tnorm.combine(left.scale.exact(a), right.scale.exact(b)).numerators

        return encode(
            Rationals(_compose_codes(combine, left.codes, right.codes), sample.denominators, sample.bound)
        )
    return stack([encode(apply(tnorm, right.T, left[i])) for i in range(len(left))])


def _compose_codes(combine: Callable[[Array, Array], Array], left: Array, right: Array) -> Array:
    """The maximum over k of combine(left[i, k], right[k, j]), for a `combine` that rises with both."""
    if len(left) * right.size <= _BLOCK:
        return combine(left[:, :, None], right).max(axis=1)
    right = np.ascontiguousarray(right)
    ceiling = right.max(axis=0)
    orders = np.argsort(left, axis=1, kind="stable" if left.itemsize <= 2 else None)[:, ::-1]
    step = max(1, _BLOCK // 2 // right[0].nbytes)

    def maxima(rows: Array, start: int) -> Array:
        chosen = orders[rows, start : start + step]
        pairs = zip(left[rows[:, None], chosen, None], chosen, strict=True)
        return np.array([combine(factors, right.take(at, 0)).max(axis=0) for factors, at in pairs])

    # Taking a row's entries from the greatest down, stop once the next cannot raise any result.
    rows = np.arange(len(left))
    best = maxima(rows, 0)
    for start in range(step, len(right), step):
        rows = rows[(combine(left[rows, orders[rows, start], None], ceiling) > best[rows]).any(axis=1)]
        if not len(rows):
            break
        best[rows] = np.maximum(best[rows], maxima(rows, start))
    return best
