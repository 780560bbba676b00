"""Answers straight from the definitions, by trying every vector that can matter. For about 4×4 and less.

Nothing here uses an implication, F, σ or the complement. A term T(a, x) is flat or follows one rising line,
so whether lower ≤ A∘x ≤ upper can change only where such a line meets a bound. Those points, with 0 and 1,
form a grid that holds every extremal member of the set. Each function mirrors its namesake in `reference`.

>>> distance([[0.5], [0.21]], [0.58, 0.05])
Fraction(4, 25)
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import product
from operator import ge, le, mul
from typing import Any, NamedTuple

from fuzzyexact.reference.inputs import (
    Row,
    Rows,
    chosen,
    matrix_and_columns,
    matrix_and_vectors,
    require_side,
    transposed,
)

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
}


class _Search:
    """One matrix. "Top" is greatest and "bottom" is minimal; for min-max, lowest and maximal."""

    def __init__(self, A: Rows, composition: str, mirrored: bool | None = None) -> None:
        self.A, self.columns = A, transposed(A)
        self.outer, self.term, self.line = chosen(DEFINITIONS, composition)
        self.rising = self.outer is max
        if mirrored is not None:
            require_side(composition, mirrored=mirrored)

    def image(self, x: Row) -> Row:
        return [self.outer(map(self.term, row, x)) for row in self.A]

    def grid(self, column: Row, lower: Row, upper: Row) -> Row:
        points = {ZERO, ONE}
        for (slope, offset), *levels in zip(map(self.line, column), lower, upper, strict=True):
            points.update((level - offset) / slope for level in levels if slope)
        return sorted(x for x in points if 0 <= x <= 1)

    def members(self, lower: Row, upper: Row) -> Iterator[Row]:
        """The grid points x with lower ≤ A∘x ≤ upper."""
        # A maximum is in bounds when every term is ≤ upper and one is ≥ lower; a minimum, conversely.
        (all_do, limit), (one_does, goal) = ((le, upper), (ge, lower))[:: 1 if self.rising else -1]
        options: list[list[tuple[Fraction, set[int]]]] = []
        for column in self.columns:
            options.append([])
            for x in self.grid(column, lower, upper):
                terms = [self.term(a, x) for a in column]
                if all(map(all_do, terms, limit)):
                    options[-1].append((x, {i for i, t in enumerate(terms) if one_does(t, goal[i])}))
        for choice in product(*options):
            if len(set().union(*(rows for _, rows in choice))) == len(self.A):
                yield [x for x, _ in choice]

    def top(self, vectors: Iterable[Row]) -> Row | None:
        found = list(vectors)
        if not found:
            return None
        top = [self.outer(values) for values in transposed(found)]
        if top not in found:
            raise AssertionError("the set has no extreme element, against Sanchez's theorem")
        return top

    def bottom(self, vectors: Iterable[Row]) -> Rows:
        beats = le if self.rising else ge
        kept: Rows = []
        for x in sorted(vectors, reverse=not self.rising):
            if not any(all(map(beats, y, x)) for y in kept):
                kept.append(x)
        return sorted(kept)

    def tolerances(self, b: Row) -> Row:
        """Every value that a least error can take.

        Once each row is assigned the column that satisfies it, the unknowns are independent, and each
        trades rising errors against falling ones. Its best is on a flat part, at an end, or at a crossing.
        """
        found = {ZERO, ONE}
        for column in self.columns:
            for a, target in zip(column, b, strict=True):
                slope, offset = self.line(a)
                points = [ZERO, ONE]
                for (slope2, offset2), target2 in zip(map(self.line, column), b, strict=True):
                    if slope + slope2:
                        points.append((target + target2 - offset - offset2) / (slope + slope2))
                found.update(abs(self.term(a, x) - target) for x in points if 0 <= x <= 1)
        return sorted(found)

    def least_tolerance(self, b: Row, only_row: int | None = None) -> Fraction:
        """Definition 1. With `only_row`, other rows may fall short (min-max: overshoot), as in K_i."""

        def is_enough(d: Fraction) -> bool:
            slack = [d if only_row in (None, i) else ONE for i in range(len(b))]
            under, over = (slack, [d] * len(b))[:: 1 if self.rising else -1]
            lower, upper = list(map(Fraction.__sub__, b, under)), list(map(Fraction.__add__, b, over))
            return any(self.members(lower, upper))

        candidates = self.tolerances(b)
        return candidates[bisect_left(candidates, True, key=is_enough)]

    def approximate_solutions(self, b: Row) -> Rows:
        d = self.least_tolerance(b)
        return list(self.members([value - d for value in b], [value + d for value in b]))


def _system(A: Any, b: Any, composition: str, mirrored: bool | None = None) -> tuple[_Search, Row]:
    A, b = matrix_and_vectors(A, b=b)
    return _Search(A, composition, mirrored), b


def _between(A: Any, lower: Any, upper: Any, composition: str, mirrored: bool | None) -> tuple[_Search, Rows]:
    (rows,) = matrix_and_vectors(A)
    lower = [ZERO] * len(rows) if lower is None else lower
    upper = [ONE] * len(rows) if upper is None else upper
    _, lower, upper = matrix_and_vectors(A, lower=lower, upper=upper)
    search = _Search(rows, composition, mirrored)
    return search, list(search.members(lower, upper))


def compose(A: Any, B: Any, composition: str = "max-min") -> Any:
    """A∘B, for a vector or a matrix B."""
    A, columns, is_vector = matrix_and_columns(A, B, "AB", axis=1)
    images = list(map(_Search(A, composition).image, columns))
    return images[0] if is_vector else transposed(images)


def is_consistent(A: Any, b: Any, composition: str = "max-min") -> bool:
    """Whether some x has A∘x = b."""
    search, b = _system(A, b, composition)
    return any(search.members(b, b))


def closure(A: Any, b: Any, composition: str = "max-min") -> Any:
    """The greatest A∘x that is ≤ b; for min-max, the lowest that is ≥ b."""
    search, b = _system(A, b, composition)
    bounds = ([ZERO] * len(b), b) if search.rising else (b, [ONE] * len(b))
    return search.top(map(search.image, search.members(*bounds)))


def distance(A: Any, b: Any, composition: str = "max-min") -> Fraction:
    """The least ‖b − A∘x‖."""
    search, b = _system(A, b, composition)
    return search.least_tolerance(b)


def row_distances(A: Any, b: Any, composition: str = "max-min") -> Row:
    """For each i, the least δ at which some x has A∘x ≤ b + δ and (A∘x)_i ≥ b_i − δ; mirrored for min-max."""
    search, b = _system(A, b, composition)
    return [search.least_tolerance(b, only_row=i) for i in range(len(b))]


def learning_error(X: Any, Y: Any, composition: str = "max-min") -> Fraction:
    """The least error of any weight matrix. Each output has its own weights, and is searched alone."""
    X, outputs, _ = matrix_and_columns(X, Y, "XY", axis=0)
    return max(map(_Search(X, composition).least_tolerance, outputs))


def bounds_between(
    A: Any, lower: Any = None, upper: Any = None, composition: str = "max-min"
) -> tuple[Row, Row] | None:
    """The lowest and the highest value of each unknown where lower ≤ A∘x ≤ upper; None if nowhere."""
    values = transposed(_between(A, lower, upper, composition, None)[1])
    return (list(map(min, values)), list(map(max, values))) if values else None


def _both_sides(answer: Callable[[_Search, Row], Any]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """An operation under its name for max-T systems, and under its name for min-max ones."""

    def plain(A: Any, b: Any, composition: str = "max-min") -> Any:
        return answer(*_system(A, b, composition, mirrored=False))

    def mirrored(A: Any, b: Any, composition: str = "min-max") -> Any:
        return answer(*_system(A, b, composition, mirrored=True))

    return plain, mirrored


def _approximation_solutions(s: _Search, b: Row) -> Rows:
    solutions = s.approximate_solutions(b)
    images = s.bottom(map(s.image, solutions))
    return [x for x in s.bottom(solutions) if s.image(x) in images]


greatest_solution, lowest_solution = _both_sides(lambda s, b: s.top(s.members(b, b)))
minimal_solutions, maximal_solutions = _both_sides(lambda s, b: s.bottom(s.members(b, b)))
greatest_approximate_solution, lowest_approximate_solution = _both_sides(
    lambda s, b: s.top(s.approximate_solutions(b))
)
minimal_approximate_solutions, maximal_approximate_solutions = _both_sides(
    lambda s, b: s.bottom(s.approximate_solutions(b))
)
greatest_approximation, lowest_approximation = _both_sides(
    lambda s, b: s.top(map(s.image, s.approximate_solutions(b)))
)
minimal_approximations, maximal_approximations = _both_sides(
    lambda s, b: s.bottom(map(s.image, s.approximate_solutions(b)))
)
solutions_of_minimal_approximations, solutions_of_maximal_approximations = _both_sides(
    _approximation_solutions
)


def greatest_between(
    A: Any, lower: Any = None, upper: Any = None, composition: str = "max-min"
) -> Row | None:
    """The greatest x with lower ≤ A∘x ≤ upper, or None."""
    return _Search.top(*_between(A, lower, upper, composition, mirrored=False))


def lowest_between(A: Any, lower: Any = None, upper: Any = None, composition: str = "min-max") -> Row | None:
    """The lowest x with lower ≤ A∘x ≤ upper, or None."""
    return _Search.top(*_between(A, lower, upper, composition, mirrored=True))


def minimal_between(A: Any, lower: Any = None, upper: Any = None, composition: str = "max-min") -> Rows:
    """The minimal x with lower ≤ A∘x ≤ upper."""
    return _Search.bottom(*_between(A, lower, upper, composition, mirrored=False))


def maximal_between(A: Any, lower: Any = None, upper: Any = None, composition: str = "min-max") -> Rows:
    """The maximal x with lower ≤ A∘x ≤ upper."""
    return _Search.bottom(*_between(A, lower, upper, composition, mirrored=True))
