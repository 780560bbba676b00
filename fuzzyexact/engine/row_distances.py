"""Every δ_i of eq. 23, without its n²m loop."""

from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.coded import Coded, concatenate, constant, encode, unify
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.arrays.scales import Grid
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.filtering import ROUNDING, enclose, enclosure, group_maxima, is_plain
from fuzzyexact.engine.frontier import Frontier, rising
from fuzzyexact.engine.operators import CLASH_SLOPES

_BLOCK = 2**16


def row_distances(equation: Equation) -> Coded:
    if distances := equation.direct_row_distances():
        return encode(distances)
    if equation.tnorm.selects and is_plain(equation.matrix) and is_plain(equation.target):
        matrix, target = unify([equation.matrix, equation.target])
        if isinstance(matrix.scale, Grid):
            one = matrix.scale.denominator
            a, b = (array.codes.astype(narrowest(4 * one)) for array in (matrix, target))
            order = rising(target)
            doubled = np.empty_like(b)
            doubled[order] = _doubled_costs(a, b, order).min(axis=0)
            return encode(Rationals(doubled, 2 * one, 2 * one))
    return _filtered(equation)


def _doubled_costs(a: Array, b: Array, order: Array) -> Array:
    """Twice the max-min error at which column j serves the p-th row in rising order of b, at [j, p].

    Down a column, let M_q be the records of a_kj − b_k, set by rows with right-hand sides z_q. The
    inner maximum of eq. 23 is max over q of min(M_q, (b_i − z_q)/2): a rising term against a falling
    one, so it lies at their crossing, which passes q when b_i reaches z_q + 2M_q.
    """
    n, m = a.shape
    records = Frontier(Coded(a - b[:, None], Grid(1)), order)  # Only the codes' order is read.
    gaps, z, x = 2 * records.entries.codes, b[records.rows], b[order]
    crossings = np.searchsorted(x, z + gaps)
    starts, ends = records.starts[:-1], records.starts[1:]
    lengths = np.insert(crossings, ends, n) - np.insert(crossings, starts, 0)
    passed = np.repeat(np.insert(np.maximum(gaps, 0), starts, 0), lengths).reshape(m, n)
    ahead = np.repeat(np.insert(z, ends, x[-1]), lengths).reshape(m, n)
    return np.maximum(np.maximum(passed, x - ahead), 2 * (x - a[order].T))


def _enclosed_costs(equation: Equation, rows: Array) -> tuple[Array, Array]:
    """Floats around the error at which column j serves each of some rows, for any t-norm."""
    frontier = equation.frontier
    u, x = enclosure(equation.matrix[rows].T), enclosure(equation.target[rows])
    y, z = enclosure(frontier.entries[:, None]), enclosure(equation.target[frontier.rows, None])
    low, high = enclose(lambda u, x: np.maximum(x - u, 0), (-1, 1), [u, x])
    lengths = np.diff(frontier.starts)
    for layer in range(lengths.max()):
        columns = np.flatnonzero(lengths > layer)
        records = frontier.starts[columns] + layer
        operands = [[end[columns] for end in u], x, [end[records] for end in y], [end[records] for end in z]]
        for costs, clashes in zip(
            (low, high), enclose(equation.tnorm.clash, CLASH_SLOPES, operands), strict=True
        ):
            costs[columns] = np.maximum(costs[columns], clashes)
    return low, high


def _filtered(equation: Equation) -> Coded:
    """Floats pick the columns that may serve each failing row best; exact arithmetic decides."""
    n, m = equation.matrix.shape
    failing = equation.failing(Fraction(0))
    if equation.tnorm.selects and len(failing):
        order = rising(equation.target)
        table = _doubled_costs(equation.matrix.estimates(), equation.target.estimates(), order) / 2
        places = np.argsort(order)
        slack = 2 * (equation.matrix.scale.error + equation.target.scale.error) + ROUNDING
    parts = [constant(0, 1)]
    step = max(1, _BLOCK // m)
    for start in range(0, len(failing), step):
        rows = failing[start : start + step]
        if equation.tnorm.selects:
            low, high = table[:, places[rows]] - slack, table[:, places[rows]] + slack
        else:
            low, high = _enclosed_costs(equation, rows)
        groups, columns = np.nonzero((low <= high.min(axis=0)).T)
        starts = np.searchsorted(groups, np.arange(len(rows) + 1))
        parts.append(encode(-group_maxima(-equation.costs(rows[groups], columns), starts)))
    index = np.zeros(n, np.intp)
    index[failing] = np.arange(1, len(failing) + 1)
    return concatenate(parts)[index]
