"""The search behind `brute_force`: try every vector that can matter.

As x_j moves, the term of a_ij and x_j is flat or follows one rising line, and it can jump only at x_j = a_ij.
So whether lower ≤ A∘x ≤ upper can change only where such a line meets a bound, or at a jump. Those points,
with 0 and 1, form a grid that holds every extremal member of the set.

Where terms jump, a set can come arbitrarily close to a point that it does not hold. The grid then also has a
point just beside each jump, nearer to it than to any other point. It stands for the whole open stretch there:
if it is the end of the set on the grid, the real set has an open end at the jump.

Everything is in the user's own values. Nothing here uses a residual, σ or the complement.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import pairwise, product
from operator import ge, le, mul
from typing import NamedTuple

from fuzzyexact.compositions import Composition
from fuzzyexact.reference.inputs import Row, Rows, transposed

ZERO, ONE = Fraction(0), Fraction(1)


class Definition(NamedTuple):
    """(A∘x)_i = outer_j term(a_ij, x_j). Where a term is not flat it is slope·x + offset, by `line(a)`."""

    outer: Callable[[Iterable[Fraction]], Fraction]
    term: Callable[[Fraction, Fraction], Fraction]
    line: Callable[[Fraction], tuple[Fraction, Fraction]]


DEFINITIONS = {
    "max-min": Definition(max, min, lambda a: (ONE, ZERO)),
    "min-max": Definition(min, max, lambda a: (ONE, ZERO)),
    "max-product": Definition(max, mul, lambda a: (a, ZERO)),
    "max-lukasiewicz": Definition(max, lambda a, x: max(a + x - 1, ZERO), lambda a: (ONE, a - 1)),
    "min-probabilistic-sum": Definition(min, lambda a, x: a + x - a * x, lambda a: (1 - a, a)),
    "min-bounded-sum": Definition(min, lambda a, x: min(a + x, ONE), lambda a: (ONE, a)),
    "min-godel": Definition(min, lambda a, x: ONE if a <= x else x, lambda a: (ONE, ZERO)),
    "min-goguen": Definition(
        min, lambda a, x: ONE if a <= x else x / a, lambda a: (1 / a, ZERO) if a else (ZERO, ONE)
    ),
    "min-lukasiewicz": Definition(min, lambda a, x: min(1 - a + x, ONE), lambda a: (ONE, 1 - a)),
    "max-epsilon": Definition(max, lambda a, x: x if a < x else ZERO, lambda a: (ONE, ZERO)),
}


class GridMap:
    """The map x ↦ A∘x of one matrix, and the least errors that it allows."""

    def __init__(self, A: Rows, composition: Composition) -> None:
        self.A, self.columns = A, transposed(A)
        self.outer, self.term, self.line = DEFINITIONS[composition.name]
        self.takes_maximum = self.outer is max
        self.can_jump = not composition.operator.is_continuous

    def image(self, x: Row) -> Row:
        """A∘x."""
        return [self.outer(map(self.term, row, x)) for row in self.A]

    def jumps(self, column: Row) -> Row:
        """The values of one unknown at which a term of its column may jump."""
        return column if self.can_jump else []

    def within(self, b: Row, tolerance: Fraction, only_row: int | None = None) -> "GridSet":
        """The x with ‖b − A∘x‖ ≤ tolerance. Rows other than `only_row` are held only from the outer side."""
        near = [tolerance] * len(b)
        loose = [tolerance if only_row in (None, i) else ONE for i in range(len(b))]
        under, over = (loose, near) if self.takes_maximum else (near, loose)
        return GridSet(self, list(map(Fraction.__sub__, b, under)), list(map(Fraction.__add__, b, over)))

    def tolerances(self, b: Row) -> Row:
        """Every value that the infimum of the error can take.

        Once each row is assigned the column that satisfies it, the unknowns are independent, and each trades
        rising errors against falling ones. Its best is on a flat part, at an end, at a crossing or at a jump.
        """
        found = {ZERO, ONE}
        for column in self.columns:
            for a, target in zip(column, b, strict=True):
                slope, offset = self.line(a)
                points = [ZERO, ONE, *self.jumps(column)]
                for (other_slope, other_offset), other_target in zip(map(self.line, column), b, strict=True):
                    if slope + other_slope:
                        points.append((target + other_target - offset - other_offset) / (slope + other_slope))
                found.update(abs(self.term(a, x) - target) for x in points if 0 <= x <= 1)
                # Beside a jump the term tends to the value of its line, which it need not take.
                found.update(abs(slope * x + offset - target) for x in self.jumps(column))
        return sorted(found)

    def least_tolerance(self, b: Row, only_row: int | None = None) -> Fraction:
        """Baaj's Definition 1: the infimum of the tolerances at which `within` is not empty."""

        def is_enough(tolerance: Fraction) -> bool:
            return not self.within(b, tolerance, only_row).is_empty()

        candidates = self.tolerances(b)
        first = bisect_left(candidates, True, key=is_enough)
        # If less is enough too, the infimum is the candidate before, and no x attains it.
        if first and is_enough((candidates[first - 1] + candidates[first]) / 2):
            return candidates[first - 1]
        return candidates[first]

    def nearest(self, b: Row) -> "GridSet":
        """The x whose error is the distance."""
        return self.within(b, self.least_tolerance(b))


