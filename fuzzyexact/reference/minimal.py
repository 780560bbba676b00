"""Section 5.3 of Baaj's paper: finite sets of minimal elements, on Fractions. Exponential time.

A solution set is a union of boxes, each from a corner up to the greatest element. In the paper each corner is
a minimal element. If the operator jumps, an unknown may have to be strictly above a value, and such a corner
is open: it lies outside the set, and its box has no minimal element.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from operator import le
from typing import NamedTuple, TypeVar

from fuzzyexact.reference.algebra import Vector
from fuzzyexact.reference.formulas import MaxForm
from fuzzyexact.reference.inputs import Row, Rows


class LowerEnd(NamedTuple):
    """x ≥ value, or x > value if it is open. As tuples, ends are ordered by how much they ask."""

    value: Fraction
    is_open: bool = False


Corner = list[LowerEnd]
Entry = TypeVar("Entry", Fraction, LowerEnd)


def below(x: Sequence[Entry], y: Sequence[Entry]) -> bool:
    """Whether x ≤ y in every entry."""
    return all(map(le, x, y))


def minimal_elements(vectors: Iterable[list[Entry]]) -> list[list[Entry]]:
    """The vectors that have no other below them, sorted and without repeats."""
    kept: list[list[Entry]] = []
    for x in sorted(vectors):  # Whatever lies below x sorts before it.
        if not any(below(y, x) for y in kept):
            kept.append(x)
    return kept


def need(system: MaxForm, i: int, j: int, floor: Fraction) -> LowerEnd:
    """What x_j must be for T(a_ij, x_j) ≥ floor, where 0 < floor ≤ T(a_ij, 1)."""
    least = system.T.least(system.A(i, j), floor)
    return LowerEnd(least, is_open=system.T(system.A(i, j), least) < floor)


def corners_by_row(system: MaxForm, lower: Vector, top: Vector) -> Iterator[list[Corner]]:
    """The `corners` for no rows, then for the first row, the first two, and so on.

    Row by row, raise one unknown just enough to satisfy the row, in every way that stays under the top.
    """
    found = [[LowerEnd(system.algebra.zero) for _ in system.columns]]
    yield found
    for i in system.rows:
        if lower(i) > 0:
            serving = (j for j in system.columns if system.T(system.A(i, j), top(j)) >= lower(i))
            needs = [(j, need(system, i, j, lower(i))) for j in serving]
            found = minimal_elements([*x[:j], max(x[j], end), *x[j + 1 :]] for x in found for j, end in needs)
        yield found


def corners(system: MaxForm, lower: Vector, top: Vector) -> list[Corner]:
    """Notation 6: the corners of the set of x with lower ≤ A∘x and x ≤ top."""
    *_, found = corners_by_row(system, lower, top)
    return found


def is_open(corner: Corner) -> bool:
    """Whether a corner lies outside its box."""
    return any(end.is_open for end in corner)


def _closed(found: list[Corner]) -> Rows:
    return [[end.value for end in corner] for corner in found if not is_open(corner)]


def _approximate_corners(system: MaxForm) -> list[Corner]:
    return corners(system, system.lower(system.distance()), system.extremal_approximate_solution())


def _is_above_an_open_corner(system: MaxForm, found: list[Corner], c: Row) -> bool:
    """Whether the box of an open corner holds an x with A∘x ≤ c. It then holds one with a lower image."""
    greatest = list(map(LowerEnd, map(system.potential_solution(c.__getitem__), system.columns)))
    return any(below(corner, greatest) for corner in found if is_open(corner))


def image(system: MaxForm, x: Row) -> Row:
    """θ(x) = A∘x."""
    return list(map(system.compose(x.__getitem__), system.rows))


def exact_solutions(system: MaxForm) -> Rows:
    """The minimal solutions of A∘x = b."""
    return _closed(corners(system, system.b, system.potential_solution(system.b)))


def approximate_solutions(system: MaxForm) -> Rows:
    """Notation 6: v⁽¹⁾, …, v⁽ʰ⁾, the minimal elements of Λ_b."""
    return _closed(_approximate_corners(system))


def approximations(system: MaxForm) -> Rows:
    """Corollary 2: C_b,min holds the minimal ones among θ(v⁽¹⁾), …, θ(v⁽ʰ⁾), if no open box is lower."""
    found = _approximate_corners(system)
    images = minimal_elements(image(system, v) for v in _closed(found))
    return [c for c in images if not _is_above_an_open_corner(system, found, c)]


def approximation_solutions(system: MaxForm) -> Rows:
    """Definition 5: Λ_b,min holds the v⁽ⁱ⁾ whose image is in C_b,min."""
    images = approximations(system)
    return [v for v in approximate_solutions(system) if image(system, v) in images]


def is_approximation(system: MaxForm, c: Row) -> bool:
    """Theorem 3: F(c) = c, and c lies between an element of C_b,min (or an open corner) and F(b̄(Δ))."""
    return (
        list(map(system.closure(c.__getitem__), system.rows)) == c
        and below(c, list(map(system.extremal_approximation(), system.rows)))
        and (
            any(below(lowest, c) for lowest in approximations(system))
            or _is_above_an_open_corner(system, _approximate_corners(system), c)
        )
    )
