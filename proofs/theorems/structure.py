"""Section 5.2: the structure of Λ_b. A set of columns is a vector of zeros and ones."""

from fuzzyexact.symbolic.terms import all_of, any_of, iff, implies
from proofs.logic.binders import alg, every, instance, some
from proofs.logic.parameters import Degree, MaxMinSystem, PerColumn, Row
from proofs.logic.rules import Statement, definition, for_each, theorem
from proofs.theorems.approximations import (
    proposition_8,
    proposition_9,
)
from proofs.theorems.notation import below, definitions, is_approximate_solution


def is_set(s, subset):
    return every(s.columns, lambda j: any_of(subset(j) == 0, subset(j) == 1))


def greatest_outside(s, subset, x):
    """The maximum of x_j over the columns not in the subset, or 0 if there are none."""
    return alg.sup(s.columns, lambda j: alg.min(1 - subset(j), x(j)))


@theorem
def proposition_10(s: MaxMinSystem, x: PerColumn, delta: Degree):
    """For any δ, and so for Δ."""
    lower, H = s.lower(delta), s.blocked(delta)
    is_covered = every(s.rows, lambda i: some(s.columns, lambda j: all_of(H(i, j) == 0, lower(i) <= x(j))))
    yield Statement(iff(below(s.rows, lower, s.compose(x)), is_covered))
    yield definitions(s.rows, s.compose(x))


@theorem
def threshold_is_as_defined(s: MaxMinSystem, subset: PerColumn, delta: Degree):
    """Notation 5 in words: ξ_T bounds (b_i − δ)⁺ on I_T, and is 0 or attained there."""
    xi, lower = s.threshold(delta, subset), s.lower(delta)

    def in_I(i):
        return every(s.columns, lambda j: implies(subset(j) == 1, s.A(i, j) < s.b(i) - delta))

    yield Statement(
        every(s.rows, lambda i: implies(in_I(i), lower(i) <= xi)),
        any_of(xi == 0, some(s.rows, lambda i: all_of(in_I(i), lower(i) == xi))),
        given=[is_set(s, subset)],
    )
    yield definition(xi)
    yield definitions(s.rows, lambda i: instance(xi, i))


@theorem
def lemma_4_empty_set(s: MaxMinSystem, delta: Degree):
    empty, highest = (lambda j: alg.zero), alg.sup(s.rows, s.lower(delta))
    yield Statement(s.threshold(delta, empty) == highest)
    yield threshold_is_as_defined(s, empty, delta)
    yield definition(highest)


@theorem
def lemma_4_threshold_decreases(s: MaxMinSystem, small: PerColumn, large: PerColumn, delta: Degree):
    yield Statement(
        s.threshold(delta, large) <= s.threshold(delta, small),
        given=[is_set(s, small), is_set(s, large), below(s.columns, small, large)],
    )
    yield threshold_is_as_defined(s, small, delta)
    yield threshold_is_as_defined(s, large, delta)


@theorem
def covering_reaches_threshold(s: MaxMinSystem, x: PerColumn, subset: PerColumn, delta: Degree):
    yield Statement(
        s.threshold(delta, subset) <= greatest_outside(s, subset, x),
        given=[is_set(s, subset), below(s.rows, s.lower(delta), s.compose(x))],
    )
    yield threshold_is_as_defined(s, subset, delta)
    yield proposition_10(s, x, delta)
    yield definition(greatest_outside(s, subset, x))


@theorem
def theorem_2_only_if(s: MaxMinSystem, x: PerColumn, subset: PerColumn):
    """x in Λ_b has ξ_T ≤ max_{j∉T} x_j for every T, and x ≤ η."""
    yield Statement(
        s.threshold(s.distance(), subset) <= greatest_outside(s, subset, x),
        below(s.columns, x, s.extremal_approximate_solution()),
        given=[is_approximate_solution(s, x), is_set(s, subset)],
    )
    yield proposition_9(s, x)
    yield covering_reaches_threshold(s, x, subset, s.distance())


@theorem
def lemma_4_full_set(s: MaxMinSystem):
    full, eta = (lambda j: alg.one), s.extremal_approximate_solution()
    yield Statement(s.threshold(s.distance(), full) == 0)
    yield proposition_8(s, eta)
    yield theorem_2_only_if(s, eta, full)


def reaches_own_threshold(s, x, delta, i):
    """The inequality of eq. 34 for T = {j : i in H_j}."""

    def subset(j):
        return s.blocked(delta)(i, j)

    return s.threshold(delta, subset) <= greatest_outside(s, subset, x)


@theorem
def threshold_gives_covering(s: MaxMinSystem, x: PerColumn, delta: Degree, i: Row):
    def subset(j):
        return s.blocked(delta)(i, j)

    yield Statement(s.lower(delta)(i) <= s.compose(x)(i), given=[reaches_own_threshold(s, x, delta, i)])
    yield threshold_is_as_defined(s, subset, delta)
    yield definition(greatest_outside(s, subset, x))
    yield definition(s.compose(x)(i))


@theorem
def theorem_2_if(s: MaxMinSystem, x: PerColumn):
    """The converse. It needs the inequality for only one set T per row; the paper assumes it for all."""
    yield Statement(
        is_approximate_solution(s, x),
        given=[
            every(s.rows, lambda i: reaches_own_threshold(s, x, s.distance(), i)),
            below(s.columns, x, s.extremal_approximate_solution()),
        ],
    )
    yield for_each(s.rows, lambda i: threshold_gives_covering(s, x, s.distance(), i))
    yield proposition_9(s, x)
