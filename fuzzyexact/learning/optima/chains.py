"""Cheapest chains of sets through a table of G(S, t), which has a row for each set and rising levels.

The *outlook* of a set at a level is G there, plus the least that further inputs can add by joining at that
level or below. It follows from the outlooks of the sets with one more input by a running minimum over the
levels. So all sets of one size are done together, from the largest down. A step is part of a cheapest chain
exactly if it leaves the outlook as it is.
"""

from collections.abc import Iterator

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.learning.optima.tables import BLOCK
from fuzzyexact.search.deadline import check_time


def _blocks(rows: Array, width: int) -> Iterator[Array]:
    step = max(1, BLOCK // width)
    for start in range(0, len(rows), step):
        check_time()
        yield rows[start : start + step]


def _rows_of(sets: Array, inputs: int) -> Array:
    """The row of every set in a table that holds only `sets`, or -1."""
    rows = np.full(2**inputs, -1, np.int32)
    rows[sets] = np.arange(len(sets))
    return rows


def turn_into_outlooks(table: Array, sets: Array, inputs: int) -> None:
    """Replace G by the outlooks, in place. Chains may use only `sets`, which name the rows."""
    row_of = _rows_of(sets, inputs)
    sizes = sum((sets >> bit & 1).astype(np.int8) for bit in range(inputs))
    for size in range(inputs, -1, -1):
        for rows in _blocks(np.flatnonzero(sizes == size), table.shape[1]):
            members, losses = sets[rows], table[rows]
            best, tried = losses.copy(), members  # Adding no input at all is a choice too.
            for _ in range(inputs - size):
                newcomer = ~tried & (tried + 1)  # The lowest bit that has not been tried.
                tried = tried | newcomer
                larger = row_of[members | newcomer]
                np.minimum(best, table.take(np.where(larger < 0, rows, larger), axis=0), out=best)
            best -= losses
            losses += np.minimum.accumulate(best, axis=1, out=best)
            table[rows] = losses


def cheapest_chain(table: Array, sets: Array, inputs: int) -> dict[int, int]:
    """The level of each input that joins a cheapest chain. The table is used up, and `sets` starts with 0."""
    turn_into_outlooks(table, sets, inputs)
    row_of = _rows_of(sets, inputs)
    joined: dict[int, int] = {}
    members, level = 0, table.shape[1] - 1
    while True:
        options = [j for j in range(inputs) if j not in joined and row_of[members | 1 << j] >= 0]
        larger = row_of[[members | 1 << j for j in options]]
        levels, choices = np.nonzero((table[larger, : level + 1] == table[row_of[members], : level + 1]).T)
        if not len(levels):
            return joined
        newcomer, level = options[choices[-1]], int(levels[-1])
        joined[newcomer] = level
        members |= 1 << newcomer


def promising_steps(losses: Array, climbers: Array, slack: int, *, is_rounded: bool) -> tuple[Array, Array]:
    """The sets and cells on all chains that cost at most `slack` more than the cheapest.

    Only chains count in which every input makes some output climb as it joins. Lowering the weights that do
    not gives such a chain at the same cost, and leaving the others out removes most ties.

    Args:
        losses: G for every set and level. Sixteen times its greatest size, and the slack, must fit its type.
        climbers: For every set and cell, a count that grows with the outputs that climb through the cell.
        slack: How much more than the cheapest a chain may cost.
        is_rounded: Whether a level also stands for weights in the cell above it, and not only below.

    Returns:
        The rising sets, and for each of them and each cell, whether a step into or out of it lies there.
    """
    inputs, width = len(losses).bit_length() - 1, losses.shape[1]
    outlooks = losses.copy()
    turn_into_outlooks(outlooks, np.arange(len(losses)), inputs)
    allowed = outlooks[0, -1] - losses[0, -1] + slack
    unreached = np.iinfo(losses.dtype).max // 2
    has_step = np.zeros(losses.shape, bool)
    # `spent` is the least cost of reaching each set of the current size by each level, less G there.
    sets, spent = np.zeros(1, np.intp), -losses[:1]
    found = [sets]
    while len(sets):
        larger_sets = np.unique(sets[:, None] | 1 << np.arange(inputs))
        arrivals = np.full((len(larger_sets), width), unreached)
        for rows in _blocks(np.arange(len(sets)), width):
            members, costs = sets[rows], spent[rows]
            for bit in range(inputs):
                larger = members | 1 << bit
                climbs = climbers[larger] != climbers[members]
                is_cheap = costs + outlooks[larger] <= allowed
                is_step = steps_in_cell = climbs & is_cheap
                if is_rounded:
                    from_above = np.roll(climbs, -1, axis=1) & is_cheap  # Nothing climbs through cell 0.
                    is_step, steps_in_cell = is_step | from_above, is_step | np.roll(from_above, 1, axis=1)
                has_step[members] |= steps_in_cell
                has_step[larger] |= steps_in_cell
                places = np.searchsorted(larger_sets, larger)
                arrivals[places] = np.minimum(arrivals[places], np.where(is_step, costs, unreached))
        is_reached = (arrivals < unreached).any(axis=1)
        sets, arrivals = larger_sets[is_reached], arrivals[is_reached]
        costs = np.where(arrivals < unreached, arrivals + losses[sets], unreached)
        spent = np.minimum.accumulate(costs[:, ::-1], axis=1)[:, ::-1] - losses[sets]
        found.append(sets)
    sets = np.sort(np.concatenate(found))
    return sets, has_step[sets]
