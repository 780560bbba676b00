"""`Choices`: a weighted covering problem as the list of values worth giving to each unknown."""

from fractions import Fraction
from functools import cache
from math import gcd, lcm
from typing import NamedTuple, Protocol

import numpy as np

from fuzzyexact.arrays.rationals import Array, Rationals
from fuzzyexact.search.deadline import check_time

Cost = int | Fraction
Multipliers = dict[int, Cost]
"""The multiplier of each row that has one above 0."""

NONE = -1  # The level of an unknown that takes none of its choices.

_LONGEST_STEP = 10_000  # Bits of its denominator. A finer step closes no node sooner, and slows every sum.
_NEARLY_ALL = 1 - Fraction(1, 2**40)


class Pricing(Protocol):
    def __call__(self, columns: Array, ranks: Array) -> tuple[Rationals, Array]:
        """What it costs to raise each of some unknowns to a rank, and the change in whether it is open."""


class Branch(NamedTuple):
    """A node of the search. Unknown j takes a choice from `lowest[j]` to `highest[j]`, maybe `NONE`."""

    lowest: Array
    highest: Array


def _common_step(costs: list[Fraction], *, is_needed: bool) -> Fraction:
    """The greatest number of which all costs are multiples, or 0 if it is too fine to be worth finding."""
    common = 1
    for denominator in {cost.denominator for cost in costs}:
        check_time()
        common = lcm(common, denominator)
        if common.bit_length() > _LONGEST_STEP and not is_needed:
            return Fraction(0)
    return Fraction(gcd(*(cost.numerator for cost in costs)) or 1, common)


class Choices:
    """A *choice* sets one unknown to one of its needs, and serves every row that needs no more of it.

    Choices are numbered column by column, with rising needs. A vector of *levels* holds a choice, or `NONE`,
    for each column. `costs` are exact, in units of `scale`, and all are multiples of `step`, unless that
    is 0. So no cover is cheaper than a known one if a bound comes within `allowance` of its cost.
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
        self.allowance = self.step * _NEARLY_ALL
        self.mask = cache(self._mask)

    def _price(self, prices: Rationals, opening: Array) -> None:
        self.step: Cost
        if isinstance(prices.denominators, int):
            divisor = gcd(*prices.numerators.tolist())
            self.scale = Fraction(divisor, prices.denominators) if divisor else Fraction(1)
            self.costs, self.step = prices.numerators.astype(object) // (divisor or 1), 1
        else:  # The common denominator can be far too long to put under every cost.
            fractions = prices.fractions()
            self.scale, self.costs = Fraction(1), np.array(fractions, object)
            self.step = _common_step(fractions, is_needed=bool(opening.any()))
        self._steps_apart = 1
        if opening.any():
            # An open end costs a little extra, so that of two covers that tie, one without any wins.
            self._steps_apart = self.width + 1
            self.scale /= self._steps_apart
            self.costs = self.costs * self._steps_apart + opening.astype(object) * self.step

    def without_extras(self, bound: Cost) -> Fraction:
        """A lower bound on the costs here, as one on the caller's prices."""
        if not self.step:
            return bound * self.scale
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
        check_time()
        bits = np.zeros(self.height, bool)
        if choice != NONE:
            bits[self.rows_of(choice)] = True
        return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")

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
        for choice in dict.fromkeys(preferred):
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
