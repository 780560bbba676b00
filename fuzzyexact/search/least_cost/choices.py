"""`Choices`: a weighted covering problem as the list of values worth giving to each unknown."""

from fractions import Fraction
from functools import cache
from math import gcd, lcm
from typing import NamedTuple, Protocol

import numpy as np

from fuzzyexact.arrays.rationals import Array, Rationals

Cost = int | Fraction
Multipliers = dict[int, Cost]
"""The multiplier of each row that has one above 0."""

NONE = -1  # The level of an unknown that takes none of its choices.


class Pricing(Protocol):
    def __call__(self, columns: Array, ranks: Array) -> tuple[Rationals, Array]:
        """What it costs to raise each of some unknowns to a rank, and the change in whether it is open."""


class Branch(NamedTuple):
    """A node of the search. Unknown j takes a choice from `lowest[j]` to `highest[j]`, maybe `NONE`."""

    lowest: Array
    highest: Array


class Choices:
    """A *choice* sets one unknown to one of its needs, and serves every row that needs no more of it.

    Choices are numbered column by column, with rising needs. A vector of *levels* holds a choice, or `NONE`,
    for each column. `costs` are exact, in units of `scale`, and all are multiples of `step`.
    """

    def __init__(self, needs: Array, pricing: Pricing) -> None:
        self.height, self.width = needs.shape
        columns, rows = np.nonzero(needs.T)
        order = np.lexsort((needs[rows, columns], columns))
        self.entry_rows, self.entry_columns = rows[order], columns[order]
        ranks = needs[self.entry_rows, self.entry_columns]
        is_last = np.r_[(np.diff(self.entry_columns) > 0) | (np.diff(ranks) > 0), True]
        self.entry_choices = np.cumsum(is_last) - is_last
        self.columns, self.ranks = self.entry_columns[is_last], ranks[is_last]
        self.numbers = np.arange(len(self.columns))
        self.firsts = np.searchsorted(self.columns, np.arange(self.width))
        # The rows that choice c serves are the entries from starts[c] to before ends[c].
        self.starts = np.searchsorted(self.entry_columns, self.columns)
        self.ends = np.flatnonzero(is_last) + 1
        self._price(*pricing(self.columns, self.ranks))
        self.mask = cache(self._mask)

    def _price(self, prices: Rationals, opening: Array) -> None:
        self.step: Cost
        if isinstance(prices.denominators, int):
            divisor = gcd(*prices.numerators.tolist())
            self.scale = Fraction(divisor, prices.denominators) if divisor else Fraction(1)
            self.costs, self.step = prices.numerators.astype(object) // (divisor or 1), 1
        else:  # The common denominator can be far too long to put under every cost.
            fractions = prices.fractions()
            divisor = gcd(*(cost.numerator for cost in fractions))
            self.scale, self.costs = Fraction(1), np.array(fractions, object)
            self.step = Fraction(divisor or 1, lcm(*{cost.denominator for cost in fractions}))
        self._steps_apart = 1
        if opening.any():
            # An open end costs a little extra, so that of two covers that tie, one without any wins.
            self._steps_apart = self.width + 1
            self.scale /= self._steps_apart
            self.costs = self.costs * self._steps_apart + opening.astype(object) * self.step

    def without_extras(self, bound: Cost) -> Fraction:
        """A lower bound on the costs here, as one on the caller's prices."""
        steps = -(-bound // self.step)
        return steps // self._steps_apart * self._steps_apart * self.step * self.scale

    def __len__(self) -> int:
        return len(self.columns)

    def everything(self) -> Branch:
        return Branch(np.full(self.width, NONE), np.r_[self.firsts[1:], len(self)] - 1)

    def rows_of(self, choice: int) -> Array:
        return self.entry_rows[self.starts[choice] : self.ends[choice]]

    def _mask(self, choice: int) -> int:
        """The rows that a choice serves, as the bits of an integer."""
        return 0 if choice == NONE else sum(1 << row for row in self.rows_of(choice).tolist())

    def served(self, levels: Array) -> Array:
        """Whether each row is served."""
        served = np.zeros(self.height, bool)
        served[self.entry_rows[self.entry_choices <= levels[self.entry_columns]]] = True
        return served

    def cost(self, levels: Array) -> Cost:
        return sum(self.costs[levels[levels != NONE]].tolist())

    def undecided(self, branch: Branch) -> Array:
        """Whether each choice is one that a node may still add."""
        return (branch.lowest[self.columns] < self.numbers) & (self.numbers <= branch.highest[self.columns])

    def extra(self, costs: Array, branch: Branch) -> Array:
        """What each choice adds to the cost that its column has at a node already."""
        return costs - np.append(costs, 0)[branch.lowest][self.columns]

    def earnings(self, multipliers: Array) -> Array:
        """For each choice, the sum of the multipliers of the rows that it serves."""
        sums = np.zeros(len(self.entry_rows) + 1, multipliers.dtype)
        np.cumsum(multipliers[self.entry_rows], out=sums[1:])
        return sums[self.ends] - sums[self.starts]

    def cheapest_for(self, rows: Array, costs: Array, allowed: Array) -> Array:
        """For each row that a mask selects, the cheapest allowed choice that serves it."""
        entries = np.flatnonzero(rows[self.entry_rows] & allowed[self.entry_choices])
        entries = entries[np.argsort(costs[self.entry_choices[entries]], kind="stable")]
        return self.entry_choices[entries[np.unique(self.entry_rows[entries], return_index=True)[1]]]

    def cover_from(self, preferred: list[int]) -> Array:
        """The levels of a minimal cover, out of choices that together serve every row, the best first."""
        levels, covered = {}, 0
        for choice in preferred:
            if self.mask(choice) & ~covered:
                levels[int(self.columns[choice])] = choice
                covered |= self.mask(choice)
        # Lower each unknown, the dearest first, for as long as the others make up for it.
        chosen = sorted(levels.values(), key=self.costs.__getitem__, reverse=True)
        later = [0]
        for choice in reversed(chosen):
            later.append(later[-1] | self.mask(choice))
        cover, earlier = np.full(self.width, NONE), 0
        for choice, others in zip(chosen, later[-2::-1], strict=True):
            if own := self.mask(choice) & ~(earlier | others):
                column = self.columns[choice]
                while choice > self.firsts[column] and not own & ~self.mask(choice - 1):
                    choice -= 1
                cover[column] = choice
                earlier |= self.mask(choice)
        return cover


class Proposal(NamedTuple):
    """What a source of multipliers finds at a node."""

    bound: Cost
    """The least that a cover within the node adds to the node's own cost. Exact, whatever proposed it."""
    multipliers: Multipliers
    """Those that prove the bound."""
    preferred: list[int]
    """Choices that together serve the node's remaining rows, the most promising first."""
    split: int
    """An undecided choice to split on, if the bound is not enough."""
