"""Every δ_i of eq. 23, without its n²m loop.

δ_i is the least, over the columns j, of the cost of serving row i from column j. That cost is set by the
row that clashes most with it, which is one of the column's records. A column can have as many records as
there are rows, so trying them all would be quadratic. Under the minimum, `crossings` finds the right record
for all rows in one sweep. Under the other operators, `rivals` thins the records out until a binary search
finds it.
"""

from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.coded import Coded, constant, encode
from fuzzyexact.arrays.rationals import Rationals
from fuzzyexact.engine.crossings import Crossings
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.frontier import rising
from fuzzyexact.engine.rivals import Rivals
from fuzzyexact.engine.terms import row_blocks

_BLOCK = 2**16  # Entries at a time, so that temporaries stay in the cache.


def row_distances(equation: Equation) -> Coded:
    """The vector of all δ_i, in O(nm log n) time and O(nm) memory."""
    if distances := equation.direct_row_distances():
        return encode(distances)
    height, width = equation.matrix.shape
    order = rising(equation.target)
    if distances := equation.swept_row_distances(order):
        places = np.empty(height, np.intp)
        places[order] = np.arange(height)
        return encode(distances)[places]
    failing = order[np.isin(order, equation.failing(Fraction(0)), kind="table")]
    if not len(failing):
        return constant(0, height)
    method = (
        Crossings(equation.matrix, equation.target, equation.frontier, failing)
        if equation.formulas.selects
        else Rivals(equation, failing)
    )
    parts = [method.distances(block) for block in row_blocks((len(failing), width), _BLOCK)]
    places = np.full(height, -1)
    places[failing] = np.arange(len(failing))
    if len(failing) < height:
        parts.append(Rationals.of(0))
    return encode(Rationals.concatenate(parts))[places]
