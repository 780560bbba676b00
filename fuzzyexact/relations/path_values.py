"""The values of paths under the product or Łukasiewicz's t-norm, worked out only when they are needed.

Both t-norms add up a cost along a path: −log r for the product, and 1 − r for Łukasiewicz's. A value is
stored as a node: an entry of the relation, or the t-norm of two earlier nodes. Each node has its cost as a
float. Costs are never negative, so their sums keep a small relative error, and put nearly all nodes in order.
Exact arithmetic is spent only on nodes whose costs are too close to call, and on those that a user reads.
That matters under the product, where a path of a hundred doubles has a denominator of 1,700 digits.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, cmp_to_key
from itertools import pairwise

import numpy as np

from fuzzyexact.arrays.coded import Coded, unify
from fuzzyexact.arrays.intervals import Intervals
from fuzzyexact.arrays.rationals import Array, Rationals, narrowest
from fuzzyexact.arrays.scales import Grid, Scale
from fuzzyexact.compositions import LUKASIEWICZ, PRODUCT, Operator

Pair = tuple[int, int]
"""A numerator and a denominator. Reducing long ones would cost far more than multiplying them."""

_ENTRY_ERROR = 2.0**-44  # The relative error allowed in the cost of an entry.
_UNDERFLOW = 1e-320  # More than an entry's cost can lose by being too small for a float.
_LEADING_BITS = 1200  # Enough to tell 1 from 1 less the smallest double.


def _product_cost(numerator: int, denominator: int) -> float:
    if 2 * numerator > denominator:
        return -math.log1p((numerator - denominator) / denominator)
    if not numerator:
        return math.inf
    shift = denominator.bit_length() - numerator.bit_length() - 1  # The quotient itself could underflow.
    return shift * math.log(2) - math.log((numerator << shift) / denominator)


def _bounded_difference(first: Pair, second: Pair) -> Pair:
    common = math.lcm(first[1], second[1])
    return max(first[0] * (common // first[1]) + second[0] * (common // second[1]) - common, 0), common


@dataclass(frozen=True)
class _Generator:
    """How a t-norm turns degrees into costs that add up."""

    combine: Callable[[Pair, Pair], Pair]
    exact_cost: Callable[[int, int], float]
    cost: Callable[[Array, Array], Array]
    """From floats for the degrees and for their complements."""
    degree: Callable[[Array], Array]
    complement: Callable[[Array], Array]
    cost_of_zero: float


_GENERATORS = {
    PRODUCT: _Generator(
        combine=lambda first, second: (first[0] * second[0], first[1] * second[1]),
        exact_cost=_product_cost,
        cost=lambda degrees, complements: np.where(degrees < 0.5, -np.log(degrees), -np.log1p(-complements)),
        degree=lambda costs: np.exp(-costs),
        complement=lambda costs: -np.expm1(-costs),
        cost_of_zero=math.inf,
    ),
    LUKASIEWICZ: _Generator(
        combine=_bounded_difference,
        exact_cost=lambda numerator, denominator: (denominator - numerator) / denominator,
        cost=lambda degrees, complements: complements,
        degree=lambda costs: np.maximum(1 - costs, 0),
        complement=lambda costs: np.minimum(costs, 1),
        cost_of_zero=1,
    ),
}


class PathValues:
    """The nodes of one calculation, numbered from 0.

    Attributes:
        steps: The node of each entry of the relation.
        step_costs: The cost of each entry, which is infinite for 0.
        zero: The node of 0.
    """

    def __init__(self, operator: Operator, relation: Coded, additions: int, length: int) -> None:
        """No node may be more than `additions` t-norms deep, or stand for more than `length` steps."""
        self._operator = operator
        self._share = 4 * (_ENTRY_ERROR + additions * 2.0**-52)
        self._slack = 4 * _UNDERFLOW * length
        relation, ends = unify([relation, Coded(np.arange(2), Grid(1))])
        both = Coded(np.concatenate([relation.codes.ravel(), ends.codes]), relation.scale)
        self._entries, ranks = both.distinct()
        self.zero, self._one = 0, len(self._entries) - 1
        self.steps = ranks[:-2].reshape(relation.shape).astype(np.int64)
        self._pairs: dict[int, Pair] = {}
        self._costs = self._entry_costs()
        self.step_costs = self._costs[self.steps]
        self._parts: list[tuple[int, int]] = []
        self._nodes: dict[int, int] = {}  # By the key of their two parts.

    @property
    def generator(self) -> _Generator:
        """The t-norm's formulas."""
        return _GENERATORS[self._operator]

    def _entry_costs(self) -> Array:
        degrees = self._entries.intervals()
        complements = 1 - degrees
        with np.errstate(all="ignore"):
            costs = self.generator.cost(degrees.high, complements.low)
            highest = self.generator.cost(degrees.low, complements.high)
            unsure = np.flatnonzero(~(np.abs(highest - costs) <= costs * (_ENTRY_ERROR / 2)))
        costs[unsure] = [self.generator.exact_cost(*pair) for pair in self.pairs(unsure)]
        costs[self.zero] = np.inf
        return costs

    def above(self, costs: Array) -> Array:
        """A bound on the float cost of any path that may be at least as good as one with these costs."""
        return costs * (1 + self._share) + self._slack

    def below(self, costs: Array) -> Array:
        """A bound under the true cost of a path with these float costs."""
        return np.maximum(costs * (1 - self._share) - self._slack, 0)

    def limits(self, least: Array) -> Array:
        """From each pair's least float cost, the greatest that its best path can have; −1 if it has none."""
        return np.where(self.below(least) < self.generator.cost_of_zero, self.above(least), -1)

    def joined(self, firsts: Array, seconds: Array) -> Array:
        """The node for the t-norm of each two nodes."""
        keys = np.minimum(firsts, seconds) << 32 | np.maximum(firsts, seconds)
        distinct, index = np.unique(keys, return_inverse=True)
        start = len(self._entries) + len(self._parts)
        nodes = np.array([self._node(key) for key in distinct.tolist()], np.int64)
        is_new = nodes >= start
        if start + len(nodes) > len(self._costs):
            self._costs = np.resize(self._costs, 2 * (start + len(nodes)))
        new = distinct[is_new]
        self._costs[nodes[is_new]] = self._costs[new >> 32] + self._costs[new & 0xFFFFFFFF]
        return nodes[index]

    def _node(self, key: int) -> int:
        if key not in self._nodes:
            first, second = divmod(key, 2**32)
            if self._one in (first, second):
                return first + second - self._one
            self._nodes[key] = len(self._entries) + len(self._parts)
            self._parts.append((first, second))
        return self._nodes[key]

    def beats(self, rivals: Array, holders: Array) -> Array:
        """Whether each rival has a greater value than its holder. A holder of `zero` always loses."""
        wins: Array = rivals != holders
        contested = np.flatnonzero(wins & (holders != self.zero))
        if len(contested):
            keys, index = np.unique(rivals[contested] << 32 | holders[contested], return_inverse=True)
            firsts, seconds = keys >> 32, keys & 0xFFFFFFFF
            leads = np.array(list(map(_lead, self.pairs(firsts), self.pairs(seconds))))
            wins[contested] = (leads > 0)[index]
            # Whoever asks for a tied rival's parts again gets the holder, so that the tie stays settled.
            is_tied = (leads == 0) & (firsts >= len(self._entries))
            for rival, holder in zip(firsts[is_tied].tolist(), seconds[is_tied].tolist(), strict=True):
                first, second = self._parts[rival - len(self._entries)]
                self._nodes[first << 32 | second] = holder
        return wins

    def pairs(self, nodes: Array) -> list[Pair]:
        """The exact value of each node in a vector."""
        known, count, wanted = self._pairs, len(self._entries), nodes.tolist()
        missing, waiting = set(), list(wanted)
        while waiting:
            if (node := waiting.pop()) not in known and node not in missing:
                missing.add(node)
                if node >= count:
                    waiting += self._parts[node - count]
        in_order = sorted(missing)  # A node comes after its parts.
        if entries := [node for node in in_order if node < count]:
            degrees = self._entries[np.array(entries)].exact().fractions()
            known.update(zip(entries, (degree.as_integer_ratio() for degree in degrees), strict=True))
        combine = self.generator.combine
        for node in in_order[len(entries) :]:
            first, second = self._parts[node - count]
            known[node] = combine(known[first], known[second])
        return [known[node] for node in wanted]

    def digits(self, nodes: Array) -> int:
        """About the length of the longest denominator of these nodes under the product, before reducing."""
        return max(denominator for _, denominator in self.pairs(np.unique(nodes))).bit_length() * 3 // 10

    def exact(self, nodes: Array) -> Rationals:
        """The exact values of an array of nodes."""
        distinct, index = np.unique(nodes, return_inverse=True)
        values = Rationals.from_pairs(self.pairs(distinct) or [(0, 1)])
        return values[index.reshape(nodes.shape)]

    def coded(self, nodes: Array) -> Coded:
        """The values of an array of nodes, as ranks on a scale that decodes them on demand."""
        used, index = np.unique(nodes, return_inverse=True)
        costs = np.minimum(self._costs[used], self.generator.cost_of_zero)
        order = np.argsort(-costs)
        falling = costs[order]
        is_close = falling[:-1] <= self.above(falling[1:])
        is_new = np.ones(len(used), bool)
        edges = np.flatnonzero(np.diff(np.r_[False, is_close, False])).reshape(-1, 2)
        self.pairs(used[order[np.r_[is_close, False] | np.r_[False, is_close]]])  # Quicker than run by run.
        for start, last in edges.tolist():
            run = order[start : last + 1]
            keys = _sort_keys(self.pairs(used[run]))
            by_value = sorted(range(len(keys)), key=keys.__getitem__)
            order[start : last + 1] = run[by_value]
            is_new[start + 1 : last + 1] = [keys[i] != keys[j] for i, j in pairwise(by_value)]
        ranks = np.empty(len(used), narrowest(len(used)))
        ranks[order] = np.cumsum(is_new) - 1
        kept = order[is_new]
        return Coded(ranks[index.reshape(nodes.shape)], _PathScale(self, used[kept], costs[kept]))


