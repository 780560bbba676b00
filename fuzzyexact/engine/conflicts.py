"""Why Δ is no smaller: one row that needs lifting, and for each column a row that forbids it."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.row_distances import row_distances


def blockers(equation: Equation, row: int, distance: Fraction) -> Array:
    """For each column, a row that stops it serving `row` with an error below `distance`.

    It is −1 where the column's own entry is too low.
    """
    opponents = equation.frontier.rows[equation.row_clashes(row).winners()]
    too_low = equation.matrix[row].exact() <= equation.target[[row]].exact() - distance
    return np.where(too_low, -1, opponents)


def _fewest_rows(equation: Equation, row: int, distance: Fraction) -> Array:
    """`row` and blockers that keep its δ at `distance`, none of which that can do without."""
    opponents = blockers(equation, row, distance)
    columns = np.flatnonzero(opponents >= 0)
    if not len(columns):
        return np.array([row])
    candidates = np.unique(opponents[columns])
    a, b = equation.matrix, equation.target
    clashes = equation.tnorm.clash(
        a[row, columns].exact(),
        b[[row]].exact(),
        a[np.ix_(candidates, columns)].exact(),
        b[candidates, None].exact(),
    )
    blocks = clashes >= distance
    counts = blocks.sum(axis=0)
    kept = [row]
    for k in np.argsort(blocks.sum(axis=1), kind="stable"):
        if (counts[blocks[k]] > 1).all():
            counts -= blocks[k]
        else:
            kept.append(candidates[k])
    return np.unique(kept)


def conflict(equations: Sequence[Equation]) -> Array:
    """Rows on which some of the equations keeps the greatest Δ, and none does without one of them."""
    worst = max(equations, key=lambda equation: equation.worst[0])
    distance, row = worst.worst
    if not distance:
        return np.empty(0, np.intp)
    rows = _fewest_rows(worst, row, distance)
    # Fewer rows can still force Δ if another of them reaches it too.
    while True:
        parts = (equation.restricted(rows) for equation in equations if equation.worst[0] == distance)
        subsets = (
            _fewest_rows(part, head, distance)
            for part in parts
            for head in np.flatnonzero(row_distances(part).exact() >= distance).tolist()
        )
        smaller = next((subset for subset in subsets if len(subset) < len(rows)), None)
        if smaller is None:
            return rows
        rows = rows[smaller]
