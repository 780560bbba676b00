"""Section 5.3: minimal approximations.

The paper takes the list v⁽¹⁾, …, v⁽ʰ⁾ of Notation 6 from other work, with the fact that one of them lies
under each solution of its inequalities. Here v is any finite list, and that fact is the premise `is_listed`.
"""

from fuzzyexact.symbolic.terms import all_of, any_of, implies
from proofs.logic.binders import alg, every, some
from proofs.logic.parameters import MaxMinSystem, MaxTSystem, PerColumn, PerRow, Position, Vectors
from proofs.logic.rules import Statement, definition, for_each, theorem
from proofs.theorems.approximations import proposition_5, proposition_9
from proofs.theorems.distance import theorem_1_no_error_is_smaller
from proofs.theorems.notation import below, between, definitions, equal, is_approximate_solution
from proofs.theorems.sanchez import lemma_1_composition_increases, proposition_1


def rounded_down(s, x, levels):
    """Each x_j lowered to the nearest of the levels, or to 0."""
    return lambda j: alg.sup(s.rows, lambda i: alg.if_le(levels(i), x(j), levels(i), alg.zero))


@theorem
def rounding_down_keeps_covering(s: MaxMinSystem, x: PerColumn, levels: PerRow):
    v = rounded_down(s, x, levels)
    yield Statement(
        below(s.columns, v, x),
        every(s.columns, lambda j: any_of(v(j) == 0, some(s.rows, lambda i: v(j) == levels(i)))),
        implies(below(s.rows, levels, s.compose(x)), below(s.rows, levels, s.compose(v))),
    )
    yield definitions(s.columns, v)
    yield definitions(s.rows, s.compose(x))
    yield definitions(s.rows, s.compose(v))


@theorem
def a_finite_set_lies_under_the_approximate_solutions(s: MaxMinSystem, x: PerColumn):
    """Under each x in Λ_b is a v in Λ_b, with θ(v) ≤ θ(x), whose entries are 0 or entries of b̲(Δ).

    There are finitely many such v. That minimal ones exist, under each x and under each θ(x), then follows
    because a finite ordered set has a minimal element under each element. That step is not machine-checked.
    """
    lower = s.lower(s.distance())
    v = rounded_down(s, x, lower)
    yield Statement(
        is_approximate_solution(s, v),
        below(s.columns, v, x),
        below(s.rows, s.compose(v), s.compose(x)),
        every(s.columns, lambda j: any_of(v(j) == 0, some(s.rows, lambda i: v(j) == lower(i)))),
        given=[is_approximate_solution(s, x)],
    )
    yield rounding_down_keeps_covering(s, x, lower)
    yield lemma_1_composition_increases(s, v, x)
    yield proposition_9(s, x)
    yield proposition_9(s, v)


def solves_inequalities(s, x):
    """b̲(Δ) ≤ θ(x) and x ≤ η."""
    eta = s.extremal_approximate_solution()
    return all_of(below(s.rows, s.lower(s.distance()), s.compose(x)), below(s.columns, x, eta))


def is_listed(s, v, x):
    """Notation 6: each v⁽ʰ⁾ solves the inequalities, and if x does then some v⁽ʰ⁾ ≤ x."""
    return all_of(
        every(v.positions, lambda h: solves_inequalities(s, v(h))),
        implies(solves_inequalities(s, x), some(v.positions, lambda h: below(s.columns, v(h), x))),
    )


@theorem
def proposition_11(s: MaxTSystem, v: Vectors, x: PerColumn):
    """Statements 1 and 2. Statement 3 is part of Corollary 2."""

    def is_under(h):
        return all_of(below(s.columns, v(h), x), below(s.rows, s.compose(v(h)), s.compose(x)))

    yield Statement(
        every(v.positions, lambda h: is_approximate_solution(s, v(h))),
        implies(is_approximate_solution(s, x), some(v.positions, is_under)),
        given=[is_listed(s, v, x)],
    )
    yield proposition_9(s, x)
    yield for_each(v.positions, lambda h: proposition_9(s, v(h)))
    yield for_each(v.positions, lambda h: lemma_1_composition_increases(s, v(h), x))


def corollary_2_claims(s, v, x, h, order):
    """For c = θ(x) in C_b. A vector is unbeaten if no θ(v⁽ᵏ⁾) is strictly under it, in that order."""
    c, image = s.compose(x), lambda k: s.compose(v(k))

    def is_unbeaten(d):
        return every(v.positions, lambda k: implies(order(s.rows, image(k), d), equal(s.rows, image(k), d)))

    return (
        implies(is_unbeaten(c), some(v.positions, lambda k: equal(s.rows, image(k), c))),
        implies(all_of(is_unbeaten(image(h)), order(s.rows, c, image(h))), equal(s.rows, c, image(h))),
    )


@theorem
def corollary_2(s: MaxTSystem, v: Vectors, x: PerColumn, h: Position):
    """A minimal element of C_b is some θ(v⁽ᵏ⁾); and if θ(v⁽ʰ⁾) is minimal in the list, it is so in C_b."""
    yield Statement(
        *corollary_2_claims(s, v, x, h, below), given=[is_listed(s, v, x), is_approximate_solution(s, x)]
    )
    yield proposition_11(s, v, x)


@theorem
def theorem_3_if(s: MaxTSystem, c: PerRow, v: PerColumn):
    """A fixed point of F between any approximation θ(v), minimal or not, and the greatest is in C_b."""
    top = s.extremal_approximation()
    yield Statement(
        s.error(c) == s.distance(),
        given=[
            equal(s.rows, s.closure(c), c),
            is_approximate_solution(s, v),
            between(s.rows, s.compose(v), c, top),
        ],
    )
    yield proposition_5(s, v)
    yield theorem_1_no_error_is_smaller(s, s.potential_solution(c))
    for vector in (c, s.closure(c), s.compose(v), top):
        yield definition(s.error(vector))


@theorem
def theorem_3_only_if(s: MaxTSystem, x: PerColumn):
    """An approximation is a fixed point of F under the greatest one. Proposition 11 gives c′."""
    c = s.compose(x)
    yield Statement(
        equal(s.rows, s.closure(c), c),
        below(s.rows, c, s.extremal_approximation()),
        given=[is_approximate_solution(s, x)],
    )
    yield proposition_1(s, x, c)
    yield proposition_5(s, x)
