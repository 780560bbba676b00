"""Shorthand for statements and facts about whole vectors."""

from fuzzyexact.symbolic.terms import all_of
from proofs.logic.binders import alg, every
from proofs.logic.rules import definition, for_each


def below(indices, x, y):
    """x ≤ y."""
    return every(indices, lambda i: x(i) <= y(i))


def equal(indices, x, y):
    return all_of(below(indices, x, y), below(indices, y, x))


def between(indices, lower, x, upper):
    return all_of(below(indices, lower, x), below(indices, x, upper))


def complement(x):
    """Notation 7: x° = 1 − x, for a vector or a matrix."""
    return lambda *indices: 1 - x(*indices)


def clipped(value):
    """The nearest degree. It lets a term be passed as a degree when its form does not show it to be one."""
    return alg.min(alg.positive(value), alg.one)


def is_approximate_solution(s, x):
    """Eq. 31: x is in Λ_b, and θ(x) in C_b. Theorem 1 shows that `distance` is the Δ of Definition 1."""
    return s.error(s.compose(x)) == s.distance()


def definitions(indices, vector):
    """Unfold the outermost maximum or minimum of each entry."""
    return for_each(indices, lambda i: definition(vector(i)))


def for_each_cell(s, fact_at):
    return for_each(s.rows, lambda i: for_each(s.columns, lambda j: fact_at(i, j)))
