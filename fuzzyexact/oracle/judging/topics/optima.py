"""The best value of an objective over a solution set, and the points that have it.

Any optimal point is right. A rounded point holds if some optimal point rounds to it, which is decided by
optimising again within the box that the rounding allows.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from fuzzyexact import reference
from fuzzyexact.equations.optimization import Optimum, Sense
from fuzzyexact.io import array
from fuzzyexact.io.arguments import costs_for
from fuzzyexact.oracle.judging.answers import Numbers, is_nothing, read_vector, stands_for
from fuzzyexact.oracle.judging.inputs import LIMITS, SYSTEM, Form
from fuzzyexact.oracle.judging.kinds import Kind
from fuzzyexact.oracle.judging.membership import require_degrees, require_right_side, slack_of, weigh_member
from fuzzyexact.oracle.judging.precision import ONE, ZERO, Precision
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.questions import Operation
from fuzzyexact.oracle.judging.spaces import Region
from fuzzyexact.oracle.judging.verdicts import Flaw, Refuted, Row, shown

PRICED_SYSTEM = Form("optima.toml", **SYSTEM.axes, costs="m")
PRICED_LIMITS = Form("optima.toml", **LIMITS.axes, costs="m")


class _Search:
    """One objective over one region, in one direction."""

    def __init__(self, problem: Problem, region: Region, sense: Sense) -> None:
        self.region, self.sense, self.objective = region, sense, problem.inputs.get("objective", "linear")
        self.costs = costs_for(problem["costs"].costs, problem.matrix("A"), int(problem.unknown == "right"))

    def _solve(self, region: Region) -> Optimum | None:
        if not (members := region.members):
            return None
        solve = members.minimize if self.sense == "minimum" else members.maximize
        return solve(self.costs, objective=self.objective)

    @cached_property
    def best(self) -> Optimum | None:
        """None if the region is empty."""
        return self._solve(self.region)

    def value_at(self, x: Row) -> Fraction:
        if self.objective == "linear":
            return sum(map(Fraction.__mul__, self.costs, x), ZERO)
        return max(map(min, self.costs, x))

    def beats(self, value: Fraction, other: Fraction) -> bool:
        return value < other if self.sense == "minimum" else value > other

    def good_member(self, rival: Fraction | None = None) -> Row:
        """An optimal point or, if there is none, a member near the open end that beats a rival value."""
        assert self.best
        if self.best.x is not None:
            return self.best.x.tolist()
        certificate = self.best.certificate()
        limit, open_ends = list(map(Fraction, certificate["x"])), set(certificate["approached"])
        step = self.region.step(limit)
        while True:
            x = self.region.toward_extreme(limit, (step * (j in open_ends) for j in range(len(limit))))
            if rival is None or self.beats(self.value_at(x), rival):
                return x
            step /= 10

    def refutation(self, flaw: Flaw, reason: str, rival: Fraction | None = None) -> Refuted:
        """A refutation whose witness is a good member."""
        x = self.good_member(rival)
        return Refuted(
            flaw, reason, f"{self.region.proof(x)}, and has the value {shown(self.value_at(x))}", x
        )

    def statement(self) -> str:
        """What the optimum is, as a clause."""
        assert self.best
        if self.best.is_attained():
            return f"the {self.sense} is {shown(self.best.value)}"
        return f"the {self.limit_name} is {shown(self.best.value)}, which is not attained"

    @property
    def limit_name(self) -> str:
        return "infimum" if self.sense == "minimum" else "supremum"

    def is_near_an_optimal_point(self, claimed: Numbers) -> bool:
        assert self.best
        region, identity = self.region, np.eye(len(claimed), dtype=int)
        if self.best.x is None:
            return False
        if stands_for(claimed, self.best.x.tolist()):
            return True
        # These further rows give back x itself, so their limits hold x within the slack of the claim.
        rows = 1 - identity if region.map.composition.complements_matrix else identity
        stacked = region.map._replace(matrix=array(region.map.matrix.tolist() + rows.tolist()))
        lower = region.lower + [max(value - slack, ZERO) for value, slack in claimed]
        upper = region.upper + [min(value + slack, ONE) for value, slack in claimed]
        near = self._solve(Region(stacked, lower, upper))
        return near is not None and near.is_attained() and near.value == self.best.value


@dataclass(frozen=True)
class _Goal:
    """A set and a direction. It is a value, so that a problem keeps one search for both of its operations."""

    region: Callable[[Problem], Region]
    sense: Sense

    def __call__(self, problem: Problem) -> _Search:
        return _Search(problem, self.region(problem), self.sense)


@dataclass(frozen=True)
class BestValue(Kind):
    """The optimum, attained or not, or nothing if the set is empty."""

    needs_search = True
    goal: _Goal

    def expected(self, problem: Problem) -> Fraction | None:
        best = problem.kept(self.goal).best
        return None if best is None else best.value

    def remark(self, problem: Problem) -> str:
        search = problem.kept(self.goal)
        is_limit = search.best and not search.best.is_attained()
        return f", as the {search.limit_name}, which is not attained" if is_limit else ""

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        search = problem.kept(self.goal)
        if is_nothing(answer):
            if search.best:
                raise search.refutation("missing", f"there is a {search.region.noun}: {search.statement()}")
            return True
        (number,) = read_vector(answer, 1, precision)
        if not search.best:
            raise Refuted("outside", f"there is no {search.region.noun}", search.region.emptiness())
        if number.admits(search.best.value):
            return number.value == search.best.value
        if search.beats(search.best.value, number.value):
            raise search.refutation(
                "not extreme", f"{search.statement()}, not {shown(number.value)}", number.value
            )
        raise search.refutation(
            "value", f"no {search.region.noun} reaches {shown(number.value)}: {search.statement()}"
        )


@dataclass(frozen=True)
class BestPoint(Kind):
    """Any member with the optimal value, or nothing if the set is empty or the optimum is not attained."""

    comparison, needs_search = "optimal", True
    goal: _Goal

    def expected(self, problem: Problem) -> Row | None:
        best = problem.kept(self.goal).best
        return None if best is None or best.x is None else best.x.tolist()

    def limits(self, problem: Problem) -> dict[str, Row]:
        return problem.kept(self.goal).region.limits

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        search = problem.kept(self.goal)
        region, best = search.region, search.best
        if is_nothing(answer):
            if best and best.is_attained():
                raise search.refutation("missing", f"there is an optimal point: {search.statement()}")
            return True
        claimed = read_vector(answer, region.size, precision)
        is_member, x = weigh_member(region, claimed, precision), require_degrees(claimed)
        if best is None:
            raise Refuted("outside", f"there is no {region.noun}", region.emptiness())
        value = search.value_at(x)
        if is_member and value == best.value:
            return True
        is_as_good = (
            precision.tolerance and best.is_attained() and abs(value - best.value) <= precision.tolerance
        )
        if not (is_as_good or (slack_of(claimed) and search.is_near_an_optimal_point(claimed))):
            rival = value if search.beats(best.value, value) else None
            reason = f"{shown(x)} is not optimal: it has the value {shown(value)}, and {search.statement()}"
            raise search.refutation("not extreme", reason, rival)
        require_right_side(region, x, slack_of(claimed))
        return False


def _confirmation(sense: Sense, part: int) -> Callable[..., Any]:
    """The value (part 0) or the point (part 1) from `reference`. An equation's b serves as both limits."""

    def confirm(A: Any, *inputs: Any, composition: str) -> Any:
        *limits, costs = inputs
        solve = reference.minimize if sense == "minimum" else reference.maximize
        best = solve(A, limits[0], limits[-1], costs.tolist(), composition)
        return best and best[part]

    return confirm


def _operations(pattern: str, form: Form, region: str, is_for_solvers: bool = True) -> list[Operation]:
    operations = []
    points: dict[Sense, str] = {"minimum": "minimizer", "maximum": "maximizer"}
    for sense, point in points.items():
        goal = _Goal(attrgetter(region), sense)
        for part, (name, kind) in enumerate([(sense, BestValue(goal)), (point, BestPoint(goal))]):
            confirm = _confirmation(sense, part) if is_for_solvers else None
            operations.append(Operation(pattern.format(name), form, kind, confirm))
    return operations


TABLE = [
    *_operations("{}", PRICED_SYSTEM, "solutions"),
    *_operations("{}_between", PRICED_LIMITS, "between"),
    *_operations("approximate_{}", PRICED_SYSTEM, "approximate_solutions", is_for_solvers=False),
]
