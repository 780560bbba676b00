"""Matrices A and X within given ranges whose product lies within given ranges.

All is in the engine's form, max_j O(a_ij, x_jk). No term may pass the top of its entry's range, and some term
must reach the bottom. Start with A at its lowest, and X as high as the tops allow. While some entry falls
short, give one j the duty to reach it. That raises a_ij, which can push down row j of X, which can raise more
of column j of A, and so on until they settle or leave their ranges. Each move is forced, so a failure rules
that choice out, and the search tries the next. For a single column of X it seldom needs to, but with several
the work can be exponential.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, product
from math import ceil, floor, lcm
from typing import NamedTuple

from fuzzyexact.compositions import Operator
from fuzzyexact.oracle.claims.rounding.ranges import Table
from fuzzyexact.oracle.judging.precision import ONE, ZERO
from fuzzyexact.oracle.judging.topics.matrices import transposed
from fuzzyexact.oracle.judging.verdicts import Row
from fuzzyexact.reference.algebra import Exact
from fuzzyexact.reference.formulas import OPERATORS
from fuzzyexact.search.deadline import check_time

Entry = tuple[int, int]


class Step(NamedTuple):
    """What stands for "a little" in one attempt."""

    size: Fraction
    is_grid: bool
    """Whether values are also rounded to its multiples. That keeps them short, but may miss a solution."""

    def up(self, value: Fraction) -> Fraction:
        """The value, or the next on the grid."""
        return ceil(value / self.size) * self.size if self.is_grid else value

    def down(self, value: Fraction) -> Fraction:
        """The value, or the one before it on the grid."""
        return floor(value / self.size) * self.size if self.is_grid else value


def steps(operator: Operator, A: Table, X: Table, *others: Table) -> list[Step]:
    """Two grids that give readable numbers, and then a step so small that it decides the matter.

    A chain of forced moves joins at most `length` ends of ranges, each a multiple of 1/`unit`. Their sums or
    products are equal, or differ by 1/`unit`^`length` at least. Where O jumps, only their order counts.
    """
    ranges = {each for table in (A, X, *others) for row in table for each in row}
    unit = lcm(*(end.denominator for each in ranges for end in (each.low, each.high)))
    narrowest = min((each.high - each.low for each in ranges if each.high > each.low), default=ONE)
    coarse = Fraction(1, 10 ** len(str(floor(1 / narrowest))))
    length = 2 * min(len(A), len(X[0])) + 4
    digits = len(str(length * unit ** (length if operator.is_continuous else 1))) + 1
    return [Step(coarse, True), Step(coarse / 100, True), Step(Fraction(1, 10**digits), False)]


class Terms:
    """An operator O with its inverses, at one step."""

    def __init__(self, operator: Operator, step: Step) -> None:
        self.operator, self.step, self.of = operator, step, OPERATORS[operator](Exact())

    def least_entry(self, x: Fraction, target: Fraction) -> Fraction:
        """The least a with O(a, x) ≥ target, for 0 < target ≤ x. At a jump it is a step past the infimum."""
        if self.operator.is_commutative:
            return Fraction(self.of.least(x, target))
        if self.operator.is_continuous and x < 1:
            return (1 - x) / (1 - target)
        return 1 - x + self.step.size

    def product(self, A: list[Row], X: list[Row]) -> list[Row]:
        """A∘X."""
        columns = transposed(X)
        return [[max(map(self.of, row, column)) for column in columns] for row in A]

    def greatest(self, entries: Row, limits: Row) -> Fraction:
        """The greatest x at which no entry of a column gives a term above its limit."""
        return Fraction(min(map(self.of.implies, entries, limits)))


class _Link(NamedTuple):
    """Column j of A with row j of X, and the entries of the product that their terms must reach."""

    a: Row
    x: Row
    duties: tuple[Entry, ...] = ()


class ProductSearch:
    """One search. Its ranges are closed, and it checks the deadline that is in force."""

    def __init__(self, terms: Terms, A: Table, X: Table, target: Table) -> None:
        self._terms, self._A, self._X, self._target = terms, transposed(A), X, target
        self._tops = transposed([[each.high for each in row] for row in target])
        self._entries = [
            (i, k) for i, k in product(range(len(A)), range(len(X[0]))) if target[i][k].low > ZERO
        ]

    def _settled(self, j: int, link: _Link) -> _Link | None:
        """The lowest a and the highest x, from these on, that keep under the tops and do their duties."""
        terms, a, x = self._terms, list(link.a), list(link.x)
        if not terms.operator.is_continuous:  # A term that does a duty is x itself.
            for i, k in link.duties:
                x[k] = min(x[k], self._tops[k][i])
        for rounds in count():
            check_time()
            for k, allowed in enumerate(self._X[j]):
                if (limit := min(x[k], terms.greatest(a, self._tops[k]))) < allowed.low:
                    return None
                x[k] = allowed.nearest(terms.step.down(limit))
            short = [(i, k) for i, k in link.duties if terms.of(a[i], x[k]) < self._target[i][k].low]
            if not short:
                return _Link(a, x, link.duties)
            # Moves that outlast the longest chain go round a cycle, and only a jump could stop them.
            if terms.operator.is_continuous and rounds > min(len(a), len(x)) + 1:
                break
            for i, k in short:
                if not self._can_reach(j, x, (i, k)):
                    return None
                needed = terms.step.up(terms.least_entry(x[k], self._target[i][k].low))
                a[i] = self._A[j][i].nearest(max(a[i], needed))
        return None

    def _can_reach(self, j: int, x: Row, entry: Entry) -> bool:
        i, k = entry
        return bool(self._terms.of(self._A[j][i].high, x[k]) >= self._target[i][k].low)

    def _server(self, links: list[_Link], entry: Entry) -> int | None:
        (i, k), term = entry, self._terms.of
        reaching = (j for j, link in enumerate(links) if term(link.a[i], link.x[k]) >= self._target[i][k].low)
        return next(reaching, None)

    def _choices(self, links: list[_Link], short: list[Entry]) -> Iterator[list[_Link]]:
        """Each way to meet the entry that has the fewest."""
        fewest: tuple[Entry, list[int]] | None = None
        for entry in short:
            able = [j for j, link in enumerate(links) if self._can_reach(j, link.x, entry)]
            if fewest is None or len(able) < len(fewest[1]):
                fewest = entry, able
            if len(able) < 2:
                break
        assert fewest
        entry, able = fewest
        for j in able:
            if link := self._settled(j, links[j]._replace(duties=(*links[j].duties, entry))):
                yield [*links[:j], link, *links[j + 1 :]]

    def _tidied(self, j: int, link: _Link, duties: list[Entry]) -> _Link:
        """The link with each value put back to the printed one, where that does no harm."""
        a, x, term = list(link.a), list(link.x), self._terms.of
        bottoms = {(i, k): self._target[i][k].low for i, k in duties}

        def fits(i: int, k: int, entry: Fraction, unknown: Fraction) -> bool:
            return bool(bottoms.get((i, k), ZERO) <= term(entry, unknown) <= self._tops[k][i])

        for k, allowed in enumerate(self._X[j]):
            wanted = allowed.nearest(allowed.printed)
            x[k] = wanted if all(fits(i, k, entry, wanted) for i, entry in enumerate(a)) else x[k]
        for i, allowed in enumerate(self._A[j]):
            wanted = allowed.nearest(allowed.printed)
            a[i] = wanted if all(fits(i, k, wanted, unknown) for k, unknown in enumerate(x)) else a[i]
        return _Link(a, x)

    def found(self) -> tuple[list[Row], list[Row]] | None:
        """A and X, or None if there are none."""
        if any(each.low > each.high for table in (self._X, self._target) for row in table for each in row):
            return None
        starts = [
            self._settled(j, _Link([each.low for each in column], [each.high for each in row]))
            for j, (column, row) in enumerate(zip(self._A, self._X, strict=True))
        ]
        stack = [iter([[link for link in starts if link]])] if all(starts) else []
        while stack:
            if (links := next(stack[-1], None)) is None:
                stack.pop()
                continue
            servers = {entry: self._server(links, entry) for entry in self._entries}
            if short := [entry for entry, j in servers.items() if j is None]:
                stack.append(self._choices(links, short))
                continue
            links = [
                self._tidied(j, link, [entry for entry in servers if servers[entry] == j])
                for j, link in enumerate(links)
            ]
            return transposed([link.a for link in links]), [link.x for link in links]
        return None
