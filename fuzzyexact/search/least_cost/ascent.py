"""Multipliers without a solver: raise each row's in turn, as far as no choice earns more than it costs.

The bound is weaker than that of the linear program. It is exact and needs no library, which suits the small
problems that papers print.
"""

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.least_cost.choices import Branch, Choices, Multipliers, Proposal


def ascend(choices: Choices, branch: Branch, waiting: Array) -> Proposal:
    """For a node at which each row in the mask `waiting` can still be served."""
    numbers = np.flatnonzero(choices.undecided(branch)).tolist()
    spare = dict(zip(numbers, choices.extra(choices.costs, branch)[numbers].tolist(), strict=True))
    servers = {
        row: [choice for choice in numbers if choices.mask(choice) >> row & 1]
        for row in np.flatnonzero(waiting).tolist()
    }
    multipliers: Multipliers = {}
    for row in sorted(servers, key=lambda row: len(servers[row])):
        if raised := min(spare[choice] for choice in servers[row]):
            multipliers[row] = raised
            for choice in servers[row]:
                spare[choice] -= raised
    # Every row now has a choice that earns all it costs. Those that serve most rows come first.
    remaining = sum(1 << row for row in servers)
    paid = [choice for choice in numbers if not spare[choice]]
    paid.sort(key=lambda choice: -(choices.mask(choice) & remaining).bit_count())
    return Proposal(sum(multipliers.values()), multipliers, paid, paid[0])
