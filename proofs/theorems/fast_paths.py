"""What the engine rests on, and the papers lack."""

from dataclasses import replace

from fuzzyexact.symbolic.terms import all_of, any_of, implies
from proofs.logic.binders import alg, every, if_same, some
from proofs.logic.parameters import (
    Column,
    Degree,
    MaxMinSystem,
    MaxTSystem,
    PerCell,
    PerColumn,
    PerRow,
    Row,
)
from proofs.logic.rules import Statement, definition, for_each, theorem
from proofs.theorems.laws import (
    law_of_growth,
    law_of_least,
    law_of_residuation,
    law_of_symmetry,
)
from proofs.theorems.notation import below, clipped, definitions, for_each_cell


def is_obstacle(s, d, i):
    """In each column j, a_ij ≤ b_i − d, or some row k has T(a_kj, a_ij → (b_i − d)) ≥ b_k + d."""
    T, A, b, level = s.T, s.A, s.b, s.lower(d)(i)

    def is_refuted(j):
        overshoots = some(s.rows, lambda k: T(A(k, j), T.implies(A(i, j), level)) >= b(k) + d)
        return any_of(A(i, j) <= level, overshoots)

    return all_of(b(i) - d >= 0, every(s.columns, is_refuted))


@theorem
def an_obstacle_forces_its_distance(s: MaxTSystem, x: PerColumn, d: Degree, i: Row):
    """No x has error below d, if each column is too small for row i or would push some row k too high.

    It speaks of errors and cites nothing about the formula for Δ. The rows it names force d by themselves,
    because it holds for the system made of just those rows.
    """
    T, A, level = s.T, s.A, s.lower(d)(i)
    yield Statement(s.error(s.compose(x)) >= d, given=[d > 0, is_obstacle(s, d, i)])
    yield definition(s.error(s.compose(x)))
    yield definitions(s.rows, s.compose(x))
    yield for_each(s.columns, lambda j: law_of_residuation(T, A(i, j), x(j), level))
    yield for_each(s.columns, lambda j: law_of_growth(T, A(i, j), x(j), x(j)))
    yield for_each_cell(s, lambda k, j: law_of_growth(T, A(k, j), T.implies(A(i, j), level), x(j)))


@theorem
def a_max_min_obstacle_forces_its_distance(s: MaxMinSystem, x: PerColumn, d: Degree, i: Row):
    """The same for the minimum, where it takes only comparisons."""
    A, b = s.A, s.b

    def is_refuted(j):
        overshoots = some(s.rows, lambda k: all_of(A(k, j) >= b(k) + d, b(k) + d <= b(i) - d))
        return any_of(A(i, j) <= b(i) - d, overshoots)

    yield Statement(s.error(s.compose(x)) >= d, given=[d > 0, every(s.columns, is_refuted)])
    yield an_obstacle_forces_its_distance(s, x, d, i)


@theorem
def prefix_maximum_form(s: MaxMinSystem, rank: PerRow, i: Row, j: Column):
    """With rows ranked by b, ties in any order, max_k σ_G = max_p min(M_p, (b_i − b_p)⁺ / 2).

    M_p is the maximum of (a_kj − b_k)⁺ over the rows up to p.
    """
    A, b = s.A, s.b

    def M(p):
        return alg.sup(s.rows, lambda k: alg.if_le(rank(k), rank(p), alg.positive(A(k, j) - b(k)), alg.zero))

    crossing = alg.sup(s.rows, lambda p: alg.min(M(p), alg.half(alg.positive(b(i) - b(p)))))
    is_sorted = every(s.rows, lambda k: every(s.rows, lambda p: implies(rank(k) <= rank(p), b(k) <= b(p))))
    yield Statement(
        s.cell_distance(i, j) == alg.max(alg.positive(b(i) - A(i, j)), crossing), given=[is_sorted]
    )
    yield definition(s.cell_distance(i, j))
    yield definition(crossing)
    yield definitions(s.rows, M)


def floor(s, lower, top, j):
    """The most that any row needs of x_j when no other column covers it."""

    def need(i):
        least = clipped(s.T.least(s.A(i, j), lower(i)))
        return alg.if_le(lower(i), others(s, top, i, j), alg.zero, least)

    return alg.sup(s.rows, need)


def others(s, top, i, j):
    return alg.sup(s.columns, lambda k: if_same(k, j, alg.zero, s.T(s.A(i, k), top(k))))


@theorem
def no_member_is_under_the_floor(s: MaxTSystem, x: PerColumn, lower: PerRow, top: PerColumn, j: Column):
    """For {x : lower ≤ A∘x, x ≤ top}. By `adjunction`, x ≤ Aᵗ → upper is A∘x ≤ upper."""
    yield Statement(
        floor(s, lower, top, j) <= x(j), given=[below(s.rows, lower, s.compose(x)), below(s.columns, x, top)]
    )
    yield definition(floor(s, lower, top, j))
    yield definitions(s.rows, lambda i: others(s, top, i, j))
    yield definitions(s.rows, s.compose(x))
    yield for_each_cell(s, lambda i, k: law_of_growth(s.T, s.A(i, k), x(k), top(k)))
    yield for_each(s.rows, lambda i: law_of_least(s.T, s.A(i, j), x(j), lower(i)))


@theorem
def the_floor_is_attained(s: MaxTSystem, lower: PerRow, top: PerColumn, j: Column):
    """If that set is not empty, it holds the top with x_j lowered to the floor."""
    lowest = floor(s, lower, top, j)

    def x(k):
        return if_same(k, j, lowest, top(k))

    yield Statement(
        below(s.rows, lower, s.compose(x)),
        below(s.columns, x, top),
        given=[below(s.rows, lower, s.compose(top))],
    )
    yield no_member_is_under_the_floor(s, top, lower, top, j)
    yield definition(lowest)
    yield definitions(s.rows, lambda i: others(s, top, i, j))
    yield definitions(s.rows, s.compose(top))
    yield definitions(s.rows, s.compose(x))
    yield for_each(s.rows, lambda i: law_of_growth(s.T, s.A(i, j), top(j), top(j)))
    yield for_each(s.rows, lambda i: law_of_least(s.T, s.A(i, j), lowest, lower(i)))


@theorem
def composition_is_lipschitz_in_the_matrix(s: MaxTSystem, B: PerCell, x: PerColumn, epsilon: Degree):
    """With A and B exchanged too, this is ‖A∘x − B∘x‖ ≤ max |a_ij − b_ij|."""
    other = replace(s, A=B)
    is_near = every(s.rows, lambda i: every(s.columns, lambda j: s.A(i, j) <= B(i, j) + epsilon))
    yield Statement(below(s.rows, s.compose(x), lambda i: other.compose(x)(i) + epsilon), given=[is_near])
    yield definitions(s.rows, s.compose(x))
    yield definitions(s.rows, other.compose(x))
    yield for_each_cell(s, lambda i, j: law_of_growth(s.T, x(j), s.A(i, j), B(i, j)))
    yield for_each_cell(s, lambda i, j: law_of_symmetry(s.T, x(j), s.A(i, j)))
    yield for_each_cell(s, lambda i, j: law_of_symmetry(s.T, x(j), B(i, j)))
