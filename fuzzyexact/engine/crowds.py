"""Telling apart the terms of A∘x when they agree in more digits than a float has.

With Gaussian memberships the unknowns can be 0.63 + 1e-40, 0.63 + 1e-90 and so on, and the entries as close
to 1. All the terms of a row then have the same interval, and each takes long to work out exactly. Their
*differences* are ordinary tiny numbers, though. From one record of a row to the next, the entry rises and x
falls. The falls are few enough to work out exactly, since all rows share x. Intervals around the rise and
the fall then show which of the two terms is greater.
"""

import numpy as np

from fuzzyexact.arrays.coded import Coded
from fuzzyexact.engine.frontier import Frontier
from fuzzyexact.engine.operators import OperatorFormulas

_FEW_PAIRS = 30  # So many are quicker compared exactly.


def without_outdone(formulas: OperatorFormulas, frontier: Frontier, x: Coded) -> Frontier:
    """The frontier of A's rows in the falling order of x, less terms that a neighbour surely outdoes."""
    while formulas.tradeoff is not None:
        firsts = np.flatnonzero(frontier.columns[1:] == frontier.columns[:-1])
        if len(firsts) <= _FEW_PAIRS:
            break
        unknowns, next_unknowns = frontier.rows[firsts], frontier.rows[firsts + 1]
        pairs, pair_of = np.unique(unknowns * len(x) + next_unknowns, return_inverse=True)
        falls = (x[pairs // len(x)].exact() - x[pairs % len(x)].exact()).intervals()[pair_of]
        entries, next_entries = frontier.entries[firsts].intervals(), frontier.entries[firsts + 1].intervals()
        rises = (1 - entries) - (1 - next_entries)
        next_wins, first_wins = formulas.tradeoff(entries, x[unknowns].intervals(), rises, falls) > 0
        # A tie goes to the first of the two, so the first greatest term of a row is never dropped.
        losers = np.r_[firsts[next_wins], firsts[first_wins] + 1]
        frontier = frontier.only(np.delete(np.arange(len(frontier.rows)), losers))
        if 2 * len(losers) < len(firsts):
            break  # The rest are too close even for this.
    return frontier
