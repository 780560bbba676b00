"""Optimising over a solution set: from the user's objective to the engine's, and back to an `Optimum`."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

import numpy as np

from fuzzyexact.arrays import FuzzyArray, FuzzyVector, format_number
from fuzzyexact.arrays.coded import Coded
from fuzzyexact.arrays.rationals import Rationals, minimum
from fuzzyexact.compositions import Composition
from fuzzyexact.engine import optima
from fuzzyexact.engine.band import Band, abandonable
from fuzzyexact.equations.complements import user_unknowns
from fuzzyexact.errors import InputError, TimeLimitError
from fuzzyexact.io import array
from fuzzyexact.search.deadline import Deadline
from fuzzyexact.search.least_cost import PartProof

Objective = Literal["linear", "max-min"]
Sense = Literal["minimum", "maximum"]


class OptimumTimeLimitError(TimeLimitError):
    """No point was proved optimal in time. The optimum lies between `bound` and `value`.

    Attributes:
        x: The best member of the set that was found.
        value: Its objective value.
        bound: No member has a better value than this. It is proved, as an optimum would be.
    """

    def __init__(self, reason: str, x: FuzzyArray, value: Fraction, bound: Fraction) -> None:
        super().__init__(reason)
        self.x, self.value, self.bound = x, value, bound

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.args[0], self.x, self.value, self.bound)

    def __str__(self) -> str:
        value, bound = format_number(self.value), format_number(self.bound)
        return f"{self.args[0]}. The best value found is {value}, and none is beyond {bound}"


class Optimum:
    """What `minimize` and `maximize` find.

    Attributes:
        value: The optimum. If it is not attained, it is the infimum or the supremum.
        x: A member of the set that has this value, or None if none has.

    >>> from fuzzyexact import system
    >>> best = system([[0.7, 0.4]], [0.4]).solutions().minimize([3, 2])
    >>> best.value, best.x, best.is_attained()
    (Fraction(4, 5), FuzzyArray([0  0.4]), True)
    """

    def __init__(
        self, problem: "Optimization", point: optima.Point, proofs: Callable[[], list[PartProof]] = list
    ) -> None:
        self._problem, self._is_open, self._proofs = problem, point.is_open, proofs
        self._limit = problem.user_vector(point.values)
        self.value: Fraction = problem.value_of(self._limit)
        self.x: FuzzyVector | None = None if point.is_open.any() else self._limit

    def is_attained(self) -> bool:
        """Whether some member has the value. Only a set with open ends can lack one."""
        return self.x is not None

    def certificate(self) -> dict[str, Any]:
        """A JSON-ready proof of the value, and whether it is attained, for `fuzzyexact.optimum_checker`."""
        return {
            "format": "fuzzyexact-optimum",
            "version": 1,
            "composition": self._problem.composition.name,
            "objective": self._problem.objective,
            "sense": self._problem.sense,
            "value": format_number(self.value),
            "x": list(map(format_number, self._limit)),
            "approached": np.flatnonzero(self._is_open).tolist(),
            "parts": [{"rows": part.rows, "tree": list(map(_node, part.nodes))} for part in self._proofs()],
        }

    def __repr__(self) -> str:
        place = "not attained" if self.x is None else f"at {self.x}"
        return f"<{self._problem.sense} {format_number(self.value)}, {place}>"


def _node(node: tuple[int, int] | dict[int, Fraction]) -> dict[str, Any]:
    if isinstance(node, dict):
        return {"multipliers": [[row, format_number(value)] for row, value in sorted(node.items())]}
    return {"row": node[0], "column": node[1]}


class Optimization:
    """An objective over a band that is not empty."""

    def __init__(
        self,
        composition: Composition,
        band: Band,
        labels: tuple[str, ...] | None,
        costs: list[Fraction],
        objective: Objective,
        sense: Sense,
    ) -> None:
        if objective not in ("linear", "max-min"):
            raise InputError(f'objective must be "linear" or "max-min", not {objective!r}')
        self.composition, self.objective, self.sense = composition, objective, sense
        self._band, self._labels, self._costs = band, labels, costs
        # Maximising turns the engine's direction over, and so does a complement.
        self._engine_lowers = (sense == "minimum") != composition.complements_unknown

    @cached_property
    def _linear_costs(self) -> Rationals:
        return optima.over_one_denominator(self._costs)

    def user_vector(self, values: Coded) -> FuzzyArray:
        """An x of the engine's, in the user's values and with its labels."""
        return user_unknowns(self.composition, values, self._labels)

    def value_of(self, x: FuzzyArray) -> Fraction:
        """The objective's value at a user's x."""
        if self.objective == "linear":
            return optima.weighted_sum(self._linear_costs, x.coded)
        return max(map(min, self._costs, x.tolist()))

    def solve(self, deadline: Deadline) -> Optimum:
        """The optimum. Raises `OptimumTimeLimitError` past the deadline."""
        if self.objective == "linear":
            return self._linear(deadline)
        try:
            return Optimum(self, deadline.run(lambda: abandonable(self._max_min, self._band.matrix)))
        except TimeLimitError as error:
            # The objective rises with x, so no member is beyond all zeros or all ones.
            x = self.user_vector(self._band.top)
            end = array([int(self.sense == "maximum")] * len(x))
            raise OptimumTimeLimitError(str(error), x, self.value_of(x), self.value_of(end)) from None

    def _linear(self, deadline: Deadline) -> Optimum:
        band, searches = self._band, []
        weights = self._linear_costs if self._engine_lowers else -self._linear_costs

        def search() -> None:
            searches.append(optima.LeastLinear(band, weights))
            searches[0].search()

        try:
            deadline.run(lambda: abandonable(search, band.matrix))
        except TimeLimitError as error:
            raise self._unfinished(str(error), searches, weights) from None
        return Optimum(self, searches[0].best(), searches[0].proofs)

    def _unfinished(
        self, reason: str, searches: list[optima.LeastLinear], weights: Rationals
    ) -> OptimumTimeLimitError:
        """The error for a search that was cut short, maybe before its set-up was done."""
        top = self._band.top
        bound = searches[0].lower_bound() if searches else sum(minimum(weights, 0).fractions())
        x = self.user_vector(optima.member_near(self._band, searches[0].best()) if searches else top)
        # The user's objective is ± the engine's, plus its value where the engine's x is 0.
        offset = sum(self._costs) if self.composition.complements_unknown else 0
        sign = 1 if self.sense == "minimum" else -1
        return OptimumTimeLimitError(reason, x, self.value_of(x), Fraction(offset + sign * bound))

    def _max_min(self) -> optima.Point:
        """The objective rises with the user's x, so one direction is settled by the set's extreme element."""
        band, costs = self._band, self._costs
        if not self._engine_lowers:
            return optima.Point(band.top, np.zeros(len(costs), bool))
        if self.sense == "minimum":
            return self._closed_if_as_good(optima.least_capped(band, costs))
        # One term makes the maximum, so it is enough to take one unknown as far as it goes.
        ends = band.covering.lowest()
        highest = self.user_vector(band.degrees(ends.ranks)).tolist()
        terms = [
            (min(c, x), c < x or not is_open)
            for c, x, is_open in zip(costs, highest, ends.is_open.tolist(), strict=True)
        ]
        return self._closed_if_as_good(optima.lowest_in(band, terms.index(max(terms))))

    def _closed_if_as_good(self, point: optima.Point) -> optima.Point:
        """A member with the same max-min value as an open point, if a small enough step leads to one."""
        if not point.is_open.any():
            return point
        value = self.value_of(self.user_vector(point.values))
        # Each open unknown goes to its top, but stops where its term would pass the value.
        level = 1 - value if self.composition.complements_unknown else value
        low, top = (each.exact().fractions() for each in (point.values, self._band.top))
        moved = [
            (min(high, level) if start < level else high) if is_open else start
            for start, high, is_open in zip(low, top, point.is_open.tolist(), strict=True)
        ]
        member = array(moved).coded
        is_as_good = self.value_of(self.user_vector(member)) == value
        return optima.Point(member, np.zeros(len(moved), bool)) if is_as_good else point
