"""A guess at the row with the greatest δ_i: the rounds of `Equation.worst`, run in plain floats.

An exact round decodes some values in every column, which on few rows is most of its cost. Nothing here is
trusted: a wrong guess only takes another exact round.
"""

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.engine.frontier import Frontier
from fuzzyexact.engine.operators import OperatorFormulas
from fuzzyexact.engine.terms import estimated_image, float_error

_MOST_ROUNDS = 12
_MOST_ENTRIES = 2**18  # On more, an exact round too spends most of its time on a pass in floats.


def likely_worst(
    formulas: OperatorFormulas, matrix: Coded, target: Coded, frontier: Frontier, rows: Array, row: int
) -> int:
    """One of some rows, by a search that starts from `row`, which is among them."""
    if len(rows) == 1 or len(rows) * matrix.shape[1] > _MOST_ENTRIES:
        return row
    entries, levels = frontier.entries.estimates(), target[frontier.rows].estimates()
    starts, slack, best, reached = frontier.starts[:-1], float_error(matrix, target), row, -np.inf
    with np.errstate(all="ignore"):  # A quotient by a tiny entry may overflow.
        for _ in range(_MOST_ROUNDS):
            own, wanted = matrix[row].estimates(), target[[row]].estimates()
            clashes = formulas.clash(own[frontier.columns], wanted, entries, levels)
            distance = formulas.cost(own, wanted, np.maximum.reduceat(clashes, starts)).min() + slack
            if not distance > reached:
                break  # Floats cannot see why this row failed.
            best, reached = row, distance
            x = np.minimum.reduceat(formulas.residuum(entries, levels + distance), starts)
            gaps = target[rows].estimates() - estimated_image(formulas, matrix[rows], x)
            if not (fails := gaps > distance).any():
                break
            rows, row = rows[fails], int(rows[gaps.argmax()])
    return best
