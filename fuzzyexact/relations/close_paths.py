"""The exactly best path for each pair, among those whose float cost is within rounding of the least.

A closure grows its paths one step at a time, from the pairs that have just improved. The entries of the
relation are admitted as steps from the cheapest up, and only if they beat the paths known by then. So few
steps are in use even where very many paths tie, as in a relation that is transitive already.
"""

import numpy as np

from fuzzyexact.arrays.rationals import Array
from fuzzyexact.relations.path_values import PathValues

Paths = tuple[Array, Array]
"""The nodes of the paths between all pairs, and their float costs, which are infinite if there is none."""

_AT_ONCE = 2**20  # Extensions of paths, which bounds the memory.


def least_sums(left: Array, right: Array) -> Array:
    """min_j (left_ij + right_jk), for two square matrices of float costs."""
    least = np.full(left.shape, np.inf)
    for inward, onward in zip(left.T, right, strict=True):
        np.minimum(least, inward[:, None] + onward, out=least)
    return least


def exact_product(values: PathValues, left: Paths, right: Paths) -> Paths:
    """The best of the paths that are one of `left` followed by one of `right`."""
    (firsts, first_costs), (seconds, second_costs) = left, right
    least = least_sums(first_costs, second_costs)
    nodes, limits = np.full(firsts.shape, values.zero), values.limits(least)
    for k, onward in enumerate(second_costs):
        i, j = np.divmod(np.flatnonzero(first_costs[:, k, None] + onward <= limits), len(nodes))
        rivals = values.joined(firsts[i, k], seconds[k, j])
        wins = values.beats(rivals, nodes[i, j])
        nodes[i[wins], j[wins]] = rivals[wins]
    return nodes, np.where(nodes == values.zero, np.inf, least)


def exact_closure(values: PathValues, least: Array) -> Array:
    """The node of the best path for each pair, given the least float costs."""
    return _Closure(values, least).complete()


class _Closure:
    """The best paths known so far. The pair (i, j) has the number i·n + j."""

    def __init__(self, values: PathValues, least: Array) -> None:
        self.values, self.count = values, len(least)
        self.least, self.limits = least.ravel(), values.limits(least).ravel()
        self.steps, self.step_costs = values.steps.ravel(), values.step_costs.ravel()
        self.nodes = np.full(least.size, values.zero)

    def complete(self) -> Array:
        candidates = np.flatnonzero(self.step_costs <= self.limits)
        candidates = candidates[np.argsort(-self.steps[candidates])]
        admitted, start = candidates[:0], 0
        while start < len(candidates):
            batch = candidates[start : 2 * start + self.count]
            start += len(batch)
            winners = self._offer(batch, self.steps[batch])
            new_steps = np.sort(winners[winners % (self.count + 1) != 0])  # A loop improves no other path.
            improved = np.union1d(
                winners, self._extend(np.flatnonzero(self.nodes != self.values.zero), new_steps)
            )
            admitted = np.union1d(admitted, new_steps)
            while len(improved):
                improved = self._extend(improved, admitted)
        return self.nodes.reshape(self.count, self.count)

    def _extend(self, paths: Array, steps: Array) -> Array:
        """Follow each of these paths by each of these sorted steps that fits. Returns the pairs improved."""
        starts = np.searchsorted(steps, np.arange(self.count + 1) * self.count)
        sources, ends = np.divmod(paths, self.count)
        widths, improved = np.diff(starts)[ends], [paths[:0]]
        for part in np.array_split(np.arange(len(paths)), 1 + widths.sum() // _AT_ONCE):
            owners, before = np.repeat(part, widths[part]), np.cumsum(widths[part]) - widths[part]
            last = steps[np.arange(len(owners)) + np.repeat(starts[ends[part]] - before, widths[part])]
            first, pairs = paths[owners], sources[owners] * self.count + last % self.count
            close = np.flatnonzero(self.least[first] + self.step_costs[last] <= self.limits[pairs])
            rivals = self.values.joined(self.nodes[first[close]], self.steps[last[close]])
            improved.append(self._offer(pairs[close], rivals))
        return np.unique(np.concatenate(improved))

    def _offer(self, pairs: Array, rivals: Array) -> Array:
        """Keep each rival that beats its pair's path. A pair may have several. Returns the pairs improved."""
        improved = [pairs[:0]]
        while len(pairs):
            wins = self.values.beats(rivals, self.nodes[pairs])
            pairs, rivals = pairs[wins], rivals[wins]
            self.nodes[pairs] = rivals  # One rival of each pair stays, and the others then meet it.
            improved.append(pairs)
        return np.unique(np.concatenate(improved))