class GridSet:
    """The set of x with lower ≤ A∘x ≤ upper, as its members on the grid.

    "Extreme" is greatest and "corner" is minimal if the composition takes a maximum; else lowest and maximal.
    """

    def __init__(self, mapping: GridMap, lower: Row, upper: Row) -> None:
        self.mapping, self.lower, self.upper = mapping, lower, upper
        points = list(map(self._points, mapping.columns))
        step = min(high - low for low, high in pairwise(sorted(set().union(*points)))) / 3
        self.beside: dict[Fraction, Fraction] = {}
        """For each grid point that stands for an open stretch, the jump that it lies beside."""
        self._options = []
        for column, values in zip(mapping.columns, points, strict=True):
            beside = {x: a for a in mapping.jumps(column) for x in (a - step, a + step) if 0 <= x <= 1}
            self.beside |= beside
            self._options.append(self._allowed(column, sorted(values | beside.keys())))

    def _points(self, column: Row) -> set[Fraction]:
        points = {ZERO, ONE, *self.mapping.jumps(column)}
        lines = map(self.mapping.line, column)
        for (slope, offset), *bounds in zip(lines, self.lower, self.upper, strict=True):
            points.update((bound - offset) / slope for bound in bounds if slope)
        return {x for x in points if 0 <= x <= 1}

    def _allowed(self, column: Row, values: Row) -> dict[Fraction, frozenset[int]]:
        """The values of one unknown that spoil no row, each with the rows that it satisfies."""
        # A maximum is in bounds when every term is ≤ upper and one is ≥ lower; a minimum, conversely.
        sides = (le, self.upper), (ge, self.lower)
        (respects, limits), (reaches, goals) = sides if self.mapping.takes_maximum else sides[::-1]
        allowed = {}
        for x in values:
            terms = [self.mapping.term(a, x) for a in column]
            if all(map(respects, terms, limits)):
                allowed[x] = frozenset(i for i, term in enumerate(terms) if reaches(term, goals[i]))
        return allowed

    def _satisfy_every_row(self, satisfied: Iterable[frozenset[int]]) -> bool:
        return len(frozenset[int]().union(*satisfied)) == len(self.lower)

    def is_empty(self) -> bool:
        """Whether no x is in bounds."""
        choices = product(*(set(option.values()) for option in self._options))
        return not any(map(self._satisfy_every_row, choices))

    def members(self) -> Iterator[Row]:
        """The grid points that are in the set."""
        for choice in product(*(option.items() for option in self._options)):
            if self._satisfy_every_row(rows for _, rows in choice):
                yield [x for x, _ in choice]

    def images(self) -> Iterator[Row]:
        """A∘x for each member x."""
        return map(self.mapping.image, self.members())

    def extreme(self, vectors: Iterable[Row]) -> Row | None:
        """The greatest (or lowest) of the members or of the images. None if there are none."""
        found = list(vectors)
        if not found:
            return None
        extreme = [self.mapping.outer(values) for values in transposed(found)]
        if extreme not in found or self.is_open(extreme):
            raise AssertionError("the set has no extreme element, against Sanchez's theorem")
        return extreme

    def corners(self, vectors: Iterable[Row]) -> Rows:
        """The minimal (or maximal) ones of the members or of the images, with those that mark open ends."""
        beats = le if self.mapping.takes_maximum else ge
        kept: Rows = []
        for x in sorted(vectors, reverse=not self.mapping.takes_maximum):
            if not any(all(map(beats, other, x)) for other in kept):
                kept.append(x)
        return sorted(kept)

    def closed_corners(self, vectors: Iterable[Row]) -> Rows:
        """The corners that are minimal (or maximal) in the real set, and not only on the grid."""
        return [x for x in self.corners(vectors) if not self.is_open(x)]

    def is_open(self, x: Row) -> bool:
        """Whether some entry of x stands for an open stretch."""
        return any(value in self.beside for value in x)

    def limit(self, x: Iterable[Fraction]) -> Row:
        """x with each entry that stands for an open stretch moved to the end of that stretch."""
        return [self.beside.get(value, value) for value in x]
