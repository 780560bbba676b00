"""Why Δ is no smaller: one row that needs lifting, and for each column a row that forbids it.

Take a row with δ_i = Δ, the head. To bring it nearer than Δ, some unknown must pass a certain value, its
need. In each column either the head's entry is too low for that, or another row, a blocker, would be pushed
at least Δ above its own target. One blocker can serve several columns, so blockers are dropped for as long
as every column keeps one. What is left may hold another head that needs still fewer rows, and then that one
is taken.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.coded import encode
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.products import reaches

_NEARLY = 1 - Fraction(1, 2**20)


def blockers(equation: Equation, row: int, distance: Fraction) -> Array:
    """For each column, a row that stops it serving `row` with an error below `distance`.

    It is −1 where the column's own entry is too low.
    """
    result = np.full(equation.matrix.shape[1], -1)
    columns = np.flatnonzero(equation.matrix[row].exact() > equation.target[[row]].exact() - distance)
    if len(columns):
        result[columns] = equation.opponents(row, columns)
    return result


def _fewest_rows(equation: Equation, head: int, distance: Fraction) -> Array:
    """The head and blockers that keep its δ at `distance`, none of which that can do without."""
    opponents = blockers(equation, head, distance)
    columns = np.flatnonzero(opponents >= 0)
    if not len(columns):
        return np.array([head])
    formulas, matrix, target = equation.formulas, equation.matrix, equation.target
    candidates = np.unique(opponents[columns])
    floor = target[np.full(len(columns), head)].exact() - distance
    needs = encode(formulas.least(matrix[head, columns].exact(), floor))
    ceilings = encode(target[candidates].exact() + distance)
    entries = matrix[candidates] if len(columns) == len(opponents) else matrix[np.ix_(candidates, columns)]
    blocks = reaches(formulas, entries, needs, ceilings)
    counts = blocks.sum(axis=0, dtype=np.int32)
    is_kept = (blocks & (counts == 1)).any(axis=1)
    doubtful = np.flatnonzero(~is_kept)
    for k in doubtful[np.argsort(blocks[doubtful].sum(axis=1), kind="stable")]:
        if (counts[blocks[k]] > 1).all():
            counts -= blocks[k]
        else:
            is_kept[k] = True
    return np.union1d(candidates[is_kept], head)


def _heads(equation: Equation, distance: Fraction) -> Iterator[int]:
    """The rows with δ_i ≥ distance, for a positive distance."""
    close = equation.failing(distance * _NEARLY).tolist()
    return (row for row in close if equation.row_distance(row) >= distance)


def conflict(equations: Sequence[Equation]) -> Array:
    """Rows on which some of the equations keeps the greatest Δ, and none does without one of them."""
    worst = max(equations, key=lambda equation: equation.worst[0])
    distance, head = worst.worst
    if not distance:
        return np.empty(0, np.intp)
    rows = _fewest_rows(worst, head, distance)
    tied = [equation for equation in equations if equation.worst[0] == distance]
    while True:
        others = (
            (equation, int(rows[other]), _fewest_rows(part, other, distance))
            for equation in tied
            for part in [equation if len(rows) == len(equation.target) else equation.restricted(rows)]
            for other in _heads(part, distance)
            if not (equation is worst and rows[other] == head)
        )
        smaller = next((found for found in others if len(found[2]) < len(rows)), None)
        if smaller is None:
            return rows
        worst, head, subset = smaller
        rows = rows[subset]
