"""The distance formula for Gödel's and Goguen's implications, turned or not. Gödel's own is an infimum."""

from fuzzyexact.symbolic.terms import iff, implies
from proofs.logic.binders import alg
from proofs.logic.parameters import (
    AttainingSystem,
    Column,
    Degree,
    ImplicationSystem,
    MaxFormSystem,
    PerColumn,
    Row,
)
from proofs.logic.rules import Statement, definition, for_each, theorem
from proofs.theorems.distance import equation_21, passes
from proofs.theorems.laws import law_of_attainment, law_of_infimum, law_of_monotony


def is_infimum(value, delta, suffices):
    """Holding for every δ, this makes the value the infimum of the δ that suffice."""
    return implies(suffices, value <= delta) & implies(value < delta, suffices)


def top(s, delta):
    """Aᵗ → b̄(δ)."""
    return s.potential_solution(s.upper(delta))


def column_reaches(s, delta, i, j):
    return s.lower(delta)(i) <= s.T(s.A(i, j), top(s, delta)(j))


def cell_facts(s, delta, i, j, law):
    T, A, b, beta = s.T, s.A, s.b, top(s, delta)(j)
    yield definition(s.cell_distance(i, j))
    yield definition(beta)
    yield for_each(s.rows, lambda k: law(T, A(i, j), b(i), A(k, j), b(k), delta))
    yield for_each(s.rows, lambda k: law_of_monotony(T, A(i, j), beta, T.implies(A(k, j), s.upper(delta)(k))))


def row_facts(s, delta, i, cell_theorem):
    yield definition(s.row_distance(i))
    yield definition(s.closure(s.upper(delta))(i))
    yield for_each(s.columns, lambda j: cell_theorem(s, delta, i, j))


@theorem
def cell_distance_is_an_infimum(s: ImplicationSystem, delta: Degree, i: Row, j: Column):
    yield Statement(is_infimum(s.cell_distance(i, j), delta, column_reaches(s, delta, i, j)))
    yield from cell_facts(s, delta, i, j, law_of_infimum)


@theorem
def row_distance_is_an_infimum(s: ImplicationSystem, delta: Degree, i: Row):
    yield Statement(is_infimum(s.row_distance(i), delta, s.lower(delta)(i) <= s.closure(s.upper(delta))(i)))
    yield from row_facts(s, delta, i, cell_distance_is_an_infimum)


@theorem
def formula_is_an_infimum(s: ImplicationSystem, delta: Degree):
    yield Statement(is_infimum(s.distance(), delta, passes(s, delta)))
    yield definition(s.distance())
    yield for_each(s.rows, lambda i: row_distance_is_an_infimum(s, delta, i))


@theorem
def no_error_is_under_the_infimum(s: ImplicationSystem, x: PerColumn):
    error = s.error(s.compose(x))
    yield Statement(s.distance() <= error)
    yield definition(error)
    yield equation_21(s, x, alg.positive(error))
    yield formula_is_an_infimum(s, alg.positive(error))


def just_above(s, epsilon):
    return alg.min(s.distance() + epsilon, alg.one)


@theorem
def the_infimum_is_approached(s: ImplicationSystem, epsilon: Degree):
    """With the last theorem: max_i δ_i is the infimum of ‖b − A∘x‖."""
    delta = just_above(s, epsilon)
    yield Statement(s.error(s.compose(top(s, delta))) <= s.distance() + epsilon, given=[epsilon > 0])
    yield formula_is_an_infimum(s, delta)
    yield equation_21(s, top(s, delta), delta)


@theorem
def no_shortfall_is_equation_21(s: MaxFormSystem, delta: Degree):
    yield Statement(iff(s.shortfall(delta) == 0, passes(s, delta)))
    yield definition(s.shortfall(delta))


@theorem
def the_infimum_is_attained_without_a_shortfall(s: ImplicationSystem, x: PerColumn):
    """Some vector has the error Δ exactly when the shortfall at Δ is 0, and then Aᵗ → b̄(Δ) has."""
    delta = s.distance()
    is_met = s.shortfall(delta) == 0
    yield Statement(
        implies(s.error(s.compose(x)) == delta, is_met),
        implies(is_met, s.error(s.compose(top(s, delta))) == delta),
    )
    yield no_shortfall_is_equation_21(s, delta)
    yield equation_21(s, x, delta)
    yield no_error_is_under_the_infimum(s, top(s, delta))


@theorem
def cell_distance_is_attained(s: AttainingSystem, delta: Degree, i: Row, j: Column):
    yield Statement(column_reaches(s, delta, i, j), given=[s.cell_distance(i, j) <= delta])
    yield from cell_facts(s, delta, i, j, law_of_attainment)


@theorem
def row_distance_is_attained(s: AttainingSystem, delta: Degree, i: Row):
    yield Statement(s.lower(delta)(i) <= s.closure(s.upper(delta))(i), given=[s.row_distance(i) <= delta])
    yield from row_facts(s, delta, i, cell_distance_is_attained)


@theorem
def the_infimum_is_always_attained(s: AttainingSystem):
    delta = s.distance()
    yield Statement(s.error(s.compose(top(s, delta))) == delta)
    yield definition(delta)
    yield for_each(s.rows, lambda i: row_distance_is_attained(s, delta, i))
    yield equation_21(s, top(s, delta), delta)
    yield no_error_is_under_the_infimum(s, top(s, delta))
