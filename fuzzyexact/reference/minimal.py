"""Section 5.3 of Baaj's paper: finite sets of minimal elements, on Fractions. Exponential time."""

from collections.abc import Iterable
from operator import le

from fuzzyexact.reference.algebra import Value, Vector
from fuzzyexact.reference.formulas import MaxT
from fuzzyexact.reference.inputs import Row, Rows


def below(x: Row, y: Row) -> bool:
    return all(map(le, x, y))


def minimal_elements(vectors: Iterable[Row]) -> Rows:
    kept: Rows = []
    for x in sorted(vectors):  # Whatever lies below x sorts before it.
        if not any(below(y, x) for y in kept):
            kept.append(x)
    return kept


def minimal_solutions(s: MaxT, lower: Vector, top: Vector) -> Rows:
    """Notation 6: the minimal x with lower ≤ A∘x and x ≤ top.

    Row by row, raise one unknown just enough to satisfy the row, in every way that stays under the top.
    """
    found = [[s.algebra.zero for _ in s.columns]]
    for i in s.rows:
        if lower(i) > 0:
            needs = [(j, s.T.least(s.A(i, j), lower(i))) for j in s.columns if s.A(i, j) >= lower(i)]
            found = minimal_elements(
                [*x[:j], max(x[j], need), *x[j + 1 :]] for x in found for j, need in needs if need <= top(j)
            )
    return found


def image(s: MaxT, x: Row) -> Row:
    return list(map(s.compose(x.__getitem__), s.rows))


def exact_solutions(s: MaxT) -> Rows:
    """The minimal solutions of A∘x = b."""
    return minimal_solutions(s, s.b, s.potential_solution(s.b))


def approximate_solutions(s: MaxT) -> Rows:
    """Notation 6: v⁽¹⁾, …, v⁽ʰ⁾, the minimal elements of Λ_b."""
    return minimal_solutions(s, s.lower(s.distance()), s.extremal_approximate_solution())


def approximations(s: MaxT) -> Rows:
    """Corollary 2: C_b,min holds the minimal ones among θ(v⁽¹⁾), …, θ(v⁽ʰ⁾)."""
    return minimal_elements(image(s, v) for v in approximate_solutions(s))


def approximation_solutions(s: MaxT) -> Rows:
    """Definition 5: Λ_b,min holds the v⁽ⁱ⁾ whose image is in C_b,min."""
    images = approximations(s)
    return [v for v in approximate_solutions(s) if image(s, v) in images]


def is_approximation(s: MaxT, c: list[Value]) -> bool:
    """Theorem 3: F(c) = c, and c lies between an element of C_b,min and F(b̄(Δ))."""
    return (
        list(map(s.closure(c.__getitem__), s.rows)) == c
        and below(c, list(map(s.extremal_approximation(), s.rows)))
        and any(below(lowest, c) for lowest in approximations(s))
    )
