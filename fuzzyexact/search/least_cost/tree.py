"""`CostTree`: branch and bound on one connected part, always going on from the node with the lowest bound.

Costs are multiples of a step, so a node is closed as soon as its bound is above the best cost less one step.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.search.deadline import check_time
from fuzzyexact.search.least_cost.ascent import ascend
from fuzzyexact.search.least_cost.choices import NONE, Branch, Choices, Cost, Multipliers, Proposal
from fuzzyexact.search.least_cost.relaxation import Relaxation

# A small problem tries this many nodes without HiGHS, which takes less time than loading it.
_PLAIN_NODES = 40
_SMALL = 1000  # Rows times choices.


class Split(NamedTuple):
    """Either the column serves the row, which is the first branch, or it does not."""

    row: int
    column: int


@dataclass(eq=False)
class _Node:
    parent: "_Node | None" = None
    choice: int = NONE
    is_taken: bool = False
    """Whether this node's unknown is at least at the choice, or below it."""
    children: list["_Node"] = field(default_factory=list)
    multipliers: Multipliers = field(default_factory=dict)


class CostTree:
    """At any time `levels` is the best cover found, and no cover costs less than `lower_bound()`."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        every_row, every_choice = np.ones(choices.height, bool), np.ones(len(choices), bool)
        self.levels = choices.cover_from(
            choices.cheapest_for(every_row, choices.costs, every_choice).tolist()
        )
        self._best = choices.cost(self.levels)
        self._root, self._order = _Node(), count()
        self._plain_nodes_left = _PLAIN_NODES if choices.height * len(choices) <= _SMALL else 0
        self._open: list[tuple[Cost, int, _Node]] = [(0, 0, self._root)]
        self._relaxation: Relaxation | None = None

    def lower_bound(self) -> Fraction:
        """In the caller's units, without the extra cost of open ends."""
        return self.choices.without_extras(min(self._open[0][0], self._best) if self._open else self._best)

    def search(self) -> None:
        """Close every node. If the deadline in force cuts this short, what was found so far still holds."""
        while self._open:
            check_time()
            known, _, node = self._open[0]
            bound = max(known, self._examine(node))
            heappop(self._open)
            for child in reversed(node.children):
                heappush(self._open, (bound, -next(self._order), child))

    def _branch(self, node: _Node) -> Branch:
        lowest, highest = branch = self.choices.everything()
        while node.parent:
            column = self.choices.columns[node.choice]
            if node.is_taken:
                lowest[column] = max(lowest[column], node.choice)
            else:
                highest[column] = min(highest[column], node.choice - 1)
            node = node.parent
        return branch

    def _offer(self, preferred: list[int]) -> None:
        levels = self.choices.cover_from(preferred)
        if (cost := self.choices.cost(levels)) < self._best:
            self.levels, self._best = levels, cost

    def _propose(self, branch: Branch, waiting: Array, enough: Cost) -> Proposal:
        if self._plain_nodes_left:
            self._plain_nodes_left -= 1
            return ascend(self.choices, branch, waiting)
        self._relaxation = self._relaxation or Relaxation(self.choices, self._best)
        return self._relaxation.propose(branch, waiting, enough)

    def _examine(self, node: _Node) -> Cost:
        """Give a node the multipliers that close it, or two children. Returns a bound on its covers."""
        choices, branch = self.choices, self._branch(node)
        taken, paid = branch.lowest[branch.lowest != NONE].tolist(), choices.cost(branch.lowest)
        waiting, hopeless = ~choices.served(branch.lowest), ~choices.served(branch.highest)
        if hopeless.any():  # No choice earns this row's multiplier, so it can be as large as we like.
            node.multipliers = {int(hopeless.argmax()): self._best}
            return self._best
        if not waiting.any():
            self._offer(taken)
        while (enough := self._best - choices.allowance - paid) > 0:
            proposal, before = self._propose(branch, waiting, enough), self._best
            if proposal.bound >= enough:
                node.multipliers = proposal.multipliers
                break
            self._offer(taken + proposal.preferred)
            if self._best == before:  # With a better cover in hand, the same node may close after all.
                node.children = [_Node(node, proposal.split, is_taken) for is_taken in (True, False)]
                return paid + proposal.bound
        return self._best

    def proof(self) -> Iterator[Split | dict[int, Fraction]]:
        """The nodes in preorder: splits, and at the leaves multipliers in the caller's units."""
        choices, stack = self.choices, [self._root]
        while stack:
            node = stack.pop()
            if node.children:
                choice = node.children[0].choice
                yield Split(int(choices.rows_of(choice)[-1]), int(choices.columns[choice]))
                stack += reversed(node.children)
            else:
                yield {row: value * choices.scale for row, value in node.multipliers.items()}
