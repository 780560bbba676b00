"""Section 2: Sanchez's theorem and the map F."""

from fuzzyexact.symbolic.terms import all_of, iff, implies
from proofs.logic.binders import alg
from proofs.logic.parameters import Degree, MaxFormSystem, MaxMinSystem, MaxTSystem, PerColumn, PerRow
from proofs.logic.rules import Statement, definition, for_each, theorem
from proofs.theorems.laws import law_of_growth, law_of_residuation
from proofs.theorems.notation import below, between, definitions, equal, for_each_cell


@theorem
def adjunction(s: MaxFormSystem, x: PerColumn, c: PerRow):
    """A∘x ≤ c exactly when x ≤ Aᵗ → c. The rest of the section follows from this alone."""
    yield Statement(iff(below(s.rows, s.compose(x), c), below(s.columns, x, s.potential_solution(c))))
    yield definitions(s.rows, s.compose(x))
    yield definitions(s.columns, s.potential_solution(c))
    yield for_each_cell(s, lambda i, j: law_of_residuation(s.T, s.A(i, j), x(j), c(i)))


@theorem
def proposition_2_closure_is_below(s: MaxFormSystem, c: PerRow):
    yield Statement(below(s.rows, s.closure(c), c))
    yield adjunction(s, s.potential_solution(c), c)


@theorem
def lemma_1_composition_increases(s: MaxFormSystem, x: PerColumn, y: PerColumn):
    yield Statement(below(s.rows, s.compose(x), s.compose(y)), given=[below(s.columns, x, y)])
    yield adjunction(s, y, s.compose(y))
    yield adjunction(s, x, s.compose(y))


@theorem
def lemma_1_residual_increases(s: MaxFormSystem, c: PerRow, d: PerRow):
    e = s.potential_solution
    yield Statement(below(s.columns, e(c), e(d)), given=[below(s.rows, c, d)])
    yield proposition_2_closure_is_below(s, c)
    yield adjunction(s, e(c), d)


@theorem
def lemma_2(s: MaxFormSystem, v: PerColumn, c: PerRow, d: PerRow):
    yield Statement(
        below(s.columns, v, s.potential_solution(d)),
        given=[below(s.rows, c, d), equal(s.rows, s.compose(v), c)],
    )
    yield adjunction(s, v, d)


@theorem
def greatest_between(s: MaxFormSystem, x: PerColumn, lower: PerRow, upper: PerRow):
    """If {x : lower ≤ A∘x ≤ upper} is not empty, Aᵗ → upper is its greatest element."""
    e = s.potential_solution(upper)
    yield Statement(
        between(s.rows, lower, s.compose(e), upper),
        below(s.columns, x, e),
        below(s.rows, s.compose(x), s.compose(e)),
        given=[between(s.rows, lower, s.compose(x), upper)],
    )
    yield adjunction(s, x, upper)
    yield lemma_1_composition_increases(s, x, e)
    yield proposition_2_closure_is_below(s, upper)


@theorem
def sanchez(s: MaxFormSystem, x: PerColumn):
    """Eq. 4. If there is any solution x, then e is one, and lies above x. Conversely e is its own witness."""
    e = s.potential_solution(s.b)
    yield Statement(
        equal(s.rows, s.compose(e), s.b), below(s.columns, x, e), given=[equal(s.rows, s.compose(x), s.b)]
    )
    yield greatest_between(s, x, s.b, s.b)


@theorem
def proposition_1(s: MaxFormSystem, x: PerColumn, c: PerRow):
    """F(c) = c exactly when A∘x = c has a solution."""
    is_fixed = equal(s.rows, s.closure(c), c)
    yield Statement(
        implies(equal(s.rows, s.compose(x), c), is_fixed),
        implies(is_fixed, equal(s.rows, s.compose(s.potential_solution(c)), c)),
    )
    yield greatest_between(s, x, c, c)


@theorem
def proposition_2_closure_is_idempotent(s: MaxFormSystem, c: PerRow):
    F = s.closure
    yield Statement(equal(s.rows, F(F(c)), F(c)))
    yield proposition_1(s, s.potential_solution(c), F(c))


@theorem
def proposition_2_closure_increases(s: MaxFormSystem, c: PerRow, d: PerRow):
    yield Statement(below(s.rows, s.closure(c), s.closure(d)), given=[below(s.rows, c, d)])
    yield lemma_1_residual_increases(s, c, d)
    yield lemma_1_composition_increases(s, s.potential_solution(c), s.potential_solution(d))


@theorem
def composition_is_lipschitz(s: MaxTSystem, x: PerColumn, y: PerColumn, epsilon: Degree):
    """With x and y exchanged too, this is ‖A∘x − A∘y‖ ≤ ‖x − y‖."""
    yield Statement(
        below(s.rows, s.compose(x), lambda i: s.compose(y)(i) + epsilon),
        given=[below(s.columns, x, lambda j: y(j) + epsilon)],
    )
    yield definitions(s.rows, s.compose(x))
    yield definitions(s.rows, s.compose(y))
    yield for_each_cell(s, lambda i, j: law_of_growth(s.T, s.A(i, j), x(j), y(j)))


@theorem
def proposition_2_closure_is_right_continuous(s: MaxMinSystem, c: PerRow, d: PerRow, epsilon: Degree):
    """Below a positive gap that depends on c alone, c ≤ d ≤ c + ε gives F(c) ≤ F(d) ≤ F(c) + ε."""

    def column_gap(j):
        return alg.inf(s.rows, lambda i: alg.if_le(s.A(i, j), c(i), alg.one, s.A(i, j) - c(i)))

    gap, F, e = alg.inf(s.columns, column_gap), s.closure, s.potential_solution
    is_near = all_of(epsilon < gap, between(s.rows, c, d, lambda i: c(i) + epsilon))
    yield Statement(gap > 0, implies(is_near, between(s.rows, F(c), F(d), lambda i: F(c)(i) + epsilon)))
    yield definition(gap)
    yield for_each(s.columns, lambda j: definition(column_gap(j) + e(c)(j) + e(d)(j)))
    yield composition_is_lipschitz(s, e(d), e(c), epsilon)
    yield proposition_2_closure_increases(s, c, d)
