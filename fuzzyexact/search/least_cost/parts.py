"""`CheapestCover`: settle what is forced, and search the independent parts of the rest one by one."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search import covers
from fuzzyexact.search.deadline import check_time
from fuzzyexact.search.least_cost.choices import NONE, Choices, Pricing
from fuzzyexact.search.least_cost.tree import CostTree, Split


class PartProof(NamedTuple):
    """Why some rows, whose columns serve no other part's rows, cannot be served for less."""

    rows: list[int]
    nodes: list[Split | dict[int, Fraction]]


def _parts(serves: Array) -> Iterator[tuple[Array, Array]]:
    """The rows and columns of each independent part.

    Blocks of one or two rows never need a split, so they make one part together, which saves setting each up.
    """
    small = []
    for rows, columns in covers.blocks(serves):
        if len(rows) > 2:
            yield rows, columns
        else:
            small.append((rows, columns))
    if small:
        all_rows, all_columns = zip(*small, strict=True)
        yield np.concatenate(all_rows), np.concatenate(all_columns)


class CheapestCover:
    """The search for the cheapest cover of a table of needs, in which every row can be served.

    `pricing` gives the cost of raising an unknown from its `forced` rank, which rises with the rank.
    """

    def __init__(self, needs: Array, pricing: Pricing) -> None:
        self._needs, self._pricing = needs, pricing
        self.forced = covers.forced(needs)
        self._parts: list[tuple[Array, Array, CostTree]] = []
        self._has_all_parts = False

    def search(self) -> None:
        """Prove a cover cheapest. If the deadline in force cuts this short, the other methods still hold."""
        open_rows = covers.open_rows(self._needs)
        for rows, columns in _parts(self._needs[open_rows] > 0):
            check_time()
            self._parts.append((open_rows[rows], columns, self._tree(open_rows[rows], columns)))
        self._has_all_parts = True
        for _, _, tree in self._parts:
            tree.search()

    def _tree(self, rows: Array, columns: Array) -> CostTree:
        needs = self._needs[np.ix_(rows, columns)]
        return CostTree(Choices(needs, lambda places, ranks: self._pricing(columns[places], ranks)))

    def best(self) -> Array:
        """The ranks of the cheapest cover found."""
        if not self._has_all_parts:
            return self._needs.max(axis=0, initial=0)
        ranks = self.forced.copy()
        for _, columns, tree in self._parts:
            used = tree.levels != NONE
            ranks[columns[used]] = tree.choices.ranks[tree.levels[used]]
        return ranks

    def lower_bound(self) -> Fraction:
        """No cover costs less than this more than the forced ranks do."""
        return sum((tree.lower_bound() for _, _, tree in self._parts), Fraction(0))

    def proofs(self, row_numbers: Array) -> Iterator[PartProof]:
        """After a whole `search`, the proof for each part, with the rows under the given numbers."""
        for rows, columns, tree in self._parts:
            numbers = row_numbers[rows].tolist()
            nodes = [
                Split(numbers[node.row], int(columns[node.column]))
                if isinstance(node, Split)
                else {numbers[row]: value for row, value in node.items()}
                for node in tree.proof()
            ]
            yield PartProof(numbers, nodes)
