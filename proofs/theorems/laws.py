"""Scalar facts. Each law is proved for every operator of a family, and is all that is known of them."""

from fuzzyexact.reference.implications import TurnedGoguen
from fuzzyexact.reference.tnorms import Godel, sigma_godel
from fuzzyexact.symbolic.terms import all_of, any_of, iff, implies
from proofs.logic.binders import alg
from proofs.logic.parameters import AnyImplication, AnyOperator, AnyTNorm, AttainingOperator, Degree
from proofs.logic.rules import Statement, theorem


@theorem
def equation_10(x: Degree, y: Degree, delta: Degree):
    is_between = all_of(alg.positive(x - delta) <= y, y <= alg.min(x + delta, alg.one))
    yield Statement(iff(abs(x - y) <= delta, is_between))


@theorem
def proposition_3(x: Degree, y: Degree, delta: Degree):
    yield Statement(iff(alg.positive(x - delta) <= y, alg.positive(x - y) <= delta))


@theorem
def proposition_4(x: Degree, y: Degree, z: Degree, delta: Degree):
    x_lower, z_upper = alg.positive(x - delta), alg.min(z + delta, alg.one)
    yield Statement(iff(x_lower <= Godel(alg).implies(y, z_upper), sigma_godel(alg, x, y, z) <= delta))


@theorem
def law_of_range(T: AnyOperator, u: Degree, x: Degree, y: Degree, z: Degree):
    values = T(u, x), T.implies(u, x), T.sigma(u, x, y, z)
    yield Statement(*(all_of(value >= 0, value <= 1) for value in values))


@theorem
def law_of_residuation(T: AnyOperator, a: Degree, x: Degree, c: Degree):
    yield Statement(iff(T(a, x) <= c, x <= T.implies(a, c)))


@theorem
def law_of_monotony(T: AnyOperator, a: Degree, x: Degree, y: Degree):
    yield Statement(T(a, x) <= T(a, y), given=[x <= y])


@theorem
def law_of_growth(T: AnyTNorm, a: Degree, x: Degree, y: Degree):
    """T rises with x, no faster than x, and no higher than a."""
    yield Statement(T(a, x) <= T(a, y) + alg.positive(x - y), T(a, x) <= a)


@theorem
def law_of_symmetry(T: AnyTNorm, a: Degree, x: Degree):
    yield Statement(T(a, x) == T(x, a))


@theorem
def law_of_least(T: AnyTNorm, a: Degree, x: Degree, c: Degree):
    least = T.least(a, c)
    yield Statement(iff(c <= T(a, x), least <= x), least >= 0, least <= 1, given=[c > 0, c <= a])


def reaches(T, u, x, y, z, delta):
    """The greatest unknown that keeps row (y, z) within δ lifts row (u, x) to within δ."""
    return alg.positive(x - delta) <= T(u, T.implies(y, alg.min(z + delta, alg.one)))


@theorem
def law_of_sigma(T: AnyTNorm, u: Degree, x: Degree, y: Degree, z: Degree, delta: Degree):
    """Proposition 4, for any t-norm."""
    yield Statement(iff(reaches(T, u, x, y, z, delta), T.sigma(u, x, y, z) <= delta), given=[x - u <= delta])


@theorem
def turned_goguen_without_quotients(u: Degree, y: Degree, c: Degree, level: Degree):
    """Whether the greatest unknown that keeps y within c lifts u to a level."""
    T = TurnedGoguen(alg)
    is_allowed = any_of(y <= c, (y < 1) & ((1 - u) * (1 - c) <= (1 - y) * (1 - level)))
    yield Statement(iff(level <= T(u, T.implies(y, c)), (level <= u) & is_allowed), given=[level > 0])


def quotient_facts(T, u, x, y, z, delta):
    """The solvers cannot take a quotient of quotients together with σ."""
    if isinstance(T, TurnedGoguen):
        yield turned_goguen_without_quotients(u, y, alg.min(z + delta, alg.one), alg.positive(x - delta))


@theorem
def law_of_infimum(T: AnyImplication, u: Degree, x: Degree, y: Degree, z: Degree, delta: Degree):
    """σ is the infimum of the δ that reach."""
    sigma, does_reach = T.sigma(u, x, y, z), reaches(T, u, x, y, z, delta)
    yield Statement(implies(does_reach, sigma <= delta), implies(sigma < delta, does_reach))
    yield from quotient_facts(T, u, x, y, z, delta)


@theorem
def law_of_attainment(T: AttainingOperator, u: Degree, x: Degree, y: Degree, z: Degree, delta: Degree):
    yield Statement(reaches(T, u, x, y, z, delta), given=[T.sigma(u, x, y, z) <= delta])
    yield from quotient_facts(T, u, x, y, z, delta)
