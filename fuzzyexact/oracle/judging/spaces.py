"""The sets that answers are about, each able to show by hand why a vector is in it or not."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from fuzzyexact.arrays import FuzzyArray
from fuzzyexact.compositions import Composition
from fuzzyexact.equations import Solutions, System, compose, solve_inequalities
from fuzzyexact.oracle.judging.precision import ONE, ZERO
from fuzzyexact.oracle.judging.verdicts import Row, listed, shown
from fuzzyexact.reference.brute_force import DEFINITIONS


class Map(NamedTuple):
    """x ↦ A∘x, and the words to speak of it."""

    kind: Composition
    matrix: FuzzyArray
    pattern: str = "A∘{}"
    """How the user writes it, such as "{}∘A"."""

    def __call__(self, x: Row) -> Row:
        return compose(self.matrix, x, self.kind.name).tolist()

    def working(self, x: Row, i: int, name: str = "x") -> str:
        """One entry of the image, term by term."""
        outer, term, _ = DEFINITIONS[self.kind.name]
        terms = list(map(term, self.matrix[i], x))
        total = f"{outer.__name__}({listed(list(map(shown, terms)))}) = " if len(terms) > 1 else ""
        line = "row" if self.pattern.endswith("{}") else "column"
        return f"{line} {i + 1} of {self.pattern.format(name)} is {total}{shown(outer(terms))}"

    def sided(self, plain: Any, mirrored: Any) -> Any:
        return mirrored if self.kind.complements_vectors else plain

    def inside(self, x: Row, y: Row) -> bool:
        """Whether x ≤ y or, for min-max, x ≥ y: whether x is further than y from the extreme corner."""
        return all(map(self.sided(Fraction.__le__, Fraction.__ge__), x, y))

    def limit(self, c: Row) -> Row:
        """The greatest x with A∘x ≤ c or, for min-max, the lowest with A∘x ≥ c."""
        lower, upper = self.sided((None, c), (c, None))
        return solve_inequalities(self.matrix, lower, upper, self.kind.name).extreme().tolist()

    def limit_is(self, c: Row) -> str:
        side, sign = self.sided(("greatest", "≤"), ("lowest", "≥"))
        return f"the {side} x with {self.pattern.format('x')} {sign} {shown(c)} is {shown(self.limit(c))}"


class Space(ABC):
    """A set with one extreme element (the greatest, or the lowest for min-max) and finitely many corners."""

    map: Map
    noun: str
    size: int

    @property
    @abstractmethod
    def extreme(self) -> Row | None: ...

    @abstractmethod
    def corners(self) -> Iterator[FuzzyArray]:
        """The minimal elements, or the maximal ones for min-max."""

    @abstractmethod
    def fault(self, vector: Row) -> str | None:
        """Why a vector of degrees is not in the set, or None if it is."""

    @abstractmethod
    def proof(self, vector: Row) -> str:
        """Why a member is one."""


class Region(Space):
    """{x : lower ≤ A∘x ≤ upper}."""

    def __init__(self, map: Map, lower: Row, upper: Row, noun: str = "solution", note: str = "") -> None:
        self.map, self.lower, self.upper, self.noun, self.note = map, lower, upper, noun, note
        self.size = map.matrix.shape[1]

    @cached_property
    def solutions(self) -> Solutions:
        return solve_inequalities(self.map.matrix, self.lower, self.upper, self.map.kind.name)

    @cached_property
    def extreme(self) -> Row | None:
        return self.solutions.extreme().tolist() if self.solutions else None

    def corners(self) -> Iterator[FuzzyArray]:
        return self.solutions.corners()

    @property
    def limits(self) -> dict[str, Row]:
        return {"lower": self.lower, "upper": self.upper}

    def within(self, error: Fraction, noun: str = "solution") -> "Region":
        lower, upper = [max(v - error, ZERO) for v in self.lower], [min(v + error, ONE) for v in self.upper]
        return Region(
            self.map, lower, upper, noun, f", with an error of {shown(error)} allowed" * bool(error)
        )

    def missed(self, image: Row, tolerance: Fraction = ZERO) -> tuple[int, str] | None:
        """The first row that is out of its limits by more than the tolerance, and how."""
        for i, (value, low, high) in enumerate(zip(image, self.lower, self.upper, strict=True)):
            if not low <= value <= high and not low - tolerance <= value <= high + tolerance:
                side, limit = ("below", low) if value < low else ("above", high)
                return i, f"{'not' if low == high else side} {shown(limit)}{self.note}"
        return None

    def fault(self, vector: Row, tolerance: Fraction = ZERO) -> str | None:
        miss = self.missed(self.map(vector), tolerance)
        return f"{self.map.working(vector, miss[0])}, {miss[1]}" if miss else None

    def proof(self, vector: Row) -> str:
        image = self.map(vector)
        limits = "" if self.lower == self.upper else f", between {shown(self.lower)} and {shown(self.upper)}"
        return f"x = {shown(vector)} gives {self.map.pattern.format('x')} = {shown(image)}{limits}"

    def emptiness(self) -> str:
        """Why an empty region is: even the best candidate fails."""
        bound = self.map.sided(self.upper, self.lower)
        return f"{self.map.limit_is(bound)}, and even there {self.fault(self.map.limit(bound))}"


class Approximations(Space):
    """C_b: the vectors A∘x at distance Δ from b."""

    noun = "Chebyshev approximation"

    def __init__(self, system: System[Any], approximate_solutions: Region) -> None:
        self._system, self._region = system, approximate_solutions
        self.map, self.size = approximate_solutions.map, len(system.b)

    @cached_property
    def extreme(self) -> Row:
        return self._system.extreme_approximation().tolist()

    def corners(self) -> Iterator[FuzzyArray]:
        return self._system.corner_approximations()

    def fault(self, vector: Row) -> str | None:
        if miss := self._region.missed(vector):
            return f"entry {miss[0] + 1} is {shown(vector[miss[0]])}, {miss[1]}"
        attaining = Region(self.map, vector, vector)
        return None if attaining.solutions else f"no x gives it: {attaining.emptiness()}"

    def proof(self, vector: Row) -> str:
        return self._region.proof(self.map.limit(vector))


class CornerSources(Space):
    """The approximate solutions whose image is a minimal approximation. Its corners are Λ_b,min."""

    def __init__(self, system: System[Any], approximate_solutions: Region) -> None:
        self._system, self._region = system, approximate_solutions
        self.map, self.size = approximate_solutions.map, approximate_solutions.size
        self.noun = f"solution of a {self.map.sided('minimal', 'maximal')} approximation"

    @property
    def extreme(self) -> Row | None:
        return self._region.extreme

    def corners(self) -> Iterator[FuzzyArray]:
        return self._system.solutions_of_corner_approximations()

    def fault(self, vector: Row) -> str | None:
        if fault := self._region.fault(vector):
            return fault
        image = self.map(vector)
        images = (c.tolist() for c in self._system.corner_approximations())
        best = next(c for c in images if self.map.inside(c, image))
        return None if best == image else f"it gives {shown(image)}, but {self.proof(self.map.limit(best))}"

    def proof(self, vector: Row) -> str:
        return self._region.proof(vector)