def _lead(first: Pair, second: Pair) -> int:
    """1 if the first value is the greater, −1 if the second is, and 0 if they are equal."""
    gap = first[0] - second[0] if first[1] == second[1] else first[0] * second[1] - second[0] * first[1]
    return (gap > 0) - (gap < 0)


def _sort_keys(values: list[Pair]) -> list[tuple[int, object]]:
    """Keys that compare as the values do. Their leading bits settle most comparisons in linear time."""
    shift = _LEADING_BITS + max(below.bit_length() - above.bit_length() for above, below in values)
    return [((value[0] << shift) // value[1], _EXACT_KEY(value)) for value in values]


_EXACT_KEY = cmp_to_key(_lead)


@dataclass(frozen=True, eq=False)
class _PathScale(Scale):
    """Code k is the value of `nodes[k]`, whose cost is about `costs[k]`."""

    values: PathValues
    nodes: Array
    costs: Array

    @cached_property
    def error(self) -> float:
        # A change of cost by a share of itself moves a degree by no more than that share.
        return float(self.values.above(np.ones(1))[0]) - 1

    def exact(self, codes: Array) -> Rationals:
        return self.values.exact(self.nodes[codes])

    def estimates(self, codes: Array) -> Array:
        return self.values.generator.degree(self.costs[codes])

    def intervals(self, codes: Array) -> Intervals:
        costs, degree = self.costs[codes], self.values.generator.degree
        return _widened(degree(self.values.above(costs)), degree(self.values.below(costs)))

    def complement_intervals(self, codes: Array) -> Intervals:
        costs, complement = self.costs[codes], self.values.generator.complement
        return _widened(complement(self.values.below(costs)), complement(self.values.above(costs)))


def _widened(low: Array, high: Array) -> Intervals:
    """Bounds on degrees, with room for the rounding of the function that gave them."""
    return Intervals(
        np.maximum(low * (1 - _ENTRY_ERROR) - _UNDERFLOW, 0),
        np.minimum(high * (1 + _ENTRY_ERROR) + _UNDERFLOW, 1),
    )
