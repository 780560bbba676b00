"""Matrices A and X within given ranges whose product lies within given ranges.

All is in the engine's form, max_j O(a_ij, x_jk). No term may pass the top of its entry's range, and some term
must reach the bottom. Start with A at its lowest, and X as high as the tops allow. While some entry falls
short, give one j the duty to reach it. That raises a_ij, which can push down row j of X, which can raise more
of column j of A, and so on until they settle or leave their ranges. Each move is forced, so a failure rules
that choice out, and the search tries the next. For a single column of X it seldom needs to, but with several
the work can be exponential.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, product
from math import ceil, floor, lcm
from typing import NamedTuple

from fuzzyexact.compositions import Operator
from fuzzyexact.oracle.claims.rounding.ranges import Table
from fuzzyexact.oracle.judging.precision import ONE, ZERO
from fuzzyexact.oracle.judging.verdicts import Row
from fuzzyexact.reference.algebra import Exact
from fuzzyexact.reference.formulas import OPERATORS
from fuzzyexact.reference.inputs import transposed
from fuzzyexact.search.deadline import check_time

Entry = tuple[int, int]

_MOST_DEAD_ENDS_ON_GRID = 200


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


class OperatorTerms:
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


class _State(NamedTuple):
    """The links, and for each entry of the product one that reaches it, if any does."""

    links: list[_Link]
    servers: dict[Entry, int | None]


class ProductSearch:
    """One search. Its ranges are closed, and it checks the deadline that is in force."""

    def __init__(self, terms: OperatorTerms, A: Table, X: Table, target: Table) -> None:
        self._terms, self._A, self._X, self._target = terms, transposed(A), X, target
        self._tops = transposed([[each.high for each in row] for row in target])
        self._able: dict[Entry, list[int]] = {}
        self._dead_ends: Counter[Entry] = Counter()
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

    def _reaches(self, link: _Link, entry: Entry) -> bool:
        i, k = entry
        return bool(self._terms.of(link.a[i], link.x[k]) >= self._target[i][k].low)

    def _server(self, links: list[_Link], entry: Entry) -> int | None:
        return next((j for j, link in enumerate(links) if self._reaches(link, entry)), None)

    def _after(self, state: _State, j: int, link: _Link) -> _State:
        """The state with one link replaced. Only that link can have started or ceased to serve an entry."""
        links, servers = [*state.links[:j], link, *state.links[j + 1 :]], dict(state.servers)
        for entry, server in state.servers.items():
            if server is None and self._reaches(link, entry):
                servers[entry] = j
            elif server == j and not self._reaches(link, entry):
                servers[entry] = self._server(links, entry)
        return _State(links, servers)

    def _choices(self, state: _State, short: list[Entry]) -> Iterator[_State]:
        """Each way to meet one entry: that with the fewest ways, for the dead ends that it has met."""
        able = {
            entry: [j for j in self._able[entry] if self._can_reach(j, state.links[j].x, entry)]
            for entry in short
        }
        entry = min(short, key=lambda each: (len(able[each]) - 1) / (1 + self._dead_ends[each]))
        for j in able[entry]:
            link = state.links[j]
            if settled := self._settled(j, link._replace(duties=(*link.duties, entry))):
                yield self._after(state, j, settled)
        self._dead_ends[entry] += 1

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
        """A and X, or None if there are none. On a grid, it also gives None after many dead ends."""
        if any(each.low > each.high for table in (self._X, self._target) for row in table for each in row):
            return None
        starts = (
            self._settled(j, _Link([each.low for each in column], [each.high for each in row]))
            for j, (column, row) in enumerate(zip(self._A, self._X, strict=True))
        )
        if len(links := list(filter(None, starts))) < len(self._X):
            return None
        for entry in self._entries:
            self._able[entry] = [j for j, link in enumerate(links) if self._can_reach(j, link.x, entry)]
        stack = [iter([_State(links, {entry: self._server(links, entry) for entry in self._entries})])]
        while stack and not (self._terms.step.is_grid and self._dead_ends.total() > _MOST_DEAD_ENDS_ON_GRID):
            if (state := next(stack[-1], None)) is None:
                stack.pop()
            elif short := [entry for entry, j in state.servers.items() if j is None]:
                stack.append(self._choices(state, short))
            else:
                links = [
                    self._tidied(j, link, [entry for entry, server in state.servers.items() if server == j])
                    for j, link in enumerate(state.links)
                ]
                return transposed([link.a for link in links]), [link.x for link in links]
        return None
