"""The sets that answers are about. The library computes them; this adds reasons to check by hand."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, NamedTuple, TypeVar

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import Composition
from fuzzyexact.equations import Solutions, System, compose, solve_inequalities
from fuzzyexact.oracle.judging.precision import ONE, ZERO
from fuzzyexact.oracle.judging.verdicts import Row, listed, shown
from fuzzyexact.reference.brute_force import DEFINITIONS

Choice = TypeVar("Choice")

_ON_OPEN_END = ": it lies on an open end of the set, where the image jumps"


def small_step(values: Iterable[Fraction]) -> Fraction:
    """A power of ten so small that two of the values, or 0 or 1, cannot meet if each moves by it."""
    gap = min(high - low for low, high in pairwise(sorted({ZERO, ONE, *values})))
    step = Fraction(1, 100)
    while 2 * step >= gap:
        step /= 10
    return step


class Map(NamedTuple):
    """x ↦ A∘x, and the words to speak of it."""

    composition: Composition
    matrix: FuzzyArray
    pattern: str = "A∘{}"
    """How the user writes it, such as "{}∘A"."""

    def __call__(self, x: Row) -> Row:
        return compose(self.matrix, x, self.composition.name).tolist()

    @property
    def jumps(self) -> bool:
        """Whether the image can jump as x moves, so that sets can have open ends."""
        return not self.composition.operator.is_continuous

    def working(self, x: Row, row: int, name: str = "x") -> str:
        """One entry of the image, term by term."""
        definition = DEFINITIONS[self.composition.name]
        terms, outer = list(map(definition.term, self.matrix[row], x)), definition[0]
        total = f"{outer.__name__}({listed(list(map(shown, terms)))}) = " if len(terms) > 1 else ""
        line = "row" if self.pattern.endswith("{}") else "column"
        return f"{line} {row + 1} of {self.pattern.format(name)} is {total}{shown(outer(terms))}"

    def sided(self, under_max: Choice, under_min: Choice) -> Choice:
        """The first under a max-… composition, and the second under a min-… one."""
        return under_min if self.composition.complements_vectors else under_max

    def inside(self, inner: Row, outer: Row, slack: Fraction = ZERO) -> bool:
        """Whether inner ≤ outer or, under min-…, inner ≥ outer, allowing each entry some slack."""
        return all(
            low <= high + slack for low, high in zip(*self.sided((inner, outer), (outer, inner)), strict=True)
        )

    def limit(self, bound: Row) -> Row:
        """The greatest x with A∘x ≤ bound or, under min-…, the lowest with A∘x ≥ bound."""
        lower, upper = (None, bound) if not self.composition.complements_vectors else (bound, None)
        return solve_inequalities(self.matrix, lower, upper, self.composition.name).extreme().tolist()

    def limit_is(self, bound: Row) -> str:
        """`limit` as a sentence."""
        side, sign, image = self.composition.extreme_name, self.sided("≤", "≥"), self.pattern.format("x")
        return f"the {side} x with {image} {sign} {shown(bound)} is {shown(self.limit(bound))}"


class _Ends(NamedTuple):
    """The two ends of a set that is not a `Solutions`, under the same names."""

    extreme: Callable[[], FuzzyArray]
    corners: Callable[[], Iterator[FuzzyArray]]


class Space(ABC):
    """A set with one extreme element (the greatest, or the lowest under min-…) and finitely many corners."""

    map: Map
    noun: str
    size: int

    @property
    @abstractmethod
    def members(self) -> Solutions | _Ends | None:
        """The set as the library gives it. It is false if it is empty."""

    @cached_property
    def extreme(self) -> Row | None:
        """The extreme element as an answer gives it: in Fractions, or None if the set is empty."""
        return self.members.extreme().tolist() if self.members else None

    @abstractmethod
    def fault(self, vector: Row, slack: Fraction = ZERO) -> str | None:
        """Why a vector of degrees is not in the set, or None if it misses by no more than the slack."""

    @abstractmethod
    def proof(self, vector: Row) -> str:
        """Why a member is one."""

    @abstractmethod
    def past(self, member: Row) -> Row | None:
        """Where the map jumps, a member below this one (above, under min-…), unless it is a corner.

        Toward an open end there is no corner, so the list of corners cannot always supply such a member.
        """

    @abstractmethod
    def remark(self, outsider: Row, slack: Fraction = ZERO) -> str:
        """A clause that says so if a jump keeps a vector out of the set, and otherwise nothing."""


class Region(Space):
    """The reasons for {x : lower ≤ A∘x ≤ upper}."""

    def __init__(
        self, map: Map, lower: Row, upper: Row, noun: str = "solution", error: Fraction = ZERO
    ) -> None:
        self.map, self.lower, self.upper, self.noun = map, lower, upper, noun
        self.error = error
        """By how much the limits are wider than the targets that the user gave."""
        self.size = map.matrix.shape[1]

    @cached_property
    def members(self) -> Solutions:
        return solve_inequalities(self.map.matrix, self.lower, self.upper, self.map.composition.name)

    @property
    def limits(self) -> dict[str, Row]:
        """The limits on the image, by name."""
        return {"lower": self.lower, "upper": self.upper}

    def within(self, error: Fraction, noun: str = "solution") -> "Region":
        """The region whose limits are wider by an error."""
        lower = [max(limit - error, ZERO) for limit in self.lower] if error else list(self.lower)
        upper = [min(limit + error, ONE) for limit in self.upper] if error else list(self.upper)
        return Region(self.map, lower, upper, noun, error)

    def step(self, *vectors: Row) -> Fraction:
        """A move too small to pass an entry of the matrix, a limit or an entry of the vectors.

        Under an operator that jumps, those are the only values at which membership can change.
        """
        entries = self.map.matrix.coded.distinct()[0].exact().fractions()
        return small_step(chain(entries, self.lower, self.upper, *vectors))

    def toward_extreme(self, vector: Row, reaches: Iterable[Fraction]) -> Row:
        """Of the vectors within reach of this one in each entry, a member if any is. The set is not empty."""
        entries = zip(vector, reaches, self.extreme or [], strict=True)
        return [min(max(goal, value - reach), value + reach) for value, reach, goal in entries]

    @cached_property
    def infimum(self) -> str:
        """A sentence, if the set is empty although any wider limits can be met. Otherwise nothing."""
        if self.map.jumps and not self.members and self.within(self.step()).members:
            return f"the error {shown(self.error)} is an infimum that no x attains"
        return ""

    def remark(self, outsider: Row, slack: Fraction = ZERO) -> str:
        if not self.map.jumps or not self.members:
            return self.infimum and f", and there is none: {self.infimum}"
        step = self.step(outsider)
        if not self.fault(self.toward_extreme(outsider, [step] * self.size)):
            return _ON_OPEN_END
        if self.fault(outsider, slack) and not self.fault(self.toward_extreme(outsider, [slack] * self.size)):
            return ": it lies on the wrong side of a jump"
        return ""

    def lowered(self, vector: Row) -> Iterator[Row]:
        """The vector with each entry in turn a small step lower (higher, under min-…), if it can be."""
        step = self.step(vector) * self.map.sided(-1, 1)
        moved = ([*vector[:j], value + step, *vector[j + 1 :]] for j, value in enumerate(vector))
        return (each for each in moved if min(each) >= 0 and max(each) <= 1)

    def past(self, member: Row) -> Row | None:
        return next((x for x in self.lowered(member) if not self.fault(x)), None)

    def missed(self, image: Row, slack: Fraction = ZERO) -> tuple[int, str] | None:
        """The row that is furthest out of its limits and how, if that is further than the slack.

        The first row that is out would not do for a witness, since it may be out by rounding alone.
        """
        misses = {
            row: max(low - value, value - high)
            for row, (value, low, high) in enumerate(zip(image, self.lower, self.upper, strict=True))
            if not low <= value <= high
        }
        row = max(misses, key=misses.__getitem__, default=None)
        if row is None or misses[row] <= slack:
            return None
        low, high = self.lower[row], self.upper[row]
        side, limit = ("below", low) if image[row] < low else ("above", high)
        note = f", with an error of {shown(self.error)} allowed" * bool(self.error)
        return row, f"{'not' if low == high else side} {shown(limit)}{note}"

    def fault(self, vector: Row, slack: Fraction = ZERO) -> str | None:
        miss = self.missed(self.map(vector), slack)
        return f"{self.map.working(vector, miss[0])}, {miss[1]}" if miss else None

    def proof(self, vector: Row) -> str:
        image = self.map(vector)
        limits = "" if self.lower == self.upper else f", between {shown(self.lower)} and {shown(self.upper)}"
        return f"x = {shown(vector)} gives {self.map.pattern.format('x')} = {shown(image)}{limits}"

    def emptiness(self) -> str:
        """Why an empty region is empty: even the best candidate fails."""
        bound = self.map.sided(self.upper, self.lower)
        return f"{self.map.limit_is(bound)}, and even there {self.fault(self.map.limit(bound))}"


class Approximations(Space):
    """C_b: the vectors A∘x at distance Δ from b."""

    noun = "Chebyshev approximation"

    def __init__(self, system: System[Any], approximate_solutions: Region) -> None:
        self._system, self._region = system, approximate_solutions
        self.map, self.size = approximate_solutions.map, len(system.b)

    @property
    def members(self) -> _Ends | None:
        system = self._system
        if not system.distance_is_attained():
            return None
        if not system.distance():  # Only b is at distance 0 from b, so there is nothing to search for.
            return _Ends(lambda: system.b, lambda: iter([system.b]))
        return _Ends(system.extreme_approximation, system.corner_approximations)

    def fault(self, vector: Row, slack: Fraction = ZERO) -> str | None:
        if miss := self._region.missed(vector, slack):
            return f"entry {miss[0] + 1} is {shown(vector[miss[0]])}, {miss[1]}"
        attaining = Region(self.map, vector, vector)
        return None if attaining.within(slack).members else f"no x gives it: {attaining.emptiness()}"

    def proof(self, vector: Row) -> str:
        return self._region.proof(self.map.limit(vector))

    def past(self, member: Row) -> Row | None:
        images = (self.map(self.map.limit(bound)) for bound in self._region.lowered(member))
        return next((image for image in images if not self._region.missed(image)), None)

    def remark(self, outsider: Row, slack: Fraction = ZERO) -> str:
        if not self.members:
            return self._region.remark(outsider)
        is_open_end = not self._region.missed(outsider) and Region(self.map, outsider, outsider).infimum
        return _ON_OPEN_END if is_open_end else ""


class CornerSources(Space):
    """The approximate solutions whose image is a minimal approximation. Its corners are Λ_b,min."""

    def __init__(self, system: System[Any], approximate_solutions: Region) -> None:
        self._system, self._region = system, approximate_solutions
        self.map, self.size = approximate_solutions.map, approximate_solutions.size
        self.noun = f"solution of a {self.map.composition.corner_name} approximation"

    @property
    def members(self) -> _Ends | None:
        ends = _Ends(self._region.members.extreme, self._system.solutions_of_corner_approximations)
        return ends if self._system.distance_is_attained() else None

    def fault(self, vector: Row, slack: Fraction = ZERO) -> str | None:
        if fault := self._region.fault(vector, slack):
            return fault
        image = self.map(vector)
        corners = (corner.tolist() for corner in self._system.corner_approximations())
        best = next((corner for corner in corners if self.map.inside(corner, image, slack)), None)
        if best and self.map.inside(image, best, slack):
            return None
        best = best or Approximations(self._system, self._region).past(image)
        if best is None:  # The image misses its limits, though by no more than the slack.
            return self._region.fault(vector)
        return f"it gives {shown(image)}, but {self.proof(self.map.limit(best))}"

    def proof(self, vector: Row) -> str:
        return self._region.proof(vector)

    def past(self, member: Row) -> Row | None:
        return self._region.past(member)

    def remark(self, outsider: Row, slack: Fraction = ZERO) -> str:
        return self._region.remark(outsider, slack) if self._region.fault(outsider) else ""
