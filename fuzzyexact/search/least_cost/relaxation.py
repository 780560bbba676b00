"""Multipliers from the linear program in which a choice may be taken in part.

Most choices are too dear to matter, so the program starts with a few, and takes in those that would earn more
than they cost. Its multipliers are rounded to whole numbers of a tiny unit, and the costs are rounded down to
it. The bound that they give is then a sum of machine integers, which is exact.
"""

from fractions import Fraction

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.least_cost.choices import NONE, Branch, Choices, Cost, Proposal
from fuzzyexact.search.least_cost.programs import LinearProgram
from fuzzyexact.search.least_cost.refinement import Refinement
from fuzzyexact.search.least_cost.rounding import CEILING, RoundedCosts

_UNITS = 2.0**30  # What HiGHS sees as 1. Its tolerances suit costs of up to about a thousand.
_NOISE = 2**9  # A gain of fewer units than this is within those tolerances.
_MANY_ENTRIES = 10**6
_NEARLY = Fraction(10**7 - 1, 10**7)


class Relaxation:
    """One program serves all nodes, so that each starts from the solution of the one before."""

    def __init__(self, choices: Choices, known_cost: Cost) -> None:
        self._choices, self._rounded = choices, RoundedCosts(choices, known_cost)
        self._program = LinearProgram(choices.height)
        self._pool = np.empty(0, np.intp)

    def _take_in(self, newcomers: Array, costs: Array) -> None:
        self._pool = np.concatenate([self._pool, newcomers])
        self._program.add(costs[newcomers] / _UNITS, [self._choices.rows_of(c) for c in newcomers.tolist()])

    def _prepare(self, costs: Array, undecided: Array, waiting: Array) -> None:
        """Fit the program to a node, with enough choices to serve each row."""
        choices, usable = self._choices, self._pool[undecided[self._pool]]
        self._program.restrict(costs[self._pool] / _UNITS, undecided[self._pool], waiting)
        highest = np.full(choices.width, NONE)
        np.maximum.at(highest, choices.columns[usable], usable)
        if (missing := waiting & ~choices.served(highest)).any():
            cheapest = np.unique(choices.cheapest_for(missing, costs, undecided))
            if (choices.ends - choices.starts)[cheapest].sum() > _MANY_ENTRIES:
                # Their entries grow as the square of the rows, and the highest in each column is enough.
                cheapest = cheapest[np.diff(choices.columns[cheapest], append=-1) != 0]
            self._take_in(cheapest, costs)

    def propose(self, branch: Branch, waiting: Array, enough: Cost) -> Proposal:
        """For a node that can serve each row in the mask `waiting`. Any bound from `enough` up will do."""
        choices, unit = self._choices, self._rounded.unit
        costs, undecided = self._rounded.extra(branch), choices.undecided(branch)
        self._prepare(costs, undecided, waiting)
        while True:
            shares, duals = self._program.solve()
            multipliers = np.clip(duals * _UNITS, 0, CEILING).astype(np.int64) * waiting
            spare = np.where(undecided, costs - choices.earnings(multipliers), 0)
            least = np.minimum(np.minimum.reduceat(spare, choices.firsts), 0)
            bound = (int(multipliers.sum()) + int(least.sum())) * unit
            is_best = (spare == least[choices.columns]) & (spare < -_NOISE)
            is_best[self._pool] = False
            if bound >= enough or not is_best.any():
                break
            self._take_in(np.flatnonzero(is_best), costs)
        rows = np.flatnonzero(multipliers) if bound >= enough else np.empty(0, np.intp)
        exact = {
            row: value * unit for row, value in zip(rows.tolist(), multipliers[rows].tolist(), strict=True)
        }
        proposal = Proposal(bound, exact, *self._advice(self._pool, shares, costs, undecided, waiting))
        if not enough * _NEARLY < bound < enough:
            return proposal
        # Rounding may be all that keeps the bound from being enough.
        basic_variables, basic_rows = self._program.basis()
        refined = Refinement(choices, self._rounded, branch, waiting)
        refined.run(self._pool[basic_variables], basic_rows, enough)
        taken, shares = refined.solution or (self._pool, shares)
        return Proposal(
            refined.bound, refined.multipliers, *self._advice(taken, shares, costs, undecided, waiting)
        )

    def _advice(
        self, taken: Array, shares: Array, costs: Array, undecided: Array, waiting: Array
    ) -> tuple[list[int], int]:
        """The choices to prefer and the one to split on, from the share of each that a program took."""
        choices, used = self._choices, (shares > 1e-9) & undecided[taken]
        order = np.argsort(taken[used])
        taken, shares = taken[used][order], shares[used][order]
        # An unknown is at least at a choice for the share of that choice and of all higher ones together.
        sums = np.r_[0, np.cumsum(shares)]
        columns = choices.columns[taken]
        reached = sums[np.searchsorted(columns, columns, side="right")] - sums[:-1]
        preferred = taken[np.argsort(-reached.round(6), kind="stable")].tolist()
        highest = np.full(choices.width, NONE)
        highest[columns] = taken
        if (missing := waiting & ~choices.served(highest)).any():  # Only if HiGHS has failed.
            preferred += choices.cheapest_for(missing, costs, undecided).tolist()
            return preferred, preferred[-1]
        return preferred, int(taken[np.argmax(np.minimum(reached, 1 - reached) * (costs[taken] + 1))])
