"""What a column needs to serve a row, as a table of ranks.

In general this is the operator's formula `least`, which `ranking` puts in order. Two
operators only ever return a value that they were given, so their tables need no arithmetic at all:

- Under the minimum, a row needs its floor from every column.
- The operator that jumps, Gödel's, is 0 up to x = 1 − a and x itself beyond. So a row needs its floor where
  that lies beyond the jump. Elsewhere it needs x > 1 − a, which is a strict need.

The turned operators, which move in steps, have that same strict need wherever `is_strict` says so.
"""

from fractions import Fraction
from operator import sub
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.coded import Coded, at_least, constant
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.engine.filtering import holds
from fuzzyexact.engine.operators import OperatorFormulas
from fuzzyexact.engine.ranking import SparseTable, ranked, ranked_needs, tabulated


def floor_of(target: Coded, tolerance: Fraction) -> Coded:
    """The target less the tolerance, or 0 where that is negative, on a scale where code 0 stands for 0."""
    if not tolerance:
        return ranked(target)[0]
    margin = constant(tolerance, 1)
    return ranked(tabulated(sub, target, margin, ~at_least(margin, target)))[0]


class Needs(NamedTuple):
    """The result of `needs_of`."""

    values: Coded
    """Code 0 says that the column does not serve the row, unless the need is strict."""
    strict: Array | None
    others: list[Coded]


def needs_of(
    formulas: OperatorFormulas, matrix: Coded, floor: Coded, serves: Array, *others: SparseTable | Coded
) -> Needs:
    """The needs of the entries in the mask `serves`, and some other arrays on their scale.

    `floor` must be on a scale from `floor_of`.
    """
    if formulas.selects:
        floor, *rest = ranked(floor, *others) if others else [floor]
        return Needs(Coded(serves * floor.codes[:, None], floor.scale), None, rest)
    if formulas.operator.is_continuous:
        if not others:
            # Under each of these operators, a greater entry reaches a floor below 1 with a smaller x.
            return Needs(ranked_needs(formulas.least, matrix, floor, serves), None, [])
        values, *rest = ranked(tabulated(formulas.least, matrix, floor[:, None], serves), *others)
        return Needs(values, None, rest)
    i, j = np.nonzero(serves)
    entries, strict = matrix[i, j], np.zeros(serves.shape, bool)
    jumps = entries.complement()
    if formulas.is_strict and formulas.after_step:
        strict[i, j] = is_strict = holds(formulas.is_strict, [entries, floor[i]])
        closed = tabulated(formulas.least, matrix, floor[:, None], serves & ~strict)
        jumps, values, *rest = ranked(SparseTable(jumps[is_strict], strict), closed, *others)
        return Needs(Coded(np.where(strict, jumps.codes, values.codes), values.scale), strict, rest)
    strict[i, j] = is_strict = at_least(jumps, floor[i])
    jumps, floor, *rest = ranked(SparseTable(jumps[is_strict], strict), floor, *others)
    return Needs(
        Coded(np.where(strict, jumps.codes, serves * floor.codes[:, None]), floor.scale), strict, rest
    )


def past_steps(needs: Coded, strict: Array, matrix: Coded) -> Needs:
    """Each strict need raised to the next jump of any entry. An operator in steps is level up to there."""
    values, jumps, one = ranked(needs, matrix.complement(), constant(1, 1))
    levels = np.sort(np.append(jumps.codes, one.codes))
    raised = levels.take(np.searchsorted(levels, values.codes, side="right"), mode="clip")
    return Needs(Coded(np.where(strict, raised, values.codes), values.scale), None, [])
