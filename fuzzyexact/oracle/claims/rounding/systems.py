"""Inputs within given ranges for which a system has a solution, a given greatest one, or none.

A solution is a product that lies within its ranges, which `search` decides. To be the greatest, each unknown
must also be held down by some row. Choosing that row lowers the top of its limit and raises its entry of A,
so each choice is another search in narrower ranges. A system is most easily left without a solution by asking
as much as possible of one row, while the other rows hold all the unknowns as low as they can.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from heapq import nsmallest
from itertools import product
from typing import Literal, NamedTuple

from fuzzyexact.compositions import Composition
from fuzzyexact.oracle.claims.rounding.ranges import Range, Table
from fuzzyexact.oracle.claims.rounding.search import OperatorTerms, ProductSearch, steps
from fuzzyexact.oracle.judging.precision import ONE
from fuzzyexact.oracle.judging.verdicts import Row
from fuzzyexact.reference.inputs import transposed
from fuzzyexact.search.deadline import check_time

Wanted = Literal["solution", "greatest", "no solution"]
Hold = tuple[int, int, int]
"""(i, j, k): row i is to hold x_jk down."""


class Found(NamedTuple):
    """Inputs for lower ≤ A∘X ≤ upper, whose limits are equal for an equation. X is empty if none fits."""

    A: list[Row]
    X: list[Row]
    lower: list[Row]
    upper: list[Row]


@dataclass(frozen=True)
class RoundedSystem:
    """The ranges of lower ≤ A∘X ≤ upper. For an equation, both limits are the ranges of its one B."""

    A: Table
    X: Table
    lower: Table
    upper: Table
    is_equation: bool

    def inputs_for(self, goal: Wanted, composition: Composition) -> Found | None:
        """Inputs within the ranges that meet a goal, or None.

        None means that there are none, but for the greatest X of several columns, where it is not certain.
        """
        flips_matrix, flips_vectors = composition.complements_matrix, composition.complements_vectors
        limits = (self.lower, self.upper)[:: -1 if flips_vectors else 1]
        for step in steps(composition.operator, self.A, self.X, *limits):
            A, X, lower, upper = (
                [[each.closed(step.size, flips) for each in row] for row in table]
                for table, flips in zip(
                    (self.A, self.X, *limits), (flips_matrix, *[flips_vectors] * 3), strict=True
                )
            )
            closed = RoundedSystem(A, X, lower, upper, self.is_equation)
            if found := _METHODS[goal](closed, OperatorTerms(composition.operator, step)):
                unknowns, *sides = (_flipped(rows, flips_vectors) for rows in found[1:])
                return Found(_flipped(found.A, flips_matrix), unknowns, *sides[:: -1 if flips_vectors else 1])
        return None


def _flipped(rows: list[Row], is_complemented: bool) -> list[Row]:
    return [[1 - value for value in row] for row in rows] if is_complemented else rows


def _solved(system: RoundedSystem, terms: OperatorTerms) -> Found | None:
    target = [
        [Range(low.low, high.high, low.printed) for low, high in zip(*rows, strict=True)]
        for rows in zip(system.lower, system.upper, strict=True)
    ]
    if not (factors := ProductSearch(terms, system.A, system.X, target).found()):
        return None
    image = terms.product(*factors)
    if system.is_equation:
        return Found(*factors, image, image)
    lower, upper = (
        [
            [pick(each.nearest(each.printed), value) for each, value in zip(*rows, strict=True)]
            for rows in zip(table, image, strict=True)
        ]
        for pick, table in ((min, system.lower), (max, system.upper))
    )
    return Found(*factors, lower, upper)


def _holding_limit(system: RoundedSystem, terms: OperatorTerms, hold: Hold) -> Fraction | None:
    """The highest upper limit at which a row can hold an unknown within its range, if there is one."""
    i, j, k = hold
    entry, top, allowed = system.A[i][j].high, system.X[j][k].high, system.upper[i][k]
    term = terms.of(entry, top)
    limits = (min(each, allowed.high) for each in (term, term - terms.step.size, top))
    return max(
        (each for each in limits if each >= allowed.low and terms.of.implies(entry, each) <= top),
        default=None,
    )


def _narrowed(system: RoundedSystem, terms: OperatorTerms, holds: dict[Hold, Fraction]) -> RoundedSystem:
    """The ranges in which each of these rows holds its unknown down, whatever else is chosen."""
    A, upper, step = list(map(list, system.A)), list(map(list, system.upper)), terms.step
    for (i, _, k), limit in holds.items():
        upper[i][k] = upper[i][k]._replace(high=min(upper[i][k].high, upper[i][k].nearest(step.down(limit))))
    for i, j, k in holds:
        allowed, top, limit = A[i][j], system.X[j][k].high, upper[i][k].high
        # The least entry that holds is where the term starts to rise, or where it meets the limit.
        meeting = terms.least_entry(top, limit) if 0 < limit <= top else limit
        entries = (allowed.low, allowed.high, 1 - top, meeting, meeting + step.size)
        holding = (each for each in map(allowed.nearest, entries) if terms.of.implies(each, limit) <= top)
        A[i][j] = allowed._replace(low=allowed.nearest(step.up(min(holding))))
    return replace(system, A=A, upper=upper)


def _solved_by_greatest(system: RoundedSystem, terms: OperatorTerms) -> Found | None:
    stack: list[dict[Hold, Fraction]] = [{}]
    while stack:
        holds = stack.pop()
        if not (found := _solved(_narrowed(system, terms, holds), terms)):
            continue
        limits = transposed(found.upper)
        greatest = [[terms.greatest(column, each) for each in limits] for column in transposed(found.A)]
        choices = [
            {
                (i, j, k): limit
                for i in range(len(system.A))
                if (limit := _holding_limit(system, terms, (i, j, k))) is not None
            }
            for j, k in product(range(len(greatest)), range(len(limits)))
            if greatest[j][k] > system.X[j][k].high
        ]
        if not choices:
            return found._replace(X=greatest)
        stack += [holds | {hold: limit} for hold, limit in min(choices, key=len).items()]
    return None


def _unmet_rows(system: RoundedSystem, terms: OperatorTerms, k: int) -> Iterator[tuple[int, Fraction]]:
    """Each row that can be left short in column k, and the lower limit at which it is."""
    lowest = [
        nsmallest(
            2, ((terms.of.implies(each.high, system.upper[i][k].low), i) for i, each in enumerate(column))
        )
        for column in transposed(system.A)
    ]
    for i, row in enumerate(system.A):
        check_time()
        entries, allowed = [each.low for each in row], system.lower[i][k]
        caps = [next((cap for cap, other in pair if other != i), ONE) for pair in lowest]
        # Where O jumps, a lower target can fall short of a jump that a higher one passes.
        jumps = [] if terms.operator.is_continuous else [1 - entry for entry in entries]
        for need in dict.fromkeys(map(allowed.nearest, [allowed.high, *jumps])):
            ceiling = need if system.is_equation else system.upper[i][k].low
            x = map(min, caps, (terms.of.implies(entry, ceiling) for entry in entries))
            if max(map(terms.of, entries, x)) < need:
                yield i, need


def _unsolvable(system: RoundedSystem, terms: OperatorTerms) -> Found | None:
    for k in range(len(system.lower[0])):
        for i, need in _unmet_rows(system, terms, k):
            A = [[each.low if r == i else each.high for each in row] for r, row in enumerate(system.A)]
            lower = [[each.printed for each in row] for row in system.lower]
            upper = [
                [each.low if c == k else each.printed for c, each in enumerate(row)] for row in system.upper
            ]
            lower = upper if system.is_equation else lower
            lower[i][k] = need
            return Found(A, [], lower, upper)
    return None


_METHODS = {"solution": _solved, "greatest": _solved_by_greatest, "no solution": _unsolvable}
