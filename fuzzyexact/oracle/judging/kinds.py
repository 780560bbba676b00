"""The kinds of answer that have one right value, or are judged by a property."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.arrays.axes import order_of
from fuzzyexact.arrays.rationals import Array
from fuzzyexact.errors import InputError
from fuzzyexact.io import array
from fuzzyexact.oracle.judging.answers import (
    Numbers,
    is_nothing,
    read_matrix,
    read_truth,
    read_vector,
    stands_for,
    values_of,
)
from fuzzyexact.oracle.judging.membership import (
    denied,
    outsider,
    require_degrees,
    require_member,
    require_right_side,
    slack_of,
    snapped,
    weigh_member,
)
from fuzzyexact.oracle.judging.precision import ZERO, Number, Precision
from fuzzyexact.oracle.judging.problems import Problem
from fuzzyexact.oracle.judging.spaces import Region, Space
from fuzzyexact.oracle.judging.verdicts import Answer, Refuted, Row, listed, shown
from fuzzyexact.reference.inputs import transposed

Place = tuple[int, ...]

_FLOAT_ERROR = 2.0**-50  # More than reading, rounding and subtracting two degrees in float64 can lose.


class Kind(ABC):
    """A kind of answer, which knows the right one and how to weigh another against it."""

    comparison: ClassVar[str] = "equal"
    """How a test in another language compares an answer with the expected one."""
    lists: ClassVar[bool] = False
    """Whether the answer can be exponentially long."""

    @abstractmethod
    def expected(self, problem: Problem) -> Answer:
        """The right answer, or one of them, in Fractions."""

    @abstractmethod
    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        """Whether an answer holds exactly, rather than at the precision. Raises `Refuted` if neither."""

    @property
    def needs_search(self) -> bool:
        """Whether a sound solver may take exponential time, so that it is asked easy problems only."""
        return self.lists

    def remark(self, problem: Problem) -> str:
        """A clause for the verdict on a right answer that could be misread."""
        return ""

    def limits(self, problem: Problem) -> object:
        """Where many answers are right, the limits on their images that a test vector gives."""
        return None


def _wrong(claimed: Numbers, right: Array) -> list[tuple[Place, Number, Fraction]]:
    cells = zip(np.ndindex(right.shape), claimed, right.flat, strict=True)
    return [(place, number, value) for place, number, value in cells if not number.admits(value)]


def _differences(wrong: list[tuple[Place, Number, Fraction]]) -> str:
    def one(place: Place, claimed: Number, right: Fraction) -> str:
        where = ", ".join(str(i + 1) for i in place)
        subject = "the value" if not place else f"entry {where}" if len(place) == 1 else f"entry ({where})"
        return f"{subject} is {shown(right)}, not {shown(claimed.value)}"

    return listed([one(*each) for each in wrong[:5]], 4, "; ")


@dataclass(frozen=True)
class Values(Kind):
    """A number, a vector or a matrix. `explain` gives the witness for a wrong value at a place."""

    compute: Callable[[Problem], FuzzyArray | Fraction | list[Any]]
    explain: Callable[[Problem, Place, Fraction], str]

    def expected(self, problem: Problem) -> Answer:
        right = self.compute(problem)
        return right.tolist() if isinstance(right, FuzzyArray) else right

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        right = self.compute(problem)
        if isinstance(right, FuzzyArray) and _floats_agree(answer, right, precision):
            return bool(answer.min() >= 0 and answer.max() <= 1 and array(answer) == right)
        exact = np.array(right, object)
        if exact.ndim == 2:
            claimed = [cell for row in read_matrix(answer, exact.shape, precision) for cell in row]
        else:
            claimed = read_vector(answer, exact.size, precision)
        if isinstance(right, FuzzyArray) and any(right.labels):
            claimed = [claimed[position] for position in _positions(answer, right).flat]
        if wrong := _wrong(claimed, exact):
            place, number, _ = wrong[0]
            is_degree = 0 <= number.value <= 1
            witness = self.explain(problem, place, number.value) if is_degree else "a degree lies in [0, 1]"
            raise Refuted("value" if is_degree else "range", _differences(wrong), witness)
        return values_of(claimed) == list(exact.flat)


def _positions(answer: Any, right: FuzzyArray) -> Array:
    """Where each right entry stands in the answer. Labels decide that on each axis where they pair up."""
    positions = np.arange(right.size).reshape(right.shape)
    for axis, labels in enumerate(right.axis_labels):
        with suppress(InputError):
            given = array(answer)
            if given.shape == right.shape and (order := order_of(given.axis_labels[axis], labels, "", "")):
                positions = positions.take(order, axis)
    return positions


def _floats_agree(answer: Any, right: FuzzyArray, precision: Precision) -> bool:
    """A sufficient test that spares a large float answer from becoming Fractions."""
    if not (isinstance(answer, np.ndarray) and answer.dtype == np.float64 and answer.shape == right.shape):
        return False
    return bool((abs(answer - right.to_numpy()) < float(precision.tolerance) - _FLOAT_ERROR).all())


@dataclass(frozen=True)
class LeastError(Values):
    """A number that is the infimum of an error."""

    is_attained: Callable[[Problem], bool]

    def remark(self, problem: Problem) -> str:
        return "" if self.is_attained(problem) else ", as an infimum that is not attained"


@dataclass(frozen=True)
class Bounded(Kind):
    """A figure that the inputs confine to an interval, without fixing it."""

    bounds: Callable[[Problem], tuple[Fraction, Fraction]]
    why: str

    def expected(self, problem: Problem) -> str:
        return "between {:.5g} and {:.5g}".format(*map(float, self.bounds(problem)))

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        (number,), (low, high) = read_vector(answer, 1, precision), self.bounds(problem)
        if not number.admits(min(max(number.value, low), high)):
            raise Refuted("value", f"{shown(number.value)} is not {self.expected(problem)}", self.why)
        return low == number.value == high


@dataclass(frozen=True)
class Solvable(Kind):
    """Whether a region has a member."""

    region: Callable[[Problem], Region]

    def expected(self, problem: Problem) -> bool:
        return self.region(problem).extreme is not None

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        region, claimed = self.region(problem), read_truth(answer)
        if region.extreme is not None and not claimed:
            raise denied(region, region.extreme)
        if region.extreme is None and claimed:
            why = region.infimum and f": {region.infimum}"
            raise Refuted("outside", f"there is no {region.noun}{why}", region.emptiness())
        return True


@dataclass(frozen=True)
class Extreme(Kind):
    """The greatest member of a set (the lowest for min-max), or nothing if it is empty."""

    space: Callable[[Problem], Space]

    def expected(self, problem: Problem) -> Row | None:
        return self.space(problem).extreme

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        space = self.space(problem)
        right = space.extreme
        if not is_nothing(answer):
            return self._weigh_vector(space, read_vector(answer, space.size, precision), precision)
        if right is not None:
            raise denied(space, right)
        return True

    def _weigh_vector(self, space: Space, claimed: Numbers, precision: Precision) -> bool:
        right = space.extreme or []
        if right and stands_for(claimed, right):
            require_right_side(space, require_degrees(claimed), slack_of(claimed))
            return values_of(claimed) == right
        meant = snapped(claimed, [{value} for value in right] or [set()] * space.size)
        # If there is an extreme, a vector that misses the set only by rounding is wrong in another way.
        require_member(space, meant, slack_of(claimed) if right else ZERO)
        wrong = _wrong(claimed, np.array(right, object))
        reason = f"{shown(meant)} is not the {space.map.composition.extreme_name}: {_differences(wrong)}"
        raise Refuted("not extreme", reason, space.proof(right), right)


@dataclass(frozen=True)
class Member(Extreme):
    """Any member of a region, or nothing if it is empty. A tolerance applies to its image."""

    comparison = "property"
    space: Callable[[Problem], Region]

    def _weigh_vector(self, space: Any, claimed: Numbers, precision: Precision) -> bool:
        is_exact = weigh_member(space, claimed, precision)
        require_right_side(space, require_degrees(claimed), slack_of(claimed))
        return is_exact

    def limits(self, problem: Problem) -> dict[str, Row]:
        """The limits within which the image of a right answer lies."""
        return self.space(problem).limits


class Approximation(Kind):
    """Any Chebyshev approximation of b."""

    comparison = "property"

    def expected(self, problem: Problem) -> Row | None:
        return problem.approximations.extreme

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        space, band = problem.approximations, problem.approximate_solutions
        if is_nothing(answer) and not space.members:
            return True
        claimed = read_vector(answer, space.size, precision)
        c = require_degrees(claimed)
        if not (fault := space.fault(c)):
            return c == values_of(claimed)
        lower = [max(low, v - slack) for low, (v, slack) in zip(band.lower, claimed, strict=True)]
        upper = [min(high, v + slack) for high, (v, slack) in zip(band.upper, claimed, strict=True)]
        if Region(space.map, lower, upper).members and not space.remark(c):
            return False
        raise outsider(space, c, space.fault(c, slack_of(claimed)) or fault)


class Weights(Kind):
    """Any matrix whose learning error is μ, or nothing if μ is not attained."""

    comparison = "property"

    def expected(self, problem: Problem) -> list[Row] | None:
        return problem.oriented(problem.fit.weights).tolist() if problem.fit.distance_is_attained() else None

    def weigh(self, problem: Problem, answer: Any, precision: Precision) -> bool:
        if is_nothing(answer):
            if right := self.expected(problem):
                witness = f"the weights {shown(right)} have the error {shown(problem.fit.error)}"
                raise Refuted("missing", "there are best weights", witness)
            return True
        shape = len(problem.outputs), problem.outputs[0].size
        if problem.unknown == "left":
            rows = transposed(read_matrix(answer, shape[::-1], precision))
        else:
            rows = read_matrix(answer, shape, precision)
        # An output that repeats the targets and the weights of the one before it has the same verdict.
        given = list(zip(problem.outputs, rows, strict=True))
        pairs = [
            (self._region(problem, k), rows[k]) for k in range(len(rows)) if not k or given[k] != given[k - 1]
        ]
        # If μ is not attained, the output to blame goes first, since that says most.
        pairs.sort(key=lambda pair: not pair[0].infimum)
        exact = [weigh_member(region, row, precision) for region, row in pairs]
        for region, row in pairs:
            require_right_side(region, require_degrees(row), slack_of(row))
        return all(exact)

    def limits(self, problem: Problem) -> list[dict[str, Row]]:
        """For each output, the limits within which X∘w lies for right weights w."""
        return [self._region(problem, k).limits for k in range(len(problem.outputs))]

    def _region(self, problem: Problem, k: int) -> Region:
        return problem.outputs[k].within(
            problem.learning_error, f"best choice of weights x for output {k + 1}"
        )
