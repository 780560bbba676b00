"""Why Δ is no smaller: one row that needs lifting, and for each column a row that forbids it.

Take a row with δ_i = Δ, the head. To bring it nearer than Δ, some unknown must pass a certain value, its
need. In each column either the head's entry is too low for that, or another row, a blocker, would be pushed
at least Δ above its own target. One blocker can serve several columns, so blockers are dropped for as long
as every column keeps one. What is left may hold another head that needs still fewer rows, and then that one
is taken.

Gödel's O may not attain Δ. Then more is to be shown: the head is a row that fails even at Δ, and the
blockers forbid lifting it that far. Wherever O jumps, a head can be its own blocker.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.coded import at_least, encode
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.engine.equation import Equation
from fuzzyexact.engine.products import is_past_jump, reaches

_NEARLY = 1 - Fraction(1, 2**20)


class Obstacle(NamedTuple):
    """The equation and the row that keep the error up, and each column's blocker."""

    output: int
    row: int
    blockers: Array
    """It is −1 where the row's own entry is too low."""


class _Bound(NamedTuple):
    """That no x has an error below `distance` or, unless it `is_attained`, equal to it."""

    distance: Fraction
    is_attained: bool

    def heads(self, equation: Equation) -> Iterator[int]:
        """The rows that show the bound."""
        if not self.is_attained:
            return iter(equation.failing(self.distance).tolist())
        close = equation.failing(self.distance * _NEARLY).tolist()
        return (row for row in close if equation.row_distance(row) >= self.distance)

    def blockers(self, equation: Equation, head: int) -> Array:
        shortfalls = equation.formulas.shortfall(
            equation.matrix[head].exact(), equation.target[[head]].exact()
        )
        is_high_enough = shortfalls < self.distance if self.is_attained else shortfalls <= self.distance
        result, columns = np.full(len(is_high_enough), -1), np.flatnonzero(is_high_enough)
        if not self.is_attained:
            result[columns] = equation.binding_rows(self.distance)[columns]
        elif len(columns):
            result[columns] = equation.opponents(head, columns)
        return result

    def _blocks(self, equation: Equation, head: int, rows: Array, columns: Array) -> Array:
        """Whether each of some rows blocks each of some columns."""
        formulas, matrix, target = equation.formulas, equation.matrix, equation.target
        own, floor = (
            matrix[head, columns].exact(),
            target[np.full(len(columns), head)].exact() - self.distance,
        )
        needs, ceilings = encode(formulas.least(own, floor)), encode(target[rows].exact() + self.distance)
        entries = matrix[rows] if len(columns) == matrix.shape[1] else matrix[np.ix_(rows, columns)]
        if formulas.is_strict is None:
            return reaches(formulas, entries, needs, ceilings)
        if formulas.after_step:
            return reaches(replace(formulas, combine=formulas.after_step), entries, needs, ceilings)
        forbids_more: Array = is_past_jump(entries, needs) & at_least(needs, ceilings[:, None])
        if self.is_attained:
            return forbids_more
        forbids_the_need = ~at_least(needs.complement(), entries) & ~at_least(ceilings[:, None], needs)
        return np.where(formulas.is_strict(own, floor), forbids_more, forbids_the_need)

    def fewest_rows(self, equation: Equation, head: int) -> Array:
        """The head and blockers that show the bound, none of which that can do without."""
        opponents = self.blockers(equation, head)
        columns = np.flatnonzero(opponents >= 0)
        if not len(columns):
            return np.array([head])
        candidates = np.unique(opponents[columns])
        if (equation.target[[head]].exact() + self.distance <= 1).all():
            candidates = np.union1d(candidates, head)
        blocks = self._blocks(equation, head, candidates, columns)
        counts = blocks.sum(axis=0, dtype=np.int32)
        is_kept = (blocks & (counts == 1)).any(axis=1) | (candidates == head)
        doubtful = np.flatnonzero(~is_kept)
        for k in doubtful[np.argsort(blocks[doubtful].sum(axis=1), kind="stable")]:
            if (counts[blocks[k]] > 1).all():
                counts -= blocks[k]
            else:
                is_kept[k] = True
        return np.union1d(candidates[is_kept], head)


def _tightest(equations: Sequence[Equation]) -> tuple[_Bound, list[int], int] | None:
    """The bound on the greatest error, the equations that set it and a head of the first, unless solvable."""
    distance = max(equation.worst[0] for equation in equations)
    outputs = [k for k, equation in enumerate(equations) if equation.worst[0] == distance]
    if unattained := [k for k in outputs if not equations[k].is_attained]:
        bound = _Bound(distance, is_attained=False)
        return bound, unattained, next(bound.heads(equations[unattained[0]]))
    return (_Bound(distance, is_attained=True), outputs, equations[outputs[0]].worst[1]) if distance else None


def obstacle(equations: Sequence[Equation]) -> Obstacle | None:
    """What shows that the greatest Δ is no smaller and, if it is not attained, that too. None if solvable."""
    if not (found := _tightest(equations)):
        return None
    bound, outputs, head = found
    return Obstacle(outputs[0], head, bound.blockers(equations[outputs[0]], head))


def conflict(equations: Sequence[Equation]) -> Array:
    """Rows on which some equation keeps the greatest Δ, unattained if it is, and none does with fewer."""
    if not (found := _tightest(equations)):
        return np.empty(0, np.intp)
    bound, outputs, head = found
    output, height = outputs[0], len(equations[0].target)
    rows = bound.fewest_rows(equations[output], head)
    while True:
        others = (
            (k, int(rows[other]), bound.fewest_rows(part, other))
            for k in outputs
            for part in [equations[k] if len(rows) == height else equations[k].restricted(rows)]
            for other in bound.heads(part)
            if (k, rows[other]) != (output, head)
        )
        smaller = next((each for each in others if len(each[2]) < len(rows)), None)
        if smaller is None:
            return rows
        output, head, subset = smaller
        rows = rows[subset]
