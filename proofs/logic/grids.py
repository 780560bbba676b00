"""Finite sets of vectors, so that a statement can say "some vector" and "finitely many"."""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

from fuzzyexact.symbolic.terms import Term, all_of, any_of, unknown_degree
from proofs.logic.binders import IndexSet, alg, every, some

# The subsets of a matrix's cells. `chosen` is 1 for the cells of a subset, and 0 for the others.
SUBSETS = IndexSet("Subset")


class Grid(NamedTuple):
    """The vectors whose entry j is 0 or levels(i, j) for some row i. There are at most (n + 1)^m."""

    rows: Any
    columns: Any
    levels: Callable[[Any, Any], Term]

    def point(self, subset: Term) -> Callable[[Term], Term]:
        """The vector that has, in each column, the highest level among the subset's cells, or 0."""
        return lambda j: alg.sup(
            self.rows, lambda i: alg.min(unknown_degree("chosen", subset, i, j), self.levels(i, j))
        )

    def has(self, x: Callable[[Any], Term]) -> Term:
        """x is a point of the grid."""
        return every(
            self.columns, lambda j: any_of(x(j) == 0, some(self.rows, lambda i: x(j) == self.levels(i, j)))
        )

    def every(self, claim: Callable[[Any], Term]) -> Term:
        """The claim holds of each point. At one size, the points are written out."""
        if isinstance(self.rows, range):
            entries = [[alg.zero, *(self.levels(i, j) for i in self.rows)] for j in self.columns]
            return all_of(*(claim(point.__getitem__) for point in product(*entries)))
        return every(SUBSETS, lambda subset: claim(self.point(subset)))

    def some(self, claim: Callable[[Any], Term]) -> Term:
        """The claim holds of one point or more."""
        return ~self.every(lambda point: ~claim(point))
