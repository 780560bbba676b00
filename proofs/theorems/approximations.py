"""Sections 4 to 5.2: the greatest approximation and approximate solution. Every c in C is some θ(x)."""

from fuzzyexact.symbolic.terms import all_of, iff, implies
from proofs.logic.parameters import MaxTSystem, PerColumn, PerRow
from proofs.logic.rules import Statement, definition, theorem
from proofs.theorems.distance import (
    equation_12,
    theorem_1_no_error_is_smaller,
    theorem_1_the_error_is_attained,
)
from proofs.theorems.notation import below, between, equal, is_approximate_solution
from proofs.theorems.sanchez import (
    adjunction,
    greatest_between,
    lemma_1_residual_increases,
    proposition_2_closure_is_below,
    proposition_2_closure_is_idempotent,
    sanchez,
)


@theorem
def approximate_solutions_are_a_band(s: MaxTSystem, x: PerColumn):
    """Λ_b = {x : b̲(Δ) ≤ θ(x) ≤ b̄(Δ)}."""
    delta, c = s.distance(), s.compose(x)
    yield Statement(iff(is_approximate_solution(s, x), between(s.rows, s.lower(delta), c, s.upper(delta))))
    yield equation_12(s, c, delta)
    yield theorem_1_no_error_is_smaller(s, x)


@theorem
def proposition_5(s: MaxTSystem, x: PerColumn):
    """F(b̄(Δ)) is in C_b, and above every other element."""
    top, delta = s.extremal_approximation(), s.distance()
    yield Statement(
        equal(s.rows, s.closure(top), top),
        s.error(top) == delta,
        implies(is_approximate_solution(s, x), below(s.rows, s.compose(x), top)),
    )
    yield proposition_2_closure_is_idempotent(s, s.upper(delta))
    yield theorem_1_the_error_is_attained(s)
    yield approximate_solutions_are_a_band(s, x)
    yield greatest_between(s, x, s.lower(delta), s.upper(delta))


@theorem
def corollary_1(s: MaxTSystem):
    """Δ = 0 exactly when F(b) = b, that is (Proposition 1) when the system is consistent."""
    yield Statement(iff(s.distance() == 0, equal(s.rows, s.closure(s.b), s.b)))
    yield theorem_1_no_error_is_smaller(s, s.potential_solution(s.b))
    yield definition(s.error(s.closure(s.b)))
    yield theorem_1_the_error_is_attained(s)
    yield definition(s.error(s.extremal_approximation()))
    yield sanchez(s, s.potential_solution(s.upper(s.distance())))


@theorem
def residual_ignores_closure(s: MaxTSystem, c: PerRow):
    e, F = s.potential_solution, s.closure
    yield Statement(equal(s.columns, e(F(c)), e(c)))
    yield proposition_2_closure_is_below(s, c)
    yield lemma_1_residual_increases(s, F(c), c)
    yield adjunction(s, e(c), F(c))


@theorem
def eta_needs_no_inner_closure(s: MaxTSystem):
    """η = Aᵗ → b̄(Δ)."""
    upper = s.upper(s.distance())
    yield Statement(equal(s.columns, s.extremal_approximate_solution(), s.potential_solution(upper)))
    yield residual_ignores_closure(s, upper)


@theorem
def proposition_8(s: MaxTSystem, x: PerColumn):
    """θ(η) = F(b̄(Δ)), and η is the greatest element of Λ_b."""
    eta, top = s.extremal_approximate_solution(), s.extremal_approximation()
    yield Statement(
        equal(s.rows, s.compose(eta), top),
        is_approximate_solution(s, eta),
        implies(is_approximate_solution(s, x), below(s.columns, x, eta)),
    )
    yield proposition_5(s, x)
    yield definition(s.error(top))
    yield definition(s.error(s.compose(eta)))
    yield adjunction(s, x, top)


@theorem
def proposition_9(s: MaxTSystem, x: PerColumn):
    delta, eta = s.distance(), s.extremal_approximate_solution()
    is_between = all_of(below(s.rows, s.lower(delta), s.compose(x)), below(s.columns, x, eta))
    yield Statement(iff(is_approximate_solution(s, x), is_between))
    yield approximate_solutions_are_a_band(s, x)
    yield adjunction(s, x, s.upper(delta))
    yield eta_needs_no_inner_closure(s)
