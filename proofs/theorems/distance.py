"""Section 3: the Chebyshev distance. `s.distance()` is only eq. 22's formula until Theorem 1."""

from fuzzyexact.symbolic.terms import all_of, iff, implies
from proofs.logic.binders import alg, every, some
from proofs.logic.parameters import (
    Column,
    Degree,
    MaxFormSystem,
    MaxMinSystem,
    MaxTSystem,
    PerColumn,
    PerRow,
    Row,
)
from proofs.logic.rules import Statement, definition, for_each, theorem
from proofs.theorems.laws import law_of_growth, law_of_sigma
from proofs.theorems.notation import below, between
from proofs.theorems.sanchez import greatest_between, proposition_2_closure_is_below


@theorem
def equation_12(s: MaxFormSystem, c: PerRow, delta: Degree):
    yield Statement(
        iff(s.error(c) <= delta, between(s.rows, s.lower(delta), c, s.upper(delta))), s.error(c) >= 0
    )
    yield definition(s.error(c))


@theorem
def lemma_3(s: MaxMinSystem, delta: Degree, i: Row):
    """δ is in K_i exactly when it is in D^A_ij and D^β_ij for some j; and D^β_ij is the meet of the D_ijk."""
    level, upper = s.lower(delta)(i), s.upper(delta)
    beta = s.potential_solution(upper)
    yield Statement(
        iff(
            level <= s.closure(upper)(i),
            some(s.columns, lambda j: all_of(level <= s.A(i, j), level <= beta(j))),
        ),
        every(
            s.columns,
            lambda j: iff(
                level <= beta(j), every(s.rows, lambda k: level <= s.T.implies(s.A(k, j), upper(k)))
            ),
        ),
    )
    yield definition(s.closure(upper)(i))
    yield for_each(s.columns, lambda j: definition(beta(j)))


@theorem
def cell_distance_is_least(s: MaxTSystem, delta: Degree, i: Row, j: Column):
    """The bracket of eq. 23 is the least δ at which column j lifts row i to b_i − δ."""
    T, A, b, upper = s.T, s.A, s.b, s.upper(delta)
    beta = s.potential_solution(upper)(j)
    yield Statement(iff(s.cell_distance(i, j) <= delta, s.lower(delta)(i) <= T(A(i, j), beta)))
    yield definition(s.cell_distance(i, j))
    yield definition(beta)
    yield for_each(s.rows, lambda k: law_of_sigma(T, A(i, j), b(i), A(k, j), b(k), delta))
    yield for_each(s.rows, lambda k: law_of_growth(T, A(i, j), beta, T.implies(A(k, j), upper(k))))


@theorem
def row_distance_is_least(s: MaxTSystem, delta: Degree, i: Row):
    """δ_i is the least element of K_i."""
    reached = s.closure(s.upper(delta))(i)
    yield Statement(iff(s.row_distance(i) <= delta, s.lower(delta)(i) <= reached))
    yield definition(s.row_distance(i))
    yield definition(reached)
    yield for_each(s.columns, lambda j: cell_distance_is_least(s, delta, i, j))


def passes(s, delta):
    """The condition of eq. 21: b̲(δ) ≤ F(b̄(δ))."""
    return below(s.rows, s.lower(delta), s.closure(s.upper(delta)))


@theorem
def formula_is_least(s: MaxTSystem, delta: Degree):
    yield Statement(iff(s.distance() <= delta, passes(s, delta)))
    yield definition(s.distance())
    yield for_each(s.rows, lambda i: row_distance_is_least(s, delta, i))


@theorem
def equation_21(s: MaxFormSystem, x: PerColumn, delta: Degree):
    """Some consistent right-hand side is within δ of b exactly when b̲(δ) ≤ F(b̄(δ))."""
    top = s.closure(s.upper(delta))
    yield Statement(
        implies(s.error(s.compose(x)) <= delta, passes(s, delta)),
        implies(passes(s, delta), s.error(top) <= delta),
    )
    yield equation_12(s, s.compose(x), delta)
    yield equation_12(s, top, delta)
    yield greatest_between(s, x, s.lower(delta), s.upper(delta))
    yield proposition_2_closure_is_below(s, s.upper(delta))


@theorem
def theorem_1_no_error_is_smaller(s: MaxTSystem, x: PerColumn):
    error = s.error(s.compose(x))
    yield Statement(s.distance() <= error)
    yield definition(error)
    yield equation_21(s, x, alg.positive(error))
    yield formula_is_least(s, alg.positive(error))


@theorem
def theorem_1_the_error_is_attained(s: MaxTSystem):
    """With the last theorem: max_i δ_i is the least ‖b − A∘x‖, which is Definition 1."""
    x = s.potential_solution(s.upper(s.distance()))
    yield Statement(s.error(s.compose(x)) == s.distance())
    yield formula_is_least(s, s.distance())
    yield equation_21(s, x, s.distance())
    yield theorem_1_no_error_is_smaller(s, x)
